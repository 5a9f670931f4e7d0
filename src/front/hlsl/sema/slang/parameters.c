#include "front/hlsl/sema/slang/parameters.h"

const char *block_element_fault(const Type *element) {
    return element->kind < TYPE_SCALAR || element->lacks_size ? "data of a known size, or resources" : NULL;
}

uint32_t data_layout_named(Checker *checker, const Syntax *syntax) {
    static const struct {
        const char *name;
        uint32_t flags;
    } layouts[] = {{"DefaultDataLayout", 0},
                   {"DefaultPushConstantDataLayout", RESOURCE_STD430_DATA},
                   {"Std140DataLayout", RESOURCE_STD140_DATA},
                   {"Std430DataLayout", RESOURCE_STD430_DATA},
                   {"ScalarDataLayout", RESOURCE_SCALAR_DATA},
                   {"CDataLayout", RESOURCE_SCALAR_DATA}};
    const Type *type = resolve_type(checker, syntax).type;
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (is_standard_type(checker, type, layouts[i].name))
            return layouts[i].flags;
    if (type->kind != TYPE_ERROR && !type->is_archetype)
        report_error(checker->context, syntax->location, "'%s' is not a data layout", name_of(checker, type));
    return 0;
}

const Syntax *without_data_layout(Checker *checker, const Syntax *name, uint32_t *layout) {
    const Syntax *second = name->arguments ? name->arguments->next : NULL;
    if (!second || second->next)
        return name;
    *layout = data_layout_named(checker, second);
    Syntax *shorter = arena_copy(checker->arena, name, sizeof *name);
    Syntax *element = arena_copy(checker->arena, name->arguments, sizeof *element);
    element->next = NULL;
    shorter->arguments = element;
    return shorter;
}

static uint64_t aligned(uint64_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static Extent aggregate_extent(uint64_t size, uint32_t alignment, uint32_t layout) {
    alignment = layout == RESOURCE_STD140_DATA && alignment < 16 ? 16 : alignment;
    return (Extent){aligned(size, alignment), alignment};
}

static Extent repeated_extent(Extent element, uint32_t count, uint32_t layout) {
    element = aggregate_extent(element.size, element.alignment, layout);
    return (Extent){element.size * count, element.alignment};
}

Extent extent_in_layout(const Type *type, uint32_t layout) {
    if (!layout)
        return type_natural_extent(type);
    if (layout == RESOURCE_SCALAR_DATA || type->kind == TYPE_OPAQUE)
        return type_extent(type);
    if (type->kind == TYPE_ARRAY)
        return repeated_extent(extent_in_layout(type->element, layout), type->count, layout);
    if (type->kind != TYPE_STRUCT) {
        uint32_t scalar = type_extent(type).alignment, length = type->kind == TYPE_MATRIX ? type->rows : type->columns;
        Extent vector = {(uint64_t)scalar * length, scalar * (length == 3 ? 4 : length)};
        return type->kind == TYPE_MATRIX ? repeated_extent(vector, type->columns, layout) : vector;
    }
    Extent whole = {0, 1};
    ARRAY_EACH (i, type->fields) {
        if (type->fields.items[i]->bit_offset)
            continue;
        Extent field = extent_in_layout(type->fields.items[i]->type, layout);
        whole.size = aligned(whole.size, field.alignment) + field.size;
        whole.alignment = field.alignment > whole.alignment ? field.alignment : whole.alignment;
    }
    return aggregate_extent(whole.size, whole.alignment, layout);
}

static void number_specialization_constants(Checker *checker) {
    const SymbolList *globals = &checker->program->globals;
    Map taken = {0};
    ARRAY_EACH (i, *globals) {
        const Attribute *stated = find_attribute(globals->items[i]->attributes, ATTRIBUTE_CONSTANT_ID);
        if (stated)
            map_put(checker->arena, &taken, stated->numbers[0], globals->items[i]);
    }
    uint32_t next = 0;
    ARRAY_EACH (i, *globals) {
        Symbol *global = globals->items[i];
        if (global->storage != STORAGE_SPECIALIZATION || find_attribute(global->attributes, ATTRIBUTE_CONSTANT_ID))
            continue;
        while (map_get(&taken, next))
            next++;
        Attribute id = {.next = global->attributes,
                        .kind = ATTRIBUTE_CONSTANT_ID,
                        .location = global->location,
                        .count = 1,
                        .numbers = {next++}};
        global->attributes = arena_copy(checker->arena, &id, sizeof id);
    }
}

void arrange_parameters(Checker *checker) {
    number_specialization_constants(checker);
}
