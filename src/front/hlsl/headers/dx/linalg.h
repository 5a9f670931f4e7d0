// Shader model 6.10's matrices, which the threads of a wave or a group hold together or one thread holds alone, and the
// products of such a matrix with a long vector. The interface is that of proposal 0035 in microsoft/hlsl-specs.
// clang-format off
#pragma once

#if (__SHADER_TARGET_MAJOR > 6 || (__SHADER_TARGET_MAJOR == 6 && __SHADER_TARGET_MINOR >= 10)) && __HLSL_VERSION >= 2021

#include <enable_if>
#include <type_traits>
#include <vector_utils>

namespace dxil {

// The numbers of all DXIL's component types, of which a matrix can have some.
enum class ComponentType : uint {
    Invalid, I1, I16, U16, I32, U32, I64, U64, F16, F32, F64, SNormF16, UNormF16, SNormF32, UNormF32, SNormF64, UNormF64,
    PackedS8x32, PackedU8x32, I8, U8, F8_E4M3FN, F8_E5M2, BFloat16, LastEntry
};

}

namespace dx {
namespace linalg {

struct ComponentType {
    enum ComponentEnum { I16 = 2, U16, I32, U32, I64, U64, F16, F32, F64, I8 = 19, U8, F8_E4M3FN, F8_E5M2, BFloat16 };
};
struct MatrixUse { enum MatrixUseEnum { A, B, Accumulator }; };
struct MatrixScope { enum MatrixScopeEnum { Thread, Wave, ThreadGroup }; };
struct MatrixLayout {
    enum MatrixLayoutEnum {
        RowMajor, ColMajor, MulOptimal, MulOptimalTranspose, OuterProductOptimal, OuterProductOptimalTranspose
    };
};

using ComponentEnum = ComponentType::ComponentEnum;
using MatrixUseEnum = MatrixUse::MatrixUseEnum;
using MatrixScopeEnum = MatrixScope::MatrixScopeEnum;
using MatrixLayoutEnum = MatrixLayout::MatrixLayoutEnum;

namespace __detail {

// What holds components of a type. Those that HLSL has no scalar for are packed into a uint.
template <ComponentEnum Component> struct Storage {
    using Scalar = uint;
    static const int Packed = Component >= ComponentType::I8 && Component <= ComponentType::F8_E5M2 ? 4 : 2;
};

// The other way round. Only native scalars have a `Component`.
template <typename Scalar> struct Native {};

#define __LINALG_NATIVE(component, scalar) \
    template <> struct Storage<ComponentType::component> { using Scalar = scalar; static const int Packed = 1; }; \
    template <> struct Native<scalar> { static const ComponentEnum Component = ComponentType::component; };
#ifdef __HLSL_ENABLE_16_BIT
__LINALG_NATIVE(I16, int16_t)
__LINALG_NATIVE(U16, uint16_t)
__LINALG_NATIVE(F16, float16_t)
#else
template <> struct Native<half> { static const ComponentEnum Component = ComponentType::F32; };
#endif
__LINALG_NATIVE(I32, int)
__LINALG_NATIVE(U32, uint)
__LINALG_NATIVE(F32, float)
__LINALG_NATIVE(I64, int64_t)
__LINALG_NATIVE(U64, uint64_t)
__LINALG_NATIVE(F64, double)
#undef __LINALG_NATIVE

// How many scalars so many components take.
template <ComponentEnum Component, int Count> struct Scalars {
    static const int Value = (Count + Storage<Component>::Packed - 1) / Storage<Component>::Packed;
};

// How many scalars hold what `Count` scalars of another type held.
template <ComponentEnum To, ComponentEnum From, int Count> struct Converted {
    static const int Value = Scalars<To, Count * Storage<From>::Packed>::Value;
};

// Groupshared memory holds a matrix as its own scalars, or as bits in integers.
template <typename Element, typename Own> struct CanHold {
    using Scalar = typename hlsl::strip_vector_type<Element>::type;
    static const bool IsPacked = hlsl::is_same<Scalar, uint8_t4_packed>::value || hlsl::is_same<Scalar, int8_t4_packed>::value;
    static const bool IsNumber = hlsl::is_arithmetic<Scalar>::value;
    static const bool IsFloat = hlsl::is_same<Scalar, half>::value || hlsl::is_same<Scalar, float>::value ||
                                hlsl::is_same<Scalar, double>::value;
    static const bool Value = hlsl::is_same<Scalar, Own>::value || IsPacked || (IsNumber && !IsFloat);
};

}

// The type of a function that exists only where the condition holds.
#define __LINALG_IF(condition, ...) typename hlsl::enable_if<(condition), __VA_ARGS__ >::type

// `Count` components in a buffer.
template <ComponentEnum Component, uint Count> struct VectorRef {
    ByteAddressBuffer Buf;
    uint Offset;
};

// Scalars whose bits are components of another type.
template <typename T, int N, ComponentEnum Component> struct InterpretedVector {
    vector<T, N> Data;
    static const ComponentEnum Interpretation = Component;
    static const int Size = __detail::Storage<Component>::Packed * N;
};

template <ComponentEnum Component, typename T, int N>
InterpretedVector<T, N, Component> MakeInterpretedVector(vector<T, N> data) {
    InterpretedVector<T, N, Component> result = {data};
    return result;
}

template <ComponentEnum To, ComponentEnum From, typename T, int N>
__LINALG_IF(To != From, InterpretedVector<typename __detail::Storage<To>::Scalar, __detail::Converted<To, From, N>::Value, To>)
Convert(vector<T, N> data) {
    InterpretedVector<typename __detail::Storage<To>::Scalar, __detail::Converted<To, From, N>::Value, To> result;
    __builtin_LinAlg_Convert(result.Data, data, From, To);
    return result;
}

template <ComponentEnum To, ComponentEnum From, typename T, int N>
__LINALG_IF(To == From, InterpretedVector<T, N, To>) Convert(vector<T, N> data) {
    return MakeInterpretedVector<To>(data);
}

// A method that only some matrices have takes the deciding argument again, as `C` or `U`, so that it is passed over
// and does not spoil the class.
template <ComponentEnum Component, int M, int N, MatrixUseEnum Use, MatrixScopeEnum Scope> class Matrix {
    using ElementType = typename __detail::Storage<Component>::Scalar;
    __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(Component, M, N, Use, Scope)]] __handle;

