"""The devices that run C and CUDA."""

import ctypes.util
import json

from harness import tools
from harness.command_test import CommandTest

DEVICES = {"cpu": ("c", "c"), "cuda-host": ("cuda", "cu")}

SHADER = """
int bias;
StructuredBuffer<int> parts[] : register(t4, space2);
RWBuffer<half2> pairs : register(u3);
AppendStructuredBuffer<int> queue : register(u1);
Texture2D<float> unused;
[numthreads(1, 1, 1)]
void main(uniform int scale) {
    queue.Append(parts[1][0] * scale + bias);
    queue.Append(pairs[0].y);
    pairs[0] = half2(1, 2);
}
"""

PIPELINE = """
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: A, Format: Int32, Data: [100]}
  - {Name: B, Format: Int32, ArraySize: 2, Data: [[5], [6]]}
  - {Name: C, Format: Float16, Channels: 2, Data: [0, 0x4200]}
  - {Name: D, Format: Int32, FillSize: 8}
DescriptorSets:
  - Resources:
      - {Name: A, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: B, Kind: StructuredBuffer, DirectXBinding: {Register: 4, Space: 2}}
      - {Name: C, Kind: RWBuffer, DirectXBinding: {Register: 3, Space: 0}}
      - {Name: D, Kind: RWStructuredBuffer, HasCounter: true, DirectXBinding: {Register: 1, Space: 0}}
PushConstants: [{Stage: Compute, Values: [{Format: Int32, Offset: 0, Data: [7]}]}]
"""


class Devices(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("shader.hlsl", SHADER)
        self.write("pipeline.yaml", PIPELINE)

    def run_on(self, device, *arguments):
        return tools.run_natively(device, ["pipeline.yaml", *arguments], self.folder)

    def compile(self, target, name):
        flags = ["-T", "cs_6_0", "-target", target, "-o", name, "-reflection-json", f"{name}.json"]
        self.assert_exits(self.refract("shader.hlsl", *flags), 0)

    def test_compiled_code_is_bound_by_registers_whatever_its_name(self):
        for device, (target, extension) in DEVICES.items():
            with self.subTest(device):
                name = f"./@a b;$(touch made)'\".{extension}"
                self.compile(target, name)
                finished = self.run_on(device, name, "--print", "D", "--print", "C")
                self.assert_exits(finished, 0, "D: [142, 3]\nC: [1, 2]\n")
                self.assertFalse((self.folder / "made").exists())

    def test_mistakes_in_the_pipeline_are_named(self):
        cases = [
            ("Space: 2", "Space: 1", "uses 'parts', but the pipeline has nothing at register t4 of space 2"),
            ("Kind: RWBuffer", "Kind: RWByteAddressBuffer", "does not suit the shader's 'pairs'"),
            (
                "Entry: main",
                "Entry: main, SpecializationConstants: [{ConstantID: 0, Type: Int32, Value: 1}]",
                "lacks specialization",
            ),
        ]
        for old, new, message in cases:
            with self.subTest(new):
                self.write("pipeline.yaml", PIPELINE.replace(old, new))
                self.assert_exits(self.run_on("cpu", "shader.hlsl"), 2, message)

    def test_mistakes_on_the_command_line_are_named(self):
        self.write("alone.c", "")
        self.assert_exits(self.run_on("tpu", "shader.hlsl"), 2, "unknown device 'tpu'")
        self.assert_exits(self.run_on("cpu", "alone.c"), 2, "cannot read 'alone.c.json'")
        self.assert_exits(self.run_on("cuda-host", "alone.c"), 2, "code for another device")

    def test_damaged_reflection_is_refused(self):
        self.compile("cuda", "shader.cu")
        good = (self.folder / "shader.cu.json").read_text()
        damages = [
            (lambda root: root["entryPoints"][0].update(symbol="a); b("), "is not an identifier"),
            (lambda root: root["parameters"][1]["binding"].update(offset=65535), "lacks room"),
            (
                lambda root: root["parameters"][1]["binding"].update(kind="descriptorTableSlot"),
                "not of a compute shader in C or CUDA",
            ),
        ]
        for damage, message in damages:
            with self.subTest(message):
                root = json.loads(good)
                damage(root)
                self.write("shader.cu.json", json.dumps(root))
                self.assert_exits(self.run_on("cuda-host", "shader.cu"), 2, message)

    def test_wrong_cuda_code_is_reported(self):
        self.compile("cuda", "shader.cu")
        kernel = 'extern "C" __global__ void main_0(int) {{ {} }}'
        cases = {
            "__syncwarp(2);": "lane 0 is not in the mask",
            "__trap();": "the shader faulted",
            "?": "did not compile",
        }
        for body, message in cases.items():
            with self.subTest(body):
                self.write("shader.cu", kernel.format(body))
                self.assert_exits(self.run_on("cuda-host", "shader.cu"), 2, message)

    def test_cuda_runs_or_says_that_there_is_no_driver(self):
        finished = self.run_on("cuda", "shader.hlsl", "--print", "D")
        if "no CUDA device" in finished.stderr or not ctypes.util.find_library("cuda"):
            self.assert_exits(finished, 2, "error: no CUDA device: ")
        else:
            self.assert_exits(finished, 0, "D: [142, 3]")
