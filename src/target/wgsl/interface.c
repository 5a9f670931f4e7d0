/* Needs lower_stage_variables, and stage globals and SYSTEM_VALUEs only in entry points.
 * Establishes that an entry point's stage globals are inputs that WGSL can have as parameters, and that it returns its
 * outputs as a struct. An array or a matrix has one of these for each location. No global starts as an infinity or a
 * NaN, since no constant of WGSL is one: the entry point stores those. */
#include "ir/rewrite.h"
#include "layout/signature.h"
#include "target/wgsl/passes.h"

#include <math.h>

enum { VERTEX = STAGE_BIT(STAGE_VERTEX), PIXEL = STAGE_BIT(STAGE_PIXEL), COMPUTE = STAGE_BIT(STAGE_COMPUTE) };

const WgslBuiltIn *wgsl_built_in(SystemValue system) {
    static const WgslBuiltIn built_ins[SYSTEM_COUNT] = {
        [SYSTEM_POSITION] = {"position", PIXEL, VERTEX, 0, false},
        [SYSTEM_CLIP_DISTANCE] = {"clip_distances", 0, VERTEX, EXTENSION_CLIP_DISTANCES, false},
        [SYSTEM_VERTEX_ID] = {"vertex_index", VERTEX, 0, 0, false},
        [SYSTEM_INSTANCE_ID] = {"instance_index", VERTEX, 0, 0, false},
        [SYSTEM_PRIMITIVE_ID] = {"primitive_index", PIXEL, 0, EXTENSION_PRIMITIVE_INDEX, false},
        [SYSTEM_DEPTH] = {"frag_depth", 0, PIXEL, 0, false},
        [SYSTEM_DEPTH_GREATER_EQUAL] = {"frag_depth", 0, PIXEL, 0, false},
        [SYSTEM_DEPTH_LESS_EQUAL] = {"frag_depth", 0, PIXEL, 0, false},
        [SYSTEM_IS_FRONT_FACE] = {"front_facing", PIXEL, 0, 0, false},
        [SYSTEM_SAMPLE_INDEX] = {"sample_index", PIXEL, 0, 0, false},
        [SYSTEM_COVERAGE] = {"sample_mask", PIXEL, PIXEL, 0, false},
        [SYSTEM_DISPATCH_THREAD_ID] = {"global_invocation_id", COMPUTE, 0, 0, false},
        [SYSTEM_GROUP_ID] = {"workgroup_id", COMPUTE, 0, 0, true},
        [SYSTEM_GROUP_THREAD_ID] = {"local_invocation_id", COMPUTE, 0, 0, false},
        [SYSTEM_GROUP_INDEX] = {"local_invocation_index", COMPUTE, 0, 0, false},
        [SYSTEM_GROUP_COUNT] = {"num_workgroups", COMPUTE, 0, 0, true},
        [SYSTEM_LANE_INDEX] = {"subgroup_invocation_id", COMPUTE | PIXEL, 0, EXTENSION_SUBGROUPS, false},
        [SYSTEM_LANE_COUNT] = {"subgroup_size", COMPUTE | PIXEL, 0, EXTENSION_SUBGROUPS, true},
        [SYSTEM_WAVE_INDEX] = {"subgroup_id", COMPUTE, 0, EXTENSION_SUBGROUPS, false},
        [SYSTEM_WAVE_COUNT] = {"num_subgroups", COMPUTE, 0, EXTENSION_SUBGROUPS, true},
    };
    return &built_ins[system];
}

bool wgsl_is_finite(const IrValue *constant) {
    for (uint32_t i = 0; i < constant->operand_count; i++)
        if (!wgsl_is_finite(constant->operands[i]))
            return false;
    return constant->op != IR_CONSTANT || constant->type->kind != IR_TYPE_SCALAR ||
           !scalar_is_float(constant->type->scalar) ||
           isfinite(number_to_double(constant->type->scalar, constant->number));
}

typedef struct Interface {
    IrModule *module;
    IrEntryPoint *entry_point;
    IrGlobalList declared;
    Array(IrField) outputs;
    IrValue *result;                 /* A variable, or NULL. */
    IrGlobal *systems[SYSTEM_COUNT]; /* The inputs that SYSTEM_VALUEs read. */
} Interface;

