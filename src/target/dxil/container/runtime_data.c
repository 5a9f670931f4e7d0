/* RDAT: a library's resources, functions and subobjects, as tables that refer into shared pools. The validator writes
 * it again and compares the bytes, so the order in which the pools are filled matters. */
#include "ir/walk.h"
#include "layout/registers.h"
#include "target/dxil/container/runtime_tables.h"
#include "target/dxil/root_signature/root_signature.h"

#include <stdlib.h>

static const struct {
    uint32_t type, record_size;
} sections[SECTION_COUNT] = {
#define X(identifier, type, row_size) {type, row_size},
    RUNTIME_SECTIONS(X)
#undef X
};

typedef struct Pooled {
    const void *bytes;
    uint32_t size, offset;
} Pooled;

static bool is_same(const void *item, const void *wanted) {
    const Pooled *left = item, *right = wanted;
    return left->size == right->size && memcmp(left->bytes, right->bytes, left->size) == 0;
}

/* The bytes must stay where they are. Gives their offset. */
static uint32_t pool(RuntimeWriter *writer, RuntimeSection section, const void *bytes, uint32_t size) {
    Pooled wanted = {bytes, size, writer->sections[section].length};
    uint64_t hash = hash_bytes(bytes, size);
    const Pooled *known = set_find(&writer->pooled[section], hash, is_same, &wanted);
    if (known)
        return known->offset;
    set_add(writer->arena, &writer->pooled[section], hash, arena_copy(writer->arena, &wanted, sizeof wanted));
    text_append_bytes(&writer->sections[section], bytes, size);
    return wanted.offset;
}

uint32_t runtime_string(RuntimeWriter *writer, const char *string) {
    return pool(writer, SECTION_STRINGS, string, (uint32_t)strlen(string) + 1);
}

uint32_t runtime_list(RuntimeWriter *writer, const uint32_t *words, uint32_t count) {
    Text bytes = {.arena = writer->arena};
    put_word(&bytes, count);
    put_words(&bytes, words, count);
    return pool(writer, SECTION_LISTS, bytes.bytes, bytes.length) / 4;
}

uint32_t runtime_row(RuntimeWriter *writer, RuntimeSection section, const uint32_t *words) {
    Text bytes = {.arena = writer->arena};
    put_words(&bytes, words, sections[section].record_size / 4);
    return pool(writer, section, bytes.bytes, bytes.length) / bytes.length;
}

static uint32_t pool_list(RuntimeWriter *writer) {
    uint32_t list = runtime_list(writer, writer->list.items, writer->list.count);
    writer->list.count = 0;
    return list;
}

static int compare_words(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) - (*(const uint32_t *)left < *(const uint32_t *)right);
}

/* The list in rising order and without repeats. */
static uint32_t pool_set(RuntimeWriter *writer) {
    DxilWords *list = &writer->list;
    if (!list->count)
        return RUNTIME_NO_REFERENCE;
    qsort(list->items, list->count, sizeof *list->items, compare_words);
    uint32_t kept = 1;
    ARRAY_EACH (i, *list)
        if (list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    list->count = kept;
    return pool_list(writer);
}

static void add_resource(RuntimeWriter *writer, const DxilResource *resource) {
    enum { COHERENT = 1, COUNTER = 2, ORDERED = 4, ATOMICS_64 = 16, REORDER_COHERENT = 32 };
    const IrGlobal *global = resource->global;
    uint32_t coherence = dxil_coherence_of(global, writer->summary->options);
    uint32_t flags =
        (coherence == BINDING_COHERENT ? COHERENT
         : coherence                   ? REORDER_COHERENT
                                       : 0) |
        (resource->has_counter ? COUNTER : 0) |
        (ir_type_without_arrays(global->field.type)->resource.flags & RESOURCE_RASTERIZER_ORDERED ? ORDERED : 0) |
        (resource->has_64_bit_atomics ? ATOMICS_64 : 0);
    PUT_WORDS(&writer->sections[SECTION_RESOURCES], resource->class, resource->kind, resource->id, resource->space,
              resource->first, last_register(global, resource->first), runtime_string(writer, global->field.name->text),
              flags);
}

static void list_used_resources(void *state, IrValue *instruction) {
    RuntimeWriter *writer = state;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrValue *operand = instruction->operands[i];
        const DxilResource *resource =
            operand->op == IR_GLOBAL ? dxil_resource_of(writer->summary, operand->global) : NULL;
        if (resource)
            ARRAY_PUSH(writer->arena, writer->list, writer->first_rows[resource->class] + resource->id);
    }
}

/* Of `\1?name@@...`, the name. */
static const char *unmangled(Arena *arena, const char *symbol) {
    const char *name = after_prefix(symbol, "\1?");
    return name ? arena_copy_string(arena, name, strcspn(name, "@")) : symbol;
}

