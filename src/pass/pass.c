#include "pass/pass.h"

#include "ir/verify.h"

void run_pass_on_function(IrModule *module, IrFunction *function, const Pass *pass) {
    if (function->is_imported || (pass->needs && !(pass->needs & ~function->lacks)))
        return;
    ArenaMark mark = arena_mark(&module->context->scratch);
    pass->run_on_function(module, function);
    arena_rewind(&module->context->scratch, mark);
}

static void run_pass(IrModule *module, const Options *options, const Pass *pass) {
    if (pass->run) {
        ArenaMark mark = arena_mark(&module->context->scratch);
        pass->run(module, options);
        arena_rewind(&module->context->scratch, mark);
        return;
    }
    ARRAY_EACH (i, module->functions)
        run_pass_on_function(module, module->functions.items[i], pass);
}

bool run_passes(IrModule *module, const Options *options, const Pass *const *passes, size_t count) {
    uint32_t earlier_errors = module->context->error_count;
    for (size_t i = 0; i < count; i++) {
        run_pass(module, options, passes[i]);
        if (module->context->error_count != earlier_errors)
            return false;
#ifndef NDEBUG
        if (!ir_verify(module, passes[i]->name))
            return false;
#endif
    }
    return true;
}
