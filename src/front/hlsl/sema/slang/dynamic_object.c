/* createDynamicObject, which makes an interface-typed value from a number that -conformance gives a type. */
#include "front/hlsl/sema/slang/parameters.h"

/* `a.b<c, 4>`. Moves the cursor past it. */
Syntax *read_path(Checker *checker, const char **cursor, Location location, uint32_t depth) {
    Syntax *name = NULL;
    do {
        *cursor += strspn(*cursor, ". ");
        size_t length = strcspn(*cursor, ".:=<>, ");
        Syntax part = {.kind = SYNTAX_NAME,
                       .location = location,
                       .name = name_intern(&checker->context->names, *cursor, length),
                       .base = name};
        uint32_t number;
        if (read_decimal(cursor, &number))
            return known_syntax(checker,
                                new_literal(checker, type_scalar(checker->types, COMPONENT_UINT), number, location));
        name = arena_copy(checker->arena, &part, sizeof part);
        *cursor += length;
        name->has_arguments = **cursor == '<' && depth < LIMIT_SLANG_DEPTH;
        for (Syntax **link = &name->arguments; name->has_arguments && **cursor && *(*cursor)++ != '>';
             link = &(*link)->next)
            *link = read_path(checker, cursor, location, depth + 1);
    } while (**cursor == '.');
    return name;
}

/* Among everything that the main module sees. */
static const Type *read_type(Checker *checker, const char **cursor, Location location) {
    const Syntax *name = read_path(checker, cursor, location, 0);
    Attempt detour = begin_detour(checker, checker->global_scope, location);
    const Type *type = resolve_type(checker, name).type;
    end_detour(checker, &detour);
    return type;
}

typedef struct Numbered {
    const Type *type;
    uint32_t number;
    bool is_stated;
} Numbered;

typedef Array(Numbered) NumberedList;

static bool is_taken(const NumberedList *types, uint32_t number) {
    ARRAY_EACH (i, *types)
        if (types->items[i].is_stated && types->items[i].number == number)
            return true;
    return false;
}

static NumberedList linked_types(Checker *checker, const Type *interface, Location location) {
    NumberedList types = {0};
    const StringList *flags = &checker->options->slang.conformances;
    ARRAY_EACH (i, *flags) {
        const char *cursor = flags->items[i];
        Numbered numbered = {read_type(checker, &cursor, location), 0, false};
        cursor += *cursor == ':';
        if (read_type(checker, &cursor, location) != interface)
            continue;
        numbered.is_stated = *cursor++ == '=' && read_decimal(&cursor, &numbered.number);
        ARRAY_PUSH(checker->arena, types, numbered);
    }
    uint32_t free_number = 0;
    ARRAY_EACH (i, types) {
        while (is_taken(&types, free_number))
            free_number++;
        if (!types.items[i].is_stated)
            types.items[i].number = free_number++;
    }
    return types;
}

Expression *create_dynamic_object(Checker *checker, const Syntax *call) {
    const Type *interface =
        call->base->arguments ? resolve_type(checker, call->base->arguments).type : void_of(checker);
    const Type *word = type_scalar(checker->types, COMPONENT_UINT);
    Location location = call->location;
    Sequence sequence = {0};
    Expression *number =
        hold_value(checker, &sequence, convert(checker, check_expression(checker, call->arguments), word));
    Expression *data = hold_value(checker, &sequence,
                                  call->arguments->next ? check_expression(checker, call->arguments->next)
                                                        : zero_of(checker, word, location));
    if (interface->kind == TYPE_ERROR || is_error(number) || is_error(data))
        return checker->error;
    if (!type_is_interface(interface))
        return FAIL(checker, location, "'createDynamicObject' needs an interface, in angle brackets");
    NumberedList types = linked_types(checker, interface, location);
    if (!types.count)
        return FAIL(checker, location, "no type is linked for '%s'; name them with -conformance",
                    name_of(checker, interface));
    Expression *result = hold_value(checker, &sequence, zero_of(checker, interface, location));
    Sequence cases = {0};
    ARRAY_EACH (i, types) {
        Sequence body = {0};
        add_assignment(checker, &body, result, reinterpret_as(checker, data, types.items[i].type, location));
        add_statement(checker, &body, STATEMENT_BREAK, NULL, location);
        /* As with slangc, a number that no type has gives the last. */
        add_statement(checker, &cases, STATEMENT_CASE,
                      i + 1 < types.count ? new_literal(checker, word, types.items[i].number, location) : NULL,
                      location)
            ->body = body.first;
        for (uint32_t earlier = 0; earlier < i; earlier++)
            if (types.items[earlier].number == types.items[i].number)
                return FAIL(checker, location, "-conformance gives the number %u to two types", types.items[i].number);
    }
    add_statement(checker, &sequence, STATEMENT_SWITCH, number, location)->body = cases.first;
    return sequence_value(checker, &sequence, result, location);
}
