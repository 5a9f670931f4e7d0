"""refract-run, given SPIR-V from an assembler, so that none of this depends on the compiler."""

import struct
import zlib

from harness import tools
from harness.command_test import CommandTest

# Stores the specialization constant 0, which is 7 unless it is set, in the second word of the buffer at binding 0.
STORE = """
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpEntryPoint GLCompute %idle "idle"
OpExecutionMode %main LocalSize 1 1 1
OpExecutionMode %idle LocalSize 1 1 1
OpDecorate %value SpecId 0
OpDecorate %block BufferBlock
OpMemberDecorate %block 0 Offset 4
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%int = OpTypeInt 32 1
%zero = OpConstant %int 0
%value = OpSpecConstant %int 7
%block = OpTypeStruct %int
%block_pointer = OpTypePointer Uniform %block
%int_pointer = OpTypePointer Uniform %int
%buffer = OpVariable %block_pointer Uniform
%main = OpFunction %void None %signature
%start = OpLabel
%word = OpAccessChain %int_pointer %buffer %zero
OpStore %word %value
OpReturn
OpFunctionEnd
%idle = OpFunction %void None %signature
%only = OpLabel
OpReturn
OpFunctionEnd
"""

PIPELINE = """\
Shaders: [{Stage: Compute, Entry: main}]
Buffers:
  - {Name: Out, Format: Int32, FillSize: 12, FillValue: -1}
  - {Name: Wanted, Format: Int32, Data: [-1, 7, -1]}
DescriptorSets:
  - Resources: [{Name: Out, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 0}}]
Results:
  - {Result: Stored, Rule: BufferExact, Actual: Out, Expected: Wanted}
"""
IDLE = "Shaders: [{Stage: Compute, Entry: idle}]\n"


class RunnerTest(CommandTest):
    def setUp(self):
        super().setUp()
        source = self.write("store.spvasm", STORE)
        tools.succeed([tools.outside("spirv-as"), "--target-env", "vulkan1.0", source, "-o", "store.spv"], self.folder)

    def run_text(self, pipeline, *options):
        self.write("p.yaml", pipeline)
        return self.refract_run("p.yaml", "store.spv", *options)

    def run_changed(self, old, new):
        self.assertIn(old, PIPELINE)
        return self.run_text(PIPELINE.replace(old, new, 1))


