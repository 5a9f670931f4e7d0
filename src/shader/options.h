/* What a compile was asked to do, with every default filled in. src/driver makes it from the arguments. */
#ifndef SHADER_OPTIONS_H
#define SHADER_OPTIONS_H

#include "base/array.h"
#include "shader/stage.h"

typedef enum Target {
    TARGET_DXIL,
    TARGET_SPIRV,
    TARGET_CUDA,
    TARGET_PTX,
    TARGET_C,
    TARGET_HLSL,
    TARGET_GLSL,
    TARGET_WGSL
} Target;

/* For messages. */
static inline const char *target_title(Target target) {
    static const char *const titles[] = {"DXIL", "SPIR-V", "CUDA", "PTX", "C", "HLSL", "GLSL", "WGSL"};
    return titles[target];
}

static inline bool target_keeps_names(Target target) {
    return target != TARGET_DXIL && target != TARGET_SPIRV;
}

/* Whether resources have Vulkan's sets and bindings, buffers its layouts, and inputs and outputs its locations. */
static inline bool target_binds_descriptors(Target target) {
    return target == TARGET_SPIRV || target == TARGET_GLSL || target == TARGET_WGSL;
}

/* HLSL as a target passes them on, for a later compile to SPIR-V. */
static inline bool target_reads_vulkan_attributes(Target target) {
    return target_binds_descriptors(target) || target == TARGET_HLSL;
}

/* Whether a buffer of any type can be given offsets and strides. */
static inline bool target_states_layout(Target target) {
    return target_binds_descriptors(target);
}

/* Whether the application can set constants after the compile. */
static inline bool target_has_specialization(Target target) {
    return target_binds_descriptors(target);
}

/* Whether the code runs on a CPU or under CUDA, where memory is flat and a wave has 32 lanes. */
static inline bool target_runs_natively(Target target) {
    return target == TARGET_C || target == TARGET_CUDA || target == TARGET_PTX;
}

static inline bool target_is_direct3d(Target target) {
    return target == TARGET_DXIL || target == TARGET_HLSL;
}

typedef enum Language { LANGUAGE_HLSL, LANGUAGE_SLANG, LANGUAGE_WGSL } Language;

typedef enum HlslVersion {
    HLSL_2016 = 2016,
    HLSL_2017,
    HLSL_2018,
    HLSL_2021 = 2021,
    HLSL_202X = 2029 /* The value of __HLSL_VERSION. */
} HlslVersion;

/* Shader model 6.5 is SHADER_MODEL(6, 5). */
#define SHADER_MODEL(major, minor) ((major)*100 + (minor))
enum { LATEST_SHADER_MODEL = SHADER_MODEL(6, 10) };

typedef Array(const char *) StringList;

typedef enum BufferLayout { LAYOUT_DEFAULT, LAYOUT_DIRECTX, LAYOUT_OPENGL, LAYOUT_SCALAR } BufferLayout;

typedef struct DescriptorSlot {
    uint32_t binding, set;
    bool is_stated;
} DescriptorSlot;

/* Added to the registers of one class to give their bindings. */
typedef struct BindingShift {
    char register_class;
    bool is_for_all_spaces;
    uint32_t space, amount;
} BindingShift;

typedef struct RegisterBinding {
    char register_class;
    uint32_t index, space;
    DescriptorSlot slot;
} RegisterBinding;

typedef enum DescriptorHeap { HEAP_RESOURCES, HEAP_SAMPLERS, HEAP_COUNTERS, HEAP_COUNT } DescriptorHeap;

/* As in a module's header. */
#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

/* Each level has what those before it have. The last has it in other instructions. */
typedef enum DebugLevel { DEBUG_NONE, DEBUG_FILE, DEBUG_SOURCE, DEBUG_LINE, DEBUG_VARIABLES } DebugLevel;

typedef struct VulkanOptions {
    uint32_t spirv_version;
    bool is_universal;     /* Not for Vulkan, so the module may export functions. */
    StringList extensions; /* If there are any, no others may be used. "KHR" stands for all of Khronos's. */
    const char *entry_name;
    bool keeps_entry_name; /* Otherwise Slang's only entry point is called `main`. */

    BufferLayout layout;
    bool is_layout_for_all; /* CUDA and C follow `layout` even where it is the default. */
    bool has_row_major_byte_buffers;

    Array(BindingShift) shifts;
    Array(RegisterBinding) register_bindings;
    DescriptorSlot loose_uniforms, heaps[HEAP_COUNT];
    bool shifts_automatic_bindings;
    bool has_native_heaps; /* SPV_EXT_descriptor_heap, in place of arrays with bindings. */
    bool flattens_resource_arrays;
    bool uses_unknown_image_format;

    bool orders_locations_by_name;
    bool inverts_y;
    bool inverts_position_w;
    bool subtracts_base_vertex, subtracts_base_instance;

    bool keeps_unused_bindings, keeps_unused_inputs;
    bool adds_reflection;
    bool reconverges_maximally;
    bool uses_vulkan_memory_model;
    DebugLevel debug_level;
} VulkanOptions;

