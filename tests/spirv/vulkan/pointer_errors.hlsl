// RUN: refract -T cs_6_0 -spirv
struct Later;
struct Base { int value; };
vk::BufferPointer<Later> later;
vk::BufferPointer<Base, 8> base;
vk::BufferPointer<Texture2D> texture_pointer; // error: holds data of a known size
vk::BufferPointer<int, 3> odd;                // error: power of two
uint64_t address;
ByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() {
    later.Get();                                    // error: incomplete
    bytes.Load<vk::BufferPointer<int> >(0);         // error: no matching function // note: candidate: Load(uint
    base.Load();                                    // error: only method
    vk::static_pointer_cast<float>(base);           // error: not a base class
    vk::reinterpret_pointer_cast<int, 16>(base);    // error: cannot raise
    vk::BufferPointer<int> other = base;            // error: cannot convert
    vk::BufferPointer<int> implicit = address;      // error: cannot convert
    float2 pair = {base, 1};                        // error: cannot convert
    vk::RawBufferLoad<int>(address, (uint)address); // error: power of two
    vk::RawBufferLoad<int>(address) = 1;            // error: cannot write
    vk::RawBufferStore(address);                    // error: takes an address, a value
}
