// Each is reported once, at the call, however many programs reach it or receive the type.
// RUN: refract -target cuda -enable-16bit-types
struct Wide { float2 place; double depth; };
struct Narrow { half weights[2]; };
struct Many { float3x3 frame; };
struct Unreported { uint64_t key; };
struct Payload { uint count; };

void report_wide() {
    ReportHit(1, 0, (Wide)0); // error: E55216: OptiX hit attributes cannot hold a double
}

[shader("closesthit")] void shade(inout Payload payload, Wide wide) { payload.count = wide.depth; }
[shader("anyhit")] void filter(inout Payload payload, Unreported other) {} // error: E55216
[shader("intersection")] void first() { report_wide(); }

[shader("intersection")]
void second() {
    report_wide();
    ReportHit(1, 0, (Narrow)0); // error: E55216: OptiX hit attributes cannot hold a half
    ReportHit(1, 0, (Many)0);   // error: E55217: these hit attributes need 9 registers
    ReportHitOptix(1, 0, 1.0f, 2u);
    ReportHitOptix(1, 0);
}
