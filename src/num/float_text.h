/* Floats to and from text, the same in every locale. */
#ifndef NUM_FLOAT_TEXT_H
#define NUM_FLOAT_TEXT_H

#include "base/text.h"
#include "num/number.h"

/* Reads `digits[.digits][e[+-]digits]`, correctly rounded, and moves the cursor past it. */
double float_read(const char **cursor);

/* The same for `digits[.digits][p[+-]digits]`, whose exponent is decimal and of two. */
double float_read_hexadecimal(const char **cursor);

/* Rounds the text to that kind, in one step. `nearest` is what one of those two read from it. */
Number float_narrow(ScalarKind kind, double nearest, const char *text, bool is_hexadecimal);

/* Appends the shortest decimal that reads back as the same finite value. It has a point or an exponent. */
void float_append(Text *text, ScalarKind kind, Number value);

#endif
