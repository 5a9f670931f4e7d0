/* Work graphs: the types of records and outputs, and the rules for a node's attributes and parameters. */
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/intrinsic.h"

static const char *const launch_names[] = {
    [LAUNCH_BROADCASTING] = "broadcasting", [LAUNCH_COALESCING] = "coalescing", [LAUNCH_THREAD] = "thread"};

/* Types and their methods. */

const Type *instantiate_node_type(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    if (!name->arguments || name->arguments->next)
        return FAIL(checker, name->location, "'%s' takes one template argument, the type of its records", builtin->name)
            ->type;
    const Type *record = resolve_type(checker, name->arguments).type;
    Location location = name->arguments->location;
    if (record->kind == TYPE_ERROR || !require_complete(checker, record, location))
        return error_type(checker);
    if (record->kind != TYPE_STRUCT)
        return FAIL(checker, location, "a record must be a struct, not '%s'", name_of(checker, record))->type;
    if (!require_plain_data(checker, record, location, "a record"))
        return error_type(checker);
    if (!record->leaf_count)
        return FAIL(checker, location, "a record cannot be empty; use EmptyNodeInput or EmptyNodeOutput")->type;
    return type_object(checker->types, builtin, record, 0, ORDER_NONE);
}

Expression *subscript_node(Checker *checker, Expression *object, Expression *index, Location location) {
    Call call = {operator_name(checker->context, TOKEN_LEFT_BRACKET), location, NULL, object, &index, 1};
    const Intrinsic *first = find_method(checker, object->type, call.name);
    IntrinsicMatch match = first ? match_intrinsic(checker, first, &call) : (IntrinsicMatch){0};
    return match.row ? call_intrinsic(checker, &match, &call) : NULL;
}

static Expression *record_of(Checker *checker, const Expression *call) {
    Expression *records = call->operands[0];
    Expression *index = call->count > 1
                            ? call->operands[1]
                            : new_literal(checker, type_scalar(checker->types, COMPONENT_UINT), 0, call->location);
    Expression *record = new_binary(checker, EXPRESSION_CONTENT, call->type, call->location, records, index);
    bool is_constant = records->kind == EXPRESSION_VARIABLE && records->symbol->modifiers & MODIFIER(CONST);
    record->is_writable = records->type->object->node_flags & NODE_WRITABLE && !is_constant;
    return record;
}

static const Type *related_type(Checker *checker, const Type *object, const char *name) {
    return type_object(checker->types, builtin_type_named(name), object->element, 0, ORDER_NONE);
}

Expression *finish_node_call(Checker *checker, Expression *call) {
    const Type *object = call->operands[0]->type;
    switch (call->intrinsic->op) {
    case IR_NODE_RECORD: return record_of(checker, call);
    case IR_NODE_ELEMENT:
        call->type = related_type(checker, object, object->element ? "NodeOutput" : "EmptyNodeOutput");
        return call;
    case IR_NODE_ALLOCATE:
        call->type = related_type(checker, object,
                                  call->intrinsic->immediate ? "ThreadNodeOutputRecords" : "GroupNodeOutputRecords");
        return call;
    case IR_NODE_FINISH_SHARING:
        if (!find_attribute(object->element->symbol->attributes, ATTRIBUTE_NODE_TRACK_SHARING))
            return FAIL(checker, call->location, "'%s' needs a record whose struct has [NodeTrackRWInputSharing]",
                        call->intrinsic->name);
        return call;
    default: return call;
    }
}

/* Nodes. */

typedef struct NodeChecker {
    Checker *checker;
    const Symbol *function;
    NodeLaunch launch;
    const Symbol *input;
    const Symbol *grid_field; /* Of the record that was searched last. */
    bool has_input_grid;
} NodeChecker;

static uint32_t node_flags_of(const Symbol *parameter) {
    return type_is_object(parameter->type, BUILTIN_NODE) ? parameter->type->object->node_flags : 0;
}

static bool is_node_output(const Symbol *parameter) {
    return (node_flags_of(parameter) & (NODE_OUTPUT | NODE_GRANULARITY)) == NODE_OUTPUT;
}

