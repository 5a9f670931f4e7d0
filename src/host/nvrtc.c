#include "host/nvrtc.h"

#include "host/files.h"
#include "host/library.h"

enum { OLDEST_ARCHITECTURE = 75, FIRST_WITH_MINIMAL = 1204 };

/* Each returns 0 if it succeeds. */
typedef struct Nvrtc {
    int (*version)(int *major, int *minor);
    int (*create)(void **program, const char *source, const char *name, int header_count, const char *const *headers,
                  const char *const *header_names);
    int (*compile)(void *program, int option_count, const char *const *options);
    int (*log_size)(void *program, size_t *size);
    int (*log)(void *program, char *text);
    int (*ptx_size)(void *program, size_t *size);
    int (*ptx)(void *program, char *text);
    int (*destroy)(void **program);
} Nvrtc;

#ifdef _WIN32
static const char *const library_names[] = {"nvrtc64_130_0.dll", "x64/nvrtc64_130_0.dll", "nvrtc64_120_0.dll"};
#define FOLDER_IN_TOOLKIT "bin"
#define BUILT_INS_NAME "nvrtc-builtins64_%d%d.dll"
#else
static const char *const library_names[] = {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12"};
#define FOLDER_IN_TOOLKIT "lib64"
#define BUILT_INS_NAME "libnvrtc-builtins.so.%d.%d"
#endif

static const char *stated_or_variable(Arena *arena, const char *stated, const char *variable) {
    const char *value = stated ? stated : environment_variable(arena, variable);
    return value && *value ? value : NULL;
}

static void *open_in_usual_places(Arena *arena) {
    const char *toolkit = stated_or_variable(arena, NULL, "CUDA_PATH");
    const char *folders[] = {toolkit ? format_string(arena, "%s/" FOLDER_IN_TOOLKIT "/", toolkit) : NULL, "",
#ifndef _WIN32
                             "/usr/local/cuda/lib64/"
#endif
    };
    void *library = NULL;
    for (size_t i = !toolkit; i < COUNT_OF(folders); i++)
        for (size_t j = 0; j < COUNT_OF(library_names) && !library; j++)
            library = library_open(format_string(arena, "%s%s", folders[i], library_names[j]));
    return library;
}

static bool find_functions(void *library, Nvrtc *nvrtc) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {{"nvrtcVersion", offsetof(Nvrtc, version)},
                     {"nvrtcCreateProgram", offsetof(Nvrtc, create)},
                     {"nvrtcCompileProgram", offsetof(Nvrtc, compile)},
                     {"nvrtcGetProgramLogSize", offsetof(Nvrtc, log_size)},
                     {"nvrtcGetProgramLog", offsetof(Nvrtc, log)},
                     {"nvrtcGetPTXSize", offsetof(Nvrtc, ptx_size)},
                     {"nvrtcGetPTX", offsetof(Nvrtc, ptx)},
                     {"nvrtcDestroyProgram", offsetof(Nvrtc, destroy)}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        LibraryFunction *address = library_function(library, functions[i].name);
        if (!address)
            return false;
        memcpy((char *)nvrtc + functions[i].offset, &address, sizeof address);
    }
    return true;
}

/* NVRTC opens this library by its bare name, which the loader may not find outside the system's folders. */
static void open_built_ins(Arena *arena, const Nvrtc *nvrtc, const char *path) {
    int major = 0, minor = 0;
    nvrtc->version(&major, &minor);
    (void)library_open(format_string(arena, "%.*s" BUILT_INS_NAME, (int)path_folder_length(path), path, major, minor));
}

static bool load(Context *context, const NvrtcRequest *request, Nvrtc *nvrtc) {
    const char *path = stated_or_variable(&context->arena, request->library_path, "NVRTC_LIBRARY");
    void *library = path ? library_open(path) : open_in_usual_places(&context->arena);
    if (library && find_functions(library, nvrtc)) {
        if (path)
            open_built_ins(&context->arena, nvrtc, path);
        return true;
    }
    report_error(context, NO_LOCATION,
                 "'-target ptx' needs NVRTC, which cannot be loaded (%s); install the CUDA toolkit or 'pip install "
                 "nvidia-cuda-nvrtc-cu12', and name libnvrtc.so with '-nvrtc-path' or NVRTC_LIBRARY",
                 library_failure(&context->arena));
    return false;
}

static const char *optix_option(Context *context, const NvrtcRequest *request) {
    const char *folder = stated_or_variable(&context->arena, request->optix_folder, "OPTIX_INCLUDE");
    DiskStatus status;
    if (folder && disk_status(format_string(&context->arena, "%s/optix_device.h", folder), &status))
        return format_string(&context->arena, "--include-path=%s", folder);
    report_error(context, NO_LOCATION,
                 "PTX for ray tracing needs the OptiX headers; name the folder that holds optix_device.h with "
                 "'-optix-include' or OPTIX_INCLUDE");
    return NULL;
}

static void fetch_text(void *program, int (*get_size)(void *, size_t *), int (*get)(void *, char *), Text *text) {
    size_t size = 0;
    get_size(program, &size);
    char *bytes = arena_allocate_zeroed(text->arena, size + 1);
    get(program, bytes);
    text_append(text, bytes);
}

static void report_log(Context *context, const char *log) {
    report_error(context, NO_LOCATION, "NVRTC could not compile the CUDA source");
    for (size_t length; *log; log += length + (log[length] != 0)) {
        length = strcspn(log, "\n");
        if (length)
            report_note(context, NO_LOCATION, "%.*s", (int)length, log);
    }
}

bool nvrtc_compile(Context *context, const NvrtcRequest *request, Text *ptx) {
    Nvrtc nvrtc;
    const char *options[8] = {"--std=c++17", "--disable-warnings"};
    int count = 2, major = 0, minor = 0;
    if (request->uses_optix && !(options[count++] = optix_option(context, request)))
        return false;
    if (!load(context, request, &nvrtc))
        return false;
    nvrtc.version(&major, &minor);
    options[count++] = format_string(&context->arena, "--gpu-architecture=compute_%u",
                                     request->architecture ? request->architecture : OLDEST_ARCHITECTURE);
    /* Most of the time for a small kernel goes into declarations of built-ins, which this cuts down. */
    if (!request->uses_textures && !request->uses_optix && major * 100 + minor >= FIRST_WITH_MINIMAL)
        options[count++] = "--minimal";
    if (request->is_relocatable)
        options[count++] = "--relocatable-device-code=true";
    if (request->flushes_denormals)
        options[count++] = "--ftz=true";

    void *program = NULL;
    if (nvrtc.create(&program, request->source, "shader.cu", 0, NULL, NULL) != 0) {
        report_error(context, NO_LOCATION, "NVRTC could not start a compile");
        return false;
    }
    Text log = {.arena = &context->arena};
    bool has_succeeded = nvrtc.compile(program, count, options) == 0;
    if (has_succeeded)
        fetch_text(program, nvrtc.ptx_size, nvrtc.ptx, ptx);
    else
        fetch_text(program, nvrtc.log_size, nvrtc.log, &log);
    nvrtc.destroy(&program);
    if (!has_succeeded)
        report_log(context, text_string(&log));
    return has_succeeded;
}
