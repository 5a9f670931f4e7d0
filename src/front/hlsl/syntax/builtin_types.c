#include "front/hlsl/syntax/builtin_types.h"

const ComponentInfo component_info[COMPONENT_COUNT] = {
#define X(identifier, name, scalar, rank) {name, SCALAR_##scalar, rank},
    COMPONENTS(X)
#undef X
};

static const struct {
    const char *name;
    Component component;
} component_aliases[] = {
    {"dword", COMPONENT_UINT},      {"int32_t", COMPONENT_INT},      {"uint32_t", COMPONENT_UINT},
    {"float32_t", COMPONENT_FLOAT}, {"float64_t", COMPONENT_DOUBLE},
};

static bool is_dimension(char character) {
    return character >= '1' && character <= '4';
}

static bool read_dimensions(const char *text, const char *prefix, Component component, NumericName *numeric) {
    const char *rest = *text == *prefix ? after_prefix(text, prefix) : NULL;
    if (!rest)
        return false;
    *numeric = (NumericName){.component = component};
    if (is_dimension(*rest))
        numeric->columns = (uint32_t)(*rest++ - '0');
    if (numeric->columns && rest[0] == 'x' && is_dimension(rest[1])) {
        numeric->rows = numeric->columns;
        numeric->columns = (uint32_t)(rest[1] - '0');
        rest += 2;
    }
    return !*rest;
}

bool read_numeric_name(const char *text, NumericName *numeric) {
    for (Component component = 0; component < COMPONENT_INT8; component++)
        if (read_dimensions(text, component_info[component].name, component, numeric))
            return true;
    for (size_t i = 0; i < COUNT_OF(component_aliases); i++)
        if (read_dimensions(text, component_aliases[i].name, component_aliases[i].component, numeric))
            return true;
    return false;
}

bool read_slang_numeric_name(const char *text, NumericName *numeric) {
    for (Component component = COMPONENT_INT8; component < COMPONENT_LITERAL_INT; component++)
        if (read_dimensions(text, component_info[component].name, component, numeric))
            return true;
    return false;
}

enum {
    RW = RESOURCE_WRITABLE,
    ORDERED = RESOURCE_WRITABLE | RESOURCE_RASTERIZER_ORDERED,
    ARRAY = RESOURCE_ARRAYED,
    MULTISAMPLED = RESOURCE_MULTISAMPLED
};

