/* What the two halves of the bitcode writer share. */
#ifndef TARGET_DXIL_LLVM_WRITER_H
#define TARGET_DXIL_LLVM_WRITER_H

#include "target/dxil/llvm/bitstream.h"
#include "target/dxil/llvm/code.h"

enum {
    BLOCK_MODULE = 8,
    BLOCK_ATTRIBUTES,
    BLOCK_ATTRIBUTE_GROUPS,
    BLOCK_CONSTANTS,
    BLOCK_FUNCTION,
    BLOCK_SYMBOLS = 14,
    BLOCK_METADATA,
    BLOCK_ATTACHMENTS,
    BLOCK_TYPES
};

static inline void push_type(Bitstream *stream, const LlvmType *type) {
    bitstream_push(stream, type->number - 1);
}

/* The sign is the lowest bit. */
static inline void push_signed(Bitstream *stream, int64_t number) {
    bitstream_push(stream, number < 0 ? -(uint64_t)number << 1 | 1 : (uint64_t)number << 1);
}

/* As the format has it: the logarithm, plus 1. */
uint32_t llvm_alignment_code(const LlvmType *type);

/* The function's own values are numbered from `first_number`. */
void llvm_write_body(Bitstream *stream, const LlvmGlobal *function, uint32_t first_number);

#endif
