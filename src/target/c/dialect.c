/* Types, expressions and headings in C. A vector, a matrix or an array is a struct around an array named `at`, so that
 * it can be assigned and passed. */
#include "target/c/program.h"

static CProgram *program_of(const Printer *printer) {
    return printer->state;
}

const char *c_scalar_name(ScalarKind scalar) {
    static const char *const names[] = {
        [SCALAR_BOOL] = "bool",    [SCALAR_I8] = "int8_t",   [SCALAR_U8] = "uint8_t",   [SCALAR_I16] = "int16_t",
        [SCALAR_U16] = "uint16_t", [SCALAR_I32] = "int32_t", [SCALAR_U32] = "uint32_t", [SCALAR_I64] = "int64_t",
        [SCALAR_U64] = "uint64_t", [SCALAR_F16] = "float",   [SCALAR_F32] = "float",    [SCALAR_F64] = "double"};
    return names[c_full_kind(scalar)];
}

static const char *helper(Printer *printer, const char *text) {
    c_define_helpers(printer, text);
    return text;
}

static const char *define_struct(Printer *printer, const IrType *type) {
    Text members = {.arena = printer->arena};
    for (uint32_t i = 0; i < type->count; i++)
        text_format(&members, "    %s %s;\n", printer_type(printer, type->fields[i].type),
                    printer_field_name(printer, type, i));
    const char *name =
        format_string(printer->arena, "struct %s", printer_unique_name(printer, type->name ? type->name->text : ""));
    printer_define(printer, "%s {\n%s};", name, type->count ? text_string(&members) : "    char unused;\n");
    return name;
}

static bool has_named_components(const IrType *type) {
    return type->kind == IR_TYPE_VECTOR && type->count <= 4;
}

static const char *define_sequence(Printer *printer, const IrType *type) {
    const char *element = printer_type(printer, type->element);
    const char *stem = type->kind == IR_TYPE_VECTOR ? c_suffix(type->scalar)
                       : strchr(element, ' ')       ? strchr(element, ' ') + 1
                                                    : element;
    const char *name = printer_unique_name(printer, format_string(printer->arena, "%sx%u", stem, type->count));
    if (has_named_components(type))
        printer_define(printer, "typedef union { struct { %s %.*s; }; %s at[%u]; } %s;", element,
                       (int)(3 * type->count - 2), "x, y, z, w", element, type->count, name);
    else
        printer_define(printer, "typedef struct { %s at[%u]; } %s;", element, type->count ? type->count : 1, name);
    return name;
}

static const char *type_name(Printer *printer, const IrType *type) {
    const CProgram *program = program_of(printer);
    if (type == program->bytes || type == program->colour)
        return helper(printer, type->name->text);
    switch (type->kind) {
    case IR_TYPE_VOID: return "void";
    case IR_TYPE_SCALAR: return c_scalar_name(type->scalar);
    case IR_TYPE_RESOURCE: return helper(printer, "CpuHandle");
    case IR_TYPE_STRUCT: return define_struct(printer, type);
    case IR_TYPE_VECTOR:
    case IR_TYPE_MATRIX:
    case IR_TYPE_ARRAY: return define_sequence(printer, type);
    default: report_fatal(printer->module->context, printer->location, "C has no ray queries");
    }
}

static Form call_of(Printer *printer, const char *stem, ScalarKind scalar) {
    char *pattern = (char *)format_string(printer->arena, "cpu_%s_%s($*)", stem, c_suffix(scalar));
    for (char *letter = pattern; *letter; letter++)
        *letter = to_lower(*letter);
    return postfix_form(pattern);
}

/* 1 for an infinity, more for a NaN. */
static uint64_t beyond_finite(ScalarKind scalar, Number number) {
    uint32_t bits = scalar_bits(scalar), fraction_bits = bits == 16 ? 10 : bits == 32 ? 23 : 52;
    uint64_t mask = UINT64_MAX >> (65 - bits), infinity = mask >> fraction_bits << fraction_bits;
    return (number & mask) >= infinity ? (number & mask) - infinity + 1 : 0;
}

