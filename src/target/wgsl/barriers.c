/* WGSL accepts a barrier only where its own analysis shows that every thread of the group takes the same way. This is
 * that analysis on the IR, no less strict: a graph in which an edge says that a node is uniform only if another is.
 *
 * wgsl_make_barriers_uniform needs lower_stage_variables, and every barrier in an entry point. Where the source's
 * variables and calls hide the proof, it runs the shared passes. What the proof then needs from memory that threads
 * write, it shares through `workgroupUniformLoad`: they read one place at one time, and so agree unless they race. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/pipeline.h"
#include "target/wgsl/passes.h"

typedef struct Node Node;
typedef Array(Node *) NodeList;

struct Node {
    NodeList needs;
    const IrValue *value; /* NULL if it stands for the flow of control. */
    uint32_t depth;       /* Of a control instruction. */
    bool is_needed, is_shared;
};

typedef struct Analysis {
    Arena *arena;
    Node *nodes; /* By value id. */
    IrValueList barriers;
    bool may_share;
    uint32_t depth, least_target; /* The depth of the outermost place that a jump has gone to. */
} Analysis;

static Node *node_of(Analysis *analysis, const IrValue *value) {
    analysis->nodes[value->id].value = value;
    return &analysis->nodes[value->id];
}

static void link_nodes(Analysis *analysis, Node *from, Node *to) {
    ARRAY_PUSH(analysis->arena, from->needs, to);
}

static void assign(Analysis *analysis, const IrValue *receiver, const IrValue *value, Node *flow) {
    link_nodes(analysis, node_of(analysis, receiver), node_of(analysis, value));
    link_nodes(analysis, node_of(analysis, receiver), flow);
}

static Node *add_region(Analysis *analysis, const IrRegion *region, Node *flow);

/* Threads meet again after a statement, unless a jump leaves it for somewhere further out. */
static Node *add_control(Analysis *analysis, const IrValue *control, Node *flow) {
    Node *inside = NEW(analysis->arena, Node), *after = NEW(analysis->arena, Node);
    uint32_t selectors = control->op == IR_IF || control->op == IR_SWITCH, outer_target = analysis->least_target;
    link_nodes(analysis, inside, flow);
    if (selectors)
        link_nodes(analysis, inside, node_of(analysis, control->operands[0]));
    if (control->op == IR_LOOP)
        link_nodes(analysis, inside, after);
    analysis->least_target = node_of(analysis, control)->depth = ++analysis->depth;
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        const IrRegion *region = ir_region(control, i);
        for (uint32_t j = 0; j < region->parameters.count && (selectors || !i); j++) {
            assign(analysis, region->parameters.items[j], control->operands[selectors + j], flow);
            /* The cases share one variable. */
            assign(analysis, region->parameters.items[j], ir_region(control, 0)->parameters.items[j], flow);
        }
        link_nodes(analysis, after, add_region(analysis, region, inside));
    }
    bool is_left = analysis->least_target < analysis->depth--;
    if (outer_target < analysis->least_target)
        analysis->least_target = outer_target;
    return is_left ? after : flow;
}

static void add_terminator(Analysis *analysis, const IrValue *terminator, const IrRegion *region, Node *flow) {
    uint32_t depth = ir_is_jump(terminator) ? node_of(analysis, terminator->target)->depth : 0;
    if (depth < analysis->least_target)
        analysis->least_target = depth;
    if (!depth)
        return;
    const IrControl *target = terminator->target->control;
    IrValueList receivers = terminator->op == IR_EXIT ? target->results
                            : terminator->op == IR_FALLTHROUGH
                                ? region[1].parameters
                                : target->regions[terminator->op == IR_CONTINUE].parameters;
    ARRAY_EACH (i, receivers)
        assign(analysis, receivers.items[i], terminator->operands[i], flow);
}

static bool is_barrier(const IrValue *instruction) {
    return instruction->op == IR_BARRIER || wgsl_is_native(instruction, NATIVE_UNIFORM_WORD);
}

/* Returns the flow at its end. A variable has one node, whatever is stored in it when. */
static Node *add_region(Analysis *analysis, const IrRegion *region, Node *flow) {
    IR_EACH (instruction, region) {
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
            flow = add_control(analysis, instruction, flow);
        } else if (ir_has_trait(instruction, IR_TRAIT_ENDS)) {
            add_terminator(analysis, instruction, region, flow);
        } else if (is_barrier(instruction)) {
            link_nodes(analysis, node_of(analysis, instruction), flow);
            ARRAY_PUSH(analysis->arena, analysis->barriers, instruction);
        } else {
            for (uint32_t i = 0; i < instruction->operand_count; i++) {
                const IrValue *variable = pointer_variable(instruction->operands[i]);
                link_nodes(analysis, node_of(analysis, instruction), node_of(analysis, instruction->operands[i]));
                if (variable && ir_has_trait(instruction, IR_TRAIT_WRITES))
                    assign(analysis, variable, instruction, flow);
            }
        }
    }
    return flow;
}

static bool reads_shared_memory(const IrValue *value) {
    if (value->op == IR_ATOMIC)
        return value->immediate == COMBINE_OR && value->operands[1]->op == IR_CONSTANT && !value->operands[1]->number;
    if (value->op == IR_TEXTURE_LOAD)
        return !resource_is_read_only(value->operands[0]->type);
    const IrValue *root = value->op == IR_LOAD ? ir_pointer_root(value->operands[0]) : value;
    if (value->op == IR_LOAD && is_pointer_from_handle(root))
        return !resource_is_read_only(root->operands[0]->type);
    return value->op == IR_LOAD && root->op == IR_GLOBAL && root->global->space == SPACE_GROUP_SHARED;
}

