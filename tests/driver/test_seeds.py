"""The fuzzers' harness, on a sample of their first inputs."""

from harness import seeds, tools
from harness.command_test import CommandTest


class Seeds(CommandTest):
    def replay(self, threads, paths):
        command = ["env", "LC_ALL=C", tools.built("replay"), str(threads)]
        finished = tools.attempt(command, self.folder, "".join(f"{path}\n" for path in paths))
        self.assert_exits(finished, 0)
        return sorted(finished.stdout.splitlines())

    def test_threads_give_the_same_bytes(self):
        paths = seeds.write_seeds(self.folder)[::8]
        alone = self.replay(1, paths)
        self.assertEqual(alone, self.replay(4, reversed(paths)))
        compiled = [line.split() for line in alone if " compiles " in line]
        self.assertEqual(len({target for _, target, *_ in compiled}), 8)

    def test_an_input_sees_only_its_own_files(self):
        self.write("outside.h", "")
        self.write("preprocessor/inside", '//\n#include "a/inside.h"\n\finside.h\nword')
        self.write("preprocessor/outside", '//\n#include "outside.h"\n')
        lines = self.replay(1, ["preprocessor/inside", "preprocessor/outside"])
        self.assertEqual([line.split()[2] for line in lines], ["compiles", "fails"])
