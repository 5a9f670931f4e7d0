// The syntax of a checked body is overwritten. These bodies are needed again after others have been checked.
// TARGETS: spirv dxil
StructuredBuffer<int> inputs[2]; // data: 3 4
RWStructuredBuffer<int> result;

#define LONG(x) ((x) + 1 - 1 + 2 - 2 + 3 - 3 + 4 - 4 + 5 - 5 + 6 - 6)

static const float table[] = {-1, -2.5, LONG(3), LONG(4)};

template <typename T> T through_local_struct(T value) {
    struct Local {
        int twice(int x) { return LONG(x) * 2; }
    } local;
    return local.twice(value);
}

template <int N> struct Scaled {
    static int of(int x) { return LONG(x) * N; }
};

int count() {
    static int next = LONG(7);
    return LONG(next++);
}

int with_local_type(int x) {
    struct Pair {
        int first, second;
    } pair = {LONG(x), LONG(x + 1)};
    return pair.first * pair.second;
}

int first_of(StructuredBuffer<int> buffers[], uint index) { return LONG(buffers[index][0]); }

int plain(int x) {
    int doubled = LONG(x) + LONG(x);
    return LONG(doubled) + LONG(doubled);
}

[numthreads(1, 1, 1)]
void main() {
    result[0] = table[inputs[0][0] - 2] * 2; // expect: -5
    result[1] = through_local_struct(3);     // expect: 6
    result[2] = through_local_struct(4.5f);  // expect: 8
    result[3] = Scaled<2>::of(5);            // expect: 10
    result[4] = Scaled<3>::of(5);            // expect: 15
    result[5] = count();                     // expect: 7
    result[6] = count();                     // expect: 8
    result[7] = with_local_type(3);          // expect: 12
    result[8] = first_of(inputs, 1);         // expect: 4
    result[9] = plain(inputs[0][0]);         // expect: 12
}
