// RUN: refract -T cs_6_0 -spirv
// Resources that an entry point takes are bound like globals, and its uniform values are push constants.
// CHECK: OpDecorate %target Binding 1
// CHECK: OpVariable {{%\w+}} PushConstant
StructuredBuffer<float> source;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID, uniform float scale, RWStructuredBuffer<float> target) {
    target[id] = source[id] * scale;
}
