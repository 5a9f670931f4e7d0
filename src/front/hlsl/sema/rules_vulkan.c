/* What the vk:: attributes may be put on, and what Vulkan asks of the system values. */
#include "front/hlsl/sema/rules.h"
#include "shader/image_format.h"
#include "shader/system_value.h"

static bool is_subpass_input(const Type *type) {
    return type_is_texture(type) && type->object->resource.shape == SHAPE_SUBPASS;
}

static uint32_t resource_flags(const Type *type) {
    return type_is_object(type, BUILTIN_RESOURCE) ? type->object->resource.flags : 0;
}

/* What the attribute is for, if that is not this variable. Otherwise NULL. */
static const char *wanted_subject(const Symbol *variable, AttributeKind kind) {
    const Type *type = type_without_arrays(variable->type);
    bool is_writable = resource_flags(type) & RESOURCE_WRITABLE;
    switch (kind) {
    case ATTRIBUTE_BINDING:
        return type->holds_object || variable->is_in_block || variable->storage != STORAGE_UNIFORM
                   ? NULL
                   : "a resource; -fvk-bind-globals binds the other globals";
    case ATTRIBUTE_COUNTER_BINDING:
        return type_is_resource(type, RESOURCE_STRUCTURED_BUFFER) && is_writable ? NULL
                                                                                 : "a writable structured buffer";
    case ATTRIBUTE_INPUT_ATTACHMENT: return is_subpass_input(type) ? NULL : "a SubpassInput";
    case ATTRIBUTE_COMBINED:
        return (type_is_texture(type) && !is_writable) || type_is_resource(type, RESOURCE_SAMPLER)
                   ? NULL
                   : "a sampled texture or a sampler";
    case ATTRIBUTE_IMAGE_FORMAT:
        return type_is_texture(type) && (is_writable || type->object->resource.shape > SHAPE_CUBE)
                   ? NULL
                   : "a writable texture or a typed buffer";
    case ATTRIBUTE_SHADER_RECORD:
    case ATTRIBUTE_SHADER_RECORD_NV:
        return type_is_resource(variable->type, RESOURCE_CONSTANT_BUFFER) ? NULL : "a cbuffer or a ConstantBuffer";
    default: return NULL;
    }
}

/* The names of integer formats end in "i" or "ui". */
static void vet_image_format(Checker *checker, const Symbol *variable, const char *format) {
    const Type *texture = type_without_arrays(variable->type);
    if (image_format_named(format) == FORMAT_UNSTATED || image_format_named(format) == FORMAT_UNKNOWN ||
        !type_is_texture(texture))
        return;
    ScalarKind scalar = component_scalar(texture->element->component);
    const char *end = format + strlen(format);
    bool fits = to_lower(end[-1]) != 'i'
                    ? scalar_is_float(scalar)
                    : !scalar_is_float(scalar) && scalar_is_signed(scalar) == (to_lower(end[-2]) != 'u') &&
                          (scalar_bits(scalar) == 64) == (format[1] == '6');
    if (!fits)
        FORBID(checker, variable->location, "the format '%s' does not hold texels of type '%s'", format,
               name_of(checker, texture->element));
}

void vet_vulkan_global(Checker *checker, const Symbol *global) {
    bool is_block = global->kind == SYMBOL_BUFFER;
    if (checker->options->target != TARGET_SPIRV || (!is_block && global->type->kind == TYPE_ERROR))
        return;
    LIST_EACH (const Attribute, attribute, global->attributes) {
        AttributeKind kind = attribute->kind;
        bool is_record = kind == ATTRIBUTE_SHADER_RECORD || kind == ATTRIBUTE_SHADER_RECORD_NV;
        const char *subject = !is_block                           ? wanted_subject(global, kind)
                              : kind == ATTRIBUTE_COUNTER_BINDING ? "a writable structured buffer"
                              : is_record && global->declaration->kind != DECLARATION_CBUFFER
                                  ? "a cbuffer or a ConstantBuffer"
                                  : NULL;
        if (subject)
            FORBID(checker, attribute->location, "'%s' applies only to %s", attribute_name(kind), subject);
        else if (is_record && find_attribute(global->attributes, ATTRIBUTE_BINDING))
            FORBID(checker, attribute->location, "a shader record cannot have a binding");
        else if (kind == ATTRIBUTE_IMAGE_FORMAT && !is_block)
            vet_image_format(checker, global, attribute->text->text);
    }
    if (!is_block && is_subpass_input(global->type) && global->storage != STORAGE_UNIFORM)
        FORBID(checker, global->location, "a SubpassInput cannot be static");
}

static void vet_blend_index(Checker *checker, const Symbol *varying, const Attribute *index, bool is_target) {
    const Attribute *location = find_attribute(varying->attributes, ATTRIBUTE_LOCATION);
    if (!is_target)
        FORBID(checker, index->location, "'vk::index' applies only to a pixel shader's output");
    else if (!location || location->numbers[0] || index->numbers[0] > 1)
        FORBID(checker, index->location, "dual-source blending takes vk::location(0), and a vk::index of 0 or 1");
}

#define BEFORE_PIXELS                                                                                        \
    (STAGE_BIT(STAGE_VERTEX) | STAGE_BIT(STAGE_HULL) | STAGE_BIT(STAGE_DOMAIN) | STAGE_BIT(STAGE_GEOMETRY) | \
     STAGE_BIT(STAGE_MESH))

