/* Where adjoints add up, and the transpose of each linear operation. */
#include "pass/autodiff/transposer.h"

/* Larger arrays are added in a loop. */
enum { MOST_UNROLLED_LEAVES = 16 };

Countdown open_countdown(IrBuilder *builder, IrValue *count) {
    IrRegion *outer = builder->region;
    IrValue *loop = ir_control(builder, IR_LOOP, 2, &count, 1);
    IrRegion *body = builder->region = ir_region(loop, IR_BODY);
    IrValue *left = ir_add_parameter(builder->module, body, count->type);
    IrValue *goes_on = ir_compare(builder, IR_NOT_EQUAL, left, ir_constant_u32(builder->module, 0));
    IrValue *test = ir_control(builder, IR_IF, 2, &goes_on, 1);
    for (uint32_t i = 0; i < 2; i++) {
        builder->region = ir_region(test, i);
        ir_terminate(builder, IR_EXIT, i == IR_THEN ? test : loop, NULL, 0);
    }
    builder->region = ir_region(loop, IR_CONTINUING);
    IrValue *next = ir_with_number(builder, IR_SUBTRACT, left, 1);
    ir_terminate(builder, IR_REPEAT, loop, &next, 1);
    builder->region = body;
    return (Countdown){loop, ir_with_number(builder, IR_SUBTRACT, left, 1), outer};
}

void close_countdown(IrBuilder *builder, Countdown countdown) {
    ir_terminate(builder, IR_CONTINUE, countdown.loop, NULL, 0);
    builder->region = countdown.outer;
}

/* Adding up. */

static void add_into(IrBuilder *builder, IrValue *pointer, IrValue *value) {
    const IrType *type = value->type;
    if (value == ir_zero(builder->module, type))
        return;
    if (!type->holds_array) {
        ir_store(builder, pointer, add_tangents(builder, ir_load(builder, pointer), value));
    } else if (type->kind == IR_TYPE_STRUCT || type->leaf_count <= MOST_UNROLLED_LEAVES) {
        for (uint32_t i = 0; i < type->count; i++) {
            IrValue *member = ir_access_member(builder, pointer, i);
            add_into(builder, member, ir_extract(builder, value, i));
        }
    } else {
        IrValue *source = adapt_argument(builder, value, pointer->type);
        Countdown countdown = open_countdown(builder, ir_constant_u32(builder->module, type->count));
        IrValue *element = ir_access(builder, pointer, countdown.index);
        add_into(builder, element, ir_load(builder, ir_access(builder, source, countdown.index)));
        close_countdown(builder, countdown);
    }
}

/* Of a tangent, or of what a tangent pointer names. A member that holds arrays adds straight into its whole. */
static IrValue *adjoint_place(Transposer *transposer, const IrValue *tangent) {
    IrBuilder *builder = &transposer->builder;
    if (tangent->op == IR_ACCESS) {
        IrValue *whole = adjoint_place(transposer, tangent->operands[0]);
        return ir_access(builder, whole, recall(transposer, tangent->operands[1]));
    }
    if (tangent->op == IR_EXTRACT && tangent->type->holds_array)
        return ir_access_member(builder, adjoint_place(transposer, tangent->operands[0]), (uint32_t)tangent->immediate);
    Fact *fact = fact_of(transposer, tangent);
    if (!fact->variable) {
        IrBuilder prologue = {transposer->module, &fact->home->prologue, .location = builder->location};
        const IrType *type = without_pointer(tangent->type);
        fact->variable = ir_variable(&prologue, type, tangent->op == IR_VARIABLE ? tangent->name : NULL);
        ir_store(&prologue, fact->variable, ir_zero(transposer->module, type));
    }
    return fact->variable;
}

void accumulate(Transposer *transposer, IrValue *tangent, IrValue *adjoint) {
    if (!adjoint || !is_tangent(transposer, tangent) || adjoint == ir_zero(transposer->module, adjoint->type))
        return;
    Fact *fact = fact_of(transposer, tangent);
    if (fact->home == transposer->current && !(fact->sum && adjoint->type->holds_array))
        fact->sum = add_tangents(&transposer->builder, fact->sum, adjoint);
    else
        add_into(&transposer->builder, adjoint_place(transposer, tangent), adjoint);
}

