// What every pass may know about the frame, and the resources that hold it.
#ifndef ENGINE_SCENE_HLSLI
#define ENGINE_SCENE_HLSLI

#include "numbers.hlsli"
#include "platform.hlsli"

enum LightKind
{
	LIGHT_KIND_DIRECTIONAL,
	LIGHT_KIND_POINT,
	LIGHT_KIND_SPOT,
	LIGHT_KIND_COUNT
};

static const uint NO_TEXTURE = ~0u;

SamplerState bilinear_clamp_sampler : register(s0);
SamplerState anisotropic_wrap_sampler : register(s1);
SamplerComparisonState shadow_sampler : register(s2);
Texture2D all_textures[] : register(t0, space1);
ByteAddressBuffer all_buffers[] : register(t0, space2);

struct CameraView
{
	float4x4 world_to_clip;
	float4x4 clip_to_world;
	float3 position;
	float near_distance;
	float4 planes[6];

	float3 WorldPosition(float2 uv, float depth)
	{
		float4 world = mul(clip_to_world, float4(uv.x * 2 - 1, 1 - uv.y * 2, depth, 1));
		return world.xyz / world.w;
	}
	bool Sees(float3 centre, float radius)
	{
		for (int side = 0; side < 6; ++side)
		{
			if (dot(planes[side], float4(centre, 1)) < -radius)
				return false;
		}
		return true;
	}
};

struct MaterialRecord
{
	uint2 packed_colour;
	uint packed_roughness_and_metalness;
	uint flags;
	uint colour_texture;
	uint normal_texture;
	float2 uv_scale;

	inline float4 GetColour() { return float4(unpackHalves(packed_colour.x), unpackHalves(packed_colour.y)); }
	inline float GetRoughness() { return f16tof32(packed_roughness_and_metalness); }
	inline float GetMetalness() { return f16tof32(packed_roughness_and_metalness >> 16u); }
	inline bool IsDoubleSided() { return flags & ENGINE_MATERIAL_IS_DOUBLE_SIDED; }
	inline bool CastsShadows() { return flags & ENGINE_MATERIAL_CASTS_SHADOWS; }
	inline bool SwaysInTheWind() { return (flags & ENGINE_MATERIAL_SWAYS_IN_THE_WIND) != 0; }

	float4 SampleColour(in float2 uv)
	{
		[branch]
		if (colour_texture == NO_TEXTURE)
			return GetColour();
		return GetColour() * all_textures[NonUniformResourceIndex(colour_texture)].Sample(anisotropic_wrap_sampler, uv * uv_scale);
	}
};

struct InstanceRecord
{
	static const uint LARGEST_LEVEL = 7;

	float3x4 object_to_world;
	uint material : 24;
	uint level_of_detail : 3;
	uint layers : 5;

	float3 GetPosition() { return object_to_world._14_24_34; }
	float GetFade()
	{
		switch (level_of_detail)
		{
		case 0:
			return 1;
		case LARGEST_LEVEL:
			return 0;
		default:
			return 1 - level_of_detail / float(LARGEST_LEVEL);
		}
	}
};

struct DrawConstants
{
	uint instance_buffer;
	uint instance;
};

struct LightRecord
{
	float3 position;
	uint kind_and_shadow_texture;
	float3 direction;
	uint packed_range_and_cone;
	float3 colour;
	float shadow_bias;
	float4x4 world_to_shadow;

	inline uint GetKind() { return kind_and_shadow_texture & 0xFF; }
	inline uint GetShadowTexture() { return kind_and_shadow_texture >> 8u; }
	inline float GetRange() { return unpackHalves(packed_range_and_cone).x; }
	inline float GetConeCosine() { return unpackHalves(packed_range_and_cone).y; }
};

ENGINE_CONSTANTS(FrameConstants, ENGINE_SLOT_FRAME_CONSTANTS)
{
	CameraView camera;
	uint2 resolution;
	float2 texel_size;
	float3 wind;
	float time;
	uint light_count;
	uint vertex_buffer;
	uint material_index;
	float history_weight;
};

