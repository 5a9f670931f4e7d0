// Cooperative vectors and matrices in memory, through SPV_NV_cooperative_vector.

#define TYPE CoopVecComponentType
#define NATIVE(T, N) vk::SpirvOpaqueType<5288, T, vk::integral_constant<uint, N>>
#define FEATURES OpCapability CooperativeVectorNV; OpCapability VulkanMemoryModel; OpExtension "SPV_NV_cooperative_vector"

[[vk::ext_instruction(81)]] T __component<T, A>(A whole, [[vk::ext_literal]] uint index);
[[vk::ext_instruction(82)]] A __withComponent<T, A>(T component, A whole, [[vk::ext_literal]] uint index);

NATIVE(T, N) __native<T, let N : int>(CoopVec<T, N> values) {
    var whole = spirv_asm { FEATURES; result:$$ NATIVE(T, N) = OpUndef };
    $for (i in Range(N)) whole = __withComponent(values[i], whole, i);
    return whole;
}

uint __number(TYPE type) {
    static const uint others = 1000491000;
    static const uint numbers[] = {others + 2, others + 3, 0, 1, 2, 3, 4, 5, 6, others, 7, 8, 9, 10, others + 1};
    return numbers[uint(type)];
}

// These take an element in place of its array. The last operand says which integers are signed.
#define INPUT A input, uint inputType, [[vk::ext_reference]] P weights, int offset, uint type
#define SHAPE uint rows, uint columns, uint layout, bool transpose, uint stride, [[vk::ext_literal]] uint signs
[[vk::ext_instruction(5289)]] R __multiplyVector<R, A, P>(INPUT, SHAPE);
[[vk::ext_instruction(5292)]] R __multiplyVector<R, A, P>(INPUT, [[vk::ext_reference]] P bias, int biasOffset, uint biasType, SHAPE);

#define GIVEN_SHAPE M, k, uint(layout), transpose, stride, signs
#define OPERATIONS(B, FIRST, ...) \
    CoopVec<T, M> __product<T, let M : int, let K : int, U __VA_ARGS__>( \
        CoopVec<U, K> input, TYPE inputType, int k, B weights, int offset, TYPE type, B bias, int biasOffset, TYPE biasType, \
        bool hasBias, CoopVecMatrixLayout layout, bool transpose, uint stride) { \
        static const uint signs = (U is __BuiltinSignedIntegerType ? 2 : 0) | (T is __BuiltinSignedIntegerType ? 8 : 0); \
        NATIVE(T, M) whole; \
        if (hasBias) \
            whole = __multiplyVector<NATIVE(T, M)>(__native(input), __number(inputType), FIRST(weights), offset, __number(type), \
                                                   FIRST(bias), biasOffset, __number(biasType), GIVEN_SHAPE); \
        else \
            whole = __multiplyVector<NATIVE(T, M)>(__native(input), __number(inputType), FIRST(weights), offset, __number(type), \
                                                   GIVEN_SHAPE); \
        CoopVec<T, M> result; \
        $for (i in Range(M)) result[i] = __component<T>(whole, i); \
        return result; \
    }

#define TRAINING(B, FIRST, ...) \
    OPERATIONS(LIST(B), FIRST, __VA_ARGS__) \
    void coopVecOuterProductAccumulate<T, let M : int, let N : int __VA_ARGS__>( \
        CoopVec<T, M> a, CoopVec<T, N> b, B weights, int offset, uint stride, CoopVecMatrixLayout layout, TYPE type) { \
        spirv_asm { \
            OpCapability CooperativeVectorTrainingNV; \
            OpCooperativeVectorOuterProductAccumulateNV &FIRST(weights) $offset $(__native(a)) $(__native(b)) \
                $(uint(layout)) $(__number(type)) $stride \
        }; \
    } \
    void coopVecReduceSumAccumulate<T, let N : int __VA_ARGS__>(CoopVec<T, N> values, B sums, int offset) { \
        spirv_asm { \
            OpCapability CooperativeVectorTrainingNV; \
            OpCooperativeVectorReduceSumAccumulateNV &FIRST(sums) $offset $(__native(values)) \
        }; \
    }

#define LIST(...) __VA_ARGS__
#define WORD(memory) memory.Load(0)
#define ELEMENT(memory) memory[0]
#define POINTEE(memory) (*(Ptr<uint[1]>)memory)[0]

OPERATIONS(ByteAddressBuffer, WORD, )
OPERATIONS(LIST(StructuredBuffer<E, L>), ELEMENT, , E, L)
TRAINING(RWByteAddressBuffer, WORD, )
TRAINING(LIST(RWStructuredBuffer<E, L>), ELEMENT, , E, L)
TRAINING(Ptr<E>, POINTEE, , E)
