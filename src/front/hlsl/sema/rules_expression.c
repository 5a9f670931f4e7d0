/* Rules for operators, casts and conversions. */
#include "front/hlsl/sema/rules.h"

void vet_expression(Checker *checker, const Syntax *syntax, const Expression *expression) {
    if (follows_hlsl_rules(checker) && expression->kind == EXPRESSION_UPDATE && expression->op <= IR_REMAINDER &&
        expression->op >= IR_ADD && expression->type->component == COMPONENT_BOOL)
        report_error(checker->context, syntax->location, "the operator '%s' cannot update a bool",
                     token_kind_spelling(syntax->operation));
}

void vet_conversion(Checker *checker, const Expression *value, const Type *to) {
    const Type *from = value->type;
    if (type_is_numeric(from) && type_is_numeric(to) && to->leaf_count < from->leaf_count)
        report_warning(checker->context, WARNING_CONVERSION, value->location, "implicit truncation from '%s' to '%s'",
                       name_of(checker, from), name_of(checker, to));
}
