// Swizzles, subscripts and assignments can all be written to, in any combination.
StructuredBuffer<uint> one; // data: 1
RWStructuredBuffer<int4> result;

[numthreads(1, 1, 1)]
void main() {
    int4 v = int4(1, 2, 3, 4);
    v.wzy.yx = int2(30, 40);
    v.zx[one[0]] += 9;
    result[0] = v; // expect: 10 2 30 40
    int2x3 m = {1, 2, 3, 4, 5, 6};
    m._m12_m00 = int2(60, 10);
    m[one[0]][one[0]]++;
    result[1] = m._11_22_23_13; // expect: 10 6 60 3
    int a = 1, b = 2;
    ++a *= 5;
    (b += 1) += 1;
    result[2] = int4(a, b, a--, a); // expect: 10 4 10 9
    result[3] = 0;
    result[3].wy = int2(8, 6); // expect: 0 6 0 8
}
