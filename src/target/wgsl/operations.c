/* Needs wgsl_retype_storage and expand_vulkan_operations.
 * Establishes that every operation has a form, or is one that WGSL cannot express; that narrow integers stay in their
 * range; that no call has pointers which WGSL refuses; and that WGSL finds no error in what it evaluates ahead of time.
 * Nothing may fold afterwards. */
#include "ir/rewrite.h"
#include "pass/legalize/arithmetic.h"
#include "pass/legalize/legalize.h"
#include "target/text/idioms.h"
#include "target/wgsl/passes.h"

enum { WIDEST_SUBGROUP = 128 };

/* Constant expressions. WGSL refuses one that overflows or is undefined, even in code that never runs. */

static bool is_known(const IrValue *value) {
    if (value->op == IR_CONSTRUCT || value->op == IR_EXTRACT || value->op == IR_SHUFFLE) {
        for (uint32_t i = 0; i < value->operand_count; i++)
            if (!is_known(value->operands[i]))
                return false;
        return true;
    }
    return ir_is_constant(value) || value->op == IR_UNDEFINED;
}

static IrValue *opaque(IrBuilder *builder, IrValue *value) {
    return is_known(value) ? WGSL_BUILD(builder, NATIVE_OPAQUE, 0, value->type, value) : value;
}

/* Whether both are constants, and the comparison holds for every component. */
static bool surely(IrBuilder *builder, IrOp comparison, IrValue *left, IrValue *right) {
    if (left->op != IR_CONSTANT || right->op != IR_CONSTANT)
        return false;
    const IrValue *truths = ir_compare(builder, comparison, left, right);
    return truths == ir_constant_splat(builder->module, truths->type, true);
}

bool wgsl_is_within(const IrValue *value, int64_t least, int64_t limit) {
    if (value->op != IR_CONSTANT)
        return false;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!wgsl_is_within(value->operands[i], least, limit))
            return false;
    return value->operand_count || ((int64_t)value->number >= least && (int64_t)value->number < limit);
}

/* Whether WGSL accepts the second operand, if it knows it. */
static bool has_safe_argument(IrBuilder *builder, const IrValue *instruction) {
    IrValue *const *operands = instruction->operands;
    const IrType *whole = instruction->op == IR_ACCESS ? operands[0]->type->element : operands[0]->type;
    switch (instruction->op) {
    case IR_DIVIDE:
    case IR_REMAINDER:
        return scalar_is_float(whole->scalar) ||
               surely(builder, IR_NOT_EQUAL, operands[1], ir_zero(builder->module, instruction->type));
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return wgsl_is_within(operands[1], 0, 32);
    case IR_CLAMP: return !is_known(operands[2]) || surely(builder, IR_LESS_EQUAL, operands[1], operands[2]);
    case IR_SMOOTH_STEP: return !is_known(operands[0]) || surely(builder, IR_LESS, operands[0], operands[1]);
    case IR_ACCESS:
    case IR_EXTRACT_DYNAMIC:
    case IR_INSERT_DYNAMIC: return wgsl_is_within(operands[1], 0, whole->count ? whole->count : INT32_MAX);
    case IR_WAVE_READ_LANE: return wgsl_is_within(operands[1], 0, WIDEST_SUBGROUP);
    default: return true;
    }
}

/* The folder has left it, perhaps because it has no value. */
static void hide_constants(IrBuilder *builder, IrValue *instruction) {
    IrValue **operands = instruction->operands;
    if (instruction->operand_count > 1 && is_known(operands[1]) && !has_safe_argument(builder, instruction))
        operands[1] = opaque(builder, operands[1]);
    bool are_known = instruction->op >= IR_CONVERT && instruction->op <= IR_DETERMINANT;
    for (uint32_t i = 0; are_known && i < instruction->operand_count; i++)
        are_known = is_known(operands[i]);
    if (are_known)
        operands[0] = opaque(builder, operands[0]);
}

/* Narrow integers. */

static IrValue *low_bits(IrBuilder *builder, IrValue *value, uint32_t count) {
    return WGSL_BUILD(builder, count == 8 ? "extractBits($0, 0, 8)" : "extractBits($0, 0, 16)", 0, value->type, value);
}

static IrValue *wrap(IrBuilder *builder, IrValue *value) {
    ScalarKind scalar = value->type->scalar;
    return wgsl_is_narrow(scalar) && value->op != IR_CONSTANT ? low_bits(builder, value, scalar_bits(scalar)) : value;
}

static bool may_overflow(IrOp op) {
    return op == IR_CONVERT || (op >= IR_NEGATE && op <= IR_DIVIDE) || op == IR_NOT || op == IR_SHIFT_LEFT ||
           op == IR_ABSOLUTE || op == IR_WAVE_REDUCE || op == IR_WAVE_PREFIX;
}

