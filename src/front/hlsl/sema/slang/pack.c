/* Packs and tuples. A pack never reaches a typed tree: wherever it stands in a list, its elements stand instead. */
#include <assert.h>

#include "front/hlsl/sema/slang/slang.h"

/* It is interned as an instance of nothing, so that equal packs compare as equal values do. */
TemplateArgument pack_argument(Checker *checker, TemplateArgument *items, uint32_t count) {
    if (count > LIMIT_PACK_LENGTH)
        report_fatal(checker->context, checker->effort.location,
                     "a pack or a tuple has more than the limit of %d elements", LIMIT_PACK_LENGTH);
    bool is_new;
    const Instance *pack = intern_instance(checker, NULL, &(Deduction){.arguments = items, .count = count}, &is_new);
    return (TemplateArgument){
        .qualified.type = void_of(checker), .is_value = true, .value = (uintptr_t)pack, .pack = pack};
}

Deduction flatten_arguments(Checker *checker, const Instance *instance) {
    Array(TemplateArgument) flat = {0};
    for (uint32_t i = 0; i < instance->count; i++) {
        const Instance *pack = instance->arguments[i].pack;
        for (uint32_t element = 0; element < (pack ? pack->count : 1); element++)
            ARRAY_PUSH(checker->arena, flat, pack ? pack->arguments[element] : instance->arguments[i]);
    }
    return (Deduction){.arguments = flat.items, .count = flat.count};
}

/* The packs that end a list of parameters share the remaining arguments equally. */
bool take_pack_arguments(Checker *checker, Deduction *deduction, const Declaration *parameter, const Syntax *first) {
    uint32_t count = 0, pack_count = deduction->count - deduction->fixed_count;
    LIST_EACH (const Syntax, syntax, first)
        count++;
    if (count % pack_count) {
        report_error(checker->context, first->location, "these arguments do not divide evenly among %u packs",
                     pack_count);
        return false;
    }
    for (count /= pack_count; parameter; parameter = parameter->next) {
        TemplateArgument *items = NEW_ARRAY(checker->arena, TemplateArgument, count);
        for (uint32_t i = 0; i < count && first; i++, first = first->next)
            if (!check_template_argument(checker, first, parameter->kind == DECLARATION_VARIABLE, &items[i]))
                return false;
        deduction->arguments[deduction->fixed_count++] = pack_argument(checker, items, count);
    }
    return true;
}

bool bind_pack(Checker *checker, const Declaration *parameter, TemplateArgument *argument) {
    if (!argument->pack)
        *argument = pack_argument(checker, NULL, 0);
    Symbol *pack = symbol_for(checker, SYMBOL_PACK, parameter);
    assert(argument->pack);
    for (uint32_t i = 0; i < argument->pack->count; i++) {
        Symbol *element = symbol_for_argument(checker, parameter, &argument->pack->arguments[i]);
        if (!element)
            return false;
        ARRAY_PUSH(checker->arena, pack->members, element);
    }
    declare_symbol(checker, pack);
    return true;
}

static const Syntax *first_each(const Syntax *first) {
    LIST_EACH (const Syntax, syntax, first) {
        if (syntax->kind == SYNTAX_EACH)
            return syntax;
        for (size_t i = 0; i < COUNT_OF(syntax->children); i++) {
            const Syntax *found = first_each(syntax->children[i]);
            if (found)
                return found;
        }
    }
    return NULL;
}

static void expand_pattern(Checker *checker, const Syntax *expansion, ExpressionList *items) {
    const Syntax *each = first_each(expansion->left);
    if (!each) {
        report_error(checker->context, expansion->location, "'expand' needs an 'each' in its pattern");
        return;
    }
    uint32_t outer_element = checker->at.pack_element, count = elements_of(checker, each->left).count;
    for (checker->at.pack_element = 1; checker->at.pack_element <= count; checker->at.pack_element++) {
        Expression *item = check_term(checker, expansion->left);
        ARRAY_PUSH(checker->arena, *items, item);
    }
    checker->at.pack_element = outer_element;
}

static bool expand_trimmed(Checker *checker, const Syntax *call, ExpressionList *items) {
    const char *end = call->base->kind == SYNTAX_NAME ? after_prefix(call->base->name->text, "__trim") : NULL;
    if (!end || !call->arguments || !form_named(call->base->name->text) ||
        !expand_pack(checker, call->arguments, items))
        return false;
    if (items->count) {
        items->items += *end == 'F';
        items->capacity = --items->count;
    }
    return true;
}

