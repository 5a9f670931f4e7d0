// Cooperative matrices, whose components are spread over the invocations of a scope.
//
// They stand on __Fragment, one invocation's share, which matrices_spirv.slang or matrices_emulated.slang defines.

enum MemoryScope { CrossDevice, Device, Workgroup, Subgroup, Invocation, QueueFamily }

#define SHAPE let S : MemoryScope, let M : int, let N : int
#define MATRIX T : ICoopElement, SHAPE, let R : CoopMatMatrixUse
#define LAYOUT let order : CoopMatMatrixLayout
#define VECTOR vector<U, L>
#define ACCUMULATOR(T, rows, columns) CoopMat<T, S, rows, columns, CoopMatMatrixUse.MatrixAccumulator>

namespace linalg {

enum CoopMatMatrixUse { MatrixA, MatrixB, MatrixAccumulator }
enum CoopMatMatrixLayout { RowMajor, ColumnMajor }

// What a component is computed in.
typealias __Number<T> = __Either<T is __BuiltinArithmeticType, T, float>;

// `element` and `stride` count the elements of the memory or, in a byte address buffer, components.
#define BUFFER(Kind) Kind<T, L>
#define LOAD(parameter, ...) \
    static This Load<LAYOUT __VA_ARGS__>(parameter, uint element, uint stride) { \
        return __of(Fragment.load<order>(memory, element, stride)); \
    }
#define STORE(parameter, ...) \
    void Store<LAYOUT __VA_ARGS__>(parameter, uint element, uint stride) { fragment.store<order>(memory, element, stride); }

struct CoopMat<MATRIX> : IRWArray<T> {
    typealias Fragment = __Fragment<T, S, M, N, R>;
    Fragment fragment;

    __init() {}
    __init<U : ICoopElement>(U value) { fill(T(value)); }
    __init<U : ICoopElement, let From : CoopMatMatrixUse>(CoopMat<U, S, M, N, From> other) { copyFrom(other); }
    static This __of(Fragment fragment) { This result; result.fragment = fragment; return result; }

    [mutating] void fill(T value) { fragment = Fragment.splat(value); }
    [mutating] void clear() { fill(T(0)); }
    [mutating] void copyFrom<U : ICoopElement, let From : CoopMatMatrixUse>(CoopMat<U, S, M, N, From> other) {
        fragment = other.fragment.convert<T>().withUse<R>();
    }

    CoopMat<T, S, M, N, To> convertUse<let To : CoopMatMatrixUse>() { return CoopMat<T, S, M, N, To>(this); }
    CoopMat<T, S, N, M, CoopMatMatrixUse.MatrixB> Transpose() {
        static_assert(R == CoopMatMatrixUse.MatrixAccumulator, "only an accumulator can be transposed");
        return CoopMat<T, S, N, M, CoopMatMatrixUse.MatrixB>.__of(fragment.transposed());
    }

    static int GetRowCount() { return M; }
    static int GetColumnCount() { return N; }

    // How many components this invocation holds. Which ones they are is the target's choice.
    static uint GetLength() { return Fragment.length(); }
    int getCount() { return GetLength(); }
    __subscript(int index) -> T { get { return fragment.get(index); } set { fragment.set(index, newValue); } }

    LOAD(ByteAddressBuffer memory)
    LOAD(RWByteAddressBuffer memory)
    LOAD(BUFFER(StructuredBuffer) memory, , L)
    LOAD(BUFFER(RWStructuredBuffer) memory, , L)
    LOAD(vk::BufferPointer<T> memory)
    LOAD(__ref U memory[V], , U, let V : int)
    LOAD(__ref T memory[V], , let V : int)
    LOAD(__ref VECTOR memory[V], , U, let V : int, let L : int)
    STORE(RWByteAddressBuffer memory)
    STORE(BUFFER(RWStructuredBuffer) memory, , L)
    STORE(vk::BufferPointer<T> memory)
    STORE(__ref U memory[V], , U, let V : int)
    STORE(__ref T memory[V], , let V : int)
    STORE(__ref VECTOR memory[V], , U, let V : int, let L : int)

    This MapElement(IFunc<T, uint, uint, T> map) {
        let places = Fragment.places();
        This result = this;
        for (int i = 0; i < GetLength(); i++)
            result[i] = map(places.row(i), places.column(i), this[i]);
        return result;
    }

