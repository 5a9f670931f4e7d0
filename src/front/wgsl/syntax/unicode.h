/* What WGSL's grammar asks of characters beyond ASCII. */
#ifndef FRONT_WGSL_SYNTAX_UNICODE_H
#define FRONT_WGSL_SYNTAX_UNICODE_H

#include <stdint.h>

/* Each may stand wherever the ones before it may. */
typedef enum IdentifierClass { IDENTIFIER_OTHER, IDENTIFIER_CONTINUE, IDENTIFIER_START } IdentifierClass;

typedef struct CodePoint {
    uint32_t code;
    uint32_t length; /* In bytes, or 0 where the text is not UTF-8. */
} CodePoint;

/* The text starts with a byte that is not ASCII, and ends in a zero byte. */
CodePoint wgsl_decode(const char *text);

IdentifierClass wgsl_identifier_class(uint32_t code);

#endif
