/* Needs promote_variables, which leaves the variables that are indexed at run time.
 * Establishes that one of those that only ever holds constants is a global of SPACE_CONSTANT, and that one that is only
 * a copy of read-only memory, or of a variable that is not written afterwards, is read from there. The variables
 * themselves are left for remove_dead_code. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/normalize/passes.h"

enum { LARGEST_GATHERED_CONSTANT = 1 << 16 /* Leaves of one that is put together from its members. */ };

/* What is stored in a place: one constant for all of it, or something for each member. */
typedef struct Contents {
    IrValue *constant;
    struct Contents *members;
} Contents;

typedef struct Variable {
    Contents contents;
    bool varies;         /* Some part of it gets more than one value, or one that is not a constant. */
    bool is_used;        /* So far. */
    bool is_not_a_copy;  /* Something other than one store of the whole fills it, or a use may come before that. */
    uint32_t region;     /* Of that store. */
    uint32_t write_time; /* Of the last instruction that may write to it. */
} Variable;

typedef struct Forwarder {
    Arena *arena;
    Array(Variable) variables; /* By a VARIABLE's note. */
    Array(bool) region_is_open;
    uint32_t time; /* It counts such instructions. A LOAD from a variable has it as its note. */
    Map globals;   /* By initializer. */
} Forwarder;

/* NULL if the place is not fixed, or is within one that is stored whole. */
static Contents *find_contents(Forwarder *forwarder, const IrValue *pointer) {
    if (pointer->op == IR_VARIABLE)
        return &forwarder->variables.items[pointer->note].contents;
    const IrType *type = pointer->operands[0]->type->element;
    const IrValue *index = pointer->operands[1];
    Contents *whole = find_contents(forwarder, pointer->operands[0]);
    if (!whole || whole->constant || index->op != IR_CONSTANT || index->number >= type->count ||
        type->leaf_count > LARGEST_GATHERED_CONSTANT)
        return NULL;
    if (!whole->members)
        whole->members = NEW_ARRAY(forwarder->arena, Contents, type->count);
    return &whole->members[index->number];
}

static void scan_store(Forwarder *forwarder, Variable *variable, const IrValue *store, uint32_t region) {
    IrValue *pointer = store->operands[0], *value = store->operands[1];
    variable->is_not_a_copy |= variable->is_used || pointer->op != IR_VARIABLE;
    variable->region = region;
    Contents *contents = !variable->varies && ir_is_constant(value) ? find_contents(forwarder, pointer) : NULL;
    if (!contents || contents->members || (contents->constant && contents->constant != value))
        variable->varies = true;
    else
        contents->constant = value;
}

static void scan_use(Forwarder *forwarder, Variable *variable, IrValue *use, uint32_t region) {
    if (use->op == IR_LOAD)
        use->note = forwarder->time;
    else if (use->op != IR_ACCESS)
        variable->write_time = ++forwarder->time;
    if (use->op == IR_STORE)
        scan_store(forwarder, variable, use, region);
    else if (!only_follows_pointer(use))
        variable->varies = variable->is_not_a_copy = true;
    else if (!variable->is_used || !forwarder->region_is_open.items[variable->region])
        variable->is_not_a_copy = true;
    variable->is_used = true;
}

static void scan_region(Forwarder *forwarder, const IrRegion *region) {
    uint32_t number = forwarder->region_is_open.count;
    ARRAY_PUSH(forwarder->arena, forwarder->region_is_open, true);
    IR_EACH (instruction, region) {
        if (instruction->op == IR_VARIABLE) {
            instruction->note = forwarder->variables.count;
            ARRAY_PUSH(forwarder->arena, forwarder->variables, (Variable){0});
        }
        for (uint32_t i = 0; i < instruction->operand_count; i++) {
            const IrValue *variable = pointer_variable(instruction->operands[i]);
            if (variable)
                scan_use(forwarder, &forwarder->variables.items[variable->note], instruction, number);
        }
        for (uint32_t i = 0; i < ir_region_count(instruction); i++)
            scan_region(forwarder, ir_region(instruction, i));
    }
    forwarder->region_is_open.items[number] = false;
}

