// Rays go along z at x = 0, 4 and 8. They meet a triangle, a box, and a triangle whose hit is ignored.
/* PIPELINE
Shaders:
  - {Stage: RayGeneration, Entry: cast}
  - {Stage: Miss, Entry: miss}
  - {Stage: ClosestHit, Entry: shade}
  - {Stage: AnyHit, Entry: ignore}
  - {Stage: Intersection, Entry: meet_box}
  - {Stage: Callable, Entry: add_thousand}
DispatchParameters: {DispatchGroupCount: [3, 1, 1]}
Buffers:
  - {Name: Corners, Format: Float32, Data: [-1, -1, 0, 1, -1, 0, 0, 1, 0]}
  - {Name: Indices, Format: UInt16, Data: [2, 0, 1]}
  - {Name: Bounds, Format: Float32, Data: [3, -1, -1, 5, 1, 1]}
  - {Name: Out, Format: UInt32, FillSize: 12}
  - {Name: Wanted, Format: UInt32, Data: [1107, 1208, 1005]}
AccelerationStructures:
  BLAS:
    - Name: Triangle
      Triangles: [{VertexBuffer: Corners, VertexCount: 3, IndexBuffer: Indices, IndexFormat: Uint16, IndexCount: 3}]
    - {Name: Box, AABBs: [{AABBBuffer: Bounds, AABBCount: 1}]}
  TLAS:
    - Name: Scene
      Instances:
        - {BLAS: Triangle, InstanceID: 7}
        - {BLAS: Box, InstanceID: 8, InstanceContributionToHitGroupIndex: 1}
        - {BLAS: Triangle, InstanceFlags: [ForceNonOpaque], Transform: [1, 0, 0, 8, 0, 1, 0, 0, 0, 0, 1, 0]}
HitGroups:
  - {Name: Flat, ClosestHit: shade, AnyHit: ignore}
  - {Name: Solid, Type: Procedural, ClosestHit: shade, Intersection: meet_box}
ShaderBindingTable:
  RayGen: {ShaderName: cast}
  Miss: [{ShaderName: miss}]
  HitGroup: [{ShaderName: Flat, LocalRootData: [100, 0, 0, 0]}, {ShaderName: Solid, LocalRootData: [200, 0, 0, 0]}]
  Callable: [{ShaderName: add_thousand}]
DescriptorSets:
  - Resources:
      - {Name: Scene, Kind: AccelerationStructure, VulkanBinding: {Binding: 0}}
      - {Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 1}}
Results: [{Result: Hits, Rule: BufferExact, Actual: Out, Expected: Wanted}]
*/
struct Number {
    uint value;
};

struct Attributes {
    float2 place;
};

RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<uint> hits : register(u1);
[[vk::shader_record_ext]] ConstantBuffer<Number> record;

[shader("raygeneration")]
void cast() {
    uint id = DispatchRaysIndex().x;
    RayDesc ray = {float3(4 * id, 0, -5), 0, float3(0, 0, 1), 100};
    Number found = {0};
    TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 0, 0, ray, found);
    Number called = found;
    CallShader(0, called);
    hits[id] = called.value;
}

[shader("miss")]
void miss(inout Number found) {
    found.value = 5;
}

[shader("closesthit")]
void shade(inout Number found, Attributes attributes) {
    found.value = record.value + InstanceID();
}

[shader("anyhit")]
void ignore(inout Number found, Attributes attributes) {
    IgnoreHit();
}

[shader("intersection")]
void meet_box() {
    Attributes attributes = {0, 0};
    ReportHit(4, 0, attributes);
}

[shader("callable")]
void add_thousand(inout Number number) {
    number.value += 1000;
}
