/* COM objects in C. An interface is a pointer to a pointer to a table of methods, of which the first three are
 * IUnknown's. The identifiers, the order of the methods and the structures are those that dxcapi.h and d3d12shader.h
 * promise; the names are ours. */
#ifndef COMPAT_DXCOMPILER_OBJECT_H
#define COMPAT_DXCOMPILER_OBJECT_H

#include "base/context.h"
#include "refract.h"

#include <stdatomic.h>

#ifdef _WIN32
#define COM_CALL __stdcall
typedef int ComBool;
#else
#define COM_CALL
typedef bool ComBool;
#endif

/* An HRESULT. It is negative for a failure. */
typedef int32_t Status;

#define STATUS_OK 0
#define STATUS_FALSE 1
#define STATUS_NOT_IMPLEMENTED ((Status)0x80004001)
#define STATUS_NO_INTERFACE ((Status)0x80004002)
#define STATUS_NULL_POINTER ((Status)0x80004003)
#define STATUS_FAILED ((Status)0x80004005)
#define STATUS_NO_FILE ((Status)0x80070002)
#define STATUS_OUT_OF_MEMORY ((Status)0x8007000E)
#define STATUS_INVALID_ARGUMENT ((Status)0x80070057)
#define STATUS_NOT_FOUND ((Status)0x80070490)
#define STATUS_INVALID_CONTAINER ((Status)0x80AA000D)
#define STATUS_MISSING_PART ((Status)0x80AA0012)

typedef struct Guid {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
} Guid;

/* As it is written, without the dash before the last twelve digits. */
#define GUID_BYTE(rest, index) (uint8_t)((uint64_t)(rest) >> (56 - 8 * (index)))
#define GUID_OF(first, second, third, rest)                                                                     \
    {                                                                                                           \
        first, second, third, {                                                                                 \
            GUID_BYTE(rest, 0), GUID_BYTE(rest, 1), GUID_BYTE(rest, 2), GUID_BYTE(rest, 3), GUID_BYTE(rest, 4), \
                GUID_BYTE(rest, 5), GUID_BYTE(rest, 6), GUID_BYTE(rest, 7)                                      \
        }                                                                                                       \
    }

static inline bool guids_are_equal(const Guid *left, const Guid *right) {
    return memcmp(left, right, sizeof *left) == 0;
}

/* Whoever calls one casts it back to its own type. */
typedef void (*Method)(void);
#define METHOD(function) ((Method)(function))

/* Any interface, ours or the caller's. */
typedef struct Interface {
    const Method *methods;
} Interface;

void interface_retain(Interface *any);
void interface_release(Interface *any); /* It may be NULL. */

/* NULL if the object has no such interface. */
Interface *interface_query(Interface *any, const Guid *id);

/* Through an IMalloc, or with NULL through the system. */
void *heap_allocate(Interface *heap, size_t size);
void heap_free(Interface *heap, void *memory);
RefractAllocator heap_allocator(Interface *heap);

/* Our own objects. */

typedef struct Object Object;

typedef struct Face {
    Interface base;
    Object *object;
} Face;

enum { MOST_FACES = 3, MOST_INTERFACES = 4 };

typedef struct Class {
    size_t size;
    const Method *faces[MOST_FACES];
    struct {
        Guid id;
        uint8_t face;
    } interfaces[MOST_INTERFACES];
    void (*finish)(Object *object); /* Or NULL. */
} Class;

/* The first member of each. */
struct Object {
    Face faces[MOST_FACES];
    const Class *class;
    Interface *heap; /* For the object, and for all that it makes. */
    atomic_uint references;
};

/* Zeroed, with one reference, and `extra` bytes after it. NULL if memory is exhausted. */
void *object_create(const Class *class, Interface *heap, size_t extra);

static inline Interface *interface_of(void *object) {
    return object ? &((Object *)object)->faces[0].base : NULL;
}

/* Gives up the caller's reference, for one to the interface that was asked for. A NULL object means exhausted memory.
 */
Status object_hand_over(void *object, const Guid *id, void **result);

Status COM_CALL object_query(Face *self, const Guid *id, void **result);
unsigned long COM_CALL object_retain(Face *self);
unsigned long COM_CALL object_release(Face *self);
#define OBJECT_METHODS METHOD(object_query), METHOD(object_retain), METHOD(object_release)

Status COM_CALL method_not_implemented(Face *self, void *argument, void **result);

/* Runs `work` with a context on `heap`, which lasts as long as the call. */
typedef Status Work(Context *context, void *data);
Status with_context(Interface *heap, Work *work, void *data);

#endif
