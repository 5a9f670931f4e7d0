// One step of gravity between all pairs. A body's mass is its w.
StructuredBuffer<float4> bodies;
RWStructuredBuffer<float4> velocities;
uniform uint count;
uniform float step;

float3 pull(float4 body, float4 other) {
    float3 offset = other.xyz - body.xyz;
    float nearness = rsqrt(dot(offset, offset) + 1e-4);
    return offset * (other.w * nearness * nearness * nearness);
}

[numthreads(128, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    if (id.x >= count)
        return;
    float4 body = bodies[id.x];
    float3 acceleration = 0;
    for (uint i = 0; i < count; i++)
        acceleration += pull(body, bodies[i]);
    velocities[id.x] += float4(acceleration * step, 0);
}
