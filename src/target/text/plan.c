/* Forms expressions. A walk forwards counts uses and effects. A walk backwards then meets each value after all its
 * users, and so knows where and when it would be evaluated if it were left to them. */
#include "target/text/plan.h"

#include "analysis/memory.h"
#include "ir/walk.h"

enum { EFFECTS = IR_TRAIT_WRITES | IR_TRAIT_CONVERGENT, DEEPEST_EXPRESSION = 24 };

typedef struct Planner {
    Printer *printer;
    IrValueList pending; /* In the order of the walk. */
    uint32_t epoch;
    uint8_t traits; /* What a caller can notice. */
} Planner;

bool printer_is_splat(const IrValue *value) {
    if ((value->op != IR_CONSTRUCT && value->op != IR_CONSTANT) || value->type->kind != IR_TYPE_VECTOR)
        return false;
    for (uint32_t i = 1; i < value->operand_count; i++)
        if (value->operands[i] != value->operands[0])
            return false;
    return true;
}

static uint32_t printed_operand_count(const IrValue *value) {
    bool has_one = printer_is_splat(value) || (value->op == IR_SHUFFLE && value->operands[0] == value->operands[1]);
    return has_one ? 1 : value->operand_count;
}

static unsigned traits_of(const Printer *printer, const IrValue *instruction) {
    const IrFunction *callee = instruction->op == IR_CALL ? instruction->callee : NULL;
    if (callee && callee->is_native)
        return callee->native_traits;
    if (callee && !callee->is_imported)
        return printer->function_traits[callee->id];
    if (instruction->op == IR_LOAD && pointer_is_read_only(instruction->operands[0]))
        return 0;
    return ir_op_info[instruction->op].traits;
}

static void note_use(Planner *planner, const IrValue *user, const IrValue *operand) {
    if (!ir_is_local(operand))
        return;
    ValuePlan *plan = plan_of(planner->printer, operand);
    if (!plan->use_count++)
        plan->first_user = user;
    plan->last_position = planner->pending.count;
}

static void count_region(Planner *planner, const IrRegion *region) {
    Printer *printer = planner->printer;
    IR_EACH (instruction, region) {
        ValuePlan *plan = plan_of(printer, instruction);
        ARRAY_PUSH(&printer->module->context->scratch, planner->pending, instruction);
        plan->region = region;
        plan->position = planner->pending.count;
        plan->epoch = planner->epoch;
        for (uint32_t i = 0, count = printed_operand_count(instruction); i < count; i++)
            note_use(planner, instruction, instruction->operands[i]);
        unsigned traits = traits_of(printer, instruction);
        planner->epoch += (traits & EFFECTS) != 0;
        if (!only_follows_pointer(instruction) || !pointer_variable(instruction->operands[0]))
            planner->traits |= traits & (EFFECTS | IR_TRAIT_READS);
        if (!ir_has_trait(instruction, IR_TRAIT_CONTROL))
            continue;
        for (uint32_t i = 0; i < instruction->control->region_count; i++)
            count_region(planner, ir_region(instruction, i));
        plan->last_position = planner->pending.count;
        plan->is_pinned = plan->epoch != planner->epoch;
        ARRAY_EACH (i, instruction->control->results)
            plan_of(printer, instruction->control->results.items[i])->region = region;
    }
}

/* No variable can hold these. */
static bool is_always_inline(const IrValue *value) {
    return (value->type->kind == IR_TYPE_POINTER && value->op != IR_VARIABLE) || handle_global(value) ||
           value->op == IR_NON_UNIFORM;
}

/* It reads as a name with members, which is no worse to repeat than a temporary. */
static bool is_path(const IrValue *value) {
    if (value->op != IR_LOAD)
        return value->op == IR_EXTRACT;
    const IrValue *root = ir_pointer_root(value->operands[0]);
    if (root->op == IR_BUFFER_POINTER)
        return root->operands[0]->type->resource.kind == RESOURCE_CONSTANT_BUFFER;
    return root->op == IR_VARIABLE || root->op == IR_PARAMETER ||
           (root->op == IR_GLOBAL && root->global->space != SPACE_GROUP_SHARED);
}

static unsigned placement_of(const Printer *printer, const IrValue *instruction) {
    if (instruction->op == IR_INSERT || instruction->op == IR_INSERT_DYNAMIC)
        return PLACE_OWN_STATEMENT;
    return printer->dialect->placement ? printer->dialect->placement(instruction) : 0;
}

/* An effect may be the whole value of the statement that comes next. */
static bool feeds_next_statement(const IrValue *instruction, const ValuePlan *plan) {
    const IrValue *user = plan->first_user;
    return user == instruction->next &&
           (user->op == IR_STORE || user->op == IR_RETURN || (user->op == IR_EXIT && user->operand_count == 1));
}

