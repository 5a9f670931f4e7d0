#include "compat/dxcompiler/object.h"

#include "driver/api.h"
#include "host/memory.h"

#include <stdlib.h>

enum { SLOT_QUERY, SLOT_RETAIN, SLOT_RELEASE, SLOT_ALLOCATE, SLOT_REALLOCATE, SLOT_FREE };

typedef Status COM_CALL QueryMethod(Interface *self, const Guid *id, Interface **result);
typedef unsigned long COM_CALL CountMethod(Interface *self);
typedef void *COM_CALL AllocateMethod(Interface *self, size_t size);
typedef void COM_CALL FreeMethod(Interface *self, void *memory);

void interface_retain(Interface *any) {
    if (any)
        ((CountMethod *)any->methods[SLOT_RETAIN])(any);
}

void interface_release(Interface *any) {
    if (any)
        ((CountMethod *)any->methods[SLOT_RELEASE])(any);
}

Interface *interface_query(Interface *any, const Guid *id) {
    Interface *result = NULL;
    return ((QueryMethod *)any->methods[SLOT_QUERY])(any, id, &result) >= 0 ? result : NULL;
}

void *heap_allocate(Interface *heap, size_t size) {
    return heap ? ((AllocateMethod *)heap->methods[SLOT_ALLOCATE])(heap, size) : malloc(size);
}

void heap_free(Interface *heap, void *memory) {
    if (heap)
        ((FreeMethod *)heap->methods[SLOT_FREE])(heap, memory);
    else
        free(memory);
}

static void *allocate_block(void *heap, size_t size) {
    return heap_allocate(heap, size);
}

static void release_block(void *heap, void *memory, size_t size) {
    (void)size;
    heap_free(heap, memory);
}

RefractAllocator heap_allocator(Interface *heap) {
    return heap ? (RefractAllocator){allocate_block, release_block, heap}
                : (RefractAllocator){system_memory.allocate, system_memory.release, system_memory.user_data};
}

void *object_create(const Class *class, Interface *heap, size_t extra) {
    Object *object = extra < SIZE_MAX / 2 ? heap_allocate(heap, class->size + extra) : NULL;
    if (!object)
        return NULL;
    memset(object, 0, class->size);
    for (int i = 0; i < MOST_FACES; i++)
        object->faces[i] = (Face){{class->faces[i]}, object};
    object->class = class;
    object->heap = heap;
    interface_retain(heap);
    atomic_init(&object->references, 1);
    return object;
}

Status object_hand_over(void *object, const Guid *id, void **result) {
    if (!object && result)
        *result = NULL;
    Status status = object ? object_query(((Object *)object)->faces, id, result) : STATUS_OUT_OF_MEMORY;
    interface_release(interface_of(object));
    return status;
}

Status COM_CALL object_query(Face *self, const Guid *id, void **result) {
    static const Guid unknown = GUID_OF(0, 0, 0, 0xC000000000000046);
    if (!result)
        return STATUS_NULL_POINTER;
    Object *object = self->object;
    *result = guids_are_equal(id, &unknown) ? object->faces : NULL;
    for (int i = 0; i < MOST_INTERFACES && object->class->interfaces[i].id.first; i++)
        if (guids_are_equal(id, &object->class->interfaces[i].id))
            *result = &object->faces[object->class->interfaces[i].face];
    if (!*result)
        return STATUS_NO_INTERFACE;
    object_retain(self);
    return STATUS_OK;
}

unsigned long COM_CALL object_retain(Face *self) {
    return atomic_fetch_add(&self->object->references, 1) + 1;
}

unsigned long COM_CALL object_release(Face *self) {
    Object *object = self->object;
    Interface *heap = object->heap;
    unsigned left = atomic_fetch_sub(&object->references, 1) - 1;
    if (left)
        return left;
    if (object->class->finish)
        object->class->finish(object);
    heap_free(heap, object);
    interface_release(heap);
    return 0;
}

Status COM_CALL method_not_implemented(Face *self, void *argument, void **result) {
    (void)self, (void)argument;
    if (result)
        *result = NULL;
    return STATUS_NOT_IMPLEMENTED;
}

static Status work_until_unwound(Context *context, Work *work, void *data) {
    switch (setjmp(context->unwind)) {
    case 0: return work(context, data);
    case UNWIND_OUT_OF_MEMORY: return STATUS_OUT_OF_MEMORY;
    default: return STATUS_INVALID_ARGUMENT;
    }
}

Status with_context(Interface *heap, Work *work, void *data) {
    RefractAllocator allocator = heap_allocator(heap);
    Context *context = create_with_context(&allocator, sizeof *context);
    if (!context)
        return STATUS_OUT_OF_MEMORY;
    Status status = work_until_unwound(context, work, data);
    destroy_with_context(context, sizeof *context);
    return status;
}
