// An output's place is evaluated once; the value goes through a copy and is converted on its way back.
RWStructuredBuffer<int> result;

static int counter;

void halve(inout float x) { x /= 2; }
void split(int2 from, out int2 to) { to = from.yx; }
int peek(inout int x) { x = 50; return counter; }
void swap(inout int a, inout int b) { int kept = a; a = b; b = kept; }

[numthreads(1, 1, 1)]
void main() {
    int values[2] = {7, 9}, index = 0;
    halve(values[index++]);
    result[0] = values[0] * 10 + index; // expect: 31
    int4 v = int4(1, 2, 3, 4);
    split(v.xy, v.wx);
    result[1] = dot(v, int4(1000, 100, 10, 1)); // expect: 1232
    counter = 5;
    result[2] = peek(counter); // expect: 5
    result[3] = counter;       // expect: 50
    swap(values[0], values[1]);
    result[4] = values[0] * 10 + values[1]; // expect: 93
}
