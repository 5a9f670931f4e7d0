// The functions on numbers that Slang has beyond HLSL's. Each takes scalars, vectors and matrices alike.

T acosh<T : IFloat>(T x) { return log(x + sqrt(x * x - T(1))); }
T asinh<T : IFloat>(T x) {
    T side = step(T(0), x) * T(2) - T(1); // Unlike sign, it keeps the slope at zero.
    return side * log(side * x + sqrt(x * x + T(1)));
}
T atanh<T : IFloat>(T x) { return T(0.5) * log((T(1) + x) / (T(1) - x)); }
T cospi<T : IFloat>(T x) { return cos(x * T(3.141592653589793l)); }
T sinpi<T : IFloat>(T x) { return sin(x * T(3.141592653589793l)); }
T tanpi<T : IFloat>(T x) { return tan(x * T(3.141592653589793l)); }
T exp10<T : IFloat>(T x) { return exp2(x * T(3.321928094887362l)); }
T powr<T : IFloat>(T x, T y) { return pow(abs(x), y); }
T rint<T : IFloat>(T x) { return round(x); }
T fract<T : IFloat>(T x) { return frac(x); }
T fabs<T : IFloat>(T x) { return abs(x); }
T fdim<T : IFloat>(T x, T y) { return max(x - y, T(0)); }
T fmin<T : IFloat>(T x, T y) { return min(x, y); }
T fmax<T : IFloat>(T x, T y) { return max(x, y); }
T divide<T : IFloat>(T x, T y) { return x / y; }
T min3<T : IArithmetic>(T x, T y, T z) { return min(x, min(y, z)); }
T max3<T : IArithmetic>(T x, T y, T z) { return max(x, max(y, z)); }
T median3<T : IArithmetic>(T x, T y, T z) { return max(min(x, y), min(max(x, y), z)); }
T fmin3<T : IFloat>(T x, T y, T z) { return min3(x, y, z); }
T fmax3<T : IFloat>(T x, T y, T z) { return max3(x, y, z); }
T fmedian3<T : IFloat>(T x, T y, T z) { return median3(x, y, z); }

extension<T : __BuiltinFloatingPointType> T { static T getPi() { return T(3.141592653589793l); } }

int16_t __floatAsInt(half x) { return bit_cast<int16_t>(x); }
int __floatAsInt(float x) { return bit_cast<int>(x); }
int64_t __floatAsInt(double x) { return bit_cast<int64_t>(x); }

T copysign<T : __BuiltinFloatingPointType>(T magnitude, T sign) {
    return (__floatAsInt(magnitude) ^ __floatAsInt(sign)) < 0 ? -magnitude : magnitude;
}

vector<T, N> copysign<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> magnitude, vector<T, N> sign) {
    [ForceUnroll] for (int i = 0; i < N; i++)
        magnitude[i] = copysign(magnitude[i], sign[i]);
    return magnitude;
}

// Floats of one sign are ordered as their bits are.
T nextafter<T : __BuiltinFloatingPointType>(T from, T to) {
    if (isnan(from) || isnan(to))
        return from + to;
    if (from == to)
        return to;
    var bits = __floatAsInt(from == T(0) ? copysign(from, to) : from);
    if (from == T(0) || (from < to) == (from > T(0)))
        bits++;
    else
        bits--;
    return bit_cast<T>(bits);
}

// The field goes to the top and back down, which extends it by its own signedness.
T bitfieldExtract<T : __BuiltinIntegerType>(T value, uint offset, uint count) {
    const uint width = sizeof(T) * 8;
    return count == 0 ? T(0) : value << (width - offset - count) >> (width - count);
}

T bitfieldInsert<T : __BuiltinIntegerType>(T base, T inserted, uint offset, uint count) {
    let mask = (count == sizeof(T) * 8 ? ~T(0) : ~(~T(0) << count)) << offset;
    return base & ~mask | inserted << offset & mask;
}

vector<T, N> bitfieldExtract<T : __BuiltinIntegerType, let N : int>(vector<T, N> value, uint offset, uint count) {
    [ForceUnroll] for (int i = 0; i < N; i++)
        value[i] = bitfieldExtract(value[i], offset, count);
    return value;
}

vector<T, N> bitfieldInsert<T : __BuiltinIntegerType, let N : int>(vector<T, N> base, vector<T, N> inserted, uint offset,
                                                                   uint count) {
    [ForceUnroll] for (int i = 0; i < N; i++)
        base[i] = bitfieldInsert(base[i], inserted[i], offset, count);
    return base;
}
