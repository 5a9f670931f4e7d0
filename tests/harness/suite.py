"""Finds test files, and runs each according to its kind."""

import importlib.util
import re
import tempfile
import traceback
import unittest
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from harness import check_test, run_test, tools

TESTS = tools.ROOT / "tests"
SHADER_SUFFIXES = (".hlsl", ".slang", ".wgsl", ".ir")


class Verdict(Enum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass
class Outcome:
    name: str
    verdict: Verdict
    detail: str = ""


def is_test(path: Path) -> bool:
    if "inputs" in path.parts:
        return False
    if path.suffix == ".c":
        return path.parent == Path("tests/unit")
    return path.suffix in SHADER_SUFFIXES or path.match("test_*.py")


def discover() -> list[Path]:
    """Every test file, relative to the project's root."""
    return sorted(filter(is_test, (path.relative_to(tools.ROOT) for path in TESTS.rglob("*"))))


def run_shader_file(path: Path) -> None:
    source = path.read_text(encoding="utf-8", errors="replace")
    kinds = [kind for kind in (check_test, run_test) if kind.applies_to(source)]
    if not kinds:
        raise tools.Failure("it has no RUN line, expected values or PIPELINE; a file that is no test goes in inputs/")
    with tempfile.TemporaryDirectory(prefix="refract-test-") as scratch:
        for kind in kinds:
            kind.run(path, source, Path(scratch))


def run_python_file(path: Path) -> list[Outcome]:
    specification = importlib.util.spec_from_file_location(re.sub(r"\W", "_", str(path)), tools.ROOT / path)
    assert specification and specification.loader
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    result = Recorder(path)
    unittest.TestLoader().loadTestsFromModule(module).run(result)
    if not result.outcomes:
        raise tools.Failure("it holds no test")
    return result.outcomes


class Recorder(unittest.TestResult):
    """Makes one outcome of each method: the worst of its subtests'."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.passes: list[tuple[unittest.TestCase, str]] = []

    def addSuccess(self, test: unittest.TestCase) -> None:  # noqa: N802
        self.passes.append((test, ""))

    @property
    def outcomes(self) -> list[Outcome]:
        from_best_to_worst = {
            Verdict.PASSED: self.passes,
            Verdict.SKIPPED: self.skipped,
            Verdict.FAILED: self.failures + self.errors,
        }
        by_name: dict[str, Outcome] = {}
        for verdict, entries in from_best_to_worst.items():
            for test, detail in entries:
                method, _, subtest = test.id().partition(".")[2].partition(" ")
                heading = f"{subtest}\n" if subtest and verdict is Verdict.FAILED else ""
                by_name[method] = Outcome(f"{self.path} {method}", verdict, heading + detail)
        return list(by_name.values())


def run_file(path: Path) -> list[Outcome]:
    try:
        if path.suffix == ".py":
            return run_python_file(path)
        if path.suffix == ".c":
            tools.succeed([tools.built(f"unit/{path.stem}")], tools.ROOT)
        else:
            run_shader_file(tools.ROOT / path)
    except unittest.SkipTest as skip:
        return [Outcome(str(path), Verdict.SKIPPED, str(skip))]
    except tools.Failure as failure:
        return [Outcome(str(path), Verdict.FAILED, str(failure))]
    except Exception:
        return [Outcome(str(path), Verdict.FAILED, traceback.format_exc())]
    return [Outcome(str(path), Verdict.PASSED)]
