// RUN: refract -T lib_6_5 -spirv -fspv-target-env=vulkan1.3
// RUN: refract -T lib_6_5 -target dxil
[shader("compute")] [numthreads(1, 1, 1)] void twice(uint index : SV_GroupIndex) {}
[shader("compute")] [numthreads(1, 1, 1)] void twice() {} // error: there is already an entry point called 'twice'
