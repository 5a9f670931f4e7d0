/* What a pipeline file says, with its names resolved and its sizes checked. It knows of no device: a device takes a
 * pipeline and the code of its shaders, and leaves what they wrote in the buffers. */
#ifndef RUN_PIPELINE_H
#define RUN_PIPELINE_H

#include "base/array.h"
#include "fail.h"
#include "format.h"

#define NOT_GIVEN UINT32_MAX

/* Starts everything that the file can refer to by name. */
typedef struct Label {
    const char *name;
    Place place;
} Label;

typedef enum PipelineKind { PIPELINE_COMPUTE, PIPELINE_RASTER, PIPELINE_MESH, PIPELINE_RAY_TRACING } PipelineKind;

typedef enum ShaderStage {
    SHADER_COMPUTE,
    SHADER_VERTEX,
    SHADER_HULL,
    SHADER_DOMAIN,
    SHADER_GEOMETRY,
    SHADER_PIXEL,
    SHADER_AMPLIFICATION,
    SHADER_MESH,
    SHADER_RAY_GENERATION,
    SHADER_MISS,
    SHADER_CLOSEST_HIT,
    SHADER_ANY_HIT,
    SHADER_INTERSECTION,
    SHADER_CALLABLE,
    SHADER_STAGE_COUNT
} ShaderStage;

typedef struct ShaderStageInfo {
    const char *name;
    const char *profile; /* For compiling source. */
    PipelineKind kind;   /* A pixel shader may follow a mesh shader too. */
} ShaderStageInfo;

extern const ShaderStageInfo shader_stages[SHADER_STAGE_COUNT];

typedef struct SpecializationConstant {
    uint32_t id;
    const Format *format;
    uint64_t bits;
} SpecializationConstant;

typedef struct Shader {
    Label label; /* The name of the entry point. */
    ShaderStage stage;
    Array(SpecializationConstant) constants;
} Shader;

/* What a device runs for one shader. */
typedef struct Code {
    const char *path;
    const void *bytes; /* Aligned for words. */
    size_t size;
    const char *reflection, *reflection_path; /* JSON, for C and CUDA. */
} Code;

/* All zero unless the buffer is an image. Its levels follow each other, and each holds all its layers. */
typedef struct Extent {
    uint32_t width, height, depth; /* The depth counts layers, unless the texture has three dimensions. */
    uint32_t levels;
} Extent;

typedef struct Buffer {
    Label label;
    const Format *format;
    uint32_t channels;
    uint32_t stride;     /* Of a structure, or 0. */
    uint32_t array_size; /* An array of resources has a part of `size` bytes for each. */
    uint32_t size;
    uint8_t *bytes;
    Extent extent;
    Array(uint32_t) pointees; /* The buffers, by index, whose addresses replace its first 64-bit values. */
} Buffer;

typedef enum Filter { FILTER_NEAREST, FILTER_LINEAR } Filter;
typedef enum Address { ADDRESS_REPEAT, ADDRESS_MIRROR, ADDRESS_CLAMP, ADDRESS_BORDER, ADDRESS_MIRROR_ONCE } Address;

/* A sum of the outcomes for which a comparison holds. */
typedef enum Comparison { COMPARE_NEVER = 0, COMPARE_LESS = 1, COMPARE_EQUAL = 2, COMPARE_GREATER = 4 } Comparison;

typedef struct Sampler {
    Label label;
    Filter min_filter, mag_filter, mip_filter;
    Address address;
    float min_lod, max_lod, lod_bias;
    Comparison comparison; /* COMPARE_NEVER unless it is a comparison sampler. */
} Sampler;

/* The first three rows of a matrix that has positions as columns. */
typedef struct Transform {
    float elements[12];
} Transform;

/* Triangles or boxes. */
typedef struct Geometry {
    const Buffer *buffer;
    uint32_t count, stride; /* Of vertices or boxes. */
    uint32_t vertex_channels;
    const Buffer *indices; /* Or NULL. */
    uint32_t index_count, index_size;
    Transform transform;
    bool is_opaque;
} Geometry;

typedef struct BottomLevel {
    Label label;
    bool has_boxes;
    Array(Geometry) geometries;
} BottomLevel;

typedef struct Instance {
    const BottomLevel *bottom_level;
    Transform transform;
    uint32_t id, mask, hit_group_offset;
    uint32_t flags; /* As Direct3D and Vulkan both number them. */
} Instance;

