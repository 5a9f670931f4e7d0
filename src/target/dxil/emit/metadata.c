/* The summary as DXIL's named metadata. */
#include "target/dxil/emit/nodes.h"
#include "target/dxil/records.h"

/* clang-format off */
enum {
    TAG_FLAGS, TAG_GEOMETRY, TAG_DOMAIN, TAG_HULL, TAG_GROUP_SIZE, TAG_PAYLOAD_SIZE = 6, TAG_ATTRIBUTE_SIZE, TAG_KIND,
    TAG_MESH, TAG_AMPLIFICATION, TAG_WAVE_SIZE, TAG_LAUNCH = 13, TAG_PROGRAM_ENTRY, TAG_NODE_NAME, TAG_ROOT_ARGUMENTS,
    TAG_SHARED_INPUT, TAG_GRID, TAG_RECURSION, TAG_INPUTS, TAG_OUTPUTS, TAG_GREATEST_GRID, TAG_WAVE_SIZES,
    TAG_SHARED_LIMIT
};
/* clang-format on */
enum { TAG_COMPONENT_TYPE, TAG_STRIDE, TAG_FEEDBACK, TAG_ATOMIC64, TAG_REORDER_COHERENT };
enum { TAG_STREAM, TAG_INDEXED_COLUMNS = 2, TAG_USED_COLUMNS };

/* A list of lists that are all left out is left out too. */
static LlvmNode *list_unless_void(DxEmitter *emitter, LlvmNode *const *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i])
            return llvm_list_node(&emitter->llvm, nodes, count);
    return NULL;
}

static LlvmNode *resource_properties(DxEmitter *emitter, const DxilResource *resource, const IrType *type) {
    Nodes nodes = {0};
    if (type->resource.kind == RESOURCE_TEXTURE)
        PUSH_WORDS(emitter, &nodes, TAG_COMPONENT_TYPE, dx_texel_component(type, resource->global));
    else if (type->resource.kind == RESOURCE_TEXTURE_BUFFER)
        PUSH_WORDS(emitter, &nodes, TAG_COMPONENT_TYPE, DXIL_COMPONENT_U32);
    else if (type->resource.kind == RESOURCE_ACCELERATION_STRUCTURE)
        PUSH_WORDS(emitter, &nodes, TAG_COMPONENT_TYPE, DXIL_COMPONENT_I32);
    else if (type->resource.kind == RESOURCE_STRUCTURED_BUFFER)
        PUSH_WORDS(emitter, &nodes, TAG_STRIDE, dx_buffer_layout(emitter, type, NULL)->stride);
    else if (type->resource.kind == RESOURCE_FEEDBACK_TEXTURE)
        PUSH_WORDS(emitter, &nodes, TAG_FEEDBACK, !!(type->resource.flags & RESOURCE_REGIONS));
    if (resource->has_64_bit_atomics)
        PUSH_WORDS(emitter, &nodes, TAG_ATOMIC64, true);
    if (dxil_coherence_of(resource->global, emitter->summary->options) == BINDING_REORDER_COHERENT)
        push_tagged(emitter, &nodes, TAG_REORDER_COHERENT, sized(emitter, emitter->i1, true));
    return list(emitter, nodes);
}

static LlvmNode *resource_node(DxEmitter *emitter, const DxilResource *resource, LlvmNode *no_name) {
    const IrGlobal *global = resource->global;
    const IrType *type = ir_type_without_arrays(global->field.type);
    Nodes nodes = {0};
    push_tagged(emitter, &nodes, resource->id,
                llvm_constant_node(&emitter->llvm, dx_resource_symbol(emitter, resource)));
    bool has_name = emitter->is_library || emitter->reflected_types;
    push(emitter, &nodes, has_name ? string_node(emitter, global->field.name->text) : no_name);
    PUSH_WORDS(emitter, &nodes, resource->space, resource->first, resource->count);
    if (resource->class == DXIL_SRV) {
        PUSH_WORDS(emitter, &nodes, resource->kind, 0);
    } else if (resource->class == DXIL_UAV) {
        push_tagged(
            emitter, &nodes, resource->kind,
            sized(emitter, emitter->i1, dxil_coherence_of(global, emitter->summary->options) == BINDING_COHERENT));
        push(emitter, &nodes, sized(emitter, emitter->i1, resource->has_counter));
        push(emitter, &nodes, sized(emitter, emitter->i1, !!(type->resource.flags & RESOURCE_RASTERIZER_ORDERED)));
    } else if (resource->class == DXIL_CBV) {
        PUSH_WORDS(emitter, &nodes, dx_buffer_layout(emitter, type, global)->size);
    } else {
        PUSH_WORDS(emitter, &nodes, !!(type->resource.flags & RESOURCE_COMPARISON));
    }
    push(emitter, &nodes, resource_properties(emitter, resource, type));
    return list(emitter, nodes);
}

