"""Makes random statements, functions and whole programs."""

import operator
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from random_programs.buffers import INPUTS, WINDOWS, WORDS
from random_programs.expressions import Expressions, Flavour, assign, binary, cast, compare, filled, holes, increment
from random_programs.shapes import (
    FLOAT,
    FLOAT_UNIT,
    INT,
    TRUTH,
    UINT,
    VOID,
    WORD,
    Type,
    Value,
    array,
    define_struct,
    numeric,
    struct,
)
from random_programs.tree import (
    Apply,
    Assign,
    Block,
    Break,
    Call,
    Choice,
    Continue,
    Declare,
    Function,
    Jump,
    Loop,
    Node,
    Return,
    ShortCircuit,
    Switch,
    Variable,
    block,
)

LARGEST_AGGREGATE = 14  # In scalars.
ATOMICS: dict[str, Callable[[int, int], int]] = {"Add": operator.add, "Xor": operator.xor, "Min": min, "Max": max}
LOOPS = [  # With the counter's declaration, the test, the step and the body.
    "for ({0} {1}; {2}) {3}",
    "[unroll] for ({0} {1}; {2}) {3}",
    "[loop] for ({0} {1}; {2}) {3}",
    "{{ {0} bool again{4} = false; while (true) {{ if (again{4}) {2}; again{4} = true; if (!{1}) break; {3} }} }}",
    "{{ {0} do {3} while (({2}, {1})); }}",
]


def statement(expression: Node) -> Node:
    return Node(VOID, "{};", [expression])


def digest_of(variable: Variable) -> Node:
    """One word that depends on every bit of the variable, but for the sign of a zero."""
    terms: list[tuple[str, int, Callable[[float], int]]] = []
    for index, (scalar, leaf) in enumerate(zip(variable.type.scalars, variable.type.leaves(), strict=True)):
        if scalar is FLOAT:
            terms.append((f"int({{0}}{leaf} * {FLOAT_UNIT})", index, lambda number: int(number * FLOAT_UNIT)))
        else:
            terms.append((f"{{0}}{leaf}", index, int))
        if scalar.bits == 64:
            terms.append((f"{{0}}{leaf} >> 32", index, lambda number: int(number) >> 32))
    factors = [pow(0x9E3779B1, power, 1 << 32) for power in range(1, len(terms) + 1)]
    form = " + ".join(f"uint({text}) * {factor}u" for (text, _, _), factor in zip(terms, factors, strict=True))

    def run(value: Value) -> Value:
        words = [word(value[index]) for _, index, word in terms]
        return UINT.fit([sum(map(operator.mul, words, factors))])

    return Apply(WORD, f"({form})", [variable], run)


