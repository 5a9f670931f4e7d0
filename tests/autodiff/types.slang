// Derivatives flow through interfaces, tuples, optionals, base structs and differentials of the source's own.
// TARGETS: spirv
interface IShape : IDifferentiable { [Differentiable] float area(); }
struct Square : IShape { float side; [Differentiable] float area() { return side * side; } }
struct Strip : IShape { int count; float width[2]; [Differentiable] float area() { return count * width[1]; } }

[Differentiable] float pick(uint kind, float x) {
    IShape shapes[2] = {Square(x), Strip(5, {0, x})};
    return shapes[kind].area();
}

struct Slope : IDifferentiable { float rise; }
struct Level : IDifferentiable {
    typealias Differential = Slope;
    [DerivativeMember(Slope.rise)] float height;
}
[Differentiable] Level raise(Level level) { return {level.height * level.height}; }

struct Labelled : Level { uint label; float extra; }
[Differentiable] float total(Labelled value) { return value.height * value.extra; }

struct Plain { float value; }
extension Plain : IDifferentiable {}

[Differentiable] Tuple<float, Optional<float>> split(Plain x) {
    Optional<float> rest = none;
    if (x.value > 0)
        rest = x.value * x.value;
    return makeTuple(x.value, rest);
}
[Differentiable] float join(Plain x) {
    let parts = split(x);
    if (let rest = parts._1)
        return parts._0 * rest;
    return 0;
}

struct Cubic : IDifferentiableFunc<float, float> { [Differentiable] float operator()(float x) { return x * x * x; } }
[Differentiable] float apply(IDifferentiableFunc<float, float> function, float x) { return function(x); }

[Differentiable] float capture(float x) { return ((float y) => x * y)(x); }

RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    var x = diffPair(3.0, 1.0);
    result[0] = fwd_diff(pick)(thread, x).d; // expect: 6
    bwd_diff(pick)(thread + 1, x, 1);
    result[1] = x.d; // expect: 5
    var level = diffPair(Level(4));
    bwd_diff(raise)(level, Slope(2));
    result[2] = level.d.rise; // expect: 16
    Labelled labelled;
    labelled.height = 2;
    labelled.label = 1;
    labelled.extra = 7;
    var pair = diffPair(labelled);
    bwd_diff(total)(pair, 1);
    result[3] = pair.d.rise + 10 * pair.d.extra; // expect: 27
    var plain = diffPair(Plain(2));
    bwd_diff(join)(plain, 1);
    result[4] = plain.d.value;                                  // expect: 12
    result[5] = fwd_diff(apply)(Cubic(), diffPair(2.0, 1.0)).d; // expect: 12
    result[6] = fwd_diff(capture)(diffPair(2.0, 1.0)).d;        // expect: 4
}
