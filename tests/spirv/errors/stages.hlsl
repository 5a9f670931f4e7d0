// RUN: refract -T vs_6_0 -spirv
Texture2D picture;
SamplerState state;
float4 main(float2 place : PLACE) : SV_Position {
    return picture.Sample(state, place); // error: sampling without a level or gradients is not available in vertex
}