class Results(RunnerTest):
    def compare(self, format_name, actual, expected, rule):
        return self.run_text(
            f"{IDLE}Buffers: [{{Name: A, Format: {format_name}, Data: [{actual}]}},"
            f" {{Name: E, Format: {format_name}, Data: [{expected}]}}]\n"
            f"Results: [{{Result: R, Actual: A, Expected: E, Rule: {rule}}}]"
        )

    def test_right_values_pass(self):
        self.assert_exits(self.run_text(PIPELINE, "--print", "Out"), 0, "Out: [-1, 7, -1]\n")

    def test_the_first_wrong_element_is_named(self):
        finished = self.run_changed("[-1, 7, -1]", "[-1, 8, 0]")
        self.assert_exits(finished, 1, "p.yaml:8:5: mismatch in 'Stored': Out[1] is 7, expected 8 (2 of 3 wrong)")

    def test_sizes_must_agree(self):
        self.assert_exits(self.run_changed("[-1, 7, -1]", "[-1, 7]"), 1, "Out has 12 bytes, expected 8")

    def test_an_element_is_placed_in_its_structure_or_image(self):
        for keys, place in [
            ("Stride: 8", "A[3] (structure 1, byte 4) is 0x00000000, expected 0x00000005"),
            ("Channels: 2, OutputProps: {Width: 1, Height: 2}", "A[3] (x 0, y 1, channel 1) is"),
        ]:
            self.assert_exits(self.compare(f"Hex32, {keys}", "0, 0, 0, 0", "0, 0, 0, 5", "BufferExact"), 1, place)

    def test_a_specialization_constant_reaches_the_shader(self):
        constants = "Entry: main, SpecializationConstants: [{ConstantID: 0, Type: Int32, Value: -40}]"
        self.assert_exits(self.run_changed("Entry: main", constants), 1, "Out[1] is -40, expected 7")

    def test_float_rules(self):
        for format_name, actual, expected, rule, status in [
            ("Float32", "0.0", "-0.0", "BufferExact", 1),
            ("Float32", "0.0, nan, inf", "-0.0, -nan, inf", "BufferFloatULP, ULPT: 0", 0),
            ("Float32", "nan", "1", "BufferFloatEpsilon, Epsilon: 1e30", 1),
            ("Float32", "0x1.000004p0", "1", "BufferFloatULP, ULPT: 2", 0),
            ("Float32", "0x1.000004p0", "1", "BufferFloatULP, ULPT: 1", 1),
            ("Float32", "-1", "1", "BufferFloatULP, ULPT: 1000", 1),
            ("Float32", "0", "1e-40", "BufferFloatULP, ULPT: 0", 0),
            ("Float32", "0", "-1e-40", "BufferFloatULP, ULPT: 0", 1),
            ("Float32", "0", "1e-40", "BufferFloatULP, ULPT: 0, DenormMode: Preserve", 1),
            ("Float64", "1e-9", "0", "BufferFloatULP, ULPT: 1, ZeroTolerance: 1e-8", 0),
            ("Float64", "1.25", "1", "BufferFloatEpsilon, Epsilon: 0.26", 0),
            ("Float64", "1.25", "1", "BufferFloatEpsilon, Epsilon: 0.25", 1),
            ("Float16", "0x3C01, 0x8001", "0x3C00, 0", "BufferFloatULP, ULPT: 1", 0),
            ("Float16", "0", "1", "BufferFloatULP, ULPT: 0", 1),
        ]:
            with self.subTest(actual=actual, expected=expected, rule=rule):
                self.assert_exits(self.compare(format_name, actual, expected, rule), status)


