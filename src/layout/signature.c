#include "layout/signature.h"

#define AT(point) (1u << POINT_##point)

enum {
    VERTICES_BETWEEN_STAGES = AT(VERTEX_OUT) | AT(HULL_VERTEX_IN) | AT(HULL_VERTEX_OUT) | AT(DOMAIN_VERTEX_IN) |
                              AT(DOMAIN_OUT) | AT(GEOMETRY_VERTEX_IN) | AT(GEOMETRY_OUT) | AT(PIXEL_IN),
    PATCH_CONSTANTS = AT(PATCH_OUT) | AT(DOMAIN_IN),
    PLAIN_DATA = AT(VERTEX_IN) | PATCH_CONSTANTS,
    RASTERIZER = AT(VERTEX_OUT) | AT(DOMAIN_OUT) | AT(GEOMETRY_OUT) | AT(MESH_PRIMITIVE_OUT) | AT(PIXEL_IN),
    THREADS = AT(COMPUTE_IN) | AT(MESH_IN),
    PRIMITIVE_INPUTS = AT(HULL_IN) | AT(PATCH_IN) | AT(DOMAIN_IN) | AT(GEOMETRY_IN) | AT(PIXEL_IN),
    ALL_INPUTS = PRIMITIVE_INPUTS | THREADS | AT(VERTEX_IN),
    MOST_RENDER_TARGETS = 8
};

/* Where a semantic means something to the pipeline, and where it is only a name for data. */
static const struct {
    uint32_t as_system_value, as_data;
} allowed_points[SYSTEM_COUNT] = {
    [SYSTEM_NONE] = {0, VERTICES_BETWEEN_STAGES | PLAIN_DATA | AT(MESH_VERTEX_OUT) | AT(MESH_PRIMITIVE_OUT)},
    [SYSTEM_POSITION] = {VERTICES_BETWEEN_STAGES | AT(MESH_VERTEX_OUT), PLAIN_DATA},
    [SYSTEM_CLIP_DISTANCE] = {VERTICES_BETWEEN_STAGES | AT(MESH_VERTEX_OUT), PLAIN_DATA},
    [SYSTEM_CULL_DISTANCE] = {VERTICES_BETWEEN_STAGES | AT(MESH_VERTEX_OUT), PLAIN_DATA},
    [SYSTEM_VERTEX_ID] = {AT(VERTEX_IN), 0},
    [SYSTEM_INSTANCE_ID] = {AT(VERTEX_IN), VERTICES_BETWEEN_STAGES},
    [SYSTEM_START_VERTEX] = {AT(VERTEX_IN), 0},
    [SYSTEM_START_INSTANCE] = {AT(VERTEX_IN), 0},
    [SYSTEM_PRIMITIVE_ID] = {PRIMITIVE_INPUTS | AT(GEOMETRY_OUT) | AT(MESH_PRIMITIVE_OUT), 0},
    [SYSTEM_TARGET] = {AT(PIXEL_OUT), 0},
    [SYSTEM_DEPTH] = {AT(PIXEL_OUT), 0},
    [SYSTEM_DEPTH_GREATER_EQUAL] = {AT(PIXEL_OUT), 0},
    [SYSTEM_DEPTH_LESS_EQUAL] = {AT(PIXEL_OUT), 0},
    [SYSTEM_STENCIL_REFERENCE] = {AT(PIXEL_OUT), 0},
    [SYSTEM_IS_FRONT_FACE] = {AT(PIXEL_IN), AT(GEOMETRY_OUT)},
    [SYSTEM_SAMPLE_INDEX] = {AT(PIXEL_IN), 0},
    [SYSTEM_COVERAGE] = {AT(PIXEL_IN) | AT(PIXEL_OUT), 0},
    [SYSTEM_INNER_COVERAGE] = {AT(PIXEL_IN), 0},
    [SYSTEM_BARYCENTRICS] = {AT(PIXEL_IN), 0},
    [SYSTEM_SHADING_RATE] = {RASTERIZER & ~AT(DOMAIN_OUT), VERTICES_BETWEEN_STAGES},
    [SYSTEM_RENDER_TARGET_INDEX] = {RASTERIZER, VERTICES_BETWEEN_STAGES | PLAIN_DATA},
    [SYSTEM_VIEWPORT_INDEX] = {RASTERIZER, VERTICES_BETWEEN_STAGES | PLAIN_DATA},
    [SYSTEM_VIEW_ID] = {ALL_INPUTS & ~AT(COMPUTE_IN), 0},
    [SYSTEM_CULL_PRIMITIVE] = {AT(MESH_PRIMITIVE_OUT) | AT(PIXEL_IN), 0},
    [SYSTEM_GEOMETRY_INSTANCE_ID] = {AT(GEOMETRY_IN), 0},
    [SYSTEM_CONTROL_POINT_ID] = {AT(HULL_IN), 0},
    [SYSTEM_DOMAIN_LOCATION] = {AT(DOMAIN_IN), 0},
    [SYSTEM_TESSELLATION_FACTOR] = {PATCH_CONSTANTS, 0},
    [SYSTEM_INSIDE_TESSELLATION_FACTOR] = {PATCH_CONSTANTS, 0},
    [SYSTEM_DISPATCH_THREAD_ID] = {THREADS, 0},
    [SYSTEM_GROUP_ID] = {THREADS, 0},
    [SYSTEM_GROUP_THREAD_ID] = {THREADS, 0},
    [SYSTEM_GROUP_INDEX] = {THREADS, 0},
    [SYSTEM_POINT_SIZE] = {VERTICES_BETWEEN_STAGES | AT(MESH_VERTEX_OUT), 0},
    [SYSTEM_DRAW_INDEX] = {AT(VERTEX_IN) | THREADS, 0},
    [SYSTEM_DEVICE_INDEX] = {ALL_INPUTS, 0},
    [SYSTEM_POINT_COORDINATE] = {AT(PIXEL_IN), 0},
    [SYSTEM_SAMPLE_POSITION] = {AT(PIXEL_IN), 0},
    [SYSTEM_VIEWPORT_MASK] = {RASTERIZER & ~AT(PIXEL_IN), 0},
    [SYSTEM_IS_HELPER_LANE] = {AT(PIXEL_IN), 0},
};

