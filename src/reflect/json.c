#include "reflect/nested.h"

/* A type is spelled out wherever it is used, so nested structs can make very much of a short source. */
enum { MOST_JSON_MEBIBYTES = 256 };

typedef struct Json {
    const Reflector *reflector;
    Text *text;
    int depth;
    int one_line_depth; /* What is deeper than this stays on its line. 0 for no such depth. */
    bool is_first;      /* In the innermost object or array. */
    const char *stage;  /* Of the entry point being printed. */
} Json;

static void start_line(Json *json) {
    text_format(json->text, "\n%*s", 4 * json->depth, "");
    if (json->text->length >> 20 >= MOST_JSON_MEBIBYTES)
        report_fatal(json->reflector->module->context, NO_LOCATION, "the reflection is larger than the limit of %d MiB",
                     MOST_JSON_MEBIBYTES);
}

/* In an array, the key is NULL. */
static void start_item(Json *json, const char *key) {
    if (!json->is_first)
        text_append(json->text, json->one_line_depth ? ", " : ",");
    if (json->depth && !json->one_line_depth)
        start_line(json);
    json->is_first = false;
    if (key)
        text_format(json->text, "\"%s\": ", key);
}

static void enter(Json *json, const char *key, char bracket) {
    start_item(json, key);
    text_append_character(json->text, bracket);
    json->depth++;
    json->is_first = true;
}

static void enter_on_one_line(Json *json, const char *key, char bracket) {
    enter(json, key, bracket);
    if (!json->one_line_depth)
        json->one_line_depth = json->depth;
}

static void leave(Json *json, char bracket) {
    json->depth--;
    if (!json->is_first && !json->one_line_depth)
        start_line(json);
    if (json->depth < json->one_line_depth)
        json->one_line_depth = 0;
    json->is_first = false;
    text_append_character(json->text, bracket);
}

void json_append_string(Text *text, const char *bytes, size_t length) {
    text_append_character(text, '"');
    for (const char *end = bytes + length; bytes < end; bytes++) {
        if ((unsigned char)*bytes < ' ' || *bytes == '"' || *bytes == '\\')
            text_format(text, "\\u%04x", (unsigned)*bytes);
        else
            text_append_character(text, *bytes);
    }
    text_append_character(text, '"');
}

/* Prints nothing for NULL. */
static void print_string(Json *json, const char *key, const char *string) {
    if (!string)
        return;
    start_item(json, key);
    json_append_string(json->text, string, strlen(string));
}

static void print_number(Json *json, const char *key, unsigned number) {
    start_item(json, key);
    text_format(json->text, "%u", number);
}

static void print_flag(Json *json, const char *key, bool holds) {
    if (!holds)
        return;
    start_item(json, key);
    text_append(json->text, "true");
}

static const char *const binding_kinds[] = {
    [REFRACT_BINDING_UNIFORM] = "uniform",
    [REFRACT_BINDING_DESCRIPTOR] = "descriptorTableSlot",
    [REFRACT_BINDING_PUSH_CONSTANT] = "pushConstantBuffer",
    [REFRACT_BINDING_SHADER_RECORD] = "shaderRecord",
    [REFRACT_BINDING_SPECIALIZATION_CONSTANT] = "specializationConstant",
    [REFRACT_BINDING_CONSTANT_BUFFER] = "constantBuffer",
    [REFRACT_BINDING_SHADER_RESOURCE] = "shaderResource",
    [REFRACT_BINDING_UNORDERED_ACCESS] = "unorderedAccess",
    [REFRACT_BINDING_SAMPLER] = "samplerState",
    [REFRACT_BINDING_VARYING_INPUT] = "varyingInput",
    [REFRACT_BINDING_VARYING_OUTPUT] = "varyingOutput",
    [BINDING_SPACE] = "subElementRegisterSpace",
};

/* Any of the pointers but the key may be NULL. */
static void print_binding(Json *json, const char *key, const RefractBinding *binding, const RefractType *type,
                          const bool *is_used) {
    if (!binding)
        return;
    enter_on_one_line(json, key, '{');
    print_string(json, "kind", binding_kinds[binding->kind]);
    if (binding->kind == REFRACT_BINDING_UNIFORM) {
        bool has_elements = type && (type->kind == REFRACT_TYPE_VECTOR || type->kind == REFRACT_TYPE_ARRAY);
        print_number(json, "offset", binding->index);
        print_number(json, "size", binding->count);
        print_number(json, "elementStride", has_elements ? type->stride : 0);
    } else {
        if (binding->space)
            print_number(json, "space", binding->space);
        print_number(json, "index", binding->index);
        if (binding->count > 1)
            print_number(json, "count", binding->count);
        print_string(json, "count", binding->count ? NULL : "unbounded");
    }
    if (is_used)
        print_number(json, "used", *is_used);
    leave(json, '}');
}

