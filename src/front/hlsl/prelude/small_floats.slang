// Floats for storage alone. They are their bits on every target, and convert to and from the other floats.

// To the nearest, and a tie to the even one. `overflow` is what lies beyond the greatest finite value.
uint __narrow<let exponentBits : int, let fractionBits : int>(float value, uint overflow) {
    static const int bias = (1 << exponentBits - 1) - 1, dropped = 23 - fractionBits, width = exponentBits + fractionBits;
    uint magnitude = asuint(value) & 0x7FFFFFFF;
    uint bits = (magnitude + (1 << dropped - 1) - 1 + (magnitude >> dropped & 1) >> dropped) - (127 - bias << fractionBits);
    if (bias < 127 && magnitude < 128 - bias << 23)
        bits = uint(round(asfloat(magnitude) * asfloat(126 + bias + fractionBits << 23)));
    return asuint(value) >> 31 << width | (magnitude > 0x7F800000 ? (1 << width) - 1 : min(bits, overflow));
}

float __widen<let exponentBits : int, let fractionBits : int>(uint bits, uint overflow) {
    static const int bias = (1 << exponentBits - 1) - 1, width = exponentBits + fractionBits;
    uint magnitude = bits & (1 << width) - 1;
    uint wide = magnitude + (127 - bias << fractionBits) << 23 - fractionBits;
    if (bias < 127 && magnitude < 1 << fractionBits)
        wide = asuint(magnitude * asfloat(128 - bias - fractionBits << 23));
    return asfloat(bits >> width << 31 | wide | (magnitude >= overflow ? 0x7F800000 : 0));
}

interface __SmallFloat : IFloatingPointCoopElement {
    associatedtype Bits;
    float toFloat();
}

#define SMALL_FLOAT(Name, Storage, exponentBits, fractionBits, overflow) \
    struct Name : __SmallFloat { \
        typealias Bits = Storage; \
        Bits bits; \
        __init<T : ICoopElement>(T value) { bits = Bits(__narrow<exponentBits, fractionBits>(float(value), overflow)); } \
        float toFloat() { return __widen<exponentBits, fractionBits>(bits, overflow); } \
    }

SMALL_FLOAT(FloatE4M3, uint8_t, 4, 3, 0x7F) // It has no infinity, and this is its NaN.
SMALL_FLOAT(FloatE5M2, uint8_t, 5, 2, 0x7C)
SMALL_FLOAT(BFloat16, uint16_t, 8, 7, 0x7F80)

extension<T : __BuiltinFloatingPointType> T {
    __init<Small : __SmallFloat>(Small value) { this = T(value.toFloat()); }
}

#define COMPONENT(name, index) property name : T { get { return this[index]; } set { this[index] = newValue; } }

// What vector<T, N> means for them.
struct __SmallVector<T : __SmallFloat, let N : int> : IRWArray<T> {
    vector<T.Bits, N> bits;

    __init<each Rest>(T first, expand each Rest rest) { bits = vector<T.Bits, N>(first.bits, expand T(each rest).bits); }
    __init<U>(vector<U, N> other) { convert(other); }
    __init<U : __SmallFloat>(__SmallVector<U, N> other) { convert(other); }
    [mutating] void convert<Other>(Other other) {
        [ForceUnroll] for (int i = 0; i < N; i++)
            this[i] = T(other[i]);
    }

    static int getCount() { return N; }
    __subscript(int index) -> T { get { return bit_cast<T>(bits[index]); } set { bits[index] = newValue.bits; } }
    COMPONENT(x, 0)
    COMPONENT(y, 1)
    COMPONENT(z, 2)
    COMPONENT(w, 3)
}

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> {
    __init<Small : __SmallFloat>(__SmallVector<Small, N> other) {
        [ForceUnroll] for (int i = 0; i < N; i++)
            this[i] = T(other[i]);
    }
}

BFloat16 dot<let N : int>(__SmallVector<BFloat16, N> left, __SmallVector<BFloat16, N> right) {
    return BFloat16(dot(vector<float, N>(left), vector<float, N>(right)));
}
