module modules;

import inputs.shape_library;
import "inputs/templates.hlsl";
__include "inputs/part";

export static const int sides = 6;
static const int hidden = 1;

RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = geometry.perimeter(2);          // expect: 12
    result[1] = fromPart();                     // expect: 3
    Pair<int> pair = {4, 5};
    result[2] = largest(pair.first, pair.sum()); // expect: 9
#ifdef LIBRARY_MACRO
#error A module's macros are its own.
#endif
}
