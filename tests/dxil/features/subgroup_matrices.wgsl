// RUN: refract -target dxil -T cs_6_10
enable chromium_experimental_subgroup_matrix;

@group(0) @binding(0) var<storage, read_write> data: array<vec2<i32>>;
var<workgroup> staged: array<i32, 64>;

// A buffer is counted in bytes, and workgroup memory in components.
// CHECK: @dx.op.linAlgMatrixLoadFromDescriptor.mC19M8N8U0S1({{.*}}, i32 128, i32 16, i32 1, i32 128)
// CHECK: @dx.op.linAlgMatrixLoadFromMemory.mC19M8N8U1S1.i32({{.*}}, i32 32, i32 16, i32 0)
// CHECK: @dx.op.linAlgCopyConvertMatrix.mC4M8N8U0S1.mC19M8N8U0S1
// CHECK: @dx.op.linAlgMatrixGetElement.i32
// CHECK-NEXT: mul i32 {{%\d+}}, 3
// CHECK: @dx.op.linAlgMatrixMultiplyAccumulate.mC4M8N8U2S1
// CHECK: @dx.op.linAlgMatrixStoreToDescriptor.mC4M8N8U2S1
@compute @workgroup_size(64)
fn main() {
    let left = subgroupMatrixLoad<subgroup_matrix_left<i8, 8, 8>, col_major>(&data, 16, 2);
    let right = subgroupMatrixLoad<subgroup_matrix_right<i8, 8, 8>, row_major>(&staged, 8, 4);
    let sum = subgroupMatrixMultiplyAccumulate(subgroupMatrixScalarMultiply(left, 3), right, subgroup_matrix_result<i32, 8, 8>());
    subgroupMatrixStore<row_major>(&data, 0, sum, 4);
}
