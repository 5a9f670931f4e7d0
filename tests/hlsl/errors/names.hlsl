// RUN: refract -fsyntax-only
// One mistake makes one message, whatever is built on it.
struct Light { float power; }; // note: the earlier declaration is here
struct Light { int colour; };  // error: redefinition of 'Light'
namespace lamps {}

void main(Light light, float2 pair) {
    float a = missing * 2 + 1;  // error: use of undeclared identifier 'missing'
    Unknown b = a;              // error: use of undeclared type 'Unknown'
    a = b.x + light.colour;     // error: 'Light' has no member named 'colour'
    a = lamps::count;           // error: 'lamps' has no member named 'count'
    a = pair.z;                 // error: 'z' is not a valid swizzle of 'float2'
    a = pair.xg;                // error: 'xg' is not a valid swizzle
    a = pair[2];                // error: the index 2 is outside 'float2'
    a = Light;                  // error: 'Light' is a type, not a value
    a = light.Power;            // error: no member named 'Power' // note: did you mean 'power'?
    a = normalise(pair).x;      // error: undeclared identifier 'normalise' // note: did you mean 'normalize'?
    float16_t c;                // error: use of undeclared type 'float16_t' // note: need -enable-16bit-types
}