typedef struct Scene {
    Array(Instance) instances;
} Scene;

typedef struct TopLevel {
    Label label;
    Array(Scene) scenes; /* One for each element of an array of resources. */
} TopLevel;

typedef enum Storage {
    STORAGE_RAW,
    STORAGE_CONSTANTS,
    STORAGE_TEXELS,
    STORAGE_TEXTURE,
    STORAGE_SAMPLED_TEXTURE, /* A texture and a sampler in one. */
    STORAGE_SAMPLER,
    STORAGE_ACCELERATION_STRUCTURE
} Storage;

typedef enum Shape {
    SHAPE_NONE,
    SHAPE_1D,
    SHAPE_1D_ARRAY,
    SHAPE_2D,
    SHAPE_2D_ARRAY,
    SHAPE_3D,
    SHAPE_CUBE,
    SHAPE_CUBE_ARRAY
} Shape;

typedef struct ResourceKind {
    const char *name;
    Storage storage;
    Shape shape;
    bool is_writable;
} ResourceKind;

typedef struct Resource {
    Place place;
    const ResourceKind *kind;
    const Buffer *buffer; /* Its kind says which of these three it has. */
    const Sampler *sampler;
    const TopLevel *top_level;
    uint32_t array_size;
    bool has_counter;
    uint32_t set, binding, counter_binding; /* Either binding may be NOT_GIVEN. */
    uint32_t register_number, space;        /* Or NOT_GIVEN. */
} Resource;

typedef enum Topology { TOPOLOGY_POINTS, TOPOLOGY_LINES, TOPOLOGY_TRIANGLES, TOPOLOGY_PATCHES } Topology;

/* Its location is its index. */
typedef struct VertexAttribute {
    Place place;
    const Format *format;
    uint32_t channels, offset;
} VertexAttribute;

typedef struct Draw {
    const Buffer *target;
    const Buffer *vertices; /* Or NULL. */
    Array(VertexAttribute) attributes;
    uint32_t vertex_count, vertex_stride;
    Topology topology;
    uint32_t control_points;
} Draw;

/* Any of its shaders may be NULL. It is procedural if it has an intersection shader. */
typedef struct HitGroup {
    Label label;
    const Shader *closest_hit, *any_hit, *intersection;
} HitGroup;

typedef struct ShaderRecord {
    const Shader *shader; /* It has one of these two. */
    const HitGroup *hit_group;
    const uint8_t *data;
    uint32_t data_size;
} ShaderRecord;

typedef struct ShaderTable {
    Array(ShaderRecord) records;
} ShaderTable;

enum { TABLE_RAY_GENERATION, TABLE_MISS, TABLE_HIT_GROUP, TABLE_CALLABLE, TABLE_COUNT };

typedef enum Rule { RULE_EXACT, RULE_ULP, RULE_EPSILON } Rule;

typedef struct Result {
    Label label;
    const Buffer *actual, *expected;
    Rule rule;
    uint32_t ulps;
    double epsilon, zero_tolerance;
    bool may_flush_denormals;
} Result;

enum { MAX_PUSH_CONSTANT_BYTES = 256 };

typedef struct Pipeline {
    PipelineKind kind;
    Array(Shader) shaders;
    Array(Buffer) buffers;
    Array(Sampler) samplers;
    Array(BottomLevel) bottom_levels;
    Array(TopLevel) top_levels;
    Array(Resource) resources;
    uint32_t set_count;
    uint8_t push_constants[MAX_PUSH_CONSTANT_BYTES];
    uint32_t push_constant_size;
    uint32_t groups[3]; /* Of threads, or of rays. */
    Draw draw;
    Array(HitGroup) hit_groups;
    ShaderTable tables[TABLE_COUNT];
    uint32_t max_recursion;
    Array(Result) results;
} Pipeline;

/* Fails, with a place, on anything that it does not understand. */
Pipeline *read_pipeline(Arena *arena, const char *path);

/* The item of that name in an array of things that start with a Label, or NULL. */
#define FIND_NAMED(array, name) find_named((array).items, sizeof *(array).items, (array).count, name)
const void *find_named(const void *items, size_t item_size, uint32_t count, const char *name);

const Shader *pipeline_shader(const Pipeline *pipeline, ShaderStage stage);

static inline uint32_t buffer_texel_size(const Buffer *buffer) {
    return buffer->format->size * buffer->channels;
}

Extent extent_at_level(Extent extent, Shape shape, uint32_t level);

#endif
