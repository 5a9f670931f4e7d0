/* Initializer lists and constructors, which pour their values' leaves into a type whatever the braces say. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/slang/slang.h"

static bool gather_items(Checker *checker, const Syntax *list, ExpressionList *items) {
    bool is_valid = true;
    LIST_EACH (const Syntax, item, list->arguments) {
        if (item->kind == SYNTAX_LIST) {
            is_valid &= gather_items(checker, item, items);
            continue;
        }
        Expression *value = check_expression(checker, item);
        ARRAY_PUSH(checker->arena, *items, value);
        is_valid &= !is_error(value);
    }
    return is_valid;
}

/* Tables hold thousands. In HLSL an item is checked for one list alone, so it need not be copied. */
static Expression *retyped_literal(Expression *literal, const Type *scalar) {
    if (literal->type != scalar)
        literal->number = number_convert(component_scalar(literal->type->component),
                                         component_scalar(scalar->component), literal->number);
    literal->type = scalar;
    return literal;
}

/* A lone scalar or object takes its leaf's type here, which a literal needs. Larger items convert leaf by leaf later.
 */
static Expression *fit_item(Checker *checker, Expression *item, const Type *type, uint32_t first_leaf) {
    if (item->type->leaf_count == 1 && item->type->kind != TYPE_ARRAY && item->type->kind != TYPE_STRUCT) {
        const Type *leaf = type_leaf(checker->types, type, first_leaf);
        if (item->kind == EXPRESSION_LITERAL && item->type->kind == TYPE_SCALAR && leaf->kind == TYPE_SCALAR &&
            !checker->slang)
            return retyped_literal(item, leaf);
        return item->type->kind >= TYPE_OBJECT ? convert(checker, item, leaf) : cast(checker, item, leaf);
    }
    bool has_other_leaves =
        type->holds_object || item->type->holds_object || type->holds_opaque || item->type->holds_opaque;
    for (uint32_t i = 0; has_other_leaves && i < item->type->leaf_count; i++) {
        const Type *from = type_leaf(checker->types, item->type, i),
                   *to = type_leaf(checker->types, type, first_leaf + i);
        if (from != to && (from->kind >= TYPE_OBJECT || to->kind >= TYPE_OBJECT))
            return FAIL(checker, item->location, "cannot convert from '%s' to '%s'", name_of(checker, from),
                        name_of(checker, to));
    }
    return without_literal(checker, item);
}

static Expression *new_list(Checker *checker, const Type *type, Expression **items, uint32_t count, Location location) {
    uint64_t leaf_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!type->holds_object)
            items[i] = viewed_content(checker, items[i]);
        if (items[i]->type->kind < TYPE_SCALAR || (items[i]->type->kind == TYPE_ARRAY && !items[i]->type->count))
            return FAIL(checker, items[i]->location, "a value of type '%s' cannot initialize anything",
                        name_of(checker, items[i]->type));
        leaf_count += items[i]->type->leaf_count;
    }
    if (type->kind == TYPE_ARRAY && !type->count && type->element->leaf_count && leaf_count)
        type = checked_array_type(checker, type->element,
                                  (leaf_count + type->element->leaf_count - 1) / type->element->leaf_count, location);
    if (type->kind == TYPE_ERROR)
        return checker->error;
    if (leaf_count != type->leaf_count || type->kind < TYPE_SCALAR)
        return FAIL(checker, location, "'%s' takes %u values, not %u", name_of(checker, type), type->leaf_count,
                    (uint32_t)leaf_count);
    Expression *list = new_expression(checker, EXPRESSION_LIST, type, location, count);
    for (uint32_t i = 0, leaf = 0; i < count; leaf += items[i++]->type->leaf_count) {
        list->operands[i] = fit_item(checker, items[i], type, leaf);
        if (is_error(list->operands[i]))
            return checker->error;
    }
    return count == 1 && list->operands[0]->type == type ? list->operands[0] : list;
}

Expression *check_initializer(Checker *checker, const Type **type, const Syntax *syntax) {
    bool is_open = (*type)->kind == TYPE_AUTO || ((*type)->kind == TYPE_ARRAY && !(*type)->count);
    Expression *value = checker->error;
    ExpressionList items = {0};
    if (syntax->kind != SYNTAX_LIST)
        value = check_expression(checker, syntax);
    else if (is_slang(checker))
        value = convert(checker, check_expression(checker, syntax), *type);
    else if (gather_items(checker, syntax, &items))
        value = new_list(checker, *type, items.items, items.count, syntax->location);
    if ((*type)->kind == TYPE_AUTO) {
        value = without_literal(checker, value);
        if (value->type->kind == TYPE_VOID && is_slang(checker)) {
            Expression *nothing = make_tuple(checker, (ExpressionList){0}, value->location);
            value = new_binary(checker, EXPRESSION_COMMA, nothing->type, value->location, value, nothing);
        }
        if (value->type->kind == TYPE_VOID || type_is_object(value->type, BUILTIN_HEAP_ITEM) ||
            type_is_object(value->type, BUILTIN_HEAP))
            value = FAIL(checker, value->location, "'auto' cannot stand for '%s'", name_of(checker, value->type));
    }
    if (is_open && ((*type)->kind == TYPE_AUTO || is_error(value) ||
                    (value->type->kind == TYPE_ARRAY && value->type->element == (*type)->element)))
        *type = value->type;
    if (value->type->kind == TYPE_ARRAY && type_is_object(type_without_arrays(value->type), BUILTIN_RAY_QUERY))
        return FAIL(checker, value->location, "copying a ray query is not supported");
    return convert(checker, value, *type);
}

Expression *check_construction(Checker *checker, const Type *type, const Call *call) {
    if (type->kind == TYPE_ERROR)
        return checker->error;
    if (type_is_object(type, BUILTIN_HIT_OBJECT) && !call->count)
        return new_hit_object(checker, call);
    /* With one argument it is a cast, except that a vector or a matrix is not cut down to fit. */
    const Type *only = call->count == 1 ? call->arguments[0]->type : NULL;
    if (only &&
        (!type_is_numeric(type) || type->kind == TYPE_SCALAR || (type_is_arithmetic(only) && only->leaf_count == 1)))
        return cast(checker, call->arguments[0], type);
    if (!type_is_numeric(type))
        return FAIL(checker, call->location, "'%s' has no constructor; use an initializer list",
                    name_of(checker, type));
    return new_list(checker, type, call->arguments, call->count, call->location);
}
