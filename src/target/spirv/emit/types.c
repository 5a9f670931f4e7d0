#include "target/spirv/emit/emitter.h"

typedef struct Declaration {
    Id id;
    SpvOp op;
    const uint32_t *words;
    size_t count;
} Declaration;

static bool is_same_declaration(const void *item, const void *wanted) {
    const Declaration *left = item, *right = wanted;
    return left->op == right->op && left->count == right->count &&
           (!left->count || memcmp(left->words, right->words, left->count * sizeof *left->words) == 0);
}

Id declare_anew(Emitter *emitter, SpvOp op, const uint32_t *words, size_t count) {
    bool has_type = op == SpvOpUndef || (op >= SpvOpConstantTrue && op <= SpvOpSpecConstantOp);
    Id id = new_id(emitter);
    uint32_t start = emitter->sections[SECTION_GLOBALS].count;
    put(emitter, SECTION_GLOBALS, op, (uint32_t[]){has_type ? words[0] : id, id}, 1u + has_type);
    if (count)
        extend(emitter, SECTION_GLOBALS, start, words + has_type, count - has_type);
    return id;
}

Id declare(Emitter *emitter, SpvOp op, const uint32_t *words, size_t count) {
    Declaration wanted = {0, op, words, count};
    uint64_t hash = hash_combine(0, op);
    for (size_t i = 0; i < count; i++)
        hash = hash_combine(hash, words[i]);
    const Declaration *known = set_find(&emitter->declarations, hash, is_same_declaration, &wanted);
    if (known)
        return known->id;
    wanted.id = declare_anew(emitter, op, words, count);
    wanted.words = count ? arena_copy(emitter->arena, words, count * sizeof *words) : NULL;
    set_add(emitter->arena, &emitter->declarations, hash, arena_copy(emitter->arena, &wanted, sizeof wanted));
    return wanted.id;
}

static Id declare_scalar(Emitter *emitter, ScalarKind scalar) {
    uint32_t bits = scalar_bits(scalar);
    bool is_float = scalar_is_float(scalar);
    if (scalar == SCALAR_BOOL)
        return declare(emitter, SpvOpTypeBool, NULL, 0);
    if (bits == 64)
        require(emitter, is_float ? SpvCapabilityFloat64 : SpvCapabilityInt64);
    else if (bits == 16)
        require(emitter, is_float ? SpvCapabilityFloat16 : SpvCapabilityInt16);
    else if (bits == 8)
        require(emitter, SpvCapabilityInt8);
    return is_float ? DECLARE(emitter, SpvOpTypeFloat, bits)
                    : DECLARE(emitter, SpvOpTypeInt, bits, scalar_is_signed(scalar));
}

static void describe_members(Emitter *emitter, Id id, const IrType *type) {
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->fields[i].name)
            put_with_text(emitter, SECTION_NAMES, SpvOpMemberName, WORDS(id, i), type->fields[i].name->text);
        if (scalar_is_minimum_precision(ir_type_without_arrays(type->fields[i].type)->scalar))
            DECORATE_MEMBER(emitter, id, i, SpvDecorationRelaxedPrecision);
    }
}

static Id declare_struct(Emitter *emitter, const IrType *type) {
    uint32_t first = emitter->operands.count;
    for (uint32_t i = 0; i < type->count; i++) {
        Id member = type_id(emitter, type->fields[i].type);
        push_operand(emitter, member);
    }
    Id id = declare_anew(emitter, SpvOpTypeStruct, POPPED(emitter, first));
    if (type->name)
        give_name(emitter, id, type->name->text);
    describe_members(emitter, id, type);
    annotate_members(emitter, next_annotated(emitter, id), type, false);
    return id;
}

