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

/* A negative constant is invalid as an index, even where it is never reached. */
static Id index_id(Emitter *emitter, const IrValue *access) {
    const IrValue *index = access->operands[1];
    return index->op == IR_CONSTANT && (int64_t)index->number < 0 ? u32_id(emitter, (uint32_t)index->number)
                                                                  : operand_id(emitter, access, 1);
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
    Variable block = is_from_heap(handle) ? buffer_from_heap(emitter, handle, layout)
                     : is_wide_view       ? *alias_of(emitter, buffer, layout)
                                          : *variable_of(emitter, buffer);
    Chain chain = start_chain(emitter, &block);
    if (place->op == IR_ACCESS && !is_from_heap(handle))
        push_operand(emitter, index_id(emitter, place));

    if (!layout->members)
        push_operand(emitter, u32_id(emitter, 0));
    return (Chain){chain.storage, layout, handle};
}

static Chain start_address_chain(Emitter *emitter, const IrValue *address) {
    const Layout *layout = pointee_layout(emitter, address->type);
    push_operand(emitter, value_id(emitter, address));
    if (is_wrapped_pointee(layout))
        push_operand(emitter, u32_id(emitter, 0));
    return (Chain){.storage = SpvStorageClassPhysicalStorageBuffer, .layout = layout};
}

/* `vertex` picks from an input that is kept for each vertex. Without it, the first is read. */
static Chain push_chain(Emitter *emitter, const IrValue *pointer, Id vertex) {
    if (pointer->op == IR_BUFFER_POINTER)
        return start_buffer_chain(emitter, pointer);
    if (pointer->op == IR_ADDRESS_POINTER)
        return start_address_chain(emitter, pointer->operands[0]);
    if (pointer->op == IR_NODE_RECORD) {
        push_operands_of(emitter, pointer, 0);
        return (Chain){.storage = SpvStorageClassNodePayloadAMDX,
                       .layout = pointee_layout(emitter, pointer->operands[0]->type)};
    }
    if (pointer->op == IR_GLOBAL) {
        Chain chain = start_chain(emitter, variable_of(emitter, pointer->global));
        if (map_get(&emitter->per_vertex, pointer->global->id))
            push_operand(emitter, vertex ? vertex : u32_id(emitter, 0));
        return chain;
    }
    if (pointer->op != IR_ACCESS)
        return start_chain(emitter, &(Variable){.id = value_id(emitter, pointer), .storage = SpvStorageClassFunction});
    Chain chain = push_chain(emitter, pointer->operands[0], vertex);
    Id index = index_id(emitter, pointer);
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
    if (is_from_heap(handle))
        return point_into_heap(emitter, handle, handle_type_id(emitter, handle_global(handle)));

    uint32_t first = emitter->operands.count;
    Chain chain = push_chain(emitter, handle->operands[0], 0);
    chain.handle = handle;
    return finish_chain(emitter, chain, first, handle_type_id(emitter, handle_global(handle)));
}

static Pointer emit_texel_pointer(Emitter *emitter, const IrValue *pointer) {
    const IrValue *handle = pointer->operands[0];
    const IrType *texel = ir_type_scalar(emitter->module, sampled_scalar(handle->type));
    ImageFormat format = image_format_of(emitter->options, handle_global(handle));
    if (format != FORMAT_R32I && format != FORMAT_R32UI && format != FORMAT_R32F && format < FORMAT_R64UI)
        report_error(emitter->context, emitter->location, "Vulkan has no atomic operations on the format '%s'",
                     image_format_name(format));
    if (is_from_heap(handle))
        report_error(emitter->context, emitter->location,
                     "an atomic operation on a texture is not supported with SPV_EXT_descriptor_heap");
    Id image = emit_handle_pointer(emitter, handle);

    Id type = pointer_type_id(emitter, SpvStorageClassImage, type_id(emitter, texel));
    Id coordinate = operand_id(emitter, pointer, 1);
    Id id = COMPUTE(emitter, SpvOpImageTexelPointer, type, image, coordinate, u32_id(emitter, 0));
    note_non_uniform(emitter, handle, id);
    return (Pointer){.id = id, .storage = SpvStorageClassImage, .pointee = texel};
}

