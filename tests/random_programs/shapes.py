"""The types of random programs. A value of any type is a flat list of numbers, with a matrix row after row."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

Number = Any  # An int, a float or a bool, as its Scalar says.
Value = list[Number]

# Floats stay in a window of 21 bits. Then no target has to round, even if it fuses or regroups operations.
FLOAT_UNIT = 256
FLOAT_LIMIT = 8192


class Undefined(Exception):
    """The program did something whose result the language leaves open, so it is not used."""


@dataclass(frozen=True, eq=False)
class Scalar:
    name: str
    kind: str  # b, i, u or f.
    bits: int
    literal: str

    @property
    def is_integer(self) -> bool:
        return self.kind in "iu"

    def absorbs(self, other: "Scalar") -> bool:
        """Whether an operator on the two works in this type. Unlike in C, it is unsigned if either of them is."""
        if self.kind == "f":
            return True
        return other.kind != "f" and self.bits >= max(other.bits, 32) and (self.kind, other.kind) != ("i", "u")

    def fit(self, numbers: Value) -> Value:
        """Integers wrap. Floats must be exact."""
        if self.kind == "b":
            return [bool(number) for number in numbers]
        if self.kind == "f":
            if any(abs(number) >= FLOAT_LIMIT or number * FLOAT_UNIT % 1 for number in numbers):
                raise Undefined
            return list(map(float, numbers))
        mask, sign = (1 << self.bits) - 1, (self.kind == "i") << (self.bits - 1)
        return [((int(number) + sign) & mask) - sign for number in numbers]

    def spell(self, number: Number) -> str:
        return self.literal.format(float(number) if self.kind == "f" else str(number).lower())


BOOL = Scalar("bool", "b", 1, "{}")
INT = Scalar("int", "i", 32, "int({})")
UINT = Scalar("uint", "u", 32, "{}u")
FLOAT = Scalar("float", "f", 32, "({}f)")
INT16 = Scalar("int16_t", "i", 16, "int16_t({})")
UINT16 = Scalar("uint16_t", "u", 16, "uint16_t({})")
INT64 = Scalar("int64_t", "i", 64, "int64_t({}ll)")
UINT64 = Scalar("uint64_t", "u", 64, "{}ull")


@dataclass(frozen=True, eq=False)
class Type:
    """Types compare by identity, and each numeric one is made once."""

    name: str
    scalars: tuple[Scalar, ...]
    shape: tuple[int, ...] = ()  # A vector's size, a matrix's rows and columns, or an array's length.
    element: "Type | None" = None  # What an index gives.
    fields: tuple["Type", ...] = ()
    suffix: str = ""  # What follows the name of an array.

    @cached_property
    def size(self) -> int:
        return len(self.scalars)

    @cached_property
    def scalar(self) -> Scalar:
        return self.scalars[0]

    @cached_property
    def is_numeric(self) -> bool:
        return not self.fields and not self.suffix

    @cached_property
    def parts(self) -> frozenset["Type"]:
        """The types that members, indices and swizzles lead to, and this one."""
        inner = self.fields or ([self.element] if self.element else [])
        swizzles = [numeric(self.scalar, size) for size in (2, 3, 4)] if self.is_numeric and self.shape else []
        return frozenset([self, *swizzles]).union(*(each.parts for each in inner))

    def declare(self, name: str) -> str:
        return f"{self.name} {name}{self.suffix}"

    def of(self, scalar: Scalar) -> "Type":
        return numeric(scalar, *self.shape)

    def leaves(self) -> list[str]:
        """What to write after a variable's name for each of its scalars."""
        if self.element:
            return [f"[{index}]{leaf}" for index in range(self.shape[0]) for leaf in self.element.leaves()]
        return [f".m{index}{leaf}" for index, field in enumerate(self.fields) for leaf in field.leaves()] or [""]


@cache
def numeric(scalar: Scalar, *shape: int) -> Type:
    if not shape:
        return Type(scalar.name, (scalar,))
    element = numeric(scalar, *shape[1:])
    return Type(scalar.name + "x".join(map(str, shape)), element.scalars * shape[0], shape, element)


def array(element: Type, length: int) -> Type:
    return Type(element.name, element.scalars * length, (length,), element, suffix=f"[{length}]{element.suffix}")


def struct(name: str, *fields: Type) -> Type:
    return Type(name, tuple(scalar for field in fields for scalar in field.scalars), fields=fields)


def define_struct(type: Type, *qualifiers: str) -> str:
    members = [field.declare(f"m{index}") for index, field in enumerate(type.fields)]
    for index, qualifier in enumerate(qualifiers):
        members[index] = f"{qualifier} {members[index]}"
    return f"struct {type.name} {{ {'; '.join(members)}; }};"


VOID = Type("void", ())
TRUTH = numeric(BOOL)
WORD = numeric(UINT)
