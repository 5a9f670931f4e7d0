// Element [r][c] of an input reaches element [r][c] of every output, however each is stored.
// TARGETS: spirv dxil
// FLAGS: -Zpc -fvk-use-scalar-layout
// FLAGS: -Zpr -fvk-use-scalar-layout
StructuredBuffer<uint> words; // data: 1 2 3 4 5 6
struct Stored {
    row_major uint2x3 by_rows;
    column_major uint2x3 by_columns;
};
RWStructuredBuffer<Stored> stored; // expect: 1 2 3 4 5 6  1073741825 1073741828 1073741826 1073741829 1073741827 1073741830
RWStructuredBuffer<uint> halves;
RWStructuredBuffer<float> reals; // tolerance: 0.002

groupshared column_major uint2x3 shared_low;
groupshared row_major uint2x3 shared_high;
groupshared column_major float3x2 shared_reals;

void twice(float3x2 given, out row_major float3x2 by_rows, out column_major float3x2 by_columns) {
    by_rows = given;
    by_columns = given * 2;
}

static uint count;

void put(float3x2 values) {
    for (uint i = 0; i < 6; i++)
        reals[count++] = values[i / 2][i % 2];
}

[numthreads(1, 1, 1)]
void main() {
    double2x3 wide;
    float3x2 narrow;
    for (uint i = 0; i < 6; i++) {
        wide[i / 3][i % 3] = asdouble(words[i], 0x40000000 + words[i]);
        narrow[i / 2][i % 2] = words[i] + 0.25;
    }
    asuint(wide, stored[0].by_rows, stored[0].by_columns);
    asuint(wide, shared_low, shared_high);
    column_major uint2x3 low;
    row_major uint2x3 high;
    asuint(wide, low, high);
    for (uint j = 0; j < 6; j++) {
        uint row = j / 3, column = j % 3;
        halves[j] = shared_low[row][column] * 1000 + (shared_high[row][column] & 15) * 100 + low[row][column] * 10 +
                    (high[row][column] & 15); // expect halves: 1111 2222 3333 4444 5555 6666
    }

    row_major float3x2 first;
    column_major float3x2 second;
    sincos(narrow, first, second);
    put(first);  // expect: 0.949 0.778 -0.108 -0.895 -0.859 -0.033
    put(second); // expect: 0.315 -0.628 -0.994 -0.446 0.512 0.999
    put(modf(narrow, shared_reals)); // expect: 0.25*6
    put(shared_reals);               // expect: 1 2 3 4 5 6
    put(frexp(narrow, second)); // expect: 0.625 0.5625 0.8125 0.53125 0.65625 0.78125
    put(second);                // expect: 1 2 2 3 3 3
    twice(narrow, shared_reals, first);
    put(shared_reals); // expect: 1.25 2.25 3.25 4.25 5.25 6.25
    put(first);        // expect: 2.5 4.5 6.5 8.5 10.5 12.5
}
