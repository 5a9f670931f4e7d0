#include "pipeline.h"

/* After 6.6, a ray payload must have access qualifiers. */
const ShaderStageInfo shader_stages[SHADER_STAGE_COUNT] = {
    [SHADER_COMPUTE] = {"Compute", "cs_6_8", PIPELINE_COMPUTE},
    [SHADER_VERTEX] = {"Vertex", "vs_6_8", PIPELINE_RASTER},
    [SHADER_HULL] = {"Hull", "hs_6_8", PIPELINE_RASTER},
    [SHADER_DOMAIN] = {"Domain", "ds_6_8", PIPELINE_RASTER},
    [SHADER_GEOMETRY] = {"Geometry", "gs_6_8", PIPELINE_RASTER},
    [SHADER_PIXEL] = {"Pixel", "ps_6_8", PIPELINE_RASTER},
    [SHADER_AMPLIFICATION] = {"Amplification", "as_6_8", PIPELINE_MESH},
    [SHADER_MESH] = {"Mesh", "ms_6_8", PIPELINE_MESH},
    [SHADER_RAY_GENERATION] = {"RayGeneration", "lib_6_6", PIPELINE_RAY_TRACING},
    [SHADER_MISS] = {"Miss", "lib_6_6", PIPELINE_RAY_TRACING},
    [SHADER_CLOSEST_HIT] = {"ClosestHit", "lib_6_6", PIPELINE_RAY_TRACING},
    [SHADER_ANY_HIT] = {"AnyHit", "lib_6_6", PIPELINE_RAY_TRACING},
    [SHADER_INTERSECTION] = {"Intersection", "lib_6_6", PIPELINE_RAY_TRACING},
    [SHADER_CALLABLE] = {"Callable", "lib_6_6", PIPELINE_RAY_TRACING},
};

const void *find_named(const void *items, size_t item_size, uint32_t count, const char *name) {
    for (uint32_t index = 0; index < count; index++) {
        const Label *label = (const Label *)((const char *)items + index * item_size);
        if (strcmp(label->name, name) == 0)
            return label;
    }
    return NULL;
}

const Shader *pipeline_shader(const Pipeline *pipeline, ShaderStage stage) {
    ARRAY_EACH (index, pipeline->shaders)
        if (pipeline->shaders.items[index].stage == stage)
            return &pipeline->shaders.items[index];
    return NULL;
}

static uint32_t length_at_level(uint32_t length, uint32_t level) {
    return length >> level ? length >> level : 1;
}

Extent extent_at_level(Extent extent, Shape shape, uint32_t level) {
    return (Extent){length_at_level(extent.width, level), length_at_level(extent.height, level),
                    length_at_level(extent.depth, shape == SHAPE_3D ? level : 0), 1};
}
