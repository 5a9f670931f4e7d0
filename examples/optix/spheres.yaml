Shaders:
  - {Stage: RayGeneration, Entry: render}
  - {Stage: Miss, Entry: see_sky}
  - {Stage: ClosestHit, Entry: touch_sphere}
  - {Stage: Intersection, Entry: meet_sphere}
DispatchParameters: {DispatchGroupCount: [480, 270, 1]}
Buffers:
  - Name: spheres
    Format: Float32
    Stride: 32
    Data: [0, -100, 0, 100, 0.6, 0.6, 0.55, 0,
           0, 1, 0.5, 1, 0.9, 0.9, 0.9, 0.8,
           -2.1, 0.78, 0, 0.8, 0.85, 0.12, 0.08, 0.1,
           1.9, 0.58, -0.6, 0.6, 0.08, 0.3, 0.85, 0.1,
           0.6, 0.28, -1.8, 0.3, 0.95, 0.65, 0.05, 0.2]
  - Name: bounds
    Format: Float32
    Data: [-100, -200, -100, 100, 0, 100,
           -1, 0, -0.5, 1, 2, 1.5,
           -2.9, -0.02, -0.8, -1.3, 1.58, 0.8,
           1.3, -0.02, -1.2, 2.5, 1.18, 0,
           0.3, -0.02, -2.1, 0.9, 0.58, -1.5]
  - Name: picture
    Format: Float32
    Channels: 4
    FillSize: 2073600 # 480 by 270 texels of 16 bytes
    OutputProps: {Width: 480, Height: 270}
AccelerationStructures:
  BLAS: [{Name: boxes, AABBs: [{AABBBuffer: bounds, AABBCount: 5}]}]
  TLAS: [{Name: scene, Instances: [{BLAS: boxes}]}]
HitGroups: [{Name: sphere, Type: Procedural, ClosestHit: touch_sphere, Intersection: meet_sphere}]
ShaderBindingTable:
  RayGen: {ShaderName: render}
  Miss: [{ShaderName: see_sky}]
  HitGroup: [{ShaderName: sphere}]
DescriptorSets:
  - Resources:
      - {Name: scene, Kind: AccelerationStructure, VulkanBinding: {Binding: 0}}
      - {Name: spheres, Kind: StructuredBuffer, VulkanBinding: {Binding: 1}}
      - {Name: picture, Kind: RWTexture2D, VulkanBinding: {Binding: 2}}
