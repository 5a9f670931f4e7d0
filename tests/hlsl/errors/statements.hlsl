// RUN: refract -fsyntax-only
int partial(int x) {
    if (x)
        return 1;
} // error: 'partial' can reach its end without returning a value

int whole(int x) {
    while (true)
        switch (x) {
        case 0: break;
        default: return 1; break;
        }
}

int main(int x) {
    switch (x) {
    case 1: // note: the earlier case is here
    case 1: // error: duplicate case value
        continue; // error: 'continue' is not inside a loop
    }
    [unroll] if (x) {} // warning: the attribute 'unroll' does not apply here
    return; // error: 'main' must return a value
}
