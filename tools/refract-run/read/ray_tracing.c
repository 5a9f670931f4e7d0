/* The keys AccelerationStructures, HitGroups, ShaderBindingTable and RayTracingPipelineConfig. */
#include "read/reader.h"

#include <inttypes.h>

enum { MAX_24_BITS = (1 << 24) - 1, BOX_SIZE = 6 * sizeof(float), MAX_STRIDE = 1 << 16, MAX_RECURSION = 31 };

typedef struct NamedNumber {
    const char *name;
    uint32_t number;
} NamedNumber;

static Transform read_transform(Node list) {
    Transform transform = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
    if (is_present(list) && list_length(list) != COUNT_OF(transform.elements))
        refuse_at(list.place, "'Transform' takes three rows of four numbers, in one list");
    read_values(list, &formats[DATA_FLOAT32], (uint8_t *)transform.elements);
    return transform;
}

/* Builders trust their input, so a count that runs past its buffer has to be caught here. */
static uint32_t read_count(Node node, const Buffer *buffer, uint32_t stride, uint32_t size) {
    uint32_t count = read_number(node, 1, UINT32_MAX);
    if ((uint64_t)(count - 1) * stride + size > buffer->size)
        refuse_at(node.place, "'%s' runs past the end of '%s'", node.key, buffer->label.name);
    return count;
}

static void read_indices(const Reader *reader, Node node, Geometry *geometry) {
    static const NamedNumber index_formats[] = {{"Uint32", DATA_UINT32}, {"Uint16", DATA_UINT16}};
    Node name = field(node, "IndexBuffer");
    if (!is_present(name)) {
        refuse_key(field(node, "IndexFormat"), "an 'IndexBuffer'");
        refuse_key(field(node, "IndexCount"), "an 'IndexBuffer'");
        return;
    }
    const Format *format = &formats[index_formats[READ_CHOICE_OR(field(node, "IndexFormat"), index_formats, 0)].number];
    geometry->indices = read_buffer_name(reader, name);
    geometry->index_size = format->size;
    geometry->index_count = read_count(field(node, "IndexCount"), geometry->indices, format->size, format->size);
    for (uint32_t index = 0; index < geometry->index_count; index++) {
        uint64_t vertex = format_load(format, geometry->indices->bytes, index);
        if (vertex >= geometry->count)
            refuse_at(name.place, "'%s' holds the index %" PRIu64 ", but 'VertexCount' is %u", name.text, vertex,
                      geometry->count);
    }
}

static Geometry read_triangles(Reader *reader, Node node) {
    static const NamedNumber channels[] = {{"RGB32Float", 3}, {"RG32Float", 2}};
    expect_keys(node, "VertexBuffer VertexFormat VertexStride VertexCount IndexBuffer IndexFormat IndexCount "
                      "Transform Opaque");
    Geometry geometry = {
        .buffer = read_buffer_name(reader, field(node, "VertexBuffer")),
        .vertex_channels = channels[READ_CHOICE_OR(field(node, "VertexFormat"), channels, 0)].number,
        .stride = read_number_or(field(node, "VertexStride"), 0, MAX_STRIDE, 3 * sizeof(float)),
        .transform = read_transform(field(node, "Transform")),
        .is_opaque = read_flag(field(node, "Opaque"), true),
    };
    geometry.count = read_count(field(node, "VertexCount"), geometry.buffer, geometry.stride,
                                geometry.vertex_channels * sizeof(float));
    read_indices(reader, node, &geometry);
    return geometry;
}

static Geometry read_boxes(Reader *reader, Node node) {
    expect_keys(node, "AABBBuffer AABBCount AABBStride Opaque");
    Geometry geometry = {
        .buffer = read_buffer_name(reader, field(node, "AABBBuffer")),
        .stride = read_number_or(field(node, "AABBStride"), 0, MAX_STRIDE, BOX_SIZE),
        .is_opaque = read_flag(field(node, "Opaque"), true),
    };
    geometry.count = read_count(field(node, "AABBCount"), geometry.buffer, geometry.stride, BOX_SIZE);
    return geometry;
}

static BottomLevel read_bottom_level(Reader *reader, Node node) {
    expect_keys(node, "Name Triangles AABBs");
    Node triangles = field(node, "Triangles"), boxes = field(node, "AABBs");
    BottomLevel level = {.label = READ_NEW_LABEL(node, reader->pipeline->bottom_levels),
                         .has_boxes = list_length(boxes) > 0};
    if (level.has_boxes == (list_length(triangles) > 0))
        refuse_at(node.place, "a BLAS holds either 'Triangles' or 'AABBs'");
    READ_EACH(reader, triangles, level.geometries, read_triangles);
    READ_EACH(reader, boxes, level.geometries, read_boxes);
    return level;
}

static Instance read_instance(Reader *reader, Node node) {
    static const char *const flag_bits[] = {"TriangleCullDisable", "TriangleFrontCounterclockwise", "ForceOpaque",
                                            "ForceNonOpaque"};
    expect_keys(node, "BLAS Transform InstanceID InstanceMask InstanceContributionToHitGroupIndex InstanceFlags");
    Instance instance = {
        .bottom_level = READ_REFERENCE(field(node, "BLAS"), reader->pipeline->bottom_levels, "BLAS"),
        .transform = read_transform(field(node, "Transform")),
        .id = read_number_or(field(node, "InstanceID"), 0, MAX_24_BITS, 0),
        .mask = read_number_or(field(node, "InstanceMask"), 0, UINT8_MAX, UINT8_MAX),
        .hit_group_offset = read_number_or(field(node, "InstanceContributionToHitGroupIndex"), 0, MAX_24_BITS, 0),
    };
    Node flags = field(node, "InstanceFlags");
    for (uint32_t index = 0; index < list_length(flags); index++)
        instance.flags |= 1u << READ_CHOICE(list_item(flags, index), flag_bits);
    return instance;
}

