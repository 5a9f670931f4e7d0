// clang-format off
// Matrices whose components are spread over the invocations of a scope: SPV_KHR_cooperative_matrix.
#pragma once

#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 6
#error cooperative matrices need -fspv-target-env=vulkan1.3, or later
#endif

#include <vk/spirv.h>

namespace vk {
namespace detail {

enum {
    OP_LOAD = 61, OP_STORE, OP_ACCESS_CHAIN = 65, OP_CONSTRUCT = 80,
    OP_FLOAT_TO_UNSIGNED = 109, OP_FLOAT_TO_SIGNED, OP_SIGNED_TO_FLOAT, OP_UNSIGNED_TO_FLOAT, OP_RESIZE_UNSIGNED,
    OP_RESIZE_SIGNED, OP_RESIZE_FLOAT, OP_BITCAST = 124,
    // Each of these four is for integers, and the next number is for floats.
    OP_NEGATE = 126, OP_ADD = 128, OP_SUBTRACT = 130, OP_MULTIPLY = 132,
    OP_DIVIDE_UNSIGNED = 134, OP_DIVIDE_SIGNED, OP_DIVIDE_FLOAT, OP_TIMES_SCALAR = 143,
    OP_MATRIX_TYPE = 4456, OP_MATRIX_LOAD, OP_MATRIX_STORE, OP_MATRIX_MULTIPLY_ADD, OP_MATRIX_LENGTH
};
enum { CAPABILITY_MEMORY_MODEL = 5345, CAPABILITY_MATRIX = 6022, STORAGE_FUNCTION = 7 };
enum {
    SEES_OTHERS = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask,
    SHOWS_OTHERS = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask
};

template <typename T> struct Number {
    static const bool is_float = T(1) / T(2) > T(0);
    static const bool is_signed = !is_float && T(0) - T(1) < T(0);
    using Unsigned = T;
};
template <> struct Number<int> { static const bool is_float = false, is_signed = true; using Unsigned = uint; };
template <> struct Number<int64_t> { static const bool is_float = false, is_signed = true; using Unsigned = uint64_t; };

template <typename From, typename To> struct Conversion {
    static const uint op =
        Number<From>::is_float ? (Number<To>::is_float ? OP_RESIZE_FLOAT : Number<To>::is_signed ? OP_FLOAT_TO_SIGNED : OP_FLOAT_TO_UNSIGNED)
        : Number<To>::is_float ? (Number<From>::is_signed ? OP_SIGNED_TO_FLOAT : OP_UNSIGNED_TO_FLOAT)
        : sizeof(From) == sizeof(To) ? OP_BITCAST
        : Number<From>::is_signed || sizeof(From) > sizeof(To) ? OP_RESIZE_SIGNED : OP_RESIZE_UNSIGNED;
};
template <typename T> struct Conversion<T, T> { static const uint op = OP_COPY_OBJECT; };

template <uint op, typename Result, typename A> [[vk::ext_instruction(op)]] Result apply(A a);
template <uint op, typename Result, typename A, typename B> [[vk::ext_instruction(op)]] Result apply(A a, B b);

template <typename T, typename Matrix> [[vk::ext_instruction(OP_ACCESS_CHAIN)]]
Pointer<STORAGE_FUNCTION, T> component([[vk::ext_reference]] Matrix whole, uint index);

template <typename Result, typename A, typename B> [[vk::ext_instruction(OP_MATRIX_MULTIPLY_ADD)]]
Result multiply_add(A a, B b, Result c, [[vk::ext_literal]] uint operands);

// A load and a store: in a buffer, in a buffer that other groups use too, and through a pointer.
template <typename Matrix, typename T> [[vk::ext_instruction(OP_MATRIX_LOAD)]]
Matrix load([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <typename Matrix, typename T> [[vk::ext_instruction(OP_MATRIX_LOAD)]]
Matrix load([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename P> [[vk::ext_instruction(OP_MATRIX_LOAD)]]
Matrix load_through(P pointer, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename T> [[vk::ext_instruction(OP_MATRIX_STORE)]]
void store([[vk::ext_reference]] T first, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <typename Matrix, typename T> [[vk::ext_instruction(OP_MATRIX_STORE)]]
void store([[vk::ext_reference]] T first, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename P> [[vk::ext_instruction(OP_MATRIX_STORE)]]
void store_through(P pointer, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);

}

namespace khr {

// `access` is a MemoryAccessMask. `index` and `stride` count the elements of the buffer or the array.
template <typename T, Scope scope, uint rows, uint columns, CooperativeMatrixUse use> class CooperativeMatrix {
    template <typename Component>
    using Of = SpirvOpaqueType<detail::OP_MATRIX_TYPE, Component, integral_constant<uint, scope>, integral_constant<uint, rows>,
                               integral_constant<uint, columns>, integral_constant<uint, use> >;
    using SpirvMatrixType = Of<T>;

    [[vk::ext_extension("SPV_KHR_cooperative_matrix"), vk::ext_capability(detail::CAPABILITY_MATRIX),
      vk::ext_capability(detail::CAPABILITY_MEMORY_MODEL)]]
    SpirvMatrixType _matrix;

    static const bool is_float = detail::Number<T>::is_float;
    static const bool hasSignedIntegerComponentType = detail::Number<T>::is_signed;

    static CooperativeMatrix wrap(SpirvMatrixType value) {
        CooperativeMatrix result;
        result._matrix = value;
        return result;
    }

    template <uint op> CooperativeMatrix combine(CooperativeMatrix other) {
        return wrap(detail::apply<op, SpirvMatrixType>(_matrix, other._matrix));
    }

    static CooperativeMatrix Splat(T value) { return wrap(detail::apply<detail::OP_CONSTRUCT, SpirvMatrixType>(value)); }

    // These work component by component.
    CooperativeMatrix negate() { return wrap(detail::apply<detail::OP_NEGATE + is_float, SpirvMatrixType>(_matrix)); }
    CooperativeMatrix operator+(CooperativeMatrix other) { return combine<detail::OP_ADD + is_float>(other); }
    CooperativeMatrix operator-(CooperativeMatrix other) { return combine<detail::OP_SUBTRACT + is_float>(other); }
    CooperativeMatrix operator*(CooperativeMatrix other) { return combine<detail::OP_MULTIPLY + is_float>(other); }
    CooperativeMatrix operator/(CooperativeMatrix other) {
        return combine<detail::OP_DIVIDE_UNSIGNED + hasSignedIntegerComponentType + 2 * is_float>(other);
    }
    CooperativeMatrix operator*(T factor) { return wrap(detail::apply<detail::OP_TIMES_SCALAR, SpirvMatrixType>(_matrix, factor)); }

    template <typename To> CooperativeMatrix<To, scope, rows, columns, use> cast() {
        using Result = CooperativeMatrix<To, scope, rows, columns, use>;
        const uint op = detail::Conversion<T, To>::op;
        // Extending with zeros can give only an unsigned type.
        if (op == detail::OP_RESIZE_UNSIGNED && detail::Number<To>::is_signed)
            return Result::wrap(detail::apply<detail::OP_BITCAST, Of<To> >(detail::apply<op, Of<typename detail::Number<To>::Unsigned> >(_matrix)));
        return Result::wrap(detail::apply<op, Of<To> >(_matrix));
    }

    // How many components this invocation holds. Which ones they are is the driver's choice.
    static uint GetLength() { return detail::apply<detail::OP_MATRIX_LENGTH, uint>(Splat(0)._matrix); }

    T Get(uint index) {
        SpirvMatrixType copy = _matrix;
        return detail::apply<detail::OP_LOAD, T>(detail::component<T>(copy, index));
    }

    void Set(T value, uint index) {
        SpirvMatrixType copy = _matrix;
        detail::apply<detail::OP_STORE, void>(detail::component<T>(copy, index), value);
        _matrix = copy;
    }

#define REFRACT_LOAD(Name, Buffer, ...)                                                                  \
    template <uint access, CooperativeMatrixLayout layout, typename E>                                   \
    static CooperativeMatrix Name(Buffer<E> data, uint index, uint stride) {                             \
        return wrap(detail::load<SpirvMatrixType>(data[index], layout, stride, __VA_ARGS__));            \
    }                                                                                                    \
    template <CooperativeMatrixLayout layout, typename E>                                                \
    static CooperativeMatrix Name(Buffer<E> data, uint index, uint stride) {                             \
        return Name<MemoryAccessMaskNone, layout>(data, index, stride);                                  \
    }
#define REFRACT_STORE(Name, Buffer, ...)                                                                 \
    template <uint access, CooperativeMatrixLayout layout, typename E>                                   \
    void Name(Buffer<E> data, uint index, uint stride) {                                                 \
        detail::store(data[index], _matrix, layout, stride, __VA_ARGS__);                                \
    }                                                                                                    \
    template <CooperativeMatrixLayout layout, typename E> void Name(Buffer<E> data, uint index, uint stride) { \
        Name<MemoryAccessMaskNone, layout>(data, index, stride);                                         \
    }
    REFRACT_LOAD(Load, StructuredBuffer, access)
    REFRACT_LOAD(Load, RWStructuredBuffer, access)
    REFRACT_LOAD(CoherentLoad, globallycoherent RWStructuredBuffer, access | detail::SEES_OTHERS, ScopeQueueFamily)
    REFRACT_STORE(Store, RWStructuredBuffer, access)
    REFRACT_STORE(CoherentStore, globallycoherent RWStructuredBuffer, access | detail::SHOWS_OTHERS, ScopeQueueFamily)
#undef REFRACT_LOAD
#undef REFRACT_STORE

    // These take a WorkgroupSpirvPointer.
    template <uint access, CooperativeMatrixLayout layout, typename P> static CooperativeMatrix Load(P data, uint stride) {
        return wrap(detail::load_through<SpirvMatrixType>(data, layout, stride, access | detail::SEES_OTHERS, ScopeWorkgroup));
    }
    template <CooperativeMatrixLayout layout, typename P> static CooperativeMatrix Load(P data, uint stride) {
        return Load<MemoryAccessMaskNone, layout>(data, stride);
    }
    template <uint access, CooperativeMatrixLayout layout, typename P> void Store(P data, uint stride) {
        detail::store_through(data, _matrix, layout, stride, access | detail::SHOWS_OTHERS, ScopeWorkgroup);
    }
    template <CooperativeMatrixLayout layout, typename P> void Store(P data, uint stride) {
        Store<MemoryAccessMaskNone, layout>(data, stride);
    }
};

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixA = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAKHR>;
template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixB = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixBKHR>;
template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixAccumulator = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

// a * b + c. The lowest four bits of the operands say that each of the four matrices is signed.
#define REFRACT_MULTIPLY_ADD(Name, operands)                                                             \
    template <typename T, Scope scope, uint rows, uint columns, uint inner>                              \
    CooperativeMatrixAccumulator<T, scope, rows, columns> Name(                                          \
        CooperativeMatrix<T, scope, rows, inner, CooperativeMatrixUseMatrixAKHR> a,                      \
        CooperativeMatrix<T, scope, inner, columns, CooperativeMatrixUseMatrixBKHR> b,                   \
        CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR> c) {        \
        c._matrix = detail::multiply_add(a._matrix, b._matrix, c._matrix, (detail::Number<T>::is_signed ? 15 : 0) | operands); \
        return c;                                                                                        \
    }
REFRACT_MULTIPLY_ADD(cooperativeMatrixMultiplyAdd, CooperativeMatrixOperandsMaskNone)
REFRACT_MULTIPLY_ADD(cooperativeMatrixSaturatingMultiplyAdd, CooperativeMatrixOperandsSaturatingAccumulationKHRMask)
#undef REFRACT_MULTIPLY_ADD

}
}
