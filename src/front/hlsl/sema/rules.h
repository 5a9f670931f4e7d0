/* What HLSL forbids or warns of in code that the checker could give a meaning. Each function looks at something that
 * has just been checked, and only reports. Slang is more lenient, so for it most of them do nothing. */
#ifndef FRONT_HLSL_SEMA_RULES_H
#define FRONT_HLSL_SEMA_RULES_H

#include "front/hlsl/sema/checker.h"

static inline bool follows_hlsl_rules(const Checker *checker) {
    return checker->options->language == LANGUAGE_HLSL;
}

/* rules_declaration.c */

/* Of a variable, a field, a typedef or a buffer. */
void vet_symbol(Checker *checker, const Symbol *symbol);
/* The declaration is the prototype or the definition that was just read. */
void vet_function(Checker *checker, const Symbol *function, const Declaration *declaration);

/* rules_expression.c */

void vet_expression(Checker *checker, const Syntax *syntax, const Expression *expression);
/* Of an implicit conversion that is possible. */
void vet_conversion(Checker *checker, const Expression *value, const Type *to);

/* rules_output.c */

/* Of a body that has no errors. */
void vet_outputs(Checker *checker, const Symbol *function);

/* candidates.c */

/* Adds a note to the last error for each overload from `first` on, with why it does not fit. */
void note_candidates(Checker *checker, const Call *call, const Symbol *first);
void note_candidate(Checker *checker, const Symbol *candidate);

#endif