/* One in a static initializer cannot keep the payload of a NaN. */
static Form literal_form(Printer *printer, const IrValue *constant, bool is_static) {
    ScalarKind scalar = c_full_kind(constant->type->scalar);
    Number number = constant->number;
    if (scalar == SCALAR_BOOL)
        return postfix_form(number ? "true" : "false");
    uint64_t excess = scalar_is_float(scalar) ? beyond_finite(scalar, number) : 0;
    if (excess > 1 && !is_static)
        return postfix_form(
            format_string(printer->arena, "cpu_from_bits_%s(0x%llxu)", c_suffix(scalar), (unsigned long long)number));
    if (excess)
        return prefix_form(format_string(printer->arena, "%s(%s)%s", number >> (scalar_bits(scalar) - 1) ? "-" : "",
                                         c_scalar_name(scalar), excess > 1 ? "NAN" : "INFINITY"));
    if (scalar == SCALAR_F16)
        return printer_number(printer, SCALAR_F32, number_convert(scalar, SCALAR_F32, number), "f");
    static const char *const suffixes[SCALAR_COUNT] = {
        [SCALAR_U32] = "u", [SCALAR_I64] = "ll", [SCALAR_U64] = "ull", [SCALAR_F32] = "f"};
    return printer_number(printer, scalar, number, suffixes[scalar] ? suffixes[scalar] : "");
}

static void append_initializer(Printer *printer, Text *text, const IrValue *constant) {
    const IrType *type = constant->type;
    if (constant->op != IR_CONSTANT || (type->kind != IR_TYPE_SCALAR && !type->count)) {
        text_append(text, type->kind == IR_TYPE_SCALAR ? "0" : "{0}");
    } else if (type->kind == IR_TYPE_SCALAR) {
        text_append(text, literal_form(printer, constant, true).pattern);
    } else {
        text_append(text, type->kind == IR_TYPE_STRUCT ? "{" : "{{");
        for (uint32_t i = 0; i < type->count; i++) {
            text_append(text, i ? ", " : "");
            append_initializer(printer, text, constant->operands[i]);
        }
        text_append(text, type->kind == IR_TYPE_STRUCT ? "}" : "}}");
    }
}

static const char *define_constant(Printer *printer, const IrGlobal *global, const char *stem) {
    Text value = {.arena = printer->arena};
    append_initializer(printer, &value, global->initializer);
    const char *type = printer_type(printer, global->field.type);
    const char *name = printer_unique_name(printer, format_string(printer->arena, "constant_%s", stem));
    printer_define(printer, "static const %s %s = %s;", type, name, text_string(&value));
    return name;
}

static const char *define_parameter(Printer *printer, const IrGlobal *global, const char *stem) {
    const HostAbi *abi = program_of(printer)->abi;
    const HostPlace *place = host_place(abi, global, IR_UNSTATED);
    bool is_global = place ? place->block == &abi->globals : global->binding.flags & BINDING_LOOSE_UNIFORMS;
    const char *block = is_global ? "self->group->globals" : "self->group->parameters";
    if (!place)
        return block;
    const char *name = printer_unique_name(printer, format_string(printer->arena, "offset_of_%s", stem));
    printer_define(printer, "enum { %s = %u };", name, host_member(place).offset);
    return format_string(printer->arena, "(%s + %s)", block, name);
}

static const char *place_of_global(Printer *printer, const IrGlobal *global) {
    const char *name = global->field.name ? global->field.name->text : "";
    switch (global->space) {
    case SPACE_STAGE: return name;
    case SPACE_RESOURCE: return define_parameter(printer, global, name);
    case SPACE_GROUP_SHARED:
        return format_string(printer->arena, "self->group->shared.%s", printer_global_name(printer, global));
    case SPACE_PRIVATE: return format_string(printer->arena, "self->own.%s", printer_global_name(printer, global));
    default: return define_constant(printer, global, name);
    }
}

