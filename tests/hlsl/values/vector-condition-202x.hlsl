// Between scalars, HLSL 202x takes a vector as a condition by its first component.
// FLAGS: -HV 202x
StructuredBuffer<int2> pairs; // data: 1 0 0 1
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = pairs[0] > 0 ? 10 : 20; // expect: 10
    result[1] = pairs[1] > 0 ? 10 : 20; // expect: 20
}
