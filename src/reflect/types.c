#include "reflect/reflector.h"

const RefractBinding *reflect_binding(Reflector *reflector, RefractBinding binding) {
    return arena_copy(reflector->arena, &binding, sizeof binding);
}

void note_user_attributes(Reflector *reflector, const RefractVariable *variable, const IrField *field) {
    if (field->varying && field->varying->user_attributes)
        map_put(reflector->arena, &reflector->user_attributes, (uintptr_t)variable,
                (void *)field->varying->user_attributes);
}

static const char *scalar_name(Arena *arena, ScalarKind scalar) {
    static const char *const stems[] = {[CLASS_SIGNED] = "int", [CLASS_UNSIGNED] = "uint", [CLASS_FLOAT] = "float"};
    return scalar == SCALAR_BOOL ? "bool"
                                 : format_string(arena, "%s%u", stems[scalar_info[scalar].class], scalar_bits(scalar));
}

/* All but the element of an array or a resource, the fields, and what depends on a layout. */
static RefractType *outline(Reflector *reflector, const IrType *type) {
    if (type->kind == IR_TYPE_ADDRESS)
        type = ir_type_scalar(reflector->module, SCALAR_U64);
    static const RefractTypeKind kinds[IR_TYPE_RAY_QUERY + 1] = {
        [IR_TYPE_VOID] = REFRACT_TYPE_STRUCT,       [IR_TYPE_SCALAR] = REFRACT_TYPE_SCALAR,
        [IR_TYPE_VECTOR] = REFRACT_TYPE_VECTOR,     [IR_TYPE_MATRIX] = REFRACT_TYPE_MATRIX,
        [IR_TYPE_ARRAY] = REFRACT_TYPE_ARRAY,       [IR_TYPE_STRUCT] = REFRACT_TYPE_STRUCT,
        [IR_TYPE_RESOURCE] = REFRACT_TYPE_RESOURCE, [IR_TYPE_RAY_QUERY] = REFRACT_TYPE_STRUCT,
        [IR_TYPE_INLINE] = REFRACT_TYPE_STRUCT};
    RefractType *result = NEW(reflector->arena, RefractType);
    result->kind = kinds[type->kind];
    if (type->user_attributes)
        map_put(reflector->arena, &reflector->user_attributes, (uintptr_t)result, (void *)type->user_attributes);
    result->count = ir_type_is_composite(type) ? type->count : 0;
    if (type->kind == IR_TYPE_SCALAR)
        result->name = scalar_name(reflector->arena, type->scalar);
    else if (ir_type_is_numeric(type))
        result->element = outline(reflector, ir_type_scalar(reflector->module, type->scalar));
    else if (type->name)
        result->name = type->name->text;
    if (type->kind == IR_TYPE_MATRIX)
        result->column_count = type->element->count;
    return result;
}

static RefractVariable *new_variable(Reflector *reflector, const IrField *field, const RefractType *type) {
    RefractVariable *variable = NEW(reflector->arena, RefractVariable);
    variable->name = field->name ? field->name->text : NULL;
    variable->type = type;
    note_user_attributes(reflector, variable, field);
    return variable;
}

static const RefractVariable **add_fields(Reflector *reflector, RefractType *type) {
    const RefractVariable **fields = NEW_ARRAY(reflector->arena, const RefractVariable *, type->count);
    type->fields = fields;
    return fields;
}

const RefractType *reflect_plain_type(Reflector *reflector, const IrType *type) {
    RefractType *result = map_get(&reflector->types, (uintptr_t)type);
    if (result)
        return result;
    result = outline(reflector, type);
    if (type->kind == IR_TYPE_ARRAY)
        result->element = reflect_plain_type(reflector, type->element);
    const RefractVariable **fields = type->kind == IR_TYPE_STRUCT ? add_fields(reflector, result) : NULL;
    for (uint32_t i = 0; fields && i < type->count; i++)
        fields[i] = new_variable(reflector, &type->fields[i], reflect_plain_type(reflector, type->fields[i].type));
    map_put(reflector->arena, &reflector->types, (uintptr_t)type, result);
    return result;
}

