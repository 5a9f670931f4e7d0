/* Needs nothing.
 * Establishes that everything is folded, and that no instruction computes or loads what an earlier one in scope
 * already gave. A load gives what was stored through the same pointer, unless anything may have written since.
 * Within an if, its condition is a constant. What becomes unused is left for remove_dead_code. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/opt/passes.h"

enum { FIRST_BUCKET_COUNT = 256 };

/* An instruction in scope. A store stands for a load through its pointer. */
typedef struct Entry {
    IrValue *instruction;
    uint32_t hash;
    uint32_t older; /* In the same bucket: an index plus 1. */
    uint32_t time;
} Entry;

typedef struct Scope {
    uint32_t entry_count, loop_time;
} Scope;

/* An entry that depends on memory, or on which lanes are active, holds only if it is as new as the last change to that.
 * A variable's note is the time of its last write. */
typedef struct Sharer {
    Arena *arena;
    Array(Entry) entries;
    Array(Scope) scopes;
    uint32_t *buckets, bucket_count;
    uint32_t time;
    uint32_t write_time; /* To anything but a variable. */
    uint32_t loop_time;  /* When the innermost loop's region began: a later write may come before it. */
    uint32_t lanes_time;
} Sharer;

static bool commutes(const IrValue *instruction) {
    return ir_has_trait(instruction, IR_TRAIT_COMMUTES);
}

static uint32_t hash_instruction(const IrValue *instruction) {
    IrValue *const *operands = instruction->operands;
    if (instruction->op == IR_LOAD || instruction->op == IR_STORE)
        return (uint32_t)hash_combine(IR_LOAD, (uint64_t)operands[0]->id << 8);
    uint64_t hash = instruction->immediate << 8 | instruction->op;
    if (commutes(instruction))
        hash += (hash_combine(0, operands[0]->id) + hash_combine(0, operands[1]->id)) << 8;
    else
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            hash = hash * 0x1000193 + ((uint64_t)operands[i]->id << 24);
    return (uint32_t)hash_combine(0, hash ^ hash >> 32);
}

static bool gives_same(const IrValue *earlier, const IrValue *later) {
    if (earlier->op == IR_STORE)
        return later->op == IR_LOAD && later->operands[0] == earlier->operands[0];
    if (earlier->op != later->op || earlier->type != later->type || earlier->immediate != later->immediate ||
        earlier->flags != later->flags)
        return false;
    if (commutes(later) && earlier->operands[0] == later->operands[1] && earlier->operands[1] == later->operands[0])
        return true;
    for (uint32_t i = 0; i < later->operand_count; i++)
        if (earlier->operands[i] != later->operands[i])
            return false;
    return true;
}

static void link_entry(Sharer *sharer, uint32_t index) {
    uint32_t *bucket = &sharer->buckets[sharer->entries.items[index].hash & (sharer->bucket_count - 1)];
    sharer->entries.items[index].older = *bucket;
    *bucket = index + 1;
}

static void resize(Sharer *sharer, uint32_t bucket_count) {
    sharer->buckets = NEW_ARRAY(sharer->arena, uint32_t, bucket_count);
    sharer->bucket_count = bucket_count;
    ARRAY_EACH (i, sharer->entries)
        link_entry(sharer, i);
}

static void add_entry(Sharer *sharer, IrValue *instruction, uint32_t hash) {
    if (sharer->entries.count == sharer->bucket_count)
        resize(sharer, sharer->bucket_count * 4);
    ARRAY_PUSH(sharer->arena, sharer->entries, (Entry){instruction, hash, 0, sharer->time});
    link_entry(sharer, sharer->entries.count - 1);
}

static IrValue *share(Sharer *sharer, IrValue *instruction, uint32_t oldest_time) {
    uint32_t hash = hash_instruction(instruction);
    for (uint32_t link = sharer->buckets[hash & (sharer->bucket_count - 1)]; link;) {
        const Entry *entry = &sharer->entries.items[link - 1];
        if (entry->time < oldest_time)
            break;
        if (entry->hash == hash && gives_same(entry->instruction, instruction))
            return entry->instruction->op == IR_STORE ? entry->instruction->operands[1] : entry->instruction;
        link = entry->older;
    }
    add_entry(sharer, instruction, hash);
    return instruction;
}

static uint32_t later_of(uint32_t left, uint32_t right) {
    return left > right ? left : right;
}

