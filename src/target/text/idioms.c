#include "target/text/idioms.h"

#include "ir/walk.h"
#include "target/text/pipeline.h"

Form printer_shuffle_form(Printer *printer, const IrValue *shuffle) {
    Text text = {.arena = printer->arena};
    uint32_t first_count = shuffle->operands[0]->type->count, run_count = 0, last_source = 0;
    bool is_long = first_count > 4 || shuffle->operands[1]->type->count > 4;
    for (uint32_t i = 0; i < shuffle->type->count; i++) {
        uint32_t pick = (uint8_t)(shuffle->immediate >> 8 * i), source = pick >= first_count;
        pick -= source ? first_count : 0;
        source = source && shuffle->operands[0] != shuffle->operands[1];
        if (!i || is_long || source != last_source)
            text_format(&text, "%s$%u%s", run_count++ ? ", " : "", source, is_long ? "" : ".");
        if (is_long)
            text_format(&text, "[%u]", pick);
        else
            text_append_character(&text, "xyzw"[pick]);
        last_source = source;
    }
    return postfix_form(format_string(printer->arena, run_count > 1 ? "$T(%s)" : "%s", text_string(&text)));
}

static IrValue *vector_behind(const IrValue *component) {
    bool is_taken = component->op == IR_EXTRACT && component->operands[0]->type->count <= 4 &&
                    component->operands[0]->type->kind == IR_TYPE_VECTOR;
    return is_taken ? component->operands[0] : NULL;
}

IrValue *printer_gather_components(IrBuilder *builder, IrValue *construct) {
    IrValue *parts[4], *const *components = construct->operands;
    uint32_t part_count = 0, width = construct->operand_count;
    if (construct->type->kind != IR_TYPE_VECTOR || width > COUNT_OF(parts))
        return construct;
    for (uint32_t first = 0, count; first < width; first += count) {
        IrValue *vector = vector_behind(components[first]);
        uint8_t picks[4] = {(uint8_t)components[first]->immediate};
        for (count = 1; vector && first + count < width && vector_behind(components[first + count]) == vector; count++)
            picks[count] = (uint8_t)components[first + count]->immediate;
        parts[part_count++] = count > 1 ? ir_swizzle(builder, vector, picks, count) : components[first];
    }
    if (part_count == 1)
        return parts[0];
    return part_count < width ? printer_build_native(builder, "$T($*)", 0, construct->type, parts, part_count)
                              : construct;
}

IrValue *printer_mark_precise(IrBuilder *builder, const Options *options, IrValue *instruction) {
    if (!ir_is_arithmetic(instruction) || !scalar_is_float(instruction->type->scalar) || !(options->is_ieee_strict || instruction->flags & IR_FLAG_PRECISE))
        return instruction;
    IrValue *value = ir_build(builder, instruction->op, instruction->type, 0, instruction->operands, instruction->operand_count);
    return ir_unary(builder, IR_PRECISE, value);
}