NodeLaunch node_launch_of(const Symbol *function) {
    const Attribute *attribute = find_attribute(function->attributes, ATTRIBUTE_NODE_LAUNCH);
    NodeLaunch launch = attribute ? LAUNCH_THREAD : LAUNCH_BROADCASTING;
    while (attribute && launch && !equal_ignoring_case(launch_names[launch], attribute->text->text))
        launch--;
    return launch;
}

int32_t node_output_named(const Symbol *function, const Attribute *sharing) {
    const Syntax *name = sharing->arguments;
    int32_t place = 0;
    for (uint32_t i = 0; name && name->kind == SYNTAX_NAME && i < function->function->parameters.count; i++) {
        const Symbol *parameter = function->function->parameters.items[i];
        if (is_node_output(parameter) && parameter->name == name->name && !name->next)
            return place;
        place += is_node_output(parameter);
    }
    return IR_UNSTATED;
}

static void refuse_attribute(const NodeChecker *node, const Attribute *attribute, const char *fault) {
    if (fault)
        report_error(node->checker->context, attribute->location, "the attribute '%s' %s",
                     attribute_name(attribute->kind), fault);
}

static const char *grid_fault(const NodeChecker *node, const Attribute *grid) {
    enum { MOST_IN_DIMENSION = 0xFFFF, MOST_GROUPS = 0xFFFFFF };
    if (node->launch != LAUNCH_BROADCASTING)
        return "is only for broadcasting nodes";
    for (uint32_t i = 0; i < 3; i++)
        if (grid->numbers[i] < 1 || grid->numbers[i] > MOST_IN_DIMENSION)
            return "takes sizes from 1 to 65535";
    if ((uint64_t)grid->numbers[0] * grid->numbers[1] * grid->numbers[2] > MOST_GROUPS)
        return "cannot launch more than 16777215 groups";
    return grid->kind == ATTRIBUTE_NODE_MAXIMUM_GRID && find_attribute(node->function->attributes, ATTRIBUTE_NODE_GRID)
               ? "conflicts with 'NodeDispatchGrid'"
               : NULL;
}

static const char *node_attribute_fault(const NodeChecker *node, const Attribute *attribute) {
    enum { DEEPEST_RECURSION = 32 };
    const uint32_t *numbers = attribute->numbers;
    switch (attribute->kind) {
    case ATTRIBUTE_NODE_GRID:
    case ATTRIBUTE_NODE_MAXIMUM_GRID: return grid_fault(node, attribute);
    case ATTRIBUTE_NODE_RECURSION: return numbers[0] > DEEPEST_RECURSION ? "cannot exceed 32" : NULL;
    case ATTRIBUTE_NUMTHREADS:
        return node->launch == LAUNCH_THREAD && (numbers[0] != 1 || numbers[1] != 1 || numbers[2] != 1)
                   ? "of a thread node can only be (1, 1, 1)"
                   : NULL;
    default: return NULL;
    }
}

static bool can_hold_grid(const Type *type) {
    const Type *element = type->kind == TYPE_ARRAY ? type->element : type;
    return (element->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR) && type->leaf_count <= 3 &&
           (element->component == COMPONENT_UINT || element->component == COMPONENT_UINT16);
}

static void find_grid_field(NodeChecker *node, const Type *record) {
    ARRAY_EACH (i, record->fields) {
        const Symbol *field = record->fields.items[i];
        const Name *semantic = field->declaration ? field->declaration->annotations->semantic : NULL;
        if (!semantic || !equal_ignoring_case(semantic->text, "SV_DispatchGrid")) {
            find_grid_field(node, field->type);
            continue;
        }
        if (node->grid_field)
            report_error(node->checker->context, field->location, "a record can have only one SV_DispatchGrid");
        else if (!can_hold_grid(field->type))
            report_error(node->checker->context, field->location,
                         "SV_DispatchGrid holds up to three of 'uint' or 'uint16_t', not '%s'",
                         name_of(node->checker, field->type));
        node->grid_field = field;
    }
}

