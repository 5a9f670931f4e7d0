// RUN: refract -T ps_6_0 -spirv
struct Data {
    float4 whole;
    [[vk::offset(8)]] float inside; // error: 'inside' at offset 8 overlaps 'whole'
};
ConstantBuffer<Data> data;
float main() : SV_Target { return data.inside; }
