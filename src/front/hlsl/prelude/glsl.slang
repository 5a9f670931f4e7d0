// The module `glsl`, which `#version` also imports: GLSL's names for types and functions, and its matrix products.

#define VECTORS(prefix, T) \
    typealias prefix##vec2 = vector<T, 2>; \
    typealias prefix##vec3 = vector<T, 3>; \
    typealias prefix##vec4 = vector<T, 4>;

VECTORS(, float) VECTORS(d, double) VECTORS(i, int) VECTORS(u, uint) VECTORS(b, bool) VECTORS(f16, half)
VECTORS(i16, int16_t) VECTORS(u16, uint16_t) VECTORS(i64, int64_t) VECTORS(u64, uint64_t)

// GLSL's columns are rows here, so every product is taken in the other order.
#define MATRICES(N) \
    typealias mat##N = matrix<float, N, N>; \
    typealias mat##N##x2 = matrix<float, N, 2>; \
    typealias mat##N##x3 = matrix<float, N, 3>; \
    typealias mat##N##x4 = matrix<float, N, 4>;

MATRICES(2) MATRICES(3) MATRICES(4)

matrix<T, R, L> operator*<T, int L, int C, int R>(matrix<T, C, L> a, matrix<T, R, C> b) { return mul(b, a); }
vector<T, R> operator*<T, int C, int R>(vector<T, C> a, matrix<T, R, C> b) { return mul(b, a); }
vector<T, C> operator*<T, int C, int R>(matrix<T, R, C> a, vector<T, R> b) { return mul(b, a); }
matrix<T, N, N> operator*=<T, int N>(inout matrix<T, N, N> a, matrix<T, N, N> b) { return a = mul(b, a); }
vector<T, N> operator*=<T, int N>(inout vector<T, N> a, matrix<T, N, N> b) { return a = mul(b, a); }

#define COMPARISON(name, test) \
    vector<bool, N> name<T, int N>(vector<T, N> a, vector<T, N> b) { \
        vector<bool, N> result; \
        [ForceUnroll] for (int i = 0; i < N; i++) \
            result[i] = a[i] test b[i]; \
        return result; \
    }

COMPARISON(equal, ==) COMPARISON(notEqual, !=)
COMPARISON(lessThan, <) COMPARISON(lessThanEqual, <=) COMPARISON(greaterThan, >) COMPARISON(greaterThanEqual, >=)

bool operator==<T, int N>(vector<T, N> a, vector<T, N> b) { return all(equal(a, b)); }
bool operator!=<T, int N>(vector<T, N> a, vector<T, N> b) { return any(notEqual(a, b)); }
vector<bool, N> not<int N>(vector<bool, N> a) { return !a; }

#define RENAMED(name, Result, Operand, function) \
    Result name(Operand a) { return function(a); } \
    vector<Result, N> name<int N>(vector<Operand, N> a) { return function(a); }

RENAMED(floatBitsToInt, int, float, asint) RENAMED(floatBitsToUint, uint, float, asuint)
RENAMED(intBitsToFloat, float, int, asfloat) RENAMED(uintBitsToFloat, float, uint, asfloat)
RENAMED(inversesqrt, float, float, rsqrt) RENAMED(roundEven, float, float, round)
RENAMED(dFdx, float, float, ddx) RENAMED(dFdy, float, float, ddy)
RENAMED(bitCount, int, uint, countbits) RENAMED(bitfieldReverse, uint, uint, reversebits)
RENAMED(findLSB, int, uint, firstbitlow) RENAMED(findMSB, int, uint, firstbithigh)

float atan(float y, float x) { return atan2(y, x); }
vector<float, N> atan<int N>(vector<float, N> y, vector<float, N> x) { return atan2(y, x); }
float mod(float a, float b) { return a - b * floor(a / b); }
vector<float, N> mod<int N>(vector<float, N> a, vector<float, N> b) { return a - b * floor(a / b); }
vector<float, N> mod<int N>(vector<float, N> a, float b) { return a - b * floor(a / b); }
float mix(float a, float b, float weight) { return lerp(a, b, weight); }
vector<float, N> mix<int N>(vector<float, N> a, vector<float, N> b, vector<float, N> weight) { return lerp(a, b, weight); }
vector<float, N> mix<int N>(vector<float, N> a, vector<float, N> b, float weight) { return lerp(a, b, weight); }
vector<T, N> mix<T, int N>(vector<T, N> a, vector<T, N> b, vector<bool, N> takesB) { return select(takesB, b, a); }
