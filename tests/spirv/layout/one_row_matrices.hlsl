// FLAGS: -fvk-use-dx-layout
cbuffer Constants { // data: 1.0 0 0 0  2.0 0 0 0  3.0 4.0 0 0
    float1x3 spread;
    float after;
};
RWStructuredBuffer<float4> result; // expect: 1 2 3 4

[numthreads(1, 1, 1)]
void main() { result[0] = float4(spread[0], after); }
