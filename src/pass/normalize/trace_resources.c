/* Needs promote_variables, propagate_markers, remove_dead_code and narrow_loads.
 * Establishes that each handle is a HEAP_HANDLE or a load from a resource global, or reports where one is not.
 *
 * A result or a parameter that is a handle becomes two numbers: which source it is from, and its index there. Those
 * that flow into each other share a set of sources. A use loads the handle again, in a switch if there are several. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/normalize/passes.h"

enum { HEAP_SOURCE = 0 /* A global's number is its id plus 1. */ };

/* A handle that is a result or a region's parameter. Its note is the index of this. */
typedef struct Choice {
    IrValue *code;             /* The two numbers. */
    uint32_t leader;           /* Of its set, which has the rest. */
    Array(IrValue *) examples; /* One handle from each source. */
    uint16_t flags;
} Choice;

typedef struct Arrival {
    uint32_t choice;
    IrValue *handle;
} Arrival;

typedef struct Tracer {
    IrModule *module;
    Arena *arena;
    Array(Choice) choices;
    Array(Arrival) arrivals;
} Tracer;

static bool is_handle(const IrValue *value) {
    return value->type->kind == IR_TYPE_RESOURCE;
}

static bool is_choice(const IrValue *value) {
    return is_handle(value) && (value->op == IR_RESULT || value->op == IR_PARAMETER) && value->note;
}

static bool is_traced(const IrValue *handle) {
    return handle->op == IR_HEAP_HANDLE || handle_global(handle);
}

static uint32_t source_of(const IrValue *handle) {
    return handle->op == IR_HEAP_HANDLE ? HEAP_SOURCE : handle_global(handle)->id + 1;
}

static Choice *find_leader(const Tracer *tracer, uint32_t index) {
    Choice *choices = tracer->choices.items;
    while (choices[index].leader != index)
        index = choices[index].leader = choices[choices[index].leader].leader;
    return &choices[index];
}

/* Finding the choices and their sources. */

static void report_untraced(const Tracer *tracer, const IrValue *use, const IrValue *handle) {
    report_error(tracer->module->context, use->location,
                 handle->op == IR_UNDEFINED || is_choice(handle) ? "this resource is used before it is assigned"
                                                                 : "cannot tell which global resource is used here");
}

static void add_choices(Tracer *tracer, IrValueList receivers, IrValueList jumps, IrValue *const *first_values) {
    ARRAY_EACH (i, receivers) {
        if (!is_handle(receivers.items[i]))
            continue;
        uint32_t choice = receivers.items[i]->note = tracer->choices.count;
        ARRAY_PUSH(tracer->arena, tracer->choices, (Choice){.leader = choice});
        if (first_values)
            ARRAY_PUSH(tracer->arena, tracer->arrivals, (Arrival){choice, first_values[i]});
        ARRAY_EACH (j, jumps)
            ARRAY_PUSH(tracer->arena, tracer->arrivals, (Arrival){choice, jumps.items[j]->operands[i]});
    }
}

static bool passes_operands_on(const IrValue *instruction) {
    return ir_is_jump(instruction) || ir_has_trait(instruction, IR_TRAIT_CONTROL);
}

static void scan(void *state, IrValue *instruction) {
    Tracer *tracer = state;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrValue *operand = instruction->operands[i];
        if (!operand->type->holds_resource ||
            (operand->op == IR_UNDEFINED && is_handle(operand) && passes_operands_on(instruction)))
            continue;
        if (operand->op == IR_INLINE_SPIRV && instruction->op > IR_STORE) /* An acceleration structure. */
            continue;
        if (!is_handle(operand) || !(is_choice(operand) || is_traced(operand)) || instruction->op == IR_STORE ||
            instruction->op == IR_RETURN)
            report_untraced(tracer, instruction, operand);
    }
    for (uint32_t i = 0; i < ir_region_count(instruction); i++) {
        const IrRegion *region = ir_region(instruction, i);
        bool is_switch = instruction->op == IR_SWITCH;
        add_choices(tracer, region->parameters, region->entries,
                    is_switch || i == IR_BODY ? instruction->operands + is_switch : NULL);
    }
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
        add_choices(tracer, instruction->control->results, instruction->control->exits, NULL);
}

