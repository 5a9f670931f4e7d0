#include "target/wgsl/stored_types.h"

#include "base/rounding.h"
#include "target/wgsl/passes.h"

enum { ROW_SIZE = 16 };

typedef struct Chooser {
    StoredTypes *types;
    IrModule *module;
    Arena *arena;
    const IrGlobal *atomic_global; /* NULL if it has no atomics. */
    bool is_buffer, is_uniform;
} Chooser;

/* Where something lies. */
typedef struct Slot {
    uint32_t alignment; /* That all its addresses have. */
    uint32_t room;      /* Up to whatever follows. */
    bool is_atomic;
} Slot;

/* Of a field or, without a struct, of the whole global (0) and of any part of it (1). */
static uint64_t place_key(const IrGlobal *global, const IrType *structure, uint64_t index) {
    return hash_combine(hash_pointer(hash_pointer(0, global), structure), index);
}

void stored_types_mark_atomic(StoredTypes *types, const IrGlobal *global, const IrValue *pointer) {
    Arena *scratch = &types->layouts.module->context->scratch;
    while (pointer->op == IR_ACCESS && pointer->operands[0]->type->element->kind != IR_TYPE_STRUCT)
        pointer = pointer->operands[0];
    uint64_t key = pointer->op == IR_ACCESS
                       ? place_key(global, pointer->operands[0]->type->element, pointer->operands[1]->number)
                       : place_key(global, NULL, 0);
    map_put(scratch, &types->atomic_places, key, types);
    map_put(scratch, &types->atomic_places, place_key(global, NULL, 1), types);
}

bool stored_types_has_atomics(const StoredTypes *types, const IrGlobal *global) {
    return map_get(&types->atomic_places, place_key(global, NULL, 1));
}

static bool is_marked(const Chooser *chooser, const IrType *structure, uint32_t index) {
    return map_get(&chooser->types->atomic_places, place_key(chooser->atomic_global, structure, index));
}

static uint32_t alignment_at(uint32_t alignment, uint32_t offset) {
    return (alignment | offset) & -(alignment | offset);
}

static const Stored *keep(const Chooser *chooser, Stored stored) {
    return arena_copy(chooser->arena, &stored, sizeof stored);
}

static const IrType *struct_of_one(const Chooser *chooser, const char *name, const IrType *type, uint32_t size) {
    IrModule *module = chooser->module;
    uint64_t key = hash_combine(hash_pointer(0, type), size);
    const IrType *known = map_get(&chooser->types->structs, key);
    if (known)
        return known;
    IrField *field = NEW(module->arena, IrField);
    *field = ir_field(wgsl_name(module, "value"), type, NO_LOCATION);
    field->offset = 0;
    field->order = ORDER_ROW_MAJOR;
    known = ir_type_sized_struct(module, wgsl_name(module, name), field, 1, size);
    map_put(chooser->arena, &chooser->types->structs, key, (void *)known);
    return known;
}

static const Stored *choose(const Chooser *chooser, const Layout *layout, Slot slot);

static const Stored *choose_scalar(const Chooser *chooser, const Layout *layout, Slot slot) {
    ScalarKind scalar = layout->type->scalar;
    if (chooser->is_buffer && (wgsl_is_narrow(scalar) || slot.alignment < layout->size))
        return NULL;
    const IrType *type =
        chooser->is_buffer && scalar == SCALAR_BOOL ? ir_type_scalar(chooser->module, SCALAR_U32) : layout->type;
    if (slot.is_atomic) {
        bool is_signed = scalar_is_signed(scalar);
        type = struct_of_one(chooser, is_signed ? "atomic<i32>" : "atomic<u32>",
                             ir_type_scalar(chooser->module, is_signed ? SCALAR_I32 : SCALAR_U32), 0);
    }
    return keep(chooser, (Stored){type, layout->size, layout->size, .is_same = type == layout->type});
}

/* A vector or a matrix that WGSL would lay out differently becomes an array. */
static const Stored *choose_sequence(const Chooser *chooser, const Layout *layout, Slot slot) {
    IrModule *module = chooser->module;
    const IrType *type = layout->type;
    Slot inner = {alignment_at(slot.alignment, layout->stride), layout->stride, slot.is_atomic};
    const Stored *element = choose(chooser, layout->element, chooser->is_buffer ? inner : slot);
    if (!element)
        return NULL;
    Stored stored = {NULL, type->count * layout->stride, element->alignment, .element = element};
    stored.is_wrapped = chooser->is_buffer && round_up(element->size, element->alignment) != layout->stride;
    const IrType *member = element->type;
    uint32_t vector_alignment = element->size * (type->count == 2 ? 2 : 4);
    if (type->kind == IR_TYPE_VECTOR && !stored.is_wrapped && !slot.is_atomic && vector_alignment <= slot.alignment) {
        stored.type = ir_type_vector(module, member->scalar, type->count);
        stored.alignment = vector_alignment;
    } else if (type->kind == IR_TYPE_MATRIX && !stored.is_wrapped && member->kind == IR_TYPE_VECTOR &&
               (scalar_is_float(type->scalar) || layout->stride % ROW_SIZE == 0 || !chooser->is_uniform)) {
        stored.type = ir_type_matrix(module, member->scalar, type->count, member->count);
    } else if (chooser->is_uniform && (slot.alignment < ROW_SIZE || layout->stride % ROW_SIZE)) {
        return NULL;
    } else {
        member = stored.is_wrapped ? struct_of_one(chooser, "Padded", member, layout->stride) : member;
        stored.type = ir_type_array(module, member, type->count);
    }
    stored.is_same = stored.type == type && element->is_same;
    return stored.size <= slot.room ? keep(chooser, stored) : NULL;
}

