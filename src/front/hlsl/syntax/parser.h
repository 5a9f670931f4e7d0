/* What the parser's files share. The parser is recursive descent and never backtracks. */
#ifndef FRONT_HLSL_SYNTAX_PARSER_H
#define FRONT_HLSL_SYNTAX_PARSER_H

#include "base/limits.h"
#include "front/hlsl/syntax/tree.h"

/* Name.flags. `(a) - b` and `a < b > (c)` cannot be parsed without knowing this much about `a`. */
typedef enum NameRole {
    NAME_IS_KNOWN = 1 << 0,
    NAME_IS_TYPE = 1 << 1,
    NAME_IS_TEMPLATE = 1 << 2,
    NAME_IS_VALUE = 1 << 3, /* Recorded only in Slang. */
    NAME_IS_VARIABLE_TEMPLATE = 1 << 4,
    NAME_HIDES_TEMPLATE = 1 << 5 /* Which a qualifier still reaches. */
} NameRole;

typedef struct HiddenRole {
    Name *name;
    uint16_t flags;
} HiddenRole;

typedef struct Parser {
    Context *context;
    const Options *options;
    const Token *token;
    Token *oldest_token; /* Those before it hold trees by now. NULL if all are to stay. */
    /* The current token's kind, but for two cases: half of a `>>` is TOKEN_GREATER, and after an error it is
     * TOKEN_END, so that every rule returns quietly until one recovers. */
    TokenKind kind;
    SourceModule *module;
    bool is_slang;
    bool has_failed;
    bool has_ever_failed; /* From then on nothing joins the tree: what was skipped would be missed. */
    bool greater_ends_expression;
    uint32_t depth;
    uint32_t declaration_count;
    uint32_t anonymous_count;
    char *run_start, *run_end; /* The newest nodes, with nothing else between them. */
    Array(HiddenRole) hidden;  /* To be put back as scopes end. */
} Parser;

/* Collects a list in order. */
typedef struct SyntaxList {
    Syntax *first, *last;
} SyntaxList;

typedef struct DeclarationList {
    Declaration *first, *last;
} DeclarationList;

#define LIST_APPEND(list, item) ((list)->last = *((list)->last ? &(list)->last->next : &(list)->first) = (item))

/* parser.c */

static inline const Token *advance(Parser *parser) {
    const Token *token = parser->token;
    if (!RARELY(parser->kind == TOKEN_END))
        parser->kind = (++parser->token)->kind;
    return token;
}

static inline bool accept(Parser *parser, TokenKind kind) {
    return parser->kind == kind && advance(parser);
}

/* Takes the comma after an item in brackets. In Slang, the last item may have one too. */
static inline bool list_goes_on(Parser *parser, TokenKind closing) {
    return accept(parser, TOKEN_COMMA) && !(parser->is_slang && parser->kind == closing);
}

static inline Keyword keyword_of(const Token *token) {
    return token->kind == TOKEN_IDENTIFIER ? (Keyword)token->name->keyword : KEYWORD_NONE;
}

static inline Keyword current_keyword(const Parser *parser) {
    return parser->kind == TOKEN_IDENTIFIER ? (Keyword)parser->token->name->keyword : KEYWORD_NONE;
}

static inline bool accept_keyword(Parser *parser, Keyword keyword) {
    return current_keyword(parser) == keyword && advance(parser);
}

static inline bool is_plain_word(const Token *token) {
    return token->kind == TOKEN_IDENTIFIER && token->name->keyword < KEYWORD_FIRST_RESERVED;
}

/* The kind of the token after the current one. */
static inline TokenKind peek(const Parser *parser) {
    return parser->kind == TOKEN_END ? TOKEN_END : (TokenKind)parser->token[1].kind;
}

SELDOM void fail_at(Parser *parser, Location location, const char *message);
SELDOM void fail_expecting(Parser *parser, const char *wanted);
SELDOM void fail_expecting_token(Parser *parser, TokenKind kind);

static inline void expect(Parser *parser, TokenKind kind) {
    if (!accept(parser, kind))
        fail_expecting_token(parser, kind);
}

/* Between declarations outside any braces, makes the tokens that are done with the next memory for trees. */
void recycle_tokens(Parser *parser);
void expect_closing_angle(Parser *parser);
Name *expect_name(Parser *parser);
/* If the statement or declaration that began at `start` failed, goes on after its end. */
bool recover(Parser *parser, const Token *start);
/* Skips from an opening bracket of any kind to just past its partner. */
void skip_brackets(Parser *parser);

/* Counts one level against the limit. The caller puts `depth` back. */
static inline void descend(Parser *parser) {
    if (++parser->depth > LIMIT_NESTING)
        report_fatal(parser->context, parser->token->location, "the source nests more than %d levels deep",
                     LIMIT_NESTING);
}

static inline void *allocate_node(Parser *parser, size_t size) {
    Arena *arena = &parser->context->trees;
    char *node = arena_allocate(arena, size);
    if (RARELY(node != parser->run_end))
        parser->run_start = node;
    parser->run_end = arena->next;
    return node;
}

