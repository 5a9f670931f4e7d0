"""What HLSL's operators and intrinsics compute, in Python's unbounded numbers. The result's type wraps them."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from random_programs.shapes import FLOAT, Number, Scalar, Undefined, Value


@dataclass(frozen=True)
class Operation:
    """It works on each component. Its operands have the type of its result."""

    form: str
    kinds: str  # Of the scalars that it takes.
    function: Callable[..., Number]
    weight: int = 1
    needs_scalar: bool = False  # The function gets that first.
    divides: bool = False  # The last operand must not be zero.
    bits: int = 0  # The only width that it takes, if not 0.

    @property
    def symbol(self) -> str:
        """Of a binary operator."""
        return self.form.split()[1] if self.form.startswith("({} ") else ""

    def on(self, scalar: Scalar) -> Callable[..., Value]:
        def apply(*operands: Value) -> Value:
            scalars = [[scalar] * len(operands[0])] if self.needs_scalar else []
            return scalar.fit(list(map(self.function, *scalars, *operands)))

        return apply


def quotient(scalar: Scalar, left: int, right: int) -> int:
    magnitude = abs(left) // abs(right)
    result = magnitude if (left < 0) == (right < 0) else -magnitude
    if scalar.fit([result]) != [result]:
        raise Undefined
    return result


def product(left: Number, right: Number) -> Number:
    """Part of a sum. As a float, it too must be exact."""
    result = left * right
    return FLOAT.fit([result])[0] if isinstance(result, float) else result


OPERATIONS = [
    Operation("({} + {})", "iuf", operator.add, 6),
    Operation("({} - {})", "iuf", operator.sub, 5),
    Operation("({} * {})", "iuf", operator.mul, 4),
    Operation("({} / {})", "iu", quotient, 2, needs_scalar=True, divides=True),
    Operation("({} % {})", "iu", lambda s, x, y: x - y * quotient(s, x, y), 2, needs_scalar=True, divides=True),
    Operation("({} & {})", "iu", operator.and_, 2),
    Operation("({} | {})", "iu", operator.or_, 2),
    Operation("({} ^ {})", "iu", operator.xor, 3),
    Operation("({} << {})", "iu", lambda s, x, y: x << y % s.bits, 2, needs_scalar=True),
    Operation("({} >> {})", "iu", lambda s, x, y: x >> y % s.bits, 3, needs_scalar=True),
    Operation("(-{})", "iuf", operator.neg, 2),
    Operation("(~{})", "iu", operator.invert),
    Operation("(!{})", "b", operator.not_, 2),
    Operation("and({}, {})", "b", operator.and_),
    Operation("or({}, {})", "b", operator.or_),
    Operation("min({}, {})", "iuf", min),
    Operation("max({}, {})", "iuf", max),
    Operation("abs({})", "if", abs),
    Operation("mad({}, {}, {})", "iuf", lambda x, y, z: product(x, y) + z),
    Operation("clamp({}, 1, 9)", "iuf", lambda x: min(max(x, 1), 9)),
    Operation("countbits({})", "u", int.bit_count, bits=32),
    Operation("reversebits({})", "u", lambda x: int(f"{x:032b}"[::-1], 2), bits=32),
    Operation("firstbitlow({})", "u", lambda x: (x & -x).bit_length() - 1, bits=32),
    Operation("firstbithigh({})", "u", lambda x: x.bit_length() - 1, bits=32),
    Operation("(({}) / 4)", "f", lambda x: x / 4),
    Operation("fmod({}, 2)", "f", lambda x: math.fmod(x, 2)),
    Operation("floor({})", "f", math.floor),
    Operation("ceil({})", "f", math.ceil),
    Operation("trunc({})", "f", math.trunc),
    Operation("round({})", "f", round),
    Operation("frac({})", "f", lambda x: x % 1),
    Operation("saturate({})", "f", lambda x: min(max(x, 0), 1)),
    Operation("step({}, {})", "f", lambda x, y: int(y >= x)),
    Operation("lerp({}, {}, 0.25f)", "f", lambda x, y: x + product(y - x, 0.25)),
]
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


@cache
def operations_on(scalar: Scalar) -> list[Operation]:
    """Each as often as its weight."""
    suitable = [each for each in OPERATIONS if scalar.kind in each.kinds and each.bits in (0, scalar.bits)]
    return [each for each in suitable for _ in range(each.weight)]


def operation(symbol: str) -> Operation:
    return next(each for each in OPERATIONS if each.symbol == symbol)


def multiply(left: Value, right: Value, inner: int) -> Value:
    """Matrices, with that many columns on the left and rows on the right."""
    rows = [left[start : start + inner] for start in range(0, len(left), inner)]
    width = len(right) // inner
    return [sum(map(product, row, right[column::width])) for row in rows for column in range(width)]


def cross(left: Value, right: Value) -> Value:
    return [product(left[i - 2], right[i - 1]) - product(left[i - 1], right[i - 2]) for i in range(3)]


def determinant(matrix: Value) -> Value:
    if len(matrix) == 4:
        return [product(matrix[0], matrix[3]) - product(matrix[1], matrix[2])]
    return multiply(matrix[:3], cross(matrix[3:6], matrix[6:]), 3)
