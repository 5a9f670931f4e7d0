// What Slang takes and HLSL does not.
#extension GL_EXT_anything : enable

__intrinsic_op(cmpGT) vector<bool, N> exceeds<T, let N : int>(vector<T, N> a, vector<T, N> b);

struct Span {
    int first, default;
    __init(int length) { first = 0; default = length; }
};

struct Table {
    RWStructuredBuffer<int> cells;
    __subscript(int index) -> int {
        get { return cells[index]; }
        set { cells[index] = newValue; }
    }
};

int sum(int a, int b,) {
        let a = a * b * 10;

    return a + b;
}

interface IWeights {
    static const int count;
    static int total(int weights[count], int extra = 100);
};

struct Pair : IWeights {
    static const int count = 2;
    static int total(int weights[count], int extra) { return weights[0] + weights[1] + extra; }
};

int weigh<W : IWeights,>(int weights[W.count]) { return W.total(weights); }

__glsl_extension(GL_EXT_anything)
int hashOf(String text = "a") { return getStringHash(text); }

RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    int as = 1, class = 2, template = 3, default = 4;
    switch (as) {
    default: result[0] = class ? default : template; // expect: 4
    }
    result[1] = sum(1, 2,);                       // expect: 22
    result[2] = exceeds(int2(1, 5), int2(3)).y;   // expect: 1
    String text = as > 0 ? "b" : "c";
    result[3] = hashOf() * 1000 + hashOf(text);   // expect: 97098
    Span span = {6, 7};
    result[4] = span.default;                     // expect: 7
    const Table table = {result};
    table[5] = 8;                                 // expect: 8
    result[6] = weigh<Pair>({4, 5});              // expect: 109

}
