// Which declaration a name in a template means, and which definition an instance gets.
RWStructuredBuffer<int> result;

int origin() { return 2; }
template <typename T> struct Base { int origin() { return 1; } };
template <typename T> struct Derived : Base<T> { int both() { return 10 * origin() + this.origin(); } };

struct Tag { int value; };
int kind(float) { return 1; }
template <typename T> int kind_of(T x) { return kind(x); }
int kind(int) { return 2; }
int kind(Tag) { return 3; }

template <typename T, int N> using Vector = vector<T, N>;
template <typename T, int N> int width(Vector<T, N>) { return N; }

template <typename T, typename U> struct Pair { int size(); };
template <typename T, typename U> struct Pair<vector<T, 3>, U> { int size(); };
template <typename T, typename U> int Pair<T, U>::size() { return sizeof(T); }
template <typename T, typename U> int Pair<vector<T, 3>, U>::size() { return 100 + sizeof(T); }

template <bool Holds, typename A, typename B> struct Choose { using type = A; };
template <typename A, typename B> struct Choose<false, A, B> { using type = B; };
struct Zero { static const int value = 0; };
template <int N> struct Sum { static const int value = N + Choose<N == 0, Zero, Sum<N - 1> >::type::value; };

namespace whole { int pick(int) { return 1; } }
namespace real { int pick(float) { return 2; } }
namespace joined { using namespace whole; using namespace real; }

template <int N> static const int value = N;

[numthreads(1, 1, 1)]
void main() {
    Derived<int> derived;
    Tag tag = {1};
    Pair<float2, int> general;
    Pair<float3, int> special;
    int limit = value<3>;
    result[0] = derived.both();                       // expect: 21
    result[1] = 10 * kind_of(tag.value) + kind_of(tag); // expect: 13
    result[2] = width(float3(1, 2, 3));               // expect: 3
    result[3] = general.size() + special.size();      // expect: 112
    result[4] = Sum<4>::value;                        // expect: 10
    result[5] = joined::pick(1.0f);                   // expect: 2
    result[6] = tag.value < limit && limit > 1;       // expect: 1
}
