@group(0) @binding(0) var<storage> count: i32; // data: 5
@group(0) @binding(1) var<storage, read_write> result: array<i32>;

var<private> calls: i32;

fn noted(value: bool) -> bool {
    calls++;
    return value;
}

fn sum_of_odd() -> i32 {
    var sum = 0;
    var i = 0;
    loop {
        let next = i + 1;
        var fresh: i32;
        fresh += i;
        if i % 2 == 0 { continue; }
        sum += fresh;
        continuing {
            i = next;
            break if i > count;
        }
    }
    return sum;
}

fn classify(n: i32) -> i32 {
    switch n {
        case 1, 2: { return 10; }
        case 3, default { break; }
    }
    return 20;
}

fn swap_ends(v: ptr<function, vec3i>) {
    v.xz = v.zx;
}

@compute @workgroup_size(1)
fn main() {
    result[0] = sum_of_odd();                      // expect: 9
    result[1] = classify(2) + classify(count);     // expect: 30
    _ = (noted(false) && noted(true)) || (noted(true) || noted(true));
    result[2] = calls;                             // expect: 2
    var v = vec3(1, 2, 3);
    swap_ends(&v);
    v.zy[count - 4] *= 4;
    result[3] = dot(v, vec3(100, 10, 1));          // expect: 381
    var total = 0;
    for (var i = 0; i < count; i++) {
        while total < 3 * i { total += 2; }
    }
    result[4] = total;                             // expect: 12
    let größe = late;
    result[5] = größe;                             // expect: 42
}

const late = 42;
