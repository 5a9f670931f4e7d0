/* Direct3D's limits on a stage's attributes and outputs, and on resources: what the validator would refuse. */
#include "ir/walk.h"
#include "layout/offsets.h"
#include "target/dxil/signature/signature.h"

#include <inttypes.h>

typedef struct Checker {
    Context *context;
    const Options *options;
    const DxilEntryPoint *entry_point;
    const StageAttributes *attributes;
    Location location;
    uint32_t mesh_calls; /* Of SetMeshOutputCounts or DispatchMesh. */
} Checker;

static void refuse_unless(const Checker *checker, bool holds, const char *message) {
    if (!holds)
        report_error(checker->context, checker->location, "%s", message);
}

static void check_range(const Checker *checker, const char *what, uint64_t value, uint32_t least, uint32_t greatest) {
    if (value < least || value > greatest)
        report_error(checker->context, checker->location, "%s must be from %u to %u, not %" PRIu64, what, least,
                     greatest, value);
}

static void need_model(const Checker *checker, uint32_t minor, const char *what) {
    if (checker->options->shader_model < SHADER_MODEL(6, minor))
        report_error(checker->context, checker->location, "%s needs shader model 6.%u", what, minor);
}

static uint64_t count_scalars(const Checker *checker, DxilSignatureKind kind) {
    uint64_t count = 0;
    DxilSignature signature = checker->entry_point->signatures[kind];
    ARRAY_EACH (i, signature)
        count += (uint64_t)signature.items[i]->rows * signature.items[i]->columns;
    return count;
}

static void check_group(const Checker *checker, bool is_compute) {
    const uint32_t *size = checker->attributes->group_size;
    uint64_t plane = (uint64_t)size[0] * size[1];
    check_range(checker, "the number of threads in a group", plane > UINT32_MAX ? plane : plane * size[2], 1,
                is_compute ? 1024 : 128);
    if (is_compute)
        check_range(checker, "the third size of a thread group", size[2], 1, 64);
    else
        check_range(checker, "the size of a payload in bytes", checker->entry_point->payload_size, 0, 16384);
}

static void check_hull(const Checker *checker) {
    const StageAttributes *attributes = checker->attributes;
    bool is_line = attributes->output_primitive == PRIMITIVE_LINE;
    check_range(checker, "the number of output control points", attributes->output_vertices, 1, 32);
    refuse_unless(checker,
                  attributes->maximum_tessellation == 0 ||
                      (attributes->maximum_tessellation >= 1 && attributes->maximum_tessellation <= 64),
                  "the greatest tessellation factor must be from 1 to 64");
    refuse_unless(checker,
                  attributes->output_primitive == PRIMITIVE_POINT || is_line == (attributes->domain == DOMAIN_ISOLINE),
                  "the output topology does not suit the domain");
}

static void check_geometry(const Checker *checker) {
    const StageAttributes *attributes = checker->attributes;
    uint32_t streams = dxil_stream_mask(checker->entry_point);
    check_range(checker, "the number of instances", attributes->instances, 0, 32);
    check_range(checker, "the greatest number of vertices", attributes->output_vertices, 0, 1024);
    check_range(checker, "the number of scalars in all output vertices",
                attributes->output_vertices * count_scalars(checker, DXIL_OUTPUTS), 0, 1024);
    refuse_unless(checker, streams, "a geometry shader needs an output stream");
    refuse_unless(checker, streams <= 1 || attributes->output_primitive == PRIMITIVE_POINT,
                  "with more than one output stream, each must be a PointStream");
}

static uint64_t in_batches(uint64_t count) {
    return (count + 31) / 32 * 32;
}

static void check_mesh(const Checker *checker) {
    const StageAttributes *attributes = checker->attributes;
    const DxilSignature *signatures = checker->entry_point->signatures;
    uint64_t size = 4 * (count_scalars(checker, DXIL_OUTPUTS) * in_batches(attributes->output_vertices) +
                         count_scalars(checker, DXIL_PATCH) * in_batches(attributes->output_primitives));
    check_range(checker, "the number of vertices", attributes->output_vertices, 0, 256);
    check_range(checker, "the number of primitives", attributes->output_primitives, 0, 256);
    check_range(checker, "the number of rows in a vertex and a primitive",
                dxil_rows_used(signatures[DXIL_OUTPUTS], 0) + dxil_rows_used(signatures[DXIL_PATCH], 0), 0,
                DXIL_MOST_ROWS);
    if (size > 32768)
        check_range(checker, "the size of the outputs in bytes", size, 0, 32768);
    else
        check_range(checker, "the size of the payload and the outputs in bytes",
                    size + checker->entry_point->payload_size, 0, 48128);
}