    // Combines each block of `height` by `width`. Where the result has more components than that leaves, they repeat.
    ACCUMULATOR(T, Rows, Columns) __reduce<let Rows : int, let Columns : int, let height : int, let width : int>(
            IFunc<T, T, T> combine) {
        T whole[M * N] = fragment.gather();
        return ACCUMULATOR(T, Rows, Columns)(0).MapElement((uint row, uint column, T zero) => {
            uint first = row % (M / height) * height * N + column % (N / width) * width;
            T total = whole[first];
            for (int i = 1; i < height * width; i++)
                total = combine(total, whole[first + i / width * N + i % width]);
            return total;
        });
    }

    typealias Combine = IFunc<T, T, T>;
    ACCUMULATOR(T, M, Columns) ReduceRow<let Columns : int>(Combine combine) { return __reduce<M, Columns, 1, N>(combine); }
    ACCUMULATOR(T, Rows, N) ReduceColumn<let Rows : int>(Combine combine) { return __reduce<Rows, N, M, 1>(combine); }
    ACCUMULATOR(T, M / 2, N / 2) Reduce2x2(Combine combine) { return __reduce<M / 2, N / 2, 2, 2>(combine); }
    ACCUMULATOR(T, Rows, Columns) ReduceRowAndColumn<let Rows : int, let Columns : int>(Combine combine) {
        return __reduce<Rows, Columns, M, N>(combine);
    }
}

// These work component by component. The first of this invocation's components that differ decides an order.
extension<MATRIX> CoopMat<T, S, M, N, R> : IArithmetic {
    This add(This other) { return __of(fragment.add(other.fragment)); }
    This sub(This other) { return __of(fragment.subtract(other.fragment)); }
    This mul(This other) { return __of(fragment.multiply(other.fragment)); }
    This div(This other) { return __of(fragment.divide(other.fragment)); }
    This neg() { return __of(fragment.negate()); }

    This mod(This other) {
        for (int i = 0; i < GetLength(); i++)
            other[i] = T(__Number<T>(this[i]) % __Number<T>(other[i]));
        return other;
    }

    int __compare(This other) {
        int order = 0;
        for (int i = 0; i < GetLength(); i++)
            __order(order, __Number<T>(this[i]), __Number<T>(other[i]));
        return order;
    }

    bool equals(This other) { return __compare(other) == 0; }
    bool lessThan(This other) { return __compare(other) < 0; }
    bool lessThanOrEquals(This other) { return __compare(other) <= 0; }
}

CoopMat<T, S, M, N, R> operator*<MATRIX, U : ICoopElement>(CoopMat<T, S, M, N, R> matrix, U factor) {
    return CoopMat<T, S, M, N, R>.__of(matrix.fragment.scale(T(factor)));
}

CoopMat<T, S, M, N, R> operator*<MATRIX, U : ICoopElement>(U factor, CoopMat<T, S, M, N, R> matrix) { return matrix * factor; }

#define FREE_LOAD(parameter, ...) \
    CoopMat<T, S, M, N, R> coopMatLoad<MATRIX, LAYOUT __VA_ARGS__>(parameter, uint element, uint stride) { \
        return CoopMat<T, S, M, N, R>.Load<order>(memory, element, stride); \
    }

FREE_LOAD(ByteAddressBuffer memory)
FREE_LOAD(RWByteAddressBuffer memory)
FREE_LOAD(BUFFER(StructuredBuffer) memory, , L)
FREE_LOAD(BUFFER(RWStructuredBuffer) memory, , L)
FREE_LOAD(vk::BufferPointer<T> memory)
FREE_LOAD(__ref T memory[V], , let V : int)

// a * b + c
ACCUMULATOR(T, M, N) coopMatMulAdd<T : ICoopElement, let saturates : bool, A : ICoopElement, B : ICoopElement, C : ICoopElement,
                                   let S : MemoryScope, let M : int, let K : int, let N : int>(
        CoopMat<A, S, M, K, CoopMatMatrixUse.MatrixA> a, CoopMat<B, S, K, N, CoopMatMatrixUse.MatrixB> b, ACCUMULATOR(C, M, N) c) {
    return ACCUMULATOR(T, M, N).__of(ACCUMULATOR(T, M, N).Fragment.multiplyAdd<saturates>(a.fragment, b.fragment, c.fragment));
}

// The matrices are taken to be spread alike.
extension<MATRIX, each Others> Tuple<CoopMat<T, S, M, N, R>, expand each Others> {
    CoopMat<T, S, M, N, R> MapElement<Map>(Map map) {
        let places = CoopMat<T, S, M, N, R>.Fragment.places();
        var result = _0;
        for (int i = 0; i < result.getCount(); i++)
            result[i] = map(places.row(i), places.column(i), expand (each this)[i]);
        return result;
    }
}

}