static IrValue *to_word(IrBuilder *builder, IrValue *scalar) {
    const IrType *word = ir_type_scalar(builder->module, SCALAR_U32);
    ScalarKind kind = scalar->type->scalar;
    if (kind == SCALAR_F16)
        return WGSL_BUILD(builder, "bitcast<u32>(vec2h($0, 0))", 0, word, scalar);
    if (!wgsl_is_narrow(kind))
        return ir_bitcast(builder, scalar, word);
    return ir_with_number(builder, IR_AND, ir_convert(builder, scalar, SCALAR_U32), (1u << scalar_bits(kind)) - 1);
}

static IrValue *from_word(IrBuilder *builder, IrValue *word, ScalarKind kind) {
    const IrType *type = ir_type_scalar(builder->module, kind);
    if (kind == SCALAR_F16)
        return WGSL_BUILD(builder, "bitcast<vec2h>($0).x", 0, type, opaque(builder, word));
    return wgsl_is_narrow(kind) ? wrap(builder, ir_convert(builder, word, kind)) : ir_bitcast(builder, word, type);
}

static IrValue *cast_through_words(IrBuilder *builder, IrValue *value, const IrType *type) {
    uint32_t from = scalar_bits(value->type->scalar), to = scalar_bits(type->scalar);
    if (from == 64 || to == 64)
        wgsl_refuse(builder->module, builder->location, "64-bit numbers");
    IrValue *zero = ir_constant_u32(builder->module, 0), *words[] = {zero, zero, zero, zero}, *components[4];
    for (uint32_t i = 0; i < ir_type_width(value->type); i++) {
        IrValue *bits =
            ir_with_number(builder, IR_SHIFT_LEFT, to_word(builder, ir_extract(builder, value, i)), i * from % 32);
        IrValue **word = &words[i * from / 32];
        *word = i * from % 32 ? ir_binary(builder, IR_OR, *word, bits) : bits;
    }
    for (uint32_t i = 0; i < ir_type_width(type); i++)
        components[i] =
            from_word(builder, ir_with_number(builder, IR_SHIFT_RIGHT, words[i * to / 32], i * to % 32), type->scalar);
    return ir_construct(builder, type, components);
}

/* Other operations. */

static IrValue *again_with(IrBuilder *builder, const IrValue *instruction, const IrType *type, IrValue *first) {
    IrValue *operands[] = {first, instruction->operands[instruction->operand_count - 1]};
    return ir_build(builder, instruction->op, type, instruction->immediate, operands, instruction->operand_count);
}

/* WGSL may assume that no float is either, so this looks at the bits. */
static IrValue *classify(IrBuilder *builder, const IrValue *test) {
    IrValue *single = ir_convert(builder, test->operands[0], SCALAR_F32);
    IrValue *bits = ir_bitcast(builder, single, ir_type_with_scalar(builder->module, single->type, SCALAR_U32));
    return ir_compare(builder, test->op == IR_IS_NAN ? IR_GREATER : IR_EQUAL,
                      ir_with_number(builder, IR_AND, bits, 0x7FFFFFFF),
                      ir_constant_splat(builder->module, bits->type, 0x7F800000));
}

static IrValue *all_lanes_equal(IrBuilder *builder, const IrValue *test) {
    IrValue *value = test->operands[0], *truths[4];
    if (value->type->scalar == SCALAR_BOOL)
        value = ir_convert(builder, value, SCALAR_U32);
    IrValue *equal = ir_compare(builder, IR_EQUAL, value, ir_unary(builder, IR_WAVE_READ_FIRST, value));
    for (uint32_t i = 0; i < ir_type_width(test->type); i++)
        truths[i] = ir_unary(builder, IR_WAVE_ALL, ir_extract(builder, equal, i));
    return ir_construct(builder, test->type, truths);
}

/* A column-major matrix is transposed as it is loaded. A product takes it from the other side instead. */
static IrValue *multiply_without_transposing(IrBuilder *builder, IrValue *product) {
    IrValue *operands[2];
    for (int i = 0; i < 2; i++) {
        IrValue *operand = product->operands[i];
        if (operand->op != IR_TRANSPOSE && operand->type->kind == IR_TYPE_MATRIX)
            return product;
        operands[!i] = operand->op == IR_TRANSPOSE ? operand->operands[0] : operand;
    }
    const IrType *type = product->type;
    if (type->kind != IR_TYPE_MATRIX)
        return ir_build(builder, IR_MATRIX_PRODUCT, type, 0, operands, 2);
    const IrType *transposed = ir_type_matrix(builder->module, type->scalar, type->element->count, type->count);
    return IR_BUILD(builder, IR_TRANSPOSE, type, 0, ir_build(builder, IR_MATRIX_PRODUCT, transposed, 0, operands, 2));
}

/* A load has no offset, a gather has only one, and nothing gives a status. */
static IrValue *read_texels(IrBuilder *builder, IrValue *read) {
    const IrValue *offset = read->operands[TEXTURE_OFFSET];
    bool has_offsets = offset->type->kind == IR_TYPE_ARRAY;
    if (read->op == IR_TEXTURE_LOAD && !ir_is_absent(offset))
        read = expand_operation(builder, read);
    if (!(read->flags & IR_FLAG_SPARSE))
        return has_offsets ? expand_operation(builder, read) : read;
    IrValue plain = *read;
    plain.type = read->type->fields[0].type;
    plain.flags = builder->flags = 0;
    IrValue *texels =
        has_offsets ? expand_operation(builder, &plain)
                    : ir_build(builder, plain.op, plain.type, plain.immediate, plain.operands, plain.operand_count);
    IrValue *status = WGSL_BUILD(builder, NATIVE_RESIDENCY, 0, read->type->fields[1].type, texels);
    return ir_construct(builder, read->type, (IrValue *[]){texels, status});
}

