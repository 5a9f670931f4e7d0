// TARGETS: spirv glsl
struct Packet { uint8_t kind; int8_t offset; uint16_t length; uint8_t4 colour; }
enum Level : uint8_t { Low = 1, High = 200 }
struct Flags { uint8_t low : 3; int8_t high : 5; }

StructuredBuffer<Packet> packets; // data: uint 0x0102FE07 0x80FF2010
RWByteAddressBuffer bytes;        // data: uint 0x44332211
// expect: uint 0x44FD2211
RWStructuredBuffer<Packet> copies;
// expect: uint 0x0102FC08 0x1020FF80
RWStructuredBuffer<int> result;

T widest<T : __BuiltinIntegerType>() { return T.maxValue; }
int pick(int8_t value) { return 8; }
int pick(int value) { return 32; }

[numthreads(1, 1, 1)]
void main() {
    Packet packet = packets[0];
    uint8_t4 colour = packet.colour;
    result[0] = packet.offset;                            // expect: -2
    result[1] = colour.z + colour.y;                      // expect: 31
    result[2] = colour.z + 1;                             // expect: 256
    result[3] = int8_t(colour.w) >> int8_t(3);            // expect: -16
    result[4] = countbits(colour.z);                      // expect: 8
    result[5] = firstbithigh(uint8_t(packet.kind - 7));   // expect: -1
    result[6] = reversebits(packet.kind);                 // expect: 224
    result[7] = abs(packet.offset) * min(packet.offset, int8_t(5)); // expect: -4
    result[8] = bit_cast<int>(colour.wzyx);               // expect: 0x1020FF80
    result[9] = widest<int8_t>() + 1000 * widest<uint8_t>(); // expect: 255127
    result[10] = int(Level.High) + sizeof(Level) + sizeof(Packet); // expect: 209
    result[11] = pick(packet.offset) + pick(packet.kind); // expect: 40
    result[12] = bytes.Load<uint8_t>(1) + bytes.Load<int8_t2>(2).y; // expect: 102
    result[13] = int(float(packet.offset) * 1.5);         // expect: -3
    result[14] = WaveActiveSum(packet.kind);              // expect: 7
    result[15] = dot(colour.xy, uint8_t2(2, 3));          // expect: 128
    result[16] = colour.w / packet.kind + colour.w % packet.kind; // expect: 20

    Flags flags = {packet.kind, packet.offset};
    flags.low++;
    result[17] = flags.low + 10 * flags.high + 100 * sizeof(Flags); // expect: 80

    bytes.Store(2, int8_t(packet.offset - 1));
    packet.kind++;
    packet.offset *= int8_t(2);
    packet.colour = colour.wzyx;
    copies[0] = packet;
}
