// RUN(default): refract -T ps_6_0 -spirv
// RUN(gl): refract -T ps_6_0 -spirv -fvk-use-gl-layout
// RUN(dx): refract -T ps_6_0 -spirv -fvk-use-dx-layout
// RUN(scalar): refract -T ps_6_0 -spirv -fvk-use-scalar-layout
// CHECK: OpMemberName %type_Constants 1 "direction"
cbuffer Constants {
    float first;
    // CHECK(default): %type_Constants 1 Offset 4
    // CHECK(gl): %type_Constants 1 Offset 16
    // CHECK(dx): %type_Constants 1 Offset 4
    // CHECK(scalar): %type_Constants 1 Offset 4
    float3 direction;
    // CHECK(default): %type_Constants 2 Offset 16
    // CHECK(gl): %type_Constants 2 Offset 32
    float list[2];
    // CHECK(default): %type_Constants 3 Offset 48
    // CHECK(gl): %type_Constants 3 Offset 64
    // CHECK(dx): %type_Constants 3 Offset 36
    // CHECK(scalar): %type_Constants 3 Offset 24
    float after;
    // CHECK(default): %type_Constants 4 Offset 64
    // CHECK(dx): %type_Constants 4 Offset 48
    // CHECK(scalar): %type_Constants 4 Offset 28
    // CHECK(default): %type_Constants 4 MatrixStride 16
    // CHECK(scalar): %type_Constants 4 MatrixStride 8
    // CHECK: %type_Constants 4 RowMajor
    float2x3 columns;
    // CHECK: %type_Constants 5 ColMajor
    row_major float2x3 rows;
};
float main() : SV_Target { return first; }