static void accumulate_member(Transposer *transposer, IrValue *tangent, uint32_t index, IrValue *adjoint) {
    IrBuilder *builder = &transposer->builder;
    if (!is_tangent(transposer, tangent))
        return;
    Fact *fact = fact_of(transposer, tangent);
    if (fact->home != transposer->current || tangent->type->holds_array) {
        add_into(builder, ir_access_member(builder, adjoint_place(transposer, tangent), index), adjoint);
        return;
    }
    IrValue *sum = fact->sum ? fact->sum : ir_zero(transposer->module, tangent->type);
    fact->sum = ir_insert(builder, sum, index, add_tangents(builder, ir_extract(builder, sum, index), adjoint));
}

IrValue *adjoint_of(Transposer *transposer, const IrValue *tangent) {
    Fact *fact = fact_of(transposer, tangent);
    if (fact->variable) {
        if (fact->sum)
            add_into(&transposer->builder, fact->variable, fact->sum);
        fact->sum = ir_load(&transposer->builder, fact->variable);
        fact->variable = NULL;
    }
    return fact->sum;
}

IrValue *take_adjoint(Transposer *transposer, const IrValue *tangent) {
    IrValue *place = adjoint_place(transposer, tangent), *adjoint = ir_load(&transposer->builder, place);
    ir_store(&transposer->builder, place, ir_zero(transposer->module, adjoint->type));
    return adjoint;
}

/* Calls. */

static void transpose_call(Transposer *transposer, IrValue *call) {
    IrBuilder *builder = &transposer->builder;
    IrModule *module = transposer->module;
    const IrDerivatives *derivatives = ir_find_derivatives(module, call->callee);
    IrFunction *backward = find_derivative(transposer->differentiator, call->callee, DIRECTION_BACKWARD);
    IrValueList parameters = backward->body.parameters;
    IrValue **arguments = NEW_ARRAY(transposer->arena, IrValue *, parameters.count);
    IrValue **paired = NEW_ARRAY(transposer->arena, IrValue *, parameters.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < call->operand_count; i += LINEAR_OPERAND_COUNT) {
        IrValue *input = call->operands[i + LINEAR_INPUT], *tangent = call->operands[i + LINEAR_INPUT_TANGENT];
        IrValue *output = call->operands[i + LINEAR_OUTPUT_TANGENT];
        IrValue *adjoint = ir_is_absent(output) ? NULL : take_adjoint(transposer, output);
        IrValue *argument = ir_is_absent(input) ? adjoint : recall(transposer, input);
        if (!argument)
            continue;
        const IrType *wanted = parameters.items[count]->type, *pair = without_pointer(wanted);
        if (pair != without_pointer(argument->type)) {
            if (is_reference_type(module, input->type))
                adjoint = ir_is_absent(tangent) ? NULL : recall(transposer, tangent);
            else
                paired[count] = tangent;
            argument = build_pair(builder, pair, adapt_argument(builder, argument, pair->fields[0].type),
                                  adjoint ? adjoint : ir_zero(module, pair->fields[1].type));
        }
        arguments[count++] = adapt_argument(builder, argument, wanted);
    }
    if (derivatives->has_differential_result) {
        IrValue *adjoint = adjoint_of(transposer, call);
        arguments[count] = adjoint ? adjoint : ir_zero(module, call->type);
    }
    ir_call(builder, backward, arguments);
    for (uint32_t i = 0; i < count; i++)
        if (paired[i] && is_tangent(transposer, paired[i]))
            accumulate(transposer, paired[i], ir_load(builder, ir_access_member(builder, arguments[i], 1)));
}

/* Operations. */

static IrValue *outer_product(IrBuilder *builder, const IrType *type, IrValue *column, IrValue *row) {
    IrValue **rows = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        rows[i] = ir_binary(builder, IR_MULTIPLY, ir_splat(builder, row->type, ir_extract(builder, column, i)), row);
    return ir_construct(builder, type, rows);
}

static IrValue *transposed(IrBuilder *builder, IrValue *matrix) {
    const IrType *type = matrix->type;
    return IR_BUILD(builder, IR_TRANSPOSE,
                    ir_type_matrix(builder->module, type->scalar, type->element->count, type->count), 0, matrix);
}

/* The adjoint of the factor on one `side`, which has `type`. */
static IrValue *transpose_product(IrBuilder *builder, const IrType *type, uint32_t side, IrValue *other,
                                  IrValue *adjoint) {
    IrValue *factors[2];
    factors[side] = adjoint;
    factors[!side] = other;
    if (type->kind != IR_TYPE_MATRIX)
        return IR_BUILD(builder, IR_MATRIX_PRODUCT, type, 0, factors[1], factors[0]);
    if (other->type->kind != IR_TYPE_MATRIX)
        return outer_product(builder, type, factors[0], factors[1]);
    factors[!side] = transposed(builder, other);
    return ir_build(builder, IR_MATRIX_PRODUCT, type, 0, factors, 2);
}

