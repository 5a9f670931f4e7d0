#include "ir/walk.h"
#include "layout/descriptors.h"
#include "layout/registers.h"
#include "reflect/nested.h"

/* Fills in `binding`, and `buffer` and `counter` where it has them. */
typedef void BindingStyle(Reflector *reflector, IrParameter parameter, RefractVariable *variable);

static const Declared *declared_of(const Reflector *reflector, const IrGlobal *global) {
    return &reflector->declared[global->id];
}

/* `own` is the binding of the parameter's global, or NULL. */
static void bind_global(Reflector *reflector, IrParameter parameter, RefractVariable *variable,
                        const RefractBinding *own) {
    if (parameter.member == IR_UNSTATED) {
        variable->binding = own;
        return;
    }
    const Layout *contents = reflect_buffer_layout(reflector, &declared_of(reflector, parameter.global)->original);
    const RefractVariable *field = reflect_laid_out_type(reflector, contents)->fields[parameter.member];
    variable->type = field->type;
    variable->binding = field->binding;
    variable->buffer = own;
}

static void bind_by_register(Reflector *reflector, IrParameter parameter, RefractVariable *variable) {
    bind_global(reflector, parameter, variable, declared_of(reflector, parameter.global)->direct3d);
}

static RefractBinding descriptor_of(const IrGlobal *global) {
    const IrBinding *binding = &global->binding;
    if (binding->flags & (BINDING_PUSH_CONSTANT | BINDING_SHADER_RECORD))
        return (RefractBinding){binding->flags & BINDING_PUSH_CONSTANT ? REFRACT_BINDING_PUSH_CONSTANT
                                                                       : REFRACT_BINDING_SHADER_RECORD,
                                0, 1, 0};
    return (RefractBinding){REFRACT_BINDING_DESCRIPTOR, (unsigned)binding->vulkan_binding, 1,
                            (unsigned)binding->vulkan_set};
}

static void bind_by_descriptor(Reflector *reflector, IrParameter parameter, RefractVariable *variable) {
    bind_global(reflector, parameter, variable, reflect_binding(reflector, descriptor_of(parameter.global)));
    variable->symbol = parameter.global->binding.symbol;
    if (parameter.global->binding.counter)
        variable->counter = reflect_binding(reflector, descriptor_of(parameter.global->binding.counter));
}

static void bind_in_block(Reflector *reflector, IrParameter parameter, RefractVariable *variable) {
    const HostPlace *place = host_place(reflector->host, parameter.global, parameter.member);
    if (place && parameter.member != IR_UNSTATED) {
        variable->type = reflect_laid_out_type(reflector, host_member(place).layout);
        parameter.member = IR_UNSTATED;
    }
    place = place ? place : host_place(reflector->host, parameter.global, IR_UNSTATED);
    RefractBinding own = {.kind = REFRACT_BINDING_SHADER_RECORD, .count = 1};
    if (place)
        own = (RefractBinding){REFRACT_BINDING_UNIFORM, host_member(place).offset, host_member(place).layout->size, 0};
    bind_global(reflector, parameter, variable, reflect_binding(reflector, own));
}

static BindingStyle *style_of(Target target) {
    static BindingStyle *const styles[] = {
        [TARGET_SPIRV] = bind_by_descriptor, [TARGET_GLSL] = bind_by_descriptor, [TARGET_WGSL] = bind_by_descriptor,
        [TARGET_CUDA] = bind_in_block,       [TARGET_PTX] = bind_in_block,       [TARGET_C] = bind_in_block};
    return target < COUNT_OF(styles) && styles[target] ? styles[target] : bind_by_register;
}

