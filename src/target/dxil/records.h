/* A node's input or output as DXIL describes it. */
#ifndef TARGET_DXIL_RECORDS_H
#define TARGET_DXIL_RECORDS_H

#include "ir/work_graph.h"
#include "target/dxil/summary.h"

typedef struct DxilPort {
    uint32_t flags;
    uint32_t size, alignment; /* Of a record, or 0 if there is none. */
    uint32_t grid_offset;
    DxilComponentType grid_type;
    uint32_t grid_count; /* 0 if the record has no SV_DispatchGrid. */
} DxilPort;

DxilPort dxil_describe_port(IrModule *module, const IrPort *source);

#endif
