Shaders:
  - {Stage: Compute, Entry: main}
DispatchParameters: {DispatchGroupCount: [64, 48, 1]}
Buffers:
  - Name: picture
    Format: Float32
    Channels: 4
    FillSize: 3145728 # 512 by 384 texels of 16 bytes
    OutputProps: {Width: 512, Height: 384}
DescriptorSets:
  - Resources:
      - {Name: picture, Kind: RWTexture2D, VulkanBinding: {Binding: 0}}
