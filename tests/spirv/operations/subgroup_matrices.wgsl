// TARGETS: spirv
// NOT ON cpu, cuda-host: they have no subgroup matrices.
enable f16;
enable chromium_experimental_subgroup_matrix;

alias Sum = subgroup_matrix_result<f32, 8, 8>;
struct Tile { count: u32, sums: array<Sum, 2> }

@group(0) @binding(0) var<storage> source: array<f32>; // data: 1.0*8 2.0*56
@group(0) @binding(1) var<storage, read_write> result: array<f32>;
var<workgroup> staged: array<f32, 64>;

@compute @workgroup_size(64)
fn main() {
  var tile: Tile;
  subgroupMatrixStore<row_major>(&result, 0, tile.sums[1], 8); // expect: 0.0*64

  let rows = subgroupMatrixLoad<Sum, row_major>(&source, 0, 8);
  let sum = subgroupMatrixMultiplyAccumulate(subgroup_matrix_left<f16, 8, 8>(2), subgroup_matrix_right<f16, 8, 8>(3), rows);
  subgroupMatrixStore<row_major>(&result, 64, sum, 8); // expect: 49.0*8 50.0*56

  subgroupMatrixStore<col_major>(&staged, 0, subgroupMatrixScalarMultiply(rows, 4), 8);
  workgroupBarrier();
  let again = subgroupMatrixLoad<Sum, col_major>(&staged, 0, 8);
  subgroupMatrixStore<row_major>(&result, 128, subgroupMatrixScalarSubtract(again, 1), 8); // expect: 3.0*8 7.0*56
}
