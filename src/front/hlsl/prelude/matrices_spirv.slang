// An invocation's share of a cooperative matrix, through SPV_KHR_cooperative_matrix.

namespace linalg {

#define NUMBER(value) vk::integral_constant<uint, uint(value)>
#define MATRIX_TYPE(T) vk::SpirvOpaqueType<OP_TYPE, T, NUMBER(S), NUMBER(M), NUMBER(N), NUMBER(R)>
#define INSTRUCTION(op) [[vk::ext_instruction(op)]]
#define PLACE [[vk::ext_reference]]
#define LITERAL [[vk::ext_literal]]

#define OP_POINTER_TYPE 32
#define OP_LOAD 61
#define OP_STORE 62
#define OP_ACCESS_CHAIN 65
#define OP_CONSTRUCT 80
#define OP_COPY 83
#define OP_FLOAT_TO_UNSIGNED 109
#define OP_UNSIGNED_TO_FLOAT 112
#define OP_RESIZE_UNSIGNED 113
#define OP_RESIZE_SIGNED 114
#define OP_RESIZE_FLOAT 115
#define OP_BITCAST 124
#define OP_NEGATE 126
#define OP_ADD 128
#define OP_SUBTRACT 130
#define OP_MULTIPLY 132
#define OP_DIVIDE 134
#define OP_SCALE 143
#define OP_TYPE 4456
#define OP_MATRIX_LOAD 4457
#define OP_MATRIX_STORE 4458
#define OP_MULTIPLY_ADD 4459
#define OP_LENGTH 4460
#define OP_CHANGE_USE 5293
#define OP_TRANSPOSE 5390
#define CAPABILITY_MEMORY_MODEL 5345
#define CAPABILITY_CONVERSIONS 5431
#define CAPABILITY_MATRIX 6022
#define STORAGE_FUNCTION 7
#define ALIGNED 0x2
#define NON_PRIVATE 0x20

INSTRUCTION(op) Result __apply<let op : uint, Result, A>(A a);
INSTRUCTION(op) Result __apply<let op : uint, Result, A, B>(A a, B b);
INSTRUCTION(op) [[vk::ext_extension("SPV_NV_cooperative_matrix2"), vk::ext_capability(CAPABILITY_CONVERSIONS)]]
Result __rearrange<let op : uint, Result, A>(A a);
INSTRUCTION(OP_ACCESS_CHAIN)
vk::SpirvOpaqueType<OP_POINTER_TYPE, vk::Literal<NUMBER(STORAGE_FUNCTION)>, T> __component<T, A>(PLACE A whole, uint index);
INSTRUCTION(OP_MATRIX_LOAD) A __load<A, U>(PLACE U first, uint order, uint stride, LITERAL uint access);
INSTRUCTION(OP_MATRIX_STORE) void __store<A, U>(PLACE U first, A value, uint order, uint stride, LITERAL uint access);
INSTRUCTION(OP_MATRIX_LOAD) A __load<A, U>(PLACE U first, uint order, uint stride, LITERAL uint access, LITERAL uint alignment);
INSTRUCTION(OP_MATRIX_STORE)
void __store<A, U>(PLACE U first, A value, uint order, uint stride, LITERAL uint access, LITERAL uint alignment);
INSTRUCTION(OP_MULTIPLY_ADD) Result __multiplyAdd<Result, A, B, C>(A a, B b, C c, LITERAL uint operands);

// A byte address buffer is seen as words.
#define BYTE_PLACE memory.Load(element * sizeof(T))
#define BYTE_STRIDE stride * sizeof(T) / 4
#define BUFFER(Kind) Kind<T, L>
#define LOAD(parameter, place, stride_, ...) \
    static This load<let order : CoopMatMatrixLayout __VA_ARGS__>(parameter, uint element, uint stride) { \
        return {__load<Value>(place, uint(order), stride_, NON_PRIVATE)}; \
    }
#define STORE(parameter, place, stride_, ...) \
    void store<let order : CoopMatMatrixLayout __VA_ARGS__>(parameter, uint element, uint stride) { \
        __store(place, value, uint(order), stride_, NON_PRIVATE); \
    }

struct __Fragment<T, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse> {
    static_assert(S == MemoryScope.Subgroup || S == MemoryScope.Workgroup, "a matrix belongs to a subgroup or a workgroup");
    static_assert(T is __BuiltinArithmeticType, "a matrix of this type is not supported for SPIR-V");
    static const int isFloat = T is __BuiltinFloatingPointType, isSigned = T is __BuiltinSignedIntegerType;
    typealias Value = MATRIX_TYPE(T);

    [[vk::ext_capability(CAPABILITY_MATRIX), vk::ext_capability(CAPABILITY_MEMORY_MODEL)]] Value value;

    static This splat(T component) { return {__apply<OP_CONSTRUCT, Value>(component)}; }
    static uint length() { return __apply<OP_LENGTH, uint>(splat(T(0)).value); }
    T get(uint index) { var copy = value; return __apply<OP_LOAD, T>(__component<T>(copy, index)); }
    [mutating] void set(uint index, T component) {
        var copy = value;
        __apply<OP_STORE, void>(__component<T>(copy, index), component);
        value = copy;
    }

