/* CUDA's built-ins for a host's C++ compiler. refract-run puts this before a kernel's source, and supplies what is named
 * emulated_*. It is compiled for every run, so it includes nothing. */
#if __GNUC__ == 12 /* It can lose a function's store to an array of small structs. */
#pragma GCC optimize("no-ipa-modref")
#endif

#define __global__ __attribute__((visibility("hidden")))
#define __device__
#define __host__
#define __constant__
#define __grid_constant__
#define __shared__ thread_local
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

typedef decltype(sizeof 0) size_t;
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

#define EMULATED_VECTORS(name, T)                                                                       \
    struct name##1 { T x; };                                                                            \
    struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                                \
    struct name##3 { T x, y, z; };                                                                      \
    struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };                     \
    inline name##2 make_##name##2(T x, T y) { return {x, y}; }                                          \
    inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                                  \
    inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
EMULATED_VECTORS(char, signed char)
EMULATED_VECTORS(uchar, unsigned char)
EMULATED_VECTORS(short, short)
EMULATED_VECTORS(ushort, unsigned short)
EMULATED_VECTORS(int, int)
EMULATED_VECTORS(uint, unsigned)
EMULATED_VECTORS(longlong, long long)
EMULATED_VECTORS(ulonglong, unsigned long long)
EMULATED_VECTORS(float, float)
EMULATED_VECTORS(double, double)

typedef unsigned long long EmulatedWord;
constexpr int warpSize = 32;

extern "C" {
extern uint3 threadIdx, blockIdx, blockDim, gridDim;
int printf(const char *format, ...);
void emulated_barrier();
unsigned emulated_exchange(unsigned mask, EmulatedWord value, EmulatedWord *values);
unsigned emulated_active_mask();
unsigned emulated_lane();
unsigned short emulated_pack_half(double value);
float emulated_unpack_half(unsigned short bits);
void *emulated_texel(EmulatedWord surface, int x_bytes, int y, int z, size_t size);
void emulated_fetch(EmulatedWord texture, int x, int y, int z, int level, void *texel);
void emulated_sample(EmulatedWord texture, float x, float y, float z, int layer, float level, int gathered, void *texel);
float emulated_level(EmulatedWord texture, const float *dx, const float *dy);
unsigned emulated_extent(EmulatedWord texture, int axis, int level); /* Width, height, depth, layers, levels. */
}

template <class To, class From> inline To emulated_cast(From from) {
    To to = To();
    __builtin_memcpy((void *)&to, &from, sizeof from < sizeof to ? sizeof from : sizeof to);
    return to;
}

template <class T> inline void *memcpy(T *to, const void *from, size_t size) { return __builtin_memcpy((void *)to, from, size); }
template <class T> inline T __ldg(const T *place) { return *place; }
inline void __trap() { __builtin_trap(); }
inline long long clock64() { static long long ticks; return ++ticks; }

/* Numbers. */

#define EMULATED_UNARY(name) extern "C" float name##f(float); extern "C" double name(double);
#define EMULATED_BINARY(name) extern "C" float name##f(float, float); extern "C" double name(double, double);
EMULATED_UNARY(fabs) EMULATED_UNARY(floor) EMULATED_UNARY(ceil) EMULATED_UNARY(trunc) EMULATED_UNARY(rint)
EMULATED_UNARY(nearbyint) EMULATED_UNARY(round) EMULATED_UNARY(sqrt) EMULATED_UNARY(exp) EMULATED_UNARY(exp2)
EMULATED_UNARY(log) EMULATED_UNARY(log2) EMULATED_UNARY(log10) EMULATED_UNARY(sin) EMULATED_UNARY(cos) EMULATED_UNARY(tan)
EMULATED_UNARY(asin) EMULATED_UNARY(acos) EMULATED_UNARY(atan) EMULATED_UNARY(sinh) EMULATED_UNARY(cosh) EMULATED_UNARY(tanh)
EMULATED_BINARY(fmin) EMULATED_BINARY(fmax) EMULATED_BINARY(fmod) EMULATED_BINARY(pow) EMULATED_BINARY(atan2)
EMULATED_BINARY(copysign)
extern "C" float fmaf(float, float, float);
extern "C" double fma(double, double, double);
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float __saturatef(float x) { return x > 0 ? x < 1 ? x : 1 : 0; }
template <class T> inline bool isnan(T x) { return x != x; }
template <class T> inline bool isinf(T x) { return __builtin_isinf(x); }
template <class T> inline bool isfinite(T x) { return __builtin_isfinite(x); }

