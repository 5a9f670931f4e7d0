#!/usr/bin/env python3
"""Runs many random programs, and names the seed of each that fails. docs/testing.md describes them."""

import argparse
import sys
from pathlib import Path
from unittest import SkipTest

from harness import tools
from random_programs.programs import Program, generate, run_test_of
from random_programs.reduce import reduce
from random_programs.routes import LARGEST_PACK, ROUTES, Finding, Tally, failure_of


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("routes", nargs="*", metavar="ROUTE", help=f"the start of any of {', '.join(ROUTES)}")
    parser.add_argument("-b", "--build", type=Path, default=tools.ROOT / "build", help="the build folder")
    parser.add_argument("-s", "--seed", type=int, default=0, help="the first seed")
    parser.add_argument("-n", "--count", type=int, default=1000, help="how many programs to run")
    parser.add_argument("--reduce", type=Path, metavar="FOLDER", help="write each failure there, as a small run test")
    options = parser.parse_args()
    if unknown := [start for start in options.routes if not any(route.startswith(start) for route in ROUTES)]:
        parser.error(f"there is no route {unknown[0]!r}")
    if options.seed < 0:
        parser.error("a seed cannot be negative")
    return options


def write_reduced(finding: Finding, folder: Path) -> None:
    def kind(failure: tools.Failure | None) -> list[str]:
        """The complaint, and the program that it is about."""
        return str(failure).splitlines()[:1] + str(failure).partition("\n$ ")[2].split()[:1]

    def still_fails(program: Program) -> bool:
        return kind(failure_of([program], finding.route)) == kind(finding.failure)

    program = generate(finding.programs[0].seed)
    reduce(program, still_fails)
    path = folder / f"seed{program.seed}-{finding.route}.hlsl"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(run_test_of([program]), encoding="utf-8")
    print(f"reduced to {path}", flush=True)


def main() -> int:
    options = parse_options()
    tools.settings.build = options.build.resolve()
    routes = [route for route in ROUTES if route.startswith(tuple(options.routes or [""]))]
    seeds, tally, failure_count = range(options.seed, options.seed + options.count), Tally(), 0
    for start in range(0, len(seeds), LARGEST_PACK):
        programs = [generate(seed) for seed in seeds[start : start + LARGEST_PACK]]
        for route in list(routes):
            try:
                findings = tally.check(programs, route)
            except SkipTest as skip:
                print(f"SKIP {route}: {skip}", flush=True)
                routes.remove(route)
                continue
            for finding in findings:
                failure_count += 1
                print(f"FAIL {finding}", flush=True)
                if options.reduce and len(finding.programs) == 1:
                    write_reduced(finding, options.reduce)
    for route in routes:
        left_out = tally.untranslatable[route]
        print(f"{route}: {tally.passed[route]} passed" + f", {left_out} valid but not translated" * bool(left_out))
    print(f"{failure_count} failed")
    return 1 if failure_count or not tally.passed else 0


if __name__ == "__main__":
    sys.exit(main())