static void gather_sources(Tracer *tracer) {
    ARRAY_EACH (i, tracer->arrivals) {
        Arrival arrival = tracer->arrivals.items[i];
        if (is_choice(arrival.handle))
            find_leader(tracer, arrival.handle->note)->leader = find_leader(tracer, arrival.choice)->leader;
    }
    Map known = {0};
    ARRAY_EACH (i, tracer->arrivals) {
        IrValue *handle = tracer->arrivals.items[i].handle;
        if (!is_traced(handle))
            continue;
        Choice *set = find_leader(tracer, tracer->arrivals.items[i].choice);
        set->flags |= handle->flags & IR_FLAG_NON_UNIFORM;
        uint64_t key = (uint64_t)set->leader << 32 | source_of(handle);
        if (!map_get(&known, key)) {
            map_put(tracer->arena, &known, key, handle);
            ARRAY_PUSH(tracer->arena, set->examples, handle);
        }
    }
}

/* Handles as numbers. The indices of nested arrays are the digits of one number. */

static const IrType *code_type(IrModule *module) {
    return ir_type_vector(module, SCALAR_U32, 2);
}

static IrValue *join_indices(IrBuilder *builder, const IrValue *pointer) {
    if (pointer->op != IR_ACCESS)
        return ir_constant_u32(builder->module, 0);
    IrValue *count = ir_constant_u32(builder->module, pointer->operands[0]->type->element->count);
    IrValue *outer = ir_binary(builder, IR_MULTIPLY, join_indices(builder, pointer->operands[0]), count);
    return ir_binary(builder, IR_ADD, outer, ir_convert(builder, pointer->operands[1], SCALAR_U32));
}

static IrValue *split_index(IrBuilder *builder, IrValue *example, IrValue *index) {
    if (example->op != IR_ACCESS)
        return example;
    IrValue *whole = example->operands[0];
    if (whole->op != IR_ACCESS)
        return ir_access(builder, whole, index);
    IrValue *count = ir_constant_u32(builder->module, whole->type->element->count);
    whole = split_index(builder, whole, ir_binary(builder, IR_DIVIDE, index, count));
    return ir_access(builder, whole, ir_binary(builder, IR_REMAINDER, index, count));
}

static IrValue *encode(const Tracer *tracer, IrBuilder *builder, const IrValue *handle) {
    if (is_choice(handle))
        return ir_resolve(tracer->choices.items[handle->note].code);
    if (handle->op == IR_UNDEFINED)
        return ir_undefined(builder->module, code_type(builder->module));
    IrValue *index = handle->op == IR_HEAP_HANDLE ? handle->operands[0] : join_indices(builder, handle->operands[0]);
    IrValue *numbers[] = {ir_constant_u32(builder->module, source_of(handle)), index};
    return ir_construct(builder, code_type(builder->module), numbers);
}

static IrValue *decode(IrBuilder *builder, const Choice *set, const IrValue *example, IrValue *code) {
    IrValue *operand = ir_extract(builder, code, 1);
    if (example->op == IR_LOAD)
        operand = split_index(builder, example->operands[0], operand);
    IrValue *handle = IR_BUILD(builder, example->op, example->type, 0, operand);
    handle->flags = operand->op == IR_GLOBAL ? 0 : set->flags;
    return handle;
}

/* The rewrite. Choices, and pointers made from them, leave the function but are still what their users refer to. */

static const IrValue *find_choice(const IrValue *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrValue *root = ir_pointer_root(instruction->operands[i]);
        if (is_pointer_from_handle(root))
            root = root->operands[0];
        if (is_choice(root))
            return root;
    }
    return NULL;
}

