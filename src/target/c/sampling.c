/* Sampling and gathering, in terms of the helpers in texture_helpers.c and of derivatives. */
#include "ir/rewrite.h"
#include "pass/legalize/legalize.h"
#include "target/c/program.h"

typedef struct Lookup {
    IrBuilder *builder;
    IrValue *const *slots;
    IrValue *arguments[16];
    uint32_t count;
    uint32_t dimensions;
} Lookup;

static void add(Lookup *lookup, IrValue *argument) {
    lookup->arguments[lookup->count++] = argument;
}

static void add_three(Lookup *lookup, IrValue *vector, ScalarKind scalar) {
    for (uint32_t i = 0; i < 3; i++)
        add(lookup, c_component(lookup->builder, vector, i < lookup->dimensions ? i : UINT32_MAX, scalar));
}

/* Each helper takes the texture, its sampler, its TextureShape and a position first. */
static Lookup start_lookup(IrBuilder *builder, IrValue *const *slots) {
    IrValue *texture = slots[TEXTURE_HANDLE];
    TextureShape shape = texture->type->resource.shape;
    Lookup lookup = {.builder = builder, .slots = slots, .dimensions = texture_dimensions(shape)};
    add(&lookup, texture);
    add(&lookup, ir_is_absent(slots[TEXTURE_SAMPLER])
                     ? C_NATIVE(builder, 0, texture->type, "cpu_own_sampler($0)", texture)
                     : slots[TEXTURE_SAMPLER]);
    add(&lookup, ir_constant_u32(builder->module, shape));
    add_three(&lookup, slots[TEXTURE_COORDINATE], SCALAR_F32);
    return lookup;
}

static IrValue *finish_lookup(Lookup *lookup, const char *pattern, const IrType *type) {
    return ir_call_native(lookup->builder, pattern, 0, type, lookup->arguments, lookup->count);
}

static void add_layer_and_offset(Lookup *lookup) {
    add(lookup, c_component(lookup->builder, lookup->slots[TEXTURE_COORDINATE], lookup->dimensions, SCALAR_F32));
    add_three(lookup, lookup->slots[TEXTURE_OFFSET], SCALAR_I32);
}

/* Before any bias or limit. */
static IrValue *level_of(IrBuilder *builder, IrValue *const *slots) {
    if (!ir_is_absent(slots[TEXTURE_LEVEL]))
        return ir_convert(builder, slots[TEXTURE_LEVEL], SCALAR_F32);
    Lookup lookup = start_lookup(builder, slots);
    for (int axis = 0; axis < 2; axis++) {
        IrValue *gradient = slots[TEXTURE_GRADIENT_X + axis], *position = slots[TEXTURE_COORDINATE];
        if (ir_is_absent(gradient))
            gradient = IR_BUILD(builder, axis ? IR_DERIVATIVE_Y : IR_DERIVATIVE_X, position->type, DERIVATIVE_COARSE,
                                position);
        add_three(&lookup, gradient, SCALAR_F32);
    }
    return finish_lookup(&lookup, "cpu_level($*)", c_scalar(builder, SCALAR_F32));
}

