// The operations that DXIL lacks, and those whose result differs from the IR's.
StructuredBuffer<float> given; // data: 1 2 3 -4 0 0.5
StructuredBuffer<int> whole;   // data: 0 -1 40 -40
RWStructuredBuffer<int> bits;
RWStructuredBuffer<float> reals; // tolerance: 0.001

static uint count;

void put(float3 values) {
    for (uint i = 0; i < 3; i++)
        reals[count++] = values[i];
}

[numthreads(1, 1, 1)]
void main() {
    float one = given[0], two = given[1], three = given[2], minus_four = given[3], zero = given[4], half_ = given[5];
    float3 v = float3(one, two, two), up = float3(zero, one, zero);
    float3x3 m = {two, zero, one, one, three, two, one, one, minus_four};
    put(normalize(v));                    // expect: 0.3333 0.6667 0.6667
    put(reflect(v, up));                  // expect: 1 -2 2
    put(refract(float3(0.6, -0.8, zero), up, half_)); // expect: 0.3 -0.9539 0
    put(refract(float3(0.6, -0.8, zero), up, two));   // expect: 0 0 0
    put(faceforward(v, up, up));          // expect: -1 -2 -2
    put(cross(v, up));                    // expect: -2 0 1
    put(mul(m, v));                       // expect: 4 11 -5
    put(mul(v, m));                       // expect: 6 8 -3
    put(mul(m, transpose(m))[1]);         // expect: 4 14 -4
    put(float3(determinant(m), length(v), distance(v, up)));               // expect: -30 3 2.4495
    put(atan2(float3(one, -one, -one), float3(-one, -one, zero)));         // expect: 2.3562 -2.3562 -1.5708
    put(float3(pow(two, three), pow(minus_four, 2), exp(one) + log(two))); // expect: 8 16 3.4114
    put(float3(lerp(one, three, half_), smoothstep(one, three, 1.5), step(two, two))); // expect: 2 0.15625 1
    put(float3(sign(minus_four), clamp(three, zero, two), fmod(minus_four, three)));   // expect: -1 2 -1

    bits[0] = firstbithigh(whole[0]);                     // expect bits: -1
    bits[1] = firstbithigh(whole[1]);                     // expect bits: -1
    bits[2] = firstbithigh(whole[2]);                     // expect bits: 5
    bits[3] = firstbithigh(whole[3]);                     // expect bits: 5
    bits[4] = firstbithigh((uint64_t)whole[2] << 32);     // expect bits: 37
    bits[5] = countbits((int64_t)whole[1]);               // expect bits: 64
    bits[6] = abs(whole[3]);                              // expect bits: 40
    bits[7] = (int)((int64_t)whole[3] >> 40) + whole[3] % 7; // expect bits: -6
}
