/* Reads the types and the metadata of an LLVM 3.7 module, and skips the rest. */
#ifndef COMPAT_DXCOMPILER_BITCODE_H
#define COMPAT_DXCOMPILER_BITCODE_H

#include "base/context.h"

typedef enum ShapeKind { SHAPE_OTHER, SHAPE_SCALAR, SHAPE_VECTOR, SHAPE_ARRAY, SHAPE_POINTER, SHAPE_STRUCT } ShapeKind;

/* A type. Those that it is made of come before it, so no walk through them is endless. */
typedef struct Shape {
    ShapeKind kind;
    uint32_t count; /* Of bits, elements or members. */
    const char *name;
    const struct Shape *element, **members;
} Shape;

/* Text, a constant or a list. What does not apply is zero. */
typedef struct Metadata {
    const char *text;
    const Shape *shape;
    uint64_t number;
    uint32_t count;
    const uint64_t *operands; /* Each is 1 more than an index in `nodes`, or 0. */
} Metadata;

typedef struct NamedMetadata {
    const char *name;
    Metadata list;
} NamedMetadata;

typedef struct Bitcode {
    Array(Metadata) nodes;
    Array(NamedMetadata) named;
} Bitcode;

/* What is not well formed is a fatal error. */
Bitcode read_bitcode(Context *context, const void *bytes, size_t size);

/* Neither gives NULL: what is absent reads as a node that is all zero. */
const Metadata *named_metadata(const Bitcode *bitcode, const char *name);
const Metadata *metadata_operand(const Bitcode *bitcode, const Metadata *list, uint32_t index);

/* In a list of numbers that each have a value after them. */
const Metadata *tagged_metadata(const Bitcode *bitcode, const Metadata *list, uint64_t tag);

#endif