static Id declare_subgroup_matrix(Emitter *emitter, const IrType *type) {
    static const SpvCooperativeMatrixUse uses[] = {[MATRIX_LEFT] = SpvCooperativeMatrixUseMatrixAKHR,
                                                   [MATRIX_RIGHT] = SpvCooperativeMatrixUseMatrixBKHR,
                                                   [MATRIX_RESULT] = SpvCooperativeMatrixUseMatrixAccumulatorKHR};
    require(emitter, SpvCapabilityCooperativeMatrixKHR);
    Id component = vector_type_id(emitter, type->scalar, 1), scope = u32_id(emitter, SpvScopeSubgroup);
    Id rows = u32_id(emitter, type->count), columns = u32_id(emitter, type->column_count);
    return DECLARE(emitter, SpvOpTypeCooperativeMatrixKHR, component, scope, rows, columns,
                   u32_id(emitter, uses[type->use]));
}

static Id declare_hit_object(Emitter *emitter) {
    bool is_nvidia = uses_nvidia_hit_objects(emitter->options);
    require(emitter, is_nvidia ? SpvCapabilityShaderInvocationReorderNV : SpvCapabilityShaderInvocationReorderEXT);
    return declare(emitter, is_nvidia ? SpvOpTypeHitObjectNV : SpvOpTypeHitObjectEXT, NULL, 0);
}

static Id address_type_id(Emitter *emitter, const IrType *address);

static Id declare_type(Emitter *emitter, const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_VOID: return declare(emitter, SpvOpTypeVoid, NULL, 0);
    case IR_TYPE_SCALAR: return declare_scalar(emitter, type->scalar);
    case IR_TYPE_VECTOR:
        if (type->count > 4)
            report_error(emitter->context, emitter->location, "SPIR-V has no vectors of more than four components");
        return DECLARE(emitter, SpvOpTypeVector, type_id(emitter, type->element), type->count);
    case IR_TYPE_MATRIX:
        if (scalar_is_float(type->scalar))
            return DECLARE(emitter, SpvOpTypeMatrix, type_id(emitter, type->element), type->count);
        return array_type_id(emitter, type_id(emitter, type->element), type->count);
    case IR_TYPE_ARRAY:
        if (!type->count)
            report_error(emitter->context, emitter->location, "only a buffer can hold an array of unknown length");
        return array_type_id(emitter, type_id(emitter, type->element), type->count);
    case IR_TYPE_STRUCT: return declare_struct(emitter, type);
    case IR_TYPE_POINTER: return pointer_type_id(emitter, SpvStorageClassFunction, type_id(emitter, type->element));
    case IR_TYPE_SUBGROUP_MATRIX: return declare_subgroup_matrix(emitter, type);
    case IR_TYPE_ADDRESS: return address_type_id(emitter, type);
    case IR_TYPE_INLINE: return declare_inline_type(emitter, type->definition);
    case IR_TYPE_NODE:
        report_fatal(emitter->context, emitter->location,
                     "SPIR-V cannot choose or pass a node's records or outputs at run time");
    case IR_TYPE_HIT_OBJECT: return declare_hit_object(emitter);
    case IR_TYPE_RAY_QUERY:
        require(emitter, SpvCapabilityRayQueryKHR);
        return declare(emitter, SpvOpTypeRayQueryKHR, NULL, 0);
    default:
        if (type->resource.kind == RESOURCE_ACCELERATION_STRUCTURE) /* Inline SPIR-V makes one from an address. */
            return declare(emitter, SpvOpTypeAccelerationStructureKHR, NULL, 0);
        report_fatal(emitter->context, emitter->location, "a resource here cannot be traced to one global");
    }
}

Id type_id(Emitter *emitter, const IrType *type) {
    while (emitter->type_ids.count <= type->id)
        ARRAY_PUSH(emitter->arena, emitter->type_ids, 0);
    if (!emitter->type_ids.items[type->id]) {
        Id id = declare_type(emitter, type);
        emitter->type_ids.items[type->id] = id;
    }
    return emitter->type_ids.items[type->id];
}

Id vector_type_id(Emitter *emitter, ScalarKind scalar, uint32_t count) {
    return type_id(emitter, ir_type_vector(emitter->module, scalar, count));
}

