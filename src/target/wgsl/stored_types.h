/* The types that WGSL declares buffers and workgroup memory with. They differ from the source's where WGSL would lay
 * those out differently, where they hold bools, and where an atomic operation reaches into them. */
#ifndef TARGET_WGSL_STORED_TYPES_H
#define TARGET_WGSL_STORED_TYPES_H

#include "layout/offsets.h"

typedef struct Stored {
    const IrType *type;
    uint32_t size, alignment; /* By WGSL's rules. */
    bool is_same;             /* As the source's type, through and through. */
    bool is_transposed;       /* It is a matrix, and its members are the columns. */
    bool is_wrapped;          /* Each element is in a struct that pads it to the stride. */
    const struct Stored *element, **members;
} Stored;

/* Starts as `{.layouts.module = module}`, and lives in the context's scratch arena. */
typedef struct StoredTypes {
    Layouts layouts;
    Map atomic_places, structs;
} StoredTypes;

/* Notes that an atomic operation takes this pointer into the global. The innermost field on the way, or else the whole
 * global, then holds atomics. */
void stored_types_mark_atomic(StoredTypes *types, const IrGlobal *global, const IrValue *pointer);
bool stored_types_has_atomics(const StoredTypes *types, const IrGlobal *global);

/* For a global that holds this. NULL if WGSL has no type with a buffer's layout. */
const Stored *stored_type_of(StoredTypes *types, const IrGlobal *global, const Layout *contents);

#endif
