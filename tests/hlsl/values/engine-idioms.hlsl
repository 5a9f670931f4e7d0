// Hexadecimal floats, the characters of a string, and a struct that a parameter is the first to name.
StructuredBuffer<int> indices; // data: 1
RWStructuredBuffer<float> result;

float area(struct Square square);
struct Square { float side; };
float area(struct Square square) { return square.side * square.side; }

[numthreads(1, 1, 1)]
void main() {
    result[0] = 0x1.8p1f + 0x1p-2 + 0XAP+0F;           // expect: 13.25
    result[1] = asuint(0x1.fffffep-1f) == 0x3F7FFFFF;  // expect: 1
    int length = 0;
    while ("four"[length] != "\0"[0])
        length++;
    result[2] = length;                                // expect: 4
    result[3] = "abc"[indices[0]] - 'a';               // expect: 1
    Square square = {3};
    result[4] = area(square);                          // expect: 9
}
