// FLAGS: -enable-16bit-types
StructuredBuffer<int64_t> wide;   // data: 0x30000000000 -8 0
StructuredBuffer<int16_t> narrow; // data: -8 6
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = firstbitlow(wide[0]);                 // expect: 40
    result[1] = firstbithigh(wide[0]);                // expect: 41
    result[2] = firstbithigh(wide[1]);                // expect: 2
    result[3] = firstbitlow(wide[2]);                 // expect: -1
    result[4] = countbits(wide[1]);                   // expect: 61
    result[5] = int(reversebits(uint64_t(wide[0])));  // expect: 0xC00000
    result[6] = countbits(narrow[0]);                 // expect: 13
    result[7] = reversebits(uint16_t(narrow[1]));     // expect: 0x6000
}
