/* The methods of textures and buffers, atomics and barriers. */
#include "front/hlsl/lower/intrinsic.h"
#include "layout/offsets.h"

typedef struct TextureAccess {
    IrOp op;
    uint32_t channel;
    IrValue *slots[TEXTURE_OPERAND_COUNT];
    IrValue **status; /* Where it goes, if it is wanted. */
} TextureAccess;

static const IrType *with_status(Lowering *lowering, const IrType *texel) {
    const IrType *type = map_get(&lowering->sparse_types, texel->id);
    if (!type) {
        NameTable *names = &lowering->context->names;
        IrField fields[] = {
            ir_field(name_from(names, "texel"), texel, NO_LOCATION),
            ir_field(name_from(names, "status"), ir_type_scalar(lowering->module, SCALAR_U32), NO_LOCATION)};
        type = ir_type_struct(lowering->module, name_from(names, "SparseTexel"),
                              arena_copy(lowering->module->arena, fields, sizeof fields), COUNT_OF(fields));
        map_put(lowering->module->arena, &lowering->sparse_types, texel->id, (void *)type);
    }
    return type;
}

static IrValue *access_texture(Lowering *lowering, TextureAccess *access, const IrType *wanted) {
    IrBuilder *builder = &lowering->builder;
    bool is_whole = access->op == IR_TEXTURE_LEVEL || (access->op == IR_SAMPLE && access->slots[TEXTURE_COMPARE]);
    const IrType *type = is_whole ? wanted : ir_type_vector(lowering->module, wanted->scalar, 4);
    IrValue *handle = access->slots[TEXTURE_HANDLE];
    if (handle->type->kind == IR_TYPE_STRUCT && access->op != IR_TEXTURE_LOAD)
        access->slots[TEXTURE_SAMPLER] = ir_extract(builder, handle, COMBINED_SAMPLER);
    access->slots[TEXTURE_HANDLE] = texture_part(lowering, handle);
    for (size_t i = 0; i < TEXTURE_OPERAND_COUNT; i++)
        access->slots[i] = access->slots[i] ? access->slots[i] : lowering->module->absent;
    IrValue *result = ir_build(builder, access->op, access->status ? with_status(lowering, type) : type,
                               access->channel, access->slots, TEXTURE_OPERAND_COUNT);
    if (access->status) {
        result->flags |= IR_FLAG_SPARSE;
        *access->status = ir_extract(builder, result, 1);
        result = ir_extract(builder, result, 0);
    }
    return leading_components_of(lowering, result, ir_type_width(wanted));
}

IrValue *load_texel(Lowering *lowering, IrValue *texture, IrValue *coordinate, IrValue *level_or_sample) {
    texture = texture_part(lowering, texture);
    IrResource resource = texture->type->resource;
    TextureAccess access = {.op = IR_TEXTURE_LOAD,
                            .slots = {[TEXTURE_HANDLE] = texture, [TEXTURE_COORDINATE] = coordinate}};
    if (texture_has_levels(resource) || resource.flags & RESOURCE_MULTISAMPLED)
        access.slots[texture_has_levels(resource) ? TEXTURE_LEVEL : TEXTURE_SAMPLE] = level_or_sample;
    return access_texture(lowering, &access, texture->type->element);
}

static TextureAccess read_texture_arguments(IntrinsicCall *call) {
    TextureAccess access = {.op = call->op,
                            .channel = call->op == IR_GATHER ? call->immediate : 0,
                            .slots[TEXTURE_HANDLE] = call->operands[0]};
    IrValue *offsets[4];
    uint32_t offset_count = 0;
    for (uint32_t i = 1; i < call->count; i++) {
        int slot = pattern_slot(call->expression->intrinsic->patterns[i]);
        if (call->operands[i] && slot < 0)
            access.status = &call->operands[i];
        else if (call->operands[i])
            access.slots[slot] = call->operands[i];
        if (call->operands[i] && slot == TEXTURE_OFFSET)
            offsets[offset_count++] = call->operands[i];
    }
    if (offset_count == COUNT_OF(offsets))
        access.slots[TEXTURE_OFFSET] =
            ir_construct(call->builder, ir_type_array(call->builder->module, offsets[0]->type, offset_count), offsets);
    return access;
}

