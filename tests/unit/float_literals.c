/* A literal beside a tie between two floats rounds as the C library rounds it. */
#include <math.h>

#include "check.h"
#include "num/float_text.h"

static void check_text(const char *text) {
    bool is_hexadecimal = text[1] == 'x';
    const char *digits = is_hexadecimal ? text + 2 : text, *cursor = digits;
    double nearest = (is_hexadecimal ? float_read_hexadecimal : float_read)(&cursor);
    CHECK_EQUAL(float_narrow(SCALAR_F32, nearest, digits, is_hexadecimal),
                number_from_double(SCALAR_F32, strtof(text, NULL)));
}

int main(void) {
    uint64_t state = 1;
    for (int i = 0; i < 2000; i++) {
        uint32_t significand = 1u << 24 | random_below(&state, 1u << 24) | 1;
        int exponent = (int)random_below(&state, 250) - 150;
        char text[160];
        /* Cutting the exact digits short leaves a number just above or just below the tie. */
        snprintf(text, sizeof text, "%.*e", 16 + (int)random_below(&state, 110), ldexp(significand, exponent));
        check_text(text);
        snprintf(text, sizeof text, "0x%x.00000000000000001p%d", significand, exponent);
        check_text(text);
        snprintf(text, sizeof text, "0x%x.fffffffffffffffffp%d", significand - 1, exponent);
        check_text(text);
    }
    return 0;
}
