#include "driver/compile.h"

#include "driver/c_header.h"
#include "front/hlsl/hlsl.h"
#include "front/hlsl/pp/preprocess.h"
#include "front/wgsl/wgsl.h"
#include "ir/print.h"
#include "pass/autodiff/passes.h"
#include "pass/legalize/legalize.h"
#include "pass/pipeline.h"
#include "reflect/header.h"
#include "reflect/reflect.h"
#include "target/c/c.h"
#include "target/cuda/cuda.h"
#include "target/dxil/dxil.h"
#include "target/dxil/summary.h"
#include "target/glsl/glsl.h"
#include "target/hlsl/hlsl.h"
#include "target/spirv/spirv.h"
#include "target/wgsl/wgsl.h"

static OutputList single_output(const Request *request, RefractOutputKind kind, const void *bytes, size_t size) {
    OutputList outputs = {0};
    ARRAY_PUSH(&request->context->arena, outputs, (RefractOutput){kind, request->output_path, bytes, size});
    return outputs;
}

static OutputList text_output(const Request *request, Text *text) {
    text_append(text, ""); /* Even empty text gets memory, which is aligned. */
    return single_output(request, REFRACT_OUTPUT_TEXT, text->bytes, text->length);
}

static void add_output(const Request *request, OutputList *outputs, RefractOutputKind kind, const char *path,
                       const Text *text) {
    if (path)
        ARRAY_PUSH(&request->context->arena, *outputs, (RefractOutput){kind, path, text->bytes, text->length});
}

/* slangc makes a library of whatever needs one, whichever profile is given. */
static bool implies_library(const Options *options, const IrModule *module) {
    const uint32_t count = module->entry_points.count;
    return options->language == LANGUAGE_SLANG && options->shader_model >= SHADER_MODEL(6, 3) &&
           (count > 1 || (count && stage_is_ray_tracing(module->entry_points.items[0]->stage)));
}

static OutputList emit_dxil(const Request *request, IrModule *module) {
    DxilFiles files;
    Options options = request->options;
    options.is_library |= implies_library(&options, module);
    if (!dxil_compile(module, &options, request->listing_path, &files))
        return (OutputList){0};
    OutputList outputs = single_output(request, REFRACT_OUTPUT_BINARY, files.container.bytes, files.container.length);
    add_output(request, &outputs, REFRACT_OUTPUT_LISTING, request->listing_path, &files.listing);
    add_output(request, &outputs, REFRACT_OUTPUT_PDB, files.database_path, &files.database);
    add_output(request, &outputs, REFRACT_OUTPUT_DXIL_REFLECTION, request->options.dxil.reflection_path,
               &files.reflection);
    return outputs;
}

static OutputList emit_text(const Request *request, IrModule *module,
                            bool (*print)(IrModule *, const Options *, Text *)) {
    Text text = {.arena = &request->context->arena};
    return print(module, &request->options, &text) ? text_output(request, &text) : (OutputList){0};
}

static OutputList emit(const Request *request, IrModule *module) {
    if (request->options.target == TARGET_HLSL)
        return emit_text(request, module, hlsl_write);
    if (request->options.target != TARGET_SPIRV && request->options.target != TARGET_DXIL &&
        !refuse_subgroup_matrices(module))
        return (OutputList){0};
    if (request->options.target == TARGET_CUDA || request->options.target == TARGET_PTX)
        return emit_text(request, module, cuda_compile);
    if (request->options.target == TARGET_GLSL)
        return emit_text(request, module, glsl_write);
    if (request->options.target == TARGET_WGSL)
        return emit_text(request, module, wgsl_write);
    if (request->options.target == TARGET_C)
        return emit_text(request, module, c_compile);
    if (request->options.target == TARGET_DXIL)
        return emit_dxil(request, module);
    SpirvWords words = {0};
    if (!spirv_compile(module, &request->options, &words))
        return (OutputList){0};
    size_t size = words.count * sizeof *words.items;
    ARRAY_PUSH(&request->context->arena, words, 0);
    return single_output(request, REFRACT_OUTPUT_BINARY, words.items, size);
}

static OutputList emit_and_reflect(const Request *request, IrModule *module) {
    Context *context = request->context;
    Reflector *reflector = reflect_begin(module, &request->options);
    OutputList outputs = emit(request, module);
    if (context->error_count)
        return outputs;
    *request->reflection = reflect_finish(reflector);
    if (request->reflection_path) {
        Text json = {.arena = &context->arena};
        reflect_print_json(&json, reflector);
        ARRAY_PUSH(&context->arena, outputs,
                   (RefractOutput){REFRACT_OUTPUT_REFLECTION, request->reflection_path, json.bytes, json.length});
    }
    Text header = {.arena = &context->arena};
    if (request->reflection_header_path)
        reflect_print_header(context, &header, *request->reflection, request->reflection_header_path);
    add_output(request, &outputs, REFRACT_OUTPUT_REFLECTION_HEADER, request->reflection_header_path, &header);
    return outputs;
}

