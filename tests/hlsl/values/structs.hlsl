// Methods, inheritance, static members, bit-fields and initializer lists.
RWStructuredBuffer<int> result;

struct Shape {
    int sides;
    static const int most = 8;
    int twice() { return 2 * count(); }
    int count() { return sides; }
    void grow();
};
void Shape::grow() { sides = min(sides + 1, most); }

struct Prism : Shape {
    int height;
    int count() { return Shape::count() + 2; }
};

struct Packed { uint low : 4; int middle : 6; uint : 2; uint high : 20; uint next : 1; };

struct Split { uint low : 4; uint : 0; uint next : 4; };

struct Nested {
    int first;
    struct { int second; struct { int third; }; };
    int sum() { return first + second + third; }
};

int sides_of(Shape shape) { return shape.sides; }

[numthreads(1, 1, 1)]
void main() {
    Prism prism = {3, 10};
    prism.grow();
    result[0] = prism.count();   // expect: 6
    result[1] = prism.twice();   // expect: 8
    result[2] = sides_of(prism); // expect: 4
    Packed packed = (Packed)0;
    packed.low = 0x1F;
    packed.middle = -3;
    packed.high += 5;
    result[3] = packed.low;     // expect: 15
    result[4] = packed.middle;  // expect: -3
    result[5] = packed.high;    // expect: 5
    result[6] = sizeof(Packed); // expect: 8
    int2 pairs[] = {prism, int3(1, 2, 3), 4};
    result[7] = pairs[2].x + sizeof(pairs); // expect: 27
    Nested nested = {1, 2, 3};
    nested.third += 10;
    result[8] = nested.sum(); // expect: 16
    result[9] = sizeof(Split); // expect: 8
}
