/* Where data lies in a buffer. */
#ifndef LAYOUT_OFFSETS_H
#define LAYOUT_OFFSETS_H

#include "ir/ir.h"
#include "shader/options.h"

typedef enum LayoutRule {
    RULE_C, /* Everything is aligned to its largest scalar: Vulkan's scalar layout, and Direct3D's structured buffers.
             */
    RULE_DIRECT3D_CONSTANTS,
    RULE_STD140,
    RULE_STD430,
    RULE_RELAXED_STD140, /* In these two, a vector in a struct need only avoid crossing a multiple of 16 bytes. */
    RULE_RELAXED_STD430,
    RULE_CUDA /* As CUDA C++ lays out its own types, whatever offsets are stated. It has handles too: see host_abi.h. */
} LayoutRule;

typedef struct Layout Layout;

typedef struct MemberLayout {
    uint32_t offset;
    const Layout *layout;
} MemberLayout;

/* A bool takes four bytes, or one under RULE_CUDA. */
struct Layout {
    const IrType *type;
    uint32_t size, alignment;
    /* From one member of a vector, matrix or array to the next. The rows of a column-major matrix start one scalar
     * apart, and each has its components a column apart. */
    uint32_t stride;
    bool is_row; /* Of a matrix. */
    const Layout *element;
    const MemberLayout *members; /* Of a struct. */
};

/* Starts as `{.module = module}`. */
typedef struct Layouts {
    IrModule *module;
    Map known;
    Map counted; /* The types of handle, by id, whose counter the code uses. Only RULE_CUDA reads it. */
} Layouts;

/* The same arguments give the same address. Members that overlap are reported, once. */
const Layout *layout_of(Layouts *layouts, const IrType *type, MatrixOrder order, LayoutRule rule);

/* Of what BUFFER_POINTER points to, for a global that is a buffer or an array of them. */
const Layout *layout_of_buffer(Layouts *layouts, const IrGlobal *buffer, BufferLayout choice);

/* Of what ADDRESS_POINTER points to. */
const Layout *layout_at_address(Layouts *layouts, const IrType *address, BufferLayout choice);

static inline MemberLayout layout_member(const Layout *layout, uint32_t index) {
    return layout->members ? layout->members[index] : (MemberLayout){index * layout->stride, layout->element};
}

/* A vector with gaps between its components. */
static inline bool layout_is_spread(const Layout *layout) {
    return layout->type->kind == IR_TYPE_VECTOR && layout->stride != layout->element->size;
}

#endif
