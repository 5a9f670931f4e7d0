// Direct3D's layouts, read and written at indices that are known only at run time, before and after raw buffer loads.
// TARGETS: dxil
// FLAGS: -T cs_6_0
// FLAGS: -T cs_6_6
cbuffer Constants {
    uint one, two;                   // data: 1 2
    float2 pair;                     // data: 3.0 4.0
    float list[2];                   // data: 5.0 0 0 0 6.0
    float3 after;                    // data: 7.0 8.0 9.0
    column_major float2x3 by_column; // data: 11.0 21.0 0 0 12.0 22.0 0 0 13.0 23.0 0 0
    row_major float2x3 by_row;       // data: 11.0 12.0 13.0 0 21.0 22.0 23.0
    bool truth;                      // data: 7
    double2 wide;                    // data: double 0.5 1.5
};
struct Item {
    float3 place;
    bool is_lit;
    column_major int2x2 cells;
    double weight;
};
RWStructuredBuffer<Item> items; // data: 1.0 2.0 3.0 5 11 21 12 22 double 0.25
                                // expect: 1.0 2.0 3.0 5 11 21 12 22 double 0.25
                                // expect: 1.0 2.0 -1.0 1 11 -2 12 22
                                // expect: double 1.75
RWByteAddressBuffer bytes;      // expect: 11 21 12 22 1 2 1
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = pair[one];           // expect: 4
    result[1] = list[one];           // expect: 6
    result[2] = after[two];          // expect: 9
    result[3] = by_column[one][two]; // expect: 23
    result[4] = by_row[one][two];    // expect: 23
    result[5] = by_column[one].y;    // expect: 22
    result[6] = truth;               // expect: 1
    result[7] = (float)wide[one];    // expect: 1.5

    Item item = items[0];
    item.weight += wide.y;
    items[one] = item;
    items[one].place[two] = -1;
    items[one].cells[one][0] = -2;
    bytes.Store<int2x2>(0, item.cells);
    bytes.Store3(16 * one, uint3(one, two, item.is_lit));
}
