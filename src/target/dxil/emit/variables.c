/* Local, static and groupshared variables. Drivers expect flat arrays of scalars, so a variable is one array for each
 * type of scalar in it: its banks. */
#include "target/dxil/emit/emitter.h"

typedef struct Storage {
    const IrValue *root;
    LlvmValue *shaped; /* Or NULL. */
    LlvmValue *query;  /* The handle, if the variable is one ray query. */
    LlvmValue *banks[BANK_COUNT];
} Storage;

/* An index into a bank. It has two parts so that neighbours share the work on the first, which may be NULL. */
typedef struct Address {
    LlvmValue *base;
    uint32_t offset;
} Address;

typedef struct Cursor {
    Storage *storage;
    Address next[BANK_COUNT];
} Cursor;

static const ScalarKind bank_scalars[BANK_COUNT] = {SCALAR_U16, SCALAR_U32, SCALAR_U64,
                                                    SCALAR_F16, SCALAR_F32, SCALAR_F64};

static Storage *storage_of(DxEmitter *emitter, const IrValue *root) {
    Storage *storage = map_get(&emitter->storages, root->id);
    if (!storage) {
        storage = NEW(emitter->arena, Storage);
        storage->root = root;
        map_put(emitter->arena, &emitter->storages, root->id, storage);
    }
    return storage;
}

static LlvmValue *bank_initializer(DxEmitter *emitter, const IrGlobal *global, LlvmType *array) {
    LlvmValue **scalars =
        global->initializer ? dx_scalars(emitter, global->initializer) : dx_zeros(emitter, global->field.type);
    LlvmValue **members = NEW_ARRAY(emitter->arena, LlvmValue *, array->size);
    for (uint32_t count = 0; count < array->size; scalars++) {
        LlvmValue *scalar = (*scalars)->type == emitter->i1 ? dx_i32(emitter, (uint32_t)(*scalars)->bits) : *scalars;
        if (scalar->type == array->members[0])
            members[count++] = scalar;
    }
    return llvm_constant(&emitter->llvm, LLVM_AGGREGATE, array, members, array->size);
}

/* The size, in bytes, counts against the limit of groupshared memory. */
static LlvmValue *declare(DxEmitter *emitter, const IrValue *root, LlvmType *type, uint32_t size) {
    if (root->op != IR_GLOBAL)
        return llvm_allocate(&emitter->code, type);
    const IrGlobal *source = root->global;
    bool is_shared = source->space == SPACE_GROUP_SHARED;
    const char *name = format_string(emitter->arena, "%s.%u", source->field.name ? source->field.name->text : "table",
                                     emitter->llvm.globals.count);
    LlvmGlobal *global = llvm_global(&emitter->llvm, name, type, is_shared ? DX_GROUP_SHARED_SPACE : 0);
    global->is_internal = !is_shared;
    global->is_constant = source->space == SPACE_CONSTANT;
    global->initializer = is_shared ? llvm_constant(&emitter->llvm, LLVM_UNDEFINED, type, NULL, 0)
                                    : bank_initializer(emitter, source, type);
    if (is_shared)
        map_put(emitter->arena, &emitter->shared_sizes, (uintptr_t)global,
                arena_copy(emitter->arena, &size, sizeof size));
    return global->value;
}

void dx_keep_shape(DxEmitter *emitter, const IrValue *root, LlvmValue *pointer) {
    storage_of(emitter, root)->shaped = pointer;
}

void dx_declare_shaped(DxEmitter *emitter, const IrValue *root) {
    const IrType *type = root->type->element;
    Storage *storage = storage_of(emitter, root);
    if (!storage->shaped)
        storage->shaped =
            declare(emitter, root, dx_shaped_type(emitter, type),
                    root->op == IR_GLOBAL ? layout_of(&emitter->layouts, type, ORDER_ROW_MAJOR, RULE_C)->size : 0);
}

static LlvmValue *bank_array(DxEmitter *emitter, Storage *storage, DxBank bank) {
    if (!storage->banks[bank]) {
        uint32_t count = dx_contents(emitter, storage->root->type->element)->in_bank[bank];
        LlvmType *scalar = emitter->scalar_types[bank_scalars[bank]];
        uint32_t size = scalar->size == 16 && !emitter->summary->options->has_16_bit_types ? 4 : scalar->size / 8;
        storage->banks[bank] =
            declare(emitter, storage->root, llvm_type(&emitter->llvm, LLVM_ARRAY, count, scalar), count * size);
    }
    return storage->banks[bank];
}

