// RUN: refract -T ps_6_0 -spirv -verify
void sometimes(out float x, bool b) {
    if (b)
        x = 1;
} // expected-warning {{'x' may be returned before it is written}}

void early(out float x, bool b) {
    if (b)
        return; // expected-warning {{'x' is returned before}}
    x = 1;
}

void read(out float x) { x = x + 1; } // expected-warning {{'x' is read before}}
void never(out float x) {}            // expected-warning {{never written}}

void always(out float x, out float2 y, bool b) {
    if (b)
        x = 1;
    if (!b)
        x = 2;
    for (int i = 0; i < 2; i++)
        y[i] = 0;
}

float main(float4 v : V, nointerpolation int i : I) : SV_Target {
    float2 pair = v;          // expected-warning {{implicit truncation}}
    float narrow = (double)i; // expected-warning {{to the narrower 'float'}}
    int whole = 1.5;          // expected-warning {{loses its fraction}}
    int large = 5000000000;   // expected-warning {{does not fit}}
    float2 last = (v.x, v.y); // expected-warning {{keeps only the last value}}
    i == 1;                   // expected-warning {{not used}}
#pragma dxc diagnostic ignored "-Wconversion"
    return v;
#if 0
    // expected-error {{nothing here is read}}
#endif
}
