/* The keys Samplers, DescriptorSets and PushConstants. */
#include "read/reader.h"

#include <float.h>

enum { MAX_BINDING = 65535 };

static const ResourceKind resource_kinds[] = {
    {"StructuredBuffer", STORAGE_RAW, SHAPE_NONE, false},
    {"RWStructuredBuffer", STORAGE_RAW, SHAPE_NONE, true},
    {"ByteAddressBuffer", STORAGE_RAW, SHAPE_NONE, false},
    {"RWByteAddressBuffer", STORAGE_RAW, SHAPE_NONE, true},
    {"ConstantBuffer", STORAGE_CONSTANTS, SHAPE_NONE, false},
    {"Buffer", STORAGE_TEXELS, SHAPE_NONE, false},
    {"RWBuffer", STORAGE_TEXELS, SHAPE_NONE, true},
    {"Texture1D", STORAGE_TEXTURE, SHAPE_1D, false},
    {"RWTexture1D", STORAGE_TEXTURE, SHAPE_1D, true},
    {"Texture1DArray", STORAGE_TEXTURE, SHAPE_1D_ARRAY, false},
    {"RWTexture1DArray", STORAGE_TEXTURE, SHAPE_1D_ARRAY, true},
    {"Texture2D", STORAGE_TEXTURE, SHAPE_2D, false},
    {"RWTexture2D", STORAGE_TEXTURE, SHAPE_2D, true},
    {"Texture2DArray", STORAGE_TEXTURE, SHAPE_2D_ARRAY, false},
    {"RWTexture2DArray", STORAGE_TEXTURE, SHAPE_2D_ARRAY, true},
    {"Texture3D", STORAGE_TEXTURE, SHAPE_3D, false},
    {"RWTexture3D", STORAGE_TEXTURE, SHAPE_3D, true},
    {"TextureCube", STORAGE_TEXTURE, SHAPE_CUBE, false},
    {"TextureCubeArray", STORAGE_TEXTURE, SHAPE_CUBE_ARRAY, false},
    {"SampledTexture2D", STORAGE_SAMPLED_TEXTURE, SHAPE_2D, false},
    {"Sampler", STORAGE_SAMPLER, SHAPE_NONE, false},
    {"AccelerationStructure", STORAGE_ACCELERATION_STRUCTURE, SHAPE_NONE, false},
};

static Sampler read_sampler(Reader *reader, Node node) {
    static const char *const kinds[] = {"Sampler", "SamplerComparison"};
    static const char *const filters[] = {[FILTER_NEAREST] = "Nearest", [FILTER_LINEAR] = "Linear"};
    static const char *const addresses[] = {[ADDRESS_REPEAT] = "Repeat",
                                            [ADDRESS_MIRROR] = "Mirror",
                                            [ADDRESS_CLAMP] = "Clamp",
                                            [ADDRESS_BORDER] = "Border",
                                            [ADDRESS_MIRROR_ONCE] = "MirrorOnce"};
    static const char *const comparisons[] = {"Never",   "Less",     "Equal",        "LessEqual",
                                              "Greater", "NotEqual", "GreaterEqual", "Always"};
    expect_keys(node, "Name Kind MinFilter MagFilter MipFilter Address MinLOD MaxLOD MipLODBias ComparisonOp");
    Sampler sampler = {
        .label = READ_NEW_LABEL(node, reader->pipeline->samplers),
        .min_filter = READ_CHOICE_OR(field(node, "MinFilter"), filters, FILTER_LINEAR),
        .mag_filter = READ_CHOICE_OR(field(node, "MagFilter"), filters, FILTER_LINEAR),
        .mip_filter = READ_CHOICE_OR(field(node, "MipFilter"), filters, FILTER_NEAREST),
        .address = READ_CHOICE_OR(field(node, "Address"), addresses, ADDRESS_CLAMP),
        .min_lod = read_float_or(field(node, "MinLOD"), 0),
        .max_lod = read_float_or(field(node, "MaxLOD"), FLT_MAX),
        .lod_bias = read_float_or(field(node, "MipLODBias"), 0),
        .comparison = READ_CHOICE_OR(field(node, "ComparisonOp"), comparisons, COMPARE_NEVER),
    };
    uint32_t compares = sampler.comparison != COMPARE_NEVER;
    if (READ_CHOICE_OR(field(node, "Kind"), kinds, compares) != compares)
        refuse_at(node.place, "a sampler has a 'ComparisonOp' exactly when its kind is SamplerComparison");
    return sampler;
}

