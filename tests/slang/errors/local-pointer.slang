// RUN: refract -target spirv -entry main -stage compute
void clear(int *place) { *place = 0; }

[numthreads(1, 1, 1)]
void main() {
    int local = 1;
    clear(&local); // error: this has no address, so a pointer to it can only be followed
}