static const char *output_attribute_fault(const NodeChecker *node, const Symbol *output, const Attribute *attribute) {
    bool is_array = node_flags_of(output) & NODE_ARRAY;
    if (attribute->kind == ATTRIBUTE_NODE_SHARED_RECORDS) {
        if (find_attribute(output->attributes, ATTRIBUTE_NODE_MAXIMUM_RECORDS))
            return "conflicts with 'MaxRecords'";
        if (node_output_named(node->function, attribute) == IR_UNSTATED || attribute->arguments->name == output->name)
            return "must name another output of this node";
    } else if (attribute->kind == ATTRIBUTE_NODE_ARRAY_SIZE || attribute->kind == ATTRIBUTE_NODE_UNBOUNDED) {
        if (!is_array)
            return "is only for a NodeOutputArray or an EmptyNodeOutputArray";
        if (attribute->count && attribute->numbers[0] != NODE_UNBOUNDED &&
            find_attribute(output->attributes, ATTRIBUTE_NODE_UNBOUNDED))
            return "conflicts with 'UnboundedSparseNodes'";
    }
    return NULL;
}

static const char *parameter_attribute_fault(const NodeChecker *node, const Symbol *parameter,
                                             const Attribute *attribute) {
    if (attribute->kind < ATTRIBUTE_NODE_MAXIMUM_RECORDS || attribute->kind > ATTRIBUTE_NODE_UNBOUNDED)
        return NULL;
    if (is_node_output(parameter))
        return output_attribute_fault(node, parameter, attribute);
    if (attribute->kind != ATTRIBUTE_NODE_MAXIMUM_RECORDS)
        return "is only for a node's outputs";
    return node_flags_of(parameter) & NODE_INPUT && node->launch == LAUNCH_COALESCING
               ? NULL
               : "is only for a node's outputs, and for the input of a coalescing node";
}

static void check_input(NodeChecker *node, const Symbol *input) {
    static const char *const wanted[] = {[LAUNCH_BROADCASTING] = "DispatchNodeInputRecord or RWDispatchNodeInputRecord",
                                         [LAUNCH_COALESCING] =
                                             "GroupNodeInputRecords, RWGroupNodeInputRecords or EmptyNodeInput",
                                         [LAUNCH_THREAD] = "ThreadNodeInputRecord or RWThreadNodeInputRecord"};
    Context *context = node->checker->context;
    uint32_t flags = node_flags_of(input), granularity = flags & NODE_GRANULARITY;
    NodeLaunch launch = granularity == NODE_PER_DISPATCH ? LAUNCH_BROADCASTING
                        : granularity == NODE_PER_THREAD ? LAUNCH_THREAD
                                                         : LAUNCH_COALESCING;
    const Type *record = input->type->element;
    if (launch != node->launch)
        report_error(context, input->location, "the input of a %s node is a %s", launch_names[node->launch],
                     wanted[node->launch]);
    else if (node->input)
        report_error(context, input->location, "a node can have only one input");
    else if (record && find_attribute(record->symbol->attributes, ATTRIBUTE_NODE_TRACK_SHARING) &&
             (launch != LAUNCH_BROADCASTING || !(flags & NODE_WRITABLE)))
        report_error(context, input->location,
                     "a record with [NodeTrackRWInputSharing] must come in an RWDispatchNodeInputRecord");
    node->input = input;
    node->has_input_grid = node->grid_field != NULL;
}

/* A thread node has no group, and a coalescing one no grid. */
static void check_thread_id(const NodeChecker *node, const Symbol *parameter) {
    const Name *semantic = parameter->declaration->annotations->semantic;
    bool is_in_group = semantic && (equal_ignoring_case(semantic->text, "SV_GroupIndex") ||
                                    equal_ignoring_case(semantic->text, "SV_GroupThreadID"));
    if (semantic && node->launch != LAUNCH_BROADCASTING && (node->launch == LAUNCH_THREAD || !is_in_group))
        report_error(node->checker->context, parameter->location, "a %s node cannot take '%s'",
                     launch_names[node->launch], semantic->text);
    ARRAY_EACH (i, parameter->type->fields)
        if (parameter->type->fields.items[i]->declaration)
            check_thread_id(node, parameter->type->fields.items[i]);
}

