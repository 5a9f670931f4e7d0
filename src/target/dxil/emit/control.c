/* Regions as basic blocks, and what their jumps carry as phis. */
#include "target/dxil/emit/emitter.h"

/* A control instruction whose regions are being emitted. Its note is its depth. */
struct DxFrame {
    const IrValue *control;
    DxFrame *outer;
    LlvmBlock *starts, *after; /* The first has a block for each region. */
    uint32_t region;
    bool has_waves; /* In the region so far. */
    bool is_left;
};

void dx_note_wave_operation(DxEmitter *emitter) {
    if (emitter->frame)
        emitter->frame->has_waves = true;
}

static void add_edge(DxEmitter *emitter, LlvmBlock *target, IrValue *const *values, uint32_t count) {
    LlvmValues scalars = {0};
    dx_append_scalars(emitter, &scalars, values, count);
    llvm_add_edge(&emitter->code, target, scalars.items, scalars.count);
}

static void start_block(DxEmitter *emitter, LlvmBlock *block, IrValueList receivers, bool awaits_edges) {
    LlvmValue **scalars = llvm_start_block(&emitter->code, block, awaits_edges);
    ARRAY_EACH (i, receivers) {
        emitter->scalars[receivers.items[i]->id] = scalars;
        scalars += dx_contents(emitter, receivers.items[i]->type)->count;
    }
}

static bool leaves(const IrValue *terminator, const DxFrame *frame) {
    return !ir_is_jump(terminator) || terminator->target->note < frame->control->note ||
           (terminator->target == frame->control && terminator->op == IR_EXIT);
}

/* Notes what the terminator leaves, and returns the block where a jump leads. */
static LlvmBlock *depart(DxEmitter *emitter, const IrValue *terminator) {
    for (DxFrame *frame = emitter->frame; frame; frame = frame->outer) {
        frame->is_left |= leaves(terminator, frame);
        if (!ir_is_jump(terminator) || terminator->target != frame->control)
            continue;
        if (terminator->op == IR_EXIT)
            return frame->after;
        return &frame->starts[terminator->op == IR_REPEAT ? IR_BODY : frame->region + 1];
    }
    return NULL;
}

/* Code that can only go on to leave a loop is no part of that loop to a driver, which would run its wave operations
 * once for all the lanes, whichever round they left in. This gives the loop that must be made to hold them, or NULL. */
static const DxFrame *loop_to_stay_in(const DxEmitter *emitter, const IrValue *terminator) {
    bool has_waves = false;
    for (const DxFrame *frame = emitter->frame; frame && leaves(terminator, frame); frame = frame->outer) {
        if (frame->control->op == IR_LOOP)
            return frame->region == IR_BODY && (has_waves || (frame == emitter->frame && frame->has_waves)) ? frame
                                                                                                            : NULL;
        has_waves |= frame->has_waves;
    }
    return NULL;
}

/* True, but read from the variable by which drivers know this idiom, so that it is not folded. */
static LlvmValue *break_condition(DxEmitter *emitter) {
    LlvmBuilder *code = &emitter->code;
    LlvmValue *zero = dx_i32(emitter, 0);
    if (!emitter->break_condition) {
        LlvmType *type = llvm_type(code->module, LLVM_ARRAY, 1, emitter->i32);
        LlvmGlobal *global = emitter->break_condition = llvm_global(code->module, "dx.break.cond", type, 0);
        global->is_internal = global->is_constant = true;
        global->initializer = llvm_constant(code->module, LLVM_AGGREGATE, type, &zero, 1);
    }
    code->is_in_prologue = true;
    LlvmValue *pointer = llvm_element_pointer(code, LLVM_LIST(LlvmValue, emitter->break_condition->value, zero, zero));
    LlvmValue *condition =
        llvm_compare(code, LLVM_EQUAL, llvm_share(code, LLVM_LOAD, 0, emitter->i32, &pointer, 1), zero);
    code->is_in_prologue = false;
    return condition;
}

