/* Which extension the options choose, where there are two for the same purpose. */
#ifndef TARGET_SPIRV_CHOICES_H
#define TARGET_SPIRV_CHOICES_H

#include "shader/options.h"

static inline bool is_listed(StringList list, const char *name) {
    ARRAY_EACH (i, list)
        if (strcmp(list.items[i], name) == 0)
            return true;
    return false;
}

/* Whether -fspv-extension names it in full. */
static inline bool is_extension_named(const Options *options, const char *name) {
    return is_listed(options->vulkan.extensions, name);
}

static inline bool uses_nvidia_rays(const Options *options) {
    return is_extension_named(options, "SPV_NV_ray_tracing");
}

static inline bool uses_nvidia_hit_objects(const Options *options) {
    return is_extension_named(options, "SPV_NV_shader_invocation_reorder") ||
           (options->slang.has_nvidia_reordering && !options->slang.has_common_reordering);
}

/* The other extension needs SPIR-V 1.4. */
static inline bool uses_nvidia_meshes(const Options *options) {
    return !is_extension_named(options, "SPV_EXT_mesh_shader") &&
           (options->vulkan.spirv_version < SPIRV_VERSION(1, 4) || is_extension_named(options, "SPV_NV_mesh_shader"));
}

#endif
