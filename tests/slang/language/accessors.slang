// Properties and subscripts are read, changed and written back, with their operands evaluated once.
struct Packed {
    uint bits;
    property int2 halves {
        get { return int2(bits & 0xFFFF, bits >> 16); }
        set { bits = newValue.x | newValue.y << 16; }
    }
    property uint cleared { set { bits &= ~newValue; } }
}

struct Grid {
    Packed cells[4];
    __subscript(int row, int column) -> Packed {
        get { return cells[row * 2 + column]; }
        set { cells[row * 2 + column] = newValue; }
    }
    __subscript(int index) -> uint { ref { return cells[index].bits; } }
}

void increase(inout int value) { value += 5; }

RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    Grid grid = {};
    int row = 0;
    grid[++row, 1].halves.y += 2;
    increase(grid[1, 1].halves.x);
    result[0] = grid[3];                // expect: 131077
    result[1] = row;                    // expect: 1
    grid[0] = 7;
    grid[0, 0].cleared = 2;
    result[2] = grid[0]++;              // expect: 5
    result[3] = grid.cells[0].bits;     // expect: 6
}
