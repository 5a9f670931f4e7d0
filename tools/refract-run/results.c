#include "results.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

/* How many floats lie between two, counting one of the ends. */
static uint64_t distance_in_ulps(const Format *format, uint64_t left, uint64_t right) {
    uint64_t sign = format_sign_bit(format);
    if ((left ^ right) & sign)
        return (left & ~sign) + (right & ~sign);
    return left > right ? left - right : right - left;
}

/* Direct3D lets a device flush denormals to a zero of the same sign, but not those of half floats. */
static bool is_flushed(const Format *format, double actual, double expected) {
    double least_normal = format->size == 8 ? DBL_MIN : format->size == 4 ? FLT_MIN : 0;
    return actual == 0 && fabs(expected) < least_normal && !signbit(actual) == !signbit(expected);
}

static bool element_holds(const Result *result, uint64_t actual_bits, uint64_t expected_bits) {
    if (actual_bits == expected_bits || result->rule == RULE_EXACT)
        return actual_bits == expected_bits;
    const Format *format = result->actual->format;
    double actual = format_value(format, actual_bits), expected = format_value(format, expected_bits);
    if (isnan(actual) || isnan(expected))
        return isnan(actual) && isnan(expected);
    if (actual == expected || (result->may_flush_denormals && is_flushed(format, actual, expected)))
        return true;
    double error = fabs(actual - expected);
    if (result->rule == RULE_EPSILON)
        return error < result->epsilon;
    if (result->zero_tolerance > 0 && fmin(fabs(actual), fabs(expected)) <= result->zero_tolerance)
        return error <= result->zero_tolerance;
    return distance_in_ulps(format, actual_bits, expected_bits) <= result->ulps;
}

/* Such as `Out[7]`, `Outs[1][7]`, or `Target[7] (x 1, y 0, channel 3)`. */
static const char *name_element(Arena *arena, const Buffer *buffer, size_t index) {
    size_t length = buffer->size / buffer->format->size, element = index % length;
    size_t texel = element / buffer->channels, offset = element * buffer->format->size;
    Text text = {.arena = arena};
    text_append(&text, buffer->label.name);
    if (buffer->array_size > 1)
        text_format(&text, "[%zu]", index / length);
    text_format(&text, "[%zu]", element);
    if (texel < (size_t)buffer->extent.width * buffer->extent.height)
        text_format(&text, " (x %zu, y %zu, channel %zu)", texel % buffer->extent.width, texel / buffer->extent.width,
                    element % buffer->channels);
    else if (buffer->stride > buffer->format->size)
        text_format(&text, " (structure %zu, byte %zu)", offset / buffer->stride, offset % buffer->stride);
    return text_string(&text);
}

/* What is wrong, or NULL. */
static const char *find_mismatch(Arena *arena, const Result *result) {
    const Buffer *actual = result->actual, *expected = result->expected;
    const Format *format = actual->format;
    if (actual->array_size != expected->array_size)
        return format_string(arena, "the 'ArraySize' of %s is %u, expected %u", actual->label.name, actual->array_size,
                             expected->array_size);
    if (actual->size != expected->size)
        return format_string(arena, "%s has %u bytes, expected %u", actual->label.name, actual->size, expected->size);
    size_t length = (size_t)actual->size * actual->array_size / format->size, wrong = 0, first = 0;
    for (size_t index = length; index-- > 0;) {
        if (element_holds(result, format_load(format, actual->bytes, index),
                          format_load(format, expected->bytes, index)))
            continue;
        first = index;
        wrong++;
    }
    if (!wrong)
        return NULL;
    return format_string(arena, "%s is %s, expected %s (%zu of %zu wrong)", name_element(arena, actual, first),
                         format_print(arena, format, format_load(format, actual->bytes, first)),
                         format_print(arena, format, format_load(format, expected->bytes, first)), wrong, length);
}

bool check_results(Arena *arena, const Pipeline *pipeline) {
    bool all_hold = true;
    ARRAY_EACH (index, pipeline->results) {
        const Result *result = &pipeline->results.items[index];
        const char *mismatch = find_mismatch(arena, result);
        if (!mismatch)
            continue;
        print_place(result->label.place);
        fprintf(stderr, "mismatch in '%s': %s\n", result->label.name, mismatch);
        all_hold = false;
    }
    return all_hold;
}
