/* The passes that only the SPIR-V target has. */
#ifndef TARGET_SPIRV_PASSES_H
#define TARGET_SPIRV_PASSES_H

#include "pass/pass.h"

/* Replaces each entry point's stage globals by Vulkan's variables. The `varying` of an input or an output then has
 * its built-in or its location. Patch constants have the ROLE_PATCH roles, and nothing else does. */
extern const Pass spirv_lower_interface;

/* Does nothing unless the options choose that extension. A payload is then a buffer of BINDING_TASK_PAYLOAD. */
extern const Pass spirv_lower_nvidia_meshes;

/* Applies the options that change what a built-in means. */
extern const Pass spirv_apply_conventions;

/* Gives heaps and counters globals of their own, leaves arrays of resources one dimension at most, and binds every
 * resource. Afterwards there is no HEAP_HANDLE or COUNTER_ADD. */
extern const Pass spirv_lower_resources;

/* Expands the operations that have no instruction in SPIR-V for Vulkan. */
extern const Pass spirv_expand_operations;

#endif
