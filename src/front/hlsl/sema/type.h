/* HLSL's types. All but structs and enumerations are interned, so equal types have equal addresses. */
#ifndef FRONT_HLSL_SEMA_TYPE_H
#define FRONT_HLSL_SEMA_TYPE_H

#include "base/rounding.h"
#include "front/hlsl/syntax/tree.h"

typedef struct Symbol Symbol;
typedef struct Type Type;
typedef Array(Symbol *) SymbolList;

typedef enum TypeKind {
    TYPE_ERROR, /* Of what has already been reported. It fits everywhere, so that one mistake makes one message. */
    TYPE_VOID,
    TYPE_AUTO,
    TYPE_STRING,
    TYPE_BRACES, /* Of a list in braces in Slang, until it is converted. */
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ENUM,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_OBJECT,
    TYPE_OPAQUE, /* Data with no parts, which only SPIR-V has: see type_opaque. */
    TYPE_KIND_COUNT
} TypeKind;

/* Initializer lists and casts see a type as its leaves: its scalars and objects in order, matrices row by row. */
struct Type {
    uint8_t kind;
    uint8_t component; /* Of a numeric type, or what an enumeration is stored as. */
    bool holds_object;
    bool holds_data;
    bool holds_opaque;
    bool lacks_size;   /* It holds a vk::SpirvOpaqueType, or an interface-typed value. */
    bool is_interface; /* A struct that gains a field for each type that it may hold. */
    bool is_starred;   /* A pointer of Slang's, which messages spell with a star. */
    bool is_archetype; /* It stands for any argument of a generic, whose definition is checked with it. */
    bool is_complete;
    uint32_t id;            /* Below TypeTable.count. */
    uint32_t rows, columns; /* A vector is one row, and a scalar or an enumeration is one by one. */
    uint32_t count;         /* Of an array (0 if unsized) or a patch, or a ray query's flags. */
    uint32_t leaf_count;
    uint32_t member_count; /* At any depth. An array has those of one element. */
    uint32_t depth;        /* Of arrays and structs inside each other. */
    const Type *element;
    const BuiltinType *object;
    MatrixOrder order; /* Of the matrices that a structured buffer holds directly. */
    Symbol *symbol;    /* Of a struct or an enumeration. */
    SymbolList fields; /* A base class comes first, as a field with no name. */
    const Type *operands;
    const struct Attribute *attributes; /* That aliases give an inline SPIR-V type. */
};

typedef struct TypeTable {
    Arena *arena;
    Set interned;
    uint32_t count;
    const Type *simple[TYPE_SCALAR];
    const Type *short_vectors[COMPONENT_COUNT][5]; /* By length, where 0 is the scalar. */
} TypeTable;

/* The error type, void, auto or string. */
const Type *type_simple(TypeTable *table, TypeKind kind);
const Type *type_numeric(TypeTable *table, TypeKind kind, Component component, uint32_t rows, uint32_t columns);

static inline const Type *type_scalar(TypeTable *table, Component component) {
    const Type **cached = &table->short_vectors[component][0];
    return *cached ? *cached : (*cached = type_numeric(table, TYPE_SCALAR, component, 1, 1));
}

static inline const Type *type_vector(TypeTable *table, Component component, uint32_t length) {
    if (length >= COUNT_OF(table->short_vectors[0]))
        return type_numeric(table, TYPE_VECTOR, component, 1, length);
    const Type **cached = &table->short_vectors[component][length];
    return *cached ? *cached : (*cached = type_numeric(table, TYPE_VECTOR, component, 1, length));
}

/* A scalar if the length is 1. */
const Type *type_of_length(TypeTable *table, Component component, uint32_t length);
const Type *type_matrix(TypeTable *table, Component component, uint32_t rows, uint32_t columns);
const Type *type_array(TypeTable *table, const Type *element, uint32_t count);
const Type *type_object(TypeTable *table, const BuiltinType *object, const Type *element, uint32_t count,
                        MatrixOrder order);
/* For an object that also has `rows` or `columns`: a ray query's own flags, or a linear algebra matrix's size. */
const Type *type_object_like(TypeTable *table, Type wanted);
/* By its `object`, `wanted` is
 * - a vk::BufferPointer to `element`, with the alignment `count` or 0;
 * - an inline SPIR-V type with the opcode `count`, the size `rows`, the alignment `columns`, and `operands`;
 * - a vk::integral_constant of type `element`, whose high and low words are `rows` and `columns`;
 * - a vk::Literal of `element`;
 * - or, without one, a list of operands: `element`, and then `operands`. */
const Type *type_opaque(TypeTable *table, Type wanted);
/* A new struct or enumeration, for the caller to complete. */
Type *type_declare(TypeTable *table, TypeKind kind, Symbol *symbol);

