/* The order in which the modules of a Slang program are checked. */
#include "front/hlsl/sema/slang/autodiff.h"
#include "front/hlsl/sema/slang/call_chain.h"
#include "front/hlsl/sema/slang/parameters.h"

static void declare_all(Checker *checker, Scope *scope, const char *path, const Declaration *first);

static void declare_namespace(Checker *checker, Scope *outer, const char *outer_path, const Declaration *declaration) {
    Slang *slang = checker->slang;
    checker->at.scope = outer;
    uint32_t symbol_count = checker->program->symbol_count;
    Scope *scope = open_namespace(checker, declaration);
    Name *path = intern(checker, format_string(checker->arena, "%s.%s", outer_path, declaration->name->text));
    ScopeList *parts = map_get(&slang->namespaces, (uintptr_t)path);
    if (!parts)
        map_put(checker->arena, &slang->namespaces, (uintptr_t)path, parts = NEW(checker->arena, ScopeList));
    if (scope->symbol->id >= symbol_count) {
        ARRAY_EACH (i, *parts) {
            ARRAY_PUSH(checker->arena, scope->used, parts->items[i]);
            ARRAY_PUSH(checker->arena, parts->items[i]->used, scope);
        }
        ARRAY_PUSH(checker->arena, *parts, scope);
    }
    declare_all(checker, scope, path->text, declaration->members);
}

static void declare_all(Checker *checker, Scope *scope, const char *path, const Declaration *first) {
    LIST_EACH (const Declaration, declaration, first) {
        if (declaration->kind == DECLARATION_NAMESPACE && declaration->name)
            declare_namespace(checker, scope, path, declaration);
        else if (declaration->kind == DECLARATION_NAMESPACE)
            declare_all(checker, scope, path, declaration->members);
        else if (declaration->kind == DECLARATION_EXTENSION)
            add_provider(checker, scope, declaration);
        else if (declaration->kind != DECLARATION_IMPORT)
            schedule(checker, &checker->slang->agenda, scope, declaration);
    }
}

/* An importer also sees what the module imports with `__exported`. */
static void add_imports(Checker *checker, ScopeList *imports, const SourceModule *module, Modifiers needed) {
    LIST_EACH (const Declaration, line, module->declarations) {
        if (line->kind != DECLARATION_IMPORT || !line->imported || (line->modifiers & needed) != needed)
            continue;
        Scope *scope = checker->slang->modules.items[line->imported->index];
        bool is_known = false;
        ARRAY_EACH (i, *imports)
            is_known |= imports->items[i] == scope;
        if (is_known)
            continue;
        ARRAY_PUSH(checker->arena, *imports, scope);
        add_imports(checker, imports, line->imported, MODIFIER(EXPORTED));
    }
}

static void open_module(Checker *checker, const SourceModule *module) {
    Slang *slang = checker->slang;
    Scope *scope = new_scope(checker, SCOPE_NAMESPACE,
                             module->is_slang && slang->prelude ? slang->prelude : checker->builtin_scope, NULL);
    scope->module = module;
    scope->is_slang = module->is_slang;
    /* As in a template, nothing in the prelude is checked until it is used. */
    scope->is_in_template = !slang->prelude;
    if (!slang->prelude)
        slang->prelude = scope;
    ARRAY_PUSH(checker->arena, slang->modules, scope);
    ScopeList imports = {0};
    add_imports(checker, &imports, module, 0);
    ARRAY_PUSH(checker->arena, slang->imports, imports);
    checker->at.scope = checker->global_scope = scope;
    if (module->is_slang)
        declare_all(checker, scope, "", module->declarations);
    else
        LIST_EACH (const Declaration, declaration, module->declarations)
            check_declaration(checker, declaration);
}

static bool is_using(const Declaration *declaration) {
    return declaration->kind == DECLARATION_USING || declaration->kind == DECLARATION_USING_NAMESPACE;
}

static bool is_parameter(const Declaration *declaration) {
    return declaration->kind == DECLARATION_CBUFFER || declaration->kind == DECLARATION_TBUFFER ||
           (declaration->kind == DECLARATION_VARIABLE && !(declaration->modifiers & MODIFIER(STATIC)));
}

/* Only the main module's functions can be entry points. */
static void keep_own_functions(Checker *checker) {
    SymbolList *functions = &checker->program->functions;
    uint32_t count = 0;
    ARRAY_EACH (i, *functions)
        if (functions->items[i]->owner->module == checker->global_scope->module)
            functions->items[count++] = functions->items[i];
    functions->count = count;
}

/* Each step can give the others more to do. */
static void check_bodies(Checker *checker) {
    Slang *slang = checker->slang;
    uint32_t facet_count = 0, body_count = 0;
    do {
        for (; facet_count < slang->written_facets.count; facet_count++) {
            check_all_members(checker, slang->written_facets.items[facet_count]);
            check_requirements(checker, slang->written_facets.items[facet_count]);
        }
        for (; body_count < checker->wanted.count; body_count++) {
            check_body(checker, checker->wanted.items[body_count]);
            link_customs(checker, checker->wanted.items[body_count]);
        }
    } while (extend_dispatchers(checker) || facet_count < slang->written_facets.count);
}

static void open_modules(Checker *checker, const SourceModule *first) {
    Slang *slang = checker->slang = NEW(checker->arena, Slang);
    slang->constructor = intern(checker, "__init");
    slang->this_type = intern(checker, "This");
    open_module(checker, first);
    slang->agenda = (Agenda){0};
    LIST_EACH (const SourceModule, module, first->next)
        open_module(checker, module);
    check_agenda(checker, &slang->agenda, is_using);
}

/* Gives what it found the calls in generics to mean. */
static Map rehearse_generics(Checker checker, const SourceModule *first) {
    Context *context = checker.context;
    uint32_t error_count = context->error_count;
    checker.program = NEW(checker.arena, Program);
    checker.types = &checker.program->types;
    checker.types->arena = checker.arena;
    checker.is_rehearsal = context->is_silenced = true;
    start_checker(&checker);
    open_modules(&checker, first);
    rehearse_agenda(&checker, &checker.slang->agenda);
    rehearse_extensions(&checker);
    context->is_silenced = false;
    context->error_count = error_count + checker.slang->broken_promise_count;
    return checker.slang->bindings;
}

void check_modules(Checker *checker, const SourceModule *first) {
    bool has_generics = false;
    LIST_EACH (const SourceModule, module, first->next)
        has_generics |= module->has_generics;
    Map bindings = has_generics ? rehearse_generics(*checker, first) : (Map){0};
    if (checker->context->error_count)
        return;
    open_modules(checker, first);
    explain_checker_errors(checker);
    Slang *slang = checker->slang;
    slang->bindings = bindings;
    /* Bindings follow the order of declarations, so none of these may wait to be used. */
    check_agenda(checker, &slang->agenda, is_parameter);
    check_agenda(checker, &slang->agenda, NULL);
    check_extensions(checker);
    instantiate_entry_points(checker);
    find_back_references(checker);
    check_bodies(checker);
    check_existential_sizes(checker);
    complete_derivatives(checker);
    keep_own_functions(checker);
    arrange_parameters(checker);
    checker->context->explain_error = NULL;
}
