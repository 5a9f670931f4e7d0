// RUN: refract -T ps_6_0 -spirv -verify
texture old < int size = 1; > { state = on; }; // expected-warning {{effect object}}
float gain < bool big = 1 > 2; >;              // expected-warning {{effect annotation}}
SamplerState first : register(ps_5_0, s);
SamplerState third : register(s[2]);

float main() : SV_Target { return gain; }
