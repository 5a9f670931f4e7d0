"""A few hundred random programs, and tests of what checks them. tests/campaign.py runs more."""

import unittest

from harness import tools
from random_programs.programs import generate, run_test_of
from random_programs.reduce import reduce
from random_programs.routes import Tally, failure_of
from random_programs.tree import Switch


class Routes(unittest.TestCase):
    """Each has seeds of its own."""

    def check(self, first_seed, *routes, count=20, is_vulkan=False):
        if not is_vulkan and not tools.settings.runs_natively:
            self.skipTest("only Vulkan was asked for")
        programs = [generate(seed) for seed in range(first_seed, first_seed + count)]
        for route in routes:
            tally = Tally()
            if findings := tally.check(programs, route):
                command = f"tests/campaign.py {route} -s {findings[0].programs[0].seed} -n 1 --reduce failures"
                raise tools.Failure(f"{findings[0]}\nTo make it smaller: {command}")
            self.assertGreater(tally.passed[route], count // 5)

    def test_spirv(self):
        self.check(0, "spirv-O3", "spirv-O0", is_vulkan=True)

    def test_more_optimized_spirv(self):
        self.check(1000, "spirv-O3", count=120)

    def test_more_unoptimized_spirv(self):
        self.check(1500, "spirv-O0")

    def test_slang(self):
        self.check(2000, "slang-O3", count=60)

    def test_dxil(self):
        self.check(3000, "dxil-O3", is_vulkan=True)

    def test_unoptimized_dxil(self):
        self.check(3500, "dxil-O0")

    def test_hlsl(self):
        self.check(4000, "hlsl-O3", is_vulkan=True)

    def test_glsl(self):
        self.check(5000, "glsl-O3")

    def test_wgsl(self):
        self.check(6000, "wgsl-O3")

    def test_cpu(self):
        self.check(7000, "cpu-O3", "cpu-O0")

    def test_cuda(self):
        self.check(8000, "cuda-O3")


class Checking(unittest.TestCase):
    def test_a_seed_gives_one_program(self):
        texts = [run_test_of([generate(seed)]) for seed in (5, 6, 5)]
        self.assertEqual(texts[0], texts[2])
        self.assertNotEqual(texts[0], texts[1])

    def test_a_wrong_value_is_traced_to_its_seed(self):
        programs = [generate(seed) for seed in (10, 11)]
        programs[1].text = programs[1].text.replace("return digest", "return 1 + digest")
        tally = Tally()
        (finding,) = tally.check(programs, "spirv-O3")
        self.assertIn("seed 11 on spirv-O3: wrong value", str(finding))
        self.assertEqual(tally.passed["spirv-O3"], 1)

    def test_a_reduced_program_keeps_its_fault_and_still_runs(self):
        def has_switch(program):
            return any(isinstance(node, Switch) for node in program.declarations.walk())

        program = next(filter(has_switch, map(generate, range(100))))
        size = len(program.declarations.text())
        reduce(program, has_switch)
        self.assertTrue(has_switch(program))
        self.assertLess(len(program.declarations.text()), size / 3)
        self.assertIsNone(failure_of([program], "spirv-O3"))
