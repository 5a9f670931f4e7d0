// RUN: refract -fsyntax-only
int partial(int x) { // warning: 'partial' can reach its end without returning a value
    if (x)
        return 1;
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
