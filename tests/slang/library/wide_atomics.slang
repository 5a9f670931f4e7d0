// RUN: refract -spirv -fspv-target-env=vulkan1.3
// CHECK: OpFAdd %double
// CHECK: OpAtomicCompareExchange %ulong
// CHECK: OpAtomicCompareExchange %uint
RWByteAddressBuffer sums;
uniform half2 *pair;

[shader("compute")]
void main() {
    double old;
    half2 halves;
    sums.InterlockedAddF64(8, 1.5, old);
    InterlockedAddF16x2(pair, half2(old, 2), halves);
}