static Address address_in_bank(DxEmitter *emitter, const IrValue *pointer, DxBank bank) {
    if (pointer->op != IR_ACCESS)
        return (Address){0};
    Address address = address_in_bank(emitter, pointer->operands[0], bank);
    const IrType *outer = pointer->operands[0]->type->element;
    LlvmValue *index = dx_index(emitter, pointer->operands[1]);
    if (outer->kind == IR_TYPE_STRUCT) {
        for (uint32_t i = 0; i < index->bits; i++)
            address.offset += dx_contents(emitter, outer->fields[i].type)->in_bank[bank];
        return address;
    }
    uint32_t stride = dx_contents(emitter, outer->element)->in_bank[bank];
    if (index->op == LLVM_NUMBER)
        address.offset += (uint32_t)index->bits * stride;
    else
        address.base = dx_advance(emitter, address.base, index, stride);
    return address;
}

static Cursor cursor_at(DxEmitter *emitter, IrValue *pointer) {
    Cursor cursor = {.storage = storage_of(emitter, ir_pointer_root(pointer))};
    const DxContents *contents = dx_contents(emitter, pointer->type->element);
    for (DxBank bank = 0; bank < BANK_COUNT; bank++)
        if (contents->in_bank[bank])
            cursor.next[bank] = address_in_bank(emitter, pointer, bank);
    return cursor;
}

static LlvmValue *next_pointer(DxEmitter *emitter, Cursor *cursor, const IrType *leaf) {
    DxBank bank = dx_bank_of(emitter, leaf);
    LlvmValue *array = bank_array(emitter, cursor->storage, bank);
    LlvmValue *index = dx_offset(emitter, cursor->next[bank].base, cursor->next[bank].offset++);
    return llvm_element_pointer(&emitter->code, LLVM_LIST(LlvmValue, array, dx_i32(emitter, 0), index));
}

void dx_transfer_scalar(DxEmitter *emitter, DxTransfer *transfer, LlvmValue *pointer, const IrType *leaf) {
    LlvmValue **scalar = transfer->scalars++;
    if (transfer->stores) {
        llvm_store(&emitter->code, pointer,
                   llvm_cast(&emitter->code, LLVM_ZERO_EXTEND, *scalar, llvm_pointee(pointer)));
        return;
    }
    *scalar = llvm_load(&emitter->code, pointer);
    if (leaf->kind == IR_TYPE_SCALAR && leaf->scalar == SCALAR_BOOL)
        *scalar = dx_convert(emitter, *scalar, SCALAR_U32, SCALAR_BOOL);
}

static void transfer_banked(DxEmitter *emitter, DxTransfer *transfer, Cursor *cursor, const IrType *type) {
    if (!ir_type_is_composite(type)) {
        dx_transfer_scalar(emitter, transfer, next_pointer(emitter, cursor, type), type);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++)
        transfer_banked(emitter, transfer, cursor, ir_type_member(type, i));
}

LlvmValue *dx_whole_pointer(DxEmitter *emitter, IrValue *pointer) {
    LlvmValue *root = storage_of(emitter, ir_pointer_root(pointer))->shaped;
    return root ? dx_shaped_pointer(emitter, pointer, root) : NULL;
}

static LlvmValue *scalar_pointer(DxEmitter *emitter, IrValue *pointer) {
    LlvmValue *shaped = dx_whole_pointer(emitter, pointer);
    if (shaped)
        return shaped;
    Cursor cursor = cursor_at(emitter, pointer);
    return next_pointer(emitter, &cursor, pointer->type->element);
}

LlvmValue *dx_first_scalar_pointer(DxEmitter *emitter, IrValue *array) {
    const IrType *type = array->type->element;
    LlvmValue *shaped = dx_whole_pointer(emitter, array);
    if (!shaped) {
        Cursor cursor = cursor_at(emitter, array);
        return next_pointer(emitter, &cursor, ir_type_scalar(emitter->module, type->element->scalar));
    }
    while (llvm_pointee(shaped)->kind > LLVM_FLOAT)
        shaped =
            llvm_element_pointer(&emitter->code, LLVM_LIST(LlvmValue, shaped, dx_i32(emitter, 0), dx_i32(emitter, 0)));
    return shaped;
}

