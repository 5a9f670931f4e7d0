template <typename T> struct Pair {
    T first, second;
    T sum() { return first + second; }
};

template <typename T> T largest(T left, T right) { return left < right ? right : left; }
