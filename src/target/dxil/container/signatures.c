/* A signature part: a record for each row of each element, in the order of their registers, and then the names. */
#include "target/dxil/container/parts.h"

enum { HEADER_SIZE = 8, RECORD_SIZE = 32 };

typedef struct Record {
    const DxilElement *element;
    uint32_t row, place, name_offset;
} Record;

uint32_t dxil_register_type(const DxilElement *element) {
    static const uint8_t types[] = {
        [DXIL_COMPONENT_I1] = 1,  [DXIL_COMPONENT_U32] = 1, [DXIL_COMPONENT_I32] = 2, [DXIL_COMPONENT_F32] = 3,
        [DXIL_COMPONENT_U16] = 4, [DXIL_COMPONENT_I16] = 5, [DXIL_COMPONENT_F16] = 6, [DXIL_COMPONENT_U64] = 7,
        [DXIL_COMPONENT_I64] = 8, [DXIL_COMPONENT_F64] = 9};
    return types[element->component_type];
}

/* Direct3D's D3D_NAME. */
static uint32_t system_value_number(const Record *record, PatchDomain domain) {
    static const uint8_t numbers[DXIL_SEMANTIC_COUNT] = {[DXIL_SEMANTIC_POSITION] = 1,
                                                         [DXIL_SEMANTIC_CLIP_DISTANCE] = 2,
                                                         [DXIL_SEMANTIC_CULL_DISTANCE] = 3,
                                                         [DXIL_SEMANTIC_RENDER_TARGET_INDEX] = 4,
                                                         [DXIL_SEMANTIC_VIEWPORT_INDEX] = 5,
                                                         [DXIL_SEMANTIC_VERTEX_ID] = 6,
                                                         [DXIL_SEMANTIC_PRIMITIVE_ID] = 7,
                                                         [DXIL_SEMANTIC_INSTANCE_ID] = 8,
                                                         [DXIL_SEMANTIC_IS_FRONT_FACE] = 9,
                                                         [DXIL_SEMANTIC_SAMPLE_INDEX] = 10,
                                                         [DXIL_SEMANTIC_BARYCENTRICS] = 23,
                                                         [DXIL_SEMANTIC_SHADING_RATE] = 24,
                                                         [DXIL_SEMANTIC_CULL_PRIMITIVE] = 25,
                                                         [DXIL_SEMANTIC_TARGET] = 64,
                                                         [DXIL_SEMANTIC_DEPTH] = 65,
                                                         [DXIL_SEMANTIC_COVERAGE] = 66,
                                                         [DXIL_SEMANTIC_DEPTH_GREATER_EQUAL] = 67,
                                                         [DXIL_SEMANTIC_DEPTH_LESS_EQUAL] = 68,
                                                         [DXIL_SEMANTIC_STENCIL_REFERENCE] = 69};
    enum { QUAD_EDGE = 11, QUAD_INSIDE, TRIANGLE_EDGE, TRIANGLE_INSIDE, LINE_DETAIL, LINE_DENSITY };
    DxilSemantic semantic = record->element->semantic;
    if (semantic == DXIL_SEMANTIC_INSIDE_TESSELLATION_FACTOR)
        return domain == DOMAIN_QUAD ? QUAD_INSIDE : TRIANGLE_INSIDE;
    if (semantic != DXIL_SEMANTIC_TESSELLATION_FACTOR)
        return numbers[semantic];
    if (domain == DOMAIN_ISOLINE)
        return record->row ? LINE_DETAIL : LINE_DENSITY;
    return domain == DOMAIN_QUAD ? QUAD_EDGE : TRIANGLE_EDGE;
}

static uint32_t minimum_precision_of(DxilComponentType type) {
    return type == DXIL_COMPONENT_F16 ? 1 : type == DXIL_COMPONENT_I16 ? 4 : type == DXIL_COMPONENT_U16 ? 5 : 0;
}

static bool comes_before(const Record *left, const Record *right) {
    if (left->element->stream != right->element->stream)
        return left->element->stream < right->element->stream;
    return left->place != right->place ? left->place < right->place : left->name_offset < right->name_offset;
}

static void swap(Record *left, Record *right) {
    Record held = *left;
    *left = *right;
    *right = held;
}

static Record *median_of(Record *first, Record *second, Record *third) {
    if (comes_before(first, second))
        return comes_before(second, third) ? second : comes_before(first, third) ? third : first;
    return comes_before(first, third) ? first : comes_before(second, third) ? third : second;
}

/* Records of one name and register tie, and the validator wants them as its own unstable sort leaves them. That is a
 * quicksort down to short runs, and then one insertion sort. */
static void partition(Record *start, Record *end) {
    enum { SHORT_RUN = 16 };
    while (end - start > SHORT_RUN) {
        swap(start, median_of(start + 1, start + (end - start) / 2, end - 1));
        Record *low = start + 1, *high = end;
        for (;; swap(low++, high)) {
            while (comes_before(low, start))
                low++;
            while (comes_before(start, --high))
                continue;
            if (low >= high)
                break;
        }
        partition(low, end);
        end = low;
    }
}

static void sort_records(Record *records, uint32_t count) {
    partition(records, records + count);
    for (uint32_t i = 1; i < count; i++)
        for (Record *record = records + i; record > records && comes_before(record, record - 1); record--)
            swap(record, record - 1);
}

static void write_record(const DxilSummary *summary, const Record *record, uint32_t names_start, Text *out) {
    const IrEntryPoint *entry_point = summary->entry_points.items[0].source;
    const DxilElement *element = record->element;
    int32_t shift = element->start_column == DXIL_NOT_PACKED ? 0 : element->start_column;
    uint32_t mask = ((1u << element->columns) - 1) << shift, used = (uint32_t)element->used_columns << shift;
    bool is_input =
        element->signature == DXIL_INPUTS || (element->signature == DXIL_PATCH && entry_point->stage == STAGE_DOMAIN);
    PUT_WORDS(out, element->stream, names_start + record->name_offset, element->semantic_indices[record->row],
              system_value_number(record, entry_point->attributes.domain), dxil_register_type(element), record->place,
              word_of_bytes(mask, is_input ? used : ~used & 0xF, 0, 0),
              summary->options->has_16_bit_types ? 0 : minimum_precision_of(element->component_type));
}

void dxil_write_signature(const DxilSummary *summary, DxilSignatureKind kind, Text *out) {
    DxilSignature signature = summary->entry_points.items[0].signatures[kind];
    Arena *arena = summary->module->arena;
    Text names = {.arena = arena};
    Array(Record) records = {0};
    ARRAY_EACH (i, signature) {
        const DxilElement *element = signature.items[i];
        uint32_t same = 0;
        while (same < records.count && strcmp(records.items[same].element->name, element->name) != 0)
            same++;
        uint32_t name_offset =
            same < records.count ? records.items[same].name_offset : put_string(&names, element->name);
        for (uint32_t row = 0; row < element->rows; row++) {
            uint32_t place = element->start_row == DXIL_NOT_PACKED ? UINT32_MAX : (uint32_t)element->start_row + row;
            ARRAY_PUSH(arena, records, (Record){element, row, place, name_offset});
        }
    }
    if (records.count)
        sort_records(records.items, records.count);
    PUT_WORDS(out, records.count, HEADER_SIZE);
    ARRAY_EACH (i, records)
        write_record(summary, &records.items[i], HEADER_SIZE + records.count * RECORD_SIZE, out);
    put_text(out, &names);
}