static void read_contents(const Reader *reader, Node name, Resource *resource) {
    Storage storage = resource->kind->storage;
    resource->array_size = 1;
    if (storage == STORAGE_SAMPLER || storage == STORAGE_SAMPLED_TEXTURE)
        resource->sampler = READ_REFERENCE(name, reader->pipeline->samplers, "sampler");
    if (storage == STORAGE_ACCELERATION_STRUCTURE) {
        resource->top_level = READ_REFERENCE(name, reader->pipeline->top_levels, "TLAS");
        resource->array_size = resource->top_level->scenes.count;
    } else if (storage != STORAGE_SAMPLER) {
        resource->buffer = read_buffer_name(reader, name);
        resource->array_size = resource->buffer->array_size;
        if (resource->kind->shape != SHAPE_NONE)
            check_image(resource->buffer, resource->kind->shape);
    }
}

static Resource read_resource(Reader *reader, Node node) {
    Node vulkan = field(node, "VulkanBinding"), directx = field(node, "DirectXBinding");
    expect_keys(node, "Name Kind HasCounter DirectXBinding VulkanBinding");
    expect_keys(vulkan, "Binding CounterBinding");
    expect_keys(directx, "Register Space");
    Resource resource = {
        .place = node.place,
        .kind = &resource_kinds[READ_CHOICE(field(node, "Kind"), resource_kinds)],
        .has_counter = read_flag(field(node, "HasCounter"), false),
        .set = reader->pipeline->set_count,
        .binding = read_number_or(field(vulkan, "Binding"), 0, MAX_BINDING, NOT_GIVEN),
        .counter_binding = read_number_or(field(vulkan, "CounterBinding"), 0, MAX_BINDING, NOT_GIVEN),
        .register_number = read_number_or(field(directx, "Register"), 0, UINT32_MAX, NOT_GIVEN),
        .space = read_number_or(field(directx, "Space"), 0, UINT32_MAX, NOT_GIVEN),
    };
    read_contents(reader, field(node, "Name"), &resource);
    return resource;
}

/* All stages see one block, so a byte that two of them give must have one value. */
static void read_push_constant(Pipeline *pipeline, Node node, bool *is_given) {
    expect_keys(node, "Format Offset Data");
    const Format *format = read_format(field(node, "Format"));
    Node data = required(field(node, "Data"));
    uint32_t offset = read_number(field(node, "Offset"), 0, MAX_PUSH_CONSTANT_BYTES);
    if (list_length(data) > (MAX_PUSH_CONSTANT_BYTES - offset) / format->size)
        refuse_at(data.place, "push constants end after %d bytes", MAX_PUSH_CONSTANT_BYTES);
    uint8_t bytes[MAX_PUSH_CONSTANT_BYTES];
    read_values(data, format, bytes + offset);
    uint32_t end = offset + list_length(data) * format->size;
    for (uint32_t index = offset; index < end; index++) {
        if (is_given[index] && pipeline->push_constants[index] != bytes[index])
            refuse_at(node.place, "byte %u of the push constants already has another value", index);
        is_given[index] = true;
        pipeline->push_constants[index] = bytes[index];
    }
    if (end > pipeline->push_constant_size)
        pipeline->push_constant_size = (end + 3) & ~3u;
}

static void read_push_constants(Pipeline *pipeline, Node blocks) {
    bool is_given[MAX_PUSH_CONSTANT_BYTES] = {0};
    for (uint32_t index = 0; index < list_length(blocks); index++) {
        Node block = list_item(blocks, index);
        expect_keys(block, "Stage Values");
        Node stage = field(block, "Stage"), values = required(field(block, "Values"));
        if (!pipeline_shader(pipeline, READ_CHOICE(stage, shader_stages)))
            refuse_at(stage.place, "the pipeline has no %s shader", stage.text);
        for (uint32_t value = 0; value < list_length(values); value++)
            read_push_constant(pipeline, list_item(values, value), is_given);
    }
}

void read_resources(Reader *reader) {
    Pipeline *pipeline = reader->pipeline;
    READ_EACH(reader, field(reader->root, "Samplers"), pipeline->samplers, read_sampler);
    Node sets = field(reader->root, "DescriptorSets");
    for (; pipeline->set_count < list_length(sets); pipeline->set_count++) {
        Node set = list_item(sets, pipeline->set_count);
        expect_keys(set, "Resources");
        READ_EACH(reader, field(set, "Resources"), pipeline->resources, read_resource);
    }
    read_push_constants(pipeline, field(reader->root, "PushConstants"));
}
