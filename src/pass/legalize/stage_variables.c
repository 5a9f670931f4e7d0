#include "pass/legalize/legalize.h"

typedef struct BuiltInShape {
    ScalarKind scalar;
    uint8_t width;
    uint8_t array_count; /* Or 0. */
} BuiltInShape;

/* The others are one u32. */
static const BuiltInShape shapes[SYSTEM_COUNT] = {
    [SYSTEM_POSITION] = {SCALAR_F32, 4, 0},
    [SYSTEM_CLIP_DISTANCE] = {SCALAR_F32, 1, 8},
    [SYSTEM_CULL_DISTANCE] = {SCALAR_F32, 1, 8},
    [SYSTEM_DEPTH] = {SCALAR_F32, 1, 0},
    [SYSTEM_DEPTH_GREATER_EQUAL] = {SCALAR_F32, 1, 0},
    [SYSTEM_DEPTH_LESS_EQUAL] = {SCALAR_F32, 1, 0},
    [SYSTEM_IS_FRONT_FACE] = {SCALAR_BOOL, 1, 0},
    [SYSTEM_COVERAGE] = {SCALAR_U32, 1, 1},
    [SYSTEM_INNER_COVERAGE] = {SCALAR_BOOL, 1, 0},
    [SYSTEM_BARYCENTRICS] = {SCALAR_F32, 3, 0},
    [SYSTEM_CULL_PRIMITIVE] = {SCALAR_BOOL, 1, 0},
    [SYSTEM_DOMAIN_LOCATION] = {SCALAR_F32, 3, 0},
    [SYSTEM_TESSELLATION_FACTOR] = {SCALAR_F32, 1, 4},
    [SYSTEM_INSIDE_TESSELLATION_FACTOR] = {SCALAR_F32, 1, 2},
    [SYSTEM_DISPATCH_THREAD_ID] = {SCALAR_U32, 3, 0},
    [SYSTEM_GROUP_ID] = {SCALAR_U32, 3, 0},
    [SYSTEM_GROUP_THREAD_ID] = {SCALAR_U32, 3, 0},
    [SYSTEM_POINT_SIZE] = {SCALAR_F32, 1, 0},
    [SYSTEM_POINT_COORDINATE] = {SCALAR_F32, 2, 0},
    [SYSTEM_SAMPLE_POSITION] = {SCALAR_F32, 2, 0},
    [SYSTEM_VIEWPORT_MASK] = {SCALAR_U32, 1, 1},
    [SYSTEM_IS_HELPER_LANE] = {SCALAR_BOOL, 1, 0},
};

typedef struct Interface {
    IrModule *module;
    Stage stage;
    bool is_slang;
    Signature signature;
    IrGlobalList variables;
} Interface;

static bool is_built_in(const SignatureElement *element) {
    return element->system && element->system != SYSTEM_TARGET;
}

static bool is_distance(SystemValue system) {
    return system == SYSTEM_CLIP_DISTANCE || system == SYSTEM_CULL_DISTANCE;
}

static IrRole role_of(const SignatureElement *element) {
    bool is_factor =
        element->system == SYSTEM_TESSELLATION_FACTOR || element->system == SYSTEM_INSIDE_TESSELLATION_FACTOR;
    switch (element->point) {
    case POINT_DOMAIN_IN: return !element->system || is_factor ? ROLE_PATCH_INPUT : ROLE_INPUT;
    case POINT_PATCH_IN: return ROLE_INPUT;
    case POINT_HULL_VERTEX_OUT: return ROLE_OUTPUT;
    default: return element->global->role;
    }
}

/* Only a pixel shader's inputs need these, but DXC also puts them on the vertices that vertex and mesh shaders write.
 * There it takes no integer to be flat that is an array, or a whole `out` parameter. */
static uint8_t interpolation_of(const Interface *interface, const SignatureElement *element, const IrType *type) {
    bool is_pixel_input = element->point == POINT_PIXEL_IN;
    if (!is_pixel_input && !(element->is_output && interface->stage == STAGE_VERTEX) &&
        element->global->role != ROLE_MESH_VERTICES)
        return 0;
    ScalarKind scalar = ir_type_without_arrays(type)->scalar;
    if (is_pixel_input && scalar == SCALAR_F64)
        return INTERPOLATE_FLAT;
    if (interface->is_slang && !is_pixel_input)
        return element->varying.interpolation;
    bool is_parameter = element->type == element->global->field.type && !element->global->is_result;
    if (scalar_is_integer(scalar) &&
        (is_pixel_input || (type->kind != IR_TYPE_ARRAY && !element->system && !is_parameter)))
        return INTERPOLATE_FLAT;
    return element->varying.interpolation;
}

static IrGlobal *add_variable(Interface *interface, const SignatureElement *element, const IrType *type) {
    IrModule *module = interface->module;
    IrVarying *varying = arena_copy(module->arena, &element->varying, sizeof *varying);
    varying->semantic = element->semantic;
    varying->builtin = is_built_in(element) ? element->system : SYSTEM_NONE;
    varying->interpolation = interpolation_of(interface, element, type);
    if (element->vertex_count)
        type = ir_type_array(module, type, element->vertex_count);
    IrField field = ir_field(element->semantic, type, element->location);
    field.varying = varying;
    IrGlobal *variable = ir_global_create(module, field, SPACE_STAGE);
    variable->role = role_of(element);
    variable->index = element->global->index;
    ARRAY_PUSH(module->arena, interface->variables, variable);
    return variable;
}

