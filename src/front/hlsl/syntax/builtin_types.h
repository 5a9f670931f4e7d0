/* The names of the types that HLSL has built in. They are recognized when met, so start-up declares nothing. */
#ifndef FRONT_HLSL_SYNTAX_BUILTIN_TYPES_H
#define FRONT_HLSL_SYNTAX_BUILTIN_TYPES_H

#include "ir/type.h"
#include "shader/stage.h"

/* What numeric types are made of: the identifier, the name, how it is computed, and its rank in conversions.
 * HALF is `half` without 16-bit types: a float that overloads tell from `float`. With them, a minimum precision is
 * likewise a NATIVE one. A literal has no type of its own until a context gives it one. */
#define COMPONENTS(X)                            \
    X(BOOL, "bool", BOOL, 0)                     \
    X(INT, "int", I32, 32)                       \
    X(UINT, "uint", U32, 32)                     \
    X(FLOAT, "float", F32, 32)                   \
    X(HALF, "half", F32, 31)                     \
    X(DOUBLE, "double", F64, 64)                 \
    X(INT16, "int16_t", I16, 16)                 \
    X(UINT16, "uint16_t", U16, 16)               \
    X(FLOAT16, "float16_t", F16, 16)             \
    X(INT64, "int64_t", I64, 64)                 \
    X(UINT64, "uint64_t", U64, 64)               \
    X(MIN16INT, "min16int", MINIMUM_I16, 15)     \
    X(MIN16UINT, "min16uint", MINIMUM_U16, 15)   \
    X(MIN16FLOAT, "min16float", MINIMUM_F16, 15) \
    X(MIN12INT, "min12int", MINIMUM_I16, 12)     \
    X(MIN10FLOAT, "min10float", MINIMUM_F16, 10) \
    X(NATIVE_MIN16INT, "min16int", I16, 15)      \
    X(NATIVE_MIN16UINT, "min16uint", U16, 15)    \
    X(NATIVE_MIN16FLOAT, "min16float", F16, 15)  \
    X(NATIVE_MIN12INT, "min12int", I16, 12)      \
    X(NATIVE_MIN10FLOAT, "min10float", F16, 10)  \
    X(PACKED_INT8, "int8_t4_packed", U32, 32)    \
    X(PACKED_UINT8, "uint8_t4_packed", U32, 32)  \
    X(INT8, "int8_t", I8, 8)                     \
    X(UINT8, "uint8_t", U8, 8)                   \
    X(LITERAL_INT, "literal int", I64, 0)        \
    X(LITERAL_FLOAT, "literal float", F64, 0)

typedef enum Component {
#define X(identifier, name, scalar, rank) COMPONENT_##identifier,
    COMPONENTS(X)
#undef X
        COMPONENT_COUNT
} Component;

typedef struct ComponentInfo {
    const char *name;
    ScalarKind scalar;
    uint32_t rank;
} ComponentInfo;

extern const ComponentInfo component_info[COMPONENT_COUNT];

/* `float3x2` has 3 rows and 2 columns, `float3` has 0 and 3, and `float` 0 and 0. */
typedef struct NumericName {
    Component component;
    uint32_t rows, columns;
} NumericName;

bool read_numeric_name(const char *text, NumericName *numeric);
/* The components from COMPONENT_INT8 on, which only Slang has. */
bool read_slang_numeric_name(const char *text, NumericName *numeric);

typedef enum BuiltinKind {
    /* Objects. */
    BUILTIN_RESOURCE,
    BUILTIN_STREAM,
    BUILTIN_INPUT_PATCH,
    BUILTIN_OUTPUT_PATCH,
    BUILTIN_RAY_QUERY,
    BUILTIN_HIT_OBJECT,
    BUILTIN_NODE,           /* A work graph's input, output or records. */
    BUILTIN_ALGEBRA_MATRIX, /* Its `count` has, from the lowest byte: the component type, the use and the scope. */
    BUILTIN_HEAP,           /* ResourceDescriptorHeap or SamplerDescriptorHeap. */
    BUILTIN_HEAP_ITEM,      /* An element of one, before a conversion gives it a type. */
    /* Names for other types. */
    BUILTIN_VOID,
    BUILTIN_AUTO,
    BUILTIN_STRING,
    BUILTIN_VECTOR,
    BUILTIN_MATRIX,
    BUILTIN_FLAGS, /* An enumeration that is a uint in all but name. */
    BUILTIN_RAY_DESCRIPTION,
    BUILTIN_TRIANGLE_ATTRIBUTES,
    BUILTIN_TRIANGLE_POSITIONS,
    /* The rest are the templates in `vk` that only the SPIR-V target has. */
    BUILTIN_BUFFER_POINTER,
    BUILTIN_SPIRV_TYPE,
    BUILTIN_SPIRV_OPAQUE_TYPE,
    BUILTIN_SPIRV_CONSTANT,
    BUILTIN_SPIRV_LITERAL,
    BUILTIN_SPIRV_RESULT
} BuiltinKind;

typedef struct BuiltinType {
    const char *name;
    BuiltinKind kind;
    bool is_template;
    IrResource resource;
    Primitive primitive; /* Of a stream. */
    uint32_t node_flags;
} BuiltinType;

/* The name comes without `vk::`. NULL if it is not one of them; numeric names are not. */
const BuiltinType *builtin_type_named(const char *name);
/* Those that only Slang has. */
const BuiltinType *slang_builtin_type_named(const char *name);
/* NULL if there is no such texture. */
const BuiltinType *slang_texture_type(IrResource wanted);
extern const BuiltinType parameter_block_type;

#endif
