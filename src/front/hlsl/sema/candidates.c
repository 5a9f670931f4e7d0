/* The notes that follow a failed call. */
#include "front/hlsl/sema/rules.h"

enum { NOTED_CANDIDATES = 8 };

void note_candidate(Checker *checker, const Symbol *candidate) {
    if (candidate->kind != SYMBOL_FUNCTION) {
        if (candidate->location)
            report_note(checker->context, candidate->location, "a candidate is declared here");
        return;
    }
    Text text = {.arena = checker->arena};
    ARRAY_EACH (i, candidate->function->parameters) {
        const Symbol *parameter = candidate->function->parameters.items[i];
        const char *direction = !parameter_is_output(parameter) ? ""
                                : parameter_is_input(parameter) ? "inout "
                                                                : "out ";
        text_format(&text, "%s%s%s", i ? ", " : "", direction, name_of(checker, parameter->type));
    }
    report_note(checker->context, candidate->location, "candidate: %s(%s)", candidate->name->text, text_string(&text));
}

void note_candidates(Checker *checker, const Call *call, const Symbol *first) {
    (void)call;
    for (int count = 0; first && count < NOTED_CANDIDATES; first = first->next, count++)
        note_candidate(checker, first);
}
