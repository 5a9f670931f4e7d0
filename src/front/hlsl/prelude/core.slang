// Slang's standard types that are not built into the checker.

typealias Array<T, let N : int> = T[N];

// What T[0] means.
struct __EmptyArray<T> {
    __subscript(int index) -> T { get { return {}; } set {} }
}

// `_` stands for the fields _0, _1 and so on.
struct Tuple<each T> { expand each T _; }

Tuple<T> makeTuple<each T>(expand each T elements) { return {elements}; }
Tuple<T, U> concat<each T, each U>(Tuple<T> left, Tuple<U> right) { return {expand each left, expand each right}; }

struct __none_t {}
static const __none_t none = {};

struct Optional<T> {
    T value;
    bool hasValue;

    __implicit_conversion(150) __init(T given) { value = given; hasValue = true; }
    __implicit_conversion(150) __init(__none_t nothing) {}
    __implicit_conversion(150) __init<U>(Optional<U> other) where T(U) implicit {
        if (other.hasValue) { value = other.value; hasValue = true; }
    }
    __init() { this = none; }
}

bool operator==<T>(Optional<T> left, __none_t right) { return !left.hasValue; }
bool operator!=<T>(Optional<T> left, __none_t right) { return left.hasValue; }
bool operator==<T>(__none_t left, Optional<T> right) { return !right.hasValue; }
bool operator!=<T>(__none_t left, Optional<T> right) { return right.hasValue; }

typealias __Either<let isFirst : bool, First, Second> = __packBranch(__Count<isFirst>.Elements, Second, First);
struct __Count<let isOne : bool> {}
extension __Count<true> { typealias Elements = Tuple<int>; }
extension __Count<false> { typealias Elements = Tuple<>; }

struct Conditional<T, let hasValue : bool> {
    __Either<hasValue, T, __none_t> storage;

    __implicit_conversion(150) __init(T given) { set(given); }
    Optional<T> get() { return storage; }
    [mutating] void set(T given) { if (hasValue) storage = given; }
}

extension<T> Optional<T> {
    __implicit_conversion(150) __init<let has : bool>(Conditional<T, has> other) { this = other.get(); }
}

interface IMutatingFunc<Result, each Parameters> {
    [mutating] Result operator()(expand each Parameters arguments);
}

interface IFunc<Result, each Parameters> : IMutatingFunc<Result, Parameters> {
    Result operator()(expand each Parameters arguments);
}

interface IDefaultInitializable { __init(); }
interface __EnumType { associatedtype __Tag; }

interface IArray<T> {
    int getCount();
    __subscript(int index) -> T { get; }
}

interface IRWArray<T> : IArray<T> {
    __subscript(int index) -> T { get; set; }
}

extension<T, let N : int> T[N] : IRWArray<T> { static int getCount() { return N; } }
extension<T, let N : int> vector<T, N> : IRWArray<T> { static int getCount() { return N; } }
extension<T, let R : int, let C : int> matrix<T, R, C> : IRWArray<vector<T, C>> { static int getCount() { return R; } }

extension<T> StructuredBuffer<T> : IArray<T> {
    int getCount() { uint count, stride; this.GetDimensions(count, stride); return count; }
}

extension<T> RWStructuredBuffer<T> : IRWArray<T> {
    int getCount() { uint count, stride; this.GetDimensions(count, stride); return count; }
}
