/* Pointers, and what goes through them. A chain of ACCESSes becomes one instruction, where it is used. */
#include "target/spirv/emit/emitter.h"

/* The base and the indices are on the operand stack. */
typedef struct Chain {
    SpvStorageClass storage;
    const Layout *layout;  /* In a buffer. */
    const IrValue *handle; /* That it was reached through, or NULL. */
} Chain;

static SpvCapability non_uniform_capability(IrResource resource) {
    bool is_writable = resource.flags & RESOURCE_WRITABLE;
    if (resource.kind == RESOURCE_CONSTANT_BUFFER)
        return SpvCapabilityUniformBufferArrayNonUniformIndexing;
    if (resource.kind > RESOURCE_CONSTANT_BUFFER)
        return SpvCapabilityStorageBufferArrayNonUniformIndexing;
    if (resource.shape == SHAPE_SUBPASS)
        return SpvCapabilityInputAttachmentArrayNonUniformIndexing;
    if (resource.shape == SHAPE_BUFFER)
        return is_writable ? SpvCapabilityStorageTexelBufferArrayNonUniformIndexing
                           : SpvCapabilityUniformTexelBufferArrayNonUniformIndexing;
    return is_writable ? SpvCapabilityStorageImageArrayNonUniformIndexing
                       : SpvCapabilitySampledImageArrayNonUniformIndexing;
}

void note_non_uniform(Emitter *emitter, const IrValue *handle, Id id) {
    if (!(handle->flags & IR_FLAG_NON_UNIFORM) || handle->operands[0]->op != IR_ACCESS)
        return;
    require(emitter, SpvCapabilityShaderNonUniform);
    require(emitter, non_uniform_capability(handle->type->resource));
    DECORATE(emitter, id, SpvDecorationNonUniform);
}

static Chain start_chain(Emitter *emitter, const Variable *variable) {
    push_operand(emitter, variable->id);
    return (Chain){.storage = variable->storage};
}

static Chain start_buffer_chain(Emitter *emitter, const IrValue *pointer) {
    const IrValue *handle = pointer->operands[0], *place = handle->operands[0];
    const IrGlobal *buffer = handle_global(handle);
    const IrType *view = pointer->type->element;
    bool is_wide_view = handle->type->resource.kind == RESOURCE_BYTE_BUFFER && scalar_bits(view->element->scalar) == 64;
    const Layout *layout;
    if (is_wide_view)
        layout =
            layout_of(&emitter->layouts, ir_type_array(emitter->module, ir_type_scalar(emitter->module, SCALAR_U64), 0),
                      ORDER_NONE, RULE_C);
    else
        layout = layout_of_buffer(&emitter->layouts, buffer, emitter->options->vulkan.layout);
    Chain chain = start_chain(emitter, is_wide_view ? alias_of(emitter, buffer, layout) : variable_of(emitter, buffer));
    if (place->op == IR_ACCESS)
        push_operand(emitter, operand_id(emitter, place, 1));
    if (!layout->members)
        push_operand(emitter, u32_id(emitter, 0));
    return (Chain){chain.storage, layout, handle};
}

/* `vertex` picks from an input that is kept for each vertex. Without it, the first is read. */
static Chain push_chain(Emitter *emitter, const IrValue *pointer, Id vertex) {
    if (pointer->op == IR_BUFFER_POINTER)
        return start_buffer_chain(emitter, pointer);
    if (pointer->op == IR_GLOBAL) {
        Chain chain = start_chain(emitter, variable_of(emitter, pointer->global));
        if (map_get(&emitter->per_vertex, pointer->global->id))
            push_operand(emitter, vertex ? vertex : u32_id(emitter, 0));
        return chain;
    }
    if (pointer->op != IR_ACCESS)
        return start_chain(emitter, &(Variable){.id = value_id(emitter, pointer), .storage = SpvStorageClassFunction});
    Chain chain = push_chain(emitter, pointer->operands[0], vertex);
    Id index = operand_id(emitter, pointer, 1);
    const Layout *outer = chain.layout;
    if (outer && outer->is_row && layout_is_spread(outer) && !scalar_is_float(outer->type->scalar)) {
        Id row = ARRAY_LAST(emitter->operands); /* The matrix is an array of columns. */
        ARRAY_LAST(emitter->operands) = index;
        index = row;
    }
    push_operand(emitter, index);
    if (outer)
        chain.layout = outer->members ? outer->members[pointer->operands[1]->number].layout : outer->element;
    return chain;
}

