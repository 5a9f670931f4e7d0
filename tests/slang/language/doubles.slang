// TARGETS: spirv glsl
StructuredBuffer<double> values; // data: 16777217.25 0.5
RWStructuredBuffer<double> result; // tolerance: 0.001

// No float is as fine as `large`.
[numthreads(1, 1, 1)]
void main() {
    let large = values[0], small = values[1];
    double whole, sine, cosine;
    result[0] = floor(large);                                   // expect: 16777217
    result[1] = ceil(large) + frac(large);                      // expect: 16777218.25
    result[2] = trunc(-large) + round(large);                   // expect: 0
    result[3] = sqrt(large * large);                            // expect: 16777217.25
    result[4] = lerp(large, large + 1, small);                  // expect: 16777217.75
    result[5] = fmod(large, 2) + modf(large, whole) + whole;    // expect: 16777218.5
    result[6] = length(double2(large, 0)) + step(large - 1, large); // expect: 16777218.25
    result[7] = determinant(double2x2(large, 0, 0, 1));         // expect: 16777217.25
    result[8] = cross(double3(large, 0, 0), double3(0, 1, 0)).z; // expect: 16777217.25
    result[9] = radians(degrees(large)) + smoothstep(0, 1, small); // expect: 16777217.75
    sincos(small, sine, cosine);
    result[10] = sine * sine + cosine * cosine + exp(log(small)) + pow(small, 2) + log10(200 * small); // expect: 3.75
    result[11] = ldexp(small, 4 * small) + rsqrt(small * small) + isnormal(large * 1e300l);            // expect: 5
    result[12] = lit(small, small, 2 * small).z + distance(double2(small), 0) * normalize(double2(small)).x; // expect: 1
    result[13] = atan2(small, small) * 4 + reflect(double2(small), double2(1, 0)).x;                   // expect: 2.6416
}
