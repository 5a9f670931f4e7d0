/* RDAT's tables of nodes and, from shader model 6.10 on, of the stages that are not for ray tracing. */
#include "target/dxil/container/runtime_tables.h"
#include "target/dxil/records.h"
#include "target/dxil/signature/signature.h"

enum { PROGRAM_ENTRY = 1, WRITES_POSITION = 2, WRITES_DEPTH = 4, RUNS_FOR_EACH_SAMPLE = 8, USES_VIEW_ID = 16 };
enum { LONGEST_ROW = 12 };

#define ROW(writer, section, ...) runtime_row(writer, SECTION_##section, (const uint32_t[LONGEST_ROW]){__VA_ARGS__})

static uint32_t add_node_name(RuntimeWriter *writer, IrNodeName name) {
    return ROW(writer, NODE_NAMES, runtime_string(writer, name.text), name.index);
}

static void add_fact(RuntimeWriter *writer, RuntimeSection section, uint32_t kind, uint32_t value) {
    uint32_t row = runtime_row(writer, section, (const uint32_t[]){kind, value});
    ARRAY_PUSH(writer->arena, writer->list, row);
}

static uint32_t end_facts(RuntimeWriter *writer) {
    uint32_t count = writer->list.count;
    writer->list.count = 0;
    return runtime_list(writer, writer->list.items, count);
}

static uint32_t add_port(RuntimeWriter *writer, const IrPort *source) {
    enum { RECEIVER = 1, MOST_RECORDS, SHARES_LIMIT, SIZE, GRID, ARRAY_SIZE, IS_SPARSE, ALIGNMENT };
    DxilPort port = dxil_describe_port(writer->summary->module, source);
    if (port.flags & NODE_OUTPUT) {
        add_fact(writer, SECTION_PORT_FACTS, RECEIVER, add_node_name(writer, source->receiver));
        add_fact(writer, SECTION_PORT_FACTS, ARRAY_SIZE, source->array_size);
    }
    if (source->most_records)
        add_fact(writer, SECTION_PORT_FACTS, MOST_RECORDS, source->most_records);
    else if (source->shares_limit != IR_UNSTATED)
        add_fact(writer, SECTION_PORT_FACTS, SHARES_LIMIT, (uint32_t)source->shares_limit);
    if (source->is_sparse)
        add_fact(writer, SECTION_PORT_FACTS, IS_SPARSE, true);
    if (port.size)
        add_fact(writer, SECTION_PORT_FACTS, SIZE, port.size);
    if (port.grid_count)
        add_fact(writer, SECTION_PORT_FACTS, GRID,
                 (port.grid_offset & 0xFFFF) | port.grid_count << 16 | port.grid_type << 18);
    if (port.size)
        add_fact(writer, SECTION_PORT_FACTS, ALIGNMENT, port.alignment);
    return ROW(writer, PORTS, port.flags, end_facts(writer));
}

