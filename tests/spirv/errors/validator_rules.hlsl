// What the validator would refuse, without saying where.
// RUN(offset): refract -spirv -T ps_6_0 -E offset
// RUN(mesh): refract -spirv -fspv-target-env=vulkan1.3 -T ms_6_5 -E mesh
struct Data {
    [[vk::offset(6)]] float value; // error(offset): the offset of 'value' must be a multiple of 4
};
ConstantBuffer<Data> data;

float offset() : SV_Target { return data.value; }

struct Vertex { float4 position : SV_Position; };

[outputtopology("triangle")] [numthreads(1, 1, 1)]
void mesh(out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 2); // error(mesh): these are more primitives than the outputs can hold
}
