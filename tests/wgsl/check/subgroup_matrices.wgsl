// RUN: refract -spirv -fspv-target-env=vulkan1.3
// RUN: refract -spirv -fspv-target-env=vulkan1.1
// CHECK: OpCooperativeMatrixLoadKHR
// CHECK: OpCooperativeMatrixMulAddKHR
// CHECK: OpCooperativeMatrixStoreKHR
enable chromium_experimental_subgroup_matrix;
@group(0) @binding(0) var<storage, read_write> cells: array<i32>;

@compute @workgroup_size(64)
fn main() {
    let left = subgroupMatrixLoad<subgroup_matrix_left<i8, 16, 8>, row_major>(&cells, 0, 4);
    let product = subgroupMatrixMultiply<i32>(left, subgroup_matrix_right<i8, 8, 16>(3));
    subgroupMatrixStore<col_major>(&cells, 64, product, 8);
}
