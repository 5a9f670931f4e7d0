// TARGETS: spirv
// NOT ON cpu, cuda-host: spirv_asm is for SPIR-V.
RWStructuredBuffer<int> result;
RWStructuredBuffer<int> counter; // data: 10
// expect: 15
RWTexture2D<float2> image; // size: 1 1
// data: 3 4
// expect: 4 3

matrix<T, N, N> inverse<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> m) {
    __target_switch {
    case glsl: __intrinsic_asm "inverse";
    case spirv: return spirv_asm { OpExtInst $$matrix<T, N, N> result glsl450 MatrixInverse $m };
    }
}

float split(float x, out float whole) {
    return spirv_asm { result:$$float = OpExtInst glsl450 Modf $x &whole };
}

T fetchAdd<T : __BuiltinArithmeticType>(__ref T place, T value) {
    if (__isInt<T>())
        return spirv_asm { result:$$T = OpAtomicIAdd &place Device None $value; };
    spirv_asm { "<not an integer>" };
    return {};
}

[numthreads(1, 1, 1)]
void main() {
    int five = counter[0] / 2;
    result[0] = 1 + spirv_asm {
        %twice: $$int = OpIMul $five $(2);
        result: $$int = OpIAdd %twice %twice
    }; // expect result: 21
    result[1] = int(inverse(float2x2(0.25, 0, 0, 0.5))[0][0]); // expect result: 4
    float whole;
    result[2] = int(split(2.5, whole) * 10 + whole); // expect result: 7
    result[3] = fetchAdd(counter[0], five);          // expect result: 10
    result[4] = spirv_asm {
        %1 = OpLoad $$uint3 builtin(NumWorkgroups:uint3);
        OpCompositeExtract $$uint result %1 2
    }; // expect result: 1
    result[5] = spirv_asm {
        OpCapability GroupNonUniformArithmetic;
        OpControlBarrier Workgroup Workgroup AcquireRelease | WorkgroupMemory;
        OpGroupNonUniformIAdd $$int result Subgroup InclusiveScan $five
    }; // expect result: 5
    int3 local = int3(7, 8, 9);
    result[6] = spirv_asm {
        %pointer = OpTypePointer Function $$int;
        %place:%pointer = OpAccessChain &local $(1);
        result:$$int = OpLoad %place
    }; // expect result: 8
    result[7] = spirv_asm { %set = OpExtInstImport "GLSL.std.450"; result:$$int = OpExtInst %set 5 $(-five) }; // expect result: 5
    result[8] = spirv_asm { result:$$int = 132 $five $five }; // expect result: 25
    let at = int2(0, 0);
    float2 texel = spirv_asm {
        %all:__sampledType(float2) = OpImageRead $image $at;
        __truncate $$float2 result __sampledType(float2) %all
    };
    spirv_asm { OpImageWrite $image $at __convertTexel(texel.yx) };
}
