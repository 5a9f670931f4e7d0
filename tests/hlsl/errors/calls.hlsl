// RUN: refract -fsyntax-only
Texture2D picture;
void pick(int a, float b) {} // note: candidate: pick(int, float) // note: candidate: pick(int, float)
void pick(float a, int b) {} // note: candidate: pick(float, int) // note: candidate: pick(float, int)
template <typename T> T negate(T x) { return -x; } // error: the operator '-' does not apply

void main(float x) {
    pick(x, x);        // error: the call 'pick(float, float)' is ambiguous
    pick(picture);     // error: no matching function for the call 'pick(Texture2D<float4>)'
    picture.Append(x); // error: has no method named 'Append'
    cross(x.xx, x.xx); // error: no matching function for the call 'cross(float2, float2)' // note: cross(vector<T, 3>, vector<T, 3>)
    negate(picture);   // note: in the instance of 'negate' that this call needs
}
