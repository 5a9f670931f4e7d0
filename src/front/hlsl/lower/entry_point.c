/* An entry point becomes a function without parameters, which calls the user's between its inputs and outputs. */
#include "front/hlsl/lower/direct3d.h"
#include "front/hlsl/lower/lowering.h"
#include "front/hlsl/lower/vulkan.h"

typedef struct Wrapper {
    Lowering *lowering;
    IrEntryPoint *entry;
    const SymbolList *uniforms;
    bool is_patch_function;
    uint32_t stream_count;
    IrValue *position; /* For clip planes. */
} Wrapper;

static IrRole input_role(const Wrapper *wrapper, const Symbol *parameter) {
    const Modifiers primitives =
        MODIFIER(POINT) | MODIFIER(LINE) | MODIFIER(TRIANGLE) | MODIFIER(LINEADJ) | MODIFIER(TRIANGLEADJ);
    Stage stage = wrapper->entry->stage;
    if (stage_is_ray_tracing(stage))
        return ROLE_HIT_ATTRIBUTES;
    if (stage == STAGE_MESH && parameter->modifiers & MODIFIER(PAYLOAD))
        return ROLE_MESH_PAYLOAD;
    if (wrapper->is_patch_function && type_is_object(parameter->type, BUILTIN_OUTPUT_PATCH))
        return ROLE_OUTPUT_PATCH;
    if (type_is_patch(parameter->type) || (stage == STAGE_GEOMETRY && parameter->modifiers & primitives))
        return ROLE_VERTEX_INPUTS;
    return wrapper->is_patch_function ? ROLE_PATCH_INPUT : ROLE_INPUT;
}

static IrRole output_role(const Wrapper *wrapper, const Symbol *symbol) {
    Stage stage = wrapper->entry->stage;
    if (stage_is_ray_tracing(stage))
        return stage == STAGE_CALLABLE ? ROLE_CALLABLE_DATA : ROLE_RAY_PAYLOAD;
    if (type_is_object(symbol->type, BUILTIN_STREAM))
        return ROLE_STREAM;
    /* Slang lets a function have a parameter's modifiers, which say nothing of its result. */
    Modifiers modifiers = symbol->kind == SYMBOL_FUNCTION ? 0 : symbol->modifiers;
    if (modifiers & MODIFIER(VERTICES))
        return ROLE_MESH_VERTICES;
    if (modifiers & MODIFIER(PRIMITIVES))
        return ROLE_MESH_PRIMITIVES;
    if (modifiers & MODIFIER(INDICES))
        return ROLE_MESH_INDICES;
    return wrapper->is_patch_function ? ROLE_PATCH_OUTPUT : ROLE_OUTPUT;
}

static IrValue *add_stage_global(Wrapper *wrapper, const Symbol *symbol, IrRole role) {
    Lowering *lowering = wrapper->lowering;
    IrGlobal *global = ir_global_create(lowering->module,
                                        lower_field(lowering, symbol, lower_type(lowering, symbol->type)), SPACE_STAGE);
    const Type *type =
        symbol->type->kind == TYPE_OBJECT && symbol->type->element ? symbol->type->element : symbol->type;
    if (type->holds_opaque && role <= ROLE_MESH_INDICES)
        report_fatal(lowering->context, symbol->location,
                     "a pointer or an inline SPIR-V type cannot pass between these stages");
    global->role = role;
    global->is_result = symbol->kind == SYMBOL_FUNCTION;
    global->index = role == ROLE_STREAM ? wrapper->stream_count++ : 0;
    ARRAY_PUSH(lowering->module->arena, wrapper->entry->stage_globals, global);
    return global->pointer;
}

/* In Slang these two count from the start of the draw, as in Direct3D, where Vulkan's count from 0. */
static IrValue *without_draw_start(IrBuilder *builder, const IrField *field, IrValue *value) {
    for (uint32_t i = 0; value->type->kind == IR_TYPE_STRUCT && i < value->type->count; i++) {
        IrValue *member = ir_extract(builder, value, i),
                *counted = without_draw_start(builder, &value->type->fields[i], member);
        value = counted == member ? value : ir_insert(builder, value, i, counted);
    }
    SystemValue system = field->varying && field->varying->semantic
                             ? system_value_of_semantic(field->varying->semantic->text)
                             : SYSTEM_NONE;
    if (value->type->kind != IR_TYPE_SCALAR || (system != SYSTEM_VERTEX_ID && system != SYSTEM_INSTANCE_ID))
        return value;
    IrValue *start = ir_build(builder, IR_SYSTEM_VALUE, ir_type_scalar(builder->module, SCALAR_U32),
                              system == SYSTEM_VERTEX_ID ? SYSTEM_START_VERTEX : SYSTEM_START_INSTANCE, NULL, 0);
    return ir_binary(builder, IR_SUBTRACT, value, ir_convert(builder, start, value->type->scalar));
}

