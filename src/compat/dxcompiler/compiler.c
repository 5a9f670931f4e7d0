/* IDxcCompiler3, the older IDxcCompiler and IDxcCompiler2, and IDxcVersionInfo. */
#include "compat/dxcompiler/classes.h"
#include "driver/request.h"
#include "host/library.h"
#include "target/dxil/container/bytes.h"
#include "target/dxil/container/digest.h"

/* What the caller asks for, and what must be released however the call ends. */
typedef struct Call {
    Interface *heap, *handler;
    Buffer source;
    CommandLine line;
    bool only_preprocesses;
    Context *context;
    Arguments arguments;
    Interface *included;
    RefractJob *job;
    Result *result;
    bool has_run_out_of_memory;
} Call;

/* As DXC spells it, because handlers look for that. */
static const char *spell_for_handler(Arena *arena, const char *path) {
    bool is_absolute = *path == '/' || (*path && path[1] == ':');
    Text text = {.arena = arena};
    text_format(&text, "%s%s", is_absolute ? "" : "./", path);
#ifdef _WIN32
    for (char *slash = text.bytes; (slash = strchr(slash, '/'));)
        *slash = '\\';
#endif
    return text.bytes;
}

static bool ask_handler(Call *call, const char *path, const void **bytes, size_t *size) {
    enum { SLOT_LOAD_SOURCE = 3 };
    typedef Status COM_CALL LoadMethod(Interface *, const void *, Interface **);
    path = spell_for_handler(&call->context->arena, path);
    Blob *wide = blob_widen(call->heap, path, strlen(path));
    interface_release(call->included);
    call->included = NULL;
    Status status = wide ? ((LoadMethod *)call->handler->methods[SLOT_LOAD_SOURCE])(call->handler, wide->buffer.bytes,
                                                                                    &call->included)
                         : STATUS_OUT_OF_MEMORY;
    interface_release(interface_of(wide));
    call->has_run_out_of_memory |= status == STATUS_OUT_OF_MEMORY;
    if (status < 0 || !call->included)
        return false;
    Text text = buffer_text(&call->context->arena, blob_buffer(call->included));
    *bytes = text.bytes;
    *size = text.length;
    return true;
}

/* The job must not be unwound through, so the call's context unwinds to here for the while. */
static bool load_include(void *data, const char *path, const void **bytes, size_t *size) {
    Call *call = data;
    /* A job asks whether a flag such as /Tps_6_0 is a file. */
    ARRAY_EACH (i, call->arguments)
        if (strcmp(call->arguments.items[i], path) == 0)
            return false;
    jmp_buf unwind;
    volatile bool is_found = false;
    call->context->arena.unwind = &unwind;
    if (setjmp(unwind))
        call->has_run_out_of_memory = true;
    else if (call->handler)
        is_found = ask_handler(call, path, bytes, size);
    call->context->arena.unwind = &call->context->unwind;
    return is_found;
}

static bool find_nothing(void *data, const char *path, const void **bytes, size_t *size) { /* NOLINT */
    (void)data, (void)path, (void)bytes, (void)size;
    return false;
}

static void add_argument(Call *call, const char *argument) {
    ARRAY_PUSH(&call->context->arena, call->arguments, argument);
}

/* The command line writes these only if it is given a path, but the interface always offers them. A folder for the
 * PDB leaves its name to the hash. */
static void ask_for_further_outputs(Call *call, const Request *request) {
    const DxilOptions *dxil = &request->options.dxil;
    if (request->depfile.is_wanted)
        add_argument(call, "-M");
    if (request->depfile.is_wanted || request->action != ACTION_COMPILE || request->options.target != TARGET_DXIL ||
        dxil->compiles_root_signature)
        return;
    if (!dxil->reflection_path)
        add_argument(call, "-Fre<reflection>");
    if (dxil->has_debug_information && !dxil->database_path)
        add_argument(call, "-Fd./");
    if (dxil->embeds_debug_information)
        add_argument(call, "-Qembed_debug");
}

