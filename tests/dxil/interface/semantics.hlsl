// What the validator would refuse in a signature is refused at the member.
// RUN(types): refract -T ps_6_0 -E types
// RUN(indices): refract -T vs_6_0 -E indices
// RUN(rows): refract -T vs_6_0 -E rows
// RUN(distances): refract -T vs_6_0 -E distances
// RUN(depth): refract -T ps_6_0 -E depth
// RUN(factors): refract -T ds_6_0 -E factors

void types(float3 position : SV_Position,   // error(types): 'SV_Position' must be a float4
           linear int count : COUNT,        // error(types): 'COUNT' cannot be interpolated
           double wide : WIDE,              // error(types): 'WIDE' must be 16 or 32 bits wide
           uint view : SV_ViewID,           // error(types): needs shader model 6.1
           uint outer : SV_Coverage,
           uint inner : SV_InnerCoverage,   // error(types): cannot read both
           out float first : SV_Depth,
           out float second : SV_DepthLessEqual) { // error(types): cannot be written together with 'SV_Depth0'
    first = second = 0;
}

void indices(float4x4 world : WORLD,
             float4 row : world3,         // error(indices): 'world3' has an index in common with 'WORLD0'
             uint vertex : SV_VertexID1) { // error(indices): cannot have an index above 0
}

void rows(float4 many[32] : MANY,
          float more : MORE) {    // error(rows): does not fit in the 32 rows
}

void distances(out float3 first : SV_ClipDistance0, out float3 second : SV_CullDistance0,
               out float2 third : SV_ClipDistance1) { // error(distances): the two rows for clip and cull distances
    first = second = 0;
    third = 0;
}

float depth(float4 position : SV_Position) : SV_DepthGreaterEqual { // error(depth): must be 'centroid' or 'sample'
    return position.z;
}

[domain("quad")]
void factors(float edges[3] : SV_TessFactor,    // error(factors): must be an array of 4 floats
             float3 place : SV_DomainLocation) { // error(factors): has only 2 components
}
