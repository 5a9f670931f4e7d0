/* The specification's uniformity analysis. Each function becomes a graph in which an edge says that a node is uniform
 * only if another is. What callers need to know is which of its inputs each of its needs and outputs leads to. */
#include "front/wgsl/sema/checker.h"

typedef uint32_t Node;
typedef Array(Node) NodeList;

/* The inputs are the first nodes. Each parameter has two: its value, and what it points to. */
enum { NODE_UNIFORM, NODE_NON_UNIFORM, NODE_START, NODE_FIRST_PARAMETER };

typedef struct Edge {
    Node target;
    uint32_t next;
} Edge;

typedef struct Vertex {
    uint32_t first_edge, visit;
} Vertex;

typedef struct Need {
    Node node;
    FilterSeverity severity;
    const char *name; /* Of what needs it, which is at `origin`. */
    Location origin, location;
} Need;

typedef Array(Need) NeedList;

typedef struct Summary {
    NeedList needs;
    NodeList result;
    NodeList *pointees; /* By parameter. */
} Summary;

/* Where paths meet: a node for each variable that the statement writes. */
typedef struct Join {
    SymbolList variables;
    Node first;
} Join;

typedef struct Analysis {
    Checker *checker;
    Arena *arena;
    UniformityScope scope;
    Array(Vertex) vertices;
    Array(Edge) edges;
    NodeList pending;
    NeedList needs;
    uint32_t visit;
    Node *values;        /* By symbol. For a variable or a pointer parameter, what is in its memory now. */
    uint32_t *marks;     /* By symbol. */
    Summary **summaries; /* By symbol. */
    Node *addresses;     /* By symbol, for a pointer. */
    const Symbol *function;
    Node result;
    Join returns, breaks, continues;
} Analysis;

static Node new_node(Analysis *analysis) {
    ARRAY_PUSH(analysis->arena, analysis->vertices, (Vertex){0});
    return analysis->vertices.count - 1;
}

static void add_edge(Analysis *analysis, Node from, Node to) {
    ARRAY_PUSH(analysis->arena, analysis->edges, (Edge){to, analysis->vertices.items[from].first_edge});
    analysis->vertices.items[from].first_edge = analysis->edges.count - 1;
}

/* A node that is uniform if both are. */
static Node both(Analysis *analysis, Node left, Node right) {
    if (left == right || !right || left == NODE_NON_UNIFORM)
        return left;
    if (!left || right == NODE_NON_UNIFORM)
        return right;
    Node node = new_node(analysis);
    add_edge(analysis, node, left);
    add_edge(analysis, node, right);
    return node;
}

static void require(Analysis *analysis, Node node, FilterSeverity severity, const char *name, Location location) {
    if (severity != FILTER_OFF)
        ARRAY_PUSH(analysis->arena, analysis->needs, (Need){node, severity, name, location, location});
}

/* Expressions. For a reference or a pointer, the node says whether its address is uniform. */

static Node analyze_view(Analysis *analysis, Node flow, const Expression *expression);

static Node contents_of(const Analysis *analysis, const Expression *view) {
    AddressSpace space = view->space ? view->space : view->type->space;
    if (space == ADDRESS_FUNCTION)
        return analysis->values[wgsl_root_of(view)->id];
    return (view->space ? view->access : view->type->access) & ACCESS_WRITE ? NODE_NON_UNIFORM : NODE_UNIFORM;
}

static Node analyze_value(Analysis *analysis, Node flow, const Expression *expression) {
    Node node = analyze_view(analysis, flow, expression);
    return expression->space ? both(analysis, node, contents_of(analysis, expression)) : node;
}

static void write_through(Analysis *analysis, const Expression *view, Node value) {
    Node *contents = &analysis->values[wgsl_root_of(view)->id];
    *contents = wgsl_views_whole_root(view) ? value : both(analysis, value, *contents);
}

static Node gather(Analysis *analysis, Node node, NodeList inputs, const Node *actual) {
    ARRAY_EACH (i, inputs)
        node = both(analysis, node, actual[inputs.items[i]]);
    return node;
}

