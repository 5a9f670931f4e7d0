// A block that only leaves a loop gets a way round it, so that its wave operation runs in each round.
// RUN: refract -target dxil -T cs_6_0
// CHECK: @dx.break.cond = internal constant [1 x i32] zeroinitializer
// CHECK: [[STAYS:%\d+]] = icmp eq i32 {{%\d+}}, 0
// CHECK: @dx.op.waveReadLaneFirst.i32
// CHECK: @dx.op.waveActiveOp.i32
// CHECK: br i1 [[STAYS]]
// CHECK-NOT: br i1 [[STAYS]]
RWStructuredBuffer<uint> keys;

[numthreads(32, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint key = keys[lane];
    for (;;) {
        if (key == WaveReadLaneFirst(key)) {
            keys[lane] = WaveActiveSum(lane);
            break;
        }
    }
    while (keys[key] != WaveActiveMax(key))
        key++;
    keys[0] = key;
}
