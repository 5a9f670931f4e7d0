/* Direct3D's registers and spaces, assigned as DXC assigns them. */
#ifndef LAYOUT_REGISTERS_H
#define LAYOUT_REGISTERS_H

#include "ir/ir.h"
#include "shader/options.h"

#define REGISTER_UNASSIGNED UINT32_MAX

typedef struct RegisterRange {
    const IrGlobal *global; /* Of SPACE_RESOURCE. */
    bool is_used;
    uint32_t space, first; /* Set by assign_registers. */
} RegisterRange;

/* Those that are used and state no register get the lowest free ones, in the order given. An unused resource keeps
 * what it states, and others may take that unless the options reserve it. In a library, registers are left to the
 * linker unless the options name a space for them. Used resources that overlap are reported. */
void assign_registers(Context *context, const Options *options, RegisterRange *ranges, uint32_t count);

/* An array of unknown size reaches the end of its space. */
uint32_t last_register(const IrGlobal *global, uint32_t first);

#endif