static IrValue *load_input(Wrapper *wrapper, const Symbol *parameter) {
    IrBuilder *builder = &wrapper->lowering->builder;
    const Options *options = wrapper->lowering->options;
    IrValue *pointer = add_stage_global(wrapper, parameter, input_role(wrapper, parameter));
    IrValue *value = ir_load(builder, pointer);
    bool is_vulkan =
        options->target == TARGET_SPIRV || (options->target == TARGET_GLSL && options->glsl.profile == GLSL_VULKAN);
    bool is_left_to_flags = options->vulkan.subtracts_base_vertex || options->vulkan.subtracts_base_instance;
    return options->language == LANGUAGE_SLANG && is_vulkan && !is_left_to_flags &&
                   wrapper->entry->stage == STAGE_VERTEX
               ? without_draw_start(builder, &pointer->global->field, value)
               : value;
}

/* Sets `*output` if the argument is a variable to be stored there after the call. */
static IrValue *pass_parameter(Wrapper *wrapper, const Symbol *parameter, IrValue **output) {
    IrBuilder *builder = &wrapper->lowering->builder;
    IrRole role = output_role(wrapper, parameter);
    builder->location = parameter->location;
    if (parameter->uniform) {
        IrValue *pointer = variable_value(wrapper->lowering, parameter->uniform);
        return is_passed_by_pointer(parameter) ? pointer : ir_load(builder, pointer);
    }
    if (parameter_is_output(parameter) && role != ROLE_OUTPUT && role != ROLE_PATCH_OUTPUT)
        return add_stage_global(wrapper, parameter, role);
    IrValue *input = parameter_is_input(parameter) ? load_input(wrapper, parameter) : NULL;
    if (!parameter_is_output(parameter))
        return input;
    *output = add_stage_global(wrapper, parameter, role);
    return input ? copy_to_variable(wrapper->lowering, input, parameter->name)
                 : ir_variable(builder, (*output)->type->element, parameter->name);
}

static void set_group_size(const Wrapper *wrapper) {
    Lowering *lowering = wrapper->lowering;
    ARRAY_EACH (i, lowering->program->reached) {
        const Symbol *symbol = lowering->program->reached.items[i];
        if (!find_attribute(symbol->attributes, ATTRIBUTE_GROUP_SIZE))
            continue;
        for (int axis = 0; axis < 3; axis++)
            push_value(lowering,
                       ir_constant(lowering->module, SCALAR_I32, wrapper->entry->attributes.group_size[axis]));
        IrValue *size = pop_composite(lowering, lower_type(lowering, symbol->type));
        ir_store(&lowering->builder, variable_value(lowering, symbol), size);
    }
}

static void initialize_globals(Lowering *lowering, const SymbolList *globals) {
    ARRAY_EACH (i, *globals) {
        IrFunction *initializer = lowering->symbols[globals->items[i]->id].function;
        if (initializer)
            ir_call(&lowering->builder, initializer, NULL);
    }
}

/* The part of an output that is its SV_Position, or NULL. */
static IrValue *find_position(IrBuilder *builder, const IrField *field, IrValue *value) {
    const char *rest = field->varying && field->varying->semantic
                           ? after_prefix_ignoring_case(field->varying->semantic->text, "SV_Position")
                           : NULL;
    if (rest && value->type->kind == IR_TYPE_VECTOR && value->type->count == 4)
        return ir_convert(builder, value, SCALAR_F32);
    IrValue *position = NULL;
    for (uint32_t i = 0; value->type->kind == IR_TYPE_STRUCT && i < value->type->count && !position; i++)
        position = find_position(builder, &value->type->fields[i], ir_extract(builder, value, i));
    return position;
}

static void store_output(Wrapper *wrapper, const Symbol *function, IrValue *output, IrValue *value) {
    IrBuilder *builder = &wrapper->lowering->builder;
    ir_store(builder, output, value);
    if (function->function->clip_planes.count && !wrapper->position)
        wrapper->position = find_position(builder, &output->global->field, value);
}

