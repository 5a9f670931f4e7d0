"""The preprocessor, seen through -P."""

import resource
import subprocess

from harness import tools
from harness.command_test import CommandTest


class PreprocessTest(CommandTest):
    def preprocess(self, source, *flags):
        self.write("main.hlsl", source)
        return self.refract("-P", "main.hlsl", *flags)

    def gives(self, source, expected, *flags):
        finished = self.preprocess(source, *flags)
        self.assert_exits(finished, 0)
        self.assertEqual(finished.stderr, "")
        lines = [line for line in finished.stdout.splitlines() if not line.startswith("#line")]
        self.assertEqual(" ".join(" ".join(lines).split()), expected)

    def refuses(self, source, message, *flags):
        with self.subTest(message):
            self.assert_exits(self.preprocess(source, *flags), 1, message)


class Macros(PreprocessTest):
    def test_a_space_before_the_parenthesis_makes_an_object_macro(self):
        self.gives("#define F(x) [x]\n#define O (x) x\nF(1) O(1) F F\n(2)", "[1] (x) x(1) F [2]")

    def test_arguments_keep_commas_in_parentheses(self):
        self.gives("#define SWAP(a, b) b|a\nSWAP((1, 2),\n3) SWAP(,)", "3|(1, 2) |")

    def test_a_macro_does_not_expand_in_itself(self):
        self.gives("#define A B+A\n#define B A-B\n#define I(x) x\nA I(I(B))", "A-B+A B+A-B")

    def test_rescanning_reaches_into_what_follows(self):
        self.gives("#define CALL NEXT(1\n#define NEXT(a, b) a*b AGAIN\n#define AGAIN(c) <c>\nCALL, 2)(3)", "1*2 <3>")

    def test_deferred_calls_expand_on_the_next_scan(self):
        self.gives(
            "#define NOTHING\n#define LATER(f) f NOTHING\n#define SCAN(x) x\n#define ONE() 1\n"
            "LATER(ONE)() SCAN(LATER(ONE)())",
            "ONE () 1",
        )

    def test_stringizing(self):
        self.gives(
            '#define S(x) #x\n#define X(x) S(x)\n#define N 4\nS(N) X(N) S( a  /**/ +\nb ) S("\\n" \'"\') S()',
            r'''"N" "4" "a + b" "\"\\n\" '\"'" ""''',
        )

    def test_pasting(self):
        self.gives(
            "#define C(a, b, c) a ## b ## c\n#define N 4\n#define N2 ok\n"
            "C(float, 4, x4) C(N, , 2) C(<, <, =) C(, , z) C(a b, c, d e) C(1, ., 5f) [C(,,)]",
            "float4x4 ok <<= z a bcd e 1.5f []",
        )

    def test_an_argument_cannot_bring_an_operator(self):
        self.gives("#define I(x) x\nI(a ## b)", "a ## b")

    def test_variadic(self):
        self.gives(
            "#define V(f, ...) f(__VA_ARGS__)\n#define G(f, ...) g(f, ## __VA_ARGS__)\n#define N(rest...) #rest\n"
            "V(a) V(a, 1, 2) G(a) G(a,) G(a, 1) N(1, 2)",
            'a() a(1, 2) g(a) g(a) g(a, 1) "1, 2"',
        )

    def test_directives_among_arguments(self):
        self.gives("#define F(a, b) a+b\nF(1,\n#if F(0, 0)\n2\n#else\n3\n#endif\n)", "1+3")

    def test_push_and_pop(self):
        self.gives(
            '#define A 1\n#pragma push_macro("A")\n#undef A\nA\n#pragma pop_macro("A")\nA\n#pragma pop_macro("A")\nA',
            "A 1 1",
        )

    def test_only_a_different_definition_warns(self):
        self.gives("#define A(x) x + 1\n#define A(x) x  +  1 // again\nA(2)", "2 + 1")
        self.assert_exits(self.preprocess("#define A 2\n", "-DA"), 0, "1:9: warning: macro 'A' is redefined")

    def test_errors(self):
        self.refuses("#define F(a) a\nF(1, 2)", "2:1: error: too many arguments for macro 'F'")
        self.refuses("#define F(a, b, ...) a\nF(1)", "2:1: error: too few arguments for macro 'F'")
        self.refuses("#define F(a) a\nF((1)", "2:1: error: the arguments of macro 'F' have no closing ')'")
        self.refuses("#define F(a, a)", "1:14: error: duplicate macro parameter 'a'")
        self.refuses("#define F(a b)", "1:13: error: expected ')'")
        self.refuses("#define F(a) #b", "1:14: error: '#' must be followed by a macro parameter")
        self.refuses("#define F a ##", "1:13: error: '##' cannot be at either end")
        self.refuses("#define F(a) a ## +\n F(x)", "2:2: error: pasting makes 'x+'")
        self.refuses("#define F / ## /\nF", "pasting makes '//'")
        self.refuses("#define 3", "'3' cannot be a macro name")
        self.refuses("#undef", "expected a macro name")


