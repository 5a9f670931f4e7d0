#define BASE_COLOUR float4(0.5, 0.25, 0.125, 0.5)