static Id finish_chain(Emitter *emitter, Chain chain, uint32_t first, Id pointee) {
    if (emitter->operands.count == first + 1)
        return ARRAY_POP(emitter->operands);
    Id type = pointer_type_id(emitter, chain.storage, pointee);
    Id id = compute(emitter, SpvOpAccessChain, type, POPPED(emitter, first));
    if (chain.handle)
        note_non_uniform(emitter, chain.handle, id);
    return id;
}

static Id emit_handle_pointer(Emitter *emitter, const IrValue *handle) {
    uint32_t first = emitter->operands.count;
    Chain chain = push_chain(emitter, handle->operands[0], 0);
    chain.handle = handle;
    return finish_chain(emitter, chain, first, handle_type_id(emitter, handle_global(handle)));
}

static Pointer emit_texel_pointer(Emitter *emitter, const IrValue *pointer) {
    const IrValue *handle = pointer->operands[0];
    const IrType *texel = ir_type_scalar(emitter->module, sampled_scalar(handle->type));
    ImageFormat format = image_format_of(emitter, handle_global(handle));
    if (format != FORMAT_R32I && format != FORMAT_R32UI && format != FORMAT_R32F && format < FORMAT_R64UI)
        report_error(emitter->context, emitter->location, "Vulkan has no atomic operations on the format '%s'",
                     image_format_name(format));
    Id image = emit_handle_pointer(emitter, handle);
    Id type = pointer_type_id(emitter, SpvStorageClassImage, type_id(emitter, texel));
    Id coordinate = operand_id(emitter, pointer, 1);
    Id id = COMPUTE(emitter, SpvOpImageTexelPointer, type, image, coordinate, u32_id(emitter, 0));
    note_non_uniform(emitter, handle, id);
    return (Pointer){id, SpvStorageClassImage, texel};
}

static Pointer emit_pointer_at(Emitter *emitter, const IrValue *pointer, Id vertex) {
    if (pointer->op == IR_TEXEL_POINTER)
        return emit_texel_pointer(emitter, pointer);
    uint32_t first = emitter->operands.count;
    Chain chain = push_chain(emitter, pointer, vertex);
    const IrType *pointee = chain.layout ? stored_type(emitter, chain.layout->type) : pointer->type->element;
    Id *earlier = pointer->op == IR_ACCESS && !vertex ? &emitter->value_ids[pointer->id] : NULL;
    if (earlier && *earlier >= emitter->block_start) {
        emitter->operands.count = first;
        return (Pointer){*earlier, chain.storage, pointee};
    }
    Id id = finish_chain(emitter, chain, first, type_id(emitter, pointee));
    if (earlier)
        *earlier = id;
    return (Pointer){id, chain.storage, pointee};
}

Pointer emit_pointer(Emitter *emitter, const IrValue *pointer) {
    return emit_pointer_at(emitter, pointer, 0);
}

Pointer emit_element_pointer(Emitter *emitter, const IrValue *array, Id index) {
    uint32_t first = emitter->operands.count;
    Chain chain = push_chain(emitter, array, 0);
    const IrType *element = array->type->element->element;
    push_operand(emitter, index);
    return (Pointer){finish_chain(emitter, chain, first, type_id(emitter, element)), chain.storage, element};
}

uint32_t memory_access(const Emitter *emitter, SpvStorageClass storage) {
    bool is_shared = storage == SpvStorageClassWorkgroup || storage == SpvStorageClassStorageBuffer ||
                     storage == SpvStorageClassUniform;
    return is_shared && uses_vulkan_memory_model(emitter) ? SpvMemoryAccessNonPrivatePointer : 0;
}

/* Vulkan's memory model calls it the queue family. */
static SpvScope device_scope(const Emitter *emitter) {
    return uses_vulkan_memory_model(emitter) ? SpvScopeQueueFamily : SpvScopeDevice;
}

