// For DXIL, arguments are evaluated from right to left, after a method's object.
// TARGETS: dxil
StructuredBuffer<int> given; // data: 0
RWStructuredBuffer<int> result;

static int counter;
int next() { return ++counter; }
int digits(int first, int second, int third) { return first * 100 + second * 10 + third; }

struct Holder {
    int held;
    int with(int second, int third) { return digits(held, second, third); }
};
Holder hold(int value) {
    Holder holder = {value};
    return holder;
}

[numthreads(1, 1, 1)]
void main() {
    counter = given[0];
    result[0] = digits(next(), next(), next());    // expect: 321
    result[1] = hold(next()).with(next(), next()); // expect: 465
    result[2] = max(next() * 10, next());          // expect: 80
    result[3] = int2(next(), next()).x;            // expect: 9
}
