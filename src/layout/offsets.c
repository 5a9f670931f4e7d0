#include "layout/offsets.h"

#include "base/rounding.h"
#include "ir/inline_spirv.h"

enum { REGISTER_SIZE = 16 };

typedef struct RuleTraits {
    bool aligns_whole_vectors; /* To two or four scalars. */
    bool packs_vectors;        /* Unless they would cross from one register into the next. */
    bool starts_registers;     /* Each struct, array element and stored vector of a matrix does. */
    bool lends_padding;        /* What follows an aggregate may lie in its last register. */
} RuleTraits;

static const RuleTraits rule_traits[] = {
    [RULE_C] = {0},
    [RULE_DIRECT3D_CONSTANTS] = {.packs_vectors = true, .starts_registers = true, .lends_padding = true},
    [RULE_STD140] = {.aligns_whole_vectors = true, .starts_registers = true},
    [RULE_STD430] = {.aligns_whole_vectors = true},
    [RULE_RELAXED_STD140] = {.aligns_whole_vectors = true, .packs_vectors = true, .starts_registers = true},
    [RULE_RELAXED_STD430] = {.aligns_whole_vectors = true, .packs_vectors = true},
    [RULE_CUDA] = {0},
};

static uint32_t checked_size(Layouts *layouts, uint64_t size) {
    if (size > UINT32_MAX)
        report_fatal(layouts->module->context, NO_LOCATION, "a type in a buffer is larger than the limit of 4 GiB");
    return (uint32_t)size;
}

static uint32_t aggregate_alignment(uint32_t alignment, LayoutRule rule) {
    return rule_traits[rule].starts_registers && alignment < REGISTER_SIZE ? REGISTER_SIZE : alignment;
}

/* `count` elements, one after another. */
static Layout repeat(Layouts *layouts, const Layout *element, uint32_t count, LayoutRule rule) {
    Layout layout = {.element = element, .alignment = aggregate_alignment(element->alignment, rule)};
    uint32_t element_size = element->size || !rule_traits[rule].starts_registers ? element->size : REGISTER_SIZE;
    layout.stride = checked_size(layouts, round_up(element_size, layout.alignment));
    uint32_t lent = count && rule_traits[rule].lends_padding ? layout.stride - element_size : 0;
    layout.size = checked_size(layouts, (uint64_t)layout.stride * count - lent);
    return layout;
}

/* Slang makes its vectors of three and four halves from pairs. */
static Layout lay_out_cuda_vector(const IrType *type, const Layout *scalar) {
    uint32_t size = scalar->size * type->count;
    uint32_t alignment = type->count != 2 && type->count != 4 ? scalar->size : size < 16 ? size : 16;
    if (type->scalar == SCALAR_F16)
        alignment = 4;
    return (Layout){
        .size = (uint32_t)round_up(size, alignment), .alignment = alignment, .stride = scalar->size, .element = scalar};
}

static Layout lay_out_vector(Layouts *layouts, const IrType *type, MatrixOrder order, LayoutRule rule) {
    const Layout *scalar = layout_of(layouts, type->element, ORDER_NONE, rule);
    if (rule == RULE_CUDA)
        return lay_out_cuda_vector(type, scalar);
    /* Only Direct3D tells a matrix of one row from a vector. */
    if (order == ORDER_COLUMN_MAJOR && rule == RULE_DIRECT3D_CONSTANTS)
        return repeat(layouts, scalar, type->count, rule);
    uint32_t aligned_count = !rule_traits[rule].aligns_whole_vectors ? 1 : type->count == 2 ? 2 : 4;
    return (Layout){.size = scalar->size * type->count,
                    .alignment = scalar->size * aligned_count,
                    .stride = scalar->size,
                    .element = scalar};
}

static Layout lay_out_matrix(Layouts *layouts, const IrType *type, MatrixOrder order, LayoutRule rule) {
    IrModule *module = layouts->module;
    Layout *row = arena_copy(module->arena, layout_of(layouts, type->element, ORDER_NONE, rule), sizeof *row);
    row->is_row = true;
    if (order == ORDER_ROW_MAJOR)
        return repeat(layouts, row, type->count, rule);
    const Layout *column = layout_of(layouts, ir_type_vector(module, type->scalar, type->count), ORDER_NONE, rule);
    Layout layout = repeat(layouts, column, type->element->count, rule);
    row->stride = layout.stride;
    layout.stride = column->stride;
    layout.element = row;
    return layout;
}

