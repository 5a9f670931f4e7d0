/* An entry point becomes a function without parameters, which prepares memory and calls the user's between its inputs
 * and outputs. Each value that passes between stages gets a stage global of its own. */
#include "front/wgsl/lower/lowering.h"

#include <stdlib.h>

typedef struct Wrapper {
    Lowering *lowering;
    IrBuilder *builder;
    IrEntryPoint *entry;
    IrValue *builtins[VALUE_COUNT]; /* The inputs that have been read. */
} Wrapper;

static IrGlobal *add_stage_global(Wrapper *wrapper, IrRole role, Name *name, const IrType *type, IrVarying varying) {
    IrModule *module = wrapper->builder->module;
    IrGlobal *global = ir_global_create(module, ir_field(name, type, wrapper->builder->location), SPACE_STAGE);
    global->field.varying = arena_copy(module->arena, &varying, sizeof varying);
    global->role = role;
    ARRAY_PUSH(module->arena, wrapper->entry->stage_globals, global);
    return global;
}

static Name *name_of(const Wrapper *wrapper, const char *text) {
    return name_from(&wrapper->builder->module->context->names, text);
}

static IrVarying with_semantic(const Wrapper *wrapper, const char *semantic, uint32_t index) {
    IrVarying varying = ir_unstated_varying();
    varying.semantic =
        name_of(wrapper, format_string(wrapper->builder->module->arena, index ? "%s%u" : "%s", semantic, index));
    return varying;
}

static IrVarying located_varying(const Wrapper *wrapper, const Symbol *symbol, IrRole role) {
    const Attribute *location = find_attribute_of(symbol, ATTRIBUTE_LOCATION),
                    *source = find_attribute_of(symbol, ATTRIBUTE_BLEND_SOURCE);
    const Attribute *interpolate = find_attribute_of(symbol, ATTRIBUTE_INTERPOLATE);
    bool is_pixel = wrapper->entry->stage == STAGE_PIXEL, is_output = role == ROLE_OUTPUT;
    IrVarying varying = with_semantic(wrapper, is_pixel && is_output ? "SV_Target" : "TEXCOORD",
                                      source ? source->number : location->number);
    if (location->number > INT32_MAX)
        report_error(wrapper->builder->module->context, location->location, "'@location' is past the limit of %d",
                     INT32_MAX);
    varying.location = (int32_t)(location->number & INT32_MAX);
    varying.blend_index = source ? (int32_t)source->number : IR_UNSTATED;
    varying.interpolation = interpolate && is_pixel != is_output ? (uint8_t)interpolate->number : 0;
    return varying;
}

static IrValue *read_group_count(Wrapper *wrapper) {
    Lowering *lowering = wrapper->lowering;
    IrModule *module = lowering->module;
    if (!target_is_direct3d(lowering->options->target))
        return system_value(lowering, SYSTEM_GROUP_COUNT, 3);
    Name *name = name_of(wrapper, "num_workgroups");
    if (!lowering->group_count) {
        const IrType *buffer = ir_type_resource(module, (IrResource){.kind = RESOURCE_CONSTANT_BUFFER},
                                                wgsl_block_type(lowering, name, u32_type(lowering, 3)));
        lowering->group_count = wgsl_add_resource(lowering, ir_field(name, buffer, wrapper->builder->location));
    }
    IrValue *handle = ir_load(wrapper->builder, lowering->group_count->pointer);
    IrValue *block =
        IR_BUILD(wrapper->builder, IR_BUFFER_POINTER, ir_type_pointer(module, handle->type->element), 0, handle);
    return ir_load(wrapper->builder, ir_access_member(wrapper->builder, block, 0));
}

static IrValue *read_builtin(Wrapper *wrapper, BuiltinValue value);

static IrValue *linear_index(Wrapper *wrapper, BuiltinValue position) {
    IrBuilder *builder = wrapper->builder;
    IrValue *id = read_builtin(wrapper, position), *groups = read_builtin(wrapper, VALUE_WORKGROUP_COUNT);
    IrValue *index = ir_extract(builder, id, 2);
    for (uint32_t axis = 2; axis--;) {
        uint32_t per_group = position == VALUE_GLOBAL_ID ? wrapper->entry->attributes.group_size[axis] : 1;
        index = ir_binary(builder, IR_MULTIPLY, index,
                          ir_with_number(builder, IR_MULTIPLY, ir_extract(builder, groups, axis), per_group));
        index = ir_binary(builder, IR_ADD, index, ir_extract(builder, id, axis));
    }
    return index;
}