static void print_size(Json *json, RefractBindingKind kind, unsigned size, unsigned alignment) {
    enter(json, NULL, '{');
    print_string(json, "kind", binding_kinds[kind]);
    if (alignment || size)
        print_number(json, "value", size);
    else
        print_string(json, "value", "unbounded");
    if (alignment)
        print_number(json, "alignment", alignment);
    leave(json, '}');
}

static void print_sizes(Json *json, const RefractType *type, const RefractBinding *binding) {
    if (!type->alignment && !binding)
        return;
    enter_on_one_line(json, "sizes", '[');
    if (type->alignment)
        print_size(json, REFRACT_BINDING_UNIFORM, type->size, type->alignment);
    else
        print_size(json, binding->kind, binding->count, 0);
    leave(json, ']');
}

static void print_user_attributes(Json *json, const IrUserAttribute *first) {
    if (!first)
        return;
    enter(json, "userAttribs", '[');
    LIST_EACH (const IrUserAttribute, attribute, first) {
        enter_on_one_line(json, NULL, '{');
        print_string(json, "name", attribute->name->text);
        enter(json, "arguments", '[');
        for (const IrUserArgument *argument = attribute->arguments; argument != attribute->arguments + attribute->count;
             argument++) {
            start_item(json, NULL);
            if (argument->is_string)
                json_append_string(json->text, argument->text, strlen(argument->text));
            else
                text_append(json->text, argument->text);
        }
        leave(json, ']');
        leave(json, '}');
    }
    leave(json, ']');
}

static void print_attributes_of(Json *json, const void *owner) {
    print_user_attributes(json, map_get(&json->reflector->user_attributes, (uintptr_t)owner));
}

static void print_type(Json *json, const char *key, const RefractType *type, const RefractBinding *binding);

/* What one copy of the part takes of a span, counted from the same kind in `base`, if there is one. */
static RefractBinding relative_span(const Part *part, RefractBinding span, const Spans *base) {
    const RefractBinding *start = base ? find_span(*base, span.kind) : NULL;
    bool is_register = span.kind >= REFRACT_BINDING_CONSTANT_BUFFER && span.kind <= REFRACT_BINDING_SAMPLER;
    uint32_t copies = is_register ? part->copies : 1;
    return (RefractBinding){span.kind, (span.index - (start ? start->index : 0)) / copies, span.count / copies,
                            start ? 0 : span.space};
}

static void print_spans(Json *json, const Part *part, Spans spans, const Layout *data, const Spans *base,
                        const bool *is_used) {
    bool is_list = spans.count + (data != NULL) > 1;
    const char *key = is_list ? NULL : "binding";
    if (is_list)
        enter_on_one_line(json, "bindings", '[');
    ARRAY_EACH (i, spans) {
        RefractBinding span = relative_span(part, spans.items[i], base);
        print_binding(json, key, &span, NULL, is_used);
    }
    RefractType array = {.kind = REFRACT_TYPE_ARRAY, .stride = data ? data->stride : 0};
    if (data)
        print_binding(json, key, &(RefractBinding){REFRACT_BINDING_UNIFORM, part->offset, data->size, 0},
                      part->kind == PART_ARRAY ? &array : part->leaf, is_used);
    if (is_list)
        leave(json, ']');
}

static void print_part_sizes(Json *json, const Part *part) {
    enter_on_one_line(json, "sizes", '[');
    ARRAY_EACH (i, part->spans) {
        RefractBinding span = relative_span(part, part->spans.items[i], NULL);
        print_size(json, span.kind, span.count, 0);
    }
    if (part->data)
        print_size(json, REFRACT_BINDING_UNIFORM, part->data->size, part->data->alignment);
    leave(json, ']');
}

static void print_part(Json *json, const char *key, const Part *part, const Spans *base);
static void print_part_type(Json *json, const char *key, const Part *part, const Spans *base);

/* The fields of `elementType` count from the buffer, and those of `elementVarLayout` from what follows it. */
static void print_buffer_part(Json *json, const Part *part) {
    print_part_type(json, "elementType", part->members, &part->inside);
    enter(json, "containerVarLayout", '{');
    print_spans(json, part, part->container, NULL, &part->inside, NULL);
    leave(json, '}');
    print_part(json, "elementVarLayout", part->members, &part->inside);
}

