/* Textures and typed buffers. */
#include "target/dxil/emit/emitter.h"

typedef struct Arguments {
    LlvmValue *items[18];
    uint32_t count;
    uint64_t flags;
} Arguments;

static void push(Arguments *arguments, LlvmValue *argument) {
    arguments->items[arguments->count++] = argument;
}

/* Fills `width` places with the value's scalars, as that kind, and leaves the rest undefined. */
static void push_padded(DxEmitter *emitter, Arguments *arguments, const IrValue *value, ScalarKind kind,
                        uint32_t width) {
    uint32_t count = ir_is_absent(value) ? 0 : ir_type_width(value->type);
    for (uint32_t i = 0; i < width; i++)
        push(arguments,
             i < count ? dx_convert(emitter, dx_scalars(emitter, value)[i], value->type->scalar, kind) : NULL);
}

static void push_stated(DxEmitter *emitter, Arguments *arguments, const IrValue *value, uint32_t width) {
    if (!ir_is_absent(value))
        push_padded(emitter, arguments, value, SCALAR_F32, width);
}

/* `offsets` is NULL for zeros. */
static void push_offsets(DxEmitter *emitter, Arguments *arguments, const IrValue *handle, LlvmValue *const *offsets,
                         uint32_t width) {
    TextureShape shape = handle->type->resource.shape;
    uint32_t count = shape == SHAPE_CUBE ? 0 : texture_dimensions(shape);
    for (uint32_t i = 0; i < width; i++)
        push(arguments, i >= count ? NULL : offsets ? offsets[i] : dx_i32(emitter, 0));
}

/* Those of anything but a gather. */
static void push_immediate_offsets(DxEmitter *emitter, Arguments *arguments, const IrValue *instruction) {
    const IrValue *offset = instruction->operands[TEXTURE_OFFSET];
    LlvmValue **offsets = ir_is_absent(offset) ? NULL : dx_scalars(emitter, offset);
    for (uint32_t i = 0; offsets && i < ir_type_width(offset->type); i++) {
        if (offsets[i]->op != LLVM_NUMBER) {
            arguments->flags |= FLAG(ADVANCED_TEXTURES);
        } else if ((uint32_t)offsets[i]->bits + 8 > 15) {
            report_error(emitter->context, instruction->location, "a texture offset must be from -8 to 7");
            break;
        }
    }
    push_offsets(emitter, arguments, instruction->operands[TEXTURE_HANDLE], offsets, 3);
}

static Arguments start_sampling(DxEmitter *emitter, IrValue *const *operands, uint32_t coordinate_count) {
    Arguments arguments = {
        {dx_scalar(emitter, operands[TEXTURE_HANDLE]), dx_scalar(emitter, operands[TEXTURE_SAMPLER])}, .count = 2};
    push_padded(emitter, &arguments, operands[TEXTURE_COORDINATE], SCALAR_F32, coordinate_count);
    return arguments;
}

static const IrType *texel_type(const IrValue *instruction) {
    return instruction->flags & IR_FLAG_SPARSE ? instruction->type->fields[0].type : instruction->type;
}

/* Bools and 64-bit scalars travel as words. */
static ScalarKind passed_kind(ScalarKind scalar) {
    return scalar == SCALAR_BOOL || scalar_bits(scalar) == 64 ? SCALAR_U32 : scalar;
}

static LlvmValue *call_with(DxEmitter *emitter, DxOp op, ScalarKind scalar, const Arguments *arguments) {
    LlvmValue *call =
        dx_call(emitter, op, emitter->scalar_types[passed_kind(scalar)], arguments->items, arguments->count);
    call->bits |= arguments->flags;
    return call;
}

static LlvmValue *component_of(DxEmitter *emitter, LlvmValue *call, ScalarKind scalar, uint32_t index) {
    if (scalar_bits(scalar) != 64)
        return dx_convert(emitter, llvm_extract(&emitter->code, call, index), passed_kind(scalar), scalar);
    LlvmValue *words[2];
    for (uint32_t i = 0; i < 2; i++)
        words[i] = llvm_extract(&emitter->code, call, (2 * index + i) % 4);
    return dx_join_words(emitter, words, emitter->scalar_types[scalar]);
}

/* The validator lets a status be tested and nothing else, so the shader's own is the test's result. */
LlvmValue *dx_status_of(DxEmitter *emitter, LlvmValue *call) {
    LlvmValue *is_resident = DX_CALL(emitter, DX_IS_RESIDENT, emitter->i32, llvm_extract(&emitter->code, call, 4));
    return dx_convert(emitter, is_resident, SCALAR_BOOL, SCALAR_U32);
}

