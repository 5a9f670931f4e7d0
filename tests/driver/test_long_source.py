"""In a long source, the syntax takes the memory of the tokens that have been parsed."""

from harness.command_test import CommandTest

COUNT = 600
FUNCTIONS = "uint step0(uint value) { return value; }\n" + "".join(
    f"uint step{index}(uint value) {{ uint next = value + {index}; return step{index - 1}(next); }}\n"
    for index in range(1, COUNT)
)
MAIN = f"RWStructuredBuffer<uint> result;\n[numthreads(1, 1, 1)] void main() {{ result[0] = step{COUNT - 1}(0); }}\n"


class LongSource(CommandTest):
    def compile(self, source):
        return self.refract("-T", "cs_6_0", "-dump-ir=optimized", self.write("in.hlsl", source))

    def test_every_function_counts(self):
        for source in (FUNCTIONS, f"namespace all {{ {FUNCTIONS} }} using namespace all;\n"):
            self.assert_exits(self.compile(source + MAIN), 0, str(sum(range(COUNT))))

    def test_late_errors_name_their_tokens(self):
        finished = self.compile(
            FUNCTIONS + "static uint last = 7\nuint stray;\n" + FUNCTIONS.replace("step", "x") + "}"
        )
        self.assert_exits(finished, 1, f"in.hlsl:{COUNT + 1}:20: error: expected ';' after '7'")
        self.assert_exits(finished, 1, f"in.hlsl:{2 * COUNT + 3}:1: error:")
