/* Needs nothing, and does more after split_aggregates.
 * Establishes that a variable is left only if its address is handed on, a member of its struct or array is named, or
 * its matrix is indexed at run time. The others become values, results and parameters, some of them unused.
 *
 * Each variable has a current value. A log undoes a region's changes when it ends, and tells each jump which variables
 * differ from what they were at its target. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/normalize/passes.h"

typedef struct Variable {
    IrValue *value;
    uint32_t region;      /* In which that was set. Only the first change in each region is logged. */
    uint32_t stamp, slot; /* For making sets of variables. */
    bool stays;
} Variable;

typedef struct Assignment {
    IrValue *value;
    uint32_t variable;
    uint32_t region; /* In the log. */
} Assignment;

typedef Array(Assignment) Assignments;

typedef struct Edge {
    IrValue *jump;
    Assignments assignments;
} Edge;

typedef Array(Edge) Edges;

/* A control instruction's note is the index of one of these. */
typedef struct Scope {
    uint32_t outer_variables;         /* Those below this index were declared before it. */
    uint32_t first_store, last_store; /* The stores that can reach its parameters. */
    uint32_t log_length, outer_region;
    uint32_t first_parameter;
    Array(uint32_t) carried; /* The variables that it has parameters for. */
    Edges exits, continues;
} Scope;

typedef struct Promoter {
    IrModule *module;
    Arena *arena;
    Array(Variable) variables; /* By a VARIABLE's note. */
    Array(Scope) scopes;
    Array(uint32_t) stores; /* The variable of each, in order. */
    Assignments log;
    IrValueList operands;
    uint32_t staying_count, region, region_count, stamp;
} Promoter;

/* Finding the variables. */

static void keep_in_memory(Promoter *promoter, IrValue *pointer) {
    IrValue *variable = pointer_variable(pointer);
    if (variable && !promoter->variables.items[variable->note].stays) {
        promoter->variables.items[variable->note].stays = true;
        promoter->staying_count++;
    }
}

static bool names_part_of_value(const IrValue *access) {
    const IrType *whole = access->operands[0]->type->element;
    const IrValue *index = access->operands[1];
    return whole->kind == IR_TYPE_VECTOR ||
           (whole->kind == IR_TYPE_MATRIX && index->op == IR_CONSTANT && index->number < whole->count);
}

static void scan(void *state, IrValue *instruction) {
    Promoter *promoter = state;
    if (instruction->op == IR_VARIABLE) {
        instruction->note = promoter->variables.count;
        ARRAY_PUSH(promoter->arena, promoter->variables, (Variable){0});
    } else if (instruction->op == IR_STORE) {
        IrValue *variable = pointer_variable(instruction->operands[0]);
        if (variable)
            ARRAY_PUSH(promoter->arena, promoter->stores, variable->note);
    } else if (instruction->op == IR_ACCESS) {
        if (!names_part_of_value(instruction))
            keep_in_memory(promoter, instruction);
    } else if (instruction->op == IR_FALLTHROUGH || instruction->op == IR_REPEAT) {
        promoter->scopes.items[instruction->target->note].last_store = promoter->stores.count;
    } else if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
        instruction->note = promoter->scopes.count;
        ARRAY_PUSH(promoter->arena, promoter->scopes,
                   (Scope){.outer_variables = promoter->variables.count, .first_store = promoter->stores.count});
    } else if (instruction->op != IR_LOAD && ir_has_trait(instruction, IR_TRAIT_READS | IR_TRAIT_WRITES)) {
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            keep_in_memory(promoter, instruction->operands[i]);
    }
}

/* Current values. */

static IrValue *current_value(const Promoter *promoter, uint32_t variable) {
    return ir_resolve(promoter->variables.items[variable].value);
}

static void assign(Promoter *promoter, uint32_t index, IrValue *value) {
    Variable *variable = &promoter->variables.items[index];
    if (variable->region != promoter->region)
        ARRAY_PUSH(promoter->arena, promoter->log, (Assignment){variable->value, index, variable->region});
    variable->value = value;
    variable->region = promoter->region;
}

static void undo(Promoter *promoter, uint32_t log_length) {
    while (promoter->log.count > log_length) {
        Assignment old = ARRAY_POP(promoter->log);
        promoter->variables.items[old.variable].value = old.value;
        promoter->variables.items[old.variable].region = old.region;
    }
}

/* Whether the variable is new to the set that began when the stamp last changed. */
static bool add_to_set(Promoter *promoter, uint32_t index) {
    Variable *variable = &promoter->variables.items[index];
    bool is_new = variable->stamp != promoter->stamp;
    variable->stamp = promoter->stamp;
    return is_new;
}