/* Before shader model 6.10, Direct3D does not number subgroups. So each draws a number from a shared counter. */
static void count_subgroups(Wrapper *wrapper) {
    Lowering *lowering = wrapper->lowering;
    IrBuilder *builder = wrapper->builder;
    const IrType *u32 = u32_type(lowering, 1);
    IrValue *counter =
        ir_global_create(lowering->module, ir_field(name_of(wrapper, "subgroup_counter"), u32, builder->location),
                         SPACE_GROUP_SHARED)
            ->pointer;
    ir_store(builder, counter, u32_constant(lowering, 0));
    wait_for_workgroup(lowering);
    IrValue *is_first =
        ir_build(builder, IR_WAVE_IS_FIRST_LANE, ir_type_scalar(lowering->module, SCALAR_BOOL), 0, NULL, 0);
    IrValue *drawn = IR_BUILD(builder, IR_ATOMIC, u32, COMBINE_ADD, counter, ir_convert(builder, is_first, SCALAR_U32));
    wrapper->builtins[VALUE_SUBGROUP_ID] = ir_unary(builder, IR_WAVE_READ_FIRST, drawn);
    wait_for_workgroup(lowering);
    wrapper->builtins[VALUE_SUBGROUP_COUNT] = ir_load(builder, counter);
}

static IrValue *read_new_builtin(Wrapper *wrapper, BuiltinValue value) {
    IrBuilder *builder = wrapper->builder;
    const BuiltinValueInfo *info = &wgsl_builtin_values[value];
    if (value == VALUE_GLOBAL_INDEX || value == VALUE_WORKGROUP_INDEX)
        return linear_index(wrapper, value == VALUE_GLOBAL_INDEX ? VALUE_GLOBAL_ID : VALUE_WORKGROUP_ID);
    if (value == VALUE_WORKGROUP_COUNT)
        return read_group_count(wrapper);
    const Options *options = wrapper->lowering->options;
    if ((value == VALUE_SUBGROUP_ID || value == VALUE_SUBGROUP_COUNT) && target_is_direct3d(options->target) &&
        options->shader_model < SHADER_MODEL(6, 10)) {
        count_subgroups(wrapper);
        return wrapper->builtins[value];
    }
    const char *semantic = system_value_semantic(info->system);
    if (!semantic)
        return system_value(wrapper->lowering, info->system, info->width);
    const IrType *type = ir_type_vector(builder->module, info->scalar, info->width);
    IrValue *input = ir_load(builder, add_stage_global(wrapper, ROLE_INPUT, name_of(wrapper, info->name), type,
                                                       with_semantic(wrapper, semantic, 0))
                                          ->pointer);
    if (value != VALUE_POSITION || !target_is_direct3d(options->target))
        return input;
    /* WGSL has the reciprocal of Direct3D's w. */
    return ir_insert(builder, input, 3,
                     ir_binary(builder, IR_DIVIDE, ir_constant_real(builder->module, type->element, 1),
                               ir_extract(builder, input, 3)));
}

static IrValue *read_builtin(Wrapper *wrapper, BuiltinValue value) {
    if (!wrapper->builtins[value])
        wrapper->builtins[value] = read_new_builtin(wrapper, value);
    return wrapper->builtins[value];
}

static IrValue *read_parameter(Wrapper *wrapper, Symbol *const *parameter) {
    Lowering *lowering = wrapper->lowering;
    Varyings varyings = varyings_of(parameter);
    IrValue **members = NEW_ARRAY(lowering->module->arena, IrValue *, varyings.count);
    ARRAY_EACH (i, varyings) {
        const Symbol *symbol = varyings.items[i];
        const Attribute *builtin = find_attribute_of(symbol, ATTRIBUTE_BUILTIN);
        wrapper->builder->location = symbol->location;
        if (builtin) {
            members[i] = read_builtin(wrapper, builtin->number);
        } else {
            IrVarying varying = located_varying(wrapper, symbol, ROLE_INPUT);
            members[i] = ir_load(wrapper->builder, add_stage_global(wrapper, ROLE_INPUT, symbol->name,
                                                                    wgsl_lower_type(lowering, symbol->type), varying)
                                                       ->pointer);
        }
    }
    const Type *type = (*parameter)->type;
    return type->kind == TYPE_STRUCT ? ir_construct(wrapper->builder, wgsl_lower_type(lowering, type), members)
                                     : members[0];
}