static const RefractVariable *reflect_parameter(Reflector *reflector, IrParameter parameter) {
    const Declared *declared = declared_of(reflector, parameter.global);
    const IrGlobal *original = &declared->original;
    RefractVariable *variable = NEW(reflector->arena, RefractVariable);
    variable->name =
        ir_parameter_field((IrParameter){.global = (IrGlobal *)original, .member = parameter.member})->name->text;
    if (original->space == SPACE_SPECIALIZATION) {
        variable->type = reflect_plain_type(reflector, original->field.type);
        variable->binding = reflect_binding(
            reflector, (RefractBinding){REFRACT_BINDING_SPECIALIZATION_CONSTANT, original->index, 1, 0});
        return variable;
    }
    if (parameter.member == IR_UNSTATED)
        variable->type = reflect_resource_type(reflector, original);
    variable->direct3d = declared->direct3d;
    if (original->binding.format != FORMAT_UNSTATED)
        variable->format = image_format_name(original->binding.format);
    style_of(reflector->options->target)(reflector, parameter, variable);
    return variable;
}

static const RefractVariable *const *reflect_parameters(Reflector *reflector, IrParameterList parameters) {
    const RefractVariable **variables = NEW_ARRAY(reflector->arena, const RefractVariable *, parameters.count);
    ARRAY_EACH (i, parameters)
        variables[i] = reflect_parameter(reflector, parameters.items[i]);
    nest_parameters(reflector, parameters, variables);
    return variables;
}

/* slangc lists it where it is declared. */
static void add_specialization_constant(Reflector *reflector, IrGlobal *global) {
    IrParameterList *parameters = &reflector->parameters;
    IrParameter added = {.global = global, .member = IR_UNSTATED};
    ARRAY_PUSH(reflector->arena, *parameters, added);
    for (IrParameter *place = &ARRAY_LAST(*parameters);
         reflector->options->language == LANGUAGE_SLANG && place != parameters->items &&
         ir_parameter_field(place[-1])->location > global->field.location;
         place--) {
        place[0] = place[-1];
        place[-1] = added;
    }
}

Reflector *reflect_begin(IrModule *module, const Options *options) {
    Arena *arena = module->arena;
    Reflector *reflector = NEW(arena, Reflector);
    *reflector = (Reflector){.module = module,
                             .options = options,
                             .arena = arena,
                             .layouts = {.module = module},
                             .entry_points = NEW_ARRAY(arena, IrEntryPoint, module->entry_points.count),
                             .declared = NEW_ARRAY(arena, Declared, module->global_count),
                             .declared_count = module->global_count};
    if (style_of(options->target) == bind_in_block)
        reflector->host = host_abi_create(module, options);
    ARRAY_EACH (i, module->parameters)
        ARRAY_PUSH(arena, reflector->parameters, module->parameters.items[i]);
    ARRAY_EACH (i, module->globals) {
        IrGlobal *global = module->globals.items[i];
        if (global->space == SPACE_RESOURCE || global->space == SPACE_SPECIALIZATION)
            reflector->declared[global->id] = (Declared){.global = global, .original = *global};
        if (global->space == SPACE_SPECIALIZATION && target_has_specialization(options->target))
            add_specialization_constant(reflector, global);
    }
    ARRAY_EACH (i, module->entry_points) {
        IrEntryPoint *copy = &reflector->entry_points[i];
        *copy = *module->entry_points.items[i];
        copy->stage_globals = (IrGlobalList){0};
        ARRAY_EACH (j, module->entry_points.items[i]->stage_globals) {
            const IrGlobal *global = module->entry_points.items[i]->stage_globals.items[j];
            ARRAY_PUSH(arena, copy->stage_globals, arena_copy(arena, global, sizeof *global));
        }
    }
    return reflector;
}

typedef struct UseFinder {
    Reflector *reflector;
    bool *is_used;    /* By the id of a global. */
    bool *is_visited; /* By the id of a function. */
} UseFinder;

static void note_global(UseFinder *finder, const IrGlobal *global) {
    if (global && global->id < finder->reflector->declared_count)
        finder->is_used[global->id] = finder->reflector->declared[global->id].is_used = true;
}