static IrValue *gather_constant(IrModule *module, const Contents *contents, const IrType *type) {
    if (!contents->members)
        return contents->constant ? contents->constant : ir_zero(module, type);
    IrValue **members = NEW_ARRAY(&module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = gather_constant(module, &contents->members[i], ir_type_member(type, i));
    return ir_constant_composite(module, type, members);
}

static IrValue *constant_global(IrRewriter *rewriter, const IrValue *variable, IrValue *constant) {
    Forwarder *forwarder = rewriter->state;
    IrGlobal *global = map_get(&forwarder->globals, constant->id);
    if (!global) {
        IrField field = ir_field(variable->name, constant->type, variable->location);
        global = ir_global_create(rewriter->builder.module, field, SPACE_CONSTANT);
        global->initializer = constant;
        map_put(forwarder->arena, &forwarder->globals, constant->id, global);
    }
    return global->pointer;
}

/* A write that is further up can come again only in a loop that also repeats the load. */
static bool is_never_changed(const Forwarder *forwarder, const IrValue *load) {
    const IrValue *variable = pointer_variable(load->operands[0]);
    return variable ? forwarder->variables.items[variable->note].write_time <= load->note
                    : pointer_is_read_only(load->operands[0]);
}

/* A pointer to memory that holds the value from here on, or NULL. */
static IrValue *find_source(IrRewriter *rewriter, const IrValue *value) {
    if (value->op == IR_LOAD)
        return is_never_changed(rewriter->state, value) ? value->operands[0] : NULL;
    IrValue *whole = value->op == IR_EXTRACT ? find_source(rewriter, value->operands[0]) : NULL;
    return whole ? ir_access_member(&rewriter->builder, whole, (uint32_t)value->immediate) : NULL;
}

static bool holds_only_constants(const Variable *variable, const IrType *type) {
    return !variable->varies && (variable->contents.constant || variable->contents.members) && !type->holds_resource &&
           !type->holds_hit_object;
}

static IrValue *visit_store(IrRewriter *rewriter, IrValue *store) {
    const Forwarder *forwarder = rewriter->state;
    IrValue *root = ir_pointer_root(store->operands[0]), *value = store->operands[1];
    if (root->op == IR_GLOBAL && root->global->space == SPACE_CONSTANT)
        return NULL;
    if (root->op != IR_VARIABLE || forwarder->variables.items[root->note].is_not_a_copy)
        return store;
    bool is_table = ir_is_constant(value) && !value->type->holds_hit_object; /* An empty one takes an instruction. */
    root->replacement = is_table ? constant_global(rewriter, root, value) : find_source(rewriter, value);
    return root->replacement ? NULL : store;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    const Forwarder *forwarder = rewriter->state;
    if (instruction->op == IR_STORE)
        return visit_store(rewriter, instruction);
    if (instruction->op != IR_VARIABLE)
        return instruction;
    const Variable *variable = &forwarder->variables.items[instruction->note];
    const IrType *type = instruction->type->element;
    if (!holds_only_constants(variable, type))
        return instruction;
    return constant_global(rewriter, instruction, gather_constant(rewriter->builder.module, &variable->contents, type));
}

static void run(IrModule *module, IrFunction *function) {
    Forwarder forwarder = {.arena = &module->context->scratch};
    scan_region(&forwarder, &function->body);
    bool has_work = false;
    ARRAY_EACH (i, forwarder.variables)
        has_work |= !forwarder.variables.items[i].varies || !forwarder.variables.items[i].is_not_a_copy;
    if (has_work)
        ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &forwarder, .ignores_computations = true}, module,
                            function);
}

const Pass forward_arrays = {"forward_arrays", .run_on_function = run, .needs = CONTENT_VARIABLE};
