/* The flags of the SPIR-V target. */
#include "driver/flag.h"

static void set_environment(Request *request, const FlagUse *use) {
    static const FlagChoice environments[] = {{"vulkan1.0", 0x10000},
                                              {"vulkan1.1", 0x10300},
                                              {"vulkan1.1spirv1.4", 0x10400},
                                              {"vulkan1.2", 0x10500},
                                              {"vulkan1.3", 0x10600},
                                              {"universal1.5", 0x10500},
                                              {0}};
    request->options.vulkan.spirv_version = flag_choice(request, use, environments);
}

static void set_layout(Request *request, const FlagUse *use) {
    BufferLayout *layout = &request->options.vulkan.layout;
    if (*layout != LAYOUT_DEFAULT && *layout != use->datum)
        report_error(request->context, NO_LOCATION, "'%s' conflicts with an earlier layout flag", use->spelling);
    *layout = use->datum;
}

static const Flag flags[] = {
    {"fspv-target-env=", "<environment>", set_environment, 0,
     "vulkan1.0 (the default), vulkan1.1, vulkan1.1spirv1.4, vulkan1.2, vulkan1.3 or universal1.5"},
    {"fvk-use-dx-layout", NULL, set_layout, LAYOUT_DIRECTX, "Lay buffers out as DirectX does"},
    {"fvk-use-gl-layout", NULL, set_layout, LAYOUT_OPENGL, "Lay buffers out by strict std140 and std430"},
    {"fvk-use-scalar-layout force-glsl-scalar-layout", NULL, set_layout, LAYOUT_SCALAR,
     "Align everything in a buffer to its scalar"},
};

const FlagGroup vulkan_flags = {"SPIR-V (without effect on other targets)", flags, COUNT_OF(flags)};

void finish_vulkan_options(Request *request) {
    VulkanOptions *vulkan = &request->options.vulkan;
    if (!vulkan->spirv_version)
        vulkan->spirv_version = 0x10000;
}
