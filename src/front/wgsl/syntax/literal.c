/* Numeric literals. */
#include "front/wgsl/syntax/lexer.h"
#include "num/float_text.h"

#include <math.h>

static const char *skip_digits(const char *at, unsigned base) {
    while (hex_digit_value(*at) < base)
        at++;
    return at;
}

static bool starts_exponent(const char *at, char letter) {
    return to_lower(at[0]) == letter && is_digit(at[1 + (at[1] == '+' || at[1] == '-')]);
}

static _Noreturn void refuse(const Lexer *lexer, const Token *token, const char *end, const char *problem) {
    report_fatal(lexer->context, token->location, "'%.*s' %s", (int)(end - lexer->cursor), lexer->cursor, problem);
}

static const char *read_integer(const Lexer *lexer, Token *token, const char *at, unsigned base) {
    const char *digits = at;
    bool fits = true;
    for (; hex_digit_value(*at) < base; at++) {
        fits &= token->number <= ((Number)INT64_MAX - hex_digit_value(*at)) / base;
        token->number = token->number * base + hex_digit_value(*at);
    }
    if (base == 10 && *digits == '0' && at - digits > 1)
        refuse(lexer, token, at, "has a leading zero");
    token->detail = *at == 'i' ? SCALAR_I32 : *at == 'u' ? SCALAR_U32 : ABSTRACT_INT;
    at += token->detail != ABSTRACT_INT;
    if (!fits || number_from_bits(token->detail, token->number) != token->number)
        refuse(lexer, token, at, "is too large for its type");
    return at;
}

static const char *read_float(const Lexer *lexer, Token *token, const char *at, unsigned base) {
    double value = base == 10 ? float_read(&at) : float_read_hexadecimal(&at);
    token->detail = *at == 'f' ? SCALAR_F32 : *at == 'h' ? SCALAR_F16 : ABSTRACT_FLOAT;
    at += token->detail != ABSTRACT_FLOAT;
    token->number = number_from_double(token->detail, value);
    double rounded = number_to_double(token->detail, token->number);
    if (isinf(rounded))
        refuse(lexer, token, at, "is too large for its type");
    if (base == 16 && rounded != value)
        refuse(lexer, token, at, "has no exact value in its type");
    return at;
}

void wgsl_read_number(Lexer *lexer, Token *token) {
    const char *at = lexer->cursor;
    bool is_hexadecimal = at[0] == '0' && to_lower(at[1]) == 'x' && hex_digit_value(at[2 + (at[2] == '.')]) < 16;
    unsigned base = is_hexadecimal ? 16 : 10;
    const char *digits = is_hexadecimal ? at + 2 : at, *end = skip_digits(digits, base);
    bool has_float_suffix = !is_hexadecimal && (*end == 'f' || *end == 'h') && (*at != '0' || end == at + 1);
    bool is_float = *end == '.' || starts_exponent(end, is_hexadecimal ? 'p' : 'e') || has_float_suffix;
    token->kind = TOKEN_NUMBER;
    lexer->cursor = (is_float ? read_float : read_integer)(lexer, token, digits, base);
}
