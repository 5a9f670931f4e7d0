// RUN: refract -fsyntax-only
struct Metres { float value; };
struct Feet { float value; };
enum class Mode { ON };
Texture2D<Metres> picture; // error: 'Texture2D' holds a scalar or a vector, not 'Metres'
static float unsized[];    // error: the array 'unsized' needs a size

void main(Metres metres, float2 pair, float3 three, int count) {
    Feet feet = metres;       // error: cannot convert from 'Metres' to 'Feet'
    float3 wider = pair;      // error: cannot convert from 'float2' to 'float3'
    pair = three;             // warning: implicit truncation from 'float3' to 'float2'
    count = Mode::ON;         // error: cannot convert from 'Mode' to 'int'
    float4 few = {pair, 1};   // error: 'float4' takes 4 values, not 3
    float list[count];        // error: not a compile-time constant
    count = pair.x << 1;      // error: the operator '<<' does not apply to 'float'
    if (pair) {}              // error: a condition must be a scalar
    pair = pair && pair;      // error: use and()
    pair = pair ? 1 : 2;      // error: use select()
}