/* Variables hold no bools, and one that shares its locations is no matrix. */
static const IrType *passed_type(IrModule *module, const IrType *type, bool shares_locations) {
    if (type->kind == IR_TYPE_ARRAY || (type->kind == IR_TYPE_MATRIX && shares_locations))
        return ir_type_array(module, passed_type(module, type->element, shares_locations), type->count);
    return type->scalar == SCALAR_BOOL ? ir_type_with_scalar(module, type, SCALAR_U32) : type;
}

/* All clip distances share an array, in the order of their semantics, and so do all cull distances. This counts those
 * below an index. */
static uint32_t distances_below(Signature signature, const SignatureElement *element, uint32_t index) {
    uint32_t count = 0;
    ARRAY_EACH (i, signature) {
        const SignatureElement *other = &signature.items[i];
        if (other->system == element->system && other->point == element->point && !other->original &&
            other->global->index == element->global->index && other->semantic_index < index)
            count += signature_scalar_count(other->type);
    }
    return count;
}

static const IrType *built_in_type(const Interface *interface, const SignatureElement *element) {
    IrModule *module = interface->module;
    BuiltInShape built_in = shapes[element->system].width ? shapes[element->system] : (BuiltInShape){SCALAR_U32, 1, 0};
    uint32_t array_count = built_in.array_count, needed = signature_scalar_count(element->type);
    uint32_t capacity = array_count ? array_count : built_in.width;
    if (is_distance(element->system))
        array_count = distances_below(interface->signature, element, UINT32_MAX);
    else if (needed > capacity)
        report_error(module->context, element->location, "'%s' has %u component%s, not %u", element->semantic->text,
                     capacity, capacity == 1 ? "" : "s", needed);
    bool is_signed = built_in.scalar == SCALAR_U32 && ir_type_without_arrays(element->type)->scalar == SCALAR_I32;
    const IrType *type = ir_type_vector(module, is_signed ? SCALAR_I32 : built_in.scalar, built_in.width);
    return array_count ? ir_type_array(module, type, array_count) : type;
}

/* The same for system values that are one variable. */
static uint32_t built_in_key(SystemValue system, uint8_t interpolation) {
    if (system == SYSTEM_DEPTH_GREATER_EQUAL || system == SYSTEM_DEPTH_LESS_EQUAL)
        return SYSTEM_DEPTH;
    return system == SYSTEM_BARYCENTRICS && interpolation & INTERPOLATE_NO_PERSPECTIVE ? SYSTEM_COUNT : system;
}

static IrGlobal *built_in_variable(Interface *interface, const SignatureElement *element) {
    const IrType *type = built_in_type(interface, element);
    uint32_t key = built_in_key(element->system, element->varying.interpolation);
    ARRAY_EACH (i, interface->variables) {
        IrGlobal *variable = interface->variables.items[i];
        const IrVarying *varying = variable->field.varying;
        if (role_is_output(variable->role) == element->is_output &&
            built_in_key(varying->builtin, varying->interpolation) == key)
            return variable;
    }
    return add_variable(interface, element, type);
}

/* A primitive that reaches a pixel shader was not culled, so Vulkan has no such input. */
static IrGlobal *never_culled(IrModule *module, const SignatureElement *element) {
    IrGlobal *constant =
        ir_global_create(module, ir_field(element->semantic, element->type, element->location), SPACE_CONSTANT);
    constant->initializer = ir_zero(module, element->type);
    return constant;
}

static void place_element(Interface *interface, SignatureElement *element) {
    if (element->original)
        element->variable = element->original->variable;
    else if (element->system == SYSTEM_CULL_PRIMITIVE && !element->is_output)
        element->variable = never_culled(interface->module, element);
    else if (is_built_in(element))
        element->variable = built_in_variable(interface, element);
    else
        element->variable =
            add_variable(interface, element,
                         passed_type(interface->module, element->type, element->varying.component != IR_UNSTATED));
    if (is_distance(element->system))
        element->first_scalar = distances_below(interface->signature, element, element->semantic_index);
}

static void lower_interface(IrModule *module, const Options *options, IrEntryPoint *entry_point) {
    Context *context = module->context;
    uint32_t earlier_errors = context->error_count;
    Interface interface = {
        module, entry_point->stage, options->language == LANGUAGE_SLANG, flatten_signature(module, entry_point), {0}};
    if (context->error_count != earlier_errors)
        return;
    assign_locations(context, interface.signature, options);
    ARRAY_EACH (i, interface.signature)
        place_element(&interface, &interface.signature.items[i]);
    if (context->error_count != earlier_errors)
        return;
    split_stage_globals(module, entry_point->function, interface.signature);
    ARRAY_EACH (i, entry_point->stage_globals)
        if (entry_point->stage_globals.items[i]->role >= ROLE_MESH_INDICES)
            ARRAY_PUSH(module->arena, interface.variables, entry_point->stage_globals.items[i]);
    entry_point->stage_globals = interface.variables;
}

static void run(IrModule *module, const Options *options) {
    ARRAY_EACH (i, module->entry_points)
        lower_interface(module, options, module->entry_points.items[i]);
}

const Pass lower_stage_variables = {"lower_stage_variables", .run = run};
