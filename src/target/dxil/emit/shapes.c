/* Memory that keeps its declared shape, because other shaders or functions see it: payloads, attributes, arguments. */
#include "target/dxil/emit/emitter.h"

/* The way from a variable to a part of it. */
typedef struct Path {
    LlvmValues *operands; /* Of an LLVM_ELEMENT_POINTER. Those past `count` belong to other paths. */
    uint32_t count;
    const IrType *type;
    MatrixOrder order;
    LlvmValue *row; /* Of a column-major matrix. It is the last index, so it waits for the column. */
} Path;

static LlvmType *shaped_type(DxEmitter *emitter, const IrType *type, MatrixOrder order);

static const char *unique_name(DxEmitter *emitter, const IrType *type) {
    const char *name = format_string(emitter->arena, "struct.%s", type->name ? type->name->text : "anon");
    if (map_get(&emitter->struct_names, (uintptr_t)type->name))
        return format_string(emitter->arena, "%s.%u", name, type->id);
    map_put(emitter->arena, &emitter->struct_names, (uintptr_t)type->name, (void *)type);
    return name;
}

static LlvmType *shaped_struct(DxEmitter *emitter, const IrType *type) {
    LlvmType *shaped = map_get(&emitter->shaped_types, type->id);
    if (shaped)
        return shaped;
    LlvmType **members = NEW_ARRAY(emitter->arena, LlvmType *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = shaped_type(emitter, type->fields[i].type, type->fields[i].order);
    shaped = llvm_struct(&emitter->llvm, unique_name(emitter, type), members, type->count);
    map_put(emitter->arena, &emitter->shaped_types, type->id, shaped);
    return shaped;
}

static LlvmType *shaped_type(DxEmitter *emitter, const IrType *type, MatrixOrder order) {
    LlvmModule *llvm = &emitter->llvm;
    if (type->kind == IR_TYPE_STRUCT)
        return shaped_struct(emitter, type);
    if (type->kind == IR_TYPE_MATRIX && order == ORDER_COLUMN_MAJOR) {
        LlvmType *column =
            llvm_type(llvm, LLVM_ARRAY, type->count, shaped_type(emitter, type->element->element, order));
        return llvm_type(llvm, LLVM_ARRAY, type->element->count, column);
    }
    if (ir_type_is_composite(type))
        return llvm_type(llvm, LLVM_ARRAY, type->count, shaped_type(emitter, type->element, order));
    if (dx_is_opaque(type))
        return dx_leaf_type(emitter, type);
    if (type->kind != IR_TYPE_SCALAR)
        report_fatal(emitter->context, emitter->code.location,
                     "a resource or a ray query cannot be passed to another shader or library");
    return type->scalar == SCALAR_BOOL ? emitter->i32 : emitter->scalar_types[type->scalar];
}

/* Arrays of arrays are allowed only in a struct. */
static bool is_wrapped(const IrType *type) {
    return type->kind == IR_TYPE_MATRIX || (type->kind == IR_TYPE_ARRAY && ir_type_is_composite(type->element) &&
                                            type->element->kind != IR_TYPE_STRUCT);
}

LlvmType *dx_shaped_type(DxEmitter *emitter, const IrType *type) {
    LlvmType *shaped = shaped_type(emitter, type, ORDER_NONE);
    return is_wrapped(type)
               ? llvm_struct(&emitter->llvm, format_string(emitter->arena, "array.%u", type->id), &shaped, 1)
               : shaped;
}

static void push_index(DxEmitter *emitter, Path *path, LlvmValue *index) {
    path->operands->count = path->count++;
    ARRAY_PUSH(emitter->arena, *path->operands, index);
}

static Path enter(DxEmitter *emitter, Path path, LlvmValue *index) {
    const IrType *outer = path.type;
    path.type = ir_type_member(outer, (uint32_t)index->bits);
    if (outer->kind == IR_TYPE_STRUCT)
        path.order = outer->fields[index->bits].order;
    if (outer->kind == IR_TYPE_MATRIX && path.order == ORDER_COLUMN_MAJOR) {
        path.row = index;
        return path;
    }
    push_index(emitter, &path, index);
    if (path.row)
        push_index(emitter, &path, path.row);
    return path;
}

static Path start_path(DxEmitter *emitter, LlvmValue *root, const IrType *type) {
    Path path = {.operands = NEW(emitter->arena, LlvmValues), .type = type};
    push_index(emitter, &path, root);
    push_index(emitter, &path, dx_i32(emitter, 0));
    if (is_wrapped(type))
        push_index(emitter, &path, dx_i32(emitter, 0));
    return path;
}

static Path follow(DxEmitter *emitter, const IrValue *pointer, LlvmValue *root) {
    if (pointer->op != IR_ACCESS)
        return start_path(emitter, root, pointer->type->element);
    Path outer = follow(emitter, pointer->operands[0], root);
    return enter(emitter, outer, dx_index(emitter, pointer->operands[1]));
}

static void transfer_path(DxEmitter *emitter, DxTransfer *transfer, Path path) {
    if (!ir_type_is_composite(path.type)) {
        dx_transfer_scalar(emitter, transfer, llvm_element_pointer(&emitter->code, path.operands->items, path.count),
                           path.type);
        return;
    }
    for (uint32_t i = 0; i < path.type->count; i++)
        transfer_path(emitter, transfer, enter(emitter, path, dx_i32(emitter, i)));
}

LlvmValue *dx_shaped_pointer(DxEmitter *emitter, const IrValue *pointer, LlvmValue *root) {
    if (pointer->op != IR_ACCESS)
        return root;
    Path path = follow(emitter, pointer, root);
    return llvm_element_pointer(&emitter->code, path.operands->items, path.count);
}

void dx_transfer_shaped(DxEmitter *emitter, DxTransfer *transfer, const IrValue *pointer, LlvmValue *root) {
    transfer_path(emitter, transfer, follow(emitter, pointer, root));
}

LlvmValue **dx_load_shaped(DxEmitter *emitter, LlvmValue *pointer, const IrType *type) {
    LlvmValue **scalars = dx_new_scalars(emitter, type);
    transfer_path(emitter, &(DxTransfer){scalars, false}, start_path(emitter, pointer, type));
    return scalars;
}

void dx_store_shaped(DxEmitter *emitter, LlvmValue *pointer, const IrType *type, LlvmValue **scalars) {
    transfer_path(emitter, &(DxTransfer){scalars, true}, start_path(emitter, pointer, type));
}

LlvmValue *dx_spill(DxEmitter *emitter, const IrType *type, LlvmValue **scalars) {
    LlvmValue *pointer = llvm_allocate(&emitter->code, dx_shaped_type(emitter, type));
    dx_store_shaped(emitter, pointer, type, scalars);
    return pointer;
}
