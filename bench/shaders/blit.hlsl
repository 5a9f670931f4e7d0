// About as small as a real shader gets, so this measures start-up.
Texture2D source : register(t0);
SamplerState linear_clamp : register(s1);

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return source.Sample(linear_clamp, uv);
}