/* Adds a way round the loop that is never taken. */
static void stay_in_loop(DxEmitter *emitter, const DxFrame *loop) {
    LlvmBlock *targets[] = {NEW(emitter->arena, LlvmBlock), &loop->starts[IR_CONTINUING]};
    IrValueList parameters = ir_region(loop->control, IR_CONTINUING)->parameters;
    LlvmValues zeros = {0};
    ARRAY_EACH (i, parameters) {
        LlvmValue **scalars = dx_zeros(emitter, parameters.items[i]->type);
        for (uint32_t j = 0; j < dx_contents(emitter, parameters.items[i]->type)->count; j++)
            ARRAY_PUSH(emitter->arena, zeros, scalars[j]);
    }
    llvm_add_edge(&emitter->code, targets[0], NULL, 0);
    llvm_add_edge(&emitter->code, targets[1], zeros.items, zeros.count);
    llvm_terminate(&emitter->code, LLVM_BRANCH, LLVM_LIST(LlvmValue, break_condition(emitter)), targets);
    llvm_start_block(&emitter->code, targets[0], false);
}

static void attach_hint(DxEmitter *emitter, LlvmValue *branch, const IrValue *control) {
    LlvmModule *llvm = &emitter->llvm;
    if (control->op == IR_LOOP && control->flags & IR_FLAG_KEEP_LOOP) {
        LlvmNode *hint = llvm_list_node(llvm, LLVM_LIST(LlvmNode, llvm_string_node(llvm, "llvm.loop.unroll.disable")));
        branch->attachment = LLVM_LOOP_HINT;
        branch->node = llvm_distinct_node(llvm, &hint, 1);
    } else if (control->op != IR_LOOP && control->flags & (IR_FLAG_KEEP_BRANCH | IR_FLAG_FLATTEN)) {
        LlvmNode *name = llvm_string_node(llvm, llvm->attachment_names[LLVM_BRANCH_HINT]);
        LlvmNode *hint = llvm_constant_node(llvm, dx_i32(emitter, control->flags & IR_FLAG_KEEP_BRANCH ? 1 : 2));
        branch->attachment = LLVM_BRANCH_HINT;
        branch->node = llvm_distinct_node(llvm, LLVM_LIST(LlvmNode, name, hint));
    }
}

static void emit_terminator(DxEmitter *emitter, IrValue *terminator) {
    const DxFrame *loop = loop_to_stay_in(emitter, terminator);
    if (loop)
        stay_in_loop(emitter, loop);
    LlvmBlock *target = depart(emitter, terminator);
    if (target) {
        add_edge(emitter, target, terminator->operands, terminator->operand_count);
        LlvmValue *branch = llvm_terminate(&emitter->code, LLVM_BRANCH, NULL, 0, &target);
        if (terminator->op == IR_REPEAT)
            attach_hint(emitter, branch, terminator->target);
        return;
    }
    if (ir_has_trait(terminator, IR_TRAIT_WRITES))
        dx_emit_instruction(emitter, terminator);
    if (terminator->op == IR_IGNORE_HIT || terminator->op == IR_ACCEPT_HIT_AND_END_SEARCH)
        llvm_terminate(&emitter->code, LLVM_UNREACHABLE, NULL, 0, NULL);
    else
        dx_emit_return(emitter,
                       terminator->op == IR_RETURN && terminator->operand_count ? terminator->operands[0] : NULL);
}

/* An arm that only jumps needs no block, unless both would lead to the same one. */
static void enter_if(DxEmitter *emitter, const DxFrame *frame) {
    LlvmBlock *targets[2] = {0};
    for (uint32_t i = 0; i < 2; i++) {
        const IrValue *first = ir_region(frame->control, i)->first;
        LlvmBlock *direct = ir_is_jump(first) && !loop_to_stay_in(emitter, first) ? depart(emitter, first) : NULL;
        bool is_direct = direct && direct != targets[0];
        targets[i] = is_direct ? direct : &frame->starts[i];
        add_edge(emitter, targets[i], first->operands, is_direct ? first->operand_count : 0);
    }
    LlvmValue **condition = dx_scalars(emitter, frame->control->operands[0]);
    attach_hint(emitter, llvm_terminate(&emitter->code, LLVM_BRANCH, condition, 1, targets), frame->control);
}

