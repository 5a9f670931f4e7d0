// TARGETS: dxil
// FLAGS: -T cs_6_9
ByteAddressBuffer given;    // data: 1.0 2.0 3.0 4.0 5.0 6.0
RWByteAddressBuffer result; // expect: 2.0 6.0 12.0 20.0 91.0 42.0

[numthreads(1, 1, 1)]
void main() {
    vector<float, 6> values = given.Load<vector<float, 6> >(0), squares = values * values + values;
    squares[(uint)values[3]] = dot(values, values);
    result.Store(0, squares);
}
