/* Inline SPIR-V: types, variables and instructions that the source gives by their numbers. */
#include "ir/inline_spirv.h"
#include "front/hlsl/sema/intrinsic.h"
#include "front/hlsl/sema/vulkan.h"

const Type *inline_constant_type(Checker *checker, const Type *type, Number value) {
    return type_opaque(checker->types, (Type){.object = builtin_type_named("integral_constant"),
                                              .element = type,
                                              .rows = (uint32_t)(value >> 32),
                                              .columns = (uint32_t)value});
}

static const Type *instantiate_constant(Checker *checker, const Syntax *name) {
    const Syntax *first = name->arguments;
    const Type *type = first && first->next && !first->next->next ? resolve_type(checker, first).type : NULL;
    Number value;
    if (type && type->kind == TYPE_ERROR)
        return type;
    if (!type || (type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM) || component_is_float(type->component))
        return FAIL(checker, name->location, "'vk::integral_constant' takes an integer type and a value")->type;
    if (!check_constant(checker, first->next, type, &value))
        return error_type(checker);
    return inline_constant_type(checker, type, value);
}

static const Type *only_argument(Checker *checker, const Syntax *name) {
    if (!name->arguments || name->arguments->next)
        return FAIL(checker, name->location, "'vk::%s' takes one type", name->name->text)->type;
    return resolve_type(checker, name->arguments).type;
}

static const Type *instantiate_literal(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    const Type *constant = only_argument(checker, name);
    if (type_is_opaque(constant, BUILTIN_SPIRV_CONSTANT))
        return type_opaque(checker->types, (Type){.object = builtin, .element = constant});
    return constant->kind == TYPE_ERROR
               ? constant
               : FAIL(checker, name->location, "'vk::Literal' takes a vk::integral_constant")->type;
}

/* The operands from this one on, as a list. NULL if there are none. */
static const Type *operand_list(Checker *checker, const Syntax *operand, uint32_t index) {
    if (!operand)
        return NULL;
    if (index == IR_MOST_INLINE_OPERANDS)
        return FAIL(checker, operand->location, "a type takes at most %d operands", IR_MOST_INLINE_OPERANDS)->type;
    const Type *type = resolve_type(checker, operand).type;
    if (type->kind == TYPE_ERROR ||
        (type->kind != TYPE_OPAQUE && type->kind != TYPE_VOID && !require_complete(checker, type, operand->location)))
        return error_type(checker);
    if (type->holds_object || type->kind == TYPE_AUTO || type->kind == TYPE_STRING)
        return FAIL(checker, operand->location, "'%s' cannot be an operand of a type", name_of(checker, type))->type;
    const Type *rest = operand_list(checker, operand->next, index + 1);
    if (rest && rest->kind == TYPE_ERROR)
        return rest;
    return type_opaque(checker->types, (Type){.element = type, .operands = rest});
}

static const Type *instantiate_inline_type(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    bool has_size = builtin->kind == BUILTIN_SPIRV_TYPE;
    int64_t numbers[3] = {0};
    const Syntax *argument = name->arguments;
    for (uint32_t i = 0; i < (has_size ? 3u : 1u); i++, argument = argument->next) {
        if (!argument)
            return FAIL(checker, name->location, "too few template arguments for 'vk::%s'", builtin->name)->type;
        if (!check_integer_constant(checker, argument, &numbers[i]))
            return error_type(checker);
        if (numbers[i] < (i == 0) || numbers[i] > UINT16_MAX || (i == 2 && numbers[i] & (numbers[i] - 1)))
            return FAIL(checker, argument->location, "this is not a valid %s",
                        (const char *[]){"opcode", "size", "alignment"}[i])
                ->type;
    }
    const Type *operands = operand_list(checker, argument, 0);
    if (operands && operands->kind == TYPE_ERROR)
        return operands;
    if (operands && operands->depth >= LIMIT_NESTING)
        report_fatal(checker->context, name->location, "this type nests more than %d levels deep", LIMIT_NESTING);
    return type_opaque(checker->types, (Type){.object = builtin,
                                              .count = (uint32_t)numbers[0],
                                              .rows = (uint32_t)numbers[1],
                                              .columns = numbers[2] ? (uint32_t)numbers[2] : 1,
                                              .lacks_size = !numbers[1],
                                              .operands = operands});
}

