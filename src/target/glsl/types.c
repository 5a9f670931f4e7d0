/* Types and constants. */
#include "layout/texels.h"
#include "target/glsl/target.h"

#include <inttypes.h>
#include <math.h>

static const struct {
    char name[10], prefix[4];
    const char *suffix; /* Of a literal. NULL if it is written as a conversion. */
    GlslFeature feature;
} scalars[SCALAR_COUNT] = {
    [SCALAR_BOOL] = {"bool", "b", NULL, FEATURE_CORE},
    [SCALAR_I8] = {"int8_t", "i8", NULL, FEATURE_SMALL_NUMBERS},
    [SCALAR_U8] = {"uint8_t", "u8", NULL, FEATURE_SMALL_NUMBERS},
    [SCALAR_I16] = {"int16_t", "i16", NULL, FEATURE_SMALL_NUMBERS},
    [SCALAR_U16] = {"uint16_t", "u16", "us", FEATURE_SMALL_NUMBERS},
    [SCALAR_I32] = {"int", "i", "", FEATURE_CORE},
    [SCALAR_U32] = {"uint", "u", "u", FEATURE_CORE},
    [SCALAR_I64] = {"int64_t", "i64", "l", FEATURE_LONG_INTEGERS},
    [SCALAR_U64] = {"uint64_t", "u64", "ul", FEATURE_LONG_INTEGERS},
    [SCALAR_F16] = {"float16_t", "f16", "hf", FEATURE_SMALL_NUMBERS},
    [SCALAR_F32] = {"float", "", "", FEATURE_CORE},
    [SCALAR_F64] = {"double", "d", "lf", FEATURE_DOUBLES},
    [SCALAR_MINIMUM_I16] = {"int", "i", "", FEATURE_CORE},
    [SCALAR_MINIMUM_U16] = {"uint", "u", "u", FEATURE_CORE},
    [SCALAR_MINIMUM_F16] = {"float", "", "", FEATURE_CORE},
};

static bool is_array(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY || (type->kind == IR_TYPE_MATRIX && !scalar_is_float(type->scalar));
}

/* `name` goes between the innermost element and the dimensions. */
static const char *with_dimensions(Printer *printer, const IrType *type, const char *separator, const char *name) {
    const IrType *element = type;
    while (is_array(element))
        element = element->element;
    if (type != element && type->element != element)
        glsl_require(printer->state, FEATURE_NESTED_ARRAYS, printer->location);
    const char *element_name = printer_type(printer, element);
    Text text = {.arena = printer->arena};
    text_append(&text, element_name);
    text_append(&text, separator);
    text_append(&text, name);
    for (; type != element; type = type->element)
        text_format(&text, type->count ? "[%u]" : "[]", type->count);
    return text_string(&text);
}

const char *glsl_declarator(Printer *printer, const IrType *type, const char *name) {
    return with_dimensions(printer, type, " ", name);
}

static const char *define_struct(Printer *printer, const IrType *type) {
    const char *name = printer_type_name(printer, type->name ? type->name->text : "Struct");
    Text members = {.arena = printer->arena};
    text_append(&members, type->count ? "" : "    int unused;\n");
    for (uint32_t i = 0; i < type->count; i++)
        text_format(&members, "    %s;\n",
                    glsl_declarator(printer, type->fields[i].type, printer_field_name(printer, type, i)));
    printer_define(printer, "struct %s {\n%s};", name, text_string(&members));
    return name;
}

const char *glsl_texture_type(Glsl *glsl, const IrType *type, const char *family, Location location) {
    static const struct {
        const char *name;
        GlslFeature feature;
    } shapes[] = {
        {"1D", FEATURE_TEXTURES_1D},       {"2D", FEATURE_CORE},        {"3D", FEATURE_CORE}, {"Cube", FEATURE_CORE},
        {"Buffer", FEATURE_TEXEL_BUFFERS}, {"Input", FEATURE_SUBPASSES}};
    IrResource texture = type->resource;
    ScalarKind scalar = sampled_scalar(type);
    bool is_arrayed = texture.flags & RESOURCE_ARRAYED, is_multisampled = texture.flags & RESOURCE_MULTISAMPLED;
    glsl_require(glsl, shapes[texture.shape].feature, location);
    if (is_multisampled)
        glsl_require(glsl, is_arrayed ? FEATURE_MULTISAMPLED_ARRAYS : FEATURE_MULTISAMPLED, location);
    if (is_arrayed && texture.shape == SHAPE_CUBE)
        glsl_require(glsl, FEATURE_CUBE_ARRAYS, location);
    if (scalar_bits(scalar) == 64 && !(texture.flags & RESOURCE_WRITABLE))
        glsl_refuse(glsl, location, "read-only textures of 64-bit integers");
    if (scalar_bits(scalar) == 64)
        glsl_require(glsl, FEATURE_LONG_IMAGES, location);
    return format_string(glsl->module->arena, "%s%s%s%s%s%s", scalars[scalar].prefix, family,
                         shapes[texture.shape].name, is_multisampled ? "MS" : "", is_arrayed ? "Array" : "",
                         texture.flags & RESOURCE_COMPARISON ? "Shadow" : "");
}