    template <ComponentEnum To, MatrixUseEnum NewUse = Use, bool Transpose = false>
    Matrix<To, (Transpose ? N : M), (Transpose ? M : N), NewUse, Scope> Cast() {
        Matrix<To, (Transpose ? N : M), (Transpose ? M : N), NewUse, Scope> result;
        __builtin_LinAlg_CopyConvertMatrix(result.__handle, __handle, Transpose);
        return result;
    }

    template <typename T> static __LINALG_IF(hlsl::is_arithmetic<T>::value, Matrix) Splat(T value) {
        Matrix result;
        __builtin_LinAlg_FillMatrix(result.__handle, value);
        return result;
    }

    // In a buffer, the offset and the stride count bytes. In groupshared memory they count components.
    template <uint Align = 128> static Matrix Load(ByteAddressBuffer buffer, uint offset, uint stride, MatrixLayoutEnum layout) {
        Matrix result;
        __builtin_LinAlg_MatrixLoadFromDescriptor(result.__handle, buffer, offset, stride, layout, Align);
        return result;
    }

    template <uint Align = 128> static Matrix Load(RWByteAddressBuffer buffer, uint offset, uint stride, MatrixLayoutEnum layout) {
        Matrix result;
        __builtin_LinAlg_MatrixLoadFromDescriptor(result.__handle, buffer, offset, stride, layout, Align);
        return result;
    }

