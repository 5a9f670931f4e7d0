// The interfaces of numbers, and how the built-in types conform to them.

interface IComparable {
    bool equals(This other);
    bool lessThan(This other);
    bool lessThanOrEquals(This other);
}

interface IRangedValue {
    static const This maxValue;
    static const This minValue;
}

interface IArithmetic : IComparable {
    This add(This other);
    This sub(This other);
    This mul(This other);
    This div(This other);
    This mod(This other);
    This neg();
    __init(int value);
    __init(This value);
}

interface ILogical : IComparable {
    This shl(int count);
    This shr(int count);
    This bitAnd(This other);
    This bitOr(This other);
    This bitXor(This other);
    This bitNot();
    This and(This other);
    This or(This other);
    This not();
    __init(int value);
}

interface IInteger : IArithmetic, ILogical {
    int toInt();
    int64_t toInt64();
    uint toUInt();
    uint64_t toUInt64();
    __init(int64_t value);
}

interface IDifferentiable {
    typealias Differential = __differential(This);
    static Differential dzero() { return __zero(Differential); }
    static Differential dadd(Differential left, Differential right) { return __sum(left, right); }
}

interface IDifferentiableArithmetic : IArithmetic, IDifferentiable {}

interface IFloat : IArithmetic, IDifferentiable {
    float toFloat();
    This scale<T : __BuiltinFloatingPointType>(T factor);
    __init(float value);
}

interface ICoopElement { __init(int value); }
interface IFloatingPointCoopElement : ICoopElement {}
interface __BuiltinType {}
interface __BuiltinArithmeticType : __BuiltinType, IArithmetic, IRangedValue, ICoopElement {}
interface __BuiltinLogicalType : __BuiltinType, ILogical {}
interface __BuiltinIntegerType : __BuiltinArithmeticType, __BuiltinLogicalType, IInteger {}
interface __BuiltinSignedArithmeticType : __BuiltinArithmeticType {}
interface __BuiltinSignedIntegerType : __BuiltinIntegerType, __BuiltinSignedArithmeticType {}
interface __BuiltinRealType : __BuiltinSignedArithmeticType {}
interface __BuiltinFloatingPointType : __BuiltinRealType, IFloatingPointCoopElement, IFloat {}

#define RANGE(type, interface, least, greatest) \
    extension type : interface { static const This minValue = This(least), maxValue = This(greatest); }

extension bool : __BuiltinLogicalType {}
RANGE(int8_t, __BuiltinSignedIntegerType, -0x80, 0x7F)
RANGE(int16_t, __BuiltinSignedIntegerType, -0x8000, 0x7FFF)
RANGE(int, __BuiltinSignedIntegerType, 0x80000000, 0x7FFFFFFF)
RANGE(int64_t, __BuiltinSignedIntegerType, 0x8000000000000000, 0x7FFFFFFFFFFFFFFF)
RANGE(uint8_t, __BuiltinIntegerType, 0, 0xFF)
RANGE(uint16_t, __BuiltinIntegerType, 0, 0xFFFF)
RANGE(uint, __BuiltinIntegerType, 0, 0xFFFFFFFF)
RANGE(uint64_t, __BuiltinIntegerType, 0, 0xFFFFFFFFFFFFFFFF)
RANGE(half, __BuiltinFloatingPointType, -65504, 65504)
RANGE(float, __BuiltinFloatingPointType, -3.402823466e38, 3.402823466e38)
RANGE(double, __BuiltinFloatingPointType, -1.7976931348623157e308l, 1.7976931348623157e308l)

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> : IFloat {}
extension<T : __BuiltinIntegerType, let N : int> vector<T, N> : IInteger {}
extension<T : __BuiltinLogicalType, let N : int> vector<T, N> : ILogical {}
extension<T : __BuiltinFloatingPointType, let R : int, let C : int> matrix<T, R, C> : IFloat {}
extension<T : __BuiltinIntegerType, let R : int, let C : int> matrix<T, R, C> : IArithmetic {}
extension<T : __BuiltinLogicalType, let R : int, let C : int> matrix<T, R, C> : ILogical {}