static LlvmNode *resources_node(DxEmitter *emitter, LlvmNode *no_name) {
    LlvmNode *classes[DXIL_CLASS_COUNT];
    for (DxilResourceClass class = 0; class < DXIL_CLASS_COUNT; class ++) {
        Nodes nodes = {0};
        ARRAY_EACH (i, emitter->summary->resources[class])
            push(emitter, &nodes, resource_node(emitter, emitter->summary->resources[class].items[i], no_name));
        classes[class] = list(emitter, nodes);
    }
    return list_unless_void(emitter, classes, DXIL_CLASS_COUNT);
}

static LlvmNode *element_node(DxEmitter *emitter, const DxilElement *element) {
    Nodes nodes = {0}, properties = {0};
    push_tagged(emitter, &nodes, element->id, llvm_string_node(&emitter->llvm, element->name));
    push(emitter, &nodes, sized(emitter, emitter->i8, element->component_type));
    push(emitter, &nodes, sized(emitter, emitter->i8, element->semantic));
    push(emitter, &nodes, words(emitter, element->semantic_indices, element->rows));
    push(emitter, &nodes, sized(emitter, emitter->i8, element->interpolation));
    push_tagged(emitter, &nodes, element->rows, sized(emitter, emitter->i8, element->columns));
    push_tagged(emitter, &nodes, (uint32_t)element->start_row,
                sized(emitter, emitter->i8, (uint8_t)element->start_column));
    if (element->stream)
        PUSH_WORDS(emitter, &properties, TAG_STREAM, element->stream);
    if (element->indexed_columns)
        PUSH_WORDS(emitter, &properties, TAG_INDEXED_COLUMNS, element->indexed_columns);
    if (element->used_columns)
        PUSH_WORDS(emitter, &properties, TAG_USED_COLUMNS, element->used_columns);
    push(emitter, &nodes, list(emitter, properties));
    return list(emitter, nodes);
}

static LlvmNode *signatures_node(DxEmitter *emitter, const DxilEntryPoint *entry_point) {
    LlvmNode *signatures[DXIL_SIGNATURE_COUNT];
    for (DxilSignatureKind kind = 0; kind < DXIL_SIGNATURE_COUNT; kind++) {
        Nodes nodes = {0};
        ARRAY_EACH (i, entry_point->signatures[kind])
            push(emitter, &nodes, element_node(emitter, entry_point->signatures[kind].items[i]));
        signatures[kind] = list(emitter, nodes);
    }
    return list_unless_void(emitter, signatures, DXIL_SIGNATURE_COUNT);
}

static LlvmNode *function_node(DxEmitter *emitter, const IrFunction *function) {
    return llvm_constant_node(&emitter->llvm, emitter->functions[function->id]->value);
}

