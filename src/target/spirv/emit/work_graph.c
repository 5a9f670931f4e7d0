/* Nodes, as SPV_AMDX_shader_enqueue has them. A port is a type of payload array, and records are a pointer to one. */
#include "ir/work_graph.h"

#include "target/spirv/emit/emitter.h"

#define MODE_WITH_IDS(emitter, ...) \
    PUT(emitter, SECTION_MODES, SpvOpExecutionModeId, function_id(emitter, (emitter)->function), __VA_ARGS__)
#define DECORATE_WITH_ID(emitter, ...) PUT(emitter, SECTION_DECORATIONS, SpvOpDecorateId, __VA_ARGS__)

static Id string_id(Emitter *emitter, const char *text) {
    Id id = new_id(emitter);
    put_with_text(emitter, SECTION_GLOBALS, SpvOpConstantStringAMDX, &id, 1, text);
    return id;
}

/* Whether this is the first time that it is asked. */
static bool is_new(Emitter *emitter, const Layout *record) {
    bool is_known = map_get(&emitter->described_records, (uintptr_t)record);
    map_put(emitter->arena, &emitter->described_records, (uintptr_t)record, emitter);
    return !is_known;
}

static void mark_dispatch_grid(Emitter *emitter, const Layout *layout) {
    if (!layout->members || !is_new(emitter, layout))
        return;
    for (uint32_t i = 0; i < layout->type->count; i++) {
        if (ir_is_dispatch_grid(&layout->type->fields[i]))
            DECORATE_MEMBER(emitter, laid_out_type_id(emitter, layout), i, SpvDecorationPayloadDispatchIndirectAMDX);
        mark_dispatch_grid(emitter, layout->members[i].layout);
    }
}

static Id record_type_id(Emitter *emitter, const IrType *handle) {
    if (!handle->element)
        return declare_anew(emitter, SpvOpTypeStruct, NULL, 0);
    const Layout *layout = pointee_layout(emitter, handle);
    Id id = laid_out_type_id(emitter, layout);
    mark_dispatch_grid(emitter, layout);
    if (handle->count & NODE_TRACKS_SHARING && !map_get(&emitter->described_records, id)) {
        map_put(emitter->arena, &emitter->described_records, id, emitter);
        DECORATE(emitter, id, SpvDecorationTrackFinishWritingAMDX);
    }
    return id;
}

static Id declare_port(Emitter *emitter, const IrPort *port, Id shares_limit) {
    bool is_output = port->type->count & NODE_OUTPUT;
    /* What decorates a type must be declared before it. */
    Id most = u32_id(emitter, port->most_records ? port->most_records : 1);
    Id name = is_output ? string_id(emitter, port->receiver.text) : 0;
    Id base = port->receiver.index ? u32_id(emitter, port->receiver.index) : 0;
    Id size = port->array_size && port->array_size != NODE_UNBOUNDED ? u32_id(emitter, port->array_size) : 0;
    Id id = declare_anew(emitter, SpvOpTypeNodePayloadArrayAMDX, WORDS(record_type_id(emitter, port->type)));
    if (shares_limit)
        DECORATE_WITH_ID(emitter, id, SpvDecorationNodeSharesPayloadLimitsWithAMDX, shares_limit);
    else
        DECORATE_WITH_ID(emitter, id, SpvDecorationNodeMaxPayloadsAMDX, most);
    if (name)
        DECORATE_WITH_ID(emitter, id, SpvDecorationPayloadNodeNameAMDX, name);
    if (base)
        DECORATE_WITH_ID(emitter, id, SpvDecorationPayloadNodeBaseIndexAMDX, base);
    if (size)
        DECORATE_WITH_ID(emitter, id, SpvDecorationPayloadNodeArraySizeAMDX, size);
    if (port->is_sparse)
        DECORATE(emitter, id, SpvDecorationPayloadNodeSparseArrayAMDX);
    return id;
}

/* The output that owns the limit which this one shares, through any others. */
static int32_t owner_of_limit(Emitter *emitter, const IrNode *node, const IrPort *port) {
    int32_t owner = port->shares_limit;
    for (uint32_t steps = 0; node->outputs.items[owner].shares_limit != IR_UNSTATED; steps++) {
        if (steps == node->outputs.count)
            report_fatal(emitter->context, port->location, "these outputs share a limit that none of them has");
        owner = node->outputs.items[owner].shares_limit;
    }
    return owner;
}

static void declare_ports(Emitter *emitter, const IrNode *node) {
    Id *types = emitter->usage.output_types = NEW_ARRAY(emitter->arena, Id, node->outputs.count);
    const IrPort *outputs = node->outputs.items;
    ARRAY_EACH (i, node->outputs)
        if (outputs[i].shares_limit == IR_UNSTATED)
            types[i] = declare_port(emitter, &outputs[i], 0);
    ARRAY_EACH (i, node->outputs)
        if (!types[i])
            types[i] = declare_port(emitter, &outputs[i], types[owner_of_limit(emitter, node, &outputs[i])]);
    if (!node->input.type)
        return;
    Id pointer = pointer_type_id(emitter, SpvStorageClassNodePayloadAMDX, declare_port(emitter, &node->input, 0));
    Id input = emitter->usage.node_input = new_id(emitter);
    PUT(emitter, SECTION_GLOBALS, SpvOpVariable, pointer, input, SpvStorageClassNodePayloadAMDX);
    ARRAY_PUSH(emitter->arena, emitter->usage.interface, input);
    if (node->input.is_coherent && !uses_vulkan_memory_model(emitter))
        DECORATE(emitter, input, SpvDecorationCoherent);
}

