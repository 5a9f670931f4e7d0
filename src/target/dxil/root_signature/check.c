/* The rules that Direct3D applies when it creates a root signature, and a pipeline with one. */
#include "layout/registers.h"
#include "target/dxil/root_signature/root_signature.h"

#define FIRST_RESERVED_SPACE 0xFFFFFFF0u

enum { VISIBLE_TO_ALL, DATA_FLAGS = DATA_VOLATILE | DATA_STATIC_WHILE_SET | DATA_STATIC };

static uint64_t last_of(const RootItem *item) {
    uint32_t count = item->fields[FIELD_DESCRIPTORS];
    return count == ROOT_UNBOUNDED ? UINT32_MAX : (uint64_t)item->fields[FIELD_REGISTER] + count - 1;
}

static const char *flags_fault(const RootItem *item) {
    uint32_t flags = item->fields[FIELD_FLAGS], data = flags & DATA_FLAGS;
    if (item->kind != ROOT_RANGE && flags != data)
        return "is not in a table, so it cannot have DESCRIPTORS_ flags";
    if (item->class == DXIL_SAMPLER && data)
        return "has no data, so it cannot have DATA_ flags";
    if (data & (data - 1))
        return "has more than one DATA_ flag";
    return flags & DATA_STATIC && flags & DESCRIPTORS_VOLATILE ? "cannot have static data behind volatile descriptors"
                                                               : NULL;
}

static const char *sampler_fault(const RootItem *item) {
    enum { REDUCTION_MASK = 0x180, COMPARES = 0x80, MOST_ANISOTROPY = 16 };
    float bias;
    memcpy(&bias, &item->fields[FIELD_LEVEL_BIAS], sizeof bias);
    if (bias < -16.0f || bias > 15.99f)
        return "needs a mipLODBias from -16 to 15.99";
    if ((item->fields[FIELD_FILTER] & REDUCTION_MASK) == COMPARES && !item->fields[FIELD_COMPARISON])
        return "needs a comparisonFunc for its filter";
    return item->fields[FIELD_ANISOTROPY] > MOST_ANISOTROPY ? "needs a maxAnisotropy of at most 16" : NULL;
}

/* `*next_slot` is where a range that is appended starts. */
static const char *range_fault(const RootItem *range, uint64_t *next_slot) {
    uint32_t count = range->fields[FIELD_DESCRIPTORS], offset = range->fields[FIELD_OFFSET];
    uint64_t slot = offset == ROOT_APPENDED ? *next_slot : offset, limit = (uint64_t)UINT32_MAX + 1;
    *next_slot = count == ROOT_UNBOUNDED ? limit : slot + count;
    if (range[-1].kind == ROOT_RANGE && (range[-1].class == DXIL_SAMPLER) != (range->class == DXIL_SAMPLER))
        return "mixes samplers and other resources in one table";
    if (!count)
        return "has no descriptors";
    if (slot == limit)
        return "follows an unbounded range, so it needs an offset";
    return *next_slot > limit || last_of(range) >= limit ? "reaches past the last register or descriptor" : NULL;
}

static bool is_visible_to(const RootItem *item, uint32_t visibility) {
    return item->fields[FIELD_VISIBILITY] == VISIBLE_TO_ALL || item->fields[FIELD_VISIBILITY] == visibility;
}

static bool overlap(const RootItem *left, const RootItem *right) {
    return left->class == right->class && left->fields[FIELD_SPACE] == right->fields[FIELD_SPACE] &&
           left->fields[FIELD_REGISTER] <= last_of(right) && right->fields[FIELD_REGISTER] <= last_of(left) &&
           (is_visible_to(left, right->fields[FIELD_VISIBILITY]) ||
            is_visible_to(right, left->fields[FIELD_VISIBILITY]));
}