static inline Syntax *new_syntax(Parser *parser, SyntaxKind kind, Location location) {
    Syntax *syntax = allocate_node(parser, sizeof *syntax);
    *syntax = (Syntax){.kind = (uint8_t)kind, .location = location};
    return syntax;
}

void find_builtin_role(Name *name);

static inline unsigned role_of(Name *name) {
    if (RARELY(!name->flags))
        find_builtin_role(name);
    return name->flags & ~(unsigned)(NAME_IS_KNOWN | NAME_HIDES_TEMPLATE);
}

/* Sets a name's role until the scope ends. */
void hide_role(Parser *parser, Name *name, unsigned role);
void end_scope(Parser *parser, uint32_t hidden_count);

/* parse_type.c */

bool starts_modifier(const Token *token);
/* The token after the name, qualified or not, that starts here, or NULL. Says whether it names a type. */
const Token *skip_name(const Token *token, bool *is_type);
bool starts_parenthesized_type(const Token *token);
/* `[[__LinAlgMatrix_Attributes(...)]]`, which after a type stands for its template arguments. */
bool starts_matrix_attributes(const Token *token);
Name *parse_word(Parser *parser);
void parse_template_arguments(Parser *parser, Syntax *name);
Syntax *parse_any_name(Parser *parser);

/* Most names are one plain word. */
static inline Syntax *parse_name(Parser *parser) {
    const Token *word = parser->token;
    if (RARELY(parser->kind != TOKEN_IDENTIFIER || word->name->keyword || word[1].kind == TOKEN_LESS ||
               word[1].kind == TOKEN_SCOPE))
        return parse_any_name(parser);
    Syntax *name = new_syntax(parser, SYNTAX_NAME, advance(parser)->location);
    name->name = word->name;
    return name;
}

Modifiers parse_modifier_list(Parser *parser);

static inline Modifiers parse_modifiers(Parser *parser) {
    return current_keyword(parser) ? parse_modifier_list(parser) : 0;
}

/* The rest of a type whose leading modifiers have been read. */
Syntax *parse_type_after(Parser *parser, Modifiers modifiers);
Syntax *modified_type(Parser *parser, Syntax *base, Modifiers modifiers, const Token *start);
Syntax *parse_dimensions(Parser *parser, Syntax *element);
Syntax *parse_type(Parser *parser);

/* parse_expression.c */

/* A node for the current token, which it passes. */
static inline Syntax *new_operation(Parser *parser, SyntaxKind kind, Syntax *left) {
    const Token *token = advance(parser);
    Syntax *operation = new_syntax(parser, kind, token->location);
    operation->operation = token->kind;
    operation->left = left;
    return operation;
}

Syntax *parse_prefixed(Parser *parser, SyntaxKind kind);
Syntax *parse_unary(Parser *parser);
Syntax *parse_expression(Parser *parser);
Syntax *parse_assignment(Parser *parser);
Syntax *parse_conditional(Parser *parser);
Syntax *parse_initializer(Parser *parser);
/* After the opening parenthesis, through the closing one. */
Syntax *parse_arguments(Parser *parser);

/* parse_literal.c */

Syntax *parse_number(Parser *parser);
Syntax *parse_character(Parser *parser);
Syntax *parse_string(Parser *parser);

/* parse_annotation.c */

Syntax *parse_attribute(Parser *parser);
Syntax *parse_attribute_lists(Parser *parser);

static inline Syntax *parse_attributes(Parser *parser) {
    return parser->kind == TOKEN_LEFT_BRACKET ? parse_attribute_lists(parser) : NULL;
}

void parse_written_annotations(Parser *parser, Declaration *declaration);

static inline void parse_annotations(Parser *parser, Declaration *declaration) {
    declaration->annotations = &no_annotations;
    if (parser->kind == TOKEN_COLON || parser->kind == TOKEN_LESS)
        parse_written_annotations(parser, declaration);
}

/* Skips what only the effects framework read. Returns whether there was any. */
bool skip_effect_state(Parser *parser);
bool skip_named_effect_object(Parser *parser);

static inline bool skip_effect_object(Parser *parser) {
    return parser->kind == TOKEN_IDENTIFIER && (peek(parser) == TOKEN_IDENTIFIER || peek(parser) == TOKEN_LEFT_BRACE) &&
           !current_keyword(parser) && !role_of(parser->token->name) && skip_named_effect_object(parser);
}

/* parse_statement.c */

Syntax *parse_statement(Parser *parser);
Syntax *parse_block(Parser *parser);

/* parse_declaration.c */

Declaration *new_declaration(Parser *parser, DeclarationKind kind);
/* With their parentheses. */
Declaration *parse_parameters(Parser *parser);
/* From its parameters on. */
void parse_function(Parser *parser, Declaration *function);
void parse_bases(Parser *parser, Declaration *declaration);
void parse_members(Parser *parser, Declaration *declaration);
void parse_scoped_members(Parser *parser, Declaration *declaration);
bool starts_declaration(const Parser *parser);
/* One declaration may declare several names. */
void parse_declaration(Parser *parser, Syntax *attributes, DeclarationList *list);
/* `type name = value`, as in the condition of an `if`. */
Declaration *parse_parameter(Parser *parser);
Declaration *parse_declarations(Parser *parser, TokenKind end);

#endif
