// The standard functions that are written in the prelude.
StructuredBuffer<uint> inputs; // data: 305419896 2155839361
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = bitfieldExtract(inputs[0], 8, 12);                          // expect: 1110
    result[1] = bitfieldExtract(int(inputs[1]), 24, 8);                     // expect: -128
    result[2] = bitfieldInsert(0, -1, 4, 3);                                // expect: 112
    result[3] = unpackInt4x8ToInt32(inputs[1]).x;                           // expect: -127
    result[4] = packSnorm4x8(unpackSnorm4x8ToFloat(inputs[0])) == inputs[0]; // expect: 1
    result[5] = asint(nextafter(1.0, 0.0)) - asint(1.0);                    // expect: -1
    result[6] = (int)copysign(float2(2, 3), float2(1, -1)).y;               // expect: -3
    result[7] = median3(5, 9, 7);                                           // expect: 7
    result[8] = makeArray(1, 2, 3)[2] + makeArrayFromElement<int, 2>(4)[1]; // expect: 7
    result[9] = getStringHash("Hello World!");                              // expect: 1840786589
}
