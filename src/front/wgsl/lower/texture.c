/* The built-in functions on textures. */
#include "front/wgsl/lower/lowering.h"

typedef struct TextureCall {
    Lowering *lowering;
    IrBuilder *builder;
    const Type *texture;
    IrValue *operands[TEXTURE_OPERAND_COUNT];
    IrValue *layer, *texel;
    uint32_t component;
} TextureCall;

static void sort_arguments(TextureCall *call, const char *roles, IrValue *const *arguments) {
    static const char slot_roles[TEXTURE_OPERAND_COUNT][3] = {
        [TEXTURE_HANDLE] = "t", [TEXTURE_SAMPLER] = "sz", [TEXTURE_COORDINATE] = "cp", [TEXTURE_LEVEL] = "lL",
        [TEXTURE_BIAS] = "b",   [TEXTURE_COMPARE] = "r",  [TEXTURE_GRADIENT_X] = "x",  [TEXTURE_GRADIENT_Y] = "y",
        [TEXTURE_OFFSET] = "o", [TEXTURE_SAMPLE] = "m"};
    IrValue *absent = ir_undefined(call->builder->module, ir_type_void(call->builder->module));
    for (int slot = 0; slot < TEXTURE_OPERAND_COUNT; slot++) {
        const char *role = strpbrk(roles, slot_roles[slot]);
        call->operands[slot] = role ? arguments[role - roles] : absent;
    }
    for (int i = 0; roles[i]; i++) {
        if (roles[i] == 'a')
            call->layer = arguments[i];
        else if (roles[i] == 'v')
            call->texel = arguments[i];
        else if (roles[i] == 'g')
            call->component = (uint32_t)arguments[i]->number;
    }
}

static bool has(const TextureCall *call, IrTextureOperand slot) {
    return !ir_is_absent(call->operands[slot]);
}

static void clamp_to_count(TextureCall *call, IrTextureOperand slot, IrOp query) {
    if (!has(call, slot))
        return;
    IrValue *index = ir_convert(call->builder, call->operands[slot], SCALAR_U32);
    if (index->op != IR_CONSTANT || index->number)
        index = wgsl_keep_in_bounds(call->lowering, index,
                                    IR_BUILD(call->builder, query, index->type, 0, call->operands[TEXTURE_HANDLE]));
    call->operands[slot] = index;
}

/* With the layers, at the call's level or the first. */
static IrValue *query_size(const TextureCall *call) {
    const Type *texture = call->texture;
    uint32_t width = (texture->shape == SHAPE_CUBE ? 2 : texture_dimensions(texture->shape)) + texture->is_arrayed;
    return IR_BUILD(call->builder, IR_TEXTURE_SIZE, u32_type(call->lowering, width), 0, call->operands[TEXTURE_HANDLE],
                    call->operands[TEXTURE_LEVEL]);
}

static IrValue *whole_coordinate(const TextureCall *call, ScalarKind scalar) {
    IrBuilder *builder = call->builder;
    IrValue *coordinate = ir_convert(builder, call->operands[TEXTURE_COORDINATE], scalar), *components[4];
    if (!call->layer)
        return coordinate;
    uint32_t width = ir_type_width(coordinate->type);
    for (uint32_t i = 0; i < width; i++)
        components[i] = ir_extract(builder, coordinate, i);
    components[width] = ir_convert(builder, call->layer, scalar);
    return ir_construct(builder, ir_type_vector(builder->module, scalar, width + 1), components);
}

/* A store outside the texture does nothing. */
static void store(const TextureCall *call) {
    IrBuilder *builder = call->builder;
    IrValue *coordinate = whole_coordinate(call, SCALAR_U32);
    Nest guard = {0};
    if (!call->lowering->options->skips_bounds_checks) {
        IrValue *is_inside = ir_compare(builder, IR_LESS, coordinate, query_size(call));
        if (is_inside->type->kind == IR_TYPE_VECTOR)
            is_inside = IR_BUILD(builder, IR_ALL, is_inside->type->element, 0, is_inside);
        guard = wgsl_begin_if(call->lowering, is_inside);
    }
    IR_BUILD(builder, IR_TEXTURE_STORE, ir_type_void(builder->module), 0, call->operands[TEXTURE_HANDLE], coordinate,
             call->texel);
    if (guard.control)
        wgsl_end_if(call->lowering, guard);
}