static const Stored *choose_columns(const Chooser *chooser, const Layout *layout, Slot slot) {
    const IrType *type = layout->type;
    const IrType *transposed = ir_type_matrix(chooser->module, type->scalar, type->element->count, type->count);
    Layout columns = {.type = transposed,
                      .stride = layout->element->stride,
                      .element = layout_of(&chooser->types->layouts, transposed->element, ORDER_NONE, RULE_C)};
    Stored *stored = (Stored *)choose_sequence(chooser, &columns, slot);
    if (stored) {
        stored->is_transposed = true;
        stored->is_same = false;
    }
    return stored;
}

/* WGSL has no offsets, so a gap becomes part of the member before it, and the members must be in order. */
static const Stored *choose_struct(const Chooser *chooser, const Layout *layout, Slot slot) {
    const IrType *type = layout->type;
    IrField *fields = arena_copy(chooser->module->arena, type->fields, type->count * sizeof *fields);
    Stored stored = {
        .alignment = 1, .is_same = true, .members = NEW_ARRAY(chooser->arena, const Stored *, type->count)};
    bool has_gaps = false;
    for (uint32_t i = 0; i < type->count; i++) {
        uint32_t offset = layout->members[i].offset,
                 end = i + 1 < type->count ? layout->members[i + 1].offset : slot.room;
        Slot inner = {ROW_SIZE, UINT32_MAX, is_marked(chooser, type, i)};
        if (chooser->is_buffer && (end < offset || (offset && !i)))
            return NULL;
        if (chooser->is_buffer)
            inner = (Slot){alignment_at(slot.alignment, offset), end - offset, inner.is_atomic};
        const Stored *member = stored.members[i] = choose(chooser, layout->members[i].layout, inner);
        if (!member)
            return NULL;
        has_gaps |= chooser->is_buffer && round_up(stored.size, member->alignment) != offset;
        fields[i].type = member->type;
        fields[i].order = ORDER_ROW_MAJOR;
        fields[i].offset = chooser->is_buffer ? (int32_t)offset : IR_UNSTATED;
        stored.size = offset + member->size;
        stored.alignment = member->alignment > stored.alignment ? member->alignment : stored.alignment;
        stored.is_same &= member->is_same;
    }
    stored.is_same &= !has_gaps || type->stated_size;
    stored.size =
        stored.is_same && type->stated_size ? type->stated_size : (uint32_t)round_up(stored.size, stored.alignment);
    stored.type = stored.is_same ? type
                                 : ir_type_sized_struct(chooser->module, type->name, fields, type->count,
                                                        has_gaps ? stored.size : 0);
    return keep(chooser, stored);
}

/* A struct's size is a multiple of its alignment, which must therefore be small enough to leave it room. */
static const Stored *choose_known_struct(const Chooser *chooser, const Layout *layout, Slot slot) {
    while (chooser->is_buffer && slot.alignment > 1 && round_up(layout->size, slot.alignment) > slot.room)
        slot.alignment /= 2;
    if (chooser->is_buffer && (!layout->type->count || (chooser->is_uniform && slot.alignment < ROW_SIZE)))
        return NULL;
    if (chooser->is_buffer && slot.room > round_up(layout->size, ROW_SIZE))
        slot.room = (uint32_t)round_up(layout->size, ROW_SIZE);
    uint64_t key = hash_pointer(hash_pointer(0, layout), chooser->atomic_global);
    key = hash_combine(key,
                       (uint64_t)slot.room << 8 | slot.alignment << 2 | chooser->is_buffer << 1 | chooser->is_uniform);
    const Stored *stored = map_get(&chooser->types->structs, key);
    if (!stored && (stored = choose_struct(chooser, layout, slot)))
        map_put(chooser->arena, &chooser->types->structs, key, (void *)stored);
    return stored;
}

static const Stored *choose(const Chooser *chooser, const Layout *layout, Slot slot) {
    IrTypeKind kind = layout->type->kind;
    if (kind == IR_TYPE_STRUCT)
        return choose_known_struct(chooser, layout, slot);
    if (kind == IR_TYPE_MATRIX && chooser->is_buffer && layout->stride < layout->element->stride)
        return choose_columns(chooser, layout, slot);
    return ir_type_is_composite(layout->type) ? choose_sequence(chooser, layout, slot)
                                              : choose_scalar(chooser, layout, slot);
}

const Stored *stored_type_of(StoredTypes *types, const IrGlobal *global, const Layout *contents) {
    IrModule *module = types->layouts.module;
    bool is_buffer = global->space == SPACE_RESOURCE;
    Chooser chooser = {types,
                       module,
                       &module->context->scratch,
                       stored_types_has_atomics(types, global) ? global : NULL,
                       is_buffer,
                       is_buffer && global->field.type->resource.kind == RESOURCE_CONSTANT_BUFFER};
    return choose(&chooser, contents, (Slot){ROW_SIZE, UINT32_MAX, is_marked(&chooser, NULL, 0)});
}