static const char *fault_of(Arena *arena, const RootSignature *signature, const RootItem *item, uint64_t *next_slot) {
    const char *fault = item->kind == ROOT_RANGE            ? range_fault(item, next_slot)
                        : item->kind == ROOT_STATIC_SAMPLER ? sampler_fault(item)
                                                            : NULL;
    if (item->fields[FIELD_SPACE] >= FIRST_RESERVED_SPACE)
        return "is in a space that the system reserves";
    for (const RootItem *earlier = signature->items.items; !fault && earlier < item; earlier++)
        if (overlap(earlier, item))
            return format_string(arena, "overlaps '%.*s'", earlier->spelling_length, earlier->spelling);
    return fault ? fault : flags_fault(item);
}

bool dxil_check_root_items(Context *context, const RootSignature *signature) {
    uint64_t next_slot = 0;
    ARRAY_EACH (i, signature->items) {
        const RootItem *item = &signature->items.items[i];
        if (item->kind == ROOT_TABLE) {
            next_slot = 0;
            continue;
        }
        const char *fault = fault_of(&context->arena, signature, item, &next_slot);
        if (fault) {
            report_error(context, signature->location, "'%.*s' in the root signature %s", item->spelling_length,
                         item->spelling, fault);
            return false;
        }
    }
    return true;
}

static const struct {
    uint32_t visibility, denial;
} stages[STAGE_COUNT] = {[STAGE_VERTEX] = {1, 0x2},    [STAGE_HULL] = {2, 0x4},   [STAGE_DOMAIN] = {3, 0x8},
                         [STAGE_GEOMETRY] = {4, 0x10}, [STAGE_PIXEL] = {5, 0x20}, [STAGE_AMPLIFICATION] = {6, 0x100},
                         [STAGE_MESH] = {7, 0x200}};

/* Of an unbounded array, only the first need be there. */
static const RootItem *item_for(const RootSignature *signature, const DxilResource *resource, Stage stage) {
    uint32_t last =
        resource->count == DXIL_UNBOUNDED ? resource->first : last_register(resource->global, resource->first);
    ARRAY_EACH (i, signature->items) {
        const RootItem *item = &signature->items.items[i];
        if (item->class == resource->class && item->fields[FIELD_SPACE] == resource->space &&
            item->fields[FIELD_REGISTER] <= resource->first && last <= last_of(item) &&
            is_visible_to(item, stages[stage].visibility))
            return item;
    }
    return NULL;
}

static const char *binding_fault(const RootSignature *signature, const DxilResource *resource, Stage stage) {
    const RootItem *item = item_for(signature, resource, stage);
    if (signature->flags & stages[stage].denial)
        return "is used by a stage to which the root signature denies access";
    if (!item)
        return "is not bound by the root signature for this stage";
    bool is_plain = resource->kind == DXIL_KIND_RAW_BUFFER || resource->kind == DXIL_KIND_ACCELERATION_STRUCTURE ||
                    (resource->kind == DXIL_KIND_STRUCTURED_BUFFER && !resource->has_counter);
    return (item->kind == ROOT_SRV || item->kind == ROOT_UAV) && !is_plain
               ? "has a format or a counter, so the root signature must bind it through a table"
               : NULL;
}

bool dxil_check_root_bindings(const RootSignature *signature, const DxilSummary *summary) {
    Context *context = summary->module->context;
    for (DxilResourceClass class = 0; class < DXIL_CLASS_COUNT; class ++)
        ARRAY_EACH (i, summary->resources[class]) {
            const DxilResource *resource = summary->resources[class].items[i];
            const char *fault = binding_fault(signature, resource, summary->entry_points.items[0].source->stage);
            if (!fault)
                continue;
            report_error(context, resource->global->field.location, "'%s' at register %c%u of space %u %s",
                         resource->global->field.name->text, "tubs"[class], resource -> first, resource -> space,
                         fault);
            report_note(context, signature->location, "the root signature is here");
        }
    return !context->error_count;
}
