"""refract-run, given source in place of SPIR-V."""

from harness import tools
from harness.command_test import CommandTest

PIPELINE = """
Shaders: [{Stage: Compute, Entry: store}]
Buffers: [{Name: Out, Format: Int32, FillSize: 4}]
DescriptorSets: [{Resources: [{Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 0}}]}]
"""


class SourceFiles(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("p.yaml", PIPELINE)
        self.write("code/out.hlsli", "RWStructuredBuffer<int> result;")
        self.write("code/a.hlsl", '#include "out.hlsli"\n[numthreads(1, 1, 1)] void store() { result[0] = VALUE; }')

    def test_flags_reach_the_compiler(self):
        self.assert_exits(self.refract_run("p.yaml", "code/a.hlsl", "--print", "Out", "--", "-DVALUE=42"), 0, "[42]")

    def test_a_compile_error_is_no_mismatch(self):
        self.assert_exits(self.refract_run("p.yaml", "code/a.hlsl"), 2, "code/a.hlsl:2:50: error:")

    def test_one_file_serves_every_stage(self):
        for name in ("raster.hlsl", "ray_tracing.hlsl"):
            source = tools.ROOT / "tests/refract-run" / name
            self.write("p.yaml", source.read_text().partition("/* PIPELINE")[2].partition("*/")[0])
            self.assert_exits(self.refract_run("p.yaml", source), 0)

    def test_the_example_draws_a_picture(self):
        example = tools.ROOT / "examples/mandelbrot"
        self.assert_exits(self.refract_run(f"{example}.yaml", f"{example}.hlsl", "--png", "picture", "a.png"), 0)
        self.assertGreater(len(set((self.folder / "a.png").read_bytes())), 100)
