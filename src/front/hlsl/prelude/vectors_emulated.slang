// Cooperative vectors and matrices in memory, as loops. Memory is read in words, whatever it is declared to hold.

#define TYPE CoopVecComponentType
#define REFUSE(condition, message) if (condition) spirv_asm { message }

uint __word(ByteAddressBuffer memory, uint offset) { return memory.Load(offset); }
uint __word(RWByteAddressBuffer memory, uint offset) { return memory.Load(offset); }
uint __word<E>(E *memory, uint offset) { return ((uint *)memory)[offset / 4]; }

#define OF_ELEMENTS(Kind) \
    uint __word<E, L>(Kind<E, L> memory, uint offset) { \
        E elements[(sizeof(E) + 3) / sizeof(E)]; \
        [ForceUnroll] for (int i = 0; i < countof(elements); i++) \
            elements[i] = memory[offset / sizeof(E) + i]; \
        return reinterpret<uint[(sizeof(E) + 3) / 4]>(elements)[offset % sizeof(E) / 4]; \
    }

OF_ELEMENTS(StructuredBuffer)
OF_ELEMENTS(RWStructuredBuffer)

void __swap(RWByteAddressBuffer memory, uint offset, uint expected, uint word, out uint found) {
    memory.InterlockedCompareExchange(offset, expected, word, found);
}

void __swap<E>(E *memory, uint offset, uint expected, uint word, out uint found) {
    InterlockedCompareExchange(((uint *)memory)[offset / 4], expected, word, found);
}

uint __size(TYPE type) {
    REFUSE(type == TYPE.Float64 || type == TYPE.SignedInt64 || type == TYPE.UnsignedInt64,
           "a matrix of 64-bit components is not supported");
    return type == TYPE.Float32 || type == TYPE.SignedInt32 || type == TYPE.UnsignedInt32   ? 4
           : type == TYPE.Float16 || type == TYPE.SignedInt16 || type == TYPE.UnsignedInt16 ? 2
                                                                                            : 1;
}

// From the low bits.
S __decode<S>(uint bits, TYPE type) {
    uint unused = 32 - 8 * __size(type);
    bits = bits << unused >> unused;
    return type == TYPE.FloatE4M3   ? S((bits & 0x7F) == 0x7F ? asfloat(0x7FC00000) : __widen<4, 3>(bits, 0x7F))
           : type == TYPE.FloatE5M2 ? S(f16tof32(bits << 8))
           : type == TYPE.Float16   ? S(f16tof32(bits))
           : type == TYPE.Float32   ? S(asfloat(bits))
           : type < TYPE.UnsignedInt8 ? S(int(bits << unused) >> unused)
                                      : S(bits);
}

S __read<S, B>(B memory, uint offset, TYPE type) { return __decode<S>(__word(memory, offset & ~3u) >> offset % 4 * 8, type); }

// An input is first made a number of its interpretation, and saturates.
S __input<S, U, let K : int>(CoopVec<U, K> input, int index, TYPE type) {
    if (type == TYPE.SignedInt8Packed || type == TYPE.UnsignedInt8Packed)
        return __decode<S>(uint(input[index / 4]) >> index % 4 * 8, type);
    float real = float(input[index]);
    return type == TYPE.FloatE4M3      ? __decode<S>(__narrow<4, 3>(real, 0x7E), type)
           : type == TYPE.FloatE5M2    ? __decode<S>(__narrow<5, 2>(real, 0x7B), type)
           : type == TYPE.Float16      ? __decode<S>(__narrow<5, 10>(real, 0x7C00), type)
           : type == TYPE.SignedInt8   ? S(clamp(round(real), -128, 127))
           : type == TYPE.UnsignedInt8 ? S(clamp(round(real), 0, 255))
                                       : S(input[index]);
}

uint __place(int row, int column, TYPE type, CoopVecMatrixLayout layout, bool transpose, uint stride) {
    REFUSE(layout > CoopVecMatrixLayout.ColumnMajor,
           "the optimal layouts of a matrix are the driver's own, and are supported only for SPIR-V");
    bool isByRow = layout == CoopVecMatrixLayout.RowMajor != transpose;
    return (isByRow ? row : column) * stride + (isByRow ? column : row) * __size(type);
}

CoopVec<T, M> __product<T, let M : int, let K : int, U, B>(
    CoopVec<U, K> input, TYPE inputType, int k, B weights, int offset, TYPE type, B bias, int biasOffset, TYPE biasType,
    bool hasBias, CoopVecMatrixLayout layout, bool transpose, uint stride) {
    typealias Sum = __Either<T is half, float, T>;
    CoopVec<T, M> result;
    for (int row = 0; row < M; row++) {
        Sum sum = hasBias ? __read<Sum>(bias, biasOffset + row * __size(biasType), biasType) : Sum(0);
        for (int column = 0; column < k; column++)
            sum += __read<Sum>(weights, offset + __place(row, column, type, layout, transpose, stride), type) *
                   __input<Sum>(input, column, inputType);
        result[row] = T(sum);
    }
    return result;
}

void __accumulate<B>(B memory, uint offset, float value, TYPE type) {
    REFUSE(type != TYPE.Float16 && type != TYPE.Float32, "only Float16 and Float32 can be accumulated");
    uint shift = offset % 4 * 8, expected, found = __word(memory, offset & ~3u);
    do {
        expected = found;
        float sum = __decode<float>(found >> shift, type) + value;
        uint word = type == TYPE.Float32 ? asuint(sum) : found & ~(0xFFFFu << shift) | __narrow<5, 10>(sum, 0x7C00) << shift;
        __swap(memory, offset & ~3u, expected, word, found);
    } while (found != expected);
}

void coopVecOuterProductAccumulate<T, let M : int, let N : int, B>(
    CoopVec<T, M> a, CoopVec<T, N> b, B weights, int offset, uint stride, CoopVecMatrixLayout layout, TYPE type) {
    for (int row = 0; row < M; row++)
        for (int column = 0; column < N; column++)
            __accumulate(weights, offset + __place(row, column, type, layout, false, stride), float(a[row]) * float(b[column]), type);
}

void coopVecReduceSumAccumulate<T, let N : int, B>(CoopVec<T, N> values, B sums, int offset) {
    for (int i = 0; i < N; i++)
        __accumulate(sums, offset + i * sizeof(T), float(values[i]), T is half ? TYPE.Float16 : T is float ? TYPE.Float32 : TYPE.Float64);
}