static OutputList with_header(const Request *request, OutputList outputs) {
    Context *context = request->context;
    if (!request->header_path || context->error_count)
        return outputs;
    const char *entry = request->options.entry ? request->options.entry : "main";
    const char *name =
        request->header_variable ? request->header_variable : format_string(&context->arena, "g_%s", entry);
    if (!c_header_takes_name(name))
        report_error(context, NO_LOCATION, "'%s' is not a C identifier; name the array with -Vn", name);
    Text text = {.arena = &context->arena};
    c_header_print(&text, name, outputs.items->bytes, outputs.items->size);
    ARRAY_PUSH(&context->arena, outputs,
               (RefractOutput){REFRACT_OUTPUT_HEADER, request->header_path, text.bytes, text.length});
    return outputs;
}

static OutputList embedded(const Request *request, OutputList outputs) {
    if (!request->embed_style || request->context->error_count)
        return outputs;
    Target target = request->options.target;
    uint32_t natural = target == TARGET_SPIRV ? 4 : target == TARGET_DXIL;
    uint32_t element_size = request->embed_style == EMBED_NATURAL  ? natural
                            : request->embed_style == EMBED_STRING ? 0
                                                                   : (uint32_t)request->embed_style;
    Text text = {.arena = &request->context->arena};
    c_header_embed(&text, request->embed_name ? request->embed_name : "data", outputs.items->bytes, outputs.items->size,
                   element_size);
    *outputs.items = (RefractOutput){REFRACT_OUTPUT_TEXT, request->output_path, text.bytes, text.length};
    return outputs;
}

static OutputList compile_root_signature(const Request *request, IrString source) {
    Text container = {.arena = &request->context->arena};
    if (!source.text && !request->context->error_count)
        report_error(request->context, NO_LOCATION, "the macro '%s' is not defined",
                     request->options.dxil.root_signature_macro);
    if (request->context->error_count ||
        !dxil_compile_root_signature(request->context, &request->options, source, &container))
        return (OutputList){0};
    return with_header(request, single_output(request, REFRACT_OUTPUT_BINARY, container.bytes, container.length));
}

/* NULL if the source is only to be checked. */
static IrModule *create_module(const Request *request) {
    IrModule *module = request->action == ACTION_CHECK ? NULL : ir_module_create(request->context);
    if (module)
        module->keeps_names = target_keeps_names(request->options.target);
    return module;
}

/* What has no derivative has none on any target and for any caller, so its errors get no chain of calls. */
static bool differentiate_module(const Request *request, IrModule *module) {
    Context *context = request->context;
    void (*explain_error)(Context *, void *) = context->explain_error;
    context->explain_error = NULL;
    bool has_succeeded = run_passes(module, &request->options, (const Pass *const[]){&differentiate}, 1);
    context->explain_error = explain_error;
    return has_succeeded;
}

static OutputList finish_module(const Request *request, IrModule *module) {
    if (module->calculus && request->action != ACTION_DUMP_IR && !differentiate_module(request, module))
        return (OutputList){0};
    if (request->action == ACTION_COMPILE)
        return embedded(request,
                        with_header(request, (request->reflection ? emit_and_reflect : emit)(request, module)));
    Text text = {.arena = &request->context->arena};
    if (request->action == ACTION_DUMP_IR || run_shared_passes(module, &request->options))
        ir_print_module(&text, module);
    return text_output(request, &text);
}

OutputList compile_tokens(const Request *request, Files *files, const TokenList *tokens) {
    Context *context = request->context;
    const Options *options = &request->options;
    IrString root_signature = {0};
    if (options->dxil.root_signature_macro)
        root_signature.text =
            preprocess_macro_strings(files, options, options->dxil.root_signature_macro, &root_signature.location);
    if (options->dxil.compiles_root_signature)
        return compile_root_signature(request, root_signature);
    IrModule *module = create_module(request);
    if (!hlsl_translate(files, options, tokens, module) || context->error_count || !module)
        return (OutputList){0};
    for (uint32_t i = 0; root_signature.text && i < module->entry_points.count; i++)
        module->entry_points.items[i]->root_signature = root_signature;
    return finish_module(request, module);
}

static OutputList translate_wgsl(Request request, Files *files) {
    Context *context = request.context;
    const File *file = files_read(files, request.input_path, NO_LOCATION);
    if (!file)
        report_fatal(context, NO_LOCATION, "cannot find the file '%s'", request.input_path);
    const SourceFile *source = sources_add(&context->sources, request.input_path, file->text, file->length);
    IrModule *module = create_module(&request);
    return wgsl_translate(context, &request.options, source, module) && module ? finish_module(&request, module)
                                                                               : (OutputList){0};
}

OutputList compile(const Request *request, Files *files) {
    Text text = {.arena = &request->context->arena};
    if (request->action == ACTION_HELP) {
        print_help(&text);
    } else if (request->action == ACTION_VERSION) {
        text_format(&text, "refract %s\n", refract_version());
    } else if (request->options.language == LANGUAGE_WGSL) {
        return translate_wgsl(*request, files);
    } else {
        TokenList tokens = preprocess(files, &request->options, request->input_path);
        if (request->action == ACTION_PREPROCESS)
            print_preprocessed(request->context, &request->options, &tokens, &text);
        else if (request->action == ACTION_DUMP_SYNTAX)
            hlsl_dump_syntax(files, &request->options, &tokens, &text);
        else
            return compile_tokens(request, files, &tokens);
    }
    return text_output(request, &text);
}