#define EMULATED_ROUNDED(prefix, T)                              \
    inline T __##prefix##add_rn(T a, T b) { return a + b; }      \
    inline T __##prefix##sub_rn(T a, T b) { return a - b; }      \
    inline T __##prefix##mul_rn(T a, T b) { return a * b; }      \
    inline T __##prefix##div_rn(T a, T b) { return a / b; }
EMULATED_ROUNDED(f, float)
EMULATED_ROUNDED(d, double)

#define EMULATED_ORDER(T) inline T min(T a, T b) { return a < b ? a : b; } inline T max(T a, T b) { return a > b ? a : b; }
EMULATED_ORDER(int) EMULATED_ORDER(unsigned) EMULATED_ORDER(long long) EMULATED_ORDER(unsigned long long)
inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }
inline int abs(int x) { return x < 0 ? (int)(0 - (unsigned)x) : x; }
inline long long abs(long long x) { return x < 0 ? (long long)(0 - (EmulatedWord)x) : x; }
inline long long llabs(long long x) { return abs(x); }

inline unsigned __float_as_uint(float x) { return emulated_cast<unsigned>(x); }
inline int __float_as_int(float x) { return emulated_cast<int>(x); }
inline float __uint_as_float(unsigned x) { return emulated_cast<float>(x); }
inline float __int_as_float(int x) { return emulated_cast<float>(x); }
inline long long __double_as_longlong(double x) { return emulated_cast<long long>(x); }
inline double __longlong_as_double(long long x) { return emulated_cast<double>(x); }

inline int __popcll(EmulatedWord x) { return __builtin_popcountll(x); }
inline int __popc(unsigned x) { return __popcll(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline EmulatedWord __brevll(EmulatedWord x) {
    EmulatedWord reversed = 0;
    for (int bit = 0; bit < 64; bit++)
        reversed = reversed << 1 | (x >> bit & 1);
    return reversed;
}
inline unsigned __brev(unsigned x) { return (unsigned)(__brevll(x) >> 32); }

/* Atomics. Threads take turns only at barriers and warp operations. */

template <class T> struct EmulatedSame { typedef T Type; };
#define EMULATED_ATOMIC(name, result)                                                       \
    template <class T> inline T atomic##name(T *place, typename EmulatedSame<T>::Type value) { \
        T old = *place;                                                                     \
        *place = result;                                                                    \
        return old;                                                                         \
    }
EMULATED_ATOMIC(Add, old + value) EMULATED_ATOMIC(Sub, old - value) EMULATED_ATOMIC(Exch, value)
EMULATED_ATOMIC(Min, min(old, value)) EMULATED_ATOMIC(Max, max(old, value))
EMULATED_ATOMIC(And, old & value) EMULATED_ATOMIC(Or, old | value) EMULATED_ATOMIC(Xor, old ^ value)
template <class T> inline T atomicCAS(T *place, typename EmulatedSame<T>::Type expected, typename EmulatedSame<T>::Type value) {
    return atomicExch(place, *place == expected ? value : *place);
}
inline void __threadfence() {}
inline void __threadfence_block() {}

/* Blocks and warps. */

inline void __syncthreads() { emulated_barrier(); }
#define __activemask emulated_active_mask

/* A lane that takes no part gives a pattern that no test expects. */
template <class T> inline T __shfl_sync(unsigned mask, T value, int lane, int width = 32) {
    EmulatedWord values[32];
    emulated_exchange(mask, emulated_cast<EmulatedWord>(value), values);
    return emulated_cast<T>(values[(emulated_lane() & -width) + (lane & (width - 1))]);
}
template <class T> inline T __shfl_xor_sync(unsigned mask, T value, int bits) {
    return __shfl_sync(mask, value, emulated_lane() ^ bits);
}
template <class T> inline T __shfl_up_sync(unsigned mask, T value, unsigned distance) {
    return __shfl_sync(mask, value, emulated_lane() - (emulated_lane() >= distance ? distance : 0));
}
template <class T> inline T __shfl_down_sync(unsigned mask, T value, unsigned distance) {
    return __shfl_sync(mask, value, emulated_lane() + (emulated_lane() + distance < 32 ? distance : 0));
}
inline unsigned emulated_match(unsigned mask, EmulatedWord value, EmulatedWord wanted) {
    EmulatedWord values[32];
    unsigned lanes = emulated_exchange(mask, value, values);
    for (int lane = 0; lane < 32; lane++)
        if (values[lane] != wanted)
            lanes &= ~(1u << lane);
    return lanes;
}
template <class T> inline unsigned __match_any_sync(unsigned mask, T value) {
    return emulated_match(mask, emulated_cast<EmulatedWord>(value), emulated_cast<EmulatedWord>(value));
}
inline unsigned __ballot_sync(unsigned mask, int holds) { return emulated_match(mask, holds != 0, 1); }
inline int __any_sync(unsigned mask, int holds) { return __ballot_sync(mask, holds) != 0; }
inline int __all_sync(unsigned mask, int holds) { return __ballot_sync(mask, !holds) == 0; }
inline void __syncwarp(unsigned mask = ~0u) { __ballot_sync(mask, 0); }

/* Textures and surfaces. */

template <class T> inline T emulated_texture(EmulatedWord texture, float x, float y, float z, int layer, float level, int gathered = -1) {
    uint4 texel;
    emulated_sample(texture, x, y, z, layer, level, gathered, &texel);
    return emulated_cast<T>(texel);
}
template <class D> inline float emulated_gradient(EmulatedWord texture, D dx, D dy) {
    float4 first = emulated_cast<float4>(dx), second = emulated_cast<float4>(dy);
    return emulated_level(texture, &first.x, &second.x);
}
#define EMULATED_LIST(...) __VA_ARGS__
#define EMULATED_TEXTURE(name, Gradient, parameters, arguments)                                                  \
    template <class T> inline T name##Lod(EmulatedWord texture, EMULATED_LIST parameters, float level) {         \
        return emulated_texture<T>(texture, EMULATED_LIST arguments, level);                                     \
    }                                                                                                            \
    template <class T> inline T name(EmulatedWord texture, EMULATED_LIST parameters) {                           \
        return emulated_texture<T>(texture, EMULATED_LIST arguments, 0);                                         \
    }                                                                                                            \
    template <class T> inline T name##Grad(EmulatedWord texture, EMULATED_LIST parameters, Gradient dx, Gradient dy) { \
        return emulated_texture<T>(texture, EMULATED_LIST arguments, emulated_gradient(texture, dx, dy));        \
    }
