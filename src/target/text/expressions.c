/* Forms, and the parentheses between them. */
#include "ir/walk.h"
#include "num/float_text.h"
#include "target/text/plan.h"

#include <inttypes.h>

static const Form operators[IR_OP_COUNT] = {
    [IR_NEGATE] = {"-$0", PRECEDENCE_PREFIX, false},
    [IR_NOT] = {"~$0", PRECEDENCE_PREFIX, false},
    [IR_ADD] = {"+", PRECEDENCE_SUM, true},
    [IR_SUBTRACT] = {"-", PRECEDENCE_SUM, true},
    [IR_MULTIPLY] = {"*", PRECEDENCE_PRODUCT, true},
    [IR_DIVIDE] = {"/", PRECEDENCE_PRODUCT, true},
    [IR_REMAINDER] = {"%", PRECEDENCE_PRODUCT, true},
    [IR_AND] = {"&", PRECEDENCE_BITS, true},
    [IR_OR] = {"|", PRECEDENCE_BITS, true},
    [IR_XOR] = {"^", PRECEDENCE_BITS, true},
    [IR_SHIFT_LEFT] = {"<<", PRECEDENCE_SHIFT, true},
    [IR_SHIFT_RIGHT] = {">>", PRECEDENCE_SHIFT, true},
    [IR_EQUAL] = {"==", PRECEDENCE_COMPARISON, true},
    [IR_NOT_EQUAL] = {"!=", PRECEDENCE_COMPARISON, true},
    [IR_LESS] = {"<", PRECEDENCE_COMPARISON, true},
    [IR_LESS_EQUAL] = {"<=", PRECEDENCE_COMPARISON, true},
    [IR_GREATER] = {">", PRECEDENCE_COMPARISON, true},
    [IR_GREATER_EQUAL] = {">=", PRECEDENCE_COMPARISON, true},
    [IR_SELECT] = {"$0 ? $1 : $2", PRECEDENCE_CHOICE, false},
    [IR_CONVERT] = {"$T($0)", PRECEDENCE_POSTFIX, false},
    [IR_CONSTRUCT] = {"$T($*)", PRECEDENCE_POSTFIX, false},
    [IR_EXTRACT_DYNAMIC] = {"$0[$1]", PRECEDENCE_POSTFIX, false},
    [IR_LOAD] = {"$0", PRECEDENCE_POSTFIX, false},
    [IR_STORE] = {"$0 = $1", PRECEDENCE_ANY, false},
};

static const Form logical_operators[IR_OP_COUNT] = {
    [IR_NOT] = {"!$0", PRECEDENCE_PREFIX, false},
    [IR_AND] = {"&&", PRECEDENCE_LOGIC, true},
    [IR_OR] = {"||", PRECEDENCE_LOGIC, true},
    [IR_XOR] = {"!=", PRECEDENCE_COMPARISON, true},
};

Form printer_number(Printer *printer, ScalarKind scalar, Number number, const char *suffix) {
    Text text = {.arena = printer->arena};
    if (scalar_is_float(scalar))
        float_append(&text, scalar, number);
    else if (!scalar_is_signed(scalar))
        text_format(&text, number > UINT16_MAX ? "0x%" PRIx64 : "%" PRIu64, number);
    else if (scalar_bits(scalar) >= 32 && number == UINT64_MAX << (scalar_bits(scalar) - 1))
        /* Without its sign, the least number is too large for its type. */
        return postfix_form(format_string(printer->arena, "(%" PRId64 "%s - 1)", (int64_t)number + 1, suffix));
    else
        text_format(&text, "%" PRId64, (int64_t)number);
    text_append(&text, suffix);
    /* Even a positive one gets parentheses before a member's dot. */
    return prefix_form(text_string(&text));
}

