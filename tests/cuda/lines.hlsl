// A path stays text, and a directive comes only where the lines part.
// RUN: refract -target cuda -T cs_6_0
// CHECK: #line 21 "a\"b\044\303\251.hlsl"
// CHECK-NEXT: void main_0() {
// CHECK-NEXT: = 1u;
// CHECK-NEXT: #line 24
// CHECK-NEXT: = 2u;
RWStructuredBuffer<uint> result;
#line 20 "a\"b$é.hlsl"
[numthreads(1, 1, 1)]
void main() {
    result[0] = 1;

    result[1] = 2;
}
