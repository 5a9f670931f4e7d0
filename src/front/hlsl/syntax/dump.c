/* Prints the syntax tree, one node to a line. */
#include "front/hlsl/syntax/tree.h"

#include "base/limits.h"
#include "num/float_text.h"

#include <inttypes.h>
#include <math.h>

#define X(identifier) #identifier,
static const char *const syntax_names[] = {SYNTAX_KINDS(X)};
static const char *const declaration_names[] = {DECLARATION_KINDS(X)};
#undef X

typedef struct Dump {
    Text *text;
    Context *context;
} Dump;

static void dump_declaration_list(const Dump *dump, const Declaration *first, int depth);

static void start_line(const Dump *dump, int depth, const char *kind, Location location) {
    Position position = sources_position(&dump->context->sources, location);
    text_format(dump->text, "%*s", depth * 2, "");
    for (; *kind; kind++)
        text_append_character(dump->text, to_lower(*kind));
    text_format(dump->text, " <%u:%u>", position.line, position.column);
}

static void dump_name(Text *text, const Name *name) {
    if (!name)
        return;
    text_append(text, " '");
    for (const char *at = name->text; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '\'' || *at == '\\')
            text_format(text, "\\x%02x", *at);
        else
            text_append_character(text, *at);
    }
    text_append_character(text, '\'');
}

static void dump_literal(Text *text, const Syntax *literal) {
    const ComponentInfo *component = &component_info[literal->component];
    text_format(text, " %s ", component->name);
    if (!scalar_is_float(component->scalar))
        text_format(text, "%" PRIu64, literal->number);
    else if (isinf(number_to_double(component->scalar, literal->number)))
        text_append(text, "infinity");
    else
        float_append(text, component->scalar, literal->number);
}

static void dump_detail(Text *text, const Syntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_LITERAL: dump_literal(text, syntax); break;
    case SYNTAX_STRING:
    case SYNTAX_NAME:
    case SYNTAX_MEMBER:
    case SYNTAX_ATTRIBUTE: dump_name(text, syntax->name); break;
    case SYNTAX_PREFIX:
    case SYNTAX_POSTFIX:
    case SYNTAX_BINARY: text_format(text, " %s", token_kind_spelling(syntax->operation)); break;
    case SYNTAX_TYPE:
        for (Keyword keyword = KEYWORD_NONE + 1; keyword < KEYWORD_FIRST_CONTEXTUAL; keyword++)
            if (syntax->modifiers >> keyword & 1)
                text_format(text, " %s", keyword_spelling(keyword));
        break;
    default: break;
    }
}

static void dump_syntax_list(const Dump *dump, const Syntax *first, int depth) {
    LIST_EACH (const Syntax, syntax, first) {
        if (depth > 2 * LIMIT_NESTING)
            report_fatal(dump->context, syntax->location, "the tree is more than %d levels deep, too deep to print",
                         2 * LIMIT_NESTING);
        start_line(dump, depth, syntax_names[syntax->kind], syntax->location);
        dump_detail(dump->text, syntax);
        text_append_character(dump->text, '\n');
        if (syntax->kind == SYNTAX_DECLARATION)
            dump_declaration_list(dump, syntax->declarations, depth + 1);
        if (syntax->kind >= SYNTAX_IF && syntax->kind <= SYNTAX_SWITCH)
            dump_syntax_list(dump, syntax->attributes, depth + 1);
        for (size_t i = 0; i < COUNT_OF(syntax->children); i++)
            dump_syntax_list(dump, syntax->children[i], depth + 1);
    }
}

static void dump_annotations(Text *text, const Annotations *annotations) {
    if (annotations->semantic)
        text_format(text, " : %s", annotations->semantic->text);
    if (annotations->register_class)
        text_format(text, " register %c%d", annotations->register_class, annotations->register_index);
    if (annotations->register_space != IR_UNSTATED)
        text_format(text, " space %d", annotations->register_space);
    if (annotations->packed_offset != IR_UNSTATED)
        text_format(text, " offset %d", annotations->packed_offset);
}

static void dump_declaration_list(const Dump *dump, const Declaration *first, int depth) {
    LIST_EACH (const Declaration, declaration, first) {
        start_line(dump, depth, declaration_names[declaration->kind], declaration->location);
        dump_name(dump->text, declaration->name);
        if (declaration->annotations)
            dump_annotations(dump->text, declaration->annotations);
        text_append(dump->text, declaration->is_template ? " template\n" : "\n");
        dump_declaration_list(dump, declaration->template_parameters, depth + 1);
        dump_syntax_list(dump, declaration->attributes, depth + 1);
        dump_syntax_list(dump, declaration->path, depth + 1);
        dump_syntax_list(dump, declaration->type, depth + 1);
        dump_declaration_list(dump, declaration->members, depth + 1);
        dump_syntax_list(dump, declaration->kind == DECLARATION_IMPORT ? NULL : declaration->bit_width, depth + 1);
        dump_syntax_list(dump, declaration->value, depth + 1);
    }
}

void dump_declarations(Text *text, Context *context, const Declaration *first) {
    dump_declaration_list(&(Dump){text, context}, first, 0);
}