/* Even if its operands do not. */
static bool may_differ(const IrValue *value) {
    switch (value->op) {
    case IR_GLOBAL:
        if (value->global->space == SPACE_STAGE)
            return !wgsl_built_in(value->global->field.varying->builtin)->is_uniform;
        return value->global->space == SPACE_PRIVATE;
    case IR_SYSTEM_VALUE: return !wgsl_built_in((SystemValue)value->immediate)->is_uniform;
    case IR_CALL: return !is_barrier(value) && (!value->callee->is_native || value->callee->native_traits);
    case IR_LOAD:
    case IR_TEXTURE_LOAD: return reads_shared_memory(value);
    case IR_STORE:
    case IR_SAMPLE:
    case IR_BARRIER: return false;
    default: return ir_has_trait(value, IR_TRAIT_READS | IR_TRAIT_WRITES | IR_TRAIT_CONVERGENT);
    }
}

/* What keeps the barrier from being uniform, or NULL. */
static const IrValue *find_cause(Analysis *analysis, const IrValue *barrier) {
    NodeList pending = {0};
    ARRAY_PUSH(analysis->arena, pending, node_of(analysis, barrier));
    while (pending.count) {
        Node *node = ARRAY_POP(pending);
        if (node->is_needed)
            continue;
        node->is_needed = true;
        node->is_shared = analysis->may_share && node->value && reads_shared_memory(node->value);
        if (!node->is_shared && node->value && may_differ(node->value))
            return node->value;
        ARRAY_EACH (i, node->needs)
            ARRAY_PUSH(analysis->arena, pending, node->needs.items[i]);
    }
    return NULL;
}

static void find_barrier(void *state, IrValue *instruction) {
    *(bool *)state |= instruction->op == IR_BARRIER;
}

typedef enum Purpose { PURPOSE_ASK, PURPOSE_SHARE, PURPOSE_CHECK } Purpose;

static bool is_uniform(IrModule *module, const IrFunction *function, Purpose purpose, Analysis *analysis) {
    Arena *scratch = &module->context->scratch;
    *analysis = (Analysis){.arena = scratch, .may_share = purpose == PURPOSE_SHARE};
    bool has_barrier = false;
    ir_walk(&function->body, find_barrier, &has_barrier);
    if (!has_barrier)
        return true;
    analysis->nodes = NEW_ARRAY(scratch, Node, module->value_count);
    add_region(analysis, &function->body, NEW(scratch, Node));
    ARRAY_EACH (i, analysis->barriers) {
        const IrValue *cause = find_cause(analysis, analysis->barriers.items[i]);
        if (cause && purpose != PURPOSE_ASK) {
            report_error(module->context, analysis->barriers.items[i]->location,
                         "WGSL has no barrier in control flow that may differ between the threads of a group");
            report_note(module->context, cause->op == IR_GLOBAL ? cause->global->field.location : cause->location,
                        "whether a thread reaches it depends on this");
        }
        if (cause)
            return false;
    }
    return true;
}

static IrValue *share(IrBuilder *builder, IrValue *value) {
    const IrType *type = value->type;
    if (type->kind == IR_TYPE_SCALAR) {
        const IrType *word = ir_type_scalar(builder->module, SCALAR_U32);
        IrValue *wide = ir_convert(builder, value, scalar_is_float(type->scalar) ? SCALAR_F32 : SCALAR_U32);
        IrValue *shared =
            WGSL_BUILD(builder, NATIVE_UNIFORM_WORD, IR_TRAIT_READS | IR_TRAIT_WRITES | IR_TRAIT_CONVERGENT, word,
                       ir_bitcast(builder, wide, word));
        return ir_convert(builder, ir_bitcast(builder, shared, wide->type), type->scalar);
    }
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = share(builder, ir_extract(builder, value, i));
    return ir_construct(builder, type, members);
}

static IrValue *share_load(IrRewriter *rewriter, IrValue *load) {
    const Analysis *analysis = rewriter->state;
    if (!reads_shared_memory(load) || !analysis->nodes[load->id].is_shared)
        return load;
    IrBuilder *builder = &rewriter->builder;
    return share(builder,
                 ir_build(builder, load->op, load->type, load->immediate, load->operands, load->operand_count));
}

static void run(IrModule *module, const Options *options) {
    Analysis analysis;
    bool are_uniform = true;
    ARRAY_EACH (i, module->entry_points)
        are_uniform &= is_uniform(module, module->entry_points.items[i]->function, PURPOSE_ASK, &analysis);
    if (are_uniform || !run_shared_passes(module, options))
        return;
    ARRAY_EACH (i, module->entry_points) {
        IrFunction *function = module->entry_points.items[i]->function;
        if (is_uniform(module, function, PURPOSE_SHARE, &analysis) && analysis.nodes)
            ir_rewrite_function(&(IrRewriter){.visit = share_load, .state = &analysis}, module, function);
    }
}

const Pass wgsl_make_barriers_uniform = {"wgsl_make_barriers_uniform", .run = run};

void wgsl_check_barriers(IrModule *module) {
    ArenaMark mark = arena_mark(&module->context->scratch);
    ARRAY_EACH (i, module->entry_points)
        is_uniform(module, module->entry_points.items[i]->function, PURPOSE_CHECK, &(Analysis){0});
    arena_rewind(&module->context->scratch, mark);
}
