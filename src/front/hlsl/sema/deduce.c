/* Finding a template's arguments by laying its parameters' syntax over known types. */
#include "front/hlsl/sema/checker.h"

bool same_template_argument(const TemplateArgument *left, const TemplateArgument *right) {
    if (left->is_value || right->is_value)
        return left->is_value == right->is_value && left->value == right->value;
    return left->qualified.type == right->qualified.type &&
           !((left->qualified.modifiers ^ right->qualified.modifiers) & MODIFIER(CONST));
}

TemplateArgument type_argument(const Type *type) {
    return (TemplateArgument){.qualified.type = type};
}

TemplateArgument value_argument(Checker *checker, Number value) {
    return (TemplateArgument){
        .qualified.type = type_scalar(checker->types, COMPONENT_INT64), .is_value = true, .value = value};
}

bool is_template_name(const TemplateArgument *argument) {
    const Symbol *symbol = argument->qualified.type->symbol;
    return symbol && symbol->kind == SYMBOL_ALIAS;
}

static bool deduce_parameter(Deduction *deduction, const Name *name, TemplateArgument argument) {
    uint32_t index = 0;
    for (const Declaration *parameter = deduction->parameters; parameter; parameter = parameter->next, index++) {
        if (parameter->name != name || index < deduction->fixed_count)
            continue;
        TemplateArgument *known = &deduction->arguments[index];
        if (parameter->is_template && !is_template_name(&argument))
            return false;
        if (!known->qualified.type && argument.is_value == (parameter->kind == DECLARATION_VARIABLE))
            *known = argument;
        return same_template_argument(known, &argument);
    }
    return true;
}

static bool deduce_each(Checker *checker, Deduction *deduction, const Syntax *pattern,
                        const TemplateArgument *arguments, uint32_t count) {
    for (uint32_t i = 0; i < count && pattern; i++, pattern = pattern->next)
        if (!deduce(checker, deduction, pattern, arguments[i]))
            return false;
    return true;
}

uint32_t builtin_arguments(Checker *checker, const BuiltinType *builtin, const Type *type,
                           TemplateArgument *arguments) {
    uint32_t count = 0;
    if ((type->kind == TYPE_OBJECT || type_is_buffer_pointer(type)) && type->object == builtin) {
        if (type->element)
            arguments[count++] = type_argument(type->element);
        if (type_is_texture(type) && builtin->resource.shape != SHAPE_BUFFER)
            arguments[count++] = value_argument(checker, 0); /* The number of samples is no part of the type. */
        arguments[count++] = value_argument(checker, type->count);
        if (builtin->kind == BUILTIN_RAY_QUERY)
            arguments[count++] = value_argument(checker, type->rows);
    } else if (builtin->kind == BUILTIN_MATRIX ? type->kind == TYPE_MATRIX
                                               : builtin->kind == BUILTIN_VECTOR && type->kind == TYPE_VECTOR) {
        arguments[count++] = type_argument(type_scalar(checker->types, type->component));
        if (type->kind == TYPE_MATRIX)
            arguments[count++] = value_argument(checker, type->rows);
        arguments[count++] = value_argument(checker, type->columns);
        if (type->kind == TYPE_MATRIX && is_slang(checker)) /* A value has no layout. */
            arguments[count++] = value_argument(checker, 0);
    }
    return count;
}

/* The other way from instantiate_vulkan_type. */
static bool deduce_inline_type(Checker *checker, Deduction *deduction, const Syntax *pattern, const Type *type) {
    if (type->element) {
        TemplateArgument arguments[] = {type_argument(type->element),
                                        value_argument(checker, (Number)type->rows << 32 | type->columns)};
        return deduce_each(checker, deduction, pattern, arguments, type->object->kind == BUILTIN_SPIRV_LITERAL ? 1 : 2);
    }
    const uint32_t numbers[] = {type->count, type->rows, type->columns};
    for (uint32_t i = 0; i < (type->object->kind == BUILTIN_SPIRV_TYPE ? 3u : 1u) && pattern;
         i++, pattern = pattern->next)
        if (!deduce(checker, deduction, pattern, value_argument(checker, numbers[i])))
            return false;
    for (const Type *list = type->operands; list && pattern; list = list->operands, pattern = pattern->next)
        if (!deduce(checker, deduction, pattern, type_argument(list->element)))
            return false;
    return true;
}