/* What the instruction's adjoint gives to its operand `index`, for all but the operations that only move members. */
static IrValue *operand_share(Transposer *transposer, const IrValue *instruction, uint32_t index, IrValue *adjoint) {
    IrBuilder *builder = &transposer->builder;
    IrValue *const *operands = instruction->operands;
    const IrType *type = operands[index]->type;
    IrValue *zero = ir_zero(transposer->module, type), *other = NULL;
    switch (instruction->op) {
    case IR_ADD: return adjoint;
    case IR_SUBTRACT: return index ? ir_unary(builder, IR_NEGATE, adjoint) : adjoint;
    case IR_NEGATE: return ir_unary(builder, IR_NEGATE, adjoint);
    case IR_CONVERT: return ir_convert(builder, adjoint, type->scalar);
    case IR_TRANSPOSE: return transposed(builder, adjoint);
    case IR_CONSTRUCT: return ir_extract(builder, adjoint, index);
    case IR_INSERT:
        if (index)
            return ir_extract(builder, adjoint, (uint32_t)instruction->immediate);
        return ir_insert(builder, adjoint, (uint32_t)instruction->immediate,
                         ir_zero(transposer->module, operands[1]->type));
    case IR_SELECT:
        return ir_select(builder, recall(transposer, operands[0]), index == 1 ? adjoint : zero,
                         index == 1 ? zero : adjoint);
    default: other = recall(transposer, operands[index != 1]);
    }
    switch (instruction->op) {
    case IR_EXTRACT_DYNAMIC: return IR_BUILD(builder, IR_INSERT_DYNAMIC, type, 0, zero, other, adjoint);
    case IR_INSERT_DYNAMIC:
        if (index)
            return IR_BUILD(builder, IR_EXTRACT_DYNAMIC, type, 0, adjoint, other);
        return IR_BUILD(builder, IR_INSERT_DYNAMIC, type, 0, adjoint, other,
                        ir_zero(transposer->module, type->element));
    case IR_DOT: return ir_binary(builder, IR_MULTIPLY, ir_splat(builder, type, adjoint), other);
    case IR_CROSS: return ir_binary(builder, IR_CROSS, index ? adjoint : other, index ? other : adjoint);
    case IR_MATRIX_PRODUCT: return transpose_product(builder, type, index, other, adjoint);
    default: return ir_binary(builder, instruction->op, adjoint, other); /* MULTIPLY or DIVIDE */
    }
}

static void transpose_shuffle(Transposer *transposer, const IrValue *shuffle, IrValue *adjoint) {
    uint32_t split = shuffle->operands[0]->type->count;
    for (uint32_t i = 0; i < shuffle->type->count; i++) {
        uint32_t pick = (uint8_t)(shuffle->immediate >> 8 * i);
        accumulate_member(transposer, shuffle->operands[pick >= split], pick >= split ? pick - split : pick,
                          ir_extract(&transposer->builder, adjoint, i));
    }
}

static void transpose_operation(Transposer *transposer, const IrValue *instruction, IrValue *adjoint) {
    IrValue *const *operands = instruction->operands;
    switch (instruction->op) {
    case IR_LOAD: add_into(&transposer->builder, adjoint_place(transposer, operands[0]), adjoint); break;
    case IR_EXTRACT: accumulate_member(transposer, operands[0], (uint32_t)instruction->immediate, adjoint); break;
    case IR_SHUFFLE: transpose_shuffle(transposer, instruction, adjoint); break;
    default:
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (is_tangent(transposer, operands[i]))
                accumulate(transposer, operands[i], operand_share(transposer, instruction, i, adjoint));
    }
}

void transpose_instruction(Transposer *transposer, IrValue *instruction) {
    if (instruction->op == IR_CALL) {
        transpose_call(transposer, instruction);
    } else if (instruction->op == IR_STORE) {
        accumulate(transposer, instruction->operands[1], take_adjoint(transposer, instruction->operands[0]));
    } else if (instruction->type->kind != IR_TYPE_POINTER) {
        IrValue *adjoint = adjoint_of(transposer, instruction);
        if (adjoint)
            transpose_operation(transposer, instruction, adjoint);
    }
}
