/* Rules for operators, casts, calls and conversions. */
#include "front/hlsl/sema/rules.h"

#include <math.h>

/* A constructor is a call, and nothing tells it from the conversion of a call's result. */
const Type *written_type_of(const Expression *operand, const Syntax *syntax) {
    bool may_be_cast = syntax->kind == SYNTAX_CAST || syntax->kind == SYNTAX_CALL || syntax->kind == SYNTAX_PREFIX;
    return operand->kind == EXPRESSION_CONVERT && !may_be_cast ? operand->operands[0]->type : operand->type;
}

static NEVER_INLINE void vet_operation(Checker *checker, const Syntax *syntax, const Expression *operation) {
    IrOp op = operation->op;
    Component component = operation->operands[operation->count - 1]->type->component;
    bool is_shift = op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT;
    if (operation->kind == EXPRESSION_UPDATE && operation->type->component == COMPONENT_BOOL &&
        (is_shift || (op >= IR_ADD && op <= IR_REMAINDER)))
        FORBID(checker, syntax->location, "the operator '%s' cannot update a bool",
               token_kind_spelling(syntax->operation));
    else if (op == IR_REMAINDER && component == COMPONENT_DOUBLE)
        FORBID(checker, syntax->location, "doubles have no remainder; cast to float first");
    else if ((op == IR_DIVIDE || op == IR_REMAINDER) && component_scalar(component) == SCALAR_MINIMUM_I16)
        FORBID(checker, syntax->location, "signed integers of minimum precision cannot be divided; cast to int first");
    else if (op == IR_SHIFT_LEFT && syntax->kind == SYNTAX_BINARY && syntax->left->kind == SYNTAX_LITERAL &&
             syntax->left->component == COMPONENT_LITERAL_INT && syntax->left->number > UINT32_MAX)
        report_warning(checker->context, WARNING_AMBIG_LIT_SHIFT, syntax->location,
                       "this literal is shifted in 32 bits; give it the suffix 'll' or 'ull'");
}

static NEVER_INLINE void vet_write(Checker *checker, const Expression *place) {
    if (place->type->kind == TYPE_STRING)
        report_error(checker->context, place->location, "cannot write to a string");
    for (const Expression *root = place_root(place); place != root; place = place->operands[0])
        if (type_is_patch(place->operands[0]->type))
            FORBID(checker, place->location, "the control points of a patch are read-only");
}

static void vet_output_argument(Checker *checker, const Symbol *parameter, const Expression *place) {
    const Expression *root = place_root(place);
    if (parameter->modifiers & MODIFIER(GROUPSHARED)) {
        if (root->kind != EXPRESSION_VARIABLE || !(root->symbol->modifiers & MODIFIER(GROUPSHARED)) ||
            place->type != parameter->type)
            FORBID(checker, place->location, "this argument must be a groupshared '%s'",
                   name_of(checker, parameter->type));
    } else if (parameter_is_input(parameter) && type_is_numeric(place->type) &&
               place->type->leaf_count > parameter->type->leaf_count) {
        FORBID(checker, place->location, "an inout argument cannot be truncated from '%s' to '%s'",
               name_of(checker, place->type), name_of(checker, parameter->type));
    }
}

static NEVER_INLINE void vet_call(Checker *checker, const Expression *call) {
    const SymbolList *parameters = &call->symbol->function->parameters;
    Expression *const *arguments = call->operands + call->count - parameters->count;
    ARRAY_EACH (i, *parameters) {
        const Expression *argument = arguments[i];
        if (argument->kind == EXPRESSION_OUTPUT)
            vet_output_argument(checker, parameters->items[i], argument->operands[0]);
        else if (argument->kind == EXPRESSION_VARIABLE &&
                 argument->symbol->modifiers & ~parameters->items[i]->modifiers & MODIFIER(GLOBALLYCOHERENT) &&
                 !call->symbol->function->instance)
            report_warning(checker->context, WARNING_CONVERSION, argument->location,
                           "'%s' is globallycoherent, and the parameter is not", argument->symbol->name->text);
    }
}

static NEVER_INLINE void vet_cast(Checker *checker, const Syntax *syntax, const Expression *cast) {
    const Type *from = cast->operands[0]->type, *to = cast->type;
    if (syntax->kind == SYNTAX_CAST && to->holds_object && type_is_arithmetic(from))
        FORBID(checker, syntax->location, "cannot cast from '%s' to '%s', which holds a resource",
               name_of(checker, from), name_of(checker, to));
    else if (syntax->kind == SYNTAX_CALL && type_is_numeric(to) && to->leaf_count > 1 && syntax->arguments &&
             written_type_of(cast, syntax->arguments)->leaf_count == 1)
        FORBID(checker, syntax->location, "'%s' takes %u values, not 1; a cast would repeat the one",
               name_of(checker, to), to->leaf_count);
}

static NEVER_INLINE void vet_texel(Checker *checker, const Syntax *syntax, const Expression *texel) {
    const Expression *coordinate = texel->operands[1];
    const Type *written = written_type_of(coordinate, syntax->right);
    if (written->leaf_count != coordinate->type->leaf_count)
        FORBID(checker, syntax->location, "'%s' is indexed by '%s', not by '%s'",
               name_of(checker, texel->operands[0]->type), name_of(checker, coordinate->type),
               name_of(checker, written));
}

