"""Flags, response files and output files."""

import contextlib
import functools
import os
import pty
import re
import resource
import signal
import subprocess

from harness import tools
from harness.command_test import CommandTest

SHADER = """RWStructuredBuffer<uint> data;
[shader("compute")] [numthreads(1, 1, 1)] void main() { data[0] = VALUE; }
[shader("compute")] [numthreads(2, 1, 1)] void other() { data[1] = VALUE; }
"""
USUAL = ["-T", "cs_6_0", "-spirv", "-DVALUE=1", "in.hlsl"]


class ShaderTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("in.hlsl", SHADER)

    def output_of(self, *arguments):
        path = self.folder / "out.spv"
        path.unlink(missing_ok=True)
        self.assert_exits(self.refract(*arguments), 0)
        return path.read_bytes()


class Flags(ShaderTest):
    def test_spellings_give_the_same_code(self):
        expected = self.output_of(*USUAL, "-Fo", "out.spv")
        self.assertEqual(expected[:4], tools.SPIRV_MAGIC)
        for line in [
            "-Tcs_6_0 -Emain -spirv -D VALUE=1 -Foout.spv in.hlsl",
            "/T cs_6_0 /Emain /spirv /DVALUE /Fo out.spv /nologo /Vd /O3 in.hlsl",
            "in.hlsl -target spirv -profile sm_6_0 -stage compute -entry main -DVALUE -o out.spv",
            "--target=spirv -T cs_5_0 --entry main -DVALUE -o out.spv -- in.hlsl",
            "-T cs_6_0 -spirv -DVALUE -Fo out.spv in.hlsl -Qstrip_debug -pack-optimized -validator-version 1.8",
        ]:
            with self.subTest(line):
                self.assertEqual(self.output_of(*line.split()), expected)

    def test_entry_points(self):
        for flags, names in {
            "-T cs_6_0": [b"main"],
            "-T cs_6_0 -E other": [b"other"],
            "-entry other": [b"other"],
            "-T lib_6_3 -E other": [b"main", b"other"],
            "": [b"main", b"other"],
        }.items():
            with self.subTest(flags):
                code = self.output_of("-spirv", "-DVALUE", "in.hlsl", "-o", "out.spv", *flags.split())
                self.assertEqual([name for name in (b"main", b"other") if name + b"\0" in code], names)

    def test_an_absolute_path_is_not_a_flag(self):
        self.assert_exits(self.refract("-P", self.folder / "in.hlsl"), 0, "RWStructuredBuffer")

    def test_refusals_name_the_cause(self):
        for flags, message in {
            "-frobnicate": "unknown flag '-frobnicate'",
            "-Fsh out.hash": "'-Fsh' is not supported yet",
            "-fspv-debug=tool": "invalid value 'tool' for '-fspv-debug=",
            "-obfuscate": "'-obfuscate' is not supported yet",
            "-target metal": "invalid value 'metal' for '-target'",
            "-HV 2019": "invalid value '2019' for '-HV'; expected 2016, 2017, 2018, 2021 or 202x",
            "-T ms_6_0": "invalid profile 'ms_6_0'",
            "-T cs_6": "invalid profile 'cs_6'",
            "-stage vertex": "'-stage vertex' conflicts with profile 'cs_6_0'",
            "-enable-16bit-types": "needs shader model 6.2",
            "-P -ast-dump": "'-ast-dump' conflicts with '-P'",
            "-Fi out.i": "'-Fi' names the output of '-P'",
            "-entry a -entry b": "more than one '-entry'",
            "second.hlsl": "more than one input file: 'in.hlsl' and 'second.hlsl'",
            "-I": "'-I' must be followed by <folder>",
        }.items():
            with self.subTest(flags):
                self.assert_exits(self.refract(*USUAL, *flags.split()), 1, message)

    def test_inputs_that_cannot_be_compiled(self):
        self.assert_exits(self.refract(), 1, "no input file")
        self.assert_exits(self.refract("-spirv", "absent.hlsl"), 1, "cannot find the file 'absent.hlsl'")
        self.assert_exits(self.refract("a.SLANG"), 1, "Slang has no default target")

    def test_actions_that_need_no_target(self):
        for flag in ["-fsyntax-only", "-P", "-ast-dump", "-dump-ir", "-dump-ir=optimized"]:
            with self.subTest(flag):
                finished = self.refract(flag, "-DVALUE", "in.hlsl")
                self.assert_exits(finished, 0)
                self.assertEqual("other" in finished.stdout, flag != "-fsyntax-only")

    def test_the_ir_of_a_struct_that_points_to_itself_is_dumped(self):
        source = """struct Node { Node *next; int value; };
            uniform Node *first;
            [shader("compute")] [numthreads(1, 1, 1)] void main() { first.value = first.next.value; }"""
        finished = self.refract("-spirv", "-dump-ir", self.write("list.slang", source))
        self.assert_exits(finished, 0)
        self.assertIn('struct $Node {"next": address, "value": i32}', finished.stdout)

    def test_warnings(self):
        self.write("warns.hlsl", "#warning careful")
        self.assert_exits(self.refract("-P", "warns.hlsl"), 0, "warning: careful [-W#warnings]")
        self.assert_exits(self.refract("-P", "warns.hlsl", "-WX", "-Wno-unused-value"), 1, "error: careful")
        for flag in ["-w", "-no-warnings", "-Wno-#warnings"]:
            finished = self.refract("-P", "warns.hlsl", "-WX", flag)
            self.assertEqual((finished.returncode, finished.stderr), (0, ""))

    def test_version(self):
        self.assertRegex(self.refract("--version").stdout, r"^refract \d+\.\d+\.\d+\n$")

    def test_the_manual_has_every_flag_of_the_help(self):
        manual = "".join(page.read_text() for page in (tools.ROOT / "docs").glob("*.md"))
        flags = re.findall(r"(?:^  |, )(-[\w?][\w.-]*)", self.refract("--help").stdout, re.MULTILINE)
        self.assertIn("-spirv", flags)
        self.assertEqual([flag for flag in flags if f"`{flag}" not in manual], [])


