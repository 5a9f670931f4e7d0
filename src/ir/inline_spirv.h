/* SPIR-V that the source spells out by number. The IR carries it to the SPIR-V target, and no other target gets any but
 * refusals. */
#ifndef IR_INLINE_SPIRV_H
#define IR_INLINE_SPIRV_H

#include "ir/ir.h"

typedef enum AnnotationKind {
    ANNOTATION_CAPABILITY,
    ANNOTATION_EXTENSION,
    ANNOTATION_DECORATION,
    ANNOTATION_ID_DECORATION, /* The words after the first stand for u32 constants. */
    ANNOTATION_TEXT_DECORATION,
    ANNOTATION_EXECUTION_MODE
} AnnotationKind;

struct IrAnnotation {
    const IrAnnotation *next;
    AnnotationKind kind;
    Location location;
    uint32_t count, words[3]; /* The capability, decoration or mode, and then its operands. */
    const Name *text;
};

typedef struct IrInlineOperand {
    const IrType *type;
    const IrValue *constant; /* Or NULL, if the operand is the type itself. */
} IrInlineOperand;

enum { IR_MOST_INLINE_OPERANDS = 64 };

/* The instruction behind an INLINE_SPIRV, or the one that declares a type. */
struct IrInline {
    uint32_t opcode;
    const Name *set;   /* Of an extended instruction, or NULL. */
    uint64_t literals; /* A bit for each operand that is a scalar constant, to be written as its words. */
    const IrAnnotation *annotations;
    /* The rest is for a type. No buffer can hold one whose size is 0. */
    uint32_t size, alignment, operand_count;
    const IrInlineOperand *operands;
};

/* The numbers that mean something before the target. */
enum {
    INLINE_REFUSAL = INT32_MAX, /* No opcode: if it is not folded away, its `set` is the text of an error. */
    INLINE_EXECUTION_MODE = 16,
    INLINE_EXECUTION_MODE_ID = 331,
    INLINE_BEGIN_INTERLOCK = 5364,
    INLINE_CAPABILITY_MEMORY_MODEL = 5345,
    INLINE_STORAGE_INPUT = 1,
    INLINE_STORAGE_OUTPUT = 3,
    INLINE_STORAGE_FUNCTION = 7,
    INLINE_DECORATION_BUILT_IN = 11,
    INLINE_DECORATION_LOCATION = 30,
    INLINE_DECORATION_BINDING = 33,
    INLINE_DECORATION_SET = 34,
    INLINE_DECORATION_OFFSET = 35
};

static inline bool ir_is_refusal(const IrValue *instruction) {
    return instruction->op == IR_INLINE_SPIRV && instruction->definition->opcode == INLINE_REFUSAL &&
           instruction->definition->set;
}

static inline const IrAnnotation *ir_find_decoration(const IrAnnotation *first, uint32_t decoration) {
    while (first && (first->kind != ANNOTATION_DECORATION || first->words[0] != decoration))
        first = first->next;
    return first;
}

#endif