/* Takes the source's name out of the arguments. If they are wrong, the job will say how. */
static Request read_arguments(Call *call) {
    Context *context = call->context;
    Arguments given = flatten_command_line(&context->arena, &call->line);
    if (call->only_preprocesses)
        ARRAY_PUSH(&context->arena, given, "-P");
    Files files = {.context = context, .callback = find_nothing};
    Request request;
    request_read(&request, &files, (StringList){given.items, given.count, given.capacity}, NULL);
    bool is_named = request.input_path != NULL;
    if (!is_named) {
        context->error_count = 0;
        request_read(&request, &files, (StringList){given.items, given.count, given.capacity}, "hlsl.hlsl");
    }
    ARRAY_EACH (i, given)
        if (given.items[i] != request.input_path)
            add_argument(call, given.items[i]);
    if (!context->error_count)
        ask_for_further_outputs(call, &request);
    return request;
}

static Status run_job(Call *call, const char *source_name) {
    static const Status statuses[] = {[REFRACT_OK] = STATUS_OK,
                                      [REFRACT_COMPILE_ERROR] = STATUS_FAILED,
                                      [REFRACT_ARGUMENT_ERROR] = STATUS_INVALID_ARGUMENT,
                                      [REFRACT_OUT_OF_MEMORY] = STATUS_OUT_OF_MEMORY,
                                      [REFRACT_IS_BATCH] = STATUS_INVALID_ARGUMENT};
    Text source = buffer_text(&call->context->arena, call->source);
    RefractAllocator allocator = heap_allocator(call->heap);
    refract_job_destroy(call->job);
    if (!(call->job = refract_job_create_with_allocator(&allocator)))
        return STATUS_OUT_OF_MEMORY;
    refract_job_add_arguments(call->job, call->arguments.items, call->arguments.count);
    refract_job_set_source(call->job, source_name, source.bytes, source.length);
    /* In place of our own handler the job reads the disk itself, where it can tell that two paths are one file. */
    if (!call->handler || call->handler->methods != include_handler_class.faces[0])
        refract_job_set_include_callback(call->job, load_include, call);
    Status status = statuses[refract_job_run(call->job)];
    return call->has_run_out_of_memory ? STATUS_OUT_OF_MEMORY : status;
}

/* `name` may be NULL. */
static void set_output(Call *call, OutputKind kind, Blob *blob, const char *name) {
    call->result->outputs[kind] = blob;
    call->result->names[kind] = name ? blob_widen(call->heap, name, strlen(name)) : NULL;
    call->has_run_out_of_memory |= !blob || (name && !call->result->names[kind]);
}

static Buffer buffer_of(const RefractOutput *output) {
    return (Buffer){output->bytes, output->size, CODE_PAGE_UNKNOWN};
}

static void take_output(Call *call, const Request *request, const RefractOutput *output) {
    const DxilOptions *dxil = &request->options.dxil;
    OutputKind kind = output->kind == REFRACT_OUTPUT_PDB               ? OUTPUT_PDB
                      : output->kind == REFRACT_OUTPUT_DXIL_REFLECTION ? OUTPUT_REFLECTION
                      : output->kind == REFRACT_OUTPUT_LISTING         ? OUTPUT_DISASSEMBLY
                      : output == refract_job_output(call->job, 0)     ? call->result->primary
                                                                       : OUTPUT_NONE;
    const char *name = kind == OUTPUT_REFLECTION ? dxil->reflection_path : output->path;
    if (kind == OUTPUT_PDB && strcmp(name, dxil->database_path ? dxil->database_path : "") != 0)
        name += path_folder_length(name);
    bool is_text = output->kind == REFRACT_OUTPUT_TEXT || kind == OUTPUT_DISASSEMBLY;
    if (kind != OUTPUT_NONE)
        set_output(call, kind,
                   is_text ? blob_from_utf8(call->heap, output->bytes, output->size)
                           : blob_copy(call->heap, buffer_of(output)),
                   name);
}

