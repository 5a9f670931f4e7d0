#include "front/hlsl/sema/checker.h"

#include <inttypes.h>

static Type *add_type(TypeTable *table, Type type) {
    type.id = table->count++;
    return arena_copy(table->arena, &type, sizeof type);
}

static bool is_same_type(const void *item, const void *wanted) {
    const Type *left = item, *right = wanted;
    return left->kind == right->kind && left->component == right->component && left->rows == right->rows &&
           left->columns == right->columns && left->count == right->count && left->element == right->element &&
           left->object == right->object && left->order == right->order && left->operands == right->operands;
}

static const Type *intern(TypeTable *table, Type wanted) {
    uint64_t hash = hash_combine(wanted.count, (uint64_t)wanted.columns << 48 | (uint64_t)wanted.rows << 40 |
                                                   (uint64_t)wanted.component << 32);
    hash = hash_pointer(hash_pointer(hash, wanted.element),
                        wanted.operands ? (const void *)wanted.operands : wanted.object);
    Type *type = set_find(&table->interned, hash, is_same_type, &wanted);
    if (!type) {
        type = add_type(table, wanted);
        set_add(table->arena, &table->interned, hash, type);
    }
    return type;
}

const Type *type_simple(TypeTable *table, TypeKind kind) {
    if (!table->simple[kind])
        table->simple[kind] = add_type(table, (Type){.kind = (uint8_t)kind, .is_complete = kind != TYPE_VOID});
    return table->simple[kind];
}

const Type *type_numeric(TypeTable *table, TypeKind kind, Component component, uint32_t rows, uint32_t columns) {
    return intern(table, (Type){.kind = (uint8_t)kind,
                                .component = (uint8_t)component,
                                .holds_data = true,
                                .is_complete = true,
                                .rows = rows,
                                .columns = columns,
                                .leaf_count = rows * columns});
}

const Type *type_of_length(TypeTable *table, Component component, uint32_t length) {
    return length == 1 ? type_scalar(table, component) : type_vector(table, component, length);
}

const Type *type_matrix(TypeTable *table, Component component, uint32_t rows, uint32_t columns) {
    return type_numeric(table, TYPE_MATRIX, component, rows, columns);
}

const Type *type_array(TypeTable *table, const Type *element, uint32_t count) {
    return intern(table, (Type){.kind = TYPE_ARRAY,
                                .holds_object = element->holds_object,
                                .holds_data = element->holds_data,
                                .holds_opaque = element->holds_opaque,
                                .lacks_size = element->lacks_size,
                                .is_complete = true,
                                .count = count,
                                .leaf_count = element->leaf_count * count,
                                .member_count = element->member_count,
                                .depth = element->depth + 1,
                                .element = element});
}

const Type *type_object(TypeTable *table, const BuiltinType *object, const Type *element, uint32_t count,
                        MatrixOrder order) {
    return type_object_like(table, (Type){.object = object, .element = element, .count = count, .order = order});
}

const Type *type_object_like(TypeTable *table, Type wanted) {
    wanted.kind = TYPE_OBJECT;
    wanted.holds_object = wanted.is_complete = true;
    wanted.leaf_count = 1;
    wanted.member_count = wanted.element ? wanted.element->member_count : 0;
    wanted.depth = wanted.element ? wanted.element->depth + 1 : 0;
    return intern(table, wanted);
}

const Type *type_opaque(TypeTable *table, Type wanted) {
    wanted.kind = TYPE_OPAQUE;
    wanted.holds_data = wanted.holds_opaque = true;
    wanted.is_complete = wanted.object && wanted.object->kind < BUILTIN_SPIRV_CONSTANT;
    wanted.leaf_count = 1;
    wanted.depth = wanted.element ? wanted.element->depth + 1 : 0;
    if (wanted.operands && wanted.operands->depth > wanted.depth)
        wanted.depth = wanted.operands->depth;
    return intern(table, wanted);
}

Type *type_declare(TypeTable *table, TypeKind kind, Symbol *symbol) {
    return add_type(table, (Type){.kind = (uint8_t)kind, .symbol = symbol});
}

static const Symbol *field_with_leaf(const Type *type, uint32_t leaf) {
    uint32_t low = 0, high = type->fields.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(type->fields.items[middle]->first_leaf <= leaf ? &low : &high) = middle;
    }
    return type->fields.items[low];
}

const Type *type_leaf(TypeTable *table, const Type *type, uint32_t index) {
    for (;;) {
        if (type->kind == TYPE_ARRAY) {
            type = type->element;
            index %= type->leaf_count;
        } else if (type->kind == TYPE_STRUCT) {
            const Symbol *field = field_with_leaf(type, index);
            type = field->type;
            index -= field->first_leaf;
        } else {
            return type_is_numeric(type) ? type_scalar(table, type->component) : type;
        }
    }
}

