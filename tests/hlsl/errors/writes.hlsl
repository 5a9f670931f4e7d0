// RUN: refract -fsyntax-only
float scale;
StructuredBuffer<uint> table;
void fill(out float x) { x = 1; }
void forget(out float x) {} // warning: the output 'x' is never written

void main(float2 pair, uint own) {
    const float fixed = 1;
    fixed = 2;               // error: cannot write to a constant
    scale = 2;               // error: a global that is not static is read-only
    table[0] = 1;            // error: cannot write to this part of a 'StructuredBuffer<uint>'
    pair.xx = pair;          // error: cannot write to this expression
    fill(pair.x + 1);        // error: cannot write to this expression
    InterlockedAdd(own, 1);  // error: an atomic operation needs
}
