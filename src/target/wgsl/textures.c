/* The types of textures, and the built-in functions on them. */
#include "analysis/memory.h"
#include "layout/texels.h"
#include "target/wgsl/writer.h"

static bool is_depth(const Printer *printer, const IrGlobal *texture) {
    return wgsl_use_of(printer, texture)->is_compared;
}

/* Vulkan's names differ from WGSL's mostly in their endings. */
static const char *format_name(Printer *printer, const IrGlobal *texture) {
    static const char *const endings[][2] = {
        {"", "unorm"}, {"snorm", "snorm"}, {"f", "float"}, {"i", "sint"}, {"ui", "uint"}};
    ImageFormat format = image_format_of(printer->options, texture);
    if (format == FORMAT_UNKNOWN && printer->options->language == LANGUAGE_WGSL)
        return "bgra8unorm";
    if (format == FORMAT_UNKNOWN || format >= FORMAT_R64UI)
        wgsl_refuse(printer->module, texture->field.location,
                    "storage textures without a format; state one with vk::image_format");
    if (format == FORMAT_R11G11B10F)
        return "rg11b10ufloat";
    const char *name = image_format_name(format), *ending = name + strlen(name);
    while (!is_digit(ending[-1]))
        ending--;
    size_t row = 0;
    while (strcmp(endings[row][0], ending) != 0)
        row++;
    return format_string(printer->arena, "%.*s%s", (int)(ending - name), name, endings[row][1]);
}

const char *wgsl_texture_type(Printer *printer, const IrGlobal *texture) {
    static const char *const shapes[] = {
        [SHAPE_1D] = "1d", [SHAPE_2D] = "2d", [SHAPE_3D] = "3d", [SHAPE_CUBE] = "cube"};
    const IrType *type = texture->field.type;
    const GlobalUse *use = wgsl_use_of(printer, texture);
    unsigned flags = type->resource.flags;
    check_texture(printer->module->context, printer->options, texture);
    wgsl_require_scalar(printer, type->element->scalar);
    const char *shape = format_string(printer->arena, "%s%s%s", flags & RESOURCE_MULTISAMPLED ? "multisampled_" : "",
                                      shapes[type->resource.shape], flags & RESOURCE_ARRAYED ? "_array" : "");
    if (flags & RESOURCE_WRITABLE)
        return format_string(printer->arena, "texture_storage_%s<%s, %s>", shape, format_name(printer, texture),
                             !use->is_read     ? "write"
                             : use->is_written ? "read_write"
                                               : "read");
    if (is_depth(printer, texture))
        return format_string(printer->arena, "texture_depth_%s", shape);
    return format_string(printer->arena, "texture_%s<%s>", shape,
                         printer_type(printer, ir_type_scalar(printer->module, sampled_scalar(type))));
}

static bool has(const IrValue *value, IrTextureOperand slot) {
    return !ir_is_absent(value->operands[slot]);
}

static bool has_plain_offset(const IrValue *offset) {
    return wgsl_is_within(offset, -8, 8);
}

static const char *lacking_in_sample(const IrValue *value, bool is_depth_texture) {
    const IrType *texture = value->operands[TEXTURE_HANDLE]->type;
    const IrValue *level = value->operands[TEXTURE_LEVEL];
    bool is_adjusted = has(value, TEXTURE_BIAS) || has(value, TEXTURE_GRADIENT_X);
    if (has(value, TEXTURE_LEAST_LEVEL))
        return "clamp on the level of detail";
    if (is_depth_texture && (is_adjusted || texture->resource.shape == SHAPE_1D))
        return "depth textures with a bias, with gradients or of one dimension";
    if (is_depth_texture && !has(value, TEXTURE_COMPARE) && !has(value, TEXTURE_SAMPLER))
        return "samplers that both compare and filter";
    if (has(value, TEXTURE_COMPARE) && has(value, TEXTURE_LEVEL) && (level->op != IR_CONSTANT || level->number))
        return "comparing at a level other than 0";
    if (value->op == IR_GATHER)
        return is_depth_texture && value->immediate ? "gathering from a depth texture's other channels" : NULL;
    if (!scalar_is_float(texture->element->scalar))
        return "sampling of integer textures";
    if (texture->resource.shape == SHAPE_1D && (is_adjusted || has(value, TEXTURE_OFFSET)))
        return "bias, gradients or offsets for 1D textures";
    if (has(value, TEXTURE_OFFSET) && !has_plain_offset(value->operands[TEXTURE_OFFSET]))
        return "sampling offsets but constants from -8 to 7";
    return NULL;
}

static void append_coordinate(Text *text, IrResource texture, int operand, const char *shift, bool is_float) {
    int count = (int)texture_dimensions(texture.shape);
    if (texture.flags & RESOURCE_ARRAYED)
        text_format(text, is_float ? ", $%d.%.*s%s, i32(round($%d.%c))" : ", $%d.%.*s%s, $%d.%c", operand, count, "xyz",
                    shift, operand, "xyzw"[count]);
    else
        text_format(text, ", $%d%s", operand, shift);
}

