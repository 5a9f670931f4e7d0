// RUN: refract -T ps_6_6 -spirv -verify
struct Plain { float a; };
enum class Side { LEFT };
Texture2D<uint> integers;
SamplerState filter;
ByteAddressBuffer bytes;

void bump(inout float value) { value++; }
void pick(int a, Plain b); // expected-note {{pick(int, Plain), but argument 2 is a 'float4'}}
void pick(int a);          // expected-note {{pick(int), but the call has too many arguments}}
template <typename T> void pick(int a, vector<T, 2> b, typename T::Missing c); // expected-note {{this template}}

void mistakes(float4 v, bool b, double d, min16int small, Plain p, float2x2 m, InputPatch<Plain, 3> patch) {
    b += 1;                        // expected-error {{cannot update a bool}}
    b = Side::LEFT == 0;           // expected-error {{scoped enumeration}}
    d %= 2;                        // expected-error {{doubles have no remainder}}
    small /= small;                // expected-error {{cannot be divided}}
    p = b ? p : p;                 // expected-error {{cannot choose a struct}}
    v = float4(1);                 // expected-error {{takes 4 values, not 1}}
    v = integers[0];               // expected-error {{is indexed by 'uint2'}}
    v = integers.Sample(filter, 0); // expected-error {{sampling integers needs shader model 6.7}}
    v = bytes.Load4<int>(0);       // expected-error {{takes no template arguments}}
    v = length(m);                 // expected-error {{takes a vector}}
    d = fma(d, d, v.x);            // expected-error {{takes doubles}}
    bump(v);                       // expected-error {{cannot be truncated}}
    patch[0].a = 1;                // expected-error {{read-only}}
    pick(1, v);                    // expected-error {{no matching function}}
    // expected-error@+2 {{no matching function}}
    // expected-note@+1 {{candidate: Sample(SamplerState, float2, [int2], [float], [out uint])}}
    integers.Sample(0);
}
