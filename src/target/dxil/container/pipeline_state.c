/* PSV0: facts about the stage, its resources, its signatures' elements and their dependencies. */
#include "layout/registers.h"
#include "target/dxil/container/parts.h"
#include "target/dxil/signature/signature.h"

enum { RESOURCE_SIZE = 24, ELEMENT_SIZE = 16 };

typedef struct Tables {
    Text strings, elements;
    DxilWords indices;
} Tables;

static bool has_element(DxilSignature signature, DxilSemantic first, DxilSemantic last) {
    ARRAY_EACH (i, signature)
        if (signature.items[i]->semantic >= first && signature.items[i]->semantic <= last)
            return true;
    return false;
}

/* Four words, whose meaning depends on the stage. */
static void write_stage_facts(const DxilSummary *summary, const DxilEntryPoint *entry_point, Text *out) {
    const StageAttributes *attributes = &entry_point->source->attributes;
    Stage stage = entry_point->source->stage;
    DxilSignature outputs = entry_point->signatures[DXIL_OUTPUTS];
    bool has_position = has_element(outputs, DXIL_SEMANTIC_POSITION, DXIL_SEMANTIC_POSITION);
    uint32_t topology = dxil_output_topology(stage, attributes), streams = dxil_stream_mask(entry_point);
    switch (stage) {
    case STAGE_VERTEX: PUT_WORDS(out, has_position, 0, 0, 0); break;
    case STAGE_HULL:
        PUT_WORDS(out, attributes->input_control_points, attributes->output_vertices, attributes->domain, topology);
        break;
    case STAGE_DOMAIN: PUT_WORDS(out, attributes->input_control_points, has_position, attributes->domain, 0); break;
    case STAGE_GEOMETRY:
        PUT_WORDS(out, dxil_input_primitive(attributes), topology, streams ? streams : 1, has_position);
        break;
    case STAGE_PIXEL:
        PUT_WORDS(out,
                  word_of_bytes(has_element(outputs, DXIL_SEMANTIC_DEPTH, DXIL_SEMANTIC_DEPTH_GREATER_EQUAL),
                                dxil_runs_for_each_sample(entry_point->signatures[DXIL_INPUTS]), 0, 0),
                  0, 0, 0);
        break;
    case STAGE_MESH:
        PUT_WORDS(out, summary->group_shared_size, 0, entry_point->payload_size,
                  attributes->output_vertices | attributes->output_primitives << 16);
        break;
    default: PUT_WORDS(out, entry_point->payload_size, 0, 0, 0); break;
    }
}

static void write_facts(const DxilSummary *summary, const DxilEntryPoint *entry_point, uint32_t name, Text *out) {
    enum { SIZE = 52, FIRST_WITH_SHARED_SIZE = 10 };
    const StageAttributes *attributes = &entry_point->source->attributes;
    const DxilSignature *signatures = entry_point->signatures;
    const uint32_t *wave = attributes->wave_size;
    Stage stage = entry_point->source->stage;
    bool has_shared_size = dxil_validator_minor(summary->options) >= FIRST_WITH_SHARED_SIZE;
    put_word(out, SIZE + (has_shared_size ? 4 : 0));
    write_stage_facts(summary, entry_point, out);
    PUT_WORDS(out, wave[0], !wave[0] ? UINT32_MAX : wave[1] ? wave[1] : wave[0]);
    uint32_t extra = stage == STAGE_GEOMETRY ? attributes->output_vertices : dxil_rows_used(signatures[DXIL_PATCH], 0);
    if (stage == STAGE_MESH)
        extra |= dxil_output_topology(stage, attributes) << 8;
    put_word(out, word_of_bytes(dxil_shader_kind(stage), entry_point->uses_view_id, extra, extra >> 8));
    put_word(out, word_of_bytes(signatures[DXIL_INPUTS].count, signatures[DXIL_OUTPUTS].count,
                                signatures[DXIL_PATCH].count, dxil_rows_used(signatures[DXIL_INPUTS], 0)));
    for (uint32_t stream = 0; stream < DXIL_STREAM_COUNT; stream++)
        text_append_character(out, (char)dxil_rows_used(signatures[DXIL_OUTPUTS], stream));
    put_words(out, attributes->group_size, 3);
    put_word(out, name);
    if (has_shared_size)
        put_word(out, summary->group_shared_size);
}

