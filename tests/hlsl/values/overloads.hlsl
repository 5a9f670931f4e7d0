// Spreading beats promotion, which beats a change of sign, a cast, and truncation, in that order.
RWStructuredBuffer<int> result;

int spread(float3) { return 1; }
int spread(double) { return 2; }
int promote(double) { return 1; }
int promote(int) { return 2; }
int resign(uint) { return 1; }
int resign(float) { return 2; }
int cut(float2) { return 1; }
int cut(int3) { return 2; }
int precision(half) { return 1; }
int precision(float) { return 2; }
int precision(min16float) { return 3; }
int widen(half) { return 1; }
int widen(double) { return 2; }
int defaults(int a, int b = 20, int c = 300);
int defaults(int a, int b, int c) { return a + b + c; }

struct Weight { int grams; };
int max(Weight a, Weight b) { return 100 + max(a.grams, b.grams); }

[numthreads(1, 1, 1)]
void main(int id : SV_GroupIndex) {
    float real = id;
    Weight light = {1}, heavy = {2};
    result[0] = spread(real);                // expect: 1
    result[1] = promote(real);               // expect: 1
    result[2] = resign(id);                  // expect: 1
    result[3] = cut(real.xxx);               // expect: 2
    result[4] = precision((half)real);       // expect: 1
    result[5] = precision((min16float)real); // expect: 3
    result[6] = defaults(1, 2);              // expect: 303
    result[7] = max(light, heavy);           // expect: 102
    result[8] = widen(real);                 // expect: 2
}
