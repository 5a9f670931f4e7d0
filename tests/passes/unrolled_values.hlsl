StructuredBuffer<int> values; // data: 3 -1 4 0 5 9
RWStructuredBuffer<int> result;

int find(int wanted) {
    [unroll] for (int i = 0; i < 6; i++)
        if (values[i] == wanted)
            return i;
    return -1;
}

[numthreads(1, 1, 1)]
void main() {
    int sum = 0;
    [unroll] for (int i = 0; i < 6; i++) {
        if (values[i] < 0)
            continue;
        if (values[i] == 0)
            break;
        sum += values[i];
    }
    result[0] = sum;     // expect: 7
    result[1] = find(5); // expect: 4
    result[2] = find(8); // expect: -1

    // The inner trip counts are known only once the first loop is gone.
    int counts[3], steps = 0;
    [unroll] for (int j = 0; j < 3; j++)
        counts[j] = j * j;
    [unroll] for (int k = 0; k < 3; k++)
        [unroll] for (int step = 0; step < counts[k]; step++)
            steps += values[step];
    result[3] = steps;             // expect: 9
    result[4] = counts[values[0] - 1]; // expect: 4

    int unknown = 0;
    [unroll] for (int n = 0; n < values[0]; n++)
        unknown += n;
    result[5] = unknown; // expect: 3
}
