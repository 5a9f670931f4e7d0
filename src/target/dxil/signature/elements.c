/* Turns a flattened signature into DXIL's elements, and checks them as the validator would. */
#include "target/dxil/signature/signature.h"

typedef enum TypeRule { ANY_TYPE, FLOATS, ONE_FLOAT, FLOAT3, FLOAT4, ONE_UINT, ONE_BOOL } TypeRule;

static const char *const rule_names[] = {"16 or 32 bits wide", "made of floats", "a float", "a float3",
                                         "a float4",           "a uint",         "a bool"};

/* A system value without a row here is not in a signature: an operation reads it. */
static const struct {
    const char *name;
    uint8_t semantic, rule, last_index;
} system_values[SYSTEM_COUNT] = {
    [SYSTEM_VERTEX_ID] = {"SV_VertexID", DXIL_SEMANTIC_VERTEX_ID, ONE_UINT, 0},
    [SYSTEM_INSTANCE_ID] = {"SV_InstanceID", DXIL_SEMANTIC_INSTANCE_ID, ONE_UINT, 0},
    [SYSTEM_POSITION] = {"SV_Position", DXIL_SEMANTIC_POSITION, FLOAT4, 0},
    [SYSTEM_RENDER_TARGET_INDEX] = {"SV_RenderTargetArrayIndex", DXIL_SEMANTIC_RENDER_TARGET_INDEX, ONE_UINT, 0},
    [SYSTEM_VIEWPORT_INDEX] = {"SV_ViewportArrayIndex", DXIL_SEMANTIC_VIEWPORT_INDEX, ONE_UINT, 0},
    [SYSTEM_CLIP_DISTANCE] = {"SV_ClipDistance", DXIL_SEMANTIC_CLIP_DISTANCE, FLOATS, UINT8_MAX},
    [SYSTEM_CULL_DISTANCE] = {"SV_CullDistance", DXIL_SEMANTIC_CULL_DISTANCE, FLOATS, UINT8_MAX},
    [SYSTEM_PRIMITIVE_ID] = {"SV_PrimitiveID", DXIL_SEMANTIC_PRIMITIVE_ID, ONE_UINT, 0},
    [SYSTEM_SAMPLE_INDEX] = {"SV_SampleIndex", DXIL_SEMANTIC_SAMPLE_INDEX, ONE_UINT, 0},
    [SYSTEM_IS_FRONT_FACE] = {"SV_IsFrontFace", DXIL_SEMANTIC_IS_FRONT_FACE, ONE_UINT, 0},
    [SYSTEM_COVERAGE] = {"SV_Coverage", DXIL_SEMANTIC_COVERAGE, ONE_UINT, 0},
    [SYSTEM_TARGET] = {"SV_Target", DXIL_SEMANTIC_TARGET, ANY_TYPE, 7},
    [SYSTEM_DEPTH] = {"SV_Depth", DXIL_SEMANTIC_DEPTH, ONE_FLOAT, 0},
    [SYSTEM_DEPTH_LESS_EQUAL] = {"SV_DepthLessEqual", DXIL_SEMANTIC_DEPTH_LESS_EQUAL, ONE_FLOAT, 0},
    [SYSTEM_DEPTH_GREATER_EQUAL] = {"SV_DepthGreaterEqual", DXIL_SEMANTIC_DEPTH_GREATER_EQUAL, ONE_FLOAT, 0},
    [SYSTEM_STENCIL_REFERENCE] = {"SV_StencilRef", DXIL_SEMANTIC_STENCIL_REFERENCE, ONE_UINT, 0},
    [SYSTEM_TESSELLATION_FACTOR] = {"SV_TessFactor", DXIL_SEMANTIC_TESSELLATION_FACTOR, FLOATS, 3},
    [SYSTEM_INSIDE_TESSELLATION_FACTOR] = {"SV_InsideTessFactor", DXIL_SEMANTIC_INSIDE_TESSELLATION_FACTOR, FLOATS, 1},
    [SYSTEM_BARYCENTRICS] = {"SV_Barycentrics", DXIL_SEMANTIC_BARYCENTRICS, FLOAT3, 1},
    [SYSTEM_SHADING_RATE] = {"SV_ShadingRate", DXIL_SEMANTIC_SHADING_RATE, ONE_UINT, 0},
    [SYSTEM_CULL_PRIMITIVE] = {"SV_CullPrimitive", DXIL_SEMANTIC_CULL_PRIMITIVE, ONE_BOOL, 0},
};