static uint64_t next_offset(uint64_t end, const Layout *member, LayoutRule rule) {
    if (member->type->kind != IR_TYPE_VECTOR || !rule_traits[rule].packs_vectors || layout_is_spread(member))
        return round_up(end, member->alignment);
    uint64_t offset = round_up(end, member->stride <= 4 ? member->stride : member->alignment);
    return offset % REGISTER_SIZE + member->size > REGISTER_SIZE ? round_up(offset, REGISTER_SIZE) : offset;
}

static void check_overlap(Layouts *layouts, const IrType *type, const MemberLayout *members, uint32_t index) {
    const MemberLayout *member = &members[index];
    for (uint32_t i = 0; i < index; i++) {
        if (member->offset < members[i].offset + members[i].layout->size &&
            members[i].offset < member->offset + member->layout->size) {
            report_error(layouts->module->context, type->fields[index].location, "'%s' at offset %u overlaps '%s'",
                         type->fields[index].name->text, member->offset,
                         type->fields[i].name ? type->fields[i].name->text : "the base class");
            return;
        }
    }
}

static void check_stated_offset(Layouts *layouts, const IrField *field, const Layout *member) {
    uint32_t unit = member->alignment < 4 ? member->alignment : scalar_bits(field->type->scalar) == 16 ? 2 : 4;
    if (field->type->kind <= IR_TYPE_MATRIX && (uint32_t)field->offset % unit)
        report_error(layouts->module->context, field->location, "the offset of '%s' must be a multiple of %u",
                     field->name->text, unit);
}

/* Members without an offset go after those before them, and none of them before `first_free`. */
static Layout lay_out_struct(Layouts *layouts, const IrType *type, LayoutRule rule, uint64_t first_free) {
    MemberLayout *members = NEW_ARRAY(layouts->module->arena, MemberLayout, type->count);
    uint32_t alignment = aggregate_alignment(1, rule);
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const IrField *field = &type->fields[i];
        const Layout *member = layout_of(layouts, field->type, field->order, rule);
        uint64_t offset = field->offset != IR_UNSTATED && rule != RULE_CUDA
                              ? (uint64_t)field->offset
                              : next_offset(end > first_free ? end : first_free, member, rule);
        members[i] = (MemberLayout){checked_size(layouts, offset), member};
        if (field->offset != IR_UNSTATED)
            check_stated_offset(layouts, field, member);
        if (offset < end)
            check_overlap(layouts, type, members, i);
        if (end < offset + member->size)
            end = offset + member->size;
        if (alignment < member->alignment)
            alignment = member->alignment;
    }
    uint32_t size = checked_size(layouts, rule_traits[rule].lends_padding ? end : round_up(end, alignment));
    return (Layout){.size = type->stated_size ? type->stated_size : size, .alignment = alignment, .members = members};
}

/* Loose uniforms with a register come first, wherever they are declared. */
static uint64_t end_of_stated_members(Layouts *layouts, const IrType *type, LayoutRule rule) {
    uint64_t end = 0;
    for (const IrField *field = type->fields; field != type->fields + type->count; field++) {
        if (field->offset == IR_UNSTATED)
            continue;
        uint64_t field_end = (uint64_t)field->offset + layout_of(layouts, field->type, field->order, rule)->size;
        end = field_end > end ? field_end : end;
    }
    return end;
}

/* How many 64-bit words a handle, or an array of them without a length, takes. */
static uint32_t host_word_count(const Layouts *layouts, const IrType *type) {
    IrResource resource = type->resource;
    if (resource.flags & (RESOURCE_APPEND | RESOURCE_CONSUME) || map_get(&layouts->counted, type->id))
        return 4;
    bool has_length = type->kind == IR_TYPE_ARRAY || resource.kind == RESOURCE_STRUCTURED_BUFFER ||
                      resource.kind == RESOURCE_BYTE_BUFFER ||
                      (resource.kind == RESOURCE_TEXTURE && resource.shape == SHAPE_BUFFER);
    return has_length ? 2 : 1;
}

