"""Sets of values, job files, the manifest, reruns and depfiles."""

import contextlib
import json
import os
import pty
import random
import signal
import subprocess
import threading
import time

from harness import tools
from harness.command_test import CommandTest

SHADER = """#include "common.hlsli"
#if QUALITY == 2
#include "fine.hlsli"
#endif
RWStructuredBuffer<uint> data;
[shader("compute")] [numthreads(1, 1, 1)] void main() { data[0] = BASE + QUALITY; }
[shader("compute")] [numthreads(2, 1, 1)] void other() { data[1] = BASE; }
"""
SETS = ["in.hlsl", "-T", "cs_6_0", "-spirv", "-Iheaders", "-D", "QUALITY={0,1,2}", "-DUNUSED={a,bb}"]


class BatchTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("in.hlsl", SHADER)
        self.write("headers/common.hlsli", "#define BASE 10\n")
        self.write("headers/fine.hlsli", "\n")

    def batch(self, *arguments, status=0, message="", folder="out"):
        finished = self.refract(*arguments, "-output-dir", folder, "-summary")
        self.assert_exits(finished, status, message)
        return finished

    def variants(self, folder="out"):
        manifest = json.loads((self.folder / folder / "manifest.json").read_text())
        self.assertEqual(manifest["version"], 1)
        return manifest["variants"]

    def stored(self, folder="out"):
        root = self.folder / folder
        paths = [path for path in root.rglob("*") if path.is_file() and not path.name.startswith("manifest")]
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}

    def alone(self, *arguments):
        self.assert_exits(self.refract(*arguments, "-Fo", "alone"), 0)
        return (self.folder / "alone").read_bytes()

    def assert_as_alone(self, *flags):
        stored = self.stored()
        for variant in self.variants():
            defines = [f"-D{name}={value}" for name, value in variant["defines"].items()]
            own = ["-T", variant["profile"], "-E", variant["entry"], "-target", variant["target"], *defines]
            self.assertEqual(stored[variant["code"]], self.alone(variant["source"], *own, *flags), variant)


