// NOT ON cpu, cuda-host: they have no ray queries.
// Rays go along z at x = 0, 4 and 8. The second instance is moved to meet the second, and the third is masked out.
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Corners, Format: Float32, Data: [-1, -1, 0, 1, -1, 0, 0, 1, 0]}
  - {Name: Out, Format: Int32, FillSize: 12}
  - {Name: Wanted, Format: Int32, Data: [7, 8, -1]}
AccelerationStructures:
  BLAS: [{Name: Triangle, Triangles: [{VertexBuffer: Corners, VertexCount: 3}]}]
  TLAS:
    - Name: Scene
      Instances:
        - {BLAS: Triangle, InstanceID: 7}
        - {BLAS: Triangle, InstanceID: 8, Transform: [1, 0, 0, 4, 0, 1, 0, 0, 0, 0, 1, 0]}
        - {BLAS: Triangle, InstanceID: 9, Transform: [1, 0, 0, 8, 0, 1, 0, 0, 0, 0, 1, 0], InstanceMask: 2}
DescriptorSets:
  - Resources:
      - {Name: Scene, Kind: AccelerationStructure, VulkanBinding: {Binding: 0}}
      - {Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 1}}
Results: [{Result: Hits, Rule: BufferExact, Actual: Out, Expected: Wanted}]
*/
RaytracingAccelerationStructure scene;
RWStructuredBuffer<int> hits;

[numthreads(3, 1, 1)]
void main(uint id : SV_GroupIndex) {
    RayDesc ray = {float3(4 * id, 0, -5), 0, float3(0, 0, 1), 100};
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 1, ray);
    query.Proceed();
    hits[id] = query.CommittedStatus() == COMMITTED_TRIANGLE_HIT ? int(query.CommittedInstanceID()) : -1;
}