/* Between a value and how it is stored: a bool as a number, or a number as the words of a byte buffer. */
static Id reinterpret(Emitter *emitter, Id value, const IrType *from, const IrType *to) {
    if (from == to || from->scalar == SCALAR_BOOL || to->scalar == SCALAR_BOOL)
        return emit_conversion(emitter, value, from, to);
    Id type = type_id(emitter, to);
    return type == type_id(emitter, from) ? value : COMPUTE(emitter, SpvOpBitcast, type, value);
}

Id emit_load(Emitter *emitter, const IrValue *pointer, Id vertex) {
    Pointer source = emit_pointer_at(emitter, pointer, vertex);
    uint32_t words[] = {source.id, memory_access(emitter, source.storage)};
    Id stored = compute(emitter, SpvOpLoad, type_id(emitter, source.pointee), words, words[1] ? 2 : 1);
    return reinterpret(emitter, stored, source.pointee, pointer->type->element);
}

static Id emit_handle(Emitter *emitter, const IrValue *handle) {
    const IrGlobal *global = handle_global(handle);
    if (is_buffer(handle->type) || is_combined_sampler(global))
        return 0;
    Id pointer = emit_handle_pointer(emitter, handle);
    Id id = COMPUTE(emitter, SpvOpLoad, handle_type_id(emitter, global), pointer);
    note_non_uniform(emitter, handle, id);
    return id;
}

static Id emit_load_instruction(Emitter *emitter, const IrValue *load) {
    const IrValue *pointer = load->operands[0];
    if (load->type->kind == IR_TYPE_RESOURCE)
        return emit_handle(emitter, load);
    if (pointer->op == IR_GLOBAL && pointer->global->space == SPACE_SPECIALIZATION)
        return specialization_id(emitter, pointer->global);
    if (ir_type_without_arrays(load->type)->kind == IR_TYPE_RAY_QUERY)
        report_error(emitter->context, load->location, "SPIR-V cannot copy a ray query");
    return emit_load(emitter, pointer, 0);
}

static Id stored_operand(Emitter *emitter, const IrValue *instruction, uint32_t index, Pointer target) {
    return reinterpret(emitter, operand_id(emitter, instruction, index), instruction->operands[index]->type,
                       target.pointee);
}

static void emit_store(Emitter *emitter, const IrValue *store) {

    Pointer target = emit_pointer(emitter, store->operands[0]);
    uint32_t words[] = {target.id, stored_operand(emitter, store, 1, target), memory_access(emitter, target.storage)};
    put(emitter, SECTION_BODY, SpvOpStore, words, words[2] ? 3 : 2);
}

static SpvOp atomic_opcode(const IrValue *atomic) {
    static const SpvOp opcodes[][2] = {
        [COMBINE_ADD] = {SpvOpAtomicIAdd, SpvOpAtomicIAdd},
        [COMBINE_MINIMUM] = {SpvOpAtomicUMin, SpvOpAtomicSMin},
        [COMBINE_MAXIMUM] = {SpvOpAtomicUMax, SpvOpAtomicSMax},
        [COMBINE_AND] = {SpvOpAtomicAnd, SpvOpAtomicAnd},
        [COMBINE_OR] = {SpvOpAtomicOr, SpvOpAtomicOr},
        [COMBINE_XOR] = {SpvOpAtomicXor, SpvOpAtomicXor},
        [COMBINE_EXCHANGE] = {SpvOpAtomicExchange, SpvOpAtomicExchange},
    };
    return atomic->op == IR_COMPARE_EXCHANGE ? SpvOpAtomicCompareExchange
                                             : opcodes[atomic->immediate][scalar_is_signed(atomic->type->scalar)];
}

