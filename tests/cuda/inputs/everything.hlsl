// One use of each helper that has inline PTX, and of the built-ins that only a GPU's compiler can check.
Texture1D<float> line_texture;
Texture1DArray<int2> lines;
Texture2D<half4> picture;
Texture2DArray<uint4> pictures;
Texture3D<float4> volume;
TextureCube<float4> sky;
TextureCubeArray<float4> skies;
SamplerState smooth;
RWTexture1D<float> row;
RWTexture1DArray<int2> rows;
RWTexture2D<half3> canvas;
RWTexture2DArray<uint> canvases;
RWTexture3D<float4> block;
globallycoherent RWStructuredBuffer<float4> result;
RWStructuredBuffer<int64_t> totals;
AppendStructuredBuffer<bool2> flags;
RWByteAddressBuffer bytes;
Texture2D<float> many[];
static const float limits[] = {1.#INF, -1.#INF, asfloat(0x7FC00000), 1};
groupshared half2 pairs[4];
float2x3 turn;

[shader("compute")]
[numthreads(4, 4, 1)]
void main(uint3 id : SV_DispatchThreadID, uniform double scale) {
    float3 place = id * limits[id.x] + mul(id.xy, turn);
    float4 sum = line_texture.Sample(smooth, place.x) + picture.SampleLevel(smooth, place.xy, 1, int2(1, 0));
    sum += volume.SampleBias(smooth, place, 1) + sky.SampleGrad(smooth, place, place, place);
    sum += skies.SampleLevel(smooth, place.xyzz, 0) + picture.GatherGreen(smooth, place.xy) + many[id.x][id.xy];
    sum += line_texture[id.x] + lines[id.xy].xyxy + picture[id.xy] + pictures[id] + volume[id];
    uint4 size, more;
    volume.GetDimensions(1, size.x, size.y, size.z, size.w);
    pictures.GetDimensions(more.x, more.y, more.z);
    size += more.xyzz;
    block.GetDimensions(more.x, more.y, more.z);
    canvases.GetDimensions(more.x, more.y, more.w);
    row[id.x] += rows[id.xy].x;
    canvas[id.xy] += half3(scale, pairs[id.x]);
    canvases[id] = WaveMatch(place).x + WavePrefixSum(id.x) + firstbithigh(totals[1]) + f32tof16(place.x);
    block[id] = sum + size + more;
    pairs[id.y] = WaveActiveMax(half2(place.xy));
    AllMemoryBarrierWithGroupSync();
    InterlockedAdd(totals[0], WaveActiveSum(totals[2]));
    InterlockedMin(totals[3], abs(totals[2]));
    bytes.InterlockedMax64(8, totals[2]);
    bytes.Store<half>(2, pairs[1].x);
    flags.Append(isnan(place.xy) | isinf(place.yz));
    precise float product = place.x * place.y + ddx(place.z);
    result[id.x] += product + (float)fma(scale, scale, 1.0L) + rsqrt(product);
}
