/* Vulkan's locations for the elements of a signature. */
#include "layout/signature.h"

#include <stdlib.h>

typedef Array(SignatureElement *) ElementList;

static uint32_t location_count(const IrType *type) {
    if (type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_MATRIX)
        return type->count * location_count(type->element);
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
           distance < location_count(left->type) && -distance < location_count(right->type);
}

static void check_overlaps(Context *context, ElementList elements) {
    ARRAY_EACH (i, elements) {
        const SignatureElement *element = elements.items[i];
        for (uint32_t j = 0; j < i; j++) {
            if (overlap(elements.items[j], element)) {
                report_error(context, element->location, "'%s' at location %d overlaps '%s'", element->semantic->text,
                             element->varying.location, elements.items[j]->semantic->text);
                break;
            }
        }
    }
}

static void number(Context *context, ElementList elements, bool orders_by_name) {
    /* A hull shader and a domain shader need not declare what passes between them in the same order. */
    SignaturePoint point = elements.items[0]->point;
    if (orders_by_name || point == POINT_HULL_VERTEX_OUT || point == POINT_DOMAIN_VERTEX_IN ||
        element_is_per_patch(elements.items[0]))
        qsort(elements.items, elements.count, sizeof *elements.items, compare_semantics);
    uint32_t next = 0;
    ARRAY_EACH (i, elements) {
        SignatureElement *element = elements.items[i];
        element->varying.location = (int32_t)(point == POINT_PIXEL_OUT ? element->semantic_index : next);
        next += location_count(element->type);
    }
    if (point == POINT_PIXEL_OUT)
        check_overlaps(context, elements);
}

static void assign_direction(Context *context, Signature signature, bool is_output, bool orders_by_name) {
    ElementList elements = {0};
    const SignatureElement *stated = NULL, *unstated = NULL;
    ARRAY_EACH (i, signature) {
        SignatureElement *element = &signature.items[i];
        if (element->is_output != is_output || element->original ||
            (element->system && element->system != SYSTEM_TARGET))
            continue;
        ARRAY_PUSH(&context->scratch, elements, element);
        *(element->varying.location == IR_UNSTATED ? &unstated : &stated) = element;
    }
    if (stated && unstated)
        report_error(context, unstated->location, "'%s' needs a vk::location, because '%s' has one",
                     unstated->semantic->text, stated->semantic->text);
    else if (stated)
        check_overlaps(context, elements);
    else if (unstated)
        number(context, elements, orders_by_name);
}

void assign_locations(Context *context, Signature signature, bool orders_by_name) {
    ArenaMark mark = arena_mark(&context->scratch);
    assign_direction(context, signature, false, orders_by_name);
    assign_direction(context, signature, true, orders_by_name);
    arena_rewind(&context->scratch, mark);
}
