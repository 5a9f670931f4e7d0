// Namespaces, enumerations, typedefs, and names that hide others.
RWStructuredBuffer<int> result;

static const int value = 1;
namespace outer {
static const int value = 20;
namespace inner { int sum() { return value + ::value; } }
enum Flag { FIRST = 1, SECOND = FIRST << 1, THIRD };
}
namespace outer { enum class Mode : uint { OFF, ON = 7 }; }

struct Light { int power; };
typedef int Row[outer::THIRD];

[numthreads(1, 1, 1)]
void main() {
    using namespace outer;
    result[0] = inner::sum(); // expect: 21
    Flag both = FIRST | SECOND;
    result[1] = both + (int)Mode::ON; // expect: 10
    Light Light = {4};
    result[2] = (Light.power) - 1; // expect: 3
    Row row = {1, 2, 3};
    int sample = row[2], indices = 2;
    result[3] = sample * indices; // expect: 6
}
