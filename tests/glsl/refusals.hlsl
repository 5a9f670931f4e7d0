// RUN(es): refract -target glsl -glsl-profile es300 -T ps_6_0
// RUN(wave): refract -target glsl -glsl-profile gl430 -T ps_6_0 -E wave
// RUN(kernel): refract -target glsl -glsl-profile gl330 -T cs_6_0 -E kernel
// RUN(samplers): refract -target glsl -glsl-profile gl430 -T ps_6_0 -E choose
// RUN(mesh): refract -target glsl -T as_6_5 -E amplify
// RUN(wide): refract -target glsl -T ps_6_0 -E wide
// RUN(sparse): refract -target glsl -T ps_6_7 -E sparse
// RUN(whole): refract -target glsl -T ps_6_0 -E whole
StructuredBuffer<float4> colours; // error(es): GLSL ES 3.00 has no storage buffers
Texture1D ramp;                   // error(es): GLSL ES 3.00 has no 1D textures
SamplerState samplers[2];

float4 main(noperspective float shade : SHADE) : SV_Target { // error(es): has no 'noperspective' interpolation
    return colours[0] * ramp.Sample(samplers[1], shade);
}

float wave(float shade : SHADE) : SV_Target {
    return WaveActiveSum(shade); // error(wave): GLSL 4.30 has no wave operations
}

[numthreads(1, 1, 1)] void kernel() {} // error(kernel): GLSL 3.30 has no compute shaders

float4 choose(uint which : WHICH) : SV_Target {
    return ramp.Sample(samplers[which], 0); // error(samplers): GLSL 4.30 has no separate samplers
}

struct Payload { uint value; };
[numthreads(1, 1, 1)] void amplify() { // error(mesh): amplification shaders are not supported in GLSL
    Payload payload = {1};
    DispatchMesh(1, 1, 1, payload);
}

uint64_t wide() : SV_Target { return 1; } // error(wide): has no 64-bit colour outputs

TextureCube sky;
Texture2D<uint> counts;
SamplerComparisonState nearer;

float sparse() : SV_Target {
    uint status;
    return sky.SampleCmpLevel(nearer, 1, 0.5, 2, status); // error(sparse): has no sparse residency for this comparison
}

float4 whole() : SV_Target {
    return counts.GatherCmp(nearer, 0, 1); // error(whole): has no comparisons in textures of integers
}
