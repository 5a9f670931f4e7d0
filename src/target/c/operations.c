/* Brings arithmetic down to scalars, which is all that C's operators take. */
#include "ir/rewrite.h"
#include "pass/legalize/arithmetic.h"
#include "pass/legalize/legalize.h"
#include "target/c/program.h"

static IrValue *lane_with_bits(IrBuilder *builder, uint32_t kept) {
    IrValue *lane = ir_build(builder, IR_SYSTEM_VALUE, c_scalar(builder, SCALAR_U32), SYSTEM_LANE_INDEX, NULL, 0);
    return ir_with_number(builder, IR_AND, lane, kept);
}

static IrValue *read_in_quad(IrBuilder *builder, IrValue *value, IrValue *index) {
    index = ir_with_number(builder, IR_AND, ir_convert(builder, index, SCALAR_U32), 3);
    return ir_binary(builder, IR_WAVE_READ_LANE, value, ir_binary(builder, IR_OR, lane_with_bits(builder, ~3u), index));
}

static IrValue *derivative(IrBuilder *builder, const IrValue *instruction) {
    uint32_t step = instruction->op == IR_DERIVATIVE_X ? 1 : 2;
    IrValue *value = instruction->operands[0];
    IrValue *first = lane_with_bits(builder, instruction->immediate == DERIVATIVE_FINE ? ~step : ~3u);
    IrValue *far = ir_binary(builder, IR_WAVE_READ_LANE, value, ir_with_number(builder, IR_OR, first, step));
    return ir_binary(builder, IR_SUBTRACT, far, ir_binary(builder, IR_WAVE_READ_LANE, value, first));
}

static IrValue *bits_of(IrBuilder *builder, IrValue *scalar) {
    return ir_bitcast(builder, scalar,
                      c_scalar(builder, scalar_kind_of(CLASS_UNSIGNED, scalar_bits(scalar->type->scalar))));
}

static IrValue *regroup_bits(IrBuilder *builder, const IrValue *bitcast) {
    const IrType *type = bitcast->type;
    IrValue *source = bitcast->operands[0];
    uint32_t from = scalar_bits(source->type->scalar), to = scalar_bits(type->scalar);
    ScalarKind word = scalar_kind_of(CLASS_UNSIGNED, to);
    IrValue **components = NEW_ARRAY(&builder->module->context->scratch, IrValue *, ir_type_width(type));
    for (uint32_t i = 0; i < ir_type_width(type); i++) {
        IrValue *bits = ir_constant(builder->module, word, 0);
        for (uint32_t bit = i * to; bit < (i + 1) * to; bit += from) {
            IrValue *part = bits_of(builder, ir_extract(builder, source, bit / from));
            part = ir_convert(builder, ir_with_number(builder, IR_SHIFT_RIGHT, part, bit % from), word);
            bits = ir_binary(builder, IR_OR, bits, ir_with_number(builder, IR_SHIFT_LEFT, part, bit % to));
        }
        components[i] = ir_bitcast(builder, bits, c_scalar(builder, type->scalar));
    }
    return ir_construct(builder, type, components);
}

/* Appends conversions for each component of the value. `flags` has the user's flags, width and precision. */
static void convert_printed(IrBuilder *builder, Text *format, IrValueList *arguments, IrValue *value, const char *flags,
                            char letter) {
    bool is_float = strchr("aAeEfFgG", letter), is_signed = strchr("di", letter);
    ScalarKind scalar = is_float ? SCALAR_F64 : is_signed ? SCALAR_I64 : SCALAR_U64;
    for (uint32_t i = 0; i < ir_type_width(value->type); i++) {
        IrValue *argument = ir_extract(builder, value, i);
        if (!is_float && scalar_is_integer(argument->type->scalar))
            argument = ir_convert(builder, argument,
                                  scalar_kind_of(scalar_info[scalar].class, scalar_bits(argument->type->scalar)));
        argument = ir_convert(builder, argument, scalar);
        if (!is_float)
            argument =
                C_NATIVE(builder, 0, argument->type, is_signed ? "(long long)$0" : "(unsigned long long)$0", argument);
        ARRAY_PUSH(format->arena, *arguments, argument);
        text_format(format, "%s%%%s%s%c", i ? ", " : "", flags, is_float ? "" : "ll", letter);
    }
}