static void print_part_type(Json *json, const char *key, const Part *part, const Spans *base) {
    static const char *const kinds[] = {NULL, "array", "struct", "constantBuffer", "parameterBlock"};
    if (part->leaf) {
        RefractBinding own = part->spans.count ? relative_span(part, *part->spans.items, NULL) : (RefractBinding){0};
        print_type(json, key, part->leaf, part->spans.count ? &own : NULL);
        return;
    }
    enter(json, key, '{');
    print_string(json, "kind", kinds[part->kind]);
    if (part->kind == PART_STRUCT) {
        print_string(json, "name", part->type->name->text);
        enter(json, "fields", '[');
        for (uint32_t i = 0; i < part->type->count; i++)
            print_part(json, NULL, &part->members[i], base);
        leave(json, ']');
        print_user_attributes(json, part->type->user_attributes);
    } else if (part->kind == PART_ARRAY) {
        print_number(json, "elementCount", part->type->count);
        print_part_type(json, "elementType", part->members, &part->spans);
        if (part->data)
            print_number(json, "uniformStride", part->data->stride);
    } else {
        print_buffer_part(json, part);
    }
    print_part_sizes(json, part);
    leave(json, '}');
}

static void print_part(Json *json, const char *key, const Part *part, const Spans *base) {
    enter(json, key, '{');
    print_string(json, "name", part->field ? part->field->name->text : NULL);
    print_user_attributes(json, part->field && part->field->varying ? part->field->varying->user_attributes : NULL);
    print_spans(json, part, part->spans, part->data, base, NULL);
    print_part_type(json, "type", part, &part->spans);
    leave(json, '}');
}

static const Nest *nest_of(const Json *json, const RefractVariable *variable) {
    return map_get(&json->reflector->nests, (uintptr_t)variable);
}

static void print_variable(Json *json, const char *key, const RefractVariable *variable) {
    enter(json, key, '{');
    print_string(json, "name", variable->name);
    if (variable->name)
        print_attributes_of(json, variable);
    if (variable->binding && variable->binding->kind >= REFRACT_BINDING_VARYING_INPUT)
        print_string(json, "stage", json->stage);
    print_binding(json, "binding", variable->binding, variable->type, NULL);
    print_binding(json, "bufferBinding", variable->buffer, NULL, NULL);
    print_binding(json, "counterBinding", variable->counter, NULL, NULL);
    print_binding(json, "register", variable->direct3d, NULL, NULL);
    print_string(json, "semanticName", variable->semantic);
    if (variable->semantic_index)
        print_number(json, "semanticIndex", variable->semantic_index);
    print_string(json, "symbol", variable->symbol);
    print_string(json, "format", variable->format);
    print_type(json, "type", variable->type, variable->binding);
    leave(json, '}');
}

static void print_variables(Json *json, const char *key, const RefractVariable *const *variables, size_t count) {
    enter(json, key, '[');
    for (size_t i = 0; i < count;) {
        const Nest *nest = nest_of(json, variables[i]);
        if (nest)
            print_part(json, NULL, &nest->whole, NULL);
        else
            print_variable(json, NULL, variables[i]);
        i += nest ? nest->count : 1;
    }
    leave(json, ']');
}

static void print_constant_buffer(Json *json, const RefractType *type, const RefractBinding *binding) {
    print_type(json, "elementType", type->element, NULL);
    if (binding) {
        enter(json, "containerVarLayout", '{');
        print_binding(json, "binding", &(RefractBinding){.kind = binding->kind, .count = binding->count}, NULL, NULL);
        leave(json, '}');
    }
    RefractBinding contents = {.kind = REFRACT_BINDING_UNIFORM, .count = type->element->size};
    print_variable(json, "elementVarLayout", &(RefractVariable){.type = type->element, .binding = &contents});
}

static void print_resource(Json *json, const RefractType *type) {
    print_string(json, "baseShape", type->name);
    print_flag(json, "array", type->is_arrayed);
    print_flag(json, "multisample", type->is_multisampled);
    print_flag(json, "combined", type->has_sampler);
    print_string(json, "access", type->access);
    if (type->stride)
        print_number(json, "stride", type->stride);
    if (type->element)
        print_type(json, "resultType", type->element, NULL);
}

