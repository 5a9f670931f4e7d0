"""What holds only for C code: its ABI, its names, and values that other devices leave undefined."""

import os
import random
import struct

from harness import native_test, shorthand, tools
from harness.command_test import CommandTest

HOST = """
#include "refract_cpu.h"
#include <pthread.h>
#include <stdio.h>

RefractDispatch dispatch_floor;
static uint32_t total;
static struct { uint32_t bias; RefractBuffer sum; } globals = {1000, {&total, 1}};
static struct { bool doubles; uint32_t scale; } parameters = {true, 3};

static void *work(void *share) {
    return dispatch_floor(&globals, &parameters, (uint32_t[]){100, 1, 1}, *(uint32_t *)share, 2) ? share : NULL;
}

int main(void) {
    pthread_t threads[2];
    uint32_t shares[] = {0, 1};
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, work, &shares[i]);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    printf("%u\\n", (unsigned)total);
}
"""


class CTarget(CommandTest):
    def run_shader(self, source, *flags):
        self.write("pipeline.yaml", shorthand.expand(source))
        finished = tools.run_natively(
            "cpu", ["pipeline.yaml", self.write("shader.hlsl", source), "--", *flags], self.folder
        )
        self.assert_exits(finished, 0)
        return finished.stdout

    def compile(self, source, *flags):
        self.write("shader.hlsl", source)
        return self.refract("shader.hlsl", "-target", "c", "-o", "shader.c", *flags)

    def test_a_host_calls_a_kernel_from_several_threads(self):
        source = """uint bias; RWStructuredBuffer<uint> sum;
            [shader("compute")] [numthreads(40, 1, 1)]
            void floor(uniform bool doubles, uniform uint scale, uint id : SV_DispatchThreadID) {
                uint part = WaveActiveSum(id * scale * (doubles ? 2 : 1));
                if (WaveIsFirstLane()) InterlockedAdd(sum[0], part + bias);
            }"""
        self.assert_exits(self.compile(source), 0)
        self.write("host.c", HOST)
        compiler = (os.environ.get("CC") or "cc").split()
        tools.succeed(
            [*compiler, "-O1", "-I", tools.ROOT / "include", "host.c", "shader.c", "-pthread", "-lm", "-o", "host"],
            self.folder,
        )
        self.assertEqual(int(tools.succeed([self.folder / "host"]).stdout), 6 * sum(range(4000)) + 200 * 1000)

    def test_an_optimizing_host_compiler_keeps_a_copy_within_an_inout_array(self):
        """gcc 12.2 loses it unless the code turns off -fipa-modref."""
        source = """RWStructuredBuffer<uint> numbers : register(u0);
            // data: 1 7 7 7 7
            // expect: 1 3 0 2 0
            void copy_last(inout bool2 pairs[4]) { pairs[numbers[0] % 4] = pairs[3].xy; }
            [numthreads(1, 1, 1)] void main() {
                bool2 pairs[4] = {bool2(true, true), bool2(false, true), bool2(false, true), bool2(false, false)};
                copy_last(pairs);
                uint4 bits = uint4(pairs[0].x, pairs[1].x, pairs[2].x, pairs[3].x);
                bits += 2 * uint4(pairs[0].y, pairs[1].y, pairs[2].y, pairs[3].y);
                numbers[1] = bits.x, numbers[2] = bits.y, numbers[3] = bits.z, numbers[4] = bits.w;
            }"""
        self.write("pipeline.yaml", shorthand.expand(source))
        for device in ("cpu", "cuda-host"):
            arguments = ["pipeline.yaml", self.write("shader.hlsl", source)]
            self.assert_exits(tools.run_natively(device, arguments, self.folder, "-w -O2"), 0)

    def test_gcc_and_clang_have_no_warning(self):
        for test in ("barriers", "derivatives", "reconvergence", "sampling"):
            self.assert_exits(self.compile((tools.ROOT / f"tests/cpu/{test}.hlsl").read_text(), "-T", "cs_6_6"), 0)
            for compiler in ("gcc", "clang"):
                flags = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wmissing-prototypes", "-Werror"]
                tools.succeed([tools.outside(compiler), *flags, "-fsyntax-only", "shader.c"], self.folder)

    def test_only_what_is_used_is_defined_and_names_are_kept(self):
        source = """RWStructuredBuffer<float> result;
            float brighten(float shade) { float lighter = shade + 1; return lighter * lighter; }
            [numthreads(1, 1, 1)] void main() { result[0] = brighten(result[1]); }"""
        self.assert_exits(self.compile(source, "-T", "cs_6_0"), 0)
        code = (self.folder / "shader.c").read_text()
        for wanted in ("shader_brighten(CpuThread *self, float shade)", "float lighter = ", '#line 2 "shader.hlsl"'):
            self.assertIn(wanted, code)
        for unwanted in ("CpuWave", "CpuTexture", "stdatomic", "half"):
            self.assertNotIn(unwanted, code)

    def test_names_of_c_and_of_the_helpers_are_free(self):
        self.run_shader("""
RWStructuredBuffer<int> memcpy; // expect: 28
struct timeval { int restrict, NULL; };
groupshared int errno;
static int CpuThread = 2;
int rand(int self, int cpu_add_i32) { return self + cpu_add_i32; }
[numthreads(1, 1, 1)] void main() {
    timeval locals = {3, 4};
    int INFINITY = 5, M_PI = 6, size_t = 7;
    errno = 1;
    GroupMemoryBarrierWithGroupSync();
    memcpy[0] = rand(errno, CpuThread) + locals.restrict + locals.NULL + INFINITY + M_PI + size_t;
}""")

    def test_nothing_is_out_of_bounds_or_traps(self):
        self.run_shader("""
StructuredBuffer<int> given; // data: 1000000000 -1 0 -2147483648
Texture2D<int> picture; // size: 1 1
                        // data: 9
RWByteAddressBuffer bytes; // expect: 7
RWStructuredBuffer<int> result;
[numthreads(1, 1, 1)] void main() {
    int far = given[0], table[2] = {5, 6};
    bytes.Store2(0, uint2(7, 8));
    bytes.InterlockedAdd(far, 1);
    result[far] = result[given[1]] = 1;
    result[0] = given[far] + picture[uint2(far, 0)]; // expect: 0
    result[1] = table[far];                          // expect: 6
    result[2] = far / given[2];                      // expect: -1
    result[3] = given[3] / given[1];                 // expect: -2147483648
    result[4] = int(far * 8.0f);                     // expect: 2147483647
}""")

    def test_halves_round_as_ieee_says(self):
        generator = random.Random(1)
        values = [0.0, 65519.0, 2.0**-25, 3 * 2.0**-25, 2049.0, 2051.0, -(2.0**-14)]
        values += [generator.uniform(-2, 2) * 2.0 ** generator.randint(-26, 14) for _ in range(249)]
        values = [struct.unpack("f", struct.pack("f", value))[0] for value in values]
        packed = [struct.pack("e", value) for value in values]
        self.run_shader(
            f"""
StructuredBuffer<float> given; // data: {" ".join(map(repr, values))}
RWStructuredBuffer<uint> bits; // expect: {" ".join(str(struct.unpack("H", half)[0]) for half in packed)}
RWStructuredBuffer<float> back; // expect: {" ".join(repr(struct.unpack("e", half)[0]) for half in packed)}
[numthreads(256, 1, 1)] void main(uint i : SV_GroupIndex) {{
    bits[i] = asuint16(half(given[i]));
    back[i] = f16tof32(bits[i]);
}}""",
            "-enable-16bit-types",
        )

    def test_denormals_are_flushed_on_request(self):
        source = """
StructuredBuffer<float> given; // data: 1e-40
RWStructuredBuffer<uint> result; // expect: {}
[numthreads(1, 1, 1)] void main() {{ result[0] = given[0] * 1e30f > 0; }}"""
        self.run_shader(source.format(1))
        self.run_shader(source.format(0), "-denorm", "ftz")

    def test_wave_size_is_the_shaders_choice(self):
        self.run_shader("""
RWStructuredBuffer<uint> result; // expect: 128 100 0 0 0 8
[WaveSize(128)] [numthreads(100, 1, 1)] void main(uint i : SV_GroupIndex) {
    uint4 last = WaveActiveBallot(i == 99);
    result[0] = WaveGetLaneCount();
    result[1] = WaveActiveCountBits(true);
    for (int word = 0; word < 4; word++) result[2 + word] = last[word];
}""")

    def test_wgsl_is_given_the_number_of_groups(self):
        declarations = "RWByteAddressBuffer result; // expect: 3 2 1\n// groups: 3 2"
        self.write("pipeline.yaml", shorthand.expand(declarations))
        source = """@group(0) @binding(0) var<storage, read_write> result: vec3u;
            @compute @workgroup_size(1) fn main(@builtin(num_workgroups) count: vec3u) { result = count; }"""
        self.assert_exits(tools.run_natively("cpu", ["pipeline.yaml", self.write("a.wgsl", source)], self.folder), 0)

    def test_comparison_samplers(self):
        self.run_shader("""
Texture2D<float> depths; // size: 2 2
                         // data: 0.1 0.4 0.6 0.9
SamplerComparisonState nearer; // sampler: ComparisonOp: Less
RWStructuredBuffer<float> result; // expect: 0.75 1100
[numthreads(1, 1, 1)] void main() {
    result[0] = depths.SampleCmpLevelZero(nearer, 0.5, 0.3);
    result[1] = dot(depths.GatherCmp(nearer, 0.5, 0.5), float4(1000, 100, 10, 1));
}""")

    def test_printf_prints_numbers_and_text(self):
        printed = self.run_shader(r"""
RWStructuredBuffer<int> result; // expect: 1
[numthreads(1, 1, 1)] void main() { result[0] = 1; printf("\"$0\" 5%% %03d %x %.1v2f\n", 7, -1, float2(1, 2)); }""")
        self.assertEqual(printed, '"$0" 5% 007 ffffffff 1.0, 2.0\n')

    def test_what_c_lacks_is_an_error_with_a_place(self):
        kernel = "RWStructuredBuffer<float> r; [numthreads(1, 1, 1)]\nvoid main() {{ {} }}"
        cases = {
            kernel.format('printf("%n", 1);'): "each conversion of printf",
            kernel.format('printf("%d");'): "each conversion of printf",
            kernel.format("Buffer<float> b = ResourceDescriptorHeap[0]; r[0] = b[0];"): "'heap handle'",
            kernel.format("RayQuery<0> q; r[0] = q.Proceed();"): "C has no",
            "Texture2DMS<float> t; " + kernel.format("r[0] = t.Load(0, 0);"): "no multisampled textures",
        }
        for source, message in cases.items():
            with self.subTest(source):
                finished = self.compile(source, "-T", "cs_6_6")
                self.assert_exits(finished, 1, message)
                self.assertIn("shader.hlsl:2:", finished.stderr)
        self.assert_exits(self.compile("void main() {}", "-T", "ps_6_0"), 1, "'main' is a pixel shader")


class Harness(CommandTest):
    def test_a_device_is_excused_only_with_a_reason(self):
        self.assertEqual(native_test.devices_for("// NOT ON cpu: no rays"), ["cuda-host"])
        self.assertEqual(native_test.devices_for("// NOT ON cpu:\n"), ["cpu", "cuda-host"])
        self.assertRaises(tools.Failure, native_test.devices_for, "// NOT ON gpu: none here")
