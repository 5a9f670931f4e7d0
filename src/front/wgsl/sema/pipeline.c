/* What WebGPU does when it creates a pipeline: picks entry points, and gives overrides their values. An override that
 * the options leave alone stays open if the target has specialization constants and no size depends on it. */
#include "front/wgsl/sema/checker.h"
#include "num/float_text.h"

#include <math.h>

static void choose_entry_points(Checker *checker, const Options *options) {
    Program *program = checker->program;
    const SourceFile *file = checker->context->sources.files.items[0];
    uint32_t kept = 0;
    ARRAY_EACH (i, program->entry_points) {
        EntryPoint entry = program->entry_points.items[i];
        if (options->entry ? strcmp(options->entry, entry.function->name->text) != 0
                           : options->stage && options->stage != entry.stage)
            continue;
        if (options->stage && options->stage != entry.stage)
            REFUSE(checker, entry.function->location, "'%s' is not a %s shader", options->entry,
                   stage_name(options->stage));
        program->entry_points.items[kept++] = entry;
    }
    program->entry_points.count = kept;
    if (!kept && options->entry)
        REFUSE(checker, file->start, "there is no entry point named '%s'", options->entry);
    if (!kept)
        REFUSE(checker, file->start, "there is no %s to compile",
               options->stage ? "entry point of that stage" : "entry point");
    if (kept > 1 && options->stage)
        REFUSE(checker, program->entry_points.items[1].function->location,
               "there is more than one entry point of that stage; name one with '-entry'");
}

static void find_reached(Checker *checker) {
    Program *program = checker->program;
    checker->visit++;
    ARRAY_EACH (i, program->entry_points)
        ARRAY_EACH (j, program->entry_points.items[i].reached)
            program->entry_points.items[i].reached.items[j]->global->visit = checker->visit;
    ARRAY_EACH (i, program->order)
        if (program->order.items[i]->global->visit == checker->visit)
            ARRAY_PUSH(checker->arena, program->reached, program->order.items[i]);
}

/* Overrides without an @id take the free ones, in the order of their declarations. */
static void number_overrides(Checker *checker) {
    uint32_t next = 0;
    ARRAY_EACH (i, checker->program->module.declarations) {
        Symbol *symbol = checker->program->module.declarations.items[i];
        if (symbol->kind != SYMBOL_OVERRIDE)
            continue;
        const Attribute *id = find_attribute_of(symbol, ATTRIBUTE_ID);
        while (!id && map_get(&checker->override_ids, next))
            next++;
        symbol->global->index = id ? id->number : next++;
    }
}

static bool read_setting(const char *text, ScalarKind scalar, Number *number) {
    if (scalar == SCALAR_BOOL && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)) {
        *number = *text == 't';
        return true;
    }
    const char *digits = text + (*text == '-'), *end = digits;
    double value = *text == '-' ? -float_read(&end) : float_read(&end);
    *number = number_from_double(scalar, value);
    double kept = number_to_double(scalar, *number);
    return is_digit(*digits) && !*end && (scalar_is_float(scalar) ? isfinite(kept) : kept == value);
}

static void apply_setting(Checker *checker, const char *setting) {
    const char *equals = strchr(setting, '='), *cursor = setting;
    Name *key = name_intern(&checker->context->names, setting, (size_t)(equals - setting));
    uint32_t id;
    Symbol *symbol = read_decimal(&cursor, &id) && cursor == equals ? map_get(&checker->override_ids, id) : key->symbol;
    if (!symbol || symbol->kind != SYMBOL_OVERRIDE)
        REFUSE(checker, NO_LOCATION, "'-override' names '%s', which is no override of this module", key->text);
    if (!read_setting(equals + 1, symbol->type->scalar, &symbol->value.number))
        REFUSE(checker, symbol->location, "'%s' is no value for '%s', which is '%s'", equals + 1, symbol->name->text,
               spelled(checker, symbol->type));
    symbol->is_fixed = true;
}

