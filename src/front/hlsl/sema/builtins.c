/* What HLSL predeclares, apart from functions. Each is declared when a lookup first reaches the outermost scope. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/slang/parameters.h"
#include "front/hlsl/sema/vulkan.h"

/* clang-format off */
static const struct {
    const char *name;
    uint32_t value;
} constants[] = {
    {"RAY_FLAG_NONE", 0}, {"RAY_FLAG_FORCE_OPAQUE", 0x1}, {"RAY_FLAG_FORCE_NON_OPAQUE", 0x2},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4}, {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10}, {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20},
    {"RAY_FLAG_CULL_OPAQUE", 0x40}, {"RAY_FLAG_CULL_NON_OPAQUE", 0x80}, {"RAY_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200}, {"RAYQUERY_FLAG_NONE", 0},
    {"RAY_FLAG_FORCE_OMM_2_STATE", 0x400}, {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 0x1},
    {"RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS", 0x400}, {"CLUSTER_ID_INVALID", UINT32_MAX},
    {"RAYTRACING_PIPELINE_FLAG_NONE", 0}, {"RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
    {"STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 0x1},
    {"STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 0x2},
    {"STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 0x1},
    {"STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 0x2},
    {"STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 0x4},
    {"SAMPLER_FEEDBACK_MIN_MIP", 0}, {"SAMPLER_FEEDBACK_MIP_REGION_USED", 1},
    {"HIT_KIND_NONE", 0}, {"HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE}, {"HIT_KIND_TRIANGLE_BACK_FACE", 0xFF},
    {"COMMITTED_NOTHING", 0}, {"COMMITTED_TRIANGLE_HIT", 1}, {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", 0}, {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1},
    {"UAV_MEMORY", 0x1}, {"GROUP_SHARED_MEMORY", 0x2}, {"NODE_INPUT_MEMORY", 0x4}, {"NODE_OUTPUT_MEMORY", 0x8},
    {"ALL_MEMORY", 0xF}, {"GROUP_SYNC", 0x1}, {"GROUP_SCOPE", 0x2}, {"DEVICE_SCOPE", 0x4}, {"REORDER_SCOPE", 0x8},
    {"vk::CrossDeviceScope", 0}, {"vk::DeviceScope", 1}, {"vk::WorkgroupScope", 2}, {"vk::SubgroupScope", 3},
    {"vk::InvocationScope", 4}, {"vk::QueueFamilyScope", 5},
};

static const struct {
    BuiltinKind owner;
    const char *type, *name;
} builtin_fields[] = {
    {BUILTIN_RAY_DESCRIPTION, "float3", "Origin"}, {BUILTIN_RAY_DESCRIPTION, "float", "TMin"},
    {BUILTIN_RAY_DESCRIPTION, "float3", "Direction"}, {BUILTIN_RAY_DESCRIPTION, "float", "TMax"},
    {BUILTIN_TRIANGLE_ATTRIBUTES, "float2", "barycentrics"}, {BUILTIN_TRIANGLE_POSITIONS, "float3", "p0"},
    {BUILTIN_TRIANGLE_POSITIONS, "float3", "p1"}, {BUILTIN_TRIANGLE_POSITIONS, "float3", "p2"},
};
/* clang-format on */

const Type *builtin_named(Checker *checker, const char *name) {
    return find_member(checker, checker->builtin_scope, name_from(&checker->context->names, name))->type;
}

/* With 16-bit types, `half` and the minimum precisions are computed in them. Without, they do not exist. */
static bool choose_precision(const Checker *checker, Component *component) {
    if (!checker->options->has_16_bit_types)
        return *component != COMPONENT_INT16 && *component != COMPONENT_UINT16 && *component != COMPONENT_FLOAT16;
    if (*component == COMPONENT_HALF)
        *component = COMPONENT_FLOAT16;
    else if (scalar_is_minimum_precision(component_scalar(*component)))
        *component += COMPONENT_NATIVE_MIN16INT - COMPONENT_MIN16INT;
    return true;
}

static const Type *numeric_type(Checker *checker, NumericName numeric) {
    if (numeric.rows)
        return type_matrix(checker->types, numeric.component, numeric.rows, numeric.columns);
    return numeric.columns ? type_vector(checker->types, numeric.component, numeric.columns)
                           : type_scalar(checker->types, numeric.component);
}

static const Type *builtin_struct(Checker *checker, Symbol *symbol, BuiltinKind kind) {
    Type *record = type_declare(checker->types, TYPE_STRUCT, symbol);
    symbol->type = record;
    symbol->scope = new_scope(checker, SCOPE_TYPE, checker->builtin_scope, symbol);
    for (size_t i = 0; i < COUNT_OF(builtin_fields); i++) {
        if (builtin_fields[i].owner != kind)
            continue;
        Symbol *field =
            new_symbol(checker, SYMBOL_FIELD, name_from(&checker->context->names, builtin_fields[i].name), NO_LOCATION);
        field->type = builtin_named(checker, builtin_fields[i].type);
        add_symbol(checker, symbol->scope, field);
        add_field(checker, record, field);
    }
    record->is_complete = true;
    return record;
}

static const Type *plain_builtin_type(Checker *checker, Symbol *symbol, const BuiltinType *builtin) {
    switch (builtin->kind) {
    case BUILTIN_VOID: return type_simple(checker->types, TYPE_VOID);
    case BUILTIN_AUTO: return type_simple(checker->types, TYPE_AUTO);
    case BUILTIN_STRING: return type_simple(checker->types, TYPE_STRING);
    case BUILTIN_FLAGS: return type_scalar(checker->types, COMPONENT_UINT);
    case BUILTIN_HIT_OBJECT: symbol->scope = new_scope(checker, SCOPE_BUILTIN, NULL, symbol); break;
    case BUILTIN_RAY_DESCRIPTION:
    case BUILTIN_TRIANGLE_POSITIONS:
    case BUILTIN_TRIANGLE_ATTRIBUTES: return builtin_struct(checker, symbol, builtin->kind);
    default: break;
    }
    if (strcmp(builtin->name, "sampler") == 0)
        return builtin_named(checker, "SamplerState");
    return type_object(checker->types, builtin, NULL, 0, ORDER_NONE);
}

static bool define_type(Checker *checker, Symbol *symbol, const char *name, bool is_vulkan) {
    NumericName numeric;
    bool is_numeric = read_numeric_name(name, &numeric) || (checker->slang && read_slang_numeric_name(name, &numeric));
    if (!is_vulkan && is_numeric && choose_precision(checker, &numeric.component)) {
        symbol->kind = SYMBOL_TYPE;
        symbol->type = numeric_type(checker, numeric);
        return true;
    }
    const BuiltinType *builtin = builtin_type_named(is_vulkan ? symbol->name->text : name);
    if (builtin &&
        is_vulkan != (builtin->resource.kind == RESOURCE_SAMPLED_TEXTURE || builtin->kind >= BUILTIN_BUFFER_POINTER))
        return false;
    if (!builtin && !(checker->slang && (builtin = slang_builtin_type_named(name)) != NULL))
        return false;
    symbol->kind = builtin->is_template ? SYMBOL_BUILTIN_TEMPLATE : SYMBOL_TYPE;
    if (builtin->is_template)
        symbol->builtin = builtin;
    else
        symbol->type = plain_builtin_type(checker, symbol, builtin);
    return true;
}

static void define_value(Checker *checker, Symbol *symbol, const char *name) {
    if ((symbol->intrinsic = find_intrinsic(name)) != NULL) {
        symbol->kind = SYMBOL_INTRINSIC;
    } else if (strcmp(name, "ResourceDescriptorHeap") == 0 || strcmp(name, "SamplerDescriptorHeap") == 0) {
        symbol->kind = SYMBOL_VARIABLE;
        symbol->storage = STORAGE_HEAP;
        symbol->type = builtin_named(checker, "descriptor heap");
        ((Type *)symbol->type)->is_complete = false; /* So nothing else can be of this type. */
    } else if (strcmp(name, "dx") == 0) {
        symbol->kind = SYMBOL_NAMESPACE;
        symbol->scope = new_scope(checker, SCOPE_BUILTIN, NULL, symbol);
    } else if (after_prefix(name, "std")) {
        define_standard_trait(checker, symbol, name);
    } else if (strcmp(name, "vk") == 0) {
        symbol->kind = SYMBOL_NAMESPACE;
        symbol->scope = checker->vulkan_scope = new_scope(checker, SCOPE_BUILTIN, NULL, symbol);
    }
    for (size_t i = 0; i < COUNT_OF(constants) && symbol->kind == SYMBOL_NONE; i++) {
        if (constants[i].name[0] == name[0] && strcmp(constants[i].name, name) == 0) {
            symbol->kind = SYMBOL_CONSTANT;
            symbol->type = type_scalar(checker->types, COMPONENT_UINT);
            symbol->value = constants[i].value;
        }
    }
}

Symbol *declare_builtin(Checker *checker, Scope *scope, Name *name) {
    Symbol *symbol = new_symbol(checker, SYMBOL_NONE, name, NO_LOCATION);
    add_symbol(checker, scope, symbol);
    const char *whole =
        scope->symbol ? format_string(checker->arena, "%s::%s", scope->symbol->name->text, name->text) : name->text;
    if (!define_type(checker, symbol, whole, scope == checker->vulkan_scope))
        define_value(checker, symbol, whole);
    return symbol;
}

/* The arguments of a built-in template: at most one type, then at most two numbers. */
typedef struct BuiltinArguments {
    QualifiedType element;
    int64_t numbers[3];
    uint32_t number_count;
} BuiltinArguments;

static bool read_arguments(Checker *checker, const Syntax *name, bool has_type, uint32_t most_numbers,
                           BuiltinArguments *arguments) {
    const Syntax *argument = name->arguments;
    if (has_type && argument) {
        arguments->element = resolve_type(checker, argument);
        if (arguments->element.type->kind == TYPE_ERROR ||
            !require_complete(checker, arguments->element.type, argument->location))
            return false;
        argument = argument->next;
    }
    for (; argument; argument = argument->next) {
        if (arguments->number_count == most_numbers) {
            report_error(checker->context, argument->location, "too many template arguments for '%s'",
                         name->name->text);
            return false;
        }
        if (!check_integer_constant(checker, argument, &arguments->numbers[arguments->number_count++]))
            return false;
    }
    return true;
}

static bool is_small_float(const Checker *checker, const Type *type) {
    return is_standard_type(checker, type, "FloatE4M3") || is_standard_type(checker, type, "FloatE5M2") ||
           is_standard_type(checker, type, "BFloat16");
}

/* These floats are structs of the prelude, and so are their vectors. */
static const Type *small_vector(Checker *checker, const Syntax *name) {
    Symbol *generic = find_in(checker, checker->slang->prelude, intern(checker, "__SmallVector"));
    return resolve_type_symbol(checker, generic, name).type;
}

static const Type *instantiate_numeric(Checker *checker, bool is_matrix, const Syntax *name) {
    BuiltinArguments arguments = {.element.type = type_scalar(checker->types, COMPONENT_FLOAT), .numbers = {4, 4}};
    if (!read_arguments(checker, name, true, is_matrix ? 2u + is_slang(checker) : 1, &arguments))
        return error_type(checker);
    const Type *element = arguments.element.type;
    if (!is_matrix && checker->slang && is_small_float(checker, element))
        return small_vector(checker, name);
    if (element->kind != TYPE_SCALAR)
        return FAIL(checker, name->location, "a %s holds scalars, not '%s'", name->name->text,
                    name_of(checker, element))
            ->type;
    if (arguments.numbers[2] < 0 || arguments.numbers[2] > 2)
        return FAIL(checker, name->location, "a matrix's layout must be 0, 1 for rows or 2 for columns")->type;
    bool may_be_long = !is_matrix && checker->options->shader_model >= SHADER_MODEL(6, 9);
    int most = may_be_long ? LIMIT_VECTOR_LENGTH : 4;
    if (arguments.numbers[0] < 1 || arguments.numbers[0] > most || arguments.numbers[1] < 1 || arguments.numbers[1] > 4)
        return FAIL(checker, name->location, "a %s's size must be from 1 to %d", name->name->text, most)->type;
    return is_matrix ? type_matrix(checker->types, element->component, (uint32_t)arguments.numbers[0],
                                   (uint32_t)arguments.numbers[1])
                     : type_vector(checker->types, element->component, (uint32_t)arguments.numbers[0]);
}

/* What is wrong with this element for the object, or NULL. */
static const char *element_fault(const BuiltinType *builtin, const Type *element) {
    ResourceKind kind = builtin->kind == BUILTIN_RESOURCE ? builtin->resource.kind : RESOURCE_STRUCTURED_BUFFER;
    if (kind == RESOURCE_TEXTURE || kind == RESOURCE_SAMPLED_TEXTURE)
        return type_is_arithmetic(element) && element->kind != TYPE_MATRIX && element->columns <= 4
                   ? NULL
                   : "a scalar or a vector";
    if ((kind == RESOURCE_CONSTANT_BUFFER || kind == RESOURCE_TEXTURE_BUFFER) && element->kind != TYPE_STRUCT)
        return "a struct";
    bool is_structured = builtin->kind == BUILTIN_RESOURCE && kind == RESOURCE_STRUCTURED_BUFFER;
    if (!is_structured && holds_long_vector(element))
        return "vectors of up to 4 components";
    if (element->lacks_size)
        return "data of a known size";
    return element->holds_object || element->kind == TYPE_STRING ? "data without resources" : NULL;
}

static const Type *instantiate_object(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    bool is_patch = builtin->kind == BUILTIN_INPUT_PATCH || builtin->kind == BUILTIN_OUTPUT_PATCH;
    bool is_texture = builtin->kind == BUILTIN_RESOURCE && builtin->resource.kind <= RESOURCE_SAMPLED_TEXTURE;
    bool has_default =
        is_texture && (builtin->resource.kind == RESOURCE_SAMPLED_TEXTURE || builtin->resource.shape == SHAPE_SUBPASS ||
                       !(builtin->resource.flags & (RESOURCE_WRITABLE | RESOURCE_MULTISAMPLED)));
    bool holds_anything = builtin->resource.kind == RESOURCE_CONSTANT_BUFFER && checker->slang;
    uint32_t stated = 0; /* A buffer's layout, or a texture's format. */
    if (holds_anything || (checker->slang && builtin->resource.kind == RESOURCE_STRUCTURED_BUFFER))
        name = without_data_layout(checker, name, &stated);
    if (is_texture && is_slang(checker))
        name = without_texture_numbers(checker, name, &builtin, &stated);
    if (!name)
        return error_type(checker);
    has_default |= is_texture && is_slang(checker);
    BuiltinArguments arguments = {
        .element.type = has_default ? type_of_length(checker->types, COMPONENT_FLOAT,
                                                     builtin->resource.flags & RESOURCE_COMPARISON ? 1 : 4)
                                    : NULL};
    if (!read_arguments(checker, name, true, is_patch || builtin->resource.flags & RESOURCE_MULTISAMPLED, &arguments))
        return error_type(checker);
    const Type *element = arguments.element.type;
    if (!element || (is_patch && !arguments.number_count))
        return FAIL(checker, name->location, "too few template arguments for '%s'", builtin->name)->type;
    const char *fault = holds_anything ? block_element_fault(element) : element_fault(builtin, element);
    if (fault)
        return FAIL(checker, name->location, "'%s' holds %s, not '%s'", builtin->name, fault, name_of(checker, element))
            ->type;
    if (holds_anything && !require_bindable(checker->context, element, name->location))
        return error_type(checker);
    if (is_patch && (arguments.numbers[0] < 1 || arguments.numbers[0] > 32))
        return FAIL(checker, name->location, "a patch has from 1 to 32 control points")->type;
    MatrixOrder order =
        type_without_arrays(element)->kind == TYPE_MATRIX ? matrix_order(arguments.element.modifiers) : ORDER_NONE;
    return type_object(checker->types, builtin, element, is_patch ? (uint32_t)arguments.numbers[0] : stated, order);
}

static const Type *instantiate_ray_query(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    BuiltinArguments arguments = {0};
    if (!read_arguments(checker, name, false, 2, &arguments))
        return error_type(checker);
    if (!arguments.number_count && !is_slang(checker))

        return FAIL(checker, name->location, "'RayQuery' needs its ray flags, as in RayQuery<RAY_FLAG_NONE>")->type;
    enum { FORCES_TWO_STATES = 0x400, ALLOWS_MICROMAPS = 0x1 };
    if (arguments.numbers[0] & FORCES_TWO_STATES && !(arguments.numbers[1] & ALLOWS_MICROMAPS))
        return FAIL(checker, name->location, "RAY_FLAG_FORCE_OMM_2_STATE needs RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS")
            ->type;
    if (arguments.numbers[1] && checker->options->shader_model < SHADER_MODEL(6, 9))
        return FAIL(checker, name->location, "a RayQuery's own flags need shader model 6.9")->type;
    return type_object_like(checker->types, (Type){.object = builtin,
                                                   .count = (uint32_t)arguments.numbers[0],
                                                   .rows = (uint32_t)arguments.numbers[1] & ALLOWS_MICROMAPS});
}

static const Type *instantiate_feedback(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    BuiltinArguments arguments = {0};
    if (!read_arguments(checker, name, false, 1, &arguments))
        return error_type(checker);
    if (!arguments.number_count || (uint64_t)arguments.numbers[0] > 1)
        return FAIL(checker, name->location, "'%s' needs SAMPLER_FEEDBACK_MIN_MIP or SAMPLER_FEEDBACK_MIP_REGION_USED",
                    builtin->name)
            ->type;
    if (!target_is_direct3d(checker->options->target))
        return FAIL(checker, name->location, "'%s' is supported only for DXIL and HLSL", builtin->name)->type;
    return type_object(checker->types, builtin, NULL, (uint32_t)arguments.numbers[0], ORDER_NONE);
}

const Type *instantiate_builtin(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    if (builtin->kind >= BUILTIN_BUFFER_POINTER)
        return instantiate_vulkan_type(checker, builtin, name);
    if (builtin == &same_type_trait)
        return instantiate_same_type_trait(checker, name);
    if (builtin->kind == BUILTIN_NODE)
        return instantiate_node_type(checker, builtin, name);
    if (builtin->kind == BUILTIN_ALGEBRA_MATRIX)
        return instantiate_algebra_matrix(checker, builtin, name);
    if (builtin->resource.kind == RESOURCE_FEEDBACK_TEXTURE)
        return instantiate_feedback(checker, builtin, name);
    if (builtin->kind == BUILTIN_VECTOR || builtin->kind == BUILTIN_MATRIX)
        return instantiate_numeric(checker, builtin->kind == BUILTIN_MATRIX, name);
    return (builtin->kind == BUILTIN_RAY_QUERY ? instantiate_ray_query : instantiate_object)(checker, builtin, name);
}
