// RUN: refract -target dxil -T lib_6_8
struct Plain { uint id; };
struct Sized { int3 grid : SV_DispatchGrid; }; // error: SV_DispatchGrid holds up to three of 'uint'
struct Holder { Texture2D texture; };
struct Nothing {};

void types(NodeOutput<uint> number,      // error: a record must be a struct
           NodeOutput<Holder> holder,    // error: is or holds an object
           NodeOutput<Nothing> nothing,  // error: a record cannot be empty
           NodeOutput<Plain> many[2]) {} // error: an array cannot hold

void methods(DispatchNodeInputRecord<Plain> fixed, RWDispatchNodeInputRecord<Plain> changing) {
    fixed.Get().id = 1;                   // error: cannot write
    fixed.OutputComplete();               // error: has no method named 'OutputComplete'
    changing.FinishedCrossGroupSharing(); // error: needs a record whose struct has [NodeTrackRWInputSharing]
}

[shader("node")] [numthreads(1, 1, 1)]
void no_grid() {} // error: needs the attribute 'NodeDispatchGrid' or 'NodeMaxDispatchGrid'

[shader("node")] [numthreads(1, 1, 1)]
[NodeMaxDispatchGrid(1, 65536, 1)]                  // error: takes sizes from 1 to 65535
void unsized(DispatchNodeInputRecord<Plain> input) {} // error: an input record with an SV_DispatchGrid

[shader("node")] [NodeLaunch("thread")]
[NodeDispatchGrid(1, 1, 1)]                      // error: is only for broadcasting nodes
[numthreads(2, 1, 1)]                            // error: of a thread node can only be (1, 1, 1)
void thread(GroupNodeInputRecords<Plain> input,  // error: the input of a thread node is a ThreadNodeInputRecord
            uint lane : SV_GroupIndex,           // error: a thread node cannot take 'SV_GroupIndex'
            [MaxRecordsSharedWith(lane)] NodeOutput<Sized> first, // error: must name another output
            [NodeArraySize(2)] EmptyNodeOutput second) {}         // error: is only for a NodeOutputArray

[shader("node")]
[NodeLaunch("sideways")] // error: takes "broadcasting", "coalescing" or "thread"
void unknown() {}

[shader("compute")] [numthreads(1, 1, 1)]
[NodeIsProgramEntry] // error: is only for a function with [shader("node")]
void compute() {}
