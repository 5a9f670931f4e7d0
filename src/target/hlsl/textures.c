/* Operations on textures and buffers, as calls of their methods. */
#include "analysis/memory.h"
#include "target/hlsl/passes.h"
#include "target/text/pipeline.h"

typedef struct Method {
    IrBuilder *builder;
    Text pattern;
    IrValue *operands[16];
    uint32_t count;
} Method;

static Method start_method(IrBuilder *builder, IrValue *object, const char *name, const char *suffix) {
    Method method = {builder, {.arena = &builder->module->context->scratch}, {object}, 1};
    text_format(&method.pattern, "$0.%s%s(", name, suffix);
    return method;
}

static void pass(Method *method, IrValue *argument) {
    if (ir_is_absent(argument))
        return;
    text_format(&method->pattern, "%s$%x", method->count > 1 ? ", " : "", method->count);
    method->operands[method->count++] = argument;
}

static IrValue *call_method(Method *method, unsigned traits, const IrType *result) {
    text_append(&method->pattern, ")");
    return ir_call_native(method->builder, text_string(&method->pattern), traits, result, method->operands,
                          method->count);
}

/* The vector's components, and then the scalar up to that width. */
static IrValue *widen(IrBuilder *builder, IrValue *vector, IrValue *scalar, uint32_t width) {
    IrValue *components[4];
    if (ir_type_width(vector->type) == width)
        return vector;
    for (uint32_t i = 0; i < width; i++)
        components[i] = i < ir_type_width(vector->type) ? ir_extract(builder, vector, i) : scalar;
    return ir_construct(builder, ir_type_vector(builder->module, vector->type->scalar, width), components);
}

static bool has_slot(const IrValue *access, IrTextureOperand slot) {
    return !ir_is_absent(access->operands[slot]);
}

static bool has_four_offsets(const IrValue *access) {
    return access->operands[TEXTURE_OFFSET]->type->kind == IR_TYPE_ARRAY;
}

static bool compares_at_top_level(const IrValue *access) {
    const IrValue *level = access->operands[TEXTURE_LEVEL];
    return has_slot(access, TEXTURE_COMPARE) && level->op == IR_CONSTANT && !level->number;
}

static Method start_access(IrBuilder *builder, const IrValue *access) {
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    IrValue *texture = access->operands[TEXTURE_HANDLE];
    bool compares = has_slot(access, TEXTURE_COMPARE);
    if (access->op == IR_TEXTURE_LOAD)
        return start_method(builder, texture, texture->type->resource.shape == SHAPE_SUBPASS ? "Subpass" : "", "Load");
    if (access->op == IR_GATHER_RAW)
        return start_method(builder, texture, "Gather", "Raw");
    if (access->op == IR_GATHER)
        return start_method(builder, texture, compares ? "GatherCmp" : "Gather",
                            access->immediate || has_four_offsets(access) ? channels[access->immediate] : "");
    const char *suffix = compares_at_top_level(access)          ? "LevelZero"
                         : has_slot(access, TEXTURE_LEVEL)      ? "Level"
                         : has_slot(access, TEXTURE_BIAS)       ? "Bias"
                         : has_slot(access, TEXTURE_GRADIENT_X) ? "Grad"
                                                                : "";
    if (access->op != IR_WRITE_FEEDBACK)
        return start_method(builder, texture, compares ? "SampleCmp" : "Sample", suffix);
    Method method = start_method(builder, access->operands[TEXTURE_OPERAND_COUNT], "WriteSamplerFeedback", suffix);
    pass(&method, texture);
    return method;
}

