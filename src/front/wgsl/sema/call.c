/* Calls, and what they bring into the caller: accesses to memory, which must not alias, and limits on its stage. */
#include "front/wgsl/sema/checker.h"

static Effects *own_effects(const Checker *checker) {
    return checker->declaration->global->effects;
}

static Access access_to(const Effects *effects, const Symbol *variable) {
    return effects->accesses[variable->global->index / 4] >> variable->global->index % 4 * 2 & 3;
}

void wgsl_record_access(Checker *checker, const Expression *view, Access access) {
    Symbol *root = wgsl_root_of(view);
    if (!root->global)
        root->accesses |= access;
    else if (own_effects(checker))
        own_effects(checker)->accesses[root->global->index / 4] |= access << root->global->index % 4 * 2;
    AddressSpace space = view->space ? view->space : view->type->space;
    if (space == ADDRESS_FUNCTION && access & ACCESS_WRITE)
        ARRAY_PUSH(checker->arena, checker->program->writes, root);
}

void wgsl_limit_stages(Checker *checker, uint32_t stages, const char *name, Location location) {
    Effects *effects = own_effects(checker);
    for (int stage = 0; effects && stage < WGSL_STAGES_END; stage++)
        if (!(stages & STAGE_BIT(stage)) && !effects->obstacles[stage].name)
            effects->obstacles[stage] = (Obstacle){name, location};
}

FilterSeverity wgsl_need_uniformity(Checker *checker, Rule rule) {
    FilterSeverity severity = checker->filters.severities[rule];
    if (severity != FILTER_OFF)
        checker->uniformity_scopes |=
            rule == RULE_SUBGROUPS || rule == RULE_MATRICES ? SCOPE_SUBGROUP : SCOPE_WORKGROUP;
    return severity;
}

_Noreturn void wgsl_refuse_arguments(Checker *checker, const Expression *call, const char *name) {
    Text types = {.arena = checker->arena};
    for (uint32_t i = 0; i < call->count; i++)
        text_format(&types, "%s%s", i ? ", " : "", spelled(checker, call->operands[i]->type));
    REFUSE(checker, call->location, "no form of '%s' takes (%s)", name, text_string(&types));
}

static bool conflict(Access first, Access second) {
    return first && second && (first | second) & ACCESS_WRITE;
}

static void check_aliases(Checker *checker, const Expression *call, uint32_t index) {
    const Global *callee = call->symbol->global;
    const Expression *argument = call->operands[index];
    const Symbol *root = wgsl_root_of(argument);
    Access access = callee->members.items[index]->accesses;
    bool aliases = root->global && conflict(access, access_to(callee->effects, root));
    for (uint32_t i = 0; i < index; i++)
        aliases |= conflict(access, callee->members.items[i]->accesses) && wgsl_root_of(call->operands[i]) == root;
    if (aliases)
        REFUSE(checker, argument->location, "'%s' reaches '%s' through this pointer and in another way, and writes it",
               call->symbol->name->text, root->name->text);
}

static void inherit_effects(Checker *checker, const Effects *callee) {
    Effects *caller = own_effects(checker);
    for (int stage = 0; stage < WGSL_STAGES_END; stage++)
        if (!caller->obstacles[stage].name)
            caller->obstacles[stage] = callee->obstacles[stage];
    for (uint32_t i = 0; i < (checker->variable_count + 3) / 4; i++)
        caller->accesses[i] |= callee->accesses[i];
}

static void check_function_call(Checker *checker, Expression *call) {
    Symbol *function = call->symbol = call->callee->symbol;
    const char *name = function->name->text;
    SymbolList parameters = function->global->members;
    wgsl_check_template_count(checker, call->callee, 0, 0);
    if (!own_effects(checker))
        REFUSE(checker, call->location, "'%s' can only be called in a function", name);
    if (function->is_entry_point)
        REFUSE(checker, call->location, "the entry point '%s' cannot be called", name);
    if (call->count != parameters.count)
        REFUSE(checker, call->location, "'%s' takes %u argument%s, not %u", name, parameters.count,
               parameters.count == 1 ? "" : "s", call->count);
    ARRAY_EACH (i, parameters) {
        const Symbol *parameter = parameters.items[i];
        wgsl_convert(checker, call->operands[i], parameter->type);
        if (parameter->type->kind == TYPE_POINTER) {
            check_aliases(checker, call, i);
            wgsl_record_access(checker, call->operands[i], parameter->accesses);
        }
    }
    inherit_effects(checker, function->global->effects);
    call->type = function->type;
    call->phase = PHASE_RUN_TIME;
}

void wgsl_check_call(Checker *checker, Expression *call) {
    const Symbol *symbol = call->callee->symbol;
    Predeclared class = predeclared_class(call->callee);
    if (symbol ? symbol->kind < SYMBOL_FUNCTION : class != PREDECLARED_TYPE && class != PREDECLARED_BUILTIN)
        wgsl_refuse_name(checker, call->callee, "a function");
    for (uint32_t i = 0; i < call->count; i++)
        wgsl_check_value(checker, call->operands[i]);
    if (class == PREDECLARED_BUILTIN)
        wgsl_check_builtin(checker, call);
    else if (symbol && symbol->kind == SYMBOL_FUNCTION)
        check_function_call(checker, call);
    else
        wgsl_check_constructor(checker, call);
}
