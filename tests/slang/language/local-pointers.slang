// A pointer to what has no address is a second name for it, on every target.
struct Counter { int hits; };

RWStructuredBuffer<Counter> result;

[numthreads(1, 1, 1)]
void main() {
    int index = 0, local = 1;
    let first = &result[index++];
    int *number = &local;
    *number += 2;
    first.hits = local;
    first->hits *= 10;       // expect: 30
    result[1].hits = index;  // expect: 1
}