void vet_expression(Checker *checker, const Syntax *syntax, const Expression *expression) {
    if (!follows_hlsl_rules(checker))
        return;
    /* A cast or a `+` that changes nothing gives its operand, so the syntax must be of the expression's own kind. */
    SyntaxKind written = syntax->kind;
    switch (expression->kind) {
    case EXPRESSION_LITERAL:
        if (written == SYNTAX_SIZEOF && syntax->left->kind == SYNTAX_LITERAL &&
            component_is_literal(syntax->left->component))
            FORBID(checker, syntax->location, "a literal without a suffix has no size");
        break;
    case EXPRESSION_TEXEL:
        if (written == SYNTAX_SUBSCRIPT)
            vet_texel(checker, syntax, expression);
        break;
    case EXPRESSION_CONVERT: vet_cast(checker, syntax, expression); break;
    case EXPRESSION_UPDATE:
    case EXPRESSION_ASSIGN:
        vet_write(checker, expression->operands[0]);
        if (expression->kind == EXPRESSION_UPDATE && written == SYNTAX_BINARY)
            vet_operation(checker, syntax, expression);
        break;
    case EXPRESSION_OPERATION:
        if (written == SYNTAX_BINARY)
            vet_operation(checker, syntax, expression);
        break;
    case EXPRESSION_CONDITIONAL:
    case EXPRESSION_SELECT:
        if (written == SYNTAX_CONDITIONAL &&
            (expression->type->kind == TYPE_STRUCT || expression->type->kind == TYPE_ARRAY))
            FORBID(checker, syntax->location, "'?:' cannot choose a struct or an array");
        break;
    case EXPRESSION_CALL: vet_call(checker, expression); break;
    case EXPRESSION_INTRINSIC:
        if (written == SYNTAX_CALL && expression->location == syntax->location)
            vet_intrinsic(checker, syntax, expression);
        break;
    default: break;
    }
}

static NEVER_INLINE void vet_literal(Checker *checker, const Expression *literal, const Type *to) {
    ScalarKind scalar = component_scalar(literal->type->component);
    uint32_t bits = scalar_bits(component_scalar(to->component));
    if (scalar_is_float(scalar)) {
        double value = number_to_double(scalar, literal->number);
        if (literal->is_as_written && value != trunc(value))
            report_warning(checker->context, WARNING_LITERAL_CONVERSION, literal->location,
                           "this number loses its fraction as '%s'", name_of(checker, to));
    } else if (literal->type->component == COMPONENT_LITERAL_INT && bits == 32 &&
               ((int64_t)literal->number > UINT32_MAX || (int64_t)literal->number < -(int64_t)UINT32_MAX)) {
        report_warning(checker->context, WARNING_CONSTANT_CONVERSION, literal->location,
                       "this number does not fit in '%s'", name_of(checker, to));
    }
}

/* 0 for a bool and a literal, which have no width to lose or to lack. */
static uint32_t precision_of(const Type *type) {
    uint32_t rank = component_info[type->component].rank;
    return rank > 32 ? 64 : rank > 16 ? 32 : rank ? 16 : 0;
}

void vet_conversion(Checker *checker, const Expression *value, const Type *to) {
    const Type *from = value->type;
    if (!type_is_numeric(from) || !type_is_numeric(to))
        return;
    if (to->leaf_count < from->leaf_count)
        report_warning(checker->context, WARNING_CONVERSION, value->location, "implicit truncation from '%s' to '%s'",
                       name_of(checker, from), name_of(checker, to));
    else if (!follows_pipeline_rules(checker))
        return;
    else if (value->kind == EXPRESSION_LITERAL && to->kind == TYPE_SCALAR && component_is_integer(to->component))
        vet_literal(checker, value, to);
    else if (value->kind != EXPRESSION_LITERAL && precision_of(to) && precision_of(to) < precision_of(from))
        report_warning(checker->context, WARNING_CONVERSION, value->location,
                       "implicit conversion from '%s' to the narrower '%s'", name_of(checker, from),
                       name_of(checker, to));
}

void vet_discarded_value(Checker *checker, const Expression *value) {
    if (value->kind == EXPRESSION_OPERATION && follows_hlsl_rules(checker) && !checker->at.template_depth)
        report_warning(checker->context, WARNING_UNUSED_VALUE, value->location, "this result is not used");
}

static bool is_scoped_enumeration(const Expression *value) {
    return value && value->type->kind == TYPE_ENUM && value->type->is_complete &&
           value->type->symbol->declaration->is_scoped;
}

void vet_operands(Checker *checker, const Syntax *syntax, const Expression *left, const Expression *right) {
    if (follows_hlsl_rules(checker) && (is_scoped_enumeration(left) || is_scoped_enumeration(right)) &&
        (!right || left->type != right->type))
        FORBID(checker, syntax->location, "the operator '%s' takes a scoped enumeration only with another of its type",
               token_kind_spelling(syntax->operation));
}
