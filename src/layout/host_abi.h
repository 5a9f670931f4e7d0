/* How a host passes parameters to CUDA and C code. It is the ABI of Slang's CUDA target.
 *
 * Parameters lie in blocks, in the order of their declarations, by RULE_CUDA. The globals' block is the symbol
 * SLANG_globalParams. Each member of an entry point's block is one parameter of its kernel. A handle is 64-bit words:
 *
 *   constant buffer, tbuffer                     pointer
 *   structured buffer, Buffer<T>, RWBuffer<T>    pointer, count of elements
 *   byte buffer                                  pointer, count of bytes
 *   structured buffer with a counter             pointer, count, pointer to the 32-bit counter, 1
 *   texture, sampler, acceleration structure     object
 *   array of handles without a length            pointer to the handles, count
 *
 * Append and consume buffers have a counter. So has every RWStructuredBuffer<T>, if the code uses that of any with the
 * same T. The texels of a Buffer<T> lie packed, as declared. A shader record is in no block. */
#ifndef LAYOUT_HOST_ABI_H
#define LAYOUT_HOST_ABI_H

#include "layout/offsets.h"

/* In bytes, from the start of a handle. */
enum { HOST_POINTER_OFFSET = 0, HOST_COUNT_OFFSET = 8, HOST_COUNTER_OFFSET = 16 };

typedef struct HostBlock {
    const Layout *layout;       /* Of a struct, with a field for each parameter. */
    IrParameterList parameters; /* What each field holds. */
} HostBlock;

/* A field of a block. */
typedef struct HostPlace {
    const HostBlock *block;
    uint32_t index;
} HostPlace;

typedef struct HostAbi {
    Layouts layouts;
    const Options *options;
    HostBlock globals;
    HostBlock *entry_points; /* In the module's order. */
    const IrGlobal *loose_uniforms;
    Map places;
} HostAbi;

/* Call it before any pass, so that what is unused keeps its place. */
HostAbi *host_abi_create(IrModule *module, const Options *options);

/* Where a global of SPACE_RESOURCE lies if `member` is IR_UNSTATED, and otherwise that member of its buffer. The
 * members of a buffer that gathers uniforms are fields of a block, and then the buffer itself has no place: NULL. With
 * a layout flag such as -fvk-use-dx-layout, $Globals is a constant buffer like any other. */
const HostPlace *host_place(const HostAbi *abi, const IrGlobal *global, int32_t member);

/* Of what the pointer in a handle of this type points to: a struct, or an array without a length. That follows
 * RULE_CUDA, unless the language or a layout flag says otherwise. */
const Layout *host_buffer_layout(HostAbi *abi, const IrType *handle);

/* Of what a HOST_POINTER points to. */
static inline const Layout *host_pointee_layout(HostAbi *abi, const IrValue *pointer) {
    return layout_of(&abi->layouts, pointer->type->element, (MatrixOrder)pointer->immediate, RULE_CUDA);
}

/* The name of an entry point's function in the code: `main_0`, `blur`, `__closesthit__shade`. */
const char *host_symbol(Arena *arena, const IrEntryPoint *entry_point);

/* The same in C, where a prefix keeps it apart from the C library's. */
static inline const char *host_dispatch_symbol(Arena *arena, const IrEntryPoint *entry_point) {
    return format_string(arena, "dispatch_%s", entry_point->name->text);
}

static inline MemberLayout host_member(const HostPlace *place) {
    return place->block->layout->members[place->index];
}

static inline const Layout *host_handle_layout(HostAbi *abi, const IrType *handle) {
    return layout_of(&abi->layouts, handle, ORDER_NONE, RULE_CUDA);
}

static inline bool host_has_counter(HostAbi *abi, const IrType *handle) {
    return host_handle_layout(abi, handle)->size > HOST_COUNTER_OFFSET;
}

#endif
