"""NVRTC and ptxas accept the CUDA of the run tests."""

import re
import shlex
import shutil
from unittest import SkipTest

from harness import run_test, tools
from harness.command_test import CommandTest

KERNEL = """RWStructuredBuffer<float> result;
[shader("compute")] [numthreads(1, 1, 1)] void fill(uniform float value) { result[0] = value; }
"""
REFUSAL = re.compile(r":\d+:\d+: error: .*(CUDA|OptiX|supported only for)")


def compute_tests():
    for path in sorted((tools.ROOT / "tests").rglob("*.hlsl")):
        source = path.read_text(encoding="utf-8")
        if "inputs" in path.parts or not run_test.applies_to(source) or "vk::" in source:
            continue
        if "spirv" not in run_test.targets_of(path, source):
            continue
        shaders = run_test.SHADER.findall(run_test.read_pipeline(source))
        if [stage for stage, _ in shaders] == ["Compute"]:
            flags = shlex.split((run_test.FLAGS.findall(source) or [""])[0])
            yield path, ["-E", shaders[0][1], *([] if "-T" in flags else ["-T", "cs_6_8"]), *flags]


class Ptx(CommandTest):
    def ptx(self, *arguments):
        finished = self.refract("-target", "ptx", *arguments)
        if "needs NVRTC" in finished.stderr:
            raise SkipTest("NVRTC is not installed: set NVRTC_LIBRARY")
        if "needs the OptiX headers" in finished.stderr:
            raise SkipTest("the OptiX headers are not installed: set OPTIX_INCLUDE")
        return finished

    def assemble(self, name):
        try:
            assembler = tools.outside("ptxas")
        except tools.Failure as failure:
            raise SkipTest(str(failure)) from None
        tools.succeed([assembler, "-arch=sm_75", name, "-o", "out.cubin"], self.folder)

    def test_run_tests_are_accepted(self):
        self.assert_exits(self.ptx(self.write("fill.hlsl", KERNEL), "-o", "out.ptx"), 0)
        self.assemble("out.ptx")
        tests = list(compute_tests()) if tools.settings.runs_natively else []
        for path, flags in [*tests, (tools.ROOT / "tests/cuda/inputs/everything.hlsl", ["-enable-16bit-types"])]:
            with self.subTest(path=path.name):
                finished = self.ptx(*flags, path, "-o", "out.ptx")
                if "inputs" in path.parts or not REFUSAL.search(finished.stderr):
                    self.assert_exits(finished, 0)
                    self.assemble("out.ptx")

    def test_nvcc_accepts_the_source(self):
        if not (nvcc := shutil.which("nvcc")):
            raise SkipTest("nvcc is not on the PATH")
        source = tools.ROOT / "tests/cuda/inputs/everything.hlsl"
        self.assert_exits(self.refract("-target", "cuda", "-enable-16bit-types", source, "-o", "out.cu"), 0)
        tools.succeed([nvcc, "-arch=sm_75", "--cubin", "out.cu"], self.folder)

    def test_symbols_and_architecture(self):
        finished = self.ptx("-cuda-arch", "sm_86", self.write("fill.hlsl", KERNEL))
        for text in (".target sm_86", ".entry fill(", "SLANG_globalParams[16]"):
            self.assert_exits(finished, 0, text)
        self.assertNotRegex(finished.stdout, r"\.extern.*SLANG_globalParams")

    def test_optix_programs(self):
        finished = self.ptx(tools.ROOT / "tests/cuda/inputs/rays.hlsl")
        for text in ("__raygen__cast", "__direct_callable__twice", "_optix_report_intersection_7", "_optix_trace"):
            self.assert_exits(finished, 0, text)

    def test_missing_nvrtc_is_explained(self):
        self.write("flags.txt", "-target ptx -nvrtc-path absent.so")
        self.write("fill.hlsl", KERNEL)
        for flags in (["-target", "ptx", "-nvrtc-path", "absent.so"], ["@flags.txt"]):
            finished = self.refract(*flags, "fill.hlsl", "-o", "out.ptx")
            self.assert_exits(finished, 1, "pip install nvidia-cuda-nvrtc")
            self.assertIn("absent.so", finished.stderr)
            self.assertFalse((self.folder / "out.ptx").exists())

    def test_missing_optix_is_explained(self):
        finished = self.refract("-target", "ptx", "-optix-include", ".", tools.ROOT / "tests/cuda/inputs/rays.hlsl")
        self.assert_exits(finished, 1, "OPTIX_INCLUDE")

    def test_old_architecture_is_refused(self):
        self.assert_exits(self.refract("-target", "ptx", "-cuda-arch", "sm_61", "a.hlsl"), 1, "sm_70 or later")