class Sets(BatchTest):
    def test_each_variant_is_what_it_would_be_alone(self):
        sets = ["-DQUALITY={0,1,2}", "-E", "{main,other}", "-target", "{spirv,dxil,hlsl}"]
        self.batch("in.hlsl", "-T", "cs_6_0", "-Iheaders", *sets, message="18 variants")
        self.assertEqual(self.variants()[1]["choices"], ["0", "main", "dxil"])
        self.assert_as_alone("-Iheaders")

    def test_equal_tokens_are_compiled_once_and_equal_code_is_stored_once(self):
        self.batch(*SETS, "-E", "other", message="6 variants: 3 compiled, 3 with the same tokens")
        self.assertEqual(len(self.stored()), 1)
        self.assertEqual(self.variants()[3]["defines"], {"QUALITY": "1", "UNUSED": "bb"})

    def test_what_is_not_in_the_tokens_keeps_variants_apart(self):
        body = "RWStructuredBuffer<uint> data; [numthreads(1, 1, 1)] void main() { data[0] = 1; }\n"
        self.write("lines.hlsl", f"#if A\n#line 50\n#endif\n{body}")
        self.batch("lines.hlsl", "-T", "cs_6_0", "-target", "hlsl", "-DA={0,1}", message="2 compiled")
        self.assert_as_alone()
        self.write("root.hlsl", f'#if A\n#define R "UAV(u0)"\n#else\n#define R "UAV(u0), SRV(t0)"\n#endif\n{body}')
        self.batch("root.hlsl", "-T", "cs_6_0", "-rootsig-define", "R", "-DA={0,1}", message="2 compiled")
        self.assert_as_alone("-rootsig-define", "R")
        self.batch(*SETS, "-Zi", message="6 compiled")
        ignored = '#if A\n#pragma dxc diagnostic ignored "-Wconversion"\n#endif\n'
        self.write("warns.hlsl", ignored + "float2 main() : SV_Target { float3 v = 1; return v; }")
        self.batch("warns.hlsl", "-T", "ps_6_0", "-WX", "-DA={1,0}", status=1, message="1 of 2 variants failed")

    def test_every_way_to_read_a_define_counts(self):
        uses = ["A", "ID(A)", "NESTED", "JOIN(1, A)", "0\n#if A\n+ 5\n#endif\n", "\n#line A\n__LINE__"]
        head = "#define ID(x) x\n#define NESTED (A)\n#define PASTE(x, y) x##y\n#define JOIN(x, y) PASTE(x, y)\n"
        for number, use in enumerate(uses):
            self.write(f"{number}.hlsl", f"{head}int main() : SV_Target {{ return {use}; }}")
        self.batch("{0,1,2,3,4,5}.hlsl", "-Tps_6_0", "-DA={0,1}", "-DB={0,1}", "-j1", message="12 compiled")
        self.assert_as_alone()
        self.write("again.hlsl", "#define A 0\nvoid main() {}")
        for flags in (["-DA={0,1}"], ["-DB=0", "-DB={0,1}"], ["-DB={0,##}"]):
            self.batch("again.hlsl", "-Tps_6_0", "-WX", "-j1", *flags, status=1, message="1 of 2 variants failed")

    def test_random_conditions_give_what_they_would_alone(self):
        rng = random.Random(2)

        def branch(depth):
            name = rng.choice("ABCD")
            if not depth:
                return f"sum += {rng.choice([name, '7'])};\n"
            test = rng.choice([f"#if {name}", f"#if {name} == 0", f"#ifdef {name}"])
            return f"{test}\n{branch(depth - 1)}#else\n{branch(depth - 1)}#endif\n"

        for number in range(3):
            self.write(f"{number}.hlsl", f"int main() : SV_Target {{ int sum = 0;\n{branch(2)}return sum; }}")
        self.batch("{0,1,2}.hlsl", "-Tps_6_0", "-spirv", *(f"-D{name}={{0,1}}" for name in "ABCD"))
        self.assert_as_alone()

    def test_a_common_header_is_read_twice_at_most(self):
        header, spare = self.folder / "headers/common.hlsli", self.folder / "spare"
        header.unlink()
        for pipe in (header, spare):
            os.mkfifo(pipe)

        def serve_twice_and_vanish():
            for change in (lambda: spare.replace(header), header.unlink):
                with header.open("w") as pipe:
                    pipe.write("#define BASE 10\n")
                    change()

        threading.Thread(target=serve_twice_and_vanish, daemon=True).start()
        self.batch(*SETS[:5], "-DQUALITY={0,1,2,3,4,5}", "-j1", message="6 compiled")
        self.write("headers/common.hlsli", "#define BASE 10\n")
        self.assert_as_alone("-Iheaders")

    def test_a_shared_header_is_one_file_under_any_name(self):
        self.write("headers/common.hlsli", "#pragma once\nstatic const uint BASE = 10;\n")
        self.write("headers/fine.hlsli", '#include "../headers/common.hlsli"\n')
        self.batch(*SETS[:5], "-DQUALITY={0,1,2,(2),((2)),+2}", "-j1", message="6 compiled")
        self.assert_as_alone("-Iheaders")

    def test_headers_beyond_what_is_shared_are_still_read(self):
        self.write("headers/common.hlsli", "/*" + " " * (9 << 20) + "*/\n#define BASE 10\n")
        self.batch(*SETS, message="3 compiled")
        self.assert_as_alone("-Iheaders")

    def test_names(self):
        self.write("sub/two.hlsl", SHADER)
        flags = ["-Iheaders", "-DQUALITY=0", "{-E main -T cs_6_0,-E other -T cs_6_6}", "-write-headers"]
        self.batch("in.hlsl", "sub/two.hlsl", *flags, "-write-reflection")
        stems = ["in", "in_other", "sub/two", "sub/two_other"]
        self.assertEqual(set(self.stored()), {f"{stem}.dxil{end}" for stem in stems for end in ("", ".h", ".json")})
        self.assertIn(b"g_two_other_dxil[]", self.stored()["sub/two_other.dxil.h"])
        self.assertEqual(json.loads(self.stored()["in.dxil.json"])["parameters"][0]["name"], "data")

    def test_source_folder(self):
        self.write("tree/sub/two.hlsl", SHADER)
        self.batch("sub/two.hlsl", "-source-dir", "tree", "-Iheaders", "-DQUALITY=0", "-Tcs_6_0")
        self.assertEqual(list(self.stored()), ["sub/two.dxil"])

    def test_variants_that_want_one_name_get_one_each(self):
        self.batch("in.hlsl", "-Iheaders", "-DQUALITY=0", "-T", "cs_6_{0,6}")
        self.assertEqual(len(self.stored()), 2)
        self.assert_as_alone("-Iheaders", "-DQUALITY=0")

    def test_braces_are_plain_outside_a_batch_or_doubled(self):
        self.write("list.hlsl", "float2 main() : SV_Target { float2 v = LIST; return v; }")
        self.batch("list.hlsl", "-T", "ps_6_0", "-DLIST={{1,2}}")
        self.assertEqual(self.stored()["list.dxil"], self.alone("list.hlsl", "-T", "ps_6_0", "-DLIST={1,2}"))

    def test_any_threads_order_and_shards_give_the_same_files(self):
        lines = [
            f"in.hlsl -T cs -E {entry} -D QUALITY={{0,1,2}} -D X{n}={{0,1}}"
            for n in range(4)
            for entry in ("main", "other")
        ]
        self.write("jobs.cfg", "\n".join(lines))
        flags = ["-job-file", "jobs.cfg", "-Iheaders"]
        self.batch(*flags, "-j1", folder="one")
        self.batch(*flags, "-j", "7", folder="seven")
        self.assertEqual((self.stored("one"), self.variants("one")), (self.stored("seven"), self.variants("seven")))
        joined = []
        for shard in range(1, 6):
            self.batch(*flags, "-shard", f"{shard}/5", folder="shards")
            joined += self.variants("shards")
        self.assertEqual((self.stored("one"), self.variants("one")), (self.stored("shards"), joined))
        random.Random(1).shuffle(lines)
        self.write("jobs.cfg", "\n".join(lines))
        self.batch(*flags, folder="shuffled")
        self.assertEqual(self.stored("one"), self.stored("shuffled"))
        self.assertCountEqual(self.variants("one"), self.variants("shuffled"))

    def test_a_failure_stays_local_and_is_told_once(self):
        self.write("headers/fine.hlsli", "#error too fine\n")
        finished = self.batch(*SETS, status=1, message="2 of 6 variants failed")
        self.assertEqual(finished.stderr.count("error: too fine"), 1)
        self.assertIn("in the variant 'in.hlsl -DQUALITY=2 -DUNUSED=a'", finished.stderr)
        self.assertEqual([variant.get("failed", False) for variant in self.variants()], [False] * 4 + [True] * 2)
        self.assertEqual(len(self.stored()), 2)
        self.batch(*SETS, status=1, message="1 compiled, 1 with the same tokens, 4 up to date")

    def test_refusals(self):
        self.write("taken", "")
        cases = {
            "-DA={0,1": "do not form sets",
            "-DA={0,{1}}": "do not form sets",
            "-Fo x.spv": "nothing can go to 'x.spv'",
            "-P": "'-P' does not apply to a batch",
            "-shard 3/2": "one of 1/N to N/N",
            "-frobnicate": "unknown flag",
            "-manifest in.hlsl": "would overwrite an input",
            "-manifest taken/list.json": "cannot write 'taken/list.json'",
            " ".join(["-DA={0,1,2,3}"] * 11): "limit of 2097152 variants",
        }
        for flags, message in cases.items():
            self.batch(*SETS, *flags.split(), status=1, message=message)
        self.assert_exits(self.refract("in.hlsl", "-j2"), 1, "'-output-dir'")
        flags = ["in.hlsl", "-Iheaders", "-DQUALITY=0", "-T", "cs_6_0", "-target", "hlsl"]
        self.batch(*flags, folder=".", status=1, message="'in.hlsl' would overwrite an input")
        self.assertEqual((self.folder / "in.hlsl").read_text(), SHADER)
        self.assertEqual(list(self.folder.rglob(".refract-*")), [])

    def test_only_a_terminal_shows_progress(self):
        self.assertEqual(self.refract(*SETS, "-output-dir", "quiet").stderr, "")
        ours, theirs = pty.openpty()
        command = [tools.built("refract"), *SETS, "-output-dir", "out"]
        subprocess.run(command, cwd=self.folder, stderr=theirs, env={**os.environ, "TERM": "xterm"}, check=True)
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while piece := os.read(ours, 4096):
                shown += piece
        os.close(ours)
        self.assertRegex(shown, rb"\[1/6\].*\[6/6\].*6 variants")