/* The IR numbers domains and partitionings as DXIL does. */
static LlvmNode *stage_state(DxEmitter *emitter, const DxilEntryPoint *entry_point) {
    const StageAttributes *attributes = &entry_point->source->attributes;
    Stage stage = entry_point->source->stage;
    Nodes nodes = {0};
    if (stage == STAGE_COMPUTE || stage == STAGE_NODE)
        return words(emitter, attributes->group_size, 3);
    if (stage == STAGE_GEOMETRY) {
        PUSH_WORDS(emitter, &nodes, dxil_input_primitive(attributes), attributes->output_vertices,
                   dxil_stream_mask(entry_point), dxil_output_topology(stage, attributes),
                   attributes->instances ? attributes->instances : 1);
    } else if (stage == STAGE_DOMAIN) {
        PUSH_WORDS(emitter, &nodes, attributes->domain, attributes->input_control_points);
    } else if (stage == STAGE_HULL) {
        double greatest = attributes->maximum_tessellation > 0 ? attributes->maximum_tessellation : 64;
        push(emitter, &nodes, function_node(emitter, entry_point->source->patch_function));
        PUSH_WORDS(emitter, &nodes, attributes->input_control_points, attributes->output_vertices, attributes->domain,
                   attributes->partitioning, dxil_output_topology(stage, attributes));
        push(emitter, &nodes, sized(emitter, emitter->f32, number_from_double(SCALAR_F32, greatest)));
    } else {
        push(emitter, &nodes, words(emitter, attributes->group_size, 3));
        if (stage == STAGE_MESH)
            PUSH_WORDS(emitter, &nodes, attributes->output_vertices, attributes->output_primitives,
                       dxil_output_topology(stage, attributes));
        PUSH_WORDS(emitter, &nodes, entry_point->payload_size);
    }
    return list(emitter, nodes);
}

static LlvmNode *node_name(DxEmitter *emitter, IrNodeName name) {
    return llvm_list_node(&emitter->llvm,
                          LLVM_LIST(LlvmNode, llvm_string_node(&emitter->llvm, name.text), word(emitter, name.index)));
}

static LlvmNode *record_node(DxEmitter *emitter, DxilPort port) {
    enum { SIZE, GRID, ALIGNMENT };
    Nodes nodes = {0};
    PUSH_WORDS(emitter, &nodes, SIZE, port.size);
    if (port.grid_count)
        push_tagged(emitter, &nodes, GRID,
                    words(emitter, (uint32_t[]){port.grid_offset, port.grid_type, port.grid_count}, 3));
    PUSH_WORDS(emitter, &nodes, ALIGNMENT, port.alignment);
    return list(emitter, nodes);
}

static LlvmNode *port_node(DxEmitter *emitter, const IrPort *source) {
    enum { RECEIVER, FLAGS, RECORD, MOST_RECORDS, SHARES_LIMIT, ARRAY_SIZE, IS_SPARSE };
    DxilPort port = dxil_describe_port(emitter->module, source);
    Nodes nodes = {0};
    PUSH_WORDS(emitter, &nodes, FLAGS, port.flags);
    if (port.size)
        push_tagged(emitter, &nodes, RECORD, record_node(emitter, port));
    if (source->most_records || port.flags & NODE_OUTPUT)
        PUSH_WORDS(emitter, &nodes, MOST_RECORDS, source->most_records);
    if (source->array_size)
        PUSH_WORDS(emitter, &nodes, ARRAY_SIZE, source->array_size);
    if (source->shares_limit != IR_UNSTATED)
        PUSH_WORDS(emitter, &nodes, SHARES_LIMIT, (uint32_t)source->shares_limit);
    if (source->is_sparse)
        push_tagged(emitter, &nodes, IS_SPARSE, sized(emitter, emitter->i1, true));
    if (port.flags & NODE_OUTPUT)
        push_tagged(emitter, &nodes, RECEIVER, node_name(emitter, source->receiver));
    return list(emitter, nodes);
}

static void push_ports(DxEmitter *emitter, Nodes *nodes, uint32_t tag, const IrPort *ports, uint32_t count) {
    Nodes described = {0};
    for (uint32_t i = 0; i < count; i++)
        push(emitter, &described, port_node(emitter, &ports[i]));
    if (count)
        push_tagged(emitter, nodes, tag, list(emitter, described));
}

