// Before HLSL 2021 both sides always run, conditions may be vectors, and a loop's variable outlives it.
// FLAGS: -HV 2018
StructuredBuffer<int> zero; // data: 0
RWStructuredBuffer<int> result;

static int calls;
bool touch() { return ++calls; }
struct Metres { int value; };
struct Feet { int value; };

[numthreads(1, 1, 1)]
void main() {
    bool ignored = zero[0] && touch();
    ignored = zero[0] ? touch() : touch();
    result[0] = calls; // expect: 3
    int2 chosen = int2(zero[0], 1) ? int2(1, 2) : 9;
    result[1] = chosen.x * 10 + chosen.y; // expect: 92
    for (int i = 0; i < 3; i++) {}
    for (int i = 0; i < 5; i++) {}
    result[2] = i; // expect: 5
    Metres metres = {6};
    Feet feet = metres;
    result[3] = feet.value; // expect: 6
}
