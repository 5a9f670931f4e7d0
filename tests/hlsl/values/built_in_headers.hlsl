#include <type_traits>
#include <vector_utils>
#include <vector_utils>

RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    int4 whole = {1, 2, 3, 4};
    result[0] = hlsl::slice<1, 2>(whole).y;               // expect: 3
    result[1] = hlsl::slice<2>(whole).y;                  // expect: 2
    result[2] = hlsl::is_arithmetic_vector<float3>::value; // expect: 1
    result[3] = hlsl::is_arithmetic_vector<bool3>::value;  // expect: 0
    result[4] = hlsl::is_arithmetic_vector<float>::value;  // expect: 0
    result[5] = hlsl::is_signed<uint>::value;              // expect: 0
}
