/* A checked module, and the part of it that is to be compiled. */
#ifndef FRONT_WGSL_SEMA_PROGRAM_H
#define FRONT_WGSL_SEMA_PROGRAM_H

#include "front/wgsl/sema/type.h"
#include "ir/ir.h"
#include "shader/options.h"

typedef enum Builtin {
#define BUILTIN(identifier, name, scalars, overloads, traits, operation, immediate) BUILTIN_##identifier,
#include "front/wgsl/sema/builtins.def"
#undef BUILTIN
    BUILTIN_COUNT
} Builtin;

typedef enum BuiltinTrait {
    TRAIT_READS = ACCESS_READ, /* Through its first argument, as is the next. */
    TRAIT_WRITES = ACCESS_WRITE,
    TRAIT_CONSTANT = 1 << 2,
    TRAIT_DIRECT = 1 << 3,
    TRAIT_TEMPLATED = 1 << 4,
    TRAIT_PACKS = 1 << 5,
    TRAIT_UNPACKS = 1 << 6,
    TRAIT_TEXTURE = 1 << 7,
    TRAIT_DERIVATIVE = 1 << 8,
    TRAIT_SYNCHRONIZES = 1 << 9,
    TRAIT_SUBGROUP = 1 << 10,
    TRAIT_AGREES = 1 << 11, /* Its result is the same all over the subgroup. */
    TRAIT_MATRIX = 1 << 12
} BuiltinTrait;

typedef struct BuiltinInfo {
    const char *name, *overloads;
    uint16_t scalars, traits;
    uint8_t operation, immediate;
} BuiltinInfo;

extern const BuiltinInfo wgsl_builtins[BUILTIN_COUNT];

/* The greatest value of a packed field of that kind. */
static inline uint32_t field_maximum(ScalarKind field) {
    return (1u << (scalar_bits(field) - scalar_is_signed(field))) - 1;
}

/* The factor of `degrees` or `radians`. */
static inline double angle_factor(Builtin builtin) {
    const double pi = 3.14159265358979323846;
    return builtin == BUILTIN_DEGREES ? 180 / pi : pi / 180;
}

/* The greatest value of a float kind that converts to an integer kind without saturating. */
double wgsl_greatest_convertible(ScalarKind from, ScalarKind to);

/* What the load or the store of a subgroup matrix covers: rows or columns, each of so many elements of the array. */
typedef struct MatrixExtent {
    uint32_t line_count;
    uint64_t line_length;
} MatrixExtent;

MatrixExtent wgsl_matrix_extent(const Expression *call);

/* The IrOp of a binary operator. */
IrOp wgsl_operator(TokenKind token);

/* The identifier, the name, the stages that have it as an input and as an output, its type, the extension that it
 * needs, and the SystemValue behind it. */
#define BUILTIN_VALUES(X)                                                                                   \
    X(VERTEX_INDEX, "vertex_index", VERTEX, 0, U32, 1, 0, VERTEX_ID)                                        \
    X(INSTANCE_INDEX, "instance_index", VERTEX, 0, U32, 1, 0, INSTANCE_ID)                                  \
    X(POSITION, "position", FRAGMENT, VERTEX, F32, 4, 0, POSITION)                                          \
    X(CLIP_DISTANCES, "clip_distances", 0, VERTEX, F32, 1, EXTENSION_CLIP_DISTANCES, CLIP_DISTANCE)         \
    X(FRONT_FACING, "front_facing", FRAGMENT, 0, BOOL, 1, 0, IS_FRONT_FACE)                                 \
    X(FRAGMENT_DEPTH, "frag_depth", 0, FRAGMENT, F32, 1, 0, DEPTH)                                          \
    X(PRIMITIVE_INDEX, "primitive_index", FRAGMENT, 0, U32, 1, EXTENSION_PRIMITIVE_INDEX, PRIMITIVE_ID)     \
    X(SAMPLE_INDEX, "sample_index", FRAGMENT, 0, U32, 1, 0, SAMPLE_INDEX)                                   \
    X(SAMPLE_MASK, "sample_mask", FRAGMENT, FRAGMENT, U32, 1, 0, COVERAGE)                                  \
    X(LOCAL_ID, "local_invocation_id", COMPUTE, 0, U32, 3, 0, GROUP_THREAD_ID)                              \
    X(LOCAL_INDEX, "local_invocation_index", COMPUTE, 0, U32, 1, 0, GROUP_INDEX)                            \
    X(GLOBAL_ID, "global_invocation_id", COMPUTE, 0, U32, 3, 0, DISPATCH_THREAD_ID)                         \
    X(GLOBAL_INDEX, "global_invocation_index", COMPUTE, 0, U32, 1, 0, NONE)                                 \
    X(WORKGROUP_ID, "workgroup_id", COMPUTE, 0, U32, 3, 0, GROUP_ID)                                        \
    X(WORKGROUP_INDEX, "workgroup_index", COMPUTE, 0, U32, 1, 0, NONE)                                      \
    X(WORKGROUP_COUNT, "num_workgroups", COMPUTE, 0, U32, 3, 0, GROUP_COUNT)                                \
    X(LANE_INDEX, "subgroup_invocation_id", COMPUTE | FRAGMENT, 0, U32, 1, EXTENSION_SUBGROUPS, LANE_INDEX) \
    X(SUBGROUP_SIZE, "subgroup_size", COMPUTE | FRAGMENT, 0, U32, 1, EXTENSION_SUBGROUPS, LANE_COUNT)       \
    X(SUBGROUP_ID, "subgroup_id", COMPUTE, 0, U32, 1, EXTENSION_SUBGROUPS, WAVE_INDEX)                      \
    X(SUBGROUP_COUNT, "num_subgroups", COMPUTE, 0, U32, 1, EXTENSION_SUBGROUPS, WAVE_COUNT)

