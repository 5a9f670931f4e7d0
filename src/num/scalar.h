/* The scalar types that every language and target shares. */
#ifndef NUM_SCALAR_H
#define NUM_SCALAR_H

#include <stdbool.h>
#include <stdint.h>

typedef enum ScalarClass { CLASS_BOOL, CLASS_SIGNED, CLASS_UNSIGNED, CLASS_FLOAT } ScalarClass;

/* A minimum-precision kind is stored and folded in 32 bits; a target may compute it in 16. */
#define SCALAR_KINDS(X)                     \
    X(BOOL, "bool", BOOL, 32)               \
    X(I8, "i8", SIGNED, 8)                  \
    X(U8, "u8", UNSIGNED, 8)                \
    X(I16, "i16", SIGNED, 16)               \
    X(U16, "u16", UNSIGNED, 16)             \
    X(I32, "i32", SIGNED, 32)               \
    X(U32, "u32", UNSIGNED, 32)             \
    X(I64, "i64", SIGNED, 64)               \
    X(U64, "u64", UNSIGNED, 64)             \
    X(F16, "f16", FLOAT, 16)                \
    X(F32, "f32", FLOAT, 32)                \
    X(F64, "f64", FLOAT, 64)                \
    X(MINIMUM_I16, "min_i16", SIGNED, 32)   \
    X(MINIMUM_U16, "min_u16", UNSIGNED, 32) \
    X(MINIMUM_F16, "min_f16", FLOAT, 32)

typedef enum ScalarKind {
#define X(identifier, name, class, bits) SCALAR_##identifier,
    SCALAR_KINDS(X)
#undef X
        SCALAR_COUNT
} ScalarKind;

typedef struct ScalarInfo {
    const char *name;
    ScalarClass class;
    uint32_t bits; /* In memory. */
} ScalarInfo;

extern const ScalarInfo scalar_info[SCALAR_COUNT];

static inline uint32_t scalar_bits(ScalarKind kind) {
    return scalar_info[kind].bits;
}

static inline bool scalar_is_float(ScalarKind kind) {
    return scalar_info[kind].class == CLASS_FLOAT;
}

static inline bool scalar_is_signed(ScalarKind kind) {
    return scalar_info[kind].class == CLASS_SIGNED;
}

static inline bool scalar_is_integer(ScalarKind kind) {
    return scalar_is_signed(kind) || scalar_info[kind].class == CLASS_UNSIGNED;
}

static inline bool scalar_is_minimum_precision(ScalarKind kind) {
    return kind >= SCALAR_MINIMUM_I16;
}

/* The full-precision kind of that class and width, which must exist. */
ScalarKind scalar_kind_of(ScalarClass class, uint32_t bits);

#endif
