// What only differentiating a body can find.
// RUN(lost): refract -target spirv -entry main -DPRIMAL=lost
// RUN(output): refract -target spirv -fspv-target-env=vulkan1.2 -entry main -DPRIMAL=output
// RUN(wave): refract -target spirv -entry main -DPRIMAL=wave
// RUN(unbounded): refract -target spirv -entry main -DPRIMAL=unbounded
// RUN(twice): refract -target spirv -entry main -DPRIMAL=twice
// RUN(harmless): refract -target spirv -entry main -DPRIMAL=harmless -fspv-target-env=vulkan1.2
RWStructuredBuffer<float> result;

float plain(float x) { return x; }
void copy(float x, out float y) { y = x; }

[Differentiable] float lost(float x) { return plain(x) * x; } // error(lost): 'plain' has no backward derivative

[Differentiable] float output(float x) {
    float y;
    copy(x, y); // warning(output): 'copy' has no backward derivative
    return y;
}

[Differentiable] float wave(float x) { return WaveActiveSum(x); } // error(wave): across lanes has no derivative

[Differentiable] float unbounded(float x) {
    while (x < 100) // error(unbounded): bound it with [MaxIters(N)]
        x *= x;
    return x;
}

// A sum keeps nothing from its iterations, and no derivative passes through a test or comes from a constant.
[Differentiable] float harmless(float x) {
    float sum = plain(2);
    for (int i = 0; i < result[0]; i++)
        sum += x * i;
    return plain(x) > 0 ? sum : no_diff plain(x);
}

[Differentiable] float twice(float x) {
    var pair = diffPair(x);
    bwd_diff(harmless)(pair, 1); // error(twice): a call of a backward derivative cannot be differentiated
    return pair.d;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
    var x = diffPair(result[1]);
    bwd_diff(PRIMAL)(x, 1);
    result[1] = x.d;
}
