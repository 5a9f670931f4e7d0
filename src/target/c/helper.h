/* The helpers that C code may need, as text. One is defined before the first code that names it. */
#ifndef TARGET_C_HELPER_H
#define TARGET_C_HELPER_H

#include "num/scalar.h"

enum {
    FOR_BOOL = 1 << CLASS_BOOL,
    FOR_SIGNED = 1 << CLASS_SIGNED,
    FOR_UNSIGNED = 1 << CLASS_UNSIGNED,
    FOR_FLOAT = 1 << CLASS_FLOAT,
    FOR_HALF = FOR_FLOAT << 1,
    FOR_INTEGERS = FOR_SIGNED | FOR_UNSIGNED,
    FOR_FLOATS = FOR_FLOAT | FOR_HALF,
    FOR_ALL = FOR_BOOL | FOR_INTEGERS | FOR_FLOATS
};

/* One with `kinds` is a family: its name is followed by that of a scalar, as in cpu_add_i32. If the name ends in `_`,
 * that of an operation comes between, as in cpu_atomic_add_i32. Its text may hold:
 *
 *   $N  its whole name             $T  the scalar's type       $S  its name in the IR       $B  its bits
 *   $W  the unsigned type as wide  $U  that, or uint32_t       $f  `f`, unless it is a double
 *   $R  what rounds a result to $T                             $C  the helper of the operation */
typedef struct CHelper {
    const char *name;
    unsigned kinds;
    const char *text;
} CHelper;

/* Each ends with a row of zeros. */
extern const CHelper c_number_helpers[], c_runtime_helpers[], c_texture_helpers[];

#endif