static const char *sample_pattern(Printer *printer, const IrValue *value, const IrGlobal *texture) {
    bool is_depth_texture = is_depth(printer, texture), is_gather = value->op == IR_GATHER,
         compares = has(value, TEXTURE_COMPARE);
    const char *lacking = lacking_in_sample(value, is_depth_texture);
    if (lacking)
        wgsl_refuse(printer->module, value->location, lacking);
    Text text = {.arena = printer->arena};
    text_format(&text, "texture%s%s%s(", is_gather ? "Gather" : "Sample", compares ? "Compare" : "",
                is_gather                        ? ""
                : has(value, TEXTURE_LEVEL)      ? "Level"
                : has(value, TEXTURE_BIAS)       ? "Bias"
                : has(value, TEXTURE_GRADIENT_X) ? "Grad"
                                                 : "");
    if (is_gather && !is_depth_texture)
        text_format(&text, "%u, ", (unsigned)value->immediate);
    text_format(&text, "$0, %s", has(value, TEXTURE_SAMPLER) ? "$1" : wgsl_use_of(printer, texture)->sampler);
    /* A gather reads the first level, so any offset is a known distance. */
    bool is_shifted = has(value, TEXTURE_OFFSET) && !has_plain_offset(value->operands[TEXTURE_OFFSET]);
    append_coordinate(&text, texture->field.type->resource, TEXTURE_COORDINATE,
                      is_shifted ? " + vec2f($8) / vec2f(textureDimensions($0))" : "", true);
    if (has(value, TEXTURE_LEVEL) && !compares && !is_gather)
        text_append(&text, is_depth_texture ? ", i32(round($3))" : ", $3");
    for (int slot = TEXTURE_BIAS; slot <= TEXTURE_OFFSET - is_shifted; slot++)
        if (has(value, slot))
            text_format(&text, ", $%d", slot);
    text_append(&text, ")");
    return text_string(&text);
}

static const char *load_pattern(Printer *printer, const IrValue *value, IrResource texture) {
    Text text = {.arena = printer->arena};
    text_append(&text, "textureLoad($0");
    append_coordinate(&text, texture, TEXTURE_COORDINATE, "", false);
    text_append(&text, has(value, TEXTURE_SAMPLE)          ? ", $a)"
                       : has(value, TEXTURE_LEVEL)         ? ", $3)"
                       : texture.flags & RESOURCE_WRITABLE ? ")"
                                                           : ", 0)");
    return text_string(&text);
}

static const char *store_pattern(Printer *printer, const IrValue *value) {
    IrModule *module = printer->module;
    const IrType *texture = value->operands[0]->type, *texel = value->operands[2]->type;
    const IrType *converted = ir_type_with_scalar(module, texel, sampled_scalar(texture));
    uint32_t width = ir_type_width(texel);
    const char *pattern =
        converted == texel ? "$2" : format_string(printer->arena, "%s($2)", printer_type(printer, converted));
    if (width < 4)
        pattern = format_string(printer->arena, "%s(%s%.*s)",
                                printer_type(printer, ir_type_vector(module, converted->scalar, 4)), pattern,
                                3 * (4 - (int)width), ", 0, 0, 0");
    Text text = {.arena = printer->arena};
    text_append(&text, "textureStore($0");
    append_coordinate(&text, texture->resource, 1, "", false);
    text_format(&text, ", %s)", pattern);
    return text_string(&text);
}

static const char *size_pattern(Printer *printer, const IrValue *value, IrResource texture) {
    bool has_level =
        !ir_is_absent(value->operands[1]) && !(texture.flags & (RESOURCE_WRITABLE | RESOURCE_MULTISAMPLED));
    const char *size = has_level ? "textureDimensions($0, $1)" : "textureDimensions($0)";
    return texture.flags & RESOURCE_ARRAYED ? format_string(printer->arena, "vec3u(%s, textureNumLayers($0))", size)
                                            : size;
}

Form wgsl_texture_form(Printer *printer, const IrValue *value) {
    const IrGlobal *global = handle_global(value->operands[0]);
    IrResource texture = global->field.type->resource;
    switch (value->op) {
    case IR_TEXTURE_LEVEL: wgsl_refuse(printer->module, value->location, "query for the level of detail");
    case IR_TEXTURE_STORE: return postfix_form(store_pattern(printer, value));
    case IR_TEXTURE_SIZE: return postfix_form(size_pattern(printer, value, texture));
    case IR_TEXTURE_LEVEL_COUNT: return postfix_form("textureNumLevels($0)");
    case IR_TEXTURE_SAMPLE_COUNT: return postfix_form("textureNumSamples($0)");
    default: break;
    }
    const char *pattern =
        value->op == IR_TEXTURE_LOAD ? load_pattern(printer, value, texture) : sample_pattern(printer, value, global);
    if (is_depth(printer, global) && value->op != IR_GATHER && !has(value, TEXTURE_COMPARE))
        pattern = format_string(printer->arena, "vec4f(%s, 0, 0, 1)", pattern);
    if (value->type->scalar != sampled_scalar(global->field.type))
        pattern = format_string(printer->arena, "$T(%s)", pattern);
    return postfix_form(pattern);
}
