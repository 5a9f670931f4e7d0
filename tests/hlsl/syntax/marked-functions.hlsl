// RUN: refract -T lib_6_5 -E ignored -spirv -fspv-target-env=vulkan1.2
// A library holds each function that is marked, and no other.
// CHECK-NOT: OpEntryPoint
// CHECK: OpEntryPoint RayGenerationKHR {{%\w+}} "first"
// CHECK-NEXT: OpEntryPoint GLCompute {{%\w+}} "second"
// CHECK-NOT: OpEntryPoint
[shader("cloud")] void unknown() {}          // warning: unknown shader stage 'cloud'
[shader("miss")] static void internal() {}   // warning: does not apply here
[shader("miss")] struct Holder {             // warning: does not apply here
    [shader("miss")] void method() {}        // warning: does not apply here
};
[shader("raygeneration")] void first();
[shader("raygeneration")] [shader("raygeneration")] void first() {}
[shader("compute")] [numthreads(1, 1, 1)] void second() {}
void ignored() {}
