/* Loads, stores and atomics in constant, texture, structured and byte buffers. */
#include "analysis/memory.h"
#include "target/dxil/emit/emitter.h"

enum { ROW_SIZE = 16 };

typedef struct Place {
    const IrValue *handle;
    const Layout *layout;
    LlvmValue *element; /* Of a structured buffer. */
    LlvmValue *base;    /* In bytes, or in rows where the buffer is read by rows. Or NULL. */
    uint32_t offset;    /* In bytes. */
    /* Within a row, each candidate for a run-time index must be read. */
    LlvmValue *choice;
    uint32_t choice_count, choice_stride;
    LlvmValue **status; /* Where that of all the loads is gathered, or NULL. */
} Place;

static bool is_read_by_rows(const Place *place) {
    ResourceKind kind = place->handle->type->resource.kind;
    return kind == RESOURCE_CONSTANT_BUFFER || kind == RESOURCE_TEXTURE_BUFFER;
}

static Place member_of(Place place, uint32_t index) {
    MemberLayout member = layout_member(place.layout, index);
    place.offset += member.offset;
    place.layout = member.layout;
    return place;
}

static Place locate(DxEmitter *emitter, const IrValue *pointer) {
    IrValue *const *operands = pointer->operands;
    if (pointer->op == IR_BUFFER_POINTER)
        return (Place){operands[0], .layout = dx_buffer_layout(emitter, operands[0]->type, handle_global(operands[0]))};
    LlvmValue *index = dx_index(emitter, operands[1]);
    if (pointer->op == IR_BYTE_POINTER)
        return (Place){operands[0], layout_of(&emitter->layouts, pointer->type->element, pointer->immediate, RULE_C),
                       .base = index};
    Place place = locate(emitter, operands[0]);
    uint32_t stride = place.layout->stride;
    if (operands[0]->op == IR_BUFFER_POINTER && !is_read_by_rows(&place)) {
        place.element = index;
    } else if (index->op == LLVM_NUMBER) {
        return member_of(place, (uint32_t)index->bits);
    } else if (!is_read_by_rows(&place) || stride % ROW_SIZE == 0) {
        place.base = dx_advance(emitter, place.base, index, is_read_by_rows(&place) ? stride / ROW_SIZE : stride);
    } else {
        place.choice = index;
        place.choice_count = place.layout->type->count;
        place.choice_stride = stride;
    }
    return member_of(place, 0);
}

static LlvmValue *read_from_row(DxEmitter *emitter, const Place *place, uint32_t offset, LlvmType *type) {
    LlvmBuilder *code = &emitter->code;
    LlvmValue *handle = dx_scalar(emitter, place->handle), *row = dx_offset(emitter, place->base, offset / ROW_SIZE);
    if (place->handle->type->resource.kind == RESOURCE_CONSTANT_BUFFER)
        return llvm_extract(code, DX_CALL(emitter, DX_CONSTANT_LOAD, type, handle, row),
                            offset % ROW_SIZE * 8 / type->size);
    LlvmValue *texel = DX_CALL(emitter, DX_BUFFER_LOAD, emitter->i32, handle, row);
    LlvmValue *words[2] = {llvm_extract(code, texel, offset % ROW_SIZE / 4)};
    if (type->size == 64) {
        words[1] = llvm_extract(code, texel, offset % ROW_SIZE / 4 + 1);
        return dx_join_words(emitter, words, type);
    }
    LlvmValue *bits = llvm_binary(code, LLVM_SHIFT_RIGHT_UNSIGNED, words[0], dx_i32(emitter, offset % 4 * 8));
    bits = llvm_cast(code, LLVM_TRUNCATE, bits, llvm_type(code->module, LLVM_INTEGER, type->size, NULL));
    return llvm_cast(code, LLVM_BITCAST, bits, type);
}

static LlvmValue **read_rows(DxEmitter *emitter, Place place, LlvmValue **next) {
    const IrType *type = place.layout->type;
    if (type->kind != IR_TYPE_SCALAR) {
        for (uint32_t i = 0; i < type->count; i++)
            next = read_rows(emitter, member_of(place, i), next);
        return next;
    }
    ScalarKind stored = dx_stored_kind(type->scalar);
    LlvmValue *value = read_from_row(emitter, &place, place.offset, emitter->scalar_types[stored]);
    for (uint32_t i = 1; i < place.choice_count; i++) {
        LlvmValue *other = read_from_row(emitter, &place, place.offset + i * place.choice_stride, value->type);
        value = llvm_select(&emitter->code, llvm_compare(&emitter->code, LLVM_EQUAL, place.choice, dx_i32(emitter, i)),
                            other, value);
    }
    *next = dx_convert(emitter, value, stored, type->scalar);
    return next + 1;
}

