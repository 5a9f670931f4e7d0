// A patch is one item of a list.
// RUN: refract -T ds_6_0 -target dxil
// CHECK: loadInput{{.*}}i32 2)
// CHECK: fmul
struct Corner { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Weighted { OutputPatch<Corner, 3> corners; float weight; };

[domain("tri")]
float4 main(Factors factors, OutputPatch<Corner, 3> corners, float3 place : SV_DomainLocation) : SV_Position {
    Weighted weighted = {corners, place.y};
    return weighted.corners[2].position * weighted.weight;
}
