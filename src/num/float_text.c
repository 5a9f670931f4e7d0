/* The C library does the rounding. Its locale only changes the decimal point, so it is never shown one. */
#include "num/float_text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DECIDING_DIGITS = 780, /* Later digits only matter by being zero or not. */
    EXACT_DIGITS = 15,
    EXACT_POWER = 22,
    ROUND_TRIP_DIGITS = 17,
    TIE_DIGITS = 120, /* Enough for what lies halfway between two floats. */
    HUGE_EXPONENT = 100000000
};

typedef struct Decimal {
    char digits[DECIDING_DIGITS + 32];
    int count;
    long exponent;
} Decimal;

static void add_digit(Decimal *decimal, char digit) {
    if (decimal->count < DECIDING_DIGITS) {
        if (decimal->count || digit != '0')
            decimal->digits[decimal->count++] = digit;
        return;
    }
    decimal->exponent++;
    if (digit != '0')
        decimal->digits[DECIDING_DIGITS - 1] = '1';
}

static long read_exponent(const char **cursor, char letter) {
    const char *at = *cursor;
    if (to_lower(*at++) != letter)
        return 0;
    bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    long exponent = 0;
    for (; is_digit(*at); *cursor = ++at)
        exponent = exponent < HUGE_EXPONENT ? exponent * 10 + (*at - '0') : exponent;
    return is_negative ? -exponent : exponent;
}

static double to_double(Decimal *decimal) {
    if (decimal->count > EXACT_DIGITS || labs(decimal->exponent) > EXACT_POWER) {
        snprintf(decimal->digits + decimal->count, 32, "0e%ld", decimal->exponent - 1);
        return strtod(decimal->digits, NULL);
    }
    /* Both numbers are exact, so one operation rounds once. */
    double significand = 0, scale = 1;
    for (int i = 0; i < decimal->count; i++)
        significand = significand * 10 + (decimal->digits[i] - '0');
    for (long i = labs(decimal->exponent); i > 0; i--)
        scale *= 10;
    return decimal->exponent < 0 ? significand / scale : significand * scale;
}

static void read_digits(const char **cursor, Decimal *decimal) {
    decimal->count = 0;
    decimal->exponent = 0;
    const char *at = *cursor;
    for (; is_digit(*at); at++)
        add_digit(decimal, *at);
    if (*at == '.')
        for (at++; is_digit(*at); at++, decimal->exponent--)
            add_digit(decimal, *at);
    decimal->exponent += read_exponent(&at, 'e');
    *cursor = at;
}

double float_read(const char **cursor) {
    Decimal decimal;
    read_digits(cursor, &decimal);
    return to_double(&decimal);
}

/* Returns the power of two that scales it. Its lowest bit also says whether any were left out. */
static long read_significand(const char **cursor, uint64_t *result) {
    uint64_t significand = 0;
    long exponent = 0;
    for (bool is_fraction = false;; ++*cursor) {
        unsigned digit = hex_digit_value(**cursor);
        if (**cursor == '.' && !is_fraction) {
            is_fraction = true;
        } else if (digit == 16) {
            break;
        } else {
            bool is_full = significand >> 60;
            significand = is_full ? significand | (digit != 0) : significand << 4 | digit;
            exponent += 4 * (is_full - is_fraction);
        }
    }
    *result = significand;
    return exponent + read_exponent(cursor, 'p');
}

double float_read_hexadecimal(const char **cursor) {
    uint64_t significand;
    long exponent = read_significand(cursor, &significand);
    return scalbln((double)significand, exponent);
}

/* Writes the first `count` digits of the magnitude, and returns the power of ten of the first. */
static int leading_digits(double magnitude, int count, char *digits) {
    char printed[TIE_DIGITS + 16];
    snprintf(printed, sizeof printed, "%.*e", count - 1, magnitude);
    const char *at = printed;
    for (; *at != 'e'; at++)
        if (is_digit(*at))
            *digits++ = *at;
    *digits = '\0';
    return (int)read_exponent(&at, 'e');
}

/* These two give the sign of the text's exact value, less the double that is nearest to it. */

static int compare_decimal(const char *text, double nearest) {
    Decimal decimal;
    char digits[TIE_DIGITS + 1];
    read_digits(&text, &decimal);
    long power = decimal.exponent + decimal.count - 1, nearest_power = leading_digits(nearest, TIE_DIGITS, digits);
    int order = (power > nearest_power) - (power < nearest_power);
    for (int i = 0; !order && (i < decimal.count || i < TIE_DIGITS); i++)
        order = (i < decimal.count ? decimal.digits[i] : '0') - (i < TIE_DIGITS ? digits[i] : '0');
    return order;
}

static int compare_hexadecimal(const char *text, double nearest) {
    uint64_t exact;
    double scaled = scalbln(nearest, -read_significand(&text, &exact));
    return scaled >= 0x1p64 ? -1 : (exact > (uint64_t)scaled) - (exact < (uint64_t)scaled);
}

Number float_narrow(ScalarKind kind, double nearest, const char *text, bool is_hexadecimal) {
    uint64_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    /* Rounding twice goes wrong only where the double is a tie, and the last bits of one are zeros. */
    Number rounded = number_from_double(kind, nearest);
    if (kind == SCALAR_F64 || bits & UINT16_MAX)
        return rounded;
    Number below = number_from_double(kind, nearest * (1 - DBL_EPSILON));
    Number above = number_from_double(kind, nearest * (1 + DBL_EPSILON));
    int order = below == above ? 0 : (is_hexadecimal ? compare_hexadecimal : compare_decimal)(text, nearest);
    return order < 0 ? below : order > 0 ? above : rounded;
}

void float_append(Text *text, ScalarKind kind, Number value) {
    double exact = number_to_double(kind, value), magnitude = fabs(exact);
    Decimal decimal = {.count = 0};
    char digits[ROUND_TRIP_DIGITS + 1];
    int exponent;
    do {
        exponent = leading_digits(magnitude, ++decimal.count, digits);
        memcpy(decimal.digits, digits, sizeof digits);
        decimal.exponent = exponent - decimal.count + 1;
    } while (decimal.count < ROUND_TRIP_DIGITS &&
             number_from_double(kind, to_double(&decimal)) != number_from_double(kind, magnitude));
    text_append(text, signbit(exact) ? "-" : "");
    if (exponent < -4 || exponent > 8)
        text_format(text, "%c%s%se%d", digits[0], digits[1] ? "." : "", digits + 1, exponent);
    else if (exponent < 0)
        text_format(text, "0.%.*s%s", -exponent - 1, "000", digits);
    else if (decimal.exponent >= 0)
        text_format(text, "%s%.*s.0", digits, (int)decimal.exponent, "00000000");
    else
        text_format(text, "%.*s.%s", exponent + 1, digits, digits + exponent + 1);
}
