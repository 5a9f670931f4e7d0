#!/usr/bin/env python3
"""Times Refract, whole process against whole process, beside each peer that is on the PATH or named by the variable
DXC, SLANGC or GLSLANG. Each makes SPIR-V, optimized but for slangc's, and none validates it. Then the smallest shader
is timed beside `true`, and Refract's GLSL and WGSL beside its SPIR-V. Then Refract and slangc make CUDA source and PTX,
for which NVRTC_LIBRARY names the NVRTC that both use. Last, Refract and naga parse and check WGSL within a process, for
which WGPU_PYTHON names a Python that has the package wgpu."""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROUNDS = 5
SECONDS_PER_ROUND = 0.2
MOST_RUNS_PER_ROUND = 200
TURNS = 21
RUNS_PER_TURN = 40

SHADERS = {
    "blit.hlsl": {"profile": "ps_6_0", "stage": "frag"},
    "pbr.hlsl": {"profile": "ps_6_0", "stage": "frag"},
    "denoise.hlsl": {"profile": "cs_6_0", "stage": "comp"},
}
KERNELS = {name: {"profile": "cs_6_0"} for name in ("reduce.hlsl", "matrix_product.hlsl", "n_body.hlsl")}
CUDA_FLAGS = "-profile {profile} -entry main {source} -o {output}"
DXC_FLAGS = "-spirv -fspv-target-env=vulkan1.2 -T {profile} {source} -Fo {output}"
PEERS = {
    "dxc": f"{DXC_FLAGS} -Vd",
    # Some builds of slangc come without its optimizer, and leaving that out is in its favour.
    "slangc": "-target spirv -O0 -profile {profile} -entry main {source} -o {output}",
    "glslang": "-V -D --quiet --target-env vulkan1.2 -S {stage} -e main {source} -o {output}",
}


@dataclass(frozen=True)
class Program:
    name: str
    command: list[str]
    flags: str

    def command_for(self, shader: str, output: Path) -> list[str]:
        fields = {**(SHADERS | KERNELS)[shader], "source": HERE / "shaders" / shader, "output": output}
        return [*self.command, *(flag.format(**fields) for flag in self.flags.split())]


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    kibibytes: int


def find_programs(build: Path) -> list[Program]:
    programs = [Program("refract", [str(build / "refract")], DXC_FLAGS)]
    for name, flags in PEERS.items():
        command = shlex.split(os.environ.get(name.upper(), ""))
        if command or shutil.which(name):
            programs.append(Program(name, command or [name], flags))
        else:
            print(f"{name} was not found")
    return [*programs, Program("(do nothing)", ["true"], "")]


def measure(build: Path, command: list[str], runs: int) -> Cost:
    finished = subprocess.run(
        [build / "bench/measure", str(runs), *command], capture_output=True, text=True, check=True
    )
    seconds, kibibytes = finished.stdout.split()[-2:]
    return Cost(float(seconds), int(kibibytes))


def best_cost(build: Path, command: list[str]) -> Cost:
    """The best of some rounds, since other work on the machine only ever adds time."""
    warm_up = measure(build, command, 1)
    runs = round(SECONDS_PER_ROUND / max(warm_up.seconds, SECONDS_PER_ROUND / MOST_RUNS_PER_ROUND)) or 1
    return min(measure(build, command, runs) for _ in range(ROUNDS))


def compare(build: Path, programs: list[Program], shader: str, scratch: Path, suffix: str = "spv") -> None:
    print(f"\n{shader.removesuffix('.hlsl'):16}{'CPU ms':>10}{'ratio':>8}{'peak MiB':>11}{'ratio':>8}{'bytes':>9}")
    ours = None
    for program in programs:
        output = scratch / f"{program.name}-{shader}.{suffix}"
        try:
            cost = best_cost(build, program.command_for(shader, output))
        except subprocess.CalledProcessError as error:
            if not ours:
                sys.exit(error.stderr)
            print(f"  {program.name:14}failed: {(error.stdout + error.stderr).splitlines()[0]}")
            continue
        ours = ours or cost
        print(
            f"  {program.name:14}{cost.seconds * 1000:10.2f}{cost.seconds / ours.seconds:8.1f}"
            f"{cost.kibibytes / 1024:11.1f}{cost.kibibytes / ours.kibibytes:8.1f}"
            f"{output.stat().st_size if output.exists() else 0:9}"
        )


def compare_start_up(build: Path, scratch: Path) -> None:
    """The commands take turns, since the difference is smaller than what the machine's load does to each."""
    small = Program("refract", [str(build / "refract")], DXC_FLAGS).command_for("blit.hlsl", scratch / "small")
    commands = {
        "(do nothing)": ["true"],
        "to SPIR-V": small,
        "to DXIL": [word for word in small if not word.startswith(("-spirv", "-fspv"))],
    }
    turns = [[measure(build, command, RUNS_PER_TURN).seconds for command in commands.values()] for _ in range(TURNS)]
    print(f"\n{'a small shader':16}{'CPU ms':>10}{'ratio':>8}")
    for index, name in enumerate(commands):
        seconds = statistics.median(turn[index] for turn in turns)
        print(f"  {name:14}{seconds * 1000:10.2f}{statistics.median(turn[index] / turn[0] for turn in turns):8.2f}")


def compare_source_targets(build: Path, scratch: Path) -> None:
    print("\nRefract's targets")
    flags = DXC_FLAGS.removeprefix("-spirv ")
    targets = [Program(name, [str(build / "refract"), "-target", name], flags) for name in ("spirv", "glsl", "wgsl")]
    for shader in SHADERS:
        compare(build, targets, shader, scratch, "out")


def compare_cuda(build: Path, programs: list[Program], scratch: Path) -> None:
    library = os.environ.get("NVRTC_LIBRARY")
    for target in ["cuda", "ptx"] if library else ["cuda"]:
        print(f"\n-target {target}")
        flags = ["-target", target, *(["-nvrtc-path", library] if library else [])]
        compilers = [
            Program(program.name, [*program.command, *flags], CUDA_FLAGS)
            for program in programs
            if program.name in ("refract", "slangc")
        ]
        for kernel in KERNELS:
            compare(build, compilers, kernel, scratch, target)
    if not library:
        print("\nPTX was not timed: NVRTC_LIBRARY is not set")


def compare_wgsl(build: Path) -> None:
    print(f"\n{'checking WGSL':16}{'CPU ms':>10}{'ratio':>8}")
    shader = HERE / "shaders/forward.wgsl"
    ours = float(subprocess.check_output([build / "bench/check", shader]))
    print(f"  {'refract':14}{ours * 1000:10.3f}{1:8.1f}")
    if python := os.environ.get("WGPU_PYTHON"):
        theirs = float(subprocess.check_output([python, HERE / "naga.py", shader]))
        print(f"  {'naga':14}{theirs * 1000:10.3f}{theirs / ours:8.1f}")
    else:
        print("naga was not timed: WGPU_PYTHON is not set")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-b", "--build", type=Path, default=HERE.parent / "build-bench", help="a release build")
    build = parser.parse_args().build.resolve()
    programs = find_programs(build)
    with tempfile.TemporaryDirectory(prefix="refract-bench-") as scratch:
        for shader in SHADERS:
            compare(build, programs, shader, Path(scratch))
        compare_start_up(build, Path(scratch))
        compare_source_targets(build, Path(scratch))
        compare_cuda(build, programs, Path(scratch))
    compare_wgsl(build)


if __name__ == "__main__":
    main()