const RefractType *reflect_laid_out_type(Reflector *reflector, const Layout *layout) {
    RefractType *result = map_get(&reflector->types, (uintptr_t)layout);
    if (result)
        return result;
    const IrType *type = layout->type;
    result = outline(reflector, type);
    result->size = layout->size;
    result->alignment = layout->alignment;
    result->stride = layout->stride;
    if (type->kind == IR_TYPE_MATRIX) {
        result->is_row_major = layout->stride > layout->element->stride;
        result->stride = result->is_row_major ? layout->stride : layout->element->stride;
    } else if (type->kind == IR_TYPE_ARRAY) {
        result->element = reflect_laid_out_type(reflector, layout->element);
    }
    const RefractVariable **fields = type->kind == IR_TYPE_STRUCT ? add_fields(reflector, result) : NULL;
    for (uint32_t i = 0; fields && i < type->count; i++) {
        MemberLayout member = layout->members[i];
        RefractVariable *field =
            new_variable(reflector, &type->fields[i], reflect_laid_out_type(reflector, member.layout));
        field->binding = reflect_binding(
            reflector, (RefractBinding){REFRACT_BINDING_UNIFORM, member.offset, member.layout->size, 0});
        fields[i] = field;
    }
    map_put(reflector->arena, &reflector->types, (uintptr_t)layout, result);
    return result;
}

const Layout *reflect_buffer_layout(Reflector *reflector, const IrGlobal *buffer) {
    const Options *options = reflector->options;
    if (reflector->host)
        return host_buffer_layout(reflector->host, ir_type_without_arrays(buffer->field.type));
    bool keeps_vulkan_layout = target_binds_descriptors(options->target) || options->language == LANGUAGE_WGSL;
    return layout_of_buffer(&reflector->layouts, buffer, keeps_vulkan_layout ? options->vulkan.layout : LAYOUT_DIRECTX);
}

static const char *access_name(uint32_t flags) {
    if (flags & (RESOURCE_APPEND | RESOURCE_CONSUME))
        return flags & RESOURCE_APPEND ? "append" : "consume";
    return flags & RESOURCE_RASTERIZER_ORDERED ? "rasterOrdered" : flags & RESOURCE_WRITABLE ? "readWrite" : NULL;
}

static void describe_handle(Reflector *reflector, const IrGlobal *global, const IrType *handle, RefractType *result) {
    static const char *const shapes[] = {
        [SHAPE_1D] = "texture1D",     [SHAPE_2D] = "texture2D",         [SHAPE_3D] = "texture3D",
        [SHAPE_CUBE] = "textureCube", [SHAPE_BUFFER] = "textureBuffer", [SHAPE_SUBPASS] = "subpassInput"};
    IrResource resource = handle->resource;
    result->access = access_name(resource.flags);
    switch ((ResourceKind)resource.kind) {
    case RESOURCE_SAMPLER: result->kind = REFRACT_TYPE_SAMPLER; break;
    case RESOURCE_BYTE_BUFFER: result->name = "byteAddressBuffer"; break;
    case RESOURCE_ACCELERATION_STRUCTURE: result->name = "accelerationStructure"; break;
    case RESOURCE_FEEDBACK_TEXTURE: result->name = "feedbackTexture"; break;
    case RESOURCE_CONSTANT_BUFFER:
    case RESOURCE_TEXTURE_BUFFER:
        result->kind =
            resource.kind == RESOURCE_CONSTANT_BUFFER ? REFRACT_TYPE_CONSTANT_BUFFER : REFRACT_TYPE_TEXTURE_BUFFER;
        result->element = reflect_laid_out_type(reflector, reflect_buffer_layout(reflector, global));
        break;
    case RESOURCE_STRUCTURED_BUFFER: {
        const Layout *contents = reflect_buffer_layout(reflector, global);
        result->name = "structuredBuffer";
        result->element = reflect_laid_out_type(reflector, contents->element);
        result->stride = contents->stride;
        break;
    }
    case RESOURCE_TEXTURE:
    case RESOURCE_SAMPLED_TEXTURE:
        result->name = shapes[resource.shape];
        result->element = reflect_plain_type(reflector, handle->element);
        result->is_arrayed = resource.flags & RESOURCE_ARRAYED;
        result->is_multisampled = resource.flags & RESOURCE_MULTISAMPLED;
        result->has_sampler = resource.kind == RESOURCE_SAMPLED_TEXTURE;
        break;
    }
}

