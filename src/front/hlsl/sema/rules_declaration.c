/* Rules for modifiers and annotations. */
#include "front/hlsl/sema/rules.h"

void vet_symbol(Checker *checker, const Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    if (symbol->kind != SYMBOL_TYPE)
        return;
    if (declaration->annotations && (declaration->annotations->semantic || declaration->annotations->register_class))
        report_error(checker->context, declaration->location, "a typedef cannot have a semantic or a register");
}

void vet_function(Checker *checker, const Symbol *function, const Declaration *declaration) {
    if (follows_hlsl_rules(checker) && function->type->kind == TYPE_STRING)
        report_error(checker->context, declaration->location, "a function cannot return a string");
}
