/* Types, and the declarations of what has one. */
#include "target/hlsl/passes.h"
#include "target/hlsl/writer.h"

static const struct {
    const char *name, *component;
} scalars[SCALAR_COUNT] = {
    [SCALAR_BOOL] = {"bool", NULL},
    [SCALAR_I8] = {NULL, "I8"},
    [SCALAR_U8] = {NULL, "U8"},
    [SCALAR_I16] = {"int16_t", "I16"},
    [SCALAR_U16] = {"uint16_t", "U16"},
    [SCALAR_I32] = {"int", "I32"},
    [SCALAR_U32] = {"uint", "U32"},
    [SCALAR_I64] = {"int64_t", "I64"},
    [SCALAR_U64] = {"uint64_t", "U64"},
    [SCALAR_F16] = {"float16_t", "F16"},
    [SCALAR_F32] = {"float", "F32"},
    [SCALAR_F64] = {"double", "F64"},
    [SCALAR_MINIMUM_I16] = {"min16int", NULL},
    [SCALAR_MINIMUM_U16] = {"min16uint", NULL},
    [SCALAR_MINIMUM_F16] = {"min16float", NULL},
};

const char *hlsl_component_type(ScalarKind scalar) {
    return scalars[scalar].component;
}

const char *hlsl_vulkan_attribute(Printer *printer, const char *format, ...) {
    ((Writer *)printer->state)->has_vulkan_attributes = true;
    Text text = {.arena = printer->arena};
    text_append(&text, "[[vk::");
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    text_append(&text, "]] ");
    return text_string(&text);
}

static const char *with_dimensions(Printer *printer, const char *element, const char *name, const IrType *type) {
    Text text = {.arena = printer->arena};
    text_format(&text, "%s %s", element, name);
    for (; type->kind == IR_TYPE_ARRAY; type = type->element)
        text_format(&text, type->count ? "[%u]" : "[]", type->count);
    return text_string(&text);
}

const char *hlsl_declarator(Printer *printer, const IrType *type, const char *name) {
    return with_dimensions(printer, printer_type(printer, ir_type_without_arrays(type)), name, type);
}

static const char *oriented_type(Printer *printer, const IrType *type, MatrixOrder order) {
    const char *name = printer_type(printer, type);
    if (type->kind != IR_TYPE_MATRIX)
        return name;
    return format_string(printer->arena, "%s %s", order == ORDER_COLUMN_MAJOR ? "column_major" : "row_major", name);
}

const char *hlsl_varying_attributes(Printer *printer, const IrField *field) {
    const IrVarying *varying = field->varying;
    if (!varying)
        return "";
    Text text = {.arena = printer->arena};
    if (varying->location != IR_UNSTATED)
        text_append(&text, hlsl_vulkan_attribute(printer, "location(%d)", varying->location));
    if (varying->blend_index != IR_UNSTATED)
        text_append(&text, hlsl_vulkan_attribute(printer, "index(%d)", varying->blend_index));
    if (system_value_vulkan_name(varying->builtin))
        text_append(&text,
                    hlsl_vulkan_attribute(printer, "builtin(\"%s\")", system_value_vulkan_name(varying->builtin)));
    return text_string(&text);
}

const char *hlsl_varying_modifiers(Printer *printer, const IrField *field) {
    static const char *const interpolations[] = {"linear ", "nointerpolation ", "noperspective ", "centroid ",
                                                 "sample "};
    const IrVarying *varying = field->varying;
    if (!varying)
        return "";
    Text text = {.arena = printer->arena};
    text_append(&text, varying->is_precise ? "precise " : "");
    for (size_t bit = 0; bit < COUNT_OF(interpolations); bit++)
        text_append(&text, varying->interpolation >> bit & 1 ? interpolations[bit] : "");
    return text_string(&text);
}

const char *hlsl_semantic(Printer *printer, const IrField *field) {
    const Name *semantic = field->varying ? field->varying->semantic : NULL;
    return semantic ? format_string(printer->arena, " : %s", semantic->text) : "";
}

const char *hlsl_field_declaration(Printer *printer, const IrField *field, const char *name) {
    const IrType *element = ir_type_without_arrays(field->type);
    const char *type = hlsl_is_spread_row(field)
                           ? format_string(printer->arena, "column_major %s1x%u",
                                           printer_type(printer, element->element), element->count)
                           : oriented_type(printer, element, field->order);
    return with_dimensions(printer, type, name, field->type);
}

