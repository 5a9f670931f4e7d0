// RUN: refract -T lib_6_7 -spirv -fspv-target-env=vulkan1.3 -verify
struct [raypayload] Marked { float a : read(caller) : write(miss); };
struct Plain { float a; };

[shader("compute")] void sizeless() {}                   // expected-error {{needs the attribute 'numthreads'}}
[shader("compute")] [numthreads(64, 64, 1)] void big() {} // expected-error {{at most 1024 threads}}
[shader("pixel")] [WaveSize(32)] void waved() {}         // expected-error {{cannot have a WaveSize}}
[shader("miss")] void empty() {}                         // expected-error {{takes one inout parameter}}
[shader("miss")] void copied(Marked payload) {}          // expected-error {{must be 'inout'}}
[shader("miss")] void unmarked(inout Plain payload) {}   // expected-error {{needs [raypayload]}}
[shader("callable")] void bare(inout float data) {}      // expected-error {{must be a struct}}
[shader("vertex")] float3 short_position() : SV_Position { return 0; } // expected-error {{must be a 'float4'}}
[shader("vertex")] void early(int start : SV_StartVertexLocation) {}   // expected-error {{needs shader model 6.8}}
[shader("vertex")] void blended([[vk::index(1)]] int a : A) {}         // expected-error {{only to a pixel shader's output}}
[shader("pixel")] void based([[vk::builtin("BaseVertex")]] int a : A) {} // expected-error {{is no input of a pixel shader}}
