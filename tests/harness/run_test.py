"""Run tests: a shader is compiled with and without the optimizer, validated, run, and its values checked."""

import re
import shlex
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

from harness import dxil, glsl, native_test, shorthand, tools, wgsl

PIPELINE = re.compile(r"/\*\s*PIPELINE\b(.*?)\*/", re.DOTALL)
FLAGS = re.compile(r"//\s*FLAGS:(.*)")
TARGETS = re.compile(r"//\s*TARGETS:(.*)")
SPIRV_ONLY = re.compile(r"\bvk::(?:ext_|Spirv|BufferPointer|RawBuffer)")
VULKAN_ONLY = re.compile(r"\bvk::|\s-f(?:vk|spv)-")
SHADER = re.compile(r"\bStage:\s*(\w+),?\s+Entry:\s*(\w+)")
LANGUAGE_FLAGS = re.compile(r" -(HV \w+|Zp[rc]|Gis|override \S+|fno-bounds-checks)\b")
TEXT_TARGETS = {"glsl": glsl, "wgsl": wgsl}
SHADER_MODEL = "6_8"
LIBRARY_PROFILE = "lib_6_6"  # After that, a ray payload must have access qualifiers.
PROFILES = {
    "Compute": "cs",
    "Vertex": "vs",
    "Hull": "hs",
    "Domain": "ds",
    "Geometry": "gs",
    "Pixel": "ps",
    "Amplification": "as",
    "Mesh": "ms",
}


def applies_to(source: str) -> bool:
    return bool(PIPELINE.search(source)) or shorthand.applies_to(source)


def read_pipeline(source: str) -> str:
    """The pipeline's YAML, on the lines that it has in the test, so that messages about it point to the right one."""
    found = PIPELINE.search(source)
    if not found:
        return shorthand.expand(source)
    if "Results:" not in found[1]:
        raise tools.Failure("the pipeline has no Results")
    return "\n" * source.count("\n", 0, found.start(1)) + found[1]


def compile_steps(pipeline: str, flags: list[str]) -> list[list[str]]:
    """The flags of each compile: one for each shader, or one for a whole ray tracing library."""
    shaders = SHADER.findall(pipeline)
    if not shaders:
        raise tools.Failure("found no shader in the pipeline: write each one's Stage, then its Entry")
    if "-T" in flags:
        return [[*flags, "-E", shaders[0][1]]]
    if any(stage not in PROFILES for stage, _ in shaders):
        return [[*flags, "-T", LIBRARY_PROFILE]]
    return [[*flags, "-T", f"{PROFILES[stage]}_{SHADER_MODEL}", "-E", entry] for stage, entry in shaders]


def check_values(pipeline: Path, objects: list[Path]) -> None:
    finished = tools.run_pipeline([pipeline.name, *objects], pipeline.parent)
    if finished.returncode:
        raise tools.Failure(finished.stdout + finished.stderr)


def write_hlsl(path: Path, step: list[str], output: Path) -> list[str]:
    """Returns the flags to compile the output with. It must not need the language's, nor mind another matrix order."""
    flags = [flag for flag in step if flag != "-spirv"]
    tools.succeed([tools.built("refract"), "-target", "hlsl", *flags, path, "-Fo", output], path.parent)
    return [*shlex.split(LANGUAGE_FLAGS.sub("", shlex.join(step))), *([] if "-Zpr" in step else ["-Zpr"])]


def run_spirv(path: Path, pipeline: Path, flags: list[str], through_hlsl: bool = False) -> None:
    compiler = tools.settings.compiler or tools.built("refract")
    has_environment = any(flag.startswith("-fspv-target-env=") for flag in flags)
    flags = ["-spirv", *([] if has_environment else ["-fspv-target-env=vulkan1.3"]), *flags]
    objects = []
    for index, step in enumerate(compile_steps(pipeline.read_text(encoding="utf-8"), flags)):
        objects.append(pipeline.with_name(f"shader{index}.spv"))
        source = objects[-1].with_suffix(".hlsl") if through_hlsl else path
        final_step = write_hlsl(path, step, source) if through_hlsl else step
        tools.succeed([compiler, *final_step, source, "-Fo", objects[-1]], path.parent)
        tools.validate_spirv(objects[-1], step)
    check_values(pipeline, objects)


