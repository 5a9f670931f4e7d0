/* Constructors, lists in braces, and the values that things start with. */
#include "front/hlsl/sema/slang/slang.h"

/* The items of a list that are still to be used. Braces around an inner aggregate may be left out. */
typedef struct Items {
    Expression **next, **end;
    Location location;
    const Type *whole; /* That the list is for. */
} Items;

static Candidate choose_constructor(Checker *checker, const Type *type, const Call *call) {
    Search search = search_members(checker, type, checker->slang->constructor);
    Call plain = {checker->slang->constructor, call->location, NULL, NULL, call->arguments, call->count};
    Candidate candidate = choose_candidate(checker, &search, &plain);
    /* In `this = int(x)`, a constructor that an extension adds does not mean itself. */
    if (candidate.function && candidate.function == checker->at.function)
        candidate = (Candidate){.score = NO_MATCH};
    return candidate;
}

static Expression *call_constructor(Checker *checker, const Candidate *candidate, const Call *call) {
    return call_candidate(
        checker, candidate,
        &(Call){checker->slang->constructor, call->location, NULL, NULL, call->arguments, call->count});
}

static const Syntax *initializer_of(const Symbol *field) {
    return field->declaration ? field->declaration->value : NULL;
}

static bool has_initializers(Checker *checker, const Type *type) {
    enum { UNKNOWN, NONE, SOME };
    type = type_without_arrays(type);
    if (type->kind != TYPE_STRUCT || type_is_interface(type) || !type->symbol->scope->facet)
        return false;
    Facet *facet = type->symbol->scope->facet;
    if (facet->has_initializers == UNKNOWN) {
        facet->has_initializers = NONE;
        bool has_any = choose_constructor(checker, type, &(Call){.location = type->symbol->location}).function;
        for (uint32_t i = 0; i < type->fields.count && !has_any; i++)
            has_any = initializer_of(type->fields.items[i]) || has_initializers(checker, type->fields.items[i]->type);
        facet->has_initializers = has_any ? SOME : NONE;
    }
    return facet->has_initializers == SOME;
}

static Expression *default_value(Checker *checker, const Type *type, Location location) {
    if (!has_initializers(checker, type))
        return zero_of(checker, type, location);
    return construct(checker, type, &(Call){.location = location});
}

void initialize_fields(Checker *checker, Sequence *sequence, Symbol *self, uint32_t first_field) {
    Environment outer = checker->at;
    checker->at.scope = self->type->symbol->scope;
    checker->at.self = self;
    checker->at.template_depth += checker->at.scope->is_in_template;
    if (++checker->slang->depth > LIMIT_SLANG_DEPTH)
        report_fatal(checker->context, self->location, "initializers need each other more than %d levels deep",
                     LIMIT_SLANG_DEPTH);
    for (uint32_t i = first_field; i < self->type->fields.count; i++) {
        Symbol *field = self->type->fields.items[i];
        const Type *type = field->type;
        Expression *value = initializer_of(field)             ? check_initializer(checker, &type, initializer_of(field))
                            : has_initializers(checker, type) ? default_value(checker, type, field->location)
                                                              : NULL;
        if (value)
            add_assignment(
                checker, sequence,
                field_of(checker, variable_expression(checker, self, field->location), field, field->location), value);
    }
    checker->slang->depth--;
    checker->at = outer;
}

static Expression *read_members(Checker *checker, const Type *type, Items *items);

static Expression *read_value(Checker *checker, const Type *type, Items *items) {
    effort_spend(&checker->effort, EFFORT_TO_BUILD, items->location);
    if (items->next == items->end)
        return default_value(checker, type, items->location);
    const Type *given = (*items->next)->type;
    bool has_members = (type->kind == TYPE_STRUCT && !type_is_interface(type)) || type->kind == TYPE_ARRAY ||
                       type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX;
    bool is_whole = type_is_numeric(given) && type_is_numeric(type)
                        ? given->leaf_count >= type->leaf_count
                        : given->kind == TYPE_BRACES || score_coercion(checker, *items->next, type) != NO_MATCH;
    return has_members && !is_whole ? read_members(checker, type, items) : convert(checker, *items->next++, type);
}

