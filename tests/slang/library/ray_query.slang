// NOT ON cpu, cuda-host: they have no ray queries.
// TARGETS: spirv
/* PIPELINE
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Corners, Format: Float32, Data: [-1, -1, 0, 3, -1, 0, -1, 1, 0]}
  - {Name: Out, Format: Float32, FillSize: 40}
  - {Name: Wanted, Format: Float32, Data: [8, 1, 0.25, 0.5, 4, -4, -5, 1, 0, 3]}
AccelerationStructures:
  BLAS: [{Name: Triangle, Triangles: [{VertexBuffer: Corners, VertexCount: 3, Opaque: false}]}]
  TLAS:
    - Name: Scene
      Instances:
        - {BLAS: Triangle, InstanceID: 7, InstanceMask: 2}
        - {BLAS: Triangle, InstanceID: 8, Transform: [1, 0, 0, 4, 0, 1, 0, 0, 0, 0, 1, 0], InstanceContributionToHitGroupIndex: 3}
DescriptorSets:
  - Resources:
      - {Name: Scene, Kind: AccelerationStructure, VulkanBinding: {Binding: 0}}
      - {Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 1}}
Results: [{Result: Hits, Rule: BufferExact, Actual: Out, Expected: Wanted}]
*/
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = {float3(4, 0, -5), 0, float3(0, 0, 1), 100};
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 1, ray);
    while (query.Proceed()) {
        result[0] = query.CandidateRayInstanceCustomIndex();
        result[1] = query.CandidateRayInstanceId();
        query.CommitNonOpaqueTriangleHit();
    }
    result[2] = query.CommittedRayBarycentrics().x;
    result[3] = query.CommittedRayBarycentrics().y;
    result[4] = query.CommittedRayObjectToWorld()[3].x;
    result[5] = query.CommittedRayWorldToObject()[3].x;
    result[6] = query.CommittedRayObjectRayOrigin().z;
    result[7] = query.CommittedRayObjectRayDirection().z;
    result[8] = query.CommittedRayPrimitiveIndex() + query.CommittedRayGeometryIndex();
    result[9] = query.CommittedRayInstanceShaderBindingTableRecordOffset();
}
