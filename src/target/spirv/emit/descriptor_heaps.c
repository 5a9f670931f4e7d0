/* SPV_EXT_descriptor_heap: each heap is one untyped variable, which an access sees as an array of what it wants. */
#include "target/spirv/emit/emitter.h"

static Id untyped_pointer_id(Emitter *emitter) {
    return DECLARE(emitter, SpvOpTypeUntypedPointerKHR, SpvStorageClassUniformConstant);
}

static Id heap_id(Emitter *emitter, bool holds_samplers) {
    Variable *heap = &emitter->heaps[holds_samplers];
    if (!heap->id) {
        require(emitter, SpvCapabilityUntypedPointersKHR);
        require(emitter, SpvCapabilityDescriptorHeapEXT);
        Id type = untyped_pointer_id(emitter);
        *heap = (Variable){.id = new_id(emitter), .storage = SpvStorageClassUniformConstant};
        PUT(emitter, SECTION_GLOBALS, SpvOpUntypedVariableKHR, type, heap->id, heap->storage);
        DECORATE(emitter, heap->id, SpvDecorationBuiltIn,
                 holds_samplers ? SpvBuiltInSamplerHeapEXT : SpvBuiltInResourceHeapEXT);
    }
    return use_variable(emitter, heap)->id;
}

/* Only the driver knows how large a descriptor is. */
static Id descriptor_array_id(Emitter *emitter, Id descriptor) {
    Id array = (Id)(uintptr_t)map_get(&emitter->descriptor_arrays, descriptor);
    if (array)
        return array;
    Id number = vector_type_id(emitter, SCALAR_U32, 1), stride = new_id(emitter);
    PUT(emitter, SECTION_GLOBALS, SpvOpConstantSizeOfEXT, number, stride, descriptor);
    array = declare_anew(emitter, SpvOpTypeRuntimeArray, WORDS(descriptor));
    PUT(emitter, SECTION_DECORATIONS, SpvOpDecorateId, array, SpvDecorationArrayStrideIdEXT, stride);
    map_put(emitter->arena, &emitter->descriptor_arrays, descriptor, (void *)(uintptr_t)array);
    return array;
}

Id point_into_heap(Emitter *emitter, const IrValue *handle, Id descriptor) {
    ResourceKind kind = handle->type->resource.kind;
    if (kind == RESOURCE_SAMPLED_TEXTURE)
        report_error(emitter->context, emitter->location, "SPV_EXT_descriptor_heap has no combined samplers");
    Id heap = heap_id(emitter, kind == RESOURCE_SAMPLER), array = descriptor_array_id(emitter, descriptor);
    Id index = operand_id(emitter, handle->operands[0], 1);
    return COMPUTE(emitter, SpvOpUntypedAccessChainKHR, untyped_pointer_id(emitter), array, heap, index);
}

Variable buffer_from_heap(Emitter *emitter, const IrValue *handle, const Layout *layout) {
    const IrGlobal *view = handle_global(handle);
    SpvStorageClass storage = resource_storage(emitter, view);
    require_narrow_storage(emitter, handle->type, layout->type, storage);
    Id descriptor = point_into_heap(emitter, handle, DECLARE(emitter, SpvOpTypeBufferEXT, storage));
    Id type = pointer_type_id(emitter, storage, block_type_id(emitter, view, layout, storage));
    return (Variable){.id = COMPUTE(emitter, SpvOpBufferPointerEXT, type, descriptor), .storage = storage};
}
