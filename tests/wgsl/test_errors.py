from harness.command_test import CommandTest

MAIN = "@compute @workgroup_size(1) fn main() { %s }"

# The error is expected where the `$` is.
INVALID = {
    "const a = $007;": "leading zero",
    "$/* /* */": "never closed",
    "const $class = 1;": "the reserved word 'class'",
    "const a = 1 & 2 $| 3;": "mixing '&' and '|' needs parentheses",
    "const a = $1h;": "needs 'enable f16;'",
    "const a: u32 = $-1;": "-1 is out of the range of 'u32'",
    "const a = 0x7fffffffffffffff $+ 1;": "cannot be represented as 'abstract-int'",
    "const a = $sqrt(-1f);": "'sqrt' cannot be represented as 'f32'",
    "const a = b; const b = $a;": "'a' depends on itself through 'b'",
    "const a = vec3f() $+ vec2i();": "'+' does not apply to 'vec3<f32>' and 'vec2<i32>'",
    "const a = $max(1u, 2i);": "no form of 'max' takes (u32, i32)",
    "struct S { @$align(4) v: vec4f }": "at least 16",
    "@group(0) @binding(0) var<uniform> $b: bool;": "cannot hold 'bool'",
    "alias A = $array<array<u32, 65536>, 65536>;": "limit of 4 GiB",
    "fn f(n: i32) -> i32 { return n / $0; }": "division by zero",
    "fn $f(n: i32) -> i32 { if n > 0 { return 1; } }": "without returning a value",
    "fn f() { $loop {} }": "never ends",
    "fn f() { let a = 1; $a = 2; }": "only a variable",
    "fn f() { var v: vec2f; let p = $&v.x; }": "no address",
    "fn f() { loop { $continue; let a = 1; continuing { break if a > 0; } } }": "skips the declaration of 'a'",
    "var<private> g: i32; fn f(p: ptr<private, i32>) { *p = g; } fn h() { f($&g); }": "reaches 'g'",
    "@vertex fn $v() {}": "must return '@builtin(position)'",
    "fn d() { $discard; } " + MAIN % "d();": "the compute shader 'main' cannot use 'discard'",
    "@fragment fn f(@location(0) $n: i32) {}": "@interpolate(flat)",
}


class Errors(CommandTest):
    def check(self, source, *flags):
        self.write("a.wgsl", source)
        return self.refract("a.wgsl", *(flags or ["-fsyntax-only"]))

    def test_each_has_its_position_and_its_words(self):
        for marked, words in INVALID.items():
            with self.subTest(marked):
                finished = self.check(marked.replace("$", ""))
                self.assert_exits(finished, 1, f"a.wgsl:1:{marked.index('$') + 1}: error")
                self.assertIn(words, finished.stderr)

    def test_deep_input_meets_the_limit(self):
        for body in ("_ = " + "(" * 5000, "_ = 1" + " + 1" * 5000 + ";", "{" * 5000, "if true {} else " * 5000):
            with self.subTest(body[:20]):
                self.assert_exits(self.check(MAIN % body), 1, "deeper than the limit")

    def test_long_chains_of_declarations_have_no_limit(self):
        chain = "".join(f"const c{i} = c{i + 1} + 1;\n" for i in range(20000))
        self.assert_exits(self.check(chain + "const c20000 = 0; const_assert c0 == 20000;"), 0)

    def test_overrides_are_checked_once_they_are_set(self):
        source = "override n: u32; var<workgroup> a: array<u32, 8 / n>;" + MAIN % "_ = a[0];"
        self.assert_exits(self.check(source, "-spirv", "-Fo", "a.spv", "-override", "n=2"), 0)
        for flags, words in {
            (): "a size depends on 'n'",
            ("-override", "n=0"): "division by zero",
            ("-override", "n=9"): "no elements",
            ("-override", "n=-1"): "no value for 'n'",
            ("-override", "m=1"): "no override",
        }.items():
            with self.subTest(flags):
                self.assert_exits(self.check(source, "-spirv", "-Fo", "a.spv", *flags), 1, words)

    def test_bounds_checks_can_be_turned_off(self):
        source = "@group(0) @binding(0) var<storage, read_write> a: array<u32>;" + MAIN % "a[a[0]] = 1;"
        self.assertIn("minimum", self.check(source, "-spirv", "-dump-ir").stdout)
        self.assertNotIn("minimum", self.check(source, "-spirv", "-dump-ir", "-fno-bounds-checks").stdout)
