#include "target/text/idioms.h"

#include "ir/walk.h"
#include "target/text/pipeline.h"

/* Neighbouring components of a shuffle that come from one operand. */
typedef struct Run {
    uint32_t source, count;
    uint8_t picks[4];
} Run;

static void append_run(Printer *printer, Text *text, const IrValue *shuffle, Run run) {
    const IrValue *vector = shuffle->operands[run.source];
    bool is_spelled_out = vector->type->count > 4 || vector->op == IR_CONSTANT,
         is_whole = run.count == vector->type->count;
    char letters[5] = {0};
    for (uint32_t i = 0; i < run.count; i++) {
        letters[i] = "xyzw"[run.picks[i] % 4];
        is_whole &= run.picks[i] == i;
        if (vector->op == IR_CONSTANT)
            text_format(text, ", %s", printer_expression(printer, vector->operands[run.picks[i]], PRECEDENCE_ANY));
        else if (is_spelled_out)
            text_format(text, ", $%u[%u]", run.source, run.picks[i]);
    }
    if (!is_spelled_out)
        text_format(text, is_whole ? ", $%u" : ", $%u.%s", run.source, letters);
}

Form printer_shuffle_form(Printer *printer, const IrValue *shuffle) {
    Text text = {.arena = printer->arena};
    uint32_t first_count = shuffle->operands[0]->type->count;
    Run run = {0};
    for (uint32_t i = 0; i < shuffle->type->count; i++) {
        uint32_t pick = (uint8_t)(shuffle->immediate >> 8 * i);
        uint32_t source = pick >= first_count && shuffle->operands[0] != shuffle->operands[1];
        if (run.count && source != run.source) {
            append_run(printer, &text, shuffle, run);
            run.count = 0;
        }
        run.source = source;
        run.picks[run.count++] = (uint8_t)(pick >= first_count ? pick - first_count : pick);
    }
    append_run(printer, &text, shuffle, run);
    const char *parts = text_string(&text) + strlen(", ");
    return postfix_form(strchr(parts, ',') ? format_string(printer->arena, "$T(%s)", parts) : parts);
}

void printer_hide_stray_index(IrBuilder *builder, IrValue *instruction) {
    enum { TRIANGLE_VERTICES = 3 };
    IrValue **operands = instruction->operands;
    if ((instruction->op != IR_ACCESS && instruction->op != IR_INPUT_AT_VERTEX) || operands[1]->op != IR_CONSTANT)
        return;
    uint32_t count = instruction->op == IR_ACCESS ? operands[0]->type->element->count : TRIANGLE_VERTICES;
    if (operands[1]->number < (count ? count : INT32_MAX))
        return;
    IrValue *index = ir_variable(builder, operands[1]->type, name_from(&builder->module->context->names, "index"));
    ir_store(builder, index, operands[1]);
    operands[1] = ir_load(builder, index);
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
    return part_count < width ? ir_call_native(builder, "$T($*)", 0, construct->type, parts, part_count) : construct;
}

IrValue *printer_mark_precise(IrBuilder *builder, const Options *options, IrValue *instruction) {
    if (!ir_is_arithmetic(instruction) || !scalar_is_float(instruction->type->scalar) ||
        !(options->is_ieee_strict || instruction->flags & IR_FLAG_PRECISE))
        return instruction;
    IrValue *value =
        ir_build(builder, instruction->op, instruction->type, 0, instruction->operands, instruction->operand_count);
    return ir_unary(builder, IR_PRECISE, value);
}
