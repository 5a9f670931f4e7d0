// RUN: refract -target cuda
// CHECK: __device__ float twice(float
// CHECK: extern "C" __global__ void scale(
// CHECK: blockIdx
// CHECK: threadIdx
// CHECK: __brkpt()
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