static LlvmValue **read_texel(DxEmitter *emitter, const IrValue *instruction, DxOp op, const Arguments *arguments) {
    const IrType *texel = texel_type(instruction);
    bool is_raw = op == DX_GATHER_RAW;
    LlvmValue *call =
        is_raw ? dx_call(emitter, op, emitter->scalar_types[texel->scalar], arguments->items, arguments->count)
               : call_with(emitter, op, texel->scalar, arguments);
    LlvmValue **results = dx_new_scalars(emitter, instruction->type);
    for (uint32_t i = 0; i < ir_type_width(texel); i++)
        results[i] = is_raw ? llvm_extract(&emitter->code, call, i) : component_of(emitter, call, texel->scalar, i);
    if (instruction->flags & IR_FLAG_SPARSE)
        results[ir_type_width(texel)] = dx_status_of(emitter, call);
    return results;
}

static bool is_zero(const IrValue *real) {
    return real->op == IR_CONSTANT && number_to_double(real->type->scalar, real->number) == 0;
}

static DxOp sampling_operation(IrValue *const *operands) {
    bool compares = !ir_is_absent(operands[TEXTURE_COMPARE]);
    if (!ir_is_absent(operands[TEXTURE_LEVEL]))
        return !compares ? DX_SAMPLE_LEVEL : is_zero(operands[TEXTURE_LEVEL]) ? DX_COMPARE_TOP_LEVEL : DX_COMPARE_LEVEL;
    if (!ir_is_absent(operands[TEXTURE_GRADIENT_X]))
        return compares ? DX_COMPARE_GRADIENT : DX_SAMPLE_GRADIENT;
    if (!ir_is_absent(operands[TEXTURE_BIAS]))
        return compares ? DX_COMPARE_BIAS : DX_SAMPLE_BIAS;
    return compares ? DX_COMPARE : DX_SAMPLE;
}

/* The hardware clamps a bias, and the validator wants a constant one clamped already. */
static LlvmValue *clamped_bias(DxEmitter *emitter, LlvmValue *bias) {
    double amount = bias->op == LLVM_NUMBER ? number_to_double(SCALAR_F32, bias->bits) : 0;
    if (amount >= -16 && amount <= 15.99)
        return bias;
    return llvm_number(&emitter->llvm, emitter->f32, number_from_double(SCALAR_F32, amount < 0 ? -16 : 15.99));
}

static void push_level_choice(DxEmitter *emitter, Arguments *arguments, IrValue *const *operands) {
    push_stated(emitter, arguments, operands[TEXTURE_LEVEL], 1);
    if (!ir_is_absent(operands[TEXTURE_BIAS]))
        push(arguments, clamped_bias(emitter, dx_scalar(emitter, operands[TEXTURE_BIAS])));
    push_stated(emitter, arguments, operands[TEXTURE_GRADIENT_X], 3);
    push_stated(emitter, arguments, operands[TEXTURE_GRADIENT_Y], 3);
    if (!ir_is_absent(operands[TEXTURE_LEAST_LEVEL]) && !is_zero(operands[TEXTURE_LEAST_LEVEL])) {
        push_stated(emitter, arguments, operands[TEXTURE_LEAST_LEVEL], 1);
        arguments->flags |= FLAG(TILED_RESOURCES);
    }
}

LlvmValue **dx_emit_feedback(DxEmitter *emitter, IrValue *instruction) {
    static const uint8_t counterparts[DX_OP_COUNT] = {[DX_SAMPLE] = DX_FEEDBACK,
                                                      [DX_SAMPLE_BIAS] = DX_FEEDBACK_BIAS,
                                                      [DX_SAMPLE_LEVEL] = DX_FEEDBACK_LEVEL,
                                                      [DX_SAMPLE_GRADIENT] = DX_FEEDBACK_GRADIENT};
    IrValue *const *operands = instruction->operands;
    Arguments arguments = {{dx_scalar(emitter, operands[TEXTURE_OPERAND_COUNT]),
                            dx_scalar(emitter, operands[TEXTURE_HANDLE]),
                            dx_scalar(emitter, operands[TEXTURE_SAMPLER])},
                           .count = 3};
    push_padded(emitter, &arguments, operands[TEXTURE_COORDINATE], SCALAR_F32, 4);
    push_level_choice(emitter, &arguments, operands);
    dx_call(emitter, counterparts[sampling_operation(operands)], NULL, arguments.items, arguments.count);
    return NULL;
}

