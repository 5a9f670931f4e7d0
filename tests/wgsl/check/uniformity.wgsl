// RUN: refract -fsyntax-only
enable subgroups;
var<private> differs: bool;

fn wait_if(condition: bool) {
    if condition { workgroupBarrier(); } // error: 'workgroupBarrier' needs uniformity
}

fn spoil(p: ptr<function, bool>) { *p = differs; }

fn through_calls() {
    var flag = true;
    wait_if(flag);
    spoil(&flag);
    wait_if(flag); // note: through this call
}

fn overwritten() {
    var flag = differs;
    flag = true;
    if flag { storageBarrier(); }
}

fn later_iterations() {
    loop {
        storageBarrier(); // error: 'storageBarrier' needs uniformity
        if differs { break; }
    }
    textureBarrier();
}

fn filtered() {
    @diagnostic(off, derivative_uniformity) if differs { _ = dpdx(1.0); }
    @diagnostic(warning, derivative_uniformity) if differs { _ = dpdy(1.0); } // warning: 'dpdy' needs uniformity
}

fn agreed_in_the_subgroup() {
    if subgroupAny(differs) { _ = subgroupAdd(1); }
    if subgroupElect() { _ = subgroupMax(1); } // error: 'subgroupMax' needs uniformity
}