class Predefined(PreprocessTest):
    def test_place_and_counter(self):
        self.gives(
            '#define HERE __LINE__\n__FILE__ HERE\n#line 40 "a\\\\b"\n__FILE__ __LINE__\n#line 7\n'
            "__FILE__ __LINE__ __COUNTER__ __COUNTER__",
            r'"main.hlsl" 2 "a\\b" 40 "a\\b" 7 0 1',
        )

    def test_they_follow_the_flags(self):
        source = "__HLSL_VERSION __SHADER_TARGET_STAGE __SHADER_TARGET_MINOR __HLSL_ENABLE_16_BIT __spirv__"
        self.gives(source, "2021 1 0 __HLSL_ENABLE_16_BIT __spirv__", "-Tvs_6_0")
        self.gives(source, "2029 13 6 1 1", "-Tms_6_6", "-HV", "202x", "-enable-16bit-types", "-spirv")
        self.gives("__HLSL_VERSION A", "2018 2", "-HV 2018", "-D A=2")
        self.gives("__SPIRV_MAJOR_VERSION__ __SPIRV_MINOR_VERSION__", "1 5", "-spirv", "-fspv-target-env=vulkan1.2")
        self.gives("__REFRACT__ __hlsl_dx_compiler __SHADER_TARGET_STAGE __SHADER_STAGE_LIBRARY", "1 1 6 6")

    def test_defines_from_flags(self):
        self.gives("A [B] C F(2)", "1 [] x==y 2*2", "-DA", "-DB=", "-D", "C=x==y", "-DF(n)=n*n")

    def test_a_define_stays_text(self):
        self.gives("x A B C last", "x 1 #error no 2 3\\ last", "-DA=1\n#error no", "-DB=2 // note", "-DC=3\\")
        self.refuses("x */", "<command line>:1:3: error: unterminated comment", "-DA=/*")
        self.refuses("", "expected a macro name", "-D=A")


class Conditions(PreprocessTest):
    def test_arithmetic(self):
        self.write("here.h", "")
        for condition in [
            "1 + 2 * 3 == 7 && (1 << 40) >> 38 == 4",
            "-1 < 0 && -1 > 0u && 0xFFFFFFFFFFFFFFFF > 0",
            "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4",
            "010 == 8 && 0b11 == 3 && 5uLL == 5 && 'A' == 65 && '\\n' == 10",
            "(6 & 3 | 8 ^ 1) == 11 && ~0 == -1",
            "true && !false && !unknown",
            "defined A && defined(A) && !defined B && HAS_A",
            "1 || 1 / 0",
            "0 ? 1 % 0 : 0 ? 0 : 1",
            "(1 ? -1 : 0u) > 0",
            '__has_include("here.h") && !__has_include(<absent.h>) && defined(__has_include)',
            "!__has_feature(modules) && !__has_cpp_attribute(a::b)",
        ]:
            with self.subTest(condition):
                self.gives(
                    f"#if {condition}\nyes\n#endif\n#if !({condition})\nno\n#endif", "yes", "-DA", "-DHAS_A=defined(A)"
                )

    def test_only_the_first_true_branch_is_read(self):
        self.gives("#if 0\na\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif\ne", "b e")

    def test_skipped_text_may_be_anything(self):
        self.gives(
            '#ifdef A\nit\'s\n#nonsense\n"/*"\n/*\n#endif\n*/ // \\\n#endif\n'
            "#if (\n#else\n#endif\n /**/ # else\nb\n#endif",
            "b",
        )

    def test_errors(self):
        self.refuses("#if 1 / 0\n#endif", "1:7: error: division by zero")
        self.refuses("#if 1.5\n#endif", "1:5: error: expected an integer")
        self.refuses("#if 99999999999999999999\n#endif", "integer too large")
        self.refuses("#if\n#endif", "expected a value")
        self.refuses("#if F(1)\n#endif", "1:6: error: expected an operator")
        self.refuses("\n#if 0\n", "2:1: error: #if without #endif")
        self.refuses("#endif", "#endif without #if")
        self.refuses("#if 1\n#else\n#else\n#endif", "#else after #else")
        self.refuses("#error can't  go on", "1:1: error: can't  go on")
        self.refuses("#improve", "unknown directive '#improve'")
        self.refuses("#line x", "expected a line number")
        self.write("closes.h", "#endif\n")
        self.refuses('#if 1\n#include "closes.h"\n#endif', "closes.h:1:1: error: #endif without #if")


