/* What a front end says about derivatives. Only the `differentiate` pass reads it, and nothing of it is left after
 * that.
 *
 * A "pair" is a struct of two members: a value, and then its differential. */
#ifndef IR_DERIVATIVE_H
#define IR_DERIVATIVE_H

#include "ir/ir.h"

/* Float scalars, vectors and matrices are their own differentials, and an array's is the array of its element's. A
 * struct has one only if it is declared. */
typedef struct IrDifferential {
    const IrType *primal, *type; /* The first is a struct. So is the second, if any member has a place. */
    const int32_t *members;      /* For each member of `primal`, its place in `type`, or IR_UNSTATED. */
    bool is_reference;           /* It says where derivatives are kept, so it is an input in either direction. */
} IrDifferential;

/* How a parameter or a result takes part. Only a pointer can be an output. */
typedef enum IrPassing { PASSING_IN = 1 << 0, PASSING_OUT = 1 << 1, PASSING_DIFFERENTIAL = 1 << 2 } IrPassing;

typedef enum IrDirection { DIRECTION_FORWARD, DIRECTION_BACKWARD, DIRECTION_COUNT } IrDirection;

typedef enum IrDerivativeFlag {
    DERIVATIVES_OPAQUE = 1 << 0,    /* None can flow through its body, and a call that needs one to is an error. */
    DERIVATIVES_CONSTANT = 1 << 1,  /* That of its body is zero. */
    DERIVATIVES_RECOMPUTE = 1 << 2, /* This and the next are the source's hints for a backward pass. */
    DERIVATIVES_CHECKPOINT = 1 << 3
} IrDerivativeFlag;

/* Derivatives flow through every parameter of a function that has none of these.
 *
 * A forward derivative has its primal's signature, with a pair for each part that has PASSING_DIFFERENTIAL. A backward
 * derivative returns nothing. Its parameters follow the primal's, and then the result:
 *
 *                         with a differential                  without
 *     in, or in and out   a pointer to a pair (see below)      the value
 *     out, or the result  the differential                     nothing
 *
 * It replaces the differential in that pair, and reads it first only if the parameter is an output too. The pair of a
 * reference is only read. Wherever a derivative only reads, it may take a value or a pointer to one, and a custom
 * derivative may take a plain value in place of a pair. */
typedef struct IrDerivatives {
    uint8_t *parameters; /* IrPassing */
    bool has_differential_result;
    uint8_t flags;
    IrFunction *custom[DIRECTION_COUNT];
    IrFunction *substitute; /* That takes its place wherever it is differentiated. */
    /* Of an imported function, for the pass to define: what it is a derivative of. */
    IrFunction *primal;
    IrDirection direction;
} IrDerivatives;

struct IrCalculus {
    Array(const IrDifferential *) differentials;
    Map by_type, by_function;
};

/* Makes the pass run. Whoever builds a DETACH calls it; declaring anything does so too. */
IrCalculus *ir_use_calculus(IrModule *module);

/* Keeps `members`, which must last as long as the module. */
void ir_declare_differential(IrModule *module, IrDifferential differential);
/* Of a struct, or NULL. */
const IrDifferential *ir_find_differential(const IrModule *module, const IrType *type);
/* Of any type, or NULL. That of a pointer points to one. */
const IrType *ir_differential_type(IrModule *module, const IrType *type);

/* The function's record. A new one, for which its parameters must be complete, says that each is a plain input. */
IrDerivatives *ir_declare_derivatives(IrModule *module, const IrFunction *function);
/* Or NULL. */
const IrDerivatives *ir_find_derivatives(const IrModule *module, const IrFunction *function);

#endif
