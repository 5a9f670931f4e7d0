// The right side takes the type of the left before the operation, which in HLSL it does not.
// FLAGS: -w
StructuredBuffer<int> given; // data: 7 -7
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    int scaled = given[0], halved = given[1];
    scaled *= 2.5;
    halved /= 2u;
    result[0] = scaled; // expect: 14
    result[1] = halved; // expect: -3
}
