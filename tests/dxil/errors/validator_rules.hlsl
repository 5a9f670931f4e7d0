// What the validator would refuse, without saying where.
// RUN: refract -target dxil -T cs_6_0
Texture2D colour;
Texture2D<int> numbers;
SamplerState smooth;
RWStructuredBuffer<float4> result;
groupshared float large[9000];
groupshared uint64_t wide;

[numthreads(4, 4, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    result[0] = colour.Sample(smooth, id);                     // error: outside a pixel shader needs shader model 6.6
    result[1] = colour.SampleLevel(smooth, id, 0, int2(8, 0)); // error: a texture offset must be from -8 to 7
    result[2] = colour.SampleLevel(smooth, id, 0, id);         // error: not a constant needs shader model 6.7
    result[3] = numbers.SampleLevel(smooth, id, 0);            // error: sampling integers needs shader model 6.7
    result[4] = WaveMatch(id.x);                               // error: needs shader model 6.5
    InterlockedAdd(wide, 1);                                   // error: a 64-bit atomic operation needs shader model 6.6
    result[5] = large[id.x];                                   // error: more than the 32768 bytes of groupshared memory
    while (true)                                               // error: the loop never ends
        result[6] += 1;
}
