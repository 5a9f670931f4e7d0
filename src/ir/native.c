#include "ir/native.h"

IrValue *ir_call_native(IrBuilder *builder, const char *pattern, unsigned traits, const IrType *result,
                        IrValue *const *operands, uint32_t count) {
    IrModule *module = builder->module;
    IrFunction *native = ir_function_create(module, name_from(&module->context->names, pattern), result, NO_LOCATION);
    module->functions.count--;
    native->is_imported = native->is_native = true;
    native->native_traits = (uint8_t)traits;
    for (uint32_t i = 0; i < count; i++)
        ir_add_parameter(module, &native->body, operands[i]->type);
    return ir_call(builder, native, operands);
}