static bool note_uses(void *state, IrValue *instruction) {
    UseFinder *finder = state;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrValue *operand = instruction->operands[i];
        if (operand->op != IR_GLOBAL)
            continue;
        note_global(finder, operand->global);
        note_global(finder, operand->global->binding.texture);
        note_global(finder, operand->global->binding.sampler);
    }
    if (instruction->op != IR_CALL || finder->is_visited[instruction->callee->id])
        return false;
    finder->is_visited[instruction->callee->id] = true;
    return true;
}

/* For each global parameter. */
static const bool *find_uses(Reflector *reflector, const IrFunction *function, const IrFunction *patch_function) {
    Arena *arena = reflector->arena;
    UseFinder finder = {reflector, NEW_ARRAY(arena, bool, reflector->declared_count),
                        NEW_ARRAY(arena, bool, reflector->module->function_count)};
    ir_walk_through_calls(arena, &function->body, note_uses, &finder);
    if (patch_function)
        ir_walk_through_calls(arena, &patch_function->body, note_uses, &finder);
    bool *uses = NEW_ARRAY(arena, bool, reflector->parameters.count);
    ARRAY_EACH (i, reflector->parameters)
        uses[i] = finder.is_used[reflector->parameters.items[i].global->id];
    return uses;
}

/* Registers that overlap are no error on other targets. In Slang, unused resources take registers too. */
static void find_registers(Reflector *reflector) {
    static const char classes[] = "btus";
    const Options *options = reflector->options;
    bool is_left_to_linker = options->is_library && options->target == TARGET_DXIL && !options->has_default_space;
    Array(RegisterRange) ranges = {0};
    for (Declared *each = reflector->declared; each != reflector->declared + reflector->declared_count; each++)
        if (each->original.space == SPACE_RESOURCE)
            ARRAY_PUSH(reflector->arena, ranges,
                       (RegisterRange){.global = &each->original,
                                       .is_used = each->is_used || options->language == LANGUAGE_SLANG});
    assign_registers(reflector->module->context, options, ranges.items, ranges.count);
    ARRAY_EACH (i, ranges) {
        const RegisterRange *range = &ranges.items[i];
        const IrType *type = range->global->field.type;
        RefractBindingKind kind =
            REFRACT_BINDING_CONSTANT_BUFFER + (int)(strchr(classes, register_class_of(type)) - classes);
        if (range->global->binding.register_index != IR_UNSTATED || (range->is_used && !is_left_to_linker))
            reflector->declared[range->global->id].direct3d =
                reflect_binding(reflector, (RefractBinding){kind, range->first, resource_count(type), range->space});
    }
}

/* Uniform and varying parameters are listed apart in the IR. Their places in the source give their order. */
static void reflect_signature(Reflector *reflector, const IrEntryPoint *entry_point, RefractEntryPoint *result) {
    Signature signature = flatten_signature(reflector->module, entry_point);
    if (!target_binds_descriptors(reflector->options->target))
        ARRAY_EACH (i, signature)
            signature.items[i].varying.location = IR_UNSTATED;
    assign_locations(reflector->module->context, signature, reflector->options);
    IrParameterList uniforms = entry_point->parameters;
    const RefractVariable *const *uniform_variables = reflect_parameters(reflector, uniforms);
    VariableList variables = {0};
    uint32_t next = 0;
    for (uint32_t i = 0; i < entry_point->stage_globals.count && !result->result; i++) {
        const IrGlobal *global = entry_point->stage_globals.items[i];
        if (global->role >= ROLE_OUTPUT_PATCH && global->role <= ROLE_PATCH_OUTPUT)
            break;
        while (next < uniforms.count && ir_parameter_field(uniforms.items[next])->location < global->field.location)
            ARRAY_PUSH(reflector->arena, variables, uniform_variables[next++]);
        RefractVariable *variable = reflect_stage_global(reflector, global, signature);
        if (global->role == ROLE_OUTPUT && global->field.location == entry_point->function->location) {
            variable->name = NULL;
            result->result = variable;
        } else {
            ARRAY_PUSH(reflector->arena, variables, variable);
        }
    }
    while (next < uniforms.count)
        ARRAY_PUSH(reflector->arena, variables, uniform_variables[next++]);
    result->parameters = variables.items;
    result->parameter_count = variables.count;
}