bool has_coherent_accesses(const Emitter *emitter, const IrValue *handle) {
    return uses_vulkan_memory_model(emitter) && !resource_is_read_only(handle->type) &&
           (handle_global(handle)->binding.flags & BINDING_COHERENT ||
            handle->type->resource.flags & RESOURCE_RASTERIZER_ORDERED);
}

static bool has_volatile_accesses(const Emitter *emitter, const IrValue *pointer) {
    const IrVarying *varying =
        pointer->op == IR_GLOBAL && pointer->global->space == SPACE_STAGE ? pointer->global->field.varying : NULL;
    return uses_vulkan_memory_model(emitter) && varying && is_volatile_built_in(emitter, varying->builtin);
}

static Pointer emit_pointer_at(Emitter *emitter, const IrValue *pointer, Id vertex) {
    if (pointer->op == IR_TEXEL_POINTER)
        return emit_texel_pointer(emitter, pointer);
    uint32_t first = emitter->operands.count;
    Chain chain = push_chain(emitter, pointer, vertex);
    const IrType *pointee = chain.layout ? stored_type(emitter, chain.layout->type) : pointer->type->element;
    Pointer result = {.storage = chain.storage,
                      .pointee = pointee,
                      .is_coherent = chain.handle && has_coherent_accesses(emitter, chain.handle),
                      .is_volatile = has_volatile_accesses(emitter, pointer)};
    if (chain.storage == SpvStorageClassPhysicalStorageBuffer && chain.layout)
        result.alignment = prepare_address_access(emitter, pointer);
    Id *earlier = pointer->op == IR_ACCESS && !vertex ? &emitter->value_ids[pointer->id] : NULL;
    if (earlier && *earlier >= emitter->block_start) {
        emitter->operands.count = first;
        result.id = *earlier;
        return result;
    }
    /* Only inline SPIR-V takes a pointer to a whole aggregate in a buffer. */
    bool is_laid_out = chain.layout && ir_type_is_aggregate(pointee);
    result.id = finish_chain(emitter, chain, first,
                             is_laid_out ? laid_out_type_id(emitter, chain.layout) : type_id(emitter, pointee));
    if (earlier)
        *earlier = result.id;
    return result;
}

Pointer emit_pointer(Emitter *emitter, const IrValue *pointer) {
    return emit_pointer_at(emitter, pointer, 0);
}

Pointer emit_element_pointer(Emitter *emitter, const IrValue *array, Id index) {
    uint32_t first = emitter->operands.count;
    Chain chain = push_chain(emitter, array, 0);
    const IrType *element = array->type->element->element;
    push_operand(emitter, index);
    return (Pointer){.id = finish_chain(emitter, chain, first, type_id(emitter, element)),
                     .storage = chain.storage,
                     .pointee = element};
}

uint32_t memory_access(const Emitter *emitter, SpvStorageClass storage) {
    bool is_shared = storage == SpvStorageClassWorkgroup || storage == SpvStorageClassStorageBuffer ||
                     storage == SpvStorageClassUniform || storage == SpvStorageClassPhysicalStorageBuffer;
    return is_shared && uses_vulkan_memory_model(emitter) ? SpvMemoryAccessNonPrivatePointer : 0;
}

/* Vulkan's memory model calls it the queue family. */
static SpvScope device_scope(const Emitter *emitter) {
    return uses_vulkan_memory_model(emitter) ? SpvScopeQueueFamily : SpvScopeDevice;
}

/* The last operands of a load or a store. */
static void push_memory_operands(Emitter *emitter, Pointer pointer, SpvMemoryAccess if_coherent) {
    uint32_t access = memory_access(emitter, pointer.storage) | (pointer.alignment ? SpvMemoryAccessAligned : 0) |
                      (pointer.is_volatile ? SpvMemoryAccessVolatile : 0) | (pointer.is_coherent ? if_coherent : 0);
    if (access)
        push_operand(emitter, access);
    if (pointer.alignment)
        push_operand(emitter, pointer.alignment);
    if (pointer.is_coherent)
        push_operand(emitter, u32_id(emitter, device_scope(emitter)));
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
    Id type = type_id(emitter, source.pointee);
    uint32_t first = emitter->operands.count;
    push_operand(emitter, source.id);
    push_memory_operands(emitter, source, SpvMemoryAccessMakePointerVisible);
    Id stored = compute(emitter, SpvOpLoad, type, POPPED(emitter, first));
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
    Id value = stored_operand(emitter, store, 1, target);
    uint32_t first = emitter->operands.count;
    push_operand(emitter, target.id);
    push_operand(emitter, value);
    push_memory_operands(emitter, target, SpvMemoryAccessMakePointerAvailable);
    put(emitter, SECTION_BODY, SpvOpStore, POPPED(emitter, first));
}

