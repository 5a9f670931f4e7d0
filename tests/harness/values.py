"""Lists of numbers in a test's comments, and the buffers that they make."""

import re
import struct
from dataclasses import dataclass

from harness.tools import Failure


@dataclass(frozen=True)
class Scalar:
    format: str  # In a pipeline file.
    code: str  # For the struct module.

    @property
    def is_float(self) -> bool:
        return self.format.startswith("Float")

    @property
    def size(self) -> int:
        return struct.calcsize(self.code)

    def pack(self, word: str) -> bytes:
        try:
            if self.is_float:
                return struct.pack(f"<{self.code}", float.fromhex(word) if "0x" in word else float(word))
            number = int({"false": "0", "true": "1"}.get(word, word), 0)
            return number.to_bytes(self.size, "little", signed=number < 0)
        except (ValueError, OverflowError):
            raise Failure(f"{word!r} is not a value of the format {self.format}") from None

    def spell(self, content: bytes) -> list[str]:
        """A pipeline file gives half floats by their bits."""
        code = "H" if self.code == "e" else self.code
        return [repr(number) for (number,) in struct.iter_unpack(f"<{code}", content)]


BYTE = Scalar("Hex8", "B")
WORD = Scalar("Hex32", "I")
INT = Scalar("Int32", "i")
FLOAT = Scalar("Float32", "f")
SCALARS = {
    "bool": Scalar("Bool", "I"),
    "int": INT,
    "uint": Scalar("UInt32", "I"),
    "float": FLOAT,
    "double": Scalar("Float64", "d"),
    "float16_t": Scalar("Float16", "e"),
    "int16_t": Scalar("Int16", "h"),
    "uint16_t": Scalar("UInt16", "H"),
    "int64_t": Scalar("Int64", "q"),
    "uint64_t": Scalar("UInt64", "Q"),
}


def parse_values(text: str, scalar: Scalar | None) -> list[tuple[Scalar, bytes]]:
    """A type's name holds for the values after it. With no type at all, a value's spelling gives it one."""
    values = []
    for word in text.replace(",", " ").split():
        if word in SCALARS:
            scalar = SCALARS[word]
            continue
        spelling, _, repeat = word.partition("*")
        chosen = scalar or (FLOAT if re.search(r"\.|nan|inf", spelling) else INT)
        values += [(chosen, chosen.pack(spelling))] * int(repeat or 1)
    return values


def common_scalar(values: list[tuple[Scalar, bytes]]) -> Scalar:
    """The type of all the values, or plain bits if they differ."""
    scalars = {scalar for scalar, _ in values}
    if len(scalars) == 1:
        return scalars.pop()
    return WORD if all(scalar.size >= WORD.size for scalar in scalars) else BYTE