static uint32_t add_ports(RuntimeWriter *writer, const IrPort *ports, uint32_t count) {
    uint32_t *rows = NEW_ARRAY(writer->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        rows[i] = add_port(writer, &ports[i]);
    return runtime_list(writer, rows, count);
}

static uint32_t add_node(RuntimeWriter *writer, const DxilFunction *function) {
    enum { NAME = 1, GROUP_SIZE, SHARES_INPUT, GRID, RECURSION, ROOT_ARGUMENTS, GREATEST_GRID };
    const IrEntryPoint *source = function->entry_point->source;
    const IrNode *node = source->node;
    if (*node->name.text)
        add_fact(writer, SECTION_NODE_FACTS, NAME, add_node_name(writer, node->name));
    add_fact(writer, SECTION_NODE_FACTS, GROUP_SIZE, runtime_list(writer, source->attributes.group_size, 3));
    if (node->root_arguments >= 0)
        add_fact(writer, SECTION_NODE_FACTS, ROOT_ARGUMENTS, (uint32_t)node->root_arguments);
    if (node->shares_input_of.text && *node->shares_input_of.text)
        add_fact(writer, SECTION_NODE_FACTS, SHARES_INPUT, add_node_name(writer, node->shares_input_of));
    if (node->grid[0] && !node->is_grid_a_limit)
        add_fact(writer, SECTION_NODE_FACTS, GRID, runtime_list(writer, node->grid, 3));
    if (node->recursion_depth)
        add_fact(writer, SECTION_NODE_FACTS, RECURSION, node->recursion_depth);
    if (node->is_grid_a_limit)
        add_fact(writer, SECTION_NODE_FACTS, GREATEST_GRID, runtime_list(writer, node->grid, 3));
    uint32_t facts = end_facts(writer), input = add_ports(writer, &node->input, node->input.type != NULL);
    uint32_t outputs = add_ports(writer, node->outputs.items, node->outputs.count);
    return ROW(writer, NODES, node->launch, function->shared_size, facts, outputs, input);
}

static uint32_t add_signature(RuntimeWriter *writer, DxilSignature signature) {
    ARRAY_EACH (i, signature) {
        const DxilElement *element = signature.items[i];
        uint32_t name = runtime_string(writer, element->name);
        uint32_t indices = runtime_list(writer, element->semantic_indices, element->rows);
        uint32_t place = (element->columns - 1) | ((uint32_t)element->start_column & 3) << 2 | element->stream << 4;
        uint32_t row = ROW(writer, ELEMENTS, name, indices,
                           word_of_bytes(element->semantic, element->component_type, element->interpolation,
                                         (uint32_t)element->start_row),
                           word_of_bytes(place, element->used_columns | element->indexed_columns << 4, 0, 0));
        ARRAY_PUSH(writer->arena, writer->list, row);
    }
    return end_facts(writer);
}

static uint32_t flags_of_stage(const DxilEntryPoint *entry_point) {
    Stage stage = entry_point->source->stage;
    uint32_t flags = entry_point->uses_view_id ? USES_VIEW_ID : 0;
    ARRAY_EACH (i, entry_point->signatures[DXIL_OUTPUTS]) {
        DxilSemantic semantic = entry_point->signatures[DXIL_OUTPUTS].items[i]->semantic;
        flags |= semantic == DXIL_SEMANTIC_POSITION && stage != STAGE_HULL ? WRITES_POSITION : 0;
        flags |= dxil_is_depth(semantic) ? WRITES_DEPTH : 0;
    }
    if (stage == STAGE_PIXEL && dxil_runs_for_each_sample(entry_point->signatures[DXIL_INPUTS]))
        flags |= RUNS_FOR_EACH_SAMPLE;
    return flags;
}

/* The zeros are places for masks of dependencies, which the validator leaves empty. */
static uint32_t add_stage(RuntimeWriter *writer, const DxilFunction *function) {
    const DxilEntryPoint *entry_point = function->entry_point;
    const StageAttributes *stated = &entry_point->source->attributes;
    Stage stage = entry_point->source->stage;
    bool has_patch = stage == STAGE_HULL || stage == STAGE_DOMAIN || stage == STAGE_MESH;
    uint32_t inputs = stage < STAGE_COMPUTE ? add_signature(writer, entry_point->signatures[DXIL_INPUTS]) : 0;
    uint32_t outputs =
        stage < STAGE_COMPUTE || has_patch ? add_signature(writer, entry_point->signatures[DXIL_OUTPUTS]) : 0;
    uint32_t patch = has_patch ? add_signature(writer, entry_point->signatures[DXIL_PATCH]) : 0;
    uint32_t size = stage_has_thread_groups(stage) ? runtime_list(writer, stated->group_size, 3) : 0;
    uint32_t topology = dxil_output_topology(stage, stated);
    switch (stage) {
    case STAGE_VERTEX: return ROW(writer, VERTEX, inputs, outputs);
    case STAGE_PIXEL: return ROW(writer, PIXEL, inputs, outputs);
    case STAGE_HULL:
        return ROW(writer, HULL, inputs, outputs, patch,
                   [11] =
                       word_of_bytes(stated->input_control_points, stated->output_vertices, stated->domain, topology));
    case STAGE_DOMAIN:
        return ROW(writer, DOMAIN, inputs, outputs,
                   patch, [9] = word_of_bytes(stated->input_control_points, stated->domain, 0, 0));
    case STAGE_GEOMETRY:
        return ROW(writer, GEOMETRY, inputs, outputs,
                   [6] = word_of_bytes(dxil_input_primitive(stated), topology, stated->output_vertices,
                                       dxil_stream_mask(entry_point)));
    case STAGE_MESH:
        return ROW(writer, MESH, outputs, patch, [6] = size, function->shared_size, 0, entry_point->payload_size,
                   stated->output_vertices | stated->output_primitives << 16, topology);
    case STAGE_AMPLIFICATION: return ROW(writer, AMPLIFICATION, size, function->shared_size, entry_point->payload_size);
    default: return ROW(writer, COMPUTE, size, function->shared_size);
    }
}

uint32_t runtime_describe_shader(RuntimeWriter *writer, const DxilFunction *function, uint32_t *flags) {
    const IrEntryPoint *source = function->entry_point->source;
    if (source->node) {
        *flags |= source->node->is_program_entry ? PROGRAM_ENTRY : 0;
        return add_node(writer, function);
    }
    if (stage_is_ray_tracing(source->stage) || writer->summary->options->shader_model < SHADER_MODEL(6, 10))
        return RUNTIME_NO_REFERENCE;
    *flags |= flags_of_stage(function->entry_point);
    return add_stage(writer, function);
}
