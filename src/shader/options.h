/* What a compile was asked to do, with every default filled in. src/driver makes it from the arguments. */
#ifndef SHADER_OPTIONS_H
#define SHADER_OPTIONS_H

#include "base/array.h"
#include "shader/stage.h"

typedef enum Target { TARGET_DXIL, TARGET_SPIRV } Target;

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

typedef struct VulkanOptions {
    uint32_t spirv_version; /* As in a module's header: 0x10300 is 1.3. */
    BufferLayout layout;
} VulkanOptions;

typedef struct Options {
    Target target;

    /* With a name, that function is the entry point, and `stage`, if it is STAGE_NONE, comes from its attribute.
     * Without one, every function marked [shader("...")] is. */
    const char *entry;
    Stage stage;
    bool is_library; /* A lib_6_x profile: exported functions are compiled too. */
    uint32_t shader_model;

    StringList defines; /* NAME or NAME=VALUE. */
    StringList include_folders;

    HlslVersion hlsl_version;
    bool has_16_bit_types;
    bool is_row_major_by_default;
    bool is_ieee_strict;
    uint32_t optimization_level;

    VulkanOptions vulkan;
} Options;

#endif
