// Forms that few shaders use: bool bit-fields, nested labels, casts as places, and members defined outside a template.
RWStructuredBuffer<int> result;

struct Flags {
    bool visible : 1;
    uint kind : 3;
    bool lit : 1;
};

template <typename T> struct Table { static const T values[2]; };
static Table<int> early;
template <typename T> const T Table<T>::values[2] = {3, 4.5};

enum Side { LEFT, RIGHT };

int nested(int selector) {
    int sum = 0;
    switch (selector) {
    case 0: {
        sum += 1;
    case 1:
        sum += 10;
        break;
    }
    default: sum = -1;
    }
    return sum;
}

int width(float value) { return 32; }
int width(double value) { return 64; }

void swap(inout int pair[2]) {
    int first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Flags flags = {true, 5, false};
    flags.lit = zero + 6;
    result[0] = flags.visible + 2 * flags.kind + 100 * flags.lit; // expect: 111
    result[1] = sizeof(Flags);                                    // expect: 4
    result[2] = Table<int>::values[zero + 1];                     // expect: 4
    result[3] = 2 * Table<float>::values[1];                      // expect: 9
    result[4] = nested(zero) + nested(zero + 1);                  // expect: 21
    int2 pair = {1, 2};
    swap((int[2])pair);
    result[5] = pair.x; // expect: 2
    int array[2];
    (int2)array = int2(7, 8);
    result[6] = array[1]; // expect: 8
    Side Side = Side::RIGHT;
    result[7] = Side;                                        // expect: 1
    result[8] = std::is_same<uint, __decltype(zero)>::value; // expect: 1
    result[9] = std::is_same<int, uint>::value;              // expect: 0
    result[10] = width(1.0h);                                // expect: 32
}
