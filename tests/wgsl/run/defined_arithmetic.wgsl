@group(0) @binding(0) var<storage> n: array<i32>; // data: 0 -1 -2147483648 7 33
@group(0) @binding(1) var<storage> x: array<f32>; // data: 1e20 -1e20 -2.7
@group(0) @binding(2) var<storage, read_write> result: array<i32>;

@compute @workgroup_size(1)
fn main() {
    result[0] = n[3] / n[0];                // expect: 7
    result[1] = n[3] % n[0];                // expect: 0
    result[2] = n[2] / n[1];                // expect: -2147483648
    result[3] = n[2] % n[1];                // expect: 0
    result[4] = -n[3] % 4;                  // expect: -3
    result[5] = i32(u32(n[3]) / u32(n[0])); // expect: 7
    result[6] = n[3] << u32(n[4]);          // expect: 14
    result[7] = n[2] >> u32(n[1]);          // expect: -1
    result[8] = i32(x[0]);                  // expect: 2147483520
    result[9] = i32(x[1]);                  // expect: -2147483648
    result[10] = i32(u32(x[2]));            // expect: 0
    result[11] = i32(x[2]);                 // expect: -2
    result[12] = clamp(n[0], n[4], n[3]);   // expect: 7
    result[13] = extractBits(n[2], 30u, u32(n[4])); // expect: -2
    result[14] = (1 << 40) >> 38;           // expect: 4
}
