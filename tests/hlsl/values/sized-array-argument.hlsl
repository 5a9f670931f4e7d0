// TARGETS: spirv hlsl dxil
// NOT ON cpu, cuda-host: their buffers report no status.
StructuredBuffer<int> inputs[2]; // data: 3 4
RWStructuredBuffer<int> result;

int first_of(StructuredBuffer<int> buffers[], uint index) { return buffers[index][0]; }

[numthreads(1, 1, 1)]
void main() {
    result[0] = first_of(inputs, 0); // expect: 3
    result[1] = first_of(inputs, 1); // expect: 4
    uint status;
    result[2] = inputs[0].Load(0, status);      // expect: 3
    result[3] = CheckAccessFullyMapped(status); // expect: 1
}
