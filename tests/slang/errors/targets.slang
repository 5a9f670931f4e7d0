// RUN(atomic): refract -target spirv -entry atomic -stage compute
// RUN(atomic): refract -target dxil -entry atomic -stage compute
// RUN(atomic): refract -target glsl -entry atomic -stage compute
// RUN(atomic): refract -target hlsl -entry atomic -stage compute
// RUN(narrow): refract -target dxil -entry narrow -profile cs_6_0
// RUN(interlock): refract -target spirv -entry interlock -stage compute
// RUN(cube): refract -target wgsl -entry cube -stage compute
RWStructuredBuffer<uint> result;
_Texture<float4, __ShapeCube, 0, 0, 0, 1, 0, 0, 10> sky;

void atomic(uint own : SV_GroupIndex) {
    __atomic_reduce_add(own, 1); // error(atomic): an atomic operation needs groupshared memory or a writable resource
    result[0] = own;
}

void narrow() {
    result[0] = int16_t(result[1]); // error(narrow): a 16-bit type needs shader model 6.2
}

void interlock() {
    beginInvocationInterlock(); // error(interlock): an interlock is not available in compute shaders
}

void cube() {
    sky[uint3(0)] = 1; // error(cube): WGSL has no cube maps that are written
}
