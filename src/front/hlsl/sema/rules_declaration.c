/* Rules for variables, fields, typedefs and functions. */
#include "front/hlsl/sema/rules.h"

static bool is_interface(const Symbol *type) {
    return type && type->declaration && type->declaration->kind == DECLARATION_INTERFACE;
}

static void vet_object(Checker *checker, const Type *object, Location location) {
    enum { TEXEL_BYTES = 16 };
    if (type_is_texture(object) && type_extent(object->element).size > TEXEL_BYTES)
        FORBID(checker, location, "a texel has at most %d bytes, and '%s' has more", TEXEL_BYTES,
               name_of(checker, object->element));
}

static bool names_reference(const Syntax *type) {
    const Syntax *operand = type->kind == SYNTAX_DECLTYPE ? type->left : NULL;
    return operand && operand->kind == SYNTAX_PREFIX &&
           (operand->operation == TOKEN_INCREMENT || operand->operation == TOKEN_DECREMENT);
}

static void vet_declaration(Checker *checker, const Declaration *declaration, const Type *type, Declared declared) {
    if (declaration->modifiers)
        vet_modifiers(checker, declaration, type, declared);
    if (declaration->annotations != &no_annotations)
        vet_annotations(checker, declaration, type, declared);
    if (declaration->type && names_reference(declaration->type))
        FORBID(checker, declaration->location, "this type would be a reference, and HLSL has none");
    const Type *element = type_without_arrays(type);
    if (element->kind == TYPE_OBJECT)
        vet_object(checker, element, declaration->location);
    else if (element->kind == TYPE_STRING && type != element)
        FORBID(checker, declaration->location, "an array cannot hold strings");
    else if (element->kind == TYPE_STRUCT && is_interface(element->symbol) && declared != DECLARED_TYPEDEF)
        FORBID(checker, declaration->location, "'%s' is an interface, so nothing can be of that type",
               name_of(checker, element));
}

static void vet_string(Checker *checker, const Symbol *variable) {
    const Syntax *written = variable->declaration->type;
    while (written->kind == SYNTAX_TYPE)
        written = written->base;
    if (written->kind == SYNTAX_NAME && strcmp(written->name->text, "auto") == 0)
        FORBID(checker, variable->location, "'auto' cannot stand for 'string'");
    else if (variable->owner->kind == SCOPE_FUNCTION)
        return;
    else if (variable->owner != checker->global_scope || variable->modifiers & MODIFIER(EXTERN))
        FORBID(checker, variable->location, "a string can be declared only at global scope, and not 'extern'");
    else if (!variable->declaration->value)
        FORBID(checker, variable->location, "the string '%s' needs an initializer", variable->name->text);
}

static void vet_static_member(Checker *checker, const Symbol *member) {
    if (member->declaration->value && !(member->modifiers & MODIFIER(CONST)))
        FORBID(checker, member->location, "a static member with an initializer in its struct must be 'const'");
    if (member->owner->parent->kind == SCOPE_FUNCTION)
        FORBID(checker, member->location, "a function's own struct cannot have a static member");
}

/* Few names are built in as anything but a function, and those cannot be overloaded. */
static void vet_global_name(Checker *checker, const Symbol *symbol) {
    const char *name = symbol->name->text;
    const char *heap = after_prefix(name, *name == 'R' ? "Resource" : "Sampler");
    if (symbol->owner == checker->global_scope && heap && strcmp(heap, "DescriptorHeap") == 0 &&
        checker->options->shader_model >= SHADER_MODEL(6, 6))
        FORBID(checker, symbol->location, "'%s' is built in since shader model 6.6", name);
}

