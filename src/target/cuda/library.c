/* The helpers that are fixed text. One is printed when a type, a form or another helper first names it.
 * Inline PTX does what CUDA C++ has no function for, or only with a header. Away from a GPU, refract-run's emulation
 * stands in for it. */
#include "target/cuda/target.h"

typedef struct Snippet {
    const char *name, *text;
} Snippet;

#define FUNCTION "static __device__ inline "

#define WAVE_COMBINER(name, result)                                                               \
    {                                                                                             \
#name, "struct " #name " {\n"                                                             \
               "    template <class T> static __device__ T of(T a, T b) { return " result "; }\n" \
               "};"                                                                               \
    }

/* clang-format off */

#define FETCH(geometry, in_ptx, coordinates, kind, vector, constraint)                                              \
    {"fetch" geometry "_" kind,                                                                                     \
     FUNCTION vector " fetch" geometry "_" kind "(Handle texture, int x, int y, int z, int level) {\n"              \
     "    " vector " texel;\n"                                                                                      \
     "#ifdef __CUDA_ARCH__\n"                                                                                       \
     "    asm(\"tex.level." in_ptx ".s32 {%0, %1, %2, %3}, [%4, {" coordinates "}], %8;\"\n"                        \
     "        : " constraint "(texel.x), " constraint "(texel.y), " constraint "(texel.z), " constraint "(texel.w)\n" \
     "        : \"l\"(texture), \"r\"(x), \"r\"(y), \"r\"(z), \"r\"(level));\n"                                     \
     "#else\n"                                                                                                      \
     "    emulated_fetch(texture, x, y, z, level, &texel);\n"                                                       \
     "#endif\n"                                                                                                     \
     "    return texel;\n"                                                                                          \
     "}"}

#define FETCHES(geometry, in_ptx, coordinates)                                  \
    FETCH(geometry, in_ptx ".v4.f32", coordinates, "f32", "float4", "\"=f\""), \
    FETCH(geometry, in_ptx ".v4.s32", coordinates, "i32", "int4", "\"=r\""),   \
    FETCH(geometry, in_ptx ".v4.u32", coordinates, "u32", "uint4", "\"=r\"")

#define QUERY(name, instruction, axis)                                                   \
    {name,                                                                                          \
     FUNCTION "unsigned " name "(Handle image, unsigned level = 0) {\n"                    \
     "#ifdef __CUDA_ARCH__\n"                                                                       \
     "    unsigned count;\n"                                                                        \
     "    asm(\"" instruction ";\" : \"=r\"(count) : \"l\"(image), \"r\"(level));\n"                \
     "    return count;\n"                                                                          \
     "#else\n"                                                                                      \
     "    return emulated_extent(image, " #axis ", level);\n"                                       \
     "#endif\n"                                                                                     \
     "}"}

