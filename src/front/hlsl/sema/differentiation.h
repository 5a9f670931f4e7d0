/* What checking finds out about derivatives. Lowering restates it in the terms of ir/derivative.h. */
#ifndef FRONT_HLSL_SEMA_DIFFERENTIATION_H
#define FRONT_HLSL_SEMA_DIFFERENTIATION_H

#include "front/hlsl/sema/program.h"
#include "ir/derivative.h"

/* Of a struct. */
typedef struct Differential {
    const Type *primal, *type;
    const Symbol **members; /* By field of `primal`: the field of `type`, or NULL. */
    bool is_reference;
} Differential;

/* The functions that the source can give a function: a derivative for each IrDirection, and this. */
enum { CUSTOM_SUBSTITUTE = DIRECTION_COUNT, CUSTOM_COUNT };

typedef struct Differentiation {
    Symbol *function;
    uint8_t *passing; /* The IrPassing of each operand. */
    bool has_differential_result;
    uint8_t flags; /* IrDerivativeFlag */
    Symbol *custom[CUSTOM_COUNT];
    Symbol *derivatives[DIRECTION_COUNT]; /* The signatures that have been asked for. */
    Symbol *primal;                       /* If it is one of those. */
    IrDirection direction;
    bool is_linked;   /* `custom` is known. */
    bool is_custom;   /* It is another function's. */
    bool is_complete; /* Of a derivative: its `uses` are known. */
    const Symbol *last_search;
} Differentiation;

struct Calculus {
    Array(Differential *) differentials;
    Array(Differentiation *) functions;
    Map by_type, by_function; /* From ids. */
    SymbolList called;        /* The derivatives that some code calls. */
};

#endif
