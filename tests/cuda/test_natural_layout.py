"""Without a layout flag, buffers lie as CUDA's own types do. The run tests use Vulkan's layout instead."""

from harness import run_test
from harness.command_test import CommandTest

SHADER = """
struct Plain { bool first, second; float2 pair; float3 triple; float4 quad; };
struct Turned { uint key; column_major float2x3 frame; };
StructuredBuffer<Plain> plain; // data: 0x0100 0 1.0 2.0 3.0 4.0 5.0 0 6.0 7.0 8.0 9.0
RWStructuredBuffer<Turned> turned; // data: 7 0 1.0 4.0 2.0 5.0 3.0 6.0
                                   // expect: 7 0 1.0 4.0 2.0 5.0 3.0 60.0
RWStructuredBuffer<float> result; // expect: 0 1 2 5 6 3 4
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Plain whole = plain[id];
    float2x3 frame = turned[id].frame;
    float values[] = {whole.first, whole.second, whole.pair.y, whole.triple.z, whole.quad.x, frame[0].z, frame[1].x};
    for (uint i = 0; i < 7; i++)
        result[i] = values[i];
    turned[id].frame[id + 1][id + 2] *= 10;
}
"""


class NaturalLayout(CommandTest):
    def test_members_are_where_a_cuda_host_puts_them(self):
        self.write("layout.hlsl", SHADER)
        self.write("layout.yaml", run_test.read_pipeline(SHADER))
        flags = ["-T", "cs_6_0", "-reflection-json", "layout.cu.json", "-o", "layout.cu"]
        self.assert_exits(self.refract("-target", "cuda", "layout.hlsl", *flags), 0)
        self.assert_exits(self.refract_run("--device", "cuda-host", "layout.yaml", "layout.cu"), 0)