static Node analyze_call(Analysis *analysis, Node flow, const Expression *call) {
    const Summary *summary = analysis->summaries[call->symbol->id];
    Node *actual = NEW_ARRAY(analysis->arena, Node, NODE_FIRST_PARAMETER + 2 * call->count);
    Node *arguments = actual + NODE_FIRST_PARAMETER;
    actual[NODE_NON_UNIFORM] = NODE_NON_UNIFORM;
    actual[NODE_START] = flow;
    for (uint32_t i = 0; i < call->count; i++)
        arguments[2 * i] = analyze_value(analysis, flow, call->operands[i]);
    for (uint32_t i = 0; i < call->count; i++)
        if (call->operands[i]->type->kind == TYPE_POINTER)
            arguments[2 * i + 1] = both(analysis, arguments[2 * i], contents_of(analysis, call->operands[i]));
    ARRAY_EACH (i, summary->needs) {
        Need need = summary->needs.items[i];
        need.node = actual[need.node];
        need.location = call->location;
        ARRAY_PUSH(analysis->arena, analysis->needs, need);
    }
    for (uint32_t i = 0; i < call->count; i++)
        if (summary->pointees[i].count)
            write_through(analysis, call->operands[i],
                          gather(analysis, arguments[2 * i], summary->pointees[i], actual));
    return gather(analysis, flow, summary->result, actual);
}

static bool gives_varying_result(const Analysis *analysis, const Expression *call) {
    uint32_t traits = wgsl_builtins[call->operation].traits;
    if (traits & TRAIT_SUBGROUP)
        return analysis->scope != SCOPE_SUBGROUP || !(traits & TRAIT_AGREES);
    if (call->operation == BUILTIN_TEXTURE_LOAD)
        return call->operands[0]->type->access == ACCESS_READ_WRITE;
    return traits & TRAIT_DERIVATIVE || (traits & TRAIT_READS && !(traits & (TRAIT_SYNCHRONIZES | TRAIT_MATRIX)));
}

static Node analyze_builtin(Analysis *analysis, Node flow, const Expression *call) {
    const BuiltinInfo *info = &wgsl_builtins[call->operation];
    bool is_needed = info->traits & (analysis->scope == SCOPE_SUBGROUP ? TRAIT_SUBGROUP | TRAIT_MATRIX
                                                                       : TRAIT_DERIVATIVE | TRAIT_SYNCHRONIZES);
    FilterSeverity severity = is_needed ? call->severity : FILTER_OFF;
    Node result = flow;
    require(analysis, flow, severity, info->name, call->location);
    for (uint32_t i = 0; i < call->count; i++) {
        Node argument = analyze_value(analysis, flow, call->operands[i]);
        if (info->traits & (TRAIT_SYNCHRONIZES | TRAIT_MATRIX) ||
            (info->traits & TRAIT_SUBGROUP && call->signature[i] == 'd'))
            require(analysis, argument, severity, info->name, call->location);
        result = both(analysis, result, argument);
    }
    if (info->traits & TRAIT_AGREES && analysis->scope == SCOPE_SUBGROUP)
        return flow;
    return gives_varying_result(analysis, call) ? NODE_NON_UNIFORM : result;
}

static void require_for_matrix(Analysis *analysis, Node node, const Type *type, FilterSeverity severity,
                               Location location) {
    if (type->holds & HOLDS_SUBGROUP_MATRIX && analysis->scope == SCOPE_SUBGROUP)
        require(analysis, node, severity, spelled(analysis->checker, type), location);
}

static Node analyze_view(Analysis *analysis, Node flow, const Expression *expression) {
    if (expression->phase != PHASE_RUN_TIME)
        return flow;
    const Symbol *symbol = expression->symbol;
    Expression *const *operands = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_NAME:
        if (symbol->kind == SYMBOL_VARIABLE)
            return flow;
        return both(analysis, flow,
                    (symbol->type->kind == TYPE_POINTER ? analysis->addresses : analysis->values)[symbol->id]);
    case EXPRESSION_CALL: return analyze_call(analysis, flow, expression);
    case EXPRESSION_BUILTIN: return analyze_builtin(analysis, flow, expression);
    case EXPRESSION_BINARY:
        if (expression->operation >= TOKEN_AND_AND)
            return analyze_value(analysis, analyze_value(analysis, flow, operands[0]), operands[1]);
        break;
    default: break;
    }
    bool takes_view = expression->space || expression->kind == EXPRESSION_ADDRESS;
    Node node = expression->count ? NODE_UNIFORM : flow;
    for (uint32_t i = 0; i < expression->count; i++)
        node = both(analysis, node, (takes_view && !i ? analyze_view : analyze_value)(analysis, flow, operands[i]));
    if (expression->kind == EXPRESSION_CONSTRUCT)
        require_for_matrix(analysis, node, expression->type, expression->severity, expression->location);
    return node;
}

