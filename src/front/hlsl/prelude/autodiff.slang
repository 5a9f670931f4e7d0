// The types and functions of automatic differentiation. IDifferentiable itself is among the interfaces of numbers.

interface IDifferentiablePtrType { typealias Differential = This; }

struct DifferentialPair<T : IDifferentiable> : IDifferentiable {
    typealias Differential = DifferentialPair<T.Differential>;
    typealias DifferentialElementType = T.Differential;
    T p;
    T.Differential d;

    __init(T primal, T.Differential differential) { p = primal; d = differential; }
    property v : T { get { return p; } }
    T getPrimal() { return p; }
    T.Differential getDifferential() { return d; }
}

struct DifferentialPtrPair<T : IDifferentiablePtrType> : IDifferentiablePtrType {
    typealias Differential = DifferentialPtrPair<T.Differential>;
    typealias DifferentialElementType = T.Differential;
    T p;
    T.Differential d;

    __init(T primal, T.Differential differential) { p = primal; d = differential; }
    property v : T { get { return p; } }
}

// Without a constraint on T, an interface-typed value is paired as it is.
DifferentialPair<T> diffPair<T>(T primal, T.Differential differential) { return {primal, differential}; }
DifferentialPair<T> diffPair<T>(T primal) { return {primal, __zeroFor(T)}; }
void updatePrimal<T>(inout DifferentialPair<T> pair, T primal) { pair.p = primal; }
void updateDiff<T>(inout DifferentialPair<T> pair, T.Differential differential) { pair.d = differential; }
void updatePair<T>(inout DifferentialPair<T> pair, T primal, T.Differential differential) {
    pair = {primal, differential};
}
T detach<T>(T value) { return no_diff value; }

extension<T : IDifferentiable, let N : int> T[N] : IDifferentiable {
    typealias Differential = T.Differential[N];
    static Differential dadd(Differential left, Differential right) {
        for (int i = 0; i < N; i++)
            left[i] = T.dadd(left[i], right[i]);
        return left;
    }
}

extension<T : IDifferentiablePtrType, let N : int> T[N] : IDifferentiablePtrType {
    typealias Differential = T.Differential[N];
}

extension<each T : IDifferentiable> Tuple<T> : IDifferentiable {
    typealias Differential = Tuple<expand (each T).Differential>;
}

extension<T : IDifferentiable> Optional<T> : IDifferentiable {
    typealias Differential = Optional<T.Differential>;
    static Differential dadd(Differential left, Differential right) {
        if (left.hasValue && right.hasValue)
            return T.dadd(left.value, right.value);
        return left.hasValue ? left : right;
    }
}

extension<T : IDifferentiable, let has : bool> Conditional<T, has> : IDifferentiable {
    typealias Differential = Conditional<T.Differential, has>;
}

interface IDifferentiableMutatingFunc<Result : IDifferentiable, each Parameters : IDifferentiable>
    : IMutatingFunc<Result, Parameters> {
    [Differentiable] [mutating] Result operator()(expand each Parameters arguments);
}

interface IDifferentiableFunc<Result : IDifferentiable, each Parameters : IDifferentiable>
    : IFunc<Result, Parameters>, IDifferentiableMutatingFunc<Result, Parameters> {
    [Differentiable] Result operator()(expand each Parameters arguments);
}
