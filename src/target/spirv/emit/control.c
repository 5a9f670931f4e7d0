/* Regions as blocks, and the values that terminators carry as phis. */
#include "target/spirv/emit/emitter.h"

typedef struct Edge {
    Id block;
    IrValue *const *values;
} Edge;

/* A block that several may lead to. */
typedef struct Join {
    Id label;
    Array(Edge) edges;
} Join;

struct Construct {
    const IrValue *control;
    Join merge;
    Join next; /* A loop's continuing region, or the case that a FALLTHROUGH enters. */
};

static void begin_block(Emitter *emitter, Id label) {
    PERFORM(emitter, SpvOpLabel, label);
    emitter->block = label;
    emitter->block_start = emitter->bound;
}

/* A loop's header holds as much of the body as comes before its first branch. */
static void put_loop_merge(Emitter *emitter) {
    const Construct *loop = emitter->open_header;
    if (!loop)
        return;
    uint32_t flags = loop->control->flags;
    uint32_t hint = flags & IR_FLAG_UNROLL      ? SpvLoopControlUnroll
                    : flags & IR_FLAG_KEEP_LOOP ? SpvLoopControlDontUnroll
                                                : 0;
    PERFORM(emitter, SpvOpLoopMerge, loop->merge.label, loop->next.label, hint);
    emitter->open_header = NULL;
}

static void branch(Emitter *emitter, Id label) {
    put_loop_merge(emitter);
    PERFORM(emitter, SpvOpBranch, label);
    emitter->block = 0;
}

static void leave_header(Emitter *emitter) {
    if (emitter->open_header) {
        Id body = new_id(emitter);
        branch(emitter, body);
        begin_block(emitter, body);
    }
}

void end_block(Emitter *emitter, SpvOp op, const uint32_t *words, size_t count) {
    leave_header(emitter);
    if (op == SpvOpReturn && emitter->usage.is_rasterizer_ordered)
        put(emitter, SECTION_BODY, SpvOpEndInvocationInterlockEXT, NULL, 0);
    put(emitter, SECTION_BODY, op, words, count);
    emitter->block = 0;
}

/* From the current block. Returns the label to go to. */
static Id add_edge(Emitter *emitter, Join *join, IrValue *const *values) {
    ARRAY_PUSH(emitter->arena, join->edges, (Edge){emitter->block, values});
    return join->label;
}

static Id add_jump(Emitter *emitter, const IrValue *jump) {
    Construct *target = emitter->constructs.items[jump->target->note];
    return add_edge(emitter, jump->op == IR_EXIT ? &target->merge : &target->next, jump->operands);
}

static Id joined_value(Emitter *emitter, const Join *join, uint32_t index, const IrType *type) {
    if (!join->edges.count)
        return undefined_id(emitter, type);
    uint32_t first = emitter->operands.count;
    Id only = value_id(emitter, join->edges.items[0].values[index]);
    ARRAY_EACH (i, join->edges) {
        Id value = value_id(emitter, join->edges.items[i].values[index]);
        only = value == only ? only : 0;
        push_operand(emitter, value);
        push_operand(emitter, join->edges.items[i].block);
    }
    if (only) {
        emitter->operands.count = first;
        return only;
    }
    Id phi_type = type_id(emitter, type);
    return compute(emitter, SpvOpPhi, phi_type, POPPED(emitter, first));
}

static void begin_join(Emitter *emitter, const Join *join, IrValueList receivers) {
    begin_block(emitter, join->label);
    ARRAY_EACH (i, receivers)
        emitter->value_ids[receivers.items[i]->id] = joined_value(emitter, join, i, receivers.items[i]->type);
}

static uint32_t selection_hint(const IrValue *control) {
    return control->flags & IR_FLAG_FLATTEN       ? SpvSelectionControlFlatten
           : control->flags & IR_FLAG_KEEP_BRANCH ? SpvSelectionControlDontFlatten
                                                  : 0;
}

static bool is_bare_exit(const IrRegion *region, const IrValue *control) {
    return region->first->op == IR_EXIT && region->first->target == control && !region->parameters.count;
}

static bool is_bare_jump(const IrRegion *region, const IrValue *control) {
    return (region->first->op == IR_EXIT || region->first->op == IR_CONTINUE) && region->first->target != control;
}

static const IrValue *emit_until_terminator(Emitter *emitter, const IrRegion *region);

