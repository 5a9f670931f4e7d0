/* What is called like a function, but takes types, packs or code that it checks in its own way. */
#include "front/hlsl/sema/slang/autodiff.h"
#include "front/hlsl/sema/slang/parameters.h"

static Expression *integer(Checker *checker, uint64_t number, Location location) {
    return new_literal(checker, type_scalar(checker->types, COMPONENT_INT), (uint32_t)number, location);
}

static Expression *check_count(Checker *checker, const Syntax *call) {
    ExpressionList items = {0};
    if (expand_pack(checker, call->arguments, &items))
        return integer(checker, items.count, call->location);
    const Type *type = check_term(checker, call->arguments)->type;
    if (type->kind == TYPE_ERROR)
        return checker->error;
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_VECTOR && !is_standard_type(checker, type, "Tuple"))
        return FAIL(checker, call->location, "'%s' has no elements to count", name_of(checker, type));
    return integer(checker,
                   type->kind == TYPE_ARRAY    ? type->count
                   : type->kind == TYPE_VECTOR ? type->columns
                                               : type->fields.count,
                   call->location);
}

static Expression *check_end(Checker *checker, const Syntax *call) {
    ExpressionList items = elements_of(checker, call->arguments);
    if (!items.count)
        return FAIL(checker, call->location, "'%s' needs a pack that is not empty", call->base->name->text);
    return items.items[strcmp(call->base->name->text, "__first") == 0 ? 0 : items.count - 1];
}

/* Of a tuple. A pack that is trimmed is still a pack. */
static Expression *check_trimmed(Checker *checker, const Syntax *call) {
    ExpressionList items = elements_of(checker, call->arguments);
    if (items.count) {
        items.items += strcmp(call->base->name->text, "__trimFirst") == 0;
        items.count--;
    }
    return make_tuple(checker, items, call->location);
}

static Expression *check_pack_branch(Checker *checker, const Syntax *call) {
    const Syntax *if_empty = call->arguments->next;
    return check_term(checker, elements_of(checker, call->arguments).count ? if_empty->next : if_empty);
}

static Expression *check_try(Checker *checker, const Syntax *call) {
    bool was_trying = checker->at.is_trying;
    checker->at.is_trying = true;
    Expression *result = check_expression(checker, call->arguments);
    checker->at.is_trying = was_trying;
    return result;
}

static bool require_plain_data(Checker *checker, const Type *type, Location location) {
    bool is_data = type->kind >= TYPE_SCALAR && type->is_complete && !type->holds_object && !type->lacks_size;
    if (!is_data && type->kind != TYPE_ERROR)
        report_error(checker->context, location, "'%s' has no size", name_of(checker, type));
    return is_data;
}

static Expression *check_extent(Checker *checker, const Syntax *call) {
    const Type *type = check_term(checker, call->arguments)->type;
    if (!require_plain_data(checker, type, call->location))
        return checker->error;
    Extent extent =
        extent_in_layout(type, call->arguments->next ? data_layout_named(checker, call->arguments->next) : 0);
    return integer(checker, *call->base->name->text == 's' ? extent.size : extent.alignment, call->location);
}

Expression *reinterpret_as(Checker *checker, Expression *value, const Type *type, Location location) {
    if (value->type == type)
        return value;
    if (!require_plain_data(checker, value->type, location) || !require_plain_data(checker, type, location))
        return checker->error;
    return new_unary(checker, EXPRESSION_REINTERPRET, type, location, value);
}

/* With or without the padding at their ends. */
static bool are_of_one_size(const Type *left, const Type *right) {
    Extent first = type_natural_extent(left), second = type_natural_extent(right);
    return first.size == second.size || extent_stride(first) == extent_stride(second);
}

static Expression *check_reinterpretation(Checker *checker, const Syntax *call) {
    const Syntax *written = call->base->arguments;
    if (!written)
        return FAIL(checker, call->location, "'%s' needs the type to give, in angle brackets", call->base->name->text);
    const Type *type = resolve_type(checker, written).type;
    Expression *value = check_expression(checker, call->arguments);
    if (written->next)
        value = convert(checker, value, resolve_type(checker, written->next).type);
    Expression *result = reinterpret_as(checker, value, type, call->location);
    if (result->kind == EXPRESSION_REINTERPRET && *call->base->name->text == 'b' && !are_of_one_size(type, value->type))
        return FAIL(checker, call->location, "'%s' and '%s' differ in size", name_of(checker, value->type),
                    name_of(checker, type));
    return result;
}

static Expression *check_string_hash(Checker *checker, const Syntax *call) {
    const Type *type = type_scalar(checker->types, COMPONENT_INT);
    Expression *string =
        convert(checker, check_expression(checker, call->arguments), type_simple(checker->types, TYPE_STRING));
    if (known_value(string)->kind == EXPRESSION_STRING && (string->kind == EXPRESSION_STRING || !string->is_writable))
        return new_literal(checker, type, string_hash(known_value(string)->name), call->location);
    return is_error(string) ? string : new_unary(checker, EXPRESSION_CONVERT, type, call->location, string);
}

/* Sorted by name. */
static const Form forms[] = {
    {"__bwd_diff", 1, 1, false, refuse_derivative_value},
    {"__differential", 1, 1, true, check_default_differential},
    {"__first", 1, 1, true, check_end},
    {"__fwd_diff", 1, 1, false, refuse_derivative_value},
    {"__last", 1, 1, true, check_end},
    {"__packBranch", 3, 3, true, check_pack_branch},
    {"__slang_noop_cast", 1, 1, false, check_reinterpretation},
    {"__sum", 2, 2, false, check_sum_form},
    {"__trimFirst", 1, 1, true, check_trimmed},
    {"__trimLast", 1, 1, true, check_trimmed},
    {"__zero", 1, 1, false, check_zero_form},
    {"__zeroFor", 1, 1, false, check_zero_differential},
    {"alignof", 1, 2, false, check_extent},
    {"bit_cast", 1, 1, false, check_reinterpretation},
    {"bwd_diff", 1, 1, false, refuse_derivative_value},
    {"countof", 1, 1, false, check_count},
    {"createDynamicObject", 1, 2, false, create_dynamic_object},
    {"fwd_diff", 1, 1, false, refuse_derivative_value},
    {"getStringHash", 1, 1, false, check_string_hash},
    {"no_diff", 1, 1, false, check_no_diff},
    {"reinterpret", 1, 1, false, check_reinterpretation},
    {"sizeof", 1, 2, false, check_extent},
    {"try", 1, 1, false, check_try},
};

const Form *form_named(const char *name) {
    for (const Form *form = forms; form < forms + COUNT_OF(forms) && *form->name <= *name; form++)
        if (*form->name == *name && strcmp(form->name, name) == 0)
            return form;
    return NULL;
}