const Type *instantiate_vulkan_type(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    bool is_slang_pointer = checker->slang && builtin->kind == BUILTIN_BUFFER_POINTER;
    if (!is_slang_pointer &&
        !require_vulkan(checker, format_string(checker->arena, "vk::%s", builtin->name), name->location))

        return error_type(checker);
    switch (builtin->kind) {
    case BUILTIN_BUFFER_POINTER: return instantiate_buffer_pointer(checker, name);
    case BUILTIN_SPIRV_CONSTANT: return instantiate_constant(checker, name);
    case BUILTIN_SPIRV_LITERAL: return instantiate_literal(checker, builtin, name);
    case BUILTIN_SPIRV_RESULT: return only_argument(checker, name);
    default: return instantiate_inline_type(checker, builtin, name);
    }
}

void annotate_alias(Checker *checker, const Type *type, const Declaration *alias) {
    if (type->kind == TYPE_OPAQUE && !type->element) {
        ((Type *)type)->attributes = check_attributes(checker, alias->attributes, ON_INLINE_TYPE, type->attributes);
        return;
    }
    LIST_EACH (const Syntax, attribute, type->kind == TYPE_ERROR ? NULL : alias->attributes)
        if (after_prefix(attribute->name->text, "vk::ext_"))
            report_error(checker->context, attribute->location,
                         "'%s' applies to an alias only if it is of a vk::Spirv type", attribute->name->text);
}

static const char *variable_fault(const Symbol *variable) {
    uint32_t count = 0;
    LIST_EACH (const Attribute, attribute, variable->attributes)
        count += attribute_places_variable(attribute->kind);
    bool is_input = find_attribute(variable->attributes, ATTRIBUTE_BUILTIN_INPUT);
    bool is_output = find_attribute(variable->attributes, ATTRIBUTE_BUILTIN_OUTPUT);
    if (count > 1)
        return "a variable can have only one built-in or storage class";
    if (is_input && (~variable->modifiers & (MODIFIER(STATIC) | MODIFIER(CONST))))
        return "a variable with vk::ext_builtin_input must be static and const";
    if (is_output && (variable->modifiers & (MODIFIER(STATIC) | MODIFIER(CONST))) != MODIFIER(STATIC))
        return "a variable with vk::ext_builtin_output must be static, and not const";
    if (variable->type->holds_object)
        return "a variable with a built-in or a storage class cannot hold a resource";
    if (variable->declaration->value && variable->storage != STORAGE_LOCAL)
        return "a global or static variable with a built-in or a storage class cannot have an initializer";
    return NULL;
}

void check_inline_variable(Checker *checker, Symbol *variable) {
    const Attribute *place = find_variable_place(variable->attributes);
    if (!place || (variable->storage == STORAGE_LOCAL && place->numbers[0] == INLINE_STORAGE_FUNCTION))
        return;
    const char *fault = variable_fault(variable);
    variable->storage = checker->at.scope->kind == SCOPE_FUNCTION ? STORAGE_STATIC_LOCAL : STORAGE_STATIC;
    if (place->kind != ATTRIBUTE_STORAGE_CLASS) {
        const Attribute *earlier = map_get(&checker->inline_built_ins, place->numbers[0] + 1);
        if (!earlier)
            map_put(checker->arena, &checker->inline_built_ins, place->numbers[0] + 1, (void *)place);
        else if (earlier->kind != place->kind)
            report_error(checker->context, place->location, "this built-in cannot be both an input and an output");
    }
    if (fault)
        report_error(checker->context, variable->location, "%s", fault);
}

static Expression *pass_constant(Checker *checker, Expression *argument, const Type *type) {
    Number value;
    argument = convert(checker, argument, type);
    if (is_error(argument))
        return argument;
    if (!type_is_arithmetic(type) || type->leaf_count != 1 || !evaluate_constant(checker, argument, &value))
        return FAIL(checker, argument->location, "this operand must be a constant scalar");
    return new_literal(checker, type, value, argument->location);
}

