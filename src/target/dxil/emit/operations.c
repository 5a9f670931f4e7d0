/* Declares and calls the dx.op functions. */
#include "target/dxil/emit/emitter.h"

typedef enum Behaviour {
    PURE,
    IN_QUAD, /* Declared as pure, but it depends on which lanes are active. */
    FIXED,   /* Declared as reading, but what it reads never changes. */
    READS,
    WRITES,
    WAITS,
    ENDS
} Behaviour;

const DxOpInfo dx_op_info[DX_OP_COUNT] = {
#define DX(identifier, number, name, behaviour, minor, types, flags) \
    [DX_##identifier] = {number, behaviour, minor, name, types, flags},
#include "target/dxil/emit/operations.def"
#undef DX
};

enum { MOST_ARGUMENTS = 20 };

static const char *overload_name(DxEmitter *emitter, const LlvmType *type) {
    if (type->kind == LLVM_POINTER)
        type = type->members[0];
    if (type->kind == LLVM_VECTOR)
        return format_string(emitter->arena, "v%u%s", type->size, overload_name(emitter, type->members[0]));
    if (type->name && after_prefix(type->name, DX_MATRIX_PREFIX))
        return format_string(emitter->arena, "m%s", after_prefix(type->name, DX_MATRIX_PREFIX));
    return type->name ? type->name
                      : format_string(emitter->arena, "%c%u", type->kind == LLVM_FLOAT ? 'f' : 'i', type->size);
}

static LlvmType *struct_of(DxEmitter *emitter, const char *name, const char *letters, LlvmType *overload) {
    LlvmType *members[8];
    uint32_t count = 0;
    for (; letters[count]; count++)
        members[count] = dx_type(emitter, letters[count], overload);
    return llvm_struct(&emitter->llvm, name, members, count);
}

static LlvmType *row_type(DxEmitter *emitter, LlvmType *overload) {
    const char *name = format_string(emitter->arena, "dx.types.CBufRet.%s%s", overload_name(emitter, overload),
                                     overload->size == 16 ? ".8" : "");
    return struct_of(emitter, name, overload->size == 16 ? "oooooooo" : overload->size == 32 ? "oooo" : "oo", overload);
}

LlvmType *dx_type(DxEmitter *emitter, char letter, LlvmType *overload) {
    switch (letter) {
    case 'b': return emitter->i1;
    case 'c': return emitter->i8;
    case 'i': return emitter->i32;
    case 'f': return emitter->f32;
    case 'h': return emitter->handle;
    case 'o': return overload;
    case 'n': return llvm_struct(&emitter->llvm, "dx.types.NodeHandle", emitter->handle->members, 1);
    case 'r': return llvm_struct(&emitter->llvm, "dx.types.NodeRecordHandle", emitter->handle->members, 1);
    case 'H': return llvm_struct(&emitter->llvm, "dx.types.HitObject", emitter->handle->members, 1);
    case 'I': return struct_of(emitter, "dx.types.NodeInfo", "ii", NULL);
    case 'J': return struct_of(emitter, "dx.types.NodeRecordInfo", "ii", NULL);
    case 'N': return llvm_type(&emitter->llvm, LLVM_VECTOR, 9, overload);
    case 'A': return struct_of(emitter, "dx.types.ResourceProperties", "ii", NULL);
    case 'B': return struct_of(emitter, "dx.types.ResBind", "iiic", NULL);
    case 'C': return row_type(emitter, overload);
    case 'D': return struct_of(emitter, "dx.types.Dimensions", "iiii", NULL);
    case 'M': return struct_of(emitter, "dx.types.fouri32", "iiii", NULL);
    case 'P': return struct_of(emitter, "dx.types.SamplePos", "ff", NULL);
    case 'S': return struct_of(emitter, "dx.types.splitdouble", "ii", NULL);
    case 'R':
        return struct_of(emitter, format_string(emitter->arena, "dx.types.ResRet.%s", overload_name(emitter, overload)),
                         "ooooi", overload);
    default: return emitter->nothing;
    }
}

/* Operations of one name and overload are one function. `types` has the result and all parameters. */
static LlvmGlobal *declare(DxEmitter *emitter, const DxOpInfo *info, const char *suffix, LlvmType *const *types,
                           uint32_t count) {
    static const LlvmEffects effects[] = {
        [PURE] = LLVM_PURE,     [IN_QUAD] = LLVM_PURE,         [FIXED] = LLVM_READS,       [READS] = LLVM_READS,
        [WRITES] = LLVM_WRITES, [WAITS] = LLVM_NOT_DUPLICATED, [ENDS] = LLVM_NEVER_RETURNS};
    const Name *name =
        name_from(&emitter->context->names, format_string(emitter->arena, "dx.op.%s%s", info->name, suffix));
    LlvmGlobal *function = map_get(&emitter->declarations, (uintptr_t)name);
    if (function)
        return function;
    function = llvm_global(&emitter->llvm, name->text, llvm_signature(&emitter->llvm, types, count), 0);
    function->effects = effects[info->behaviour];
    map_put(emitter->arena, &emitter->declarations, (uintptr_t)name, function);
    return function;
}

static LlvmGlobal *declare_overload(DxEmitter *emitter, const DxOpInfo *info, LlvmType *overload) {
    LlvmType *types[2 + MOST_ARGUMENTS] = {dx_type(emitter, info->types[0], overload), emitter->i32};
    uint32_t count = 2;
    for (const char *letter = info->types + 1; *letter; letter++)
        types[count++] = dx_type(emitter, *letter, overload);
    const char *suffix =
        strpbrk(info->types, "oRCN") ? format_string(emitter->arena, ".%s", overload_name(emitter, overload)) : "";
    return declare(emitter, info, suffix, types, count);
}

static LlvmValue *call_function(DxEmitter *emitter, DxOp op, const LlvmGlobal *function, LlvmValue *const *arguments,
                                uint32_t count) {
    const DxOpInfo *info = &dx_op_info[op];
    const LlvmType *signature = llvm_pointee(function->value);
    LlvmValue *operands[2 + MOST_ARGUMENTS] = {function->value, dx_i32(emitter, info->number)};
    for (uint32_t i = 0; 2 + i < signature->member_count; i++)
        operands[2 + i] = i < count && arguments[i]
                              ? arguments[i]
                              : llvm_constant(&emitter->llvm, LLVM_UNDEFINED, signature->members[2 + i], NULL, 0);
    LlvmValue *call = (info->behaviour == PURE || info->behaviour == FIXED ? llvm_share : llvm_append)(
        &emitter->code, LLVM_CALL, op, signature->members[0], operands, signature->member_count);
    call->bits |= info->flags;
    /* The validator lets nothing of minimum precision be precise. */
    if (!call->is_fast && call->type->kind == LLVM_FLOAT &&
        (emitter->summary->options->has_16_bit_types || !dx_touches_16_bits(call))) {
        call->attachment = LLVM_PRECISE;
        call->node =
            llvm_list_node(&emitter->llvm, LLVM_LIST(LlvmNode, llvm_constant_node(&emitter->llvm, dx_i32(emitter, 1))));
    }
    return call;
}

LlvmValue *dx_call(DxEmitter *emitter, DxOp op, LlvmType *overload, LlvmValue *const *arguments, uint32_t count) {
    uint64_t key = (uint64_t)(uintptr_t)overload * DX_OP_COUNT + op;
    LlvmGlobal *function = map_get(&emitter->operations, key);
    if (!function) {
        function = declare_overload(emitter, &dx_op_info[op], overload);
        map_put(emitter->arena, &emitter->operations, key, function);
    }
    return call_function(emitter, op, function, arguments, count);
}

LlvmValue *dx_call_as(DxEmitter *emitter, DxOp op, LlvmType *result, LlvmValue *const *arguments, uint32_t count) {
    LlvmType *types[2 + MOST_ARGUMENTS] = {result, emitter->i32};
    Text suffix = {.arena = emitter->arena};
    for (uint32_t i = 0; i <= count; i++) {
        LlvmType *type = i ? (types[1 + i] = arguments[i - 1]->type) : result;
        if (strchr("xVg", dx_op_info[op].types[i]))
            text_format(&suffix, ".%s", overload_name(emitter, type));
    }
    return call_function(emitter, op, declare(emitter, &dx_op_info[op], text_string(&suffix), types, 2 + count),
                         arguments, count);
}
