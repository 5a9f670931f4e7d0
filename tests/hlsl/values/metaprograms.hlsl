// Variable templates, templates as arguments, const arguments, and what a template leaves unchecked.
// FLAGS: -HV 202x
RWStructuredBuffer<int> result;

template <bool Holds> struct Truth { static const bool value = Holds; };
template <typename A, typename B> struct Same : Truth<false> {};
template <typename A> struct Same<A, A> : Truth<true> {};
template <typename A, typename B> static const bool same = Same<A, B>::value;

template <int N> static const int factorial = N * factorial<N - 1>;
template <> static const int factorial<0> = 1;
template <typename T> static const int lanes = 1;
template <typename T, int N> static const int lanes<vector<T, N> > = N;

template <typename T> struct IsFloat : Same<T, float> {};
template <template <typename> class Trait, typename T> struct OfScalar : Trait<T> {};
template <template <typename> class Trait, typename T, int N> struct OfScalar<Trait, vector<T, N> > : Trait<T> {};
template <typename T> struct Box { T item; };
template <template <typename> class Holder, typename T> int unpack(Holder<T> holder) { return holder.item; }

template <typename T> struct Plain { using type = T; };
template <typename T> struct Plain<const T> { using type = T; };
template <typename T> struct Rank { static const int value = 0; };
template <typename T> struct Rank<T[]> { static const int value = 1; };

template <typename T> T any_value() {}
template <typename T, typename = void> struct HasItem : Truth<false> {};
template <typename T> struct Void { using type = void; };
template <typename T> struct HasItem<T, typename Void<__decltype(any_value<T>().item)>::type> : Truth<true> {};

struct Twice { int apply(int x) { return 2 * x; } };
struct Thrice { int apply(int x) { return 3 * x; } };
Twice twice() { Twice made; return made; }
template <typename F> int mapped(int x, F f = twice()) { return f.apply(x); }

namespace traits { template <typename Vector> static const bool Wide = lanes<Vector> > 1; }
template <typename Wide> int is_wide(Wide) { return (traits::Wide<Wide>) ? 1 : 0; }

static const int base = 10;
namespace inner {
template <int N> int offset() { return base + N; }
static const int base = 20;
template <typename T> struct Id;
}
template <> struct ::inner::Id<int> { static const int value = 7; };

template <typename T> struct Broken { typename T::missing item; };
template <bool Holds, typename A, typename B> struct Choose { using type = A; };
typedef Broken<float> NeverUsed;

template <int N> struct Scale { template <typename T> T apply(T x); };
template <int N> template <typename T> T Scale<N>::apply(T x) { return N * x; }

namespace lengths { int measure(float3) { return 3; } }
namespace widths { int measure(float2) { return 2; } }
int measure(float) { return 1; }
using namespace lengths;
using namespace widths;

[numthreads(1, 1, 1)]
void main() {
    Box<int> box = {5};
    Thrice thrice;
    result[0] = same<int, int> + 2 * same<int, float>;                                  // expect: 1
    result[1] = factorial<5> + lanes<float3> + lanes<int>;                              // expect: 124
    result[2] = OfScalar<IsFloat, float2>::value + 2 * OfScalar<IsFloat, int>::value;   // expect: 1
    result[3] = unpack(box);                                                            // expect: 5
    result[4] = same<Plain<const int>::type, int> + 2 * same<const int, int>;           // expect: 1
    result[5] = Rank<int[]>::value + 2 * Rank<int[2]>::value;                           // expect: 1
    result[6] = HasItem<Box<int> >::value + 2 * HasItem<Twice>::value;                  // expect: 1
    result[7] = mapped<Twice>(1) + mapped(10, thrice);                                  // expect: 32
    result[8] = is_wide(float2(1, 2)) + 2 * is_wide(1.0);                               // expect: 1
    result[9] = inner::offset<1>();                                                     // expect: 11
    result[10] = inner::Id<int>::value;                                                 // expect: 7
    result[11] = (Choose<true, int, Broken<int> >::type)2.5;                            // expect: 2
    Scale<3> scale;
    result[12] = scale.apply(4);                                                        // expect: 12
    float3 lengths = 0;
    result[13] = 100 * measure(lengths) + 10 * measure(lengths.xy) + measure(lengths.x); // expect: 321
    result[14] = lengths::measure(lengths);                                             // expect: 3
}
