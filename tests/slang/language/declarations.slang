// What is declared in one place and completed in another.
int fail(int code) throws int;
int codeOf(int code) {
    do {
        return try fail(code);
    } catch (thrown : int) {
        return -thrown;
    }
}
int fail(int code) throws int { throw code; }

namespace first { int pick() { return 1; } }
namespace second { int pick(int x) { return x; } using first::pick; }
namespace first { using second::pick; }

struct Padded { int low : 4; int : 4; int whole; }
static const Padded padded = {1, 2};
static const int lengthFromField[padded.whole] = {};

[anyValueSize(Sized.bytes)]
struct Sized { static const int bytes = 4; }

RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = codeOf(7);                       // expect: -7
    result[1] = first::pick(4) + second::pick(); // expect: 5
    result[2] = lengthFromField.getCount();      // expect: 2
    result[3] = Sized.bytes;                     // expect: 4
}