class JobFiles(BatchTest):
    def test_options_and_branches(self):
        self.write("deep/a b.hlsl", "float4 paint() : SV_Target { return TINT; }")
        lines = [
            "// a comment",
            '"a b.hlsl" -T ps -E paint -D TINT=1 -o passes -s _red -m 6_2 -O0',
            "#ifdef ON\n#if 0\nabsent.hlsl\n#else",
            '\t../in.hlsl --profile=cs --define QUALITY={0,1} --compilerOptionsSPIRV "-fvk-u-shift 5 0"',
            "#endif\n#else\nabsent.hlsl\n#endif\n#ifdef OFF\nabsent.hlsl\n#endif",
        ]
        self.write("deep/jobs.cfg", "\r\n".join(lines))
        self.batch("-job-file", "deep/jobs.cfg", "-spirv", "-D", "ON", "-Iheaders", "-shader-model", "6_1")
        first, second, _ = self.variants()
        self.assertRegex(first["code"], r"^passes/a b_paint_red_[0-9a-f]{16}\.spv$")
        alone = self.alone("deep/a b.hlsl", "-Tps_6_2", "-Epaint", "-DTINT=1", "-O0", "-spirv")
        self.assertEqual(self.stored()[first["code"]], alone)
        self.assertEqual((second["source"], second["profile"]), ("../in.hlsl", "cs_6_1"))
        alone = self.alone("in.hlsl", "-Tcs_6_1", "-Iheaders", "-DQUALITY=0", "-spirv", "-fvk-u-shift", "5", "0")
        self.assertEqual(self.stored()[second["code"]], alone)

    def test_mistakes_name_their_line(self):
        cases = {
            "\n#if X": "jobs.cfg:2:1: error: expected '#ifdef NAME'",
            "#if 1": "jobs.cfg:1:1: error: #if without #endif",
            "#endif": "jobs.cfg:1:1: error: #endif without #if",
            '\n in.hlsl "-T': "jobs.cfg:2:2: error: a quote is not closed",
            "\n\nin.hlsl -T": "from line 3 of 'jobs.cfg'",
            "in.hlsl -T cs -o ../up": "outside the output folder",
            "in.hlsl -T cs -rebuild": "applies to a whole batch",
            "absent.hlsl -T cs": "cannot find the file 'absent.hlsl'",
        }
        for text, message in cases.items():
            self.write("jobs.cfg", text)
            self.batch("-job-file", "jobs.cfg", status=1, message=message)

    def test_users_text_stays_text_in_the_manifest(self):
        value = '"a\\b"\tc'
        self.batch("in.hlsl", "-Iheaders", "-DQUALITY=0", "-fsyntax-only", f"-DTEXT={{{value}}}")
        self.assertEqual((self.variants()[0]["defines"], self.stored()), ({"TEXT": value}, {}))