static Expression *read_numbers(Checker *checker, const Type *type, Items *items) {
    bool is_matrix = type->kind == TYPE_MATRIX;
    const Type *part = is_matrix ? type_vector(checker->types, type->component, type->columns)
                                 : type_scalar(checker->types, type->component);
    bool has_item_for_each_row = is_matrix && type == items->whole && items->end - items->next == type->rows;
    ExpressionList parts = {0};
    for (uint32_t leaf = 0; leaf < type->leaf_count; leaf += ARRAY_LAST(parts)->type->leaf_count) {
        bool is_run = !is_matrix && items->next != items->end && (*items->next)->type->kind == TYPE_VECTOR;
        Expression *value = is_run                  ? *items->next++
                            : has_item_for_each_row ? convert(checker, *items->next++, part)
                                                    : read_value(checker, part, items);
        if (is_error(value))
            return value;
        ARRAY_PUSH(checker->arena, parts, value);
    }
    return check_construction(checker, type,
                              &(Call){.location = items->location, .arguments = parts.items, .count = parts.count});
}

static Expression *read_elements(Checker *checker, const Type *type, Items *items) {
    ExpressionList elements = {0};
    Expression *filler = NULL;
    if (items->next == items->end && !has_initializers(checker, type))
        return zero_of(checker, type, items->location);
    while (type->count ? elements.count < type->count : items->next != items->end) {
        Expression **start = items->next, *element = filler ? filler : read_value(checker, type->element, items);
        if (is_error(element))
            return element;
        if (start == items->next && !type->count)
            break;
        filler = start == items->next ? element : NULL;
        ARRAY_PUSH(checker->arena, elements, element);
    }
    return new_composite(checker, checked_array_type(checker, type->element, elements.count, items->location),
                         elements.items, elements.count, items->location);
}

/* What is less visible than its struct, and has a value of its own, is no parameter of the implied constructor. */
static bool is_kept_back(const Symbol *field) {
    Modifiers own = field->owner->symbol->declaration ? field->owner->symbol->declaration->modifiers : 0;
    return initializer_of(field) &&
           (field->modifiers & MODIFIER(PRIVATE) || (own & MODIFIER(PUBLIC) && field->modifiers & MODIFIER(INTERNAL)));
}