static IrValue *visit_load(Sharer *sharer, IrValue *load) {
    IrValue *root = ir_pointer_root(load->operands[0]);
    if (pointer_is_read_only(root))
        return share(sharer, load, 0);
    if (load_may_be_coherent(load))
        return load;
    return share(sharer, load, later_of(sharer->loop_time, root->op == IR_VARIABLE ? root->note : sharer->write_time));
}

static void note_write(Sharer *sharer, IrValue *instruction) {
    sharer->time++;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (pointer_variable(instruction->operands[i]))
            pointer_variable(instruction->operands[i])->note = sharer->time;
    if (instruction->op != IR_STORE)
        sharer->lanes_time = sharer->time;
    else
        add_entry(sharer, instruction, hash_instruction(instruction));
    if (instruction->op != IR_STORE || !pointer_variable(instruction->operands[0]))
        sharer->write_time = sharer->time;
}

static void simplify_control(IrValue *control) {
    if (control->op == IR_IF && control->operands[0]->op == IR_NOT) {
        IrRegion then = *ir_region(control, IR_THEN);
        *ir_region(control, IR_THEN) = *ir_region(control, IR_ELSE);
        *ir_region(control, IR_ELSE) = then;
        control->operands[0] = ir_resolve(control->operands[0]->operands[0]);
    }
    if (control->op != IR_LOOP)
        return;
    /* A parameter that comes round unchanged, or never does, is its first value. */
    const IrRegion *continuing = ir_region(control, IR_CONTINUING);
    IrValueList *parameters = &ir_region(control, IR_BODY)->parameters;
    IrValue *repeat = continuing->last;
    if (repeat->op != IR_REPEAT)
        return;
    uint32_t kept = 0;
    ARRAY_EACH (i, *parameters) {
        IrValue *parameter = parameters->items[i], *next = repeat->operands[i];
        if (!continuing->entries.count || next == parameter || next == control->operands[i]) {
            parameter->replacement = control->operands[i];
            continue;
        }
        parameters->items[kept] = parameter;
        repeat->operands[kept] = next;
        control->operands[kept++] = control->operands[i];
    }
    parameters->count = repeat->operand_count = control->operand_count = kept;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Sharer *sharer = rewriter->state;
    unsigned traits = ir_op_info[instruction->op].traits & ~(unsigned)(IR_TRAIT_EACH | IR_TRAIT_COMMUTES);
    if (instruction->op == IR_VARIABLE)
        instruction->note = 0;
    else if (!traits || (instruction->op == IR_TEXTURE_LOAD && resource_is_read_only(instruction->operands[0]->type)))
        return share(sharer, instruction, 0);
    else if (traits == IR_TRAIT_CONVERGENT)
        return share(sharer, instruction, sharer->lanes_time);
    else if (instruction->op == IR_LOAD)
        return visit_load(sharer, instruction);
    else if (traits & IR_TRAIT_WRITES)
        note_write(sharer, instruction);
    else if (traits & IR_TRAIT_CONTROL)
        simplify_control(instruction);
    return instruction;
}

static IrValue *condition_of(const IrValue *control) {
    return control->op == IR_IF && ir_is_local(control->operands[0]) ? control->operands[0] : NULL;
}

static void enter(IrRewriter *rewriter, IrValue *control, uint32_t index) {
    Sharer *sharer = rewriter->state;
    ARRAY_PUSH(sharer->arena, sharer->scopes, (Scope){sharer->entries.count, sharer->loop_time});
    sharer->lanes_time = ++sharer->time;
    if (control->op == IR_LOOP)
        sharer->loop_time = sharer->time;
    if (condition_of(control))
        condition_of(control)->replacement = ir_constant(rewriter->builder.module, SCALAR_BOOL, index == IR_THEN);
}

static void leave(IrRewriter *rewriter, IrValue *control, uint32_t index) {
    (void)index;
    Sharer *sharer = rewriter->state;
    Scope scope = ARRAY_POP(sharer->scopes);
    while (sharer->entries.count > scope.entry_count) {
        Entry entry = ARRAY_POP(sharer->entries);
        sharer->buckets[entry.hash & (sharer->bucket_count - 1)] = entry.older;
    }
    sharer->loop_time = scope.loop_time;
    if (condition_of(control))
        condition_of(control)->replacement = NULL;
}

static void run(IrModule *module, IrFunction *function) {
    Sharer sharer = {.arena = &module->context->scratch};
    resize(&sharer, FIRST_BUCKET_COUNT);
    IrRewriter rewriter = {.visit = visit, .enter = enter, .leave = leave, .state = &sharer, .folds_everything = true};
    ir_rewrite_function(&rewriter, module, function);
}

const Pass share_values = {"share_values", .run_on_function = run};
