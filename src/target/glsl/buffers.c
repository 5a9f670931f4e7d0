/* Buffers as interface blocks. GLSL derives every offset and stride from one of three packings, and lets only Vulkan
 * move a block's own members. A buffer that no packing fits is declared as words. */
#include "base/rounding.h"
#include "pass/legalize/legalize.h"
#include "target/glsl/target.h"

enum { ROW_SIZE = 16 };

/* What GLSL makes of a type. An alignment of 0 says that something in it would not lie where its layout has it. */
typedef struct Extent {
    uint32_t size, alignment;
} Extent;

/* One member of a block. A single qualifier orients all the matrices in it. */
typedef struct Fitting {
    Packing packing;
    MatrixOrder order;
} Fitting;

static Extent vector_extent(Packing packing, ScalarKind scalar, uint32_t count) {
    uint32_t size = scalar_bits(scalar) / 8;
    return (Extent){size * count, packing == PACKING_SCALAR ? size : size * (count == 3 ? 4 : count)};
}

static uint32_t aggregate_alignment(Packing packing, uint32_t alignment) {
    return packing == PACKING_STD140 && alignment < ROW_SIZE ? ROW_SIZE : alignment;
}

static Extent repeat(Packing packing, Extent element, uint32_t count, uint32_t stride) {
    uint32_t alignment = aggregate_alignment(packing, element.alignment);
    if (!element.alignment || stride != round_up(element.size, alignment))
        return (Extent){0};
    uint32_t unused = packing == PACKING_SCALAR && count ? stride - element.size : 0;
    return (Extent){stride * count - unused, alignment};
}

static Extent matrix_extent(Fitting *fitting, const Layout *layout) {
    const IrType *type = layout->type;
    MatrixOrder order = layout_is_spread(layout->element) ? ORDER_COLUMN_MAJOR : ORDER_ROW_MAJOR;
    if (order == ORDER_COLUMN_MAJOR && !scalar_is_float(type->scalar))
        return (Extent){0};
    if (fitting->order && fitting->order != order)
        return (Extent){0};
    fitting->order = order;
    Packing packing = fitting->packing;
    uint32_t rows = type->count, columns = type->element->count;
    return order == ORDER_ROW_MAJOR
               ? repeat(packing, vector_extent(packing, type->scalar, columns), rows, layout->stride)
               : repeat(packing, vector_extent(packing, type->scalar, rows), columns, layout->element->stride);
}

static Extent extent_of(Fitting *fitting, const Layout *layout) {
    const IrType *type = layout->type;
    Packing packing = fitting->packing;
    if (type->kind == IR_TYPE_MATRIX)
        return matrix_extent(fitting, layout);
    if (type->kind == IR_TYPE_ARRAY)
        return repeat(packing, extent_of(fitting, layout->element), type->count, layout->stride);
    if (type->kind != IR_TYPE_STRUCT)
        return layout_is_spread(layout) ? (Extent){0} : vector_extent(packing, type->scalar, ir_type_width(type));
    if (!type->count)
        return (Extent){0};
    Extent whole = {0, aggregate_alignment(packing, 1)};
    for (uint32_t i = 0; i < type->count; i++) {
        Extent member = extent_of(fitting, layout->members[i].layout);
        if (!member.alignment || layout->members[i].offset != round_up(whole.size, member.alignment))
            return (Extent){0};
        whole.size = layout->members[i].offset + member.size;
        whole.alignment = member.alignment > whole.alignment ? member.alignment : whole.alignment;
    }
    return (Extent){packing == PACKING_SCALAR ? whole.size : round_up(whole.size, whole.alignment), whole.alignment};
}

/* A structured buffer's block has one member: the array. */
static uint32_t member_count(const Layout *contents) {
    return contents->members ? contents->type->count : 1;
}

typedef struct BlockMember {
    const Layout *layout;
    uint32_t offset, end;
    bool fits, is_moved;
    MatrixOrder order;
} BlockMember;

static BlockMember place_member(const Layout *contents, Packing packing, uint32_t index, uint32_t first_free) {
    MemberLayout member = contents->members ? contents->members[index] : (MemberLayout){0, contents};
    Fitting fitting = {packing, ORDER_NONE};
    Extent extent = extent_of(&fitting, member.layout);
    bool fits = extent.alignment && member.offset >= first_free && member.offset % extent.alignment == 0;
    return (BlockMember){member.layout,
                         member.offset,
                         member.offset + extent.size,
                         fits,
                         fits && member.offset != round_up(first_free, extent.alignment),
                         fitting.order};
}

