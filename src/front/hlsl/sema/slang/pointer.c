/* Slang's pointers are vk::BufferPointer with C's syntax. prelude/pointers.slang has their other operators. */
#include "front/hlsl/sema/slang/parameters.h"
#include "front/hlsl/sema/vulkan.h"

Expression *object_for_member(Checker *checker, Expression *object, Name *member) {
    if (!after_prefix(member->text, "__"))
        object = through_handle(checker, object);
    object = take_boxed(viewed_content(checker, object));
    bool is_pointees = type_is_buffer_pointer(object->type) && !find_type_member(checker, object->type, member) &&
                       strcmp(member->text, "Get") != 0;
    return is_pointees ? follow_pointer(checker, object, object->location) : object;
}

Expression *index_pointer(Checker *checker, Expression *pointer, Expression *index, Location location) {
    if (index->type->kind != TYPE_SCALAR || !component_is_integer(index->type->component))
        return FAIL(checker, index->location, "a pointer's index is an integer, not '%s'",
                    name_of(checker, index->type));
    Expression *first = pointee_of(checker, pointer, location);
    if (is_error(first))
        return first;
    index = convert(checker, index, type_scalar(checker->types, COMPONENT_INT64));
    Expression *element = new_binary(checker, EXPRESSION_CONTENT, first->type, location, pointer, index);
    element->is_writable = true;
    return element;
}

Expression *address_of(Checker *checker, Expression *place, Location location) {
    if (is_error(place))
        return place;

    const Expression *part = place;
    while (part->kind == EXPRESSION_INDEX)
        part = part->operands[0];
    MatrixOrder order = part->kind == EXPRESSION_CONTENT ? part->operands[0]->type->order
                        : part->kind == EXPRESSION_FIELD ? matrix_order(part->symbol->modifiers)
                                                         : ORDER_NONE;
    return new_unary(checker, EXPRESSION_ADDRESS, pointer_to(checker, place->type, order, 0, location), location,
                     place);
}

Expression *decay(Checker *checker, Expression *array) {
    if (!has_address(array))
        return FAIL(checker, array->location, "an array without a size can be reached only through a pointer");
    Expression *zero = zero_of(checker, type_scalar(checker->types, COMPONENT_INT), array->location);
    return address_of(checker, access_element(checker, array, zero, array->location), array->location);
}

Expression *follow_pointer(Checker *checker, Expression *pointer, Location location) {
    const Type *pointee = pointer->type->element;
    if (pointer->kind == EXPRESSION_ADDRESS)
        return pointer->operands[0];
    if (pointee->kind != TYPE_ARRAY || pointee->count)
        return pointee_of(checker, pointer, location);
    return cast(checker, pointer, pointer_to(checker, pointee->element, pointer->type->order, 0, location));
}

void bind_local_pointer(Checker *checker, Symbol *variable) {
    const Expression *address = variable->initializer;
    if (!address || address->kind != EXPRESSION_ADDRESS || has_address(address->operands[0]))
        return;
    if (address->operands[0]->is_writable)
        note_write(checker, address->operands[0]);
    Sequence sequence = {0};
    Location location = address->location;
    Expression *alias = new_unary(checker, EXPRESSION_ADDRESS, address->type, location,
                                  hold_place(checker, &sequence, address->operands[0]));
    map_put(checker->arena, &checker->slang->aliases, variable->id, alias);
    variable->initializer = sequence_value(checker, &sequence, zero_of(checker, address->type, location), location);
}
