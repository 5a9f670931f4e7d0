/* DXIL has two barriers. The first takes one mode; that of shader model 6.8 takes kinds of memory and semantics. */
#ifndef TARGET_DXIL_BARRIER_H
#define TARGET_DXIL_BARRIER_H

#include "ir/ir.h"

typedef struct DxilBarrier {
    uint32_t mode;              /* Of the first form, or 0. */
    uint32_t memory, semantics; /* Of the second, or 0. */
    bool needs_group;
} DxilBarrier;

/* For an IrBarrier in that entry point, or with NULL in an exported function. */
DxilBarrier dxil_barrier_of(uint64_t barrier, const IrEntryPoint *entry_point, uint32_t shader_model);

#endif
