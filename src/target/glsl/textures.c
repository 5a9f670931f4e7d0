/* Operations on textures, as calls of GLSL's functions. */
#include "ir/walk.h"
#include "layout/texels.h"
#include "pass/legalize/legalize.h"
#include "target/glsl/target.h"

typedef struct Call {
    Glsl *glsl;
    IrBuilder *builder;
    const IrValue *operation;
    IrResource texture;
    Text arguments;
    IrValue *operands[12];
    uint32_t count;
} Call;

static void require(const Call *call, GlslFeature feature) {
    glsl_require(call->glsl, feature, call->operation->location);
}

static bool has_slot(const IrValue *access, IrTextureOperand slot) {
    return !ir_is_absent(access->operands[slot]);
}

static void pass(Call *call, IrValue *argument) {
    if (ir_is_absent(argument))
        return;
    text_format(&call->arguments, ", $%x", call->count);
    call->operands[call->count++] = argument;
}

static void pass_as(Call *call, IrValue *argument, ScalarKind scalar) {
    if (!ir_is_absent(argument))
        pass(call, ir_convert(call->builder, argument, scalar));
}

static void pass_separate_sampler(Call *call) {
    const IrValue *operation = call->operation;
    IrValue *texture = call->operands[0], *sampler = operation->operands[TEXTURE_SAMPLER];
    bool may_diverge = call->glsl->has_non_uniform_index &&
                       (texture->operands[0]->op == IR_ACCESS || sampler->operands[0]->op == IR_ACCESS);
    if (may_diverge)
        require(call, FEATURE_UNBOUNDED);
    text_format(&call->arguments, may_diverge ? "nonuniformEXT(%s%s($0, $1))" : "%s%s($0, $1)",
                glsl_texture_type(call->glsl, texture->type, "sampler", operation->location),
                has_slot(operation, TEXTURE_COMPARE) ? "Shadow" : "");
    call->operands[call->count++] = sampler;
}

/* Its first argument is the operation's texture. */
static Call start_call(Glsl *glsl, IrBuilder *builder, const IrValue *operation) {
    IrValue *handle = glsl_combined_handle(glsl, builder, operation);
    IrResource texture = handle->type->resource;
    Call call = {glsl, builder, operation, texture, {.arena = builder->module->arena}, {handle}, 1};
    bool lacks_sampler = texture.kind == RESOURCE_TEXTURE && !(texture.flags & RESOURCE_WRITABLE);
    if (lacks_sampler &&
        (operation->op == IR_SAMPLE || operation->op == IR_GATHER || operation->op == IR_TEXTURE_LEVEL)) {
        pass_separate_sampler(&call);
        return call;
    }
    if (lacks_sampler && glsl_is_vulkan(glsl))
        require(&call, FEATURE_SAMPLERLESS);
    text_append(&call.arguments, "$0");
    return call;
}

static IrValue *finish_call(Call *call, const char *name, unsigned traits, const IrType *result) {
    const char *pattern = format_string(call->arguments.arena, "%s(%s)", name, text_string(&call->arguments));
    return ir_call_native(call->builder, pattern, traits, result, call->operands, call->count);
}

/* A comparison's reference is the last of at least three components, unless that would be a fifth. */
static void pass_coordinate(Call *call) {
    IrBuilder *builder = call->builder;
    IrValue *const *slots = call->operation->operands;
    IrValue *coordinate = slots[TEXTURE_COORDINATE], *reference = slots[TEXTURE_COMPARE];
    uint32_t width = ir_type_width(coordinate->type);
    if (ir_is_absent(reference) || width == 4 || call->operation->op == IR_GATHER) {
        pass_as(call, coordinate, SCALAR_F32);
        pass_as(call, reference, SCALAR_F32);
        return;
    }
    const IrType *type = ir_type_vector(builder->module, SCALAR_F32, width == 3 ? 4 : 3);
    pass(call, BUILD_NATIVE(builder, width == 1 ? "$T($0, 0.0, $1)" : "$T($*)", 0, type, coordinate, reference));
}

static void pass_offset(Call *call) {
    IrValue *offset = call->operation->operands[TEXTURE_OFFSET];
    bool is_variable = !ir_is_absent(offset) && !ir_is_constant(offset);
    if (is_variable && call->operation->op != IR_GATHER)
        report_error(call->builder->module->context, call->operation->location,
                     "the offset of a sample must be a constant");
    else if (is_variable || offset->type->kind == IR_TYPE_ARRAY)
        require(call, FEATURE_GATHER_OFFSETS);
    pass(call, offset);
}

/* These three pass the arguments that come before a sparse read's texel, and give the function's name. */

