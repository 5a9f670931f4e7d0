struct Tail { first: u32, rest: array<vec2u> }
@group(0) @binding(0) var<storage> far: i32;   // data: 1000
@group(0) @binding(1) var<storage> tail: Tail; // data: 1 0 2 3 4 5
@group(0) @binding(2) var<storage, read_write> result: array<u32>;

const table = array(10u, 20u, 30u);

fn last(p: ptr<storage, array<vec2u>>) -> u32 {
    return p[far].x + 10 * arrayLength(p);
}

@compute @workgroup_size(1)
fn main() {
    var local = array(1u, 2u);
    let value = array(local, array(3u, 4u));
    local[-far] = 9;
    result[0] = local[1];               // expect: 9
    result[1] = table[far];             // expect: 30
    result[2] = value[far][far];        // expect: 4
    result[3] = tail.rest[far][far];    // expect: 5
    result[4] = last(&tail.rest);       // expect: 24
    result[5] = vec3(6u, 7u, 8u)[far];  // expect: 8
    result[far] = arrayLength(&result); // expect: 7
}