/* COMPONENT_INT stands for either signedness. */
static const struct {
    SystemValue value;
    Component component;
    uint32_t input_stages, output_stages;
} named_built_ins[] = {
    {SYSTEM_POINT_SIZE, COMPONENT_FLOAT, ~STAGE_BIT(STAGE_VERTEX), BEFORE_PIXELS},
    {SYSTEM_IS_HELPER_LANE, COMPONENT_BOOL, STAGE_BIT(STAGE_PIXEL), 0},
    {SYSTEM_START_VERTEX, COMPONENT_INT, STAGE_BIT(STAGE_VERTEX), 0},
    {SYSTEM_START_INSTANCE, COMPONENT_INT, STAGE_BIT(STAGE_VERTEX), 0},
    {SYSTEM_DRAW_INDEX, COMPONENT_INT, STAGE_BIT(STAGE_VERTEX) | STAGE_BIT(STAGE_MESH) | STAGE_BIT(STAGE_AMPLIFICATION),
     0},
    {SYSTEM_DEVICE_INDEX, COMPONENT_INT, UINT32_MAX, 0},
    {SYSTEM_VIEWPORT_MASK, COMPONENT_INT, 0, STAGE_BIT(STAGE_MESH)},
};

static void vet_named_built_in(Checker *checker, const Symbol *varying, const Attribute *attribute, Stage stage,
                               bool is_output) {
    const char *name = attribute->text->text;
    const Type *type = type_without_arrays(varying->type);
    size_t row = 0;
    while (row < COUNT_OF(named_built_ins) && named_built_ins[row].value != system_value_of_vulkan_name(name))
        row++;
    if (row == COUNT_OF(named_built_ins) || type->kind == TYPE_ERROR)
        return;
    Component component = type->component == COMPONENT_UINT ? COMPONENT_INT : type->component;
    if (!((is_output ? named_built_ins[row].output_stages : named_built_ins[row].input_stages) & STAGE_BIT(stage)))
        report_error(checker->context, attribute->location, "'%s' is no %s of a %s shader", name,
                     is_output ? "output" : "input", stage_name(stage));
    else if (find_attribute(varying->attributes, ATTRIBUTE_LOCATION))
        FORBID(checker, attribute->location, "a built-in cannot have a vk::location");
    else if (!type_is_numeric(type) || type->leaf_count != 1 || component != named_built_ins[row].component)
        FORBID(checker, attribute->location, "'%s' is of type '%s'", name,
               component_info[named_built_ins[row].component].name);
}

/* The minor number of the first shader model that has it. */
static const uint8_t introductions[SYSTEM_COUNT] = {[SYSTEM_VIEW_ID] = 1,
                                                    [SYSTEM_BARYCENTRICS] = 1,
                                                    [SYSTEM_SHADING_RATE] = 4,
                                                    [SYSTEM_START_VERTEX] = 8,
                                                    [SYSTEM_START_INSTANCE] = 8};

/* What the system value should have been, or NULL. */
static const char *wanted_system_type(const Symbol *varying, SystemValue value, uint32_t index, bool is_output) {
    const Type *type = type_without_arrays(varying->type);
    while (type->kind == TYPE_STRUCT && type->fields.count == 1)
        type = type_without_arrays(type->fields.items[0]->type);
    if (!type_is_numeric(type))
        return NULL;
    bool are_floats = component_is_float(type->component) && type->component != COMPONENT_DOUBLE;
    switch (value) {
    case SYSTEM_POSITION: return !is_output || (are_floats && type->leaf_count == 4) ? NULL : "a 'float4'";
    case SYSTEM_CLIP_DISTANCE:
    case SYSTEM_CULL_DISTANCE: return are_floats && type->kind != TYPE_MATRIX ? NULL : "floats, and no matrix";
    case SYSTEM_INNER_COVERAGE: return type->component == COMPONENT_UINT ? NULL : "a 'uint'";
    case SYSTEM_BARYCENTRICS:
        return index > 1 ? "of index 0 or 1" : varying->modifiers & MODIFIER(NOINTERPOLATION) ? "interpolated" : NULL;
    default: return NULL;
    }
}

static void vet_system_value(Checker *checker, const Symbol *varying, const Name *semantic, bool is_output) {
    const char *digits = semantic->text + semantic->length;
    while (is_digit(digits[-1]))
        digits--;
    SystemValue value =
        system_value_of_semantic(arena_copy_string(checker->arena, semantic->text, (size_t)(digits - semantic->text)));
    uint32_t index = 0;
    if (*digits)
        read_decimal(&digits, &index);
    const char *wanted = wanted_system_type(varying, value, index, is_output);
    if (checker->options->shader_model < SHADER_MODEL(6u, introductions[value]))
        report_warning(checker->context, WARNING_HLSL_AVAILABILITY, varying->location, "'%s' needs shader model 6.%d",
                       semantic->text, introductions[value]);
    else if (wanted)
        FORBID(checker, varying->location, "'%s' must be %s", semantic->text, wanted);
}

void vet_vulkan_varying(Checker *checker, const Symbol *varying, Stage stage, bool is_output) {
    const Attribute *index = find_attribute(varying->attributes, ATTRIBUTE_BLEND_INDEX);
    const Attribute *built_in = find_attribute(varying->attributes, ATTRIBUTE_BUILTIN);
    const Name *semantic = varying->declaration->annotations->semantic;
    if (index)
        vet_blend_index(checker, varying, index, stage == STAGE_PIXEL && is_output);
    const Type *type = type_without_arrays(varying->type);
    if (stage == STAGE_PIXEL && !is_output && type_is_numeric(type) && !component_is_float(type->component) &&
        varying->modifiers & (MODIFIER(LINEAR) | MODIFIER(NOPERSPECTIVE) | MODIFIER(CENTROID) | MODIFIER(SAMPLE)))
        FORBID(checker, varying->location, "only floats can be interpolated");
    if (built_in)
        vet_named_built_in(checker, varying, built_in, stage, is_output);
    else if (semantic && after_prefix_ignoring_case(semantic->text, "SV_"))
        vet_system_value(checker, varying, semantic, is_output);
}