static const char *start_sample(Call *call) {
    IrModule *module = call->builder->module;
    const IrValue *sample = call->operation;
    IrValue *level = sample->operands[TEXTURE_LEVEL], *across = sample->operands[TEXTURE_GRADIENT_X],
            *down = sample->operands[TEXTURE_GRADIENT_Y];
    bool is_cube = call->texture.shape == SHAPE_CUBE, is_arrayed = call->texture.flags & RESOURCE_ARRAYED;
    bool has_fewer_forms =
        has_slot(sample, TEXTURE_COMPARE) && (is_cube || (is_arrayed && call->texture.shape == SHAPE_2D));
    if (has_fewer_forms && level->op == IR_CONSTANT && !level->number && !(is_cube && is_arrayed) &&
        !glsl_is_vulkan(call->glsl)) {
        across = down = ir_zero(module, ir_type_vector(module, SCALAR_F32, texture_dimensions(call->texture.shape)));
        level = module->absent;
    }
    if (has_fewer_forms && is_cube && is_arrayed && !ir_is_absent(across))
        glsl_refuse(call->glsl, sample->location, "comparisons with gradients in arrays of cube maps");
    bool lacks_offset =
        ir_takes_derivatives(sample) && has_slot(sample, TEXTURE_OFFSET) && !glsl_has(call->glsl, FEATURE_CUBE_ARRAYS);
    if (has_fewer_forms && (!ir_is_absent(level) || (is_arrayed && has_slot(sample, TEXTURE_BIAS)) || lacks_offset)) {
        require(call, FEATURE_SHADOW_LEVELS);
        if (sample->flags & IR_FLAG_SPARSE)
            glsl_refuse(call->glsl, sample->location, "sparse residency for this comparison with a level or a bias");
    }
    pass_coordinate(call);
    pass_as(call, level, SCALAR_F32);
    pass_as(call, across, SCALAR_F32);
    pass_as(call, down, SCALAR_F32);
    pass_offset(call);
    pass_as(call, sample->operands[TEXTURE_LEAST_LEVEL], SCALAR_F32);
    if (has_slot(sample, TEXTURE_LEAST_LEVEL))
        require(call, FEATURE_LEVEL_CLAMP);
    return format_string(module->arena, "texture%s%s%s",
                         !ir_is_absent(level)    ? "Lod"
                         : !ir_is_absent(across) ? "Grad"
                                                 : "",
                         has_slot(sample, TEXTURE_OFFSET) ? "Offset" : "",
                         has_slot(sample, TEXTURE_LEAST_LEVEL) ? "Clamp" : "");
}

static const char *start_gather(Call *call) {
    const IrValue *offset = call->operation->operands[TEXTURE_OFFSET];
    require(call, FEATURE_GATHER);
    pass_coordinate(call);
    pass_offset(call);
    return ir_is_absent(offset)                  ? "textureGather"
           : offset->type->kind == IR_TYPE_ARRAY ? "textureGatherOffsets"
                                                 : "textureGatherOffset";
}

static const char *start_load(Call *call) {
    IrValue *const *slots = call->operation->operands;
    pass_as(call, slots[TEXTURE_COORDINATE], SCALAR_I32);
    pass_as(call, slots[TEXTURE_LEVEL], SCALAR_I32);
    pass_as(call, slots[TEXTURE_SAMPLE], SCALAR_I32);
    return call->texture.shape == SHAPE_SUBPASS      ? "subpassLoad"
           : call->texture.flags & RESOURCE_WRITABLE ? "imageLoad"
                                                     : "texelFetch";
}

static IrValue *from_texel(IrBuilder *builder, IrValue *texel, const IrType *texture, const IrType *wanted) {
    if (!has_texels_of_words(texture))
        return ir_convert(builder, texel, wanted->scalar);
    IrValue *pair = glsl_bit_cast(builder, texel, ir_type_vector(builder->module, wanted->scalar, 2));
    return ir_swizzle(builder, pair, (const uint8_t[]){0, 1, 0, 1}, 4);
}

static unsigned traits_of(const IrValue *read) {
    if (read->op == IR_SAMPLE)
        return ir_takes_derivatives(read) ? IR_TRAIT_CONVERGENT : 0;
    bool is_coherent = read->op == IR_TEXTURE_LOAD && load_may_be_coherent(read);
    return ir_op_info[read->op].traits | (is_coherent ? IR_TRAIT_WRITES : 0);
}