/* NULL unless the syntax is the name of one. */
static const Symbol *pack_named(Checker *checker, const Syntax *syntax) {
    bool may_be_pack =
        syntax->kind == SYNTAX_NAME && !syntax->base && checker->at.template_depth + checker->at.scope->is_in_template;
    const Symbol *pack = may_be_pack ? find_visible(checker, syntax->name) : NULL;
    return pack && pack->kind == SYMBOL_PACK ? pack : NULL;
}

static Expression *pack_element(Checker *checker, const Symbol *pack, uint32_t index, Location location) {
    Symbol *element = pack->members.items[index];
    effort_spend(&checker->effort, EFFORT_TO_BUILD, location);
    return element->kind == SYMBOL_TYPE ? type_term(checker, element->type, location)
                                        : refer_to(checker, element, location);
}

bool expand_pack(Checker *checker, const Syntax *syntax, ExpressionList *items) {
    if (syntax->kind == SYNTAX_CALL)
        return expand_trimmed(checker, syntax, items);
    if (syntax->kind == SYNTAX_EXPAND) {
        expand_pattern(checker, syntax, items);
        return true;
    }
    const Symbol *pack = pack_named(checker, syntax);
    if (!pack)
        return false;
    ARRAY_EACH (i, pack->members) {
        Expression *item = pack_element(checker, pack, i, syntax->location);
        ARRAY_PUSH(checker->arena, *items, item);
    }
    return true;
}

const Syntax *spread_packs(Checker *checker, const Syntax *first) {
    Syntax *spread = NULL, **link = &spread;
    const Syntax *uncopied = first;
    LIST_EACH (const Syntax, syntax, first) {
        ExpressionList items = {0};
        if (!expand_pack(checker, syntax, &items))
            continue;
        for (; uncopied != syntax; uncopied = uncopied->next)
            link = &(*link = arena_copy(checker->arena, uncopied, sizeof *uncopied))->next;
        ARRAY_EACH (i, items)
            link = &(*link = known_syntax(checker, items.items[i]))->next;
        uncopied = syntax->next;
    }
    *link = (Syntax *)uncopied;
    return spread;
}

ExpressionList elements_of(Checker *checker, const Syntax *syntax) {
    ExpressionList items = {0};
    if (expand_pack(checker, syntax, &items))
        return items;
    Expression *tuple = check_term(checker, syntax);
    if (!is_standard_type(checker, tuple->type, "Tuple")) {
        if (!is_error(tuple))
            report_error(checker->context, syntax->location, "expected a pack or a tuple, not '%s'",
                         name_of(checker, tuple->type));
        return items;
    }
    effort_spend(&checker->effort, (uint64_t)tuple->type->fields.count * EFFORT_TO_BUILD, syntax->location);
    ARRAY_EACH (i, tuple->type->fields) {
        Symbol *field = tuple->type->fields.items[i];
        Expression *item = tuple->kind == EXPRESSION_TYPE ? type_term(checker, field->type, syntax->location)
                                                          : field_of(checker, tuple, field, syntax->location);
        ARRAY_PUSH(checker->arena, items, item);
    }
    return items;
}

Expression *check_each(Checker *checker, const Syntax *syntax) {
    if (!checker->at.pack_element)
        return FAIL(checker, syntax->location, "'each' can stand only inside 'expand'");
    const Symbol *pack = pack_named(checker, syntax->left);
    if (pack && checker->at.pack_element <= pack->members.count)
        return pack_element(checker, pack, checker->at.pack_element - 1, syntax->left->location);
    ExpressionList items = elements_of(checker, syntax->left);
    return checker->at.pack_element <= items.count
               ? items.items[checker->at.pack_element - 1]
               : FAIL(checker, syntax->location, "the packs in one 'expand' must be equally long");
}

/* Of types it is a type. Of expressions without values, it only runs them. */
Expression *make_tuple(Checker *checker, ExpressionList items, Location location) {
    const Type **types = NEW_ARRAY(checker->arena, const Type *, items.count);
    Sequence sequence = {0};
    bool has_values = true;
    ARRAY_EACH (i, items) {
        if (is_error(items.items[i]))
            return checker->error;
        types[i] = items.items[i]->type;
        has_values &= types[i]->kind != TYPE_VOID;
        add_statement(checker, &sequence, STATEMENT_EXPRESSION, items.items[i], location);
    }
    if (!has_values)
        return sequence_value(checker, &sequence, NULL, location);
    const Type *type = standard_type_of(checker, "Tuple", types, items.count);
    if (items.count && items.items[0]->kind == EXPRESSION_TYPE)
        return type_term(checker, type, location);
    return new_composite(checker, type, items.items, items.count, location);
}
