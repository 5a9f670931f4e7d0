// NOT ON cuda-host: a texture has one sampler there.
Texture2D<float> picture;   // size: 4 2 1 3
                            // data: 0 1 2 3 4 5 6 7 10 20 40
Texture1DArray<float2> rows; // size: 2 1 2
                            // data: 1 2 3 4 5 6 7 8
Texture3D<float> volume;    // size: 2 2 2
                            // data: 0 1 2 3 4 5 6 7
TextureCube<float> cube;    // size: 2 2 6
                            // data: 1*4 2*4 3*4 4*4 5*4 6*4
Texture2D<float> counts;    // size: 2 2
                            // data: 1 2 3 4
SamplerState blend;         // sampler: MipFilter: Linear
SamplerState mirror;        // sampler: MinFilter: Nearest, MagFilter: Nearest, Address: Mirror
SamplerState border;        // sampler: Address: Border
RWStructuredBuffer<float> result; // tolerance: 0.1

[numthreads(1, 1, 1)]
void main() {
    result[0] = picture.SampleLevel(blend, float2(0.25, 0.5), 0);                        // expect: 2.5
    result[1] = picture.SampleLevel(blend, float2(0.25, 0.5), 1.5);                      // expect: 25
    result[2] = picture.SampleLevel(blend, float2(0.125, 0.25), 0, int2(2, 1));          // expect: 6
    result[3] = picture.SampleLevel(mirror, float2(1.3, -0.1), 0);                       // expect: 2
    result[4] = picture.SampleLevel(border, float2(1, 0.75), 0);                         // expect: 3.5
    result[5] = picture.SampleGrad(blend, float2(0.75, 0.5), float2(0.5, 0), float2(0, 0)); // expect: 20
    result[6] = rows.SampleLevel(blend, float2(0.5, 0.9), 0).y;                          // expect: 7
    result[7] = volume.SampleLevel(blend, 0.5, 0);                                       // expect: 3.5
    result[8] = cube.SampleLevel(blend, float3(0, 0, -1), 0);                            // expect: 6
    result[9] = cube.SampleLevel(blend, float3(1, 0, 1), 0);                             // expect: 3
    result[10] = dot(counts.Gather(blend, 0.5), float4(1000, 100, 10, 1));                // expect: 3421
    uint width, height, levels;
    picture.GetDimensions(1, width, height, levels);
    result[11] = 100 * width + 10 * height + levels;                                     // expect: 213
}
