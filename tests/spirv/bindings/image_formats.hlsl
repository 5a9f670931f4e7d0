// RUN(guess): refract -T cs_6_0 -spirv -fspv-reflect
// RUN(unknown): refract -T cs_6_0 -spirv -fspv-use-unknown-image-format
// CHECK(guess): UserTypeGOOGLE "rwtexture2d:<float2>"
// CHECK(guess): 2D 2 0 0 2 Rg16f
// CHECK(unknown): StorageImageWriteWithoutFormat
// CHECK(unknown): 2D 2 0 0 2 Unknown
// CHECK: 2D 2 0 0 2 Rgba8
RWTexture2D<half2> guessed;
[[vk::image_format("rgba8")]] RWTexture2D<float4> stated;
[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    guessed[id] = 1;
    stated[id] = 1;
}
