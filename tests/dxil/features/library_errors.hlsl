// RUN: refract -target dxil -T lib_6_9
struct Record { uint id; };

[shader("node")] [NodeLaunch("thread")]
void late(NodeOutput<Record> next) {
    ThreadNodeOutputRecords<Record> records = next.GetThreadNodeOutputRecords(1);
    records.OutputComplete();
    records.Get().id = 1; // error: OutputComplete
}
