/* A jump that must cross a block, a switch or a loop exits from that instead, with a flag and its values as further
 * results. An IF on the flag then makes the jump again, one level further out. */
#include "ir/walk.h"
#include "pass/legalize/legalize.h"

/* A block, a switch or a loop that the walk is in. */
typedef struct Level {
    IrValue *control;
    struct Level *loop;    /* The innermost, which may be this one. */
    bool has_only_breaks;  /* As in C, where `break` leaves the innermost level and a block is a loop of one round. */
    IrValueList exits;     /* Its own. */
    IrValueList crossings; /* Jumps that start inside it and go too far. */
} Level;

static void insert_after(IrValue *instruction, IrRegion added) {
    added.last->next = instruction->next;
    instruction->next = added.first;
}

/* The instruction becomes the block, so that exits and results need not change. */
static void wrap_in_block(IrModule *module, IrValue *branch) {
    IrRegion body = {0};
    IrBuilder builder = {.module = module, .region = &body, .location = branch->location, .flags = branch->flags};
    IrValue *inner = ir_control(&builder, IR_IF, 2, branch->operands, 1);
    ir_terminate(&builder, IR_UNREACHABLE, NULL, NULL, 0);
    memcpy(inner->control->regions, branch->control->regions, 2 * sizeof(IrRegion));
    branch->op = IR_BLOCK;
    branch->flags = 0;
    branch->operand_count = 0;
    branch->control->region_count = 1;
    *ir_region(branch, 0) = body;
}

static void wrap_deeply_exited_branches(IrModule *module, const IrRegion *region, const IrValue *owner) {
    IR_EACH (instruction, region) {
        if (instruction->op == IR_EXIT && instruction->target != owner)
            instruction->target->note = true;
        if (!ir_has_trait(instruction, IR_TRAIT_CONTROL))
            continue;
        instruction->note = false;
        for (uint32_t i = 0; i < instruction->control->region_count; i++)
            wrap_deeply_exited_branches(module, ir_region(instruction, i), instruction);
        if (instruction->op == IR_IF && instruction->note)
            wrap_in_block(module, instruction);
    }
}

static void note_jump(Arena *scratch, IrValue *jump, Level *level) {
    if (jump->target->op == IR_IF)
        return;
    bool goes_to_loop = level->has_only_breaks ? jump->op == IR_CONTINUE : jump->target->op == IR_LOOP;
    Level *reached = goes_to_loop ? level->loop : level;
    if (reached->control != jump->target)
        ARRAY_PUSH(scratch, level->crossings, jump);
    else if (jump->op == IR_EXIT)
        ARRAY_PUSH(scratch, reached->exits, jump);
}

/* Where some of a level's crossings go, and the results that take them there: a flag, then the values. */
typedef struct Destination {
    IrOp op;
    IrValue *target;
    uint32_t first_result, value_count;
} Destination;

typedef Array(Destination) DestinationList;

static const Destination *find_destination(DestinationList destinations, const IrValue *jump) {
    ARRAY_EACH (i, destinations)
        if (destinations.items[i].op == jump->op && destinations.items[i].target == jump->target)
            return &destinations.items[i];
    return NULL;
}

static DestinationList add_destinations(IrModule *module, const Level *level) {
    DestinationList destinations = {0};
    ARRAY_EACH (i, level->crossings) {
        const IrValue *jump = level->crossings.items[i];
        if (find_destination(destinations, jump))
            continue;
        ARRAY_PUSH(&module->context->scratch, destinations,
                   (Destination){jump->op, jump->target, level->control->control->results.count, jump->operand_count});
        ir_add_result(module, level->control, ir_type_scalar(module, SCALAR_BOOL));
        for (uint32_t j = 0; j < jump->operand_count; j++)
            ir_add_result(module, level->control, jump->operands[j]->type);
    }
    return destinations;
}

static void redirect(IrModule *module, IrValue *jump, IrValue *control, DestinationList destinations) {
    IrValueList results = control->control->results;
    IrValue **operands = NEW_ARRAY(module->arena, IrValue *, results.count);
    ARRAY_EACH (i, results)
        operands[i] = ir_undefined(module, results.items[i]->type);
    const Destination *own = find_destination(destinations, jump);
    ARRAY_EACH (i, destinations)
        operands[destinations.items[i].first_result] = ir_constant(module, SCALAR_BOOL, &destinations.items[i] == own);
    for (uint32_t i = 0; i < jump->operand_count; i++)
        operands[(own ? own->first_result + 1 : 0) + i] = jump->operands[i];
    jump->op = IR_EXIT;
    jump->target = control;
    jump->operands = operands;
    jump->operand_count = results.count;
}

static void resume_jump(IrModule *module, IrValue *control, const Destination *destination) {
    IrValue *const *results = control->control->results.items + destination->first_result;
    IrRegion added = {0};
    IrBuilder builder = {.module = module, .region = &added, .location = control->location};
    IrValue *branch = ir_control(&builder, IR_IF, 2, results, 1);
    builder.region = ir_region(branch, IR_THEN);
    ir_terminate(&builder, destination->op, destination->target, results + 1, destination->value_count);
    builder.region = ir_region(branch, IR_ELSE);
    ir_terminate(&builder, IR_EXIT, branch, NULL, 0);
    insert_after(control, added);
}

static void flatten_region(IrModule *module, const IrRegion *region, Level *level);

static void flatten_level(IrModule *module, IrValue *control, Level *outer) {
    Level level = {.control = control, .loop = outer->loop, .has_only_breaks = outer->has_only_breaks};
    if (control->op == IR_LOOP || (control->op == IR_BLOCK && level.has_only_breaks))
        level.loop = &level;
    for (uint32_t i = 0; i < control->control->region_count; i++)
        flatten_region(module, ir_region(control, i), &level);
    if (!level.crossings.count)
        return;
    DestinationList destinations = add_destinations(module, &level);
    ARRAY_EACH (i, level.exits)
        redirect(module, level.exits.items[i], control, destinations);
    ARRAY_EACH (i, level.crossings)
        redirect(module, level.crossings.items[i], control, destinations);
    ARRAY_EACH (i, destinations)
        resume_jump(module, control, &destinations.items[i]);
}

static void flatten_region(IrModule *module, const IrRegion *region, Level *level) {
    IR_EACH (instruction, region) {
        if (instruction->op == IR_EXIT || instruction->op == IR_CONTINUE) {
            note_jump(&module->context->scratch, instruction, level);
        } else if (instruction->op == IR_IF) {
            flatten_region(module, ir_region(instruction, IR_THEN), level);
            flatten_region(module, ir_region(instruction, IR_ELSE), level);
        } else if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
            flatten_level(module, instruction, level);
        }
    }
}

static void run(IrModule *module, IrFunction *function) {
    wrap_deeply_exited_branches(module, &function->body, NULL);
    flatten_region(module, &function->body, &(Level){0});
}

static void run_for_breaks(IrModule *module, IrFunction *function) {
    wrap_deeply_exited_branches(module, &function->body, NULL);
    flatten_region(module, &function->body, &(Level){.has_only_breaks = true});
    ir_find_function_edges(module, function);
}

const Pass flatten_exits = {"flatten_exits", .run_on_function = run};
const Pass flatten_exits_to_breaks = {"flatten_exits_to_breaks", .run_on_function = run_for_breaks};