static Id emit_atomic(Emitter *emitter, const IrValue *atomic) {
    Pointer target = emit_pointer(emitter, atomic->operands[0]);
    SpvOp op = atomic_opcode(atomic);
    bool is_in_group =
        target.storage == SpvStorageClassWorkgroup || target.storage == SpvStorageClassTaskPayloadWorkgroupEXT;
    if (!is_in_group && target.storage != SpvStorageClassUniform && target.storage != SpvStorageClassStorageBuffer &&
        target.storage != SpvStorageClassImage)
        report_error(emitter->context, atomic->location,
                     "an atomic operation needs groupshared memory or a writable resource");
    else if (scalar_is_float(target.pointee->scalar) && op != SpvOpAtomicExchange)
        report_error(emitter->context, atomic->location, "Vulkan has no such atomic operation on floats");
    if (scalar_bits(target.pointee->scalar) == 64)
        require(emitter, SpvCapabilityInt64Atomics);
    Id type = type_id(emitter, target.pointee),
       scope = u32_id(emitter, is_in_group ? SpvScopeWorkgroup : device_scope(emitter));
    Id relaxed = u32_id(emitter, SpvMemorySemanticsRelaxed);
    Id value = stored_operand(emitter, atomic, atomic->operand_count - 1, target);
    Id old = op == SpvOpAtomicCompareExchange ? COMPUTE(emitter, op, type, target.id, scope, relaxed, relaxed, value,
                                                        stored_operand(emitter, atomic, 1, target))
                                              : COMPUTE(emitter, op, type, target.id, scope, relaxed, value);
    return reinterpret(emitter, old, target.pointee, atomic->type);
}

void emit_barrier(Emitter *emitter, uint64_t barrier) {
    uint32_t semantics =
        (barrier & BARRIER_GROUP_MEMORY ? SpvMemorySemanticsWorkgroupMemory : 0) |
        (barrier & BARRIER_DEVICE_MEMORY ? SpvMemorySemanticsUniformMemory | SpvMemorySemanticsImageMemory : 0);
    bool has_groups = !emitter->entry_point || stage_has_thread_groups(emitter->entry_point->stage);
    SpvScope scope = barrier & BARRIER_DEVICE_SCOPE || !has_groups ? device_scope(emitter) : SpvScopeWorkgroup;
    if (semantics && uses_vulkan_memory_model(emitter))
        semantics |= SpvMemorySemanticsMakeAvailable | SpvMemorySemanticsMakeVisible;
    Id scope_id = u32_id(emitter, semantics ? scope : SpvScopeInvocation);
    Id semantics_id = u32_id(emitter, semantics ? semantics | SpvMemorySemanticsAcquireRelease : 0);
    if (barrier & BARRIER_WAIT)
        PERFORM(emitter, SpvOpControlBarrier, u32_id(emitter, SpvScopeWorkgroup), scope_id, semantics_id);
    else if (semantics)
        PERFORM(emitter, SpvOpMemoryBarrier, scope_id, semantics_id);
}

static Id emit_buffer_length(Emitter *emitter, const IrValue *instruction) {
    const IrValue *handle = instruction->operands[0];
    const IrGlobal *buffer = handle_global(handle);
    uint32_t first = emitter->operands.count;
    Chain chain = push_chain(emitter, handle->operands[0], 0);
    chain.handle = handle;
    const Layout *layout = layout_of_buffer(&emitter->layouts, buffer, emitter->options->vulkan.layout);
    Id block = finish_chain(emitter, chain, first, block_type_id(emitter, buffer, layout, chain.storage));
    Id type = type_id(emitter, instruction->type),
       count = COMPUTE(emitter, SpvOpArrayLength, type, block, layout->members ? layout->type->count - 1 : 0);
    if (handle->type->resource.kind != RESOURCE_BYTE_BUFFER)
        return count;
    return COMPUTE(emitter, SpvOpIMul, type, count, u32_id(emitter, layout->stride));
}

static Id emit_variable(Emitter *emitter, const IrValue *variable) {
    Id type = type_id(emitter, variable->type), id = new_id(emitter);
    PUT(emitter, SECTION_FUNCTIONS, SpvOpVariable, type, id, SpvStorageClassFunction);
    if (variable->name && !emitter->options->optimization_level)
        give_name(emitter, id, variable->name->text);
    return id;
}

Id emit_memory(Emitter *emitter, const IrValue *instruction) {
    switch (instruction->op) {
    case IR_VARIABLE: return emit_variable(emitter, instruction);
    case IR_LOAD: return emit_load_instruction(emitter, instruction);
    case IR_STORE: emit_store(emitter, instruction); return 0;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE: return emit_atomic(emitter, instruction);
    case IR_BARRIER: emit_barrier(emitter, instruction->immediate); return 0;
    case IR_BUFFER_LENGTH: return emit_buffer_length(emitter, instruction);
    default: return 0; /* A pointer, which its users emit. */
    }
}
