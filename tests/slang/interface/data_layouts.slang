struct Mixed { float a; float3 b; float c[2]; };
RWStructuredBuffer<int> result;

[numthreads(1)]
void main() {
    result[0] = sizeof(Mixed, ScalarDataLayout);     // expect: 24
    result[1] = sizeof(Mixed, Std430DataLayout);     // expect: 36
    result[2] = sizeof(Mixed, Std140DataLayout);     // expect: 64
    result[3] = alignof(float[2], Std430DataLayout); // expect: 4
    result[4] = alignof(float[2], Std140DataLayout); // expect: 16
    result[5] = WorkgroupSize().x + WorkgroupSize().z; // expect: 2
}
