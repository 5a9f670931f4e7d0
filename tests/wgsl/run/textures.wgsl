@group(0) @binding(0) var image: texture_2d<f32>; // data: 1 0 0 0  2 0 0 0  3 0 0 0  4 0 0 5
// size: 2 2
@group(0) @binding(1) var nearest: sampler; // sampler: MagFilter: Nearest, MinFilter: Nearest
@group(0) @binding(2) var written: texture_storage_2d<rgba32float, write>; // size: 1 1
// expect: 1 2 3 4
@group(0) @binding(3) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(1)
fn main() {
    let size = textureDimensions(image);
    result[0] = textureLoad(image, vec2(1, 0), 0).x;                      // expect: 2
    result[1] = textureLoad(image, size * 9, size.x).w;                   // expect: 5
    result[2] = textureSampleLevel(image, nearest, vec2(0.2, 0.8), 0).x;  // expect: 3
    result[3] = textureGather(0, image, nearest, vec2(0.5)).w;            // expect: 1
    textureStore(written, vec2(0), vec4(1, 2, 3, 4));
    textureStore(written, size, vec4f());
}
