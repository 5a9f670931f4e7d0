// Unrolling makes constant indices that are out of bounds, in a branch that is never taken.
StructuredBuffer<int> given; // data: 7 0 1
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    int sum = 0;
    [unroll] for (int i = 0; i < 2; i++)
        if (given[i + 1])
            sum += given[i - 1];
    if (given[1])
        sum += given[-1];
    result[0] = sum; // expect: 7
}
