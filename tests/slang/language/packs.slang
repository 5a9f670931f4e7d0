#language slang 2026

int sum<each T : IInteger>(expand each T values) {
    int total = 0;
    expand total += (each values).toInt();
    return total;
}

int sumOfDoubles<each T>(expand each T values) where T == int { return sum(expand each values * 2); }

struct Shape<let each Size : int> {
    static int rank() { return countof(Size); }
    static int cells() {
        int product = 1;
        expand product *= each Size;
        return product;
    }
}

RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = sum(1, 2u, 3) + sum();                      // expect: 6
    result[1] = sumOfDoubles(1, 2, 3);                      // expect: 12
    result[2] = Shape<2, 3, 4>.cells() + Shape<5>.rank();   // expect: 25
    var tuple = (1, 2.5, 3);
    tuple._2_0 = (7, 8);
    result[3] = tuple._0 * 10 + tuple._2;                   // expect: 87
    result[4] = countof(concat(tuple, tuple));              // expect: 6
    result[5] = (1, 2) < (1, 3);                            // expect: 1
}
