/* What Vulkan calls each system value. */
#ifndef TARGET_SPIRV_BUILT_INS_H
#define TARGET_SPIRV_BUILT_INS_H

#include "ir/ir.h"
#include "target/spirv/numbers.h"

typedef struct BuiltIn {
    SpvBuiltIn number;
    ScalarKind scalar; /* With the next two, its type, if a signature can hold it. */
    uint8_t width;
    uint8_t array_count;      /* Or 0. */
    SpvCapability capability; /* Or 0. */
} BuiltIn;

/* Of a variable that spirv_lower_interface makes. */
BuiltIn built_in_of(const IrVarying *varying, Stage stage, bool is_output);

static inline bool role_is_output(IrRole role) {
    return role == ROLE_OUTPUT || (role >= ROLE_PATCH_OUTPUT && role <= ROLE_MESH_INDICES);
}
/* 0 if it needs none, or is none of the system values. */
SpvCapability capability_of_built_in(uint32_t number, Stage stage);

#endif