static Form composite_form(Printer *printer, const IrValue *value) {
    const IrType *type = value->type;
    if (!type->count || value->op == IR_ZERO || value->op == IR_UNDEFINED)
        return postfix_form("($T){0}");
    if (type->kind == IR_TYPE_STRUCT)
        return postfix_form("($T){$*}");
    if (value->op != IR_SHUFFLE)
        return postfix_form("($T){{$*}}");
    Text text = {.arena = printer->arena};
    for (uint32_t i = 0, split = value->operands[0]->type->count; i < type->count; i++) {
        uint32_t pick = (uint8_t)(value->immediate >> 8 * i), operand = pick >= split;
        text_format(&text, "%s$%u.at[%u]", i ? ", " : "($T){{", operand, pick - operand * split);
    }
    return postfix_form(format_string(printer->arena, "%s}}", text_string(&text)));
}

/* An index past the end gives the last member, and never other memory. */
static Form member_form(Printer *printer, const IrValue *value) {
    bool is_access = value->op == IR_ACCESS;
    const IrType *whole = is_access ? value->operands[0]->type->element : value->operands[0]->type;
    if (is_access && value->operands[1]->op != IR_CONSTANT)
        return postfix_form(format_string(printer->arena, "$0.at[cpu_minimum_u32($1, %u)]", whole->count - 1));
    uint64_t index = is_access ? value->operands[1]->number : value->immediate;
    if (whole->kind == IR_TYPE_STRUCT || (has_named_components(whole) && index < whole->count))
        return printer_common_form(printer, value);
    return postfix_form(
        format_string(printer->arena, "$0.at[%u]", index < whole->count ? (uint32_t)index : whole->count - 1));
}

static Form call_form(Printer *printer, const IrValue *call) {
    const IrFunction *callee = call->callee;
    if (callee->is_native)
        return printer_common_form(printer, call);
    if (callee->is_imported)
        report_fatal(printer->module->context, call->location, "'%s' has no definition", callee->name->text);
    Text text = {.arena = printer->arena};
    text_format(&text, "%s(self", c_function_name(printer, callee));
    for (uint32_t i = 0; i < call->operand_count; i++) {
        bool is_pointer = call->operands[i]->type->kind == IR_TYPE_POINTER;
        text_format(&text, ", %s%s", is_pointer ? "&" : "",
                    printer_expression(printer, call->operands[i], is_pointer ? PRECEDENCE_POSTFIX : PRECEDENCE_ANY));
    }
    text_append(&text, ")");
    return postfix_form(text_string(&text));
}

static Form conversion_form(Printer *printer, ScalarKind from, ScalarKind to) {
    if (to == SCALAR_BOOL)
        return (Form){"$0 != 0", PRECEDENCE_COMPARISON, false};
    if (to == SCALAR_F16)
        return postfix_form("cpu_round_half($0)");
    return scalar_is_float(from) && !scalar_is_float(to) ? call_of(printer, "convert", to) : prefix_form("($T)$0");
}

/* Whether C's operator does what the operation does. Small integers would be promoted, and signed ones may not wrap. */
static bool has_operator(IrOp op, ScalarKind scalar) {
    bool is_logical = op >= IR_NOT && op <= IR_XOR, is_sum_or_product = op >= IR_ADD && op <= IR_MULTIPLY;
    if (op == IR_SELECT || (op >= IR_EQUAL && op <= IR_GREATER_EQUAL))
        return true;
    if (scalar_bits(scalar) < 32)
        return false;
    if (scalar_is_float(scalar))
        return is_sum_or_product || op == IR_NEGATE || op == IR_DIVIDE;
    return is_logical || (scalar_info[scalar].class == CLASS_UNSIGNED && is_sum_or_product);
}

static Form arithmetic_form(Printer *printer, const IrValue *value) {
    ScalarKind scalar = value->operands[0]->type->scalar;
    if (value->op == IR_CONVERT)
        return conversion_form(printer, scalar, value->type->scalar);
    return has_operator(value->op, scalar) ? printer_common_form(printer, value)
                                           : call_of(printer, ir_op_info[value->op].name, scalar);
}

