/* Handles: from a range of registers, from a library's variable or from a heap, and annotated from shader model 6.6. */
#include "analysis/memory.h"
#include "target/dxil/emit/emitter.h"

const Layout *dx_buffer_layout(DxEmitter *emitter, const IrType *handle, const IrGlobal *global) {
    IrGlobal buffer = {.field.type = handle,
                       .binding.flags = global ? global->binding.flags & BINDING_LOOSE_UNIFORMS : 0};
    return layout_of_buffer(&emitter->layouts, &buffer, LAYOUT_DIRECTX);
}

DxilComponentType dx_texel_component(const IrType *handle, const IrGlobal *global) {
    uint32_t flags = global ? global->binding.flags : 0;
    ScalarKind scalar = handle->element->scalar;
    if (scalar == SCALAR_BOOL || scalar_bits(scalar) == 64)
        return DXIL_COMPONENT_U32;
    DxilComponentType plain = dxil_component_type(scalar);
    if (!scalar_is_float(scalar) || !(flags & (BINDING_SNORM | BINDING_UNORM)))
        return plain;
    return (plain == DXIL_COMPONENT_F16 ? DXIL_COMPONENT_SNORM_F16 : DXIL_COMPONENT_SNORM_F32) +
           !(flags & BINDING_SNORM);
}

/* The validator and drivers look only at a texel's type, so other contents are so many words. */
static LlvmType *symbol_type(DxEmitter *emitter, const IrType *type) {
    LlvmModule *llvm = &emitter->llvm;
    if (type->kind == IR_TYPE_ARRAY)
        return symbol_type(emitter, type->element);
    LlvmType *contents = emitter->i32;
    if (type->resource.kind == RESOURCE_TEXTURE) {
        if (dx_texel_component(type, NULL) != DXIL_COMPONENT_U32)
            contents = emitter->scalar_types[type->element->scalar];
        if (dx_texel_width(type) > 1)
            contents = llvm_type(llvm, LLVM_VECTOR, dx_texel_width(type), contents);
    }
    return llvm_struct(llvm, format_string(emitter->arena, "resource.%u", type->id), &contents, 1);
}

static LlvmType *in_range(DxEmitter *emitter, const DxilResource *resource, LlvmType *type) {
    if (resource->global->field.type->kind != IR_TYPE_ARRAY)
        return type;
    return llvm_type(&emitter->llvm, LLVM_ARRAY, resource->count == DXIL_UNBOUNDED ? 0 : resource->count, type);
}

static LlvmValue *library_variable(DxEmitter *emitter, const DxilResource *resource) {
    LlvmGlobal *variable = map_get(&emitter->resource_symbols, resource->global->id);
    if (!variable) {
        LlvmType *type = emitter->model >= 6 ? emitter->handle : symbol_type(emitter, resource->global->field.type);
        const char *name =
            format_string(emitter->arena, "%s.%u", resource->global->field.name->text, resource->global->id);
        variable = llvm_global(&emitter->llvm, name, in_range(emitter, resource, type), 0);
        variable->is_constant = true;
        map_put(emitter->arena, &emitter->resource_symbols, resource->global->id, variable);
    }
    return variable->value;
}

LlvmValue *dx_resource_symbol(DxEmitter *emitter, const DxilResource *resource) {
    LlvmType *type = emitter->reflected_types ? emitter->reflected_types[resource->global->id] : NULL;
    type = in_range(emitter, resource, type ? type : symbol_type(emitter, resource->global->field.type));
    type = llvm_type(&emitter->llvm, LLVM_POINTER, 0, type);
    if (!emitter->is_library)
        return llvm_constant(&emitter->llvm, LLVM_UNDEFINED, type, NULL, 0);
    LlvmValue *variable = library_variable(emitter, resource);
    return variable->type == type ? variable : llvm_constant(&emitter->llvm, LLVM_RETYPED, type, &variable, 1);
}

