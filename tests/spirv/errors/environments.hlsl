// RUN(version): refract -T vs_6_1 -spirv
// RUN(extension): refract -T vs_6_1 -spirv -fspv-target-env=vulkan1.1 -fspv-extension=KHR
float4 main(float4 place : PLACE,
            out uint layer : SV_RenderTargetArrayIndex) // error(extension): 'SPV_EXT_shader_viewport_index_layer'
    : SV_Position {
    layer = 0;
    return WaveActiveSum(place); // error(version): wave operations need '-fspv-target-env=' of vulkan1.1
}
