// Constructors, field initializers and lists in braces. Each type is used before it is declared.
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    Derived derived;
    result[0] = derived.base * 100 + derived.own;   // expect: 1012
    Settings settings = {4};
    result[1] = settings.width * settings.height;   // expect: 20
    Point points[2] = {1, 2, 3};
    result[2] = points[1].x * 10 + points[1].y;     // expect: 30
    result[3] = lengthOf({3, 4});                   // expect: 7
    Meters meters = 6;
    meters += Meters(2);
    result[4] = meters.count;                       // expect: 8
    result[5] = (int)(Channel.Blue | Channel.Red);  // expect: 5
    let numbers = int[3](1, 2, 3);
    result[6] = total(numbers);                     // expect: 6
}

int lengthOf(Point point) { return point.x + point.y; }

int total(int values[]) {
    int sum = 0;
    for (int i = 0; i < values.getCount(); i++)
        sum += values[i];
    return sum;
}

struct Derived : Base {
    int own = 2;
    __init() { own += base; }
}
struct Base {
    int base;
    __init() { base = 10; }
}
struct Settings { int width = 1; int height = 5; }
struct Point { int x, y; }
struct Meters {
    int count;
    __implicit_conversion(100) __init(int given) { count = given; }
}
Meters operator+(Meters left, Meters right) { return Meters(left.count + right.count); }
[Flags] enum Channel { Red, Green, Blue }
