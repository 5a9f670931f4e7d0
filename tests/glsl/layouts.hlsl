// Buffers that no packing of GLSL fits are read and written as words.
// TARGETS: spirv glsl
// FLAGS:
// FLAGS: -glsl-profile gl430
// FLAGS: -glsl-profile es310
struct Mixed {
    row_major float2x2 rows;
    column_major float2x2 columns;
};
struct Tight {
    int first;
    int3 rest;
};
struct Switches {
    bool on[2];
};
cbuffer Settings { // data: 1.0 2.0 3.0 4.0  5.0 0*3 6.0 0*3  7 0*3 8 0*3
    float scale;
    float3 shift;
    float weights[2];
    int2x1 counts[2];
};
StructuredBuffer<Mixed> mixed;    // data: 1.0 2.0 3.0 4.0 1.0 2.0 3.0 4.0
RWStructuredBuffer<Tight> tight;  // data: 1 2 3 4 5 6 7 8
                                  // expect: -9 2 3 4 5 4 3 2
RWStructuredBuffer<Switches> switches; // data: 1 0 7 7
                                       // expect: 1 0 1 0
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    result[0] = scale + shift[zero + 2];  // expect: 5
    result[1] = weights[zero + 1];        // expect: 6
    result[2] = counts[zero + 1][0];      // expect: 8
    result[3] = mixed[zero].rows[0][1];   // expect: 2
    result[4] = mixed[zero].columns[0].y; // expect: 3
    uint count, stride;
    tight.GetDimensions(count, stride);
    result[5] = count * 100 + stride;     // expect: 216
    tight[zero + 1].rest = tight[zero].rest.zyx;
    switches[1] = switches[zero];
    InterlockedMin(tight[zero].first, -9);
}
