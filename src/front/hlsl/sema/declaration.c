/* The walk over declarations, and the simpler kinds: namespaces, typedefs, `using` and assertions. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/slang.h"
#include "front/hlsl/sema/vulkan.h"

static void check_typedef(Checker *checker, const Declaration *declaration) {
    QualifiedType qualified = mentioned_type(checker, declaration->type);
    Symbol *symbol = symbol_for(checker, SYMBOL_TYPE, declaration);
    symbol->type = qualified.type;
    symbol->modifiers = qualified.modifiers;
    annotate_alias(checker, qualified.type, declaration);
    declare_symbol(checker, symbol);
    vet_symbol(checker, symbol);
}

Scope *open_namespace(Checker *checker, const Declaration *declaration) {
    Scope *outer = checker->at.scope;
    Symbol *symbol = find_declared(checker, outer, declaration->name);
    if (symbol && symbol->kind == SYMBOL_NAMESPACE)
        return symbol->scope;
    symbol = symbol_for(checker, SYMBOL_NAMESPACE, declaration);
    symbol->scope = new_scope(checker, SCOPE_NAMESPACE, outer, symbol);
    declare_symbol(checker, symbol);
    /* Headers add to `vk`. */
    Symbol *builtin =
        outer == checker->global_scope ? find_member(checker, checker->builtin_scope, declaration->name) : NULL;
    if (builtin && builtin->kind == SYMBOL_NAMESPACE)
        ARRAY_PUSH(checker->arena, symbol->scope->used, builtin->scope);
    return symbol->scope;
}

static void check_namespace(Checker *checker, const Declaration *declaration) {
    Environment outer = checker->at;
    if (outer.scope->kind != SCOPE_NAMESPACE) {
        report_error(checker->context, declaration->location, "a namespace cannot be declared here");
        return;
    }
    if (declaration->name)
        checker->at.scope = open_namespace(checker, declaration);
    LIST_EACH (const Declaration, member, declaration->members)
        check_declaration(checker, member);
    checker->at = outer;
}

void check_using(Checker *checker, const Declaration *declaration) {
    bool is_directive = declaration->kind == DECLARATION_USING_NAMESPACE;
    Symbol *target = resolve_name(checker, declaration->value, is_directive ? "namespace" : "identifier");
    if (!target)
        return;
    if (is_directive != (target->kind == SYMBOL_NAMESPACE)) {
        report_error(checker->context, declaration->value->location, "'%s' is %s namespace", target->name->text,
                     is_directive ? "not a" : "a");
    } else if (is_directive) {
        ARRAY_PUSH(checker->arena, checker->at.scope->used, target->scope);
        checker->has_using_namespace = true;
    } else {
        Symbol *earlier = find_declared(checker, checker->at.scope, target->name);
        if (earlier && (earlier == target || (earlier->kind == SYMBOL_ALIAS && earlier->target == target)))
            return;
        Symbol *alias = new_symbol(checker, SYMBOL_ALIAS, target->name, declaration->value->location);
        alias->target = target;
        if (symbol_is_function(target) && checker->at.scope->kind != SCOPE_FUNCTION)
            add_overload(checker, checker->at.scope, alias);
        else
            declare_symbol(checker, alias);
    }
}

static void check_assertion(Checker *checker, const Declaration *declaration) {
    Number holds;
    if (check_constant(checker, declaration->value, type_scalar(checker->types, COMPONENT_BOOL), &holds) && !holds)
        report_error(checker->context, declaration->location, "static assertion failed%s%s",
                     declaration->name ? ": " : "", declaration->name ? declaration->name->text : "");
}

/* Most of a shader's syntax is in bodies, and the trees that follow are written where the cache has just been. */
void recycle_value(Checker *checker, const Declaration *declaration, const Scope *scope) {
    if (checker->options->language != LANGUAGE_HLSL)
        return;
    for (; scope; scope = scope->parent)
        if (scope->is_in_template)
            return;
    arena_give_back(checker->arena, (char *)declaration->value - declaration->value_size, declaration->value_size);
}

/* The syntax has left the cache since it was parsed. It lies in order, so what comes next can be asked for at once,
 * where the walk would wait for one node after another. */
static void prefetch_syntax(const Declaration *declaration) {
#if defined(__GNUC__)
    enum { CACHE_LINE = 64, LEAD = 512, MOST = 16 << 10 };
    uintptr_t start = (uintptr_t)declaration, size = (uintptr_t)declaration->next - start;
    for (uintptr_t offset = 0; size <= MOST && offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const void *)(start + LEAD + offset));
#else
    (void)declaration;
#endif
}

void check_declaration(Checker *checker, const Declaration *declaration) {
    prefetch_syntax(declaration);
    if (is_slang(checker) && check_slang_declaration(checker, declaration))
        return;
    if (declaration->is_template) {
        vet_template(checker, declaration);
        declare_template(checker, declaration);
        return;
    }
    switch ((DeclarationKind)declaration->kind) {
    case DECLARATION_VARIABLE: check_variable(checker, declaration); break;
    case DECLARATION_FUNCTION: check_function(checker, declaration); break;
    case DECLARATION_STRUCT:
    case DECLARATION_INTERFACE: check_struct(checker, declaration); break;
    case DECLARATION_ENUM:
    case DECLARATION_ENUMERATOR: check_enum(checker, declaration); break;
    case DECLARATION_TYPEDEF: check_typedef(checker, declaration); break;
    case DECLARATION_NAMESPACE: check_namespace(checker, declaration); break;
    case DECLARATION_CBUFFER:
    case DECLARATION_TBUFFER: check_buffer(checker, declaration); break;
    case DECLARATION_USING:
    case DECLARATION_USING_NAMESPACE: check_using(checker, declaration); break;
    case DECLARATION_ASSERTION: check_assertion(checker, declaration); break;
    default: break;
    }
}

void start_checker(Checker *checker) {
    checker->error = new_expression(checker, EXPRESSION_ERROR, type_simple(checker->types, TYPE_ERROR), NO_LOCATION, 0);
    checker->builtin_scope = new_scope(checker, SCOPE_BUILTIN, NULL, NULL);
    checker->at.scope = checker->global_scope = new_scope(checker, SCOPE_NAMESPACE, checker->builtin_scope, NULL);
}

Program *check_program(Context *context, const Options *options, const SourceModule *modules) {
    Program *program = NEW(&context->trees, Program);
    program->types.arena = &context->trees;
    Checker checker = {
        .context = context, .arena = &context->trees, .options = options, .program = program, .types = &program->types};
    checker.effort = effort_begin(context);
    start_checker(&checker);
    if (modules->is_slang)
        check_modules(&checker, modules);
    LIST_EACH (const Declaration, declaration, modules->is_slang ? NULL : modules->declarations)
        check_declaration(&checker, declaration);
    /* As in C++, instances are checked at the end, where they see every declaration. */
    ARRAY_EACH (i, checker.wanted)
        check_body(&checker, checker.wanted.items[i]);
    vet_limited_calls(&checker);
    if (checker.has_failed_instance && !context->error_count)
        context->error_count++;
    return program;
}
