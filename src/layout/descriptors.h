/* Vulkan's descriptor sets and bindings, assigned as DXC assigns them. */
#ifndef LAYOUT_DESCRIPTORS_H
#define LAYOUT_DESCRIPTORS_H

#include "ir/ir.h"
#include "shader/options.h"

/* Something that needs a binding. */
typedef struct Descriptor {
    IrGlobal *global;
    const IrGlobal *counted; /* The buffer whose counter it is, or NULL. */
    DescriptorHeap heap;     /* The heap that it is a view of, or HEAP_COUNT. */
} Descriptor;

/* Sets the `vulkan_set` and `vulkan_binding` of each. Stated bindings come first, then registers, then the rest in the
 * order given, and the heaps last. Unused resources must be in the list, so that bindings do not depend on the code. */
void assign_descriptors(Context *context, const Options *options, const Descriptor *descriptors, uint32_t count);

/* How many resources are in a handle or in arrays of them: 0 if that is known only at run time. */
uint32_t resource_count(const IrType *type);

/* A cbuffer or a tbuffer, not a ConstantBuffer<T> or a TextureBuffer<T>. */
bool is_block(const IrGlobal *global);

/* It takes no binding. */
static inline bool is_empty_block(const IrGlobal *global) {
    return is_block(global) && !global->field.type->element->count;
}

/* 'b', 't', 'u' or 's', for a handle or arrays of them. */
char register_class_of(const IrType *type);

#endif