static uint32_t binding_type(const DxilResource *resource) {
    enum { SAMPLER = 1, CONSTANTS, READ_ONLY, WRITABLE = 6, RAW = 1, STRUCTURED };
    if (resource->class >= DXIL_CBV)
        return resource->class == DXIL_CBV ? CONSTANTS : SAMPLER;
    uint32_t typed = resource->class == DXIL_UAV ? WRITABLE : READ_ONLY;
    if (resource->kind == DXIL_KIND_STRUCTURED_BUFFER)
        return typed + STRUCTURED + resource->has_counter;
    bool is_raw = resource->kind == DXIL_KIND_RAW_BUFFER || resource->kind == DXIL_KIND_ACCELERATION_STRUCTURE;
    return is_raw ? typed + RAW : typed;
}

static void write_resources(const DxilSummary *summary, Text *out) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < DXIL_CLASS_COUNT; i++)
        count += summary->resources[i].count;
    put_word(out, count);
    if (count)
        put_word(out, RESOURCE_SIZE);
    for (uint32_t place = 0; place < DXIL_CLASS_COUNT; place++)
        ARRAY_EACH (i, summary->resources[dxil_listed_class(place)]) {
            const DxilResource *resource = summary->resources[dxil_listed_class(place)].items[i];
            PUT_WORDS(out, binding_type(resource), resource->space, resource->first,
                      last_register(resource->global, resource->first), resource->kind, resource->has_64_bit_atomics);
        }
}

/* Elements share a run of indices where they can. */
static uint32_t add_indices(Tables *tables, const DxilElement *element) {
    DxilWords *indices = &tables->indices;
    for (uint32_t start = 0; start + element->rows <= indices->count; start++)
        if (memcmp(indices->items + start, element->semantic_indices, element->rows * sizeof(uint32_t)) == 0)
            return start;
    for (uint32_t row = 0; row < element->rows; row++)
        ARRAY_PUSH(tables->strings.arena, *indices, element->semantic_indices[row]);
    return indices->count - element->rows;
}

static void add_element(Tables *tables, const DxilElement *element) {
    enum { IS_PACKED = 0x40 };
    bool is_packed = element->start_row != DXIL_NOT_PACKED;
    uint32_t columns = element->columns | (is_packed ? IS_PACKED | (uint32_t)element->start_column << 4 : 0);
    PUT_WORDS(&tables->elements, element->semantic ? 0 : put_string(&tables->strings, element->name),
              add_indices(tables, element),
              word_of_bytes(element->rows, is_packed ? (uint32_t)element->start_row : 0, columns, element->semantic),
              word_of_bytes(dxil_register_type(element), element->interpolation,
                            element->indexed_columns | element->stream << 4, 0));
}

void dxil_write_pipeline_state(const DxilSummary *summary, Text *out) {
    const DxilEntryPoint *entry_point = &summary->entry_points.items[0];
    Tables tables = {.strings = {.arena = summary->module->arena}, .elements = {.arena = summary->module->arena}};
    put_string(&tables.strings, "");
    for (DxilSignatureKind kind = 0; kind < DXIL_SIGNATURE_COUNT; kind++)
        ARRAY_EACH (i, entry_point->signatures[kind])
            add_element(&tables, entry_point->signatures[kind].items[i]);
    write_facts(summary, entry_point, put_string(&tables.strings, entry_point->source->name->text), out);
    write_resources(summary, out);
    pad_to_word(&tables.strings);
    put_word(out, tables.strings.length);
    put_text(out, &tables.strings);
    put_word(out, tables.indices.count);
    put_words(out, tables.indices.items, tables.indices.count);
    if (tables.elements.length)
        put_word(out, ELEMENT_SIZE);
    put_text(out, &tables.elements);
    put_words(out, entry_point->view_masks.items, entry_point->view_masks.count);
    put_words(out, entry_point->input_masks.items, entry_point->input_masks.count);
}