// What has built-in operators. Its methods are those operators; a vector is ordered by its first component.
interface __HasOperators {
    bool equals(This other) { return all(this == other); }
    bool lessThan(This other) { return (bool)(this < other); }
    bool lessThanOrEquals(This other) { return (bool)(this <= other); }
    This add(This other) { return this + other; }
    This sub(This other) { return this - other; }
    This mul(This other) { return this * other; }
    This div(This other) { return this / other; }
    This mod(This other) { return this % other; }
    This neg() { return -this; }
    This shl(int count) { return this << count; }
    This shr(int count) { return this >> count; }
    This bitAnd(This other) { return this & other; }
    This bitOr(This other) { return this | other; }
    This bitXor(This other) { return this ^ other; }
    This bitNot() { return ~this; }
    This and(This other) { return This(this && other); }
    This or(This other) { return This(this || other); }
    This not() { return This(!this); }
    int toInt() { return (int)this; }
    int64_t toInt64() { return (int64_t)this; }
    uint toUInt() { return (uint)this; }
    uint64_t toUInt64() { return (uint64_t)this; }
    float toFloat() { return (float)this; }
    This scale<T : __BuiltinFloatingPointType>(T factor) { return This(this * factor); }
}

extension<T : __BuiltinType> T : __HasOperators, IDefaultInitializable {}
extension<T : __EnumType> T : __HasOperators, ILogical, IDefaultInitializable {}
extension<T, let N : int> vector<T, N> : __HasOperators, IDefaultInitializable { typealias Element = T; }
extension<T, let R : int, let C : int> matrix<T, R, C> : __HasOperators, IDefaultInitializable {}

bool operator==<T : IComparable>(T left, T right) { return left.equals(right); }
bool operator!=<T : IComparable>(T left, T right) { return !left.equals(right); }
bool operator< <T : IComparable>(T left, T right) { return left.lessThan(right); }
bool operator> <T : IComparable>(T left, T right) { return right.lessThan(left); }
bool operator<= <T : IComparable>(T left, T right) { return left.lessThanOrEquals(right); }
bool operator>= <T : IComparable>(T left, T right) { return right.lessThanOrEquals(left); }
T operator+<T : IArithmetic>(T left, T right) { return left.add(right); }
T operator-<T : IArithmetic>(T left, T right) { return left.sub(right); }
T operator*<T : IArithmetic>(T left, T right) { return left.mul(right); }
T operator/<T : IArithmetic>(T left, T right) { return left.div(right); }
T operator%<T : IArithmetic>(T left, T right) { return left.mod(right); }
T operator-<T : IArithmetic>(T value) { return value.neg(); }
T operator<< <T : ILogical>(T value, int count) { return value.shl(count); }
T operator>> <T : ILogical>(T value, int count) { return value.shr(count); }
T operator&<T : ILogical>(T left, T right) { return left.bitAnd(right); }
T operator|<T : ILogical>(T left, T right) { return left.bitOr(right); }
T operator^<T : ILogical>(T left, T right) { return left.bitXor(right); }
T operator~<T : ILogical>(T value) { return value.bitNot(); }
T operator&&<T : ILogical>(T left, T right) { return left.and(right); }
T operator||<T : ILogical>(T left, T right) { return left.or(right); }
T operator!<T : ILogical>(T value) { return value.not(); }
T min<T : IComparable>(T left, T right) { return right.lessThan(left) ? right : left; }
T max<T : IComparable>(T left, T right) { return left.lessThan(right) ? right : left; }

// The first elements that differ decide.
void __order<T : IComparable>(inout int order, T left, T right) {
    if (order == 0 && !left.equals(right))
        order = left.lessThan(right) ? -1 : 1;
}

extension<each T : IComparable> Tuple<T> : IComparable {
    int __compare(This other) { int order = 0; expand __order(order, each this, each other); return order; }
    bool equals(This other) { return __compare(other) == 0; }
    bool lessThan(This other) { return __compare(other) < 0; }
    bool lessThanOrEquals(This other) { return __compare(other) <= 0; }
}
