// FLAGS: -conformance Square:IShape=3 -conformance Box:IShape=7
interface IMeasured { int area(); }
interface IShape : IMeasured {
    property int size { get; set; }
    This grown(int amount);
}

struct Square : IShape {
    int size;
    int area() { return size * size; }
    Square grown(int amount) { return {size + amount}; }
}

struct Box : IShape {
    int width, height;
    property int size { get { return width; } set { width = newValue; } }
    int area() { return width * height; }
    Box grown(int amount) { return {width + amount, height + amount}; }
}

// The type of its parameter is known at each call, so this is no recursion.
int areaOf(IMeasured measured) { return measured.area(); }
struct Twin : IMeasured { int area() { return 2 * areaOf(Square(3)); } }

int grownArea<T : IShape>(T shape) { return shape.grown(1).area(); }
IShape make(int kind) {
    if (kind == 0)
        return Square(2);
    return Box(2, 5);
}

StructuredBuffer<int> kinds; // data: 0 1 7
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    IShape shapes[2] = {make(kinds[0]), make(kinds[1])};
    result[0] = shapes[0].area();                   // expect: 4
    result[1] = grownArea(shapes[1]);               // expect: 18
    shapes[1].size += 1;
    IMeasured measured = shapes[1];
    result[2] = measured.area();                    // expect: 15
    result[3] = (shapes[0] is Square) + 2 * (shapes[0] is Box); // expect: 1
    if (let box = shapes[1] as Box)
        result[4] = box.height;                     // expect: 5
    result[5] = createDynamicObject<IShape>(kinds[2], int2(6, 7)).area(); // expect: 42
    result[6] = areaOf(Twin());                     // expect: 18
}
