// RUN: refract -target spirv -entry main -stage compute
interface IShape { int sides(); }
uniform IShape *shape;
uniform float4x4 *transform;
uniform int *numbers;

[numthreads(1, 1, 1)]
void main() {
    int local = 0;
    int *pointer = &local;
    pointer = numbers;           // error: cannot write to this expression
    float *other = numbers;      // error: cannot convert from 'int*' to 'float*'
    numbers[0.5] = 1;            // error: a pointer's index is an integer
    shape.sides();               // error: memory at an address holds data of a known size
}
