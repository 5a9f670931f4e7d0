/* The rules that Slang adds to the parser, or has in place of HLSL's. */
#ifndef FRONT_HLSL_SYNTAX_SLANG_PARSER_H
#define FRONT_HLSL_SYNTAX_SLANG_PARSER_H

#include "front/hlsl/syntax/parser.h"

/* lookahead.c. A name may be used before its declaration, so these go by the shape of what follows it. */

/* Gives the names that the file declares as types that role. */
void mark_declared_types(const TokenList *tokens);
/* Slang reserves few of HLSL's keywords. The others become plain names, and a token that uses one as a keyword gets a
 * twin of that name which still is one. */
void free_soft_keywords(Context *context, const TokenList *tokens);
/* The token after the type that could start here, or NULL. */
const Token *skip_slang_type(const Token *token);
bool has_generic_arguments(const Parser *parser, const Token *word);
bool starts_slang_cast(const Token *token);
bool starts_slang_declaration(const Token *token);
bool starts_lambda(const Token *token);
/* Whether a generic's argument can only be read as a type. */
bool is_only_a_type(const Token *token);
/* Whether a word such as `try` stands before its operand, and is no variable. */
bool starts_prefix_word(const Token *token);

static inline bool starts_type_test(const Token *token) {
    return (keyword_of(token) == KEYWORD_IS || keyword_of(token) == KEYWORD_AS) &&
           (token[1].kind == TOKEN_IDENTIFIER || token[1].kind == TOKEN_SCOPE ||
            token[1].kind == TOKEN_LEFT_PARENTHESIS);
}

/* type.c */

Syntax *name_syntax(Parser *parser, const char *text, Location location);
/* A name whose parts are joined by dots or `::`. */
Syntax *parse_dotted_name(Parser *parser);
Syntax *parse_slang_type(Parser *parser);
/* These two do nothing unless they stand at a `<`, or at `where`. */
void parse_generic_parameters(Parser *parser, Declaration *generic);
void parse_constraints(Parser *parser, Declaration *generic);

/* declaration.c */

/* Reads what any declaration may start with into `shared`, and then the rest if only Slang has its form. */
bool parse_slang_declaration(Parser *parser, Declaration *shared, DeclarationList *list);
/* `name : type`, or NULL if the parameter is written as in C. */
Declaration *parse_modern_parameter(Parser *parser, Declaration *parameter, Modifiers modifiers);
/* Between the parameters and the body. */
void parse_signature_end(Parser *parser, Declaration *function);
/* Whether a variable follows the closing brace of a type, after which Slang needs no semicolon. */
bool declarator_follows(const Parser *parser);

/* assembly.c */

Syntax *parse_assembly(Parser *parser);
Syntax *parse_native_body(Parser *parser);

/* code.c. The first three give NULL unless it stands at such a thing. */

Syntax *parse_slang_prefix(Parser *parser);

Syntax *parse_optional_binding(Parser *parser);
Syntax *parse_slang_statement(Parser *parser);

/* `__intrinsic_op(add) T f(T a, T b);` returns `a + b`. Any other function is left without a body. */
void supply_intrinsic_body(Parser *parser, Declaration *function);

Syntax *parse_type_test(Parser *parser, Syntax *operand);
/* `do body catch ...`, from the first `catch` on. */
Syntax *parse_handlers(Parser *parser, Syntax *body);

#endif
