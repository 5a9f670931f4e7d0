// Flags that engines pass. With -WX, what DXC does not warn of is no error.
// RUN: refract -T ps_6_0 -spirv -Ges -WX -flegacy-macro-expansion
// CHECK: Binding 3
#define SLOT 3
#define TEXTURE(slot) register(t##slot)
#define CALL(function, ...) function(0, ##__VA_ARGS__)
Texture2D picture : TEXTURE(SLOT);
float4 fetch(int x) { return picture[int2(x, 0)]; }
void nothing(out float2 unused) {}
uint shifted(uint value, uint64_t count) { return value << count; }
uint rounded() { return 3 * 0.5; }
float4 main() : SV_Target { return CALL(fetch); }
