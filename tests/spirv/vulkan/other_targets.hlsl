// RUN(dxil): refract -T cs_6_0 -fsyntax-only
// RUN(glsl): refract -T cs_6_0 -fsyntax-only -target glsl
#if __has_feature(hlsl_vk_buffer_pointer)
#error only SPIR-V has it
#endif
vk::BufferPointer<int> pointer;                       // error: 'vk::BufferPointer' needs the SPIR-V target
typedef vk::SpirvOpaqueType<26> Sampler;              // error: 'vk::SpirvOpaqueType' needs the SPIR-V target
[[vk::ext_instruction(124)]] uint bits(float);        // error: 'vk::ext_instruction' needs the SPIR-V target
// warning(dxil)@+2: 'vk::ext_builtin_input' is only for SPIR-V and is ignored
// error(glsl)@+1: 'vk::ext_builtin_input' needs the SPIR-V target
[[vk::ext_builtin_input(24)]] static const uint3 size;

// Outside `vk`, its names are free.
enum Kind { Literal, BufferPointer };

[numthreads(1, 1, 1)]
void main() {
    Kind kind = Literal;
    vk::RawBufferLoad(kind == Kind::BufferPointer); // error: 'vk::RawBufferLoad' needs the SPIR-V target
    vk::ext_execution_mode(9);                      // error: 'vk::ext_execution_mode' needs the SPIR-V target
}
