// RUN: refract -target spirv -fspv-target-env=vulkan1.2
// CHECK: OpTypeImage %uint 2D {{.*}} R16ui
// CHECK: OpTypeImage %float Cube {{.*}} Rgba8
// CHECK: OpTypeImage %float 3D
enum Format { RGBA8 = 10, R16UI = 38 }
typealias Image<S : __ITextureShape> = _Texture<float4, S, 0, 0, 0, 0, 0, 0, 0>;

RWTexture2D<uint, 1, Format.R16UI> counts;
_Texture<float4, __ShapeCube, 0, 0, 0, 1, 0, 0, Format.RGBA8> sky;
Image<__Shape3D> volume;
[[vk::push_constant]] uint3 at;

[shader("compute")]
void main() {
    counts.Store(at.xy, 1);
    sky[at] = sky.Load(int3(at));
    sky[at.zyx] = volume.Load(__makeVector(int3(at), __Shape1D.dimensions));
}
