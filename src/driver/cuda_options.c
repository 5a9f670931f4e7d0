/* The flags of CUDA and the other source targets. */
#include "driver/flag.h"

static void set_line_directives(Request *request, const FlagUse *use) {
    static const FlagChoice modes[] = {{"none", true}, {"default", false}, {"standard", false}, {0}};
    request->options.omits_line_directives = flag_choice(request, use, modes);
}

static void set_glsl_profile(Request *request, const FlagUse *use) {
    static const FlagChoice profiles[] = {{"vulkan", GLSL_VULKAN}, {"gl330", GLSL_GL330}, {"gl430", GLSL_GL430},
                                          {"es300", GLSL_ES300},   {"es310", GLSL_ES310}, {0}};
    request->options.glsl.profile = flag_choice(request, use, profiles);
}

static void set_architecture(Request *request, const FlagUse *use) {
    enum { FIRST_WITH_INDEPENDENT_THREADS = 70 };
    const char *cursor = after_prefix(use->values[0], "sm_");
    uint32_t *architecture = &request->options.cuda.architecture;
    if (!cursor || !read_decimal(&cursor, architecture) || *cursor || *architecture < FIRST_WITH_INDEPENDENT_THREADS)
        flag_reject_value(request, use, 0, "sm_70 or later");
}

static void set_nvrtc_path(Request *request, const FlagUse *use) {
    request->options.cuda.nvrtc_path = use->values[0];
}

static void set_optix_folder(Request *request, const FlagUse *use) {
    request->options.cuda.optix_folder = use->values[0];
}

static const Flag cuda[] = {
    {"line-directive-mode", "<mode>", set_line_directives, 0,
     "#line in generated source: standard (the default) or none"},
    {"glsl-profile", "<profile>", set_glsl_profile, 0, "The GLSL: vulkan (the default), gl330, gl430, es300 or es310"},
    {"glsl-remap-depth", NULL, SETS(glsl.remaps_depth), "Move SV_Position's z to OpenGL's range, from -w to w"},
    {"cuda-arch", "<sm_N>", set_architecture, 0, "The oldest GPU that PTX is for (the default is sm_75)"},
    {"nvrtc-path", "<file>", set_nvrtc_path, 0, "The NVRTC library, in place of $NVRTC_LIBRARY"},
    {"optix-include", "<folder>", set_optix_folder, 0, "The OptiX headers, in place of $OPTIX_INCLUDE"},
};

const FlagGroup cuda_flags = {"Source targets and PTX", cuda, COUNT_OF(cuda)};