static const struct {
    Stage stage;
    IrRole role;
    SignaturePoint point;
    bool is_output;
} points[] = {
    {STAGE_VERTEX, ROLE_INPUT, POINT_VERTEX_IN, false},
    {STAGE_VERTEX, ROLE_OUTPUT, POINT_VERTEX_OUT, true},
    {STAGE_PIXEL, ROLE_INPUT, POINT_PIXEL_IN, false},
    {STAGE_PIXEL, ROLE_OUTPUT, POINT_PIXEL_OUT, true},
    {STAGE_COMPUTE, ROLE_INPUT, POINT_COMPUTE_IN, false},
    {STAGE_HULL, ROLE_INPUT, POINT_HULL_IN, false},
    {STAGE_HULL, ROLE_VERTEX_INPUTS, POINT_HULL_VERTEX_IN, false},
    {STAGE_HULL, ROLE_OUTPUT, POINT_HULL_VERTEX_OUT, true},
    {STAGE_HULL, ROLE_OUTPUT_PATCH, POINT_HULL_VERTEX_OUT, true},
    {STAGE_HULL, ROLE_PATCH_INPUT, POINT_PATCH_IN, false},
    {STAGE_HULL, ROLE_PATCH_OUTPUT, POINT_PATCH_OUT, true},
    {STAGE_DOMAIN, ROLE_INPUT, POINT_DOMAIN_IN, false},
    {STAGE_DOMAIN, ROLE_VERTEX_INPUTS, POINT_DOMAIN_VERTEX_IN, false},
    {STAGE_DOMAIN, ROLE_OUTPUT, POINT_DOMAIN_OUT, true},
    {STAGE_GEOMETRY, ROLE_INPUT, POINT_GEOMETRY_IN, false},
    {STAGE_GEOMETRY, ROLE_VERTEX_INPUTS, POINT_GEOMETRY_VERTEX_IN, false},
    {STAGE_GEOMETRY, ROLE_STREAM, POINT_GEOMETRY_OUT, true},
    {STAGE_AMPLIFICATION, ROLE_INPUT, POINT_COMPUTE_IN, false},
    {STAGE_NODE, ROLE_INPUT, POINT_COMPUTE_IN, false},
    {STAGE_MESH, ROLE_INPUT, POINT_MESH_IN, false},
    {STAGE_MESH, ROLE_MESH_VERTICES, POINT_MESH_VERTEX_OUT, true},
    {STAGE_MESH, ROLE_MESH_PRIMITIVES, POINT_MESH_PRIMITIVE_OUT, true},
};