/* Each gives one more output: the position's distance from it. */
static void lower_clip_planes(Wrapper *wrapper, const Symbol *function) {
    Lowering *lowering = wrapper->lowering;
    IrModule *module = lowering->module;
    ARRAY_EACH (i, function->function->clip_planes) {
        const Expression *plane = function->function->clip_planes.items[i];
        if (!wrapper->position) {
            report_error(lowering->context, plane->location, "clip planes need a float4 output with SV_Position");
            return;
        }
        IrVarying varying = ir_unstated_varying();
        varying.semantic = name_from(&lowering->context->names, format_string(module->arena, "SV_ClipDistance%u", i));
        IrField field = ir_field(varying.semantic, ir_type_scalar(module, SCALAR_F32), plane->location);
        field.varying = arena_copy(module->arena, &varying, sizeof varying);
        IrGlobal *output = ir_global_create(module, field, SPACE_STAGE);
        output->role = ROLE_OUTPUT;
        ARRAY_PUSH(module->arena, wrapper->entry->stage_globals, output);
        ir_store(&lowering->builder, output->pointer,
                 IR_BUILD(&lowering->builder, IR_DOT, field.type, 0, wrapper->position, lower_value(lowering, plane)));
    }
}

static IrFunction *wrap(Wrapper *wrapper, const Symbol *symbol) {
    Lowering *lowering = wrapper->lowering;
    IrBuilder *builder = &lowering->builder;
    const SymbolList *parameters = &symbol->function->parameters;
    IrFunction *function = ir_function_create(lowering->module, symbol->name, void_type(lowering), symbol->location);
    builder->region = &function->body;
    builder->location = symbol->location;
    set_group_size(wrapper);
    initialize_globals(lowering, &lowering->initialized_globals);
    initialize_globals(lowering, wrapper->uniforms);
    IrValue **arguments = NEW_ARRAY(lowering->module->arena, IrValue *, parameters->count);
    IrValue **outputs = NEW_ARRAY(lowering->module->arena, IrValue *, parameters->count);
    ARRAY_EACH (i, *parameters)
        arguments[i] = type_is_object(parameters->items[i]->type, BUILTIN_NODE)
                           ? lower_node_port(lowering, symbol, parameters->items[i])
                           : pass_parameter(wrapper, parameters->items[i], &outputs[i]);
    builder->location = symbol->location;
    IrValue *result = ir_call(builder, lowering->symbols[symbol->id].function, arguments);
    ARRAY_EACH (i, *parameters)
        if (outputs[i])
            store_output(wrapper, symbol, outputs[i], ir_load(builder, arguments[i]));
    if (symbol->type->kind != TYPE_VOID)
        store_output(wrapper, symbol, add_stage_global(wrapper, symbol, output_role(wrapper, symbol)), result);
    if (wrapper->entry->stage == STAGE_VERTEX)
        lower_clip_planes(wrapper, symbol);
    ir_terminate(builder, IR_RETURN, NULL, NULL, 0);
    return function;
}

void lower_entry_point(Lowering *lowering, const EntryPoint *entry) {
    Wrapper wrapper = {.lowering = lowering,
                       .entry = ir_entry_point_create(lowering->module, entry->function->name, entry->stage, NULL)};
    wrapper.entry->attributes = entry->attributes;
    wrapper.entry->node = entry->stage == STAGE_NODE ? lower_node(lowering, entry->function) : NULL;
    wrapper.entry->annotations = lower_annotations(lowering, entry->function->attributes);
    wrapper.entry->user_attributes = lower_user_attributes(lowering, entry->function->attributes);
    const Attribute *root_signature = find_attribute(entry->function->attributes, ATTRIBUTE_ROOT_SIGNATURE);
    if (root_signature)
        wrapper.entry->root_signature = (IrString){root_signature->text->text, root_signature->location};
    wrapper.uniforms = &entry->uniforms;
    lowering->stage = entry->stage;
    lower_interface(lowering, &entry->uniforms, &wrapper.entry->parameters);
    wrapper.entry->function = wrap(&wrapper, entry->function);
    wrapper.is_patch_function = true;
    if (entry->patch_function)
        wrapper.entry->patch_function = wrap(&wrapper, entry->patch_function);
}