static void find_coordinates(DxEmitter *emitter, const Place *place, LlvmValue **coordinates) {
    coordinates[0] = place->element;
    coordinates[place->element != NULL] = dx_offset(emitter, place->base, place->offset);
}

/* Loads or stores up to four neighbours of one type. */
static void transfer_run(DxEmitter *emitter, const Place *place, LlvmType *type, LlvmValue **values, uint32_t count,
                         bool stores) {
    LlvmValue *arguments[9] = {dx_scalar(emitter, place->handle)}, **next = arguments + 3;
    find_coordinates(emitter, place, arguments + 1);
    if (stores) {
        memcpy(next, values, count * sizeof(LlvmValue *));
        next += 4;
    }
    next[0] = dx_i8(emitter, (1u << count) - 1);
    next[1] = dx_i32(emitter, place->layout->alignment < 4 || place->element ? place->layout->alignment : 4);
    DxOp op = emitter->model >= 2 ? (stores ? DX_RAW_STORE : DX_RAW_LOAD) : (stores ? DX_BUFFER_STORE : DX_BUFFER_LOAD);
    LlvmValue *call = dx_call(emitter, op, type, arguments, COUNT_OF(arguments));
    for (uint32_t i = 0; i < count && !stores; i++)
        values[i] = llvm_extract(&emitter->code, call, i);
    if (place->status) {
        LlvmValue *status = dx_status_of(emitter, call);
        *place->status = *place->status ? llvm_binary(&emitter->code, LLVM_AND, *place->status, status) : status;
    }
}

/* Before shader model 6.3 a buffer holds no 64-bit scalars, only their halves. */
static void transfer_halves(DxEmitter *emitter, const Place *place, LlvmType *type, LlvmValue **values, uint32_t count,
                            bool stores) {
    LlvmValue *words[4];
    for (size_t i = 0; i < count && stores; i++)
        dx_split_words(emitter, values[i], &words[2 * i]);
    transfer_run(emitter, place, emitter->i32, words, 2 * count, stores);
    for (size_t i = 0; i < count && !stores; i++)
        values[i] = dx_join_words(emitter, &words[2 * i], type);
}

/* Of `count` scalars that lie side by side in the buffer, and are `step` apart in the list. */
static void transfer_line(DxEmitter *emitter, Place place, const DxTransfer *transfer, uint32_t count, size_t step) {
    ScalarKind scalar = place.layout->type->scalar, stored = dx_stored_kind(scalar);
    LlvmType *type = emitter->scalar_types[stored];
    bool is_halved = type->size == 64 && emitter->model < 3;
    for (uint32_t first = 0, length; first < count; first += length) {
        length = is_halved ? 2 : 4;
        length = count - first < length ? count - first : length;
        LlvmValue *values[4], **scalars = transfer->scalars + first * step;
        for (uint32_t i = 0; i < length && transfer->stores; i++)
            values[i] = dx_convert(emitter, scalars[i * step], scalar, stored);
        (is_halved ? transfer_halves : transfer_run)(emitter, &place, type, values, length, transfer->stores);
        for (uint32_t i = 0; i < length && !transfer->stores; i++)
            scalars[i * step] = dx_convert(emitter, values[i], stored, scalar);
        place.offset += length * type->size / 8;
    }
}

static void transfer_raw(DxEmitter *emitter, Place place, DxTransfer *transfer) {
    const IrType *type = place.layout->type;
    if (type->kind == IR_TYPE_MATRIX && layout_is_spread(place.layout->element)) {
        uint32_t columns = type->element->count;
        for (uint32_t i = 0; i < columns; i++)
            transfer_line(emitter, member_of(member_of(place, 0), i),
                          &(DxTransfer){transfer->scalars + i, transfer->stores}, type->count, columns);
        transfer->scalars += (size_t)type->count * columns;
    } else if (type->kind <= IR_TYPE_VECTOR && !layout_is_spread(place.layout)) {
        transfer_line(emitter, place, transfer, ir_type_width(type), 1);
        transfer->scalars += ir_type_width(type);
    } else {
        for (uint32_t i = 0; i < type->count; i++)
            transfer_raw(emitter, member_of(place, i), transfer);
    }
}

