/* How places, composites and operators are written. */
#include "ir/walk.h"
#include "target/glsl/target.h"

static Form access_form(Printer *printer, const IrValue *access) {
    Glsl *glsl = printer->state;
    if (!access->type->element->holds_resource || access->operands[1]->op == IR_CONSTANT)
        return printer_common_form(printer, access);
    bool may_diverge = glsl->has_non_uniform_index;
    glsl_require(glsl, may_diverge ? FEATURE_UNBOUNDED : FEATURE_RESOURCE_INDEXING, printer->location);
    return postfix_form(may_diverge ? "$0[nonuniformEXT($1)]" : "$0[$1]");
}

static Form global_form(Printer *printer, const IrValue *pointer) {
    const GlobalUse *use = glsl_use(printer->state, pointer->global);
    return postfix_form(use->is_per_vertex ? format_string(printer->arena, "%s[0]", use->name) : use->name);
}

static Form length_form(Printer *printer, const IrValue *length) {
    const IrGlobal *buffer = handle_global(length->operands[0]);
    const Layout *contents = glsl_use(printer->state, buffer)->layout;
    if (!contents)
        return (Form){"uint($0.data.length()) * 4u", PRECEDENCE_PRODUCT, false};
    const char *array =
        contents->members ? printer_field_name(printer, contents->type, contents->type->count - 1) : "data";
    return postfix_form(format_string(printer->arena, "uint($0.%s.length())", array));
}

/* GLSL leaves `%` undefined for negative integers, and its `mod` rounds down. */
static bool is_remainder_spelled_out(const IrValue *value) {
    return value->op == IR_REMAINDER && scalar_info[value->type->scalar].class != CLASS_UNSIGNED;
}

/* Comparisons and logic are functions of vectors, where they exist at all. */
static const char *vector_pattern(const IrValue *value) {
    static const char *const comparisons[] = {"equal($*)",         "notEqual($*)",    "lessThan($*)",
                                              "lessThanEqual($*)", "greaterThan($*)", "greaterThanEqual($*)"};
    if (value->op >= IR_EQUAL && value->op <= IR_GREATER_EQUAL)
        return comparisons[value->op - IR_EQUAL];
    if (value->op == IR_SELECT)
        return "mix($2, $1, $0)";
    if (value->type->scalar != SCALAR_BOOL)
        return NULL;
    return value->op == IR_NOT ? "not($0)" : value->op == IR_XOR ? "notEqual($*)" : NULL;
}

static Form operator_form(Printer *printer, const IrValue *value) {
    const IrType *type = value->type;
    if (is_remainder_spelled_out(value))
        return (Form){scalar_is_float(type->scalar) ? "$0 - $1 * trunc($0 / $1)" : "$0 - $1 * ($0 / $1)",
                      PRECEDENCE_SUM, false};
    if (type->kind == IR_TYPE_VECTOR && type->scalar == SCALAR_BOOL && (value->op == IR_AND || value->op == IR_OR))
        return postfix_form(format_string(printer->arena, "$T(uvec%u($0) %c uvec%u($1))", type->count,
                                          value->op == IR_AND ? '&' : '|', type->count));
    if (type->kind == IR_TYPE_VECTOR && vector_pattern(value))
        return postfix_form(vector_pattern(value));
    Form form = glsl_function_form(printer, value);
    return form.pattern ? form : printer_common_form(printer, value);
}

Form glsl_form(Printer *printer, const IrValue *value) {
    Form built_in = glsl_built_in_form(printer, value);
    if (built_in.pattern)
        return built_in;
    /* A type that is never named may still need an extension. */
    if (value->type->kind == IR_TYPE_SCALAR && scalar_bits(value->type->scalar) != 32)
        printer_type(printer, value->type);
    switch (value->op) {
    case IR_CONSTANT:
    case IR_ZERO:
    case IR_UNDEFINED: return glsl_constant_form(printer, value);
    case IR_GLOBAL: return global_form(printer, value);
    case IR_ACCESS: return access_form(printer, value);
    case IR_CONSTRUCT:
        return postfix_form(!value->operand_count ? "$T(0)" : printer_is_splat(value) ? "$T($0)" : "$T($*)");
    case IR_SHUFFLE: return printer_shuffle_form(printer, value);
    case IR_CONVERT: /* Minimum precision is no type of its own. */
        return postfix_form(
            strcmp(printer_type(printer, value->type), printer_type(printer, value->operands[0]->type)) != 0 ? "$T($0)"
                                                                                                             : "$0");
    case IR_PRECISE: return postfix_form("$0");
    case IR_BUFFER_POINTER: return postfix_form(value->type->element->kind == IR_TYPE_ARRAY ? "$0.data" : "$0");
    case IR_BUFFER_LENGTH: return length_form(printer, value);
    case IR_MATRIX_PRODUCT: return (Form){"$1 * $0", PRECEDENCE_PRODUCT, false};
    default: return operator_form(printer, value);
    }
}

unsigned glsl_placement(const IrValue *instruction) {
    if (instruction->op == IR_PRECISE)
        return PLACE_OWN_STATEMENT;
    bool mixes = instruction->op == IR_SHUFFLE && instruction->operands[0] != instruction->operands[1];
    return mixes || is_remainder_spelled_out(instruction) ? PLACE_REPEATS_OPERANDS : 0;
}
