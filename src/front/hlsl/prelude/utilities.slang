// Small things of Slang's standard module.

typealias intptr_t = int64_t;
typealias uintptr_t = uint64_t;
typealias size_t = uint64_t;
typealias usize_t = uint64_t;
typealias ssize_t = int64_t;
typealias String = string;
typealias NativeString = string;

T[N] makeArrayFromElement<T, let N : int>(T element) {
    T array[N];
    [ForceUnroll] for (int i = 0; i < N; i++)
        array[i] = element;
    return array;
}

T[1 + countof(Rest)] makeArray<T, each Rest>(T first, expand each Rest rest) { return {first, rest}; }
void unused<each T>(expand each T values) {}
void unmodified<T>(inout T value) {}

T __default<T>() { return {}; }
T __intCast<T, From>(From value) { return T(value); }
T __realCast<T, From>(From value) { return T(value); }
T floatCast<T : __BuiltinFloatingPointType, From : __BuiltinFloatingPointType>(From value) { return T(value); }
bool __isBool<T>() { return T is bool; }
bool __isHalf<T>() { return T is half; }
bool __isFloat<T>() { return T is __BuiltinFloatingPointType; }
bool __isInt<T>() { return T is __BuiltinIntegerType; }
bool __isSignedInt<T>() { return T is __BuiltinSignedIntegerType; }
bool __isUnsignedInt<T>() { return __isInt<T>() && !__isSignedInt<T>(); }

interface __BuiltinInt32Type : __BuiltinIntegerType {}
interface __BuiltinInt64Type : __BuiltinIntegerType {}
extension int : __BuiltinInt32Type {}
extension uint : __BuiltinInt32Type {}
extension int64_t : __BuiltinInt64Type {}
extension uint64_t : __BuiltinInt64Type {}

interface ITexelElement {
    associatedtype Element : __BuiltinArithmeticType;
    static const int elementCount;
    __init(Element value);
}

extension<T : __BuiltinArithmeticType> T : ITexelElement { typealias Element = T; static const int elementCount = 1; }
extension<T : __BuiltinArithmeticType, let N : int> vector<T, N> : ITexelElement { static const int elementCount = N; }
bool __isVector<T>() { return T is __Vector; }
interface __Vector {}
extension<T, let N : int> vector<T, N> : __Vector {}

uint3 WorkgroupCount() { return __workgroupCount(); }

T workgroupUniformLoad<T>(__ref T place) {
    GroupMemoryBarrierWithGroupSync();
    let value = place;
    GroupMemoryBarrierWithGroupSync();
    return value;
}

uint2 getRealtimeClock() { return bit_cast<uint2>(vk::ReadClock(vk::DeviceScope)); }
uint getRealtimeClockLow() { return getRealtimeClock().x; }
