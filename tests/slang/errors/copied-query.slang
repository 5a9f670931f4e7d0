// RUN: refract -target glsl -entry main -stage compute
interface IShape { int size(); }
struct Plain : IShape { int size() { return 1; } }
struct Traced : IShape { RayQuery<0> query; int size() { return 2; } }
RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    IShape shape = Plain(); // error: GLSL cannot copy a ray query
    Traced traced;
    if (result[0] > 0)
        shape = traced;
    result[1] = shape.size();
}