static Form plain_form(Printer *printer, const IrValue *value) {
    switch (value->op) {
    case IR_CONSTANT:
        return value->type->kind == IR_TYPE_SCALAR ? literal_form(printer, value, false)
                                                   : composite_form(printer, value);
    case IR_ZERO:
    case IR_UNDEFINED:
    case IR_CONSTRUCT:
    case IR_SHUFFLE: return composite_form(printer, value);
    case IR_GLOBAL: {
        const char **place = &program_of(printer)->global_names[value->global->id];
        *place = *place ? *place : place_of_global(printer, value->global);
        return postfix_form(*place);
    }
    case IR_ACCESS:
    case IR_EXTRACT: return member_form(printer, value);
    case IR_LOAD:
    case IR_STORE: return printer_common_form(printer, value);
    case IR_BITCAST:
        return postfix_form(format_string(printer->arena, "cpu_from_bits_%s(cpu_to_bits_%s($0))",
                                          c_suffix(value->type->scalar), c_suffix(value->operands[0]->type->scalar)));
    case IR_BARRIER: return postfix_form(format_string(printer->arena, "CPU_PAUSE(%u)", (uint32_t)value->immediate));
    case IR_CALL: return call_form(printer, value);
    default: return ir_has_trait(value, IR_TRAIT_EACH) ? arithmetic_form(printer, value) : (Form){0};
    }
}

static Form form_of(Printer *printer, const IrValue *value) {
    Form form = plain_form(printer, value);
    if (form.pattern && (value->op != IR_CALL || value->callee->is_native))
        c_define_helpers(printer, form.pattern);
    return form;
}

/* With a prefix, it cannot be one of the C library's. */
const char *c_function_name(Printer *printer, const IrFunction *function) {
    const char **name = &program_of(printer)->function_names[function->id];
    if (!*name)
        *name = printer_unique_name(
            printer, format_string(printer->arena, "shader_%s", function->name ? function->name->text : ""));
    return *name;
}

static const char *heading(Printer *printer, const IrFunction *function) {
    const char *result = printer_type(printer, function->result), *name = c_function_name(printer, function);
    return format_string(printer->arena, "static inline %s %s(CpuThread *self%s%s)", result, name,
                         function->body.parameters.count ? ", " : "", printer_parameters(printer, function));
}

static const char *declaration(Printer *printer, const IrValue *value, const IrType *type, const char *name) {
    CProgram *program = program_of(printer);
    if (type->kind == IR_TYPE_POINTER) {
        printer_set_place(printer, value, format_string(printer->arena, "(*%s)", name));
        return format_string(printer->arena, "%s *%s", printer_type(printer, type->element), name);
    }
    if (!program->kernel || !program->kernel->pauses)
        return format_string(printer->arena, "%s %s", printer_type(printer, type), name);
    const char *stem = name;
    while (!printer_is_new(printer, format_string(printer->arena, "%u.%s", printer->function->id, name)))
        name = format_string(printer->arena, "%s_%u", stem, ++program->renamed_count);
    text_format(&program->locals, "    %s %s;\n", printer_type(printer, type), name);
    return printer_set_place(printer, value, format_string(printer->arena, "locals->%s", name));
}

static unsigned placement(const IrValue *instruction) {
    return instruction->op == IR_SHUFFLE || printer_is_splat(instruction) ? PLACE_REPEATS_OPERANDS : 0;
}

/* The helpers' names, and the kinds of name that the standard headers give to macros and types. */
static bool is_reserved(const char *word) {
    size_t length = strlen(word);
    bool is_macro = strchr(word, '_') && strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == length;
    return is_macro || *word == '_' || after_prefix(word, "cpu_") || after_prefix(word, "Cpu") ||
           after_prefix(word, "M_") || after_prefix(word, "dispatch_") || after_prefix(word, "atomic_") ||
           after_prefix(word, "memory_order") || (length > 2 && strcmp(word + length - 2, "_t") == 0);
}

const Dialect c_dialect = {
    .name = "C",
    .reserved_words =
        "alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern "
        "false float for goto if inline int long nullptr register restrict return short signed sizeof static "
        "static_assert struct switch thread_local true typedef typeof union unsigned void volatile while "
        "BUFSIZ EOF HUGE INFINITY MAXFLOAT NAN NFDBITS NULL WCONTINUED WEXITED WNOHANG WNOWAIT WSTOPPED WUNTRACED "
        "errno exception i386 linux math_errhandling stderr stdin stdout timespec timeval random_data unix self locals",
    .type = type_name,
    .form = form_of,
    .heading = heading,
    .is_reserved = is_reserved,
    .declaration = declaration,
    .placement = placement,
};
