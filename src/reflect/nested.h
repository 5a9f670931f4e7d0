/* A Slang parameter as it is declared, where the compiler has split it into data and single resources. */
#ifndef REFLECT_NESTED_H
#define REFLECT_NESTED_H

#include "reflect/reflector.h"

/* A whole descriptor set or register space, which only a parameter block takes. */
#define BINDING_SPACE ((RefractBindingKind)(REFRACT_BINDING_VARYING_OUTPUT + 1))

/* What something takes of each kind of binding but bytes. An index counts from 0, not from what encloses it. */
typedef Array(RefractBinding) Spans;

typedef enum PartKind { PART_LEAF, PART_ARRAY, PART_STRUCT, PART_CONSTANT_BUFFER, PART_PARAMETER_BLOCK } PartKind;

typedef struct Part {
    PartKind kind;
    const IrField *field; /* NULL for an element. */
    const IrType *type;
    const RefractType *leaf;
    const Layout *data; /* Or NULL. */
    uint32_t offset;
    uint32_t copies; /* Of it, in the arrays around it. Each has its own registers, but they share descriptors. */
    Spans spans;
    Spans container, inside; /* Of a buffer or a block: its own, and those together with its element's. */
    struct Part *members;    /* The fields, or the one element. */
} Part;

typedef struct Nest {
    Part whole;
    uint32_t count; /* Of the parameters that it stands for. */
} Nest;

/* Records a Nest in `reflector->nests` for the first variable of each declaration that needs one. */
void nest_parameters(Reflector *reflector, IrParameterList parameters, const RefractVariable *const *variables);

const RefractBinding *find_span(Spans spans, RefractBindingKind kind);

#endif
