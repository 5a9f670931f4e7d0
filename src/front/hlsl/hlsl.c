#include "front/hlsl/hlsl.h"

#include "front/hlsl/lower/lower.h"

bool hlsl_dump_syntax(Context *context, const Options *options, const TokenList *tokens, Text *dump) {
    dump_declarations(dump, context, parse_translation_unit(context, options, tokens));
    return !context->error_count;
}

bool hlsl_translate(Context *context, const Options *options, const TokenList *tokens, IrModule *module) {
    const Declaration *declarations = parse_translation_unit(context, options, tokens);
    /* What the parser skipped would come back as a flood of undeclared names. */
    if (context->error_count)
        return false;
    Program *program = check_program(context, options, declarations);
    if (module && !context->error_count)
        choose_entry_points(context, options, program);
    if (module && !context->error_count)
        lower_program(module, options, program);
    return !context->error_count;
}
