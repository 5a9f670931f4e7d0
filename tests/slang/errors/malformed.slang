// Checking goes on after a mistake, with what is left of the declaration.
// RUN: refract -fsyntax-only
struct Unsized { float items[missing]; }; // error: use of undeclared identifier 'missing'
static const int size = sizeof(Unsized, Std140DataLayout);
int sum(int first = 1, int second) { return first + second; } // note: too few arguments
int none() { return sum(); } // error: no matching function
