/* The signatures, the state of a stage and the counts of instructions, from DXIL's metadata. */
#include "compat/dxcompiler/reflection.h"
#include "target/dxil/summary.h"

/* From DXIL's number for a semantic to a D3D_NAME. */
static uint32_t system_value(uint32_t semantic, uint32_t domain) {
    enum { EDGE_FACTOR = 25, INSIDE_FACTOR };
    static const uint8_t values[] = {0,  6,  8,  1,  4,  5, 2, 3, 0, 0, 7, 0, 10, 9,  66, 70,
                                     64, 65, 68, 67, 69, 0, 0, 0, 0, 0, 0, 0, 23, 24, 25};
    static const uint8_t factors[][2] = {
        [DOMAIN_ISOLINE] = {15, 0}, [DOMAIN_TRIANGLE] = {13, 14}, [DOMAIN_QUAD] = {11, 12}};
    if (semantic == EDGE_FACTOR || semantic == INSIDE_FACTOR)
        return domain < COUNT_OF(factors) ? factors[domain][semantic - EDGE_FACTOR] : 0;
    return semantic < COUNT_OF(values) ? values[semantic] : 0;
}

static const char *in_capitals(Arena *arena, const char *text) {
    char *copy = arena_copy_string(arena, text, strlen(text));
    for (char *letter = copy; *letter; letter++)
        *letter = (char)(*letter >= 'a' && *letter <= 'z' ? *letter - 'a' + 'A' : *letter);
    return copy;
}

/* An element gives a parameter for each of its rows. */
static void reflect_element(Reflection *reflection, int signature, const Metadata *element) {
    enum { NAME = 1, COMPONENT, SEMANTIC, INDICES, COLUMNS = 7, ROW, COLUMN, PROPERTIES };
    enum { TAG_STREAM, TAG_USED_COLUMNS = 3 };
    static const struct {
        uint8_t type, precision;
    } components[] = {[DXIL_COMPONENT_I1] = {1, 0},  [DXIL_COMPONENT_U32] = {1, 0}, [DXIL_COMPONENT_U16] = {1, 5},
                      [DXIL_COMPONENT_I32] = {2, 0}, [DXIL_COMPONENT_I16] = {2, 4}, [DXIL_COMPONENT_F32] = {3, 0},
                      [DXIL_COMPONENT_F16] = {3, 1}};
    Arena *arena = &reflection->context->arena;
    const Metadata *indices = node_at(reflection, element, INDICES),
                   *properties = node_at(reflection, element, PROPERTIES);
    const char *name = text_of(node_at(reflection, element, NAME));
    uint32_t semantic = number_at(reflection, element, SEMANTIC), component = number_at(reflection, element, COMPONENT);
    uint32_t row = number_at(reflection, element, ROW),
             shift = row == UINT32_MAX ? 0 : number_at(reflection, element, COLUMN) % 4;
    uint32_t used = (uint32_t)tagged_metadata(&reflection->bitcode, properties, TAG_USED_COLUMNS)->number << shift;
    component = component < COUNT_OF(components) ? component : DXIL_COMPONENT_INVALID;
    ParameterDescription parameter = {
        .semantic = semantic ? in_capitals(arena, name) : name,
        .system_value = system_value(semantic, reflection->description.domain),
        .component_type = components[component].type,
        .mask = (uint8_t)(((1U << number_at(reflection, element, COLUMNS) % 8) - 1) << shift),
        .stream = (uint32_t)tagged_metadata(&reflection->bitcode, properties, TAG_STREAM)->number,
        .precision = components[component].precision};
    /* Of an input it has what is read, and of the others what is not written. */
    parameter.usage_mask = (uint8_t)((signature == SIGNATURE_INPUT ? used : ~used) & 15);
    for (uint32_t i = 0; i < indices->count; i++) {
        parameter.semantic_index = number_at(reflection, indices, i);
        parameter.row = row + i;
        ARRAY_PUSH(arena, reflection->signatures[signature], parameter);
    }
}

