// RUN: refract -T lib_6_3
TriangleHitGroup group = {"any"};           // error: a list of 2 strings
GlobalRootSignature signature = {4};        // error: expected a string
StateObjectConfig state = {8};              // error: unknown flags 0x8
RaytracingShaderConfig sizes = {16, 8};
RaytracingShaderConfig sizes = {32, 8};     // error: redefinition of 'sizes'

struct Payload {
    float value : read(vertex); // error: caller, closesthit, miss or anyhit
};
