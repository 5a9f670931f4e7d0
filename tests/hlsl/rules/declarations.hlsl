// RUN: refract -T ps_6_6 -spirv -verify
struct Plain { float a; };
interface Shape { float area(); };

linear float smooth;             // expected-error {{a global cannot be 'linear'}}
static shared float both;        // expected-error {{'static' does not go with 'shared'}}
snorm int normal;                // expected-error {{only floats can be snorm or unorm}}
int number : register(t0);       // expected-error {{needs a 'c' register}}
Texture2D image : register(u0);  // expected-error {{needs a 't' register}}
Buffer<double3> wide;            // expected-error {{a texel has at most 16 bytes}}
static Shape abstract;           // expected-error {{is an interface}}
static float sized[2.5];         // expected-error {{expected a constant integer}}
string words[2];                 // expected-error {{cannot hold strings}}
typedef uniform float Uniform;   // expected-error {{a typedef cannot be 'uniform'}}
[numthreads(1, 1, 1)] int value; // expected-error {{does not apply here}}
struct Ray : RayDesc {};         // expected-error {{cannot inherit from the built-in}}

cbuffer Packed {                      // expected-warning {{only some members}}
    float2 across : packoffset(c0.w); // expected-error {{must start a register}}
    float loose;
}

struct Members {
    const float constant;            // expected-error {{a field cannot be 'const'}}
    int bits : 3 : BITS;             // expected-error {{a bit-field can have nothing else}}
    int unread : write(caller);      // expected-error {{no later stage reads}}
    int unwritten : read(miss);      // expected-error {{no earlier stage writes}}
    static int count = 1;            // expected-error {{must be 'const'}}
    int operator!(int other);        // expected-error {{cannot have 2 operands}}
    void twice();
    void twice();                    // expected-error {{declared twice}}
};

void gap(int a = 1, int b);                 // expected-error {{needs a default too}}
void mixed(nointerpolation linear float a); // expected-error {{does not go with}}
void again(int a = 1);
void again(int a = 1) {}                    // expected-error {{an earlier declaration gives}}
template <typename T, typename T> void f(); // expected-error {{already a template parameter}}

[[vk::counter_binding(1)]] Texture2D uncounted;       // expected-error {{applies only to a writable structured buffer}}
[[vk::binding(1)]] float unbound;                     // expected-error {{applies only to a resource}}
[[vk::image_format("r32ui")]] RWTexture2D<int> signs; // expected-error {{does not hold texels}}
