"""DXC's own program, unmodified, on top of our dxcompiler library."""

import shutil
from unittest import SkipTest

from harness import tools
from harness.command_test import CommandTest

SHADER = """#include "../tint.hlsli"
float4 paint(float2 at : AT) : SV_Target { return TINT * at.x * GAIN; }
"""
USUAL = ["-T", "ps_6_0", "-E", "paint", "-D", "GAIN=2", "passes/in.hlsl"]


class OwnProgram(CommandTest):
    def setUp(self):
        super().setUp()
        self.library = tools.settings.build.resolve() / "dxcompiler/libdxcompiler.so"
        if not shutil.which("dxc"):
            raise SkipTest("dxc is not installed")
        if not self.library.exists():
            raise tools.missing("the dxcompiler library was not built")
        if b"libasan" in self.library.read_bytes():
            raise SkipTest("dxc cannot load a library that was built with sanitizers")
        self.write("passes/in.hlsl", SHADER)
        self.write("tint.hlsli", "#define TINT 0.5\n".encode("utf-16"))

    def dxc(self, *arguments):
        return tools.attempt(["env", f"LD_LIBRARY_PATH={self.library.parent}", "dxc", *arguments], self.folder)

    def assert_same_files(self, flags, *names):
        self.assert_exits(self.refract(*USUAL, *flags), 0)
        ours = [(self.folder / name).read_bytes() for name in names]
        for name in names:
            (self.folder / name).unlink()
        self.assert_exits(self.dxc(*USUAL, *flags), 0)
        self.assertEqual([(self.folder / name).read_bytes() for name in names], ours)

    def test_it_writes_what_refract_does(self):
        self.assert_same_files(["-Fo", "out", "-Fre", "reflection"], "out", "reflection")
        self.assert_same_files(["-spirv", "-fspv-target-env=vulkan1.2", "-Fo", "out"], "out")
        self.assert_same_files(["-P", "-Fi", "out"], "out")

    def test_errors(self):
        finished = self.dxc(*USUAL, "-DGAIN=absent", "-Fo", "out")
        self.assertNotEqual(finished.returncode, 0)
        self.assertIn("passes/in.hlsl:2:", finished.stderr)
        self.assertFalse((self.folder / "out").exists())

    def test_dependencies(self):
        self.assert_exits(self.dxc(*USUAL, "-MF", "rule"), 0)
        self.assertIn("tint.hlsli", (self.folder / "rule").read_text())

    def test_debug_information(self):
        (self.folder / "symbols").mkdir()
        self.assert_exits(self.dxc(*USUAL, "-Zi", "-Fd", "symbols/", "-Fo", "out"), 0)
        (database,) = self.folder.glob("symbols/*.pdb")
        self.assertIn(database.name.encode(), (self.folder / "out").read_bytes())
