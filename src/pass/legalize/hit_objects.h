/* For a target whose hit objects are places that operations fill and read, and not values. */
#ifndef PASS_LEGALIZE_HIT_OBJECTS_H
#define PASS_LEGALIZE_HIT_OBJECTS_H

#include "ir/builder.h"

typedef struct HitPlaces {
    /* Builds the operation on the hit object at `place`, which stands for its first operand, its result or both. It
     * returns any other result; that of a HIT_TRACE is the payload. A ZERO empties the place. A REORDER by its hint
     * alone has no place. */
    IrValue *(*lower)(void *state, IrBuilder *builder, const IrValue *instruction, IrValue *place);
    void *state;
    /* There is one place, which tracing a ray or invoking a shader empties. To need a second is an error. */
    bool has_only_one;
} HitPlaces;

/* Whether it gives or takes a hit object, or something that holds one. */
bool touches_hit_object(const IrValue *instruction);

/* Needs calls inlined and variables promoted, and leaves dead code. A hit object is copied only where it is kept in
 * memory, or where two are alive that both come out of branches. */
void place_hit_objects(IrModule *module, HitPlaces target);

#endif