/* Statements. Each takes the node of the control flow before it, and gives that of the flow after it. */

static Node analyze_statement(Analysis *analysis, Node flow, const Statement *statement);

static Join join_of(Analysis *analysis, SymbolList variables) {
    Join join = {variables, analysis->vertices.count};
    ARRAY_EACH (i, variables)
        new_node(analysis);
    return join;
}

/* For the variables that are declared before `limit`. */
static Join join_for(Analysis *analysis, const Statement *statement, Location limit) {
    SymbolList variables = {0};
    analysis->visit++;
    for (uint32_t i = statement->first_write; i < statement->end_of_writes; i++) {
        Symbol *variable = analysis->checker->program->writes.items[i];
        if (analysis->marks[variable->id] != analysis->visit && variable->location < limit)
            ARRAY_PUSH(analysis->arena, variables, variable);
        analysis->marks[variable->id] = analysis->visit;
    }
    return join_of(analysis, variables);
}

static void arrive_at(Analysis *analysis, Join join) {
    ARRAY_EACH (i, join.variables)
        add_edge(analysis, join.first + i, analysis->values[join.variables.items[i]->id]);
}

static void go_on_from(Analysis *analysis, Join join) {
    ARRAY_EACH (i, join.variables)
        analysis->values[join.variables.items[i]->id] = join.first + i;
}

/* One of the paths from `start` to `end`. It may be empty. */
static Node analyze_branch(Analysis *analysis, Node flow, const Statement *branch, Join start, Join end) {
    go_on_from(analysis, start);
    if (branch)
        flow = analyze_statement(analysis, flow, branch);
    if (!branch || branch->behaviors & BEHAVIOR_NEXT)
        arrive_at(analysis, end);
    return flow;
}

static Node analyze_choice(Analysis *analysis, Node flow, const Statement *statement) {
    Node condition = analyze_value(analysis, flow, statement->expression), after = NODE_UNIFORM;
    Join start = join_for(analysis, statement, statement->location), end = join_of(analysis, start.variables),
         outer = analysis->breaks;
    arrive_at(analysis, start);
    if (statement->kind == STATEMENT_IF) {
        after = analyze_branch(analysis, condition, statement->body, start, end);
        after = both(analysis, after, analyze_branch(analysis, condition, statement->otherwise, start, end));
    } else {
        analysis->breaks = end;
        LIST_EACH (const Statement, clause, statement->body->body)
            after = both(analysis, after, analyze_branch(analysis, condition, clause->body, start, end));
        analysis->breaks = outer;
    }
    go_on_from(analysis, end);
    return statement->behaviors == BEHAVIOR_NEXT ? flow : after;
}

static Node analyze_exit_test(Analysis *analysis, Node flow, const Expression *condition) {
    if (!condition)
        return flow;
    flow = analyze_value(analysis, flow, condition);
    arrive_at(analysis, analysis->breaks);
    return flow;
}

static Node analyze_loop(Analysis *analysis, Node flow, const Statement *loop) {
    Join outer_breaks = analysis->breaks, outer_continues = analysis->continues,
         head = join_for(analysis, loop, loop->body->location);
    Node start = new_node(analysis);
    analysis->breaks = join_of(analysis, head.variables);
    analysis->continues = join_for(analysis, loop, UINT32_MAX); /* The continuing block sees the body's. */
    add_edge(analysis, start, flow);
    arrive_at(analysis, head);
    go_on_from(analysis, head);
    Node end = analyze_statement(analysis, analyze_exit_test(analysis, start, loop->expression), loop->body);
    if (loop->body->behaviors & BEHAVIOR_NEXT)
        arrive_at(analysis, analysis->continues);
    if (loop->body->behaviors & (BEHAVIOR_NEXT | BEHAVIOR_CONTINUE)) {
        go_on_from(analysis, analysis->continues);
        if (loop->otherwise)
            end = analyze_statement(analysis, end, loop->otherwise);
        end = analyze_exit_test(analysis, end, loop->value);
        add_edge(analysis, start, end);
        arrive_at(analysis, head);
    }
    go_on_from(analysis, analysis->breaks);
    analysis->breaks = outer_breaks;
    analysis->continues = outer_continues;
    return loop->behaviors & BEHAVIOR_RETURN ? end : flow;
}

