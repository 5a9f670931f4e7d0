/* The passes that only the SPIR-V target has. */
#ifndef TARGET_SPIRV_PASSES_H
#define TARGET_SPIRV_PASSES_H

#include "pass/pass.h"

/* Does nothing unless the options choose that extension. A payload is then a buffer of BINDING_TASK_PAYLOAD. */
extern const Pass spirv_lower_nvidia_meshes;

/* Afterwards there is no operation on hit objects but inline SPIR-V. */
extern const Pass spirv_lower_hit_objects;

#endif
