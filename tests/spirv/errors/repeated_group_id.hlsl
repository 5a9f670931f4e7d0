// RUN: refract -T as_6_5 -spirv -fspv-target-env=vulkan1.3
// RUN: refract -T as_6_5 -target dxil
struct Payload { uint number; };

[numthreads(1, 1, 1)]
void main(uint first : SV_GroupID,
          uint3 second : SV_GroupID) { // error: 'SV_GroupID' is used more than once
    Payload payload = {first + second.y};
    DispatchMesh(1, 1, 1, payload);
}