class Includes(PreprocessTest):
    def test_search_order(self):
        for folder, names in {"sub": "a", ".": "ab", "one": "abc", "two": "abcd"}.items():
            for name in names:
                self.write(f"{folder}/{name}.h", f"{name}:{folder}")
        self.write("sub/all.h", "".join(f'#include "{name}.h"\n' for name in "abcd") + "#include <a.h>")
        self.gives('#include "sub/all.h"', "a:sub b:. c:one d:two a:one", "-Ione", "-I", "two/")

    def test_names_from_macros(self):
        self.write("lib/x.h", "found")
        self.gives(
            "#define S(x) #x\n#include S(lib/x.h)\n#define H <lib/x.h>\n#include H\n#define x y\n#include <lib/x.h>",
            "found found found",
            "-I.",
        )

    def test_windows_spellings(self):
        self.write("Lib/Tools.h", "inexact")
        self.gives('#include ".\\lib\\tools.H"', "inexact")

    def test_pragma_once_knows_a_file_by_any_name(self):
        self.write("lib/once.h", "#pragma once\nonce")
        (self.folder / "link.h").symlink_to("lib/once.h")
        self.gives('#include "lib/once.h"\n#include "lib/../lib/once.h"\n#include "link.h"', "once")

    def test_what_only_looks_like_a_guard(self):
        for header, expected in {
            "#ifndef G\n#define G\na\n#endif": "a a",
            "#if !defined(G)\n#define G\na\n#endif": "a a",
            "#ifndef G\n#define G\na\n#endif\nb": "a b b a b",
            "b\n#ifndef G\n#define G\na\n#endif": "b a b b a",
            "#ifndef G\n#define G\na\n#else\nb\n#endif": "a b a",
            "#if !defined(G) || 1\n#define G\na\n#endif": "a a a",
        }.items():
            with self.subTest(header):
                self.write("g.h", header)
                self.gives('#include "g.h"\n#include "g.h"\n#undef G\n#include "g.h"', expected)

    def test_errors(self):
        self.refuses('#include "absent.h"', "1:10: error: file 'absent.h' not found")
        self.refuses("#include absent", 'expected "FILE" or <FILE>')
        self.write("folder/x", "")
        self.refuses('#include "folder"', "file 'folder' not found")


