// RUN(integer): refract -target dxil -T hs_6_0 -DPARTITIONING=integer
// RUN(pow2): refract -target dxil -T hs_6_0 -DPARTITIONING=pow2
// RUN(odd): refract -target dxil -T hs_6_0 -DPARTITIONING=fractional_odd
// RUN(even): refract -target dxil -T hs_6_0 -DPARTITIONING=fractional_even
#define QUOTE_WORD(word) #word
#define QUOTE(word) QUOTE_WORD(word)

// The first and the last edge, then the two factors inside.
// CHECK(integer): (i32 106, i32 0, i32 0, i8 0, float 1.000000e+00)
// CHECK(integer): (i32 106, i32 0, i32 3, i8 0, float 6.400000e+01)
// CHECK(integer): (i32 106, i32 1, i32 0, i8 0, float 1.000000e+00)
// CHECK(integer): (i32 106, i32 1, i32 1, i8 0, float 7.000000e+00)
// CHECK(pow2): (i32 106, i32 0, i32 0, i8 0, float 1.000000e+00)
// CHECK(pow2): (i32 106, i32 0, i32 3, i8 0, float 6.400000e+01)
// CHECK(pow2): (i32 106, i32 1, i32 0, i8 0, float 1.000000e+00)
// CHECK(pow2): (i32 106, i32 1, i32 1, i8 0, float 8.000000e+00)
// CHECK(odd): (i32 106, i32 0, i32 0, i8 0, float 1.000000e+00)
// CHECK(odd): (i32 106, i32 0, i32 3, i8 0, float 6.300000e+01)
// CHECK(odd): (i32 106, i32 1, i32 0, i8 0, float 3.000000e+00)
// CHECK(odd): (i32 106, i32 1, i32 1, i8 0, float 6.750000e+00)
// CHECK(even): (i32 106, i32 0, i32 0, i8 0, float 2.000000e+00)
// CHECK(even): (i32 106, i32 0, i32 3, i8 0, float 6.400000e+01)
// CHECK(even): (i32 106, i32 1, i32 0, i8 0, float 2.000000e+00)
// CHECK(even): (i32 106, i32 1, i32 1, i8 0, float 6.750000e+00)
struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float4 more : MORE; float4 most : MOST; };

Factors divide() {
    float4 edges;
    float2 inside, unrounded;
    Factors factors;
    ProcessQuadTessFactorsMin(float4(0.5, 4.5, 8, 100), 0.5, edges, inside, unrounded);
    factors.most = float4(inside, unrounded);
    Process2DQuadTessFactorsAvg(float4(0.5, 1.5, 8, 100), float2(0.75, 0.125), edges, inside, unrounded);
    float3 sides;
    float1 middle, exact;
    ProcessTriTessFactorsMax(float3(2, 9, 3), 0.25, sides, middle, exact);
    factors.more = float4(unrounded, middle, exact);
    factors.edges = (float[4])edges;
    factors.inside = (float[2])inside;
    return factors;
}

[domain("quad")] [partitioning(QUOTE(PARTITIONING))] [outputtopology("triangle_cw")] [outputcontrolpoints(1)] [patchconstantfunc("divide")]
float4 main(InputPatch<float4, 1> patch : PLACE) : PLACE { return patch[0]; }
