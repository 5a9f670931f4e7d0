// RUN: refract -target spirv -fspv-target-env=vulkan1.2 -entry main -specialize Twice -specialize 21
// RUN: refract -target spirv -fspv-target-env=vulkan1.2 -entry main<Twice,21>
// CHECK: OpStore {{%\w+}} %int_42
interface IScale { static int apply(int value); }
struct Twice : IScale { static int apply(int value) { return 2 * value; } }
RWStructuredBuffer<int> result;

[shader("compute")] [numthreads(1)]
void main<T : IScale, let N : int>() { result[0] = T.apply(N); }
