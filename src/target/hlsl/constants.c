/* Constants. HLSL has no expression for an array or a struct, so each of those gets a name at global scope. */
#include "target/hlsl/writer.h"

#include <inttypes.h>
#include <math.h>

static Form bits_form(Printer *printer, ScalarKind scalar, Number bits) {
    if (scalar == SCALAR_F64)
        return postfix_form(format_string(printer->arena, "asdouble(0x%" PRIx32 "u, 0x%" PRIx32 "u)", (uint32_t)bits,
                                          (uint32_t)(bits >> 32)));
    return postfix_form(format_string(
        printer->arena, scalar == SCALAR_F16 ? "asfloat16(uint16_t(0x%" PRIx32 "))" : "asfloat(0x%" PRIx32 "u)",
        (uint32_t)bits));
}

static Form scalar_form(Printer *printer, ScalarKind scalar, Number number) {
    static const char *const suffixes[SCALAR_COUNT] = {
        [SCALAR_I32] = "",  [SCALAR_U32] = "u", [SCALAR_I64] = "ll", [SCALAR_U64] = "ull",
        [SCALAR_F16] = "h", [SCALAR_F32] = "f", [SCALAR_F64] = "L"};
    if (scalar == SCALAR_BOOL)
        return postfix_form(number ? "true" : "false");
    if (!suffixes[scalar]) {
        Form wide = scalar_form(printer, scalar_kind_of(scalar_info[scalar].class, 32), number);
        return postfix_form(format_string(printer->arena, "$T(%s)", wide.pattern));
    }
    if (scalar_is_float(scalar) && !isfinite(number_to_double(scalar, number)))
        return bits_form(printer, scalar, number);
    if (scalar == SCALAR_I32 && (int32_t)number == INT32_MIN)
        return postfix_form("int(0x80000000u)");
    return printer_number(printer, scalar, number, suffixes[scalar]);
}

static void append_initializer(Printer *printer, Text *text, const IrValue *constant) {
    enum { MEMBERS_IN_LINE = 8 };
    if (constant->op != IR_CONSTANT || !ir_type_is_aggregate(constant->type)) {
        text_append(text, printer_expression(printer, constant, PRECEDENCE_ANY));
        return;
    }
    text_append(text, "{");
    for (uint32_t i = 0, count = 0; i < constant->operand_count; i++) {
        if (hlsl_is_empty(constant->operands[i]->type))
            continue;
        text_append(text, !count ? "" : count % MEMBERS_IN_LINE ? ", " : ",\n    ");
        count++;
        append_initializer(printer, text, constant->operands[i]);
    }
    text_append(text, "}");
}

const char *hlsl_initializer(Printer *printer, const IrValue *constant) {
    Text text = {.arena = printer->arena};
    append_initializer(printer, &text, constant);
    return text_string(&text);
}

/* A static variable starts as zero, whatever it holds. */
static const char *define_constant(Printer *printer, const IrValue *constant) {
    Map *names = &((Writer *)printer->state)->constant_names;
    const char *name = map_get(names, constant->id);
    if (name)
        return name;
    bool is_zero = constant->op != IR_CONSTANT || hlsl_is_empty(constant->type);
    name = printer_unique_name(printer, is_zero ? "zero" : "constants");
    const char *declarator = hlsl_declarator(printer, constant->type, name);
    if (is_zero)
        printer_define(printer, "static %s;", declarator);
    else
        printer_define(printer, "static const %s = %s;", declarator, hlsl_initializer(printer, constant));
    map_put(printer->arena, names, constant->id, (void *)name);
    return name;
}

Form hlsl_constant_form(Printer *printer, const IrValue *constant) {
    const IrType *type = constant->type;
    if (constant->op != IR_CONSTANT && hlsl_is_all_numbers(printer, type))
        return prefix_form("($T)0");
    if (!ir_type_is_numeric(type))
        return postfix_form(define_constant(printer, constant));
    if (type->kind == IR_TYPE_SCALAR)
        return scalar_form(printer, type->scalar, constant->number);
    return printer_is_splat(constant) ? prefix_form("($T)$0") : printer_common_form(printer, constant);
}