    // The opcode for floats follows that for integers, and the signed one the unsigned.
    This add(This other) { return {__apply<OP_ADD + isFloat, Value>(value, other.value)}; }
    This subtract(This other) { return {__apply<OP_SUBTRACT + isFloat, Value>(value, other.value)}; }
    This multiply(This other) { return {__apply<OP_MULTIPLY + isFloat, Value>(value, other.value)}; }
    This divide(This other) { return {__apply<OP_DIVIDE + isSigned + 2 * isFloat, Value>(value, other.value)}; }
    This negate() { return {__apply<OP_NEGATE + isFloat, Value>(value)}; }
    This scale(T factor) { return {__apply<OP_SCALE, Value>(value, factor)}; }

    // The lowest four bits of the operands say which of the four matrices are signed.
    static This multiplyAdd<let saturates : bool, A, B, C>(A a, B b, C c) {
        return {__multiplyAdd<Value>(a.value, b.value, c.value,
                                     A.isSigned | B.isSigned << 1 | C.isSigned << 2 | isSigned << 3 | int(saturates) << 4)};
    }

    __Fragment<U, S, M, N, R> convert<U>() {
        typealias Result = __Fragment<U, S, M, N, R>;
        typealias Unsigned = __Either<sizeof(U) == 2, uint16_t, __Either<sizeof(U) == 4, uint, uint64_t>>;
        static const uint op = T is U ? OP_COPY
                               : isFloat ? (Result.isFloat ? OP_RESIZE_FLOAT : OP_FLOAT_TO_UNSIGNED + Result.isSigned)
                               : Result.isFloat ? OP_UNSIGNED_TO_FLOAT - isSigned
                               : sizeof(T) == sizeof(U) ? OP_BITCAST
                               : isSigned || sizeof(T) > sizeof(U) ? OP_RESIZE_SIGNED : OP_RESIZE_UNSIGNED;
        // Extending with zeros can give only an unsigned type.
        if (op == OP_RESIZE_UNSIGNED && Result.isSigned)
            return {__apply<OP_BITCAST, Result.Value>(__apply<op, MATRIX_TYPE(Unsigned)>(value))};
        return {__apply<op, Result.Value>(value)};
    }

    __Fragment<T, S, M, N, To> withUse<let To : CoopMatMatrixUse>() {
        static_assert(To == R || R == CoopMatMatrixUse.MatrixAccumulator, "only an accumulator can be given another use");
        if (To == R)
            return {__apply<OP_COPY, __Fragment<T, S, M, N, To>.Value>(value)};
        return {__rearrange<OP_CHANGE_USE, __Fragment<T, S, M, N, To>.Value>(value)};
    }

    typealias Transposed = __Fragment<T, S, N, M, CoopMatMatrixUse.MatrixB>;
    Transposed transposed() { return {__rearrange<OP_TRANSPOSE, Transposed.Value>(value)}; }

    LOAD(ByteAddressBuffer memory, BYTE_PLACE, BYTE_STRIDE)
    LOAD(RWByteAddressBuffer memory, BYTE_PLACE, BYTE_STRIDE)
    LOAD(BUFFER(StructuredBuffer) memory, memory[element], stride, , L)
    LOAD(BUFFER(RWStructuredBuffer) memory, memory[element], stride, , L)
    LOAD(__ref U memory[V], memory[element], stride, , U, let V : int)
    STORE(RWByteAddressBuffer memory, BYTE_PLACE, BYTE_STRIDE)
    STORE(BUFFER(RWStructuredBuffer) memory, memory[element], stride, , L)
    STORE(__ref U memory[V], memory[element], stride, , U, let V : int)

    static This load<let order : CoopMatMatrixLayout>(vk::BufferPointer<T> memory, uint element, uint stride) {
        return {__load<Value>(memory[element], uint(order), stride, ALIGNED | NON_PRIVATE, sizeof(T))};
    }

    void store<let order : CoopMatMatrixLayout>(vk::BufferPointer<T> memory, uint element, uint stride) {
        __store(memory[element], value, uint(order), stride, ALIGNED | NON_PRIVATE, sizeof(T));
    }

    struct Places {
        __Fragment<T, S, M, N, R> rows, columns;
        static uint number(T component) { return sizeof(T) == 1 ? uint(component) & 0xFF : uint(component); }
        uint row(uint index) { return number(rows.get(index)); }
        uint column(uint index) { return number(columns.get(index)); }
    }

    // Only a load shows where the driver puts a component. With a stride of 0, every row or column reads 0, 1, 2...
    // Each invocation writes all of those numbers, so none waits for another.
    static Places places() {
        static groupshared T numbers[M > N ? M : N];
        for (int i = 0; i < countof(numbers); i++)
            numbers[i] = T(i);
        return {load<CoopMatMatrixLayout.ColumnMajor>(numbers, 0, 0), load<CoopMatMatrixLayout.RowMajor>(numbers, 0, 0)};
    }

    // All of the matrix, row by row.
    T[M * N] gather() {
        static_assert(S == MemoryScope.Subgroup, "only a subgroup's matrix can be reduced");
        let own = places();
        T whole[M * N];
        for (uint i = 0; i < length(); i++) {
            uint place = own.row(i) * N + own.column(i);
            for (uint lane = 0; lane < WaveGetLaneCount(); lane++)
                whole[WaveReadLaneAt(place, lane)] = WaveReadLaneAt(get(i), lane);
        }
        return whole;
    }
}

}
