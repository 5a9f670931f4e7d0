#include "front/wgsl/wgsl.h"

#include "front/wgsl/lower/lowering.h"

bool wgsl_translate(Context *context, Options *options, const SourceFile *file, IrModule *module) {
    Program program = {.module = wgsl_parse(context, file)};
    wgsl_check(context, options, &program, module != NULL);
    if (!module || context->error_count)
        return !context->error_count;
    options->has_16_bit_types |= (program.module.extensions & EXTENSION_F16) != 0;
    if (program.entry_points.count == 1 && !options->is_library) {
        options->entry = program.entry_points.items[0].function->name->text;
        options->stage = program.entry_points.items[0].stage;
    }
    wgsl_lower(module, options, &program);
    return !context->error_count;
}