static bool stores_mesh_output(const IrValue *instruction) {
    const IrValue *root = instruction->op == IR_STORE ? ir_pointer_root(instruction->operands[0]) : instruction;
    return root->op == IR_GLOBAL && root->global->space == SPACE_STAGE;
}

/* The validator does not look at the order within a run of straight code. */
static bool counts_follow(const IrValue *instruction) {
    while (instruction->op != IR_SET_MESH_COUNTS && !ir_has_trait(instruction, IR_TRAIT_CONTROL | IR_TRAIT_ENDS))
        instruction = instruction->next;
    return instruction->op == IR_SET_MESH_COUNTS;
}

/* A control instruction's note says whether the counts are set at each of its exits. */
static void check_mesh_calls(Checker *checker, const IrRegion *region, bool has_counts) {
    Context *context = checker->context;
    IR_EACH (instruction, region) {
        if (instruction->op == IR_SET_MESH_COUNTS || instruction->op == IR_DISPATCH_MESH) {
            if (checker->mesh_calls++)
                report_error(context, instruction->location, "a shader can make this call in only one place");
            has_counts = true;
        } else if (instruction->op == IR_RETURN && checker->entry_point->source->stage == STAGE_AMPLIFICATION) {
            report_error(context, instruction->location, "an amplification shader must end by calling DispatchMesh");
        } else if (stores_mesh_output(instruction) && !has_counts) {
            if (!counts_follow(instruction))
                report_error(context, instruction->location,
                             "SetMeshOutputCounts must be called on every path to this store");
            has_counts = true;
        } else if (instruction->op == IR_EXIT) {
            instruction->target->note &= has_counts;
        } else if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
            instruction->note = true;
            for (uint32_t i = 0; i < ir_region_count(instruction); i++)
                check_mesh_calls(checker, ir_region(instruction, i), has_counts);
            has_counts = instruction->note;
        }
    }
}

static void check_pixel(const Checker *checker) {
    const DxilSignature *signatures = checker->entry_point->signatures;
    const DxilElement *position = NULL;
    bool has_bounded_depth = false;
    ARRAY_EACH (i, signatures[DXIL_OUTPUTS])
        has_bounded_depth |= dxil_is_depth(signatures[DXIL_OUTPUTS].items[i]->semantic) &&
                             signatures[DXIL_OUTPUTS].items[i]->semantic != DXIL_SEMANTIC_DEPTH;
    ARRAY_EACH (i, signatures[DXIL_INPUTS])
        if (signatures[DXIL_INPUTS].items[i]->semantic == DXIL_SEMANTIC_POSITION)
            position = signatures[DXIL_INPUTS].items[i];
    if (position && has_bounded_depth && position->interpolation == DXIL_INTERPOLATION_NO_PERSPECTIVE &&
        !dxil_runs_for_each_sample(signatures[DXIL_INPUTS]))
        report_error(checker->context, position->location,
                     "'SV_Position' must be 'centroid' or 'sample' in a shader that writes a bounded depth");
    refuse_unless(checker,
                  !checker->entry_point->uses_view_id ||
                      dxil_has_room_for_view(signatures[DXIL_INPUTS], checker->options),
                  "the inputs leave no room for 'SV_ViewID'");
}

static void check_ray_parameters(const Checker *checker, Stage stage) {
    IrGlobalList globals = checker->entry_point->source->stage_globals;
    uint32_t wanted = stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT ? 2 : stage >= STAGE_MISS;
    bool is_right = globals.count == wanted;
    ARRAY_EACH (i, globals)
        is_right &= globals.items[i]->field.type->kind == IR_TYPE_STRUCT &&
                    (globals.items[i]->role == ROLE_HIT_ATTRIBUTES) == i;
    need_model(checker, 3, "a ray tracing shader");
    refuse_unless(checker, is_right,
                  wanted == 2 ? "this shader takes two structs: an inout payload, and then the hit's attributes"
                  : wanted    ? "this shader takes one inout struct"
                              : "this shader takes no parameters");
}

