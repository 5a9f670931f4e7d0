/* HLSL's types and declarations as the IR's types and fields. */
#include "front/hlsl/lower/direct3d.h"
#include "front/hlsl/lower/intrinsic.h"
#include "front/hlsl/lower/lowering.h"
#include "front/hlsl/lower/vulkan.h"
#include "num/float_text.h"

static const struct {
    Modifiers modifier;
    Interpolation interpolation;
} interpolations[] = {
    {MODIFIER(LINEAR), INTERPOLATE_LINEAR},
    {MODIFIER(NOINTERPOLATION), INTERPOLATE_FLAT},
    {MODIFIER(NOPERSPECTIVE), INTERPOLATE_NO_PERSPECTIVE},
    {MODIFIER(CENTROID), INTERPOLATE_CENTROID},
    {MODIFIER(SAMPLE), INTERPOLATE_SAMPLE},
};

/* A matrix of one column becomes a vector, which lies as one row does, so its orientation turns over. */
MatrixOrder stored_order(const Type *type, MatrixOrder order) {
    type = type_without_arrays(type);
    if (type->kind != TYPE_MATRIX || type->leaf_count == 1)
        return ORDER_NONE;
    return type->columns > 1 ? order : order == ORDER_ROW_MAJOR ? ORDER_COLUMN_MAJOR : ORDER_ROW_MAJOR;
}

static void read_varying_attributes(Lowering *lowering, const Symbol *symbol, IrVarying *varying) {
    LIST_EACH (const Attribute, attribute, symbol->attributes) {
        if (attribute->kind == ATTRIBUTE_LOCATION)
            varying->location = (int32_t)attribute->numbers[0];
        else if (attribute->kind == ATTRIBUTE_BLEND_INDEX)
            varying->blend_index = (int32_t)attribute->numbers[0];
        else if (attribute->kind == ATTRIBUTE_BUILTIN &&
                 !(varying->builtin = system_value_of_vulkan_name(attribute->text->text)))
            report_error(lowering->context, attribute->location, "'%s' is not a built-in that vk::builtin can name",
                         attribute->text->text);
    }
}

static IrUserArgument lower_user_argument(Lowering *lowering, const Expression *value) {
    if (value->kind == EXPRESSION_STRING)
        return (IrUserArgument){value->name->text, true};
    ScalarKind scalar = component_scalar(value->type->component);
    Text text = {.arena = lowering->module->arena};
    if (scalar_is_float(scalar))
        float_append(&text, scalar, value->number);
    else
        text_format(&text, "%lld", (long long)number_convert(scalar, SCALAR_I64, value->number));
    /* JSON has no number for an infinity or a NaN. */
    const char *written = text_string(&text);
    return (IrUserArgument){written, strpbrk(written, "nN") != NULL};
}

const IrUserAttribute *lower_user_attributes(Lowering *lowering, const Attribute *first) {
    const IrUserAttribute *later = NULL;
    LIST_EACH (const Attribute, attribute, first) {
        if (attribute->kind != ATTRIBUTE_USER)
            continue;
        IrUserArgument *arguments = NEW_ARRAY(lowering->module->arena, IrUserArgument, attribute->count);
        IrUserAttribute lowered = {later, attribute->text, arguments, 0};
        LIST_EACH (const Syntax, argument, attribute->arguments)
            arguments[lowered.count++] = lower_user_argument(lowering, argument->known);
        later = arena_copy(lowering->module->arena, &lowered, sizeof lowered);
    }
    return later;
}

static const IrVarying *lower_varying(Lowering *lowering, const Symbol *symbol) {
    IrVarying varying = ir_unstated_varying();
    varying.semantic = symbol->declaration ? symbol->declaration->annotations->semantic : NULL;
    varying.payload_access = symbol->declaration ? symbol->declaration->annotations->payload_access : 0;
    varying.is_precise = symbol->modifiers & MODIFIER(PRECISE);
    for (size_t i = 0; i < COUNT_OF(interpolations); i++)
        varying.interpolation |= symbol->modifiers & interpolations[i].modifier ? interpolations[i].interpolation : 0;
    if (target_reads_vulkan_attributes(lowering->options->target))
        read_varying_attributes(lowering, symbol, &varying);
    annotate_varying(lowering, symbol, &varying);
    varying.user_attributes = lower_user_attributes(lowering, symbol->attributes);
    bool says_anything =
        varying.semantic || varying.is_precise || varying.payload_access || varying.interpolation || symbol->attributes;
    return says_anything ? arena_copy(lowering->module->arena, &varying, sizeof varying) : NULL;
}

void note_coherence(Lowering *lowering, const Symbol *symbol) {
    if (symbol->modifiers & (MODIFIER(GLOBALLYCOHERENT) | MODIFIER(REORDERCOHERENT)) &&
        (symbol->kind != SYMBOL_VARIABLE || symbol->storage != STORAGE_UNIFORM))
        lowering->module->has_coherent_heap = true;
}

IrField lower_field(Lowering *lowering, const Symbol *symbol, const IrType *type) {
    note_coherence(lowering, symbol);
    IrField field =
        ir_field(symbol->name ? symbol->name : name_from(&lowering->context->names, ""), type, symbol->location);
    const Type *declared = type_is_patch(symbol->type) || type_is_object(symbol->type, BUILTIN_STREAM)
                               ? symbol->type->element
                               : symbol->type;
    field.order = stored_order(declared, matrix_order(symbol->modifiers));
    field.varying = lower_varying(lowering, symbol);
    const Attribute *offset = find_attribute(symbol->attributes, ATTRIBUTE_OFFSET);
    if (offset && target_reads_vulkan_attributes(lowering->options->target))
        field.offset = (int32_t)offset->numbers[0];
    const IrAnnotation *decoration =
        field.varying ? ir_find_decoration(field.varying->annotations, INLINE_DECORATION_OFFSET) : NULL;
    if (decoration && !offset)
        field.offset = (int32_t)decoration->words[1];
    return field;
}