typedef struct Numbering {
    uint32_t next; /* Of the members that share this one's semantic, if it is the first of them. */
    DxilWords indices;
} Numbering;

typedef struct Maker {
    Context *context;
    const Options *options;
    DxilEntryPoint *entry_point;
    Signature members;
    DxilBridge *bridges;
    Numbering *numberings;
} Maker;

uint32_t dxil_rows_of(const IrType *type, MatrixOrder order) {
    if (type->kind == IR_TYPE_ARRAY)
        return type->count * dxil_rows_of(type->element, order);
    if (type->kind == IR_TYPE_MATRIX)
        return order == ORDER_COLUMN_MAJOR ? type->element->count : type->count;
    return order == ORDER_COLUMN_MAJOR ? ir_type_width(type) : 1;
}

static const uint32_t no_owner = UINT32_MAX;

/* A semantic numbers all the rows beneath it in order, so the members of an array of structs take turns. `owner`
 * is the first member beneath the outermost semantic so far. */
static void number_rows(Maker *maker, const IrField *field, const IrType *type, uint32_t member, uint32_t owner) {
    if (!signature_element_count(type))
        return;
    if (owner == no_owner && field->varying && field->varying->semantic)
        owner = member;
    if (type->kind == IR_TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->count; i++)
            number_rows(maker, field, type->element, member, owner);
    } else if (type->kind == IR_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count; member += signature_element_count(type->fields[i++].type))
            number_rows(maker, &type->fields[i], type->fields[i].type, member, owner);
    } else {
        uint32_t *next = &maker->numberings[owner == no_owner ? member : owner].next;
        for (uint32_t row = 0; row < dxil_rows_of(type, field->order); row++)
            ARRAY_PUSH(&maker->context->arena, maker->numberings[member].indices, (*next)++);
    }
}

static bool number_members(Maker *maker) {
    ARRAY_EACH (i, maker->members) {
        const SignatureElement *member = &maker->members.items[i];
        uint32_t rows = dxil_rows_of(member->type, member->order);
        maker->numberings[i].next = member->semantic_index;
        if (!rows || rows > DXIL_MOST_ROWS) {
            report_error(maker->context, member->location, "'%s' takes %u rows, and a signature has from 1 to %d",
                         member->semantic->text, rows, DXIL_MOST_ROWS);
            return false;
        }
    }
    ARRAY_EACH (i, maker->members) {
        const IrGlobal *global = maker->members.items[i].global;
        const IrType *type = global->field.type;
        if (!i || global != maker->members.items[i - 1].global)
            number_rows(maker, &global->field, role_is_arrayed(global->role) ? type->element : type, i, no_owner);
    }
    return true;
}

static const char *without_index(Arena *arena, const Name *semantic) {
    uint32_t length = semantic->length;
    while (length && is_digit(semantic->text[length - 1]))
        length--;
    return arena_copy_string(arena, semantic->text, length);
}

/* Between stages, Direct3D keeps the meaning of some values that Vulkan only passes along. */
static SystemValue system_value_of(const SignatureElement *member, const char *name) {
    if (member->system || member->point == POINT_VERTEX_IN || element_is_per_patch(member))
        return member->system;
    SystemValue named = system_value_of_semantic(name);
    return named == SYSTEM_INSTANCE_ID ? SYSTEM_NONE : named;
}

static bool has_own_operation(const SignatureElement *member, SystemValue system) {
    switch (system) {
    case SYSTEM_NONE: return false;
    case SYSTEM_PRIMITIVE_ID: return !member->is_output && member->point != POINT_PIXEL_IN;
    case SYSTEM_SAMPLE_INDEX: return true;
    case SYSTEM_COVERAGE:
    case SYSTEM_CULL_PRIMITIVE: return !member->is_output;
    default: return !system_values[system].name;
    }
}

static DxilInterpolation interpolation_of(const SignatureElement *member, SystemValue system, ScalarKind scalar) {
    unsigned stated = member->varying.interpolation;
    if (member->point == POINT_VERTEX_IN || member->point == POINT_PIXEL_OUT || element_is_per_patch(member))
        return DXIL_INTERPOLATION_UNDEFINED;
    if (stated & INTERPOLATE_FLAT ||
        (!stated && (member->point == POINT_MESH_PRIMITIVE_OUT || !scalar_is_float(scalar))))
        return DXIL_INTERPOLATION_CONSTANT;
    if (stated & INTERPOLATE_NO_PERSPECTIVE || system == SYSTEM_POSITION)
        return stated & INTERPOLATE_SAMPLE     ? DXIL_INTERPOLATION_NO_PERSPECTIVE_SAMPLE
               : stated & INTERPOLATE_CENTROID ? DXIL_INTERPOLATION_NO_PERSPECTIVE_CENTROID
                                               : DXIL_INTERPOLATION_NO_PERSPECTIVE;
    return stated & INTERPOLATE_SAMPLE     ? DXIL_INTERPOLATION_SAMPLE
           : stated & INTERPOLATE_CENTROID ? DXIL_INTERPOLATION_CENTROID
                                           : DXIL_INTERPOLATION_LINEAR;
}

