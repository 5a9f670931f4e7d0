// RUN: refract -T cs_6_0 -target dxil
// Of the two branches, only the one on the alpha is left.
// CHECK-NOT: fcmp fast ogt float %{{\d+}}, 0.0
// CHECK: fcmp fast ogt float %{{\d+}}, 9.0
StructuredBuffer<float4> given; // data: 1 2 3 4  0 0 0 0
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
    float4 colour = given[0];
    [branch] if (colour.x > 0)
        colour.rgb = sin(colour.rgb);
    colour.g = sin(given[1].y);
    result[0] = (colour * given[0]).a; // expect: 16

    float4 built = float4(sin(given[0].x), given[0].y, cos(given[1].x), sin(given[0].z));
    [branch] if (colour.a > 9)
        built = given[0];
    float2 middle = (built + given[0]).yz;
    result[1] = middle.x; // expect: 4
    result[2] = middle.y; // expect: 4

    // What goes round a loop moves to other components.
    float3 turned = float3(given[0].x, given[0].z, given[0].w);
    for (int i = 0; i < given[0].y; i++)
        turned = turned.yzx;
    result[3] = turned.x; // expect: 4

    int2 divisors = int2(given[1].x, given[0].y);
    divisors.x = given[0].z;
    result[4] = (int2(9, 8) / divisors).y; // expect: 4
}
