/* Output parameters that a function may leave unwritten. */
#include "front/hlsl/sema/rules.h"

void vet_outputs(Checker *checker, const Symbol *function) {
    ARRAY_EACH (i, function->function->parameters) {
        const Symbol *parameter = function->function->parameters.items[i];
        if (!parameter_is_input(parameter) && !parameter->is_assigned && !parameter->needs_reference &&
            parameter->name && parameter->type->leaf_count)
            report_warning(checker->context, WARNING_PARAMETER_USAGE, parameter->location,
                           "the output '%s' is never written", parameter->name->text);
    }
}