static LlvmValue *annotation(DxEmitter *emitter, const IrValue *handle, bool has_counter) {
    enum {
        UAV = 1 << 12,
        ORDERED = 1 << 13,
        COHERENT = 1 << 14,
        COMPARES_OR_COUNTS = 1 << 15,
        REORDER_COHERENT = 1 << 16
    };
    const IrType *type = handle->type;
    const IrGlobal *global = handle_global(handle);
    uint32_t flags = type->resource.flags, basics = dxil_resource_kind(type), details = 0;
    uint32_t coherence = global                               ? dxil_coherence_of(global, emitter->summary->options)
                         : emitter->module->has_coherent_heap ? BINDING_COHERENT
                                                              : 0;
    if (dxil_resource_class(type) == DXIL_UAV)
        basics |= UAV | (coherence == BINDING_COHERENT ? COHERENT : coherence ? REORDER_COHERENT : 0);
    basics |= flags & RESOURCE_RASTERIZER_ORDERED ? ORDERED : 0;
    basics |= flags & RESOURCE_COMPARISON || has_counter ? COMPARES_OR_COUNTS : 0;
    if (type->resource.kind == RESOURCE_TEXTURE) {
        details = dx_texel_component(type, global) | dx_texel_width(type) << 8;
    } else if (type->resource.kind == RESOURCE_FEEDBACK_TEXTURE) {
        details = !!(flags & RESOURCE_REGIONS);
    } else if (type->resource.kind == RESOURCE_STRUCTURED_BUFFER) {
        details = dx_buffer_layout(emitter, type, global)->stride;
    } else if (type->resource.kind == RESOURCE_CONSTANT_BUFFER || type->resource.kind == RESOURCE_TEXTURE_BUFFER) {
        details = dx_buffer_layout(emitter, type, global)->size;
    }
    return llvm_constant(&emitter->llvm, LLVM_AGGREGATE, dx_type(emitter, 'A', NULL),
                         LLVM_LIST(LlvmValue, dx_i32(emitter, basics), dx_i32(emitter, details)));
}

/* Arrays of arrays are one range. */
static LlvmValue *index_in_range(DxEmitter *emitter, const IrValue *pointer) {
    if (pointer->op != IR_ACCESS)
        return dx_i32(emitter, 0);
    LlvmValue *outer = index_in_range(emitter, pointer->operands[0]);
    return dx_advance(emitter, dx_index(emitter, pointer->operands[1]), outer,
                      pointer->operands[0]->type->element->count);
}

static LlvmValue *library_handle(DxEmitter *emitter, const DxilResource *resource, LlvmValue *index,
                                 bool is_non_uniform) {
    LlvmValue *pointer = library_variable(emitter, resource);
    if (llvm_pointee(pointer)->kind == LLVM_ARRAY) {
        /* The validator takes any constant index to be past the end of an unbounded array. */
        if (resource->count == DXIL_UNBOUNDED && index->op == LLVM_NUMBER)
            index = llvm_share(&emitter->code, LLVM_BINARY, LLVM_ADD, index->type,
                               LLVM_LIST(LlvmValue, index, dx_i32(emitter, 0)));
        LlvmValue *operands[] = {pointer, dx_i32(emitter, 0), index};
        pointer = llvm_element_pointer(&emitter->code, operands, COUNT_OF(operands));
        if (is_non_uniform) {
            pointer->attachment = LLVM_NON_UNIFORM;
            pointer->node = llvm_list_node(&emitter->llvm,
                                           LLVM_LIST(LlvmNode, llvm_constant_node(&emitter->llvm, dx_i32(emitter, 1))));
        }
    }
    LlvmValue *loaded = llvm_share(&emitter->code, LLVM_LOAD, 0, llvm_pointee(pointer), &pointer, 1);
    return DX_CALL(emitter, DX_LIBRARY_HANDLE, loaded->type, loaded);
}

static LlvmValue *bound_handle(DxEmitter *emitter, const DxilResource *resource, LlvmValue *index,
                               bool is_non_uniform) {
    LlvmValue *slot = dx_offset(emitter, index, resource->first), *class = dx_i8(emitter, resource->class);
    if (emitter->model < 6)
        return DX_CALL(emitter, DX_HANDLE, NULL, class, dx_i32(emitter, resource->id), slot,
                       dx_bool(emitter, is_non_uniform));
    uint32_t last = resource->count == DXIL_UNBOUNDED ? UINT32_MAX : resource->first + resource->count - 1;
    LlvmValue *range[] = {dx_i32(emitter, resource->first), dx_i32(emitter, last), dx_i32(emitter, resource->space),
                          class};
    LlvmValue *binding =
        llvm_constant(&emitter->llvm, LLVM_AGGREGATE, dx_type(emitter, 'B', NULL), range, COUNT_OF(range));
    return DX_CALL(emitter, DX_BOUND_HANDLE, NULL, binding, slot, dx_bool(emitter, is_non_uniform));
}

