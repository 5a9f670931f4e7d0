"""Seeded random functions, whose derivatives in both directions must match finite differences.

Each shader takes the differences itself, and writes how far each derivative is from them. REFRACT_PROGRAMS=N tries N
seeds.
"""

import os
import random

from harness import run_test
from harness.command_test import CommandTest

SEEDS = range(int(os.environ.get("REFRACT_PROGRAMS", "4")))
THREADS = 6

# `Inputs` holds all that `loss` is differentiated by. Every input gets a forward derivative and a difference.
DRIVER = """
StructuredBuffer<{real}> inputs; // data: {inputs}
RWStructuredBuffer<float> errors; // expect: 0*{error_count}
// tolerance: {tolerance}

{real} moved(Inputs at, uint index, {real} step, uint key) {{
    at.v[index] += step;
    return loss(at, key);
}}

[numthreads({threads}, 1, 1)]
void main(uint thread : SV_GroupIndex) {{
    Inputs at;
    for (uint i = 0; i < COUNT; i++)
        at.v[i] = inputs[thread * COUNT + i];
    var gradient = diffPair(at);
    bwd_diff(loss)(gradient, thread, 1);
    for (uint i = 0; i < COUNT; i++) {{
        Inputs direction = Inputs.dzero();
        direction.v[i] = 1;
        {real} forward = fwd_diff(loss)(diffPair(at, direction), thread).d;
        {real} difference = 0;
        for (int side = -1; side <= 1; side += 2)
            difference += side * moved(at, i, side * {step}, thread) / (2 * {step});
        errors[(thread * COUNT + i) * 2] = float((forward - difference) / (1 + abs(difference)));
        errors[(thread * COUNT + i) * 2 + 1] = float((gradient.d.v[i] - difference) / (1 + abs(difference)));
    }}
}}
"""


