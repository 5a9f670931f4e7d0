// An array that is passed by value from a constant buffer, or from an array of resources, is not copied.
// RUN: refract -T ps_6_0 -spirv -fspv-target-env=vulkan1.2
// CHECK: NonUniform
// CHECK-NOT: OpVariable {{.*}} Function
// CHECK: OpFunctionEnd
cbuffer Settings { float4 weights[32]; };
Texture2D textures[];

float4 weigh(float4 table[32], Texture2D sources[], uint index) {
    return table[index] * sources[NonUniformResourceIndex(index) + 1][uint2(0, 0)];
}

float4 main(uint index : INDEX) : SV_Target { return weigh(weights, textures, index); }
