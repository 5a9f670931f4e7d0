// RUN: refract -target spirv -fsyntax-only
import inputs.secrets;

interface ISized {
    int size(); // note: the requirement is declared here
}
struct Plain : ISized {} // error: 'Plain' does not meet the requirement 'size' of 'ISized'

struct Counter {
    int count;
    void reset() { count = 0; } // error: only a method that is [mutating] can write to 'this'
    [mutating] void step() { count++; }
}

struct Sized<T : ISized> {} // note: the constraint is here
enum Failure { Any }
void fail() throws Failure { throw Failure.Any; }

void main() {
    let counter = Counter(0);
    counter.step();   // error: 'step' is mutating, so it needs an object that can be written to
    ISized sized = 1; // error: 'int' does not conform to 'ISized'
    Sized<int> wrong; // error: 'int' does not conform to 'ISized'
    fail();           // error: 'fail' can throw, so its call needs 'try'
    try fail();       // error: nothing catches this 'Failure'
    int x = 1;
    let f = () => { x = 2; }; // error: cannot write
    break outer;      // error: no statement around this one is labelled 'outer'
    Safe safe;
    safe.code = 1;    // error: 'code' is private to its type
    // note@any: it is declared here
    zzz();            // error: use of undeclared identifier 'zzz'
}