static Layout lay_out(Layouts *layouts, const IrType *type, MatrixOrder order, LayoutRule rule, bool is_loose) {
    bool is_unbounded = type->kind == IR_TYPE_ARRAY && !type->count;
    if (rule == RULE_CUDA && type->holds_resource && (type->kind == IR_TYPE_RESOURCE || is_unbounded)) {
        Layout layout =
            is_unbounded ? repeat(layouts, layout_of(layouts, type->element, order, rule), 0, rule) : (Layout){0};
        layout.size = 8 * host_word_count(layouts, type);
        layout.alignment = 8;
        return layout;
    }
    if (rule == RULE_CUDA && type->kind == IR_TYPE_SCALAR && type->scalar == SCALAR_BOOL)
        return (Layout){.size = 1, .alignment = 1};
    switch (type->kind) {
    case IR_TYPE_VECTOR: return lay_out_vector(layouts, type, order, rule);
    case IR_TYPE_MATRIX: return lay_out_matrix(layouts, type, order, rule);
    case IR_TYPE_ARRAY: return repeat(layouts, layout_of(layouts, type->element, order, rule), type->count, rule);
    case IR_TYPE_STRUCT:
        return lay_out_struct(layouts, type, rule, is_loose ? end_of_stated_members(layouts, type, rule) : 0);
    case IR_TYPE_SCALAR:
        return (Layout){.size = scalar_bits(type->scalar) / 8, .alignment = scalar_bits(type->scalar) / 8};
    case IR_TYPE_ADDRESS: return (Layout){.size = 8, .alignment = 8};
    case IR_TYPE_INLINE: return (Layout){.size = type->definition->size, .alignment = type->definition->alignment};
    default: report_fatal(layouts->module->context, NO_LOCATION, "a buffer cannot hold a resource or a ray query");
    }
}

static const Layout *find_layout(Layouts *layouts, const IrType *type, MatrixOrder order, LayoutRule rule,
                                 bool is_loose) {
    uint64_t key = (uint64_t)type->id << 8 | (unsigned)rule << 3 | (unsigned)order << 1 | is_loose;
    Layout *layout = map_get(&layouts->known, key);
    if (!layout) {
        layout = NEW(layouts->module->arena, Layout);
        *layout = lay_out(layouts, type, order, rule, is_loose);
        layout->type = type;
        map_put(layouts->module->arena, &layouts->known, key, layout);
    }
    return layout;
}

const Layout *layout_of(Layouts *layouts, const IrType *type, MatrixOrder order, LayoutRule rule) {
    return find_layout(layouts, type, type->kind == IR_TYPE_STRUCT ? ORDER_NONE : order, rule, false);
}

static const struct {
    LayoutRule constants, texture, structured;
} rules[] = {
    [LAYOUT_DEFAULT] = {RULE_RELAXED_STD140, RULE_RELAXED_STD430, RULE_RELAXED_STD430},
    [LAYOUT_DIRECTX] = {RULE_DIRECT3D_CONSTANTS, RULE_DIRECT3D_CONSTANTS, RULE_C},
    [LAYOUT_OPENGL] = {RULE_STD140, RULE_STD430, RULE_STD430},
    [LAYOUT_SCALAR] = {RULE_C, RULE_C, RULE_C},
};

const Layout *layout_at_address(Layouts *layouts, const IrType *address, BufferLayout choice) {
    return layout_of(layouts, address->element, address->resource.order,
                     address->resource.flags ? RULE_C : rules[choice].structured);
}

const Layout *layout_of_buffer(Layouts *layouts, const IrGlobal *buffer, BufferLayout choice) {
    IrModule *module = layouts->module;
    const IrType *handle = ir_type_without_arrays(buffer->field.type);
    uint32_t flags = buffer->binding.flags;
    if (handle->resource.flags & RESOURCE_STD430)
        return layout_of(layouts, handle->element, ORDER_NONE, RULE_STD430);
    uint32_t stated = handle->resource.flags & RESOURCE_DATA_LAYOUT;
    if (stated) {
        bool is_array = handle->resource.kind == RESOURCE_STRUCTURED_BUFFER;
        return layout_of(layouts, is_array ? ir_type_array(module, handle->element, 0) : handle->element,
                         handle->resource.order,
                         stated == RESOURCE_STD140_DATA   ? RULE_STD140
                         : stated == RESOURCE_STD430_DATA ? RULE_STD430
                                                          : RULE_C);
    }
    switch (handle->resource.kind) {
    case RESOURCE_BYTE_BUFFER:
        return layout_of(layouts, ir_type_array(module, ir_type_scalar(module, SCALAR_U32), 0), ORDER_NONE, RULE_C);
    case RESOURCE_STRUCTURED_BUFFER:
        return layout_of(layouts, ir_type_array(module, handle->element, 0), handle->resource.order,
                         rules[choice].structured);
    case RESOURCE_TEXTURE_BUFFER: return layout_of(layouts, handle->element, ORDER_NONE, rules[choice].texture);
    default:
        if (flags & BINDING_WITHOUT_DESCRIPTOR)
            return layout_of(layouts, handle->element, ORDER_NONE, rules[choice].structured);
        return find_layout(layouts, handle->element, ORDER_NONE, rules[choice].constants,
                           (flags & BINDING_LOOSE_UNIFORMS) != 0);
    }
}