static void demand_overrides(const Expression *expression) {
    if (!expression || expression->phase != PHASE_OVERRIDE)
        return;
    if (expression->kind == EXPRESSION_NAME)
        expression->symbol->must_be_fixed = true;
    for (uint32_t i = 0; i < expression->count; i++)
        demand_overrides(expression->operands[i]);
}

static bool is_group_size(const Attribute *attribute) {
    return attribute->kind == ATTRIBUTE_WORKGROUP_SIZE || attribute->kind == ATTRIBUTE_SUBGROUP_SIZE;
}

static void demand_for_sizes(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_VARIABLE)
        demand_overrides(symbol->type->count_override);
    if (symbol->must_be_fixed && !symbol->is_fixed)
        demand_overrides(symbol->initializer);
    LIST_EACH (const Attribute, attribute, symbol->attributes)
        if (is_group_size(attribute))
            for (uint32_t i = 0; i < attribute->arguments->count; i++)
                demand_overrides(attribute->arguments->operands[i]);
}

static void fix_expression(Checker *checker, Expression *expression) {
    if (expression->is_fixed || is_constant(expression))
        return;
    expression->is_fixed = true;
    if (expression->kind == EXPRESSION_NAME) {
        expression->phase = expression->symbol->is_fixed ? PHASE_CONSTANT : expression->phase;
        expression->value = expression->symbol->value;
        return;
    }
    bool is_known = expression->phase == PHASE_OVERRIDE, was_unevaluated = checker->is_unevaluated;
    for (uint32_t i = 0; i < expression->count; i++) {
        Expression *operand = expression->operands[i];
        fix_expression(checker, operand);
        is_known &= is_constant(operand);
        checker->is_unevaluated |= is_decided_by(expression, operand);
    }
    checker->is_unevaluated = was_unevaluated;
    expression->phase = is_known ? PHASE_CONSTANT : expression->phase;
    wgsl_evaluate(checker, expression);
}

static void check_sizes(Checker *checker, const Symbol *symbol) {
    const Expression *count = symbol->kind == SYMBOL_VARIABLE ? symbol->type->count_override : NULL;
    if (count) {
        fix_expression(checker, (Expression *)count);
        if ((int64_t)count->value.number <= 0 || count->value.number * stride_of(symbol->type) > UINT32_MAX)
            REFUSE(checker, count->location, "the overrides give '%s' no elements, or more than 4 GiB",
                   symbol->name->text);
    }
    LIST_EACH (const Attribute, attribute, symbol->attributes)
        if (is_group_size(attribute))
            wgsl_check_group_size(checker, attribute);
}

static void fix_declaration(Checker *checker, Symbol *symbol, bool may_stay_open) {
    if (symbol->is_fixed)
        return;
    for (uint32_t i = symbol->global->override_uses.count; i--;)
        fix_expression(checker, symbol->global->override_uses.items[i]);
    check_sizes(checker, symbol);
    if (symbol->kind != SYMBOL_OVERRIDE || (may_stay_open && !symbol->must_be_fixed))
        return;
    const char *name = symbol->name->text;
    if (!symbol->initializer && symbol->must_be_fixed)
        REFUSE(checker, symbol->location, "a size depends on '%s'; give it a value with '-override %s=VALUE'", name,
               name);
    if (!symbol->initializer)
        report_warning(checker->context, WARNING_UNSET_OVERRIDE, symbol->location,
                       "'%s' is taken as 0; give it a value with '-override %s=VALUE'", name, name);
    if (!symbol->initializer || !is_constant(symbol->initializer))
        return;
    symbol->value = symbol->initializer->value;
    symbol->is_fixed = true;
}

void wgsl_make_pipeline(Checker *checker, const Options *options) {
    choose_entry_points(checker, options);
    find_reached(checker);
    number_overrides(checker);
    ARRAY_EACH (i, options->overrides)
        apply_setting(checker, options->overrides.items[i]);
    SymbolList reached = checker->program->reached;
    for (uint32_t i = reached.count; i--;)
        demand_for_sizes(reached.items[i]);
    ARRAY_EACH (i, reached)
        fix_declaration(checker, reached.items[i], target_has_specialization(options->target));
}
