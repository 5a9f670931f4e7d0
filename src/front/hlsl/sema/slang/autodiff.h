/* Automatic differentiation, as far as it concerns the checker: types, signatures and the source's own derivatives. The
 * derivatives' bodies are made later, from the IR. */
#ifndef FRONT_HLSL_SEMA_SLANG_AUTODIFF_H
#define FRONT_HLSL_SEMA_SLANG_AUTODIFF_H

#include "front/hlsl/sema/differentiation.h"
#include "front/hlsl/sema/slang/slang.h"

static inline Calculus *calculus_of(Checker *checker) {
    if (!checker->program->calculus)
        checker->program->calculus = NEW(checker->arena, Calculus);
    return checker->program->calculus;
}

/* Whether an attribute lets derivatives flow through the function's body. */
static inline bool is_marked_differentiable(const Symbol *function, IrDirection direction) {
    return find_attribute(function->attributes, ATTRIBUTE_DIFFERENTIABLE) ||
           find_attribute(function->attributes, ATTRIBUTE_BACKWARD_DIFFERENTIABLE) ||
           (direction == DIRECTION_FORWARD && find_attribute(function->attributes, ATTRIBUTE_FORWARD_DIFFERENTIABLE));
}

/* differential.c */

/* NULL unless the type is differentiable. */
const Type *differential_of(Checker *checker, const Type *type);
bool is_reference_like(Checker *checker, const Type *type);
/* Whether the generics around `user` say that this type is differentiable, rather than it only turning out so. */
bool is_promised_differentiable(Checker *checker, const Symbol *user, const Syntax *type);
/* Maps the members of every differentiable struct, once interface-typed values have all theirs. */
void record_differentials(Checker *checker);

/* The forms that the prelude is made of. */
Expression *check_default_differential(Checker *checker, const Syntax *call);
Expression *check_zero_form(Checker *checker, const Syntax *call);
Expression *check_zero_differential(Checker *checker, const Syntax *call);
Expression *check_sum_form(Checker *checker, const Syntax *call);

/* derivative.c */

Differentiation *differentiation_of(Checker *checker, Symbol *function);
/* A static function, whose first parameter stands for `this` if the primal has one. It may not be callable. */
Symbol *derivative_of(Checker *checker, Symbol *primal, IrDirection direction);
/* Once all bodies are checked: has each derivative use the functions that it will be made of. */
void complete_derivatives(Checker *checker);

/* derivative_call.c */

/* NULL unless it is a call of `fwd_diff(...)` or `bwd_diff(...)`. */
Expression *check_derivative_call(Checker *checker, const Syntax *syntax);
Expression *refuse_derivative_value(Checker *checker, const Syntax *call);
Expression *check_no_diff(Checker *checker, const Syntax *call);

/* custom_derivative.c */

/* Finds the functions that name their primal, as with [ForwardDerivativeOf]. */
void find_back_references(Checker *checker);
void check_back_references(Checker *checker);
/* Finds the function's custom derivatives and substitute, and returns whether it has any. */
bool link_customs(Checker *checker, Symbol *function);

#endif