static Form literal_form(Printer *printer, const IrValue *constant) {
    ScalarKind scalar = constant->type->scalar;
    if (scalar == SCALAR_BOOL)
        return postfix_form(constant->number ? "true" : "false");
    if (scalar_bits(scalar) != 32 || (scalar_is_float(scalar) && (constant->number >> 23 & 0xFF) == 0xFF))
        return (Form){0};
    const char *suffix = scalar_is_float(scalar) ? "f" : scalar_is_signed(scalar) ? "" : "u";
    return printer_number(printer, scalar, constant->number, suffix);
}

static Form member_form(Printer *printer, const IrType *whole, uint32_t index) {
    static const char *const components[] = {"$0.x", "$0.y", "$0.z", "$0.w"};
    if (whole->kind == IR_TYPE_STRUCT)
        return postfix_form(format_string(printer->arena, "$0.%s", printer_field_name(printer, whole, index)));
    if (whole->kind == IR_TYPE_VECTOR && whole->count <= COUNT_OF(components) && index < whole->count)
        return postfix_form(components[index]);
    return postfix_form(format_string(printer->arena, "$0[%u]", index));
}

static Form call_form(Printer *printer, const IrFunction *callee) {
    return postfix_form(callee->is_native
                            ? callee->name->text
                            : format_string(printer->arena, "%s($*)", printer_function_name(printer, callee)));
}

Form printer_common_form(Printer *printer, const IrValue *value) {
    switch (value->op) {
    case IR_CONSTANT:
        return value->type->kind == IR_TYPE_SCALAR ? literal_form(printer, value) : operators[IR_CONSTRUCT];
    case IR_GLOBAL: return postfix_form(printer_global_name(printer, value->global));
    case IR_CALL: return call_form(printer, value->callee);
    case IR_EXTRACT: return member_form(printer, value->operands[0]->type, (uint32_t)value->immediate);
    case IR_ACCESS:
        if (value->operands[1]->op != IR_CONSTANT)
            return operators[IR_EXTRACT_DYNAMIC];
        return member_form(printer, value->operands[0]->type->element, (uint32_t)value->operands[1]->number);
    default: break;
    }
    bool is_logical = logical_operators[value->op].pattern && value->type->scalar == SCALAR_BOOL;
    return (is_logical ? logical_operators : operators)[value->op];
}

const char *printer_quote(Printer *printer, const char *text, size_t length) {
    Text quoted = {.arena = printer->arena};
    text_append_character(&quoted, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte == '"' || byte == '\\' || (byte == '?' && i && text[i - 1] == '?'))
            text_format(&quoted, "\\%c", byte);
        else if (byte == '\n')
            text_append(&quoted, "\\n");
        else if (byte < ' ' || byte >= 0x7F || byte == '$')
            text_format(&quoted, "\\%03o", byte);
        else
            text_append_character(&quoted, text[i]);
    }
    text_append_character(&quoted, '"');
    return text_string(&quoted);
}

/* Operands are values or, in a helper, text. */
typedef struct Operands {
    IrValue *const *values;
    const char *const *texts;
    uint32_t count;
} Operands;

static void append_value(Printer *printer, Text *text, const IrValue *value, Precedence loosest);

static void append_operand(Printer *printer, Text *text, Operands operands, uint32_t index, Precedence loosest) {
    if (operands.texts)
        text_append(text, operands.texts[index]);
    else
        append_value(printer, text, operands.values[index], loosest);
}

static Precedence loosest_before_comma(const Printer *printer) {
    return printer->dialect->has_wgsl_syntax ? PRECEDENCE_SHIFT : PRECEDENCE_ANY;
}

