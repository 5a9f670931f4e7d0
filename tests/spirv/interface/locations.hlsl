// RUN(declared): refract -T vs_6_0 -spirv
// RUN(alpha): refract -T vs_6_0 -spirv -fvk-stage-io-order=alpha
// CHECK(declared): %out_var_ZONE Location 0
// CHECK(alpha): %out_var_ZONE Location 2
// CHECK(declared): %out_var_PAIR3 Location 3
// CHECK(alpha): %out_var_PAIR3 Location 0
// CHECK(declared): %out_var_PAIR4 Location 4
// CHECK: %out_var_PAIR4 Flat
// CHECK-NOT: %in_var_UNUSED
// CHECK(declared): %in_var_USED Location 1
struct Pair {
    float first;
    bool second;
};
void main(float unused : UNUSED, float used : USED, out float3x2 zone : ZONE, out Pair pair : PAIR3) {
    zone = used;
    pair = (Pair)1;
}
