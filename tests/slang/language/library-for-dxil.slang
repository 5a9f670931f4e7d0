// Ray tracing shaders make a library, though the profile is not one's.
// RUN: refract -target dxil -profile sm_6_6
// CHECK: !{!"lib", i32 6, i32 6}
struct Payload { float depth; };

[shader("miss")]
void miss(inout Payload payload) { payload.depth = 0; }