static void pass_position(Method *method, const IrValue *access) {
    static const IrTextureOperand order[] = {TEXTURE_SAMPLER,    TEXTURE_COORDINATE, TEXTURE_SAMPLE,
                                             TEXTURE_COMPARE,    TEXTURE_LEVEL,      TEXTURE_BIAS,
                                             TEXTURE_GRADIENT_X, TEXTURE_GRADIENT_Y};
    IrValue *const *slots = access->operands;
    if (access->op == IR_TEXTURE_LOAD && has_slot(access, TEXTURE_LEVEL)) {
        IrValue *coordinate = slots[TEXTURE_COORDINATE];
        IrValue *level = ir_convert(method->builder, slots[TEXTURE_LEVEL], coordinate->type->scalar);
        pass(method, widen(method->builder, coordinate, level, ir_type_width(coordinate->type) + 1));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(order); i++)
        if (order[i] != TEXTURE_LEVEL || !compares_at_top_level(access))
            pass(method, slots[order[i]]);
}

/* An optional argument needs all those before it. */
static void pass_options(Method *method, const IrValue *access) {
    IrModule *module = method->builder->module;
    IrResource texture = access->operands[TEXTURE_HANDLE]->type->resource;
    IrValue *offset = access->operands[TEXTURE_OFFSET], *least_level = access->operands[TEXTURE_LEAST_LEVEL];
    bool is_sparse = access->flags & IR_FLAG_SPARSE;
    if (is_sparse && access->op == IR_SAMPLE && !has_slot(access, TEXTURE_LEVEL) && ir_is_absent(least_level))
        least_level = ir_constant(module, SCALAR_F32, 0);
    bool takes_offset = texture.shape < SHAPE_CUBE && !(texture.flags & RESOURCE_WRITABLE);
    if (takes_offset && ir_is_absent(offset) && (is_sparse || !ir_is_absent(least_level)))
        offset = ir_zero(module, ir_type_vector(module, SCALAR_I32, texture_dimensions(texture.shape)));
    for (uint32_t i = 0; i < (has_four_offsets(access) ? offset->type->count : 1); i++)
        pass(method, has_four_offsets(access) ? ir_extract(method->builder, offset, i) : offset);
    pass(method, least_level);
}

/* The IR gives four components, and HLSL as many as the texture is declared with. */
static IrValue *access_texture(IrBuilder *builder, const IrValue *access) {
    IrModule *module = builder->module;
    bool is_sparse = access->flags & IR_FLAG_SPARSE;
    const IrType *wanted = is_sparse ? access->type->fields[0].type : access->type;
    const IrType *texture = access->operands[TEXTURE_HANDLE]->type;
    bool is_whole = access->op == IR_GATHER || access->op == IR_GATHER_RAW || has_slot(access, TEXTURE_COMPARE);
    Method method = start_access(builder, access);
    pass_position(&method, access);
    pass_options(&method, access);
    IrValue *status = is_sparse ? hlsl_variable(builder, access->type->fields[1].type, "status") : module->absent;
    pass(&method, status);
    unsigned traits = is_sparse ? IR_TRAIT_READS | IR_TRAIT_WRITES : ir_op_info[access->op].traits;
    if (access->op == IR_SAMPLE && !ir_takes_derivatives(access))
        traits &= ~(unsigned)IR_TRAIT_CONVERGENT;
    IrValue *texel =
        call_method(&method, traits, is_whole ? wanted : ir_type_with_scalar(module, texture->element, wanted->scalar));
    texel = widen(builder, texel, ir_constant(module, wanted->scalar, 0), ir_type_width(wanted));
    return is_sparse ? ir_construct(builder, access->type, (IrValue *[]){texel, ir_load(builder, status)}) : texel;
}

static IrValue *write_feedback(IrBuilder *builder, const IrValue *access) {
    Method method = start_access(builder, access);
    pass_position(&method, access);
    pass(&method, access->operands[TEXTURE_LEAST_LEVEL]);
    return call_method(&method, ir_op_info[access->op].traits, access->type);
}

