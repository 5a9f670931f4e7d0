/* Where a pointer into a byte address buffer points. */
#ifndef PASS_LEGALIZE_BYTE_PLACES_H
#define PASS_LEGALIZE_BYTE_PLACES_H

#include "ir/builder.h"
#include "layout/offsets.h"

/* The address is kept in two parts, so that neighbouring words share the work on the first. */
typedef struct BytePlace {
    IrValue *buffer;
    IrValue *base;
    uint32_t offset;
    const Layout *layout;
} BytePlace;

/* The pointer's root is a BYTE_POINTER. */
BytePlace byte_place_of(Layouts *layouts, IrBuilder *builder, const IrValue *pointer, bool forces_row_major);
BytePlace byte_place_member(BytePlace place, uint32_t index);
BytePlace byte_place_element(IrBuilder *builder, BytePlace place, IrValue *index);

/* The size of that many of an array's elements. */
IrValue *byte_place_span(IrBuilder *builder, BytePlace array, IrValue *count);

#endif