static void write_output(Wrapper *wrapper, Name *name, IrVarying varying, IrValue *value) {
    IrGlobal *global =
        add_stage_global(wrapper, ROLE_OUTPUT, name ? name : name_of(wrapper, "result"), value->type, varying);
    ir_store(wrapper->builder, global->pointer, value);
}

/* A semantic holds at most four. */
static void write_clip_distances(Wrapper *wrapper, Name *name, IrValue *array) {
    IrBuilder *builder = wrapper->builder;
    for (uint32_t first = 0; first < array->type->count; first += 4) {
        IrValue *distances[4];
        uint32_t count = 0;
        for (; count < 4 && first + count < array->type->count; count++)
            distances[count] = ir_extract(builder, array, first + count);
        write_output(wrapper, name, with_semantic(wrapper, "SV_ClipDistance", first / 4),
                     ir_construct(builder, ir_type_vector(builder->module, SCALAR_F32, count), distances));
    }
}

static void write_builtin(Wrapper *wrapper, const Symbol *symbol, const Attribute *builtin, IrValue *value) {
    if (builtin->number == VALUE_CLIP_DISTANCES) {
        write_clip_distances(wrapper, symbol->name, value);
        return;
    }
    const Name *depth_mode = builtin->words[1];
    SystemValue system = !depth_mode                             ? wgsl_builtin_values[builtin->number].system
                         : strcmp(depth_mode->text, "less") == 0 ? SYSTEM_DEPTH_LESS_EQUAL
                                                                 : SYSTEM_DEPTH_GREATER_EQUAL;
    IrVarying varying = with_semantic(wrapper, system_value_semantic(system), 0);
    varying.is_precise = find_attribute_of(symbol, ATTRIBUTE_INVARIANT) != NULL;
    write_output(wrapper, symbol->name, varying,
                 varying.is_precise ? ir_unary(wrapper->builder, IR_PRECISE, value) : value);
}

static void write_result(Wrapper *wrapper, Symbol *const *result, IrValue *whole) {
    Varyings varyings = varyings_of(result);
    ARRAY_EACH (i, varyings) {
        const Symbol *symbol = varyings.items[i];
        const Attribute *builtin = find_attribute_of(symbol, ATTRIBUTE_BUILTIN);
        wrapper->builder->location = symbol->location;
        IrValue *value = symbol == *result ? whole : ir_extract(wrapper->builder, whole, i);
        if (builtin)
            write_builtin(wrapper, symbol, builtin, value);
        else
            write_output(wrapper, symbol->name, located_varying(wrapper, symbol, ROLE_OUTPUT), value);
    }
}

/* Direct3D matches stages by the order of their signatures, so locations come first, and in their order. */
static int compare_stage_globals(const void *left_item, const void *right_item) {
    const IrGlobal *left = *(IrGlobal *const *)left_item, *right = *(IrGlobal *const *)right_item;
    const IrVarying *first = left->field.varying, *second = right->field.varying;
    if (left->role != right->role)
        return (int)left->role - (int)right->role;
    if (first->location != second->location)
        return (uint32_t)first->location < (uint32_t)second->location ? -1 : 1;
    return first->blend_index != second->blend_index ? first->blend_index - second->blend_index
           : left->id < right->id                    ? -1
                                                     : 1;
}

