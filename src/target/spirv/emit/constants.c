#include "target/spirv/emit/emitter.h"

static Id scalar_id(Emitter *emitter, const IrType *type, Number number) {
    uint32_t words[] = {type_id(emitter, type), (uint32_t)number, (uint32_t)(number >> 32)};
    if (type->scalar == SCALAR_BOOL)
        return declare(emitter, number ? SpvOpConstantTrue : SpvOpConstantFalse, words, 1);
    return declare(emitter, SpvOpConstant, words, scalar_bits(type->scalar) == 64 ? 3 : 2);
}

Id number_id(Emitter *emitter, const IrType *type, Number number) {
    if (type->kind == IR_TYPE_SCALAR)
        return scalar_id(emitter, type, number);
    Id component = scalar_id(emitter, type->element, number);
    uint32_t words[] = {type_id(emitter, type), component, component, component, component};
    return declare(emitter, SpvOpConstantComposite, words, type->count < 4 ? 1 + type->count : 5);
}

Id u32_id(Emitter *emitter, uint32_t number) {
    return scalar_id(emitter, ir_type_scalar(emitter->module, SCALAR_U32), number);
}

Id undefined_id(Emitter *emitter, const IrType *type) {
    return DECLARE(emitter, SpvOpUndef, type_id(emitter, type));
}

Id constant_id(Emitter *emitter, const IrValue *constant) {
    switch (constant->op) {
    case IR_UNDEFINED: return undefined_id(emitter, constant->type);
    case IR_ZERO: return DECLARE(emitter, SpvOpConstantNull, type_id(emitter, constant->type));
    case IR_CONSTANT: break;
    default:
        report_fatal(emitter->context, emitter->location, "SPIR-V cannot use a pointer or a buffer as a value here");
    }
    if (constant->type->kind == IR_TYPE_SCALAR)
        return scalar_id(emitter, constant->type, constant->number);
    uint32_t first = emitter->operands.count;
    push_operand(emitter, type_id(emitter, constant->type));
    push_operands_of(emitter, constant, 0);
    return declare(emitter, SpvOpConstantComposite, POPPED(emitter, first));
}

Id specialization_id(Emitter *emitter, const IrGlobal *global) {
    Id *id = &emitter->value_ids[global->pointer->id];
    if (*id)
        return *id;
    const IrType *type = global->field.type;
    Number number = global->initializer ? global->initializer->number : 0;
    *id = new_id(emitter);
    uint32_t words[] = {type_id(emitter, type), *id, (uint32_t)number, (uint32_t)(number >> 32)};
    if (type->scalar == SCALAR_BOOL)
        put(emitter, SECTION_GLOBALS, number ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, words, 2);
    else
        put(emitter, SECTION_GLOBALS, SpvOpSpecConstant, words, scalar_bits(type->scalar) == 64 ? 4 : 3);
    DECORATE(emitter, *id, SpvDecorationSpecId, global->index);
    give_name(emitter, *id, global->field.name->text);
    annotate(emitter, (Annotated){.id = *id}, global->binding.annotations);
    return *id;
}
