/* Names, references and pointers, and the way into the other expressions. */
#include "front/wgsl/sema/checker.h"

/* A `continue` that comes before a declaration would leave it without a value in the continuing block. */
static void check_not_bypassed(Checker *checker, const Expression *name) {
    Location declared = name->symbol->location;
    for (const Loop *loop = checker->loop; loop; loop = loop->outer)
        if (loop->is_in_continuing && loop->first_continue && loop->first_continue < declared &&
            declared < loop->statement->otherwise->location)
            REFUSE(checker, loop->first_continue,
                   "this 'continue' skips the declaration of '%s', which 'continuing' uses", name->name->text);
}

static void check_name(Checker *checker, Expression *name) {
    const Symbol *symbol = name->symbol;
    if (!symbol || symbol->kind > SYMBOL_PARAMETER)
        wgsl_refuse_name(checker, name, "a value");
    wgsl_check_template_count(checker, name, 0, 0);
    if (!symbol->global)
        check_not_bypassed(checker, name);
    name->type = symbol->type;
    name->value = symbol->value;
    name->space = symbol->space;
    name->access = symbol->access;
    name->phase = symbol->kind == SYMBOL_CONST      ? PHASE_CONSTANT
                  : symbol->kind == SYMBOL_OVERRIDE ? PHASE_OVERRIDE
                                                    : PHASE_RUN_TIME;
    if (symbol->kind == SYMBOL_OVERRIDE)
        ARRAY_PUSH(checker->arena, checker->declaration->global->override_uses, name);
}

static void check_address(Checker *checker, Expression *address) {
    Expression *operand = address->operands[0];
    wgsl_check_expression(checker, operand);
    if (!operand->space || operand->space == ADDRESS_HANDLE)
        REFUSE(checker, address->location, "'&' needs a variable, or a part of one, that is no texture or sampler");
    bool is_access =
        operand->kind == EXPRESSION_INDEX || operand->kind == EXPRESSION_MEMBER || operand->kind == EXPRESSION_SWIZZLE;
    if (is_access && pointee_of(operand->operands[0]->type)->kind == TYPE_VECTOR)
        REFUSE(checker, address->location, "the components of a vector have no address");
    Type pointer = {.kind = TYPE_POINTER, .space = operand->space, .access = operand->access, .element = operand->type};
    address->type = wgsl_intern_type(checker->types, pointer, address->location);
    address->phase = PHASE_RUN_TIME;
}

static void check_indirection(Checker *checker, Expression *indirection) {
    const Type *pointer = wgsl_check_value(checker, indirection->operands[0]);
    if (pointer->kind != TYPE_POINTER)
        REFUSE(checker, indirection->location, "'*' needs a pointer, not '%s'", spelled(checker, pointer));
    indirection->type = pointer->element;
    indirection->space = pointer->space;
    indirection->access = pointer->access;
    indirection->phase = PHASE_RUN_TIME;
}

void wgsl_check_expression(Checker *checker, Expression *expression) {
    switch (expression->kind) {
    case EXPRESSION_LITERAL:
        expression->type = scalar_of(checker, expression->operation);
        if (expression->operation == SCALAR_F16)
            wgsl_require_extension(checker, EXTENSION_F16, expression->location, "f16");
        break;
    case EXPRESSION_NAME: check_name(checker, expression); break;
    case EXPRESSION_UNARY: wgsl_check_unary(checker, expression); break;
    case EXPRESSION_ADDRESS: check_address(checker, expression); break;
    case EXPRESSION_INDIRECTION: check_indirection(checker, expression); break;
    case EXPRESSION_BINARY:
        wgsl_check_value(checker, expression->operands[0]);
        wgsl_check_binary(checker, expression);
        break;
    case EXPRESSION_INDEX: wgsl_check_index(checker, expression); break;
    case EXPRESSION_MEMBER: wgsl_check_member(checker, expression); break;
    default:
        wgsl_check_call(checker, expression);
        if (!expression->type)
            REFUSE(checker, expression->location, "this call gives no value");
    }
}

const Type *wgsl_use_value(Checker *checker, Expression *checked) {
    if (checked->space && checked->space != ADDRESS_HANDLE) {
        if (checked->type->holds & NOT_CONSTRUCTIBLE)
            REFUSE(checker, checked->location, "'%s' cannot be loaded as a value", spelled(checker, checked->type));
        wgsl_record_access(checker, checked, ACCESS_READ);
    }
    return checked->type;
}

const Type *wgsl_check_value(Checker *checker, Expression *expression) {
    wgsl_check_expression(checker, expression);
    return wgsl_use_value(checker, expression);
}

void wgsl_check_integer(Checker *checker, Expression *expression, Phase latest, const char *subject) {
    bool was_unevaluated = checker->is_unevaluated;
    checker->is_unevaluated = false;
    const Type *type = wgsl_check_value(checker, expression);
    if (!is_integer_scalar(type))
        REFUSE(checker, expression->location, "%s must be an integer, not '%s'", subject, spelled(checker, type));
    if (expression->phase > latest)
        REFUSE(checker, expression->location, "%s must be a constant%s", subject, latest ? " or an override" : "");
    wgsl_make_concrete(checker, expression);
    checker->is_unevaluated = was_unevaluated;
}

Symbol *wgsl_root_of(const Expression *view) {
    while (view->kind != EXPRESSION_NAME)
        view = view->operands[0];
    return view->symbol->kind == SYMBOL_LET ? view->symbol->root : view->symbol;
}

bool wgsl_views_whole_root(const Expression *view) {
    return pointee_of(view->type) == pointee_of(wgsl_root_of(view)->type);
}