static void enter_switch(DxEmitter *emitter, const DxFrame *frame) {
    const IrValue *control = frame->control;
    LlvmValue *selector = dx_scalar(emitter, control->operands[0]);
    LlvmValues operands = {0};
    Array(LlvmBlock *) targets = {0};
    ARRAY_PUSH(emitter->arena, operands, selector);
    ARRAY_PUSH(emitter->arena, targets, NULL);
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        const IrRegion *region = ir_region(control, i);
        if (region->is_default) {
            targets.items[0] = &frame->starts[i];
            continue;
        }
        ARRAY_EACH (j, region->labels) {
            ARRAY_PUSH(emitter->arena, operands, llvm_number(&emitter->llvm, selector->type, region->labels.items[j]));
            ARRAY_PUSH(emitter->arena, targets, &frame->starts[i]);
        }
    }
    ARRAY_EACH (i, targets)
        add_edge(emitter, targets.items[i], control->operands + 1, control->operand_count - 1);
    attach_hint(emitter, llvm_terminate(&emitter->code, LLVM_SWITCH, operands.items, operands.count, targets.items),
                control);
}

static void enter_control(DxEmitter *emitter, const DxFrame *frame) {
    const IrValue *control = frame->control;
    if (control->op == IR_IF) {
        enter_if(emitter, frame);
    } else if (control->op == IR_SWITCH) {
        enter_switch(emitter, frame);
    } else if (control->op == IR_LOOP) {
        add_edge(emitter, frame->starts, control->operands, control->operand_count);
        llvm_terminate(&emitter->code, LLVM_BRANCH, NULL, 0, &frame->starts);
    }
}

static void emit_control(DxEmitter *emitter, IrValue *control) {
    uint32_t count = control->control->region_count;
    LlvmBlock *blocks = NEW_ARRAY(emitter->arena, LlvmBlock, count + 1);
    DxFrame frame = {control, emitter->frame, .starts = blocks, .after = blocks + count};
    control->note = frame.outer ? frame.outer->control->note + 1 : 0;
    emitter->frame = &frame;
    enter_control(emitter, &frame);
    bool has_waves = false;
    for (; frame.region < count; frame.region++) {
        const IrRegion *region = ir_region(control, frame.region);
        if (blocks[frame.region].predecessors.count)
            start_block(emitter, &blocks[frame.region], region->parameters,
                        control->op == IR_LOOP && frame.region == IR_BODY);
        frame.has_waves = false;
        uint32_t outer_scope = llvm_open_scope(&emitter->code);
        dx_emit_region(emitter, region);
        llvm_close_scope(&emitter->code, outer_scope);
        has_waves |= frame.has_waves;
    }
    emitter->frame = frame.outer;
    if (has_waves)
        dx_note_wave_operation(emitter);
    if (control->op == IR_LOOP && !frame.is_left)
        report_error(emitter->context, control->location, "the loop never ends");
    if (frame.after->predecessors.count)
        start_block(emitter, frame.after, control->control->results, false);
}

void dx_emit_region(DxEmitter *emitter, const IrRegion *region) {
    for (IrValue *instruction = region->first; instruction && emitter->code.block; instruction = ir_next(instruction)) {
        emitter->code.location = instruction->location;
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
            emit_control(emitter, instruction);
        else if (ir_has_trait(instruction, IR_TRAIT_ENDS))
            emit_terminator(emitter, instruction);
        else
            dx_emit_instruction(emitter, instruction);
    }
}
