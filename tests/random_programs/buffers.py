"""The buffers that all programs of a shader share. Each run of each program has a window of its own, at `slot`."""

from dataclasses import dataclass

from random_programs.shapes import FLOAT, INT, UINT, WORD, Type, Value, array, define_struct, numeric, struct
from random_programs.tree import Memory, Variable

# These have no padding under any layout.
INPUT = struct("Input", numeric(UINT, 4), numeric(INT, 4), numeric(FLOAT, 4))
RECORD = struct("Record", numeric(INT, 2, 2), numeric(UINT, 2), array(numeric(INT), 2))
FRAME = struct("Frame", numeric(FLOAT, 2, 2), numeric(FLOAT, 2, 2), numeric(FLOAT, 4))
STRUCTS = [
    define_struct(INPUT),
    define_struct(RECORD, "column_major"),
    define_struct(FRAME, "column_major", "row_major"),
]


def window(name: str, type: Type) -> Variable:
    return Variable(type, name, [], name)


INPUTS = Variable(INPUT, "inputs[slot]", [], "inputs", is_writable=False)
WORDS = window("words", array(WORD, 3))
RECORDS = window("records", array(RECORD, 2))
FRAMES = window("frames", array(FRAME, 2))
BYTES = window("bytes", array(WORD, 4))
DIGESTS = window("digests", WORD)
WINDOWS = [WORDS, RECORDS, FRAMES]


@dataclass
class Buffer:
    kind: str
    variable: Variable

    def words(self, value: Value) -> list[str]:
        """In the order of memory, as a run test's comments take them."""
        cells, element = list(value), self.variable.type.element
        if element in (RECORD, FRAME):  # They begin with a column-major matrix of two by two.
            cells[1 :: element.size], cells[2 :: element.size] = value[2 :: element.size], value[1 :: element.size]
        if element is FRAME:
            return [f"float {' '.join(map(str, cells))}"]
        scalars = zip(self.variable.type.scalars, cells, strict=True)
        return [str(float(number) if scalar is FLOAT else number) for scalar, number in scalars]

    def comments(self, before: list[Memory], after: list[Memory]) -> str:
        keys = {"data": before, "expect": after if self.variable.is_writable else []}
        name = self.variable.name
        return "\n".join(f"// {key}: {' '.join(self.words(run[name]))}" for key, runs in keys.items() for run in runs)


BUFFERS = [
    Buffer("StructuredBuffer<Input>", INPUTS),
    Buffer("RWStructuredBuffer<uint>", WORDS),
    Buffer("RWStructuredBuffer<Record>", RECORDS),
    Buffer("RWStructuredBuffer<Frame>", FRAMES),
    Buffer("RWByteAddressBuffer", BYTES),
    Buffer("RWStructuredBuffer<uint>", DIGESTS),
]