static void analyze_declaration(Analysis *analysis, Node flow, const Symbol *symbol) {
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_LET)
        return;
    if (!symbol->initializer)
        require_for_matrix(analysis, flow, symbol->type, symbol->severity, symbol->location);
    Node value = symbol->initializer ? analyze_value(analysis, flow, symbol->initializer) : flow;
    (symbol->type->kind == TYPE_POINTER ? analysis->addresses : analysis->values)[symbol->id] = value;
}

static void analyze_assignment(Analysis *analysis, Node flow, const Statement *statement) {
    const Expression *target = statement->expression;
    bool is_simple = statement->kind == STATEMENT_ASSIGN;
    Node left = (is_simple ? analyze_view : analyze_value)(analysis, flow, target);
    Node right = analyze_value(analysis, flow, is_simple ? statement->value : statement->value->operands[1]);
    if (target->space == ADDRESS_FUNCTION)
        write_through(analysis, target, both(analysis, left, right));
}

static Node analyze_statement(Analysis *analysis, Node flow, const Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        for (const Statement *inner = statement->body; inner;
             inner = inner->behaviors & BEHAVIOR_NEXT ? inner->next : NULL)
            flow = analyze_statement(analysis, flow, inner);
        break;
    case STATEMENT_DECLARATION: analyze_declaration(analysis, flow, statement->symbol); break;
    case STATEMENT_EVALUATE:
    case STATEMENT_PHONY: analyze_value(analysis, flow, statement->expression); break;
    case STATEMENT_IF:
    case STATEMENT_SWITCH: return analyze_choice(analysis, flow, statement);
    case STATEMENT_LOOP: return analyze_loop(analysis, flow, statement);
    case STATEMENT_BREAK: arrive_at(analysis, analysis->breaks); break;
    case STATEMENT_CONTINUE: arrive_at(analysis, analysis->continues); break;
    case STATEMENT_RETURN:
        if (statement->expression)
            add_edge(analysis, analysis->result, analyze_value(analysis, flow, statement->expression));
        arrive_at(analysis, analysis->returns);
        break;
    case STATEMENT_DISCARD: break;
    default: analyze_assignment(analysis, flow, statement);
    }
    return flow;
}

/* Functions. */

/* The inputs that the node leads to, by way of nodes that this visit has not met yet. */
static NodeList find_inputs(Analysis *analysis, Node from) {
    NodeList inputs = {0};
    ARRAY_PUSH(analysis->arena, analysis->pending, from);
    while (analysis->pending.count) {
        Node node = ARRAY_POP(analysis->pending);
        Vertex *vertex = &analysis->vertices.items[node];
        if (vertex->visit == analysis->visit || node == NODE_UNIFORM)
            continue;
        vertex->visit = analysis->visit;
        if (node < analysis->result)
            ARRAY_PUSH(analysis->arena, inputs, node);
        for (uint32_t edge = vertex->first_edge; edge; edge = analysis->edges.items[edge].next)
            ARRAY_PUSH(analysis->arena, analysis->pending, analysis->edges.items[edge].target);
    }
    return inputs;
}

static void report(const Analysis *analysis, Need need) {
    Context *context = analysis->checker->context;
    const char *message = format_string(analysis->arena,
                                        "'%s' needs uniformity, but may be reached by only some "
                                        "invocations, or with values that differ between them",
                                        need.name);
    if (need.severity == FILTER_ERROR)
        report_error(context, need.origin, "%s", message);
    else
        report_warning(context, WARNING_UNIFORMITY, need.origin, "%s", message);
    if (need.location != need.origin)
        report_note(context, need.location, "it is reached through this call");
}