static void push_node_state(DxEmitter *emitter, Nodes *nodes, const IrNode *node) {
    PUSH_WORDS(emitter, nodes, TAG_LAUNCH, node->launch);
    if (node->is_program_entry)
        push_tagged(emitter, nodes, TAG_PROGRAM_ENTRY, sized(emitter, emitter->i1, true));
    push_tagged(emitter, nodes, TAG_NODE_NAME, node_name(emitter, node->name));
    PUSH_WORDS(emitter, nodes, TAG_ROOT_ARGUMENTS, (uint32_t)node->root_arguments);
    if (node->shares_input_of.text)
        push_tagged(emitter, nodes, TAG_SHARED_INPUT, node_name(emitter, node->shares_input_of));
    if (node->grid[0])
        push_tagged(emitter, nodes, node->is_grid_a_limit ? TAG_GREATEST_GRID : TAG_GRID,
                    words(emitter, node->grid, 3));
    if (node->recursion_depth)
        PUSH_WORDS(emitter, nodes, TAG_RECURSION, node->recursion_depth);
    push_ports(emitter, nodes, TAG_INPUTS, &node->input, node->input.type != NULL);
    push_ports(emitter, nodes, TAG_OUTPUTS, node->outputs.items, node->outputs.count);
}

static Nodes start_properties(DxEmitter *emitter, uint64_t flags) {
    Nodes nodes = {0};
    if (flags)
        push_tagged(emitter, &nodes, TAG_FLAGS, sized(emitter, emitter->i64, flags));
    return nodes;
}

static LlvmNode *entry_properties(DxEmitter *emitter, const DxilEntryPoint *entry_point) {
    static const uint8_t state_tags[STAGE_COUNT] = {
        [STAGE_GEOMETRY] = TAG_GEOMETRY,  [STAGE_HULL] = TAG_HULL, [STAGE_DOMAIN] = TAG_DOMAIN,
        [STAGE_COMPUTE] = TAG_GROUP_SIZE, [STAGE_MESH] = TAG_MESH, [STAGE_AMPLIFICATION] = TAG_AMPLIFICATION,
        [STAGE_NODE] = TAG_GROUP_SIZE};
    const StageAttributes *attributes = &entry_point->source->attributes;
    Stage stage = entry_point->source->stage;
    uint64_t flags = attributes->flags & STAGE_EARLY_DEPTH_STENCIL ? FLAG(EARLY_DEPTH_STENCIL) : 0;
    Nodes nodes = start_properties(emitter, emitter->is_library ? flags : flags | emitter->summary->shader_flags);
    if (emitter->is_library)
        PUSH_WORDS(emitter, &nodes, TAG_KIND, dxil_shader_kind(stage));
    if (stage == STAGE_NODE)
        push_node_state(emitter, &nodes, entry_point->source->node);
    if (state_tags[stage])
        push_tagged(emitter, &nodes, state_tags[stage], stage_state(emitter, entry_point));
    if (attributes->has_shared_limit && emitter->model >= 10 && stage_has_thread_groups(stage))
        PUSH_WORDS(emitter, &nodes, TAG_SHARED_LIMIT, attributes->shared_limit);
    if (attributes->wave_size[0]) {
        bool is_range = attributes->wave_size[1] > attributes->wave_size[0];
        uint32_t sizes[] = {attributes->wave_size[0], is_range * attributes->wave_size[1],
                            is_range * attributes->wave_size[2]};
        push_tagged(emitter, &nodes, emitter->model >= 8 ? TAG_WAVE_SIZES : TAG_WAVE_SIZE,
                    words(emitter, sizes, emitter->model >= 8 ? 3 : 1));
    }
    if (stage >= STAGE_ANY_HIT && stage <= STAGE_CALLABLE)
        PUSH_WORDS(emitter, &nodes, TAG_PAYLOAD_SIZE, entry_point->payload_size);
    if (stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT)
        PUSH_WORDS(emitter, &nodes, TAG_ATTRIBUTE_SIZE, entry_point->attribute_size);
    return list(emitter, nodes);
}

static LlvmNode *entry_node(DxEmitter *emitter, const DxilEntryPoint *entry_point, LlvmNode *resources) {
    const IrFunction *function = entry_point->source->function;
    Nodes nodes = {0};
    push(emitter, &nodes, function_node(emitter, function));
    push(emitter, &nodes, llvm_string_node(&emitter->llvm, emitter->functions[function->id]->name));
    push(emitter, &nodes, signatures_node(emitter, entry_point));
    push(emitter, &nodes, resources);
    push(emitter, &nodes, entry_properties(emitter, entry_point));
    return list(emitter, nodes);
}

