// The methods that Slang adds to textures.

#define STORE(Kind, At) \
    extension<T, let samples : int, let format : int> Kind<T, samples, format> { void Store(At at, T texel) { this[at] = texel; } }

STORE(RWTexture1D, uint)
STORE(RWTexture1DArray, uint2)
STORE(RWTexture2D, uint2)
STORE(RWTexture2DArray, uint3)
STORE(RWTexture3D, uint3)
STORE(__RWTextureCube, uint3)
extension<T, let format : int> RWBuffer<T, format> { void Store(uint at, T texel) { this[at] = texel; } }

#define WRITABLE(shape) \
    typealias WTexture##shape<T = float4, let samples : int = 0, let format : int = 0> = RWTexture##shape<T, samples, format>;
WRITABLE(1D) WRITABLE(1DArray) WRITABLE(2D) WRITABLE(2DArray) WRITABLE(3D)

#define ADD(Kind, At) \
    extension<let format : int> Kind<float, 0, format> { \
        void InterlockedAddF32(At at, float value, out float old) { InterlockedAdd(this[at], value, old); } \
        float InterlockedAddF32(At at, float value) { float old; InterlockedAddF32(at, value, old); return old; } \
    }

ADD(RWTexture1D, uint) ADD(RWTexture2D, uint2) ADD(RWTexture3D, uint3)

#define LEVEL_ZERO(Kind, At, ...) \
    extension<T> Kind<T> { T SampleLevelZero(At at) { return this.SampleLevel(at, 0); } __VA_ARGS__ }
#define WITH_OFFSET(Kind, At, Offset) \
    LEVEL_ZERO(Kind, At, \
        T SampleLevelZero(At at, Offset offset) { return this.SampleLevel(at, 0, offset); } \
        T SampleLevelZero(At at, Offset offset, out uint status) { return this.SampleLevel(at, 0, offset, status); })

WITH_OFFSET(Sampler1D, float, int)
WITH_OFFSET(Sampler1DArray, float2, int)
WITH_OFFSET(Sampler2D, float2, int2)
WITH_OFFSET(Sampler2DArray, float3, int2)
WITH_OFFSET(Sampler3D, float3, int3)
LEVEL_ZERO(SamplerCube, float3, )
LEVEL_ZERO(SamplerCubeArray, float4, )
