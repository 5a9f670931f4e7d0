// RUN: refract -T ps_6_0 -spirv
// CHECK: %material_layers Binding 0
// CHECK: %material_state Binding 3
struct Material {
    Texture2D layers[3];
    SamplerState state;
};
Material material;
float4 main() : SV_Target { return material.layers[1].Sample(material.state, 0); }
