// Small vectors in one word. The first component has the lowest bits.

uint __pack<T : __BuiltinIntegerType, let N : int>(vector<T, N> parts) {
    uint word = 0;
    [ForceUnroll] for (int i = 0; i < N; i++)
        word |= (uint(parts[i]) & 0xFFFFFFFF >> 32 - 32 / N) << 32 / N * i;
    return word;
}

vector<T, N> __unpack<T : __BuiltinIntegerType, let N : int>(T word) {
    vector<T, N> parts;
    [ForceUnroll] for (int i = 0; i < N; i++)
        parts[i] = word << 32 / N * (N - 1 - i) >> 32 - 32 / N;
    return parts;
}

#define NORMALIZED(shape, N, unsignedScale, signedScale) \
    uint packUnorm##shape(float##N v) { return __pack(uint##N(round(saturate(v) * unsignedScale))); } \
    uint packSnorm##shape(float##N v) { return __pack(int##N(round(clamp(v, -1, 1) * signedScale))); } \
    float##N unpackUnorm##shape##ToFloat(uint word) { return __unpack<uint, N>(word) / unsignedScale; } \
    float##N unpackSnorm##shape##ToFloat(uint word) { return max(__unpack<int, N>(word) / signedScale, -1); } \
    half##N unpackUnorm##shape##ToHalf(uint word) { return half##N(unpackUnorm##shape##ToFloat(word)); } \
    half##N unpackSnorm##shape##ToHalf(uint word) { return half##N(unpackSnorm##shape##ToFloat(word)); }

NORMALIZED(4x8, 4, 255.0, 127.0)
NORMALIZED(2x16, 2, 65535.0, 32767.0)

uint packHalf2x16(float2 v) { return __pack(f32tof16(v)); }
float2 unpackHalf2x16ToFloat(uint word) { return f16tof32(__unpack<uint, 2>(word)); }
half2 unpackHalf2x16ToHalf(uint word) { return bit_cast<half2>(word); }
uint packUint4x8(uint4 v) { return __pack(v); }
uint packInt4x8(int4 v) { return __pack(v); }
uint packUint4x8Clamp(int4 v) { return __pack(clamp(v, 0, 255)); }
uint packInt4x8Clamp(int4 v) { return __pack(clamp(v, -128, 127)); }
uint4 unpackUint4x8ToUint32(uint word) { return __unpack<uint, 4>(word); }
int4 unpackInt4x8ToInt32(uint word) { return __unpack<int, 4>(word); }
uint16_t4 unpackUint4x8ToUint16(uint word) { return uint16_t4(__unpack<uint, 4>(word)); }
int16_t4 unpackInt4x8ToInt16(uint word) { return int16_t4(__unpack<int, 4>(word)); }

half f32tof16_(float x) { return half(x); }
vector<half, N> f32tof16_<let N : int>(vector<float, N> x) { return vector<half, N>(x); }
float f16tof32(half x) { return x; }
vector<float, N> f16tof32<let N : int>(vector<half, N> x) { return x; }