/* A function takes pointers to its caller's variables, but not to a component, nor two into one variable. */
static bool can_be_passed(IrValue *const *arguments, uint32_t index) {
    IrValue *pointer = arguments[index], *root = ir_pointer_root(pointer);
    for (uint32_t i = 0; i < index; i++)
        if (ir_pointer_root(arguments[i]) == root)
            return false;
    return root->op != IR_GLOBAL &&
           (pointer->op != IR_ACCESS || pointer->operands[0]->type->element->kind != IR_TYPE_VECTOR);
}

/* printer_inline_references has left only pointers that no program can tell from a copy. */
static IrValue *call_with_copies(IrBuilder *builder, IrValue *call) {
    IrValue **arguments = call->operands;
    for (uint32_t i = 0; !call->callee->is_native && i < call->operand_count; i++) {
        if (call->operands[i]->type->kind != IR_TYPE_POINTER || can_be_passed(call->operands, i))
            continue;
        if (arguments == call->operands)
            arguments =
                arena_copy(&builder->module->context->scratch, arguments, call->operand_count * sizeof(IrValue *));
        arguments[i] = ir_variable(builder, call->operands[i]->type->element, NULL);
        ir_store(builder, arguments[i], ir_load(builder, call->operands[i]));
    }
    if (arguments == call->operands)
        return call;
    IrValue *result = ir_call(builder, call->callee, arguments);
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (arguments[i] != call->operands[i])
            ir_store(builder, call->operands[i], ir_load(builder, arguments[i]));
    return result;
}

static IrValue *expand(IrBuilder *builder, IrValue *instruction) {
    IrValue **operands = instruction->operands;
    const IrType *type = instruction->type;
    bool is_unsigned = scalar_info[type->scalar].class == CLASS_UNSIGNED, is_scalar = type->kind == IR_TYPE_SCALAR;
    switch (instruction->op) {
    case IR_CALL: return call_with_copies(builder, instruction);
    case IR_CONSTRUCT: return printer_gather_components(builder, instruction);
    case IR_SAMPLE:
    case IR_GATHER:
    case IR_TEXTURE_LOAD: return read_texels(builder, instruction);
    case IR_PRECISE:
    case IR_NON_UNIFORM: return operands[0];
    case IR_BITCAST:
        if (!wgsl_is_narrow(type->scalar) && !wgsl_is_narrow(operands[0]->type->scalar))
            return instruction;
        return cast_through_words(builder, operands[0], type);
    case IR_NEGATE:
        return is_unsigned ? wrap(builder, ir_binary(builder, IR_SUBTRACT, ir_zero(builder->module, type), operands[0]))
                           : instruction;
    case IR_SIGN: return is_unsigned ? ir_with_number(builder, IR_MINIMUM, operands[0], 1) : instruction;
    case IR_IS_NAN:
    case IR_IS_INFINITE: return classify(builder, instruction);
    case IR_NORMALIZE:
    case IR_REFLECT:
    case IR_REFRACT:
    case IR_FACE_FORWARD: return is_scalar ? expand_arithmetic(builder, instruction, 0) : instruction;
    case IR_MATRIX_PRODUCT: return multiply_without_transposing(builder, instruction);
    case IR_WAVE_ALL_EQUAL: return all_lanes_equal(builder, instruction);
    case IR_WAVE_REDUCE:
    case IR_WAVE_READ_FIRST:
    case IR_WAVE_READ_LANE:
    case IR_QUAD_READ_LANE:
    case IR_QUAD_SWAP:
        if (type->scalar != SCALAR_BOOL)
            return instruction;
        IrValue *numbers = ir_convert(builder, operands[0], SCALAR_U32);
        return ir_convert(builder, again_with(builder, instruction, numbers->type, numbers), SCALAR_BOOL);
    default: return instruction;
    }
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    if (instruction->op == IR_QUAD_READ_LANE) /* A constant by now. */
        instruction->operands[1] = ir_with_number(builder, IR_AND, instruction->operands[1], 3);
    hide_constants(builder, instruction);
    IrValue *expanded = expand(builder, instruction);
    if (expanded != instruction || !may_overflow(instruction->op) || !wgsl_is_narrow(instruction->type->scalar))
        return expanded;
    return wrap(builder, again_with(builder, instruction, instruction->type, instruction->operands[0]));
}

static void run(IrModule *module, IrFunction *function) {
    ir_rewrite_function(&(IrRewriter){.visit = visit}, module, function);
}

const Pass wgsl_expand_operations = {"wgsl_expand_operations", .run_on_function = run};
