/* refract-opt: IR text in, named passes, IR text out. */
#include "driver/messages.h"
#include "host/files.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/rewrite.h"
#include "ir/verify.h"
#include "ir/walk.h"
#include "pass/autodiff/passes.h"
#include "pass/legalize/legalize.h"
#include "pass/normalize/passes.h"
#include "pass/opt/passes.h"
#include "pass/pipeline.h"

#include <stdio.h>
#include <stdlib.h>

static void run_fold(IrModule *module, IrFunction *function) {
    ir_rewrite_function(&(IrRewriter){.folds_everything = true}, module, function);
}

static void run_shared(IrModule *module, const Options *options) {
    run_shared_passes(module, options);
}

static const Pass fold = {"fold", .run_on_function = run_fold};
static const Pass shared = {"shared", .run = run_shared};

static const Pass *const known_passes[] = {&fold,
                                           &choose_float_rules,
                                           &shared,
                                           &differentiate,
                                           &inline_calls,
                                           &localize_globals,
                                           &split_aggregates,
                                           &promote_variables,
                                           &forward_arrays,
                                           &unroll_loops,
                                           &expand_handle_arrays,
                                           &remove_dead_code,
                                           &narrow_loads,
                                           &propagate_markers,
                                           &trace_resources,
                                           &nest_exits,
                                           &share_values,
                                           &bypass_components,
                                           &flatten_branches,
                                           &flatten_exits};

static void print_usage(void) {
    fputs("usage: refract-opt [PASS...] FILE\n\npasses:\n", stderr);
    for (size_t i = 0; i < COUNT_OF(known_passes); i++)
        fprintf(stderr, "  %s\n", known_passes[i]->name);
}

static const Pass *find_pass(Context *context, const char *name) {
    for (size_t i = 0; i < COUNT_OF(known_passes); i++)
        if (strcmp(known_passes[i]->name, name) == 0)
            return known_passes[i];
    report_fatal(context, NO_LOCATION, "there is no pass named '%s'", name);
}

static IrModule *read_module(Files *files, const char *path) {
    Context *context = files->context;
    const File *file = files_read(files, path, NO_LOCATION);
    if (!file)
        report_fatal(context, NO_LOCATION, "cannot find '%s'", path);
    return ir_parse_module(context, sources_add(&context->sources, path, file->text, file->length));
}

static void transform(Files *files, char *const *pass_names, int pass_count, const char *path) {
    Context *context = files->context;
    IrModule *module = read_module(files, path);
    if (!ir_verify(module, "parsing"))
        return;
    ir_find_edges(module);
    const Options options = {.optimization_level = 3};
    for (int i = 0; i < pass_count; i++) {
        const Pass *pass = find_pass(context, pass_names[i]);
        if (!run_passes(module, &options, &pass, 1) || !ir_verify(module, pass->name))
            return;
    }
    Text text = {.arena = &context->arena};
    ir_print_module(&text, module);
    if (fputs(text_string(&text), stdout) == EOF || fflush(stdout) == EOF)
        report_error(context, NO_LOCATION, "cannot write the output");
}

static void print_diagnostics(Context *context) {
    const RefractDiagnostic *diagnostics = publish_diagnostics(context);
    Text text = {.arena = &context->arena};
    ARRAY_EACH (i, context->diagnostics)
        print_diagnostic(&text, &diagnostics[i], false);
    fputs(text_string(&text), stderr);
}

int main(int argument_count, char **arguments) {
    if (argument_count < 2 || arguments[1][0] == '-') {
        print_usage();
        return EXIT_FAILURE;
    }
    static Context context;
    static Files files = {.context = &context};
    context_initialize(&context);
    switch (setjmp(context.unwind)) {
    case 0: transform(&files, arguments + 1, argument_count - 2, arguments[argument_count - 1]); break;
    case UNWIND_OUT_OF_MEMORY: fputs("error: out of memory\n", stderr); return EXIT_FAILURE;
    default: break;
    }
    print_diagnostics(&context);
    int status = context.error_count ? EXIT_FAILURE : EXIT_SUCCESS;
    files_release(&files);
    context_release(&context);
    return status;
}
