@group(0) @binding(0) var<storage> source: array<u32, 100>;            // data: 1*99 2
@group(0) @binding(1) var<storage, read_write> copy: array<u32, 100>;  // expect: 3 1*98 2

@compute @workgroup_size(1)
fn main() {
    var all = source;
    all[0] = 3;
    copy = all;
}
