// TARGETS: spirv glsl
StructuredBuffer<float> values; // data: 1.0625 1.1875 448 480 0.0029296875 -3 1e30
RWStructuredBuffer<uint> result;

// Counts the bit patterns that do not survive a trip through a float. Only NaNs may not.
uint countChanged<T : IFloatingPointCoopElement>() {
    uint count = 0;
    for (uint bits = 0; bits < 256; bits++)
        count += bit_cast<uint8_t>(T(float(bit_cast<T>(uint8_t(bits))))) != bits;
    return count;
}

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < 7; i++) {
        result[i] = bit_cast<uint8_t>(FloatE4M3(values[i]));
        result[7 + i] = bit_cast<uint8_t>(FloatE5M2(values[i]));
        result[14 + i] = bit_cast<uint16_t>(BFloat16(values[i]));
    }
    // expect: 0x38 0x3A 0x7E 0x7F 0x02 0xC4 0x7F
    // expect: 0x3C 0x3D 0x5F 0x60 0x1A 0xC2 0x7C
    // expect: 0x3F88 0x3F98 0x43E0 0x43F0 0x3B40 0xC040 0x714A
    result[21] = countChanged<FloatE4M3>();                      // expect: 0
    result[22] = countChanged<FloatE5M2>();                      // expect: 4
    result[23] = isnan(float(FloatE4M3(values[6]))) && isinf((half)FloatE5M2(values[6])); // expect: 1

    var four = vector<FloatE4M3, 4>(float4(1, 2, 3, values[2]));
    four.y = FloatE4M3(4);
    result[24] = bit_cast<uint>(four);                           // expect: 0x7E444838
    result[25] = uint(dot(float4(four), 1));                     // expect: 456
    vector<BFloat16, 2> pair = {BFloat16(values[5]), BFloat16(four.y)};
    result[26] = uint(float(dot(pair, pair))) + sizeof(pair);    // expect: 29
}