EMULATED_TEXTURE(tex1D, float, (float x), (x, 0, 0, 0))
EMULATED_TEXTURE(tex2D, float2, (float x, float y), (x, y, 0, 0))
EMULATED_TEXTURE(tex3D, float4, (float x, float y, float z), (x, y, z, 0))
EMULATED_TEXTURE(texCubemap, float4, (float x, float y, float z), (x, y, z, 0))
EMULATED_TEXTURE(tex1DLayered, float, (float x, int layer), (x, 0, 0, layer))
EMULATED_TEXTURE(tex2DLayered, float2, (float x, float y, int layer), (x, y, 0, layer))
EMULATED_TEXTURE(texCubemapLayered, float4, (float x, float y, float z, int layer), (x, y, z, layer))
template <class T> inline T tex2Dgather(EmulatedWord texture, float x, float y, int channel = 0) {
    return emulated_texture<T>(texture, x, y, 0, 0, 0, channel);
}

enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };
#define EMULATED_SURFACE(name, parameters, arguments)                                                                   \
    template <class T> inline T name##read(EmulatedWord surface, EMULATED_LIST parameters, cudaSurfaceBoundaryMode) {   \
        T *texel = (T *)emulated_texel(surface, EMULATED_LIST arguments, sizeof(T));                                    \
        return texel ? *texel : T();                                                                                    \
    }                                                                                                                   \
    template <class T> inline void name##write(T value, EmulatedWord surface, EMULATED_LIST parameters, cudaSurfaceBoundaryMode) { \
        if (T *texel = (T *)emulated_texel(surface, EMULATED_LIST arguments, sizeof(T)))                                \
            *texel = value;                                                                                             \
    }
EMULATED_SURFACE(surf1D, (int x), (x, 0, 0))
EMULATED_SURFACE(surf2D, (int x, int y), (x, y, 0))
EMULATED_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
EMULATED_SURFACE(surf1DLayered, (int x, int layer), (x, 0, layer))
EMULATED_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))

/* Calls a kernel with the values that `arguments` point to. Only braces fix the order of evaluation. */
template <class... Parameters> inline void emulated_call(void (*kernel)(Parameters...), void *const *arguments) {
    struct Call {
        Call(void (*function)(Parameters...), Parameters... values) { function(values...); }
    };
    Call{kernel, *(Parameters *)*arguments++...};
}
