interface IContainer {
    associatedtype Element : IArithmetic;
    static const int capacity;
    Element at(int index);
    Element sum() {
        Element total = Element(0);
        for (int i = 0; i < capacity; i++)
            total = total + at(i);
        return total;
    }
}

struct Ramp<T : IArithmetic, let N : int> : IContainer {
    typealias Element = T;
    static const int capacity = N;
    T at(int index) { return T(index); }
}

interface INamed { int name(); }
extension int : INamed { int name() { return this; } }
extension<T : INamed, let N : int> T[N] : INamed { int name() { return this[0].name() + N; } }

C.Element twice<C : IContainer>(C container) { return container.sum() + container.sum(); }
T larger<T : IComparable>(T left, T right) { return left < right ? right : left; }
bool same<T : IComparable>(T left, T right) { return left == right; }
int nameOr<T>(T value, int fallback) where optional T : INamed {
    if (T is INamed)
        return value.name();
    return fallback;
}

// An overload is chosen once, at the definition, where all that is known of T is its constraint.
int which<T : INamed>(T value) { return 1; }
int which(int value) { return 2; }
int ask<T : INamed>(T value) { return which(value); }
struct Box<T> { T item; }
int whichBox<T>(Box<T> box, float2 place) { return 1; }
int whichBox(Box<int> box, float2 place) { return 2; }
int askBox<T>(Box<T> box) { return whichBox(box, float2(0, 0)); }

// A method of a type parameter has the signature of the interface.
interface IScale { float scaled(float value); }
struct Doubler : IScale {
    int scaled(float value) { return int(value * 2); }
    int scaled(int value) { return -1; }
}
float quarter<T : IScale>(T scale) { return scale.scaled(3) / 4; }

RWStructuredBuffer<int> result;

[numthreads(1, 1, 1)]
void main() {
    result[0] = twice(Ramp<int, 4>());              // expect: 12
    result[1] = (int)Ramp<float2, 3>().sum().y;     // expect: 3
    result[2] = (int)(larger(1, 2.5) * 2);          // expect: 5
    int pair[2] = {40, 0};
    result[3] = nameOr(pair, -1);                   // expect: 42
    result[4] = nameOr(1.0, -1);                    // expect: -1
    result[5] = ask(0) * 10 + which(0);             // expect: 12
    result[6] = same(int2(1, 2), int2(1, 3));       // expect: 0
    result[7] = larger(int2(1, 5), int2(2, 3)).y;   // expect: 3
    result[8] = askBox(Box<int>());                 // expect: 1
    float2x2 rows = {1, 2};
    result[9] = (int)(rows[0].y * 10 + rows[1].x);  // expect: 12
    result[10] = (int)(quarter(Doubler()) * 10);    // expect: 15
}
