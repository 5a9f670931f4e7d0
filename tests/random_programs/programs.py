"""A seed's program with its inputs and results, and the run test that holds many of them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from random_programs.buffers import BUFFERS, DIGESTS, INPUTS, STRUCTS
from random_programs.expressions import Flavour
from random_programs.shapes import INT16, INT64, UINT16, UINT64, Undefined
from random_programs.statements import Statements
from random_programs.tree import Block, Call, Declare, Function, Memory

RUNS = 3  # Of each program, with other inputs.
FLAVOURS = [  # By the seed.
    Flavour(),
    Flavour(is_also_slang=True),
    Flavour((INT16, UINT16)),
    Flavour(),
    Flavour((INT64, UINT64)),
    Flavour(is_also_slang=True),
    Flavour((INT16, UINT16, INT64, UINT64), is_also_slang=True),
]


@dataclass
class Program:
    seed: int
    flavour: Flavour
    declarations: Block
    before: list[Memory]  # The buffers, for each run.
    text: str = ""
    comments: list[str] = field(default_factory=list)  # The data and the expected values of each buffer.

    def suits(self, route: str) -> bool:
        """WGSL has no 64-bit integers, and Slang does not say what happens if an output has an alias."""
        if route.startswith("slang"):
            calls = (node for node in self.declarations.walk() if isinstance(node, Call))
            return self.flavour.is_also_slang and not any(call.may_alias() for call in calls)
        return not route.startswith("wgsl") or INT64 not in self.flavour.further_scalars

    @property
    def entry(self) -> Function:
        function = self.declarations.children[-1]
        assert isinstance(function, Function)
        return function

    def evaluate(self) -> None:
        """Writes the text and the comments. Raises Undefined if the program is of no use."""
        after = [{name: list(value) for name, value in memory.items()} for memory in self.before]
        for memory in after:
            for declaration in self.declarations.children:
                if isinstance(declaration, Declare):
                    declaration.run(memory)
            memory[DIGESTS.name] = self.entry.run(memory)
        self.text = "\n".join(each.text() for each in self.declarations.children)
        self.comments = [buffer.comments(self.before, after) for buffer in BUFFERS]


def generate(seed: int) -> Program:
    source, flavour = random.Random(seed), FLAVOURS[seed % len(FLAVOURS)]
    while True:
        maker = Statements(source, flavour, f"_{seed}")
        declarations = maker.program()
        variables = [each.variable for each in BUFFERS]
        before = [{each.name: list(map(maker.number, each.type.scalars)) for each in variables} for _ in range(RUNS)]
        program = Program(seed, flavour, declarations, before)
        try:
            program.evaluate()
        except Undefined:
            continue
        return program


def run_test_of(programs: Sequence[Program]) -> str:
    """A shader with its data and expected values. Each group does one run of every program."""
    lines = ["// FLAGS: -enable-16bit-types", f"// groups: {RUNS} 1 1", *STRUCTS]
    for binding, buffer in enumerate(BUFFERS):
        name, letter = buffer.variable.name, "t" if buffer.variable is INPUTS else "u"
        lines.append(f"{buffer.kind} {name} : register({letter}{binding});")
        lines += [program.comments[binding] for program in programs]
    lines.append("static uint slot;")
    lines += [f"\n// Seed {program.seed}\n{program.text}" for program in programs]
    lines += ["\n[numthreads(1, 1, 1)]", "void main(uint3 group : SV_GroupID) {"]
    for index, program in enumerate(programs):
        lines += [f"    slot = {index * RUNS}u + group.x;", f"    digests[slot] = {program.entry.name}();"]
    return "\n".join([*lines, "}\n"])
