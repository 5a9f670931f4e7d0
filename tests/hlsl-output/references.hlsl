// A function is kept unless copying its arguments in and out would change what it does.
// RUN: refract -T cs_6_0 -target hlsl
// CHECK-NOT: void bump_both
// CHECK: void double_it(inout int value)
// CHECK-NOT: void bump_both
// CHECK: void main(
RWStructuredBuffer<int> result;

struct Counter {
    int count;
    void bump_both();
};
static Counter counter;

void Counter::bump_both() {
    count += 1;
    counter.count += 10;
}

void double_it(inout int value) { value *= 2; }

[numthreads(1, 1, 1)]
void main() {
    counter.bump_both();
    int local = counter.count;
    double_it(local);
    result[0] = local; // expect: 22
}
