// Cooperative vectors. One is an array; only what involves a matrix in memory is left to the target.

enum CoopVecMatrixLayout { RowMajor, ColumnMajor, InferencingOptimal, TrainingOptimal }

enum CoopVecComponentType {
    FloatE4M3, FloatE5M2, Float16, Float32, Float64, SignedInt8, SignedInt16, SignedInt32, SignedInt64, SignedInt8Packed,
    UnsignedInt8, UnsignedInt16, UnsignedInt32, UnsignedInt64, UnsignedInt8Packed
}

#define TYPE CoopVecComponentType
#define EACH [ForceUnroll] for (int i = 0; i < N; i++)
#define MAP(value) { CoopVec<T, N> result; EACH result.__items[i] = value; return result; }
#define OPERATOR(name, symbol) This name(This other) MAP(__items[i] symbol other.__items[i])
#define LOAD(parameter, item, ...) static This load __VA_ARGS__(parameter, int offset = 0) MAP(item)
#define STORE(parameter, statement, ...) void store __VA_ARGS__(parameter, int offset = 0) { EACH statement; }
#define ELEMENT memory[offset / sizeof(T) + i]
#define BUFFER(Kind) Kind<T, L> memory
#define FORM CoopVecMatrixLayout layout, bool transpose, uint stride
#define MATRIX B weights, int offset, TYPE type
#define BIAS B bias, int biasOffset, TYPE biasType
#define GIVEN weights, offset, type
#define GIVEN_BIAS bias, biasOffset, biasType

struct CoopVec<T : __BuiltinArithmeticType, let N : int> : IRWArray<T>, IArithmetic {
    T __items[N];

    __init() { fill(T(0)); }
    __init(T value) { fill(value); }
    __init<U : __BuiltinArithmeticType>(U value) { fill(T(value)); }
    __init<U>(CoopVec<U, N> other) { copyFrom(other); }
    __init<A, B, each U>(A first, B second, expand each U rest) { __items = {T(first), T(second), expand T(each rest)}; }
    __subscript(int index) -> T { get { return __items[index]; } set { __items[index] = newValue; } }

    [mutating] void fill(T value) { EACH __items[i] = value; }
    [mutating] void copyFrom<U>(CoopVec<U, N> other) { EACH __items[i] = T(other.__items[i]); }
    static This replicate(T value) { return This(value); }
    static int getCount() { return N; }
    OPERATOR(add, +) OPERATOR(sub, -) OPERATOR(mul, *) OPERATOR(div, /) OPERATOR(mod, %)
    This neg() MAP(-__items[i])

    // The first components that differ decide.
    int __compare(This other) { int order = 0; EACH __order(order, __items[i], other.__items[i]); return order; }
    bool equals(This other) { return __compare(other) == 0; }
    bool lessThan(This other) { return __compare(other) < 0; }
    bool lessThanOrEquals(This other) { return __compare(other) <= 0; }

    LOAD(ByteAddressBuffer memory, memory.Load<T>(offset + i * sizeof(T)), )
    LOAD(RWByteAddressBuffer memory, memory.Load<T>(offset + i * sizeof(T)), )
    LOAD(BUFFER(StructuredBuffer), ELEMENT, <L>)
    LOAD(BUFFER(RWStructuredBuffer), ELEMENT, <L>)
    LOAD(T *memory, ELEMENT, )
    LOAD(__constref groupshared T memory[M], ELEMENT, <let M : int>)
    STORE(RWByteAddressBuffer memory, memory.Store<T>(offset + i * sizeof(T), __items[i]), )
    STORE(BUFFER(RWStructuredBuffer), ELEMENT = __items[i], <L>)
    STORE(T *memory, ELEMENT = __items[i], )
    STORE(__ref groupshared T memory[M], ELEMENT = __items[i], <let M : int>)

    [mutating] void matMulAccum<U, let K : int, B>(CoopVec<U, K> input, TYPE inputType, MATRIX, FORM) {
        this = add(coopVecMatMul<T, N>(input, inputType, GIVEN, layout, transpose, stride));
    }

    [mutating] void matMulAddAccum<U, let K : int, B>(CoopVec<U, K> input, TYPE inputType, MATRIX, BIAS, FORM) {
        this = add(coopVecMatMulAdd<T, N>(input, inputType, GIVEN, GIVEN_BIAS, layout, transpose, stride));
    }
}

#define V CoopVec<T, N>
#define OF_VECTORS(name, parameters, value) V name<T : __BuiltinArithmeticType, let N : int> parameters MAP(value)
#define UNARY(name) OF_VECTORS(name, (V a), name(a[i]))
#define BINARY(name) OF_VECTORS(name, (V a, V b), name(a[i], b[i]))
#define TERNARY(name) OF_VECTORS(name, (V a, V b, V c), name(a[i], b[i], c[i]))

UNARY(exp) UNARY(exp2) UNARY(log) UNARY(log2) UNARY(sin) UNARY(cos) UNARY(atan) UNARY(tanh)
BINARY(min) BINARY(max) BINARY(step) TERNARY(clamp) TERNARY(fma)
OF_VECTORS(operator*, (V a, T b), a[i] * b)
OF_VECTORS(operator*, (T a, V b), a * b[i])

#define FREE_LOAD(name, parameter, ...) \
    V name<let N : int, T __VA_ARGS__>(parameter, int offset = 0) { return V.load(memory, offset); }

FREE_LOAD(coopVecLoad, ByteAddressBuffer memory, )
FREE_LOAD(coopVecLoad, RWByteAddressBuffer memory, )
FREE_LOAD(coopVecLoad, BUFFER(StructuredBuffer), , L)
FREE_LOAD(coopVecLoad, BUFFER(RWStructuredBuffer), , L)
FREE_LOAD(coopVecLoad, T *memory, )
FREE_LOAD(coopVecLoadGroupshared, __constref groupshared T memory[M], , let M : int)

#define PRODUCT(name, parameters, arguments) \
    CoopVec<T, M> name<T, let M : int, let K : int, U, B>(CoopVec<U, K> input, TYPE inputType, parameters, FORM) { \
        return __product<T, M>(input, inputType, K, arguments, layout, transpose, stride); \
    } \
    CoopVec<T, M> name##Packed<T, let M : int, let K : int, U, B>(CoopVec<U, K> input, TYPE inputType, int k, parameters, FORM) { \
        return __product<T, M>(input, inputType, k, arguments, layout, transpose, stride); \
    }
#define LIST(...) __VA_ARGS__

PRODUCT(coopVecMatMul, LIST(MATRIX), LIST(GIVEN, weights, 0, type, false))
PRODUCT(coopVecMatMulAdd, LIST(MATRIX, BIAS), LIST(GIVEN, GIVEN_BIAS, true))
PRODUCT(coopVecMatMul, LIST(B weights, TYPE type), LIST(weights, 0, type, weights, 0, type, false))
PRODUCT(coopVecMatMulAdd, LIST(B weights, TYPE type, B bias, TYPE biasType), LIST(weights, 0, type, bias, 0, biasType, true))

void coopVecOuterProductAccumulate<T, let M : int, let N : int, E>(CoopVec<T, M> a, V b, E *weights, uint stride,
                                                                   CoopVecMatrixLayout layout, TYPE type) {
    coopVecOuterProductAccumulate(a, b, weights, 0, stride, layout, type);
}

void coopVecReduceSumAccumulate<T, let N : int, E>(V values, E *sums) { coopVecReduceSumAccumulate(values, sums, 0); }
