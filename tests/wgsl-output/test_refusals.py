"""What WGSL cannot express is an error on the line that asks for it."""

from harness.command_test import CommandTest

COMPUTE = "RWStructuredBuffer<float> o; {}\n[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {{\n{}\n}}"
PIXEL = "SamplerState s; {}\nfloat4 main(float2 uv : UV) : SV_Target {{\nreturn {};\n}}"
CASES = [
    ("cs", "", "o[i] = double(o[i]) * double(o[0]);", "64-bit floats"),
    ("cs", "", "o[i] = uint64_t(i) << 40;", "64-bit integers"),
    ("cs", "", "if (i) return; GroupMemoryBarrierWithGroupSync(); o[0] = 1;", "barrier in control flow"),
    ("cs", "", "while (o[i]) GroupMemoryBarrierWithGroupSync();", "barrier in control flow"),
    ("cs", "", "o[i] = ddx(o[i]);", "derivatives outside fragment shaders"),
    ("cs", "", 'printf("%u", i);', "printf"),
    ("cs", "Buffer<float> b;", "o[i] = b[i];", "typed buffers"),
    ("cs", "Texture2D<float> t[2];", "o[i] = t[i][uint2(0, 0)];", "arrays of resources"),
    ("cs", "RWTexture2D<uint> t;", "InterlockedAdd(t[uint2(0, 0)], i);", "atomic operations on textures"),
    ("cs", "globallycoherent RWByteAddressBuffer b;", "b.Store(0, i);", "globally coherent"),
    ("cs", "Texture2D<float> t;", "uint k; t.Load(0, 0, k); o[i] = CheckAccessFullyMapped(k);", "sparse textures"),
    ("ps", "Texture2D t;", "t.CalculateLevelOfDetail(s, uv)", "query for the level of detail"),
    ("ps", "Texture2D t;", "t.Sample(s, uv, 0, 1.0)", "clamp on the level of detail"),
    ("ps", "Texture1DArray t;", "t.Sample(s, uv)", "1D textures with layers"),
    ("ps", "Texture2D t; SamplerComparisonState c;", "t.SampleCmpLevel(c, uv, 0.5, 1)", "comparing at a level"),
    ("ps", "", "IsHelperLane()", "'HelperInvocation' input to a fragment shader"),
]


class Refusals(CommandTest):
    def refuse(self, profile, source):
        self.write("shader.hlsl", source)
        finished = self.refract("-target", "wgsl", "-T", f"{profile}_6_8", "shader.hlsl", "-Fo", "shader.wgsl")
        self.assert_exits(finished, 1)
        self.assertFalse((self.folder / "shader.wgsl").exists())
        return finished.stderr

    def test_each_names_its_feature_and_its_line(self):
        for profile, declarations, code, feature in CASES:
            with self.subTest(code):
                message = self.refuse(profile, (COMPUTE if profile == "cs" else PIXEL).format(declarations, code))
                self.assertRegex(message, rf"shader.hlsl:3:\d+: error: WGSL has no {feature}")

    def test_stage_is_named(self):
        source = """struct V { float4 p : SV_Position; };
            [maxvertexcount(1)] void main(point V v[1], inout PointStream<V> s) {}"""
        self.assertIn("WGSL has no geometry shaders", self.refuse("gs", source))

    def test_second_blend_source_needs_a_first(self):
        source = "void main([[vk::location(0), vk::index(1)]] out float4 b : SV_Target1{}) {{ b = 1; {} }}"
        self.assertIn("WGSL has no dual-source blending", self.refuse("ps", source.format("", "")))
        self.write("pair.hlsl", source.format(", [[vk::location(0)]] out float4 a : SV_Target0", "a = 0;"))
        self.assert_exits(self.refract("-target", "wgsl", "-T", "ps_6_0", "pair.hlsl", "-Fo", "pair.wgsl"), 0)
        self.assert_exits(self.refract("-fsyntax-only", "pair.wgsl"), 0)

    def test_resources_of_one_class_cannot_share_a_binding(self):
        source = PIXEL.format("Texture2D a : register(t1), b : register(t1);", "a.Sample(s, uv) + b.Sample(s, uv)")
        self.assertIn("'a' and 'b' are both at 1 in group 0", self.refuse("ps", source))
