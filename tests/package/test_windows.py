"""The Windows build under Wine, beside this one. .ci/windows makes it and names its folder."""

import os
import shutil
from pathlib import Path
from unittest import SkipTest

from harness import tools
from harness.command_test import CommandTest

FOLDER = "größe 光 💡"
SHADER = '#include "..\\ψ.hlsli"\nfloat4 main(float at : AT) : SV_Target { return at * TINT * sin(1.5); }\n'


class Windows(CommandTest):
    def setUp(self):
        super().setUp()
        if "REFRACT_WINDOWS_BUILD" not in os.environ:
            raise SkipTest("only .ci/windows builds for Windows")
        self.project = Path(os.environ["REFRACT_WINDOWS_BUILD"])
        self.build = self.project / "_deps/refract-build"
        self.write(f"{FOLDER}/passes/ñ.hlsl", SHADER)
        self.write(f"{FOLDER}/ψ.hlsli", "#define TINT 0.1\n")
        self.usual = ["-T", "ps_6_0", f"{FOLDER}/passes/ñ.hlsl"]

    def wine(self, program, *arguments):
        return tools.attempt([tools.outside("wine64"), program, *arguments], self.folder)

    def windows(self, *arguments):
        return self.wine(self.build / "refract.exe", *arguments)

    def take_outputs(self):
        root = self.folder / "out"
        files = {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}
        shutil.rmtree(root)
        return {path: content for path, content in files.items() if path.suffix != ".cache"}

    def assert_same_outputs(self, *arguments):
        outputs = []
        for compiler in (self.refract, self.windows):
            (self.folder / "out").mkdir()
            status = compiler(*arguments).returncode
            outputs.append(self.take_outputs())
        linux, windows = outputs
        self.assertEqual([path for path in {*linux, *windows} if linux.get(path) != windows.get(path)], [])
        return status, len(windows)

    def test_unicode_paths(self):
        for flags in (["-spirv", "-Zi"], ["-Zi"], ["-target", "hlsl"]):
            self.assertEqual(self.assert_same_outputs(*self.usual, *flags, "-Fo", "out/光", "-MF", "out/光.d"), (0, 2))
        self.assertEqual(self.windows(*self.usual, "-P").stdout, self.refract(*self.usual, "-P").stdout)
        self.assert_exits(self.windows(*self.usual, "-DTINT=", "-Dsin=absent"), 1, f"{FOLDER}/passes/ñ.hlsl:2:")

    def test_long_paths_replacing_and_reruns(self):
        flags = [*self.usual, "-DA={0,1}", "-output-dir", "out/" + "/".join(["long" * 20] * 4), "-summary"]
        self.assert_exits(self.windows(*flags), 0, "1 compiled")
        self.assert_exits(self.windows(*flags), 0, "2 up to date")
        self.assertEqual(len(self.take_outputs()), 2)
        self.assert_exits(self.windows(*self.usual, "-Fo", f"{FOLDER}\\Ψ.HLSLI"), 1, "would overwrite an input")

    def test_the_same_bytes_for_the_shaders_of_the_tests(self):
        sources = []
        for path in sorted((tools.ROOT / "tests").rglob("*.*sl")):
            if "// expect" in path.read_text(errors="replace"):
                sources.append(f"tests/{path.relative_to(tools.ROOT / 'tests').as_posix()}")
                self.write(sources[-1], path.read_bytes())
        targets = ["spirv", "dxil", "hlsl", "cuda", "c"]
        lines = [f"{source} -T cs_6_8 -target {{spirv,{targets[1 + i % 4]}}}" for i, source in enumerate(sources)]
        self.write("jobs.cfg", "\n".join(lines))
        _, count = self.assert_same_outputs("-job-file", "jobs.cfg", "-output-dir", "out", "-write-reflection")
        self.assertGreater(count, len(sources))

    def test_the_libraries(self):
        self.assertEqual(len(list(self.project.glob("shaders/passes/*.spv"))), 2)
        for program in (
            self.build / "refract.dll",
            self.build / "dxcompiler/dxcompiler.dll",
            self.project / "tint-shared.exe",
        ):
            shutil.copy(program, self.folder)
        self.assert_exits(self.wine(self.project / "tint-static.exe"), 0, "bytes of SPIR-V")
        self.assert_exits(self.wine("tint-shared.exe"), 0, "bytes of SPIR-V")
        includes = [f"-I{tools.ROOT / folder}" for folder in ("src", "include")]
        client = tools.ROOT / "tests/unit/api_dxcompiler.c"
        tools.succeed(["x86_64-w64-mingw32-gcc", "-std=c11", *includes, client, "dxcompiler.dll"], self.folder)
        self.assert_exits(self.wine("a.exe"), 0)