static const RefractType *handles_type(Reflector *reflector, const IrGlobal *global, const IrType *type) {
    RefractType *result = outline(reflector, type);
    if (reflector->host) {
        const Layout *layout = host_handle_layout(reflector->host, type);
        result->size = layout->size;
        result->alignment = layout->alignment;
        result->stride = layout->stride;
    }
    if (type->kind == IR_TYPE_ARRAY)
        result->element = handles_type(reflector, global, type->element);
    else
        describe_handle(reflector, global, type, result);
    return result;
}

const RefractType *reflect_resource_type(Reflector *reflector, const IrGlobal *global) {
    return handles_type(reflector, global, global->field.type);
}

/* Walks a stage global in the order in which its elements are listed. */
typedef struct ElementCursor {
    Reflector *reflector;
    const SignatureElement *next;
} ElementCursor;

static void describe_element(Reflector *reflector, const SignatureElement *element, RefractVariable *variable) {
    uint32_t length = element->semantic->length;
    while (length && is_digit(element->semantic->text[length - 1]))
        length--;
    char *semantic = arena_copy_string(reflector->arena, element->semantic->text, length);
    for (char *letter = semantic; *letter; letter++)
        if (*letter >= 'a' && *letter <= 'z')
            *letter = (char)(*letter - 'a' + 'A');
    variable->semantic = element->is_unnamed ? NULL : semantic;
    variable->semantic_index = element->is_unnamed ? 0 : element->semantic_index;
    if (element->varying.location != IR_UNSTATED)
        variable->binding = reflect_binding(
            reflector,
            (RefractBinding){element->is_output ? REFRACT_BINDING_VARYING_OUTPUT : REFRACT_BINDING_VARYING_INPUT,
                             (unsigned)element->varying.location, signature_location_count(element->type), 0});
}

/* Gives the locations that the fields span, and makes theirs count from the first. */
static const RefractBinding *gather_locations(Reflector *reflector, const RefractVariable **fields, uint32_t count) {
    RefractBinding span = {.index = UINT32_MAX};
    unsigned end = 0;
    for (uint32_t i = 0; i < count; i++) {
        const RefractBinding *own = fields[i]->binding;
        if (!own)
            continue;
        span.kind = own->kind;
        span.index = own->index < span.index ? own->index : span.index;
        end = own->index + own->count > end ? own->index + own->count : end;
    }
    for (uint32_t i = 0; i < count; i++)
        if (fields[i]->binding)
            ((RefractBinding *)fields[i]->binding)->index -= span.index;
    span.count = end - span.index;
    return end ? reflect_binding(reflector, span) : NULL;
}

static const RefractType *varying_type(ElementCursor *cursor, const IrType *type, RefractVariable *variable) {
    Reflector *reflector = cursor->reflector;
    RefractType *result = outline(reflector, type);
    if (type->kind == IR_TYPE_ARRAY) {
        result->element = varying_type(cursor, type->element, variable);
    } else if (type->kind == IR_TYPE_STRUCT) {
        const RefractVariable **fields = add_fields(reflector, result);
        for (uint32_t i = 0; i < type->count; i++) {
            RefractVariable *field = new_variable(reflector, &type->fields[i], NULL);
            field->type = varying_type(cursor, type->fields[i].type, field);
            fields[i] = field;
        }
        variable->binding = gather_locations(reflector, fields, type->count);
    } else {
        describe_element(reflector, cursor->next++, variable);
    }
    return result;
}

RefractVariable *reflect_stage_global(Reflector *reflector, const IrGlobal *global, Signature signature) {
    RefractVariable *variable = new_variable(reflector, &global->field, NULL);
    uint32_t first = 0;
    while (first < signature.count && signature.items[first].global != global)
        first++;
    variable->type = first < signature.count ? varying_type(&(ElementCursor){reflector, &signature.items[first]},
                                                            global->field.type, variable)
                                             : reflect_plain_type(reflector, global->field.type);
    return variable;
}
