"""The harness must fail what is wrong: every other test relies on that."""

import subprocess
import unittest
from pathlib import Path

from harness import check_test, shorthand
from harness.patterns import Check, match_checks
from harness.tools import Failure

LISTING = "%1 = OpLoad %a\n%10 = OpLoad %b\nOpStore %c %10\n"


def checks(*lines):
    return [Check(number, *line.split(": ", 1)) for number, line in enumerate(lines, 1)]


class Patterns(unittest.TestCase):
    def test_patterns_match_in_order(self):
        match_checks(checks("CHECK: OpLoad   %a", "CHECK-NEXT: {{Op[A-Z]}}oad", "CHECK-NOT: %a"), LISTING)
        with self.assertRaisesRegex(Failure, "line 2.*\nnot found"):
            match_checks(checks("CHECK: OpStore", "CHECK: OpLoad"), LISTING)

    def test_forbidden_text_is_found_between_matches(self):
        with self.assertRaisesRegex(Failure, "found here"):
            match_checks(checks("CHECK: %a", "CHECK-NOT: %b", "CHECK: OpStore"), LISTING)

    def test_next_means_the_next_line(self):
        with self.assertRaisesRegex(Failure, "not on the line after"):
            match_checks(checks("CHECK: %a", "CHECK-NEXT: OpStore"), LISTING)

    def test_a_capture_matches_only_the_whole_name(self):
        match_checks(checks("CHECK: [[V:%[0-9]+]] = OpLoad %b", "CHECK: %c [[V]]"), LISTING)
        with self.assertRaises(Failure):
            match_checks(checks("CHECK: [[V:%[0-9]+]] = OpLoad %a", "CHECK: %c [[V]]"), LISTING)

    def test_an_unknown_directive_is_refused(self):
        with self.assertRaisesRegex(Failure, "wanted one of"):
            match_checks(checks("CHECK-SOON: OpLoad"), LISTING)


class Diagnostics(unittest.TestCase):
    def compare(self, source, status, messages):
        finished = subprocess.CompletedProcess(["refract"], status, "", messages)
        check_test.compare_diagnostics(check_test.read_expectations(source, None), finished, Path("a.hlsl"))

    def test_expected_diagnostics_pass(self):
        messages = "a.hlsl:1:1: error: no 'x'\nx; // error: no 'x' // note@+1: here\n^\na.hlsl:2:1: note: here\n"
        self.compare("x; // error: no 'x' // note@+1: here\ny;", 1, messages)

    def test_the_wrong_line_fails(self):
        with self.assertRaisesRegex(Failure, "unexpected: a.hlsl:2.*\nmissing: line 1"):
            self.compare("x; // error: no 'x'", 1, "a.hlsl:2:1: error: no 'x'\n")

    def test_an_error_must_fail_the_compile(self):
        with self.assertRaisesRegex(Failure, "exit status 0"):
            self.compare("x; // error: no 'x'", 0, "a.hlsl:1:1: error: no 'x'\n")


class Shorthand(unittest.TestCase):
    def test_bindings_go_round_registers(self):
        pipeline = shorthand.expand("RWBuffer<int> a; // expect: 1\nBuffer<float2> b : register(t0); // data: 1 2")
        self.assertIn("Name: a, Kind: RWBuffer, VulkanBinding: {Binding: 1}", pipeline)
        self.assertIn("Name: b, Format: Float32, Channels: 2, Data: [1.0, 2.0]", pipeline)

    def test_an_output_does_not_start_as_zero(self):
        pipeline = shorthand.expand("RWStructuredBuffer<uint> a; // expect: 0")
        self.assertIn("Name: a, Format: UInt32, Channels: 1, Data: [3452816845]", pipeline)

    def test_mixed_types_become_bits(self):
        pipeline = shorthand.expand("RWByteAddressBuffer a; // expect: -1 1.0*2")
        self.assertIn("Format: Hex32, Channels: 1, Data: [4294967295, 1065353216, 1065353216]", pipeline)
