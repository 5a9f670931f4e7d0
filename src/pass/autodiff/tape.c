/* How the reverse sweep gets at the primal's values. Outside loops a value waits in a variable, which costs nothing
 * once it is promoted. In a loop that takes memory for each round, so what can be computed again is. */
#include "analysis/memory.h"
#include "base/limits.h"
#include "ir/walk.h"
#include "pass/autodiff/transposer.h"

/* A longer chain of operations is cut by a tape, which also bounds the recursion. */
enum { LONGEST_RECOMPUTATION = 64 };

static IrValue *declare_tape(Transposer *transposer, const IrType *type, Loop *innermost) {
    Context *context = transposer->module->context;
    for (Loop *loop = innermost; loop; loop = loop->outer) {
        Location location = loop->control->location;
        if (!loop->rounds.most)
            report_fatal(context, location,
                         "a backward derivative must keep values from each iteration of this loop, whose count is "
                         "not known; bound it with [MaxIters(N)]");
        type = ir_type_array(transposer->module, type, loop->rounds.most);
        if (type->leaf_count > LIMIT_TYPE_SCALARS)
            report_fatal(context, location, "a backward derivative would keep more than %d values from this loop",
                         LIMIT_TYPE_SCALARS);
        loop->is_taped = true;
    }
    IrBuilder builder = {transposer->module, &transposer->tapes, .location = transposer->builder.location};
    return ir_variable(&builder, type, innermost ? name_from(&context->names, "tape") : NULL);
}

static IrValue *find_cell(IrBuilder *builder, IrValue *tape, const Loop *loop, bool is_reverse) {
    if (!loop)
        return tape;
    return ir_access(builder, find_cell(builder, tape, loop->outer, is_reverse),
                     is_reverse ? loop->reverse_round : loop->forward_round);
}

/* The reverse sweep. */

static IrValue *read_tape(IrBuilder *builder, IrValue *tape, const Loop *loop) {
    return ir_load(builder, find_cell(builder, tape, loop, true));
}

static bool can_load_again(const Transposer *transposer, const IrValue *load) {
    const IrValue *variable = pointer_variable(load->operands[0]);
    if (!variable)
        return pointer_is_read_only(load->operands[0]);
    const Fact *fact = fact_of(transposer, variable);
    return !fact->segment->loop && fact->epoch < fact_of(transposer, load)->epoch;
}

/* A target may round two copies of a computation differently, and the sweeps must not take different paths. */
static bool may_round_differently(const Fact *fact, const IrValue *value) {
    const IrType *source = value->operand_count ? value->operands[0]->type : NULL;
    if (!source || !ir_type_is_numeric(source) || !scalar_is_float(source->scalar))
        return false;
    return value->type->scalar == SCALAR_BOOL ? fact->steers : scalar_is_integer(value->type->scalar);
}

static bool is_recomputed(const Transposer *transposer, const Fact *fact, const IrValue *value) {
    if (value->op == IR_PARAMETER || value->op == IR_RESULT)
        return false;
    if (value->op == IR_LOAD ? !can_load_again(transposer, value)
                             : ir_has_trait(value, IR_TRAIT_READS | IR_TRAIT_WRITES | IR_TRAIT_CONVERGENT))
        return false;
    if (value->type->kind == IR_TYPE_POINTER || value->type->holds_resource)
        return true;
    return fact->segment->loop && transposer->recall_depth < LONGEST_RECOMPUTATION &&
           !may_round_differently(fact, value);
}

static IrValue *recompute(Transposer *transposer, IrBuilder *builder, const IrValue *value) {
    IrValue **operands = NEW_ARRAY(transposer->arena, IrValue *, value->operand_count);
    transposer->recall_depth++;
    for (uint32_t i = 0; i < value->operand_count; i++)
        operands[i] = recall(transposer, value->operands[i]);
    transposer->recall_depth--;
    builder->flags = value->flags;
    return ir_build(builder, value->op, value->type, value->immediate, operands, value->operand_count);
}

/* A loop's integer counter follows from the round. Returns NULL for any other value. */
static IrValue *recompute_counter(Transposer *transposer, IrBuilder *builder, const Fact *fact, const IrValue *value) {
    const Loop *loop = fact->segment->loop;
    if (value->op != IR_PARAMETER || !loop || fact->segment != fact_of(transposer, loop->control)->regions)
        return NULL;
    Induction induction = find_induction(loop->control, fact->position);
    if (!induction.next || !scalar_is_integer(value->type->scalar))
        return NULL;
    IrValue *round = ir_convert(builder, loop->reverse_round, value->type->scalar);
    IrValue *change = ir_binary(builder, IR_MULTIPLY, round, induction.next->operands[1]);
    return ir_binary(builder, induction.next->op, recall(transposer, induction.start), change);
}

static IrValue *hoist_variable(Transposer *transposer, Fact *fact, IrValue *variable) {
    if (fact->segment->loop)
        report_fatal(transposer->module->context, variable->location,
                     "a backward derivative needs this variable, which cannot be kept from inside a loop");
    fact->is_hoisted = true;
    return variable;
}