/* Whether each item is a whole field, as an argument of the implied constructor is. */
static bool has_whole_fields(Checker *checker, const Type *type, const Items *items) {
    size_t count = (size_t)(items->end - items->next);
    if (count > type->fields.count || (count < type->fields.count && !has_initializers(checker, type)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (items->next[i]->type->kind != TYPE_BRACES &&
            score_coercion(checker, items->next[i], type->fields.items[i]->type) == NO_MATCH)
            return false;
    return true;
}

/* Bit-fields are no parameters of the implied constructor either, but a list with more items than it has gives them. */
static bool skips_bit_fields(const Type *type, const Items *items) {
    ptrdiff_t plain_count = 0;
    ARRAY_EACH (i, type->fields)
        plain_count += !type->fields.items[i]->bit_width;
    return type == items->whole && plain_count < type->fields.count && items->end - items->next <= plain_count;
}

static Expression *read_fields(Checker *checker, const Type *type, Items *items) {
    bool skips_bits = skips_bit_fields(type, items);
    bool are_whole = type == items->whole && !skips_bits && has_whole_fields(checker, type, items);
    Expression **fields = NEW_ARRAY(checker->arena, Expression *, type->fields.count);
    uint32_t given_count = 0;
    ARRAY_EACH (i, type->fields) {
        const Symbol *field = type->fields.items[i];
        const Type *field_type = field->type;
        given_count += items->next != items->end;
        if (items->next == items->end || field_is_padding(field) || (skips_bits && field->bit_width))
            fields[i] = zero_of(checker, field_type, items->location);
        else if (is_kept_back(field))
            fields[i] = check_initializer(checker, &field_type, initializer_of(field));
        else
            fields[i] =
                are_whole ? convert(checker, *items->next++, field_type) : read_value(checker, field_type, items);
    }
    Expression *value = new_composite(checker, type, fields, given_count ? type->fields.count : 0, items->location);
    if (given_count == type->fields.count || !has_initializers(checker, type) || is_error(value))
        return value;
    Sequence sequence = {0};
    Expression *self = hold_value(checker, &sequence, value);
    initialize_fields(checker, &sequence, self->symbol, given_count);
    return sequence_value(checker, &sequence, self, items->location);
}

static Expression *read_members(Checker *checker, const Type *type, Items *items) {
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX)
        return read_numbers(checker, type, items);
    if (type->kind == TYPE_ARRAY)
        return read_elements(checker, type, items);
    if (type->kind == TYPE_STRUCT && !type_is_interface(type))
        return require_complete(checker, type, items->location) ? read_fields(checker, type, items) : checker->error;
    return read_value(checker, type, items);
}

static Expression *read_all(Checker *checker, const Type *type, const Call *call) {
    Items items = {call->arguments, call->count ? call->arguments + call->count : call->arguments, call->location,
                   type};
    Expression *value = read_members(checker, type, &items);
    return items.next == items.end || is_error(value)
               ? value
               : FAIL(checker, (*items.next)->location, "too many values for '%s'", name_of(checker, type));
}

static Expression *construct_struct(Checker *checker, const Type *type, const Call *call, bool may_give_fields) {
    effort_spend(&checker->effort, 4 * EFFORT_TO_BUILD, call->location);
    Candidate constructor = choose_constructor(checker, type, call);
    if (call->count == 1 && constructor.score && type_derives_from(peek_boxed(call->arguments[0])->type, type))
        return convert(checker, call->arguments[0], type);
    if (constructor.score != NO_MATCH)
        return call_constructor(checker, &constructor, call);
    Symbol *own =
        type->symbol->scope->is_slang ? find_in(checker, type->symbol->scope, checker->slang->constructor) : NULL;
    if (own && call->count && !may_give_fields)
        return report_no_match(
            checker, &(Call){type->symbol->name, call->location, NULL, NULL, call->arguments, call->count}, own);
    return read_all(checker, type, call);
}

Expression *construct(Checker *checker, const Type *type, const Call *call) {
    if (type->kind == TYPE_ERROR)
        return checker->error;
    if (type->kind == TYPE_STRUCT && !type_is_interface(type))
        return construct_struct(checker, type, call, false);
    bool has_only_numbers = true;
    uint32_t leaf_count = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        has_only_numbers &= type_is_arithmetic(call->arguments[i]->type);
        leaf_count += call->arguments[i]->type->leaf_count;
    }
    bool is_built_in =
        type_is_arithmetic(type) && has_only_numbers && (call->count == 1 || leaf_count == type->leaf_count);
    Candidate constructor = is_built_in ? (Candidate){.score = NO_MATCH} : choose_constructor(checker, type, call);
    if (constructor.score != NO_MATCH)
        return call_constructor(checker, &constructor, call);
    if (call->count == 1 && (type->kind != TYPE_ARRAY || call->arguments[0]->type->kind == TYPE_ARRAY) &&
        (is_built_in || !type_is_arithmetic(type) || call->arguments[0]->type->kind == TYPE_BRACES))
        return cast(checker, call->arguments[0], type);
    if (call->count == 1 && type_is_arithmetic(type))
        return FAIL(checker, call->location, "cannot make '%s' from '%s'", name_of(checker, type),
                    name_of(checker, call->arguments[0]->type));
    return call->count && has_only_numbers && type_is_numeric(type) ? check_construction(checker, type, call)
                                                                    : read_all(checker, type, call);
}

Expression *initialize_from_braces(Checker *checker, const Expression *braces, const Type *type) {
    effort_spend(&checker->effort, EFFORT_TO_BUILD, braces->location);
    Call call = {.location = braces->location, .arguments = (Expression **)braces->operands, .count = braces->count};
    if (type->kind < TYPE_SCALAR)
        return type->kind == TYPE_ERROR
                   ? checker->error
                   : FAIL(checker, call.location, "a list in braces cannot be '%s'", name_of(checker, type));
    /* In older code, a list may give the fields even of a struct with constructors. */
    if (type->kind == TYPE_STRUCT && !type_is_interface(type))
        return construct_struct(checker, type, &call, checker->at.scope->module->language_version < SLANG_2025);
    if (call.count == 1 &&
        (call.arguments[0]->type == type || (type_is_numeric(type) && call.arguments[0]->type->kind == TYPE_SCALAR)))
        return convert(checker, call.arguments[0], type);
    return read_all(checker, type, &call);
}

Expression *implicit_initializer(Checker *checker, const Type *type, Location location) {
    bool starts_as_zero = checker->options->slang.zeroes_variables && type->holds_data;
    return has_initializers(checker, type) || starts_as_zero ? default_value(checker, type, location) : NULL;
}
