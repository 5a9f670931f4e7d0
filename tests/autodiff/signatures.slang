// Each kind of parameter takes its place in a derivative's signature, and derivatives nest.
struct Point : IDifferentiable {
    float2 position;
    no_diff float weight;
    int id;

    [Differentiable] float pull(float x) { return position.x * weight * x; }
    [Differentiable] [NoDiffThis] float fixedPull(float x) { return position.x * x; }
    [Differentiable] [mutating] void scale(float factor) { position *= factor; }
}

[Differentiable] float mixed(float a, out float b, inout float c, no_diff float d, out int e, inout int f) {
    b = a * c;
    c = a * d * f++;
    e = 7;
    return b * c;
}

[Differentiable] no_diff float onlyOutput(float x, out float y) { y = 3 * x; return x; }
[Differentiable] float cube(float x, float scale = 1) { return x * x * x * scale; }
[Differentiable] float2 cube(float2 x) { return x * x * x; }
[Differentiable] float slope(float x) { return fwd_diff(cube)(diffPair(x, 1.0)).d; }
[Differentiable] T twice<T : IFloat, U>(T x, U unpromised) { return x + x; }
[Differentiable] float stopped(float x) { Point p = {float2(x), x, 0}; return p.weight + detach(x) + no_diff cube(x) + x; }

RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
    var a = diffPair(2.0, 1.0), b = diffPair(0.0), c = diffPair(3.0, 0.0);
    int e, f = 1;
    result[0] = fwd_diff(mixed)(a, b, c, 5, e, f).d; // expect: 60
    result[1] = b.d + 10 * c.d + 100 * e + 1000 * f; // expect: 2753
    c = diffPair(3.0, 10.0);
    bwd_diff(mixed)(a, 100, c, 5, 1, 1);
    result[2] = a.d; // expect: 410
    result[3] = c.d; // expect: 220
    result[4] = c.p; // expect: 3
    bwd_diff(onlyOutput)(a, 2);
    result[5] = a.d; // expect: 6

    Point point = {float2(2, 3), 4, 9};
    Point.Differential change = {float2(1, 0)};
    var pair = diffPair(point, change), x = diffPair(5.0, 1.0);
    result[6] = fwd_diff(Point.pull)(pair, x).d;   // expect: 28
    result[7] = fwd_diff(point.pull)(x).d;         // expect: 8
    result[8] = point.fixedPull.fwd_diff(x).d;     // expect: 2
    bwd_diff(Point::scale)(pair, x);
    result[9] = pair.d.position.x + 10 * x.d;                // expect: 25
    result[10] = Point.dadd(change, pair.d).position.x;      // expect: 6

    result[11] = fwd_diff(cube)(diffPair(float2(1, 2), float2(1))).d.y; // expect: 12
    let second = diffPair(diffPair(2.0, 1.0), diffPair(1.0, 0.0));
    result[12] = fwd_diff(fwd_diff(cube))(second, diffPair(diffPair(1.0))).d.d; // expect: 12
    x = diffPair(3.0);
    bwd_diff(slope)(x, 1);
    result[13] = x.d;                                          // expect: 18
    result[14] = fwd_diff(sqrt)(diffPair(4.0, 1.0)).d;         // expect: 0.25
    result[15] = fwd_diff(twice)(diffPair(4.0, 1.0), 8.0).d;   // expect: 2
    result[16] = fwd_diff(stopped)(diffPair(4.0, 1.0)).d;      // expect: 1
}