    template <typename T, int Size>
    static __LINALG_IF((__detail::CanHold<T, ElementType>::Value), Matrix)
    Load(groupshared T memory[Size], uint offset, uint stride, MatrixLayoutEnum layout) {
        Matrix result;
        __builtin_LinAlg_MatrixLoadFromMemory(result.__handle, memory, offset, stride, layout);
        return result;
    }

    template <uint Align = 128> void Store(RWByteAddressBuffer buffer, uint offset, uint stride, MatrixLayoutEnum layout) {
        __builtin_LinAlg_MatrixStoreToDescriptor(__handle, buffer, offset, stride, layout, Align);
    }

    template <typename T, int Size>
    __LINALG_IF((__detail::CanHold<T, ElementType>::Value), void)
    Store(groupshared T memory[Size], uint offset, uint stride, MatrixLayoutEnum layout) {
        __builtin_LinAlg_MatrixStoreToMemory(__handle, memory, offset, stride, layout);
    }

    // The components that this thread has, if they are native scalars.
#define __LINALG_IF_NATIVE(result) \
    template <ComponentEnum C = Component> __LINALG_IF(C == Component && __detail::Storage<C>::Packed == 1, result)

    __LINALG_IF_NATIVE(uint) Length() { return __builtin_LinAlg_MatrixLength(__handle); }

    __LINALG_IF_NATIVE(uint2) GetCoordinate(uint index) { return __builtin_LinAlg_MatrixGetCoordinate(__handle, index); }

    __LINALG_IF_NATIVE(ElementType) Get(uint index) {
        ElementType result;
        __builtin_LinAlg_MatrixGetElement(result, __handle, index);
        return result;
    }

    __LINALG_IF_NATIVE(void) Set(uint index, ElementType value) {
        __builtin_LinAlg_MatrixSetElement(__handle, __handle, index, value);
    }

    // The rest are an accumulator's.
#define __LINALG_ACCUMULATES (U == Use && U == MatrixUse::Accumulator)

    template <uint Align = 128, MatrixUseEnum U = Use>
    __LINALG_IF(__LINALG_ACCUMULATES, void)
    InterlockedAccumulate(RWByteAddressBuffer buffer, uint offset, uint stride, MatrixLayoutEnum layout) {
        __builtin_LinAlg_MatrixAccumulateToDescriptor(__handle, buffer, offset, stride, layout, Align);
    }

    template <typename T, MatrixUseEnum U = Use, int Size>
    __LINALG_IF(__LINALG_ACCUMULATES && (__detail::CanHold<T, ElementType>::IsNumber), void)
    InterlockedAccumulate(groupshared T memory[Size], uint offset, uint stride, MatrixLayoutEnum layout) {
        __builtin_LinAlg_MatrixAccumulateToMemory(
            __handle, memory, __detail::Native<typename hlsl::strip_vector_type<T>::type>::Component, offset, stride, layout);
    }

    template <ComponentEnum Stored = Component, typename T, MatrixUseEnum U = Use, int Size>
    __LINALG_IF(__LINALG_ACCUMULATES && (__detail::CanHold<T, ElementType>::IsPacked), void)
    InterlockedAccumulate(groupshared T memory[Size], uint offset, uint stride, MatrixLayoutEnum layout) {
        __builtin_LinAlg_MatrixAccumulateToMemory(__handle, memory, Stored, offset, stride, layout);
    }

    template <ComponentEnum Added, MatrixUseEnum U = Use, MatrixUseEnum AddedUse>
    __LINALG_IF(__LINALG_ACCUMULATES && AddedUse != MatrixUse::Accumulator, void)
    Accumulate(const Matrix<Added, M, N, AddedUse, Scope> added) {
        __builtin_LinAlg_MatrixAccumulate(__handle, __handle, added.__handle);
    }

