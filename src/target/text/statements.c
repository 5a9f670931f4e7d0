/* Regions as statements. The results and parameters of control instructions become variables that jumps assign. */
#include "ir/walk.h"
#include "target/text/plan.h"

static void print_statements(Printer *printer, const IrValue *first, bool may_run_off);

static const char *expression(Printer *printer, const IrValue *value) {
    return printer_expression(printer, value, PRECEDENCE_ANY);
}

/* Names the value, so what initializes it is printed first. */
static const char *declaration(Printer *printer, const IrValue *value) {
    const IrType *type = value->op == IR_VARIABLE ? value->type->element : value->type;
    const char *type_name = printer->dialect->declaration ? NULL : printer_type(printer, type);
    const char *name = printer_name_local(printer, value);
    return type_name ? format_string(printer->arena, "%s %s", type_name, name)
                     : printer->dialect->declaration(printer, value, type, name);
}

static const char *initialization(Printer *printer, const IrValue *value, const char *initializer) {
    return format_string(printer->arena, "%s = %s", declaration(printer, value), initializer);
}

static void declare(Printer *printer, const IrValue *value) {
    const char *text = declaration(printer, value);
    if (text != plan_of(printer, value)->name)
        printer_line(printer, printer->location, "%s;", text);
}

static void declare_all(Printer *printer, IrValueList values, IrValue *const *initial) {
    ARRAY_EACH (i, values) {
        if (initial && initial[i]->op != IR_UNDEFINED)
            printer_line(printer, printer->location, "%s;",
                         initialization(printer, values.items[i], expression(printer, initial[i])));
        else
            declare(printer, values.items[i]);
    }
}

static bool initializes_variable(const Printer *printer, const IrValue *instruction) {
    return instruction->op == IR_STORE && printer_is_declared_by_store(printer, instruction->operands[0]) &&
           plan_of(printer, instruction->operands[0])->first_user == instruction;
}

static const IrValue *next_statement(const Printer *printer, const IrValue *instruction) {
    while (plan_of(printer, instruction)->is_inline || printer_is_declared_by_store(printer, instruction))
        instruction = instruction->next;
    return instruction;
}

/* A statement that is an expression, or that declares one variable. */
static const char *simple_statement(Printer *printer, const IrValue *instruction) {
    if (initializes_variable(printer, instruction))
        return initialization(printer, instruction->operands[0], expression(printer, instruction->operands[1]));
    const char *text = printer_definition(printer, instruction);
    bool is_kept = plan_of(printer, instruction)->use_count ||
                   (printer->dialect->placement && printer->dialect->placement(instruction) & PLACE_OWN_STATEMENT);
    if (instruction->type->kind == IR_TYPE_VOID)
        return text;
    if (is_kept)
        return initialization(printer, instruction, text);
    return printer->dialect->has_wgsl_syntax ? format_string(printer->arena, "_ = %s", text) : text;
}

static void print_insert(Printer *printer, const IrValue *insert) {
    printer_line(printer, insert->location, "%s;",
                 initialization(printer, insert, expression(printer, insert->operands[0])));
    const char *member = printer_inserted_member(printer, insert);
    printer_line(printer, insert->location, "%s = %s;", member,
                 expression(printer, insert->operands[insert->operand_count - 1]));
}

/* Jumps. */

static IrValueList receivers_of(const IrValue *jump) {
    if (jump->op == IR_EXIT)
        return jump->target->control->results;
    return ir_region(jump->target, jump->op == IR_CONTINUE ? IR_CONTINUING : 0)->parameters;
}

static void assign_receivers(Printer *printer, const IrValue *jump) {
    IrValueList receivers = receivers_of(jump);
    const char **values = NEW_ARRAY(printer->arena, const char *, receivers.count);
    bool overwrites_sources = jump->op == IR_REPEAT || jump->op == IR_FALLTHROUGH;
    ARRAY_EACH (i, receivers) {
        const IrValue *operand = jump->operands[i];
        if (operand->op == IR_UNDEFINED || operand == receivers.items[i])
            continue;
        values[i] = expression(printer, operand);
        if (!overwrites_sources || !i || operand->op != IR_PARAMETER)
            continue;
        ValuePlan *plan = plan_of(printer, operand);
        const char *name = plan->name;
        printer_line(printer, jump->location, "%s;", initialization(printer, operand, name));
        values[i] = plan->name;
        plan->name = name;
    }
    ARRAY_EACH (i, receivers)
        if (values[i])
            printer_line(printer, jump->location, "%s = %s;", plan_of(printer, receivers.items[i])->name, values[i]);
}

