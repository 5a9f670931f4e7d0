// RUN: refract -target spirv -entry main -stage compute
interface IShape { int sides(); }
uniform IShape *shape;
uniform float4x4 *transform;
uniform int *numbers;

[numthreads(1, 1, 1)]
void main() {
    int local = 0;
    int *pointer = &local;       // error: only what lies behind a pointer
    float4 *row = &(*transform)[1]; // error: in one piece
    float *other = numbers;      // error: cannot convert from 'int*' to 'float*'
    numbers[0.5] = 1;            // error: a pointer's index is an integer
    shape.sides();               // error: memory at an address holds data of a known size
}
