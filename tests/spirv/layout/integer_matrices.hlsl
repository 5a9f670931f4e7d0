// FLAGS: -fvk-use-dx-layout
struct Matrices {
    int2x3 columns;
    row_major int2x3 rows;
    bool2 flags;
};
StructuredBuffer<Matrices> source; // data: 11 21 12 22 13 23  11 12 13 21 22 23  0 7
RWStructuredBuffer<Matrices> copy; // expect: 11 21 12 22 13 23  11 12 13 21 22 23  0 1
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    copy[0] = source[0];
    result[0] = source[0].columns[zero + 1][zero + 2]; // expect: 23
    result[1] = source[0].columns[zero].y;             // expect: 12
    result[2] = source[0].rows[zero + 1][zero];        // expect: 21
    result[3] = source[0].flags[zero + 1];             // expect: 1
}
