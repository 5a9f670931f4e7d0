// RUN: refract -T lib_6_3 -spirv -fspv-target-env=vulkan1.2
struct Near {
    float depth;
};
struct Far {
    float2 place;
};
[shader("intersection")]
void main() {
    ReportHit(1, 0, (Near)0);
    ReportHit(2, 0, (Far)0); // error: only one type of hit attributes
}
