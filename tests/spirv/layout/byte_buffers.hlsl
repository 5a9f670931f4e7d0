// FLAGS: -enable-16bit-types
struct Mixed {
    uint16_t small;
    uint64_t large;
};
ByteAddressBuffer source;   // data: uint 0x00020001 0 5 6
RWByteAddressBuffer target; // data: uint 0xFFFFFFFF 0 0 0 3 0 1 0

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    Mixed mixed = source.Load<Mixed>(zero);
    target.Store<uint16_t>(zero + 2, source.Load<uint16_t>(zero + 2)); // expect: uint 0x0002FFFF
    target.Store(4, uint(mixed.small));                                // expect: uint 1
    target.Store<uint64_t>(8, mixed.large + 1);                        // expect: uint 6 6
    target.InterlockedMin(16, -2);                                     // expect: int -2 0
    target.InterlockedAdd64(24, 0xFFFFFFFFull);                        // expect: uint 0 1
}
