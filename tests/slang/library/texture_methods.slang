RWTexture2D<float2> image; // size: 2 1
// expect: 1 2 255 4
RWBuffer<int> numbers; // expect: 7

[numthreads(1, 1, 1)]
void main() {
    image.Store(uint2(0, 0), float2(1, 2));
    image.Store(int2(1, 0), float2(asuint(int8_t(-1)) & 0xFF, 4));
    numbers.Store(0, 7);
}