static void append_accesses(Text *text, const char *verb, unsigned accesses) {
    static const char *const stages[] = {"caller", "closesthit", "miss", "anyhit"};
    const char *separator = "";
    text_format(text, " : %s(", verb);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        if (accesses >> 4 * i & 1) {
            text_format(text, "%s%s", separator, stages[i]);
            separator = ", ";
        }
    }
    text_append(text, ")");
}

static unsigned payload_access(const IrField *field) {
    return field->varying ? field->varying->payload_access : 0;
}

/* What follows from a struct's members, at any depth. */
typedef struct StructTraits {
    bool is_all_numbers;
    bool has_qualifiers; /* It is a payload that says which stages read and write it. */
} StructTraits;

static StructTraits traits_of(Printer *printer, const IrType *type) {
    type = ir_type_without_arrays(type);
    if (type->kind != IR_TYPE_STRUCT)
        return (StructTraits){.is_all_numbers = ir_type_is_numeric(type)};
    Map *known = &((Writer *)printer->state)->struct_traits;
    if (!map_get(known, type->id)) {
        StructTraits traits = {.is_all_numbers = type->count != 0};
        for (uint32_t i = 0; i < type->count; i++) {
            StructTraits member = traits_of(printer, type->fields[i].type);
            traits.is_all_numbers &= member.is_all_numbers;
            traits.has_qualifiers |= member.has_qualifiers || payload_access(&type->fields[i]);
        }
        map_put(printer->arena, known, type->id, arena_copy(printer->arena, &traits, sizeof traits));
    }
    return *(const StructTraits *)map_get(known, type->id);
}

bool hlsl_is_all_numbers(Printer *printer, const IrType *type) {
    return traits_of(printer, type).is_all_numbers;
}

static const char *define_struct(Printer *printer, const IrType *type) {
    const char *name = printer_unique_name(printer, type->name ? type->name->text : "Struct");
    bool is_payload = traits_of(printer, type).has_qualifiers;
    Text members = {.arena = printer->arena};
    for (uint32_t i = 0; i < type->count; i++) {
        const IrField *field = &type->fields[i];
        bool has_offset = field->offset != IR_UNSTATED;
        text_format(&members, "    %s%s%s%s%s",
                    has_offset ? hlsl_vulkan_attribute(printer, "offset(%d)", field->offset) : "",
                    hlsl_varying_attributes(printer, field), hlsl_varying_modifiers(printer, field),
                    hlsl_field_declaration(printer, field, printer_field_name(printer, type, i)),
                    hlsl_semantic(printer, field));
        if (is_payload && !traits_of(printer, field->type).has_qualifiers) {
            append_accesses(&members, "read", payload_access(field));
            append_accesses(&members, "write", payload_access(field) >> 1);
        }
        text_append(&members, ";\n");
    }
    printer_define(printer, "struct %s%s {\n%s};", is_payload ? "[raypayload] " : "", name, text_string(&members));
    return name;
}

/* Only a result or a cast needs a name for it. */
static const char *define_array(Printer *printer, const IrType *type) {
    const char *element = printer_type(printer, type->element);
    const char *name = printer_unique_name(printer, format_string(printer->arena, "%s_array%u", element, type->count));
    printer_define(printer, "typedef %s;", hlsl_declarator(printer, type, name));
    return name;
}

/* With a name, it can be a template's argument without the `>>` that DXC does not take. */
static const char *define_long_vector(Printer *printer, const char *scalar, uint32_t count) {
    const char *name = printer_unique_name(printer, format_string(printer->arena, "%s%u", scalar, count));
    printer_define(printer, "typedef vector<%s, %u> %s;", scalar, count, name);
    return name;
}

static const char *define_subgroup_matrix(Printer *printer, const IrType *type) {
    static const char *const uses[][2] = {{"Left", "A"}, {"Right", "B"}, {"Result", "Accumulator"}};
    const char *component = hlsl_component_type(type->scalar);
    if (printer->options->shader_model < SHADER_MODEL(6, 10))
        report_fatal(printer->module->context, printer->location, "subgroup matrices need shader model 6.10 in HLSL");
    if (printer_is_new(printer, "dx/linalg.h"))
        printer_define(printer, "#include <dx/linalg.h>");
    const char *name = printer_unique_name(printer, format_string(printer->arena, "%s%s_%ux%u", uses[type->use][0],
                                                                  component, type->count, type->column_count));
    printer_define(printer,
                   "typedef dx::linalg::Matrix<dx::linalg::ComponentType::%s, %u, %u, dx::linalg::MatrixUse::%s,\n"
                   "                           dx::linalg::MatrixScope::Wave> %s;",
                   component, type->count, type->column_count, uses[type->use][1], name);
    return name;
}

