#include "ir/builder.h"
#include "base/limits.h"

#include "ir/fold.h"

void ir_record_edge(IrModule *module, IrRegion *region, IrValue *terminator) {
    IrValueList *edges;
    switch (terminator->op) {
    case IR_EXIT: edges = &terminator->target->control->exits; break;
    case IR_CONTINUE: edges = &ir_region(terminator->target, IR_CONTINUING)->entries; break;
    case IR_REPEAT: edges = &ir_region(terminator->target, IR_BODY)->entries; break;
    case IR_FALLTHROUGH: edges = &region[1].entries; break;
    default: return;
    }
    ARRAY_PUSH(module->arena, *edges, terminator);
}

IrValue *ir_append(IrBuilder *builder, IrValue *instruction) {
    if (!ir_is_open(builder)) {
        instruction->next = NULL;
        return instruction;
    }
    ir_append_plain(builder, instruction);
    if (ir_has_trait(instruction, IR_TRAIT_ENDS))
        ir_record_edge(builder->module, builder->region, instruction);
    return instruction;
}

static IrValue *create(IrBuilder *builder, IrOp op, const IrType *type, IrValue *const *operands, uint32_t count) {
    if (builder->module->value_count > LIMIT_INSTRUCTIONS)
        report_fatal(builder->module->context, builder->location,
                     "compiling makes more than the limit of %d instructions", LIMIT_INSTRUCTIONS);
    IrValue *instruction = ir_value_create(builder->module, op, type, count);
    instruction->location = builder->location;
    instruction->flags = builder->flags;
    for (uint32_t i = 0; i < count; i++)
        instruction->operands[i] = operands[i];
    return instruction;
}

IrValue *ir_build(IrBuilder *builder, IrOp op, const IrType *type, uint64_t immediate, IrValue *const *operands,
                  uint32_t count) {
    IrValue *folded = ir_fold(builder, &(IrOperation){op, type, immediate, operands, count});
    if (folded)
        return folded;
    IrValue *instruction = create(builder, op, type, operands, count);
    instruction->immediate = immediate;
    return ir_append(builder, instruction);
}

IrValue *ir_unary(IrBuilder *builder, IrOp op, IrValue *operand) {
    return IR_BUILD(builder, op, operand->type, 0, operand);
}

IrValue *ir_binary(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    return IR_BUILD(builder, op, left->type, 0, left, right);
}

IrValue *ir_compare(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right) {
    return IR_BUILD(builder, op, ir_type_with_scalar(builder->module, left->type, SCALAR_BOOL), 0, left, right);
}

IrValue *ir_select(IrBuilder *builder, IrValue *condition, IrValue *if_true, IrValue *if_false) {
    if (condition->type->kind == IR_TYPE_SCALAR)
        condition = ir_splat(builder, ir_type_with_scalar(builder->module, if_true->type, SCALAR_BOOL), condition);
    return IR_BUILD(builder, IR_SELECT, if_true->type, 0, condition, if_true, if_false);
}

IrValue *ir_convert(IrBuilder *builder, IrValue *value, ScalarKind scalar) {
    if (value->type->scalar == scalar)
        return value;
    return IR_BUILD(builder, IR_CONVERT, ir_type_with_scalar(builder->module, value->type, scalar), 0, value);
}

IrValue *ir_bitcast(IrBuilder *builder, IrValue *value, const IrType *type) {
    return value->type == type ? value : IR_BUILD(builder, IR_BITCAST, type, 0, value);
}

IrValue *ir_construct(IrBuilder *builder, const IrType *type, IrValue *const *members) {
    return type->kind == IR_TYPE_SCALAR ? members[0] : ir_build(builder, IR_CONSTRUCT, type, 0, members, type->count);
}

IrValue *ir_extract(IrBuilder *builder, IrValue *composite, uint32_t index) {
    if (composite->type->kind == IR_TYPE_SCALAR)
        return composite;
    return IR_BUILD(builder, IR_EXTRACT, ir_type_member(composite->type, index), index, composite);
}

IrValue *ir_insert(IrBuilder *builder, IrValue *composite, uint32_t index, IrValue *member) {
    if (composite->type->kind == IR_TYPE_SCALAR)
        return member;
    return IR_BUILD(builder, IR_INSERT, composite->type, index, composite, member);
}

IrValue *ir_swizzle(IrBuilder *builder, IrValue *vector, const uint8_t *components, uint32_t count) {
    if (count == 1)
        return ir_extract(builder, vector, components[0]);
    const IrType *type = ir_type_vector(builder->module, vector->type->scalar, count);
    if (vector->type->kind == IR_TYPE_SCALAR)
        return ir_splat(builder, type, vector);
    uint64_t picks = 0;
    for (uint32_t i = 0; i < count; i++)
        picks |= (uint64_t)components[i] << (8 * i);
    return IR_BUILD(builder, IR_SHUFFLE, type, picks, vector, vector);
}