/* A semantic on a struct numbers all that is in it, whatever the members say. */
typedef struct Semantic {
    Name *written;
    const char *stem;
    uint32_t next_index;
} Semantic;

/* The arrays around the member being visited, innermost first. */
typedef struct Dimension {
    uint32_t count;
    const struct Dimension *outer;
} Dimension;

typedef struct Flattener {
    IrModule *module;
    Stage stage;
    Signature signature;
    SignatureElement common; /* What all elements of the current global have. */
    bool is_second_view;     /* The global belongs to a patch function, and may repeat the hull shader's. */
    bool has_old_semantics, is_slang;
    uint32_t unnamed_counts[POINT_NONE]; /* Of the elements that have no semantic. */
    Map by_semantic;
} Flattener;

uint32_t signature_element_count(const IrType *type) {
    type = ir_type_without_arrays(type);
    if (type->kind != IR_TYPE_STRUCT)
        return 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->count; i++)
        count += signature_element_count(type->fields[i].type);
    return count;
}

uint32_t signature_scalar_count(const IrType *type) {
    return type->kind == IR_TYPE_SCALAR ? 1 : type->count * signature_scalar_count(type->element);
}

static Semantic read_semantic(Arena *arena, Name *written) {
    uint32_t length = written->length;
    while (length && is_digit(written->text[length - 1]))
        length--;
    Semantic semantic = {written, arena_copy_string(arena, written->text, length), 0};
    const char *digits = written->text + length;
    read_decimal(&digits, &semantic.next_index);
    return semantic;
}

static Name *modern_semantic(const Flattener *flattener, Name *written) {
    static const struct {
        SignaturePoint point;
        const char *old, *modern;
    } renamed[] = {{POINT_VERTEX_OUT, "POSITION", "SV_Position"},
                   {POINT_PIXEL_IN, "VPOS", "SV_Position"},
                   {POINT_PIXEL_OUT, "COLOR", "SV_Target"},
                   {POINT_PIXEL_OUT, "DEPTH", "SV_Depth"}};
    Context *context = flattener->module->context;
    for (size_t i = 0; flattener->has_old_semantics && i < COUNT_OF(renamed); i++) {
        const char *index = after_prefix_ignoring_case(written->text, renamed[i].old);
        if (renamed[i].point == flattener->common.point && index && !index[strspn(index, "0123456789")])
            return name_from(&context->names, format_string(&context->scratch, "%s%s", renamed[i].modern, index));
    }
    return written;
}

static SystemValue named_system_value(const Flattener *flattener, const char *stem) {
    static const struct {
        const char *semantic;
        SystemValue value;
    } only_in_slang[] = {{"SV_VulkanVertexID", SYSTEM_VERTEX_ID},
                         {"SV_VulkanInstanceID", SYSTEM_INSTANCE_ID},
                         {"SV_PointSize", SYSTEM_POINT_SIZE},
                         {"SV_PointCoord", SYSTEM_POINT_COORDINATE},
                         {"SV_DrawIndex", SYSTEM_DRAW_INDEX},
                         {"SV_DeviceIndex", SYSTEM_DEVICE_INDEX},
                         {"SV_VulkanSamplePosition", SYSTEM_SAMPLE_POSITION}};
    for (size_t i = 0; flattener->is_slang && i < COUNT_OF(only_in_slang); i++)
        if (equal_ignoring_case(only_in_slang[i].semantic, stem))
            return only_in_slang[i].value;
    return system_value_of_semantic(stem);
}