/* What one parameter or member passes of a value of this type. */
static const IrType *passed_type(IrModule *module, const IrVarying *varying, const IrType *type) {
    if (varying->builtin == SYSTEM_CLIP_DISTANCE)
        return type;
    while (type->kind > IR_TYPE_VECTOR)
        type = type->element;
    return varying->builtin && type->scalar == SCALAR_I32 ? ir_type_with_scalar(module, type, SCALAR_U32) : type;
}

static bool is_passed_whole(const IrField *field, const IrType *type) {
    return type->kind <= IR_TYPE_VECTOR || field->varying->builtin == SYSTEM_CLIP_DISTANCE;
}

static IrField part_of(const Interface *interface, IrField field, uint32_t index) {
    IrModule *module = interface->module;
    IrVarying *varying = arena_copy(module->arena, field.varying, sizeof *varying);
    if (varying->component != IR_UNSTATED)
        wgsl_refuse(module, field.location, "inputs or outputs that share a location");
    varying->location += (int32_t)index;
    field.varying = varying;
    field.type = passed_type(module, varying, field.type);
    if (varying->builtin && wgsl_built_in(varying->builtin)->name)
        field.name = wgsl_name(module, wgsl_built_in(varying->builtin)->name);
    return field;
}

static IrGlobal *add_input(Interface *interface, IrField field) {
    IrGlobal *input = ir_global_create(interface->module, field, SPACE_STAGE);
    input->role = ROLE_INPUT;
    ARRAY_PUSH(interface->module->arena, interface->entry_point->stage_globals, input);
    return input;
}

