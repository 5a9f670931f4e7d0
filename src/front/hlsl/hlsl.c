#include "front/hlsl/hlsl.h"

#include "front/hlsl/lower/lower.h"
#include "front/hlsl/modules.h"
#include "front/hlsl/sema/slang/call_chain.h"
#include "front/hlsl/syntax/unused_functions.h"

static const SourceModule *parse_program(Files *files, const Options *options, const TokenList *tokens) {
    if (options->language == LANGUAGE_SLANG)
        return parse_modules(files, options, tokens);
    SourceModule *module = NEW(&files->context->arena, SourceModule);
    module->declarations = parse_module_file(files->context, options, tokens, module);
    return module;
}

bool hlsl_dump_syntax(Files *files, const Options *options, const TokenList *tokens, Text *dump) {
    Context *context = files->context;
    const SourceModule *last = parse_program(files, options, tokens);
    while (last->next)
        last = last->next;
    dump_declarations(dump, context, last->declarations);
    return !context->error_count;
}

static void move_diagnostics_last(Context *context, uint32_t start, uint32_t end) {
    Diagnostic *items = context->diagnostics.items;
    size_t size = (end - start) * sizeof *items, later_count = context->diagnostics.count - end;
    const Diagnostic *moved = arena_copy(&context->arena, items + start, size);
    memmove(items + start, items + end, later_count * sizeof *items);
    memcpy(items + start + later_count, moved, size);
}

static void free_tokens(Context *context, const TokenList *tokens) {
    arena_give_back(&context->arena, tokens->items, tokens->capacity * sizeof *tokens->items);
}

bool hlsl_translate(Files *files, const Options *options, const TokenList *tokens, IrModule *module) {
    Context *context = files->context;
    uint32_t earlier_count = context->diagnostics.count;
    TokenList kept = *tokens;
    if (options->skips_unused_functions && options->language == LANGUAGE_HLSL && !options->is_library)
        remove_unused_functions(context, &kept, options->entry ? options->entry : "main");
    const SourceModule *modules = parse_program(files, options, &kept);
    if (options->language == LANGUAGE_SLANG)
        free_tokens(context, tokens);
    uint32_t parsed_count = context->diagnostics.count;
    bool has_syntax_errors = context->error_count;
    /* In Slang, what stands before a syntax error may need what comes after it. */
    if (has_syntax_errors && modules->is_slang)
        return false;
    Program *program = check_program(context, options, modules);
    /* The checker saw only what stands before the first syntax error, so its findings go first. */
    if (has_syntax_errors)
        move_diagnostics_last(context, earlier_count, parsed_count);
    if (module && !context->error_count)
        choose_entry_points(context, options, program);
    if (module && !context->error_count && modules->is_slang)
        explain_target_errors(context, program, options->target);
    if (module && !context->error_count)
        lower_program(module, options, program);
    /* The passes and the target then need no new pages. Slang keeps its trees, to explain a target's errors. */
    if (options->language == LANGUAGE_HLSL) {
        arena_return_all(&context->trees);
        free_tokens(context, tokens);
    }
    return !context->error_count;
}
