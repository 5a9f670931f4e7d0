#version 460

RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
    mat2 shear = mat2(1, 0, 2, 1), scale = mat2(3, 0, 0, 1); // By columns.
    vec2 point = shear * scale * vec2(1, 1);
    result[0] = point.x;                                    // expect: 5
    result[1] = (vec2(1, 1) * shear).y;                     // expect: 3
    result[2] = point == vec2(5, 0) ? 1 : 0;                // expect: 0
    result[3] = mod(-1.0, 4.0);                             // expect: 3
    result[4] = mix(point, vec2(7), lessThan(point, vec2(2))).y; // expect: 7
}
