// WGSL refuses each of these where it can evaluate it, even though none is reached or all have a meaning in HLSL.
// TARGETS: spirv wgsl
StructuredBuffer<int> values; // data: 0 1
RWStructuredBuffer<uint> result;
static const float limits[2] = {1.#INF, 3.402823466e38};

bool both(bool first, bool second) { return first && second; }
void swap(inout float first, inout float second) {
    float kept = first;
    first = second;
    second = kept;
}

[numthreads(1, 1, 1)]
void main() {
    int zero = values[0], one = values[1];
    if (zero) {
        result[0] = one / 0 + clamp(one, 3, 2) + smoothstep(1, 1, one) + normalize(float2(0, 0)).x + sqrt(-1);
        while (true)
            result[0]++;
    }
    result[0] = asuint(limits[zero]);         // expect: 2139095040
    result[1] = asuint(limits[one]);          // expect: 2139095039
    result[2] = both(zero < one, one > zero); // expect: 1
    float2 vec2f = float2(zero, one);
    swap(vec2f.x, vec2f.y);
    int select = vec2f.x, loop = 2;
    result[3] = select ? loop : zero; // expect: 2
}
