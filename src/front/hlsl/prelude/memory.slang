// Atomic<T>, and the methods that Slang adds to byte address buffers.

interface IAtomicable {}
interface IArithmeticAtomicable : IAtomicable {}
interface IBitAtomicable : IArithmeticAtomicable {}
extension<T : __BuiltinIntegerType> T : IBitAtomicable {}
extension<T : __BuiltinFloatingPointType> T : IArithmeticAtomicable {}

enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst }

// The operations themselves are relaxed, and a stronger order puts fences around them.
void __fence(MemoryOrder order) { if (order != MemoryOrder.Relaxed) AllMemoryBarrier(); }

#define OPERATION(name, function, operand) \
    T __atomic_##name<T>(inout T target, T given, MemoryOrder order = MemoryOrder.Relaxed) { \
        T old; \
        __fence(order); \
        function(target, operand, old); \
        __fence(order); \
        return old; \
    } \
    void __atomic_reduce_##name<T>(inout T target, T given, MemoryOrder order = MemoryOrder.Relaxed) { \
        __atomic_##name(target, given, order); \
    } \
    extension<T> Atomic<T> { \
        [mutating] T name(T given, MemoryOrder order = MemoryOrder.Relaxed) { return __atomic_##name(stored, given, order); } \
    }

OPERATION(exchange, InterlockedExchange, given)
OPERATION(add, InterlockedAdd, given)
OPERATION(sub, InterlockedAdd, -given)
OPERATION(min, InterlockedMin, given)
OPERATION(max, InterlockedMax, given)
OPERATION(and, InterlockedAnd, given)
OPERATION(or, InterlockedOr, given)
OPERATION(xor, InterlockedXor, given)

T __atomic_compare_exchange<T>(inout T target, T expected, T given, MemoryOrder order = MemoryOrder.Relaxed,
                               MemoryOrder orderOnFailure = MemoryOrder.Relaxed) {
    T old;
    __fence(order);
    InterlockedCompareExchange(target, expected, given, old);
    __fence(order);
    return old;
}

#define STEP(name, short, amount) \
    T __atomic_##name<T>(inout T target, MemoryOrder order = MemoryOrder.Relaxed) { return __atomic_add(target, amount, order); } \
    void __atomic_reduce_##short<T>(inout T target, MemoryOrder order = MemoryOrder.Relaxed) { __atomic_##name(target, order); }

STEP(increment, inc, T(1))
STEP(decrement, dec, -T(1))

#define UPDATE(symbol, name, Name) \
    [mutating] T operator symbol##=(T given) { return name(given) symbol given; } \
    [mutating] void reduce##Name(T given, MemoryOrder order = MemoryOrder.Relaxed) { name(given, order); }

struct Atomic<T : IAtomicable> {
    T stored;

    __implicit_conversion(150) __init(T given) { stored = given; }
    UPDATE(+, add, Add)
    UPDATE(-, sub, Sub)
    UPDATE(&, and, And)
    UPDATE(|, or, Or)
    UPDATE(^, xor, Xor)

    [mutating] T compareExchange(T expected, T given, MemoryOrder order = MemoryOrder.Relaxed,
                                 MemoryOrder orderOnFailure = MemoryOrder.Relaxed) {
        return __atomic_compare_exchange(stored, expected, given, order);
    }

    T load(MemoryOrder order = MemoryOrder.Relaxed) { return stored; }
    [mutating] T load(MemoryOrder order = MemoryOrder.Relaxed) { return add(T(0), order); }
    [mutating] void store(T given, MemoryOrder order = MemoryOrder.Relaxed) { exchange(given, order); }
    [mutating] T increment(MemoryOrder order = MemoryOrder.Relaxed) { return add(T(1), order); }
    [mutating] T decrement(MemoryOrder order = MemoryOrder.Relaxed) { return sub(T(1), order); }
    [mutating] void reduceMin(T given, MemoryOrder order = MemoryOrder.Relaxed) { min(given, order); }
    [mutating] void reduceMax(T given, MemoryOrder order = MemoryOrder.Relaxed) { max(given, order); }
    [mutating] void reduceInc(MemoryOrder order = MemoryOrder.Relaxed) { increment(order); }
    [mutating] void reduceDec(MemoryOrder order = MemoryOrder.Relaxed) { decrement(order); }
    __prefix [mutating] T operator++() { return increment() + T(1); }
    __prefix [mutating] T operator--() { return decrement() - T(1); }
    __postfix [mutating] T operator++() { return increment(); }
    __postfix [mutating] T operator--() { return decrement(); }
}

// An alignment is only a promise, which no target needs.
#define ALIGNED_LOADS \
    T LoadAligned<T>(uint offset, uint alignment = 0) { return this.Load<T>(offset); } \
    uint2 Load2Aligned(uint offset, uint alignment = 0) { return this.Load2(offset); } \
    uint3 Load3Aligned(uint offset, uint alignment = 0) { return this.Load3(offset); } \
    uint4 Load4Aligned(uint offset, uint alignment = 0) { return this.Load4(offset); }

#define WIDE(name, suffix, T) \
    T Interlocked##name##suffix(uint offset, T value) { T old; this.Interlocked##name##64(offset, value, old); return old; } \
    void Interlocked##name##suffix(uint offset, T value, out T old) { this.Interlocked##name##64(offset, value, old); }

extension ByteAddressBuffer { ALIGNED_LOADS }

extension RWByteAddressBuffer {
    ALIGNED_LOADS
    void StoreAligned<T>(uint offset, T value, uint alignment = 0) { this.Store<T>(offset, value); }
    void Store2Aligned(uint offset, uint2 value, uint alignment = 0) { this.Store2(offset, value); }
    void Store3Aligned(uint offset, uint3 value, uint alignment = 0) { this.Store3(offset, value); }
    void Store4Aligned(uint offset, uint4 value, uint alignment = 0) { this.Store4(offset, value); }

    WIDE(Add, I64, int64_t)
    WIDE(Min, U64, uint64_t)
    WIDE(Max, U64, uint64_t)
    WIDE(And, U64, uint64_t)
    WIDE(Or, U64, uint64_t)
    WIDE(Xor, U64, uint64_t)
    WIDE(Exchange, U64, uint64_t)

    void InterlockedCompareExchangeU64(uint offset, uint64_t expected, uint64_t value, out uint64_t old) {
        this.InterlockedCompareExchange64(offset, expected, value, old);
    }

    // Gives the word as it was. Every target can compare and exchange one.
    uint __update(uint offset, IFunc<uint, uint> change) {
        uint expected, found = this.Load(offset);
        do {
            expected = found;
            this.InterlockedCompareExchange(offset, expected, change(expected), found);
        } while (found != expected);
        return found;
    }

    void InterlockedAddF32(uint offset, float value, out float old) {
        old = asfloat(__update(offset, (uint word) => asuint(asfloat(word) + value)));
    }

    void InterlockedAddF32(uint offset, float value) { float old; InterlockedAddF32(offset, value, old); }

    void InterlockedAddF16(uint offset, half value, out half old) {
        uint shift = (offset & 2) * 8;
        let add = (uint word) => word & ~(0xFFFFu << shift) | f32tof16(f16tof32(word >> shift) + value) << shift;
        old = half(f16tof32(__update(offset & ~3u, add) >> shift));
    }

    void InterlockedAddF16Emulated(uint offset, half value, out half old) { InterlockedAddF16(offset, value, old); }

    uint _NvInterlockedAddFp16x2(uint offset, uint pair) {
        return __update(offset, (uint word) => __addHalves(word, pair));
    }

    void InterlockedAddF64(uint offset, double value, out double old) {
        uint64_t expected, found = this.Load<uint64_t>(offset);
        do {
            expected = found;
            old = bit_cast<double>(found);
            this.InterlockedCompareExchange64(offset, expected, bit_cast<uint64_t>(old + value), found);
        } while (found != expected);
    }
}

uint __addHalves(uint left, uint right) {
    return f32tof16(f16tof32(left) + f16tof32(right)) | f32tof16(f16tof32(left >> 16) + f16tof32(right >> 16)) << 16;
}

void InterlockedAddF16x2(vk::BufferPointer<half2> target, half2 value, out half2 old) {
    let word = (vk::BufferPointer<uint>)target;
    uint expected, found = *word;
    do {
        expected = found;
        InterlockedCompareExchange(*word, expected, __addHalves(expected, bit_cast<uint>(value)), found);
    } while (found != expected);
    old = bit_cast<half2>(found);
}