IrValue *lower_texture(IntrinsicCall *call) {
    TextureAccess access = read_texture_arguments(call);
    IrResource texture = texture_part(call->lowering, call->operands[0])->type->resource;
    if (call->op == IR_TEXTURE_LOAD && texture_has_levels(texture)) {
        IrValue *with_level = access.slots[TEXTURE_COORDINATE];
        access.slots[TEXTURE_COORDINATE] =
            leading_components_of(call->lowering, with_level, texture_coordinate_count(texture));
        access.slots[TEXTURE_LEVEL] = ir_extract(call->builder, with_level, texture_coordinate_count(texture));
    }
    return access_texture(call->lowering, &access, call->type);
}

IrValue *lower_top_level(IntrinsicCall *call) {
    TextureAccess access = read_texture_arguments(call);
    access.slots[TEXTURE_LEVEL] = ir_zero(call->builder->module, call->type);
    return access_texture(call->lowering, &access, call->type);
}

IrValue *lower_level_of_detail(IntrinsicCall *call) {
    TextureAccess access = read_texture_arguments(call);
    return ir_extract(call->builder,
                      access_texture(call->lowering, &access, ir_type_vector(call->builder->module, SCALAR_F32, 2)),
                      call->immediate);
}

IrValue *lower_dimensions(IntrinsicCall *call) {
    IrBuilder *builder = call->builder;
    IrValue *object = texture_part(call->lowering, call->operands[0]);
    IrResource resource = object->type->resource;
    const IrType *word = ir_type_scalar(builder->module, SCALAR_U32);
    bool has_level = call->expression->operands[1]->kind != EXPRESSION_OUTPUT;
    IrValue **output = &call->operands[1 + has_level];
    IrOp last = IR_BUFFER_STRIDE;
    if (resource.kind <= RESOURCE_SAMPLED_TEXTURE) {
        uint32_t count = texture_size_count(resource);
        IrValue *size = IR_BUILD(builder, IR_TEXTURE_SIZE, ir_type_vector(builder->module, SCALAR_U32, count), 0,
                                 object, has_level ? call->operands[1] : builder->module->absent);
        for (uint32_t i = 0; i < count; i++)
            *output++ = ir_extract(builder, size, i);
        last = has_level ? IR_TEXTURE_LEVEL_COUNT : IR_TEXTURE_SAMPLE_COUNT;
    } else {
        *output++ = IR_BUILD(builder, IR_BUFFER_LENGTH, word, 0, object);
    }
    if (output < call->operands + call->count)
        *output = IR_BUILD(builder, last, word, 0, object);
    return NULL;
}

IrValue *buffer_pointer(Lowering *lowering, IrValue *buffer) {
    const IrType *content = buffer->type->element;
    if (buffer->type->resource.kind == RESOURCE_STRUCTURED_BUFFER)
        content = ir_type_array(lowering->module, content, 0);
    return IR_BUILD(&lowering->builder, IR_BUFFER_POINTER, ir_type_pointer(lowering->module, content), 0, buffer);
}

static IrValue *element_pointer(const IntrinsicCall *call, IrValue *index) {
    return ir_access(call->builder, buffer_pointer(call->lowering, call->operands[0]), index);
}

IrValue *lower_element_load(IntrinsicCall *call) {
    return load_with_status(call, element_pointer(call, call->operands[1]));
}

/* The immediate says whether it counts up. Either way the result is the index of the element in question. */
IrValue *lower_counter(IntrinsicCall *call) {
    IrModule *module = call->builder->module;
    IrValue *buffer = call->operands[0];
    if (buffer->op == IR_LOAD && ir_pointer_root(buffer->operands[0])->op == IR_GLOBAL)
        ir_pointer_root(buffer->operands[0])->global->binding.flags |= BINDING_USES_COUNTER;
    IrValue *old = IR_BUILD(call->builder, IR_COUNTER_ADD, ir_type_scalar(module, SCALAR_U32), 0, buffer,
                            ir_constant(module, SCALAR_I32, call->immediate ? 1 : UINT64_MAX));
    return call->immediate ? old : ir_with_number(call->builder, IR_SUBTRACT, old, 1);
}

