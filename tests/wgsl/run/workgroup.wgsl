// FLAGS: -override width=4
// Direct3D would need a buffer for num_workgroups.
// TARGETS: spirv
// groups: 2 1 1
override width: u32;
override cells = 2 * width + 1;
override scale = 10u;
override step = scale + 1;

struct Shared { total: atomic<u32>, spare: array<vec2u, 3> }
var<workgroup> state: Shared;
var<workgroup> list: array<u32, cells>;
@group(0) @binding(0) var<storage, read_write> result: array<u32>; // expect: 68 69

@compute @workgroup_size(width)
fn main(@builtin(local_invocation_id) id: vec3u, @builtin(workgroup_index) group: u32,
        @builtin(num_workgroups) groups: vec3u) {
    atomicAdd(&state.total, id.x * step + list[cells - 1 - id.x] + state.spare[id.x].y);
    let total = workgroupUniformLoad(&state.total);
    if id.x == 0 {
        result[group] = total + groups.x + group;
    }
}
