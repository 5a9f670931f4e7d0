/* What Vulkan calls each system value. */
#ifndef TARGET_SPIRV_BUILT_INS_H
#define TARGET_SPIRV_BUILT_INS_H

#include "layout/signature.h"
#include "target/spirv/numbers.h"

typedef struct BuiltIn {
    SpvBuiltIn number;
    SpvCapability capability; /* Or 0. */
} BuiltIn;

/* Of a variable that lower_stage_variables makes. */
BuiltIn built_in_of(const IrVarying *varying, Stage stage, bool is_output);

/* 0 if it needs none, or is none of the system values. */
SpvCapability capability_of_built_in(uint32_t number, Stage stage);

#endif
