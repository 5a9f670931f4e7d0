/* Direct3D's registers and spaces, assigned as DXC assigns them. */
#ifndef LAYOUT_REGISTERS_H
#define LAYOUT_REGISTERS_H

#include "ir/ir.h"
#include "shader/options.h"

#define REGISTER_UNASSIGNED UINT32_MAX

typedef struct RegisterRange {
    const IrGlobal *global; /* Of SPACE_RESOURCE. */
    bool is_used;
    uint32_t space, first; /* Set by assign_registers. The register is unassigned if its space is full. */
} RegisterRange;

/* Used resources that state no register take the first room that the other used ones leave: the loose uniforms first,
 * then in the order given, with texture buffers last. After that the same is done for the unused ones. */
void assign_registers(Context *context, const Options *options, RegisterRange *ranges, uint32_t count);

/* Reports used resources that overlap, or found no room. */
void check_registers(Context *context, const RegisterRange *ranges, uint32_t count);

/* An array of unknown size reaches the end of its space. */
uint32_t last_register(const IrGlobal *global, uint32_t first);

#endif