void describe_node(Emitter *emitter, const IrNode *node) {
    if (node->launch != LAUNCH_BROADCASTING)
        PUT(emitter, SECTION_MODES, SpvOpExecutionMode, function_id(emitter, emitter->function),
            SpvExecutionModeCoalescingAMDX);
    MODE_WITH_IDS(emitter, SpvExecutionModeShaderIndexAMDX, u32_id(emitter, node->name.index));
    if (node->recursion_depth)
        MODE_WITH_IDS(emitter, SpvExecutionModeMaxNodeRecursionAMDX, u32_id(emitter, node->recursion_depth));
    if (node->shares_input_of.text) {
        Id name = string_id(emitter, node->shares_input_of.text);
        MODE_WITH_IDS(emitter, SpvExecutionModeSharesInputWithAMDX, name, u32_id(emitter, node->shares_input_of.index));
    }
    if (node->grid[0]) {
        Id width = u32_id(emitter, node->grid[0]), height = u32_id(emitter, node->grid[1]),
           depth = u32_id(emitter, node->grid[2]);
        MODE_WITH_IDS(emitter,
                      node->is_grid_a_limit ? SpvExecutionModeMaxNumWorkgroupsAMDX
                                            : SpvExecutionModeStaticNumWorkgroupsAMDX,
                      width, height, depth);
    }
    declare_ports(emitter, node);
}

typedef struct Receiver {
    Id type, index;
} Receiver;

/* Neither a choice between outputs nor one between records gets this far: its type is refused. */
static Receiver receiver_of(Emitter *emitter, const IrValue *output) {
    bool is_element = output->op == IR_NODE_ELEMENT;
    const IrValue *port = is_element ? output->operands[0] : output;
    if (port->op != IR_NODE_PORT)
        report_fatal(emitter->context, emitter->location, "SPIR-V cannot tell which output of the node this is");
    return (Receiver){emitter->usage.output_types[port->immediate],
                      is_element ? operand_id(emitter, output, 1) : u32_id(emitter, 0)};
}

static Id allocate(Emitter *emitter, const IrValue *instruction) {
    Receiver receiver = receiver_of(emitter, instruction->operands[0]);
    Id type = pointer_type_id(emitter, SpvStorageClassNodePayloadAMDX, receiver.type);
    Id scope = u32_id(emitter, instruction->immediate ? SpvScopeInvocation : SpvScopeWorkgroup);
    return COMPUTE(emitter, SpvOpAllocateNodePayloadsAMDX, type, scope, operand_id(emitter, instruction, 1),
                   receiver.index);
}

/* spirv-val takes no type as this operand, so as in DXC's modules a variable of that type stands for it. */
static Id ask_validity(Emitter *emitter, const IrValue *instruction) {
    Receiver receiver = receiver_of(emitter, instruction->operands[0]);
    Id type = pointer_type_id(emitter, SpvStorageClassFunction, receiver.type), variable = new_id(emitter);
    PUT(emitter, SECTION_FUNCTIONS, SpvOpVariable, type, variable, SpvStorageClassFunction);
    return COMPUTE(emitter, SpvOpIsNodePayloadValidAMDX, type_id(emitter, instruction->type), variable, receiver.index);
}

Id emit_node_operation(Emitter *emitter, const IrValue *instruction) {
    switch (instruction->op) {
    case IR_NODE_PORT: return instruction->type->count & NODE_INPUT ? emitter->usage.node_input : 0;
    case IR_NODE_IS_VALID: return ask_validity(emitter, instruction);
    case IR_NODE_ALLOCATE: return allocate(emitter, instruction);
    case IR_NODE_SEND_EMPTY: PERFORM(emitter, SpvOpEnqueueNodePayloadsAMDX, allocate(emitter, instruction)); return 0;
    case IR_NODE_COMPLETE:
        PERFORM(emitter, SpvOpEnqueueNodePayloadsAMDX, operand_id(emitter, instruction, 0));
        return 0;
    case IR_NODE_RECORD_COUNT:
    case IR_NODE_FINISH_SHARING:
        return COMPUTE(emitter,
                       instruction->op == IR_NODE_RECORD_COUNT ? SpvOpNodePayloadArrayLengthAMDX
                                                               : SpvOpFinishWritingNodePayloadAMDX,
                       type_id(emitter, instruction->type), operand_id(emitter, instruction, 0));
    default: return 0; /* An element or a pointer, which its users emit. */
    }
}
