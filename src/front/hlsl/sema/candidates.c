/* The notes that follow a failed call. */
#include "front/hlsl/sema/rules.h"

enum { NOTED_CANDIDATES = 8 };

const char *signature_of(Checker *checker, const Symbol *function) {
    Text text = {.arena = checker->arena};
    ARRAY_EACH (i, function->function->parameters) {
        const Symbol *parameter = function->function->parameters.items[i];
        const char *direction = !parameter_is_output(parameter) ? ""
                                : parameter_is_input(parameter) ? "inout "
                                                                : "out ";
        text_format(&text, "%s%s%s", i ? ", " : "", direction, name_of(checker, parameter->type));
    }
    return format_string(checker->arena, "%s(%s)", function->name->text, text_string(&text));
}

void note_candidate(Checker *checker, const Symbol *candidate) {
    if (candidate->kind == SYMBOL_FUNCTION)
        report_note(checker->context, candidate->location, "candidate: %s", signature_of(checker, candidate));
    else if (candidate->location)
        report_note(checker->context, candidate->location, "a candidate is declared here");
}

/* NULL if the arguments fit. */
static const char *find_misfit(Checker *checker, const Symbol *function, const Call *call) {
    const SymbolList *parameters = &function->function->parameters;
    if (!parameters_have_defaults(parameters, call->count, parameters->count))
        return format_string(checker->arena, "the call has too %s arguments",
                             call->count > parameters->count ? "many" : "few");
    for (uint32_t i = 0; i < call->count; i++)
        if (score_argument(checker, call->arguments[i], parameters->items[i]->type, parameters->items[i]->modifiers) ==
            NO_MATCH)
            return format_string(checker->arena, "argument %u is a '%s'", i + 1,
                                 name_of(checker, call->arguments[i]->type));
    return call->callee && call->callee->has_arguments && !function->function->instance ? "it is no template" : NULL;
}

static void note_misfit(Checker *checker, const Symbol *candidate, const Call *call) {
    Location location = candidate->location;
    if (candidate->kind == SYMBOL_FUNCTION_TEMPLATE && checker->options->language == LANGUAGE_HLSL) {
        /* Trying it again drops what it reports, and that must not drop this note too. */
        bool was_dropped = checker->context->last_was_dropped;
        candidate = instantiate_function(checker, (Symbol *)candidate, call);
        checker->context->last_was_dropped = was_dropped;
    }
    const char *misfit = candidate && candidate->kind == SYMBOL_FUNCTION ? find_misfit(checker, candidate, call) : NULL;
    if (misfit)
        report_note(checker->context, location, "candidate: %s, but %s", signature_of(checker, candidate), misfit);
    else if (candidate)
        note_candidate(checker, candidate);
    else
        report_note(checker->context, location, "candidate: this template, but no arguments for it fit the call");
}

void note_candidates(Checker *checker, const Call *call, const Symbol *first) {
    if (first ? first->kind == SYMBOL_INTRINSIC : call->object && call->object->type->kind == TYPE_OBJECT) {
        note_intrinsic_forms(checker, first ? first->intrinsic : find_method(checker, call->object->type, call->name),
                             call);
        return;
    }
    uint32_t count = 0;
    LIST_EACH (const Symbol, candidate, first)
        if (count++ < NOTED_CANDIDATES)
            note_misfit(checker, candidate, call);
    if (count > NOTED_CANDIDATES)
        report_note(checker->context, call->location, "there are %u more candidates", count - NOTED_CANDIDATES);
}
