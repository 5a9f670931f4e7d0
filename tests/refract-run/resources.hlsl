// NOT ON cuda-host: a texture has one sampler there.
// Each kind of resource that the short form of a run test can declare.
cbuffer Settings { // data: 3 0.5
    int count;
    float scale;
};
Buffer<float2> pairs;             // data: 1 2 3 4
ByteAddressBuffer words;          // data: 10 20
StructuredBuffer<int> parts[2];   // data: 5 6 7 8
Texture2D<float> levels;          // size: 2 2 1 2
                                  // data: 1 2 3 4 9
Texture2DArray<float> layers;     // size: 1 1 2
                                  // data: 11 12
Texture3D<float> volume;          // size: 1 1 2
                                  // data: 13 14
TextureCube<float> faces;         // size: 1 1 6
                                  // data: 20 21 22 23 24 25
SamplerState blend;
SamplerState wrap;                // sampler: MinFilter: Nearest, MagFilter: Nearest, Address: Repeat
RWTexture2D<uint> image;          // size: 2 1
                                  // data: 40 41
                                  // expect: 40 43
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
    image[uint2(1, 0)] = image[uint2(0, 0)] + count;
    result[0] = count * scale;                                 // expect: 1.5
    result[1] = pairs[1].y;                                    // expect: 4
    result[2] = words.Load(4);                                 // expect: 20
    result[3] = parts[1][0];                                   // expect: 7
    result[4] = levels.SampleLevel(blend, 0.5, 0);             // expect: 2.5
    result[5] = levels.SampleLevel(wrap, float2(1.3, 0.8), 0); // expect: 3
    result[6] = levels.Load(int3(0, 0, 1));                    // expect: 9
    result[7] = layers.Load(int4(0, 0, 1, 0));                 // expect: 12
    result[8] = volume.Load(int4(0, 0, 1, 0));                 // expect: 14
    result[9] = faces.SampleLevel(wrap, float3(0, -1, 0), 0);  // expect: 23
}
