// An engine's temporal filter: a short pass after headers that it hardly uses.
#include "engine/scene.hlsli"

ENGINE_TEXTURE(Real4, scene_colour, ENGINE_SLOT_SCENE_COLOUR);
ENGINE_TEXTURE(Real, scene_depth, ENGINE_SLOT_SCENE_DEPTH);
ENGINE_TEXTURE(Real2, motion_vectors, ENGINE_SLOT_MOTION_VECTORS);
ENGINE_TEXTURE(Real4, colour_history, ENGINE_SLOT_COLOUR_HISTORY);
ENGINE_IMAGE(Real4, resolved_colour, ENGINE_SLOT_RESOLVED_COLOUR);

groupshared Real3 tile[ENGINE_TILE_SIZE][ENGINE_TILE_SIZE];

struct Neighbourhood {
    Real3 least, greatest;
};

Neighbourhood surveyAround(int2 centre) {
    Neighbourhood around = {Real3(1, 1, 1), Real3(0, 0, 0)};
    ENGINE_UNROLL for (int y = -1; y <= 1; y++) {
        ENGINE_UNROLL for (int x = -1; x <= 1; x++) {
            int2 place = clamp(centre + int2(x, y), 0, ENGINE_TILE_SIZE - 1);
            around.least = min(around.least, tile[place.y][place.x]);
            around.greatest = max(around.greatest, tile[place.y][place.x]);
        }
    }
    return around;
}

ENGINE_PREFER_WIDE_WAVES
[numthreads(ENGINE_TILE_AREA, 1, 1)]
void main(uint2 group : SV_GroupID, uint thread : SV_GroupIndex) {
    const Word2 local = positionInTile(thread), pixel = group * ENGINE_TILE_SIZE + local;
    Real3 colour = compressColour(scene_colour[pixel].rgb);
    tile[local.y][local.x] = colour;
    ENGINE_BARRIER();
    if (any(pixel >= resolution))
        return;
    Real2 earlier = (Real2(pixel) + 0.5f + sequences::jitterOf(uint(time))) * texel_size - motion_vectors.Load(int3(pixel, 0));
    if (all(earlier == saturate(earlier)) && scene_depth[pixel] > 0) {
        Neighbourhood around = surveyAround(int2(local));
        Real3 history = compressColour(colour_history.SampleLevel(bilinear_clamp_sampler, earlier, 0).rgb);
        colour = lerp(colour, clamp(history, around.least, around.greatest), history_weight);
    }
    colour = expandColour(colour);
    countBrightness(colour);
    resolved_colour[pixel] = Real4(colour, 1);
}
