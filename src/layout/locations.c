/* Vulkan's locations for the elements of a signature. */
#include "layout/signature.h"

#include <stdlib.h>

enum { LOCATION_COMPONENTS = 4 };

typedef Array(SignatureElement *) ElementList;

uint32_t signature_location_count(const IrType *type) {
    if (type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_MATRIX)
        return type->count * signature_location_count(type->element);
    return (ir_type_width(type) * scalar_bits(type->scalar) + 127) / 128;
}

static int compare_semantics(const void *left_item, const void *right_item) {
    const SignatureElement *left = *(SignatureElement *const *)left_item;
    const SignatureElement *right = *(SignatureElement *const *)right_item;
    int order = strcmp(left->semantic->text, right->semantic->text);
    if (!order)
        order = element_is_per_patch(left) - element_is_per_patch(right);
    return order ? order : (left > right) - (left < right);
}

static bool overlap(const SignatureElement *left, const SignatureElement *right) {
    int64_t distance = (int64_t)right->varying.location - left->varying.location;
    return (left->varying.blend_index > 0) == (right->varying.blend_index > 0) &&
           distance < signature_location_count(left->type) && -distance < signature_location_count(right->type);
}

static void check_overlaps(Context *context, ElementList elements) {
    int64_t least = INT64_MAX, end = INT64_MIN; /* Of the locations so far. An element outside them needs no search. */
    ARRAY_EACH (i, elements) {
        const SignatureElement *element = elements.items[i];
        int64_t first = element->varying.location, past = first + signature_location_count(element->type);
        bool is_outside = first >= end || past <= least;
        least = first < least ? first : least;
        end = past > end ? past : end;
        for (uint32_t j = 0; !is_outside && j < i; j++) {
            if (overlap(elements.items[j], element)) {
                report_error(context, element->location, "'%s' at location %d overlaps '%s'", element->semantic->text,
                             element->varying.location, elements.items[j]->semantic->text);
                break;
            }
        }
    }
}

typedef Array(uint8_t) ComponentsInUse; /* For each location. */

static uint32_t component_count(const IrType *type) {
    while (type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_MATRIX)
        type = type->element;
    return ir_type_width(type) * (scalar_bits(type->scalar) == 64 ? 2 : 1);
}

/* Puts the element in the first locations that have room left, or else in new ones. */
static void pack(Arena *arena, ComponentsInUse *used, SignatureElement *element) {
    uint32_t rows = signature_location_count(element->type), width = component_count(element->type), start = 0,
             component = 0;
    uint32_t alignment = scalar_bits(ir_type_without_arrays(element->type)->scalar) == 64 ? 2 : 1;
    for (; start + rows <= used->count; start++) {
        component = 0;
        for (uint32_t i = start; i < start + rows; i++)
            component = used->items[i] > component ? used->items[i] : component;
        component += component % alignment;
        if (component + width <= LOCATION_COMPONENTS)
            break;
    }
    if (start + rows <= used->count) {
        element->varying.component = (int32_t)component;
    } else {
        start = used->count;
        component = 0;
    }
    element->varying.location = (int32_t)start;
    while (used->count < start + rows)
        ARRAY_PUSH(arena, *used, 0);
    memset(used->items + start, (int)(component + width), rows);
}

static void pack_all(Arena *arena, ElementList elements) {
    ComponentsInUse used = {0};
    ARRAY_EACH (i, elements)
        if (element_is_per_patch(elements.items[i]))
            pack(arena, &used, elements.items[i]);
    ARRAY_EACH (i, elements)
        if (!element_is_per_patch(elements.items[i]))
            pack(arena, &used, elements.items[i]);
}

static void number(Context *context, ElementList elements, const Options *options) {
    SignaturePoint point = elements.items[0]->point;
    bool orders_by_name = options->vulkan.orders_locations_by_name;
    if (options->packs_signatures && !orders_by_name && point != POINT_VERTEX_IN && point != POINT_PIXEL_OUT) {
        pack_all(&context->scratch, elements);
        return;
    }
    /* A hull shader and a domain shader need not declare what passes between them in the same order. */
    if (orders_by_name || point == POINT_HULL_VERTEX_OUT || point == POINT_DOMAIN_VERTEX_IN ||
        element_is_per_patch(elements.items[0]))
        qsort(elements.items, elements.count, sizeof *elements.items, compare_semantics);
    uint32_t next = 0;
    ARRAY_EACH (i, elements) {
        SignatureElement *element = elements.items[i];
        element->varying.location = (int32_t)(point == POINT_PIXEL_OUT ? element->semantic_index : next);
        next += signature_location_count(element->type);
    }
    if (point == POINT_PIXEL_OUT)
        check_overlaps(context, elements);
}

static bool is_free(ElementList elements, const SignatureElement *element) {
    ARRAY_EACH (i, elements)
        if (elements.items[i] != element && elements.items[i]->varying.location != IR_UNSTATED &&
            overlap(elements.items[i], element))
            return false;
    return true;
}

/* In the order of the declarations, around the locations that are stated. */
static void number_as_slangc(Context *context, ElementList elements) {
    bool has_stated = false;
    ARRAY_EACH (i, elements) {
        SignatureElement *element = elements.items[i];
        if (element->system && !element->is_unnamed && element->varying.location == IR_UNSTATED)
            element->varying.location = (int32_t)element->semantic_index;
        has_stated |= element->varying.location != IR_UNSTATED;
    }
    int32_t next = 0;
    ARRAY_EACH (i, elements) {
        SignatureElement *element = elements.items[i];
        if (element->varying.location != IR_UNSTATED)
            continue;
        for (element->varying.location = next; has_stated && !is_free(elements, element);)
            element->varying.location++;
        next = element->varying.location + (int32_t)signature_location_count(element->type);
    }
    check_overlaps(context, elements);
}

static ElementList elements_with_locations(Arena *arena, Signature signature, bool is_output, bool is_result_first) {
    ElementList elements = {0};
    for (int round = 0; round < 2; round++) {
        bool is_result = is_result_first != round;
        ARRAY_EACH (i, signature) {
            SignatureElement *element = &signature.items[i];
            if (element->is_output == is_output && element->global->is_result == is_result && !element->original &&
                (!element->system || element->system == SYSTEM_TARGET))
                ARRAY_PUSH(arena, elements, element);
        }
    }
    return elements;
}

static void assign_direction(Context *context, Signature signature, bool is_output, const Options *options) {
    bool is_slang = options->language == LANGUAGE_SLANG;
    ElementList elements = elements_with_locations(&context->scratch, signature, is_output, !is_slang);
    const SignatureElement *stated = NULL, *unstated = NULL;
    ARRAY_EACH (i, elements)
        *(elements.items[i]->varying.location == IR_UNSTATED ? &unstated : &stated) = elements.items[i];
    if (is_slang)
        number_as_slangc(context, elements);
    else if (stated && unstated)
        report_error(context, unstated->location, "'%s' needs a vk::location, because '%s' has one",
                     unstated->semantic->text, stated->semantic->text);
    else if (stated)
        check_overlaps(context, elements);
    else if (unstated)
        number(context, elements, options);
}

void assign_locations(Context *context, Signature signature, const Options *options) {
    ArenaMark mark = arena_mark(&context->scratch);
    assign_direction(context, signature, false, options);
    assign_direction(context, signature, true, options);
    arena_rewind(&context->scratch, mark);
}
