struct Mixed {
    float scale;
    uint pair[2];
    bool isSet;
}

StructuredBuffer<uint4> words; // data: 1065353216 7 9 1
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    let mixed = reinterpret<Mixed>(words[0]);
    result[0] = (int)mixed.scale + mixed.pair[1] + mixed.isSet; // expect: 11
    result[1] = reinterpret<uint4>(mixed).y;                    // expect: 7
    result[2] = bit_cast<int>(0x1.8p1);                         // expect: 1077936128
    result[3] = sizeof(Mixed) * 10 + alignof(Mixed);            // expect: 134
    result[4] = -2147483648 / 1_000_000_000;                    // expect: -2
}
