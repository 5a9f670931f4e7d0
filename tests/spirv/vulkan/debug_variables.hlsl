// FLAGS: -fspv-debug=vulkan-with-source
// RUN: refract -T cs_6_0 -spirv -fspv-debug=vulkan-with-source
// NOT ON cpu, cuda-host: only SPIR-V has this.
// CHECK: [[SUM_NAME:%\d+]] = OpString "sum"
// CHECK: [[PART_NAME:%\d+]] = OpString "grow::range.high"
// CHECK-NOT: OpName %never_needed
// CHECK: [[SUM:%\d+]] = OpExtInst %void {{%\d+}} DebugLocalVariable [[SUM_NAME]] {{%\d+ %\d+}} %uint_31
// CHECK: [[PART:%\d+]] = OpExtInst %void {{%\d+}} DebugLocalVariable [[PART_NAME]]
// CHECK: DebugFunctionDefinition {{%\d+}} %main
// CHECK: DebugValue [[SUM]] %float_1 {{%}}
// CHECK: DebugLine {{%\d+}} %uint_33 %uint_33
// CHECK: [[ADDED:%\d+]] = OpFAdd
// CHECK-NEXT: DebugValue [[SUM]] [[ADDED]]
// CHECK: [[GROWN:%\d+]] = OpFMul
// CHECK: DebugValue [[PART]] [[GROWN]]
StructuredBuffer<float> values; // data: 2 3
RWStructuredBuffer<float> result;
StructuredBuffer<float> never_needed; // data: 0

struct Range {
    int2x2 corners;
    float high;
};

void grow(inout Range range, float2x2 factors, bool does) {
    if (does)
        range.high *= factors[1][1];
}

[numthreads(1, 1, 1)] void main() {
    float sum = 1;
    for (uint i = 0; i < 2; i++)
        sum += values[i];
    float unused = never_needed[0];
    Range range = {1, 2, 3, 4, sum};
    grow(range, float2x2(1, 2, 3, 4), true);
    result[0] = range.high; // expect result: 24
}
