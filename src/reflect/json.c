#include "reflect/reflect.h"

/* A type is spelled out wherever it is used, so nested structs can make very much of a short source. */
enum { MOST_JSON_MEBIBYTES = 256 };

typedef struct Json {
    Context *context;
    Text *text;
    int depth;
    int one_line_depth; /* What is deeper than this stays on its line. 0 for no such depth. */
    bool is_first;      /* In the innermost object or array. */
    const char *stage;  /* Of the entry point being printed. */
} Json;

static void start_line(Json *json) {
    text_format(json->text, "\n%*s", 4 * json->depth, "");
    if (json->text->length >> 20 >= MOST_JSON_MEBIBYTES)
        report_fatal(json->context, NO_LOCATION, "the reflection is larger than the limit of %d MiB",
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

static void print_sizes(Json *json, const RefractType *type, const RefractBinding *binding) {
    if (!type->alignment && !binding)
        return;
    enter_on_one_line(json, "sizes", '[');
    enter(json, NULL, '{');
    print_string(json, "kind", binding_kinds[type->alignment ? REFRACT_BINDING_UNIFORM : binding->kind]);
    if (type->alignment || binding->count)
        print_number(json, "value", type->alignment ? type->size : binding->count);
    else
        print_string(json, "value", "unbounded");
    if (type->alignment)
        print_number(json, "alignment", type->alignment);
    leave(json, '}');
    leave(json, ']');
}

static void print_type(Json *json, const char *key, const RefractType *type, const RefractBinding *binding);

static void print_variable(Json *json, const char *key, const RefractVariable *variable) {
    enter(json, key, '{');
    print_string(json, "name", variable->name);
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
    for (size_t i = 0; i < count; i++)
        print_variable(json, NULL, variables[i]);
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
        break;
    case REFRACT_TYPE_CONSTANT_BUFFER:
    case REFRACT_TYPE_TEXTURE_BUFFER: print_constant_buffer(json, type, binding); break;
    case REFRACT_TYPE_RESOURCE: print_resource(json, type); break;
    case REFRACT_TYPE_SAMPLER: break;
    }
    print_sizes(json, type, binding);
    leave(json, '}');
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
    enter(json, "bindings", '[');
    for (size_t i = 0; i < reflection->parameter_count; i++) {
        const RefractVariable *parameter = reflection->parameters[i];
        enter_on_one_line(json, NULL, '{');
        print_string(json, "name", parameter->name);
        print_binding(json, "binding", parameter->binding, parameter->type, &entry_point->uses[i]);
        leave(json, '}');
    }
    leave(json, ']');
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

void reflect_print_json(Context *context, Text *text, const RefractReflection *reflection) {
    Json json = {.context = context, .text = text, .is_first = true};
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
