/* Needs hlsl_split_byte_accesses.
 * Establishes that each instruction is one expression or statement of HLSL, with the types that the IR gives it. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/legalize/arithmetic.h"
#include "target/hlsl/passes.h"
#include "target/text/idioms.h"
#include "target/text/pipeline.h"

/* Gives its result through the last parameter. */
static IrValue *expand_atomic(IrBuilder *builder, const IrValue *atomic) {
    static const char *const names[] = {
        [COMBINE_ADD] = "Add", [COMBINE_MINIMUM] = "Min", [COMBINE_MAXIMUM] = "Max",      [COMBINE_AND] = "And",
        [COMBINE_OR] = "Or",   [COMBINE_XOR] = "Xor",     [COMBINE_EXCHANGE] = "Exchange"};
    Arena *scratch = &builder->module->context->scratch;
    bool compares = atomic->op == IR_COMPARE_EXCHANGE, is_float = scalar_is_float(atomic->type->scalar);
    const IrValue *pointer = atomic->operands[0];
    bool is_method = pointer->op == IR_BYTE_POINTER;
    const char *name = compares ? "CompareExchange" : names[atomic->immediate];
    if (!name || (is_float && !compares && atomic->immediate != COMBINE_EXCHANGE))
        report_fatal(builder->module->context, atomic->location, "HLSL has no such atomic operation");
    const char *suffix = is_float && compares                      ? "FloatBitwise"
                         : !is_method                              ? ""
                         : is_float                                ? "Float"
                         : scalar_bits(atomic->type->scalar) == 64 ? "64"
                                                                   : "";
    IrValue *operands[5], *original = hlsl_variable(builder, atomic->type, "original");
    uint32_t count = 0;
    for (uint32_t i = 0; is_method && i < pointer->operand_count; i++)
        operands[count++] = pointer->operands[i];
    for (uint32_t i = is_method; i < atomic->operand_count; i++)
        operands[count++] = atomic->operands[i];
    operands[count++] = original;
    const char *pattern =
        is_method ? format_string(scratch, "$0.Interlocked%s%s($1, $2, $3%s)", name, suffix, compares ? ", $4" : "")
                  : format_string(scratch, "Interlocked%s%s($*)", name, suffix);
    ir_call_native(builder, pattern, IR_TRAIT_READS | IR_TRAIT_WRITES, ir_type_void(builder->module), operands, count);
    return ir_load(builder, original);
}

/* The payload, which comes last, is an `inout` parameter. */
static IrValue *pass_payload(IrBuilder *builder, IrValue *instruction) {
    IrValue **last = &instruction->operands[instruction->operand_count - 1];
    IrValue *payload = hlsl_variable(builder, instruction->type, "payload");
    ir_store(builder, payload, *last);
    *last = payload;
    ir_build(builder, instruction->op, ir_type_void(builder->module), 0, instruction->operands,
             instruction->operand_count);
    return ir_load(builder, payload);
}

/* DXC takes a hit's attributes only from a variable. */
static void pass_attributes(IrBuilder *builder, IrValue *report) {
    IrValue *attributes = hlsl_variable(builder, report->operands[2]->type, "attributes");
    ir_store(builder, attributes, report->operands[2]);
    report->operands[2] = ir_load(builder, attributes);
}

/* DXC wants the input itself, and not a local with its value. */
static void read_input_in_place(IrBuilder *builder, IrValue *instruction) {
    IrValue *input = instruction->operands[0];
    if (input->op == IR_LOAD && pointer_is_read_only(input->operands[0]))
        instruction->operands[0] = ir_load(builder, input->operands[0]);
}

/* DecrementCounter gives the new count. */
static IrValue *expand_counter(IrBuilder *builder, const IrValue *instruction) {
    bool counts_up = instruction->operands[1]->number == 1;
    IrValue *count = BUILD_NATIVE(builder, counts_up ? "$0.IncrementCounter()" : "$0.DecrementCounter()",
                                  IR_TRAIT_READS | IR_TRAIT_WRITES, instruction->type, instruction->operands[0]);
    return counts_up ? count : ir_with_number(builder, IR_ADD, count, 1);
}

/* An array that has another type in HLSL than a variable would: a patch, or one of matrices with a single row. */
static bool is_copied_by_element(const IrValue *pointer) {
    if (pointer->type->element->kind != IR_TYPE_ARRAY)
        return false;
    if (pointer->op == IR_GLOBAL && pointer->global->space == SPACE_STAGE &&
        (pointer->global->role == ROLE_VERTEX_INPUTS || pointer->global->role == ROLE_OUTPUT_PATCH))
        return true;
    const IrField *field = hlsl_field_behind(pointer);
    return field && hlsl_is_spread_row(field);
}

static IrValue *load(IrBuilder *builder, IrValue *pointer) {
    const IrType *type = pointer->type->element;
    if (!is_copied_by_element(pointer))
        return ir_load(builder, pointer);
    IrValue **elements = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        elements[i] = load(builder, ir_access_member(builder, pointer, i));
    return ir_construct(builder, type, elements);
}

