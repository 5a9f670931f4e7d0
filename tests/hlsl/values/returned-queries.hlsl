// NOT ON cpu, cuda-host: they have no ray queries.
// A function returns the query that it made, and a variable that is initialized with a query is the same query.
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Corners, Format: Float32, Data: [-1, -1, 0, 1, -1, 0, 0, 1, 0]}
  - {Name: Out, Format: Int32, FillSize: 12}
  - {Name: Wanted, Format: Int32, Data: [7, 8, 7]}
AccelerationStructures:
  BLAS: [{Name: Triangle, Triangles: [{VertexBuffer: Corners, VertexCount: 3}]}]
  TLAS:
    - Name: Scene
      Instances:
        - {BLAS: Triangle, InstanceID: 7}
        - {BLAS: Triangle, InstanceID: 8, Transform: [1, 0, 0, 4, 0, 1, 0, 0, 0, 0, 1, 0]}
DescriptorSets:
  - Resources:
      - {Name: Scene, Kind: AccelerationStructure, VulkanBinding: {Binding: 0}}
      - {Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 1}}
Results: [{Result: Hits, Rule: BufferExact, Actual: Out, Expected: Wanted}]
*/
RaytracingAccelerationStructure scene;
RWStructuredBuffer<int> hits;

typedef RayQuery<RAY_FLAG_NONE> Query;

template <typename Q> Q start(float x) {
    RayDesc ray = {float3(x, 0, -5), 0, float3(0, 0, 1), 100};
    Q query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 1, ray);
    return query;
}

Query finish(float x) {
    Query query = start<Query>(x);
    Query alias = query;
    alias.Proceed();
    return query;
}

Query choose(bool is_near) {
    if (is_near)
        return finish(0);
    return finish(4);
}

int instance(Query query) { return query.CommittedInstanceID(); }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Query near = choose(id == 0), far = choose(id != 0);
    hits[0] = near.CommittedInstanceID();
    hits[1] = far.CommittedInstanceID();
    hits[2] = instance(finish(0));
}
