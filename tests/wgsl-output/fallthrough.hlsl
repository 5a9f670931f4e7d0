// RUN: refract -T cs_6_6 -target wgsl
// CHECK: case 1, 2, 4, default: {
// TARGETS: spirv wgsl
RWStructuredBuffer<int> result; // expect: 7 1234 234 34 4 56 6 34

[numthreads(8, 1, 1)]
void main(int id : SV_GroupIndex) {
    int digits = 0;
    switch (id) {
    case 0: digits = 7; break;
    case 1: digits = digits * 10 + 1;
    case 2: digits = digits * 10 + 2;
    default: digits = digits * 10 + 3;
    case 4: digits = digits * 10 + 4; break;
    case 5:
        digits = 5;
        if (id > 5)
            break;
    case 6: digits = digits * 10 + 6;
    }
    result[id] = digits;
}
