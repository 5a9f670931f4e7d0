// Checking goes on after a mistake, with what is left of the declaration.
// RUN: refract -fsyntax-only
struct Unsized { float items[missing]; }; // error: use of undeclared identifier 'missing'
static const int size = sizeof(Unsized, Std140DataLayout);
int sum(int first = 1, int second) { return first + second; } // note: too few arguments
int none() { return sum(); } // error: no matching function
struct Made { __init() -> int {} }     // error: a constructor cannot have a result type
struct Box<T> { T item; }
template <> struct Box<int> {};        // error: 'Box' is not a struct template
void partly(Tuple<int, int> pair) { pair._1_0._0 = 1; } // error: a swizzle of a tuple can be written only by assigning