/* clang-format off */
#define ROW(name, kind, is_template) {name, BUILTIN_##kind, is_template, {0}, PRIMITIVE_NONE, 0}
#define RESOURCE(name, is_template, kind, shape, flags) \
    {name, BUILTIN_RESOURCE, is_template, {RESOURCE_##kind, SHAPE_##shape, ORDER_NONE, flags}, PRIMITIVE_NONE, 0}
#define WITH_WRITABLE(name, is_template, kind, shape, flags) \
    RESOURCE(name, is_template, kind, shape, flags), \
    RESOURCE("RW" name, is_template, kind, shape, (flags) | RW), \
    RESOURCE("RasterizerOrdered" name, is_template, kind, shape, (flags) | ORDERED)
#define TEXTURE(suffix, shape, flags) \
    WITH_WRITABLE("Texture" suffix, true, TEXTURE, shape, flags), \
    RESOURCE("SampledTexture" suffix, true, SAMPLED_TEXTURE, shape, flags)
#define STREAM(name, primitive) {name, BUILTIN_STREAM, true, {0}, PRIMITIVE_##primitive, 0}
#define NODE(name, flags) {name, BUILTIN_NODE, !((flags) & NODE_EMPTY), {0}, PRIMITIVE_NONE, flags}
#define NODE_RECORDS(name, flags) NODE(name, NODE_INPUT | (flags)), NODE("RW" name, NODE_INPUT | NODE_WRITABLE | (flags))

static const BuiltinType builtin_types[] = {
    ROW("void", VOID, false), ROW("auto", AUTO, false), ROW("string", STRING, false),
    ROW("vector", VECTOR, true), ROW("matrix", MATRIX, true),
    TEXTURE("2D", 2D, 0), TEXTURE("2DArray", 2D, ARRAY), TEXTURE("3D", 3D, 0),
    TEXTURE("1D", 1D, 0), TEXTURE("1DArray", 1D, ARRAY),
    TEXTURE("2DMS", 2D, MULTISAMPLED), TEXTURE("2DMSArray", 2D, MULTISAMPLED | ARRAY),
    RESOURCE("TextureCube", true, TEXTURE, CUBE, 0),
    RESOURCE("TextureCubeArray", true, TEXTURE, CUBE, ARRAY),
    RESOURCE("SampledTextureCUBE", true, SAMPLED_TEXTURE, CUBE, 0),
    RESOURCE("SampledTextureCUBEArray", true, SAMPLED_TEXTURE, CUBE, ARRAY),
    RESOURCE("SubpassInput", true, TEXTURE, SUBPASS, 0),
    RESOURCE("SubpassInputMS", true, TEXTURE, SUBPASS, MULTISAMPLED),
    RESOURCE("FeedbackTexture2D", true, FEEDBACK_TEXTURE, 2D, RW),
    RESOURCE("FeedbackTexture2DArray", true, FEEDBACK_TEXTURE, 2D, RW | ARRAY),
    RESOURCE("SamplerState", false, SAMPLER, 1D, 0),
    RESOURCE("sampler", false, SAMPLER, 1D, 0),
    RESOURCE("SamplerComparisonState", false, SAMPLER, 1D, RESOURCE_COMPARISON),
    WITH_WRITABLE("Buffer", true, TEXTURE, BUFFER, 0),
    WITH_WRITABLE("StructuredBuffer", true, STRUCTURED_BUFFER, 1D, 0),
    WITH_WRITABLE("ByteAddressBuffer", false, BYTE_BUFFER, 1D, 0),
    RESOURCE("AppendStructuredBuffer", true, STRUCTURED_BUFFER, 1D, RW | RESOURCE_APPEND),
    RESOURCE("ConsumeStructuredBuffer", true, STRUCTURED_BUFFER, 1D, RW | RESOURCE_CONSUME),
    RESOURCE("ConstantBuffer", true, CONSTANT_BUFFER, 1D, 0),
    RESOURCE("TextureBuffer", true, TEXTURE_BUFFER, 1D, 0),
    RESOURCE("RaytracingAccelerationStructure", false, ACCELERATION_STRUCTURE, 1D, 0),
    STREAM("PointStream", POINT), STREAM("LineStream", LINE), STREAM("TriangleStream", TRIANGLE),
    ROW("InputPatch", INPUT_PATCH, true), ROW("OutputPatch", OUTPUT_PATCH, true),
    ROW("RayQuery", RAY_QUERY, true), ROW("RayDesc", RAY_DESCRIPTION, false),
    ROW("BuiltInTriangleIntersectionAttributes", TRIANGLE_ATTRIBUTES, false),
    ROW("BuiltInTrianglePositions", TRIANGLE_POSITIONS, false), ROW("dx::HitObject", HIT_OBJECT, false),
    ROW("__builtin_LinAlgMatrix", ALGEBRA_MATRIX, true),
    NODE_RECORDS("DispatchNodeInputRecord", NODE_PER_DISPATCH), NODE_RECORDS("GroupNodeInputRecords", NODE_PER_GROUP),
    NODE_RECORDS("ThreadNodeInputRecord", NODE_PER_THREAD), NODE("EmptyNodeInput", NODE_INPUT | NODE_EMPTY),
    NODE("NodeOutput", NODE_OUTPUT | NODE_WRITABLE), NODE("NodeOutputArray", NODE_OUTPUT | NODE_WRITABLE | NODE_ARRAY),
    NODE("EmptyNodeOutput", NODE_OUTPUT | NODE_EMPTY), NODE("EmptyNodeOutputArray", NODE_OUTPUT | NODE_EMPTY | NODE_ARRAY),
    NODE("GroupNodeOutputRecords", NODE_OUTPUT | NODE_WRITABLE | NODE_PER_GROUP),
    NODE("ThreadNodeOutputRecords", NODE_OUTPUT | NODE_WRITABLE | NODE_PER_THREAD),
    ROW("RAYTRACING_PIPELINE_FLAG", FLAGS, false),
    ROW("RAY_FLAG", FLAGS, false), ROW("COMMITTED_STATUS", FLAGS, false), ROW("CANDIDATE_TYPE", FLAGS, false),
    ROW("RAYQUERY_FLAG", FLAGS, false), ROW("MEMORY_TYPE_FLAG", FLAGS, false),
    ROW("BARRIER_SEMANTIC_FLAG", FLAGS, false),
    ROW("BufferPointer", BUFFER_POINTER, true), ROW("SpirvType", SPIRV_TYPE, true),
    ROW("SpirvOpaqueType", SPIRV_OPAQUE_TYPE, true), ROW("integral_constant", SPIRV_CONSTANT, true),
    ROW("Literal", SPIRV_LITERAL, true), ROW("ext_result_id", SPIRV_RESULT, true),
    /* The source cannot spell these two. */
    ROW("descriptor heap", HEAP, false), ROW("heap element", HEAP_ITEM, false),
};

#define COMBINED(suffix, shape) \
    RESOURCE("Sampler" suffix, true, SAMPLED_TEXTURE, shape, 0), \
    RESOURCE("Sampler" suffix "Array", true, SAMPLED_TEXTURE, shape, ARRAY), \
    RESOURCE("Sampler" suffix "Shadow", true, SAMPLED_TEXTURE, shape, RESOURCE_COMPARISON), \
    RESOURCE("Sampler" suffix "ArrayShadow", true, SAMPLED_TEXTURE, shape, ARRAY | RESOURCE_COMPARISON)

static const BuiltinType slang_types[] = {
    RESOURCE("_Texture", true, TEXTURE, SUBPASS, 0), /* Its arguments choose another row. */
    RESOURCE("__RWTextureCube", true, TEXTURE, CUBE, RW), RESOURCE("__RWTextureCubeArray", true, TEXTURE, CUBE, RW | ARRAY),
    COMBINED("2D", 2D), COMBINED("Cube", CUBE), COMBINED("1D", 1D), RESOURCE("Sampler3D", true, SAMPLED_TEXTURE, 3D, 0),
    RESOURCE("Sampler2DMS", true, SAMPLED_TEXTURE, 2D, MULTISAMPLED),
    RESOURCE("Sampler2DMSArray", true, SAMPLED_TEXTURE, 2D, MULTISAMPLED | ARRAY),
};

const BuiltinType parameter_block_type = RESOURCE("ParameterBlock", true, CONSTANT_BUFFER, 1D, RESOURCE_PARAMETER_BLOCK);
/* clang-format on */

static const BuiltinType *find_row(const BuiltinType *rows, size_t count, const char *name) {
    for (const BuiltinType *type = rows; type < rows + count; type++)
        if (type->name[0] == name[0] && type->name[1] == name[1] && strcmp(type->name, name) == 0)
            return type;
    return NULL;
}

static const BuiltinType *find_texture_row(const BuiltinType *rows, size_t count, IrResource wanted) {
    for (const BuiltinType *type = rows; type < rows + count; type++)
        if (type->kind == BUILTIN_RESOURCE && type->resource.kind == wanted.kind &&
            type->resource.shape == wanted.shape && type->resource.flags == wanted.flags)
            return type;
    return NULL;
}

const BuiltinType *slang_texture_type(IrResource wanted) {
    const BuiltinType *own = find_texture_row(slang_types, COUNT_OF(slang_types), wanted);
    return own ? own : find_texture_row(builtin_types, COUNT_OF(builtin_types), wanted);
}

const BuiltinType *slang_builtin_type_named(const char *name) {
    return strcmp(name, parameter_block_type.name) == 0 ? &parameter_block_type
                                                        : find_row(slang_types, COUNT_OF(slang_types), name);
}

const BuiltinType *builtin_type_named(const char *name) {
    return find_row(builtin_types, COUNT_OF(builtin_types), name);
}