static bool can_move(const ValuePlan *plan, bool reads, bool is_cheap) {
    if (!plan->use_count || plan->wanted || plan->is_pinned || plan->depth > DEEPEST_EXPRESSION)
        return false;
    if (!is_cheap && (plan->use_count > 1 || plan->is_repeated || plan->is_far))
        return false;
    return !reads || (!plan->is_far && plan->latest_epoch == plan->epoch);
}

static bool can_be_inline(const Printer *printer, const IrValue *instruction) {
    const ValuePlan *plan = plan_of(printer, instruction);
    if (is_always_inline(instruction))
        return true;
    if (instruction->op == IR_VARIABLE || placement_of(printer, instruction) & PLACE_OWN_STATEMENT)
        return false;
    unsigned traits = traits_of(printer, instruction);
    if (traits & EFFECTS)
        return can_move(plan, false, false) && feeds_next_statement(instruction, plan);
    return can_move(plan, traits & IR_TRAIT_READS, is_path(instruction));
}

/* Tells the operands where they are wanted. `moved` is the plan of the expression that holds them, if it is inline. */
static void pass_to_operands(const Printer *printer, const IrValue *user, const ValuePlan *moved) {
    const ValuePlan *own = plan_of(printer, user);
    bool repeats =
        placement_of(printer, user) & PLACE_REPEATS_OPERANDS || (moved && (moved->use_count > 1 || moved->is_repeated));
    uint32_t epoch = moved && !(traits_of(printer, user) & EFFECTS) ? moved->latest_epoch : own->epoch;
    uint8_t depth = moved && moved->depth < UINT8_MAX ? (uint8_t)(moved->depth + 1) : 0;
    for (uint32_t i = 0; i < user->operand_count; i++) {
        if (!ir_is_local(user->operands[i]))
            continue;
        ValuePlan *plan = plan_of(printer, user->operands[i]);
        plan->latest_epoch = epoch > plan->latest_epoch ? epoch : plan->latest_epoch;
        plan->depth = depth > plan->depth ? depth : plan->depth;
        plan->is_far |= plan->region != own->region || (moved && moved->is_far);
        plan->is_repeated |= repeats;
        /* These jumps assign, one by one, to variables that their later operands may read. */
        plan->is_pinned |= i && (user->op == IR_REPEAT || user->op == IR_FALLTHROUGH);
    }
}

static bool arm_is_expression(const Printer *printer, const IrValue *branch, uint32_t index) {
    const IrRegion *arm = ir_region(branch, index);
    for (const IrValue *instruction = arm->first; instruction != arm->last; instruction = instruction->next)
        if (!plan_of(printer, instruction)->is_inline)
            return false;
    return arm->last->op == IR_EXIT && arm->last->target == branch;
}

/* WGSL's `select` takes no matrix, and evaluates both arms, which must therefore be short. */
static bool fits_choice(const Printer *printer, const ValuePlan *branch, const IrType *type) {
    uint32_t length = branch->last_position - branch->position;
    if (printer->dialect->has_wgsl_syntax)
        return ir_type_is_numeric(type) && type->kind != IR_TYPE_MATRIX && length < DEEPEST_EXPRESSION / 2;
    return ir_type_is_numeric(type) && length < 8 * DEEPEST_EXPRESSION;
}

static void plan_branch(const Printer *printer, const IrValue *branch) {
    ValuePlan *plan = plan_of(printer, branch), *result = NULL;
    IrValueList results = branch->control->results;
    plan->is_choice = results.count == 1 && fits_choice(printer, plan, results.items[0]->type) && !plan->is_pinned &&
                      arm_is_expression(printer, branch, IR_THEN) && arm_is_expression(printer, branch, IR_ELSE);
    if (plan->is_choice) {
        result = plan_of(printer, results.items[0]);
        result->epoch = plan->epoch;
        plan->is_inline = result->is_inline = can_move(result, true, false);
    }
    pass_to_operands(printer, branch, plan->is_inline ? result : NULL);
}

void printer_plan_function(Printer *printer, const IrFunction *function) {
    Arena *scratch = &printer->module->context->scratch;
    ArenaMark mark = arena_mark(scratch);
    Planner planner = {.printer = printer};
    count_region(&planner, &function->body);
    printer->function_traits[function->id] = planner.traits;
    while (planner.pending.count) {
        const IrValue *instruction = ARRAY_POP(planner.pending);
        ValuePlan *plan = plan_of(printer, instruction);
        if (instruction->op == IR_IF) {
            plan_branch(printer, instruction);
            continue;
        }
        plan->is_inline = instruction->type->kind != IR_TYPE_VOID && can_be_inline(printer, instruction);
        pass_to_operands(printer, instruction, plan->is_inline ? plan : NULL);
    }
    arena_rewind(scratch, mark);
}

bool printer_is_declared_by_store(const Printer *printer, const IrValue *variable) {
    const ValuePlan *plan = plan_of(printer, variable);
    return variable->op == IR_VARIABLE && plan->first_user && plan->first_user->op == IR_STORE &&
           plan_of(printer, plan->first_user)->region == plan->region;
}