    template <ComponentEnum Left, ComponentEnum Right, int K, MatrixUseEnum U = Use>
    __LINALG_IF(__LINALG_ACCUMULATES, void)
    MultiplyAccumulate(const Matrix<Left, M, K, MatrixUse::A, Scope> left, const Matrix<Right, K, N, MatrixUse::B, Scope> right) {
        __builtin_LinAlg_MatrixMatrixMultiplyAccumulate(__handle, left.__handle, right.__handle, __handle);
    }
};

template <ComponentEnum Component, int M, int N, MatrixUseEnum Use> class Matrix<Component, M, N, Use, MatrixScope::Thread> {
    using ElementType = typename __detail::Storage<Component>::Scalar;
    __builtin_LinAlgMatrix [[__LinAlgMatrix_Attributes(Component, M, N, Use, MatrixScope::Thread)]] __handle;

    template <MatrixLayoutEnum Layout, uint Align = 128, MatrixUseEnum U = Use>
    static __LINALG_IF(U == Use && U == MatrixUse::A, Matrix) Load(ByteAddressBuffer buffer, uint offset, uint stride) {
        Matrix result;
        __builtin_LinAlg_MatrixLoadFromDescriptor(result.__handle, buffer, offset, stride, Layout, Align);
        return result;
    }

    template <uint Align = 128, MatrixUseEnum U = Use>
    __LINALG_IF(__LINALG_ACCUMULATES, void) InterlockedAccumulate(RWByteAddressBuffer buffer, uint offset) {
        __builtin_LinAlg_MatrixAccumulateToDescriptor(__handle, buffer, offset, 0, MatrixLayout::OuterProductOptimal, Align);
    }
};

// Whether this device spreads an accumulator over the lanes as it does an A or a B matrix.
inline MatrixUseEnum AccumulatorLayout() {
    return (MatrixUseEnum)__builtin_LinAlg_MatrixQueryAccumulatorLayout();
}

template <ComponentEnum Result, ComponentEnum Left, ComponentEnum Right, int M, int N, int K, MatrixScopeEnum Scope>
__LINALG_IF(Scope != MatrixScope::Thread, Matrix<Result, M, N, MatrixUse::Accumulator, Scope>)
Multiply(const Matrix<Left, M, K, MatrixUse::A, Scope> left, const Matrix<Right, K, N, MatrixUse::B, Scope> right) {
    Matrix<Result, M, N, MatrixUse::Accumulator, Scope> result;
    __builtin_LinAlg_MatrixMatrixMultiply(result.__handle, left.__handle, right.__handle);
    return result;
}

// Without a stated type, the result has that of the operands. No ComponentType can be the first argument of this one.
template <typename = void, ComponentEnum Component, int M, int N, int K, MatrixScopeEnum Scope>
__LINALG_IF(Scope != MatrixScope::Thread, Matrix<Component, M, N, MatrixUse::Accumulator, Scope>)
Multiply(const Matrix<Component, M, K, MatrixUse::A, Scope> left, const Matrix<Component, K, N, MatrixUse::B, Scope> right) {
    return Multiply<Component, Component, Component>(left, right);
}

namespace __detail {

template <typename T, int M, ComponentEnum From, typename S, int N>
vector<T, M> AsBias(vector<S, N> data) {
    return (vector<T, M>)Convert<Native<T>::Component, From>(data).Data;
}

template <typename T, int M, ComponentEnum From> vector<T, M> LoadBias(VectorRef<From, M> place) {
    using Stored = vector<typename Storage<From>::Scalar, Scalars<From, M>::Value>;
    return AsBias<T, M, From>(place.Buf.template Load<Stored>(place.Offset));
}

}

#define __LINALG_WEIGHTS Matrix<Component, M, K, MatrixUse::A, MatrixScope::Thread> weights
#define __LINALG_FITS (N == __detail::Scalars<Interpretation, K>::Value)