/* `may_run_off` says that the end of the enclosing braces leads where a plain `continue` or `return` would. */
static void print_terminator(Printer *printer, const IrValue *terminator, bool may_run_off) {
    const IrType *result = printer->function->result;
    const char *text = NULL;
    if (ir_is_jump(terminator))
        assign_receivers(printer, terminator);
    switch (terminator->op) {
    case IR_EXIT: text = terminator->target->op == IR_IF ? NULL : "break"; break;
    case IR_CONTINUE: text = may_run_off ? NULL : "continue"; break;
    case IR_REPEAT:
    case IR_FALLTHROUGH: break;
    case IR_RETURN:
    case IR_UNREACHABLE:
        if (result->kind == IR_TYPE_VOID)
            text = may_run_off && printer->depth == 1 ? NULL : "return";
        else
            text = format_string(printer->arena, "return %s",
                                 expression(printer, terminator->operand_count ? terminator->operands[0]
                                                                               : ir_zero(printer->module, result)));
        break;
    default: text = printer_definition(printer, terminator); break;
    }
    if (text)
        printer_line(printer, terminator->location, "%s;", text);
}

/* Control. */

static void print_nested(Printer *printer, const IrValue *first, bool may_run_off) {
    uint32_t local_count = printer->locals.count;
    printer->depth++;
    print_statements(printer, first, may_run_off);
    printer->depth--;
    printer_release_names(printer, local_count);
}

static void close_brace(Printer *printer) {
    printer_line(printer, NO_LOCATION, "}");
}

static const char *hint_of(Printer *printer, const IrValue *control) {
    return printer->dialect->hint ? printer->dialect->hint(printer, control) : NULL;
}

static void open_control(Printer *printer, const IrValue *control, const char *heading) {
    const char *hint = hint_of(printer, control);
    if (hint)
        printer_line(printer, control->location, "%s", hint);
    printer_line(printer, hint ? NO_LOCATION : control->location, "%s {", heading);
}

static bool only_exits(const IrValue *instruction, const IrValue *control) {
    if (instruction->op != IR_EXIT || instruction->target != control)
        return false;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i]->op != IR_UNDEFINED)
            return false;
    return true;
}

/* The IF that is all that an else arm holds, or NULL. */
static const IrValue *chained_branch(Printer *printer, const IrValue *branch) {
    const IrValue *inner = next_statement(printer, ir_region(branch, IR_ELSE)->first);
    bool is_alone = inner->op == IR_IF && !inner->control->results.count && only_exits(inner->next, branch);
    return is_alone && !hint_of(printer, inner) ? inner : NULL;
}

static void print_branch(Printer *printer, const IrValue *branch) {
    for (bool is_first = true; branch; is_first = false) {
        const IrValue *then = ir_region(branch, IR_THEN)->first, *otherwise = ir_region(branch, IR_ELSE)->first;
        bool is_negated = only_exits(then, branch);
        const char *condition =
            is_negated ? printer_negation(printer, branch->operands[0]) : expression(printer, branch->operands[0]);
        if (is_first)
            open_control(printer, branch, format_string(printer->arena, "if (%s)", condition));
        else
            printer_line(printer, branch->location, "} else if (%s) {", condition);
        print_nested(printer, is_negated ? otherwise : then, false);
        if (is_negated || only_exits(otherwise, branch))
            break;
        branch = chained_branch(printer, branch);
        if (!branch) {
            printer_line(printer, NO_LOCATION, "} else {");
            print_nested(printer, otherwise, false);
        }
    }
    close_brace(printer);
}

static void print_labels(Printer *printer, const IrRegion *region, ScalarKind scalar) {
    Text list = {.arena = printer->arena};
    ARRAY_EACH (i, region->labels) {
        IrValue *label = ir_constant(printer->module, scalar, number_from_bits(scalar, region->labels.items[i]));
        bool is_last = i + 1 == region->labels.count && !region->is_default;
        text_append(&list, expression(printer, label));
        if (printer->dialect->has_wgsl_syntax && !is_last) {
            text_append(&list, ", ");
        } else {
            printer_line(printer, NO_LOCATION, "case %s:%s", text_string(&list), is_last ? " {" : "");
            list.length = 0;
        }
    }
    if (list.length)
        printer_line(printer, NO_LOCATION, "case %sdefault: {", text_string(&list));
    else if (region->is_default || !region->labels.count)
        printer_line(printer, NO_LOCATION, "%s{", region->is_default ? "default: " : "");
}