/* As a container of its own, which is what Direct3D creates a root signature from. */
static void take_root_signature(Call *call, Buffer container) {
    enum { HASH_OFFSET = 4, SIGNED_OFFSET = 20, PART_OFFSET = 36, PART_HEADER_SIZE = 8 };
    Buffer part;
    if (find_part(container, "RTS0", &part) != STATUS_OK)
        return;
    Text text = {.arena = &call->context->arena};
    text_append(&text, "DXBC");
    PUT_WORDS(&text, 0, 0, 0, 0, 1, PART_OFFSET + PART_HEADER_SIZE + (uint32_t)part.size, 1, PART_OFFSET);
    text_append_bytes(&text, (const char *)part.bytes - PART_HEADER_SIZE, PART_HEADER_SIZE + part.size);
    dxil_signing_hash(text.bytes + SIGNED_OFFSET, text.length - SIGNED_OFFSET, text.bytes + HASH_OFFSET);
    set_output(call, OUTPUT_ROOT_SIGNATURE, blob_copy(call->heap, (Buffer){text.bytes, text.length, CODE_PAGE_UNKNOWN}),
               NULL);
}

static void take_parts(Call *call, const Request *request) {
    Buffer hash;
    if (find_part(buffer_of(refract_job_output(call->job, 0)), "HASH", &hash) == STATUS_OK)
        set_output(call, OUTPUT_HASH, blob_copy(call->heap, hash), NULL);
    /* A root signature is stripped in order to be kept apart, so it takes another compile. */
    if (request->options.dxil.strips_root_signature) {
        ARRAY_EACH (i, call->arguments)
            if (strcmp(call->arguments.items[i] + strspn(call->arguments.items[i], "-/"), "Qstrip_rootsignature") == 0)
                call->arguments.items[i] = "";
        call->has_run_out_of_memory |= run_job(call, request->input_path) == STATUS_OUT_OF_MEMORY;
    }
    if (refract_job_output_count(call->job))
        take_root_signature(call, buffer_of(refract_job_output(call->job, 0)));
}

static Status compile_call(Context *context, void *data) {
    Call *call = data;
    call->context = context;
    Request request = read_arguments(call);
    Result *result = call->result;
    result->status = run_job(call, request.input_path);
    if (result->status == STATUS_OUT_OF_MEMORY)
        return result->status;
    result->primary = request.action == ACTION_PREPROCESS                              ? OUTPUT_HLSL
                      : request.action == ACTION_COMPILE && !request.depfile.is_wanted ? OUTPUT_OBJECT
                                                                                       : OUTPUT_TEXT;
    const char *messages = refract_job_messages(call->job, false);
    set_output(call, OUTPUT_ERRORS, blob_from_utf8(call->heap, messages, strlen(messages)), NULL);
    for (size_t i = 0; i < refract_job_output_count(call->job); i++)
        take_output(call, &request, refract_job_output(call->job, i));
    if (result->outputs[OUTPUT_OBJECT] && request.options.target == TARGET_DXIL)
        take_parts(call, &request);
    /* Callers take the size of the result without asking whether there is one. */
    if (!result->outputs[result->primary])
        set_output(call, result->primary, blob_copy(call->heap, (Buffer){0}), NULL);
    return call->has_run_out_of_memory ? STATUS_OUT_OF_MEMORY : STATUS_OK;
}

/* A compile that fails is a call that succeeds: the result says how it went. */
static Status run_call(Face *self, Call call, const Guid *id, void **result) {
    if (!result || (!call.source.bytes && call.source.size))
        return STATUS_INVALID_ARGUMENT;
    call.heap = self->object->heap;
    call.result = object_create(&result_class, call.heap, 0);
    Status status = call.result ? with_context(call.heap, compile_call, &call) : STATUS_OUT_OF_MEMORY;
    refract_job_destroy(call.job);
    interface_release(call.included);
    if (status == STATUS_OK)
        return object_hand_over(call.result, id, result);
    interface_release(interface_of(call.result));
    *result = NULL;
    return status;
}

