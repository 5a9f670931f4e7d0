"""The checker folds each built-in function, and the lowering computes it, by separate code. The two must agree."""

import random
import tempfile
import unittest
from pathlib import Path

from harness import run_test

# Each letter is an argument: see `argument`.
ON_FLOATS = """
abs:f acos:s acosh:g asin:s asinh:f atan:f atan2:ff atanh:s ceil:f clamp:fsg cos:f cosh:f cross:ff degrees:s
distance:ff dot:ff exp:f exp2:f faceForward:fff floor:f fma:fff fract:f inverseSqrt:g ldexp:fe length:f log:g log2:g
max:ff min:ff mix:fff normalize:g pow:gf radians:f reflect:ff round:f saturate:f sign:f sin:f sinh:f smoothstep:gsf
sqrt:g step:ff tan:s tanh:f trunc:f quantizeToF16:f unpack4x8snorm:w unpack4x8unorm:w unpack2x16snorm:w
unpack2x16unorm:w frexp:f:.fract modf:f:.fract modf:f:.whole
"""
ON_INTEGERS = """
abs:i countLeadingZeros:i countOneBits:i countTrailingZeros:u dot:ii extractBits:ibb extractBits:ubb
firstLeadingBit:i firstLeadingBit:u firstTrailingBit:i insertBits:iibb reverseBits:u sign:i dot4I8Packed:ww
dot4U8Packed:ww pack4xI8:I pack4xI8Clamp:I pack4xU8:U pack4xU8Clamp:U unpack4xI8:w unpack4xU8:w pack4x8snorm:F
pack4x8unorm:F pack2x16snorm:2 pack2x16unorm:2 pack2x16float:2 frexp:f:.exp
"""


def argument(letter, chance):
    """A constant, and the type of the zero that hides it from the checker."""

    def vector(scalar, width, draw):
        return f"vec{width}<{scalar}>({', '.join(str(draw()) for _ in range(width))})", scalar

    def eighths(low, high):
        return lambda: chance.randint(low, high) / 8

    def bits():
        return chance.getrandbits(32) >> chance.randrange(33)

    return {
        "f": vector("f32", 3, eighths(-24, 24)),
        "s": vector("f32", 3, eighths(-7, 7)),
        "g": vector("f32", 3, eighths(9, 40)),
        "F": vector("f32", 4, eighths(-10, 10)),
        "2": vector("f32", 2, eighths(-10, 10)),
        "e": vector("i32", 3, lambda: chance.randint(-4, 4)),
        "i": vector("i32", 3, lambda: (bits() >> 1) * chance.choice((1, -1))),
        "u": vector("u32", 3, bits),
        "I": vector("i32", 4, lambda: chance.randint(-300, 300)),
        "U": vector("u32", 4, lambda: chance.randint(0, 400)),
        "w": (f"{chance.getrandbits(32)}u", "u32"),
        "b": (f"{chance.randint(0, 16)}u", "u32"),
    }[letter]


def shader(rows, comparison, chance):
    lines = []
    for index, row in enumerate(rows.split() * 2):
        name, letters, member = [*row.split(":"), ""][:3]
        arguments = [argument(letter, chance) for letter in letters]
        folded = f"{name}({', '.join(constant for constant, _ in arguments)}){member}"
        computed = f"{name}({', '.join(f'{constant} + {scalar}(zero)' for constant, scalar in arguments)}){member}"
        lines.append(f"{{ const a = {folded}; let b = {computed};")
        lines.append(f"  agree[{index}] = u32(all({comparison})); }} // expect: 1")
    return (
        "@group(0) @binding(0) var<storage> zero: u32; // data: 0\n"
        "@group(0) @binding(1) var<storage, read_write> agree: array<u32>;\n"
        "@compute @workgroup_size(1) fn main() {\n" + "\n".join(lines) + "\n}\n"
    )


class Builtins(unittest.TestCase):
    def run_shader(self, source):
        with tempfile.TemporaryDirectory(prefix="refract-test-") as scratch:
            path = Path(scratch, "builtins.wgsl")
            path.write_text(source, encoding="utf-8")
            run_test.run(path, source, Path(scratch))

    def test_on_floats(self):
        self.run_shader(shader(ON_FLOATS, "abs(a - b) <= 0.002 * (abs(a) + 1)", random.Random(1)))

    def test_on_integers(self):
        # Lavapipe gets `sign(i) == -1` wrong.
        self.run_shader(shader(ON_INTEGERS, "reverseBits(a) == reverseBits(b)", random.Random(2)))
