// RUN: refract -target spirv
struct Tracer { RayQuery<0> query; int depth; }
ParameterBlock<Tracer> tracer; // error: 'RayQuery' cannot be bound from outside the shader
RWBuffer<int> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { result[0] = tracer.depth; }
