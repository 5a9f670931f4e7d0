// RUN: refract -target spirv -fsyntax-only
// Nothing uses these generics, and still each may use only what its constraints promise.
interface ISized {
    int size();
    int doubled() { return size() + sise(); } // error: use of undeclared identifier 'sise'
}

int measure<T : ISized>(T value) { return value.size() + value.weight(); } // error: no constraint gives 'T' a member named 'weight'
T add<T>(T left, T right) { return left + right; } // error: no constraint gives 'T' a member named 'operator+'

struct Holder<T, let N : int> {
    T values[N];
    int count() { return values[0].count; } // error: no constraint gives 'T' a member named 'count'
}