static bool follows_rule(const DxilElement *element, TypeRule rule) {
    DxilComponentType type = element->component_type;
    bool is_float = type == DXIL_COMPONENT_F32 || type == DXIL_COMPONENT_F16;
    bool is_unsigned = type == DXIL_COMPONENT_U32 || type == DXIL_COMPONENT_U16;
    bool is_single = element->rows == 1 && element->columns == 1;
    switch (rule) {
    case FLOATS: return is_float;
    case ONE_FLOAT: return is_float && is_single;
    case FLOAT3: return is_float && element->rows == 1 && element->columns == 3;
    case FLOAT4: return is_float && element->rows == 1 && element->columns == 4;
    case ONE_UINT:
        return is_single &&
               (is_unsigned || (type == DXIL_COMPONENT_I32 && element->semantic == DXIL_SEMANTIC_IS_FRONT_FACE));
    case ONE_BOOL: return is_single && type == DXIL_COMPONENT_I1;
    default: return type != DXIL_COMPONENT_F64 && type != DXIL_COMPONENT_I64 && type != DXIL_COMPONENT_U64;
    }
}

static const char *complaint_about(const Maker *maker, const DxilElement *element, const SignatureElement *member,
                                   SystemValue system) {
    enum { LONGEST_NAME = 64 };
    Arena *arena = &maker->context->arena;
    bool is_interpolated = element->interpolation > DXIL_INTERPOLATION_CONSTANT;
    if (!follows_rule(element, system_values[system].rule))
        return format_string(arena, "must be %s", rule_names[system_values[system].rule]);
    if (element->stream >= DXIL_STREAM_COUNT)
        return "is in a fifth output stream, and there can be only four";
    if (element->columns > DXIL_COLUMNS)
        return "has more than four components";
    if (strlen(element->name) > LONGEST_NAME)
        return format_string(arena, "is longer than %d characters", LONGEST_NAME);
    if (system && element->semantic_indices[element->rows - 1] > system_values[system].last_index)
        return format_string(arena, "cannot have an index above %u", system_values[system].last_index);
    if (is_interpolated && (element->component_type < DXIL_COMPONENT_F16 || member->point == POINT_MESH_PRIMITIVE_OUT))
        return "cannot be interpolated";
    if (!is_interpolated && (system == SYSTEM_POSITION || system == SYSTEM_BARYCENTRICS))
        return "must be interpolated";
    if (system == SYSTEM_TARGET && ir_type_without_arrays(member->type)->kind == IR_TYPE_MATRIX)
        return "cannot be a matrix";
    return NULL;
}

static void check_model(const Maker *maker, const SignatureElement *member, SystemValue system) {
    static const uint8_t least_minor[SYSTEM_COUNT] = {[SYSTEM_VIEW_ID] = 1,
                                                      [SYSTEM_BARYCENTRICS] = 1,
                                                      [SYSTEM_SHADING_RATE] = 4,
                                                      [SYSTEM_START_VERTEX] = 8,
                                                      [SYSTEM_START_INSTANCE] = 8};
    if (maker->options->shader_model < SHADER_MODEL(6u, least_minor[system]))
        report_error(maker->context, member->location, "'%s' needs shader model 6.%u", member->semantic->text,
                     least_minor[system]);
}

static void check_intrinsic(const Maker *maker, const SignatureElement *member, SystemValue system) {
    bool is_square =
        system == SYSTEM_DOMAIN_LOCATION && maker->entry_point->source->attributes.domain != DOMAIN_TRIANGLE;
    uint32_t width = is_square ? 2 : dxil_intrinsic_width(system);
    if (member->type->kind == IR_TYPE_MATRIX || signature_scalar_count(member->type) > width)
        report_error(maker->context, member->location, "'%s' has only %u component%s", member->semantic->text, width,
                     width == 1 ? "" : "s");
}