static void store(IrBuilder *builder, IrValue *pointer, IrValue *value) {
    if (pointer->op == IR_GLOBAL && pointer->global->space == SPACE_STAGE && pointer->global->role == ROLE_STREAM)
        HLSL_PERFORM(builder, "$0.Append($1)", pointer, value);
    else if (!is_copied_by_element(pointer))
        ir_store(builder, pointer, value);
    else
        for (uint32_t i = 0; i < value->type->count; i++) {
            IrValue *member = ir_extract(builder, value, i);
            store(builder, ir_access_member(builder, pointer, i), member);
        }
}

/* They take only unsigned integers. */
static IrValue *expand_wave_bits(IrBuilder *builder, IrValue *instruction) {
    ScalarKind scalar = instruction->type->scalar;
    if (instruction->immediate < COMBINE_AND || !scalar_is_signed(scalar))
        return instruction;
    IrValue **operands = instruction->operands;
    operands[0] = ir_convert(builder, operands[0], scalar_kind_of(CLASS_UNSIGNED, scalar_bits(scalar)));
    return ir_convert(builder,
                      ir_build(builder, instruction->op, operands[0]->type, instruction->immediate, operands,
                               instruction->operand_count),
                      scalar);
}

/* HLSL masks the amount itself. */
static void drop_shift_mask(IrModule *module, IrValue *shift) {
    const IrValue *amount = shift->operands[1];
    ScalarKind scalar = shift->type->scalar;
    if (amount->op == IR_AND && !scalar_is_minimum_precision(scalar) &&
        amount->operands[1] == ir_constant_splat(module, shift->type, scalar_bits(scalar) - 1))
        shift->operands[1] = amount->operands[0];
}

static bool is_untyped_literal(const IrValue *value) {
    return value->op == IR_CONSTANT && value->type->kind == IR_TYPE_SCALAR && value->type->scalar == SCALAR_I32;
}

/* An integer without a suffix takes its type from the operands around it, and is 64 bits wide where none has one. */
static void give_literal_a_type(IrBuilder *builder, IrValue *instruction) {
    IrOp op = instruction->op;
    IrValue **operands = instruction->operands;
    uint32_t index = op == IR_SELECT || op == IR_ATOMIC || op == IR_COMPARE_EXCHANGE;
    bool stands_alone = op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT || (op >= IR_WAVE_ALL_EQUAL && op <= IR_QUAD_SWAP);
    if (op == IR_SELECT ? !is_untyped_literal(operands[2])
        : op == IR_EXIT ? instruction->operand_count != 1
                        : !stands_alone && !index)
        return;
    if (is_untyped_literal(operands[index]))
        operands[index] = BUILD_NATIVE(builder, "int($0)", 0, operands[index]->type, operands[index]);
}

/* HLSL's geometric functions take no doubles. */
static bool is_geometry_of_doubles(const IrValue *instruction) {
    return instruction->op >= IR_DOT && instruction->op <= IR_FACE_FORWARD && instruction->type->scalar == SCALAR_F64;
}

/* Nor does its `%`. Direct3D computes it in floats. */
static IrValue *narrow_remainder(IrBuilder *builder, const IrValue *remainder) {
    IrValue *left = ir_convert(builder, remainder->operands[0], SCALAR_F32);
    IrValue *right = ir_convert(builder, remainder->operands[1], SCALAR_F32);
    return ir_convert(builder, ir_binary(builder, IR_REMAINDER, left, right), SCALAR_F64);
}

static IrValue *expand(IrBuilder *builder, IrValue *instruction) {
    IrValue **operands = instruction->operands;
    switch (instruction->op) {
    case IR_LOAD: return is_copied_by_element(operands[0]) ? load(builder, operands[0]) : instruction;
    case IR_STORE: store(builder, operands[0], operands[1]); return NULL;
    case IR_EMIT_VERTEX: return NULL; /* The store before it has appended the vertex. */
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE: return expand_atomic(builder, instruction);
    case IR_CONSTRUCT: return printer_gather_components(builder, instruction);
    case IR_BITCAST: return hlsl_expand_bit_cast(builder, instruction);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: drop_shift_mask(builder->module, instruction); return instruction;
    case IR_REMAINDER:
        return instruction->type->scalar == SCALAR_F64 ? narrow_remainder(builder, instruction) : instruction;
    case IR_COUNTER_ADD: return expand_counter(builder, instruction);
    case IR_WAVE_REDUCE:
    case IR_WAVE_MULTI_PREFIX: return expand_wave_bits(builder, instruction);
    case IR_INPUT_AT_VERTEX: read_input_in_place(builder, instruction); return instruction;
    case IR_REPORT_HIT: pass_attributes(builder, instruction); return instruction;
    case IR_TRACE_RAY:
    case IR_CALL_SHADER: return pass_payload(builder, instruction);
    default: break;
    }
    return is_geometry_of_doubles(instruction) ? expand_arithmetic(builder, instruction, 0)
                                               : hlsl_expand_resource_method(builder, instruction);
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    const Options *options = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    give_literal_a_type(builder, instruction);
    printer_hide_stray_index(builder, instruction);
    IrValue *value = expand(builder, instruction);
    return value == instruction ? printer_mark_precise(builder, options, instruction) : value;
}

static void run(IrModule *module, const Options *options) {
    ir_rewrite_module(module, visit, (void *)options);
}

const Pass hlsl_expand_operations = {"hlsl_expand_operations", .run = run};
