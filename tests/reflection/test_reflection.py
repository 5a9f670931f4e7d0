"""-reflection-json."""

import json
import unittest

from harness import tools
from harness.command_test import CommandTest

KERNEL = """
struct Mixed { bool b; bool2 b2; half3 h3; float3 f3; float2 f2; float4 f4; double3 d3; float3x2 m; float a[3]; };
uniform float loose;
ConstantBuffer<Mixed> settings : register(b2);
StructuredBuffer<float2x3> matrices : register(t1, space2);
uniform int late;
AppendStructuredBuffer<int> queue;
RWByteAddressBuffer bytes;
Texture2DArray<float4> layers[3];
SamplerState unused;
[shader("compute")] [numthreads(4, 2, 1)]
void main(uniform float scale, uint3 id : SV_DispatchThreadID, RWStructuredBuffer<float> result) {
    result[id.x] = scale * loose + settings.f2.x + layers[1].Load(0).x;
}
"""

DRAW = """
struct Varying { float4 position : SV_Position; float2x2 turn : TEXCOORD1; float3 normal : Normal; };
[shader("vertex")] Varying place(uint id : SV_VertexID, float3 at : POSITION) { return (Varying)at.x; }
[shader("pixel")] float4 paint(Varying given) : SV_Target1 { return given.position; }
"""


def spans(variables):
    return {
        each["name"]: (each["binding"]["offset"], each["binding"]["size"]) for each in variables if "binding" in each
    }


def by_name(variables, key):
    return {each["name"]: each.get(key) for each in variables}


