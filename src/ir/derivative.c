#include "ir/derivative.h"

IrCalculus *ir_use_calculus(IrModule *module) {
    if (!module->calculus)
        module->calculus = NEW(module->arena, IrCalculus);
    return module->calculus;
}

void ir_declare_differential(IrModule *module, IrDifferential differential) {
    IrCalculus *calculus = ir_use_calculus(module);
    IrDifferential *kept = arena_copy(module->arena, &differential, sizeof differential);
    ARRAY_PUSH(module->arena, calculus->differentials, kept);
    map_put(module->arena, &calculus->by_type, (uintptr_t)differential.primal, kept);
}

const IrDifferential *ir_find_differential(const IrModule *module, const IrType *type) {
    return module->calculus ? map_get(&module->calculus->by_type, (uintptr_t)type) : NULL;
}

const IrType *ir_differential_type(IrModule *module, const IrType *type) {
    if (ir_type_is_numeric(type))
        return scalar_is_float(type->scalar) ? type : NULL;
    if (type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_POINTER) {
        const IrType *element = ir_differential_type(module, type->element);
        if (!element)
            return NULL;
        return type->kind == IR_TYPE_ARRAY ? ir_type_array(module, element, type->count)
                                           : ir_type_pointer(module, element);
    }
    const IrDifferential *differential = ir_find_differential(module, type);
    return differential ? differential->type : NULL;
}

IrDerivatives *ir_declare_derivatives(IrModule *module, const IrFunction *function) {
    Map *by_function = &ir_use_calculus(module)->by_function;
    IrDerivatives *derivatives = map_get(by_function, (uintptr_t)function);
    if (derivatives)
        return derivatives;
    uint32_t count = function->body.parameters.count;
    derivatives = NEW(module->arena, IrDerivatives);
    derivatives->parameters = memset(arena_allocate(module->arena, count), PASSING_IN, count);
    map_put(module->arena, by_function, (uintptr_t)function, derivatives);
    return derivatives;
}

const IrDerivatives *ir_find_derivatives(const IrModule *module, const IrFunction *function) {
    return module->calculus ? map_get(&module->calculus->by_function, (uintptr_t)function) : NULL;
}
