/* What the steps of differentiation share. A derivative starts as a call of its primal. `flatten` inlines that,
 * `linearize` gives its values tangents, and for a backward derivative `transpose` then runs the tangents' part in
 * reverse. */
#ifndef PASS_AUTODIFF_AUTODIFF_H
#define PASS_AUTODIFF_AUTODIFF_H

#include "ir/builder.h"
#include "ir/derivative.h"

typedef struct Differentiator {
    IrModule *module;
    Arena *arena;
    Map summaries; /* By function. */
    uint32_t depth;
} Differentiator;

/* What a function does, with all that it calls. */
typedef struct Summary {
    bool is_complete;
    bool has_effects; /* Other than through its parameters. */
    bool reads_state; /* That may change. */
    bool has_loop, has_substitute;
    bool *writes;         /* By parameter. */
    IrFunction *backward; /* What the pass has declared for its own use. */
} Summary;

/* IrFlags that last only as long as the pass. */
enum {
    FLAG_UNSTATED_DETACHMENT = 1 << 15, /* Beside IR_FLAG_DETACHED, of a call whose callee is opaque. */
    FLAG_ADJOINT = 1 << 14              /* Of the reverse sweep, where the sign of a zero does not matter. */
};

static inline bool is_derived_call(const IrValue *instruction) {
    return instruction->op == IR_CALL && !(instruction->flags & IR_FLAG_DETACHED);
}

static inline const IrType *without_pointer(const IrType *type) {
    return type->kind == IR_TYPE_POINTER ? type->element : type;
}

/* Whether what the pointer names can be held in a temporary. */
static inline bool can_copy(const IrType *pointer) {
    const IrType *type = pointer->element;
    return ir_type_without_arrays(type)->kind != IR_TYPE_RAY_QUERY && (type->kind != IR_TYPE_ARRAY || type->count);
}

static inline bool is_reference_type(const IrModule *module, const IrType *type) {
    const IrDifferential *differential = ir_find_differential(module, ir_type_without_arrays(without_pointer(type)));
    return differential && differential->is_reference;
}

/* Where the differential of the composite's member is, or IR_UNSTATED. */
static inline int32_t differential_member(const IrModule *module, const IrType *composite, uint32_t index) {
    if (composite->kind != IR_TYPE_STRUCT)
        return (int32_t)index;
    const IrDifferential *differential = ir_find_differential(module, composite);
    return differential ? differential->members[index] : IR_UNSTATED;
}

static inline IrValue *build_pair(IrBuilder *builder, const IrType *type, IrValue *primal, IrValue *differential) {
    return IR_BUILD(builder, IR_CONSTRUCT, type, 0, primal, differential);
}

/* What takes a jump's operands. For a switch, the first case stands for all. */
static inline IrValueList jump_receivers(const IrValue *jump) {
    if (jump->op == IR_EXIT)
        return jump->target->control->results;
    return ir_region(jump->target, jump->op == IR_CONTINUE ? IR_CONTINUING : IR_BODY)->parameters;
}

/* How many of a control instruction's operands come before those for its parameters. */
static inline uint32_t selector_count(const IrValue *control) {
    return control->op == IR_IF || control->op == IR_SWITCH;
}

/* How many of its regions, from the first, take their parameters from those operands. */
static inline uint32_t entered_region_count(const IrValue *control) {
    return control->op == IR_SWITCH ? control->control->region_count : 1;
}

static inline void prepend_instructions(IrRegion *region, const IrRegion *front) {
    if (!front->first)
        return;
    front->last->next = region->first;
    region->first = front->first;
    region->last = region->last ? region->last : front->last;
}

/* differentiate.c */

/* Does nothing unless the function is a derivative that has no body yet. */
void define_derivative(Differentiator *differentiator, IrFunction *function);
/* The custom derivative, or else a backward one that is declared now and defined later. */
IrFunction *find_derivative(Differentiator *differentiator, IrFunction *primal, IrDirection direction);
/* The value, what it points to, or a pointer to a copy: whichever has the wanted type. */
IrValue *adapt_argument(IrBuilder *builder, IrValue *value, const IrType *wanted);

/* summarize.c */

/* Afterwards the function, and all that flattening it may reach, are defined. */
Summary *summarize(Differentiator *differentiator, IrFunction *function);

/* flatten.c */

/* Inlines what derivatives flow through, and makes values of as many variables as it can. A CALL that is left either
 * has IR_FLAG_DETACHED, or is to be differentiated by calling find_derivative's function. Such a call takes each
 * pointer that it can copy as a variable of its own, which is stored at most once before. */
void flatten(Differentiator *differentiator, IrFunction *function, IrDirection direction);

/* linearize.c */

typedef struct Linearizer {
    Differentiator *differentiator;
    IrBuilder builder;
    IrDirection direction;
    Map tangents;        /* By value. One that is missing is zero. */
    Map active;          /* The values that may have one. */
    Map stored;          /* By variable, what was last stored to it. */
    IrValueList sources; /* The tangents that are parameters, results and variables, except those of references. */
} Linearizer;

static inline bool is_active(const Linearizer *linearizer, const IrValue *value) {
    return map_get(&linearizer->active, (uintptr_t)value) != NULL;
}

/* In the backward direction a derivative's call is left open, as a CALL of the primal without IR_FLAG_DETACHED. It
 * gives the result's tangent, and has these operands for each parameter, some of them absent. */
enum { LINEAR_INPUT, LINEAR_INPUT_TANGENT, LINEAR_OUTPUT_TANGENT, LINEAR_OPERAND_COUNT };

/* Gives the function's parameter a tangent, which is a further parameter. */
IrValue *seed_tangent(Linearizer *linearizer, IrFunction *function, IrValue *parameter);
/* Takes the function's one RETURN away, and leaves the builder there. */
void linearize(Linearizer *linearizer, IrFunction *function);
IrValue *tangent_or_zero(Linearizer *linearizer, const IrValue *value);

/* lost_derivatives.c */

/* Needs to know what is active. */
void refuse_lost_derivatives(const Linearizer *linearizer, const IrFunction *function);

/* rules.c */

typedef enum RuleKind { RULE_NONE, RULE_DIRECT, RULE_BY_EXPANSION } RuleKind;

RuleKind rule_kind(IrOp op);
/* The tangent of an instruction that has a direct rule. Tangents are NULL where they are zero, the result included. */
IrValue *apply_rule(IrBuilder *builder, IrValue *instruction, IrValue *const *tangents);
/* Of two tangents, which may be of any type. */
IrValue *add_tangents(IrBuilder *builder, IrValue *left, IrValue *right);

/* transpose.c */

/* A tangent, and the derivative of the loss with respect to it. */
typedef struct Adjoint {
    IrValue *tangent, *value;
} Adjoint;

typedef Array(Adjoint) AdjointList;

/* Takes the tangents out of the linearized function, and appends code that finds the values of `inputs` from those of
 * `outputs`. */
void transpose(Linearizer *linearizer, IrFunction *function, AdjointList outputs, AdjointList inputs);

#endif
