// What an entry point and the application's parameters are declared with.

public interface IBufferDataLayout {}
public struct DefaultDataLayout : IBufferDataLayout {}
public struct DefaultPushConstantDataLayout : IBufferDataLayout {}
public struct Std140DataLayout : IBufferDataLayout {}
public struct Std430DataLayout : IBufferDataLayout {}
public struct ScalarDataLayout : IBufferDataLayout {}
public struct CDataLayout : IBufferDataLayout {}

public typealias OutputVertices<T, let N : int> = out vertices T[N];
public typealias OutputPrimitives<T, let N : int> = out primitives T[N];
public typealias OutputIndices<T, let N : int> = out indices T[N];

[__groupSize] static int3 __workgroupSize;
public int3 WorkgroupSize() { return __workgroupSize; }
