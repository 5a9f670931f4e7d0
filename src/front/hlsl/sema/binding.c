/* Binding the parameters of a template or a generic to arguments, and finding the one instance that has those. */
#include "front/hlsl/sema/slang/slang.h"

Deduction new_deduction(Checker *checker, const Declaration *parameters) {
    Deduction deduction = {.parameters = parameters};
    LIST_EACH (const Declaration, parameter, parameters)
        deduction.count++;
    deduction.arguments = NEW_ARRAY(checker->arena, TemplateArgument, deduction.count);
    return deduction;
}

void enter_template(Checker *checker, Scope *parent, Location location) {
    uint32_t depth = checker->at.template_depth + 1;
    if (depth > LIMIT_TEMPLATE_DEPTH)
        report_fatal(checker->context, location, "templates are instantiated more than %d levels deep",
                     LIMIT_TEMPLATE_DEPTH);
    checker->at = (Environment){.scope = new_scope(checker, SCOPE_ARGUMENTS, parent, NULL), .template_depth = depth};
}

bool check_template_argument(Checker *checker, const Syntax *syntax, bool is_value, TemplateArgument *argument) {
    const Modifiers kept = MODIFIER(ROW_MAJOR) | MODIFIER(COLUMN_MAJOR) | MODIFIER_PACKED_BY_ROW;
    argument->is_value = is_value;
    if (is_value) {
        argument->qualified.type = type_scalar(checker->types, COMPONENT_INT64);
        return check_constant(checker, syntax, argument->qualified.type, &argument->value);
    }
    argument->qualified = mentioned_type(checker, syntax);
    bool is_matrix = type_without_arrays(argument->qualified.type)->kind == TYPE_MATRIX;
    argument->qualified.modifiers &= (is_matrix ? kept : 0) | (is_slang(checker) ? 0 : MODIFIER(CONST));
    return argument->qualified.type->kind != TYPE_ERROR;
}

TemplateArgument template_as_argument(Checker *checker, Symbol *origin) {
    bool is_new;
    Instance *instance = intern_instance(checker, origin, &(Deduction){0}, &is_new);
    if (is_new) {
        Symbol *alias = instance->result = new_symbol(checker, SYMBOL_ALIAS, origin->name, origin->location);
        alias->target = origin;
        alias->type = type_declare(checker->types, TYPE_STRUCT, alias);
    }
    return type_argument(instance->result->type);
}

static bool check_argument_for(Checker *checker, const Declaration *parameter, const Syntax *syntax,
                               TemplateArgument *argument) {
    if (!parameter->is_template)
        return check_template_argument(checker, syntax, parameter->kind == DECLARATION_VARIABLE, argument);
    const Syntax *name = syntax->kind == SYNTAX_TYPE ? syntax->base : syntax;
    Symbol *origin = name->kind == SYNTAX_NAME && !name->has_arguments ? resolve_name(checker, name, "template") : NULL;
    if (origin && origin->kind == SYMBOL_TYPE && origin->instance)
        origin = origin->instance->origin;
    if (!origin || (origin->kind != SYMBOL_TYPE_TEMPLATE && origin->kind != SYMBOL_BUILTIN_TEMPLATE)) {
        report_error(checker->context, syntax->location, "expected the name of a struct template or an alias template");
        return false;
    }
    *argument = template_as_argument(checker, origin);
    return true;
}

bool take_written_arguments(Checker *checker, Deduction *deduction, const Syntax *name) {
    const Declaration *parameter = deduction->parameters;
    if (!name)
        return true;
    LIST_EACH (const Syntax, syntax, is_slang(checker) ? spread_packs(checker, name->arguments) : name->arguments) {
        if (parameter && parameter->is_pack)
            return take_pack_arguments(checker, deduction, parameter, syntax);
        if (!parameter) {
            report_error(checker->context, syntax->location, "too many template arguments for '%s'", name->name->text);
            return false;
        }
        if (!check_argument_for(checker, parameter, syntax, &deduction->arguments[deduction->fixed_count++]))
            return false;
        parameter = parameter->next;
    }
    return true;
}

