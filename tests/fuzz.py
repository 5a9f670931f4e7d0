#!/usr/bin/env python3
"""Runs one fuzzer, from the tests' shaders and what earlier runs have found. `make fuzz` builds it first."""

import argparse
import subprocess
import sys
from pathlib import Path

from harness import seeds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", choices=seeds.FUZZERS, nargs="?", default="hlsl")
    parser.add_argument("--write-seeds", type=Path, metavar="FOLDER", help="only write those, and print their paths")
    parser.add_argument("-b", "--build", type=Path, default=Path("build-fuzz"))
    parser.add_argument("--seconds", type=int, default=3600)
    arguments, libfuzzer_flags = parser.parse_known_args()
    if arguments.write_seeds:
        print(*seeds.write_seeds(arguments.write_seeds), sep="\n")
        return 0
    name, work = arguments.fuzzer, arguments.build / "fuzzing"
    corpus, findings, dictionary = work / "corpus" / name, work / "findings" / name, work / f"{name}.dict"
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    seeds.write_seeds(work / "seeds")
    dictionary.write_text(seeds.dictionary(name))
    command = [
        arguments.build / f"fuzz-{name}",
        f"-max_total_time={arguments.seconds}",
        f"-dict={dictionary}",
        f"-artifact_prefix={findings}/",
        *["-max_len=8192", "-timeout=60", "-rss_limit_mb=4096", "-print_final_stats=1"],
        "-entropic=0",  # Its bookkeeping grows with the coverage, and would take longer than the compiles.
        *libfuzzer_flags,
        corpus,
        work / "seeds" / name,
    ]
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