static void check_written(const Checker *checker, DxilSignature outputs) {
    ARRAY_EACH (i, outputs) {
        const DxilElement *element = outputs.items[i];
        if (dxil_must_be_written(element) && element->used_columns != (1u << element->columns) - 1)
            report_error(checker->context, element->location, "not all of '%s' is written", element->name);
    }
}

static void check_place_in_container(const Checker *checker, Stage stage, bool is_first) {
    bool is_library = checker->options->is_library;
    refuse_unless(checker, is_library || is_first,
                  "only a library can hold a second entry point; choose one with -E, or give a lib profile");
    refuse_unless(checker, is_library || !stage_is_ray_tracing(stage), "a ray tracing shader needs a lib profile");
    refuse_unless(checker, is_library || stage != STAGE_NODE, "a node needs a lib profile");
}

static void check_entry_point(Checker *checker) {
    const IrEntryPoint *source = checker->entry_point->source;
    const uint32_t *wave = checker->attributes->wave_size;
    Stage stage = source->stage;
    bool is_compute = stage == STAGE_COMPUTE || stage == STAGE_NODE;
    if (wave[0]) {
        refuse_unless(checker, is_compute, "only a compute shader or a node can have a WaveSize");
        need_model(checker, wave[1] > wave[0] ? 8 : 6, wave[1] > wave[0] ? "a range of wave sizes" : "WaveSize");
    }
    if (stage_has_thread_groups(stage))
        check_group(checker, is_compute);
    if (stage == STAGE_MESH || stage == STAGE_AMPLIFICATION) {
        need_model(checker, 5, "this stage");
        check_mesh_calls(checker, &source->function->body, stage == STAGE_AMPLIFICATION);
    }
    switch (stage) {
    case STAGE_PIXEL: check_pixel(checker); break;
    case STAGE_HULL: check_hull(checker); break;
    case STAGE_GEOMETRY: check_geometry(checker); break;
    case STAGE_MESH: check_mesh(checker); break;
    default: break;
    }
    if (stage_is_ray_tracing(stage))
        check_ray_parameters(checker, stage);
    check_written(checker, checker->entry_point->signatures[stage == STAGE_HULL ? DXIL_PATCH : DXIL_OUTPUTS]);
}

static void check_resource(Checker *checker, Layouts *layouts, const DxilResource *resource,
                           bool may_be_in_pixel_shader) {
    const IrGlobal *global = resource->global;
    const IrType *handle = ir_type_without_arrays(global->field.type);
    checker->location = global->field.location;
    if (resource->kind == DXIL_KIND_CONSTANT_BUFFER)
        check_range(checker, "the size of a constant buffer in bytes",
                    layout_of_buffer(layouts, global, LAYOUT_DIRECTX)->size, 0, 65536);
    if (resource->kind == DXIL_KIND_STRUCTURED_BUFFER)
        check_range(checker, "the size of a structured buffer's element in bytes",
                    layout_of_buffer(layouts, global, LAYOUT_DIRECTX)->stride, 0, 2048);
    if (handle->resource.kind == RESOURCE_TEXTURE)
        check_range(checker, "the size of a texel in bits",
                    (uint64_t)ir_type_width(handle->element) * scalar_bits(handle->element->scalar), 0, 128);
    refuse_unless(checker, may_be_in_pixel_shader || !(handle->resource.flags & RESOURCE_RASTERIZER_ORDERED),
                  "only a pixel shader can use a rasterizer-ordered resource");
    refuse_unless(checker, !resource->has_counter || !(global->binding.flags & BINDING_COHERENT),
                  "a buffer whose counter is used cannot be globallycoherent");
}

void dxil_check_limits(const DxilSummary *summary) {
    Checker checker = {.context = summary->module->context, .options = summary->options};
    Layouts layouts = {.module = summary->module};
    bool may_be_in_pixel_shader = summary->options->is_library;
    ARRAY_EACH (i, summary->entry_points) {
        const IrEntryPoint *source = summary->entry_points.items[i].source;
        Checker own = {checker.context,
                       checker.options,
                       &summary->entry_points.items[i],
                       &source->attributes,
                       source->function->location,
                       0};
        check_place_in_container(&own, source->stage, i == 0);
        check_entry_point(&own);
        may_be_in_pixel_shader |= source->stage == STAGE_PIXEL;
    }
    for (size_t i = 0; i < DXIL_CLASS_COUNT; i++)
        ARRAY_EACH (j, summary->resources[i])
            check_resource(&checker, &layouts, summary->resources[i].items[j], may_be_in_pixel_shader);
}