static void check_node_parameter(NodeChecker *node, const Symbol *parameter) {
    uint32_t flags = node_flags_of(parameter);
    node->grid_field = NULL;
    if (flags && parameter->type->element)
        find_grid_field(node, parameter->type->element);
    if (flags & NODE_INPUT)
        check_input(node, parameter);
    else if (flags && !is_node_output(parameter))
        report_error(node->checker->context, parameter->location, "a node gets output records only from a NodeOutput");
    else if (!flags)
        check_thread_id(node, parameter);
    LIST_EACH (const Attribute, attribute, parameter->attributes)
        refuse_attribute(node, attribute, parameter_attribute_fault(node, parameter, attribute));
}

/* What a node of its launch must have and this one lacks, or NULL. */
static const char *missing_part(const NodeChecker *node) {
    enum { MOST_THREADS = 1024 };
    const Attribute *attributes = node->function->attributes, *size = find_attribute(attributes, ATTRIBUTE_NUMTHREADS);
    uint64_t plane = size ? (uint64_t)size->numbers[0] * size->numbers[1] : 0;
    if (node->launch != LAUNCH_THREAD &&
        (!plane || plane > MOST_THREADS || !size->numbers[2] || plane * size->numbers[2] > MOST_THREADS))
        return "the attribute 'numthreads', with 1 to 1024 threads";
    if (node->launch != LAUNCH_BROADCASTING)
        return NULL;
    if (find_attribute(attributes, ATTRIBUTE_NODE_MAXIMUM_GRID))
        return node->has_input_grid ? NULL : "an input record with an SV_DispatchGrid, as it has 'NodeMaxDispatchGrid'";
    return find_attribute(attributes, ATTRIBUTE_NODE_GRID)
               ? NULL
               : "the attribute 'NodeDispatchGrid' or 'NodeMaxDispatchGrid'";
}

static void check_node(NodeChecker *node, const Attribute *mark) {
    const Options *options = node->checker->options;
    const Symbol *function = node->function;
    if (options->stage && options->stage != STAGE_NODE) {
        refuse_attribute(node, mark, "makes this a node, which needs a lib profile");
        return;
    }
    if (!node->launch) {
        refuse_attribute(node, find_attribute(function->attributes, ATTRIBUTE_NODE_LAUNCH),
                         "takes \"broadcasting\", \"coalescing\" or \"thread\"");
        return;
    }
    if (options->shader_model < SHADER_MODEL(6, 8))
        refuse_attribute(node, mark, "makes this a node, which needs shader model 6.8");
    LIST_EACH (const Attribute, attribute, function->attributes)
        refuse_attribute(node, attribute, node_attribute_fault(node, attribute));
    ARRAY_EACH (i, function->function->parameters)
        check_node_parameter(node, function->function->parameters.items[i]);
    const char *missing = missing_part(node);
    if (missing)
        report_error(node->checker->context, function->location, "a %s node needs %s", launch_names[node->launch],
                     missing);
}

void check_node_function(Checker *checker, const Symbol *function) {
    const char *entry = checker->options->entry;
    const Attribute *mark = find_attribute(function->attributes, ATTRIBUTE_SHADER);
    NodeChecker node = {.checker = checker, .function = function, .launch = node_launch_of(function)};
    bool is_compiled = entry ? strcmp(entry, function->name->text) == 0 : mark != NULL;
    if (mark && stage_named(mark->text->text) == STAGE_NODE) {
        if (is_compiled)
            check_node(&node, mark);
        return;
    }
    if (!mark && !is_compiled)
        return;
    LIST_EACH (const Attribute, attribute, function->attributes)
        if (attribute->kind >= ATTRIBUTE_NODE_LAUNCH && attribute->kind <= ATTRIBUTE_NODE_RECURSION)
            refuse_attribute(&node, attribute, "is only for a function with [shader(\"node\")]");
}
