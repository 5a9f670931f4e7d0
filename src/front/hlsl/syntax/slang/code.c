/* The expressions and statements that only Slang has. */
#include "front/hlsl/syntax/slang/parser.h"

static Syntax *block_that_returns(Parser *parser, Syntax *value) {
    Syntax *block = new_syntax(parser, SYNTAX_BLOCK, value->location);
    block->body = new_syntax(parser, SYNTAX_RETURN, value->location);
    block->body->left = value;
    return block;
}

static TokenKind intrinsic_operator(const Declaration *function) {
    static const struct {
        char name[6];
        uint8_t token;
    } operators[] = {{"add", TOKEN_PLUS},    {"sub", TOKEN_MINUS},           {"mul", TOKEN_STAR},
                     {"div", TOKEN_SLASH},   {"and", TOKEN_AMPERSAND},       {"or", TOKEN_BAR},
                     {"xor", TOKEN_CARET},   {"shl", TOKEN_SHIFT_LEFT},      {"shr", TOKEN_SHIFT_RIGHT},
                     {"cmpEQ", TOKEN_EQUAL}, {"cmpNE", TOKEN_NOT_EQUAL},     {"cmpGT", TOKEN_GREATER},
                     {"cmpLT", TOKEN_LESS},  {"cmpGE", TOKEN_GREATER_EQUAL}, {"cmpLE", TOKEN_LESS_EQUAL}};
    LIST_EACH (const Syntax, attribute, function->attributes) {
        const Syntax *name = attribute->name->keyword == KEYWORD_INTRINSIC_OP ? attribute->arguments : NULL;
        for (size_t i = 0; name && name->kind == SYNTAX_NAME && i < COUNT_OF(operators); i++)
            if (strcmp(name->name->text, operators[i].name) == 0)
                return operators[i].token;
    }
    return TOKEN_END;
}

void supply_intrinsic_body(Parser *parser, Declaration *function) {
    const Declaration *left = function->members, *right = left ? left->next : NULL;
    TokenKind token = intrinsic_operator(function);
    if (token == TOKEN_END || !right || right->next || !left->name || !right->name)
        return;
    Syntax *operation = new_syntax(parser, SYNTAX_BINARY, function->location);
    operation->operation = (uint8_t)token;
    operation->left = name_syntax(parser, left->name->text, left->location);
    operation->right = name_syntax(parser, right->name->text, right->location);
    function->value = block_that_returns(parser, operation);
    function->is_definition = true;
}

static Syntax *parse_lambda(Parser *parser) {
    uint32_t hidden_count = parser->hidden.count;
    Syntax *lambda = new_syntax(parser, SYNTAX_LAMBDA, parser->token->location);
    Declaration *function = lambda->declarations = new_declaration(parser, DECLARATION_FUNCTION);
    function->name = operator_name(parser->context, TOKEN_LEFT_PARENTHESIS);
    function->type = name_syntax(parser, "auto", lambda->location);
    function->modifiers = MODIFIER(CONST) | MODIFIER(PUBLIC);
    function->annotations = &no_annotations;
    function->is_definition = true;
    function->members = parse_parameters(parser);
    expect(parser, TOKEN_ASSIGN);
    expect(parser, TOKEN_GREATER);
    function->value =
        parser->kind == TOKEN_LEFT_BRACE ? parse_block(parser) : block_that_returns(parser, parse_assignment(parser));

    end_scope(parser, hidden_count);
    return lambda;
}

/* `try x` and `no_diff x` are calls of the checker's special forms, without the parentheses. */
static Syntax *parse_prefix_word(Parser *parser, Keyword keyword) {
    const Token *word = advance(parser);
    SyntaxKind kind = keyword == KEYWORD_EXPAND ? SYNTAX_EXPAND : keyword == KEYWORD_EACH ? SYNTAX_EACH : SYNTAX_CALL;
    Syntax *result = new_syntax(parser, kind, word->location);
    descend(parser);
    Syntax *operand = kind == SYNTAX_EXPAND ? parse_assignment(parser) : parse_unary(parser);
    parser->depth--;
    result->left = kind == SYNTAX_CALL ? name_syntax(parser, word->name->text, word->location) : operand;
    result->arguments = kind == SYNTAX_CALL ? operand : NULL;
    return result;
}

/* The least int is one, though its digits alone are too large for that. */
static Syntax *parse_least_integer(Parser *parser) {
    Syntax *literal = new_syntax(parser, SYNTAX_LITERAL, advance(parser)->location);
    advance(parser);
    literal->component = COMPONENT_INT;
    literal->number = (Number)(int64_t)INT32_MIN;
    return literal;
}