static Status COM_CALL compile_buffer(Face *self, const Buffer *source, const wchar_t *const *arguments, uint32_t count,
                                      Interface *handler, const Guid *id, void **result) {
    if (!source)
        return STATUS_INVALID_ARGUMENT;
    return run_call(
        self, (Call){.handler = handler, .source = *source, .line = {.arguments = arguments, .argument_count = count}},
        id, result);
}

static Status COM_CALL disassemble_buffer(Face *self, Buffer *object, const Guid *id, void **result) {
    (void)id;
    return method_not_implemented(self, object, result);
}

static Status run_older_call(Face *self, Interface *source, Call call, void **result) {
    if (!source)
        return STATUS_INVALID_ARGUMENT;
    call.source = blob_buffer(source);
    return run_call(self, call, &result_class.interfaces[0].id, result);
}

static Status COM_CALL compile_blob(Face *self, Interface *source, const wchar_t *name, const wchar_t *entry,
                                    const wchar_t *profile, const wchar_t *const *arguments, uint32_t count,
                                    const Define *defines, uint32_t define_count, Interface *handler, void **result) {
    CommandLine line = {name, entry, profile, arguments, count, defines, define_count};
    return run_older_call(self, source, (Call){.handler = handler, .line = line}, result);
}

static Status COM_CALL preprocess_blob(Face *self, Interface *source, const wchar_t *name,
                                       const wchar_t *const *arguments, uint32_t count, const Define *defines,
                                       uint32_t define_count, Interface *handler, void **result) {
    CommandLine line = {name, NULL, NULL, arguments, count, defines, define_count};
    return run_older_call(self, source, (Call){.handler = handler, .line = line, .only_preprocesses = true}, result);
}

static Status COM_CALL compile_with_database(Face *self, Interface *source, const wchar_t *name, const wchar_t *entry,
                                             const wchar_t *profile, const wchar_t *const *arguments, uint32_t count,
                                             const Define *defines, uint32_t define_count, Interface *handler,
                                             void **result, void **database_name, Interface **database) {
    Status status =
        compile_blob(self, source, name, entry, profile, arguments, count, defines, define_count, handler, result);
    Result *made = status == STATUS_OK ? *result : NULL;
    const Blob *wide = made ? made->names[OUTPUT_PDB] : NULL;
    if (database)
        interface_retain(*database = interface_of(made ? made->outputs[OUTPUT_PDB] : NULL));
    if (database_name && (*database_name = wide ? allocate_for_caller(wide->buffer.size) : NULL))
        memcpy(*database_name, wide->buffer.bytes, wide->buffer.size);
    return status;
}

/* That of the DXC that Refract stands in for. */
static Status COM_CALL get_version(Face *self, uint32_t *major, uint32_t *minor) {
    (void)self;
    if (!major || !minor)
        return STATUS_INVALID_ARGUMENT;
    *major = 1;
    *minor = 9;
    return STATUS_OK;
}

static Status COM_CALL get_version_flags(Face *self, uint32_t *flags) {
    (void)self;
    if (flags)
        *flags = 0;
    return flags ? STATUS_OK : STATUS_INVALID_ARGUMENT;
}

static const Method methods[] = {OBJECT_METHODS, METHOD(compile_buffer), METHOD(disassemble_buffer)};
static const Method older_methods[] = {OBJECT_METHODS, METHOD(compile_blob), METHOD(preprocess_blob),
                                       METHOD(method_not_implemented), /* Disassembling. */
                                       METHOD(compile_with_database)};
static const Method version_methods[] = {OBJECT_METHODS, METHOD(get_version), METHOD(get_version_flags)};

const Class compiler_class = {sizeof(Object),
                              {methods, older_methods, version_methods},
                              {{GUID_OF(0x228B4687, 0x5A6A, 0x4730, 0x900C9702B2203F54), 0},
                               {GUID_OF(0x8C210BF3, 0x011F, 0x4422, 0x8D706F9ACB8DB617), 1},
                               {GUID_OF(0xA005A9D9, 0xB8BB, 0x4594, 0xB5C90E633BEC4D37), 1},
                               {GUID_OF(0xB04F5B50, 0x2059, 0x4F12, 0xA8FFA1E0CDE1CC7E), 2}},
                              NULL};
