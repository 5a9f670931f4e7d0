#ifndef COMMON_HLSLI
#define COMMON_HLSLI

static const float PI = 3.14159265;

#define DEFINE_SQUARE(Type) \
    Type square(Type value) { return value * value; }
DEFINE_SQUARE(float)
DEFINE_SQUARE(float2)
DEFINE_SQUARE(float3)

float fifth_power(float value) {
    return square(square(value)) * value;
}

float luminance(float3 colour) {
    return dot(colour, float3(0.2126, 0.7152, 0.0722));
}

float3 srgb_to_linear(float3 colour) {
    return lerp(pow((colour + 0.055) / 1.055, 2.4), colour / 12.92, step(colour, 0.04045));
}

float3 linear_to_srgb(float3 colour) {
    return lerp(1.055 * pow(colour, 1 / 2.4) - 0.055, colour * 12.92, step(colour, 0.0031308));
}

float3 rgb_to_ycocg(float3 colour) {
    return mul(float3x3(0.25, 0.5, 0.25, 0.5, 0, -0.5, -0.25, 0.5, -0.25), colour);
}

float3 ycocg_to_rgb(float3 colour) {
    return mul(float3x3(1, 1, -1, 1, 0, 1, 1, -1, -1), colour);
}

float3 decode_octahedral(float2 encoded) {
    float3 normal = float3(encoded, 1 - abs(encoded.x) - abs(encoded.y));
    normal.xy -= (step(0, normal.xy) * 2 - 1) * saturate(-normal.z);
    return normalize(normal);
}

uint hash(uint value) {
    value = (value ^ (value >> 16)) * 0x7feb352du;
    value = (value ^ (value >> 15)) * 0x846ca68bu;
    return value ^ (value >> 16);
}

float noise_at(uint2 pixel) {
    return hash(pixel.x + hash(pixel.y)) / 4294967296.0;
}

#endif
