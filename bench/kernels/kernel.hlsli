// Each kernel has groups of GROUP_SIZE threads, reads numbers from 0 to 1, and writes one result for each thread.
#define GROUP_SIZE 64
#define INPUT_COUNT 1024

StructuredBuffer<float4> inputs : register(t0);
RWStructuredBuffer<float4> results : register(u1);

uint scramble(uint state) {
    state = state * 747796405u + 2891336453u;
    state = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
    return state >> 22 ^ state;
}

float next_random(inout uint state) {
    state = scramble(state);
    return (state >> 8) / 16777216.0;
}
