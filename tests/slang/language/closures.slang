int apply(IFunc<int, int> function, int argument) { return function(argument); }
func applyTwice<T>(function : functype(T) -> T, argument : T) -> T { return function(function(argument)); }
int square(int x) { return x * x; }

struct Scaler {
    int factor;
    int scale(int x) { return apply((int y) => y * factor, x); }
}

RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    int offset = 3;
    let shift = (int x) => x + offset;
    offset = 100;
    result[0] = apply(shift, 1);                                    // expect: 4
    result[1] = apply((int x) => { return shift(x) * 2; }, 2);      // expect: 10
    result[2] = applyTwice(square, 3);                              // expect: 81
    result[3] = Scaler(6).scale(7);                                 // expect: 42
}