static IrValue *read_pointer(Promoter *promoter, IrBuilder *builder, const IrValue *pointer) {
    if (pointer->op == IR_VARIABLE)
        return current_value(promoter, pointer->note);
    IrValue *whole = read_pointer(promoter, builder, pointer->operands[0]), *index = pointer->operands[1];
    if (whole->type->kind == IR_TYPE_MATRIX)
        return ir_extract(builder, whole, (uint32_t)index->number);
    return IR_BUILD(builder, IR_EXTRACT_DYNAMIC, whole->type->element, 0, whole, index);
}

static void write_pointer(Promoter *promoter, IrBuilder *builder, const IrValue *pointer, IrValue *value) {
    for (; pointer->op == IR_ACCESS; pointer = pointer->operands[0]) {
        IrValue *whole = read_pointer(promoter, builder, pointer->operands[0]), *index = pointer->operands[1];
        value = whole->type->kind == IR_TYPE_MATRIX
                    ? ir_insert(builder, whole, (uint32_t)index->number, value)
                    : IR_BUILD(builder, IR_INSERT_DYNAMIC, whole->type, 0, whole, index, value);
    }
    assign(promoter, pointer->note, value);
}

/* Where paths meet. */

static void record_edge(Promoter *promoter, const Scope *scope, Edges *edges, IrValue *jump) {
    Edge edge = {.jump = jump};
    promoter->stamp++;
    for (uint32_t i = scope->log_length; i < promoter->log.count; i++) {
        uint32_t variable = promoter->log.items[i].variable;
        if (variable < scope->outer_variables && add_to_set(promoter, variable))
            ARRAY_PUSH(promoter->arena, edge.assignments, (Assignment){current_value(promoter, variable), variable, 0});
    }
    ARRAY_PUSH(promoter->arena, *edges, edge);
}

/* The variables that any of the edges changes, with their current values. Each gets its slot. */
static Assignments find_changed(Promoter *promoter, Edges edges) {
    Assignments changed = {0};
    promoter->stamp++;
    ARRAY_EACH (i, edges) {
        ARRAY_EACH (j, edges.items[i].assignments) {
            uint32_t variable = edges.items[i].assignments.items[j].variable;
            if (!add_to_set(promoter, variable))
                continue;
            promoter->variables.items[variable].slot = changed.count;
            ARRAY_PUSH(promoter->arena, changed, (Assignment){current_value(promoter, variable), variable, 0});
        }
    }
    return changed;
}

/* Makes each jump carry every variable that any of them changes, and returns those variables. */
static Assignments carry_changes(Promoter *promoter, Edges edges) {
    Assignments changed = find_changed(promoter, edges);
    ARRAY_RESERVE(promoter->arena, promoter->operands, changed.count);
    IrValue **operands = promoter->operands.items;
    for (uint32_t i = 0; i < edges.count && changed.count; i++) {
        const Edge *edge = &edges.items[i];
        ARRAY_EACH (slot, changed)
            operands[slot] = changed.items[slot].value;
        ARRAY_EACH (j, edge->assignments)
            operands[promoter->variables.items[edge->assignments.items[j].variable].slot] =
                edge->assignments.items[j].value;
        ir_add_operands(promoter->module, edge->jump, operands, changed.count);
    }
    return changed;
}

static void pass_carried(Promoter *promoter, const Scope *scope, IrValue *sender) {
    promoter->operands.count = 0;
    ARRAY_EACH (i, scope->carried)
        ARRAY_PUSH(promoter->arena, promoter->operands, current_value(promoter, scope->carried.items[i]));
    ir_add_operands(promoter->module, sender, promoter->operands.items, promoter->operands.count);
}

/* A loop's body, and the cases of a switch, get a parameter for each variable that may change on the way to them. */
static void add_parameters(Promoter *promoter, Scope *scope, IrValue *control) {
    uint32_t region_count = control->op == IR_SWITCH ? control->control->region_count : 1;
    scope->first_parameter = ir_region(control, 0)->parameters.count;
    promoter->stamp++;
    for (uint32_t i = scope->first_store; i < scope->last_store; i++) {
        uint32_t variable = promoter->stores.items[i];
        if (variable >= scope->outer_variables || promoter->variables.items[variable].stays ||
            !add_to_set(promoter, variable))
            continue;
        ARRAY_PUSH(promoter->arena, scope->carried, variable);
        for (uint32_t j = 0; j < region_count; j++)
            ir_add_parameter(promoter->module, ir_region(control, j), current_value(promoter, variable)->type);
    }
    pass_carried(promoter, scope, control);
}

