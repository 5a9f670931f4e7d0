// An engine's vertex and pixel shader for plants, with bindless resources.
#include "engine/scene.hlsli"

#define ROOT_SIGNATURE \
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), RootConstants(num32BitConstants = 2, b1), " \
    "SRV(t8), SRV(t9), UAV(u8), " \
    "DescriptorTable(SRV(t0, space = 1, numDescriptors = unbounded, flags = DESCRIPTORS_VOLATILE)), " \
    "DescriptorTable(SRV(t0, space = 2, numDescriptors = unbounded, flags = DESCRIPTORS_VOLATILE)), " \
    "StaticSampler(s0, addressU = TEXTURE_ADDRESS_CLAMP, filter = FILTER_MIN_MAG_MIP_LINEAR), " \
    "StaticSampler(s1, filter = FILTER_ANISOTROPIC, maxAnisotropy = 16), " \
    "StaticSampler(s2, filter = FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT)"

struct Leaf {
    float4 screen : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

[RootSignature(ROOT_SIGNATURE)]
Leaf place(uint vertex : SV_VertexID) {
    const uint4 first = all_buffers[vertex_buffer].Load4(vertex * 32);
    Leaf leaf;
    leaf.position = realFromBits(first).xyz + loadInstance().GetPosition();
    leaf.normal = unpackBytes(first.w).xyz * 2 - 1;
    leaf.uv = unpackHalves(all_buffers[vertex_buffer].Load(vertex * 32 + 16));
    if (materials[material_index].SwaysInTheWind())
        leaf.position += wind * sin(time + leaf.position.x) * leaf.uv.y;
    leaf.screen = mul(camera.world_to_clip, float4(leaf.position, 1));
    return leaf;
}

[RootSignature(ROOT_SIGNATURE)]
float4 main(Leaf leaf, bool is_front : SV_IsFrontFace) : SV_Target {
    MaterialRecord material = materials[material_index];
    float4 colour = material.SampleColour(leaf.uv);
    if (colour.a < 0.5 - 1 / sizeOfTexture(material.colour_texture).x)
        discard;
    float3 normal = normalize(is_front || !material.IsDoubleSided() ? leaf.normal : -leaf.normal), total = 0;
    [loop] for (uint i = 0; i < light_count; i++)
        addLight(lights[i], leaf.position, normal, total);
    return float4(encodeForDisplay(Coarse3(compressColour(colour.rgb * total))), 1);
}
