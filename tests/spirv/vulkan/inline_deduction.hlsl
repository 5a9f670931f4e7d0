// Template arguments are deduced from the numbers and operands of an inline type.
// NOT ON cpu, cuda-host: only SPIR-V has this.
template <uint Class, typename T>
using Pointer = vk::SpirvOpaqueType</* OpTypePointer */ 32, vk::Literal<vk::integral_constant<uint, Class> >, T>;

template <typename T> struct Traits { static const int code = -1; };
template <uint Class, typename T> struct Traits<Pointer<Class, T> > { static const int code = Class * 100 + sizeof(T); };
template <uint Opcode, uint Size, uint Alignment, typename I, I Width, typename Sign>
struct Traits<vk::SpirvType<Opcode, Size, Alignment, vk::Literal<vk::integral_constant<I, Width> >, Sign> > {
    static const int code = Opcode * 10000 + Size * 1000 + Alignment * 100 + Width;
};
typedef vk::SpirvType</* OpTypeInt */ 21, 4, 2, vk::Literal<vk::integral_constant<uint, 32> >,
                      vk::Literal<vk::integral_constant<bool, true> > > Word;

template <uint Class, typename T>
[[vk::ext_instruction(/* OpCopyObject */ 83)]] Pointer<Class, T> address_of([[vk::ext_reference]] T place);
template <uint Class, typename T> [[vk::ext_instruction(/* OpLoad */ 61)]] T load(Pointer<Class, T> pointer);

groupshared int kept;
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = Traits<int>::code;                 // expect: -1
    result[1] = Traits<Pointer<4, float3> >::code; // expect: 412
    result[2] = Traits<Word>::code;                // expect: 214232
    kept = 7;
    result[3] = load(address_of<4>(kept)); // expect: 7
}
