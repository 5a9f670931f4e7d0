// RUN: refract -ast-dump
// What a name was declared as decides between a cast and a subtraction.
// CHECK: function {{<\d+:\d+>}} 'main'
// CHECK: cast
// CHECK-NEXT: name {{<\d+:\d+>}} 'Size'
// CHECK-NEXT: prefix {{<\d+:\d+>}} -
// CHECK: binary {{<\d+:\d+>}} -
// CHECK-NEXT: name {{<\d+:\d+>}} 'Size'
// CHECK-NEXT: literal {{<\d+:\d+>}} float 0.25
typedef float Size;
float main() {
    float other = (Size) - 1, Size = other;
    return (Size) - 0.25f;
}