Syntax *parse_slang_prefix(Parser *parser) {
    Keyword keyword = current_keyword(parser);
    if (parser->kind == TOKEN_MINUS && peek(parser) == TOKEN_NUMBER &&
        strcmp(parser->token[1].name->text, "2147483648") == 0)
        return parse_least_integer(parser);
    if (keyword == KEYWORD_SPIRV_ASM && peek(parser) == TOKEN_LEFT_BRACE)
        return parse_assembly(parser);
    if (parser->kind == TOKEN_LEFT_BRACE)
        return parse_initializer(parser);
    if (parser->kind == TOKEN_STAR || parser->kind == TOKEN_AMPERSAND)
        return parse_prefixed(parser, SYNTAX_PREFIX);
    if (parser->kind == TOKEN_LEFT_PARENTHESIS)
        return starts_lambda(parser->token) ? parse_lambda(parser) : NULL;
    bool is_prefix =
        keyword == KEYWORD_EXPAND || keyword == KEYWORD_EACH || keyword == KEYWORD_TRY || keyword == KEYWORD_NO_DIFF;
    return is_prefix && starts_prefix_word(parser->token) ? parse_prefix_word(parser, keyword) : NULL;
}

Syntax *parse_type_test(Parser *parser, Syntax *operand) {
    if (operand->kind == SYNTAX_IS || operand->kind == SYNTAX_AS)
        fail_at(parser, parser->token->location, "put parentheses around the first of two type tests");
    Syntax *test = new_operation(parser, current_keyword(parser) == KEYWORD_IS ? SYNTAX_IS : SYNTAX_AS, operand);
    test->right = parse_type(parser);
    return test;
}

/* `$for (i in Range(first, end)) body` */
static Syntax *parse_static_loop(Parser *parser) {
    Syntax *loop = new_syntax(parser, SYNTAX_STATIC_FOR, advance(parser)->location);
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    loop->name = expect_name(parser);
    if (!accept_keyword(parser, KEYWORD_IN) || strcmp(expect_name(parser)->text, "Range") != 0)
        fail_expecting(parser, "'in Range'");
    expect(parser, TOKEN_LEFT_PARENTHESIS);
    loop->left = parse_arguments(parser);
    expect(parser, TOKEN_RIGHT_PARENTHESIS);
    loop->body = parse_statement(parser);
    return loop;
}

static const char *slang_target_name(Target target) {
    switch (target) {
    case TARGET_SPIRV: return "spirv";
    case TARGET_GLSL: return "glsl";
    case TARGET_WGSL: return "wgsl";
    case TARGET_CUDA:
    case TARGET_PTX: return "cuda";
    case TARGET_C: return "cpp";
    default: return "hlsl";
    }
}

static bool starts_label(const Token *token) {
    return keyword_of(token) == KEYWORD_CASE || keyword_of(token) == KEYWORD_DEFAULT;
}

/* Only the target's own case is parsed, since the others may hold another target's code. */
static Syntax *parse_target_switch(Parser *parser) {
    Syntax *choice = new_syntax(parser, SYNTAX_SWITCH, advance(parser)->location);
    const Token *token = parser->token, *chosen = NULL;
    skip_brackets(parser);
    const Token *end = parser->token;
    for (int depth = 0; !parser->has_failed && token < end; token++) {
        depth += (token->kind == TOKEN_LEFT_BRACE) - (token->kind == TOKEN_RIGHT_BRACE);
        bool is_own = token[1].kind == TOKEN_IDENTIFIER &&
                      strcmp(token[1].name->text, slang_target_name(parser->options->target)) == 0;
        if (depth == 1 && (keyword_of(token) == KEYWORD_CASE ? is_own : starts_label(token) && !chosen))
            chosen = token;
    }
    if (!chosen) {
        choice->kind = SYNTAX_MISSING_CASE;
        return choice;
    }
    /* It stays a switch, with one case, so that `break` leaves it. */
    SyntaxList statements = {0};
    LIST_APPEND(&statements, new_syntax(parser, SYNTAX_CASE, chosen->location));
    for (parser->token = chosen, parser->kind = chosen->kind; parser->kind != TOKEN_END && starts_label(parser->token);
         expect(parser, TOKEN_COLON))
        if (keyword_of(advance(parser)) == KEYWORD_CASE)
            expect_name(parser);
    while (parser->kind != TOKEN_RIGHT_BRACE && parser->kind != TOKEN_END && !starts_label(parser->token))
        LIST_APPEND(&statements, parse_statement(parser));
    if (!parser->has_failed) {
        parser->token = end;
        parser->kind = end->kind;
    }
    choice->condition = new_syntax(parser, SYNTAX_LITERAL, choice->location);
    choice->condition->component = COMPONENT_INT;
    choice->body = new_syntax(parser, SYNTAX_BLOCK, choice->location);
    choice->body->body = statements.first;
    return choice;
}

static Syntax *parse_stage_label(Parser *parser) {
    Syntax *label = new_syntax(parser, SYNTAX_CASE, parser->token->location);
    if (keyword_of(advance(parser)) == KEYWORD_CASE) {
        const char *name = expect_name(parser)->text;
        label->left = new_syntax(parser, SYNTAX_LITERAL, label->location);
        label->left->component = COMPONENT_UINT;
        label->left->number = strcmp(name, "fragment") == 0 ? STAGE_PIXEL : stage_named(name);
        if (!label->left->number)
            fail_at(parser, label->location, "there is no stage of this name");
    }
    expect(parser, TOKEN_COLON);
    return label;
}

