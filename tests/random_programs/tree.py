"""The nodes of a random program. Each writes itself as HLSL and runs itself, with no help from the compiler.

Where HLSL's rule is only what DXC does, it is this: an operator's operands run from left to right, and `out` and
`inout` arguments are copied in before a call and copied back from left to right.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from random_programs.shapes import VOID, Type, Value

Memory = dict[str, Value]  # By variable. Names are unique in a program, and nothing is recursive.
Location = tuple[Value, Sequence[int]]


@dataclass(eq=False)
class Node:
    type: Type
    form: str  # Its text, with a {} for each child's.
    children: list["Node"]

    def text(self) -> str:
        return self.form.format(*[child.text() for child in self.children])

    def run(self, memory: Memory) -> Value:
        """Runs each child. The last one gives the value."""
        value: Value = []
        for child in self.children:
            value = child.run(memory)
        return value

    def locate(self, memory: Memory) -> Location:
        return self.run(memory), range(self.type.size)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def load(location: Location) -> Value:
    cells, offsets = location
    return [cells[offset] for offset in offsets]


def store(location: Location, value: Value) -> None:
    cells, offsets = location
    for offset, number in zip(offsets, value, strict=True):
        cells[offset] = number


@dataclass(eq=False)
class Constant(Node):
    value: Value

    def run(self, memory: Memory) -> Value:
        return self.value


def constant(type: Type, value: Value) -> Constant:
    words = ", ".join(map(type.scalar.spell, value))
    return Constant(type, f"{type.name}({words})" if type.shape else words, [], value)


@dataclass(eq=False)
class Apply(Node):
    """Any operator, intrinsic or conversion that needs the values of all its children, and nothing else."""

    function: Callable[..., Value]

    def run(self, memory: Memory) -> Value:
        return self.function(*[child.run(memory) for child in self.children])


class Choice(Node):
    """`?:` and `if`, which may lack its last child."""

    def run(self, memory: Memory) -> Value:
        taken = self.children[1:2] if self.children[0].run(memory)[0] else self.children[2:]
        return taken[0].run(memory) if taken else []


@dataclass(eq=False)
class ShortCircuit(Node):
    deciding: bool

    def run(self, memory: Memory) -> Value:
        left = self.children[0].run(memory)
        return left if left[0] == self.deciding else self.children[1].run(memory)


class Place(Node):
    def run(self, memory: Memory) -> Value:
        return load(self.locate(memory))


@dataclass(eq=False)
class Variable(Place):
    name: str
    is_writable: bool = True
    limit: int = 0  # Of a loop's counter, which stays below it.

    def locate(self, memory: Memory) -> Location:
        return memory[self.name], range(self.type.size)


@dataclass(eq=False)
class Part(Place):
    """A member or a swizzle of the first child. If there is a second, that is an index, and moves it by strides."""

    picks: Sequence[int]
    stride: int = 0

    def locate(self, memory: Memory) -> Location:
        cells, offsets = self.children[0].locate(memory)
        start = self.children[1].run(memory)[0] * self.stride if self.stride else 0
        return cells, [offsets[start + pick] for pick in self.picks]


@dataclass(eq=False)
class Assign(Node):
    """Any change to the place that is the first child. The function gets its old value, and the other children's."""

    function: Callable[..., Value]
    gives_old_value: bool = False

    def run(self, memory: Memory) -> Value:
        operands = [child.run(memory) for child in self.children[1:]]
        location = self.children[0].locate(memory)
        old = load(location)
        new = self.function(old, *operands)
        store(location, new)
        return old if self.gives_old_value else new


@dataclass(eq=False)
class Declare(Node):
    variable: Variable

    def run(self, memory: Memory) -> Value:
        memory[self.variable.name] = [number for child in self.children for number in child.run(memory)]
        return []


class Block(Node):
    """Its form has one {}, for all of its statements."""

    def text(self) -> str:
        lines = [line for child in self.children for line in child.text().splitlines()]
        return self.form.format("".join(f"    {line}\n" for line in lines))


def block(statements: list[Node]) -> Block:
    return Block(VOID, "{{\n{}}}", statements)


class Leaving(Exception):
    """A `break`, `continue` or `return` on its way out, with its value."""


class Break(Leaving):
    pass


class Continue(Leaving):
    pass


class Return(Leaving):
    pass


@dataclass(eq=False)
class Jump(Node):
    kind: Callable[[Value], Leaving]

    def run(self, memory: Memory) -> Value:
        raise self.kind(super().run(memory))


@dataclass(eq=False)
class Loop(Node):
    """The children are the counter's declaration, the test, the step and the body."""

    tests_first: bool

    def run(self, memory: Memory) -> Value:
        start, test, step, body = self.children
        start.run(memory)
        goes_on = not self.tests_first or test.run(memory)[0]
        while goes_on:
            try:
                body.run(memory)
            except Break:
                break
            except Continue:
                pass
            step.run(memory)
            goes_on = test.run(memory)[0]
        return []


@dataclass(eq=False)
class Switch(Node):
    """The children are the selector and a block for each label. None stands for `default`."""

    labels: list[int | None]

    def run(self, memory: Memory) -> Value:
        (selector,) = self.children[0].run(memory)
        label = selector if selector in self.labels else None
        try:
            for case in self.children[1 + self.labels.index(label) :] if label in self.labels else []:
                case.run(memory)
        except Break:
            pass
        return []


@dataclass(eq=False)
class Function(Node):
    name: str
    parameters: list[tuple[str, Variable]] = field(default_factory=list)  # With in, out or inout.

    def variables(self) -> Iterator[Variable]:
        for node in self.walk():
            if isinstance(node, Variable):
                yield node
            elif isinstance(node, Call):
                yield from node.callee.variables()

    def run(self, memory: Memory) -> Value:
        try:
            super().run(memory)
        except Return as leaving:
            return list(leaving.args[0])
        return []


def convert(type: Type, value: Value) -> Value:
    """Each scalar to the type's own. A single one fills them all."""
    if type.is_numeric:
        return type.scalar.fit(value * type.size if len(value) == 1 else value)
    return [scalar.fit([value[index % len(value)]])[0] for index, scalar in enumerate(type.scalars)]


@dataclass(eq=False)
class Call(Node):
    callee: Function

    def may_alias(self) -> bool:
        """Whether the callee could reach an output's variable in a second way."""
        outputs = [
            child for (mode, _), child in zip(self.callee.parameters, self.children, strict=True) if mode != "in"
        ]
        roots = [next(node for node in each.walk() if isinstance(node, Variable)) for each in outputs]
        return len(set(roots)) < len(roots) or not set(roots).isdisjoint(self.callee.variables())

    def run(self, memory: Memory) -> Value:
        locations = [child.locate(memory) for child in self.children]
        for (_, parameter), location in zip(self.callee.parameters, locations, strict=True):
            memory[parameter.name] = convert(parameter.type, load(location))
        result = self.callee.run(memory)
        for (mode, parameter), location, child in zip(self.callee.parameters, locations, self.children, strict=True):
            if mode != "in":
                store(location, convert(child.type, memory[parameter.name]))
        return result