static LlvmValue *emit_atomic(DxEmitter *emitter, const IrValue *instruction) {
    static const uint8_t codes[][2] = {
        [COMBINE_EXCHANGE] = {0, 0}, [COMBINE_ADD] = {1, 1},     [COMBINE_AND] = {3, 3},     [COMBINE_OR] = {5, 5},
        [COMBINE_XOR] = {6, 6},      [COMBINE_MAXIMUM] = {9, 7}, [COMBINE_MINIMUM] = {10, 8}};
    LlvmBuilder *code = &emitter->code;
    LlvmValue *operands[3] = {scalar_pointer(emitter, instruction->operands[0])};
    LlvmType *declared = llvm_pointee(operands[0]),
             *integer = llvm_type(code->module, LLVM_INTEGER, declared->size, NULL);
    operands[0] = llvm_cast(code, LLVM_BITCAST, operands[0],
                            llvm_type(code->module, LLVM_POINTER, operands[0]->type->size, integer));
    for (uint32_t i = 1; i < instruction->operand_count; i++)
        operands[i] = llvm_cast(code, LLVM_BITCAST, dx_scalar(emitter, instruction->operands[i]), integer);
    LlvmValue *old;
    if (instruction->op == IR_ATOMIC) {
        uint32_t combine = codes[instruction->immediate][scalar_is_signed(instruction->type->scalar)];
        old = llvm_append(code, LLVM_ATOMIC, combine, integer, operands, 2);
    } else {
        LlvmType *pair = llvm_struct(code->module, NULL, LLVM_LIST(LlvmType, integer, emitter->i1));
        old = llvm_extract(code, llvm_append(code, LLVM_COMPARE_EXCHANGE, 0, pair, operands, 3), 0);
    }
    return llvm_cast(code, LLVM_BITCAST, old, declared);
}

LlvmValue **dx_access_variable(DxEmitter *emitter, IrValue *instruction) {
    if (instruction->op != IR_LOAD && instruction->op != IR_STORE)
        return dx_single(emitter, emit_atomic(emitter, instruction));
    IrValue *pointer = instruction->operands[0];
    bool stores = instruction->op == IR_STORE;
    LlvmValue **scalars =
        stores ? dx_scalars(emitter, instruction->operands[1]) : dx_new_scalars(emitter, instruction->type);
    Storage *storage = storage_of(emitter, ir_pointer_root(pointer));
    if (storage->shaped) {
        dx_transfer_shaped(emitter, &(DxTransfer){scalars, stores}, pointer, storage->shaped);
    } else if (dx_contents(emitter, pointer->type->element)->has_opaque) {
        report_fatal(emitter->context, instruction->location, "an exported function cannot use a static object");
    } else {
        Cursor cursor = cursor_at(emitter, pointer);
        transfer_banked(emitter, &(DxTransfer){scalars, stores}, &cursor, pointer->type->element);
    }
    return scalars;
}

static LlvmValue *new_query(DxEmitter *emitter, const IrType *type) {
    if (type->column_count)
        return DX_CALL(emitter, DX_NEW_MICROMAP_QUERY, NULL, dx_i32(emitter, type->count),
                       dx_i32(emitter, type->column_count));
    /* The flags of the query's type are among those of each trace. */
    return DX_CALL(emitter, DX_NEW_QUERY, NULL, dx_i32(emitter, 0));
}

LlvmValue **dx_emit_variable(DxEmitter *emitter, IrValue *instruction) {
    const IrType *type = instruction->type->element;
    if (type->kind == IR_TYPE_RAY_QUERY) {
        storage_of(emitter, instruction)->query = new_query(emitter, type);
    } else if (ir_type_without_arrays(type)->kind == IR_TYPE_RAY_QUERY) {
        Cursor cursor = cursor_at(emitter, instruction);
        for (uint32_t i = 0; i < dx_contents(emitter, type)->count; i++) {
            LlvmValue *query = new_query(emitter, ir_type_without_arrays(type));
            llvm_store(&emitter->code, next_pointer(emitter, &cursor, ir_type_without_arrays(type)), query);
        }
    } else if (dx_contents(emitter, type)->has_opaque) {
        dx_declare_shaped(emitter, instruction);
    }
    return NULL;
}

LlvmValue *dx_query_handle(DxEmitter *emitter, IrValue *pointer) {
    LlvmValue *query = storage_of(emitter, ir_pointer_root(pointer))->query;
    return query ? query : llvm_load(&emitter->code, scalar_pointer(emitter, pointer));
}