static const char *handle_type(Printer *printer, const IrType *type) {
    IrResource resource = type->resource;
    if (resource.kind == RESOURCE_SAMPLER)
        return resource.flags & RESOURCE_COMPARISON ? "samplerShadow" : "sampler";
    if (resource.kind == RESOURCE_ACCELERATION_STRUCTURE) {
        glsl_require(printer->state, FEATURE_RAY_QUERIES, printer->location);
        return "accelerationStructureEXT";
    }
    const char *family = resource.shape == SHAPE_SUBPASS      ? "subpass"
                         : resource.flags & RESOURCE_WRITABLE ? "image"
                         : resource.kind == RESOURCE_TEXTURE  ? "texture"
                                                              : "sampler";
    return glsl_texture_type(printer->state, type, family, printer->location);
}

const char *glsl_type(Printer *printer, const IrType *type) {
    Glsl *glsl = printer->state;
    const char *prefix = scalars[type->scalar].prefix;
    if (is_array(type))
        return with_dimensions(printer, type, "", "");
    if (ir_type_is_numeric(type))
        glsl_require(glsl, scalars[type->scalar].feature, printer->location);
    switch (type->kind) {
    case IR_TYPE_VOID: return "void";
    case IR_TYPE_SCALAR: return scalars[type->scalar].name;
    case IR_TYPE_VECTOR: return format_string(printer->arena, "%svec%u", prefix, type->count);
    case IR_TYPE_MATRIX:
        return format_string(printer->arena, type->count == type->element->count ? "%smat%u" : "%smat%ux%u", prefix,
                             type->count, type->element->count);
    case IR_TYPE_STRUCT: return define_struct(printer, type);
    case IR_TYPE_RESOURCE: return handle_type(printer, type);
    case IR_TYPE_RAY_QUERY: glsl_require(glsl, FEATURE_RAY_QUERIES, printer->location); return "rayQueryEXT";
    default: glsl_refuse(glsl, printer->location, "addresses or inline SPIR-V types");
    }
}

static Form scalar_form(Printer *printer, ScalarKind scalar, Number number) {
    const char *suffix = scalars[scalar].suffix;
    glsl_require(printer->state, scalars[scalar].feature, printer->location);
    if (scalar == SCALAR_BOOL)
        return postfix_form(number ? "true" : "false");
    if (!suffix)
        return postfix_form(format_string(printer->arena, "$T(%" PRId64 ")", (int64_t)number));
    double real = scalar_is_float(scalar) ? number_to_double(scalar, number) : 0;
    /* A compiler may flush a denormal literal to zero. */
    bool is_plain = real == 0 || (scalar == SCALAR_F64 ? isnormal(real) : isnormal((float)real));
    if (is_plain)
        return printer_number(printer, scalar, number, suffix);
    const char *format = scalar == SCALAR_F64   ? "packDouble2x32(uvec2(0x%xu, 0x%xu))"
                         : scalar == SCALAR_F16 ? "float16_t(unpackHalf2x16(0x%xu).x)"
                                                : "uintBitsToFloat(0x%xu)";
    return postfix_form(format_string(printer->arena, format, (unsigned)number, (unsigned)(number >> 32)));
}

const char *glsl_initializer(Printer *printer, const IrValue *constant) {
    enum { MEMBERS_IN_LINE = 8 };
    const IrType *type = constant->type;
    if (!ir_type_is_aggregate(type))
        return printer_expression(printer, constant, PRECEDENCE_ANY);
    Text text = {.arena = printer->arena};
    text_format(&text, "%s(%s", printer_type(printer, type), type->count ? "" : "0");
    for (uint32_t i = 0; i < type->count; i++) {
        const IrValue *member =
            constant->op == IR_CONSTANT ? constant->operands[i] : ir_zero(printer->module, ir_type_member(type, i));
        text_append(&text, !i ? "" : i % MEMBERS_IN_LINE ? ", " : ",\n    ");
        text_append(&text, member->op == IR_CONSTANT ? glsl_initializer(printer, member)
                                                     : printer_expression(printer, member, PRECEDENCE_ANY));
    }
    text_append(&text, ")");
    return text_string(&text);
}

/* With a name, an array or a struct is spelled out only once. */
static const char *define_constant(Printer *printer, const IrValue *constant) {
    Map *names = &((Glsl *)printer->state)->constant_names;
    const char *name = map_get(names, constant->id);
    if (!name) {
        const char *initializer = glsl_initializer(printer, constant);
        name = printer_unique_name(printer, constant->op == IR_CONSTANT ? "constants" : "zero");
        printer_define(printer, "const %s = %s;", glsl_declarator(printer, constant->type, name), initializer);
        map_put(printer->arena, names, constant->id, (void *)name);
    }
    return name;
}

Form glsl_constant_form(Printer *printer, const IrValue *constant) {
    const IrType *type = constant->type;
    if (constant->op == IR_UNDEFINED) {
        printer_type(printer, type); /* It refuses most types that have no zero. */
        if (ir_zero(printer->module, type) == constant)
            report_fatal(printer->module->context, printer->location, "GLSL cannot copy a ray query");
        return postfix_form(printer_expression(printer, ir_zero(printer->module, type), PRECEDENCE_POSTFIX));
    }
    if (ir_type_is_aggregate(type))
        return postfix_form(define_constant(printer, constant));
    if (type->kind == IR_TYPE_SCALAR)
        return scalar_form(printer, type->scalar, constant->number);
    return postfix_form(printer_is_splat(constant) ? "$T($0)" : "$T($*)");
}
