// Multiplies square matrices whose size is a multiple of the tile's.
StructuredBuffer<float> left;
StructuredBuffer<float> right;
RWStructuredBuffer<float> product;
uniform uint size;

static const uint TILE = 16;
groupshared float left_tile[TILE][TILE];
groupshared float right_tile[TILE][TILE];

[numthreads(TILE, TILE, 1)]
void main(uint3 id : SV_DispatchThreadID, uint3 local : SV_GroupThreadID) {
    float sum = 0;
    for (uint start = 0; start < size; start += TILE) {
        left_tile[local.y][local.x] = left[id.y * size + start + local.x];
        right_tile[local.y][local.x] = right[(start + local.y) * size + id.x];
        GroupMemoryBarrierWithGroupSync();
        for (uint i = 0; i < TILE; i++)
            sum += left_tile[local.y][i] * right_tile[i][local.x];
        GroupMemoryBarrierWithGroupSync();
    }
    product[id.y * size + id.x] = sum;
}
