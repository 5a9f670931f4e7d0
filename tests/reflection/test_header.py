"""The header of -reflection-header is compiled as C and as C++, and its structs are given to the shader."""

import os
from itertools import product

from harness import tools
from harness.command_test import CommandTest

SHADER = """
struct Inner { float3 direction; double weight; float class_; };
struct Light { float2 at; bool is_on; Inner inner; };
cbuffer Frame : register(b1, space2) {
    float gains[3];
    float packed;
    float3x3 turn;
    float after;
    row_major float2x3 rows;
    Inner inner;
    float behind;
    Light lights[2];
    half3 delete_;
    int padding, new_, xor, uint8_t;
};
cbuffer Shuffled { float late : packoffset(c2.y); float2 early : packoffset(c0.z); };
float exposure;
int2 extent;
StructuredBuffer<Light> more : register(t3);
RWStructuredBuffer<float3> result;
Texture2D picture;

[numthreads(4, 2, 1)]
void main() {
    result[0] = gains[2] + packed + turn[2][1] + after + rows[1][2] + inner.class_ + behind + lights[1].inner.class_ +
                late + early.y + exposure + more[1].at.y + picture[extent].x + xor;
}
"""
TARGETS = [
    ["-target", "dxil"],
    ["-spirv"],
    ["-spirv", "-fvk-use-dx-layout"],
    ["-spirv", "-fvk-use-scalar-layout"],
    ["-target", "hlsl"],
    ["-target", "cuda"],
    ["-target", "c"],
]
COMPILERS = [[os.environ.get("CC") or "cc", "-std=c11", "-xc"], [os.environ.get("CXX") or "c++", "-std=c++11", "-xc++"]]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


class Header(CommandTest):
    def header(self, source, name, *flags):
        finished = self.refract(self.write(*source), *flags, "-Fo", "code", "-reflection-header", name)
        self.assert_exits(finished, 0)
        return (self.folder / name).read_text()

    def compile_as_both(self, program):
        self.write("host.c", program)
        for compiler, *flags in COMPILERS:
            tools.succeed([tools.outside(compiler), *flags, *STRICT, "-fsyntax-only", "host.c"], self.folder)

    def test_every_target_gives_c_and_cpp(self):
        cases = list(product(TARGETS, ([], ["-enable-16bit-types"])))
        for index, (target, extra) in enumerate(cases):
            self.header(("scene.hlsl", SHADER), f"scene{index}.h", "-T", "cs_6_6", *target, *extra)
        self.compile_as_both("".join(f'#include "scene{index}.h"\n' * 2 for index in range(len(cases))))

    def test_direct3d_offsets_and_registers(self):
        self.header(("scene.hlsl", SHADER), "2 scene.h", "-T", "cs_6_6")
        facts = [
            "offsetof(shader_2_scene_Frame_Contents, gains_last) == 32",
            "offsetof(shader_2_scene_Frame_Contents, packed) == 36",
            "offsetof(shader_2_scene_Frame_Contents, after) == 92",
            "offsetof(shader_2_scene_Shuffled_Contents, late) == 36",
            "offsetof(shader_2_scene_Uniforms, extent) == 4",
            "sizeof(shader_2_scene_result_Element) == 12 && shader_2_scene_more_STRIDE == 48",
            "shader_2_scene_Frame_REGISTER == 1 && shader_2_scene_Frame_SPACE == 2",
            "shader_2_scene_more_REGISTER == 3 && shader_2_scene_main_GROUP_SIZE_Y == 2",
        ]
        self.compile_as_both('#include "2 scene.h"\n' + "".join(f'static_assert({fact}, "");\n' for fact in facts))

    def test_wgsl_bindings_overrides_and_locations(self):
        source = """
            struct Table { count: u32, rows: array<vec3f> }
            @group(1) @binding(7) var<storage> table: Table;
            @id(5) override scale = 1.0;
            @vertex fn main(@location(3) row: u32) -> @builtin(position) vec4f {
                return vec4f(table.rows[row], scale);
            }"""
        self.header(("table.wgsl", source), "w.h", "-target", "wgsl")
        facts = "w_table_SET == 1 && w_table_BINDING == 7 && w_scale_ID == 5 && w_main_row_LOCATION == 3"
        layout = "w_table_ELEMENTS_OFFSET == 16 && sizeof(w_table_Element) == 16 && sizeof(w_table_Contents) == 16"
        self.compile_as_both(f'#include "w.h"\nstatic_assert({facts} && {layout}, "");\n')

    def test_shader_reads_what_the_struct_holds(self):
        source = """
            cbuffer Frame : register(b0) { float gains[2]; float packed; float2x3 turn; };
            RWStructuredBuffer<float> result : register(u1);
            [numthreads(1, 1, 1)] void main() { result[0] = gains[1] + packed + turn[1][2]; }"""
        self.header(("sum.hlsl", source), "sum.h", "-T", "cs_6_6", "-spirv", "-fvk-use-dx-layout")
        self.write("fill.c", """#include "sum.h"
            #include <stdio.h>
            int main(void) {
                sum_Frame_Contents frame = {.gains_last = 100, .packed = 20, .turn[2][1] = 3};
                for (size_t i = 0; i < sizeof frame; i++) printf("%d, ", ((unsigned char *)&frame)[i]);
            }""")  # fmt: skip
        tools.succeed([tools.outside(COMPILERS[0][0]), "fill.c", "-o", "fill"], self.folder)
        data = [hex(int(each)) for each in tools.succeed([self.folder / "fill"]).stdout.split(", ")[:-1]]
        self.write("sum.yaml", f"""
            Shaders: [{{Stage: Compute, Entry: main}}]
            Buffers:
              - {{Name: Frame, Format: Hex8, Data: [{", ".join(data)}]}}
              - {{Name: Sum, Format: Float32, Stride: 4, FillSize: 4}}
              - {{Name: Wanted, Format: Float32, Data: [123]}}
            Results: [{{Result: Sum, Rule: BufferExact, Actual: Sum, Expected: Wanted}}]
            DescriptorSets:
              - Resources:
                - {{Name: Frame, Kind: ConstantBuffer, VulkanBinding: {{Binding: 0}}}}
                - {{Name: Sum, Kind: RWStructuredBuffer, VulkanBinding: {{Binding: 1}}}}""")  # fmt: skip
        (self.folder / "code").rename(self.folder / "sum.spv")
        self.assert_exits(self.refract_run("sum.yaml", "sum.spv"), 0)
