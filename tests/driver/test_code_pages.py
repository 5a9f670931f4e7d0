"""The program has Linux keep its code in one huge page."""

import mmap
import os
import subprocess

from harness import tools
from harness.command_test import CommandTest

HUGE_PAGE = 2 << 20
MADV_COLLAPSE = 25


class CodePages(CommandTest):
    def copy_in_small_pages(self, name):
        tools.attempt(["dd", f"if={tools.built('refract')}", f"of={name}", "bs=4096"], self.folder).check_returncode()
        (self.folder / name).chmod(0o755)
        return self.folder / name

    def can_gather(self, path):
        with (
            path.open("rb") as file,
            mmap.mmap(file.fileno(), HUGE_PAGE, prot=mmap.PROT_READ | mmap.PROT_EXEC) as pages,
        ):
            try:
                pages.madvise(MADV_COLLAPSE)
            except OSError:
                return False
        return True

    def compile(self, program):
        """Its output, and how many page faults that took."""
        with subprocess.Popen([program, "-T", "ps_6_0", "in.hlsl", "-Fo", "out"], cwd=self.folder) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return (self.folder / "out").read_bytes(), usage.ru_minflt

    def test_later_runs_take_fewer_faults_and_write_the_same(self):
        if b"program_start" not in tools.built("refract").read_bytes():
            self.skipTest("only a static release build gathers its code")
        if not self.can_gather(self.copy_in_small_pages("trial")):
            self.skipTest("this kernel keeps no file of this folder in huge pages")
        self.write("in.hlsl", "float4 main(float4 colour : COLOUR) : SV_Target { return colour * 2; }")
        program = self.copy_in_small_pages("refract")
        outputs, faults = zip(*(self.compile(program) for _ in range(200)), strict=True)
        self.assertEqual(len(set(outputs)), 1)
        self.assertLess(min(faults[-10:]), faults[0] - 5)