def shader(functions, inputs, count, real, step, tolerance):
    head = f"static const uint COUNT = {count};\n"
    head += f"struct Inputs : IDifferentiable {{ {real} v[COUNT]; }}\n"
    values = {"inputs": " ".join(map(str, inputs)), "error_count": 2 * len(inputs), "threads": len(inputs) // count}
    return head + functions + DRIVER.format(real=real, step=step, tolerance=tolerance, **values)


class ControlFlow:
    """Functions of nested branches, loops, jumps and calls. They use doubles, so that differences are nearly exact."""

    PRELUDE = """
struct State : IDifferentiable { double a; uint n; double3 v; double list[3]; double many[20]; double2x3 m; }
[Differentiable] double squash(double x) { return x / (1 + x * x); }

[ForwardDerivative(turn_forward)] [BackwardDerivative(turn_backward)]
double turn(double x, inout double y) { y = y * x; return 2 * x; }
DifferentialPair<double> turn_forward(DifferentialPair<double> x, inout DifferentialPair<double> y) {
    y = diffPair(y.p * x.p, y.d * x.p + y.p * x.d);
    return diffPair(2 * x.p, 2 * x.d);
}
void turn_backward(inout DifferentialPair<double> x, inout DifferentialPair<double> y, double result) {
    x = diffPair(x.p, 2 * result + y.p * y.d);
    y = diffPair(y.p, x.p * y.d);
}
"""
    FORMS = ("({} + {})", "({} - {})", "({} * {})", "({} * {})", "max({}, {})", "({} / (2 + abs({})))")
    LOOPS = (
        "for (uint {0} = 0; {0} < {1}; {0}++) {2}",
        "for (int {0} = {1} * 2; {0} > 0; {0} -= 2) {2}",
        "[ForceUnroll] for (uint {0} = 0; {0} < {1}; {0}++) {2}",
        "[MaxIters({1})] for (uint {0} = key % 2; {0} < {1}; {0}++, y = squash(y + x)) {2}",
        "{{ uint {0} = 0; [MaxIters({1})] do {2} while (++{0} < {1} - key % 2); }}",
        "{{ uint {0} = 0; [MaxIters({1})] while ({0}++ < {1}) {2} }}",
    )

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.functions = []
        self.counters = []
        self.name_count = 0

    def integer(self):
        return f"uint({self.random.choice([*self.counters, 'key', 's.n'])} + {self.random.randrange(3)})"

    def index(self, count):
        return self.random.randrange(count) if self.random.random() < 0.5 else f"{self.integer()} % {count}"

    def place(self):
        members = [f"v[{self.index(3)}]", f"list[{self.index(3)}]", f"many[{self.index(20)}]", "a"]
        members.append(f"m[{self.index(2)}][{self.index(3)}]")
        return self.random.choice(["x", "y", "x", "y", *(f"s.{member}" for member in members)])

    def value(self, depth):
        choice = self.random.random()
        if depth and choice < 0.1:
            return f"({self.condition()} ? {self.value(depth - 1)} : {self.value(depth - 1)})"
        if depth and choice < 0.8:
            return self.random.choice(self.FORMS).format(self.value(depth - 1), self.value(depth - 1))
        return f"double({self.integer()} % 3 + 0.25)" if self.random.random() < 0.15 else self.place()

    def condition(self):
        if self.random.random() < 0.4:
            return f"({self.place()} > {self.random.uniform(-0.5, 0.5):.3f})"
        return f"({self.integer()} % 3 == 1)"

    def simple(self):
        choices = [f"{self.place()} = squash({self.value(2)});", f"{self.place()} += squash({self.value(2)});"] * 3
        choices += ["s.v.zx = s.m[1].yy;", "s.n += 1;", "{ double old = x; x = y; y = old; }"]
        choices += [f"x = squash(turn(squash({self.value(1)}), {self.place()}));"]
        choices += [f"x = squash({name}(x, y, s, key + 1));" for name in self.functions[-1:]]
        return self.random.choice(choices)

    def branch(self, depth, jumps):
        otherwise = f" else {self.block(depth, jumps)}" if self.random.random() < 0.5 else ""
        return f"if {self.condition()} {self.block(depth, jumps)}{otherwise}"

    def loop(self, depth):
        self.name_count += 1
        name = f"i{self.name_count}"
        self.counters.append(name)
        body = self.block(depth, ["return", "break", "continue"])
        self.counters.pop()
        return self.random.choice(self.LOOPS).format(name, self.random.randint(2, 3), body)

    def switch(self, depth, jumps):
        labels = self.random.sample(["case 0", "case 1", "case 2", "default"], self.random.randint(1, 4))
        cases = "\n".join(f"{label}: {self.block(depth, [*jumps, 'break', 'break'])}" for label in labels)
        return f"switch ({self.integer()} % 4) {{\n{cases}\n}}"

    def block(self, depth, jumps):
        makers = [self.simple] * 4
        if depth:
            makers += [lambda: self.branch(depth - 1, jumps), lambda: self.loop(depth - 1)] * 2
            makers += [lambda: self.switch(depth - 1, jumps)]
        statements = [self.random.choice(makers)() for _ in range(self.random.randint(1, 3))]
        if self.random.random() < 0.3:
            word = self.random.choice(jumps)
            statements.append(f"return {self.value(1)};" if word == "return" else f"{word};")
        return "{\n" + "\n".join(statements) + "\n}"

    def function(self):
        name, body = f"f{len(self.functions)}", self.block(3, ["return"])
        hint = self.random.choice(["", "[PreferRecompute]", "[PreferCheckpoint]"])
        self.functions.append(name)
        signature = f"double {name}(double x, inout double y, inout State s, uint key)"
        return f"[Differentiable] {hint} {signature} {{\n{body}\nreturn x;\n}}\n"

    def shader(self):
        functions = "".join(self.function() for _ in range(3))
        calls = " ".join(f"x = squash({name}(x, y, s, key));" for name in self.functions)
        loss = f"""
[Differentiable] double loss(Inputs at, uint key) {{
    double x = at.v[0], y = at.v[1], z = at.v[2];
    State s = {{x * y, key, double3(z, x, 0.5), {{y, 0.25, z}}, {{}}, double2x3(x, y, z, -z, -y, -x)}};
    for (uint i = 0; i < 20; i++)
        s.many[i] = at.v[i % 3] / (i + 1);
    {calls}
    for (uint i = 0; i < 20; i++)
        x += s.many[i] + s.list[i % 3] * s.m[i % 2][i % 3];
    return x + 2 * y + s.a * s.v.x + s.v.y - s.v.z;
}}
"""
        inputs = [round(self.random.uniform(-1, 1), 6) for _ in range(3 * THREADS)]
        return shader(self.PRELUDE + functions + loss, inputs, 3, "double", "double(1.0 / 4194304)", 1e-5)


# Each is a float3 of the float3s a, b and c, whose components lie between 0.2 and 0.8.
OPERATIONS = [
    *(
        f"{name}(a)"
        for name in [
            "sqrt",
            "rsqrt",
            "rcp",
            "exp",
            "exp2",
            "log",
            "log2",
            "log10",
            "sin",
            "cos",
            "tan",
            "asin",
            "acos",
            "atan",
        ]
    ),
    *(f"{name}(a)" for name in ["sinh", "cosh", "tanh", "normalize", "radians", "degrees", "frac", "saturate", "-"]),
    *(f"{name}(a, b)" for name in ["pow", "atan2", "cross", "reflect"]),
    *(f"{name}(a, b, c)" for name in ["lerp", "mad"]),
    *(f"float3({scalar})" for scalar in ["dot(a, b)", "length(a)", "distance(a, -b)", "determinant(m)"]),
    "abs(a - float3(0, 1, 0))",
    "min(a, b + float3(1, -1, 1)) + max(b, c + float3(1, -1, -1))",
    "clamp(a + float3(-2, 0, 2), b - 1, c + 1)",
    "fmod(a + 11, b * 0.1 + 5)",
    "smoothstep(a - 1, b + 1, c)",
    "refract(normalize(a), -normalize(b), c.x)",
    "select(bool3(true, false, true), a, b * c)",
    "a / b - c.zzx",
    "copysign(a, float3(1, -1, 1)) + asinh(b - 0.5)",
    "mul(m, a) + mul(b, m)",
    "mul(m, transpose(m))[1]",
    "mul(float2(a.z, b.x), mul(float2x2(a.xy, c.zx), float2x3(b, c)))",
    "float3(mul(float2x3(a, b), c), 1)",
    "(m * m + sin(m))[2]",
]


def operations_shader(seed):
    generator = random.Random(seed)
    parts = []
    for i, operation in enumerate(OPERATIONS):
        weights = ", ".join(f"{generator.uniform(0.5, 1.5):.3f}" for _ in range(3))
        parts.append(f"    if (key == {i}) return dot({operation}, float3({weights}));\n")
    loss = f"""
[Differentiable] float loss(Inputs at, uint key) {{
    float3 a = {{at.v[0], at.v[1], at.v[2]}}, b = {{at.v[3], at.v[4], at.v[5]}}, c = {{at.v[6], at.v[7], at.v[8]}};
    float3x3 m = float3x3(a, b, c);
{"".join(parts)}    return 0;
}}
"""
    inputs = [round(generator.uniform(0.2, 0.8), 4) for _ in range(9 * len(OPERATIONS))]
    return shader(loss, inputs, 9, "float", "(1.0 / 256)", 0.01)


def second_order(source, real):
    """The same shader, whose loss is now a forward derivative of the one that it had."""
    loss = f"""
[Differentiable] {real} loss(Inputs at, uint key) {{
    Inputs direction = {{{{1, at.v[2]}}}};
    return fwd_diff(inner)(diffPair(at, direction), key).d;
}}
"""
    return source.replace(" loss(Inputs at, uint key)", " inner(Inputs at, uint key)") + loss


class FiniteDifferences(CommandTest):
    def check(self, name, source):
        """On the CPU, because lavapipe takes many seconds to compile one of these."""
        self.write("pipeline.yaml", run_test.read_pipeline(source))
        self.write(f"{name}.slang", source)
        self.assert_exits(self.refract_run("--device", "cpu", "pipeline.yaml", f"{name}.slang", "--", "-w"), 0)

    def test_control_flow(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.check(f"flow{seed}", ControlFlow(seed).shader())

    def test_operations(self):
        self.check("operations", operations_shader(len(SEEDS)))

    def test_derivatives_of_derivatives(self):
        self.check("operations", second_order(operations_shader(len(SEEDS)), "float"))
        self.check("flow", second_order(ControlFlow(1).shader(), "double"))