static IrValue *substitute(IrRewriter *rewriter, IrValue *value, const IrValue *choice, IrValue *handle) {
    IrValue *copy = ir_value_create(rewriter->builder.module, value->op, value->type, value->operand_count);
    copy->immediate = value->immediate;
    copy->flags = value->flags;
    copy->location = value->location;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        IrValue *operand = value->operands[i];
        if (operand->type->kind == IR_TYPE_POINTER && find_choice(operand) == choice)
            operand = ir_append(&rewriter->builder, substitute(rewriter, operand, choice, handle));
        copy->operands[i] = operand == choice ? handle : operand;
    }
    return copy;
}

static IrValue *build_use(IrRewriter *rewriter, IrValue *use) {
    const Tracer *tracer = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    const IrValue *choice = find_choice(use);
    if (!choice)
        return ir_append(builder, use);
    const Choice *set = find_leader(tracer, choice->note);
    if (!set->examples.count) {
        report_untraced(tracer, use, choice);
        return ir_undefined(builder->module, use->type);
    }
    IrValue *code = encode(tracer, builder, choice), *source = ir_extract(builder, code, 0);
    if (set->examples.count == 1)
        return build_use(rewriter,
                         substitute(rewriter, use, choice, decode(builder, set, set->examples.items[0], code)));
    IrRegion *outer = builder->region;
    IrValue *branch = ir_control(builder, IR_SWITCH, set->examples.count, &source, 1);
    bool has_result = use->type->kind != IR_TYPE_VOID;
    ARRAY_EACH (i, set->examples) {
        const IrValue *example = set->examples.items[i];
        builder->region = ir_region(branch, i);
        builder->region->is_default = i == set->examples.count - 1;
        if (!builder->region->is_default)
            ARRAY_PUSH(builder->module->arena, builder->region->labels, source_of(example));
        IrValue *result = build_use(rewriter, substitute(rewriter, use, choice, decode(builder, set, example, code)));
        ir_terminate(builder, IR_EXIT, branch, &result, has_result);
    }
    builder->region = outer;
    return has_result ? ir_add_result(builder->module, branch, use->type) : NULL;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    if (passes_operands_on(instruction)) {
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (is_handle(instruction->operands[i]))
                instruction->operands[i] = encode(rewriter->state, &rewriter->builder, instruction->operands[i]);
        return instruction;
    }
    if (!find_choice(instruction))
        return instruction;
    return instruction->type->kind == IR_TYPE_POINTER ? NULL : build_use(rewriter, instruction);
}

static void receive_codes(Tracer *tracer, IrValueList receivers) {
    ARRAY_EACH (i, receivers) {
        IrValue *choice = receivers.items[i];
        if (!is_handle(choice))
            continue;
        IrValue *code = ir_value_create(tracer->module, choice->op, code_type(tracer->module), 0);
        code->target = choice->target;
        code->order = choice->order;
        code->replacement = choice->replacement;
        choice->replacement = NULL;
        receivers.items[i] = tracer->choices.items[choice->note].code = code;
    }
}

static void enter(IrRewriter *rewriter, IrValue *control, uint32_t index) {
    receive_codes(rewriter->state, ir_region(control, index)->parameters);
}

static void finish(IrRewriter *rewriter, IrValue *control) {
    receive_codes(rewriter->state, control->control->results);
    ir_close_control(&rewriter->builder, control);
}

static void run(IrModule *module, IrFunction *function) {
    Tracer tracer = {.module = module, .arena = &module->context->scratch};
    ARRAY_PUSH(tracer.arena, tracer.choices, (Choice){0});
    ARRAY_EACH (i, function->body.parameters)
        function->body.parameters.items[i]->note = 0;
    uint32_t earlier_errors = module->context->error_count;
    ir_walk(&function->body, scan, &tracer);
    if (tracer.choices.count == 1 || module->context->error_count != earlier_errors)
        return;
    gather_sources(&tracer);
    ir_rewrite_function(&(IrRewriter){.visit = visit, .enter = enter, .finish = finish, .state = &tracer}, module,
                        function);
    run_pass_on_function(module, function, &remove_dead_code);
}

const Pass trace_resources = {"trace_resources", .run_on_function = run};