static DxilElement describe(const Maker *maker, const SignatureElement *member, SystemValue system, const char *name) {
    ScalarKind scalar = ir_type_without_arrays(member->type)->scalar;
    uint32_t rows = dxil_rows_of(member->type, member->order);
    bool is_third = element_is_per_patch(member) || member->point == POINT_MESH_PRIMITIVE_OUT;
    return (DxilElement){.signature = is_third            ? DXIL_PATCH
                                      : member->is_output ? DXIL_OUTPUTS
                                                          : DXIL_INPUTS,
                         .name = system ? system_values[system].name : name,
                         .location = member->location,
                         .semantic = system_values[system].semantic,
                         .semantic_indices = maker->numberings[member - maker->members.items].indices.items,
                         .component_type = dxil_component_type(
                             scalar == SCALAR_BOOL && system != SYSTEM_CULL_PRIMITIVE ? SCALAR_U32 : scalar),
                         .interpolation = interpolation_of(member, system, scalar),
                         .rows = rows,
                         .columns = signature_scalar_count(member->type) / rows,
                         .start_row = DXIL_NOT_PACKED,
                         .start_column = DXIL_NOT_PACKED,
                         .stream = member->global->role == ROLE_STREAM ? member->global->index : 0,
                         .vertex_count = member->vertex_count,
                         .is_precise = member->varying.is_precise};
}

/* Each row of a render target is an element of its own. */
static DxilElement *add_element(Maker *maker, DxilElement whole) {
    Arena *arena = &maker->context->arena;
    DxilSignature *signature = &maker->entry_point->signatures[whole.signature];
    uint32_t count = whole.semantic == DXIL_SEMANTIC_TARGET ? whole.rows : 1;
    DxilElement *parts = NEW_ARRAY(arena, DxilElement, count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = whole;
        parts[i].id = signature->count;
        parts[i].rows /= count;
        parts[i].semantic_indices += i;
        ARRAY_PUSH(arena, *signature, &parts[i]);
    }
    return parts;
}

static void add_member(Maker *maker, const SignatureElement *member) {
    DxilBridge *bridge = &maker->bridges[member - maker->members.items];
    if (member->original) {
        *bridge = maker->bridges[member->original - maker->members.items];
        if (dxil_rows_of(member->type, member->order) > dxil_rows_of(member->original->type, member->original->order))
            report_error(maker->context, member->location, "'%s' has more rows here than in the hull shader",
                         member->semantic->text);
        return;
    }
    const char *name = without_index(&maker->context->arena, member->semantic);
    SystemValue system = system_value_of(member, name);
    if (system >= SYSTEM_POINT_SIZE && system <= SYSTEM_SAMPLE_POSITION)
        report_fatal(maker->context, member->location, "DXIL has no system value '%s'", member->semantic->text);
    check_model(maker, member, system);
    if (has_own_operation(member, system)) {
        bridge->intrinsic = system;
        check_intrinsic(maker, member, system);
        /* These two also stand in the signature, without a place, so that the pipeline knows of them. */
        if (system != SYSTEM_SAMPLE_INDEX && member->point != POINT_GEOMETRY_IN)
            return;
        if (!system_values[system].name)
            return;
    }
    DxilElement element = describe(maker, member, system, name);
    if (member->point == POINT_GEOMETRY_IN)
        element.interpolation = DXIL_INTERPOLATION_UNDEFINED;
    const char *complaint = member->global->role == ROLE_OUTPUT_PATCH
                                ? "is not an output of the hull shader"
                                : complaint_about(maker, &element, member, system);
    if (complaint)
        report_error(maker->context, member->location, "'%s' %s", member->semantic->text, complaint);
    bridge->element = add_element(maker, element);
}

static bool is_result(const IrEntryPoint *entry_point, const IrGlobal *global) {
    return global->field.location == entry_point->function->location ||
           (entry_point->patch_function && global->field.location == entry_point->patch_function->location);
}

static bool share_an_index(const DxilElement *left, const DxilElement *right) {
    for (uint32_t i = 0; i < left->rows; i++)
        for (uint32_t j = 0; j < right->rows; j++)
            if (left->semantic_indices[i] == right->semantic_indices[j])
                return true;
    return false;
}

static bool is_without_perspective(const DxilElement *element) {
    return element->interpolation >= DXIL_INTERPOLATION_NO_PERSPECTIVE &&
           element->interpolation != DXIL_INTERPOLATION_SAMPLE;
}

