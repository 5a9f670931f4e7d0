// In HLSL 202x a literal is an int or a float from the start.
// FLAGS: -HV 202x
RWStructuredBuffer<int> result;

int kind(int) { return 1; }
int kind(uint) { return 2; }
int kind(int64_t) { return 3; }
int kind(float) { return 4; }

[numthreads(1, 1, 1)]
void main() {
    result[0] = 16777217.0 - 16777216.0; // expect: 0
    result[1] = kind(1);                 // expect: 1
    result[2] = kind(0x80000000);        // expect: 2
    result[3] = kind(2147483648);        // expect: 3
    result[4] = kind(1.0);               // expect: 4
}
