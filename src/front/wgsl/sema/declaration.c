/* Declarations, at module scope and in functions. */
#include "front/wgsl/sema/checker.h"

enum {
    MOST_MEMBERS = 16383, /* These two are SPIR-V's limits. */
    MOST_PARAMETERS = 255,
    VARYING_ATTRIBUTES = ATTRIBUTE(BUILTIN) | ATTRIBUTE(LOCATION) | ATTRIBUTE(INTERPOLATE) | ATTRIBUTE(INVARIANT),
    STAGE_ATTRIBUTES = ATTRIBUTE(VERTEX) | ATTRIBUTE(FRAGMENT) | ATTRIBUTE(COMPUTE),
    BINDING_ATTRIBUTES = ATTRIBUTE(GROUP) | ATTRIBUTE(BINDING)
};

static void check_type_and_initializer(Checker *checker, Symbol *symbol, Phase latest) {
    Expression *initializer = symbol->initializer;
    if (symbol->type_name)
        symbol->type = wgsl_resolve_type(checker, symbol->type_name);
    if (!initializer)
        return;
    wgsl_check_value(checker, initializer);
    if (initializer->phase > latest)
        REFUSE(checker, initializer->location, "the initializer of '%s' must be made of constants%s",
               symbol->name->text, latest ? " and overrides" : "");
    if (symbol->type)
        wgsl_convert(checker, initializer, symbol->type);
    else
        symbol->type = symbol->kind == SYMBOL_CONST ? initializer->type : wgsl_make_concrete(checker, initializer);
}

static void check_override(Checker *checker, Symbol *symbol) {
    wgsl_check_attributes(checker, symbol->attributes, ATTRIBUTE(ID), "an override");
    check_type_and_initializer(checker, symbol, PHASE_OVERRIDE);
    if (symbol->type->kind != TYPE_SCALAR)
        REFUSE(checker, symbol->location, "an override must be a scalar, not '%s'", spelled(checker, symbol->type));
    const Attribute *id = find_attribute_of(symbol, ATTRIBUTE_ID);
    if (!id)
        return;
    const Symbol *earlier = map_get(&checker->override_ids, id->number);
    if (earlier)
        REFUSE(checker, id->location, "'%s' has the id %u already", earlier->name->text, id->number);
    map_put(checker->arena, &checker->override_ids, id->number, symbol);
}

static AddressSpace space_of(Checker *checker, const Symbol *variable) {
    const Expression *qualifiers = variable->qualifiers;
    if (!qualifiers) {
        if (variable->global && !is_handle(variable->type))
            REFUSE(checker, variable->location, "'%s' needs an address space, as in 'var<private>'",
                   variable->name->text);
        return variable->global ? ADDRESS_HANDLE : ADDRESS_FUNCTION;
    }
    if (qualifiers->count > 2)
        REFUSE(checker, qualifiers->location, "'var' has too many template arguments");
    AddressSpace space = wgsl_resolve_enumerant(checker, qualifiers->operands[0], PREDECLARED_SPACE);
    if ((space == ADDRESS_FUNCTION) != !variable->global)
        REFUSE(checker, qualifiers->location, "a variable %s cannot be in the '%s' address space",
               variable->global ? "at module scope" : "in a function", wgsl_space_names[space]);
    return space;
}

static void check_variable(Checker *checker, Symbol *variable) {
    check_type_and_initializer(checker, variable, variable->global ? PHASE_OVERRIDE : PHASE_RUN_TIME);
    AddressSpace space = variable->space = space_of(checker, variable);
    variable->access = wgsl_resolve_access(checker, space, variable->qualifiers, 1);
    wgsl_check_store_type(checker, variable->type, space, variable->access, variable->location);
    if (variable->initializer && space > ADDRESS_PRIVATE)
        REFUSE(checker, variable->location, "a variable in the '%s' address space cannot have an initializer",
               wgsl_space_names[space]);
    uint32_t needed = is_bound(variable) ? BINDING_ATTRIBUTES : 0;
    if (wgsl_check_attributes(checker, variable->attributes, needed, "this variable") != needed)
        REFUSE(checker, variable->location, "'%s' needs '@group' and '@binding'", variable->name->text);
    if (variable->type->holds & HOLDS_SUBGROUP_MATRIX)
        variable->severity = wgsl_need_uniformity(checker, RULE_MATRICES);
}