static Scene read_scene(Reader *reader, Node list) {
    Scene scene = {0};
    READ_EACH(reader, list, scene.instances, read_instance);
    return scene;
}

static TopLevel read_top_level(Reader *reader, Node node) {
    expect_keys(node, "Name ArraySize Instances");
    TopLevel level = {.label = READ_NEW_LABEL(node, reader->pipeline->top_levels)};
    Node instances = required(field(node, "Instances"));
    uint32_t array_size = read_number_or(field(node, "ArraySize"), 1, UINT32_MAX, 1);
    if (array_size == 1)
        ARRAY_PUSH(reader->arena, level.scenes, read_scene(reader, instances));
    else if (list_length(instances) == array_size)
        READ_EACH(reader, instances, level.scenes, read_scene);
    else
        refuse_at(instances.place, "expected %u lists of instances, as 'ArraySize' says", array_size);
    return level;
}

void read_acceleration_structures(Reader *reader) {
    Node node = field(reader->root, "AccelerationStructures");
    expect_keys(node, "BLAS TLAS");
    READ_EACH(reader, field(node, "BLAS"), reader->pipeline->bottom_levels, read_bottom_level);
    READ_EACH(reader, field(node, "TLAS"), reader->pipeline->top_levels, read_top_level);
}

static const Shader *read_shader_name(const Reader *reader, Node name, ShaderStage stage) {
    if (!is_present(name))
        return NULL;
    const Shader *shader = READ_REFERENCE(name, reader->pipeline->shaders, "shader");
    if (shader->stage != stage)
        refuse_at(name.place, "the stage of '%s' is not %s", name.text, shader_stages[stage].name);
    return shader;
}

static HitGroup read_hit_group(Reader *reader, Node node) {
    static const char *const types[] = {"Triangles", "Procedural"};
    expect_keys(node, "Name Type ClosestHit AnyHit Intersection");
    HitGroup group = {
        .label = READ_NEW_LABEL(node, reader->pipeline->hit_groups),
        .closest_hit = read_shader_name(reader, field(node, "ClosestHit"), SHADER_CLOSEST_HIT),
        .any_hit = read_shader_name(reader, field(node, "AnyHit"), SHADER_ANY_HIT),
        .intersection = read_shader_name(reader, field(node, "Intersection"), SHADER_INTERSECTION),
    };
    uint32_t is_procedural = group.intersection != NULL;
    if (READ_CHOICE_OR(field(node, "Type"), types, is_procedural) != is_procedural)
        refuse_at(node.place, "a hit group has an 'Intersection' exactly when its type is Procedural");
    return group;
}

static void read_record(Reader *reader, Node node, uint32_t table) {
    static const ShaderStage stages[TABLE_COUNT] = {
        [TABLE_RAY_GENERATION] = SHADER_RAY_GENERATION, [TABLE_MISS] = SHADER_MISS, [TABLE_CALLABLE] = SHADER_CALLABLE};
    expect_keys(node, "ShaderName LocalRootData");
    Node name = required(field(node, "ShaderName")), data = field(node, "LocalRootData");
    uint8_t *bytes = arena_allocate(reader->arena, list_length(data));
    read_values(data, &formats[DATA_HEX8], bytes);
    ShaderRecord record = {.data = bytes, .data_size = list_length(data)};
    if (table == TABLE_HIT_GROUP)
        record.hit_group = READ_REFERENCE(name, reader->pipeline->hit_groups, "hit group");
    else
        record.shader = read_shader_name(reader, name, stages[table]);
    ARRAY_PUSH(reader->arena, reader->pipeline->tables[table].records, record);
}

void read_shader_tables(Reader *reader) {
    static const char *const keys[TABLE_COUNT] = {
        [TABLE_MISS] = "Miss", [TABLE_HIT_GROUP] = "HitGroup", [TABLE_CALLABLE] = "Callable"};
    Pipeline *pipeline = reader->pipeline;
    Node groups = field(reader->root, "HitGroups"), tables = field(reader->root, "ShaderBindingTable");
    Node configuration = field(reader->root, "RayTracingPipelineConfig");
    if (pipeline->kind != PIPELINE_RAY_TRACING) {
        refuse_key(groups, "a RayGeneration shader");
        refuse_key(tables, "a RayGeneration shader");
        refuse_key(configuration, "a RayGeneration shader");
        return;
    }
    /* The two sizes are for devices that cannot take them from the shaders. */
    expect_keys(configuration, "MaxTraceRecursionDepth MaxPayloadSizeInBytes MaxAttributeSizeInBytes");
    pipeline->max_recursion = read_number_or(field(configuration, "MaxTraceRecursionDepth"), 0, MAX_RECURSION, 1);
    READ_EACH(reader, groups, pipeline->hit_groups, read_hit_group);
    expect_keys(required(tables), "RayGen Miss HitGroup Callable");
    read_record(reader, required(field(tables, "RayGen")), TABLE_RAY_GENERATION);
    for (uint32_t table = TABLE_MISS; table < TABLE_COUNT; table++) {
        Node records = field(tables, keys[table]);
        for (uint32_t index = 0; index < list_length(records); index++)
            read_record(reader, list_item(records, index), table);
    }
}
