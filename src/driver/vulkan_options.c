/* The flags of the SPIR-V target. */
#include "driver/flag.h"

static void set_environment(Request *request, const FlagUse *use) {
    static const FlagChoice environments[] = {{"vulkan1.0", SPIRV_VERSION(1, 0)},
                                              {"vulkan1.1", SPIRV_VERSION(1, 3)},
                                              {"vulkan1.1spirv1.4", SPIRV_VERSION(1, 4)},
                                              {"vulkan1.2", SPIRV_VERSION(1, 5)},
                                              {"vulkan1.3", SPIRV_VERSION(1, 6)},
                                              {"universal1.5", SPIRV_VERSION(1, 5)},
                                              {0}};
    request->options.vulkan.spirv_version = flag_choice(request, use, environments);
    request->options.vulkan.is_universal = after_prefix(use->values[0], "universal") != NULL;
}

static void set_layout(Request *request, const FlagUse *use) {
    BufferLayout *layout = &request->options.vulkan.layout;
    if (*layout != LAYOUT_DEFAULT && *layout != use->datum)
        report_error(request->context, NO_LOCATION, "'%s' conflicts with an earlier layout flag", use->spelling);
    *layout = use->datum;
}

static void allow_extension(Request *request, const FlagUse *use) {
    if (strcmp(use->values[0], "KHR") != 0 && !after_prefix(use->values[0], "SPV_"))
        flag_reject_value(request, use, 0, "KHR or the name of a SPIR-V extension");
    ARRAY_PUSH(&request->context->arena, request->options.vulkan.extensions, use->values[0]);
}

static void set_entry_name(Request *request, const FlagUse *use) {
    request->options.vulkan.entry_name = use->values[0];
}

static void set_location_order(Request *request, const FlagUse *use) {
    static const FlagChoice orders[] = {{"decl", false}, {"alpha", true}, {0}};
    request->options.vulkan.orders_locations_by_name = flag_choice(request, use, orders);
}

static void add_shift(Request *request, const FlagUse *use) {
    BindingShift shift = {.register_class = (char)use->datum, .amount = flag_number(request, use, 0)};
    shift.is_for_all_spaces = equal_ignoring_case(use->values[1], "all");
    shift.space = shift.is_for_all_spaces ? 0 : flag_number(request, use, 1);
    ARRAY_PUSH(&request->context->arena, request->options.vulkan.shifts, shift);
}

static DescriptorSlot read_slot(Request *request, const FlagUse *use, int first) {
    uint32_t binding = flag_number(request, use, first);
    return (DescriptorSlot){binding, flag_number(request, use, first + 1), true};
}

static void bind_register(Request *request, const FlagUse *use) {
    RegisterBinding binding = {.register_class = to_lower(use->values[0][0])};
    const char *cursor = use->values[0] + 1;
    if (!binding.register_class || !strchr("btsu", binding.register_class) || !read_decimal(&cursor, &binding.index) ||
        *cursor)
        flag_reject_value(request, use, 0, "a register such as t5");
    binding.space = flag_number(request, use, 1);
    binding.slot = read_slot(request, use, 2);
    ARRAY_PUSH(&request->context->arena, request->options.vulkan.register_bindings, binding);
}

static void bind_loose_uniforms(Request *request, const FlagUse *use) {
    request->options.vulkan.loose_uniforms = read_slot(request, use, 0);
}

static void bind_heap(Request *request, const FlagUse *use) {
    request->options.vulkan.heaps[use->datum] = read_slot(request, use, 0);
}

static void set_default_space(Request *request, const FlagUse *use) {
    request->options.default_space = flag_number(request, use, 0);
    request->options.has_default_space = true;
}

static void ask_for_debug_lines(Request *request, const FlagUse *use) {
    (void)use;
    request->wants_debug_information = true;
}

static void raise_debug_level(Request *request, const FlagUse *use) {
    static const FlagChoice levels[] = {{"file", DEBUG_FILE},
                                        {"source", DEBUG_SOURCE},
                                        {"line", DEBUG_LINE},
                                        {"vulkan-with-source", DEBUG_VARIABLES},
                                        {0}};
    DebugLevel level = flag_choice(request, use, levels);
    if (level > request->options.vulkan.debug_level)
        request->options.vulkan.debug_level = level;
}