IrValue *recall(Transposer *transposer, IrValue *value) {
    Fact *fact = fact_of(transposer, value);
    if (!fact || fact->segment == &transposer->top)
        return value;
    if (value->op == IR_VARIABLE)
        return hoist_variable(transposer, fact, value);
    if (fact->recalled)
        return fact->recalled;
    IrBuilder builder = {transposer->module, &fact->segment->prologue, .location = value->location};
    fact->recalled = is_recomputed(transposer, fact, value) ? recompute(transposer, &builder, value)
                                                            : recompute_counter(transposer, &builder, fact, value);
    if (!fact->recalled) {
        fact->tape = declare_tape(transposer, value->type, fact->segment->loop);
        fact->recalled = read_tape(&builder, fact->tape, fact->segment->loop);
    }
    return fact->recalled;
}

IrValue *recall_entry(Transposer *transposer, Segment *segment) {
    segment->was_entered = declare_tape(transposer, ir_type_scalar(transposer->module, SCALAR_BOOL), segment->loop);
    ARRAY_PUSH(transposer->arena, segment->parent->child_flags, segment->was_entered);
    return read_tape(&transposer->builder, segment->was_entered, segment->loop);
}

IrValue *recall_last_round(Transposer *transposer, Loop *loop) {
    if (loop->rounds.is_exact)
        return ir_constant_u32(transposer->module, loop->rounds.most - 1);
    loop->last_round = declare_tape(transposer, ir_type_scalar(transposer->module, SCALAR_U32), loop->outer);
    return read_tape(&transposer->builder, loop->last_round, loop->outer);
}

/* The forward sweep. */

static void write_tape(IrBuilder *builder, IrValue *tape, const Loop *loop, IrValue *value) {
    if (tape)
        ir_store(builder, find_cell(builder, tape, loop, false), value);
}

static void record_values(const Transposer *transposer, IrBuilder *builder, IrValue *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const Fact *fact = fact_of(transposer, values[i]);
        if (fact)
            write_tape(builder, fact->tape, fact->segment->loop, values[i]);
    }
}

static IrValue *round_counter(const Loop *loop) {
    return ARRAY_LAST(ir_region(loop->control, IR_BODY)->parameters);
}

/* At the start of either region. A loop that overruns its stated bound gets wrong derivatives, but stays in its tapes.
 */
static void count_round(IrBuilder *builder, Loop *loop, uint32_t region) {
    if (region == IR_BODY) {
        IrValue *zero = ir_constant_u32(builder->module, 0);
        ir_add_parameter(builder->module, builder->region, zero->type);
        ir_add_operands(builder->module, loop->control, &zero, 1);
    }
    loop->forward_round = round_counter(loop);
    if (loop->is_taped && !loop->rounds.is_proven)
        loop->forward_round = ir_with_number(builder, IR_MINIMUM, loop->forward_round, loop->rounds.most - 1);
    if (region == IR_BODY)
        write_tape(builder, loop->last_round, loop->outer, loop->forward_round);
}

static void build_segments(Transposer *transposer, IrBuilder *builder, const Segment *first);

static void build_regions(Transposer *transposer, IrBuilder *builder, const IrValue *control) {
    IrRegion *outer = builder->region;
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        const Segment *segment = &fact_of(transposer, control)->regions[i];
        IrRegion *region = builder->region = ir_region(control, i);
        region->first = region->last = NULL;
        if (control->op == IR_LOOP && segment->loop->reverse_round)
            count_round(builder, segment->loop, i);
        record_values(transposer, builder, region->parameters.items, region->parameters.count);
        build_segments(transposer, builder, segment);
    }
    builder->region = outer;
    record_values(transposer, builder, control->control->results.items, control->control->results.count);
}

static void build_instruction(Transposer *transposer, IrBuilder *builder, const Loop *loop, IrValue *instruction) {
    const Fact *fact = fact_of(transposer, instruction);
    if (fact->is_tangent)
        return;
    builder->location = instruction->location;
    /* The tangents that control flow carries are left for the removal of dead code. */
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (is_tangent(transposer, instruction->operands[i]))
            instruction->operands[i] = ir_undefined(builder->module, instruction->operands[i]->type);
    if (instruction->op == IR_REPEAT && loop && loop->reverse_round) {
        IrValue *next = ir_with_number(builder, IR_ADD, round_counter(loop), 1);
        ir_add_operands(builder->module, instruction, &next, 1);
    }
    ir_append(fact->is_hoisted ? &(IrBuilder){builder->module, &transposer->tapes, .flags = 0} : builder, instruction);
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
        build_regions(transposer, builder, instruction);
    else
        write_tape(builder, fact->tape, loop, instruction);
}

static void build_segments(Transposer *transposer, IrBuilder *builder, const Segment *first) {
    for (const Segment *segment = first; segment; segment = segment->rest) {
        write_tape(builder, segment->was_entered, segment->loop, ir_constant(builder->module, SCALAR_BOOL, true));
        ARRAY_EACH (i, segment->child_flags)
            write_tape(builder, segment->child_flags.items[i], segment->loop,
                       ir_constant(builder->module, SCALAR_BOOL, false));
        ARRAY_EACH (i, segment->instructions)
            build_instruction(transposer, builder, segment->loop, segment->instructions.items[i]);
    }
}

void build_forward_sweep(Transposer *transposer, IrBuilder *builder) {
    build_segments(transposer, builder, &transposer->top);
    prepend_instructions(builder->region, &transposer->tapes);
}