/* Slang matches what has no semantic by its order, and so do these names. */
static Semantic implied_semantic(Flattener *flattener, const IrType *type) {
    Context *context = flattener->module->context;
    SignaturePoint point = flattener->common.point;
    const char *stem = point == POINT_PIXEL_OUT            ? "SV_Target"
                       : point == POINT_MESH_PRIMITIVE_OUT ? "UNNAMED_PRIMITIVE"
                                                           : "UNNAMED";
    uint32_t *count = &flattener->unnamed_counts[point];
    Semantic semantic = {name_from(&context->names, stem), stem, *count};
    *count += signature_location_count(type);
    return semantic;
}

static void resolve_system_value(Flattener *flattener, SignatureElement *element, SystemValue named) {
    Context *context = flattener->module->context;
    uint32_t point = 1u << element->point;
    element->system = element->varying.builtin ? element->varying.builtin : named;
    if (!element->system && after_prefix_ignoring_case(element->semantic->text, "SV_")) {
        report_error(context, element->location, "unknown system value '%s'", element->semantic->text);
    } else if (!(allowed_points[element->system].as_system_value & point)) {
        if (!(allowed_points[element->system].as_data & point))
            report_error(context, element->location, "%s '%s' is not allowed on this %s of a %s shader",
                         element->varying.builtin ? "the built-in of" : "semantic", element->semantic->text,
                         element->is_output ? "output" : "input", stage_name(flattener->stage));
        element->system = SYSTEM_NONE;
    } else if (element->system == SYSTEM_TARGET && element->semantic_index >= MOST_RENDER_TARGETS) {
        report_error(context, element->location, "'%s' is past the last render target, SV_Target%d",
                     element->semantic->text, MOST_RENDER_TARGETS - 1);
    }
}

static bool may_repeat(const Flattener *flattener, const SignatureElement *element) {
    /* They are in no signature. DXC still refuses an amplification shader's, as it does a mesh shader's. */
    if (element->point == POINT_COMPUTE_IN)
        return flattener->stage != STAGE_AMPLIFICATION;
    return flattener->is_slang && (!element->system || element->system == SYSTEM_BARYCENTRICS);
}

static void find_original(Flattener *flattener, SignatureElement *element) {
    Context *context = flattener->module->context;
    uint32_t stream = element->global->role == ROLE_STREAM ? element->global->index : 0;
    uint64_t key = (uintptr_t)element->semantic ^ (uint64_t)(element->point << 3 | stream) << 56;
    const SignatureElement *earlier = map_get(&flattener->by_semantic, key);
    if (!earlier)
        map_put(&context->scratch, &flattener->by_semantic, key, element);
    else if (!flattener->is_second_view && may_repeat(flattener, element))
        return;
    else if (!flattener->is_second_view)
        report_error(context, element->location, "%s semantic '%s' is used more than once",
                     element->is_output ? "output" : "input", element->semantic->text);
    else if (signature_scalar_count(element->type) > signature_scalar_count(earlier->type))
        report_error(context, element->location, "'%s' is larger here than in the hull shader",
                     element->semantic->text);
    else
        element->original = earlier;
}

static void add_element(Flattener *flattener, const IrField *field, const IrType *type, Semantic *semantic,
                        IrVarying varying) {
    Context *context = flattener->module->context;
    bool is_numeric = ir_type_is_numeric(ir_type_without_arrays(type)), is_unnamed = !semantic;
    Semantic implied =
        is_unnamed && is_numeric && flattener->is_slang ? implied_semantic(flattener, type) : (Semantic){0};
    semantic = implied.written ? &implied : semantic;
    if (!semantic || !is_numeric) {
        report_error(context, field->location,
                     !is_numeric ? "shader %s '%s' is not made of numbers" : "shader %s '%s' has no semantic",
                     flattener->common.is_output ? "output" : "input", field->name ? field->name->text : "result");
        return;
    }
    SignatureElement *element = &flattener->signature.items[flattener->signature.count++];
    *element = flattener->common;
    element->location = field->location;
    element->type = type;
    element->order = field->order;
    element->varying = varying;
    element->is_unnamed = is_unnamed;
    element->semantic_index = semantic->next_index;
    element->semantic = semantic->written;
    if (semantic->next_index)
        element->semantic =
            name_from(&context->names, format_string(&context->scratch, "%s%u", semantic->stem, semantic->next_index));
    resolve_system_value(flattener, element, named_system_value(flattener, semantic->stem));
    find_original(flattener, element);
    semantic->next_index += element->system == SYSTEM_TARGET && type->kind == IR_TYPE_ARRAY ? type->count : 1;
}

