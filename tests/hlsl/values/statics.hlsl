// Statics start at zero or run their initializers in order; a local one does so once.
StructuredBuffer<int> input; // data: 3 1
RWStructuredBuffer<int> result;

static int zeroed;
static int tickets = 10;
int take() { return tickets++; }
static int unused = take();
static int scaled = take() * input[0];
static const int2 table[] = {1, 2, 3, 4};
static const int size = max(table[1].y, 2) - 2;

int count(int start) {
    static int next = start;
    return next++;
}

[numthreads(1, 1, 1)]
void main() {
    result[0] = zeroed; // expect: 0
    result[1] = scaled; // expect: 33
    count(input[0]);
    result[2] = count(100); // expect: 4
    int sized[size] = {5, 6};
    result[3] = sized[input[1]] + table[input[1]].x; // expect: 9
}
