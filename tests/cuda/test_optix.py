"""OptiX programs, built for the CPU against a stand-in for OptiX."""

import os
import shutil
import struct
from pathlib import Path

from harness import tools
from harness.command_test import CommandTest

INPUTS = Path(__file__).parent / "inputs"
HOST = """#include "emulation.hpp"
#include "rays.cu"
extern "C" { GlobalParams refract_shader::SLANG_globalParams = {}; }
int main() {
    unsigned result[10];
    SLANG_globalParams.result.data = result;
    state.callable = (void (*)(void *))__direct_callable__twice;
    __raygen__cast();
    for (unsigned word : result)
        printf("%u ", word);
}
"""


def bits(real):
    return struct.unpack("<I", struct.pack("<f", real))[0]


class Optix(CommandTest):
    def test_attributes_and_payloads_come_back_bit_for_bit(self):
        compiler = shutil.which(os.environ.get("CXX", "c++"))
        if not compiler:
            raise tools.missing("no C++ compiler is installed")
        self.assert_exits(self.refract("-target", "cuda", INPUTS / "rays.hlsl", "-o", "rays.cu"), 0)
        self.write("host.cpp", HOST)
        emulation = tools.ROOT / "tools/refract-run/native"
        tools.succeed([compiler, "-std=c++17", "-w", "-I", INPUTS, "-I", emulation, "host.cpp"], self.folder)
        words = [int(word) for word in tools.succeed([self.folder / "a.out"]).stdout.split()]
        self.assertEqual(words, [5731, bits(-0.0), bits(1e30), 2**32 - 3, 41, 42, bits(0.1), 1, 1, 16])

    def test_the_example_compiles(self):
        finished = self.refract("-target", "cuda", tools.ROOT / "examples/optix/spheres.hlsl")
        self.assert_exits(finished, 0, "__intersection__meet_sphere")