IrValue *lower_consume(IntrinsicCall *call) {
    return ir_load(call->builder, element_pointer(call, lower_counter(call)));
}

IrValue *lower_append(IntrinsicCall *call) {
    ir_store(call->builder, element_pointer(call, lower_counter(call)), call->operands[1]);
    return NULL;
}

static IrValue *byte_pointer(const IntrinsicCall *call, const Type *declared, const IrType *type) {
    MatrixOrder order = declared ? stored_order(declared, call->expression->op) : ORDER_NONE;
    return IR_BUILD(call->builder, IR_BYTE_POINTER, ir_type_pointer(call->builder->module, type), order,
                    call->operands[0], call->operands[1]);
}

/* In Slang, -fvk-use-gl-layout lays out an aggregate in a byte address buffer too. Otherwise NULL. */
static const Layout *opengl_layout(const IntrinsicCall *call, const Type *declared, const IrType *type) {
    const Options *options = call->lowering->options;
    if (options->language != LANGUAGE_SLANG || options->vulkan.layout != LAYOUT_OPENGL || type->kind <= IR_TYPE_VECTOR)
        return NULL;
    return layout_of(&(Layouts){.module = call->builder->module}, type, stored_order(declared, call->expression->op),
                     RULE_STD430);
}

/* Stores the value part by part or, with NULL, loads one. */
static IrValue *transfer_bytes(const IntrinsicCall *call, const Layout *layout, uint32_t offset, IrValue *value) {
    const IrType *type = layout->type;
    if (!ir_type_is_composite(type) || (type->kind == IR_TYPE_VECTOR && !layout_is_spread(layout))) {
        IntrinsicCall part = *call;
        part.operands[1] = ir_with_number(call->builder, IR_ADD, call->operands[1], offset);
        IrValue *pointer = byte_pointer(&part, NULL, type);
        if (value)
            ir_store(call->builder, pointer, value);
        return value ? value : ir_load(call->builder, pointer);
    }
    for (uint32_t i = 0; i < type->count; i++) {
        MemberLayout member = layout_member(layout, i);
        push_value(call->lowering, transfer_bytes(call, member.layout, offset + member.offset,
                                                  value ? ir_extract(call->builder, value, i) : NULL));
    }
    return pop_composite(call->lowering, type);
}

IrValue *lower_byte_load(IntrinsicCall *call) {
    const Layout *layout = opengl_layout(call, call->expression->type, call->type);
    if (layout && call->count == 2)
        return transfer_bytes(call, layout, 0, NULL);
    return load_with_status(call, byte_pointer(call, call->expression->type, call->type));
}

IrValue *lower_byte_store(IntrinsicCall *call) {
    const Layout *layout = opengl_layout(call, call->expression->operands[2]->type, call->operands[2]->type);
    if (layout)
        return transfer_bytes(call, layout, 0, call->operands[2]);
    ir_store(call->builder, byte_pointer(call, call->expression->operands[2]->type, call->operands[2]->type),
             call->operands[2]);
    return NULL;
}

IrValue *lower_atomic(IntrinsicCall *call) {
    bool is_method = call->expression->intrinsic->receivers != 0;
    IrValue **values = &call->operands[1 + is_method];
    uint32_t value_count = call->op == IR_COMPARE_EXCHANGE ? 2 : 1;
    IrValue *operands[] = {is_method ? byte_pointer(call, NULL, values[0]->type) : call->operands[0], values[0],
                           values[1]};
    values[value_count] =
        ir_build(call->builder, call->op, values[0]->type, call->immediate, operands, 1 + value_count);
    return NULL;
}

