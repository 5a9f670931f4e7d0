// RUN(pixel): refract -target cuda -T ps_6_0 -E paint
// RUN(compare): refract -target cuda -T cs_6_0 -E compare
// RUN(query): refract -target cuda -T cs_6_5 -E query
// RUN(wave): refract -target cuda -T cs_6_6 -E wide
// RUN(name): refract -target cuda -T cs_6_0 -E memcpy
// RUN(nested): refract -target cuda -T cs_6_0 -E nested
Texture2D<float> depths;
SamplerComparisonState nearer;
RWStructuredBuffer<float> result;

float4 paint() : SV_Target { return 0; } // error(pixel): CUDA has only the compute and ray tracing stages

[numthreads(1, 1, 1)] void compare() {
    result[0] = depths.SampleCmpLevelZero(nearer, 0.5, 0.5); // error(compare): CUDA has no sampling with a comparison
}

[numthreads(1, 1, 1)] void query() {
    RayQuery<RAY_FLAG_NONE> rays; // error(query): CUDA has no ray queries
    result[0] = rays.Proceed();
}

[WaveSize(64)] [numthreads(64, 1, 1)] void wide() {} // error(wave): its waves have 32 lanes

[numthreads(1, 1, 1)] void memcpy() {} // error(name): a kernel cannot be called 'memcpy'

float distance_so_far() { return RayTCurrent(); } // error(nested): not available in compute shaders
[numthreads(1, 1, 1)] void nested() { result[0] = distance_so_far(); }