static LlvmNode *dependencies_node(DxEmitter *emitter, DxilWords dependencies) {
    LlvmValue **members = NEW_ARRAY(emitter->arena, LlvmValue *, dependencies.count);
    bool says_anything = false;
    ARRAY_EACH (i, dependencies) {
        members[i] = dx_i32(emitter, dependencies.items[i]);
        says_anything |= dependencies.items[i] != 0;
    }
    if (!says_anything)
        return NULL;
    LlvmType *type = llvm_type(&emitter->llvm, LLVM_ARRAY, dependencies.count, emitter->i32);
    LlvmValue *array = llvm_constant(&emitter->llvm, LLVM_AGGREGATE, type, members, dependencies.count);
    return llvm_list_node(&emitter->llvm, LLVM_LIST(LlvmNode, llvm_constant_node(&emitter->llvm, array)));
}

/* A linker wants an annotation of each function's result and parameters. Ours say only which way those go. */
static LlvmNode *annotations_node(DxEmitter *emitter) {
    enum { OF_FUNCTIONS = 1 };
    enum { IN, OUT, IN_OUT };
    LlvmModule *llvm = &emitter->llvm;
    LlvmNode *empty = llvm_list_node(llvm, NULL, 0);
    Nodes nodes = {0};
    PUSH_WORDS(emitter, &nodes, OF_FUNCTIONS);
    for (uint32_t id = 0; id < emitter->module->function_count; id++) {
        const LlvmGlobal *function = emitter->functions[id];
        if (!function)
            continue;
        const LlvmType *signature = llvm_pointee(function->value);
        Nodes parameters = {0};
        for (uint32_t i = 0; i < signature->member_count; i++) {
            LlvmNode *direction = word(emitter, !i ? OUT : signature->members[i]->kind == LLVM_POINTER ? IN_OUT : IN);
            push(emitter, &parameters, llvm_list_node(llvm, LLVM_LIST(LlvmNode, direction, empty, empty)));
        }
        push(emitter, &nodes, llvm_constant_node(llvm, function->value));
        push(emitter, &nodes, list(emitter, parameters));
    }
    return nodes.count > 1 ? list(emitter, nodes) : NULL;
}

void dx_emit_metadata(DxEmitter *emitter) {
    const DxilSummary *summary = emitter->summary;
    LlvmModule *llvm = &emitter->llvm;
    Nodes model = {0}, entries = {0};
    name_node(emitter, "dx.version", words(emitter, (uint32_t[]){1, emitter->model}, 2));
    name_node(emitter, "dx.valver", words(emitter, (uint32_t[]){1, dxil_validator_minor(summary->options)}, 2));
    push(emitter, &model, llvm_string_node(llvm, emitter->is_library ? "lib" : stage_profile_prefix(emitter->stage)));
    PUSH_WORDS(emitter, &model, 6, emitter->model);
    name_node(emitter, "dx.shaderModel", list(emitter, model));
    LlvmNode *no_name = llvm_string_node(llvm, ""), *resources = resources_node(emitter, no_name);
    name_node(emitter, "dx.resources", resources);
    if (emitter->is_library) {
        name_node(emitter, "dx.typeAnnotations", annotations_node(emitter));
        LlvmNode *properties = list(emitter, start_properties(emitter, summary->shader_flags));
        push(emitter, &entries, llvm_list_node(llvm, LLVM_LIST(LlvmNode, NULL, no_name, NULL, resources, properties)));
    } else {
        name_node(emitter, "dx.viewIdState", dependencies_node(emitter, summary->entry_points.items[0].dependencies));
    }
    ARRAY_EACH (i, summary->entry_points)
        push(emitter, &entries,
             entry_node(emitter, &summary->entry_points.items[i], emitter->is_library ? NULL : resources));
    dx_emit_payload_qualifiers(emitter);
    if (emitter->matrix_types.count)
        llvm_name_nodes(llvm, "dx.targetTypes", emitter->matrix_types.items, emitter->matrix_types.count);
    llvm_name_nodes(llvm, "dx.entryPoints", entries.items, entries.count);
}