/* The numeric type of the same shape. */
static inline const Type *type_with_component(TypeTable *table, const Type *shape, Component component) {
    if (shape->kind == TYPE_MATRIX)
        return type_matrix(table, component, shape->rows, shape->columns);
    return shape->kind == TYPE_VECTOR ? type_vector(table, component, shape->columns) : type_scalar(table, component);
}

/* The type of one leaf. */
const Type *type_leaf(TypeTable *table, const Type *type, uint32_t index);
const Type *type_base_class(const Type *type);
bool type_derives_from(const Type *derived, const Type *base);

/* Size and alignment in C's layout, as sizeof gives them. */
typedef struct Extent {
    uint64_t size;
    uint32_t alignment;
} Extent;

static inline uint64_t extent_stride(Extent extent) {
    return round_up(extent.size, extent.alignment);
}

Extent type_extent(const Type *type);
/* Slang's, in which a bool is one byte, and nothing ends with padding. */
Extent type_natural_extent(const Type *type);

/* As the source would spell it. */
const char *type_name(Arena *arena, const Type *type);

static inline bool type_is_numeric(const Type *type) {
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_MATRIX;
}

static inline bool type_is_arithmetic(const Type *type) {
    return type_is_numeric(type) || type->kind == TYPE_ENUM;
}

static inline bool type_is_object(const Type *type, BuiltinKind kind) {
    return type->kind == TYPE_OBJECT && type->object->kind == kind;
}

static inline bool type_is_opaque(const Type *type, BuiltinKind kind) {
    return type->kind == TYPE_OPAQUE && type->object->kind == kind;
}

static inline bool type_has_no_size(const Type *type) {
    return type->kind == TYPE_VOID || type->lacks_size || (type->kind == TYPE_ARRAY && !type->count);
}

static inline bool type_is_buffer_pointer(const Type *type) {
    return type_is_opaque(type, BUILTIN_BUFFER_POINTER);
}

static inline bool type_is_resource(const Type *type, ResourceKind kind) {
    return type_is_object(type, BUILTIN_RESOURCE) && type->object->resource.kind == kind;
}

static inline bool type_is_texture(const Type *type) {
    return type_is_resource(type, RESOURCE_TEXTURE) || type_is_resource(type, RESOURCE_SAMPLED_TEXTURE);
}

/* ConstantBuffer<T> and TextureBuffer<T>, which stand for their T wherever one is wanted. */
static inline bool type_is_buffer_view(const Type *type) {
    return type_is_resource(type, RESOURCE_CONSTANT_BUFFER) || type_is_resource(type, RESOURCE_TEXTURE_BUFFER);
}

static inline bool type_is_patch(const Type *type) {
    return type_is_object(type, BUILTIN_INPUT_PATCH) || type_is_object(type, BUILTIN_OUTPUT_PATCH);
}

static inline bool type_is_only_objects(const Type *type) {
    return type->holds_object && !type->holds_data;
}

static inline const Type *type_without_arrays(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

static inline bool texture_has_levels(IrResource texture) {
    return texture.shape <= SHAPE_CUBE && !(texture.flags & (RESOURCE_WRITABLE | RESOURCE_MULTISAMPLED));
}

/* With the layer, if there are layers. */
static inline uint32_t texture_coordinate_count(IrResource texture) {
    return texture_dimensions(texture.shape) + !!(texture.flags & RESOURCE_ARRAYED);
}

/* A cube's faces have a width and a height. */
static inline uint32_t texture_size_count(IrResource texture) {
    return texture_coordinate_count(texture) - (texture.shape == SHAPE_CUBE);
}

static inline ScalarKind component_scalar(Component component) {
    return component_info[component].scalar;
}

static inline bool component_is_float(Component component) {
    return scalar_is_float(component_scalar(component));
}

static inline bool component_is_integer(Component component) {
    return scalar_is_integer(component_scalar(component));
}

static inline bool component_is_literal(Component component) {
    return component >= COMPONENT_LITERAL_INT;
}

/* What a literal becomes when nothing else decides. */
static inline Component component_without_literal(Component component) {
    return component == COMPONENT_LITERAL_INT     ? COMPONENT_INT
           : component == COMPONENT_LITERAL_FLOAT ? COMPONENT_FLOAT
                                                  : component;
}

static inline MatrixOrder matrix_order(Modifiers modifiers) {
    bool is_by_row = modifiers & MODIFIER(ROW_MAJOR) ||
                     (modifiers & MODIFIER_PACKED_BY_ROW && !(modifiers & MODIFIER(COLUMN_MAJOR)));
    return is_by_row ? ORDER_ROW_MAJOR : ORDER_COLUMN_MAJOR;
}

#endif