static void vet_variable(Checker *checker, const Symbol *variable) {
    bool is_local = variable->owner->kind == SCOPE_FUNCTION;
    vet_declaration(checker, variable->declaration, variable->type, is_local ? DECLARED_LOCAL : DECLARED_GLOBAL);
    if (variable->type->kind == TYPE_STRING)
        vet_string(checker, variable);
    if (is_local && variable->next && variable->next->is_leaked && variable->next->owner == variable->owner &&
        variable->next->local_index >= checker->at.block_start)
        report_warning(checker->context, WARNING_FOR_REDEFINITION, variable->location,
                       "'%s' hides the variable of an earlier loop", variable->name->text);
    const Expression *value = variable->initializer;
    if (value && value->kind == EXPRESSION_CONVERT && value->operands[0]->kind == EXPRESSION_COMMA &&
        variable->type->leaf_count > 1)
        report_warning(checker->context, WARNING_COMMA_IN_INIT, value->location,
                       "a comma in parentheses keeps only the last value; '%s(...)' would take them all",
                       name_of(checker, variable->type));
    if (is_local)
        return;
    vet_global_name(checker, variable);
    if (variable->owner->kind == SCOPE_TYPE)
        vet_static_member(checker, variable);
    vet_vulkan_global(checker, variable);
}

static void vet_typedef(Checker *checker, const Symbol *alias) {
    const Declaration *declaration = alias->declaration;
    vet_declaration(checker, declaration, alias->type, DECLARED_TYPEDEF);
    if (declaration->value)
        FORBID(checker, alias->location, "a typedef cannot have an initializer");
    /* An alias made with `using` has no annotations. */
    if (alias->owner->kind == SCOPE_TYPE && declaration->annotations)
        FORBID(checker, alias->location, "a struct cannot hold a typedef; 'using' does the same");
}

void vet_symbol(Checker *checker, const Symbol *symbol) {
    const Annotations *annotations = symbol->declaration->annotations;
    if (symbol->kind == SYMBOL_TYPE && annotations && annotations->semantic)
        report_error(checker->context, symbol->location, "a typedef cannot have a semantic or a register");
    if (!follows_hlsl_rules(checker) || !symbol->name)
        return;
    if (symbol->kind == SYMBOL_VARIABLE) {
        vet_variable(checker, symbol);
    } else if (symbol->kind == SYMBOL_TYPE) {
        vet_typedef(checker, symbol);
    } else if (symbol->kind == SYMBOL_BUFFER) {
        vet_buffer_annotations(checker, symbol);
        vet_vulkan_global(checker, symbol);
    } else if (is_interface(symbol->owner->symbol)) {
        FORBID(checker, symbol->location, "an interface has only methods");
    } else {
        vet_declaration(checker, symbol->declaration, symbol->type, DECLARED_FIELD);
    }
}

static void vet_operator(Checker *checker, const Symbol *function, const Declaration *declaration) {
    const char *symbol = after_prefix(function->name->text, "operator");
    if (!symbol || !*symbol || !strchr("+-*/%&|^~!=<>,[", *symbol))
        return;
    uint32_t count = function->function->parameters.count + (function->owner->kind == SCOPE_TYPE);
    bool may_be_unary = (!symbol[1] && strchr("+-*&~!", *symbol)) || strstr("++ -- ->", symbol);
    bool may_be_binary = symbol[1] || !strchr("~!", *symbol);
    if (function->modifiers & MODIFIER(STATIC) && function->owner->kind == SCOPE_TYPE)
        FORBID(checker, declaration->location, "'%s' cannot be static", function->name->text);
    else if (!(count == 1 && may_be_unary) && !(count == 2 && may_be_binary))
        FORBID(checker, declaration->location, "'%s' cannot have %u operand%s", function->name->text, count,
               count == 1 ? "" : "s");
    LIST_EACH (const Declaration, parameter, declaration->members)
        if (parameter->value)
            FORBID(checker, parameter->location, "an operator's parameter cannot have a default");
}