static void check_member(Checker *checker, Symbol *member, bool is_last) {
    const uint32_t allowed = VARYING_ATTRIBUTES | ATTRIBUTE(ALIGN) | ATTRIBUTE(SIZE) | ATTRIBUTE(BLEND_SOURCE);
    const Type *type = member->type = wgsl_resolve_type(checker, member->type_name);
    bool is_unsized = type->holds & HOLDS_RUN_TIME_ARRAY;
    if (type->holds & (HOLDS_OVERRIDE_ARRAY | HOLDS_OPAQUE) || (is_unsized && type->kind != TYPE_ARRAY))
        REFUSE(checker, member->location, "a struct cannot hold '%s'", spelled(checker, type));
    if (is_unsized && !is_last)
        REFUSE(checker, member->location, "only the last member can be an array without a count");
    wgsl_check_varying(checker, member, wgsl_check_attributes(checker, member->attributes, allowed, "a member"));
    const Attribute *align = find_attribute_of(member, ATTRIBUTE_ALIGN);
    if (align && align->number < type->alignment)
        REFUSE(checker, align->location, "'%s' needs an alignment of at least %u", spelled(checker, type),
               type->alignment);
    const Attribute *size = find_attribute_of(member, ATTRIBUTE_SIZE);
    if (size && (is_unsized || size->number < type->size))
        REFUSE(checker, size->location, "'%s' does not fit in %u bytes", spelled(checker, type), size->number);
}

static void check_struct(Checker *checker, Symbol *symbol) {
    SymbolList members = symbol->global->members;
    if (members.count > MOST_MEMBERS)
        REFUSE(checker, symbol->location, "'%s' has more members than the limit of %d", symbol->name->text,
               MOST_MEMBERS);
    ArenaMark mark = arena_mark(&checker->context->scratch);
    Map names = {0};
    ARRAY_EACH (i, members) {
        Symbol *member = members.items[i];
        if (map_get(&names, (uintptr_t)member->name))
            REFUSE(checker, member->location, "'%s' already has a member '%s'", symbol->name->text, member->name->text);
        map_put(&checker->context->scratch, &names, (uintptr_t)member->name, member);
        check_member(checker, member, i + 1 == members.count);
    }
    arena_rewind(&checker->context->scratch, mark);
    wgsl_check_struct_locations(checker, symbol);
    symbol->type = wgsl_struct_type(checker->types, symbol);
}

static void check_parameter_or_result(Checker *checker, const Symbol *function, Symbol *symbol) {
    const Type *type = symbol->type = wgsl_resolve_type(checker, symbol->type_name);
    bool is_parameter = symbol->kind == SYMBOL_PARAMETER;
    if (type->holds & NOT_CONSTRUCTIBLE && !(is_parameter && type->holds & HOLDS_OPAQUE))
        REFUSE(checker, symbol->location, "a function cannot %s '%s'", is_parameter ? "take" : "return",
               spelled(checker, type));
    uint32_t allowed = function->is_entry_point ? VARYING_ATTRIBUTES : 0;
    wgsl_check_varying(
        checker, symbol,
        wgsl_check_attributes(checker, symbol->attributes, allowed, "this function's parameters and result"));
}