static LlvmValue *handle_from_global(DxEmitter *emitter, const IrValue *load) {
    const DxilResource *resource = dxil_resource_of(emitter->summary, handle_global(load));
    if (!resource)
        report_fatal(emitter->context, load->location, "DXIL cannot tell which resource this is");
    LlvmValue *index = index_in_range(emitter, load->operands[0]);
    bool is_fixed = index->op == LLVM_NUMBER, is_non_uniform = !is_fixed && load->flags & IR_FLAG_NON_UNIFORM;
    if (is_fixed && index->bits >= resource->count)
        report_error(emitter->context, load->location, "the index is outside the array of resources");
    /* In the prologue, one handle serves the whole function. */
    emitter->code.is_in_prologue = is_fixed;
    return (emitter->is_library ? library_handle : bound_handle)(emitter, resource, index, is_non_uniform);
}

static LlvmValue *handle_from_heap(DxEmitter *emitter, const IrValue *instruction) {
    bool is_sampler = instruction->type->resource.kind == RESOURCE_SAMPLER;
    LlvmValue *handle =
        DX_CALL(emitter, DX_HEAP_HANDLE, NULL, dx_index(emitter, instruction->operands[0]),
                dx_bool(emitter, is_sampler), dx_bool(emitter, instruction->flags & IR_FLAG_NON_UNIFORM));
    handle->bits |= is_sampler ? FLAG(SAMPLER_HEAP) : FLAG(RESOURCE_HEAP);
    return handle;
}

static LlvmValue *annotate(DxEmitter *emitter, LlvmValue *handle, const IrValue *source, bool has_counter) {
    if (emitter->model >= 6)
        handle = DX_CALL(emitter, DX_ANNOTATE_HANDLE, NULL, handle, annotation(emitter, source, has_counter));
    if (dxil_resource_class(source->type) == DXIL_UAV) {
        handle->bits |=
            emitter->model >= 7 && !emitter->summary->options->dxil.resources_may_alias ? FLAG(NO_ALIASING) : 0;
        handle->bits |= source->type->resource.flags & RESOURCE_MULTISAMPLED ? FLAG(WRITABLE_MULTISAMPLING) : 0;
    }
    return handle;
}

LlvmValue **dx_emit_handle(DxEmitter *emitter, IrValue *instruction) {
    IrResource resource = instruction->type->resource;
    if (resource.kind == RESOURCE_SAMPLED_TEXTURE ||
        (resource.kind == RESOURCE_TEXTURE && resource.shape == SHAPE_SUBPASS))
        report_fatal(emitter->context, instruction->location, "DXIL has no resource of this type");
    LlvmValue *handle =
        (instruction->op == IR_HEAP_HANDLE ? handle_from_heap : handle_from_global)(emitter, instruction);
    handle = annotate(emitter, handle, instruction, false);
    /* The summary has promised that this function uses the resource, even if only for a scalar that turns out unused.
     */
    handle->is_live |= emitter->is_library;
    emitter->code.is_in_prologue = false;
    return dx_single(emitter, handle);
}

LlvmValue **dx_emit_counter(DxEmitter *emitter, IrValue *instruction) {
    LlvmValue *handle = dx_scalar(emitter, instruction->operands[0]);
    if (handle->code == DX_ANNOTATE_HANDLE)
        handle = annotate(emitter, handle->operands[2], instruction->operands[0], true);
    uint32_t step = (uint32_t)instruction->operands[1]->number;
    LlvmValue *count = DX_CALL(emitter, DX_UPDATE_COUNTER, NULL, handle, dx_i8(emitter, step));
    /* Counting down gives the new count. */
    return dx_single(emitter, dx_offset(emitter, count, step != 1));
}
