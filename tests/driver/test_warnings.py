from harness.command_test import CommandTest

TRUNCATES = "float main(float2 v : V) : SV_Target { return v; } "


class Warnings(CommandTest):
    def compile(self, source, *flags):
        self.write("shader.hlsl", source)
        return self.refract("-T", "ps_6_0", "-spirv", "-Fo", "out.spv", *flags, "shader.hlsl")

    def test_one_warning_becomes_an_error(self):
        self.assert_exits(self.compile(TRUNCATES, "-Werror=conversion"), 1, "error: implicit truncation")

    def test_one_warning_stays_a_warning(self):
        self.assert_exits(self.compile(TRUNCATES, "-WX", "-Wno-error=conversion"), 0, "warning: implicit truncation")

    def test_the_last_flag_counts(self):
        self.assert_exits(self.compile(TRUNCATES, "-Wno-conversion", "-Wconversion"), 0, "implicit truncation")

    def test_only_its_name_lifts_a_rule(self):
        source = "float2 main() : SV_Target { return float2(1); }"
        self.assert_exits(self.compile(source, "-w"), 1, "[-Wstrict-hlsl]")
        self.assert_exits(self.compile(source, "-Wno-error=strict-hlsl"), 0, "warning: 'float2' takes 2 values")

    def test_line_directives_can_be_ignored(self):
        source = '#line 40 "other.hlsl"\n' + TRUNCATES
        self.assert_exits(self.compile(source, "-ignore-line-directives"), 0, "shader.hlsl:2:")

    def test_verify_names_what_is_unexpected(self):
        source = TRUNCATES + "// expected-no-diagnostics"
        self.assert_exits(self.compile(source, "-verify"), 1, "unexpected warning: implicit truncation")

    def test_verify_names_what_is_missing(self):
        source = TRUNCATES + "// expected-warning 2 {{truncation}}"
        self.assert_exits(self.compile(source, "-verify"), 1, "missing warning: truncation")

    def test_verify_needs_an_expectation(self):
        self.assert_exits(self.compile(TRUNCATES, "-verify", "-w"), 1, "no comment expects anything")

    def test_verify_refuses_a_malformed_comment(self):
        self.assert_exits(self.compile("// expected-error-re {{x}}", "-verify"), 1, "this should read")

    def test_verify_takes_a_fatal_error(self):
        self.write("shader.hlsl", "#include <absent> // expected-error {{not found}}")
        self.assertEqual(self.refract("-verify", "shader.hlsl").returncode, 0)
