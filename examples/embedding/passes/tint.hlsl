#include "palette.hlsli"

float4 main() : SV_Target {
    return BASE_COLOUR * LEVEL;
}
