// An invocation's share of a cooperative matrix, made of wave operations. The components are dealt to the lanes row by row.

namespace linalg {

#define LANES 32
#define EACH(index) for (uint index = 0; index < LENGTH; index++)
#define BY_COMPONENT(expression) { This result; EACH(i) result.parts[i] = expression; return result; }

// A byte address buffer as an array of components.
struct __Components<T, Buffer> {
    Buffer buffer;
    __subscript(uint index) -> T {
        get { return buffer.Load<T>(index * sizeof(T)); }
        set { buffer.Store<T>(index * sizeof(T), newValue); }
    }
}

#define BUFFER(Kind) Kind<T, L>
#define LOAD(parameter, U, view, ...) \
    static This load<let order : CoopMatMatrixLayout __VA_ARGS__>(parameter, uint element, uint stride) { \
        view; \
        return read<order, U>(elements, element, stride); \
    }
#define STORE(parameter, U, view, ...) \
    void store<let order : CoopMatMatrixLayout __VA_ARGS__>(parameter, uint element, uint stride) { \
        view; \
        write<order, U>(elements, element, stride); \
    }
#define AS_COMPONENTS(Buffer) __Components<T, Buffer> elements = {memory}

struct __Fragment<T, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse> {
#ifndef WAVES_HAVE_32_LANES
    static_assert(M < 0, "CoopMat is supported only for SPIR-V, C and CUDA");
#endif
    static_assert(S == MemoryScope.Subgroup, "for this target, a matrix must belong to a subgroup");
    static_assert(M * N % LANES == 0, "for this target, a matrix must have a multiple of 32 components");
    static const uint LENGTH = M * N / LANES;

    T parts[LENGTH];

    static uint length() { return LENGTH; }
    static This splat(T component) BY_COMPONENT(component)
    T get(uint index) { return parts[index]; }
    __Number<T> number(uint index) { return __Number<T>(parts[index]); }
    [mutating] void set(uint index, T component) { parts[index] = component; }

    This add(This other) BY_COMPONENT(T(number(i) + other.number(i)))
    This subtract(This other) BY_COMPONENT(T(number(i) - other.number(i)))
    This multiply(This other) BY_COMPONENT(T(number(i) * other.number(i)))
    This divide(This other) BY_COMPONENT(T(number(i) / other.number(i)))
    This negate() BY_COMPONENT(T(-number(i)))
    This scale(T factor) BY_COMPONENT(T(number(i) * __Number<T>(factor)))

    static This from<Other>(Other other) BY_COMPONENT(T(other.parts[i]))
    __Fragment<U, S, M, N, R> convert<U>() { return __Fragment<U, S, M, N, R>.from(this); }
    __Fragment<T, S, M, N, To> withUse<let To : CoopMatMatrixUse>() { return {parts}; }

    struct Places {
        uint row(uint index) { return (index * LANES + WaveGetLaneIndex()) / N; }
        uint column(uint index) { return (index * LANES + WaveGetLaneIndex()) % N; }
    }

    static Places places() { return {}; }

    // All of the matrix, row by row.
    T[M * N] gather() {
        typealias Bits = __Either<sizeof(T) == 8, uint64_t, uint>;
        T whole[M * N];
        for (uint i = 0; i < M * N; i++)
            whole[i] = reinterpret<T>(WaveReadLaneAt(reinterpret<Bits>(parts[i / LANES]), i % LANES));
        return whole;
    }

    typealias Transposed = __Fragment<T, S, N, M, CoopMatMatrixUse.MatrixB>;
    Transposed transposed() {
        let whole = gather(), own = Transposed.places();
        Transposed result;
        EACH(i) result.parts[i] = whole[own.column(i) * N + own.row(i)];
        return result;
    }

    static This multiplyAdd<let saturates : bool, A, B, C>(A a, B b, C c) {
        typealias Sum = __Either<T is __BuiltinIntegerType, int64_t, __Either<T is double, double, float>>;
        let left = a.gather(), right = b.gather(), own = places();
        static const int K = countof(left) / M;
        This result;
        EACH(i) {
            Sum sum = Sum(c.parts[i]);
            for (uint k = 0; k < K; k++)
                sum += Sum(left[own.row(i) * K + k]) * Sum(right[k * N + own.column(i)]);
            result.parts[i] = T(saturates && sizeof(T) < 8 ? clamp(sum, Sum(T.minValue), Sum(T.maxValue)) : sum);
        }
        return result;
    }

    // Memory is moved in chunks, each a whole number of its elements and of components.
#define CHUNKS \
    static const uint size = sizeof(T) > sizeof(U) ? sizeof(T) : sizeof(U); \
    static const uint componentCount = size / sizeof(T), elementCount = size / sizeof(U); \
    static const bool isByRow = order == CoopMatMatrixLayout.RowMajor

    static This read<let order : CoopMatMatrixLayout, U, Memory>(__ref Memory memory, uint element, uint stride) {
        CHUNKS;
        This result;
        EACH(i) {
            uint row = places().row(i), column = places().column(i), along = isByRow ? column : row;
            U chunk[elementCount];
            for (uint j = 0; j < elementCount; j++)
                chunk[j] = memory[element + (isByRow ? row : column) * stride + along / componentCount * elementCount + j];
            result.parts[i] = reinterpret<T[componentCount]>(chunk)[along % componentCount];
        }
        return result;
    }

    void write<let order : CoopMatMatrixLayout, U, Memory>(__ref Memory memory, uint element, uint stride) {
        CHUNKS;
        static const uint chunksInLine = (isByRow ? N : M) / componentCount;
        let whole = gather();
        for (uint i = WaveGetLaneIndex(); i < M * N / componentCount; i += LANES) {
            uint across = i / chunksInLine, along = i % chunksInLine * componentCount;
            T chunk[componentCount];
            for (uint j = 0; j < componentCount; j++)
                chunk[j] = whole[isByRow ? across * N + along + j : (along + j) * N + across];
            for (uint j = 0; j < elementCount; j++)
                memory[element + across * stride + i % chunksInLine * elementCount + j] = reinterpret<U[elementCount]>(chunk)[j];
        }
    }

    LOAD(ByteAddressBuffer memory, T, AS_COMPONENTS(ByteAddressBuffer))
    LOAD(RWByteAddressBuffer memory, T, AS_COMPONENTS(RWByteAddressBuffer))
    LOAD(BUFFER(StructuredBuffer) elements, T, , , L)
    LOAD(BUFFER(RWStructuredBuffer) elements, T, , , L)
    LOAD(vk::BufferPointer<T> elements, T, )
    LOAD(__ref U elements[V], U, , , U, let V : int)
    STORE(RWByteAddressBuffer memory, T, AS_COMPONENTS(RWByteAddressBuffer))
    STORE(BUFFER(RWStructuredBuffer) elements, T, , , L)
    STORE(vk::BufferPointer<T> elements, T, )
    STORE(__ref U elements[V], U, , , U, let V : int)
}

}
