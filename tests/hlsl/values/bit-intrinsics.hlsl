// Intrinsics that are built from shifts and masks.
StructuredBuffer<uint> input; // data: 0x80FF7F01 0xFFFFFFFF 0
RWStructuredBuffer<int4> result;

[numthreads(1, 1, 1)]
void main() {
    uint word = input[0];
    result[0] = unpack_s8s32((int8_t4_packed)word);  // expect: 1 127 -1 -128
    result[1] = unpack_u8u32((uint8_t4_packed)word); // expect: 1 127 255 128
    int4 wide = int4(-300, -1, 5, 300) + (int)input[2];
    result[2] = unpack_s8s32(pack_clamp_s8(wide)); // expect: -128 -1 5 127
    result[3] = unpack_u8u32(pack_clamp_u8(wide)); // expect: 0 0 5 255
    result[4] = int4(dot4add_i8packed(word, 0x01010101, 10), dot4add_u8packed(word, 0x01010101, 10),
                     firstbithigh(input[2]), firstbitlow(word << 4)); // expect: 9 521 -1 4
    result[5] = AddUint64(uint4(input[1], 1, 5, 6), uint4(2, 1, 1, 1)); // expect: 1 3 6 7
    result[6] = msad4(0x00030201 + input[2], uint2(0x04030201, 0x08070605), 100); // expect: 100 103 106 109
}
