// RUN: refract -target hlsl
// CHECK: double(float({{.*}}) % float({{.*}}))
RWStructuredBuffer<double> numbers;

[shader("compute")]
void main() {
    numbers[0] %= numbers[1];
}
