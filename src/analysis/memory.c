#include "analysis/memory.h"

static bool global_is_read_only(const IrGlobal *global) {
    if (global->space != SPACE_STAGE)
        return global->space != SPACE_PRIVATE && global->space != SPACE_GROUP_SHARED && global->space != SPACE_INLINE;
    switch (global->role) {
    case ROLE_INPUT:
    case ROLE_VERTEX_INPUTS:
    case ROLE_OUTPUT_PATCH:
    case ROLE_PATCH_INPUT:
    case ROLE_MESH_PAYLOAD:
    case ROLE_HIT_ATTRIBUTES: return true;
    default: return false;
    }
}

bool pointer_is_read_only(IrValue *pointer) {
    const IrValue *root = ir_pointer_root(pointer);
    if (root->op == IR_GLOBAL)
        return global_is_read_only(root->global);
    return is_pointer_from_handle(root) && resource_is_read_only(root->operands[0]->type);
}

IrGlobal *handle_global(const IrValue *handle) {
    if (handle->op != IR_LOAD)
        return NULL;
    const IrValue *root = ir_pointer_root(handle->operands[0]);
    return root->op == IR_GLOBAL && root->global->space == SPACE_RESOURCE ? root->global : NULL;
}

bool load_may_be_coherent(const IrValue *load) {
    const IrValue *source = ir_pointer_root(load->operands[0]);
    if (source->op == IR_NODE_RECORD) /* Other groups may be writing it. */
        return source->operands[0]->type->count & NODE_WRITABLE &&
               (source->operands[0]->type->count & NODE_GRANULARITY) == NODE_PER_DISPATCH;
    if (load->op == IR_LOAD && !is_pointer_from_handle(source))
        return false;
    const IrValue *handle = load->op == IR_LOAD ? source->operands[0] : source;
    if (resource_is_read_only(handle->type))
        return false;
    const IrGlobal *global = handle_global(handle);
    return !global || global->binding.flags & BINDING_COHERENT;
}