enum { OLDEST_VALIDATOR_MINOR = 8, LATEST_VALIDATOR_MINOR = 10 };

typedef struct DxilOptions {
    uint32_t validator_minor; /* Or 0. */
    bool reserves_unused_registers;
    bool resources_may_alias, all_resources_are_bound;

    const char *root_signature_macro;      /* Or NULL. */
    bool has_first_root_signature_version; /* 1.0 in place of 1.1. */
    bool strips_root_signature;
    bool compiles_root_signature; /* And no shader. */

    bool strips_reflection, keeps_reflection_in_program;
    const char *reflection_path; /* Or NULL. */

    bool has_debug_information; /* Of these, only the name can do without it. */
    bool embeds_debug_information, embeds_database;
    bool has_debug_name, hashes_source;
    const char *database_path; /* A file, a folder that ends in a slash, or NULL. */
    StringList arguments;      /* Of the compile, for a debugger to repeat it. */

    /* Of a library. */
    StringList exports; /* If there are any, nothing else is exported. */
    bool exports_by_default, exports_only_shaders;
    bool has_payload_qualifiers, ignores_payload_qualifiers;
} DxilOptions;

/* For PTX. Each is NULL or 0 unless it is stated. */
typedef struct CudaOptions {
    const char *nvrtc_path, *optix_folder;
    uint32_t architecture;
} CudaOptions;

typedef enum GlslProfile { GLSL_VULKAN, GLSL_GL330, GLSL_GL430, GLSL_ES300, GLSL_ES310 } GlslProfile;

typedef struct GlslOptions {
    GlslProfile profile;
    bool remaps_depth; /* From 0 to w, to OpenGL's -w to w. */
} GlslOptions;

typedef enum SlangVersion { SLANG_LEGACY, SLANG_2025, SLANG_2026 } SlangVersion;

static inline bool slang_version_named(const char *name, SlangVersion *version) {
    static const char *const names[][4] = {{"2018", "legacy", "default"}, {"2025", "202a"}, {"2026", "202b", "latest"}};
    for (*version = SLANG_LEGACY; *version <= SLANG_2026; ++*version)
        for (const char *const *known = names[*version]; *known; known++)
            if (strcmp(*known, name) == 0)
                return true;
    return false;
}

typedef struct NamedEntryPoint {
    const char *name;
    Stage stage; /* Or STAGE_NONE. */
} NamedEntryPoint;

typedef struct SlangOptions {
    Array(NamedEntryPoint) entry_points; /* If more than one is named. Options.entry is then NULL. */

    SlangVersion version;                              /* Of a module that states none. */
    StringList conformances;                           /* TYPE:INTERFACE, and perhaps =NUMBER. */
    bool has_nvidia_reordering, has_common_reordering; /* -capability names that extension for hit objects. */
    uint32_t bindless_set;                             /* The heaps take the first free set from this one on. */
    bool zeroes_variables;
    bool has_unscoped_enums, never_short_circuits;
} SlangOptions;

typedef enum Denormals { DENORMALS_ANY, DENORMALS_PRESERVED, DENORMALS_FLUSHED } Denormals;

typedef struct Options {
    Language language;
    Target target;

    /* With a name, that function is the entry point, and `stage`, if it is STAGE_NONE, comes from its attribute.
     * Without one, every function marked [shader("...")] is. */
    const char *entry;
    Stage stage;
    bool is_library; /* A lib_6_x profile: exported functions are compiled too. */
    uint32_t shader_model;

    StringList defines; /* NAME or NAME=VALUE. */
    StringList include_folders;

    StringList overrides; /* Of WGSL: NAME=VALUE or ID=VALUE. */
    bool skips_bounds_checks;

    HlslVersion hlsl_version;
    bool has_16_bit_types;
    bool is_row_major_by_default;
    bool is_ieee_strict;
    bool ignores_line_directives;
    bool expands_pasted_arguments;
    bool skips_unused_functions; /* Of HLSL. They are neither parsed nor checked. */
    bool takes_direct3d_9;       /* Its semantics, and assignments to uniforms. */
    bool packs_signatures;
    Denormals denormals; /* Of 32-bit floats. */
    uint32_t optimization_level;
    bool omits_line_directives; /* From generated source code. */

    uint32_t default_space; /* Of resources that state none. */
    bool has_default_space;
    VulkanOptions vulkan;
    GlslOptions glsl;
    SlangOptions slang;
    CudaOptions cuda;
    DxilOptions dxil;
} Options;

/* What the entry point is renamed to in SPIR-V, or NULL. */
static inline const char *vulkan_entry_name(const Options *options, uint32_t entry_point_count) {
    bool is_main = options->language == LANGUAGE_SLANG && !options->vulkan.keeps_entry_name && entry_point_count == 1;
    return options->vulkan.entry_name ? options->vulkan.entry_name : is_main ? "main" : NULL;
}

#endif
