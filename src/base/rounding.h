#ifndef BASE_ROUNDING_H
#define BASE_ROUNDING_H

#include <stdint.h>

/* The first multiple of `step` that is not below `size`. */
static inline uint64_t round_up(uint64_t size, uint32_t step) {
    return (size + step - 1) / step * step;
}

#endif
