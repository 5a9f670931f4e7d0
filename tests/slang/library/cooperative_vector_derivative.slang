RWStructuredBuffer<float> result;

extension<T : __BuiltinFloatingPointType, let N : int> CoopVec<T, N> : IDifferentiable { typealias Differential = This; }

[Differentiable]
float energy(CoopVec<float, 2> x) {
    let y = x * x * 3 + exp(x - x);
    return y[0] + 2 * y[1];
}

[numthreads(1, 1, 1)]
void main() {
    var x = diffPair(CoopVec<float, 2>(1, 2));
    bwd_diff(energy)(x, 1);
    x.d.store(result); // expect: 6 24
}