LlvmValue **dx_emit_sample(DxEmitter *emitter, IrValue *instruction) {
    IrValue *const *operands = instruction->operands;
    ScalarKind scalar = operands[TEXTURE_HANDLE]->type->element->scalar;
    if (scalar_bits(scalar) == 64)
        report_error(emitter->context, instruction->location, "64-bit texels cannot be sampled");
    else if (!scalar_is_float(scalar) && !ir_is_absent(operands[TEXTURE_COMPARE]))
        report_error(emitter->context, instruction->location,
                     "only a texture of floats can be sampled with a comparison");
    else if (!scalar_is_float(scalar) && emitter->model < 7)
        report_error(emitter->context, instruction->location, "sampling integers needs shader model 6.7");
    Arguments arguments = start_sampling(emitter, operands, 4);
    push_immediate_offsets(emitter, &arguments, instruction);
    push_stated(emitter, &arguments, operands[TEXTURE_COMPARE], 1);
    push_level_choice(emitter, &arguments, operands);
    return read_texel(emitter, instruction, sampling_operation(operands), &arguments);
}

static LlvmValue **gather_at(DxEmitter *emitter, const IrValue *instruction, LlvmValue *const *offsets) {
    IrValue *const *operands = instruction->operands;
    Arguments arguments = start_sampling(emitter, operands, 4);
    push_offsets(emitter, &arguments, operands[TEXTURE_HANDLE], offsets, 2);
    push(&arguments, dx_i32(emitter, (uint32_t)instruction->immediate));
    push_stated(emitter, &arguments, operands[TEXTURE_COMPARE], 1);
    DxOp op = ir_is_absent(operands[TEXTURE_COMPARE]) ? DX_GATHER : DX_GATHER_COMPARE;
    if (instruction->op == IR_GATHER_RAW && operands[TEXTURE_HANDLE]->type->resource.shape == SHAPE_CUBE)
        report_error(emitter->context, instruction->location, "a cube's raw texels cannot be gathered");
    return read_texel(emitter, instruction, instruction->op == IR_GATHER_RAW ? DX_GATHER_RAW : op, &arguments);
}

LlvmValue **dx_emit_gather(DxEmitter *emitter, IrValue *instruction) {
    const IrValue *offset = instruction->operands[TEXTURE_OFFSET];
    LlvmValue **offsets = ir_is_absent(offset) ? NULL : dx_scalars(emitter, offset);
    LlvmValue **results = gather_at(emitter, instruction, offsets);
    for (size_t i = 1; offsets && offset->type->kind == IR_TYPE_ARRAY && i < 4; i++) {
        LlvmValue **further = gather_at(emitter, instruction, offsets + 2 * i);
        results[i] = further[i];
        if (instruction->flags & IR_FLAG_SPARSE)
            results[4] = llvm_binary(&emitter->code, LLVM_AND, results[4], further[4]);
    }
    return results;
}

LlvmValue **dx_emit_level(DxEmitter *emitter, IrValue *instruction) {
    if (instruction->operands[TEXTURE_SAMPLER]->type->resource.flags & RESOURCE_COMPARISON && emitter->model < 8)
        report_error(emitter->context, instruction->location,
                     "a comparison sampler's level of detail needs shader model 6.8");
    Arguments arguments = start_sampling(emitter, instruction->operands, 3);
    LlvmValue **results = dx_new_scalars(emitter, instruction->type);
    push(&arguments, NULL);
    for (uint32_t i = 0; i < 2; i++) {
        arguments.items[arguments.count - 1] = dx_bool(emitter, i == 0);
        results[i] = call_with(emitter, DX_LEVEL_OF_DETAIL, SCALAR_F32, &arguments);
    }
    return results;
}

static bool is_buffer(const IrValue *handle) {
    return handle->type->resource.kind != RESOURCE_TEXTURE || handle->type->resource.shape == SHAPE_BUFFER;
}

