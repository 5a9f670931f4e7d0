"""Seeded programs of branches, loops, switches, calls and jumps, in which lanes note who is with them. The expected
masks come from running sets of lanes through the same tree. REFRACT_PROGRAMS=100 tries more seeds."""

import os
import random
from collections import defaultdict

from harness import run_test
from harness.command_test import CommandTest

THREADS = 40  # A whole warp and part of one.


class Generator:
    """Each statement is its text, and a function from a set of lanes to {how they leave: lanes}."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.sums = [0] * THREADS
        self.rounds = [0] * THREADS
        self.functions = []

    def choice(self, count):
        factor = self.random.randrange(1, 2**20)
        text = f"((lane + 7 * rounds) * {factor}u >> 9) % {count}"
        return text, lambda lane: ((lane + 7 * self.rounds[lane]) * factor % 2**32 >> 9) % count

    def note(self, lanes):
        for lane in lanes:
            mask = sum(1 << other % 32 for other in lanes if other // 32 == lane // 32)
            self.sums[lane] = (self.sums[lane] * 31 + mask) % 2**32
        return {"on": lanes}

    def split(self, jumps, depth):
        count = self.random.choice([2, 3])
        selector, choose = self.choice(count)
        inner = jumps if count == 2 else {*jumps, "break"}
        texts, arms = zip(*(self.block(inner, depth - 1) for _ in range(count)), strict=True)

        def run(lanes):
            ways = defaultdict(set)
            for arm, part in [(arm, {lane for lane in lanes if choose(lane) == i}) for i, arm in enumerate(arms)]:
                for way, leaving in arm(part).items():
                    ways["on" if way == "break" and count == 3 else way] |= leaving
            return ways

        if count == 2:
            return f"if ({selector} == 0) {texts[0]} else {texts[1]}", run
        cases = " ".join(
            f"{label}: {text} break;" for label, text in zip(["case 0", "case 1", "default"], texts, strict=True)
        )
        return f"switch ({selector}) {{ {cases} }}", run

    def loop(self, depth):
        text, body = self.block({"return", "break", "continue"}, depth - 1)
        notes = self.random.random() < 0.5

        def run(lanes):
            ways = defaultdict(set)
            for count in range(4):
                ways["on"] |= {lane for lane in lanes if count > lane % 3}
                left = defaultdict(set, body({lane for lane in lanes if count <= lane % 3}))
                ways["on"] |= left["break"]
                ways["return"] |= left["return"]
                lanes = left["on"] | left["continue"]
                for lane in lanes:
                    self.rounds[lane] += 1
                if notes:
                    self.note(lanes)
            return ways

        step = f"i{depth}++, rounds++" + (", note()" if notes else "")
        return f"for (uint i{depth} = 0; i{depth} <= lane % 3; {step}) {text}", run

    def call(self, depth):
        text, body = self.block({"return"}, depth - 1)
        self.functions.append(f"void part{len(self.functions)}() {text}\n")
        return f"part{len(self.functions) - 1}();", lambda lanes: (body(lanes), {"on": lanes})[1]

    def statement(self, jumps, depth):
        kind = self.random.choice(["note", "split", "split", "loop", "call"] if depth else ["note"])
        if kind == "note":
            return "note();", self.note
        return self.split(jumps, depth) if kind == "split" else getattr(self, kind)(depth)

    def block(self, jumps, depth, least=0):
        statements = [self.statement(jumps, depth) for _ in range(self.random.randint(least, least + 2))]
        if not least and self.random.random() < 0.3:
            jump = self.random.choice(sorted(jumps))
            statements.append((f"{jump};", lambda lanes: {jump: lanes}))

        def run(lanes):
            ways = defaultdict(set, on=lanes)
            for _, statement in statements:
                for way, leaving in statement(ways.pop("on", set())).items():
                    ways[way] |= leaving
            return ways

        return "{\n" + "\n".join(text for text, _ in statements) + "\n}", run


def program(seed):
    generator = Generator(seed)
    text, run = generator.block({"return"}, 4, least=4)
    run(set(range(THREADS)))
    return f"""RWStructuredBuffer<uint> sums; // expect: {" ".join(map(str, generator.sums))}
static uint lane, rounds, sum;
void note() {{ sum = sum * 31 + WaveActiveBallot(true).x; }}
{"".join(generator.functions)}
void whole() {text}
[numthreads({THREADS}, 1, 1)]
void main(uint index : SV_GroupIndex) {{ lane = index; whole(); sums[lane] = sum; }}
"""


class Masks(CommandTest):
    def test_lanes_meet_as_the_regions_say(self):
        for seed in range(int(os.environ.get("REFRACT_PROGRAMS", "8"))):
            with self.subTest(seed=seed):
                source = program(seed)
                self.write("masks.hlsl", source)
                self.write("masks.yaml", run_test.read_pipeline(source))
                flags = ["-T", "cs_6_0", "-reflection-json", "masks.cu.json", "-o", "masks.cu"]
                self.assert_exits(self.refract("-target", "cuda", "masks.hlsl", *flags), 0)
                self.assert_exits(self.refract_run("--device", "cuda-host", "masks.yaml", "masks.cu"), 0)
                self.assert_exits(self.refract_run("--device", "cpu", "masks.yaml", "masks.hlsl"), 0)
