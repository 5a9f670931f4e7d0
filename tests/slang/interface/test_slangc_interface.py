"""slangc's flags, and the reflection of parameters that hold resources."""

import json

from harness.command_test import CommandTest

BLOCKS = """
[__AttributeUsage(_AttributeTargets.Var)] struct RangeAttribute { int least; float most; string unit; };
struct Inner { [Range(-1, 2.5, "m\\"")] float2 offset; Texture2D image; };
struct Outer { float3 colour; Sampler2D maps[2]; ConstantBuffer<Inner> near; ParameterBlock<Inner> far; };
ParameterBlock<Outer> outer;
uniform float loose;
[[vk::binding(3, 2)]] RWStructuredBuffer<float4> result;
uniform Inner several[2];
[shader("compute")] void main() { result[0] = outer.far.image[int2(outer.near.offset)]; }
"""

KERNEL = """
enum Mode { FAST, SLOW };
RWStructuredBuffer<int> result;
[shader("compute")] void main() { result[0] = VALUE; }
"""


def places(variable):
    bindings = variable.get("bindings") or [variable["binding"]]
    return {each["kind"]: each.get("index", each.get("offset")) for each in bindings}


class Interface(CommandTest):
    def reflect(self, *flags):
        self.write("blocks.slang", BLOCKS)
        self.assert_exits(self.refract("blocks.slang", *flags, "-o", "code", "-reflection-json", "out.json"), 0)
        return json.loads((self.folder / "out.json").read_text())["parameters"]

    def test_blocks_take_the_first_run_of_free_sets(self):
        outer, loose, result, several = self.reflect("-target", "spirv")
        self.assertEqual(outer["binding"], {"kind": "subElementRegisterSpace", "index": 3, "count": 2})
        self.assertEqual(
            [places(field) for field in outer["type"]["elementType"]["fields"]],
            [{"uniform": 0}, {"descriptorTableSlot": 1}, {"descriptorTableSlot": 2}, {"subElementRegisterSpace": 1}],
        )
        self.assertEqual((places(loose), result["binding"]["space"]), ({"uniform": 0}, 2))
        self.assertEqual(places(several), {"uniform": 16, "descriptorTableSlot": 1})

    def test_a_combined_sampler_has_two_registers(self):
        maps = self.reflect("-target", "hlsl")[0]["type"]["elementType"]["fields"][1]
        self.assertEqual(places(maps), {"shaderResource": 0, "samplerState": 0})

    def test_user_attributes(self):
        offset = self.reflect("-target", "spirv")[3]["type"]["elementType"]["fields"][0]
        self.assertEqual(offset["userAttribs"], [{"name": "Range", "arguments": [-1, 2.5, 'm"']}])

    def compile(self, *flags, status=0):
        self.write("kernel.txt", KERNEL)
        self.assert_exits(self.refract("kernel.txt", "-lang", "slang", "-target", "spirv", *flags), status)

    def test_embedding_has_the_same_words(self):
        self.compile("-DVALUE=1", "-profile", "spirv_1_4+spvGroupNonUniform", "-g2", "-o", "code")
        self.compile("-DVALUE=1", "-capability", "spirv_1_4", "-o", "code")
        self.compile(
            "-DVALUE=1", "-profile", "spirv_1_4", "-source-embed-style", "text", "-source-embed-name", "k", "-o", "code"
        )
        code, header = (self.folder / "code").read_bytes(), (self.folder / "code.h").read_text()
        words = [int(word, 16) for word in header.split("{")[1].split("}")[0].split(",")[:-1]]
        self.assertEqual(b"".join(word.to_bytes(4, "little") for word in words), code)
        self.assertEqual(words[1], 0x10400)
        self.assertIn(f"k_sizeInBytes = {len(code)};", header)

    def test_unscoped_enums(self):
        self.compile("-DVALUE=SLOW", "-no-codegen", status=1)
        self.compile("-DVALUE=SLOW", "-no-codegen", "-unscoped-enum")

    def test_warnings_by_number(self):
        flags = ("-DVALUE=int2(1,2)", "-no-codegen", "-warnings-as-errors", "all")
        self.compile(*flags, status=1)
        self.compile(*flags, "-warnings-disable", "39001,30081")