/* The format is built anew, so that printf is asked only for what it is given. */
static void lower_print(IrBuilder *builder, const IrValue *print) {
    Context *context = builder->module->context;
    Text format = {.arena = &context->scratch};
    IrValueList arguments = {0};
    uint32_t used = 0;
    for (const char *next = print->name->text; *next; next++) {
        if (*next != '%' || next[1] == '%') {
            text_append_bytes(&format, next, *next == '%' ? 2 : 1);
            next += *next == '%';
            continue;
        }
        const char *flags = ++next;
        next += strspn(next, "-+ #0");
        next += strspn(next, "0123456789");
        next += *next == '.' ? 1 + strspn(next + 1, "0123456789") : 0;
        flags = arena_copy_string(format.arena, flags, (size_t)(next - flags));
        next += strspn(next, "v234lh");
        if (!*next || !strchr("aAeEfFgGdiouxX", *next) || used == print->operand_count ||
            print->operands[used]->type->kind > IR_TYPE_VECTOR)
            report_fatal(context, print->location,
                         "each conversion of printf must be of a number, and have a scalar or a vector");
        convert_printed(builder, &format, &arguments, print->operands[used++], flags, *next);
    }
    const char *quoted = printer_quote(&(Printer){.arena = format.arena}, text_string(&format), format.length);
    ir_call_native(builder, format_string(format.arena, "cpu_print(%s%s)", quoted, arguments.count ? ", $*" : ""),
                   IR_TRAIT_WRITES, print->type, arguments.items, arguments.count);
}

IrValue *c_expand_operations(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    switch (instruction->op) {
    case IR_EXP:
    case IR_LOG:
    case IR_POWER:
    case IR_ATAN2:
    case IR_SATURATE: return instruction;
    case IR_DERIVATIVE_X:
    case IR_DERIVATIVE_Y: return derivative(builder, instruction);
    case IR_QUAD_READ_LANE: return read_in_quad(builder, instruction->operands[0], instruction->operands[1]);
    case IR_WAVE_MATCH:
    case IR_WAVE_MULTI_PREFIX:
    case IR_QUAD_ANY:
    case IR_QUAD_ALL: return expand_operation(builder, instruction);
    case IR_PRINT: lower_print(builder, instruction); return NULL;
    default: return expand_arithmetic(builder, instruction, NATIVE_SATURATE);
    }
}

IrValue *c_split_vectors(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    const IrType *type = instruction->type;
    if (instruction->op == IR_ANY || instruction->op == IR_ALL)
        return expand_arithmetic(builder, instruction, 0);
    if (instruction->op == IR_BITCAST &&
        (type->kind == IR_TYPE_VECTOR || instruction->operands[0]->type->kind == IR_TYPE_VECTOR))
        return regroup_bits(builder, instruction);
    if (type->kind != IR_TYPE_VECTOR ||
        !(ir_has_trait(instruction, IR_TRAIT_EACH) || instruction->op == IR_WAVE_READ_LANE))
        return instruction;
    IrValue **components = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        IrValue *operands[3];
        for (uint32_t j = 0; j < instruction->operand_count; j++) {
            IrValue *operand = instruction->operands[j];
            operands[j] = operand->type->kind == IR_TYPE_VECTOR ? ir_extract(builder, operand, i) : operand;
        }
        components[i] = ir_build(builder, instruction->op, type->element, instruction->immediate, operands,
                                 instruction->operand_count);
    }
    return ir_construct(builder, type, components);
}

static IrValue *flushed(IrBuilder *builder, IrValue *value) {
    return value->type->scalar == SCALAR_F32 ? C_NATIVE(builder, 0, value->type, "cpu_flush_f32($0)", value) : value;
}

IrValue *c_flush_denormals(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    if (!ir_has_trait(instruction, IR_TRAIT_EACH) || ir_has_trait(instruction, IR_TRAIT_CONVERGENT) ||
        instruction->op == IR_SELECT)
        return instruction;
    IrValue *operands[3];
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        operands[i] = flushed(builder, instruction->operands[i]);
    return flushed(builder, ir_build(builder, instruction->op, instruction->type, instruction->immediate, operands,
                                     instruction->operand_count));
}
