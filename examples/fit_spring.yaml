Shaders:
  - {Stage: Compute, Entry: main}
Buffers:
  - Name: measured
    Format: Float32
    Stride: 4
    Data: [0.875, 0.6925, 0.47285, 0.23734, 0.00639, -0.20198, -0.37335, -0.49771,
           -0.56982, -0.58914, -0.55939, -0.48787, -0.38447, -0.26065, -0.12836, 0.00097]
  - {Name: springs, Format: Float32, Stride: 12, Data: [1, 0, 0, 3, 1, 0, 1, 1, 1, 2.5, 0.25, -1]}
  # The spring that was simulated to make the measurements.
  - {Name: truth, Format: Float32, Stride: 12, Data: [2, 0.5, -0.25, 2, 0.5, -0.25, 2, 0.5, -0.25, 2, 0.5, -0.25]}
DescriptorSets:
  - Resources:
      - {Name: measured, Kind: StructuredBuffer, VulkanBinding: {Binding: 0}}
      - {Name: springs, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 1}}
Results:
  - {Result: Found, Rule: BufferFloatEpsilon, Epsilon: 0.001, Actual: springs, Expected: truth}
