// Functions, loops and names stay, and only the helpers in use are printed.
// RUN: refract -target cuda -line-directive-mode none
// CHECK-NOT: {{#include|#line|half|Array}}
// CHECK: static __device__ float falloff(float distance, float &total) {
// CHECK-NEXT: float square = distance * distance;
// CHECK-NEXT: total += square;
// CHECK-NEXT: return square > 1.0f && total < 9.0f ? 0.0f : square;
// CHECK: extern "C" __global__ void blur(Buffer<float> values, unsigned count) {
// CHECK-NEXT: unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
// CHECK-NEXT: float typeid_1 = 0.0f;
// CHECK-NEXT: for (unsigned i = 0u; i < count; i += 1u) {
// CHECK-NEXT: if (i == id) {
// CHECK-NEXT: continue;
// CHECK-NEXT: } else if (i > 100u) {
// CHECK-NEXT: break;
// CHECK: falloff(values.data[i], typeid_1)
// The old value is read before the store, though it is used after.
// CHECK: float [[OLD:\w+]] = typeid_1;
// CHECK-NEXT: typeid_1 = [[OLD]] + 1.0f;
// CHECK-NEXT: values.data[id] = [[OLD]];
float falloff(float distance, inout float total) {
    float square = distance * distance;
    total += square;
    return square > 1 && total < 9 ? 0 : square;
}

[shader("compute")]
[numthreads(64, 1, 1)]
void blur(uint id : SV_DispatchThreadID, RWStructuredBuffer<float> values, uniform uint count) {
    float typeid = 0;
    for (uint i = 0; i < count; i++) {
        if (i == id)
            continue;
        else if (i > 100)
            break;
        values[i] = falloff(values[i], typeid);
    }
    values[id] = typeid++;
}
