"""What only WGSL brings to the HLSL target: names that HLSL reserves, and subgroup matrices."""

import re
import shutil
import subprocess

from harness.command_test import CommandTest

MATRICES = """
enable chromium_experimental_subgroup_matrix;
diagnostic(off, chromium.subgroup_matrix_uniformity);
alias Bytes = subgroup_matrix_left<i8, 16, 8>;
alias Sum = subgroup_matrix_result<u32, 8, 8>;
struct Tile { weight: f32, sums: array<array<Sum, 2>, 3> }
@group(0) @binding(0) var<storage, read_write> cells: array<u32>;
var<private> kept: Tile;

fn choose() -> Bytes {
  if cells[0] > 0 { return Bytes(7); } else { return Bytes(); }
}

@compute @workgroup_size(64)
fn main() {
  var tile: Tile;
  let left = subgroupMatrixLoad<subgroup_matrix_left<u32, 8, 8>, col_major>(&cells, 64, 8);
  let right = subgroup_matrix_right<u32, 8, 8>(3);
  subgroupMatrixStore<row_major>(&cells, 0, subgroupMatrixScalarAdd(choose(), 1), 8);
  subgroupMatrixStore<row_major>(&cells, 64, subgroupMatrixMultiplyAccumulate(left, right, tile.sums[2][1]), 8);
  subgroupMatrixStore<row_major>(&cells, 128, subgroupMatrixMultiply<u32>(left, right), 8);
  subgroupMatrixStore<row_major>(&cells, 192, kept.sums[0][1], 8);
}
"""

NAMES = """
struct Buffer { float: f32, distance: f32 }
@group(2) @binding(5) var<storage, read_write> cbuffer: Buffer;
fn frac(line: f32) -> f32 { return line * 2; }
@compute @workgroup_size(1)
fn main() {
  let lerp = cbuffer.float;
  var length = cbuffer;
  cbuffer.distance = frac(mix(lerp, length.distance, 0.5));
}
"""


class FromWgsl(CommandTest):
    def translate(self, source, *flags):
        self.write("shader.wgsl", source)
        flags = ("-line-directive-mode", "none", *flags, "shader.wgsl", "-o", "shader.hlsl")
        self.assert_exits(self.refract("-target", "hlsl", "-profile", "cs_6_10", *flags), 0)
        return (self.folder / "shader.hlsl").read_text()

    def test_only_reserved_words_are_renamed(self):
        text = self.translate(NAMES)
        self.assertIn("RWByteAddressBuffer cbuffer_1 : register(u5, space2);", text)
        self.assertIn("struct Buffer_1 {\n    float float_1;\n    float distance;\n};", text)
        self.assertIn("float frac_1(float line_1)", text)
        self.assertIn("frac_1(lerp(lerp_1, length.distance, 0.5f))", text)

    def test_no_matrix_is_left_to_start_as_zero(self):
        text = self.translate(MATRICES)
        self.assertIn("ComponentType::I8, 8, 16, dx::linalg::MatrixUse::A", text)
        self.assertRegex(text, r"Tile tile = make_Tile\(0\.0f, ")
        self.assertRegex(text, r"\n    kept = make_Tile\(0\.0f, ")
        self.assertIn("ResultU32_8x8::Splat(0u)", text)
        self.assertNotRegex(text, r"\((Tile|Left|Right|Result)\w*\)0")
        self.assertEqual(re.findall(r"return LeftI8_8x16::Splat\((\w+)\)", text), ["7", "0", "0"])

    def test_a_place_in_a_buffer_is_given_in_bytes(self):
        text = self.translate(MATRICES, "-fno-bounds-checks")
        self.assertIn("LeftU32_8x8::Load(cells, 256u, 32u, dx::linalg::MatrixLayout::ColMajor)", text)

    def test_dxc_compiles_the_matrices(self):
        dxc = shutil.which("dxc")
        if not dxc or "6_10" not in subprocess.run([dxc, "-help"], capture_output=True, text=True, check=False).stdout:
            self.skipTest("no dxc with shader model 6.10 is on the PATH")
        self.translate(MATRICES)
        command = [dxc, "-T", "cs_6_10", "shader.hlsl", "-Fo", "shader.dxil"]
        finished = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(finished.returncode, 0, finished.stderr)

    def test_matrices_are_refused_by_name_where_they_cannot_be(self):
        self.write("shader.wgsl", MATRICES)
        for target, profile in (("hlsl", "cs_6_9"), ("cuda", "cs_6_10"), ("c", "cs_6_10")):
            finished = self.refract("-target", target, "-profile", profile, "shader.wgsl", "-o", "out")
            self.assert_exits(finished, 1, "subgroup matrices")
            self.assertRegex(finished.stderr, r"shader\.wgsl:\d+:\d+: error")

    def test_workgroup_memory_of_another_type_is_refused(self):
        self.write(
            "shader.wgsl",
            MATRICES.replace(
                "@group(0) @binding(0) var<storage, read_write> cells: array<u32>",
                "var<workgroup> cells: array<u32, 512>",
            ),
        )
        finished = self.refract("-target", "hlsl", "shader.wgsl", "-o", "shader.hlsl")
        self.assert_exits(finished, 1, "shader.wgsl:19:3: error: HLSL keeps a subgroup matrix in workgroup memory only")