static bool block_fits(const Glsl *glsl, const Layout *contents, Packing packing) {
    BlockMember member = {0};
    for (uint32_t i = 0; i < member_count(contents); i++) {
        member = place_member(contents, packing, i, member.end);
        if (!member.fits || (member.is_moved && !glsl_is_vulkan(glsl)))
            return false;
    }
    return member.fits;
}

static bool is_uniform(const IrGlobal *buffer) {
    return resource_of(buffer).kind == RESOURCE_CONSTANT_BUFFER;
}

static bool needs_scalar_layout(const IrGlobal *buffer, Packing packing) {
    return packing == PACKING_SCALAR ||
           (packing == PACKING_STD430 && is_uniform(buffer) && !(buffer->binding.flags & BINDING_PUSH_CONSTANT));
}

static void choose_packing(Glsl *glsl, const IrGlobal *buffer, const Layout *contents) {
    static const Packing choices[2][3] = {{PACKING_STD430, PACKING_STD140, PACKING_SCALAR},
                                          {PACKING_STD140, PACKING_STD430, PACKING_SCALAR}};
    GlobalUse *use = glsl_use(glsl, buffer);
    for (size_t i = 0; i < COUNT_OF(choices[0]); i++) {
        Packing packing = choices[is_uniform(buffer)][i];
        bool is_known =
            glsl_is_vulkan(glsl) || packing == PACKING_STD140 || (packing == PACKING_STD430 && !is_uniform(buffer));
        if (is_known && block_fits(glsl, contents, packing)) {
            use->packing = packing;
            use->layout = contents;
            return;
        }
    }
    use->packing = choices[is_uniform(buffer)][0];
    use->size = contents->size;
}

void glsl_lower_buffers(Glsl *glsl) {
    IrModule *module = glsl->module;
    Layouts layouts = {.module = module};
    bool *is_raw = NEW_ARRAY(module->arena, bool, module->global_count), has_storage_or_raw = false;
    ARRAY_EACH (i, module->globals) {
        const IrGlobal *global = module->globals.items[i];
        GlobalUse *use = glsl_use(glsl, global);
        if (!use->is_used || global->space != SPACE_RESOURCE || !is_buffer_kind(resource_of(global).kind))
            continue;
        if (resource_of(global).kind != RESOURCE_BYTE_BUFFER)
            choose_packing(glsl, global, layout_of_buffer(&layouts, global, glsl->options->vulkan.layout));
        is_raw[global->id] = !use->layout;
        has_storage_or_raw |= !use->layout || !is_uniform(global);
    }
    if (has_storage_or_raw)
        expand_raw_buffers(module, &glsl->options->vulkan, is_raw);
}

static void append_members(Printer *printer, Text *text, const GlobalUse *use) {
    const Layout *contents = use->layout;
    BlockMember member = {0};
    for (uint32_t i = 0; i < member_count(contents); i++) {
        member = place_member(contents, use->packing, i, member.end);
        text_append(text, "    ");
        if (member.is_moved)
            text_format(text, "layout(offset = %u) ", member.offset);
        if (member.order == ORDER_COLUMN_MAJOR)
            text_append(text, "layout(row_major) ");
        const char *name = contents->members ? printer_field_name(printer, contents->type, i) : "data";
        text_format(text, "%s;\n", glsl_declarator(printer, member.layout->type, name));
    }
}

const char *glsl_block(Printer *printer, const IrGlobal *buffer, const char *binding) {
    static const char *const packings[] = {"std430", "std140", "scalar"};
    Glsl *glsl = printer->state;
    const GlobalUse *use = glsl_use(glsl, buffer);
    if (needs_scalar_layout(buffer, use->packing))
        glsl_require(glsl, FEATURE_SCALAR_LAYOUT, printer->location);
    if (!is_uniform(buffer))
        glsl_require(glsl, FEATURE_STORAGE_BUFFERS, printer->location);
    const char *storage = is_uniform(buffer)                                                  ? "uniform"
                          : resource_is_read_only(ir_type_without_arrays(buffer->field.type)) ? "readonly buffer"
                          : buffer->binding.flags & BINDING_COHERENT                          ? "coherent buffer"
                                                                                              : "buffer";
    Text text = {.arena = printer->arena};
    text_format(&text, "layout(%s%s%s) %s %s {\n", packings[use->packing], *binding ? ", " : "", binding, storage,
                buffer->binding.symbol);
    if (use->layout)
        append_members(printer, &text, use);
    else if (is_uniform(buffer))
        text_format(&text, "    uvec4 data[%u];\n", use->size ? (use->size - 1) / ROW_SIZE + 1 : 1);
    else
        text_format(&text, "    %s data[];\n",
                    buffer->binding.texture ? printer_type(printer, ir_type_without_arrays(buffer->field.type)->element)
                                            : "uint");
    text_append(&text, "}");
    return text_string(&text);
}
