#!/usr/bin/env python3
"""Runs the tests under this folder. docs/testing.md describes each kind."""

import argparse
import os
import sys
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import tools
from harness.suite import Outcome, Verdict, discover, run_file


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", metavar="TEXT", help="run only tests whose path holds one of these")
    parser.add_argument("-b", "--build", type=Path, default=tools.ROOT / "build", help="the build folder")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(), help="tests to run at once")
    parser.add_argument("-v", "--verbose", action="store_true", help="name the tests that pass too")
    parser.add_argument("--compiler", help="a program with DXC's flags, to stand in for refract in run tests")
    parser.add_argument("--require-tools", action="store_true", help="fail a test whose tool is missing")
    parser.add_argument("--only-vulkan", action="store_true", help="leave out cpu, cuda-host, GLSL, WGSL and Chromium")
    return parser.parse_args()


def report(outcome: Outcome, verbose: bool) -> None:
    if outcome.verdict is Verdict.FAILED:
        print(f"FAIL {outcome.name}\n{textwrap.indent(outcome.detail.rstrip(), '     ')}", flush=True)
    elif outcome.verdict is Verdict.SKIPPED:
        print(f"SKIP {outcome.name}: {outcome.detail}", flush=True)
    elif verbose:
        print(f"PASS {outcome.name}", flush=True)


def main() -> int:
    options = parse_options()
    tools.settings.build = options.build.resolve()
    tools.settings.compiler = options.compiler
    tools.settings.require_tools = options.require_tools
    tools.settings.runs_natively = not (options.only_vulkan or options.compiler)
    paths = [path for path in discover() if not options.filters or any(text in str(path) for text in options.filters)]
    counts: Counter[Verdict] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for outcomes in pool.map(run_file, paths):
            for outcome in outcomes:
                report(outcome, options.verbose)
                counts[outcome.verdict] += 1
    if not paths:
        print("no test matches")
    print(", ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict))
    return 1 if counts[Verdict.FAILED] or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
