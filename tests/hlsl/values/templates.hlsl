// Deduction, specialization, substitution failure and overloaded operators.
RWStructuredBuffer<int> result;

template <typename T, int N> T total(vector<T, N> v) { return dot(v, (vector<T, N>)1); }
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <bool B, typename T = int> struct Enable {};
template <typename T> struct Enable<true, T> { using type = T; };
template <typename T> typename Enable<Same<T, int>::value>::type kind(T) { return 1; }
template <typename T> typename Enable<!Same<T, int>::value>::type kind(T) { return 2; }

template <typename T> int name() { return 0; }
template <> int name<float>() { return 7; }

template <typename T> struct Box {
    T item;
    Box operator+(Box other) { Box sum = {item + other.item}; return sum; }
    T operator[](int scale) { return item * scale; }
    T doubled();
};
template <typename T> T Box<T>::doubled() { return item + item; }

[numthreads(1, 1, 1)]
void main(int id : SV_GroupIndex) {
    result[0] = total(int3(1, 2, 3));       // expect: 6
    result[1] = Factorial<5>::value;        // expect: 120
    result[2] = kind(id) * 10 + kind(1.0f); // expect: 12
    result[3] = name<float>() - name<int>(); // expect: 7
    Box<Box<int> > nested = {4};
    Box<int> sum = nested.item + nested.item;
    result[4] = sum[3];        // expect: 24
    result[5] = sum.doubled(); // expect: 16
}