static void add_function(RuntimeWriter *writer, const DxilFunction *function) {
    Text *out = &writer->sections[SECTION_FUNCTIONS];
    put_word(out, runtime_string(writer, function->symbol));
    put_word(out, runtime_string(writer, unmangled(writer->arena, function->symbol)));
    ir_walk(&function->source->body, list_used_resources, writer);
    put_word(out, pool_set(writer));
    ARRAY_EACH (i, function->imports)
        ARRAY_PUSH(writer->arena, writer->list, runtime_string(writer, function->imports.items[i]));
    put_word(out, pool_set(writer));

    const DxilEntryPoint *entry_point = function->entry_point;
    Stage stage = entry_point ? entry_point->source->stage : STAGE_NONE;
    bool is_ray_tracing = entry_point && stage_is_ray_tracing(stage);
    uint32_t least_wave = entry_point ? entry_point->source->attributes.wave_size[0] : 0;
    uint32_t greatest_wave = entry_point ? entry_point->source->attributes.wave_size[1] : 0;
    DxilRequirements needs = dxil_requirements_of(function, writer->summary->options);
    uint32_t flags = 0,
             details = entry_point ? runtime_describe_shader(writer, function, &flags) : RUNTIME_NO_REFERENCE;
    PUT_WORDS(out, dxil_shader_kind(stage), is_ray_tracing ? entry_point->payload_size : 0,
              is_ray_tracing ? entry_point->attribute_size : 0, (uint32_t)needs.features,
              (uint32_t)(needs.features >> 32), needs.kinds, dxil_program_version(stage, SHADER_MODEL(6, needs.minor)),
              word_of_bytes(least_wave, greatest_wave ? greatest_wave : least_wave, flags, 0), details);
}

static void describe_root_signature(RuntimeWriter *writer, const IrSubobject *subobject, uint32_t *words) {
    RootSignature signature;
    if (!dxil_read_root_signature(writer->summary->module->context, writer->summary->options, subobject->strings[0],
                                  subobject->kind == SUBOBJECT_LOCAL_ROOT_SIGNATURE, &signature))
        return;
    Text blob = {.arena = writer->arena};
    dxil_write_root_signature(&signature, &blob);
    words[0] = pool(writer, SECTION_BLOBS, blob.bytes, blob.length);
    words[1] = blob.length;
}

/* The exports have semicolons between them. */
static void describe_association(RuntimeWriter *writer, const IrSubobject *subobject, uint32_t *words) {
    words[0] = runtime_string(writer, subobject->strings[0].text);
    for (const char *name = subobject->strings[1].text; *(name += strspn(name, "; "));) {
        size_t length = strcspn(name, "; ");
        ARRAY_PUSH(writer->arena, writer->list, runtime_string(writer, arena_copy_string(writer->arena, name, length)));
        name += length;
    }
    words[1] = pool_list(writer);
}

static void add_subobject(RuntimeWriter *writer, const IrSubobject *subobject) {
    static const uint8_t numbers[] = {0, 1, 2, 8, 9, 10, 12, 11, 11};
    PUT_WORDS(&writer->sections[SECTION_SUBOBJECTS], numbers[subobject->kind],
              runtime_string(writer, subobject->name->text));
    uint32_t words[4] = {subobject->numbers[0], subobject->numbers[1]};
    switch (subobject->kind) {
    case SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
    case SUBOBJECT_LOCAL_ROOT_SIGNATURE: describe_root_signature(writer, subobject, words); break;
    case SUBOBJECT_ASSOCIATION: describe_association(writer, subobject, words); break;
    case SUBOBJECT_TRIANGLE_HIT_GROUP:
    case SUBOBJECT_PROCEDURAL_HIT_GROUP:
        words[0] = subobject->kind == SUBOBJECT_PROCEDURAL_HIT_GROUP;
        for (size_t i = 0; i < COUNT_OF(subobject->strings); i++)
            words[1 + i] = runtime_string(writer, subobject->strings[i].text ? subobject->strings[i].text : "");
        break;
    default: break;
    }
    put_words(&writer->sections[SECTION_SUBOBJECTS], words, COUNT_OF(words));
}

static void write_sections(RuntimeWriter *writer, Text *out) {
    enum { VERSION = 0x10, HEADER_SIZE = 8 };
    Text offsets = {.arena = writer->arena}, contents = offsets;
    uint32_t count = 0;
    for (RuntimeSection section = 0; section < SECTION_COUNT; section++)
        count += writer->sections[section].length != 0;
    for (RuntimeSection section = 0; section < SECTION_COUNT; section++) {
        Text *text = &writer->sections[section];
        uint32_t record_size = sections[section].record_size;
        if (!text->length)
            continue;
        pad_to_word(text);
        put_word(&offsets, HEADER_SIZE + 4 * count + contents.length);
        PUT_WORDS(&contents, sections[section].type, text->length + (record_size ? HEADER_SIZE : 0));
        if (record_size)
            PUT_WORDS(&contents, text->length / record_size, record_size);
        put_text(&contents, text);
    }
    PUT_WORDS(out, VERSION, count);
    put_text(out, &offsets);
    put_text(out, &contents);
}

void dxil_write_runtime_data(const DxilSummary *summary, Text *out) {
    RuntimeWriter writer = {.summary = summary, .arena = summary->module->arena};
    for (RuntimeSection section = 0; section < SECTION_COUNT; section++)
        writer.sections[section].arena = writer.arena;
    runtime_string(&writer, "");
    for (uint32_t place = 0; place < DXIL_CLASS_COUNT; place++) {
        DxilResourceClass class = dxil_listed_class(place);
        writer.first_rows[class] = writer.sections[SECTION_RESOURCES].length / sections[SECTION_RESOURCES].record_size;
        ARRAY_EACH (i, summary->resources[class])
            add_resource(&writer, summary->resources[class].items[i]);
    }
    ARRAY_EACH (i, summary->functions)
        ARRAY_EACH (j, summary->functions.items[i].imports)
            runtime_string(&writer, summary->functions.items[i].imports.items[j]);
    ARRAY_EACH (i, summary->functions)
        add_function(&writer, &summary->functions.items[i]);
    ARRAY_EACH (i, summary->module->subobjects)
        add_subobject(&writer, &summary->module->subobjects.items[i]);
    write_sections(&writer, out);
}