static Stage check_function_attributes(Checker *checker, const Symbol *function) {
    uint32_t allowed = STAGE_ATTRIBUTES | ATTRIBUTE(DIAGNOSTIC) | (function->global->result ? ATTRIBUTE(MUST_USE) : 0);
    if (find_attribute_of(function, ATTRIBUTE_COMPUTE))
        allowed |= ATTRIBUTE(WORKGROUP_SIZE) | ATTRIBUTE(SUBGROUP_SIZE);
    uint32_t seen = wgsl_check_attributes(checker, function->attributes, allowed, "this function");
    switch (seen & STAGE_ATTRIBUTES) {
    case 0: return STAGE_NONE;
    case ATTRIBUTE(VERTEX): return STAGE_VERTEX;
    case ATTRIBUTE(FRAGMENT): return STAGE_PIXEL;
    case ATTRIBUTE(COMPUTE):
        if (!(seen & ATTRIBUTE(WORKGROUP_SIZE)))
            REFUSE(checker, function->location, "the compute shader '%s' needs '@workgroup_size'",
                   function->name->text);
        return STAGE_COMPUTE;
    default: REFUSE(checker, function->location, "'%s' has more than one stage", function->name->text);
    }
}

static void check_function(Checker *checker, Symbol *function) {
    Global *global = function->global;
    Filters outer = checker->filters;
    Stage stage = check_function_attributes(checker, function);
    function->is_entry_point = stage != STAGE_NONE;
    if (global->members.count > MOST_PARAMETERS)
        REFUSE(checker, function->location, "'%s' has more parameters than the limit of %d", function->name->text,
               MOST_PARAMETERS);
    ARRAY_EACH (i, global->members)
        check_parameter_or_result(checker, function, global->members.items[i]);
    if (global->result) {
        check_parameter_or_result(checker, function, global->result);
        function->type = global->result->type;
    }
    global->effects = arena_allocate_zeroed(checker->arena, sizeof(Effects) + (checker->variable_count + 3) / 4);
    wgsl_check_body(checker, function);
    if (stage)
        wgsl_check_entry_point(checker, function, stage);
    checker->filters = outer;
}

static void check_assertion(Checker *checker, const Symbol *assertion) {
    Expression *condition = assertion->initializer;
    wgsl_check_value(checker, condition);
    wgsl_convert(checker, condition, scalar_of(checker, SCALAR_BOOL));
    if (!is_constant(condition) || !condition->value.number)
        REFUSE(checker, assertion->location, "the condition of 'const_assert' is %s",
               is_constant(condition) ? "false" : "not a constant");
}

void wgsl_check_declaration(Checker *checker, Symbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_OVERRIDE: check_override(checker, symbol); return;
    case SYMBOL_VARIABLE: check_variable(checker, symbol); return;
    case SYMBOL_FUNCTION: check_function(checker, symbol); return;
    case SYMBOL_CONST:
        check_type_and_initializer(checker, symbol, PHASE_CONSTANT);
        symbol->value = symbol->initializer->value;
        break;
    case SYMBOL_LET:
        check_type_and_initializer(checker, symbol, PHASE_RUN_TIME);
        if (symbol->type->kind == TYPE_POINTER)
            symbol->root = wgsl_root_of(symbol->initializer);
        break;
    case SYMBOL_STRUCT: check_struct(checker, symbol); break;
    case SYMBOL_ALIAS: symbol->type = wgsl_resolve_type(checker, symbol->type_name); break;
    default: check_assertion(checker, symbol);
    }
    wgsl_check_attributes(checker, symbol->attributes, 0, "this declaration");
}

void wgsl_check(Context *context, const Options *options, Program *program, bool makes_pipeline) {
    Checker checker = {.context = context, .arena = &context->arena, .program = program, .types = &program->types};
    program->types.context = context;
    wgsl_apply_filters(&checker, program->module.filters, true);
    wgsl_order_declarations(&checker);
    ARRAY_EACH (i, program->order)
        if (program->order.items[i]->kind == SYMBOL_VARIABLE)
            program->order.items[i]->global->index = checker.variable_count++;
    ARRAY_EACH (i, program->order)
        wgsl_check_declaration(&checker, checker.declaration = program->order.items[i]);
    for (UniformityScope scope = SCOPE_WORKGROUP; scope <= SCOPE_SUBGROUP; scope++)
        if (checker.uniformity_scopes & scope)
            wgsl_check_uniformity(&checker, scope);
    if (makes_pipeline)
        wgsl_make_pipeline(&checker, options);
}
