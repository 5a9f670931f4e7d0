/* `spirv_asm { ... }` and `__intrinsic_asm "..."`. What their words mean is the checker's to say. */
#include "front/hlsl/syntax/slang/parser.h"

/* A dollar sign is a letter to the scanner, so the block's tokens are copied with those at a word's start apart. */
static const Token *split_dollars(Parser *parser, const Token *token, const Token *end) {
    TokenList copy = {0};
    NameTable *names = &parser->context->names;
    for (; token < end; token++) {
        const char *text = token->kind == TOKEN_IDENTIFIER ? token->name->text : "";
        size_t count = strspn(text, "$");
        Token rest = *token;
        if (count && count < 3 && text[count]) {
            rest.name = name_from(names, count == 1 ? "$" : "$$");
            ARRAY_PUSH(&parser->context->arena, copy, rest);
            rest.name = name_from(names, text + count);
            rest.kind = text[count] >= '0' && text[count] <= '9' ? TOKEN_NUMBER : TOKEN_IDENTIFIER;
        }
        ARRAY_PUSH(&parser->context->arena, copy, rest);
    }
    ARRAY_PUSH(&parser->context->arena, copy, (Token){.kind = TOKEN_END, .location = end->location});
    return copy.items;
}

static bool accept_word(Parser *parser, const char *word) {
    return parser->kind == TOKEN_IDENTIFIER && strcmp(parser->token->name->text, word) == 0 && advance(parser);
}

/* SPIR-V has words that are HLSL's keywords, and some that start with a digit. */
static Name *expect_word(Parser *parser) {
    if (parser->kind == TOKEN_IDENTIFIER || parser->kind == TOKEN_NUMBER)
        return advance(parser)->name;
    return expect_name(parser);
}

static OperandForm parse_form(Parser *parser, Syntax *operand) {
    if (accept_word(parser, "$$")) {
        operand->left = parse_type(parser);
        return OPERAND_TYPE;
    }
    bool is_place = accept(parser, TOKEN_AMPERSAND);
    if (is_place || accept_word(parser, "$")) {
        bool is_enclosed =
            !is_place && accept(parser, TOKEN_LEFT_PARENTHESIS); /* And so no cast of the next operand. */
        operand->left = is_enclosed ? parse_expression(parser) : parse_unary(parser);
        if (is_enclosed)
            expect(parser, TOKEN_RIGHT_PARENTHESIS);
        return is_place ? OPERAND_PLACE : OPERAND_VALUE;
    }
    if (parser->kind == TOKEN_STRING) {
        operand->name = parse_string(parser)->name;
        return OPERAND_STRING;
    }
    if (parser->kind == TOKEN_NUMBER && !strchr(parser->token->name->text, 'D')) {
        operand->left = parse_number(parser);
        return OPERAND_NUMBER;
    }
    bool is_texel = accept_word(parser, "__convertTexel");
    if (is_texel || accept_word(parser, "__sampledType")) {
        expect(parser, TOKEN_LEFT_PARENTHESIS);
        operand->left = is_texel ? parse_expression(parser) : parse_type(parser);
        expect(parser, TOKEN_RIGHT_PARENTHESIS);
        return is_texel ? OPERAND_TEXEL : OPERAND_SAMPLED;
    }
    if (accept_word(parser, "builtin")) {
        expect(parser, TOKEN_LEFT_PARENTHESIS);
        operand->name = expect_word(parser);
        expect(parser, TOKEN_COLON);
        operand->left = parse_type(parser);
        expect(parser, TOKEN_RIGHT_PARENTHESIS);
        return OPERAND_BUILT_IN;
    }
    bool is_id = accept(parser, TOKEN_PERCENT);
    operand->name = expect_word(parser);
    return is_id || strcmp(operand->name->text, "result") == 0 ? OPERAND_ID : OPERAND_WORD;
}

static Syntax *parse_operand(Parser *parser) {
    Syntax *first = NULL, **link = &first;
    uint32_t depth = parser->depth;
    do {
        *link = new_syntax(parser, SYNTAX_OPERAND, parser->token->location);
        (*link)->operation = (uint8_t)parse_form(parser, *link);
        link = &(*link)->right;
        descend(parser);
    } while (accept(parser, TOKEN_BAR));
    parser->depth = depth;
    return first;
}

static Syntax *parse_instruction(Parser *parser) {
    Syntax *instruction = new_syntax(parser, SYNTAX_INSTRUCTION, parser->token->location);
    Syntax *opcode = parse_operand(parser);
    if (opcode->operation == OPERAND_ID) {
        instruction->left = opcode;
        opcode->next = accept(parser, TOKEN_COLON) ? parse_operand(parser) : NULL;
        expect(parser, TOKEN_ASSIGN);
        opcode = parse_operand(parser);
    }
    SyntaxList operands = {0};
    LIST_APPEND(&operands, opcode);
    while (parser->kind != TOKEN_SEMICOLON && parser->kind != TOKEN_RIGHT_BRACE && parser->kind != TOKEN_END)
        LIST_APPEND(&operands, parse_operand(parser));
    instruction->arguments = operands.first;
    return instruction;
}

Syntax *parse_assembly(Parser *parser) {
    Syntax *block = new_syntax(parser, SYNTAX_ASSEMBLY, advance(parser)->location);
    const Token *start = parser->token;
    skip_brackets(parser);
    if (parser->has_failed)
        return block;
    const Token *end = parser->token;
    parser->token = split_dollars(parser, start + 1, end);
    parser->kind = parser->token->kind;
    SyntaxList instructions = {0};
    while (parser->kind != TOKEN_RIGHT_BRACE && parser->kind != TOKEN_END)
        if (!accept(parser, TOKEN_SEMICOLON))
            LIST_APPEND(&instructions, parse_instruction(parser));
    block->body = instructions.first;
    parser->token = end;
    parser->kind = parser->has_failed ? TOKEN_END : end->kind;
    return block;
}

Syntax *parse_native_body(Parser *parser) {
    Syntax *statement = new_syntax(parser, SYNTAX_NATIVE, advance(parser)->location);
    statement->name = parse_string(parser)->name;
    expect(parser, TOKEN_SEMICOLON);
    return statement;
}