/* The `count` invocations share the outermost arrays. `index` tells them apart. */
static void clear(Lowering *lowering, Place place, IrValue *index, uint32_t count) {
    IrBuilder *builder = &lowering->builder;
    IrValue *zero = u32_constant(lowering, 0);
    if (place.type->kind == TYPE_ARRAY) {
        Nest loop = wgsl_begin_counting(lowering, index, element_count(place.type));
        clear(lowering, wgsl_element_place(lowering, place, loop.index), zero, 1);
        wgsl_end_counting(lowering, loop, count);
    } else if (place.type->holds & HOLDS_ARRAY) {
        for (uint32_t i = 0; i < place.type->count; i++)
            clear(lowering, wgsl_member_place(lowering, place, i), index, count);
    } else {
        Nest first = count > 1 ? wgsl_begin_if(lowering, ir_compare(builder, IR_EQUAL, index, zero)) : (Nest){0};
        ir_store(builder, place.base, ir_zero(lowering->module, place.base->type->element));
        if (first.control)
            wgsl_end_if(lowering, first);
    }
}

static void clear_workgroup_memory(Wrapper *wrapper, SymbolList reached) {
    Lowering *lowering = wrapper->lowering;
    const uint32_t *size = wrapper->entry->attributes.group_size;
    bool has_any = false;
    ARRAY_EACH (i, reached) {
        if (reached.items[i]->space == ADDRESS_WORKGROUP) {
            clear(lowering, lowering->symbols[reached.items[i]->id].place, read_builtin(wrapper, VALUE_LOCAL_INDEX),
                  size[0] * size[1] * size[2]);
            has_any = true;
        }
    }
    if (has_any)
        wait_for_workgroup(lowering);
}

static void compute_initializers(Lowering *lowering, SymbolList reached) {
    ARRAY_EACH (i, reached) {
        const Expression *initializer = reached.items[i]->initializer;
        Place place = lowering->symbols[reached.items[i]->id].place;
        if (place.base && initializer && initializer->phase != PHASE_CONSTANT)
            wgsl_store(lowering, place, wgsl_lower_value(lowering, initializer));
    }
}

static StageAttributes read_attributes(Context *context, const Symbol *function) {
    const Attribute *group = find_attribute_of(function, ATTRIBUTE_WORKGROUP_SIZE),
                    *subgroup = find_attribute_of(function, ATTRIBUTE_SUBGROUP_SIZE);
    StageAttributes attributes = {0};
    uint64_t invocations = 1;
    for (uint32_t i = 0; group && i < 3; i++) {
        attributes.group_size[i] =
            i < group->arguments->count ? (uint32_t)group->arguments->operands[i]->value.number : 1;
        if ((invocations *= attributes.group_size[i]) > INT32_MAX)
            report_fatal(context, group->location, "the workgroup has more invocations than the limit of %d",
                         INT32_MAX);
    }
    if (subgroup) {
        attributes.wave_size[0] = (uint32_t)subgroup->arguments->operands[0]->value.number;
        if (attributes.group_size[0] % attributes.wave_size[0])
            report_error(context, subgroup->location, "the width of the workgroup is no multiple of '@subgroup_size'");
    }
    return attributes;
}

void wgsl_lower_entry_point(Lowering *lowering, const EntryPoint *entry) {
    IrModule *module = lowering->module;
    const Symbol *symbol = entry->function;
    IrFunction *function = ir_function_create(module, symbol->name, ir_type_void(module), symbol->location);
    Wrapper wrapper = {.lowering = lowering,
                       .builder = &lowering->builder,
                       .entry = ir_entry_point_create(module, symbol->name, entry->stage, function)};
    wrapper.entry->attributes = read_attributes(module->context, symbol);
    lowering->builder.region = &function->body;
    lowering->builder.location = symbol->location;
    compute_initializers(lowering, entry->reached);
    ARRAY_EACH (i, symbol->global->members)
        push_argument(lowering, read_parameter(&wrapper, &symbol->global->members.items[i]));
    if (lowering->options->target != TARGET_WGSL)
        clear_workgroup_memory(&wrapper, entry->reached);
    IrValue *result = ir_call(&lowering->builder, lowering->symbols[symbol->id].function, pop_arguments(lowering, 0));
    if (symbol->type)
        write_result(&wrapper, &symbol->global->result, result);
    ir_terminate(&lowering->builder, IR_RETURN, NULL, NULL, 0);
    IrGlobalList globals = wrapper.entry->stage_globals;
    if (globals.count)
        qsort(globals.items, globals.count, sizeof *globals.items, compare_stage_globals);
}
