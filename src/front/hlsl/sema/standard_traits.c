/* The part of C++'s `std` that DXC predeclares: is_same, true_type and false_type. */
#include "front/hlsl/sema/checker.h"

const BuiltinType same_type_trait = {.name = "is_same", .kind = BUILTIN_VECTOR, .is_template = true};

static void define_truth(Checker *checker, Symbol *symbol, bool holds) {
    symbol->kind = SYMBOL_TYPE;
    symbol->type = symbol->record = type_declare(checker->types, TYPE_STRUCT, symbol);
    symbol->record->is_complete = true;
    symbol->scope = new_scope(checker, SCOPE_TYPE, checker->builtin_scope, symbol);
    Symbol *value = new_symbol(checker, SYMBOL_CONSTANT, name_from(&checker->context->names, "value"), NO_LOCATION);
    value->type = type_scalar(checker->types, COMPONENT_BOOL);
    value->value = holds;
    add_symbol(checker, symbol->scope, value);
}

void define_standard_trait(Checker *checker, Symbol *symbol, const char *name) {
    if (strcmp(name, "std") == 0) {
        symbol->kind = SYMBOL_NAMESPACE;
        symbol->scope = new_scope(checker, SCOPE_BUILTIN, NULL, symbol);
    } else if (strcmp(name, "std::is_same") == 0) {
        symbol->kind = SYMBOL_BUILTIN_TEMPLATE;
        symbol->builtin = &same_type_trait;
    } else if (strcmp(name, "std::true_type") == 0 || strcmp(name, "std::false_type") == 0) {
        define_truth(checker, symbol, symbol->name->text[0] == 't');
    }
}

const Type *instantiate_same_type_trait(Checker *checker, const Syntax *name) {
    const Syntax *first = name->arguments;
    if (!first || !first->next || first->next->next)
        return FAIL(checker, name->location, "'std::is_same' takes two types")->type;
    const Type *left = resolve_type(checker, first).type, *right = resolve_type(checker, first->next).type;
    if (left->kind == TYPE_ERROR || right->kind == TYPE_ERROR)
        return error_type(checker);
    NameTable *names = &checker->context->names;
    Scope *standard = find_member(checker, checker->builtin_scope, name_from(names, "std"))->scope;
    return find_member(checker, standard, name_from(names, left == right ? "true_type" : "false_type"))->type;
}
