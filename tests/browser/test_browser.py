"""A browser takes the WGSL and the OpenGL ES that Refract writes, and draws with them what Vulkan draws."""

import re
import struct
from pathlib import Path

from harness import browser, tools
from harness.command_test import CommandTest

INPUTS = Path(__file__).parent / "inputs"
SIZE = 64
KERNEL_FLAGS = ["-T", "cs_6_6", "-enable-16bit-types", "-fvk-use-dx-layout"]
STAGES = [("vs_6_0", "place"), ("ps_6_0", "paint")]
# A position, a style, and a texture coordinate. The second triangle also crosses the near plane.
VERTICES = [
    *(-0.9, -0.8, 0.2, 0, 0, 0),
    *(0.9, -0.6, 0.8, 0, 1, 0),
    *(-0.2, 0.9, 0.5, 0, 0, 1),
    *(-0.8, 0.1, 0.9, 1, 0, 0),
    *(0.8, -0.9, -0.2, 1, 1, 0),
    *(0.9, 0.8, 0.3, 1, 1, 1),
]
TEXELS = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255]
ROWS = [
    *(1.1, 0.1, 0, 0, -0.2, 1.2, 0, 0, 0, 0, 1, 0.4, 0.05, 0, 0, 1),  # transform, by columns
    *(1.2, 0.3, 9, 9, -0.1, 0.9, 9, 9),  # swirl
    *(0.25, 9, 9, 9, 0.6, 9, 9, 9),  # gains
    *(0.9, 0.2, 0.7),  # tint
]
CONSTANTS = [*struct.unpack(f"{len(ROWS)}I", struct.pack(f"{len(ROWS)}f", *ROWS)), 1]
PIPELINE = f"""
Shaders: [{{Stage: Vertex, Entry: place}}, {{Stage: Pixel, Entry: paint}}]
Buffers:
  - {{Name: Vertices, Format: Float32, Data: {VERTICES}}}
  - {{Name: Scene, Format: UInt32, Data: {CONSTANTS}}}
  - {{Name: Pattern, Format: Float32, Channels: 4, Data: {[each / 255 for each in TEXELS]},
      OutputProps: {{Width: 2, Height: 2}}}}
  - {{Name: Target, Format: Float32, Channels: 4, FillSize: {16 * SIZE * SIZE},
      OutputProps: {{Width: {SIZE}, Height: {SIZE}}}}}
Samplers: [{{Name: Filter}}]
Bindings:
  VertexBuffer: Vertices
  VertexAttributes:
    - {{Name: POSITION, Format: Float32, Channels: 4, Offset: 0}}
    - {{Name: TEXCOORD, Format: Float32, Channels: 2, Offset: 16}}
  RenderTarget: Target
DescriptorSets:
  - Resources:
    - {{Name: Scene, Kind: ConstantBuffer, VulkanBinding: {{Binding: 0}}}}
    - {{Name: Pattern, Kind: Texture2D, VulkanBinding: {{Binding: 1}}}}
    - {{Name: Filter, Kind: Sampler, VulkanBinding: {{Binding: 2}}}}
"""


def pixels_of(channels):
    return [tuple(channels[start : start + 4]) for start in range(0, len(channels), 4)]


class Browser(CommandTest):
    def translate(self, *arguments):
        finished = self.refract(*arguments)
        self.assert_exits(finished, 0)
        return finished.stdout

    def scene_in(self, *flags):
        return [self.translate(*flags, "-T", profile, "-E", entry, INPUTS / "scene.hlsl") for profile, entry in STAGES]

    def vulkan_picture(self):
        finished = self.refract_run(self.write("scene.yaml", PIPELINE), INPUTS / "scene.hlsl", "--print", "Target")
        self.assert_exits(finished, 0)
        return pixels_of([255 * float(each) for each in re.findall(r"-?\d[\d.e+-]*", finished.stdout)])

    def test_pictures_match_vulkan(self):
        if not tools.settings.runs_natively:
            self.skipTest("--only-vulkan leaves the browser out")
        wanted = self.vulkan_picture()
        self.assertGreater(len({tuple(map(round, pixel)) for pixel in wanted}), 500, "the scene is too plain")
        kernels = [
            path for path in (tools.ROOT / "tests/wgsl-output").glob("*.hlsl") if "numthreads" in path.read_text()
        ]
        scene = {
            "size": SIZE,
            "vertices": VERTICES,
            "constants": CONSTANTS,
            "texels": TEXELS,
            "wgsl": self.scene_in("-target", "wgsl"),
            "glsl": self.scene_in("-target", "glsl", "-glsl-profile", "es300", "-glsl-remap-depth"),
            "modules": {path.name: self.translate("-target", "wgsl", *KERNEL_FLAGS, path) for path in kernels},
        }
        reply = browser.call((INPUTS / "page.js").read_text(), scene)
        self.assertEqual(reply["errors"], {path.name: "" for path in kernels})
        for api in ("webgpu", "webgl"):
            with self.subTest(api):
                pairs = zip(pixels_of(reply[api]), wanted, strict=True)
                wrong = sum(any(abs(a - b) > 3 for a, b in zip(*pair, strict=True)) for pair in pairs)
                self.assertLess(wrong, SIZE // 2)  # Two rasterizers may part along an edge.