static void flatten(Flattener *flattener, const IrField *field, const IrType *type, const Dimension *dimensions,
                    Semantic *semantic, uint8_t interpolation) {
    if (type->kind == IR_TYPE_ARRAY) {
        flatten(flattener, field, type->element, &(Dimension){type->count, dimensions}, semantic, interpolation);
        return;
    }
    IrVarying varying = field->varying ? *field->varying : ir_unstated_varying();
    if (!varying.interpolation)
        varying.interpolation = interpolation;
    Semantic own;
    if (!semantic && varying.semantic) {
        own = read_semantic(&flattener->module->context->scratch, modern_semantic(flattener, varying.semantic));
        semantic = &own;
    }
    if (type->kind == IR_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++)
            flatten(flattener, &type->fields[i], type->fields[i].type, dimensions, semantic, varying.interpolation);
        return;
    }
    for (; dimensions; dimensions = dimensions->outer)
        type = ir_type_array(flattener->module, type, dimensions->count);
    add_element(flattener, field, type, semantic, varying);
}

static void flatten_global(Flattener *flattener, const IrEntryPoint *entry_point, IrGlobal *global) {
    size_t row = 0;
    while (row < COUNT_OF(points) && (points[row].stage != entry_point->stage || points[row].role != global->role))
        row++;
    const IrType *type = global->field.type;
    if (row == COUNT_OF(points)) {
        if (global->role < ROLE_MESH_INDICES && signature_element_count(type))
            report_error(flattener->module->context, global->field.location, "a %s shader cannot have this %s",
                         stage_name(entry_point->stage), global->role == ROLE_OUTPUT ? "output" : "parameter");
        return;
    }
    flattener->common =
        (SignatureElement){.global = global, .point = points[row].point, .is_output = points[row].is_output};
    if (role_is_arrayed(global->role)) {
        flattener->common.vertex_count = type->count;
        type = type->element;
    }
    if (points[row].point == POINT_HULL_VERTEX_OUT)
        flattener->common.vertex_count = entry_point->attributes.output_vertices;
    flatten(flattener, &global->field, type, NULL, NULL, 0);
}

Signature flatten_signature(IrModule *module, const IrEntryPoint *entry_point) {
    ArenaMark mark = arena_mark(&module->context->scratch);
    Flattener flattener = {.module = module,
                           .stage = entry_point->stage,
                           .is_slang = entry_point->attributes.flags & STAGE_SLANG_SEMANTICS,
                           .has_old_semantics = entry_point->attributes.flags & STAGE_DIRECT3D_9_SEMANTICS};
    size_t most = 0; /* Elements point to each other, so they must not move. */
    ARRAY_EACH (i, entry_point->stage_globals)
        most += signature_element_count(entry_point->stage_globals.items[i]->field.type);
    ARRAY_RESERVE(module->arena, flattener.signature, most);
    bool has_input_patch = false;
    ARRAY_EACH (i, entry_point->stage_globals) {
        IrGlobal *global = entry_point->stage_globals.items[i];
        bool is_input_patch = entry_point->stage == STAGE_HULL && global->role == ROLE_VERTEX_INPUTS;
        flattener.is_second_view = global->role == ROLE_OUTPUT_PATCH || (is_input_patch && has_input_patch);
        has_input_patch |= is_input_patch;
        if (flattener.is_second_view)
            flattener.unnamed_counts[is_input_patch ? POINT_HULL_VERTEX_IN : POINT_HULL_VERTEX_OUT] = 0;
        flatten_global(&flattener, entry_point, global);
    }
    arena_rewind(&module->context->scratch, mark);
    return flattener.signature;
}