class Reruns(BatchTest):
    def test_only_what_changed_is_compiled(self):
        self.batch(*SETS, message="3 compiled")
        self.write("in.hlsl", SHADER)
        self.batch(*SETS, message="6 up to date")
        self.write("headers/fine.hlsli", "#undef BASE\n#define BASE 20\n")
        self.batch(*SETS, message="1 compiled, 1 with the same tokens, 4 up to date")
        self.write("common.hlsli", "#define BASE 30\n")  # It hides the one in headers/.
        self.batch(*SETS, message="0 up to date")
        self.assert_as_alone("-Iheaders")
        self.batch(*[word.replace("2}", "2,3}") for word in SETS], message="1 with the same tokens, 6 up to date")
        for flags in (["-rebuild"], ["-O0"], ["-cache-key", "new"], ["-write-headers"]):
            self.batch(*SETS)
            self.batch(*SETS, *flags, message="0 up to date")

    def test_a_new_value_that_nothing_reads_is_up_to_date(self):
        self.batch(*SETS)
        sets = [word.replace("{a,bb}", "{c}") for word in SETS]
        self.batch(*sets, message="3 up to date")
        self.write("headers/fine.hlsli", "static const uint c = 7;\n#undef BASE\n#define BASE UNUSED\n")
        self.batch(*sets, message="1 compiled, 0 with the same tokens, 2 up to date")
        self.assert_as_alone("-Iheaders")
        self.batch(*SETS, status=1, message="undeclared identifier 'bb'")

    def test_more_courses_of_the_preprocessor_than_are_remembered(self):
        count = 40
        self.write(
            "in.hlsl", "".join(f"#if PICK == {i}\n#define QUALITY (V{i} + 3)\n#endif\n" for i in range(count)) + SHADER
        )
        flags = ["in.hlsl", "-Tcs_6_0", "-Iheaders", *(f"-DV{i}={i}" for i in range(count))]
        flags.append("-DPICK={" + ",".join(map(str, range(count))) + "}")
        self.batch(*flags, message=f"{count} compiled")
        self.batch(*flags, message=f"{count} up to date")
        self.assertEqual(len(self.stored()), count)

    def test_threads_may_run_far_ahead_of_a_slow_variant(self):
        os.mkfifo(self.folder / "slow.hlsl")
        self.write("last.hlsl", SHADER)
        lines = [
            "slow.hlsl -T cs",
            "in.hlsl -T cs -D UNUSED={" + ",".join(map(str, range(3000))) + "}",
            "last.hlsl -T cs",
        ]
        self.write("jobs.cfg", "\n".join(lines))
        command = [
            tools.built("refract"),
            "-job-file",
            "jobs.cfg",
            "-Iheaders",
            "-DQUALITY=0",
            "-j2",
            "-output-dir",
            "out",
        ]
        with subprocess.Popen(command, cwd=self.folder) as process, (self.folder / "slow.hlsl").open("w") as slow:
            while not list(self.folder.glob("out/last*")) and process.poll() is None:
                time.sleep(0.01)
            slow.write(SHADER)
        self.assertEqual(process.returncode, 0)
        self.assertEqual(
            [variant["defines"].get("UNUSED") for variant in self.variants()], [None, *map(str, range(3000)), None]
        )
        self.assertEqual([variant["code"][:2] for variant in self.variants()], ["sl", *["in"] * 3000, "la"])

    def test_an_interrupted_batch_keeps_its_work(self):
        os.mkfifo(self.folder / "slow.hlsl")
        flags = ["in.hlsl", "slow.hlsl", "in.hlsl", "-Tcs_6_0", "-Iheaders", "-DQUALITY=0", "-j1"]
        command = [tools.built("refract"), *flags, "-output-dir", "out"]
        with subprocess.Popen(command, cwd=self.folder) as process, (self.folder / "slow.hlsl").open("w") as slow:
            process.send_signal(signal.SIGTERM)  # It is reading the pipe by now.
            slow.write(SHADER)
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual([path.name for path in self.folder.glob("out/[.m]*")], ["manifest.json.cache"])
        (self.folder / "slow.hlsl").unlink()
        self.write("slow.hlsl", SHADER)
        self.batch(*flags, message="3 up to date")

    def test_damage_is_repaired(self):
        self.batch(*SETS)
        stored, variants = self.stored(), self.variants()
        (self.folder / "out" / variants[0]["code"]).unlink()
        self.write(f"out/{variants[2]['code']}", "cut")
        self.batch(*SETS, message="2 up to date")
        cache = (self.folder / "out/manifest.json.cache").read_bytes()
        for damaged in (b"", cache[:-1], cache[:40] + b"?" + cache[41:]):
            self.write("out/manifest.json.cache", damaged)
            self.batch(*SETS, message="0 up to date")
        self.assertEqual((self.stored(), self.variants()), (stored, variants))

    def test_prune_knows_the_files_of_a_cache_in_the_first_format(self):
        cache = (
            "5265667261637420626174636820636163686520310a01000000457404f9938eba8247f8db419fb4b5c20100000001000000"
            "010000006f6c642e686c736c00ad213f4eb8e8a5c48feea1c834f7fa0b010000006f6c642e7767736c00741c2f54271d668b"
            "e2e9811c7083cdaa00000000000000000000000006d78dca721442514f55ff1c05f05e3c"
        )
        self.write("out/manifest.json.cache", bytes.fromhex(cache))
        self.write(
            "out/old.wgsl", "// WGSL, written by Refract.\n\n@compute @workgroup_size(1, 1, 1)\nfn main() {\n}\n\n"
        )
        self.batch(*SETS)
        self.assertIn("old.wgsl", self.stored())
        self.batch(*SETS, "-prune")
        self.assertNotIn("old.wgsl", self.stored())

    def test_only_prune_deletes_and_only_what_was_stored(self):
        self.batch(*SETS)
        edited = self.variants()[0]["code"]
        self.write(f"out/{edited}", "the user's now")
        self.write("out/notes.txt", "")
        self.write("headers/common.hlsli", "#define BASE 20\n")
        self.batch(*SETS)
        self.assertEqual(len(self.stored()), 7)
        self.batch(*SETS, "-prune", "-E", "absent", status=1)
        self.assertEqual(len(self.stored()), 7)
        self.batch(*SETS, "-prune")
        self.assertEqual(set(self.stored()), {"notes.txt", edited, *(variant["code"] for variant in self.variants())})