static IrValue *read_parts(Interface *interface, IrBuilder *builder, const IrField *field, const IrType *type,
                           uint32_t *next) {
    if (is_passed_whole(field, type))
        return ir_bitcast(builder,
                          ir_load(builder, add_input(interface, part_of(interface, *field, (*next)++))->pointer), type);
    IrValue **members = NEW_ARRAY(&interface->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = read_parts(interface, builder, field, type->element, next);
    return ir_construct(builder, type, members);
}

static void write_parts(const Interface *interface, IrBuilder *builder, const IrField *field, IrValue *value,
                        uint32_t *next) {
    if (is_passed_whole(field, value->type)) {
        IrValue *member = ir_access_member(builder, interface->result, (*next)++);
        ir_store(builder, member, ir_bitcast(builder, value, member->type->element));
        return;
    }
    for (uint32_t i = 0; i < value->type->count; i++)
        write_parts(interface, builder, field, ir_extract(builder, value, i), next);
}

static bool needs_copy(IrModule *module, const IrGlobal *global) {
    return passed_type(module, global->field.varying, global->field.type) != global->field.type;
}

static uint32_t part_count(const IrField *field) {
    return is_passed_whole(field, field->type) ? 1 : signature_location_count(field->type);
}

/* WGSL blends from exactly two outputs, at location 0 and of one type, and each states its index. */
static void pair_blend_sources(Interface *interface) {
    IrField *sources[2] = {0};
    uint32_t count = 0;
    ARRAY_EACH (i, interface->outputs) {
        IrField *output = &interface->outputs.items[i];
        if (output->varying->builtin)
            continue;
        sources[output->varying->blend_index > 0] = output;
        ((IrVarying *)output->varying)->blend_index = IR_UNSTATED;
        count++;
    }
    if (!sources[1])
        return;
    if (count != 2 || !sources[0] || sources[0]->type != sources[1]->type || sources[0]->varying->location ||
        sources[1]->varying->location)
        wgsl_refuse(interface->module, interface->entry_point->function->location,
                    "dual-source blending but from two outputs of one type at location 0");
    for (int32_t i = 0; i < 2; i++)
        ((IrVarying *)sources[i]->varying)->blend_index = i;
}

static void declare_outputs(Interface *interface, IrBuilder *builder) {
    IrModule *module = interface->module;
    IrFunction *function = interface->entry_point->function;
    bool has_position = false;
    ARRAY_EACH (i, interface->declared) {
        const IrField *field = &interface->declared.items[i]->field;
        for (uint32_t j = 0; interface->declared.items[i]->role == ROLE_OUTPUT && j < part_count(field); j++) {
            ARRAY_PUSH(module->arena, interface->outputs, part_of(interface, *field, j));
            has_position |= field->varying->builtin == SYSTEM_POSITION;
        }
    }
    if (interface->entry_point->stage == STAGE_VERTEX && !has_position)
        wgsl_refuse(module, function->location, "vertex shaders without a position");
    pair_blend_sources(interface);
    if (!interface->outputs.count)
        return;
    Name *name = wgsl_name(module, format_string(module->arena, "%s_output", function->name->text));
    function->result = ir_type_struct(module, name, interface->outputs.items, interface->outputs.count);
    interface->result = ir_variable(builder, function->result, wgsl_name(module, "out"));
}

/* Gives each of the declared globals the place that stands for it. */
static void place_globals(Interface *interface, IrBuilder *builder) {
    uint32_t member = 0;
    ARRAY_EACH (i, interface->declared) {
        const IrGlobal *global = interface->declared.items[i];
        const IrField *field = &global->field;
        IrValue **place = &global->pointer->replacement;
        bool is_output = global->role == ROLE_OUTPUT;
        builder->location = field->location;
        if (needs_copy(interface->module, global)) {
            *place = ir_variable(builder, field->type, field->name);
            if (!is_output)
                ir_store(builder, *place, read_parts(interface, builder, field, field->type, &(uint32_t){0}));
        } else {
            *place = is_output ? ir_access_member(builder, interface->result, member)
                               : add_input(interface, part_of(interface, *field, 0))->pointer;
        }
        member += is_output ? part_count(field) : 0;
    }
}

static void return_outputs(const Interface *interface, IrBuilder *builder, IrValue *terminator) {
    uint32_t member = 0;
    ARRAY_EACH (i, interface->declared) {
        const IrGlobal *global = interface->declared.items[i];
        if (global->role == ROLE_OUTPUT && needs_copy(interface->module, global))
            write_parts(interface, builder, &global->field, ir_load(builder, global->pointer->replacement), &member);
        else
            member += global->role == ROLE_OUTPUT;
    }
    ir_add_operands(interface->module, terminator, (IrValue *[]){ir_load(builder, interface->result)}, 1);
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Interface *interface = rewriter->state;
    if (instruction->op == IR_RETURN && interface->result)
        return_outputs(interface, &rewriter->builder, instruction);
    if (instruction->op != IR_SYSTEM_VALUE)
        return instruction;
    IrGlobal **input = &interface->systems[instruction->immediate];
    if (!*input) {
        IrVarying varying = ir_unstated_varying();
        varying.builtin = (SystemValue)instruction->immediate;
        IrField field = ir_field(NULL, instruction->type, instruction->location);
        field.varying = &varying;
        *input = add_input(interface, part_of(interface, field, 0));
    }
    return ir_load(&rewriter->builder, (*input)->pointer);
}

static void join(IrModule *module, IrEntryPoint *entry_point, IrGlobalList late) {
    IrFunction *function = entry_point->function;
    Interface interface = {module, entry_point, .declared = entry_point->stage_globals};
    entry_point->stage_globals = (IrGlobalList){0};
    IrRegion prologue = {0};
    IrBuilder builder = {.module = module, .region = &prologue, .location = function->location};
    ARRAY_EACH (i, late)
        ir_store(&builder, late.items[i]->pointer, late.items[i]->initializer);
    declare_outputs(&interface, &builder);
    place_globals(&interface, &builder);
    if (prologue.first) {
        prologue.last->next = function->body.first;
        function->body.first = prologue.first;
    }
    ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &interface}, module, function);
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    IrGlobalList late = {0};
    ARRAY_EACH (i, module->globals) {
        IrGlobal *global = module->globals.items[i];
        if (global->space <= SPACE_CONSTANT && global->initializer && !wgsl_is_finite(global->initializer)) {
            global->space = SPACE_PRIVATE;
            ARRAY_PUSH(&module->context->scratch, late, global);
        }
    }
    ARRAY_EACH (i, module->entry_points)
        join(module, module->entry_points.items[i], late);
    ARRAY_EACH (i, late)
        late.items[i]->initializer = NULL;
}

const Pass wgsl_join_interface = {"wgsl_join_interface", .run = run};
