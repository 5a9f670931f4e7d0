// Loops, switches and short circuits.
StructuredBuffer<int> input; // data: 0 1 2 5
RWStructuredBuffer<int> result;

static int calls;
bool touch(bool answer) { calls++; return answer; }

int classify(int x) {
    int total = 0;
    switch (x) {
    case 0:
        int shared_by_cases;
        total += 1;
    case 1:
        shared_by_cases = 10;
        total += shared_by_cases;
        break;
    default:
        return -1;
    case 2:
        total = 100;
    }
    return total;
}

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < 4; i++)
        result[i] = classify(input[i]); // expect: 11 10 100 -1
    int sum = 0, n = 0;
    do {
        if (++n == input[2])
            continue;
        sum += n;
    } while (n < input[3]);
    result[4] = sum; // expect: 13
    while (int left = n--)
        sum += left;
    result[5] = sum; // expect: 28
    bool ignored = touch(input[0]) && touch(true);
    ignored = touch(input[1]) || touch(true);
    ignored = input[0] ? touch(true) : false;
    result[6] = calls; // expect: 2
}
