"""Run tests: a shader is compiled with and without the optimizer, validated, run, and its values checked."""

import re
import shlex
from pathlib import Path

from harness import native_test, shorthand, tools

PIPELINE = re.compile(r"/\*\s*PIPELINE\b(.*?)\*/", re.DOTALL)
FLAGS = re.compile(r"//\s*FLAGS:(.*)")
SHADER = re.compile(r"\bStage:\s*(\w+),?\s+Entry:\s*(\w+)")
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
    has_environment = any(flag.startswith("-fspv-target-env=") for flag in flags)
    common = ["-spirv", *([] if has_environment else ["-fspv-target-env=vulkan1.3"]), *flags]
    if "-T" in flags:
        return [[*common, "-E", shaders[0][1]]]
    if any(stage not in PROFILES for stage, _ in shaders):
        return [[*common, "-T", LIBRARY_PROFILE]]
    return [[*common, "-T", f"{PROFILES[stage]}_{SHADER_MODEL}", "-E", entry] for stage, entry in shaders]


def run_variant(path: Path, pipeline: Path, flags: list[str]) -> None:
    compiler = tools.settings.compiler or tools.built("refract")
    objects = []
    for index, step in enumerate(compile_steps(pipeline.read_text(encoding="utf-8"), flags)):
        objects.append(pipeline.with_name(f"shader{index}.spv"))
        tools.succeed([compiler, *step, path, "-Fo", objects[-1]], path.parent)
        tools.validate_spirv(objects[-1], step)
    finished = tools.run_pipeline([pipeline.name, *objects], pipeline.parent)
    if finished.returncode:
        raise tools.Failure(finished.stdout + finished.stderr)


def run(path: Path, source: str, scratch: Path) -> None:
    pipeline = scratch / "pipeline.yaml"
    pipeline.write_text(read_pipeline(source), encoding="utf-8")
    is_compute = [stage for stage, _ in SHADER.findall(pipeline.read_text(encoding="utf-8"))] == ["Compute"]
    for line in FLAGS.findall(source) or [""]:
        for level in ("-O3", "-O0"):
            flags = [*shlex.split(line), level]
            try:
                run_variant(path, pipeline, flags)
            except tools.Failure as failure:
                raise tools.Failure(f"with {shlex.join(flags)}: {failure}") from None
        if is_compute and tools.settings.runs_natively:
            native_test.run(path, source, pipeline, shlex.split(line))