static SpvOp atomic_opcode(const IrValue *atomic) {
    /* Unsigned, signed and float. */
    static const SpvOp opcodes[][3] = {
        [COMBINE_ADD] = {SpvOpAtomicIAdd, SpvOpAtomicIAdd, SpvOpAtomicFAddEXT},
        [COMBINE_MINIMUM] = {SpvOpAtomicUMin, SpvOpAtomicSMin, SpvOpAtomicFMinEXT},
        [COMBINE_MAXIMUM] = {SpvOpAtomicUMax, SpvOpAtomicSMax, SpvOpAtomicFMaxEXT},
        [COMBINE_AND] = {SpvOpAtomicAnd, SpvOpAtomicAnd},
        [COMBINE_OR] = {SpvOpAtomicOr, SpvOpAtomicOr},
        [COMBINE_XOR] = {SpvOpAtomicXor, SpvOpAtomicXor},
        [COMBINE_EXCHANGE] = {SpvOpAtomicExchange, SpvOpAtomicExchange, SpvOpAtomicExchange},
    };
    return atomic->op == IR_COMPARE_EXCHANGE
               ? SpvOpAtomicCompareExchange
               : opcodes[atomic->immediate]
                        [scalar_is_float(atomic->type->scalar) ? 2 : scalar_is_signed(atomic->type->scalar)];
}

static Id emit_atomic(Emitter *emitter, const IrValue *atomic) {
    Pointer target = emit_pointer(emitter, atomic->operands[0]);
    SpvOp op = atomic_opcode(atomic);
    bool is_in_group =
        target.storage == SpvStorageClassWorkgroup || target.storage == SpvStorageClassTaskPayloadWorkgroupEXT;
    if (scalar_is_float(target.pointee->scalar) && (!op || op == SpvOpAtomicCompareExchange))
        report_error(emitter->context, atomic->location, "Vulkan has no such atomic operation on floats");
    bool is_wide = scalar_bits(target.pointee->scalar) == 64;
    if (op == SpvOpAtomicFAddEXT)
        require(emitter, is_wide ? SpvCapabilityAtomicFloat64AddEXT : SpvCapabilityAtomicFloat32AddEXT);
    else if (op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT)
        require(emitter, is_wide ? SpvCapabilityAtomicFloat64MinMaxEXT : SpvCapabilityAtomicFloat32MinMaxEXT);
    else if (is_wide)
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
    if (barrier & (BARRIER_NODE_INPUT | BARRIER_NODE_OUTPUT)) /* No semantics name records alone. */
        barrier |= BARRIER_GROUP_MEMORY | BARRIER_DEVICE_MEMORY;
    uint32_t semantics =
        (barrier & BARRIER_GROUP_MEMORY ? SpvMemorySemanticsWorkgroupMemory : 0) |
        (barrier & BARRIER_DEVICE_MEMORY ? SpvMemorySemanticsUniformMemory | SpvMemorySemanticsImageMemory : 0);
    bool has_groups = !emitter->entry_point || stage_has_thread_groups(emitter->entry_point->stage);
    SpvScope scope = barrier & BARRIER_DEVICE_SCOPE || !has_groups ? device_scope(emitter) : SpvScopeWorkgroup;
    /* Only the older model has a hull shader's barrier order its outputs unasked. */
    if (uses_vulkan_memory_model(emitter) && barrier & BARRIER_WAIT && !has_groups) {
        scope = semantics ? scope : SpvScopeWorkgroup;
        semantics |= SpvMemorySemanticsOutputMemory;
    }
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
    decorate_address_holder(emitter, id, variable->type->element);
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
