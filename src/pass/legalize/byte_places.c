#include "pass/legalize/byte_places.h"

BytePlace byte_place_member(BytePlace place, uint32_t index) {
    MemberLayout member = layout_member(place.layout, index);
    return (BytePlace){place.buffer, place.base, place.offset + member.offset, member.layout};
}

IrValue *byte_place_span(IrBuilder *builder, BytePlace array, IrValue *count) {
    return ir_with_number(builder, IR_MULTIPLY, ir_convert(builder, count, SCALAR_U32), array.layout->stride);
}

BytePlace byte_place_element(IrBuilder *builder, BytePlace place, IrValue *index) {
    if (index->op == IR_CONSTANT)
        return byte_place_member(place, (uint32_t)index->number);
    place.base = ir_binary(builder, IR_ADD, place.base, byte_place_span(builder, place, index));
    return byte_place_member(place, 0);
}

BytePlace byte_place_of(Layouts *layouts, IrBuilder *builder, const IrValue *pointer, bool forces_row_major) {
    if (pointer->op == IR_ACCESS)
        return byte_place_element(builder, byte_place_of(layouts, builder, pointer->operands[0], forces_row_major),
                                  pointer->operands[1]);
    MatrixOrder order = forces_row_major ? ORDER_ROW_MAJOR : (MatrixOrder)pointer->immediate;
    return (BytePlace){pointer->operands[0], ir_convert(builder, pointer->operands[1], SCALAR_U32), 0,
                       layout_of(layouts, pointer->type->element, order, RULE_C)};
}
