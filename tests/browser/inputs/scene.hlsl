// Two triangles in perspective, one through the other. The picture changes with any mistake in orientation, in the
// layout of the constants, in depth, in interpolation or in sampling.
cbuffer Scene : register(b0) {
    float4x4 transform;
    row_major float2x2 swirl;
    float gains[2];
    float3 tint;
    bool has_rings;
};
Texture2D pattern : register(t1);
SamplerState filter : register(s2);

struct Vertex {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    nointerpolation int style : STYLE;
};

Vertex place(float4 corner : POSITION, float2 uv : TEXCOORD0) {
    Vertex vertex;
    vertex.position = mul(transform, float4(corner.xyz, 1));
    vertex.uv = mul(uv, swirl);
    vertex.style = int(corner.w);
    return vertex;
}

void darken(inout float3 colour, float amount) { colour.zx *= float2(amount, 1 - amount); }

float4 paint(Vertex input) : SV_Target {
    float3 colour = tint;
    switch (input.style) {
    case 0: colour = pattern.Sample(filter, input.uv).rgb;
    case 1: darken(colour, gains[input.style]); break;
    default: colour = 1;
    }
    if (has_rings && input.style)
        colour.g = 0.5 + 0.5 * sin(9 * length(input.uv));
    return float4(colour, 1);
}