static const Snippet snippets[] = {
    {"Array",
     "template <class T, int N> struct Array {\n"
     "    T items[N];\n"
     "    template <class I> __device__ T &operator[](I index) { return items[index]; }\n"
     "    template <class I> __device__ const T &operator[](I index) const { return items[index]; }\n"
     "};"},
    {"Unbounded",
     "template <class T> struct Unbounded {\n"
     "    T *data;\n"
     "    unsigned long long count;\n"
     "    __device__ T &operator[](unsigned index) const { return data[index]; }\n"
     "};"},
    {"Bytes",
     "template <int Size, int Alignment> struct alignas(Alignment) Bytes {\n"
     "    unsigned char bytes[Size];\n"
     "};"},
    {"Buffer",
     "template <class T> struct Buffer {\n"
     "    T *data;\n"
     "    unsigned long long count;\n"
     "};"},
    {"CountedBuffer",
     "template <class T> struct CountedBuffer {\n"
     "    T *data;\n"
     "    unsigned long long count;\n"
     "    unsigned *counter;\n"
     "    unsigned long long counter_count;\n"
     "};"},
    {"ConstantBuffer", "template <class T> using ConstantBuffer = const T *;"},
    {"Handle", "typedef unsigned long long Handle;"},
    {"at",
     "template <class T, class Storage> " FUNCTION "T &at(const Storage &storage, unsigned offset) {\n"
     "    return *(T *)((char *)&storage + offset);\n"
     "}"},
    {"bit_cast",
     "template <class To, class From> " FUNCTION "To bit_cast(From from) {\n"
     "    To to = {};\n"
     "    memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);\n"
     "    return to;\n"
     "}"},
    {"magnitude",
     "template <class T> " FUNCTION "T magnitude(T a) {\n"
     "    return a > 0 ? a : (T)(0ull - a);\n"
     "}"},
    {"sign_free",
     "template <class T> " FUNCTION "T sign_free(T a) {\n"
     "    return a > 0 || a == 0 ? a : ~a;\n"
     "}"},

    {"half",
     "struct half {\n"
     "    unsigned short bits;\n"
     "};"},
    {"to_float",
     FUNCTION "float to_float(half a) {\n"
     "#ifdef __CUDA_ARCH__\n"
     "    float result;\n"
     "    asm(\"cvt.f32.f16 %0, %1;\" : \"=f\"(result) : \"h\"(a.bits));\n"
     "    return result;\n"
     "#else\n"
     "    return emulated_unpack_half(a.bits);\n"
     "#endif\n"
     "}"},
    {"double_to_half",
     FUNCTION "half double_to_half(double a) {\n"
     "    half result;\n"
     "#ifdef __CUDA_ARCH__\n"
     "    asm(\"cvt.rn.f16.f64 %0, %1;\" : \"=h\"(result.bits) : \"d\"(a));\n"
     "#else\n"
     "    result.bits = emulated_pack_half(a);\n"
     "#endif\n"
     "    return result;\n"
     "}"},
    {"to_half",
     FUNCTION "half to_half(float a) {\n"
     "#ifdef __CUDA_ARCH__\n"
     "    half result;\n"
     "    asm(\"cvt.rn.f16.f32 %0, %1;\" : \"=h\"(result.bits) : \"f\"(a));\n"
     "    return result;\n"
     "#else\n"
     "    return half{emulated_pack_half(a)};\n"
     "#endif\n"
     "}"},

    {"thread_rank",
     FUNCTION "unsigned thread_rank() {\n"
     "    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;\n"
     "}"},
    {"index_by_quads",
     FUNCTION "uint3 index_by_quads() {\n"
     "    unsigned rank = threadIdx.y * blockDim.x + threadIdx.x, quad = rank / 4, width = blockDim.x / 2;\n"
     "    return uint3{quad % width * 2 + rank % 2, quad / width * 2 + rank / 2 % 2, threadIdx.z};\n"
     "}"},
    {"lane_index",
     FUNCTION "unsigned lane_index() {\n"
     "#ifdef __CUDA_ARCH__\n"
     "    unsigned lane;\n"
     "    asm volatile(\"mov.u32 %0, %%laneid;\" : \"=r\"(lane));\n"
     "    return lane;\n"
     "#else\n"
     "    return thread_rank() % 32;\n"
     "#endif\n"
     "}"},
    {"lanes_below",
     FUNCTION "unsigned lanes_below(unsigned lanes) {\n"
     "    return lanes & ((1u << lane_index()) - 1);\n"
     "}"},
    {"launched_lanes",
     FUNCTION "unsigned launched_lanes() {\n"
     "    unsigned left = blockDim.x * blockDim.y * blockDim.z - thread_rank() / 32 * 32;\n"
     "    return left >= 32 ? ~0u : (1u << left) - 1;\n"
     "}"},
    WAVE_COMBINER(WaveSum, "a + b"),
    WAVE_COMBINER(WaveProduct, "a * b"),
    WAVE_COMBINER(WaveLeast, "b < a || a != a ? b : a"),
    WAVE_COMBINER(WaveGreatest, "b > a || a != a ? b : a"),
    WAVE_COMBINER(WaveBitAnd, "a & b"),
    WAVE_COMBINER(WaveBitOr, "a | b"),
    WAVE_COMBINER(WaveBitXor, "a ^ b"),
    {"wave_combine",
     "template <class Way, class T> " FUNCTION "T wave_combine(unsigned lanes, unsigned chosen, T start, T value) {\n"
     "    for (unsigned rest = lanes; rest; rest &= rest - 1) {\n"
     "        int lane = __ffs(rest) - 1;\n"
     "        T other = __shfl_sync(lanes, value, lane);\n"
     "        start = chosen >> lane & 1 ? Way::of(start, other) : start;\n"
     "    }\n"
     "    return start;\n"
     "}"},
    {"wave_reduce",
     "template <class Way, class T> " FUNCTION "T wave_reduce(unsigned lanes, T value) {\n"
     "    if (lanes != ~0u)\n"
     "        return wave_combine<Way>(lanes, lanes & (lanes - 1), __shfl_sync(lanes, value, __ffs(lanes) - 1), value);\n"
     "    for (int distance = 16; distance; distance /= 2)\n"
     "        value = Way::of(value, __shfl_xor_sync(~0u, value, distance));\n"
     "    return value;\n"
     "}"},

    FETCHES("1D", "1d", "%5"),
    FETCHES("2D", "2d", "%5, %6"),
    FETCHES("3D", "3d", "%5, %6, %7, %7"),
    FETCHES("1DLayered", "a1d", "%6, %5"),
    FETCHES("2DLayered", "a2d", "%7, %5, %6, %6"),
    QUERY("texture_width", "txq.level.width.b32 %0, [%1], %2", 0),
    QUERY("texture_height", "txq.level.height.b32 %0, [%1], %2", 1),
    QUERY("texture_depth", "txq.level.depth.b32 %0, [%1], %2", 2),
    QUERY("texture_layers", "txq.array_size.b32 %0, [%1]", 3),
    QUERY("texture_levels", "txq.num_mipmap_levels.b32 %0, [%1]", 4),
    QUERY("surface_width", "suq.width.b32 %0, [%1]", 0),
    QUERY("surface_height", "suq.height.b32 %0, [%1]", 1),
    QUERY("surface_depth", "suq.depth.b32 %0, [%1]", 2),
    QUERY("surface_layers", "suq.array_size.b32 %0, [%1]", 3),

    {"split_pointer",
     FUNCTION "Array<unsigned, 2> split_pointer(void *pointer) {\n"
     "    return {{(unsigned)((unsigned long long)pointer >> 32), (unsigned)(unsigned long long)pointer}};\n"
     "}"},
    {"distant_payload",
     "template <class T> " FUNCTION "T &distant_payload() {\n"
     "    return *(T *)((unsigned long long)optixGetPayload_0() << 32 | optixGetPayload_1());\n"
     "}"},
    {"transform_by_columns",
     "template <void Get(float *)> " FUNCTION "Array<float3, 4> transform_by_columns() {\n"
     "    float m[12];\n"
     "    Get(m);\n"
     "    return {{{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}, {m[3], m[7], m[11]}}};\n"
     "}"},
};
/* clang-format on */

static const Snippet *snippet_named(const char *word, size_t length) {
    for (const Snippet *snippet = snippets; snippet != snippets + COUNT_OF(snippets); snippet++)
        if (*snippet->name == *word && strncmp(snippet->name, word, length) == 0 && !snippet->name[length])
            return snippet;
    return NULL;
}

bool cuda_is_library_name(const char *word) {
    return snippet_named(word, strlen(word)) != NULL;
}

const char *cuda_with_library(Printer *printer, const char *text) {
    for (const char *word = text; *word;) {
        size_t length = 0;
        while (word[length] == '_' || is_digit(word[length]) ||
               (to_lower(word[length]) >= 'a' && to_lower(word[length]) <= 'z'))
            length++;
        const Snippet *snippet = snippet_named(word, length);
        if (snippet && printer_is_new(printer, snippet->name))
            printer_define(printer, "%s", cuda_with_library(printer, snippet->text));
        word += length ? length : 1;
    }
    return text;
}
