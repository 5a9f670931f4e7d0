// Element [r][c] of an `out` matrix is element [r][c] of its argument, wherever that lies and in either orientation.
// Each place is filled, read back by index, and compared with the same operation on scalars. A word of the result has
// a bit for each element that came out right.
// FLAGS: -Zpc
// FLAGS: -Zpr
StructuredBuffer<float> input; // data: 1.25 -2.5 4.75 9.125 -17.0625 33.875 -65.5 130.25
RWStructuredBuffer<uint> result;

struct Floats { row_major float2x4 by_row; column_major float2x4 by_column; float2x4 by_default; };
struct Words { row_major uint2x4 by_row; column_major uint2x4 by_column; uint2x4 by_default; };
RWStructuredBuffer<Floats> buffer_floats; // data: 0.0*24
RWStructuredBuffer<Words> buffer_words;   // data: 0*24
groupshared Floats shared_floats;
groupshared Words shared_words;

void halve(float2x4 whole, out row_major float2x4 half_of_it, inout column_major float2x4 sum) {
    half_of_it = whole / 2;
    sum += whole;
}

#define COMPARE(holds) { \
    uint bits = 0; \
    for (uint r = 0; r < 2; r++) \
        for (uint c = 0; c < 4; c++) { \
            float x = input[4 * r + c]; \
            bits |= uint(holds) << (4 * r + c); \
        } \
    result[next++] = bits; \
}

#define NEAR(left, right) (abs((left) - (right)) < 0.001)

uint word_of(double value, bool is_high) {
    uint low, high;
    asuint(value, low, high);
    return is_high ? high : low;
}

// The low words of these doubles differ too.
#define WIDE(x) ((x) * (1 + 1.0L / 4294967296.0L))

#define FILL(floats, words, first, second) \
    asuint(WIDE(double2x4(m)), words.first, words.second); \
    COMPARE(words.first[r][c] == word_of(WIDE(double(x)), false) && words.second[r][c] == word_of(WIDE(double(x)), true)) \
    sincos(m, floats.first, floats.second); \
    COMPARE(NEAR(floats.first[r][c], sin(x)) && NEAR(floats.second[r][c], cos(x))) \
    floats.second = modf(m, floats.first); \
    COMPARE(floats.first[r][c] == trunc(x) && floats.second[r][c] == x - trunc(x)) \
    floats.second = frexp(abs(m), floats.first); \
    COMPARE(floats.first[r][c] == 4 * r + c + 1 && NEAR(ldexp(floats.second[r][c], floats.first[r][c]), abs(x))) \
    floats.second = m; \
    halve(m, floats.first, floats.second); \
    COMPARE(floats.first[r][c] == x / 2 && floats.second[r][c] == 2 * x)

#define EACH_ORIENTATION(floats, words) \
    FILL(floats, words, by_row, by_column) FILL(floats, words, by_column, by_default) FILL(floats, words, by_default, by_row)

[numthreads(1, 1, 1)]
void main() {
    float2x4 m = {input[0], input[1], input[2], input[3], input[4], input[5], input[6], input[7]};
    Floats local_floats;
    Words local_words;
    uint next = 0;
    EACH_ORIENTATION(local_floats, local_words)         // expect result: 255*15
    EACH_ORIENTATION(shared_floats, shared_words)       // expect result: 255*15
    EACH_ORIENTATION(buffer_floats[0], buffer_words[0]) // expect result: 255*15
}