class Statements(Expressions):
    def __init__(self, source: random.Random, flavour: Flavour, suffix: str) -> None:
        super().__init__(source, flavour)
        self.suffix = suffix  # Ends each global name, so that many programs fit in a shader.
        self.name_count = 0
        self.aggregates: list[Type] = []
        self.statements_left = 0
        self.result = VOID
        self.digest = self.variable(WORD, "digest")

    def name(self, stem: str) -> str:
        self.name_count += 1
        return f"{stem}{self.name_count}{self.suffix}"

    def variable(self, type: Type, stem: str) -> Variable:
        name = self.name(stem)
        return Variable(type, name, [], name)

    @contextmanager
    def scope(self) -> Iterator[None]:
        variable_count, recent_count = len(self.variables), len(self.recent)
        yield
        del self.variables[variable_count:], self.recent[recent_count:]

    def any_type(self) -> Type:
        """Most often one that something in scope has, so that values flow between variables."""
        if self.aggregates and self.chance(0.3):
            return self.pick(self.aggregates)
        known = [each.type for each in self.variables if each.type.is_numeric]
        return self.pick(known) if known and self.chance(0.4) else self.numeric_type()

    def aggregate(self) -> list[Node]:
        """Makes up a struct or an array, and gives the definition that it needs."""
        fields = [self.any_type() for _ in range(self.random.randint(2, 3))]
        fields = [array(each, self.random.randint(2, 3)) if self.chance(0.3) else each for each in fields]
        type = struct(self.name("S"), *fields) if self.chance(0.6) else array(fields[0], self.random.randint(2, 4))
        if type.size > LARGEST_AGGREGATE:
            return self.aggregate()
        self.aggregates += [type, *(each for each in type.fields if each.suffix)]
        return [Node(VOID, define_struct(type).replace("{", "{{").replace("}", "}}"), [])] if type.fields else []

    def pieces(self, type: Type, make: Callable[[Type], Node]) -> list[Node]:
        """For an initializer list, which HLSL flattens."""
        if type.is_numeric:
            return [make(type)]
        inner = type.fields or ([type.element] * type.shape[0] if type.element else [])
        return [piece for each in inner for piece in self.pieces(each, make)]

    def declaration(self, type: Type, prefix: str = "") -> Declare:
        variable = self.variable(type, "g" if prefix.startswith("static") else "v")
        variable.is_writable = "const" not in prefix
        if prefix.startswith("static"):
            values = self.pieces(type, self.constant)
        elif type.is_numeric:
            values = [self.value(type, 1 + self.chance(0.3), effects=True)]
        elif any(type in each.type.parts for each in self.variables) and self.chance(0.5):
            values = [self.value(type, 1, effects=True)]
        else:
            values = self.pieces(type, self.leaf)
        form = "{}" if values[0].type is type else f"{{{{{holes(len(values))}}}}}"
        self.variables.append(variable)
        return Declare(VOID, f"{prefix}{type.declare(variable.name)} = {form};", values, variable)

    def observe(self, variable: Variable) -> Node:
        return statement(
            assign(self.digest, binary("+", binary("*", self.digest, filled(WORD, 31)), digest_of(variable)))
        )

    def access(self) -> Node:
        """A store or an atomic on a buffer, that no assignment can say."""
        if self.has_bytes:
            place = self.bytes_at(self.random.randint(1, 3), "Store#(@")
            return Assign(VOID, "{}, {});", [place, self.value(place.type, 1)], lambda _, new: new)
        name = self.pick(list(ATOMICS))
        operands = [self.element(WORDS), self.value(WORD, 1)]
        return Assign(VOID, f"Interlocked{name}({{}}, {{}});", operands, lambda x, y: UINT.fit([ATOMICS[name](*x, *y)]))

    def exchange(self) -> Node | None:
        """In a loop, this makes values that must all move at once."""
        first = self.any_part(self.pick(self.writable()))
        second = self.target(first.type)
        if not second:
            return None
        kept = self.variable(first.type, "kept")
        keeping = Declare(VOID, f"{kept.type.declare(kept.name)} = {{}};", [first], kept)
        return block([keeping, statement(assign(first, second)), statement(assign(second, kept))])

    def simple_statement(self) -> Node:
        if self.chance(0.06) and (exchange := self.exchange()):
            return exchange
        if self.functions and self.chance(0.3) and (call := self.call(self.pick(self.functions))):
            return statement(call)
        if (self.has_bytes or WORDS in self.variables) and self.chance(0.12):
            return self.access()
        if self.chance(0.15):
            return self.declaration(self.any_type(), self.pick(["", "", "const "]))
        return statement(self.change(self.any_part(self.pick(self.writable())), 2))

    def jump(self, jumps: list[str]) -> Node:
        word = self.pick(jumps)
        if word != "return":
            return Jump(VOID, f"{word};", [], Break if word == "break" else Continue)
        values = [] if self.result is VOID else [self.value(self.result, 1, effects=True)]
        return Jump(VOID, "return {};" if values else "return;", values, Return)

    def branch(self, depth: int, jumps: list[str]) -> Node:
        hint = self.pick(["", "", "", "[branch] ", "[flatten] "])
        children = [self.condition(), *(self.body(depth, jumps, 0.4) for _ in range(self.pick([1, 1, 2])))]
        return Choice(VOID, hint + ("if ({}) {}" if len(children) == 2 else "if ({}) {} else {}"), children)

    def loop(self, depth: int, jumps: list[str]) -> Node:
        """It counts up to a bound that may change, or down to zero. Its body cannot write the counter."""
        counter = self.variable(numeric(self.pick([INT, UINT])), "i")
        counter.is_writable, counter.limit = False, self.pick([1, 2, 2, 3, 3, 4])
        type, first, step = counter.type, 0, increment(counter, self.pick(["({}++)", "(++{})"]))
        if type.scalar is INT and self.chance(0.4):
            first, step = counter.limit - 1, increment(counter, "({}--)")
            test = compare(">=", counter, filled(type, 0))
        elif self.chance(0.3):
            test = compare("<", counter, cast(type, binary("%", self.leaf(WORD), filled(WORD, counter.limit + 1))))
        else:
            test = compare(self.pick(["<", "<", "!="]), counter, filled(type, counter.limit))
        start = Declare(VOID, f"{type.declare(counter.name)} = {{}};", [filled(type, first)], counter)
        form = self.pick(LOOPS).replace("{4}", counter.name)
        with self.scope():
            self.variables.append(counter)
            if self.chance(0.15):
                test = ShortCircuit(TRUTH, "({} && {})", [test, self.condition()], False)
            if self.chance(0.15):
                step = Node(type, "({}, {})", [self.change(self.any_part(self.pick(self.writable())), 1), step])
            body = self.body(depth, [*jumps, "break", "continue"], 0.08)
        return Loop(VOID, form, [start, test, step, body], " do " not in form)

    def switch(self, depth: int, jumps: list[str]) -> Node:
        type = numeric(self.pick([INT, UINT]))
        selector = binary("%", self.value(type, 1, effects=True), filled(type, 3 if type.scalar is INT else 4))
        labels = self.random.sample([0, 1, 2, -1 if type.scalar is INT else 3, None], self.random.randint(1, 4))
        cases = [block([]) if self.chance(0.15) else self.body(depth, [*jumps, *["break"] * 3], 0.6) for _ in labels]
        lines = ["default: {}\n" if label is None else f"case {label}: {{}}\n" for label in labels]
        return Switch(VOID, f"switch ({{}}) {{{{\n{''.join(lines)}}}}}", [selector, *cases], labels)

    def statements(self, count: int, depth: int, jumps: list[str]) -> list[Node]:
        statements: list[Node] = []
        while len(statements) < count and (self.statements_left > 0 or not statements):
            self.statements_left -= 1
            if depth and self.statements_left > 0 and self.chance(0.45):
                maker = self.pick([self.branch] * 3 + [self.loop] * 2 + [self.switch])
                statements.append(maker(depth - 1, jumps))
            else:
                statements.append(self.simple_statement())
        return statements

    def body(self, depth: int, jumps: list[str], jump_chance: float) -> Block:
        with self.scope():
            statements = self.statements(self.pick([1, 1, 2, 3]), depth, jumps)
            if isinstance(statements[-1], Declare):
                statements.append(self.observe(statements[-1].variable))
            if jumps and self.chance(jump_chance):
                statements.append(self.jump(jumps))
        return block(statements)

    def function(self, size: int) -> Function:
        name = self.name("f")
        self.result = self.pick([VOID, WORD, self.any_type(), self.any_type()])
        self.result = WORD if self.result.suffix else self.result
        types = [self.any_type()]
        types += [self.pick([types[0], self.any_type()]) for _ in range(self.random.randint(0, 2))]
        parameters = [(self.pick(["in", "inout", "inout", "out"]), self.variable(each, "p")) for each in types]
        self.statements_left, self.calls_left = size, 1
        with self.scope():
            self.variables += [each for mode, each in parameters if mode != "out"]
            outputs = [each for mode, each in parameters if mode == "out"]
            start = Node(
                VOID, "    {}\n" * len(outputs), [statement(assign(each, self.leaf(each.type))) for each in outputs]
            )
            self.variables += outputs
            body = Block(VOID, "{}", self.statements(size, 3, ["return"]))
            end = Node(VOID, "    {}", [self.jump(["return"])])
        heading = ", ".join(f"{mode} {each.type.declare(each.name)}" for mode, each in parameters)
        form = f"{self.result.name} {name}({heading}) {{{{\n{{}}{{}}{{}}\n}}}}"
        self.functions.append(Function(self.result, form, [start, body, end], name, parameters))
        return self.functions[-1]

    def shared_variable(self) -> tuple[Node, Node]:
        """Its declaration, and the statement that sets it. A group has one thread, so there is no race."""
        variable = self.variable(self.numeric_type(), "shared")
        start = Declare(VOID, f"{variable.name} = {{}};", [self.leaf(variable.type)], variable)
        self.variables.append(variable)
        return Node(VOID, f"groupshared {variable.type.declare(variable.name)};", []), start

    def entry(self, starts: list[Node], ticks: Variable) -> Function:
        """It calls every function, and gives a digest of the variables."""
        self.statements_left, self.calls_left = self.random.randint(6, 12) - 2 * len(self.functions), 2
        types = [each.type for function in self.functions for mode, each in function.parameters if mode != "in"]
        statements = [*starts, *map(self.declaration, dict.fromkeys([*types, self.any_type(), self.any_type()]))]
        statements += self.statements(self.statements_left, 3, [])
        calls = [node for each in [*statements, *self.functions] for node in each.walk() if isinstance(node, Call)]
        uncalled = [each for each in self.functions if all(call.callee is not each for call in calls)]
        self.calls_left = len(uncalled)
        statements += [statement(call) for call in map(self.call, uncalled) if call]
        statements += [self.observe(each) for each in [*self.writable(), ticks] if each not in WINDOWS]
        name, end = self.name("program"), Jump(VOID, "return {};", [self.digest], Return)
        return Function(WORD, f"uint {name}() {{{{\n{{}}    {{}}\n}}}}", [Block(VOID, "{}", statements), end], name)

    def program(self) -> Block:
        """The declarations. The last is the function to call."""
        ticks = self.variable(WORD, "ticks")
        self.ticks = increment(ticks, "({}++)")
        self.variables = [INPUTS, *(each for each in WINDOWS if self.chance(0.25))]
        declarations: list[Node] = [
            Declare(VOID, f"static uint {each.name} = {{}};", [filled(WORD, 0)], each) for each in (self.digest, ticks)
        ]
        for _ in range(self.pick([0, 1, 1, 2, 3])):
            declarations += self.aggregate()
        for prefix in ["static ", *(each for each in ("static ", "static const ") if self.chance(0.3))]:
            declarations.append(self.declaration(self.any_type(), prefix))
        shared = [self.shared_variable()] if self.chance(0.1) else []
        declarations += [declaration for declaration, _ in shared]
        declarations += [self.function(self.random.randint(2, 6)) for _ in range(self.pick([0, 1, 1, 2]))]
        return Block(VOID, "{}", [*declarations, self.entry([start for _, start in shared], ticks)])