static void summarize_needs(Analysis *analysis, Summary *summary, FilterSeverity severity) {
    ARRAY_EACH (i, analysis->needs) {
        Need need = analysis->needs.items[i];
        NodeList inputs = need.severity == severity ? find_inputs(analysis, need.node) : (NodeList){0};
        ARRAY_EACH (j, inputs) {
            need.node = inputs.items[j];
            if (need.node == NODE_NON_UNIFORM)
                report(analysis, need);
            else
                ARRAY_PUSH(analysis->arena, summary->needs, need);
        }
    }
}

static Summary *summarize(Analysis *analysis) {
    Summary *summary = NEW(analysis->arena, Summary);
    SymbolList parameters = analysis->function->global->members;
    analysis->visit++;
    for (FilterSeverity severity = FILTER_ERROR; severity < FILTER_OFF; severity++)
        summarize_needs(analysis, summary, severity);
    analysis->visit++;
    summary->result = find_inputs(analysis, analysis->result);
    summary->pointees = NEW_ARRAY(analysis->arena, NodeList, parameters.count);
    ARRAY_EACH (i, parameters) {
        analysis->visit++;
        if (parameters.items[i]->type->space == ADDRESS_FUNCTION && parameters.items[i]->accesses & ACCESS_WRITE)
            summary->pointees[i] = find_inputs(analysis, analysis->returns.first + i);
    }
    return summary;
}

static bool is_uniform_input(const Analysis *analysis, Symbol *const *parameter) {
    Varyings varyings = varyings_of(parameter);
    bool is_compute = find_attribute_of(analysis->function, ATTRIBUTE_COMPUTE), is_uniform = true;
    ARRAY_EACH (i, varyings) {
        const Attribute *builtin = find_attribute_of(varyings.items[i], ATTRIBUTE_BUILTIN);
        switch (builtin ? builtin->number : VALUE_COUNT) {
        case VALUE_WORKGROUP_ID:
        case VALUE_WORKGROUP_INDEX:
        case VALUE_WORKGROUP_COUNT:
        case VALUE_SUBGROUP_COUNT: break;
        case VALUE_SUBGROUP_SIZE: is_uniform &= is_compute || analysis->scope == SCOPE_SUBGROUP; break;
        case VALUE_SUBGROUP_ID: is_uniform &= analysis->scope == SCOPE_SUBGROUP; break;
        default: return false;
        }
    }
    return is_uniform;
}

static void analyze_function(Analysis *analysis, const Symbol *function) {
    SymbolList parameters = function->global->members;
    analysis->function = function;
    analysis->vertices.count = analysis->edges.count = analysis->needs.count = 0;
    ARRAY_PUSH(analysis->arena, analysis->edges, (Edge){0});
    do
        analysis->result = new_node(analysis);
    while (analysis->result < NODE_FIRST_PARAMETER + 2 * parameters.count);
    analysis->returns = join_of(analysis, parameters);
    ARRAY_EACH (i, parameters) {
        uint32_t id = parameters.items[i]->id;
        analysis->addresses[id] = NODE_FIRST_PARAMETER + 2 * i;
        analysis->values[id] = analysis->addresses[id] + (parameters.items[i]->type->kind == TYPE_POINTER);
        if (function->is_entry_point)
            analysis->values[id] = is_uniform_input(analysis, &parameters.items[i]) ? NODE_UNIFORM : NODE_NON_UNIFORM;
    }
    analyze_statement(analysis, NODE_START, function->global->body);
    if (function->global->body->behaviors & BEHAVIOR_NEXT)
        arrive_at(analysis, analysis->returns);
    analysis->summaries[function->id] = summarize(analysis);
}

void wgsl_check_uniformity(Checker *checker, UniformityScope scope) {
    Arena *arena = &checker->context->scratch;
    ArenaMark mark = arena_mark(arena);
    const Program *program = checker->program;
    uint32_t count = program->module.symbol_count;
    Analysis analysis = {.checker = checker,
                         .arena = arena,
                         .scope = scope,
                         .values = NEW_ARRAY(arena, Node, count),
                         .addresses = NEW_ARRAY(arena, Node, count),
                         .marks = NEW_ARRAY(arena, uint32_t, count),
                         .summaries = NEW_ARRAY(arena, Summary *, count)};
    ARRAY_EACH (i, program->order)
        if (program->order.items[i]->kind == SYMBOL_FUNCTION)
            analyze_function(&analysis, program->order.items[i]);
    arena_rewind(arena, mark);
}
