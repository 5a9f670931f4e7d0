// Lanes leave a loop that has no wave operation at different times, and are all there for the next one.
RWStructuredBuffer<uint> result; // expect: 400 401 402 403

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint rounds = 0;
    while (rounds < lane)
        rounds++;
    result[lane] = 100 * WaveActiveCountBits(true) + rounds;
}
