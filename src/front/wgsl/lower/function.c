/* Functions and calls. A pointer is passed as the parts of its Place. */
#include "front/wgsl/lower/lowering.h"

static bool is_raw_pointer(const Lowering *lowering, const Type *pointer) {
    return pointer->space == ADDRESS_STORAGE && !target_states_layout(lowering->options->target);
}

static void push_pointer(Lowering *lowering, const Expression *argument) {
    Place place = wgsl_lower_place(lowering, argument);
    /* Uniform data never changes, so a copy will do where it has no typed pointer. */
    if (place.offset && !is_raw_pointer(lowering, argument->type))
        place = wgsl_new_variable(lowering, place.type, NULL, wgsl_load(lowering, place));
    push_argument(lowering, place.base);
    if (place.offset)
        push_argument(lowering, place.offset);
    if (place.type->holds & HOLDS_RUN_TIME_ARRAY)
        push_argument(lowering, place.length);
}

IrValue *wgsl_lower_call(Lowering *lowering, const Expression *call) {
    uint32_t height = lowering->arguments.count;
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->operands[i]->type->kind == TYPE_POINTER)
            push_pointer(lowering, call->operands[i]);
        else
            push_argument(lowering, wgsl_lower_value(lowering, call->operands[i]));
    }
    lowering->builder.location = call->location;
    return ir_call(&lowering->builder, lowering->symbols[call->symbol->id].function, pop_arguments(lowering, height));
}

static IrValue *add_parameter(Lowering *lowering, const Symbol *symbol, const IrType *type, const char *suffix) {
    IrModule *module = lowering->module;
    IrValue *parameter = ir_add_parameter(module, lowering->builder.region, type);
    parameter->name =
        suffix ? name_from(&module->context->names, format_string(module->arena, "%s_%s", symbol->name->text, suffix))
               : symbol->name;
    parameter->location = symbol->location;
    return parameter;
}

static Place add_pointer_parameter(Lowering *lowering, const Symbol *symbol) {
    const Type *pointer = symbol->type;
    bool is_raw = is_raw_pointer(lowering, pointer);
    Place place = {.type = pointer->element, .is_in_buffer = pointer->space >= ADDRESS_UNIFORM};
    place.base = add_parameter(
        lowering, symbol,
        is_raw ? wgsl_byte_buffer_type(lowering, pointer->access) : wgsl_lower_type(lowering, pointer), NULL);
    if (is_raw)
        place.offset = add_parameter(lowering, symbol, u32_type(lowering, 1), "offset");
    if (place.type->holds & HOLDS_RUN_TIME_ARRAY)
        place.length = add_parameter(lowering, symbol, u32_type(lowering, 1), "length");
    return place;
}

void wgsl_bind_value(Lowering *lowering, const Symbol *symbol, IrValue *value) {
    Lowered *lowered = &lowering->symbols[symbol->id];
    lowered->value = value;
    if (symbol->is_indexed && !ir_is_constant(value))
        lowered->place = wgsl_new_variable(lowering, symbol->type, symbol->name, value);
}

void wgsl_lower_function(Lowering *lowering, const Symbol *symbol) {
    IrFunction *function =
        ir_function_create(lowering->module, symbol->name, wgsl_lower_type(lowering, symbol->type), symbol->location);
    lowering->symbols[symbol->id].function = function;
    lowering->builder.region = &function->body;
    ARRAY_EACH (i, symbol->global->members) {
        const Symbol *parameter = symbol->global->members.items[i];
        if (parameter->type->kind == TYPE_POINTER)
            lowering->symbols[parameter->id].place = add_pointer_parameter(lowering, parameter);
        else
            wgsl_bind_value(lowering, parameter,
                            add_parameter(lowering, parameter, wgsl_lower_type(lowering, parameter->type), NULL));
    }
    wgsl_lower_statement(lowering, symbol->global->body);
    ir_terminate(&lowering->builder, symbol->type ? IR_UNREACHABLE : IR_RETURN, NULL, NULL, 0);
}
