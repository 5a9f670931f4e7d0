// Half-typed text, of which the checker sees what the parser could make.
// RUN: refract -fsyntax-only -w
template <typename T> static const int lanes<T> = 1; // error: use of undeclared template 'lanes'

void qualified() {
    float x = 1, vk::store(float y); // error: a function cannot be declared by a qualified name inside another
}

void vk::added() {}                    // error: 'vk' is built in, so nothing can be declared in it
struct Counter { int count; };
struct Other { using Counter::count; };
int countOf(Other other) { return other.count; } // error: 'Counter' is not a base of 'Other'
void heaps() { __decltype(ResourceDescriptorHeap) heap; } // error: 'descriptor heap' is an incomplete type
struct Tracer { RayQuery<0> query; };
Tracer tracer;                         // error: 'RayQuery' cannot be bound from outside the shader