IrValue *ir_splat(IrBuilder *builder, const IrType *type, IrValue *scalar) {
    if (type->kind == IR_TYPE_SCALAR)
        return scalar;
    IrValue *member = ir_splat(builder, type->element, scalar);
    IrValue *few[4];
    IrValue **members = type->count <= COUNT_OF(few) ? few : NEW_ARRAY(builder->module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = member;
    return ir_construct(builder, type, members);
}

IrValue *ir_variable(IrBuilder *builder, const IrType *type, Name *name) {
    IrValue *variable = create(builder, IR_VARIABLE, ir_type_pointer(builder->module, type), NULL, 0);
    variable->name = name;
    return ir_append(builder, variable);
}

IrValue *ir_access(IrBuilder *builder, IrValue *pointer, IrValue *index) {
    const IrType *composite = pointer->type->element;
    const IrType *member = ir_type_member(composite, composite->kind == IR_TYPE_STRUCT ? (uint32_t)index->number : 0);
    return IR_BUILD(builder, IR_ACCESS, ir_type_pointer(builder->module, member), 0, pointer, index);
}

IrValue *ir_access_member(IrBuilder *builder, IrValue *pointer, uint32_t index) {
    return ir_access(builder, pointer, ir_constant_u32(builder->module, index));
}

IrValue *ir_load(IrBuilder *builder, IrValue *pointer) {
    return IR_BUILD(builder, IR_LOAD, pointer->type->element, 0, pointer);
}

void ir_store(IrBuilder *builder, IrValue *pointer, IrValue *value) {
    IR_BUILD(builder, IR_STORE, ir_type_void(builder->module), 0, pointer, value);
}

IrValue *ir_call(IrBuilder *builder, IrFunction *callee, IrValue *const *arguments) {
    IrValue *call = create(builder, IR_CALL, callee->result, arguments, callee->body.parameters.count);
    call->callee = callee;
    return ir_append(builder, call);
}

IrValue *ir_open_control(IrBuilder *builder, IrOp op, uint32_t region_count, IrValue *const *operands, uint32_t count) {
    IrValue *control = create(builder, op, ir_type_void(builder->module), operands, count);
    control->control =
        arena_allocate_zeroed(builder->module->arena, sizeof(IrControl) + region_count * sizeof(IrRegion));
    control->control->region_count = region_count;
    control->order = ++builder->module->clock;
    return control;
}

IrValue *ir_control(IrBuilder *builder, IrOp op, uint32_t region_count, IrValue *const *operands, uint32_t count) {
    return ir_append(builder, ir_open_control(builder, op, region_count, operands, count));
}

IrValue *ir_agreed_operand(IrValueList terminators, uint32_t index, uint32_t order) {
    IrValue *agreed = NULL;
    ARRAY_EACH (i, terminators) {
        IrValue *operand = terminators.items[i]->operands[index];
        if (!agreed || agreed->op == IR_UNDEFINED)
            agreed = operand;
        else if (operand != agreed && operand->op != IR_UNDEFINED)
            return NULL;
    }
    return agreed && agreed->order <= order ? agreed : NULL;
}

/* Moves a block's instructions to the builder's region, if no exit skips any of them. */
static bool dissolve_block(IrBuilder *builder, IrValue *block) {
    IrControl *control = block->control;
    IrRegion *body = &control->regions[0];
    if (!control->exits.count) {
        ir_link_range(builder->region, body->first, body->before_last, body->last);
        return true;
    }
    IrValue *exit = control->exits.items[0];
    if (control->exits.count > 1 || exit != body->last)
        return false;
    ARRAY_EACH (i, control->results)
        control->results.items[i]->replacement = exit->operands[i];
    if (body->first != exit)
        ir_link_range(builder->region, body->first, NULL, body->before_last);
    return true;
}

/* A loop that never comes round again, and has no parameters that would need replacing. */
static bool runs_once(const IrValue *control) {
    return control->op == IR_LOOP && !control->operand_count && !ir_region(control, IR_CONTINUING)->entries.count;
}

void ir_close_control(IrBuilder *builder, IrValue *control) {
    IrControl *parts = control->control;
    if (runs_once(control)) {
        control->op = IR_BLOCK;
        control->flags = 0;
        parts->region_count = 1;
    }
    if (!ir_is_open(builder) || (control->op == IR_BLOCK && dissolve_block(builder, control)))
        return;
    uint32_t opened = control->order;
    ir_append(builder, control);
    ARRAY_EACH (i, parts->results) {
        IrValue *result = parts->results.items[i];
        result->order = control->order;
        result->replacement = ir_agreed_operand(parts->exits, i, opened);
        builder->contents |= ir_type_is_aggregate(result->type) ? CONTENT_AGGREGATE_RESULT : 0;
    }
    if (!parts->exits.count)
        ir_terminate(builder, IR_UNREACHABLE, NULL, NULL, 0);
}

void ir_terminate(IrBuilder *builder, IrOp op, IrValue *target, IrValue *const *operands, uint32_t count) {
    if (!ir_is_open(builder))
        return;
    IrValue *terminator = create(builder, op, ir_type_void(builder->module), operands, count);
    terminator->target = target;
    ir_append(builder, terminator);
}
