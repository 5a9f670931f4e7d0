// Four threads fit in one wave on every device. Each value is the set of lanes that were together.
// FLAGS: -fspv-enable-maximal-reconvergence
RWStructuredBuffer<uint> rounds;
RWStructuredBuffer<uint> skips;
RWStructuredBuffer<uint> after;

uint together() { return WaveActiveBallot(true).x; }

uint leave_in_round(uint last) {
    for (uint round = 0;; round++)
        if (round == last)
            return together();
}

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    rounds[id] = leave_in_round(id % 3); // expect rounds: 9 2 4 9

    // A lane that skips a round must not meet the others a round early.
    uint seen = 0;
    for (uint i = 0; i < 3; i++) {
        if (i == id)
            continue;
        seen = seen << 4 | together();
    }
    skips[id] = seen; // expect skips: 0xDB 0xEB 0xED 0xEDB

    uint steps = 0;
    for (uint j = 0; j < id; j += WaveActiveMin(1u))
        steps += WaveActiveCountBits(true);
    if (id == 1) {
        after[id] = 100 * steps;
        return;
    }
    after[id] = 100 * steps + together(); // expect after: 13 300 513 613
}