class ResponseFiles(CommandTest):
    def test_windows_quoting(self):
        self.write("a folder/in.hlsl", "A B C D")
        self.write("inner.rsp", r'-DC=x\y "-DD=z \\"'.encode("utf-16"))
        self.write("flags.rsp", '# a comment\r\n-P "a folder"/in.hlsl\r\n-DA=\\"a\\" "-DB=""b c"""\t@inner.rsp')
        self.assert_exits(self.refract("@flags.rsp"), 0, '"a" "b c" x\\y z \\')

    def test_errors(self):
        self.assert_exits(self.refract("@absent.rsp"), 1, "cannot find the response file 'absent.rsp'")
        self.write("self.rsp", "@self.rsp")
        self.assert_exits(self.refract("@self.rsp"), 1, "too many response files")
        self.write("open.rsp", '-P "in.hlsl')
        self.assert_exits(self.refract("@open.rsp"), 1, "a quote is not closed")


class Outputs(ShaderTest):
    def start(self, *arguments, **settings):
        return subprocess.run([tools.built("refract"), *arguments], cwd=self.folder, check=False, **settings)

    def file_names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_code_without_a_path_is_not_printed(self):
        finished = self.refract(*USUAL)
        self.assertEqual((finished.returncode, finished.stdout, self.file_names()), (0, "", ["in.hlsl"]))

    def test_a_failed_compile_leaves_the_file(self):
        old = self.write("out.spv", "old")
        self.write("in.hlsl", SHADER + "#error late")
        self.assert_exits(self.refract(*USUAL, "-Fo", "out.spv"), 1)
        self.assertEqual(old.read_text(), "old")

    def test_a_failed_write_leaves_the_file(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4))

        old = self.write("out.i", "old")
        finished = self.start(
            "-P", "in.hlsl", "-Fi", "out.i", capture_output=True, text=True, preexec_fn=limit_file_size
        )
        self.assert_exits(finished, 1, "cannot write 'out.i'")
        self.assertEqual((old.read_text(), self.file_names()), ("old", ["in.hlsl", "out.i"]))

    def test_a_missing_folder_is_an_error(self):
        self.assert_exits(self.refract(*USUAL, "-Fo", "absent/out.spv"), 1, "cannot write 'absent/out.spv'")

    def test_the_source_is_not_overwritten(self):
        self.assert_exits(self.refract(*USUAL, "-Fo", "./in.hlsl"), 1, "would overwrite")
        self.assertEqual((self.folder / "in.hlsl").read_text(), SHADER)

    def test_replacing_leaves_no_other_file(self):
        self.write("out.i", "old")
        self.assert_exits(self.refract("-P", "in.hlsl", "-Fi", "out.i"), 0)
        self.assertEqual(self.file_names(), ["in.hlsl", "out.i"])

    def test_exhausted_memory_is_an_error(self):
        def run(*arguments):
            limit = functools.partial(resource.setrlimit, resource.RLIMIT_AS, (48 << 20, 48 << 20))
            return self.start(*arguments, capture_output=True, text=True, preexec_fn=limit)

        if run("--version").returncode:
            self.skipTest("a sanitized build cannot start in a small address space")
        self.write("in.hlsl", "a " * 3_000_000)
        self.assert_exits(run("-P", "in.hlsl"), 1, "refract: error: out of memory")

    def test_small_address_space_is_enough(self):
        limit = functools.partial(resource.setrlimit, resource.RLIMIT_AS, (16 << 20, 16 << 20))
        if self.start("--version", capture_output=True, preexec_fn=limit).returncode:
            self.skipTest("this build cannot start in a small address space")
        self.write("in.hlsl", "word " * 10_000)
        self.assert_exits(self.start("-P", "in.hlsl", capture_output=True, text=True, preexec_fn=limit), 0, "word word")

    def test_links_and_modes_are_kept(self):
        target = self.write("real/out.i", "old")
        target.chmod(0o640)
        (self.folder / "link.i").symlink_to("real/out.i")
        self.assert_exits(self.refract("-P", "in.hlsl", "-Fo", "link.i"), 0)
        self.assertTrue((self.folder / "link.i").is_symlink())
        self.assertIn("RWStructuredBuffer", target.read_text())
        self.assertEqual(target.stat().st_mode & 0o777, 0o640)

    def test_standard_streams_by_name(self):
        self.assert_exits(self.refract("-P", "/dev/stdin", "-Fo", "/dev/stdout", stdin="word " * 3000), 0, "word word")

    def messages_on_a_terminal(self, **environment):
        reader, writer = pty.openpty()
        self.start("-frobnicate", stderr=writer, env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment})
        with contextlib.closing(os.fdopen(writer)), os.fdopen(reader, "rb", buffering=0) as terminal:
            return terminal.read(4096)

    def test_colour(self):
        self.assertIn(b"\033[", self.messages_on_a_terminal())
        self.assertNotIn(b"\033[", self.messages_on_a_terminal(NO_COLOR="1"))
        self.assertNotIn("\033[", self.refract("-frobnicate").stderr)