static IrValue *read_texture(Call *call) {
    IrBuilder *builder = call->builder;
    IrModule *module = builder->module;
    const IrValue *read = call->operation;
    bool is_sparse = read->flags & IR_FLAG_SPARSE;
    const IrType *texture = read->operands[TEXTURE_HANDLE]->type,
                 *wanted = is_sparse ? read->type->fields[0].type : read->type;
    const IrType *given = ir_type_with_scalar(module, wanted, sampled_scalar(texture));
    if (has_slot(read, TEXTURE_COMPARE) && !scalar_is_float(sampled_scalar(texture)))
        glsl_refuse(call->glsl, read->location, "comparisons in textures of integers");
    const char *name = (read->op == IR_SAMPLE ? start_sample : read->op == IR_GATHER ? start_gather : start_load)(call);
    IrValue *texel =
        is_sparse ? ir_variable(builder, given, name_from(&module->context->names, "texel")) : module->absent;
    pass(call, texel);
    pass_as(call, read->operands[TEXTURE_BIAS], SCALAR_F32);
    if (read->op == IR_GATHER && read->immediate && !has_slot(read, TEXTURE_COMPARE))
        pass(call, ir_constant(module, SCALAR_I32, read->immediate));
    if (!is_sparse) {
        name = has_slot(read, TEXTURE_LEAST_LEVEL) ? format_string(module->arena, "%sARB", name) : name;
        return from_texel(builder, finish_call(call, name, traits_of(read), given), texture, wanted);
    }
    if (call->texture.shape == SHAPE_1D || call->texture.shape >= SHAPE_BUFFER)
        glsl_refuse(call->glsl, read->location, "sparse residency of buffers or 1D textures");
    require(call, FEATURE_SPARSE);
    name = format_string(module->arena, "sparse%c%sARB", name[0] - 'a' + 'A', name + 1);
    IrValue *status = finish_call(call, name, IR_TRAIT_READS | IR_TRAIT_WRITES, ir_type_scalar(module, SCALAR_I32));
    IrValue *members[] = {from_texel(builder, ir_load(builder, texel), texture, wanted),
                          ir_convert(builder, status, SCALAR_U32)};
    return ir_construct(builder, read->type, members);
}

static IrValue *write_texture(Call *call) {
    static const char *const widenings[] = {"$T($0)", "$0.xyxy", "$0.xyzx"};
    IrBuilder *builder = call->builder;
    IrValue *const *operands = call->operation->operands;
    const IrType *texture = operands[0]->type;
    IrValue *texel =
        has_texels_of_words(texture)
            ? glsl_bit_cast(builder, operands[2],
                            ir_type_vector(builder->module, SCALAR_U32, 2 * ir_type_width(operands[2]->type)))
            : ir_convert(builder, operands[2], sampled_scalar(texture));
    uint32_t width = ir_type_width(texel->type);
    if (width <= COUNT_OF(widenings))
        texel = BUILD_NATIVE(builder, widenings[width - 1], 0, ir_type_vector(builder->module, texel->type->scalar, 4),
                             texel);
    pass_as(call, operands[1], SCALAR_I32);
    pass(call, texel);
    return finish_call(call, "imageStore", IR_TRAIT_WRITES, call->operation->type);
}

static IrValue *measure(Call *call) {
    IrModule *module = call->builder->module;
    const IrValue *query = call->operation;
    bool is_image = call->texture.flags & RESOURCE_WRITABLE;
    const char *name = is_image ? "imageSize" : "textureSize";
    if (query->op == IR_TEXTURE_LEVEL_COUNT) {
        require(call, FEATURE_LEVEL_QUERIES);
        name = "textureQueryLevels";
    } else if (query->op == IR_TEXTURE_SAMPLE_COUNT) {
        require(call, FEATURE_SAMPLE_COUNTS);
        name = is_image ? "imageSamples" : "textureSamples";
    } else if (!is_image && call->texture.shape != SHAPE_BUFFER && !(call->texture.flags & RESOURCE_MULTISAMPLED)) {
        pass_as(call, ir_is_absent(query->operands[1]) ? ir_constant_u32(module, 0) : query->operands[1], SCALAR_I32);
    }
    IrValue *answer = finish_call(call, name, 0, ir_type_with_scalar(module, query->type, SCALAR_I32));
    return ir_convert(call->builder, answer, query->type->scalar);
}

static IrValue *calculate_levels(Call *call) {
    require(call, FEATURE_LEVEL_QUERIES);
    pass_as(call, call->operation->operands[TEXTURE_COORDINATE], SCALAR_F32);
    return finish_call(call, "textureQueryLod", IR_TRAIT_CONVERGENT, call->operation->type);
}

IrValue *glsl_expand_texture_operation(Glsl *glsl, IrBuilder *builder, IrValue *instruction) {
    IrOp op = instruction->op;
    if (op < IR_SAMPLE || op > IR_TEXTURE_SAMPLE_COUNT)
        return instruction;
    if (op == IR_TEXTURE_LOAD && has_slot(instruction, TEXTURE_OFFSET))
        expand_operation(builder, instruction);
    Call call = start_call(glsl, builder, instruction);
    if (op == IR_TEXTURE_LEVEL || op == IR_TEXTURE_STORE)
        return (op == IR_TEXTURE_LEVEL ? calculate_levels : write_texture)(&call);
    return (op >= IR_TEXTURE_SIZE ? measure : read_texture)(&call);
}
