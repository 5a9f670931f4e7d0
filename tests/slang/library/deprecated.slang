// RUN: refract -fsyntax-only
RWStructuredBuffer<int> result;

[deprecated("use two()")] int one() { return 1; }
[allow("capabilityChecks")] int two() { return 2; }

[shader("compute")]
void main() {
    result[0] = one() + two(); // warning: 'one' is deprecated: use two()
}
