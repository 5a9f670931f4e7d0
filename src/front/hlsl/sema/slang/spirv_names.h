/* SPIR-V's instructions and enumerants by name, from prelude/spirv_names.txt. tools/generate_spirv_names.py writes
 * that.
 *
 * A line `!k` starts the names of the kind k. Each other line has a character, '0' plus the length of what the name
 * shares with the one before; the rest of the name; a space; the number; and for an instruction, its shape. */
#ifndef FRONT_HLSL_SEMA_SLANG_SPIRV_NAMES_H
#define FRONT_HLSL_SEMA_SLANG_SPIRV_NAMES_H

#include <stdbool.h>
#include <stdint.h>

/* Lists of kinds. */
#define SPIRV_INSTRUCTIONS "o"
#define SPIRV_GLSL_INSTRUCTIONS "x"
#define SPIRV_BUILT_INS "b"
#define SPIRV_ENUMERANTS "SMQRLUbsiagrfpmntdec"

/* A shape has these marks, and the kinds of the enumerants that the instruction takes. */
enum { SHAPE_HAS_TYPE = ':', SHAPE_HAS_RESULT = '=', SHAPE_TAKES_LITERALS = '#' };

typedef struct SpirvName {
    char kind; /* 0 if there is no such name. */
    uint32_t number;
    char shape[8];
} SpirvName;

/* The first of any of those kinds. */
SpirvName find_spirv_name(const char *name, const char *kinds);

/* Whether an operand of its kind is the id of a constant, and not the number itself. */
static inline bool spirv_name_is_constant(SpirvName name) {
    return name.kind >= 'A' && name.kind <= 'Z';
}

#endif