static void receive_carried(Promoter *promoter, const Scope *scope, const IrRegion *region) {
    ARRAY_EACH (i, scope->carried)
        assign(promoter, scope->carried.items[i], region->parameters.items[scope->first_parameter + i]);
}

static void join_continues(Promoter *promoter, const Scope *scope, IrValue *loop) {
    IrRegion *region = ir_region(loop, IR_CONTINUING);
    Assignments changed = carry_changes(promoter, scope->continues);
    ARRAY_EACH (i, changed) {
        IrValue *parameter = ir_add_parameter(promoter->module, region, changed.items[i].value->type);
        IrValue *agreed = ir_agreed_operand(region->entries, region->parameters.count - 1, loop->order + 1);
        assign(promoter, changed.items[i].variable, agreed ? agreed : parameter);
    }
}

/* The rewrite. */

static Scope *scope_of(const Promoter *promoter, const IrValue *control) {
    return &promoter->scopes.items[control->note];
}

static bool is_promoted(const Promoter *promoter, IrValue *pointer) {
    const IrValue *variable = pointer_variable(pointer);
    return variable && !promoter->variables.items[variable->note].stays;
}

static IrValue *visit_memory(IrRewriter *rewriter, IrValue *instruction) {
    Promoter *promoter = rewriter->state;
    IrValue *pointer = instruction->op == IR_VARIABLE ? instruction : instruction->operands[0];
    if (!is_promoted(promoter, pointer))
        return instruction;
    if (instruction->op == IR_LOAD)
        return read_pointer(promoter, &rewriter->builder, pointer);
    if (instruction->op == IR_STORE)
        write_pointer(promoter, &rewriter->builder, pointer, instruction->operands[1]);
    else if (instruction->op == IR_VARIABLE)
        promoter->variables.items[pointer->note] =
            (Variable){.value = ir_undefined(promoter->module, pointer->type->element), .region = promoter->region};
    return NULL;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Promoter *promoter = rewriter->state;
    if (instruction->op == IR_VARIABLE || only_follows_pointer(instruction))
        return visit_memory(rewriter, instruction);
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
        Scope *scope = scope_of(promoter, instruction);
        scope->log_length = promoter->log.count;
        scope->outer_region = promoter->region;
        if (instruction->op == IR_LOOP || instruction->op == IR_SWITCH)
            add_parameters(promoter, scope, instruction);
    } else if (ir_is_jump(instruction)) {
        Scope *scope = scope_of(promoter, instruction->target);
        if (instruction->op == IR_EXIT || instruction->op == IR_CONTINUE)
            record_edge(promoter, scope, instruction->op == IR_EXIT ? &scope->exits : &scope->continues, instruction);
        else
            pass_carried(promoter, scope, instruction);
    }
    return instruction;
}

static void enter(IrRewriter *rewriter, IrValue *control, uint32_t index) {
    Promoter *promoter = rewriter->state;
    const Scope *scope = scope_of(promoter, control);
    promoter->region = ++promoter->region_count;
    if (control->op == IR_LOOP) {
        receive_carried(promoter, scope, ir_region(control, IR_BODY));
        if (index == IR_CONTINUING)
            join_continues(promoter, scope, control);
    } else if (ir_region(control, index)->entries.count) {
        receive_carried(promoter, scope, ir_region(control, index));
    }
}

static void leave(IrRewriter *rewriter, IrValue *control, uint32_t index) {
    (void)index;
    Promoter *promoter = rewriter->state;
    undo(promoter, scope_of(promoter, control)->log_length);
}

static void finish(IrRewriter *rewriter, IrValue *control) {
    Promoter *promoter = rewriter->state;
    const Scope *scope = scope_of(promoter, control);
    promoter->region = scope->outer_region;
    Assignments changed = carry_changes(promoter, scope->exits);
    ARRAY_EACH (i, changed)
        assign(promoter, changed.items[i].variable,
               ir_add_result(promoter->module, control, changed.items[i].value->type));
    ir_close_control(&rewriter->builder, control);
}

static void run(IrModule *module, IrFunction *function) {
    Promoter promoter = {.module = module, .arena = &module->context->scratch};
    ir_walk(&function->body, scan, &promoter);
    IrRewriter rewriter = {.visit = visit,
                           .enter = enter,
                           .leave = leave,
                           .finish = finish,
                           .state = &promoter,
                           .ignores_computations = true};
    if (promoter.staying_count < promoter.variables.count)
        ir_rewrite_function(&rewriter, module, function);
}

const Pass promote_variables = {"promote_variables", .run_on_function = run, .needs = CONTENT_VARIABLE};