static void vet_parameters(Checker *checker, const Symbol *function, const Declaration *declaration) {
    Symbol *const *parameter = function->function->parameters.items;
    bool follows_default = false;
    LIST_EACH (const Declaration, written, declaration->members) {
        vet_declaration(checker, written, (*parameter)->type, DECLARED_PARAMETER);
        if (follows_default && !(*parameter)->initializer)
            FORBID(checker, written->location, "a parameter after one with a default needs a default too");
        follows_default = (*parameter++)->initializer != NULL;
    }
}

void vet_function(Checker *checker, const Symbol *function, const Declaration *declaration) {
    if (!follows_hlsl_rules(checker))
        return;
    bool is_method = function->owner->kind == SCOPE_TYPE;
    vet_declaration(checker, declaration, function->type, is_method ? DECLARED_METHOD : DECLARED_FUNCTION);
    if (function->type->kind == TYPE_STRING)
        FORBID(checker, declaration->location, "a function cannot return a string");
    const Symbol *result = function->type->symbol;
    if (result && result->declaration && result->declaration->next == declaration &&
        result->declaration->is_anonymous && declaration->type->kind == SYNTAX_NAME &&
        declaration->type->name == result->name)
        FORBID(checker, declaration->location, "a function's result cannot be a type that is defined on the spot");
    vet_parameters(checker, function, declaration);
    if (function->name->text[0] == 'o')
        vet_operator(checker, function, declaration);
    if (!is_method && declaration->is_definition && follows_pipeline_rules(checker))
        vet_entry_point(checker, function);
}

void vet_redeclaration(Checker *checker, const Symbol *earlier, const Symbol *later) {
    if (!follows_hlsl_rules(checker))
        return;
    if (later->owner->kind == SCOPE_TYPE && !later->declaration->path)
        FORBID(checker, later->location, "the method '%s' is declared twice", later->name->text);
    else if (later->modifiers & ~earlier->modifiers & MODIFIER(STATIC))
        FORBID(checker, later->location, "'%s' was declared without 'static'", later->name->text);
    ARRAY_EACH (i, later->function->parameters) {
        const Symbol *parameter = later->function->parameters.items[i];
        if (parameter->initializer && earlier->function->parameters.items[i]->initializer)
            FORBID(checker, parameter->location, "an earlier declaration gives this parameter a default");
    }
}

void vet_base_class(Checker *checker, const Type *record, const Type *base, Location location) {
    if (!follows_hlsl_rules(checker) || base->kind != TYPE_STRUCT)
        return;
    if (is_interface(record->symbol))
        FORBID(checker, location, "an interface cannot inherit");
    else if (!base->symbol->declaration)
        FORBID(checker, location, "a struct cannot inherit from the built-in '%s'", name_of(checker, base));
}

static void vet_template_name(Checker *checker, const Declaration *parameter, const Declaration *first) {
    LIST_EACH (const Declaration, other, first)
        if (other->name && other->name == parameter->name)
            FORBID(checker, other->location, "'%s' is already a template parameter", other->name->text);
}

void vet_template(Checker *checker, const Declaration *declaration) {
    bool follows_default = false;
    LIST_EACH (const Declaration, parameter, follows_hlsl_rules(checker) ? declaration->template_parameters : NULL) {
        bool is_value = parameter->kind == DECLARATION_VARIABLE;
        bool has_default = (is_value ? parameter->value : parameter->type) != NULL;
        NumericName numeric;
        vet_template_name(checker, parameter, parameter->next);
        vet_template_name(checker, parameter, declaration->members);
        if (is_value && parameter->type->kind == SYNTAX_NAME &&
            read_numeric_name(parameter->type->name->text, &numeric) &&
            (numeric.columns || component_is_float(numeric.component)))
            report_error(checker->context, parameter->location, "a template's value parameter must be an integer");
        if (follows_default && !has_default && declaration->kind == DECLARATION_STRUCT &&
            !find_declared(checker, checker->at.scope, declaration->name))
            FORBID(checker, parameter->location, "a parameter after one with a default needs a default too");
        follows_default = has_default;
    }
}
