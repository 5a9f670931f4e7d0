// An array that is passed by value is read in place, unless it changes while the copy is in use.
// RUN: refract -T cs_6_0 -dump-ir=optimized
// CHECK-NOT: variable "passed"
// CHECK: variable "kept"
StructuredBuffer<int> given; // data: 0 1 2 3
RWStructuredBuffer<int> result;

int pick(int passed[4], int index) {
    return passed[index];
}

[numthreads(1, 1, 1)]
void main() {
    int squares[4], others[4];
    for (int i = 0; i < 4; i++)
        squares[i] = others[i] = given[i] * given[i];
    result[0] = pick(squares, given[3]); // expect: 9

    int kept[4] = others, sum = 0;
    for (int round = 0; round < given[2]; round++) {
        sum += kept[given[2]];
        others[given[2]] += 10;
    }
    result[1] = sum;              // expect: 8
    result[2] = others[given[2]]; // expect: 24
}