static const char *texture_type(Printer *printer, const IrType *type, const char *access) {
    static const char *const shapes[] = {"Texture1D",   "Texture2D", "Texture3D",
                                         "TextureCube", "Buffer",    "SubpassInput"};
    IrResource texture = type->resource;
    bool has_sampler = texture.kind == RESOURCE_SAMPLED_TEXTURE;
    const char *shape = has_sampler && texture.shape == SHAPE_CUBE ? "TextureCUBE" : shapes[texture.shape];
    const char *range = texture.flags & RESOURCE_SNORM ? "snorm " : texture.flags & RESOURCE_UNORM ? "unorm " : "";
    return format_string(printer->arena, "%s%s%s%s<%s%s>", has_sampler ? "vk::Sampled" : access, shape,
                         texture.flags & RESOURCE_MULTISAMPLED ? "MS" : "",
                         texture.flags & RESOURCE_ARRAYED ? "Array" : "", range, printer_type(printer, type->element));
}

/* An append or a consume buffer is a writable one whose counter is used. */
static const char *resource_type(Printer *printer, const IrType *type) {
    IrResource resource = type->resource;
    const char *access = resource.flags & RESOURCE_RASTERIZER_ORDERED ? "RasterizerOrdered"
                         : resource.flags & RESOURCE_WRITABLE         ? "RW"
                                                                      : "";
    switch ((ResourceKind)resource.kind) {
    case RESOURCE_SAMPLER: return resource.flags & RESOURCE_COMPARISON ? "SamplerComparisonState" : "SamplerState";
    case RESOURCE_CONSTANT_BUFFER:
        return format_string(printer->arena, "ConstantBuffer<%s>", printer_type(printer, type->element));
    case RESOURCE_TEXTURE_BUFFER:
        return format_string(printer->arena, "TextureBuffer<%s>", printer_type(printer, type->element));
    case RESOURCE_STRUCTURED_BUFFER:
        return format_string(printer->arena, "%sStructuredBuffer<%s>", access,
                             oriented_type(printer, type->element, resource.order));
    case RESOURCE_BYTE_BUFFER: return format_string(printer->arena, "%sByteAddressBuffer", access);
    case RESOURCE_ACCELERATION_STRUCTURE: return "RaytracingAccelerationStructure";
    case RESOURCE_FEEDBACK_TEXTURE:
        return format_string(printer->arena, "FeedbackTexture2D%s<SAMPLER_FEEDBACK_%s>",
                             resource.flags & RESOURCE_ARRAYED ? "Array" : "",
                             resource.flags & RESOURCE_REGIONS ? "MIP_REGION_USED" : "MIN_MIP");
    default: return texture_type(printer, type, access);
    }
}

const char *hlsl_type(Printer *printer, const IrType *type) {
    const char *scalar = scalars[type->scalar].name;
    if (ir_type_is_numeric(type) && !scalar)
        report_fatal(printer->module->context, printer->location, "HLSL has no 8-bit integers");
    switch (type->kind) {
    case IR_TYPE_SCALAR: return scalar;
    case IR_TYPE_VECTOR:
        return type->count > 4 ? define_long_vector(printer, scalar, type->count)
                               : format_string(printer->arena, "%s%u", scalar, type->count);
    case IR_TYPE_MATRIX:
        ((Writer *)printer->state)->has_matrices = true;
        return format_string(printer->arena, "%s%ux%u", scalar, type->count, type->element->count);
    case IR_TYPE_ARRAY: return define_array(printer, type);
    case IR_TYPE_STRUCT: return define_struct(printer, type);
    case IR_TYPE_POINTER: return printer_type(printer, type->element);
    case IR_TYPE_RESOURCE: return resource_type(printer, type);
    case IR_TYPE_SUBGROUP_MATRIX: return define_subgroup_matrix(printer, type);
    case IR_TYPE_RAY_QUERY: return "RayQuery<RAY_FLAG_NONE>"; /* Each trace states all its flags. */
    default: return "void";
    }
}
