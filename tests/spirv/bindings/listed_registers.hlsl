// RUN(all): refract -T ps_6_0 -spirv -fvk-bind-register t5 1 2 3 -fvk-bind-globals 7 8
// RUN(some): refract -T ps_6_0 -spirv -fvk-bind-register t6 1 2 3 -fvk-bind-globals 7 8
// CHECK(all): %values DescriptorSet 3
// CHECK(all): %values Binding 2
// CHECK(all): %_Globals Binding 7
Buffer<float> values : register(t5, space1); // error(some): 'values' has no binding
float scale;
float main() : SV_Target { return values[0] * scale; }
