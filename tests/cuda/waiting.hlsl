// A loop that only waits for coherent memory stays, and reads it each time. What cannot change is cached.
// RUN: refract -target cuda -T cs_6_0 -line-directive-mode none
// CHECK: while (
// CHECK: at<volatile unsigned>(SLANG_globalParams.flags.data[0], 0u)
// CHECK: __ldg(&SLANG_globalParams.values.data[1])
globallycoherent RWStructuredBuffer<uint> flags;
StructuredBuffer<float2> values;
RWStructuredBuffer<float2> result;

[numthreads(1, 1, 1)]
void main() {
    while (flags[0] == 0) {
    }
    result[0] = values[1];
}