IrValue *lower_atomic_on_bits(IntrinsicCall *call) {
    const IrType *real = call->operands[2]->type, *word = ir_type_scalar(call->builder->module, SCALAR_U32);
    for (uint32_t i = 2; i < call->count; i++)
        call->operands[i] = ir_bitcast(call->builder, call->operands[i], word);
    lower_atomic(call);
    call->operands[call->count - 1] = ir_bitcast(call->builder, call->operands[call->count - 1], real);
    return NULL;
}

/* The IrBarrier bits for the first argument of Barrier, or BARRIER_WAIT if that is not valid. */
static uint32_t barrier_memory(const IrValue *memory) {
    enum { UAV_MEMORY = 1, GROUP_SHARED_MEMORY = 2, NODE_INPUT_MEMORY = 4, NODE_OUTPUT_MEMORY = 8, ALL_MEMORY = 15 };
    const IrType *type = memory->type;
    if (type->kind == IR_TYPE_RESOURCE)
        return BARRIER_DEVICE_MEMORY;
    if (type->kind == IR_TYPE_NODE && type->count & NODE_GRANULARITY)
        return type->count & NODE_INPUT ? BARRIER_NODE_INPUT : BARRIER_NODE_OUTPUT;
    if (type->kind != IR_TYPE_SCALAR || memory->number > ALL_MEMORY)
        return BARRIER_WAIT;
    if (memory->number == ALL_MEMORY)
        return BARRIER_DEVICE_MEMORY | BARRIER_GROUP_MEMORY | BARRIER_ALL_MEMORY;
    return (memory->number & UAV_MEMORY ? BARRIER_DEVICE_MEMORY : 0) |
           (memory->number & GROUP_SHARED_MEMORY ? BARRIER_GROUP_MEMORY : 0) |
           (memory->number & NODE_INPUT_MEMORY ? BARRIER_NODE_INPUT : 0) |
           (memory->number & NODE_OUTPUT_MEMORY ? BARRIER_NODE_OUTPUT : 0);
}

/* A barrier on one resource, or on some records, is one on all memory of that kind. */
IrValue *lower_barrier(IntrinsicCall *call) {
    enum { GROUP_SYNC = 1, GROUP_SCOPE = 2, DEVICE_SCOPE = 4, REORDER_SCOPE = 8 };
    const IrValue *memory = call->operands[0], *semantics = call->operands[1];
    if ((memory->type->kind == IR_TYPE_SCALAR && memory->op != IR_CONSTANT) || semantics->op != IR_CONSTANT) {
        report_error(call->lowering->context, call->builder->location,
                     "the flags of Barrier must be compile-time constants");
        return NULL;
    }
    uint32_t barrier = barrier_memory(memory);
    bool can_reorder = call->lowering->options->shader_model >= SHADER_MODEL(6, 9);
    if (barrier == BARRIER_WAIT || semantics->number >= (can_reorder ? 2 * REORDER_SCOPE : REORDER_SCOPE))
        report_error(call->lowering->context, call->builder->location, "these are not valid flags for Barrier");
    else if (semantics->number & REORDER_SCOPE)
        require_dxil(call->lowering, "REORDER_SCOPE");
    /* Records that no other thread or group can see are no memory at all for such a scope. */
    uint32_t granularity =
        memory->type->kind == IR_TYPE_NODE ? memory->type->count & NODE_GRANULARITY : NODE_PER_DISPATCH;
    if ((semantics->number & DEVICE_SCOPE && granularity != NODE_PER_DISPATCH) ||
        (semantics->number & GROUP_SCOPE && granularity == NODE_PER_THREAD))
        barrier = 0;
    barrier |= semantics->number & GROUP_SYNC ? BARRIER_WAIT : 0;
    barrier |= (semantics->number & GROUP_SCOPE ? BARRIER_GROUP_SCOPE : 0) |
               (semantics->number & DEVICE_SCOPE ? BARRIER_DEVICE_SCOPE : 0) |
               (semantics->number & REORDER_SCOPE ? BARRIER_REORDER_SCOPE : 0);
    return barrier ? ir_build(call->builder, IR_BARRIER, call->type, barrier, NULL, 0) : NULL;
}