/* Goes by the characters around the operand's mark. */
static Precedence loosest_at(const Printer *printer, Form form, const char *mark) {
    char before = mark == form.pattern ? ' ' : mark[-1], after = mark[2];
    bool follows_separator = mark - form.pattern >= 2 && before == ' ' &&
                             (mark[-2] == ',' || (mark[-2] == '=' && mark - form.pattern >= 3 && mark[-3] == ' '));
    if ((follows_separator || strchr("([{", before)) && strchr(",)]}", after))
        return after == ',' ? loosest_before_comma(printer) : PRECEDENCE_ANY;
    if (!strchr(" ,)]}", after) || strchr("-+&", before))
        return PRECEDENCE_POSTFIX;
    return form.precedence == PRECEDENCE_CHOICE && before == ' ' ? PRECEDENCE_LOGIC : PRECEDENCE_PREFIX;
}

/* Where few readers remember C's order, and compilers warn of it, operands get parentheses anyway. */
static void append_infix(Printer *printer, Text *text, Form form, Operands operands) {
    bool is_arithmetic = form.precedence <= PRECEDENCE_SUM;
    Precedence right = is_arithmetic                              ? form.precedence - 1
                       : form.precedence == PRECEDENCE_COMPARISON ? PRECEDENCE_SUM
                       : form.precedence == PRECEDENCE_LOGIC      ? PRECEDENCE_COMPARISON
                                                                  : PRECEDENCE_PREFIX;
    append_operand(printer, text, operands, 0, is_arithmetic ? form.precedence : right);
    text_append_character(text, ' ');
    text_append(text, form.pattern);
    text_append_character(text, ' ');
    append_operand(printer, text, operands, 1, right);
}

static void append_form(Printer *printer, Text *text, Form form, const IrType *type, Operands operands) {
    if (form.is_infix) {
        append_infix(printer, text, form, operands);
        return;
    }
    const char *rest = form.pattern;
    for (const char *mark; (mark = strchr(rest, '$')); rest = mark + 2) {
        text_append_bytes(text, rest, (size_t)(mark - rest));
        if (mark[1] == 'T') {
            text_append(text, printer_type(printer, type));
        } else if (mark[1] != '*') {
            append_operand(printer, text, operands, hex_digit_value(mark[1]), loosest_at(printer, form, mark));
        } else {
            for (uint32_t i = 0; i < operands.count; i++) {
                text_append(text, i ? ", " : "");
                append_operand(printer, text, operands, i,
                               i + 1 < operands.count ? loosest_before_comma(printer) : PRECEDENCE_ANY);
            }
        }
    }
    text_append(text, rest);
}

static void append_enclosed(Printer *printer, Text *text, Form form, const IrType *type, Operands operands,
                            Precedence loosest) {
    text_append(text, form.precedence > loosest ? "(" : "");
    append_form(printer, text, form, type, operands);
    text_append(text, form.precedence > loosest ? ")" : "");
}

static bool is_literal(const IrValue *value, bool truth) {
    return value->op == IR_CONSTANT && value->type->kind == IR_TYPE_SCALAR && value->type->scalar == SCALAR_BOOL &&
           value->number == truth;
}

static void append_choice(Printer *printer, Text *text, const IrValue *result, Precedence loosest) {
    const IrValue *branch = result->target;
    IrValue *values[] = {branch->operands[0], ir_region(branch, IR_THEN)->last->operands[0],
                         ir_region(branch, IR_ELSE)->last->operands[0]};
    Form form = printer->dialect->has_wgsl_syntax ? postfix_form("select($2, $1, $0)") : operators[IR_SELECT];
    if (is_literal(values[2], false)) {
        form = logical_operators[IR_AND];
    } else if (is_literal(values[1], true)) {
        form = logical_operators[IR_OR];
        values[1] = values[2];
    }
    append_enclosed(printer, text, form, result->type, (Operands){values, NULL, COUNT_OF(values)}, loosest);
}

static Form form_of(Printer *printer, const IrValue *value) {
    Form form = printer->dialect->form(printer, value);
    if (form.pattern)
        return form;
    Text words = {.arena = printer->arena};
    for (const char *letter = ir_op_info[value->op].name; *letter; letter++)
        text_append_character(&words, *letter == '_' ? ' ' : to_lower(*letter));
    report_fatal(printer->module->context, value->location ? value->location : printer->location,
                 "%s has no '%s' operation", printer->dialect->name, text_string(&words));
}

