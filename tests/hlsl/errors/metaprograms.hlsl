// RUN: refract -fsyntax-only
template <template <typename> class Trait> struct Takes {};
static Takes<int> plain; // error: expected the name of a struct template or an alias template

template <typename T> const int loose = 1; // error: a variable template must be static
template <typename T> static const int size = T::size; // error: 'int' has no members
static const int of_int = size<int>; // note: in the instance of 'size' that is named here

template <typename T> struct Broken { typename T::missing item; }; // error: 'float' has no members
typedef Broken<float> Mentioned;
static Mentioned used; // note: in the instance of 'Broken' that is named here

struct Empty {};
template <typename T> void fill(T value = (Empty)0) {}

typedef RayQuery<RAY_FLAG_NONE> Query;
Query same(Query query) { return query; } // error: a function can return only a ray query that it has made
Query either(bool first) {
    Query one, other;
    if (first)
        return one;
    return other; // error: every 'return' must give the same ray query
}

void main() {
    fill<float2>(); // error: the default of argument 1 does not suit this instance of 'fill'
    Query query, another;
    query = another; // error: copying a ray query is not supported
}
