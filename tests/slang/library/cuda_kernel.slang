// RUN: refract -target cuda
// CHECK: return (blockIdx)
// CHECK: return (threadIdx)
// CHECK: __brkpt()
// CHECK: extern "C" __global__ void scale(
// CHECK: extern "C" __device__ float twice(float
[CudaDeviceExport]
float twice(float x) { return x * 2; }

[CudaKernel]
void scale(float *data, float factor, uint count) {
    uint index = cudaBlockIdx().x * cudaBlockDim().x + cudaThreadIdx().x;
    if (index < count)
        data[index] *= factor;
    else
        debugBreak();
}