class Depfiles(BatchTest):
    ONE = ("in.hlsl", "-T", "cs_6_0", "-Iheaders", "-DQUALITY=0")
    INPUTS = "in.hlsl \\\n headers/common.hlsli"

    def test_of_one_compile(self):
        self.assertEqual(self.refract(*self.ONE, "-M").stdout, f"in.hlsl: {self.INPUTS}\n")
        self.assert_exits(self.refract(*self.ONE, "-MD", "-Fo", "a.dxil"), 0)
        self.assertEqual((self.folder / "in.d").read_text(), f"a.dxil: {self.INPUTS}\n")
        self.assertEqual((self.folder / "a.dxil").read_bytes(), self.alone(*self.ONE))
        self.assert_exits(self.refract(*self.ONE, "-depfile", "b.d", "-MT", "b", "-MP"), 0)
        self.assertEqual((self.folder / "b.d").read_text(), f"b: {self.INPUTS}\nin.hlsl:\nheaders/common.hlsli:\n")
        self.assert_exits(self.refract(*self.ONE, "-MF", "in.hlsl"), 1, "would overwrite an input")
        self.assert_exits(self.refract(*self.ONE, "-MP"), 1, "needs '-M', '-MD' or '-MF'")

    def test_of_a_batch_even_when_it_is_up_to_date(self):
        self.write("jobs.cfg", "in.hlsl -T cs -D QUALITY={0,2}")
        for _ in range(2):
            self.batch("-job-file", "jobs.cfg", "-Iheaders", "-MD")
            rule = f"out/manifest.json: jobs.cfg \\\n {self.INPUTS} \\\n headers/fine.hlsli\n"
            self.assertEqual((self.folder / "out/manifest.json.d").read_text(), rule)

    def test_make_understands_odd_names(self):
        header = self.write("a $b #c:d.hlsli", "")
        self.write("odd.hlsl", f'#include "{header.name}"\nvoid main() {{}}')
        self.assert_exits(self.refract("odd.hlsl", "-Tvs_6_0", "-Fo", "odd.dxil", "-MD"), 0)
        self.write("Makefile", "odd.dxil:\n\tfalse\ninclude odd.d\n")
        self.assert_exits(tools.attempt([tools.outside("make"), "-q"], self.folder), 0)
        os.utime(header, (0, header.stat().st_mtime + 100))
        self.assert_exits(tools.attempt([tools.outside("make"), "-q"], self.folder), 1)
        self.assert_exits(self.refract(*self.ONE, "-MD", "-Fo", "a\nb"), 1, "a tab or a line break")
