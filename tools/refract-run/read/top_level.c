/* The file as a whole, and the keys Shaders, DispatchParameters and Results. */
#include "read/reader.h"

static SpecializationConstant read_constant(Reader *reader, Node node) {
    (void)reader;
    expect_keys(node, "ConstantID Type Value");
    const Format *format = read_format(field(node, "Type"));
    return (SpecializationConstant){read_number(field(node, "ConstantID"), 0, UINT32_MAX), format,
                                    read_bits(field(node, "Value"), format)};
}

static Shader read_shader(Reader *reader, Node node) {
    expect_keys(node, "Stage Entry SpecializationConstants");
    Node entry = field(node, "Entry"), constants = field(node, "SpecializationConstants");
    Shader shader = {.label = {read_text(entry), entry.place},
                     .stage = READ_CHOICE(field(node, "Stage"), shader_stages)};
    if (shader_stages[shader.stage].kind != PIPELINE_RAY_TRACING && pipeline_shader(reader->pipeline, shader.stage))
        refuse_at(node.place, "the pipeline already has a %s shader", shader_stages[shader.stage].name);
    READ_EACH(reader, constants, shader.constants, read_constant);
    ARRAY_EACH (index, shader.constants)
        for (uint32_t earlier = 0; earlier < index; earlier++)
            if (shader.constants.items[earlier].id == shader.constants.items[index].id)
                refuse_at(list_item(constants, index).place, "this 'ConstantID' already has a value");
    return shader;
}

/* The shader that decides what kind of pipeline this is. */
static const Shader *leading_shader(const Pipeline *pipeline, Place place) {
    static const ShaderStage stages[] = {SHADER_COMPUTE, SHADER_VERTEX, SHADER_MESH, SHADER_RAY_GENERATION};
    for (size_t index = 0; index < COUNT_OF(stages); index++) {
        const Shader *shader = pipeline_shader(pipeline, stages[index]);
        if (shader)
            return shader;
    }
    refuse_at(place, "a pipeline needs a Compute, Vertex, Mesh or RayGeneration shader");
}

static void read_shaders(Reader *reader) {
    Pipeline *pipeline = reader->pipeline;
    Node list = required(field(reader->root, "Shaders"));
    READ_EACH(reader, list, pipeline->shaders, read_shader);
    const ShaderStageInfo *leader = &shader_stages[leading_shader(pipeline, list.place)->stage];
    pipeline->kind = leader->kind;
    ARRAY_EACH (index, pipeline->shaders) {
        ShaderStage stage = pipeline->shaders.items[index].stage;
        if (shader_stages[stage].kind != pipeline->kind && !(stage == SHADER_PIXEL && pipeline->kind == PIPELINE_MESH))
            refuse_at(list_item(list, index).place, "the stages %s and %s cannot share a pipeline", leader->name,
                      shader_stages[stage].name);
    }
}

static void read_groups(Pipeline *pipeline, Node parameters) {
    expect_keys(parameters, "DispatchGroupCount VertexCount");
    Node list = field(parameters, "DispatchGroupCount");
    if (is_present(list) && list_length(list) != 3)
        refuse_at(list.place, "'DispatchGroupCount' takes three numbers");
    for (uint32_t axis = 0; axis < 3; axis++) {
        pipeline->groups[axis] = is_present(list) ? read_number(list_item(list, axis), 0, UINT32_MAX) : 1;
        if (pipeline->kind == PIPELINE_RASTER && pipeline->groups[axis] != 1)
            refuse_key(list, "a Compute, Mesh or RayGeneration shader");
    }
}

static double read_tolerance(Node node) {
    const Format *format = &formats[DATA_FLOAT64];
    return format_value(format, read_bits(node, format));
}

static void read_tolerances(Node node, Result *result) {
    static const char *const modes[] = {"Any", "FTZ", "Preserve"};
    const Format *format = result->actual->format, *other = result->expected->format;
    if (format->notation != NOTATION_FLOAT || other->notation != NOTATION_FLOAT || format->size != other->size)
        refuse_at(node.place, "this rule needs two buffers of one floating-point format");
    result->may_flush_denormals = READ_CHOICE_OR(field(node, "DenormMode"), modes, 0) == 0;
    if (result->rule == RULE_EPSILON) {
        result->epsilon = read_tolerance(field(node, "Epsilon"));
        return;
    }
    Node zero_tolerance = field(node, "ZeroTolerance");
    result->ulps = read_number(field(node, "ULPT"), 0, UINT32_MAX);
    result->zero_tolerance = is_present(zero_tolerance) ? read_tolerance(zero_tolerance) : 0;
}

static Result read_result(Reader *reader, Node node) {
    static const struct {
        const char *name, *keys;
    } rules[] = {
        [RULE_EXACT] = {"BufferExact", "Result Rule Actual Expected"},
        [RULE_ULP] = {"BufferFloatULP", "Result Rule Actual Expected ULPT ZeroTolerance DenormMode"},
        [RULE_EPSILON] = {"BufferFloatEpsilon", "Result Rule Actual Expected Epsilon DenormMode"},
    };
    Result result = {.rule = READ_CHOICE(field(node, "Rule"), rules)};
    expect_keys(node, rules[result.rule].keys);
    result.label = (Label){read_text(field(node, "Result")), node.place};
    result.actual = read_buffer_name(reader, field(node, "Actual"));
    result.expected = read_buffer_name(reader, field(node, "Expected"));
    if (result.rule != RULE_EXACT)
        read_tolerances(node, &result);
    return result;
}

Pipeline *read_pipeline(Arena *arena, const char *path) {
    Reader reader = {arena, NEW(arena, Pipeline), load_document(arena, path)};
    expect_keys(reader.root, "Shaders Buffers Samplers DescriptorSets PushConstants DispatchParameters Bindings "
                             "AccelerationStructures HitGroups ShaderBindingTable RayTracingPipelineConfig Results");
    read_shaders(&reader);
    read_groups(reader.pipeline, field(reader.root, "DispatchParameters"));
    read_buffers(&reader);
    read_acceleration_structures(&reader);
    read_resources(&reader);
    read_draw(&reader);
    read_shader_tables(&reader);
    READ_EACH(&reader, field(reader.root, "Results"), reader.pipeline->results, read_result);
    return reader.pipeline;
}
