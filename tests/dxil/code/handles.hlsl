// RUN(old): refract -target dxil -T cs_6_0
// RUN(new): refract -target dxil -T cs_6_6 -DHEAP
// RUN(old-library): refract -target dxil -T lib_6_3
// RUN(library): refract -target dxil -T lib_6_7 -DHEAP
// CHECK(old): @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)
// CHECK(old): @dx.op.createHandle(i32 57, i8 0, i32 0, i32 {{%\d+}}, i1 true)
// CHECK(new): @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 3, i32 -1, i32 1, i8 0 }, i32 {{%\d+}}, i1 true)
// CHECK(new): @dx.op.createHandleFromHeap(i32 218, i32 7, i1 false, i1 false)
// CHECK-NEXT(new): %dx.types.ResourceProperties { i32 20491, i32 0 }
// CHECK(old-library): getelementptr {{.*}} !dx.nonuniform
// CHECK(library): @dx.op.createHandleForLib.dx.types.Handle
// CHECK: @dx.op.bufferUpdateCounter
Texture2D<float> textures[] : register(t3, space1);
RWStructuredBuffer<float> results : register(u2);

[shader("compute")]
[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    float value = textures[NonUniformResourceIndex(lane)][uint2(0, 0)];
#ifdef HEAP
    globallycoherent RWByteAddressBuffer totals = ResourceDescriptorHeap[7];
    totals.InterlockedAdd64(0, (uint64_t)lane);
#endif
    results[results.IncrementCounter()] = value;
}