static void reflect_entry_point(Reflector *reflector, const IrEntryPoint *entry_point, RefractEntryPoint *result) {
    const Options *options = reflector->options;
    const char *new_name = vulkan_entry_name(options, reflector->module->entry_points.count);
    result->name = entry_point->name->text;
    if (entry_point->user_attributes)
        map_put(reflector->arena, &reflector->user_attributes, (uintptr_t)result, (void *)entry_point->user_attributes);
    if (reflector->host)
        result->symbol =
            (options->target == TARGET_C ? host_dispatch_symbol : host_symbol)(reflector->arena, entry_point);
    else if (options->target == TARGET_GLSL)
        result->symbol = "main";
    else if (options->target == TARGET_SPIRV && new_name)
        result->symbol = new_name;
    result->stage = entry_point->stage == STAGE_PIXEL ? "fragment" : stage_name(entry_point->stage);
    for (int axis = 0; axis < 3; axis++)
        result->group_size[axis] = entry_point->attributes.group_size[axis];
    reflect_signature(reflector, entry_point, result);
}

static void reflect_combined_samplers(Reflector *reflector, RefractReflection *reflection) {
    Array(const RefractCombinedSampler *) pairs = {0};
    ARRAY_EACH (i, reflector->module->globals) {
        const IrGlobal *global = reflector->module->globals.items[i];
        const IrBinding *binding = &global->binding;
        IrResource resource = ir_type_without_arrays(global->field.type)->resource;
        if (!binding->texture || !binding->symbol || resource.kind != RESOURCE_SAMPLED_TEXTURE)
            continue;
        RefractCombinedSampler pair = {binding->symbol,
                                       binding->texture->field.name->text,
                                       binding->sampler ? binding->sampler->field.name->text : NULL,
                                       (int)global->index,
                                       (resource.flags & RESOURCE_COMPARISON) != 0,
                                       reflect_binding(reflector, descriptor_of(global))};
        ARRAY_PUSH(reflector->arena, pairs, arena_copy(reflector->arena, &pair, sizeof pair));
    }
    reflection->combined_samplers = pairs.items;
    reflection->combined_sampler_count = pairs.count;
}

const RefractReflection *reflect_finish(Reflector *reflector) {
    const IrModule *module = reflector->module;
    Arena *arena = reflector->arena;
    uint32_t count = module->entry_points.count;
    RefractEntryPoint **entry_points = NEW_ARRAY(arena, RefractEntryPoint *, count);
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *compiled = module->entry_points.items[i];
        entry_points[i] = NEW(arena, RefractEntryPoint);
        entry_points[i]->symbol = compiled->name->text;
        entry_points[i]->uses = find_uses(reflector, compiled->function, compiled->patch_function);
    }
    ARRAY_EACH (i, module->functions)
        if (module->functions.items[i]->is_exported)
            find_uses(reflector, module->functions.items[i], NULL);
    find_registers(reflector);
    for (uint32_t i = 0; i < count; i++)
        reflect_entry_point(reflector, &reflector->entry_points[i], entry_points[i]);
    RefractReflection reflection = {reflector->parameters.count,
                                    count,
                                    reflect_parameters(reflector, reflector->parameters),
                                    (const RefractEntryPoint *const *)entry_points,
                                    0,
                                    NULL};
    reflect_combined_samplers(reflector, &reflection);
    return reflector->result = arena_copy(arena, &reflection, sizeof reflection);
}