ConstantBuffer<DrawConstants> draw : register(b1);
StructuredBuffer<MaterialRecord> materials : register(t8);
StructuredBuffer<LightRecord> lights : register(t9);
RWStructuredBuffer<uint> brightness_histogram : register(u8);

InstanceRecord loadInstance()
{
	return all_buffers[draw.instance_buffer].Load<InstanceRecord>(draw.instance * sizeof(InstanceRecord));
}

float2 sizeOfTexture(uint index)
{
	uint width, height;
	all_textures[index].GetDimensions(width, height);
	return float2(width, height);
}

template <typename T>
T interpolateAcross(T first, T second, T third, float2 weights)
{
	return mad(first, 1 - weights.x - weights.y, mad(second, weights.x, third * weights.y));
}

inline float shadowOf(in LightRecord light, in float3 position)
{
	float4 place = mul(light.world_to_shadow, float4(position, 1));
	place.xyz /= place.w;
	if (any(abs(place.xy) > 1) || place.z <= 0)
		return 1;
	Texture2D map = all_textures[light.GetShadowTexture()];
	float lit = 0;
	ENGINE_UNROLL
	for (uint tap = 0; tap < 2 * ENGINE_QUALITY; tap++)
	{
		const float2 uv = place.xy * float2(0.5, -0.5) + 0.5 + SPIRAL_POINTS[tap] * texel_size;
		lit += map.SampleCmpLevelZero(shadow_sampler, uv, place.z + light.shadow_bias);
	}
	return lit / (2 * ENGINE_QUALITY);
}

inline void addLight(in LightRecord light, in float3 position, in float3 normal, inout float3 total)
{
	float3 toward = light.position - position;
	float strength = 1;
	switch (light.GetKind())
	{
	case LIGHT_KIND_DIRECTIONAL:
		toward = -light.direction;
		break;
	case LIGHT_KIND_SPOT:
		strength = positionInRange(dot(normalize(toward), -light.direction), light.GetConeCosine(), 1.0);
		strength *= strength;
		break;
	default:
		strength = saturate(1 - dot(toward, toward) / (light.GetRange() * light.GetRange()));
		break;
	}
	strength *= saturate(dot(normal, normalize(toward)));
	if (strength > 0)
	{
		total += light.colour * strength * shadowOf(light, position);
	}
}

// The distance along a ray to a box, or -1 if it passes by.
float distanceToBox(float3 origin, float3 direction, float3 least, float3 greatest)
{
	const float3 inverse = 1.0 / direction;
	float3 to_least = (least - origin) * inverse, to_greatest = (greatest - origin) * inverse;
	float3 entries = min(to_least, to_greatest), exits = max(to_least, to_greatest);
	float entry = greatestOfThree(entries.x, entries.y, entries.z);
	float exit = -greatestOfThree(-exits.x, -exits.y, -exits.z);
	return entry <= exit && exit >= 0.0f ? max(entry, 0.0f) : -1.0f;
}

float3 positionInTriangle(uint3 corners, float2 weights)
{
	ByteAddressBuffer vertices = all_buffers[vertex_buffer];
	return interpolateAcross(asfloat(vertices.Load3(corners.x * 32)), asfloat(vertices.Load3(corners.y * 32)),
		asfloat(vertices.Load3(corners.z * 32)), weights);
}

void countBrightness(float3 colour)
{
	uint bin = (uint)(positionInRange(log2(brightnessOf(colour) + ENGINE_EPSILON), -10, 6) * 63);
	if (WaveActiveAllEqual(bin))
	{
		uint count = WaveActiveCountBits(true);
		if (WaveIsFirstLane())
			InterlockedAdd(brightness_histogram[bin], count);
	}
	else
	{
		InterlockedAdd(brightness_histogram[bin], 1);
	}
}

#endif // ENGINE_SCENE_HLSLI
