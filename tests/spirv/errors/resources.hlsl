// RUN: refract -T ps_6_0 -spirv
struct Block {
    float value;
};
[[vk::push_constant]] Block first;
[[vk::push_constant]] Block second;
SubpassInput attachment;                               // error: 'attachment' needs a vk::input_attachment_index
[[vk::image_format("r32i")]] RWBuffer<float> mistyped; // error: the format 'r32i' does not suit
[[vk::image_format("r8ui")]] RWBuffer<uint> narrow;
float4 main() : SV_Target {
    InterlockedAdd(narrow[0], 1); // error: no atomic operations on the format 'r8ui'
    float sum = first.value;
    sum += second.value; // error: only one push constant block
    return attachment.SubpassLoad() + sum + mistyped[0];
}