Id array_type_id(Emitter *emitter, Id element, uint32_t count) {
    return count ? DECLARE(emitter, SpvOpTypeArray, element, u32_id(emitter, count))
                 : DECLARE(emitter, SpvOpTypeRuntimeArray, element);
}

Id pointer_type_id(Emitter *emitter, SpvStorageClass storage, Id pointee) {
    return DECLARE(emitter, SpvOpTypePointer, storage, pointee);
}

/* Types in buffers. Vectors and float matrices are the same as anywhere; aggregates have types of their own. */

const IrType *stored_type(Emitter *emitter, const IrType *type) {
    bool is_bool = ir_type_is_numeric(type) && type->scalar == SCALAR_BOOL;
    return is_bool ? ir_type_with_scalar(emitter->module, type, SCALAR_U32) : type;
}

static Id declare_strided_array(Emitter *emitter, Id element, uint32_t count, uint32_t stride) {
    Id id = count ? declare_anew(emitter, SpvOpTypeArray, WORDS(element, u32_id(emitter, count)))
                  : declare_anew(emitter, SpvOpTypeRuntimeArray, &element, 1);
    DECORATE(emitter, id, SpvDecorationArrayStride, stride);
    return id;
}

/* SPIR-V's columns are the IR's rows, so the two call each order by the other's name. */
static void place_member(Emitter *emitter, Id id, uint32_t index, MemberLayout member) {
    DECORATE_MEMBER(emitter, id, index, SpvDecorationOffset, member.offset);
    const Layout *matrix = member.layout;
    while (matrix->type->kind == IR_TYPE_ARRAY)
        matrix = matrix->element;
    if (matrix->type->kind != IR_TYPE_MATRIX || !scalar_is_float(matrix->type->scalar))
        return;
    bool has_spread_rows = layout_is_spread(matrix->element);
    DECORATE_MEMBER(emitter, id, index, SpvDecorationMatrixStride,
                    has_spread_rows ? matrix->element->stride : matrix->stride);
    DECORATE_MEMBER(emitter, id, index, has_spread_rows ? SpvDecorationRowMajor : SpvDecorationColMajor);
}

static Id declare_laid_out_struct(Emitter *emitter, const Layout *layout, const char *name) {
    bool is_wrapper = layout->type->kind != IR_TYPE_STRUCT;
    uint32_t first = emitter->operands.count, count = is_wrapper ? 1 : layout->type->count;
    const MemberLayout *members = is_wrapper ? &(MemberLayout){0, layout} : layout->members;
    for (uint32_t i = 0; i < count; i++) {
        Id member = laid_out_type_id(emitter, members[i].layout);
        push_operand(emitter, member);
    }
    Id id = declare_anew(emitter, SpvOpTypeStruct, POPPED(emitter, first));
    if (name)
        give_name(emitter, id, name);
    if (!is_wrapper)
        describe_members(emitter, id, layout->type);
    Annotated annotated = next_annotated(emitter, id);
    for (uint32_t i = 0; i < count; i++)
        place_member(emitter, id, i, members[i]);
    if (!is_wrapper)
        annotate_members(emitter, annotated, layout->type, true);
    return id;
}

/* A matrix that is not of floats is an array of the vectors that memory holds: its rows, or its columns. */
static Id declare_laid_out_type(Emitter *emitter, const Layout *layout) {
    const IrType *type = layout->type;
    if (type->kind == IR_TYPE_STRUCT)
        return declare_laid_out_struct(emitter, layout, type->name ? type->name->text : NULL);
    if (type->kind == IR_TYPE_MATRIX && layout_is_spread(layout->element)) {
        Id column = vector_type_id(emitter, stored_type(emitter, type)->scalar, type->count);
        return declare_strided_array(emitter, column, type->element->count, layout->element->stride);
    }
    return declare_strided_array(emitter, laid_out_type_id(emitter, layout->element), type->count, layout->stride);
}

