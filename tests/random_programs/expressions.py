"""Makes random expressions of a wanted type, from the variables and functions in scope."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from random_programs import operations
from random_programs.buffers import BYTES, WINDOWS
from random_programs.operations import Operation, operation, operations_on
from random_programs.shapes import BOOL, FLOAT, INT, TRUTH, UINT, WORD, Number, Scalar, Type, Value, numeric
from random_programs.tree import (
    Apply,
    Assign,
    Call,
    Choice,
    Constant,
    Function,
    Node,
    Part,
    ShortCircuit,
    Variable,
    constant,
    convert,
)

Item = TypeVar("Item")


@dataclass(frozen=True)
class Flavour:
    further_scalars: tuple[Scalar, ...] = ()
    is_also_slang: bool = False  # There, a constant count of a shift is not masked, and only 0 fills a struct.


def holes(count: int) -> str:
    return ", ".join(["{}"] * count)


def filled(type: Type, number: Number) -> Constant:
    return constant(type, [number] * type.size)


def binary(symbol: str, left: Node, right: Node) -> Node:
    return Apply(left.type, f"({{}} {symbol} {{}})", [left, right], operation(symbol).on(left.type.scalar))


def compare(symbol: str, left: Node, right: Node) -> Node:
    test = operations.COMPARISONS[symbol]
    return Apply(left.type.of(BOOL), f"({{}} {symbol} {{}})", [left, right], lambda x, y: list(map(test, x, y)))


def cast(type: Type, operand: Node, form: str = "") -> Node:
    return Apply(type, form or f"(({type.name}){{}})", [operand], partial(convert, type))


def rearrange(type: Type, form: str, operand: Node, picks: Sequence[int]) -> Node:
    return Apply(type, form, [operand], lambda value: [value[pick] for pick in picks])


def increment(place: Node, form: str) -> Node:
    step = -1 if "--" in form else 1
    fit = place.type.scalar.fit
    return Assign(place.type, form, [place], lambda old: fit([x + step for x in old]), form.startswith("({}"))


def assign(place: Node, value: Node) -> Node:
    return Assign(place.type, "({} = {})", [place, value], lambda _, new: new)


class Expressions:
    """A depth bounds an expression. Only where `effects` is true may it change anything."""

    def __init__(self, source: random.Random, flavour: Flavour) -> None:
        self.random = source
        self.flavour = flavour
        self.scalars = [UINT, UINT, INT, INT, FLOAT, FLOAT, BOOL, *flavour.further_scalars * 2]
        self.variables: list[Variable] = []
        self.functions: list[Function] = []
        self.calls_left = 0
        self.has_bytes = self.chance(0.3)
        self.ticks: Node = filled(WORD, 0)  # An index that shows how often its place was evaluated.
        self.recent: list[Node] = []  # Pure expressions in scope, to use again so that there is something to share.

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.random.random() * len(items))]

    def number(self, scalar: Scalar) -> Number:
        if scalar.kind == "f":
            return self.pick([0.0, 1.0, -1.0, 2.0, self.random.randint(-6, 6) * 1.0, self.random.randint(-12, 12) / 2])
        if scalar.kind == "b":
            return self.chance(0.5)
        top, power = 1 << (scalar.bits - 1), 1 << self.random.randrange(scalar.bits)
        edges = [0, 1, -1, 2, top, top - 1, power, power - 1, -power, scalar.bits, scalar.bits - 1]
        others = [self.random.randint(-4, 12), self.random.getrandbits(scalar.bits)]
        return scalar.fit([self.pick(edges if self.chance(0.5) else others)])[0]

    def constant(self, type: Type) -> Node:
        if self.chance(0.3):
            return filled(type, self.number(type.scalar))
        return constant(type, [self.number(scalar) for scalar in type.scalars])

    def numeric_type(self) -> Type:
        scalar = self.pick(self.scalars)
        if self.chance(0.2):
            return numeric(self.pick([scalar, FLOAT]), *self.pick([(2, 2), (2, 2), (2, 3), (3, 2), (3, 3), (4, 2)]))
        return numeric(scalar, *self.pick([(), (), (), (2,), (2,), (3,), (4,)]))

    # Places

    def index(self, count: int) -> Node:
        counters = [each for each in self.variables if 0 < each.limit <= count]
        if counters and self.chance(0.5):
            return self.pick(counters)
        if self.chance(0.65):
            return filled(WORD, self.random.randrange(count))
        return binary("%", self.leaf(WORD), filled(WORD, count))

    def element(self, whole: Node, index: Node | None = None) -> Node:
        element = whole.type.element
        assert element
        form = "{}[{}]" if whole not in WINDOWS else f"{{}}[slot * {whole.type.shape[0]}u + {{}}]"
        return Part(element, form, [whole, index or self.index(whole.type.shape[0])], range(element.size), element.size)

    def member(self, whole: Node, index: int) -> Node:
        field, start = whole.type.fields[index], sum(each.size for each in whole.type.fields[:index])
        return Part(field, f"{{}}.m{index}", [whole], range(start, start + field.size))

    def swizzle(self, whole: Node, count: int) -> Node:
        """It repeats a component only if it has to."""
        type, cells = whole.type, range(whole.type.size)
        picks = self.random.sample(cells, count) if count <= type.size else self.random.choices(cells, k=count)
        names = ["_m{}{}".format(*divmod(pick, type.shape[1])) if type.shape[1:] else "xyzw"[pick] for pick in picks]
        result = numeric(type.scalar, count) if count > 1 else numeric(type.scalar)
        return Part(result, "{}." + "".join(names), [whole], picks)

    def part(self, whole: Node, wanted: Type) -> Node:
        """The wanted type is one of the whole's parts."""
        type = whole.type
        if type is wanted and (len(type.shape) != 1 or not type.is_numeric or self.chance(0.7)):
            return whole
        if type.fields:
            index = self.pick([index for index, field in enumerate(type.fields) if wanted in field.parts])
            return self.part(self.member(whole, index), wanted)
        assert type.element
        if type.is_numeric and (wanted not in type.element.parts or self.chance(0.3 if type.shape[1:] else 0.6)):
            return self.swizzle(whole, wanted.size)
        return self.part(self.element(whole), wanted)

    def any_part(self, whole: Node) -> Node:
        type = whole.type
        if type.size == 1 or (whole not in WINDOWS and self.chance(0.45 if type.is_numeric else 0.15)):
            return whole
        if type.fields:
            return self.any_part(self.member(whole, self.random.randrange(len(type.fields))))
        if type.is_numeric and self.chance(0.5):
            return self.swizzle(whole, self.random.randint(1, min(type.size, 4)))
        return self.any_part(self.element(whole))

    def writable(self) -> list[Variable]:
        return [each for each in self.variables if each.is_writable]

    def target(self, wanted: Type) -> Node | None:
        holders = [each for each in self.writable() if wanted in each.type.parts]
        place = self.part(self.pick(holders), wanted) if holders else None
        return None if isinstance(place, Part) and len(set(place.picks)) < len(place.picks) else place

    def with_ticks(self, place: Node) -> Node:
        """At times, the last index gets a side effect."""
        if isinstance(place, Part) and place.stride and self.chance(0.2):
            whole = place.children[0]
            return self.element(whole, binary("%", self.ticks, filled(WORD, whole.type.shape[0])))
        return place

    def bytes_at(self, count: int, form: str) -> Node:
        """Some words of the byte address buffer. The form has a # for their count and an @ for their address."""
        form = form.replace("#", str(count) if count > 1 else "").replace(
            "@", f"slot * {BYTES.type.size * 4}u + {{}} * 4u"
        )
        type = numeric(UINT, count) if count > 1 else WORD
        return Part(type, "{}." + form, [BYTES, self.index(BYTES.type.size - count + 1)], range(count), 1)

    # Values

    def leaf(self, type: Type) -> Node:
        holders = [each for each in self.variables if type in each.type.parts]
        if holders and (not type.is_numeric or self.chance(0.8)):
            return self.part(self.pick(holders), type)
        if type.is_numeric:
            return self.constant(type)
        scalar = self.pick([filled(WORD, 0), filled(numeric(INT), 3), self.leaf(TRUTH)])
        scalar = filled(WORD, 0) if self.flavour.is_also_slang else scalar
        return cast(type, scalar, f"(({type.name}{type.suffix}){{}})")

    def value(self, type: Type, depth: int, effects: bool = False) -> Node:
        if effects and self.chance(0.25) and (effect := self.effect(type, depth)):
            return effect
        if depth <= 0 or not type.is_numeric or self.chance(0.15):
            return self.leaf(type)
        if self.chance(0.2) and (earlier := [each for each in self.recent if each.type is type]):
            return self.pick(earlier)
        node = self.pick(self.makers(type))(type, depth - 1, effects)
        if not effects:
            self.recent.append(node)
        return node

    def makers(self, type: Type) -> list[Callable[[Type, int, bool], Node]]:
        makers = [self.arithmetic, self.choice, self.conversion, self.conversion, self.reshaping]
        if type.scalar is not BOOL:
            return [*makers, *[self.arithmetic] * 7, *[self.algebra] * (1 + (type.scalar is FLOAT))]
        return [*makers, *[self.comparison] * 6, *[self.logic] * (0 if type.shape else 6)]

    def condition(self, effects: bool = True) -> Node:
        return self.pick([self.comparison, self.comparison, self.logic])(TRUTH, 1, effects)

    def operands(self, chosen: Operation, type: Type, depth: int, effects: bool) -> list[Node]:
        """All but the first."""
        count = chosen.form.count("{}") - 1
        narrow = numeric(type.scalar) if chosen.symbol and self.chance(0.3) else type
        operands = [self.value(narrow, depth - self.chance(0.5), effects) for _ in range(count)]
        if chosen.symbol and self.chance(0.2):
            operands = [self.promoted(narrow, depth, effects)]
        if chosen.symbol in ("<<", ">>") and self.flavour.is_also_slang:
            operands = [binary("&", filled(narrow, type.scalar.bits - 1), operands[0])]
        if chosen.divides and not (isinstance(operands[0], Constant) and all(operands[0].value)):
            operands = [binary("|", operands[0], filled(narrow, self.pick([1, 2])))]
        return [each if narrow is type else cast(type, each, "{}") for each in operands]

    def arithmetic(self, type: Type, depth: int, effects: bool) -> Node:
        chosen = self.pick(operations_on(type.scalar))
        effects = effects and bool(chosen.symbol)
        operands = [self.value(type, depth, effects), *self.operands(chosen, type, depth, effects)]
        return Apply(type, chosen.form, operands, chosen.on(type.scalar))

    def comparison(self, type: Type, depth: int, effects: bool) -> Node:
        compared = type.of(self.pick([scalar for scalar in self.scalars if scalar is not BOOL]))
        left = self.value(compared, depth, effects)
        if compared.scalar.is_integer and self.chance(0.4):  # This holds about as often as not.
            return compare(self.pick(["==", "!="]), binary("&", left, filled(compared, 1)), filled(compared, 0))
        return compare(
            self.pick(["<", ">", "<=", ">=", *operations.COMPARISONS]), left, self.value(compared, 0, effects)
        )

    def logic(self, type: Type, depth: int, effects: bool) -> Node:
        if self.chance(0.2):
            name, reduce = self.pick([("any", any), ("all", all)])
            operand = self.comparison(self.numeric_type(), 0, effects)
            return Apply(type, name + "({})", [operand], lambda value: [reduce(value)])
        deciding = self.chance(0.5)
        operands = [self.comparison(type, 0, effects), self.value(type, max(depth, 1), effects)]
        return ShortCircuit(type, "({} || {})" if deciding else "({} && {})", operands, deciding)

    def choice(self, type: Type, depth: int, effects: bool) -> Node:
        if type.shape and self.chance(0.5):
            operands = [self.comparison(type, 0, False), self.value(type, depth), self.value(type, depth)]
            return Apply(
                type, "select({}, {}, {})", operands, lambda *v: [y if x else z for x, y, z in zip(*v, strict=True)]
            )
        arms = [self.value(type, depth, effects) for _ in range(2)]
        return Choice(type, "({} ? {} : {})", [self.comparison(TRUTH, 0, effects), *arms])

    def converted(self, type: Type, depth: int, effects: bool) -> Node:
        """A value of the type's shape, with any scalar, that the type has room for."""
        source = type.of(self.pick(self.scalars))
        operand = self.value(source, depth, effects)
        if type.scalar is FLOAT and source.scalar.is_integer:
            return (
                binary(">>", operand, filled(source, source.scalar.bits - 3))
                if self.chance(0.3)
                else binary("%", operand, filled(source, 7))
            )
        if type.scalar.kind == "u" and source.scalar is FLOAT:
            return Apply(source, "abs({})", [operand], lambda value: list(map(abs, value)))
        return operand

    def promoted(self, type: Type, depth: int, effects: bool) -> Node:
        """An operand that takes the type from the other operand."""
        if not type.shape and type.scalar.bits == 32 and self.chance(0.5):
            number = self.pick([0, 1, 2, 3, 4, 7, 8, 16])
            return Constant(type, str(number), [], convert(type, [number]))
        operand = self.converted(type, depth - 1, effects)
        return cast(type, operand, "{}" if type.scalar.absorbs(operand.type.scalar) else "")

    def conversion(self, type: Type, depth: int, effects: bool) -> Node:
        operand = self.converted(type, depth, effects)
        is_bit_cast = {type.scalar, operand.type.scalar} == {INT, UINT} and self.chance(0.5)
        return cast(
            type, operand, f"as{type.scalar.name}({{}})" if is_bit_cast else self.pick(["", type.name + "({})"])
        )

    def construction(self, type: Type, depth: int) -> Node:
        pieces, left = [], type.size
        while left:
            size = self.random.randint(1, min(left, 4))
            pieces.append(self.value(numeric(type.scalar, size) if size > 1 else numeric(type.scalar), depth - 1))
            left -= size
        return Apply(type, f"{type.name}({holes(len(pieces))})", pieces, lambda *values: [x for v in values for x in v])

    def reshaping(self, type: Type, depth: int, effects: bool) -> Node:
        scalar = type.scalar
        if type.shape and self.chance(0.5):
            return (
                self.construction(type, depth)
                if self.chance(0.7)
                else cast(type, self.value(numeric(scalar), depth, effects))
            )
        if type.size == 4 and self.chance(0.3):
            return cast(
                type, self.value(numeric(scalar, 4) if type.shape[1:] else numeric(scalar, 2, 2), depth, effects)
            )
        if not type.shape[1:]:
            if scalar is UINT and self.has_bytes and self.chance(0.6):
                return self.bytes_at(type.size, "Load#(@)")
            return self.part(
                self.value(numeric(scalar, *self.pick([(2,), (3,), (4,), (2, 2), (2, 3)])), depth, effects), type
            )
        rows, columns = type.shape
        cells = [(row, column) for row in range(rows) for column in range(columns)]
        if self.chance(0.6):
            operand = self.value(numeric(scalar, columns, rows), depth, effects)
            return rearrange(type, "transpose({})", operand, [column * rows + row for row, column in cells])
        operand = self.value(numeric(scalar, max(rows, 3), 3), depth, effects)
        return rearrange(type, f"(({type.name}){{}})", operand, [row * 3 + column for row, column in cells])

    def algebra(self, type: Type, depth: int, _effects: bool) -> Node:
        scalar, inner = type.scalar, self.pick([2, 2, 3])
        function: Callable[..., Value] = partial(operations.multiply, inner=inner)
        name = "mul"
        shapes: list[tuple[int, ...]]
        if scalar is FLOAT and type.shape == (3,) and self.chance(0.3):
            name, function, shapes = "cross", operations.cross, [(3,), (3,)]
        elif scalar is FLOAT and not type.shape and self.chance(0.3):
            name, function, shapes = "determinant", operations.determinant, [(inner, inner)]
        elif not type.shape:
            name, shapes = self.pick(["dot", "dot", "mul"]), [(inner,), (inner,)]
        elif type.shape[1:]:
            shapes = [(type.shape[0], inner), (inner, type.shape[1])]
        else:
            shapes = self.pick([[(inner,), (inner, type.size)], [(type.size, inner), (inner,)]])
        operands = [self.value(numeric(scalar, *shape), depth - 1) for shape in shapes]
        return Apply(type, f"{name}({holes(len(shapes))})", operands, lambda *values: scalar.fit(function(*values)))

    # Side effects

    def effect(self, type: Type, depth: int) -> Node | None:
        callees = [each for each in self.functions if type in each.type.parts]
        if callees and (call := self.call(self.pick(callees))):
            return self.part(call, type)
        place = self.target(type) if type.is_numeric else None
        return self.change(place, depth - 1) if place else None

    def change(self, place: Node, depth: int) -> Node:
        """An assignment of any kind. The value has side effects only where they cannot move the place."""
        type = place.type
        if not type.is_numeric or type.scalar is BOOL or self.chance(0.4):
            is_fixed = all(
                isinstance(each.children[1], Constant)
                for each in place.walk()
                if isinstance(each, Part) and each.stride
            )
            if type.is_numeric and self.chance(0.15):
                return assign(place, cast(type, self.converted(type, depth - 1, is_fixed), "{}"))
            value = self.value(type, depth, is_fixed and depth > 0)
            return assign(place, self.value(type, 1) if value is place else value)
        place = self.with_ticks(place) if depth > 1 else place
        if self.chance(0.25):
            return increment(place, self.pick(["({}++)", "({}--)", "(++{})", "(--{})"]))
        chosen = self.pick([each for each in operations_on(type.scalar) if each.symbol])
        operands = self.operands(chosen, type, depth, False)
        return Assign(type, f"({{}} {chosen.symbol}= {{}})", [place, *operands], chosen.on(type.scalar))

    def argument(self, mode: str, type: Type, earlier: list[Node]) -> Node | None:
        aliases = [each for each in earlier if type in each.type.parts]
        if aliases and self.chance(0.5):
            place = self.part(self.pick(aliases), type)
            if not isinstance(place, Part) or len(set(place.picks)) == len(place.picks):
                return place
        if mode == "in":
            return self.value(type, 1)
        if type.is_numeric and type.scalar in (INT, UINT) and self.chance(0.15):
            return self.target(type.of(INT if type.scalar is UINT else UINT))
        return self.target(type)

    def call(self, callee: Function) -> Node | None:
        """None if there is no place for an output, or the program has enough calls: each is inlined."""
        if self.calls_left <= 0:
            return None
        arguments: list[Node] = []
        outputs: list[Node] = []
        for mode, parameter in callee.parameters:
            argument = self.argument(mode, parameter.type, outputs)
            if not argument:
                return None
            arguments.append(argument)
            outputs += [] if mode == "in" else [argument]
        self.calls_left -= 1
        return Call(callee.type, f"{callee.name}({holes(len(arguments))})", arguments, callee)
