/* Passes that bring the IR down to what a target can say. All but the first need the shared passes to have run. */
#ifndef PASS_LEGALIZE_LEGALIZE_H
#define PASS_LEGALIZE_LEGALIZE_H

#include "ir/builder.h"
#include "layout/signature.h"
#include "pass/pass.h"

/* Gives each hull shader one function: it writes its control point, and then the first invocation runs the patch
 * function. Run it before the shared passes, which inline both. */
extern const Pass join_patch_functions;

/* Reports operations that the entry point's stage does not have, and atomic ones on a thread's own memory. */
extern const Pass check_stages;

/* For a target that has no subgroup matrices: reports the first use of one, and returns whether there is none. */
bool refuse_subgroup_matrices(IrModule *module);

/* Moves each LOAD and STORE of the signature's globals to the `variable` of its elements. That is an array by vertex
 * if the element is. It either has the element's shape, or lists scalars, among which the element's start at
 * `first_scalar`. Values are converted to its scalar kind. */
void split_stage_globals(IrModule *module, IrFunction *function, Signature signature);

/* Replaces each entry point's stage globals by Vulkan's variables. The `varying` of an input or an output then has
 * its built-in or its location. Patch constants have the ROLE_PATCH roles, and nothing else does. */
extern const Pass lower_stage_variables;

/* Applies the options that change what a built-in means. */
extern const Pass apply_conventions;

/* Gives heaps and counters globals of their own, leaves arrays of resources one dimension at most, and binds every
 * resource. Afterwards there is no HEAP_HANDLE or COUNTER_ADD. */
extern const Pass bind_resources;

/* Builds an INTERPOLATE_* or an INPUT_AT_VERTEX from ones that take a LOAD from a stage input. */
IrValue *sink_interpolation(IrBuilder *builder, IrValue *instruction);

/* Needs every handle to come from a global. Afterwards there is no BYTE_POINTER. A byte buffer's BUFFER_POINTER is to
 * an array of u32 or, for an atomic operation, of the scalar that it works on. */
void expand_byte_buffers(IrModule *module, bool forces_row_major);

/* The same, and it treats the buffers that are chosen, by id, as byte buffers too, in the layout that the options give
 * them. A constant buffer then holds an array of u32x4. Their BUFFER_LENGTH counts bytes. No BUFFER_STRIDE is left. */
void expand_raw_buffers(IrModule *module, const VulkanOptions *options, const bool *is_raw);

/* Needs the same. Afterwards what is loaded from a buffer or stored to one is a scalar, a vector without gaps, a float
 * matrix or a row of one, and there is no BUFFER_STRIDE. */
void split_buffer_accesses(IrModule *module, BufferLayout layout);

/* Builds the same from simpler operations: see expand.c for which, and from what. Other instructions come back as
 * they are. */
IrValue *expand_operation(IrBuilder *builder, IrValue *instruction);

/* Expands the operations that Vulkan has in neither SPIR-V nor GLSL, and sinks interpolation. */
extern const Pass expand_vulkan_operations;

/* Afterwards an EXIT from an IF ends one of its arms. Any other jump goes to the innermost loop, or leaves the
 * innermost block or switch inside that. No rewrite may follow, as it could undo this. */
extern const Pass flatten_exits;

/* The same for C's `break` and `continue`: an EXIT leaves the innermost block, switch or loop, and a CONTINUE crosses
 * only switches. */
extern const Pass flatten_exits_to_breaks;

#endif