const Type *type_base_class(const Type *type) {
    return type->fields.count && !type->fields.items[0]->name && !type->fields.items[0]->bit_width
               ? type->fields.items[0]->type
               : NULL;
}

bool type_derives_from(const Type *derived, const Type *base) {
    while (derived && derived != base)
        derived = type_base_class(derived);
    return derived != NULL;
}

static Extent measure(const Type *type, bool is_natural) {
    if (type->kind == TYPE_OPAQUE)
        return type_is_buffer_pointer(type) ? (Extent){8, 8} : (Extent){type->rows, type->columns};
    if (type->kind == TYPE_ARRAY) {
        Extent element = measure(type->element, is_natural);
        return (Extent){type->count ? extent_stride(element) * (type->count - 1) + element.size : 0, element.alignment};
    }
    if (type->kind != TYPE_STRUCT) {
        uint32_t bytes = type->component == COMPONENT_BOOL ? (is_natural ? 1 : 4)
                                                           : scalar_bits(component_scalar(type->component)) / 8;
        return (Extent){(uint64_t)bytes * type->leaf_count, bytes ? bytes : 1};
    }
    Extent whole = {0, 1};
    ARRAY_EACH (i, type->fields) {
        const Symbol *field = type->fields.items[i];
        if (field->bit_offset || !field->type->leaf_count)
            continue;
        Extent part = field->bit_width ? word_extent(field) : measure(field->type, is_natural);
        whole.size = round_up(whole.size, part.alignment) + part.size;
        whole.alignment = part.alignment > whole.alignment ? part.alignment : whole.alignment;
    }
    whole.size = is_natural ? whole.size : extent_stride(whole);
    return whole;
}

Extent type_extent(const Type *type) {
    return measure(type, false);
}

Extent type_natural_extent(const Type *type) {
    return measure(type, true);
}

static const char *array_name(Arena *arena, const Type *type) {
    Text text = {.arena = arena};
    text_append(&text, type_name(arena, type_without_arrays(type)));
    for (; type->kind == TYPE_ARRAY; type = type->element)
        text_format(&text, "[%.0" PRIu32 "]", type->count);
    return text_string(&text);
}

static const char *opaque_name(Arena *arena, const Type *type) {
    if (!type->element)
        return format_string(arena, "vk::%s<%u, ...>", type->object->name, type->count);
    if (type->is_starred)
        return format_string(arena, "%s*", type_name(arena, type->element));
    return format_string(arena, "vk::%s<%s%s%.0u>", type->object->name, type_name(arena, type->element),
                         type->count ? ", " : "", type->count);
}

static void append_arguments(Text *text, const Instance *instance) {
    enum { LONGEST_NAME = 200 };
    for (const TemplateArgument *argument = instance->arguments; argument < instance->arguments + instance->count;
         argument++) {
        const Type *type = argument->qualified.type;
        if (argument->pack) {
            append_arguments(text, argument->pack);
            continue;
        }
        text_append(text, text->bytes[text->length - 1] == '<' ? "" : ", ");
        if (argument->is_value) {
            text_format(text, "%" PRId64, (int64_t)argument->value);
        } else if (type->symbol && type->symbol->instance && text->length < LONGEST_NAME) {
            text_format(text, "%s<", type->symbol->name->text);
            append_arguments(text, type->symbol->instance);
            text_append_character(text, '>');
        } else {
            text_append(text, text->length < LONGEST_NAME ? type_name(text->arena, type) : "...");
        }
    }
}

static const char *instance_name(Arena *arena, const Symbol *symbol) {
    Text text = {.arena = arena};
    text_format(&text, "%s<", symbol->name->text);
    append_arguments(&text, symbol->instance);
    text_append_character(&text, '>');
    return text_string(&text);
}

const char *type_name(Arena *arena, const Type *type) {
    static const char *const simple_names[] = {"<error>", "void", "auto", "string", "{...}"};
    const char *component = component_info[type->component].name;
    switch (type->kind) {
    case TYPE_SCALAR: return component;
    case TYPE_VECTOR:
        return type->columns <= 4 && !component_is_literal(type->component)
                   ? format_string(arena, "%s%u", component, type->columns)
                   : format_string(arena, "vector<%s, %u>", component, type->columns);
    case TYPE_MATRIX: return format_string(arena, "%s%ux%u", component, type->rows, type->columns);
    case TYPE_ARRAY: return array_name(arena, type);
    case TYPE_ENUM:
    case TYPE_STRUCT:
        return type->symbol->instance && type->symbol->declaration->is_generic ? instance_name(arena, type->symbol)
                                                                               : type->symbol->name->text;
    case TYPE_OPAQUE: return opaque_name(arena, type);
    case TYPE_OBJECT:
        return type->element ? format_string(arena, "%s<%s>", type->object->name, type_name(arena, type->element))
                             : type->object->name;
    default: return simple_names[type->kind];
    }
}