def run_through_text(target: str, path: Path, pipeline: Path, flags: list[str], may_refuse: bool = False) -> None:
    language = TEXT_TARGETS[target]
    objects, can_run = [], True
    for index, step in enumerate(compile_steps(pipeline.read_text(encoding="utf-8"), flags)):
        text = pipeline.with_name(f"shader{index}.{target}")
        command: tools.Command = [tools.built("refract"), "-target", target, *step, path, "-Fo", text]
        finished = tools.attempt(command, path.parent)
        if finished.returncode and may_refuse and language.REFUSAL.search(finished.stderr):
            return
        if finished.returncode:
            raise tools.describe(finished, f"exit status {finished.returncode}")
        objects.append(text.with_suffix(".spv"))
        language.translate(text, step, objects[-1])
        can_run = can_run and not wgsl.has_moved_binding(text)
    if can_run:
        check_values(pipeline, objects)


def run_dxil(path: Path, pipeline: Path, flags: list[str], may_run: bool = True) -> None:
    """It is also run if the harness can choose registers that equal the bindings: an array takes several."""
    compiler = tools.settings.compiler or tools.built("refract")
    source = path.read_text(encoding="utf-8")
    can_run = not PIPELINE.search(source) and all(each.length == 1 for each in shorthand.read_resources(source))
    copy, output = pipeline.with_name(f"registers-{path.name}"), pipeline.with_name("shader.dxil")
    copy.write_text(
        shorthand.with_registers(source) if can_run and path.suffix != ".wgsl" else source, encoding="utf-8"
    )
    flags = [flag for flag in flags if not flag.startswith("-fvk-")]
    target = ["-target", "dxil"] if path.suffix == ".slang" else []
    for step in compile_steps(pipeline.read_text(encoding="utf-8"), flags):
        tools.succeed([compiler, *step, *target, "-I", path.parent, copy, "-Fo", output], path.parent)
        dxil.validate(output)
    if can_run and may_run and "-O0" not in flags and (translated := dxil.translate(output)):
        check_values(pipeline, [translated])


RUNNERS: dict[str, Callable[[Path, Path, list[str]], None]] = {
    "spirv": run_spirv,
    "hlsl": partial(run_spirv, through_hlsl=True),
    **{target: partial(run_through_text, target) for target in TEXT_TARGETS},
    **{f"{target}-if-able": partial(run_through_text, target, may_refuse=True) for target in TEXT_TARGETS},
    "dxil": run_dxil,
    "valid-dxil": partial(run_dxil, may_run=False),
}


def targets_of(path: Path, source: str) -> list[str]:
    if stated := TARGETS.search(source):
        return stated[1].split()
    if SPIRV_ONLY.search(source):
        return ["spirv"]
    targets = ["spirv", *(["glsl-if-able", "wgsl-if-able"] if tools.settings.runs_natively else [])]
    if path.suffix == ".ir":
        return targets
    return [*targets, "hlsl"] if VULKAN_ONLY.search(source) else [*targets, "hlsl", "dxil"]


def run(path: Path, source: str, scratch: Path) -> None:
    pipeline = scratch / "pipeline.yaml"
    pipeline.write_text(read_pipeline(source), encoding="utf-8")
    targets, lines = targets_of(path, source), FLAGS.findall(source) or [""]
    for target, line, level in product(targets, lines, ("-O3", "-O0")):
        if target.startswith(("hlsl", *TEXT_TARGETS)) and level == "-O0":  # The level does not change what is written.
            continue
        flags = [*shlex.split(line), level]
        try:
            RUNNERS[target](path, pipeline, flags)
        except tools.Failure as failure:
            raise tools.Failure(f"for {target} with {shlex.join(flags)}: {failure}") from None
    is_compute = [stage for stage, _ in SHADER.findall(pipeline.read_text(encoding="utf-8"))] == ["Compute"]
    if is_compute and "spirv" in targets and tools.settings.runs_natively:
        for line in lines:
            native_test.run(path, source, pipeline, shlex.split(line))