static const IrType *lower_struct(Lowering *lowering, const Type *type, bool keeps_resources) {
    IrField *fields = arena_allocate(lowering->module->arena, type->fields.count * sizeof *fields);
    uint32_t count = 0;
    ARRAY_EACH (i, type->fields) {
        const Symbol *field = type->fields.items[i];
        if (field->bit_width && !field->bit_offset)
            fields[count++] = lower_field(lowering, field, bit_field_word(lowering, field));
        else if (!field->bit_offset && (keeps_resources || !type_is_only_objects(field->type)))
            fields[count++] =
                lower_field(lowering, field, (keeps_resources ? lower_type : lower_data_type)(lowering, field->type));
    }
    if (find_attribute(type->symbol->attributes, ATTRIBUTE_VECTOR_LIKE) && count)
        return ir_type_vector(lowering->module, fields->type->scalar, count);
    IrType *result = (IrType *)ir_type_struct(lowering->module, type->symbol->name, fields, count);
    result->user_attributes = lower_user_attributes(lowering, type->symbol->attributes);
    return result;
}

static const IrType *lower_object(Lowering *lowering, const Type *type) {
    if (is_compound_resource(lowering, type))
        return lower_compound_type(lowering, type);
    if (type_is_resource(type, RESOURCE_CONSTANT_BUFFER))
        return lower_data_buffer(lowering, type);
    const IrType *element = type->element ? lower_type(lowering, type->element) : NULL;
    IrResource resource = type->object->resource;
    switch (type->object->kind) {
    case BUILTIN_RESOURCE:
        if (resource.kind == RESOURCE_STRUCTURED_BUFFER)
            resource.order = (uint8_t)stored_order(type->element, type->order);
        if (resource.kind == RESOURCE_STRUCTURED_BUFFER && target_states_layout(lowering->options->target))
            resource.flags |= (uint16_t)type->count;
        if (type_is_texture(type) && target_binds_descriptors(lowering->options->target))
            resource.order = (uint8_t)stated_format(type);
        if (resource.kind == RESOURCE_SAMPLED_TEXTURE)
            resource.flags &= (uint16_t)~RESOURCE_COMPARISON;
        if (element && type_is_texture(type) && type->element->component == COMPONENT_HALF)
            resource.flags |= RESOURCE_HALF_TEXELS;
        if (resource.kind == RESOURCE_FEEDBACK_TEXTURE && type->count)
            resource.flags |= RESOURCE_REGIONS;
        return ir_type_resource(lowering->module, resource, element);
    case BUILTIN_STREAM: return element;
    case BUILTIN_INPUT_PATCH:
    case BUILTIN_OUTPUT_PATCH: return ir_type_array(lowering->module, element, type->count);
    case BUILTIN_HEAP_ITEM: return ir_type_scalar(lowering->module, SCALAR_U32); /* Its index. */
    case BUILTIN_RAY_QUERY:
        return type->rows ? ir_type_micromap_query(lowering->module, type->count) : ir_type_ray_query(lowering->module);
    case BUILTIN_NODE: return lower_node_type(lowering, type);
    case BUILTIN_HIT_OBJECT: return ir_type_hit_object(lowering->module);
    case BUILTIN_ALGEBRA_MATRIX: return lower_algebra_matrix(lowering, type);
    default: return void_type(lowering);
    }
}

static const IrType *lower_new_type(Lowering *lowering, const Type *type) {
    Target target = lowering->options->target;
    if (type_is_arithmetic(type) && scalar_bits(component_scalar(type->component)) == 8 &&
        (target_is_direct3d(target) || target == TARGET_WGSL))
        report_fatal(lowering->context, lowering->builder.location,
                     "'%s' has 8 bits, which only SPIR-V, GLSL, C and CUDA support",
                     type_name(lowering->module->arena, type));
    if (type->kind == TYPE_VECTOR && type->columns > 4)
        require_direct3d(lowering, "a vector of more than 4 components");
    if (type_is_arithmetic(type))
        return ir_type_matrix(lowering->module, component_scalar(component_without_literal(type->component)),
                              type->rows, type->columns);
    switch (type->kind) {
    case TYPE_ARRAY: return ir_type_array(lowering->module, lower_type(lowering, type->element), type->count);
    case TYPE_STRUCT: return lower_struct(lowering, type, true);
    case TYPE_OPAQUE: return (type_is_buffer_pointer(type) ? lower_address_type : lower_inline_type)(lowering, type);
    case TYPE_OBJECT: return lower_object(lowering, type);
    case TYPE_STRING: return ir_type_scalar(lowering->module, SCALAR_I32);

    default: return void_type(lowering);
    }
}

const IrType *lower_type(Lowering *lowering, const Type *type) {
    const IrType **lowered = &lowering->types[type->id];
    return *lowered ? *lowered : (*lowered = lower_new_type(lowering, type));
}

const IrType *lower_data_type(Lowering *lowering, const Type *type) {
    if (!type->holds_object)
        return lower_type(lowering, type);
    if (type->kind == TYPE_ARRAY)
        return ir_type_array(lowering->module, lower_data_type(lowering, type->element), type->count);
    return lower_struct(lowering, type, false);
}
