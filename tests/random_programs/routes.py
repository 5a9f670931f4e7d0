"""The ways from a shader's text to its values. Each compares them with the evaluator's."""

import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from unittest import SkipTest

from harness import dxil, glsl, shorthand, tools
from random_programs.programs import Program, run_test_of

# The programs of one shader share the start of each tool. But in a larger one, lavapipe takes longer for each.
VULKAN_PACK = 20
LARGEST_PACK = 100
LANGUAGE = ["-T", "cs_6_8", "-E", "main", "-enable-16bit-types", "-no-warnings"]
VULKAN = ["-spirv", "-fspv-target-env=vulkan1.3"]
QUICK_LAVAPIPE = ["GALLIVM_PERF=nopt", "MESA_SHADER_CACHE_DISABLE=true"]  # LLVM's optimizer is half of the cost.


class Untranslatable(tools.Failure):
    """dxil-spirv cannot recover the structure of some valid DXIL, whichever compiler made it."""


def compile_to(suffix: str, source: Path, flags: list[str], compiler: Path | None = None) -> Path:
    output = source.with_name(f"output{suffix}")
    tools.succeed([compiler or tools.built("refract"), *flags, source, "-Fo", output])
    return output


def expect_success(finished: tools.Finished) -> None:
    if finished.returncode:
        raise tools.describe(finished, "wrong value" if finished.returncode == 1 else "it did not run")


def run_on_vulkan(module: Path) -> None:
    expect_success(tools.run_pipeline(["pipeline.yaml", module], module.parent, QUICK_LAVAPIPE))


def through_spirv(source: Path, level: str, language: list[str] = LANGUAGE) -> None:
    module = compile_to(".spv", source, [*language, *VULKAN, level])
    tools.validate_spirv(module, VULKAN)
    run_on_vulkan(module)


def through_slang(source: Path, level: str) -> None:
    through_spirv(source.rename(source.with_suffix(".slang")), level)


def run_dxil(container: Path) -> None:
    try:
        module = dxil.translate(container)
        if module:
            tools.validate_spirv(module, [*VULKAN, "-fvk-use-scalar-layout"])
    except tools.Failure as failure:
        raise Untranslatable(str(failure)) from None
    if not module:
        raise SkipTest("the DXIL is valid, but without dxil-spirv it cannot be run")
    run_on_vulkan(module)


def through_dxil(source: Path, level: str) -> None:
    container = compile_to(".dxil", source, [*LANGUAGE, level])
    dxil.validate(container)
    run_dxil(container)


def through_hlsl(source: Path, level: str) -> None:
    through_spirv(compile_to(".hlsl", source, [*LANGUAGE, "-target", "hlsl", level]), level, [*LANGUAGE, "-Zpr"])


def through_dxc(source: Path, level: str) -> None:
    """To DXIL, because for SPIR-V, DXC lacks column-major matrices of integers."""
    text = compile_to(".hlsl", source, [*LANGUAGE, "-target", "hlsl", level])
    run_dxil(compile_to(".dxil", text, [*LANGUAGE, level], tools.outside("dxc")))


def through_glsl(source: Path, level: str) -> None:
    text = compile_to(".glsl", source, [*LANGUAGE, "-target", "glsl", level])
    glsl.translate(text, LANGUAGE, text.with_suffix(".spv"))
    run_on_vulkan(text.with_suffix(".spv"))


def through_wgsl(source: Path, level: str) -> None:
    through_spirv(compile_to(".wgsl", source, [*LANGUAGE, "-target", "wgsl", level]), level, [])


def on_host(device: str, source: Path, level: str) -> None:
    """The host compiler's optimizer shows code that leans on what C leaves undefined."""
    arguments: tools.Command = ["pipeline.yaml", source, "--", *LANGUAGE[4:], level]
    expect_success(tools.run_natively(device, arguments, source.parent, "-w -O0" if level == "-O0" else "-w -O2"))


TARGETS: dict[str, Callable[[Path, str], None]] = {
    "spirv": through_spirv,
    "slang": through_slang,
    "dxil": through_dxil,
    "hlsl": through_hlsl,
    "dxc": through_dxc,
    "glsl": through_glsl,
    "wgsl": through_wgsl,
    "cpu": partial(on_host, "cpu"),
    "cuda": partial(on_host, "cuda-host"),
}
ROUTES = [target + level for target in TARGETS for level in ("-O3", "-O0")]


pipeline_of = lru_cache(maxsize=16)(shorthand.expand)  # Several routes take the same shader.


def failure_of(programs: Sequence[Program], route: str) -> tools.Failure | None:
    source = run_test_of(programs)
    with tempfile.TemporaryDirectory(prefix="refract-test-") as scratch:
        path = Path(scratch, "programs.hlsl")
        path.write_text(source, encoding="utf-8")
        path.with_name("pipeline.yaml").write_text(pipeline_of(source), encoding="utf-8")
        try:
            TARGETS[route[:-3]](path, route[-3:])
        except tools.Failure as failure:
            return failure
    return None


@dataclass
class Finding:
    route: str
    programs: Sequence[Program]  # One, unless they only fail together.
    failure: tools.Failure

    def __str__(self) -> str:
        return f"seed {', '.join(str(each.seed) for each in self.programs)} on {self.route}: {self.failure}"


@dataclass
class Tally:
    passed: Counter[str] = field(default_factory=Counter)
    untranslatable: Counter[str] = field(default_factory=Counter)

    def narrow(self, programs: Sequence[Program], route: str) -> list[Finding]:
        """Halves a pack that fails, until it has the programs at fault."""
        failure = failure_of(programs, route)
        if not failure:
            self.passed[route] += len(programs)
            return []
        if len(programs) == 1 and isinstance(failure, Untranslatable):
            self.untranslatable[route] += 1
            return []
        halves = [programs[: len(programs) // 2], programs[len(programs) // 2 :]] if len(programs) > 1 else []
        findings = [finding for half in halves for finding in self.narrow(half, route)]
        return findings if findings or isinstance(failure, Untranslatable) else [Finding(route, programs, failure)]

    def check(self, programs: list[Program], route: str) -> list[Finding]:
        suitable = [each for each in programs if each.suits(route)]
        size = LARGEST_PACK if route.startswith(("cpu", "cuda")) else VULKAN_PACK
        packs = [suitable[start : start + size] for start in range(0, len(suitable), size)]
        return [finding for pack in packs for finding in self.narrow(pack, route)]