LlvmValue **dx_emit_texture_load(DxEmitter *emitter, IrValue *instruction) {
    IrValue *const *operands = instruction->operands;
    const IrValue *handle = operands[TEXTURE_HANDLE];
    Arguments arguments = {{dx_scalar(emitter, handle)}, .count = 1};
    bool is_hidden = emitter->model < 6 && dx_is_in_library_array(emitter, handle);
    if (dxil_resource_class(handle->type) == DXIL_UAV && dx_texel_width(handle->type) > 1 && !is_hidden)
        arguments.flags = FLAG(TYPED_UAV_LOADS);
    if (!is_buffer(handle)) {
        bool has_samples = handle->type->resource.flags & RESOURCE_MULTISAMPLED;
        push_padded(emitter, &arguments, operands[has_samples ? TEXTURE_SAMPLE : TEXTURE_LEVEL], SCALAR_U32, 1);
    }
    push_padded(emitter, &arguments, operands[TEXTURE_COORDINATE], SCALAR_U32, 3);
    if (!ir_is_absent(operands[TEXTURE_OFFSET]))
        push_immediate_offsets(emitter, &arguments, instruction);
    return read_texel(emitter, instruction, is_buffer(handle) ? DX_BUFFER_LOAD : DX_TEXTURE_LOAD, &arguments);
}

LlvmValue **dx_emit_texture_store(DxEmitter *emitter, IrValue *instruction) {
    const IrValue *handle = instruction->operands[0], *texel = instruction->operands[2];
    ScalarKind scalar = texel->type->scalar;
    Arguments arguments = {{dx_scalar(emitter, handle)}, .count = 1};
    push_padded(emitter, &arguments, instruction->operands[1], SCALAR_U32, is_buffer(handle) ? 2 : 3);
    /* All four components must be written, whatever the texel has. */
    for (uint32_t i = 0, end = arguments.count + 4; arguments.count < end; i++) {
        LlvmValue *component = dx_scalars(emitter, texel)[i % ir_type_width(texel->type)];
        if (scalar_bits(scalar) == 64) {
            dx_split_words(emitter, component, &arguments.items[arguments.count]);
            arguments.count += 2;
        } else {
            push(&arguments, dx_convert(emitter, component, scalar, passed_kind(scalar)));
        }
    }
    push(&arguments, dx_i8(emitter, 15));
    bool has_samples = instruction->op == IR_SAMPLE_STORE;
    if (has_samples)
        push(&arguments, dx_index(emitter, instruction->operands[3]));
    call_with(emitter,
              is_buffer(handle) ? DX_BUFFER_STORE
              : has_samples     ? DX_SAMPLE_STORE
                                : DX_TEXTURE_STORE,
              scalar, &arguments);
    return NULL;
}

LlvmValue **dx_access_texel(DxEmitter *emitter, IrValue *instruction) {
    const IrValue *pointer = ir_pointer_root(instruction->operands[0]);
    Arguments coordinates = {0};
    push_padded(emitter, &coordinates, pointer->operands[1], SCALAR_U32, 3);
    return dx_resource_atomic(emitter, instruction, pointer->operands[0], coordinates.items);
}

LlvmValue **dx_emit_size(DxEmitter *emitter, IrValue *instruction) {
    const IrValue *handle = instruction->operands[0];
    if (instruction->op == IR_BUFFER_STRIDE)
        return dx_single(emitter, dx_i32(emitter, dx_buffer_layout(emitter, handle->type, NULL)->stride));
    LlvmValue *level =
        is_buffer(handle) || handle->type->resource.flags & RESOURCE_MULTISAMPLED ? NULL : dx_i32(emitter, 0);
    if (instruction->op == IR_TEXTURE_SIZE && !ir_is_absent(instruction->operands[1]))
        level = dx_index(emitter, instruction->operands[1]);
    LlvmValue *dimensions = DX_CALL(emitter, DX_DIMENSIONS, NULL, dx_scalar(emitter, handle), level);
    LlvmValue **results = dx_new_scalars(emitter, instruction->type);
    bool is_count = instruction->op == IR_TEXTURE_LEVEL_COUNT || instruction->op == IR_TEXTURE_SAMPLE_COUNT;
    for (uint32_t i = 0; i < ir_type_width(instruction->type); i++)
        results[i] = llvm_extract(&emitter->code, dimensions, is_count ? 3 : i);
    return results;
}

LlvmValue **dx_emit_sample_position(DxEmitter *emitter, IrValue *instruction) {
    LlvmValues arguments = {0};
    dx_append_scalars(emitter, &arguments, instruction->operands, instruction->operand_count);
    DxOp op = instruction->op == IR_SAMPLE_POSITION ? DX_SAMPLE_POSITION : DX_TARGET_SAMPLE_POSITION;
    LlvmValue *position = dx_call(emitter, op, NULL, arguments.items, arguments.count);
    LlvmValue **results = dx_new_scalars(emitter, instruction->type);
    for (uint32_t i = 0; i < 2; i++)
        results[i] = llvm_extract(&emitter->code, position, i);
    return results;
}
