// Resources that an if, a switch, a loop or an index chooses at run time.
StructuredBuffer<int> one;      // data: 1
StructuredBuffer<int> ten;      // data: 10
StructuredBuffer<int> hundred;  // data: 100
StructuredBuffer<int> table[2]; // data: 5 7
StructuredBuffer<uint> numbers; // data: 0 1 2 3
RWStructuredBuffer<int> left;   // expect: 4 -842150451
RWStructuredBuffer<int> right;  // expect: -842150451 5
RWStructuredBuffer<int> result;

struct Scaled {
    StructuredBuffer<int> source;
    int factor;
};

StructuredBuffer<int> pick(uint which) {
    switch (which) {
    case 0: return one;
    case 1: return ten;
    }
    return table[which - 2];
}

[numthreads(1, 1, 1)]
void main() {
    result[0] = pick(numbers[1])[0]; // expect: 10
    result[1] = pick(numbers[3])[0]; // expect: 7

    StructuredBuffer<int> current = one, next = hundred;
    int sum = 0;
    for (uint i = 0; i < numbers[3]; i++) {
        sum += current[0];
        StructuredBuffer<int> swapped = current;
        current = next;
        next = swapped;
    }
    result[2] = sum; // expect: 102

    Scaled all[3] = {{one, 2}, {ten, 3}, {hundred, 4}};
    all[numbers[2]].source = ten;
    result[3] = all[numbers[2]].source[0] * all[numbers[2]].factor; // expect: 40

    for (uint j = 0; j < numbers[2]; j++) {
        RWStructuredBuffer<int> side = left;
        if (j)
            side = right;
        side[j] = 4 + j;
    }
}
