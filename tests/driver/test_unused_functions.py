"""-fskip-unused-functions leaves out what the entry point cannot reach, and nothing else."""

from harness.command_test import CommandTest

FLAG = "-fskip-unused-functions"
BROKEN = """
float undeclared() { return nothing; }
[noinline] float4 unparsed(float x : X) : SV_Target { x = = 1; return undeclared(); }
template <typename T> T generic(T x) { not even close }
namespace space { struct Tool { void method() const { this is wrong } }; }
float prototyped(float x);
float prototyped(float x) { return prototyped(missing); }
"""
SOUND = """
RWBuffer<float> result : register(u0);
cbuffer Settings : register(b0) { float scale; };
float from_initializer() { return scale; }
float from_default() { return 3; }
float from_operator(float x) { return x + 1; }
float later(float x);
static const float table[2] = {from_initializer(), 2};
struct Number {
    float value;
    Number operator+(Number other) { other.value += from_operator(value); return other; }
    float operator()(float x) { return x * value; }
    float twice();
};
float Number::twice() { return 2 * value; }
namespace math { template <int N = 2> float times(float x = from_default()) { return N * x; } }
template <typename T> T pick(T x) { return x; }
template <> int pick<int>(int x) { return 7; }
[numthreads(1, 1, 1)] void run() {
    Number n = {table[1]};
    Number sum = n + n;
    result[0] = sum.twice() + n(math::times<4>()) + later(table[0]) + pick(int(scale));
}
float later(float x) { return x * x; }
"""
HULL = """
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Factors find_factors() { return (Factors)1; }
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("find_factors")]
float4 main(InputPatch<float4, 3> patch : P, uint i : SV_OutputControlPointID) : P { return patch[i]; }
"""


class UnusedFunctions(CommandTest):
    def compiled(self, source, *flags):
        self.write("in.hlsl", source)
        self.assert_exits(self.refract("in.hlsl", "-spirv", "-Fo", "out.spv", *flags), 0)
        return (self.folder / "out.spv").read_bytes()

    def test_code_is_the_same(self):
        for source, flags in ((SOUND, ["-T", "cs_6_0", "-E", "run"]), (HULL, ["-T", "hs_6_0"])):
            self.assertEqual(self.compiled(BROKEN + source, FLAG, *flags), self.compiled(source, *flags))

    def test_every_body_is_checked_without_it(self):
        self.write("in.hlsl", BROKEN + SOUND)
        self.assert_exits(self.refract("in.hlsl", "-T", "cs_6_0", "-E", "run"), 1, "'nothing'")

    def test_what_is_reached_is_checked(self):
        self.write("in.hlsl", BROKEN + "float4 main() : SV_Target { return undeclared(); }")
        self.assert_exits(self.refract("in.hlsl", "-T", "ps_6_0", FLAG), 1, "in.hlsl:2:29: error")

    def test_unclosed_body_is_reported(self):
        self.write("in.hlsl", "float4 main() : SV_Target { return 0; }\nvoid unused() { {")
        self.assert_exits(self.refract("in.hlsl", "-T", "ps_6_0", FLAG), 1, "expected '}'")

    def test_library_keeps_its_exports(self):
        self.write("in.hlsl", "export float f() { return nothing; }")
        self.assert_exits(self.refract("in.hlsl", "-T", "lib_6_6", FLAG), 1, "'nothing'")
