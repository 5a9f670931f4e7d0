// FLAGS:
// FLAGS: -fvk-use-dx-layout -Zpr
struct Padded { @size(12) a: f32, @align(16) b: f32 }
struct Tight { columns: mat3x2f, list: array<f32, 3> }
struct Wide { v: vec3f, s: f32, m: mat2x3f }
@group(0) @binding(0) var<uniform> tight: Tight;            // data: 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 0.0*3
@group(0) @binding(1) var<uniform> wide: Wide;              // data: 1.0 2.0 3.0 4.0 5.0 6.0 7.0 0.0 8.0 9.0 10.0 0.0
@group(0) @binding(2) var<storage> padded: array<Padded>;   // data: 1.0 0.0*3 2.0 0.0*3 3.0 0.0*3 4.0 0.0*3
@group(0) @binding(3) var<storage, read_write> copy: Wide;  // data: -1.0*12
// expect: 1.0 2.0 3.0 4.0 5.0 6.0 7.0 -1.0 8.0 9.0 10.0 -1.0
@group(0) @binding(4) var<storage, read_write> result: array<f32>;

fn second(list: ptr<uniform, array<f32, 3>>) -> f32 {
    return list[1];
}

@compute @workgroup_size(1)
fn main() {
    let two = arrayLength(&padded);
    copy = wide;
    result[0] = tight.columns[two].y;             // expect: 6
    result[1] = tight.list[two];                  // expect: 9
    result[2] = second(&tight.list);              // expect: 8
    result[3] = padded[1].b;                      // expect: 4
    result[4] = (wide.m * vec2(1, 10)).z;         // expect: 107
    result[5] = (wide.v * wide.m).y;              // expect: 56
    result[6] = (wide.m * tight.columns)[2].x;    // expect: 73
}