class Reflection(CommandTest):
    def reflect(self, source, *flags, name="shader.slang"):
        self.write(name, source)
        self.assert_exits(self.refract(name, *flags, "-o", "code", "-reflection-json", "out.json"), 0)
        return json.loads((self.folder / "out.json").read_text())

    def test_host_abi(self):
        for target, symbol in (("cuda", "main_0"), ("c", "dispatch_main")):
            root = self.reflect(KERNEL, "-target", target, "-enable-16bit-types")
            (entry,) = root["entryPoints"]
            wanted = [(0, 4), (8, 8), (16, 16), (32, 4), (40, 32), (72, 16), (88, 24), (112, 8)]
            self.assertEqual(list(spans(root["parameters"]).values()), wanted)
            wanted = [(0, 1), (2, 2), (4, 8), (12, 12), (24, 8), (32, 16), (48, 24), (72, 24), (96, 12)]
            self.assertEqual(list(spans(root["parameters"][1]["type"]["elementType"]["fields"]).values()), wanted)
            self.assertEqual([each["name"] for each in entry["parameters"]], ["scale", "id", "result"])
            self.assertEqual(spans(entry["parameters"]), {"scale": (0, 4), "result": (8, 16)})
            self.assertEqual((entry["symbol"], entry["threadGroupSize"]), (symbol, [4, 2, 1]))

    def test_slangc_agrees_on_cuda(self):
        try:
            slangc = tools.outside("slangc")
        except tools.Failure as failure:
            raise unittest.SkipTest(str(failure)) from None
        ours = self.reflect(KERNEL, "-target", "cuda", "-enable-16bit-types")
        tools.succeed(
            [slangc, "shader.slang", "-target", "cuda", "-o", "theirs.cu", "-reflection-json", "theirs.json"],
            self.folder,
        )
        self.assert_holds(ours, json.loads((self.folder / "theirs.json").read_text()), "")

    def assert_holds(self, ours, theirs, path):
        """Everything that slangc says, Refract says too."""
        if isinstance(theirs, dict):
            for key, value in theirs.items():
                if value != [] and key != "bindlessSpaceIndex":
                    self.assertIn(key, ours, path)
                    self.assert_holds(ours[key], value, f"{path}.{key}")
        elif isinstance(theirs, list):
            self.assertEqual(len(ours), len(theirs), path)
            for index, value in enumerate(theirs):
                self.assert_holds(ours[index], value, f"{path}[{index}]")
        else:
            self.assertEqual(ours, theirs, path)

    def test_a_layout_flag_makes_a_buffer_of_loose_uniforms(self):
        root = self.reflect(KERNEL, "-target", "c", "-fvk-use-dx-layout")
        late = root["parameters"][3]
        self.assertEqual(
            (late["binding"]["offset"], late["bufferBinding"]["offset"], late["bufferBinding"]["size"]), (4, 0, 8)
        )
        self.assertEqual(spans(root["parameters"][1]["type"]["elementType"]["fields"])["f3"], (32, 12))

    def test_descriptors_and_use(self):
        root = self.reflect(KERNEL, "-target", "spirv")
        slot = {"kind": "descriptorTableSlot"}
        self.assertEqual(by_name(root["parameters"], "binding")["matrices"], {**slot, "space": 2, "index": 1})
        self.assertEqual(by_name(root["parameters"], "bufferBinding")["late"], {**slot, "index": 0})
        self.assertEqual(by_name(root["parameters"], "counterBinding")["queue"], {**slot, "index": 3})
        used = [each["name"] for each in root["entryPoints"][0]["bindings"] if each["binding"]["used"]]
        self.assertEqual(used, ["loose", "settings", "late", "layers"])

    def test_registers_are_the_same_on_every_target(self):
        source = """Buffer<int> idle; Buffer<int> pair[2]; Buffer<int> stated : register(t1); Buffer<int> one;
            RWBuffer<int> rest[] : register(u2, space3);
            [numthreads(1, 1, 1)] void main() { rest[0][0] = pair[1][0] + stated[0] + one[0]; }"""
        read = {"kind": "shaderResource"}
        wanted = {
            "idle": None,
            "pair": {**read, "index": 2, "count": 2},
            "stated": {**read, "index": 1},
            "one": {**read, "index": 0},
            "rest": {"kind": "unorderedAccess", "space": 3, "index": 2, "count": "unbounded"},
        }
        for target in ("spirv", "dxil", "cuda", "c"):
            with self.subTest(target):
                parameters = self.reflect(source, "-T", "cs_6_0", "-target", target, name="shader.hlsl")["parameters"]
                self.assertEqual(by_name(parameters, "register"), wanted)
                self.assertEqual(by_name(parameters, "binding") == wanted, target == "dxil")

    def test_symbol_follows_a_renamed_entry_point(self):
        for flags, symbol in (([], "main"), (["-fvk-use-entrypoint-name"], "paint")):
            (entry,) = self.reflect(DRAW, "-target", "spirv", "-entry", "paint", *flags)["entryPoints"]
            self.assertEqual((entry["name"], entry["symbol"]), ("paint", symbol))

    def test_varyings(self):
        vertex, pixel = self.reflect(DRAW, "-target", "spirv")["entryPoints"]
        self.assertEqual(
            by_name(vertex["parameters"], "binding"), {"id": None, "at": {"kind": "varyingInput", "index": 0}}
        )
        self.assertEqual(vertex["result"]["binding"], {"kind": "varyingOutput", "index": 0, "count": 3})
        fields = pixel["parameters"][0]["type"]["fields"]
        self.assertEqual(list(by_name(fields, "semanticName").values()), ["SV_POSITION", "TEXCOORD", "NORMAL"])
        self.assertEqual(fields[2]["binding"]["index"], 2)
        self.assertEqual((pixel["stage"], pixel["result"]["semanticIndex"]), ("fragment", 1))

    def test_nothing_is_written_without_code(self):
        self.write("wrong.hlsl", "void main() { oops; }")
        flags = ["wrong.hlsl", "-T", "ps_6_0", "-spirv", "-reflection-json", "out.json"]
        self.assert_exits(self.refract(*flags), 1, "oops")
        self.assert_exits(self.refract(*flags, "-P"), 1, "conflicts with '-P'")
        self.assert_exits(self.refract(*flags, "-o", "out.json"), 1, "both the code and the reflection")
        self.assertFalse((self.folder / "out.json").exists())