static const char *conflict_between(const DxilElement *earlier, const DxilElement *later) {
    if (earlier->stream != later->stream)
        return NULL;
    if (equal_ignoring_case(earlier->name, later->name) && share_an_index(earlier, later))
        return "has an index in common with";
    if (dxil_is_depth(earlier->semantic) && dxil_is_depth(later->semantic))
        return "cannot be written together with";
    if (earlier->semantic == DXIL_SEMANTIC_BARYCENTRICS && later->semantic == DXIL_SEMANTIC_BARYCENTRICS &&
        is_without_perspective(earlier) == is_without_perspective(later))
        return "must differ in perspective from";
    return NULL;
}

static void check_conflicts(Context *context, DxilSignature signature) {
    enum { MOST_ELEMENTS = DXIL_MOST_ROWS * DXIL_COLUMNS };
    if (signature.count > MOST_ELEMENTS) {
        report_error(context, signature.items[MOST_ELEMENTS]->location, "a signature has at most %d elements",
                     MOST_ELEMENTS);
        return;
    }
    ARRAY_EACH (i, signature)
        for (uint32_t j = 0; j < i; j++) {
            const DxilElement *earlier = signature.items[j], *later = signature.items[i];
            const char *conflict = conflict_between(earlier, later);
            if (conflict)
                report_error(context, later->location, "'%s%u' %s '%s%u'", later->name, later->semantic_indices[0],
                             conflict, earlier->name, earlier->semantic_indices[0]);
        }
}

static void check_factors(const Maker *maker, DxilSemantic semantic, const char *name, uint32_t wanted) {
    const IrEntryPoint *source = maker->entry_point->source;
    DxilSignature patch = maker->entry_point->signatures[DXIL_PATCH];
    const DxilElement *found = NULL;
    ARRAY_EACH (i, patch)
        if (patch.items[i]->semantic == semantic)
            found = patch.items[i];
    if (found && (found->rows != wanted || found->columns != 1))
        report_error(maker->context, found->location, "'%s' must be an array of %u floats in this domain", name,
                     wanted);
    else if (!found && wanted && source->patch_function)
        report_error(maker->context, source->patch_function->location, "the patch function must give '%s'", name);
}

static void check_stage(const Maker *maker) {
    static const struct {
        uint8_t edges, insides;
    } factors[] = {[DOMAIN_ISOLINE] = {2, 0}, [DOMAIN_TRIANGLE] = {3, 1}, [DOMAIN_QUAD] = {4, 2}};
    PatchDomain domain = maker->entry_point->source->attributes.domain;
    if (domain) {
        check_factors(maker, DXIL_SEMANTIC_TESSELLATION_FACTOR, "SV_TessFactor", factors[domain].edges);
        check_factors(maker, DXIL_SEMANTIC_INSIDE_TESSELLATION_FACTOR, "SV_InsideTessFactor", factors[domain].insides);
    }
    bool reads_coverage = false;
    ARRAY_EACH (i, maker->members) {
        if (maker->bridges[i].intrinsic != SYSTEM_COVERAGE && maker->bridges[i].intrinsic != SYSTEM_INNER_COVERAGE)
            continue;
        if (reads_coverage)
            report_error(maker->context, maker->members.items[i].location,
                         "a shader cannot read both 'SV_Coverage' and 'SV_InnerCoverage'");
        reads_coverage = true;
    }
}

DxilBridge *dxil_make_elements(DxilSummary *summary, DxilEntryPoint *entry_point, Signature members) {
    Context *context = summary->module->context;
    Maker maker = {context,
                   summary->options,
                   entry_point,
                   members,
                   NEW_ARRAY(&context->scratch, DxilBridge, members.count),
                   NEW_ARRAY(&context->scratch, Numbering, members.count)};
    if (!number_members(&maker))
        return maker.bridges;
    /* A function's result comes before its parameters. */
    for (int takes_results = 1; takes_results >= 0; takes_results--)
        ARRAY_EACH (i, members)
            if (is_result(entry_point->source, members.items[i].global) == takes_results)
                add_member(&maker, &members.items[i]);
    for (DxilSignatureKind kind = 0; kind < DXIL_SIGNATURE_COUNT; kind++)
        check_conflicts(context, entry_point->signatures[kind]);
    check_stage(&maker);
    return maker.bridges;
}

bool dxil_runs_for_each_sample(DxilSignature inputs) {
    ARRAY_EACH (i, inputs)
        if (inputs.items[i]->interpolation >= DXIL_INTERPOLATION_SAMPLE ||
            inputs.items[i]->semantic == DXIL_SEMANTIC_SAMPLE_INDEX)
            return true;
    return false;
}
