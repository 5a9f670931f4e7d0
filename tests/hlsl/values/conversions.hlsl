// Implicit conversions spread, truncate and reshape; casts also flatten.
StructuredBuffer<float> input; // data: 1.5 -2.5 3 4
RWStructuredBuffer<float> result;

struct Pair { int whole; float2 part; };

[numthreads(1, 1, 1)]
void main() {
    float4 v = float4(input[0], input[1], input[2], input[3]);
    int2 narrowed = (int2)v;
    result[0] = narrowed.y; // expect: -2
    float3 spread = v.x;
    result[1] = spread.z; // expect: 1.5
    float2x2 m = v;
    result[2] = m[1][0]; // expect: 3
    float1x2 top = (float1x2)m;
    result[3] = top._12; // expect: -2.5
    float2x1 left = (float2x1)m;
    result[4] = left[1].x; // expect: 3
    Pair pair = (Pair)v;
    result[5] = pair.whole + pair.part.y; // expect: 4
    float list[3] = (float[3])pair;
    result[6] = list[1]; // expect: -2.5
    Pair sevens = (Pair)7;
    result[7] = sevens.part.x; // expect: 7
    result[8] = (bool)v.y + true; // expect: 2
    result[9] = narrowed.y < 1u; // expect: 0
}
