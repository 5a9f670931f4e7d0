// RUN: refract -target dxil -T cs_6_6
// RUN: refract -target hlsl -T cs_6_6
// RUN: refract -target wgsl -T cs_6_6
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = int8_t(result[1]); // error: 'int8_t' has 8 bits, which only SPIR-V, GLSL, C and CUDA support
}
