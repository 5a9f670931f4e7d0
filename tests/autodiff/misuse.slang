// RUN: refract -target spirv -fsyntax-only
float plain(float x) { return x; } // note: it is declared here
[ForwardDifferentiable] float oneWay(float x) { return x; } // note: it is declared here
[Differentiable] float both(float x) { return x; } // note: candidate: bwd_both(inout DifferentialPair<float>, float)

// error@+2: 'plain' does not have the signature of a forward derivative of 'wrong'
// note@+1: that would be 'DifferentialPair<float> fwd_wrong(DifferentialPair<float>)'
[ForwardDerivative(plain)] float wrong(float x) { return x; }
[BackwardDerivative(missing)] float orphan(float x) { return x; } // error: there is no function named 'missing'

void use(DifferentialPair<float> x) {
    fwd_diff(plain)(x);          // error: 'plain' has no forward derivative
    bwd_diff(oneWay)(x, 1);      // error: 'oneWay' has no backward derivative
    bwd_diff(both)(x);           // error: no matching function
    fwd_diff(bwd_diff(both))(x); // error: a backward derivative cannot be differentiated
    fwd_diff(x)(x);              // error: only a function can be differentiated
    let later = fwd_diff(both);  // error: must be called at once
}
