/* WGSL's types. Two are the same exactly when their addresses are. */
#ifndef FRONT_WGSL_SEMA_TYPE_H
#define FRONT_WGSL_SEMA_TYPE_H

#include "base/rounding.h"
#include "front/wgsl/syntax/tree.h"
#include "ir/type.h"
#include "shader/image_format.h"

typedef enum TypeKind {
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX, /* Of `count` columns. */
    TYPE_ARRAY,  /* A count of 0 is decided at run time, or by `count_override`. */
    TYPE_STRUCT,
    TYPE_ATOMIC,
    TYPE_SUBGROUP_MATRIX, /* Of `count` columns and `rows` rows. */
    TYPE_POINTER,
    TYPE_SAMPLER,
    TYPE_TEXTURE
} TypeKind;

/* What a type is, or has inside at any depth. */
typedef enum Holding {
    HOLDS_ABSTRACT = 1 << 0,
    HOLDS_BOOL = 1 << 1,
    HOLDS_ATOMIC = 1 << 2,
    HOLDS_ARRAY = 1 << 3,
    HOLDS_RUN_TIME_ARRAY = 1 << 4,
    HOLDS_OVERRIDE_ARRAY = 1 << 5,
    HOLDS_SUBGROUP_MATRIX = 1 << 6,
    HOLDS_OPAQUE = 1 << 7,       /* A pointer, a sampler or a texture. */
    HOLDS_TIGHT_LAYOUT = 1 << 8, /* Something that std140 would give more room. */

    NOT_CONSTRUCTIBLE = HOLDS_ATOMIC | HOLDS_RUN_TIME_ARRAY | HOLDS_OVERRIDE_ARRAY | HOLDS_OPAQUE,
    NOT_HOST_SHAREABLE = HOLDS_BOOL | HOLDS_OVERRIDE_ARRAY | HOLDS_SUBGROUP_MATRIX | HOLDS_OPAQUE
} Holding;

/* What tells types of one kind apart. The letters are those of builtins.def. */
typedef enum Variety {
    VARIETY_NONE,
    VARIETY_COMPARISON,
    VARIETY_FREXP, /* The three structs that built-in functions give. Their `element` is the type of the argument. */
    VARIETY_MODF,
    VARIETY_EXCHANGE,
    VARIETY_LEFT,
    VARIETY_RIGHT,
    VARIETY_RESULT,
    VARIETY_SAMPLED = 's',
    VARIETY_DEPTH = 'd',
    VARIETY_MULTISAMPLED = 'm',
    VARIETY_DEPTH_MULTISAMPLED = 'n',
    VARIETY_EXTERNAL = 'e',
    VARIETY_STORAGE = 'x'
} Variety;

struct Type {
    uint8_t kind;
    uint8_t scalar;        /* The ScalarKind of its innermost element, or of its texels. */
    uint8_t space, access; /* Of a pointer. A storage texture also has an access. */
    uint8_t variety;
    uint8_t shape; /* TextureShape */
    uint8_t format;
    bool is_arrayed;
    uint32_t count, rows;
    const Type *element;
    const Expression *count_override;

    /* The rest follows from the above, except in a declared struct. */
    uint16_t holds, depth;
    uint32_t id;
    uint64_t member_count;    /* At any depth. An array has those of one element. */
    uint32_t size, alignment; /* A run-time array has the size 0. */
    Symbol *const *members;
    const char *name; /* Of a struct, a sampler or a texture. */
};

typedef struct Types {
    Context *context;
    Set interned;
    const Type *vectors[SCALAR_COUNT][5]; /* By width. */
    uint32_t count;
} Types;

typedef struct TexelFormat {
    char name[sizeof "rg11b10ufloat"];
    uint8_t scalar, image_format;
} TexelFormat;

enum { TEXEL_FORMAT_COUNT = 40 };
extern const TexelFormat wgsl_texel_formats[TEXEL_FORMAT_COUNT];
extern const char *const wgsl_space_names[], *const wgsl_access_names[];

/* Any type but a scalar, a vector or a struct. One that is past a limit is an error at `location`. */
const Type *wgsl_intern_type(Types *types, Type wanted, Location location);
/* A width of 1 gives the scalar. */
const Type *wgsl_vector_type(Types *types, ScalarKind scalar, uint32_t width);
const Type *wgsl_matrix_type(Types *types, ScalarKind scalar, uint32_t columns, uint32_t rows);
const Type *wgsl_result_struct(Types *types, Variety variety, const Type *argument);
/* Gives the members their offsets. Their types and attributes are checked. */
const Type *wgsl_struct_type(Types *types, const Symbol *declaration);

/* The type of the same shape around another scalar. */
const Type *wgsl_with_scalar(Types *types, const Type *type, ScalarKind scalar);

/* As the source would write it. NULL is "nothing". */
const char *wgsl_type_name(Arena *arena, const Type *type);

static inline bool is_abstract(ScalarKind scalar) {
    return scalar == ABSTRACT_INT || scalar == ABSTRACT_FLOAT;
}

static inline bool is_scalar_or_vector(const Type *type) {
    return type->kind <= TYPE_VECTOR;
}

static inline bool is_integer_scalar(const Type *type) {
    return type->kind == TYPE_SCALAR && scalar_is_integer(type->scalar);
}

static inline bool is_handle(const Type *type) {
    return type->kind >= TYPE_SAMPLER;
}

static inline bool is_multisampled(const Type *texture) {
    return texture->variety == VARIETY_MULTISAMPLED || texture->variety == VARIETY_DEPTH_MULTISAMPLED;
}

static inline bool is_depth_texture(const Type *texture) {
    return texture->variety == VARIETY_DEPTH || texture->variety == VARIETY_DEPTH_MULTISAMPLED;
}

static inline const Type *member_type(const Type *type, uint32_t index) {
    return type->kind == TYPE_STRUCT ? type->members[index]->type : type->element;
}

/* From one element of a vector, a matrix or an array to the next. */
static inline uint32_t stride_of(const Type *type) {
    return (uint32_t)round_up(type->element->size, type->element->alignment);
}

/* The type that a subgroup matrix's components have as values: there are none of 8 bits. */
static inline ScalarKind widened_component(const Type *matrix) {
    return matrix->scalar == SCALAR_I8 ? SCALAR_I32 : matrix->scalar == SCALAR_U8 ? SCALAR_U32 : matrix->scalar;
}

#endif
