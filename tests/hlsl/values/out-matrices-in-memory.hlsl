// An `out` matrix lies in a buffer as its own declaration says, whatever the parameter's or the input's orientation.
StructuredBuffer<double> input; // data: 1 2 4 8 16 32 64 128

struct Words { row_major uint4x2 by_row; column_major uint4x2 by_column; };
RWStructuredBuffer<Words> words;
// expect: 0x3FF00000 0x40000000 0x40100000 0x40200000 0x40300000 0x40400000 0x40500000 0x40600000
// expect: 0x3FF00000 0x40100000 0x40300000 0x40500000 0x40000000 0x40200000 0x40400000 0x40600000

struct Floats { row_major float4x2 by_row; column_major float4x2 by_column; };
RWStructuredBuffer<Floats> floats;
// expect: 1.0 2.0 4.0 8.0 16.0 32.0 64.0 128.0   1.0 4.0 16.0 64.0 2.0 8.0 32.0 128.0
// expect: 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0        1.0 3.0 5.0 7.0 2.0 4.0 6.0 8.0
// expect: 1.0 2.0 4.0 8.0 16.0 32.0 64.0 128.0   1.0 4.0 16.0 64.0 2.0 8.0 32.0 128.0

void copy_twice(float4x2 value, out column_major float4x2 first, out row_major float4x2 second) {
    first = second = value;
}

[numthreads(1, 1, 1)]
void main() {
    double4x2 wide = {input[0], input[1], input[2], input[3], input[4], input[5], input[6], input[7]};
    float4x2 narrow = float4x2(wide);
    uint4x2 low;
    asuint(wide, low, words[0].by_row);
    asuint(wide, low, words[0].by_column);
    modf(narrow + 0.5, floats[0].by_row);
    modf(narrow + 0.5, floats[0].by_column);
    frexp(narrow, floats[1].by_row);
    frexp(narrow, floats[1].by_column);
    copy_twice(narrow, floats[2].by_row, floats[2].by_column);
}
