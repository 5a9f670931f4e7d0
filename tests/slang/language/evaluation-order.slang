// The left side of an assignment is evaluated before the right, and arguments from left to right.
struct Row {
    int cells[4];
    __subscript(int index) -> int {
        get { return cells[index]; }
        set { cells[index] = newValue; }
    }
}

struct Point {
    int2 stored;
    property position : int2 {
        get { return stored; }
        set { stored = newValue; }
    }
}

int digits(int first, int second) { return first * 10 + second; }

StructuredBuffer<int> given; // data: 0
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    int i = given[0];
    result[i++] = i + 4; // expect: 5
    int cells[4] = {};
    cells[i] += ++i;
    result[1] = cells[1]; // expect: 2
    Row row = {};
    row[i++] = i;
    result[2] = row[2];           // expect: 3
    result[3] = digits(i++, i++); // expect: 34
    Point point = {};
    point.position.x = point.position.y = i;
    result[4] = digits(point.stored.x, point.stored.y); // expect: 55
}
