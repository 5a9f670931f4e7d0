// RUN: refract -target cuda
uniform RWStructuredBuffer<float>.Handle result;

void store(float value) {
    result[0] = value; // error: heap
}

void shade() {
    store(1); // note: 'store' is used here by 'shade'
}

[shader("compute")]
void main() {
    shade(); // note: 'shade' is used here by the entry point 'main', which is compiled to CUDA
}
