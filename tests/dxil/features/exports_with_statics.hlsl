// RUN(data): refract -target dxil -T lib_6_6
// RUN(changing): refract -target dxil -T lib_6_6 -DCHANGING
uint first;
static uint next = first + 3;
static RWBuffer<uint> results = ResourceDescriptorHeap[first];

// Data is initialized once, by whichever function comes first. A handle is made in each.
// CHECK(data): @next.{{\d+}} = internal global [1 x i32] {{\[i32 1\]|zeroinitializer}}
// CHECK(data): define i32 @"\01?take
// CHECK(data): br i1
// CHECK(data): add i32 {{%\d+}}, 3
// CHECK(data): @dx.op.createHandleFromHeap
export uint take() { // error(changing): cannot use 'results', an object that changes
#ifdef CHANGING
    results = ResourceDescriptorHeap[next];
#endif
    results[0] = next;
    return next++;
}
