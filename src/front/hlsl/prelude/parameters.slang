// What an entry point and the application's parameters are declared with.

interface IBufferDataLayout {}
struct DefaultDataLayout : IBufferDataLayout {}
struct DefaultPushConstantDataLayout : IBufferDataLayout {}
struct Std140DataLayout : IBufferDataLayout {}
struct Std430DataLayout : IBufferDataLayout {}
struct ScalarDataLayout : IBufferDataLayout {}
struct CDataLayout : IBufferDataLayout {}

interface __ITextureShape { static const int dimensions; }
struct __Shape1D : __ITextureShape { static const int dimensions = 1; }
struct __Shape2D : __ITextureShape { static const int dimensions = 2; }
struct __Shape3D : __ITextureShape { static const int dimensions = 3; }
struct __ShapeCube : __ITextureShape { static const int dimensions = 3; }
struct __ShapeBuffer : __ITextureShape { static const int dimensions = 1; }

vector<T, N + 1> __makeVector<T, let N : int>(vector<T, N> first, T last) { return vector<T, N + 1>(first, last); }

typealias OutputVertices<T, let N : int> = out vertices T[N];
typealias OutputPrimitives<T, let N : int> = out primitives T[N];
typealias OutputIndices<T, let N : int> = out indices T[N];

[[vk::ext_builtin_input(5335), vk::ext_capability(5336), vk::ext_extension("SPV_KHR_ray_tracing_position_fetch")]]
static const float3 __trianglePositions[3];

// The checker turns a handle into its resource wherever that is wanted.
[__vector] struct DescriptorHandle<T> {
    uint __index, __samplerIndex;

    __init(uint2 value) { __index = value.x; __samplerIndex = value.y; }
    __init(uint64_t value) { __index = uint(value); __samplerIndex = uint(value >> 32); }
}
extension uint2 {
    __init<T>(DescriptorHandle<T> handle) { this = uint2(handle.__index, handle.__samplerIndex); }
}
extension uint64_t {
    __init<T>(DescriptorHandle<T> handle) { this = uint64_t(handle.__samplerIndex) << 32 | handle.__index; }
}

bool operator==<T>(DescriptorHandle<T> left, DescriptorHandle<T> right) { return all(uint2(left) == uint2(right)); }
bool operator!=<T>(DescriptorHandle<T> left, DescriptorHandle<T> right) { return !(left == right); }

DescriptorHandle<T> nonuniform<T>(DescriptorHandle<T> handle) {
    return DescriptorHandle<T>(uint2(NonUniformResourceIndex(handle.__index), NonUniformResourceIndex(handle.__samplerIndex)));
}
T defaultGetDescriptorFromHandle<T>(DescriptorHandle<T> handle) { return ResourceDescriptorHeap[handle.__index]; }
T getDescriptorFromHandle<T>(DescriptorHandle<T> handle) { return defaultGetDescriptorFromHandle(handle); }

[__groupSize] static int3 __workgroupSize;
int3 WorkgroupSize() { return __workgroupSize; }