/* The `number` of a @builtin. That of an @interpolate is its Interpolation. */
typedef enum BuiltinValue {
#define X(identifier, name, inputs, outputs, scalar, width, extension, system) VALUE_##identifier,
    BUILTIN_VALUES(X)
#undef X
        VALUE_COUNT
} BuiltinValue;

typedef struct BuiltinValueInfo {
    const char *name;
    uint16_t stages[2]; /* By whether it is an output. */
    uint8_t scalar, width, extension, system;
} BuiltinValueInfo;

extern const BuiltinValueInfo wgsl_builtin_values[VALUE_COUNT];

typedef struct EntryPoint {
    Symbol *function;
    Stage stage;
    SymbolList reached; /* Every declaration that it depends on. */
} EntryPoint;

typedef struct Program {
    Module module;
    Types types;
    SymbolList order;  /* The declarations, each after those that it names. */
    SymbolList writes; /* For each write to a function's own memory, its root. In the order of the statements. */
    Array(EntryPoint) entry_points;
    SymbolList reached; /* The part of `order` that the entry points need. */
} Program;

/* With `makes_pipeline`, only the entry points that the options ask for remain, and overrides are put in where their
 * values are known: those expressions become constant. The first error ends the compile. */
void wgsl_check(Context *context, const Options *options, Program *program, bool makes_pipeline);

/* Whether it has a group and a binding. */
static inline bool is_bound(const Symbol *variable) {
    return variable->space == ADDRESS_UNIFORM || variable->space == ADDRESS_STORAGE ||
           variable->space == ADDRESS_HANDLE;
}

static inline const Type *pointee_of(const Type *type) {
    return type->kind == TYPE_POINTER ? type->element : type;
}

static inline uint32_t swizzle_component(const Expression *swizzle, uint32_t index) {
    return swizzle->operation >> 2 * index & 3;
}

/* Of a constructor with arguments. */
static inline bool is_conversion(const Expression *call) {
    const Type *from = call->operands[0]->type, *to = call->type;
    return call->count == 1 && from->kind == to->kind && from->count == to->count &&
           (is_scalar_or_vector(to) || (to->kind == TYPE_MATRIX && from->element->count == to->element->count));
}

/* Whether it multiplies a matrix by a vector or by another matrix. */
static inline bool is_linear_product(const Expression *expression) {
    if (expression->kind != EXPRESSION_BINARY || expression->operation != TOKEN_STAR)
        return false;
    TypeKind left = expression->operands[0]->type->kind, right = expression->operands[1]->type->kind;
    return left != TYPE_SCALAR && right != TYPE_SCALAR && (left == TYPE_MATRIX || right == TYPE_MATRIX);
}

/* What a parameter or a result passes between stages: itself, or the members of its struct. */
typedef struct Varyings {
    Symbol *const *items;
    uint32_t count;
} Varyings;

static inline Varyings varyings_of(Symbol *const *symbol) {
    const Type *type = (*symbol)->type;
    return type->kind == TYPE_STRUCT ? (Varyings){type->members, type->count} : (Varyings){symbol, 1};
}

#endif
