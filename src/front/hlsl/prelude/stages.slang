// Small functions that concern a stage or a target.

T fwidth_coarse<T>(T value) { return abs(ddx_coarse(value)) + abs(ddy_coarse(value)); }
T fwidth_fine<T>(T value) { return abs(ddx_fine(value)) + abs(ddy_fine(value)); }
[ForceInline] T EvaluateAttributeAtCentroid<T>(T input) { return EvaluateAttributeCentroid(input); }
T asDynamicUniform<T>(T value) { return value; }
uint64_t clockARB() { return vk::ReadClock(vk::SubgroupScope); }
uint2 clock2x32ARB() { return bit_cast<uint2>(clockARB()); }

void debugBreak() {
    __target_switch {
    case cuda: __intrinsic_asm "__brkpt";
    default: DebugBreak();
    }
}

void beginInvocationInterlock() {
    spirv_asm {
        OpCapability FragmentShaderPixelInterlockEXT;
        OpExecutionMode __entryPoint PixelInterlockOrderedEXT;
        OpBeginInvocationInterlockEXT
    };
}

void endInvocationInterlock() { spirv_asm { OpCapability FragmentShaderPixelInterlockEXT; OpEndInvocationInterlockEXT }; }

#define OF_CUDA(name, variable) uint3 name() { __target_switch { case cuda: __intrinsic_asm variable; } }
OF_CUDA(cudaThreadIdx, "(threadIdx)")
OF_CUDA(cudaBlockIdx, "(blockIdx)")
OF_CUDA(cudaBlockDim, "uint3{blockDim.x, blockDim.y, blockDim.z}")

// Elsewhere, a vote is what makes the lanes wait for each other.
#define WAVE_BARRIER(Kind, memory) \
    void Kind##MemoryBarrierWithWaveSync() { \
        __target_switch { \
        case spirv: spirv_asm { OpControlBarrier Subgroup Subgroup AcquireRelease | memory }; break; \
        default: if (WaveActiveAnyTrue(true)) Kind##MemoryBarrier(); \
        } \
    } \
    void Kind##MemoryBarrierWithWaveMaskSync(uint mask) { Kind##MemoryBarrierWithWaveSync(); }

WAVE_BARRIER(Group, WorkgroupMemory)
WAVE_BARRIER(All, WorkgroupMemory | UniformMemory | ImageMemory)
