// RUN(one): refract -T ps_6_0 -spirv
// RUN(flat): refract -T ps_6_0 -spirv -fspv-flatten-resource-arrays
// CHECK(one): %grid Binding 0
// CHECK(one): %next Binding 1
// CHECK(one): OpTypeArray {{%\w+}} %uint_6
// CHECK(one): %grid %uint_5
// CHECK(flat): %grid_5_ Binding 5
// CHECK(flat): %next Binding 6
Buffer<float> grid[2][3];
Buffer<float> next;
float main() : SV_Target { return grid[1][2][0] + next[0]; }