static IrValue *sample(const CProgram *program, IrBuilder *builder, IrValue *instruction) {
    IrModule *module = builder->module;
    IrValue *const *slots = instruction->operands;
    const IrType *type = c_texel_type(instruction), *real = c_scalar(builder, SCALAR_F32);
    if (!scalar_is_float(type->scalar) || scalar_bits(type->scalar) == 64)
        report_fatal(module->context, instruction->location, "C can sample only textures of floats and halves");
    IrValue *level = level_of(builder, slots), *least = slots[TEXTURE_LEAST_LEVEL];
    if (!ir_is_absent(slots[TEXTURE_BIAS]))
        level = ir_binary(builder, IR_ADD, level, ir_convert(builder, slots[TEXTURE_BIAS], SCALAR_F32));
    Lookup lookup = start_lookup(builder, slots);
    add_layer_and_offset(&lookup);
    add(&lookup, level);
    add(&lookup, ir_is_absent(least) ? ir_constant_real(module, real, -1e30) : ir_convert(builder, least, SCALAR_F32));
    add(&lookup, ir_constant(module, SCALAR_BOOL, !ir_is_absent(slots[TEXTURE_COMPARE])));
    add(&lookup, c_component(builder, slots[TEXTURE_COMPARE], 0, SCALAR_F32));
    IrValue *colour = finish_lookup(&lookup, "cpu_sample($*)", program->colour), *channels[4];
    for (uint32_t i = 0; i < ir_type_width(type); i++)
        channels[i] = ir_convert(builder, C_NATIVE(builder, 0, real, "$0.at[$1]", colour, ir_constant_u32(module, i)),
                                 type->scalar);
    return c_with_status(builder, instruction, ir_construct(builder, type, channels));
}

/* With four offsets, each gives the texel that an ordinary gather gives last. */
static IrValue *gather(const CProgram *program, IrBuilder *builder, IrValue *instruction) {
    static const uint32_t corners[] = {2, 3, 1, 0};
    IrValue *slots[TEXTURE_OPERAND_COUNT], *channels[4], *offsets = instruction->operands[TEXTURE_OFFSET];
    memcpy(slots, instruction->operands, sizeof slots);
    const IrType *type = c_texel_type(instruction);
    if (scalar_bits(type->scalar) == 64)
        report_fatal(builder->module->context, instruction->location, "C cannot gather 64-bit texels");
    bool has_four = offsets->type->kind == IR_TYPE_ARRAY;
    for (uint32_t i = 0; i < 4; i++) {
        slots[TEXTURE_OFFSET] = has_four ? ir_extract(builder, offsets, i) : offsets;
        Lookup lookup = start_lookup(builder, slots);
        add_layer_and_offset(&lookup);
        add(&lookup, ir_constant_u32(builder->module, has_four ? 0 : corners[i]));
        IrValue *texel = finish_lookup(&lookup, "cpu_gather($*)", program->bytes);
        channels[i] = c_load_channel(builder, texel, (uint32_t)instruction->immediate, type->scalar, false);
        if (!ir_is_absent(slots[TEXTURE_COMPARE]))
            channels[i] = C_NATIVE(builder, 0, channels[i]->type, "cpu_compare(cpu_sampler($0), $1, $2)",
                                   lookup.arguments[1], slots[TEXTURE_COMPARE], channels[i]);
    }
    return c_with_status(builder, instruction, ir_construct(builder, type, channels));
}

static IrValue *both_levels(IrBuilder *builder, const IrValue *instruction) {
    Lookup lookup = start_lookup(builder, instruction->operands);
    IrValue *texture = lookup.arguments[0], *sampler = lookup.arguments[1],
            *level = level_of(builder, instruction->operands);
    IrValue *levels[] = {
        C_NATIVE(builder, 0, level->type, "cpu_existing_level($0, cpu_limit_level($1, $2))", texture, sampler, level),
        C_NATIVE(builder, 0, level->type, "($1 + cpu_sampler($0)->lod_bias)", sampler, level)};
    return ir_construct(builder, instruction->type, levels);
}

IrValue *c_lower_sampling(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    switch (instruction->op) {
    case IR_PRECISE:
    case IR_NON_UNIFORM: return instruction->operands[0];
    case IR_SAMPLE: return sample(rewriter->state, builder, instruction);
    case IR_GATHER: return gather(rewriter->state, builder, instruction);
    case IR_TEXTURE_LEVEL: return both_levels(builder, instruction);
    case IR_TEXTURE_LOAD:
        return ir_is_absent(instruction->operands[TEXTURE_OFFSET]) ? instruction
                                                                   : expand_operation(builder, instruction);
    default: return instruction;
    }
}
