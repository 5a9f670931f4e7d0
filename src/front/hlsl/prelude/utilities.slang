// Small things of Slang's standard module.

typealias intptr_t = int64_t;
typealias uintptr_t = uint64_t;
typealias size_t = uint64_t;
typealias usize_t = uint64_t;
typealias ssize_t = int64_t;
typealias String = string;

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
bool __isBool<T>() { return T is bool; }
bool __isHalf<T>() { return T is half; }
bool __isFloat<T>() { return T is __BuiltinFloatingPointType; }
bool __isInt<T>() { return T is __BuiltinIntegerType; }
bool __isSignedInt<T>() { return T is __BuiltinSignedIntegerType; }
bool __isUnsignedInt<T>() { return __isInt<T>() && !__isSignedInt<T>(); }

uint2 getRealtimeClock() { return bit_cast<uint2>(vk::ReadClock(vk::DeviceScope)); }
uint getRealtimeClockLow() { return getRealtimeClock().x; }
