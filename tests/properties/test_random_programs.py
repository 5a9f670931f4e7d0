"""Seeded random programs, each with its own evaluator, run as run tests. REFRACT_PROGRAMS=N tries N seeds."""

import copy
import os
import random

from harness import run_test
from harness.command_test import CommandTest

MASK = 0xFFFFFFFF
THREADS = 8
PRELUDE = "struct State { uint a; uint3 v; uint list[3]; uint2x3 m; };\nstatic uint total = 1;\n"


def signed(x):
    return (x ^ 0x80000000) - 0x80000000


OPERATORS = [
    ("({} + {})", lambda x, y: x + y),
    ("({} - {})", lambda x, y: x - y),
    ("({} * {})", lambda x, y: x * y),
    ("({} ^ {})", lambda x, y: x ^ y),
    ("({} & {})", lambda x, y: x & y),
    ("({} | {})", lambda x, y: x | y),
    ("({} << {})", lambda x, y: x << (y & 31)),
    ("({} >> {})", lambda x, y: x >> (y & 31)),
    ("uint(int({}) >> {})", lambda x, y: signed(x) >> (y & 31)),
    ("({} / ({} | 1u))", lambda x, y: x // (y | 1)),
    ("({} % ({} | 1u))", lambda x, y: x % (y | 1)),
    ("min({}, {})", min),
    ("uint(int({}) < int({}))", lambda x, y: signed(x) < signed(y)),
]


class JumpError(Exception):
    """A break, continue or return on its way out."""


class Generator:
    """Each method gives source text, and a function that does the same to a dictionary of variables."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.functions = []
        self.counters = []
        self.name_count = 0

    def index(self, count):
        if self.random.random() < 0.6:
            constant = self.random.randrange(count)
            return str(constant), lambda _: constant
        text, value = self.value(0)
        return f"{text} % {count}u", lambda variables: value(variables) % count

    def place(self):
        """The function gives a container and a key."""
        kind = self.random.choice(["x", "y", "total", "a", "v", "list", "m"])
        if kind in ("x", "y"):
            return kind, lambda variables: (variables, kind)
        if kind == "total":
            return kind, lambda variables: (variables["statics"], kind)
        if kind == "a":
            return "s.a", lambda variables: (variables["s"], "a")
        text, index = self.index(3)
        if kind != "m":
            return f"s.{kind}[{text}]", lambda variables: (variables["s"][kind], index(variables))
        row_text, row = self.index(2)
        return f"s.m[{row_text}][{text}]", lambda variables: (variables["s"]["m"][row(variables)], index(variables))

    def value(self, depth):
        choice = self.random.random()
        if depth and choice < 0.1:
            (a, test), (b, then), (c, otherwise) = self.condition(0), self.value(depth - 1), self.value(depth - 1)
            return f"({a} ? {b} : {c})", lambda variables: (then if test(variables) else otherwise)(variables)
        if depth and choice < 0.7:
            form, apply = self.random.choice(OPERATORS)
            (a, left), (b, right) = self.value(depth - 1), self.value(depth - 1)
            return form.format(a, b), lambda variables: apply(left(variables), right(variables)) & MASK
        choice = self.random.random()
        if choice < 0.2:
            constant = self.random.choice([0, 1, 2, 31, 0x80000000, MASK, self.random.getrandbits(32)])
            return f"{constant}u", lambda _: constant
        if choice < 0.5:
            name = self.random.choice([*self.counters, "x", "y"])
            return name, lambda variables: variables[name]
        text, place = self.place()

        def read(variables):
            container, key = place(variables)
            return container[key]

        return text, read

    def condition(self, depth):
        if depth and self.random.random() < 0.4:
            (a, left), (b, right) = self.condition(depth - 1), self.condition(depth - 1)
            if self.random.random() < 0.5:
                return f"({a} && {b})", lambda variables: left(variables) and right(variables)
            return f"({a} || {b})", lambda variables: left(variables) or right(variables)
        text, value = self.call() if depth and self.functions and self.random.random() < 0.2 else self.value(0)
        return f"({text} % 3u == 1u)", lambda variables: value(variables) % 3 == 1

    def call(self):
        name, function = self.random.choice(self.functions)

        def run(variables):
            result, variables["y"], variables["s"] = function(variables)
            return result

        return f"{name}(x, y, s)", run

    def assignment(self):
        if self.functions and self.random.random() < 0.2:
            text, call = self.call()
            return f"x = {text};", lambda variables: variables.update(x=call(variables))
        (target, place), (text, value) = self.place(), self.value(2)
        keeps = self.random.random() < 0.6

        def run(variables):
            container, key = place(variables)
            container[key] = (container[key] * keeps + value(variables)) & MASK

        return f"{target} {'+=' if keeps else '='} {text};", run

    def shuffle(self):
        targets, sources = self.random.sample(range(3), 2), self.random.choices(range(3), k=2)

        def run(variables):
            for target, source in zip(targets, sources, strict=True):
                variables["s"]["v"][target] = variables["s"]["m"][1][source]

        left, right = ("".join("xyz"[i] for i in picks) for picks in (targets, sources))
        return f"s.v.{left} = s.m[1].{right};", run

    def jump(self, jumps):
        word, (text, value) = self.random.choice(jumps), self.value(1)

        def run(variables):
            raise JumpError(word, value(variables))

        return f"return {text};" if word == "return" else f"{word};", run

    def branch(self, depth, jumps):
        (text, test), (a, then), (b, otherwise) = self.condition(2), self.block(depth, jumps), self.block(depth, jumps)
        if self.random.random() < 0.5:
            return f"if {text} {a}", lambda variables: test(variables) and then(variables)
        return f"if {text} {a} else {b}", lambda variables: (then if test(variables) else otherwise)(variables)

    def loop(self, depth):
        self.name_count += 1
        name, count = f"i{self.name_count}", self.random.randint(1, 3)
        self.counters.append(name)
        text, body = self.block(depth, ["return", "break", "continue"])
        self.counters.pop()
        form = self.random.choice(
            [
                "for (uint {0} = 0; {0} < {1}; {0}++) {2}",
                "[unroll] for (uint {0} = 0; {0} < {1}; {0}++) {2}",
                "{{ uint {0} = 0; do {2} while (++{0} < {1}); }}",
                "{{ uint {0} = -1; while (++{0} < {1}) {2} }}",
            ]
        )

        def run(variables):
            for variables[name] in range(count):
                if catch(body, variables, "break", "continue") == "break":
                    break

        return form.format(name, count, text), run

    def switch(self, depth, jumps):
        text, selector = self.value(0)
        labels = self.random.sample([0, 1, 2, "default"], self.random.randint(1, 4))
        cases = [self.block(depth, [*jumps, "break", "break", "break"]) for _ in labels]

        def run(variables):
            value = selector(variables) % 4
            first = labels.index(value) if value in labels else [*labels, "default"].index("default")
            catch(lambda _: [case(variables) for _, case in cases[first:]], variables, "break")

        parts = [f"{'' if a == 'default' else 'case '}{a}: {b}" for a, (b, _) in zip(labels, cases, strict=True)]
        return f"switch ({text} % 4u) {{\n" + "\n".join(parts) + "\n}", run

    def block(self, depth, jumps):
        makers = [self.assignment] * 4 + [self.shuffle]
        if depth:
            makers += [lambda: self.branch(depth - 1, jumps)] * 3
            makers += [lambda: self.loop(depth - 1), lambda: self.switch(depth - 1, jumps)]
        statements = [self.random.choice(makers)() for _ in range(self.random.randint(1, 3))]
        if self.random.random() < 0.3:
            statements.append(self.jump(jumps))
        text = "{\n" + "\n".join(text for text, _ in statements) + "\n}"
        return text, lambda variables: [run(variables) for _, run in statements]

    def function(self):
        name, (text, body) = f"f{len(self.functions)}", self.block(3, ["return"])

        def run(caller):
            variables = {**caller, "s": copy.deepcopy(caller["s"])}
            try:
                body(variables)
                result = variables["x"]
            except JumpError as jump:
                result = jump.args[1]
            return result, variables["y"], variables["s"]

        self.functions.append((name, run))
        return f"uint {name}(uint x, inout uint y, inout State s) {{\n{text}\nreturn x;\n}}\n"


def catch(body, variables, *words):
    try:
        body(variables)
    except JumpError as jump:
        if jump.args[0] not in words:
            raise
        return jump.args[0]
    return None


def expected_values(functions, x):
    state = {"a": x + 1, "v": [2, x, 4], "list": [5, 6, x], "m": [[x, 9, 10], [11, x, 13]]}
    variables = {"x": x, "y": 7, "s": state, "statics": {"total": 1}}
    for _, function in functions:
        variables["x"], variables["y"], variables["s"] = function(variables)
    state = variables["s"]
    leaves = [state["a"], *state["v"], *state["list"], *state["m"][0], *state["m"][1]]
    return [variables["x"], variables["y"], variables["statics"]["total"], *leaves]


def program(seed):
    generator = Generator(seed)
    functions = "".join(generator.function() for _ in range(3))
    inputs = [generator.random.getrandbits(31) for _ in range(THREADS)]
    expected = [value for x in inputs for value in expected_values(generator.functions, x)]
    calls = " ".join(f"x = {name}(x, y, s);" for name, _ in generator.functions)
    # dxil-spirv cannot recover the structure of some of these programs, whichever compiler made the DXIL.
    return f"""// TARGETS: spirv valid-dxil wgsl
StructuredBuffer<uint> inputs; // data: {" ".join(map(str, inputs))}
RWStructuredBuffer<uint> result; // expect: {" ".join(map(str, expected))}
{PRELUDE}{functions}
[numthreads({THREADS}, 1, 1)]
void main(uint thread : SV_GroupIndex) {{
    uint x = inputs[thread], y = 7;
    State s = {{x + 1, 2, x, 4, 5, 6, x, x, 9, 10, 11, x, 13}};
    {calls}
    uint values[16] = {{x, y, total, s}};
    for (uint i = 0; i < 16; i++)
        result[thread * 16 + i] = values[i];
}}
"""


class RandomPrograms(CommandTest):
    def test_values_match_the_evaluator(self):
        for seed in range(int(os.environ.get("REFRACT_PROGRAMS", "4"))):
            with self.subTest(seed=seed):
                source = program(seed)
                run_test.run(self.write(f"program{seed}.hlsl", source), source, self.folder)