static void print_type(Json *json, const char *key, const RefractType *type, const RefractBinding *binding) {
    static const char *const kinds[] = {"scalar",         "vector",        "matrix",   "array",       "struct",
                                        "constantBuffer", "textureBuffer", "resource", "samplerState"};
    (type->kind == REFRACT_TYPE_SCALAR ? enter_on_one_line : enter)(json, key, '{');
    print_string(json, "kind", kinds[type->kind]);
    switch (type->kind) {
    case REFRACT_TYPE_SCALAR: print_string(json, "scalarType", type->name); break;
    case REFRACT_TYPE_VECTOR:
    case REFRACT_TYPE_ARRAY:
        print_number(json, "elementCount", type->count);
        print_type(json, "elementType", type->element, NULL);
        if (type->kind == REFRACT_TYPE_ARRAY && type->stride)
            print_number(json, "uniformStride", type->stride);
        break;
    case REFRACT_TYPE_MATRIX:
        print_number(json, "rowCount", type->count);
        print_number(json, "columnCount", type->column_count);
        print_type(json, "elementType", type->element, NULL);
        if (type->stride)
            print_number(json, type->is_row_major ? "rowStride" : "columnStride", type->stride);
        break;
    case REFRACT_TYPE_STRUCT:
        print_string(json, "name", type->name);
        print_variables(json, "fields", type->fields, type->count);
        print_attributes_of(json, type);
        break;
    case REFRACT_TYPE_CONSTANT_BUFFER:
    case REFRACT_TYPE_TEXTURE_BUFFER: print_constant_buffer(json, type, binding); break;
    case REFRACT_TYPE_RESOURCE: print_resource(json, type); break;
    case REFRACT_TYPE_SAMPLER: break;
    }
    print_sizes(json, type, binding);
    leave(json, '}');
}

static void print_uses(Json *json, const RefractReflection *reflection, const bool *uses) {
    enter(json, "bindings", '[');
    for (size_t i = 0; i < reflection->parameter_count;) {
        const RefractVariable *parameter = reflection->parameters[i];
        const Nest *nest = nest_of(json, parameter);
        bool is_used = false;
        for (size_t end = i + (nest ? nest->count : 1); i < end; i++)
            is_used |= uses[i];
        enter_on_one_line(json, NULL, '{');
        print_string(json, "name", nest ? nest->whole.field->name->text : parameter->name);
        if (nest)
            print_spans(json, &nest->whole, nest->whole.spans, nest->whole.data, NULL, &is_used);
        else
            print_binding(json, "binding", parameter->binding, parameter->type, &is_used);
        leave(json, '}');
    }
    leave(json, ']');
}

static void print_entry_point(Json *json, const RefractReflection *reflection, const RefractEntryPoint *entry_point) {
    json->stage = entry_point->stage;
    enter(json, NULL, '{');
    print_string(json, "name", entry_point->name);
    print_string(json, "symbol", entry_point->symbol);
    print_string(json, "stage", entry_point->stage);
    print_variables(json, "parameters", entry_point->parameters, entry_point->parameter_count);
    if (entry_point->result)
        print_variable(json, "result", entry_point->result);
    if (entry_point->group_size[0]) {
        enter_on_one_line(json, "threadGroupSize", '[');
        for (int axis = 0; axis < 3; axis++)
            print_number(json, NULL, entry_point->group_size[axis]);
        leave(json, ']');
    }
    print_attributes_of(json, entry_point);
    print_uses(json, reflection, entry_point->uses);
    leave(json, '}');
}

static void print_combined_samplers(Json *json, const RefractReflection *reflection) {
    enter(json, "combinedSamplers", '[');
    for (size_t i = 0; i < reflection->combined_sampler_count; i++) {
        const RefractCombinedSampler *pair = reflection->combined_samplers[i];
        enter_on_one_line(json, NULL, '{');
        print_string(json, "symbol", pair->symbol);
        print_string(json, "texture", pair->texture);
        print_string(json, "sampler", pair->sampler);
        if (pair->sampler_index) {
            start_item(json, "samplerIndex");
            text_format(json->text, "%d", pair->sampler_index);
        }
        if (pair->compares)
            print_number(json, "compares", 1);
        print_binding(json, "binding", pair->binding, NULL, NULL);
        leave(json, '}');
    }
    leave(json, ']');
}

void reflect_print_json(Text *text, const Reflector *reflector) {
    const RefractReflection *reflection = reflector->result;
    Json json = {.reflector = reflector, .text = text, .is_first = true};
    enter(&json, NULL, '{');
    print_variables(&json, "parameters", reflection->parameters, reflection->parameter_count);
    enter(&json, "entryPoints", '[');
    for (size_t i = 0; i < reflection->entry_point_count; i++)
        print_entry_point(&json, reflection, reflection->entry_points[i]);
    leave(&json, ']');
    if (reflection->combined_sampler_count)
        print_combined_samplers(&json, reflection);
    leave(&json, '}');
    text_append_character(text, '\n');
}
