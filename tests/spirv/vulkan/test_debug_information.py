"""-Zi and -fspv-debug."""

import struct

from harness import tools
from harness.command_test import CommandTest

STRING, SOURCE, SOURCE_CONTINUED, LINE = 7, 3, 2, 8
SQUARE_ROOT, ADD, MULTIPLY = 12, 129, 133

HEADER = "float doubled(float value) {\n    return value + value;\n}\n"
SHADER = """#include "doubled.h"
float main(float input : INPUT, uint count : COUNT) : SV_Target {
    for (uint i = 0; i < count; i++)
        input = sqrt(input);
#line 700 "elsewhere.hlsl"
    return doubled(input) * input;
}
"""


def text_of(words):
    return struct.pack(f"<{len(words)}I", *words).split(b"\0")[0].decode()


class DebugInformation(CommandTest):
    def instructions(self, *flags, shader=SHADER):
        self.write("doubled.h", HEADER)
        self.write("in.hlsl", shader)
        self.assert_exits(self.refract("-T", "ps_6_0", "-spirv", "in.hlsl", "-Fo", "out.spv", *flags), 0)
        tools.validate_spirv(self.folder / "out.spv")
        code = (self.folder / "out.spv").read_bytes()
        words, start, found = struct.unpack(f"<{len(code) // 4}I", code), 5, []
        while start < len(words):
            end = start + (words[start] >> 16)
            found.append((words[start] & 0xFFFF, words[start + 1 : end]))
            start = end
        return found

    def texts(self, instructions):
        found = []
        for opcode, operands in instructions:
            if opcode == SOURCE:
                found.append(text_of(operands[3:]))
            elif opcode == SOURCE_CONTINUED:
                found[-1] += text_of(operands)
        return found

    def test_each_instruction_has_its_file_and_line(self):
        paths, places, place = {}, {}, None
        for opcode, operands in self.instructions("-Zi"):
            if opcode == STRING:
                paths[operands[0]] = text_of(operands[1:]).removeprefix("./")
            elif opcode == LINE:
                place = paths[operands[0]], operands[1]
            places[opcode] = place
        self.assertEqual(places[SQUARE_ROOT], ("in.hlsl", 4))
        self.assertEqual(places[ADD], ("doubled.h", 2))
        self.assertEqual(places[MULTIPLY], ("elsewhere.hlsl", 700))

    def test_the_code_is_the_same(self):
        plain, debug = (
            [(opcode, len(operands)) for opcode, operands in found if opcode not in (STRING, SOURCE, LINE)]
            for found in (self.instructions(), self.instructions("-Zi"))
        )
        self.assertEqual(plain, debug)

    def test_levels(self):
        for flags, texts, has_lines in [
            ([], [""], False),
            (["-Zi", "-fspv-debug=file"], ["", ""], False),
            (["-fspv-debug=source"], [SHADER, HEADER], False),
            (["-fspv-debug=line", "-fspv-debug=file"], [SHADER, HEADER], True),
        ]:
            with self.subTest(flags):
                instructions = self.instructions(*flags)
                self.assertEqual(self.texts(instructions), texts)
                self.assertEqual(any(opcode == LINE for opcode, _ in instructions), has_lines)

    def test_a_long_text_is_cut_between_characters(self):
        shader = "//" + "\N{EURO SIGN}" * 200_000 + "\n" + SHADER
        self.assertEqual(self.texts(self.instructions("-Zi", shader=shader)), [shader, HEADER])

    def test_other_targets_refuse_it(self):
        self.write("in.hlsl", SHADER)
        self.assert_exits(
            self.refract("-T", "ps_6_0", "-target", "cuda", "-Zi", "in.hlsl"), 1, "'-Zi' is not supported"
        )
