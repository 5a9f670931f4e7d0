// RUN(dxil): refract -target dxil -T lib_6_8
// RUN(unoptimized): refract -target dxil -T lib_6_10 -Od
// RUN(spirv): refract -spirv -fspv-target-env=vulkan1.3 -T lib_6_8
struct [NodeTrackRWInputSharing] Tile { float weight; struct { uint2 grid : SV_DispatchGrid; }; double total; };
struct Item { uint id; float2x3 basis; bool is_last; float3 place; };
RWStructuredBuffer<uint> counts;
groupshared uint shared_sum[4];

void send(NodeOutput<Item> output, uint id, uint lane) {
    ThreadNodeOutputRecords<Item> item = output.GetThreadNodeOutputRecords(1);
    item.Get() = (Item)0;
    item[0].id = id;
    item.Get().place[lane] = 1;
    item.OutputComplete();
}

// CHECK(dxil): define void @split()
// CHECK(dxil): %dx.types.NodeRecordInfo { i32 869, i32 24 }
// CHECK(dxil): @dx.op.getNodeRecordPtr.struct.Tile(i32 239
// CHECK(dxil): @dx.op.allocateNodeOutputRecords(i32 238, {{.*}}, i32 1, i1 true)
// CHECK(dxil): %dx.types.NodeRecordInfo { i32 38, i32 44 }
// CHECK(dxil): @dx.op.barrierByMemoryType(i32 244, i32 4, i32 5)
// CHECK(dxil): @dx.op.finishedCrossGroupSharing
// CHECK(dxil): @dx.op.indexNodeHandle
// CHECK(dxil): atomicrmw add i32 addrspace(6)*
// CHECK(dxil): @dx.op.incrementOutputCount(i32 240, {{.*}}, i32 3, i1 false)
// CHECK(dxil): !{!"splitter", i32 3}
// CHECK(dxil): !{i32 4, i32 5, i32 2}
// CHECK(unoptimized): @dx.op.outputComplete
// CHECK(spirv): OpExecutionModeId %split MaxNumWorkgroupsAMDX %uint_8 %uint_4 %uint_2
// CHECK(spirv): OpExecutionMode %gather CoalescingAMDX
// CHECK(spirv): OpMemberDecorate %anonymous_0 0 PayloadDispatchIndirectAMDX
// CHECK(spirv): NodeSharesPayloadLimitsWithAMDX
// CHECK(spirv): OpAllocateNodePayloadsAMDX {{%\w+}} %uint_4 %uint_1 %uint_0
// CHECK(spirv): OpEnqueueNodePayloadsAMDX
// CHECK(spirv): OpFinishWritingNodePayloadAMDX
// CHECK(spirv): OpNodePayloadArrayLengthAMDX
[shader("node")]
[NodeID("splitter", 3)] [NodeIsProgramEntry] [NodeLocalRootArgumentsTableIndex(5)] [NodeShareInputOf("other", 2)]
[NodeMaxRecursionDepth(7)] [NodeMaxDispatchGrid(8, 4, 2)] [numthreads(4, 1, 1)]
void split(globallycoherent RWDispatchNodeInputRecord<Tile> tile, [MaxRecords(4)] [NodeID("gather")] NodeOutput<Item> items,
           [MaxRecordsSharedWith(items)] [NodeArraySize(9)] [AllowSparseNodes] NodeOutputArray<Tile> tiles,
           [UnboundedSparseNodes] [MaxRecords(3)] EmptyNodeOutputArray signals, uint lane : SV_GroupIndex) {
    shared_sum[lane] = tile.Get().grid.y + GetRemainingRecursionLevels();
    send(items, shared_sum[3 - lane], lane);
    Barrier(tile, DEVICE_SCOPE | GROUP_SYNC);
    counts[lane] = tile.FinishedCrossGroupSharing();
    GroupNodeOutputRecords<Tile> pair = tiles[counts[4]].GetGroupNodeOutputRecords(2);
#ifndef __spirv__
    InterlockedAdd(pair[1].grid.x, 1);
#endif
    pair.OutputComplete();
    if (signals[2].IsValid())
        signals[2].GroupIncrementOutputCount(3);
}

[shader("node")] [NodeLaunch("coalescing")] [numthreads(4, 1, 1)]
void gather([MaxRecords(5)] GroupNodeInputRecords<Item> items) {
    counts[0] = items[items.Count() - 1].id;
    Barrier(ALL_MEMORY, GROUP_SYNC | GROUP_SCOPE);
}

[shader("node")] [NodeLaunch("thread")]
void count(ThreadNodeInputRecord<Item> item, EmptyNodeOutput done) {
    done.ThreadIncrementOutputCount(item.Get().is_last);
    Barrier(ALL_MEMORY, DEVICE_SCOPE);
}