/* Nothing else names a place in a byte address buffer. */
static bool is_word_load(const Expression *value) {
    return value->kind == EXPRESSION_INTRINSIC && strcmp(value->intrinsic->name, "Load") == 0 &&
           type_is_resource(value->operands[0]->type, RESOURCE_BYTE_BUFFER) && value->type->kind == TYPE_SCALAR &&
           value->type->component == COMPONENT_UINT;
}

static Expression *pass_place(Checker *checker, Expression *argument, const Symbol *parameter) {
    if (is_slang(checker) && is_word_load(argument) && argument->type == parameter->type &&
        !parameter_is_output(parameter))
        return argument;
    if (argument->type != parameter->type)
        argument = viewed_content(checker, argument);
    ExpressionKind root = place_root(argument)->kind;
    if (root < EXPRESSION_VARIABLE || root > EXPRESSION_TEXEL || argument->type != parameter->type)
        return FAIL(checker, argument->location, "this operand is a reference, so it must be a variable of type '%s'",
                    name_of(checker, parameter->type));
    require_reference(argument);
    bool may_write = argument->is_writable || parameter_is_output(parameter);
    return may_write ? pass_argument(checker, argument, parameter->type, MODIFIER(IN) | MODIFIER(OUT)) : argument;
}

Expression *call_instruction(Checker *checker, Symbol *function, const Call *call) {
    const SymbolList *parameters = &function->function->parameters;
    const Attribute *instruction = find_attribute(function->attributes, ATTRIBUTE_INSTRUCTION);
    bool gives_resource = function->type->holds_object && !type_is_object(function->type, BUILTIN_HIT_OBJECT) &&
                          !type_is_resource(function->type, RESOURCE_ACCELERATION_STRUCTURE);
    if (function->function->receiver || gives_resource || function->type->kind == TYPE_AUTO ||
        parameters->count > IR_MOST_INLINE_OPERANDS || (!instruction->text && instruction->numbers[0] > UINT16_MAX))
        return FAIL(checker, call->location,
                    "an instruction has a 16-bit opcode, at most %d operands, no 'this', and no resource as its result",
                    IR_MOST_INLINE_OPERANDS);
    if (function->type->kind != TYPE_VOID && !require_complete(checker, function->type, call->location))
        return checker->error;
    Expression *result = new_expression(checker, EXPRESSION_CALL, function->type, call->location, parameters->count);
    result->symbol = function;
    ARRAY_EACH (i, *parameters) {
        const Symbol *parameter = parameters->items[i];
        Expression *argument = i < call->count ? call->arguments[i] : parameter->initializer;
        result->operands[i] = find_attribute(parameter->attributes, ATTRIBUTE_LITERAL)
                                  ? pass_constant(checker, argument, parameter->type)
                              : parameter_is_pointer_operand(parameter) ? pass_place(checker, argument, parameter)
                                                                        : convert(checker, argument, parameter->type);
        if (is_error(result->operands[i]))
            return checker->error;
    }
    note_effect(checker);
    return call->object ? new_binary(checker, EXPRESSION_COMMA, result->type, call->location, call->object, result)
                        : result;
}

Expression *call_execution_mode(Checker *checker, const Intrinsic *row, const Call *call) {
    if (!call->count || call->count > INTRINSIC_PARAMETERS)
        return FAIL(checker, call->location, "'%s' takes a mode and at most %d operands", row->name,
                    INTRINSIC_PARAMETERS - 1);
    Expression *result = new_expression(checker, EXPRESSION_INTRINSIC, type_simple(checker->types, TYPE_VOID),
                                        call->location, call->count);
    result->intrinsic = row;
    for (uint32_t i = 0; i < call->count; i++) {
        result->operands[i] = pass_constant(checker, call->arguments[i], type_scalar(checker->types, COMPONENT_UINT));
        if (is_error(result->operands[i]))
            return checker->error;
    }
    note_effect(checker);
    return result;
}