template <typename Output, typename Input, ComponentEnum Interpretation, int M, int K, int N, ComponentEnum Component>
__LINALG_IF(__LINALG_FITS, vector<Output, M>) Multiply(__LINALG_WEIGHTS, InterpretedVector<Input, N, Interpretation> input) {
    vector<Output, M> result;
    __builtin_LinAlg_MatrixVectorMultiply(result, weights.__handle, hlsl::is_signed<Output>::value, input.Data, Interpretation);
    return result;
}

template <typename Output, typename Input, int M, int K, ComponentEnum Component>
__LINALG_IF(hlsl::is_arithmetic<Input>::value, vector<Output, M>) Multiply(__LINALG_WEIGHTS, vector<Input, K> input) {
    return Multiply<Output>(weights, MakeInterpretedVector<__detail::Native<Input>::Component>(input));
}

template <typename Output, typename Input, ComponentEnum Interpretation, typename Bias, int M, int K, int N, ComponentEnum Component>
__LINALG_IF(__LINALG_FITS && hlsl::is_arithmetic<Bias>::value, vector<Output, M>)
MultiplyAdd(__LINALG_WEIGHTS, InterpretedVector<Input, N, Interpretation> input, vector<Bias, M> bias) {
    vector<Output, M> result;
    __builtin_LinAlg_MatrixVectorMultiplyAdd(result, weights.__handle, hlsl::is_signed<Output>::value, input.Data, Interpretation,
                                             __detail::AsBias<Output, M, __detail::Native<Bias>::Component>(bias));
    return result;
}

template <typename Output, typename Input, typename Bias, int M, int K, ComponentEnum Component>
__LINALG_IF(hlsl::is_arithmetic<Input>::value && hlsl::is_arithmetic<Bias>::value, vector<Output, M>)
MultiplyAdd(__LINALG_WEIGHTS, vector<Input, K> input, vector<Bias, M> bias) {
    return MultiplyAdd<Output>(weights, MakeInterpretedVector<__detail::Native<Input>::Component>(input), bias);
}

template <typename Output, typename Input, ComponentEnum Interpretation, ComponentEnum Bias, int M, int K, int N, ComponentEnum Component>
__LINALG_IF(__LINALG_FITS, vector<Output, M>)
MultiplyAdd(__LINALG_WEIGHTS, InterpretedVector<Input, N, Interpretation> input, VectorRef<Bias, M> bias) {
    return MultiplyAdd<Output>(weights, input, __detail::LoadBias<Output, M>(bias));
}

template <typename Output, typename Input, ComponentEnum Bias, int M, int K, ComponentEnum Component>
__LINALG_IF(hlsl::is_arithmetic<Input>::value, vector<Output, M>)
MultiplyAdd(__LINALG_WEIGHTS, vector<Input, K> input, VectorRef<Bias, M> bias) {
    return MultiplyAdd<Output>(weights, input, __detail::LoadBias<Output, M>(bias));
}

template <ComponentEnum Result, typename Input, int M, int N>
__LINALG_IF(hlsl::is_arithmetic<Input>::value, Matrix<Result, M, N, MatrixUse::Accumulator, MatrixScope::Thread>)
OuterProduct(vector<Input, M> left, vector<Input, N> right) {
    Matrix<Result, M, N, MatrixUse::Accumulator, MatrixScope::Thread> result;
    __builtin_LinAlg_MatrixOuterProduct(result.__handle, left, right);
    return result;
}

template <uint Align = 64, typename Input, int M>
__LINALG_IF(hlsl::is_arithmetic<Input>::value, void) InterlockedAccumulate(RWByteAddressBuffer buffer, uint offset, vector<Input, M> added) {
    __builtin_LinAlg_VectorAccumulateToDescriptor(buffer, offset, Align, added);
}

}
}

#undef __LINALG_IF
#undef __LINALG_IF_NATIVE
#undef __LINALG_ACCUMULATES
#undef __LINALG_WEIGHTS
#undef __LINALG_FITS

#endif