static void emit_terminator(Emitter *emitter, const IrValue *terminator) {
    switch (terminator->op) {
    case IR_EXIT:
    case IR_CONTINUE:
    case IR_FALLTHROUGH: branch(emitter, add_jump(emitter, terminator)); break;
    case IR_UNREACHABLE: end_block(emitter, SpvOpUnreachable, NULL, 0); break;
    case IR_RETURN:
        if (terminator->operand_count)
            end_block(emitter, SpvOpReturnValue, (Id[]){operand_id(emitter, terminator, 0)}, 1);
        else
            end_block(emitter, SpvOpReturn, NULL, 0);
        break;
    default: emit_instruction(emitter, terminator);
    }
}

/* A conditional break or continue needs no construct: the other arm just goes on. */
static void emit_conditional_jump(Emitter *emitter, const IrValue *control, uint32_t jumping_arm) {
    Id labels[2];
    labels[jumping_arm] = add_jump(emitter, ir_region(control, jumping_arm)->first);
    labels[!jumping_arm] = new_id(emitter);
    put_loop_merge(emitter);
    PERFORM(emitter, SpvOpBranchConditional, operand_id(emitter, control, 0), labels[IR_THEN], labels[IR_ELSE]);
    begin_block(emitter, labels[!jumping_arm]);
    const IrValue *terminator = emit_until_terminator(emitter, ir_region(control, !jumping_arm));
    if (terminator && terminator->op == IR_EXIT && terminator->target == control) {
        ARRAY_EACH (i, control->control->results)
            emitter->value_ids[control->control->results.items[i]->id] = operand_id(emitter, terminator, i);
    } else if (terminator) {
        emit_terminator(emitter, terminator);
    }
}

static void emit_if(Emitter *emitter, Construct *construct) {
    const IrValue *control = construct->control;
    uint32_t empty_arm = is_bare_exit(ir_region(control, IR_ELSE), control)   ? IR_ELSE
                         : is_bare_exit(ir_region(control, IR_THEN), control) ? IR_THEN
                                                                              : 2;
    Id labels[2];
    leave_header(emitter);
    for (uint32_t i = 0; i < 2; i++)
        labels[i] = i == empty_arm ? add_jump(emitter, ir_region(control, i)->first) : new_id(emitter);
    PERFORM(emitter, SpvOpSelectionMerge, construct->merge.label, selection_hint(control));
    PERFORM(emitter, SpvOpBranchConditional, operand_id(emitter, control, 0), labels[IR_THEN], labels[IR_ELSE]);
    for (uint32_t i = 0; i < 2; i++) {
        if (i != empty_arm) {
            begin_block(emitter, labels[i]);
            emit_region(emitter, ir_region(control, i));
        }
    }
}

/* A switch with nothing but a default, which any depth of branches may break from. */
static void emit_block(Emitter *emitter, Construct *construct) {
    leave_header(emitter);
    Id body = new_id(emitter);
    PERFORM(emitter, SpvOpSelectionMerge, construct->merge.label, 0);
    PERFORM(emitter, SpvOpSwitch, u32_id(emitter, 0), body);
    begin_block(emitter, body);
    emit_region(emitter, ir_region(construct->control, 0));
}

static void put_switch(Emitter *emitter, const IrValue *control, const Id *labels) {
    const IrValue *selector = control->operands[0];
    uint32_t first = emitter->operands.count;
    push_operand(emitter, value_id(emitter, selector));
    push_operand(emitter, 0);
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        const IrRegion *region = ir_region(control, i);
        if (region->is_default)
            emitter->operands.items[first + 1] = labels[i];
        for (uint32_t j = 0; j < region->labels.count && !region->is_default; j++) {
            Number number = number_from_bits(selector->type->scalar, region->labels.items[j]);
            push_operand(emitter, (uint32_t)number);
            if (scalar_bits(selector->type->scalar) == 64)
                push_operand(emitter, (uint32_t)(number >> 32));
            push_operand(emitter, labels[i]);
        }
    }
    put(emitter, SECTION_BODY, SpvOpSwitch, POPPED(emitter, first));
}