/* An assertion that fails only if it is compiled: `if (condition) {} else spirv_asm { "message" }`. */
static Syntax *as_late_assertion(Parser *parser, const Declaration *assertion) {
    Syntax *test = new_syntax(parser, SYNTAX_IF, assertion->location);
    test->condition = assertion->value;
    test->then = new_syntax(parser, SYNTAX_BLOCK, test->location);
    test->otherwise = new_syntax(parser, SYNTAX_ASSEMBLY, test->location);
    test->otherwise->body = new_syntax(parser, SYNTAX_INSTRUCTION, test->location);
    Syntax *message = test->otherwise->body->arguments = new_syntax(parser, SYNTAX_OPERAND, test->location);
    message->operation = OPERAND_STRING;
    message->name = assertion->name ? assertion->name : name_from(&parser->context->names, "static assertion failed");
    return test;
}

/* A switch on a constant that lowering knows. Its cases do not fall through. */
static Syntax *parse_stage_switch(Parser *parser) {
    Syntax *choice = new_syntax(parser, SYNTAX_SWITCH, advance(parser)->location);
    choice->condition = new_syntax(parser, SYNTAX_CALL, choice->location);
    choice->condition->base = name_syntax(parser, "__stage", choice->location);
    choice->body = new_syntax(parser, SYNTAX_BLOCK, advance(parser)->location);
    SyntaxList statements = {0};
    while (parser->kind != TOKEN_RIGHT_BRACE && parser->kind != TOKEN_END) {
        bool is_label = starts_label(parser->token);
        if (is_label && statements.last && statements.last->kind != SYNTAX_CASE)
            LIST_APPEND(&statements, new_syntax(parser, SYNTAX_BREAK, parser->token->location));
        Syntax *statement = is_label ? parse_stage_label(parser) : parse_statement(parser);
        const Declaration *declaration = statement->kind == SYNTAX_DECLARATION ? statement->declarations : NULL;
        LIST_APPEND(&statements, declaration && declaration->kind == DECLARATION_ASSERTION
                                     ? as_late_assertion(parser, declaration)
                                     : statement);
    }
    expect(parser, TOKEN_RIGHT_BRACE);
    choice->body->body = statements.first;
    return choice;
}

Syntax *parse_slang_statement(Parser *parser) {
    Keyword keyword = current_keyword(parser);
    if (keyword == KEYWORD_STATIC_FOR)
        return parse_static_loop(parser);
    if (keyword == KEYWORD_TARGET_SWITCH && peek(parser) == TOKEN_LEFT_BRACE)
        return parse_target_switch(parser);
    if (keyword == KEYWORD_STAGE_SWITCH && peek(parser) == TOKEN_LEFT_BRACE)
        return parse_stage_switch(parser);
    if (keyword == KEYWORD_INTRINSIC_ASM && peek(parser) == TOKEN_STRING)
        return parse_native_body(parser);
    bool is_label = parser->kind == TOKEN_IDENTIFIER && is_plain_word(parser->token) && peek(parser) == TOKEN_COLON;
    if (!is_label && ((keyword != KEYWORD_DEFER && keyword != KEYWORD_THROW) || role_of(parser->token->name)))
        return NULL;
    const Token *word = advance(parser);
    Syntax *statement = new_syntax(parser,
                                   is_label                   ? SYNTAX_LABEL
                                   : keyword == KEYWORD_DEFER ? SYNTAX_DEFER
                                                              : SYNTAX_THROW,
                                   word->location);
    statement->name = word->name;
    if (is_label)
        advance(parser);
    if (statement->kind != SYNTAX_THROW) {
        statement->body = parse_statement(parser);
        return statement;
    }
    statement->left = parse_expression(parser);
    expect(parser, TOKEN_SEMICOLON);
    return statement;
}

Syntax *parse_handlers(Parser *parser, Syntax *body) {
    uint32_t depth = parser->depth;
    for (; current_keyword(parser) == KEYWORD_CATCH; descend(parser)) {
        uint32_t hidden_count = parser->hidden.count;
        body = new_operation(parser, SYNTAX_CATCH, body);
        if (accept(parser, TOKEN_LEFT_PARENTHESIS)) {
            body->declarations = parse_parameter(parser);
            expect(parser, TOKEN_RIGHT_PARENTHESIS);
        }
        body->right = parse_statement(parser);
        end_scope(parser, hidden_count);
    }
    parser->depth = depth;
    return body;
}

Syntax *parse_optional_binding(Parser *parser) {
    if (current_keyword(parser) != KEYWORD_LET || peek(parser) != TOKEN_IDENTIFIER)
        return NULL;
    advance(parser);
    Syntax *binding = new_syntax(parser, SYNTAX_UNWRAP, parser->token->location);
    binding->name = expect_name(parser);
    expect(parser, TOKEN_ASSIGN);
    binding->left = parse_expression(parser);
    return binding;
}