static void append_definition(Printer *printer, Text *text, const IrValue *value, Precedence loosest) {
    if (value->op == IR_RESULT) {
        append_choice(printer, text, value, loosest);
        return;
    }
    Form form = form_of(printer, value);
    if (strcmp(form.pattern, "$0") == 0)
        append_value(printer, text, value->operands[0], loosest);
    else
        append_enclosed(printer, text, form, value->type, (Operands){value->operands, NULL, value->operand_count},
                        loosest);
}

static const char *name_of(const Printer *printer, const IrValue *value) {
    return ir_is_local(value) ? plan_of(printer, value)->name : NULL;
}

static void append_value(Printer *printer, Text *text, const IrValue *value, Precedence loosest) {
    if (name_of(printer, value))
        text_append(text, name_of(printer, value));
    else
        append_definition(printer, text, value, loosest);
}

const char *printer_expression(Printer *printer, const IrValue *value, Precedence loosest) {
    Text text = {.arena = printer->arena};
    append_value(printer, &text, value, loosest);
    return text_string(&text);
}

/* A store of `x + y` to the scalar x is `x += y`. CUDA's half is a struct, which has only the plain operators. */
static bool append_update(Printer *printer, Text *text, const IrValue *store) {
    const IrValue *place = store->operands[0], *value = store->operands[1];
    if (value->op < IR_ADD || value->op > IR_SHIFT_RIGHT || name_of(printer, value) ||
        value->type->kind != IR_TYPE_SCALAR || value->type->scalar == SCALAR_BOOL || value->type->scalar == SCALAR_F16)
        return false;
    const IrValue *old = value->operands[0];
    if (old->op != IR_LOAD || old->operands[0] != place || name_of(printer, old))
        return false;
    Form form = form_of(printer, value);
    if (!form.is_infix || form_of(printer, store).pattern != operators[IR_STORE].pattern)
        return false;
    append_value(printer, text, place, PRECEDENCE_PREFIX);
    text_format(text, " %s= ", form.pattern);
    append_value(printer, text, value->operands[1], PRECEDENCE_ANY);
    return true;
}

const char *printer_definition(Printer *printer, const IrValue *value) {
    Text text = {.arena = printer->arena};
    if (value->op != IR_STORE || !append_update(printer, &text, value))
        append_definition(printer, &text, value, PRECEDENCE_ANY);
    return text_string(&text);
}

const char *printer_negation(Printer *printer, const IrValue *condition) {
    if (condition->op == IR_NOT && !name_of(printer, condition))
        return printer_expression(printer, condition->operands[0], PRECEDENCE_ANY);
    return format_string(printer->arena, "!%s", printer_expression(printer, condition, PRECEDENCE_PREFIX));
}

const char *printer_apply(Printer *printer, Form form, const IrType *type, const char *const *operands,
                          uint32_t count) {
    Text text = {.arena = printer->arena};
    append_form(printer, &text, form, type, (Operands){NULL, operands, count});
    return text_string(&text);
}

const char *printer_inserted_member(Printer *printer, const IrValue *insert) {
    IrModule *module = printer->module;
    bool is_dynamic = insert->op == IR_INSERT_DYNAMIC;
    IrValue whole = {.op = IR_VARIABLE, .id = insert->id, .type = ir_type_pointer(module, insert->type)};
    IrValue *operands[] = {&whole,
                           is_dynamic ? insert->operands[1] : ir_constant_u32(module, (uint32_t)insert->immediate)};
    IrValue access = {.op = IR_ACCESS,
                      .type = ir_type_pointer(module, insert->operands[1 + is_dynamic]->type),
                      .operands = operands,
                      .operand_count = COUNT_OF(operands)};
    return printer_definition(printer, &access);
}
