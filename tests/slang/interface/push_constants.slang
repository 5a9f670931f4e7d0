// RUN(apart): refract -target spirv -fspv-target-env=vulkan1.2 -entry one -entry other
// RUN(both): refract -target spirv -fspv-target-env=vulkan1.2 -entry both
struct Push { float value; };
[[vk::push_constant]] ConstantBuffer<Push> first;
layout(push_constant) ConstantBuffer<Push> second; // error(both): only one push constant
layout(rgba8, binding = 2, set = 1) RWTexture2D result;
[SpecializationConstant] const int implied = 1;
[[vk::constant_id(0)]] const int stated = 2;
// CHECK(apart): %implied SpecId 1
// CHECK(apart): OpTypeImage %float 2D {{.*}} Rgba8

[shader("compute")] void one() { result[int2(0)] = first.value * implied * stated; }
[shader("compute")] void other() { result[int2(0)] = second.value; }
[shader("compute")] void both() { result[int2(0)] = first.value + second.value; }