class Pragmas(PreprocessTest):
    def test_pack_matrix_survives(self):
        self.gives(
            'a\n#pragma pack_matrix(row_major)\nb _Pragma("pack_matrix(column_major)") c',
            "a #pragma pack_matrix(row_major) b #pragma pack_matrix(column_major) c",
        )
        self.refuses("#pragma pack_matrix(diagonal)", "expected 'row_major' or 'column_major'")

    def test_a_pragma_in_an_argument_acts_where_it_lands(self):
        self.gives('#define F(x) a x b\nF(_Pragma("pack_matrix(row_major)"))', "a #pragma pack_matrix(row_major) b")

    def test_unknown_pragmas_are_passed_over(self):
        self.gives('#pragma warning(disable : 3571)\n#pragma\n_Pragma("it\'s") a', "a")

    def test_a_message_is_no_error(self):
        self.assert_exits(self.preprocess('#pragma message("in " __FILE__)', "-WX"), 0, "warning: in main.hlsl")

    def test_diagnostic_levels_hold_for_a_stretch_of_source(self):
        self.write("a.h", '#warning quiet\n#pragma dxc diagnostic warning "-W#warnings"\n')
        finished = self.preprocess(
            '#pragma dxc diagnostic push\n#pragma dxc diagnostic ignored "-W#warnings"\n#include "a.h"\n'
            "#warning mild\n#pragma dxc diagnostic pop\n#warning strict",
            "-WX",
        )
        self.assertNotIn("quiet", finished.stderr)
        self.assert_exits(finished, 1, "warning: mild")
        self.assert_exits(finished, 1, "error: strict")

    def test_diagnostic_levels_survive(self):
        self.gives(
            '#pragma dxc diagnostic push\n#pragma dxc diagnostic ignored "-Wconversion"\na\n'
            "#pragma dxc diagnostic pop\nb",
            '#pragma dxc diagnostic push #pragma dxc diagnostic ignored "-Wconversion" a #pragma dxc diagnostic pop b',
        )


class Forms(PreprocessTest):
    def test_encodings(self):
        for encoding in ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]:
            for mark in ["\ufeff"] if "32" in encoding else ["\ufeff", ""]:
                with self.subTest(encoding=encoding, mark=mark):
                    self.gives((mark + '#define A "é€😀"\nA').encode(encoding), '"é€😀"')

    def test_code_pages_in_comments(self):
        self.gives("// © naïve\na".encode("cp1252") + "// ソースの表示\nb /* 表 */".encode("shift_jis"), "a b")

    def test_line_endings_count_alike(self):
        for ending in ["\n", "\r\n", "\r"]:
            self.gives("#define A 1 \\  \n+ 2\n#line 9\n\nA __LINE__".replace("\n", ending), "1 + 2 10")

    def test_invisible_characters(self):
        self.gives("a\u00a0b\f\n\ufeff#define A c\nA\x1a", "a b c")

    def test_messages_hold_no_control_characters(self):
        finished = self.preprocess(b"#error \x1b[2J \xff")
        self.assert_exits(finished, 1, "error: ?[2J ?\n#error ?[2J ?\n^")


class Limits(PreprocessTest):
    def refract(self, *arguments, stdin=""):
        """With a stack of 1 MiB."""
        return subprocess.run(
            [tools.built("refract"), *arguments],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (1 << 20, 1 << 20)),
        )

    def test_what_has_no_limit(self):
        self.gives("#if 1\n" * 20000 + "a\n" + "#endif\n" * 20000, "a")
        self.gives("".join(f"#define M{i + 1}() M{i}()\n" for i in range(20000)) + "M20000()", "M0()")

    def test_nesting(self):
        self.refuses('#include "main.hlsl"', "includes nest deeper than the limit")
        self.refuses("#define I(x) x\n" + "I(" * 300 + ")" * 300, "macro calls nest deeper than the limit")
        self.refuses("#if " + "(" * 5000, "the condition nests deeper than the limit")

    def test_long_text(self):
        chain = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(20))
        self.refuses(f'#line 1 "{"a" * 4000}"\n#define M0 __FILE__\n{chain}M20', "past the limit")
        for use in ("M20", "#pragma message(M20)", "#define NAME <M20>\n#include NAME"):
            self.refuses(f'#define M0 "{"a" * 4000}"\n{chain}{use}', "more text than the limit")
        searches = f'#if __has_include("{"a" * 4000}")\n#endif\n' * 4
        self.refuses(f'{searches}#include "main.hlsl"', "includes try more than the limit")

    def test_doubling(self):
        self.refuses("#define D(x) x x\n" + "D(" * 40 + "a" + ")" * 40, "past the limit")
        self.refuses("#define C(x) x##x\n#define D(x) C(x)\n" + "D(" * 40 + "a" + ")" * 40, "past the limit")
        chain = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(40))
        self.refuses(chain + "M40", "longer than the limit")
        self.refuses(chain + "#define M0\nM40", "past the limit")