static void emit_switch(Emitter *emitter, Construct *construct) {
    const IrValue *control = construct->control;
    uint32_t count = control->control->region_count;
    Id *labels = NEW_ARRAY(emitter->arena, Id, count + 1);
    leave_header(emitter);
    for (uint32_t i = 0; i < count; i++) {
        const IrRegion *region = ir_region(control, i);
        bool is_entered_from_above = i && ir_region(control, i - 1)->last->op == IR_FALLTHROUGH;
        bool is_empty = region->is_default && is_bare_exit(region, control) && !is_entered_from_above;
        labels[i] = is_empty ? add_jump(emitter, region->first) : new_id(emitter);
    }
    PERFORM(emitter, SpvOpSelectionMerge, construct->merge.label, selection_hint(control));
    put_switch(emitter, control, labels);
    Edge from_header = {emitter->block, control->operands + 1};
    for (uint32_t i = 0; i < count; i++) {
        const IrRegion *region = ir_region(control, i);
        Join start = construct->next;
        start.label = labels[i];
        construct->next = (Join){.label = labels[i + 1]};
        if (labels[i] == construct->merge.label)
            continue;
        if (region->is_default || region->labels.count)
            ARRAY_PUSH(emitter->arena, start.edges, from_header);
        begin_join(emitter, &start, region->parameters);
        emit_region(emitter, region);
    }
}

static void emit_loop(Emitter *emitter, Construct *construct) {
    enum { PHI_LENGTH = 7, PHI_BACK_EDGE = 5 };
    const IrValue *control = construct->control;
    IrValueList parameters = ir_region(control, IR_BODY)->parameters;
    Id entry = emitter->block, header = new_id(emitter);
    construct->next.label = new_id(emitter);
    branch(emitter, header);
    begin_block(emitter, header);
    uint32_t first_phi = emitter->sections[SECTION_BODY].count;
    ARRAY_EACH (i, parameters) {
        Id type = type_id(emitter, parameters.items[i]->type);
        emitter->value_ids[parameters.items[i]->id] =
            COMPUTE(emitter, SpvOpPhi, type, operand_id(emitter, control, i), entry, 0, 0);
    }
    emitter->open_header = construct;
    emit_region(emitter, ir_region(control, IR_BODY));

    const IrRegion *continuing = ir_region(control, IR_CONTINUING);
    begin_join(emitter, &construct->next, continuing->parameters);
    emitter->continuing_depth++;
    const IrValue *repeat = emit_until_terminator(emitter, continuing);
    emitter->continuing_depth--;
    ARRAY_EACH (i, parameters) {
        Id value = repeat && repeat->op == IR_REPEAT ? operand_id(emitter, repeat, i)
                                                     : undefined_id(emitter, parameters.items[i]->type);
        uint32_t *back_edge = &emitter->sections[SECTION_BODY].items[first_phi + i * PHI_LENGTH + PHI_BACK_EDGE];
        back_edge[0] = value;
        back_edge[1] = emitter->block;
    }
    branch(emitter, header);
}

static void emit_control(Emitter *emitter, IrValue *control) {
    for (uint32_t i = 0; control->op == IR_IF && i < 2; i++) {
        if (is_bare_jump(ir_region(control, i), control)) {
            emit_conditional_jump(emitter, control, i);
            return;
        }
    }
    Construct construct = {control, .merge.label = new_id(emitter)};
    control->note = emitter->constructs.count;
    ARRAY_PUSH(emitter->arena, emitter->constructs, &construct);
    switch (control->op) {
    case IR_IF: emit_if(emitter, &construct); break;
    case IR_BLOCK: emit_block(emitter, &construct); break;
    case IR_SWITCH: emit_switch(emitter, &construct); break;
    default: emit_loop(emitter, &construct);
    }
    emitter->constructs.count--;
    begin_join(emitter, &construct.merge, control->control->results);
}

/* Returns the terminator, or NULL if the block ended before it. */
static const IrValue *emit_until_terminator(Emitter *emitter, const IrRegion *region) {
    for (IrValue *instruction = region->first; emitter->block; instruction = instruction->next) {
        emitter->location = instruction->location;
        if (emitter->options->vulkan.debug_level >= DEBUG_LINE)
            (emitter->debug.set ? describe_line : put_line)(emitter);
        if (ir_has_trait(instruction, IR_TRAIT_ENDS))
            return instruction;
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
            emit_control(emitter, instruction);
        else
            emit_instruction(emitter, instruction);
    }
    return NULL;
}

void emit_region(Emitter *emitter, const IrRegion *region) {
    const IrValue *terminator = emit_until_terminator(emitter, region);
    if (terminator)
        emit_terminator(emitter, terminator);
}