LlvmValue **dx_emit_residency(DxEmitter *emitter, IrValue *instruction) {
    LlvmValue *status = NULL;
    Place place = locate(emitter, instruction->operands[0]);
    place.status = &status;
    transfer_raw(emitter, place, &(DxTransfer){dx_new_scalars(emitter, place.layout->type), false});
    return dx_single(emitter, status ? status : dx_i32(emitter, true));
}

LlvmValue **dx_resource_atomic(DxEmitter *emitter, IrValue *instruction, const IrValue *handle,
                               LlvmValue *const coordinates[3]) {
    static const uint8_t codes[][2] = {
        [COMBINE_ADD] = {0, 0},     [COMBINE_AND] = {1, 1},     [COMBINE_OR] = {2, 2},      [COMBINE_XOR] = {3, 3},
        [COMBINE_MINIMUM] = {6, 4}, [COMBINE_MAXIMUM] = {7, 5}, [COMBINE_EXCHANGE] = {8, 8}};
    ScalarKind scalar = instruction->type->scalar;
    LlvmType *type = scalar_bits(scalar) == 64 ? emitter->i64 : emitter->i32;
    LlvmValue *arguments[6] = {dx_scalar(emitter, handle)};
    uint32_t count = 1;
    if (instruction->op == IR_ATOMIC)
        arguments[count++] = dx_i32(emitter, codes[instruction->immediate][scalar_is_signed(scalar)]);
    for (uint32_t i = 0; i < 3; i++)
        arguments[count++] = coordinates[i];
    for (uint32_t i = 1; i < instruction->operand_count; i++)
        arguments[count++] =
            llvm_cast(&emitter->code, LLVM_BITCAST, dx_scalar(emitter, instruction->operands[i]), type);
    LlvmValue *old =
        dx_call(emitter, instruction->op == IR_ATOMIC ? DX_ATOMIC : DX_COMPARE_EXCHANGE, type, arguments, count);
    if (type == emitter->i64) {
        old->bits |= handle->type->resource.kind == RESOURCE_TEXTURE ? FLAG(TYPED_ATOMIC64) : 0;
        old->bits |= handle->op == IR_HEAP_HANDLE || dx_is_in_library_array(emitter, handle) ? FLAG(HEAP_ATOMIC64) : 0;
    }
    return dx_single(emitter, llvm_cast(&emitter->code, LLVM_BITCAST, old, emitter->scalar_types[scalar]));
}

LlvmValue **dx_access_buffer(DxEmitter *emitter, IrValue *instruction) {
    Place place = locate(emitter, instruction->operands[0]);
    if (instruction->op != IR_LOAD && instruction->op != IR_STORE) {
        LlvmValue *coordinates[3] = {0};
        find_coordinates(emitter, &place, coordinates);
        return dx_resource_atomic(emitter, instruction, place.handle, coordinates);
    }
    bool stores = instruction->op == IR_STORE;
    LlvmValue **scalars =
        stores ? dx_scalars(emitter, instruction->operands[1]) : dx_new_scalars(emitter, instruction->type);
    if (is_read_by_rows(&place))
        read_rows(emitter, place, scalars);
    else
        transfer_raw(emitter, place, &(DxTransfer){scalars, stores});
    return scalars;
}

static bool is_raw_load(const LlvmValue *value) {
    return value->op == LLVM_CALL && value->code == DX_RAW_LOAD;
}

void dx_narrow_loads(DxEmitter *emitter, const LlvmGlobal *function) {
    enum { MASK = 5, STATUS = 4 };
    ARRAY_EACH (i, function->body) {
        LlvmValue *instruction = function->body.items[i];
        if (is_raw_load(instruction)) {
            instruction->number = (uint32_t)instruction->operands[MASK]->bits;
            instruction->operands[MASK] = dx_i8(emitter, 1);
        } else if (instruction->op == LLVM_EXTRACT_VALUE && is_raw_load(instruction->operands[0])) {
            LlvmValue *load = instruction->operands[0];
            uint32_t needed = instruction->code == STATUS ? load->number : (2u << instruction->code) - 1;
            load->operands[MASK] = dx_i8(emitter, (uint32_t)load->operands[MASK]->bits | needed);
        }
    }
}
