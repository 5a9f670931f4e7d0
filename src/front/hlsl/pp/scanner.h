/* Cuts text into tokens where it lies. A copy of a scanner can look ahead. */
#ifndef FRONT_HLSL_PP_SCANNER_H
#define FRONT_HLSL_PP_SCANNER_H

#include "base/context.h"
#include "front/hlsl/pp/token.h"

typedef struct Scanner {
    const char *cursor;
    const char *text, *end; /* There is a zero byte at `end`. */
    Context *context;
    Location start;       /* Of text[0]. */
    uint8_t flags;        /* For the next token. */
    bool is_in_directive; /* The end of the line gives TOKEN_END, and is not passed. */
    bool is_slang;        /* It has raw strings, and words with any character beyond ASCII. */
} Scanner;

Scanner scanner_for(Context *context, const SourceFile *source);

static inline Location scanner_location(const Scanner *scanner) {
    return scanner->start + (Location)(scanner->cursor - scanner->text);
}

Token scan_token(Scanner *scanner);

/* The quick way through ordinary text, outside directives. Writes tokens from `token` on, with `packing` among their
 * flags, and returns their end. Stops at `limit`, after the name of a macro, and before whatever needs scan_token. */
Token *scan_plain_tokens(Scanner *scanner, Token *token, const Token *limit, uint8_t packing);

/* Moves to the next token, past spaces and comments. */
void scanner_skip_space(Scanner *scanner);

/* Moves to the end of the line, which comments and splices prolong, without making tokens. */
void scanner_skip_line(Scanner *scanner);

/* Likewise, to the next `#` that starts a later line, or to the end of the text. */
void scanner_skip_to_hash(Scanner *scanner);

/* Whether `length` bytes and a closing zero are exactly one token, which is then given without a location. */
bool scan_single_token(Context *context, const char *text, size_t length, Token *token);

#endif