static void prepare_load(TextureCall *call) {
    if (call->texture->variety == VARIETY_EXTERNAL)
        call->operands[TEXTURE_LEVEL] = u32_constant(call->lowering, 0);
    clamp_to_count(call, TEXTURE_LEVEL, IR_TEXTURE_LEVEL_COUNT);
    clamp_to_count(call, TEXTURE_SAMPLE, IR_TEXTURE_SAMPLE_COUNT);
    IrValue *coordinate = whole_coordinate(call, SCALAR_U32);
    call->operands[TEXTURE_COORDINATE] = wgsl_keep_in_bounds(call->lowering, coordinate, query_size(call));
}

static IrValue *stay_half_a_texel_inside(const TextureCall *call, IrValue *coordinate) {
    IrBuilder *builder = call->builder;
    const IrType *type = coordinate->type;
    IrValue *low = ir_binary(builder, IR_DIVIDE, ir_constant_real(builder->module, type, 0.5),
                             ir_convert(builder, query_size(call), SCALAR_F32));
    IrValue *high = ir_binary(builder, IR_SUBTRACT, ir_constant_real(builder->module, type, 1), low);
    return IR_BUILD(builder, IR_CLAMP, type, 0, coordinate, low, high);
}

static void prepare_sample(TextureCall *call, Builtin builtin) {
    IrBuilder *builder = call->builder;
    IrValue **operands = call->operands;
    const IrType *f32 = ir_type_scalar(builder->module, SCALAR_F32);
    operands[TEXTURE_COORDINATE] = whole_coordinate(call, SCALAR_F32);
    if (builtin == BUILTIN_TEXTURE_SAMPLE_BASE)
        operands[TEXTURE_COORDINATE] = stay_half_a_texel_inside(call, operands[TEXTURE_COORDINATE]);
    if (builtin == BUILTIN_TEXTURE_SAMPLE_BASE || builtin == BUILTIN_TEXTURE_SAMPLE_COMPARE_LEVEL)
        operands[TEXTURE_LEVEL] = ir_zero(builder->module, f32);
    else if (has(call, TEXTURE_LEVEL))
        operands[TEXTURE_LEVEL] = ir_convert(builder, operands[TEXTURE_LEVEL], SCALAR_F32);
    if (has(call, TEXTURE_BIAS))
        operands[TEXTURE_BIAS] =
            IR_BUILD(builder, IR_CLAMP, f32, 0, operands[TEXTURE_BIAS], ir_constant_real(builder->module, f32, -16),
                     ir_constant_real(builder->module, f32, 15.99));
}

IrValue *wgsl_lower_texture_builtin(Lowering *lowering, const Expression *expression, IrValue *const *arguments) {
    IrBuilder *builder = &lowering->builder;
    TextureCall call = {.lowering = lowering,
                        .builder = builder,
                        .texture = expression->operands[expression->signature[0] == 'g']->type};
    IrOp op = wgsl_builtins[expression->operation].operation;
    sort_arguments(&call, expression->signature, arguments);
    switch (expression->operation) {
    case BUILTIN_TEXTURE_STORE: store(&call); return NULL;
    case BUILTIN_TEXTURE_NUM_LAYERS: return ir_extract(builder, query_size(&call), 2);
    case BUILTIN_TEXTURE_DIMENSIONS:
        clamp_to_count(&call, TEXTURE_LEVEL, IR_TEXTURE_LEVEL_COUNT);
        return ir_swizzle(builder, query_size(&call), (uint8_t[]){0, 1, 2}, expression->type->count);
    case BUILTIN_TEXTURE_LOAD: prepare_load(&call); break;
    default: prepare_sample(&call, expression->operation);
    }
    const IrType *type =
        ir_type_vector(lowering->module, call.texture->scalar, op == IR_SAMPLE && has(&call, TEXTURE_COMPARE) ? 1 : 4);
    IrValue *texel = ir_build(builder, op, type, call.component, call.operands, TEXTURE_OPERAND_COUNT);
    return expression->type->kind == TYPE_SCALAR ? ir_extract(builder, texel, 0) : texel;
}
