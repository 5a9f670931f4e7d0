// defer, errors, labels, and what is unrolled or chosen while compiling.
enum Failure { Negative, TooLarge }

static int trace = 0;
void mark(int digit) { trace = trace * 10 + digit; }

int checked(int x) throws Failure {
    defer mark(1);
    if (x < 0)
        throw Failure.Negative;
    if (x > 9)
        throw Failure.TooLarge;
    return x;
}

int sum(int x, int y) throws Failure { return (try checked(x)) + (try checked(y)); }

int sumOrCode(int x, int y) {
    do {
        defer mark(2);
        return try sum(x, y);
    } catch (failure : Failure) {
        return -1 - (int)failure;
    }
}

Optional<int> firstWithProduct(int product) {
    Optional<int> found = none;
search:
    for (int i = 1; i < 5; i++) {
        for (int j = 1; j < 5; j++) {
            defer mark(3);
            if (i * j == product) {
                found = i * 10 + j;
                break search;
            }
        }
    }
    return found;
}

int digit<let N : int>() { return N; }

StructuredBuffer<int> inputs; // data: 4 12
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = sumOrCode(inputs[0], 5);            // expect: 9
    result[1] = sumOrCode(inputs[1], 5);            // expect: -2
    result[2] = trace;                              // expect: 11212
    trace = 0;
    result[3] = firstWithProduct(inputs[0]).value;  // expect: 14
    result[4] = trace;                              // expect: 3333
    trace = 0;
    $for (i in Range(1, 4))
        mark(digit<i>());
    __target_switch {
    case metal: __intrinsic_asm "nothing that is parsed here";
    default: result[5] = trace;                     // expect: 123
    }
}
