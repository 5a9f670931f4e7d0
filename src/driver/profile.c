/* What -T, -E and -stage mean together. */
#include "driver/request.h"

typedef struct Profile {
    Stage stage; /* STAGE_NONE for lib_ and sm_. */
    bool is_library;
    uint32_t shader_model;
} Profile;

static const char *read_profile_prefix(const char *name, Profile *profile) {
    const char *rest = after_prefix(name, "lib");
    profile->is_library = rest != NULL;
    if (rest || (rest = after_prefix(name, "sm")))
        return rest;
    for (profile->stage = STAGE_NONE + 1; profile->stage < STAGE_COUNT; profile->stage++)
        if ((rest = after_prefix(name, stage_profile_prefix(profile->stage))))
            break;
    return rest;
}

static bool read_profile(const char *name, Profile *profile) {
    const char *rest = read_profile_prefix(name, profile);
    if (rest && profile->is_library && strcmp(rest, "_6_x") == 0) {
        profile->shader_model = LATEST_SHADER_MODEL;
        return true;
    }
    uint32_t major = 0, minor = 0;
    if (!rest || *rest++ != '_' || !read_decimal(&rest, &major) || *rest++ != '_' || !read_decimal(&rest, &minor) ||
        *rest || major > 6 || minor > (major == 6 ? LATEST_SHADER_MODEL % 100 : 1))
        return false;
    profile->shader_model = SHADER_MODEL(major, minor);
    if (profile->stage == STAGE_MESH || profile->stage == STAGE_AMPLIFICATION)
        return profile->shader_model >= SHADER_MODEL(6, 5);
    return profile->shader_model >= (profile->is_library ? SHADER_MODEL(6, 1) : SHADER_MODEL(4, 0));
}

/* With such a profile, -E names a macro. */
static bool read_root_signature_profile(Request *request) {
    Options *options = &request->options;
    const char *minor = request->profile ? after_prefix(request->profile, "rootsig_1_") : NULL;
    if (!minor || (strcmp(minor, "0") != 0 && strcmp(minor, "1") != 0))
        return false;
    options->dxil.compiles_root_signature = true;
    options->dxil.has_first_root_signature_version = *minor == '0';
    options->dxil.root_signature_macro = options->entry ? options->entry : options->dxil.root_signature_macro;
    options->shader_model = SHADER_MODEL(6, 0);
    return true;
}

static bool read_khronos_profile(Request *request, const char *name) {
    const char *minor = after_prefix(name, "spirv_1_"), *glsl = after_prefix(name, "glsl_4");
    if (minor && *minor >= '0' && *minor <= '6' && !minor[1]) {
        request->options.vulkan.spirv_version = SPIRV_VERSION(1, *minor - '0');
        return true;
    }
    return glsl && *glsl >= '0' && *glsl <= '6' && strcmp(glsl + 1, "0") == 0;
}

/* slangc takes capabilities after a profile, each behind a plus sign. */
void request_add_profile(Request *request, const char *name) {
    for (bool is_first = true; is_first || *name++; is_first = false) {
        size_t length = strcspn(name, "+");
        const char *part = arena_copy_string(&request->context->arena, name, length);
        request->options.slang.has_nvidia_reordering |=
            strstr(part, "ReorderNV") || strstr(part, "NV_shader_invocation_reorder");
        request->options.slang.has_common_reordering |=
            strstr(part, "ReorderEXT") || strstr(part, "EXT_shader_invocation_reorder");
        request->options.vulkan.has_native_heaps |= strcmp(part, "spvDescriptorHeapEXT") == 0;
        if (!read_khronos_profile(request, part) && is_first)
            request->profile = part;
        name += length;
    }
}

void request_finish_entry_point(Request *request) {
    Profile profile = {0};
    if (request->profile && !request->stated_stage && read_profile(request->profile, &profile))
        request->stated_stage = profile.stage;
    ARRAY_PUSH(&request->context->arena, request->options.slang.entry_points,
               (NamedEntryPoint){request->options.entry, request->stated_stage});
    request->options.entry = NULL;
    request->stated_stage = STAGE_NONE;
}

void request_resolve_profile(Request *request) {
    if (read_root_signature_profile(request))
        return;
    Context *context = request->context;
    Options *options = &request->options;
    Profile profile = {.shader_model = LATEST_SHADER_MODEL};
    if (request->profile && !read_profile(request->profile, &profile)) {
        report_error(context, NO_LOCATION, "invalid profile '%s'; expected one such as ps_6_0, ms_6_5 or lib_6_3",
                     request->profile);
        profile = (Profile){.shader_model = LATEST_SHADER_MODEL};
    }
    if (profile.shader_model < SHADER_MODEL(6, 0)) {
        report_warning(context, WARNING_PROMOTED_PROFILE, NO_LOCATION, "profile '%s' is promoted to shader model 6.0",
                       request->profile);
        profile.shader_model = SHADER_MODEL(6, 0);
    }
    if (options->slang.entry_points.count) {
        if (options->language != LANGUAGE_SLANG)
            report_error(context, NO_LOCATION,
                         "more than one '-entry' is only for Slang; without any, each [shader] function is compiled");
        request_finish_entry_point(request);
        profile = (Profile){.shader_model = profile.shader_model};
    }
    Stage stated = request->stated_stage;
    if (stated && profile.stage && stated != profile.stage)
        report_error(context, NO_LOCATION, "'-stage %s' conflicts with profile '%s'", stage_name(stated),
                     request->profile);
    options->shader_model = profile.shader_model;
    options->stage = stated ? stated : profile.stage;
    /* With -stage, a lib_ profile only gives the shader model of that one entry point, as it does for slangc. */
    options->is_library = profile.is_library && !stated;
    if (options->is_library)
        options->entry = NULL;
    else if (options->stage && !options->entry && options->language != LANGUAGE_WGSL)
        options->entry = "main";
}