static const Flag flags[] = {
    {"fspv-target-env=", "<environment>", set_environment, 0,
     "vulkan1.0 (the default), vulkan1.1, vulkan1.1spirv1.4, vulkan1.2, vulkan1.3 or universal1.5"},
    {"fvk-use-dx-layout", NULL, set_layout, LAYOUT_DIRECTX, "Lay buffers out as DirectX does"},
    {"fvk-use-gl-layout", NULL, set_layout, LAYOUT_OPENGL, "Lay buffers out by strict std140 and std430"},
    {"fvk-use-scalar-layout force-glsl-scalar-layout", NULL, set_layout, LAYOUT_SCALAR,
     "Align everything in a buffer to its scalar"},
    {"use-vulkan-layout", NULL, SETS(vulkan.is_layout_for_all), "Lay out the buffers of CUDA and C as those of SPIR-V"},
    {"fspv-use-legacy-buffer-matrix-order", NULL, SETS(vulkan.has_row_major_byte_buffers),
     "Keep matrices in byte address buffers row by row"},
    {"fvk-b-shift", "<shift> <space>", add_shift, 'b', "Add to the b registers of a space, or of 'all'"},
    {"fvk-t-shift", "<shift> <space>", add_shift, 't', "The same for t registers"},
    {"fvk-s-shift", "<shift> <space>", add_shift, 's', "The same for s registers"},
    {"fvk-u-shift", "<shift> <space>", add_shift, 'u', "The same for u registers"},
    {"fvk-auto-shift-bindings", NULL, SETS(vulkan.shifts_automatic_bindings),
     "Shift resources that have no register too"},
    {"fvk-bind-register vkbr", "<register> <space> <binding> <set>", bind_register, 0,
     "Bind one register; every resource then needs this"},
    {"fvk-bind-globals", "<binding> <set>", bind_loose_uniforms, 0, "Bind $Globals"},
    {"fvk-bind-resource-heap", "<binding> <set>", bind_heap, HEAP_RESOURCES, "Bind ResourceDescriptorHeap"},
    {"fvk-bind-sampler-heap", "<binding> <set>", bind_heap, HEAP_SAMPLERS, "Bind SamplerDescriptorHeap"},
    {"fvk-bind-counter-heap", "<binding> <set>", bind_heap, HEAP_COUNTERS,
     "Bind the counters of buffers from the heap"},
    {"auto-binding-space", "<space>", set_default_space, 0, "The space, or set, of resources that state none"},
    {"fspv-flatten-resource-arrays", NULL, SETS(vulkan.flattens_resource_arrays),
     "Give each element of an array of textures or samplers its own binding"},
    {"fspv-use-unknown-image-format default-image-format-unknown", NULL, SETS(vulkan.uses_unknown_image_format),
     "Do not guess an image's format from its type"},
    {"fspv-preserve-bindings preserve-params", NULL, SETS(vulkan.keeps_unused_bindings), "Keep unused resources"},
    {"fspv-preserve-interface", NULL, SETS(vulkan.keeps_unused_inputs), "Keep unused stage inputs"},
    {"fvk-stage-io-order=", "<order>", set_location_order, 0,
     "Number locations as declared (decl) or by semantic (alpha)"},
    {"fvk-invert-y", NULL, SETS(vulkan.inverts_y), "Negate the y of SV_Position on its way out"},
    {"fvk-use-dx-position-w", NULL, SETS(vulkan.inverts_position_w), "Give a pixel shader w in SV_Position, not 1/w"},
    {"fvk-support-nonzero-base-vertex", NULL, SETS(vulkan.subtracts_base_vertex),
     "Count SV_VertexID from the first vertex of the draw"},
    {"fvk-support-nonzero-base-instance", NULL, SETS(vulkan.subtracts_base_instance),
     "Count SV_InstanceID from the first instance of the draw"},
    {"fspv-extension=", "<name>", allow_extension, 0, "Allow only the extensions named; KHR names all of Khronos's"},
    {"fvk-use-entrypoint-name", NULL, SETS(vulkan.keeps_entry_name), "Do not rename a Slang entry point to main"},
    {"fspv-entrypoint-name=", "<name>", set_entry_name, 0, "Rename the entry point"},
    {"fspv-reflect", NULL, SETS(vulkan.adds_reflection),
     "Record semantics, resource types and counters in decorations"},
    {"fspv-enable-maximal-reconvergence", NULL, SETS(vulkan.reconverges_maximally), "Ask for maximal reconvergence"},
    {"fspv-use-vulkan-memory-model", NULL, SETS(vulkan.uses_vulkan_memory_model), "Use Vulkan's memory model"},
    {"Zi", NULL, ask_for_debug_lines, 0, "Record the source and its lines, in SPIR-V or DXIL"},
    {"fspv-debug=", "<level>", raise_debug_level, 0,
     "In place of -Zi, record file, source, line or vulkan-with-source"},
    {"fspv-reduce-load-size", NULL, NULL, 0, "Load only the members that are used, as is always done"},
};

const FlagGroup vulkan_flags = {"SPIR-V (and the layout of buffers in CUDA and C)", flags, COUNT_OF(flags)};

void finish_vulkan_options(Request *request) {
    VulkanOptions *vulkan = &request->options.vulkan;
    if (!vulkan->spirv_version)
        vulkan->spirv_version = SPIRV_VERSION(1, 0);
    if (request->wants_debug_information && target_keeps_names(request->options.target) &&
        request->action == ACTION_COMPILE)
        report_error(request->context, NO_LOCATION, "'-Zi' is not supported yet for this target");
    else if (request->wants_debug_information && !vulkan->debug_level)
        vulkan->debug_level = DEBUG_LINE;
    if (vulkan->register_bindings.count && vulkan->shifts.count)
        report_error(request->context, NO_LOCATION,
                     "'-fvk-bind-register' cannot be used with the '-fvk-*-shift' flags");
}
