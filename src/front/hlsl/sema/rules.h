/* What HLSL forbids or warns of in code that the checker could give a meaning. Each function looks at something that
 * has just been checked, and only reports. Slang is more lenient, so for it most of them do nothing. */
#ifndef FRONT_HLSL_SEMA_RULES_H
#define FRONT_HLSL_SEMA_RULES_H

#include "front/hlsl/sema/checker.h"

static inline bool follows_hlsl_rules(const Checker *checker) {
    return !RARELY(checker->options->language != LANGUAGE_HLSL);
}

/* The targets that DXC has too. The others stand in for slangc, which asks less of an entry point. */
static inline bool follows_pipeline_rules(const Checker *checker) {
    return follows_hlsl_rules(checker) &&
           (checker->options->target == TARGET_SPIRV || checker->options->target == TARGET_DXIL);
}

/* Reports what DXC refuses, though it has a plain meaning: -Wno-strict-hlsl lets it through. */
#define FORBID(checker, location, ...) report_warning((checker)->context, WARNING_STRICT_HLSL, location, __VA_ARGS__)

/* rules_modifier.c */

typedef enum Declared {
    DECLARED_GLOBAL,
    DECLARED_LOCAL,
    DECLARED_FIELD,
    DECLARED_PARAMETER,
    DECLARED_FUNCTION,
    DECLARED_METHOD,
    DECLARED_TYPEDEF
} Declared;

void vet_modifiers(Checker *checker, const Declaration *declaration, const Type *type, Declared declared);

/* rules_annotation.c */

void vet_annotations(Checker *checker, const Declaration *declaration, const Type *type, Declared declared);
void vet_buffer_annotations(Checker *checker, const Symbol *buffer);
bool has_payload_qualifiers(const Checker *checker);

/* rules_vulkan.c */

void vet_vulkan_global(Checker *checker, const Symbol *global);
/* Of a parameter, a field or a function's result that has a semantic. */
void vet_vulkan_varying(Checker *checker, const Symbol *varying, Stage stage, bool is_output);

/* rules_entry_point.c */

/* STAGE_NONE unless the function is marked as an entry point or named as the one. */
Stage entry_point_stage(const Checker *checker, const Symbol *function);
/* Given that it is one. */
bool is_compiled_entry_point(const Checker *checker, const Symbol *function);
void vet_entry_point(Checker *checker, const Symbol *function);
/* What a ray or a mesh shader carries. */
void vet_carried_type(Checker *checker, const Type *type, Location location, const char *what);
void vet_ray_payload(Checker *checker, const Type *type, Location location);

/* rules_intrinsic.c */

/* The syntax is that of the call. */
void vet_intrinsic(Checker *checker, const Syntax *syntax, const Expression *call);

/* rules_availability.c */

void note_limited_call(Checker *checker, const Expression *call);
/* After the last declaration. */
void vet_limited_calls(Checker *checker);

/* rules_declaration.c */

/* Of a variable, a field, a typedef or a buffer. */
void vet_symbol(Checker *checker, const Symbol *symbol);
/* The declaration is the prototype or the definition that was just read. */
void vet_function(Checker *checker, const Symbol *function, const Declaration *declaration);
/* Before the later one's defaults are merged into the earlier one's. */
void vet_redeclaration(Checker *checker, const Symbol *earlier, const Symbol *later);
void vet_base_class(Checker *checker, const Type *record, const Type *base, Location location);
void vet_template(Checker *checker, const Declaration *declaration);

/* rules_expression.c */

/* Of a built-in operator, before they are converted. `right` may be NULL. */
void vet_operands(Checker *checker, const Syntax *syntax, const Expression *left, const Expression *right);
void vet_discarded_value(Checker *checker, const Expression *value);
void vet_expression(Checker *checker, const Syntax *syntax, const Expression *expression);
/* The type that an operand had before it was converted without a cast. */
const Type *written_type_of(const Expression *operand, const Syntax *syntax);
/* Of an implicit conversion that is possible. */
void vet_conversion(Checker *checker, const Expression *value, const Type *to);

/* rules_output.c */

/* Of a body that has no errors. */
void vet_outputs(Checker *checker, const Symbol *function);

/* candidates.c */

/* Adds a note to the last error for each overload from `first` on, with why it does not fit. */
void note_candidates(Checker *checker, const Call *call, const Symbol *first);
/* Its name, and the types of its parameters. */
const char *signature_of(Checker *checker, const Symbol *function);
void note_candidate(Checker *checker, const Symbol *candidate);

#endif