static void print_switch(Printer *printer, const IrValue *control) {
    const IrValue *selector = control->operands[0];
    IrValueList shared = ir_region(control, 0)->parameters;
    declare_all(printer, shared, control->operands + 1);
    open_control(printer, control, format_string(printer->arena, "switch (%s)", expression(printer, selector)));
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        const IrRegion *region = ir_region(control, i);
        ARRAY_EACH (j, shared)
            plan_of(printer, region->parameters.items[j])->name = plan_of(printer, shared.items[j])->name;
        print_labels(printer, region, selector->type->scalar);
        print_nested(printer, region->first, false);
        close_brace(printer);
    }
    close_brace(printer);
}

/* Whether the continuing region fits the third part of a `for`. */
static bool has_simple_step(const Printer *printer, const IrValue *loop) {
    const IrRegion *step = ir_region(loop, IR_CONTINUING);
    uint32_t count = step->last->operand_count;
    for (const IrValue *instruction = step->first; instruction != step->last; instruction = instruction->next) {
        bool is_effect =
            (instruction->op == IR_STORE || instruction->op == IR_CALL) && !plan_of(printer, instruction)->use_count;
        if (!is_effect && !plan_of(printer, instruction)->is_inline)
            return false;
        count += is_effect;
    }
    return step->last->op == IR_REPEAT && step->last->operand_count <= 1 &&
           (count <= 1 || !printer->dialect->has_wgsl_syntax);
}

static const char *step_of(Printer *printer, const IrValue *loop) {
    Text text = {.arena = printer->arena};
    const IrValue *instruction = next_statement(printer, ir_region(loop, IR_CONTINUING)->first);
    for (; instruction->op != IR_REPEAT; instruction = next_statement(printer, instruction->next))
        text_format(&text, "%s%s", text.length ? ", " : "", printer_definition(printer, instruction));
    if (instruction->operand_count)
        text_format(&text, "%s%s = %s", text.length ? ", " : "",
                    plan_of(printer, receivers_of(instruction).items[0])->name,
                    expression(printer, instruction->operands[0]));
    return text_string(&text);
}

/* If the body starts by testing whether to leave, gives the condition to stay and moves `*first` past the test. */
static const char *take_condition(Printer *printer, const IrValue *loop, const IrValue **first) {
    const IrValue *test = next_statement(printer, *first);
    if (test->op != IR_IF || test->control->results.count)
        return NULL;
    for (uint32_t stays = IR_THEN; stays <= IR_ELSE; stays++) {
        if (!only_exits(ir_region(test, stays)->first, test) || !only_exits(ir_region(test, !stays)->first, loop))
            continue;
        for (const IrValue *skipped = *first; skipped != test; skipped = skipped->next)
            if (skipped->op == IR_VARIABLE)
                return NULL;
        *first = test->next;
        return stays == IR_THEN ? expression(printer, test->operands[0]) : printer_negation(printer, test->operands[0]);
    }
    return NULL;
}

/* WGSL refuses a loop that nothing could leave. */
static const char *endless_condition(const Printer *printer, const IrValue *loop) {
    return printer->dialect->has_wgsl_syntax && !loop->control->exits.count ? "true" : "";
}

/* A step that is no expression runs at the top of every round but the first, where `continue` reaches it. */
static void print_loop_with_long_step(Printer *printer, const IrValue *loop) {
    const char *flag = printer_local_name(printer, "repeats");
    open_control(printer, loop,
                 format_string(printer->arena, "for (%s %s = false;%s; %s = true)",
                               printer->dialect->has_wgsl_syntax ? "var" : "bool", flag,
                               endless_condition(printer, loop), flag));
    printer->depth++;
    printer_line(printer, NO_LOCATION, "if (%s) {", flag);
    print_nested(printer, ir_region(loop, IR_CONTINUING)->first, false);
    close_brace(printer);
    printer->depth--;
    print_nested(printer, ir_region(loop, IR_BODY)->first, true);
}

