// RUN: refract -T lib_6_5 -spirv -Wno-strict-hlsl -fspv-target-env=vulkan1.2
int odd(int n);
int even(int n) { return n ? odd(n - 1) : 1; } // error: 'even' calls itself
int odd(int n) { return n ? even(n - 1) : 0; }

[shader("pixel")] void recursive() { even(3); }
[shader("compute")] [numthreads(1, 1, 1)] int valued() { return 1; } // error: a compute shader must return void
[shader("raygeneration")] void fed(float x) {} // error: a raygeneration shader takes no parameters
[shader("geometry")] [maxvertexcount(1)]
void short_primitive(triangle float4 corners[2] : SV_Position) {} // error: needs an array of 3 vertices
