// RUN: refract -T vs_6_0 -spirv
struct Output {
    float4 position : SV_Position;
    float missing;                 // error: 'missing' has no semantic
    float first : SAME;
    float second : SAME;           // error: 'SAME' is used more than once
    float depth : SV_Depth;        // error: 'SV_Depth' is not allowed on this output of a vertex shader
};
Output main() { return (Output)0; }
