Texture2D<float> levels; // size: 4 4 1 3
                         // data: 1*16 2*4 3
SamplerState nearest;
RWStructuredBuffer<float> slopes;  // expect: 10 11 52 53 20 21 62 63
RWStructuredBuffer<float> sampled; // expect: 2*8

[numthreads(4, 2, 1)]
void main(uint2 id : SV_GroupThreadID, uint index : SV_GroupIndex) {
    float height = id.x * id.x + id.x * id.y;
    float across = ddx_fine(height), down = ddy_fine(height);
    slopes[index] = 10 * across + down;
    sampled[index] = levels.Sample(nearest, id * 0.5);
}