static Id *laid_out_slot(Emitter *emitter, uint64_t key) {
    Id *slot = map_get(&emitter->laid_out, key);
    if (!slot)
        map_put(emitter->arena, &emitter->laid_out, key, slot = NEW(emitter->arena, Id));
    return slot;
}

/* Once no type is half declared, a pointee can be declared whatever it holds. */
static void finish_forward_pointers(Emitter *emitter) {
    while (!emitter->open_type_count && emitter->forward_pointers.count) {
        ForwardPointer pointer = ARRAY_POP(emitter->forward_pointers);
        emitter->open_type_count++;
        Id pointee = is_wrapped_pointee(pointer.pointee) ? declare_laid_out_struct(emitter, pointer.pointee, NULL)
                                                         : laid_out_type_id(emitter, pointer.pointee);
        PUT(emitter, SECTION_GLOBALS, SpvOpTypePointer, pointer.id, SpvStorageClassPhysicalStorageBuffer, pointee);
        emitter->open_type_count--;
    }
}

static Id address_type_id(Emitter *emitter, const IrType *address) {
    const Layout *pointee = pointee_layout(emitter, address);
    require(emitter, SpvCapabilityPhysicalStorageBufferAddresses);
    if (!pointee->members && !is_wrapped_pointee(pointee))
        return pointer_type_id(emitter, SpvStorageClassPhysicalStorageBuffer, laid_out_type_id(emitter, pointee));
    Id *slot = laid_out_slot(emitter, (uintptr_t)pointee + 2); /* Neither a layout's key nor a block's. */
    if (!*slot) {
        *slot = new_id(emitter);
        PUT(emitter, SECTION_GLOBALS, SpvOpTypeForwardPointer, *slot, SpvStorageClassPhysicalStorageBuffer);
        ARRAY_PUSH(emitter->arena, emitter->forward_pointers, (ForwardPointer){*slot, pointee});
        finish_forward_pointers(emitter);
    }
    return *slot;
}

Id laid_out_type_id(Emitter *emitter, const Layout *layout) {
    const IrType *type = layout->type;
    if (type->kind == IR_TYPE_MATRIX ? scalar_is_float(type->scalar)
                                     : !ir_type_is_aggregate(type) && !layout_is_spread(layout))
        return type_id(emitter, stored_type(emitter, type));
    Id *slot = laid_out_slot(emitter, (uintptr_t)layout);
    if (!*slot) {
        emitter->open_type_count++;
        *slot = declare_laid_out_type(emitter, layout);
        emitter->open_type_count--;
        finish_forward_pointers(emitter);
    }
    return *slot;
}

Id block_type_id(Emitter *emitter, const IrGlobal *buffer, const Layout *layout, SpvStorageClass storage) {
    const IrType *handle = ir_type_without_arrays(buffer->field.type);
    /* Odd, unlike the address of a layout. The alignment tells the views of a byte buffer apart. */
    uint32_t owner = handle->resource.kind == RESOURCE_CONSTANT_BUFFER ? buffer->id : handle->id;
    Id *slot = laid_out_slot(emitter, (uint64_t)owner << 32 | layout->alignment << 8 | handle->resource.kind << 1 | 1);
    if (*slot)
        return *slot;
    Id id = *slot = declare_laid_out_struct(emitter, layout, block_name(emitter, buffer));
    bool is_storage = handle->resource.kind != RESOURCE_CONSTANT_BUFFER;
    DECORATE(emitter, id,
             is_storage && storage == SpvStorageClassUniform ? SpvDecorationBufferBlock : SpvDecorationBlock);
    if (is_storage && !(handle->resource.flags & RESOURCE_WRITABLE))
        for (uint32_t i = 0; i < (layout->members ? layout->type->count : 1); i++)
            DECORATE_MEMBER(emitter, id, i, SpvDecorationNonWritable);
    return id;
}