static void print_loop(Printer *printer, const IrValue *loop, const char *start) {
    const IrRegion *body = ir_region(loop, IR_BODY), *continuing = ir_region(loop, IR_CONTINUING);
    declare_all(printer, body->parameters, loop->operands);
    declare_all(printer, continuing->parameters, NULL);
    bool is_simple = has_simple_step(printer, loop);
    if (!is_simple && (continuing->entries.count != 1 || continuing->entries.items[0] != body->last)) {
        print_loop_with_long_step(printer, loop);
        close_brace(printer);
        return;
    }
    const IrValue *first = body->first;
    const char *condition = take_condition(printer, loop, &first), *step = is_simple ? step_of(printer, loop) : "";
    open_control(printer, loop,
                 *start || *step ? format_string(printer->arena, "for (%s; %s; %s)", start,
                                                 condition ? condition : endless_condition(printer, loop), step)
                                 : format_string(printer->arena, "while (%s)", condition ? condition : "true"));
    printer->depth++;
    print_statements(printer, first, true);
    if (!is_simple)
        print_statements(printer, continuing->first, false);
    printer->depth--;
    close_brace(printer);
}

/* The loop that follows the initialization of a variable which nothing after the loop uses, or NULL. */
static const IrValue *loop_started_by(const Printer *printer, const IrValue *instruction) {
    if (!initializes_variable(printer, instruction))
        return NULL;
    const IrValue *loop = instruction->next, *variable = instruction->operands[0];
    bool fits = loop->op == IR_LOOP && !loop->operand_count && !loop->control->results.count &&
                variable->type->element->kind == IR_TYPE_SCALAR && has_simple_step(printer, loop) &&
                plan_of(printer, variable)->last_position <= plan_of(printer, loop)->last_position;
    return fits ? loop : NULL;
}

static void print_control(Printer *printer, const IrValue *control) {
    if (plan_of(printer, control)->is_choice) {
        const IrValue *result = control->control->results.items[0];
        printer_line(printer, control->location, "%s;",
                     initialization(printer, result, printer_definition(printer, result)));
        return;
    }
    declare_all(printer, control->control->results, NULL);
    if (control->op == IR_IF) {
        print_branch(printer, control);
    } else if (control->op == IR_SWITCH) {
        print_switch(printer, control);
    } else if (control->op == IR_LOOP) {
        uint32_t local_count = printer->locals.count;
        print_loop(printer, control, "");
        /* The loop's parameters are declared outside its braces, so their names stay taken. */
        if (!control->operand_count && !ir_region(control, IR_CONTINUING)->parameters.count)
            printer_release_names(printer, local_count);
    } else {
        bool has_do = !printer->dialect->has_wgsl_syntax;
        printer_line(printer, control->location, has_do ? "do {" : "switch (0) { default: {");
        print_nested(printer, ir_region(control, 0)->first, false);
        printer_line(printer, NO_LOCATION, has_do ? "} while (false);" : "}}");
    }
}

/* Returns the last instruction that it printed. */
static const IrValue *print_statement(Printer *printer, const IrValue *instruction) {
    const IrValue *loop = loop_started_by(printer, instruction);
    if (loop && !ir_region(loop, IR_CONTINUING)->parameters.count) {
        uint32_t local_count = printer->locals.count;
        print_loop(printer, loop, simple_statement(printer, instruction));
        printer_release_names(printer, local_count);
        return loop;
    }
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
        print_control(printer, instruction);
    else if (instruction->op == IR_INSERT || instruction->op == IR_INSERT_DYNAMIC)
        print_insert(printer, instruction);
    else if (instruction->op == IR_VARIABLE)
        declare(printer, instruction);
    else
        printer_line(printer, instruction->location, "%s;", simple_statement(printer, instruction));
    return instruction;
}

static void print_statements(Printer *printer, const IrValue *first, bool may_run_off) {
    for (const IrValue *instruction = first;; instruction = print_statement(printer, instruction)->next) {
        instruction = next_statement(printer, instruction);
        printer->location = instruction->location;
        if (ir_has_trait(instruction, IR_TRAIT_ENDS)) {
            print_terminator(printer, instruction, may_run_off);
            return;
        }
    }
}

const char *printer_parameters(Printer *printer, const IrFunction *function) {
    Text text = {.arena = printer->arena};
    ARRAY_EACH (i, function->body.parameters)
        text_format(&text, "%s%s", i ? ", " : "", declaration(printer, function->body.parameters.items[i]));
    return text_string(&text);
}

void printer_function(Printer *printer, const IrFunction *function) {
    printer->function = function;
    printer->location = function->location;
    printer->temporary_count = 0;
    const char *heading = printer->dialect->heading(printer, function);
    printer_line(printer, function->location, "%s%s", heading, function->is_imported ? ";" : " {");
    if (!function->is_imported) {
        printer_plan_function(printer, function);
        print_nested(printer, function->body.first, true);
        close_brace(printer);
    }
    printer_line(printer, NO_LOCATION, "%s", "");
    printer_release_names(printer, 0);
}
