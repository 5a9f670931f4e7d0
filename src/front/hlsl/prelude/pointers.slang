// Pointers into the device's memory. The checker has `*p`, `p.member`, `p[i]` and `&place`; the rest follows from them.

enum Access { ReadWrite, Read, Immutable }
enum AddressSpace { Device, GroupShared, UserPointer = 0 }

struct __Memory<let space : AddressSpace> {
    static_assert(space == AddressSpace.Device, "only pointers to the device's memory are supported");
    static const int naturalAlignment = 0;
}

typealias Ptr<T, let access : Access = Access.ReadWrite, let space : AddressSpace = AddressSpace.Device> =
    vk::BufferPointer<T, __Memory<space>.naturalAlignment>;
typealias ImmutablePtr<T, let space : AddressSpace = AddressSpace.Device> = Ptr<T, Access.Immutable, space>;

struct NullPtr {}
static const NullPtr nullptr = {};

extension<T> vk::BufferPointer<T> {
    __implicit_conversion(150) __init(NullPtr nothing) { this = (This)0; }
}

[ForceInline] __prefix bool operator!<T>(vk::BufferPointer<T> pointer) { return (uint64_t)pointer == 0; }

#define COMPARISON(op) \
    [ForceInline] bool operator op<T>(vk::BufferPointer<T> left, vk::BufferPointer<T> right) { \
        return (uint64_t)left op (uint64_t)right; \
    }

#define EQUALITY(op) \
    COMPARISON(op) \
    [ForceInline] bool operator op<T>(vk::BufferPointer<T> left, NullPtr right) { return (uint64_t)left op 0; } \
    [ForceInline] bool operator op<T>(NullPtr left, vk::BufferPointer<T> right) { return (uint64_t)right op 0; }

EQUALITY(==)
EQUALITY(!=)
COMPARISON(<)
COMPARISON(>)
COMPARISON(<=)
COMPARISON(>=)

#define STEP(op, twice) \
    [ForceInline] vk::BufferPointer<T> operator op<T>(vk::BufferPointer<T> pointer, int64_t count) { \
        return &pointer[op count]; \
    } \
    [ForceInline] __prefix vk::BufferPointer<T> operator twice<T>(inout vk::BufferPointer<T> pointer) { \
        return pointer = pointer op 1; \
    } \
    [ForceInline] __postfix vk::BufferPointer<T> operator twice<T>(inout vk::BufferPointer<T> pointer) { \
        let old = pointer; \
        pointer = pointer op 1; \
        return old; \
    }

STEP(+, ++)
STEP(-, --)

[ForceInline] T loadAligned<let alignment : int, T>(vk::BufferPointer<T> pointer) {
    return *(vk::BufferPointer<T, alignment>)pointer;
}

[ForceInline] void storeAligned<let alignment : int, T>(vk::BufferPointer<T> pointer, T value) {
    *(vk::BufferPointer<T, alignment>)pointer = value;
}

struct ConstBufferPointer<T, let alignment : int = 16> {
    uint64_t address;

    static This fromUInt(uint64_t value) { return {value}; }
    uint64_t toUInt() { return address; }
    bool isValid() { return address != 0; }
    T get() { return loadAligned<alignment>((T *)address); }
    __subscript(int index) -> T { get { return ((T *)address)[index]; } }
}

// The scope says who sees the access at once. Both need Vulkan's memory model.
#define COHERENT [[vk::ext_capability(5345), vk::ext_capability(5346)]]
#define ACCESS [[vk::ext_literal]] uint access, [[vk::ext_literal]] uint alignment, uint scope
#ifdef FOR_SPIRV
COHERENT [[vk::ext_instruction(61)]] T __loadVisible<T>([[vk::ext_reference]] T place, ACCESS);
COHERENT [[vk::ext_instruction(62)]] void __storeAvailable<T>([[vk::ext_reference]] T place, T value, ACCESS);

T loadCoherent<let alignment : int, let scope : MemoryScope, T>(vk::BufferPointer<T> pointer) {
    static_assert(T is ITexelElement, "only a scalar or a vector can be loaded coherently");
    return __loadVisible(*pointer, 0x32, alignment, uint(scope));
}

void storeCoherent<let alignment : int, let scope : MemoryScope, T>(vk::BufferPointer<T> pointer, T value) {
    static_assert(T is ITexelElement, "only a scalar or a vector can be stored coherently");
    __storeAvailable(*pointer, value, 0x2A, alignment, uint(scope));
}
#endif
