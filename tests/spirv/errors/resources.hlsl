// RUN: refract -T ps_6_0 -spirv -Wno-strict-hlsl
SubpassInput attachment;                               // error: 'attachment' needs a vk::input_attachment_index
[[vk::image_format("r32i")]] RWBuffer<float> mistyped; // error: the format 'r32i' does not suit
[[vk::image_format("r8ui")]] RWBuffer<uint> narrow;
float4 main() : SV_Target {
    InterlockedAdd(narrow[0], 1); // error: no atomic operations on the format 'r8ui'
    return attachment.SubpassLoad() + mistyped[0];
}
