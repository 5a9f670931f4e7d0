/* Calls of the user's functions. An output is copied in and out, unless nobody could tell that from a reference. */
#include "front/hlsl/lower/lowering.h"
#include "front/hlsl/lower/vulkan.h"

typedef struct Argument {
    const Expression *place_expression; /* NULL if it is passed by value. */
    Place place;
    bool is_copied_back;
    bool may_be_texel; /* The callee only does atomic operations on it. */
} Argument;

bool is_passed_by_pointer(const Symbol *parameter) {
    return parameter_is_output(parameter) || (parameter->type->kind == TYPE_ARRAY && !parameter->type->count);
}

/* HLSL leaves the order open, but `f(next(), next())` must keep the value that DXC gives it for each target. */
uint32_t operand_in_turn(const Lowering *lowering, uint32_t turn, uint32_t first_argument, uint32_t count) {
    bool is_reversed = lowering->options->target == TARGET_DXIL && lowering->options->language == LANGUAGE_HLSL;
    return is_reversed && turn >= first_argument ? count - 1 - (turn - first_argument) : turn;
}

/* The callee can reach a local, or an output parameter, through its arguments alone. `this` might point anywhere. */
static bool has_no_other_name(const Lowering *lowering, const Argument *arguments, uint32_t count, uint32_t index) {
    const IrValue *root = ir_pointer_root(arguments[index].place.base);
    if (root->op != IR_VARIABLE && (root->op != IR_PARAMETER || root == lowering->self))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (i != index && arguments[i].place_expression && ir_pointer_root(arguments[i].place.base) == root)
            return false;
    return true;
}

/* Copying one back would have every thread overwrite what the others wrote. */
static bool is_shared_array(const Place *place) {
    const IrValue *root = ir_pointer_root(place->base);
    return root->op == IR_GLOBAL && root->global->space == SPACE_GROUP_SHARED &&
           place->base->type->element->holds_array;
}

static IrValue *pass_pointer(Lowering *lowering, const Symbol *parameter, Argument *arguments, uint32_t count,
                             uint32_t index) {
    Argument *argument = &arguments[index];
    const Place *place = &argument->place;
    const Type *type = argument->place_expression->type;
    if (is_plain_memory(place) && type == parameter->type &&
        (parameter->needs_reference || !parameter_is_output(parameter) || is_shared_array(place) ||
         (!place->is_precise && has_no_other_name(lowering, arguments, count, index))))
        return place->base;
    if (place->kind == PLACE_TEXEL && type == parameter->type && parameter->needs_reference && argument->may_be_texel)
        return place_pointer(lowering, place);
    argument->is_copied_back = argument->place_expression->is_writable;
    IrValue *copy = ir_variable(&lowering->builder, lower_type(lowering, parameter->type), parameter->name);
    if (parameter_is_input(parameter))
        ir_store(&lowering->builder, copy, convert_value(lowering, load_place(lowering, place), type, parameter->type));
    return copy;
}

/* HLSL lets any method be called on a constant, which must not change for that. */
static IrValue *pass_receiver(Lowering *lowering, const Argument *receiver) {
    if (receiver->place_expression->is_writable || receiver->place_expression->kind == EXPRESSION_THIS)
        return place_pointer(lowering, &receiver->place);
    return copy_to_variable(lowering, load_place(lowering, &receiver->place), NULL);
}

IrValue *lower_call(Lowering *lowering, const Expression *call, IrValue *query) {
    if (find_attribute(call->symbol->attributes, ATTRIBUTE_INSTRUCTION))
        return lower_instruction(lowering, call);
    const Attribute *native = find_attribute(call->symbol->attributes, ATTRIBUTE_NATIVE);
    if (native)
        return lower_native_call(lowering, call, native);
    if (call->symbol->declaration && call->symbol->declaration->is_missing_getter)
        report_error(lowering->context, call->location, "this property or subscript has no getter");
    const Function *function = call->symbol->function;
    uint32_t first = function->receiver && !function->self;
    Arena *scratch = &lowering->context->scratch;
    ArenaMark mark = arena_mark(scratch);
    Argument *arguments = NEW_ARRAY(scratch, Argument, call->count);
    IrValue **values = NEW_ARRAY(scratch, IrValue *, call->count + 1);
    for (uint32_t turn = 0; turn < call->count; turn++) {
        uint32_t i = operand_in_turn(lowering, turn, first, call->count);
        const Expression *operand = call->operands[i];
        if (i >= first && !is_passed_by_pointer(parameter_for_operand(function, i))) {
            values[i] = lower_value(lowering, operand);
            continue;
        }
        arguments[i].place_expression = operand->kind == EXPRESSION_OUTPUT ? operand->operands[0] : operand;
        arguments[i].may_be_texel = is_in_prelude(call->symbol) && after_prefix(call->symbol->name->text, "__atomic_");
        arguments[i].place = lower_place(lowering, arguments[i].place_expression);
    }
    lowering->builder.location = call->location;
    for (uint32_t i = 0; i < call->count; i++)
        if (!values[i])
            values[i] = i < first
                            ? pass_receiver(lowering, arguments)
                            : pass_pointer(lowering, parameter_for_operand(function, i), arguments, call->count, i);
    if (!query && type_is_object(call->type, BUILTIN_RAY_QUERY))
        query = ir_variable(&lowering->builder, lower_type(lowering, call->type), NULL);
    values[call->count] = query;
    IrValue *result = ir_call(&lowering->builder, lowering->symbols[call->symbol->id].function, values);
    for (uint32_t i = first; i < call->count; i++) {
        if (arguments[i].is_copied_back) {
            IrValue *value = ir_load(&lowering->builder, values[i]);
            store_place(lowering, &arguments[i].place,
                        convert_value(lowering, value, call->operands[i]->type, arguments[i].place_expression->type));
        }
    }
    for (uint32_t i = 0; i < call->count; i++)
        note_new_value(lowering, arguments[i].is_copied_back ? NULL : arguments[i].place.variable);
    note_initialized_global(lowering, lowering->symbols[call->symbol->id].initialized_global);
    arena_rewind(scratch, mark);
    return query ? query : result;
}