class BadInput(RunnerTest):
    def test_mistakes_in_the_file_have_a_place(self):
        for old, new, message in [
            ("FillSize", "Fillsize", "p.yaml:3:32: error: unknown key 'Fillsize'; 'Buffers' takes: Name Format"),
            ("Results:", "Buffers: []\nResults:", "p.yaml:7:1: error: the key 'Buffers' is given twice"),
            (", Entry: main", "", "p.yaml:1:11: error: 'Entry' is missing"),
            ("Compute", "Kernel", "p.yaml:1:19: error: unknown value 'Kernel'; 'Stage' takes: Compute Vertex"),
            ("[-1, 7, -1]", "[-1, 7, -1", "p.yaml:4:51: error: malformed YAML"),
            ("[-1, 7, -1]", "7", "p.yaml:4:41: error: expected a list for 'Data', found a single value"),
            ("7, -1]", "2147483648]", "p.yaml:4:46: error: '2147483648' is not a value of the format Int32"),
            ("7, -1]", "\0]", "p.yaml:4:46: error: malformed YAML: control characters"),
            ("7, -1]", "1.5]", "p.yaml:4:46: error: '1.5' is not a value"),
            ("[-1, 7, -1]", "[" * 100 + "]" * 100, "nest more than 96 deep"),
            ("[-1, 7, -1]", "*other", "p.yaml:4:41: error: YAML aliases are not supported"),
            ("FillSize: 12", "FillSize: 10", "p.yaml:3:42: error: 'FillSize' counts bytes"),
            ("Name: Wanted", "Name: Out", "p.yaml:4:12: error: the name 'Out' is already taken, on line 3"),
            ("Expected: Wanted", "Expected: W", "p.yaml:8:64: error: there is no buffer named 'W'"),
            ("BufferExact", "BufferFloatULP, ULPT: 1", "p.yaml:8:5: error: this rule needs two buffers of one float"),
            ("RWStructuredBuffer", "RWTexture2D", "p.yaml:3:12: error: 'Out' is used as an image, so it needs"),
            ("}]", "}, {Stage: Pixel, Entry: main}]", "p.yaml:1:42: error: the stages Compute and Pixel cannot"),
            (PIPELINE, "", "p.yaml:1:1: error: the file holds no pipeline"),
        ]:
            with self.subTest(new=new):
                self.assert_exits(self.run_changed(old, new), 2, message)

    def test_the_pipeline_must_suit_the_module(self):
        self.assert_exits(self.run_changed("main", "idle"), 1, "Out[1] is -1")
        self.assert_exits(self.run_changed("Binding: 0", "Binding: 1"), 2, "'main' uses binding 0 of set 0, which no")
        raster = """
            Shaders: [{Stage: Vertex, Entry: main}]
            Buffers: [{Name: T, Format: Float32, FillSize: 4, OutputProps: {Width: 1}}]
            Bindings: {RenderTarget: T}
            DispatchParameters: {VertexCount: 3}"""
        self.assert_exits(self.run_text(raster), 2, "'store.spv' has no Vertex entry point named 'main'")

    def test_geometry_must_lie_in_its_buffer(self):
        structures = "AccelerationStructures: {BLAS: [{Name: B, Triangles: [{VertexBuffer: Out, VertexCount: 3}]}]}"
        self.assert_exits(self.run_text(PIPELINE + structures), 2, "'VertexCount' runs past the end of 'Out'")

    def test_a_module_that_is_cut_short_is_refused(self):
        module = (self.folder / "store.spv").read_bytes()
        for size in (0, 19, 24, 200, len(module) - 40):
            self.write("store.spv", module[:size])
            self.assert_exits(self.run_text(PIPELINE), 2, "'store.spv'")

    def test_the_command_line(self):
        self.assert_exits(self.refract_run("--help"), 0, "usage: refract-run")
        self.assert_exits(self.refract_run(), 2, "expected a pipeline file and a shader")
        self.assert_exits(self.refract_run("none.yaml", "store.spv"), 2, "cannot read 'none.yaml'")
        for options, message in [
            (["-O0"], "unknown option '-O0'"),
            (["--", "-O0"], "there is no source file"),
            (["--png", "Out"], "'--png' lacks a value"),
            (["--print", "In"], "no buffer named 'In'"),
            (["store.spv"], "found 2"),
        ]:
            self.assert_exits(self.run_text(PIPELINE, *options), 2, message)


class Pictures(RunnerTest):
    def picture(self, keys):
        finished = self.run_text(f"{IDLE}Buffers: [{{Name: P, {keys}}}]", "--png", "P", "p.png")
        self.assert_exits(finished, 0)
        rest = (self.folder / "p.png").read_bytes().removeprefix(b"\x89PNG\r\n\x1a\n")
        chunks = {}
        while rest:
            end = 8 + int.from_bytes(rest[:4])
            self.assertEqual(int.from_bytes(rest[end : end + 4]), zlib.crc32(rest[4:end]))
            chunks[rest[4:8]], rest = rest[8:end], rest[end + 4 :]
        self.assertEqual(list(chunks), [b"IHDR", b"IDAT", b"IEND"])
        return struct.unpack(">IIBB", chunks[b"IHDR"][:10]), zlib.decompress(chunks[b"IDAT"])

    def test_floats_are_clamped_and_scaled(self):
        keys = "Format: Float32, Channels: 3, Data: [1, 0.5, 0, 9, -1, nan], OutputProps: {Width: 1, Height: 2}"
        self.assertEqual(self.picture(keys), ((1, 2, 8, 6), bytes([0, 255, 128, 0, 255, 0, 255, 0, 0, 255])))

    def test_a_large_grey_picture(self):
        keys = "Format: Hex8, FillSize: 40000, FillValue: 90, OutputProps: {Width: 200, Height: 200}"
        self.assertEqual(self.picture(keys)[1], bytes([0, *[90, 90, 90, 255] * 200]) * 200)

    def test_a_buffer_needs_an_extent(self):
        self.assert_exits(self.run_text(PIPELINE, "--png", "Out", "p.png"), 2, "'Out' needs 'OutputProps'")
        self.assertFalse((self.folder / "p.png").exists())
