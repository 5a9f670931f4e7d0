// Custom derivatives and substitutes stand in for a body. Effects happen once, and reads see what the primal saw.
RWStructuredBuffer<float> store; // data: 2 3 0 0 0

struct View : IDifferentiablePtrType {
    typealias Differential = View;
    RWStructuredBuffer<float> values;
    uint first;

    [BackwardDerivative(loadBackward)] float load(uint index) { return values[first + index]; }
    static void loadBackward(DifferentialPtrPair<View> view, uint index, float adjoint) {
        view.d.values[view.d.first + index] += adjoint;
    }
    [Differentiable] float square(uint index) { return load(first * 0 + index) * load(index); }
}

[Differentiable] float energy(View view) {
    float sum = 0;
    for (uint i = 0; i < 2; i++)
        sum += view.square(i);
    return sum;
}

float next() { return ++store[4]; }
[Differentiable] [PreferRecompute] float step(float x) { return x * next(); }
[Differentiable] float steps(float x) {
    for (int i = 0; i < 3; i++)
        x = step(x);
    return x;
}

vector<float, N> snap<let N : int>(vector<float, N> x) { return round(x); }
[ForwardDerivativeOf(snap)] DifferentialPair<vector<float, N>> snapForward<let N : int>(DifferentialPair<vector<float, N>> x) {
    return diffPair(snap(x.p), x.d * N);
}

[PrimalSubstitute(smooth)] float hard(float x) { return floor(x); }
[Differentiable] float smooth(float x) { return x * x; }
[TreatAsDifferentiable] float flat(float x) { return x; }
[Differentiable] float all(float x) { return snap(float3(x)).x + hard(x) + flat(x); }

RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() {
    bwd_diff(energy)(DifferentialPtrPair<View>({store, 0}, {store, 2}), 1);
    var x = diffPair(1.0);
    bwd_diff(steps)(x, 1);
    // expect store: 2 3 4 6 3
    result[0] = x.d; // expect: 6
    let pair = fwd_diff(all)(diffPair(2.25, 1.0));
    result[1] = pair.p;    // expect: 9.3125
    result[2] = pair.d;    // expect: 7.5
    result[3] = all(2.25); // expect: 6.25
}