Symbol *symbol_for_argument(Checker *checker, const Declaration *parameter, TemplateArgument *argument) {
    Symbol *symbol = symbol_for(checker, argument->is_value ? SYMBOL_CONSTANT : SYMBOL_TYPE, parameter);
    if (parameter->is_template && !is_slang(checker)) {
        symbol->kind = SYMBOL_ALIAS;
        symbol->target = argument->qualified.type->symbol->target;
        return symbol;
    }
    if (argument->is_value) {
        const Type *type = argument->qualified.type = resolve_type(checker, parameter->type).type;
        if (type->kind != TYPE_ERROR &&
            (!type_is_arithmetic(type) || type->leaf_count != 1 || component_is_float(type->component)))
            type = FAIL(checker, parameter->location, "a template's value parameter must be an integer")->type;
        if (type->kind == TYPE_ERROR)
            return NULL;
        symbol->value = argument->value = number_from_bits(component_scalar(type->component), argument->value);
    }
    symbol->type = argument->qualified.type;
    symbol->modifiers = argument->qualified.modifiers;
    return symbol;
}

static bool bind(Checker *checker, const Declaration *parameter, TemplateArgument *argument, Location location) {
    bool is_value = parameter->kind == DECLARATION_VARIABLE;
    const Syntax *fallback = is_value ? parameter->value : parameter->type;
    if (!argument->qualified.type && !fallback)
        report_error(checker->context, location, "no argument for the %s parameter '%s'",
                     is_slang(checker) ? "generic" : "template", parameter->name ? parameter->name->text : "");
    if (!argument->qualified.type && (!fallback || !check_argument_for(checker, parameter, fallback, argument)))
        return false;
    Symbol *symbol = symbol_for_argument(checker, parameter, argument);
    if (symbol)
        declare_symbol(checker, symbol);
    return symbol != NULL;
}

bool bind_all(Checker *checker, const Deduction *deduction, Location location) {
    TemplateArgument *argument = deduction->arguments;
    if (deduction->parameters && !is_slang(checker))
        checker->at.scope->horizon = deduction->parameters->order;
    for (const Declaration *parameter = deduction->parameters; parameter; parameter = parameter->next, argument++)
        if (parameter->is_pack ? !bind_pack(checker, parameter, argument)
                               : !bind(checker, parameter, argument, location))
            return false;
    return true;
}

bool is_same_instance(const void *item, const void *wanted) {
    const Instance *left = item, *right = wanted;
    if (left->origin != right->origin || left->count != right->count)
        return false;
    for (uint32_t i = 0; i < left->count; i++)
        if (!same_template_argument(&left->arguments[i], &right->arguments[i]))
            return false;
    return true;
}

Instance *intern_instance(Checker *checker, Symbol *origin, const Deduction *deduction, bool *is_new) {
    effort_spend(&checker->effort, (uint64_t)deduction->count * EFFORT_TO_BUILD, NO_LOCATION);
    Instance wanted = {origin, deduction->count, deduction->arguments, NULL};
    uint64_t hash = hash_pointer(0, origin);
    for (uint32_t i = 0; i < wanted.count; i++)
        hash = wanted.arguments[i].is_value ? hash_combine(hash, wanted.arguments[i].value)
                                            : hash_pointer(hash, wanted.arguments[i].qualified.type);
    Instance *instance = set_find(&checker->instances, hash, is_same_instance, &wanted);
    *is_new = !instance;
    if (!instance) {
        if (checker->instances.count >= LIMIT_TEMPLATE_INSTANCES)
            report_fatal(checker->context, origin ? origin->location : NO_LOCATION,
                         "templates have more than %d instances", LIMIT_TEMPLATE_INSTANCES);
        instance = arena_copy(checker->arena, &wanted, sizeof wanted);
        set_add(checker->arena, &checker->instances, hash, instance);
    }
    return instance;
}

Attempt begin_attempt(Checker *checker) {
    Attempt attempt = {checker->at, checker->context->error_count, checker->context->is_silenced};
    checker->context->is_silenced = true;
    checker->at.is_definition = false;
    return attempt;
}

bool end_attempt(Checker *checker, const Attempt *attempt) {
    bool succeeded = checker->context->error_count == attempt->error_count;
    checker->at = attempt->environment;
    checker->context->error_count = attempt->error_count;
    checker->context->is_silenced = attempt->was_silenced;
    return succeeded;
}