static void reflect_state(Reflection *reflection, const Metadata *properties) {
    enum { TAG_FLAGS, TAG_GEOMETRY, TAG_DOMAIN, TAG_HULL, TAG_GROUP_SIZE, TAG_MESH = 9, TAG_AMPLIFICATION, TAG_COUNT };
    enum { PATCH_OF_NO_POINTS = 7 };
    ShaderDescription *shader = &reflection->description;
    const Metadata *of[TAG_COUNT];
    for (uint32_t tag = 0; tag < TAG_COUNT; tag++)
        of[tag] = tagged_metadata(&reflection->bitcode, properties, tag);
    reflection->shader_flags = of[TAG_FLAGS]->number;
    reflection->is_geometry_shader = of[TAG_GEOMETRY]->count;
    shader->input_primitive = of[TAG_HULL]->count ? PATCH_OF_NO_POINTS + number_at(reflection, of[TAG_HULL], 1)
                                                  : number_at(reflection, of[TAG_GEOMETRY], 0);
    shader->most_output_vertices = number_at(reflection, of[TAG_GEOMETRY], 1);
    shader->output_topology = number_at(reflection, of[TAG_GEOMETRY], 3);
    shader->instance_count = number_at(reflection, of[TAG_GEOMETRY], 4);
    /* A shader has one stage, so of each sum all but one term is zero. */
    shader->control_points = number_at(reflection, of[TAG_HULL], 2) + number_at(reflection, of[TAG_DOMAIN], 1);
    shader->domain = number_at(reflection, of[TAG_HULL], 3) + number_at(reflection, of[TAG_DOMAIN], 0);
    shader->partitioning = number_at(reflection, of[TAG_HULL], 4);
    shader->tessellator_output = number_at(reflection, of[TAG_HULL], 5);
    for (uint32_t axis = 0; axis < 3; axis++)
        reflection->group_size[axis] = number_at(reflection, of[TAG_GROUP_SIZE], axis) +
                                       number_at(reflection, node_at(reflection, of[TAG_MESH], 0), axis) +
                                       number_at(reflection, node_at(reflection, of[TAG_AMPLIFICATION], 0), axis);
}

static void reflect_counters(Reflection *reflection, const Metadata *counters) {
#define ROW(name, field) \
    { name, offsetof(ShaderDescription, field) }
    static const struct {
        const char *name;
        size_t offset;
    } fields[] = {ROW("array_local_bytes", array_bytes),
                  ROW("array_static_bytes", array_bytes),
                  ROW("array_tgsm_bytes", array_bytes),
                  ROW("array_local_ldst", array_accesses),
                  ROW("array_static_ldst", array_accesses),
                  ROW("array_tgsm_ldst", array_accesses),
                  ROW("atomic", atomics),
                  ROW("barrier", barriers),
                  ROW("branches", branches),
                  ROW("floats", floats),
                  ROW("gs_cut", cuts),
                  ROW("gs_emit", emits),
                  ROW("insts", instructions),
                  ROW("ints", integers),
                  ROW("tex_bias", biases),
                  ROW("tex_cmp", comparisons),
                  ROW("tex_grad", gradients),
                  ROW("tex_load", loads),
                  ROW("tex_norm", samples),
                  ROW("tex_store", stores),
                  ROW("uints", unsigned_integers)};
#undef ROW
    for (uint32_t i = 0; i < counters->count; i += 2)
        for (size_t j = 0; j < COUNT_OF(fields); j++)
            if (strcmp(text_of(node_at(reflection, counters, i)), fields[j].name) == 0)
                *(uint32_t *)((char *)&reflection->description + fields[j].offset) +=
                    number_at(reflection, counters, i + 1);
}

static const Metadata *first_named(const Reflection *reflection, const char *name) {
    return node_at(reflection, named_metadata(&reflection->bitcode, name), 0);
}

void reflect_entry_point(Reflection *reflection) {
    enum { SIGNATURES = 2, PROPERTIES = 4 };
    const Metadata *entry_point = first_named(reflection, "dx.entryPoints");
    ShaderDescription *shader = &reflection->description;
    shader->creator = text_of(node_at(reflection, first_named(reflection, "llvm.ident"), 0));
    reflect_state(reflection, node_at(reflection, entry_point, PROPERTIES));
    reflect_counters(reflection, first_named(reflection, "dx.counters"));
    for (int signature = 0; signature < SIGNATURE_COUNT; signature++) {
        const Metadata *elements =
            node_at(reflection, node_at(reflection, entry_point, SIGNATURES), (uint32_t)signature);
        for (uint32_t i = 0; i < elements->count; i++)
            reflect_element(reflection, signature, node_at(reflection, elements, i));
    }
    shader->input_count = reflection->signatures[SIGNATURE_INPUT].count;
    shader->output_count = reflection->signatures[SIGNATURE_OUTPUT].count;
    shader->patch_count = reflection->signatures[SIGNATURE_PATCH].count;
}
