import json

from harness import glsl
from harness.command_test import CommandTest

SOURCE = """
[[vk::push_constant]] struct { float2 shift; } pushed;
float gain;
Texture2D texture : register(t3);
SamplerState samplers[2], unused;
SamplerComparisonState nearer;
float4 main(float2 uv : UV) : SV_Target {
    return texture.Sample(samplers[1], uv + pushed.shift) * texture.SampleCmp(nearer, uv, gain);
}
"""


class Names(CommandTest):
    def test_names_and_pairs_are_those_of_the_text(self):
        self.write("a.hlsl", SOURCE)
        flags = ["-target", "glsl", "-glsl-profile", "es310", "-T", "ps_6_0", "-reflection-json", "a.json"]
        self.assert_exits(self.refract(*flags, "a.hlsl", "-Fo", "a.frag"), 0)
        text = (self.folder / "a.frag").read_text()
        reflection = json.loads((self.folder / "a.json").read_text())
        plain, shadow = reflection["combinedSamplers"]
        self.assertEqual((plain["texture"], plain["sampler"], plain["samplerIndex"]), ("texture", "samplers", 1))
        self.assertEqual((shadow["sampler"], shadow["compares"]), ("nearer", 1))
        self.assertEqual((plain["binding"]["index"], shadow["binding"]["index"]), (3, 0))
        self.assertIn(f"layout(binding = 3) uniform highp sampler2D {plain['symbol']};", text)
        self.assertIn(f"layout(binding = 0) uniform highp sampler2DShadow {shadow['symbol']};", text)
        pushed, gain = reflection["parameters"][:2]
        self.assertIn(f"binding = {pushed['binding']['index']}) uniform {pushed['symbol']} {{", text)
        self.assertIn(f"binding = {gain['bufferBinding']['index']}) uniform {gain['symbol']} {{", text)
        bindings = reflection["entryPoints"][0]["bindings"]
        self.assertEqual([each["name"] for each in bindings if not each["binding"]["used"]], ["unused"])

    def test_functions_may_have_the_names_of_those_of_extensions(self):
        source = """
        float max3(float x, float y, float z) { return max(x, max(y, z)); }
        uint average(uint x, uint y) { return (x + y) / 2; }
        float main(float3 v : V) : SV_Target { return max3(v.x, v.y, v.z) + average(v.x, v.y); }
        """
        self.write("a.hlsl", source)
        self.assert_exits(self.refract("-target", "glsl", "-T", "ps_6_0", "a.hlsl", "-Fo", "a.frag"), 0)
        glsl.validate(self.folder / "a.frag", ["ps_6_0"])

    def test_long_names_are_cut_and_stay_apart(self):
        name = "n" * 2000
        body = f"float {name}a = x * x, {name}b = x + 1; return {name}a * {name}b;"
        self.write("a.hlsl", f"float main(float x : X) : SV_Target {{ {body} }}")
        self.assert_exits(self.refract("-target", "glsl", "-T", "ps_6_0", "a.hlsl", "-Fo", "a.frag"), 0)
        glsl.validate(self.folder / "a.frag", ["ps_6_0"])