/* It loads again, for only a load has a status. */
static IrValue *find_residency(IrBuilder *builder, const IrValue *query) {
    const IrValue *pointer = query->operands[0];
    bool is_bytes = pointer->op == IR_BYTE_POINTER;
    IrValue *status = hlsl_variable(builder, query->type, "status");
    BUILD_NATIVE(builder, is_bytes ? "$0.Load<$T>($1, $2)" : "$0.Load($1, $2)", IR_TRAIT_READS | IR_TRAIT_WRITES,
                 pointer->type->element, (is_bytes ? pointer : pointer->operands[0])->operands[0], pointer->operands[1],
                 status);
    return ir_load(builder, status);
}

static IrValue *calculate_levels(IrBuilder *builder, const IrValue *access) {
    IrValue *levels[2];
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Method method =
            start_method(builder, access->operands[TEXTURE_HANDLE], "CalculateLevelOfDetail", i ? "Unclamped" : "");
        pass_position(&method, access);
        levels[i] = call_method(&method, IR_TRAIT_CONVERGENT, access->type->element);
    }
    return ir_construct(builder, access->type, levels);
}

/* GetDimensions gives the sizes, and then perhaps a count of levels or samples, or a stride. */
static IrValue *measure(IrBuilder *builder, const IrValue *query) {
    static const uint8_t components[] = {0, 1, 2, 3};
    IrModule *module = builder->module;
    IrResource resource = query->operands[0]->type->resource;
    IrValue *level = query->op == IR_TEXTURE_SIZE          ? query->operands[1]
                     : query->op == IR_TEXTURE_LEVEL_COUNT ? ir_constant_u32(module, 0)
                                                           : module->absent;
    uint32_t size_count = 1;
    if (resource.kind <= RESOURCE_SAMPLED_TEXTURE || resource.kind == RESOURCE_FEEDBACK_TEXTURE)
        size_count =
            texture_dimensions(resource.shape) - (resource.shape == SHAPE_CUBE) + !!(resource.flags & RESOURCE_ARRAYED);
    bool has_more =
        !ir_is_absent(level) || resource.flags & RESOURCE_MULTISAMPLED || resource.kind == RESOURCE_STRUCTURED_BUFFER;
    uint32_t count = size_count + has_more;
    IrValue *variable = hlsl_variable(builder, ir_type_vector(module, SCALAR_U32, count), "dimensions");
    Method method = start_method(builder, query->operands[0], "GetDimensions", "");
    pass(&method, level);
    for (uint32_t i = 0; i < count; i++)
        pass(&method, count == 1 ? variable : ir_access_member(builder, variable, i));
    call_method(&method, IR_TRAIT_WRITES, ir_type_void(module));
    bool wants_size = query->op == IR_TEXTURE_SIZE || query->op == IR_BUFFER_LENGTH;
    return ir_swizzle(builder, ir_load(builder, variable), wants_size ? components : components + size_count,
                      wants_size ? size_count : 1);
}

/* WGSL asks at each access, so that is an expression. A parameter would drop the buffer's coherence. */
static bool has_size_helper(const IrValue *buffer) {
    const IrGlobal *global = handle_global(buffer);
    return buffer->type->resource.kind == RESOURCE_BYTE_BUFFER && !(global && global->binding.flags & BINDING_COHERENT);
}

IrValue *hlsl_expand_resource_method(IrBuilder *builder, IrValue *instruction) {
    switch (instruction->op) {
    case IR_SAMPLE:
    case IR_GATHER:
    case IR_GATHER_RAW:
    case IR_TEXTURE_LOAD: return access_texture(builder, instruction);
    case IR_WRITE_FEEDBACK: return write_feedback(builder, instruction);
    case IR_RESIDENCY: return find_residency(builder, instruction);
    case IR_TEXTURE_LEVEL: return calculate_levels(builder, instruction);
    case IR_BUFFER_LENGTH:
        return has_size_helper(instruction->operands[0]) ? instruction : measure(builder, instruction);
    case IR_BUFFER_STRIDE:
    case IR_TEXTURE_SIZE:
    case IR_TEXTURE_LEVEL_COUNT:
    case IR_TEXTURE_SAMPLE_COUNT: return measure(builder, instruction);
    default: return instruction;
    }
}
