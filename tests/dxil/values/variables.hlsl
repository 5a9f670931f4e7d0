// A variable that mixes scalar types is an array for each of them.
struct Mixed {
    float2 pair;
    int counts[2];
    bool is_set;
    min16float small;
    double wide;
};
StructuredBuffer<uint> index; // data: 0 1 2
RWStructuredBuffer<float> result;

static const Mixed table[2] = {{1, 2, 3, 4, false, 5, 6}, {7, 8, 9, 10, true, 11, 12}};
groupshared Mixed shared_items[3];
groupshared float shared_real;

[numthreads(1, 1, 1)]
void main() {
    uint zero = index[0], one = index[1], two = index[2];
    Mixed local[3] = (Mixed[3])0;
    local[two] = table[one];
    local[two].counts[zero]++;
    shared_items[one] = local[two];
    shared_items[two] = table[zero];
    int old;
    InterlockedMax(shared_items[one].counts[one], 20, old);
    InterlockedCompareStore(shared_items[two].counts[zero], 3, -3);
    shared_real = 0.5;
    float replaced;
    InterlockedExchange(shared_real, 2.5, replaced);
    GroupMemoryBarrierWithGroupSync();
    result[0] = shared_items[one].pair[one];                             // expect: 8
    result[1] = shared_items[one].counts[0];                             // expect: 10
    result[2] = shared_items[one].counts[1] + old;                       // expect: 30
    result[3] = shared_items[two].counts[0];                             // expect: -3
    result[4] = shared_items[one].is_set + 2 * shared_items[two].is_set; // expect: 1
    result[5] = shared_items[one].small + local[one].small;              // expect: 11
    result[6] = (float)shared_items[two].wide;                           // expect: 6
    result[7] = shared_real + replaced;                                  // expect: 3
}