static bool is_template_parameter(const Deduction *deduction, const Name *name) {
    const Declaration *parameter = deduction->parameters;
    while (parameter && parameter->name != name)
        parameter = parameter->next;
    return parameter && parameter->is_template;
}

/* An alias template stands for its own pattern, which tells what its arguments would have been. */
static bool deduce_through_alias(Checker *checker, Deduction *deduction, const Syntax *pattern, const Type *type) {
    Attempt attempt = begin_attempt(checker);
    const Symbol *alias = resolve_name(checker, pattern, "template");
    Deduction own = {0};
    if (alias && alias->kind == SYMBOL_TYPE_TEMPLATE && alias->declaration->kind == DECLARATION_TYPEDEF) {
        own = new_deduction(checker, alias->declaration->template_parameters);
        enter_template(checker, alias->owner, pattern->location);
        deduce(checker, &own, alias->declaration->type, type_argument(type));
    }
    end_attempt(checker, &attempt);
    const Syntax *written = pattern->arguments;
    for (uint32_t i = 0; i < own.count && written; i++, written = written->next)
        if (own.arguments[i].qualified.type && !deduce(checker, deduction, written, own.arguments[i]))
            return false;
    return true;
}

static bool deduce_instance(Checker *checker, Deduction *deduction, const Syntax *pattern, const Type *type) {
    const BuiltinType *builtin = type->kind == TYPE_STRUCT ? NULL : builtin_type_named(pattern->name->text);
    TemplateArgument arguments[BUILTIN_ARGUMENTS];
    if (builtin && builtin->kind >= BUILTIN_SPIRV_TYPE && type_is_opaque(type, builtin->kind))
        return deduce_inline_type(checker, deduction, pattern->arguments, type);
    if (builtin)
        return deduce_each(checker, deduction, pattern->arguments, arguments,
                           builtin_arguments(checker, builtin, type, arguments));
    for (const Type *part = type; part && part->kind == TYPE_STRUCT; part = type_base_class(part)) {
        const Instance *instance = part->symbol->instance;
        if (instance && is_template_parameter(deduction, pattern->name))
            return deduce_parameter(deduction, pattern->name, template_as_argument(checker, instance->origin)) &&
                   deduce_each(checker, deduction, pattern->arguments, instance->arguments, instance->count);
        if (instance && instance->origin->name == pattern->name)
            return deduce_each(checker, deduction, pattern->arguments, instance->arguments, instance->count);
    }
    return is_slang(checker) || deduce_through_alias(checker, deduction, pattern, type);
}

bool deduce(Checker *checker, Deduction *deduction, const Syntax *pattern, TemplateArgument argument) {
    const Type *type = argument.qualified.type;
    switch (pattern->kind) {
    case SYNTAX_TYPE:
        argument.qualified.modifiers &= ~(pattern->modifiers & MODIFIER(CONST));
        return deduce(checker, deduction, pattern->base, argument);
    case SYNTAX_ARRAY:
    case SYNTAX_SUBSCRIPT:
        return type->kind != TYPE_ARRAY ||
               (deduce(checker, deduction, pattern->left, type_argument(type->element)) &&
                (!pattern->right || deduce(checker, deduction, pattern->right, value_argument(checker, type->count))));
    case SYNTAX_NAME:
        if (pattern->has_arguments)
            return deduce_instance(checker, deduction, pattern, type);
        return pattern->base || deduce_parameter(deduction, pattern->name, argument);
    default: return true;
    }
}
