// RUN: refract -T vs_6_0 -spirv
void main([[vk::location(0)]] float4x4 wide : WIDE,
          [[vk::location(2)]] float inside : INSIDE, // error: 'INSIDE' at location 2 overlaps 'WIDE'
          [[vk::location(0)]] out float stated : STATED,
          out float unstated : UNSTATED) { // error: 'UNSTATED' needs a vk::location
    stated = unstated = 0;
}
