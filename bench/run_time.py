#!/usr/bin/env python3
"""Times the kernels in bench/kernels on refract-run's Vulkan device, as Refract and as DXC compile them. It counts CPU
time, so that device must be lavapipe. DXC is on the PATH, or named by the variable DXC."""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import DXC_FLAGS, HERE, measure

GROUP_SIZE = 64
INPUT_COUNT = 1024
FEW_GROUPS = 16
SECONDS_PER_RUN = 0.3


def write_pipeline(path: Path, groups: int) -> Path:
    numbers = random.Random(1)
    buffers = [
        {"Name": "inputs", "Format": "Float32", "Data": [round(numbers.random(), 4) for _ in range(4 * INPUT_COUNT)]},
        {"Name": "results", "Format": "Float32", "FillSize": 16 * GROUP_SIZE * groups},
    ]
    resources = [
        {"Name": "inputs", "Kind": "StructuredBuffer", "VulkanBinding": {"Binding": 0}},
        {"Name": "results", "Kind": "RWStructuredBuffer", "VulkanBinding": {"Binding": 1}},
    ]
    pipeline = {
        "Shaders": [{"Stage": "Compute", "Entry": "main"}],
        "DispatchParameters": {"DispatchGroupCount": [groups, 1, 1]},
        "Buffers": buffers,
        "DescriptorSets": [{"Resources": resources}],
    }
    path.write_text(json.dumps(pipeline))
    return path


def results_of(build: Path, pipeline: Path, module: Path) -> list[float]:
    printed = subprocess.check_output([build / "refract-run", pipeline, module, "--print", "results"], text=True)
    return [float(number) for number in re.findall(r"-?(?:\d[\d.e+-]*|nan|inf)", printed)]


def agree(ours: list[float], theirs: list[float]) -> bool:
    """Rounding may send a few threads another way at a branch."""
    close = sum(abs(left - right) <= 1e-3 * max(1, abs(right)) for left, right in zip(ours, theirs, strict=True))
    return close >= 0.99 * 4 * GROUP_SIZE * FEW_GROUPS


def time_kernel(build: Path, modules: list[Path], scratch: Path, rounds: int) -> list[float]:
    """Seconds for each group. A short run is taken from a long one, which leaves out the driver's own compiler. The
    runs take turns and the best counts, since other work on the machine only ever adds time."""

    def seconds(pipeline: Path, module: Path) -> float:
        return measure(build, [str(build / "refract-run"), str(pipeline), str(module)], 1).seconds

    short = write_pipeline(scratch / "short.yaml", FEW_GROUPS)
    if not agree(*(results_of(build, short, module) for module in modules)):
        sys.exit(f"{modules[0].name} and {modules[1].name} give different results")
    groups, start_up = 16 * FEW_GROUPS, seconds(short, modules[0])
    while seconds(long := write_pipeline(scratch / "long.yaml", groups), modules[0]) < start_up + SECONDS_PER_RUN:
        groups *= 2
    times = [[[seconds(pipeline, module) for module in modules] for pipeline in (short, long)] for _ in range(rounds)]
    return [
        (min(turn[1][i] for turn in times) - min(turn[0][i] for turn in times)) / (groups - FEW_GROUPS)
        for i in range(len(modules))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-b", "--build", type=Path, default=HERE.parent / "build-bench", help="a release build")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("kernels", nargs="*", type=Path, default=sorted((HERE / "kernels").glob("*.hlsl")))
    arguments = parser.parse_args()
    build, dxc = arguments.build.resolve(), shlex.split(os.environ.get("DXC", "dxc"))
    if not shutil.which(dxc[0]):
        print("\nCompiled code was not timed: dxc was not found")
        return
    os.environ["LP_NUM_THREADS"] = "1"
    print(f"\n{'µs for a group':20}{'refract':>10}{'dxc':>10}{'ratio':>8}")
    ratios = []
    with tempfile.TemporaryDirectory(prefix="refract-bench-") as scratch:
        for kernel in arguments.kernels:
            modules = [Path(scratch) / f"{kernel.stem}-{name}.spv" for name in ("refract", "dxc")]
            for compiler, module in zip(([str(build / "refract")], dxc), modules, strict=True):
                flags = (flag.format(profile="cs_6_0", source=kernel, output=module) for flag in DXC_FLAGS.split())
                subprocess.run([*compiler, *flags], check=True)
            ours, theirs = time_kernel(build, modules, Path(scratch), arguments.rounds)
            ratios.append(ours / theirs)
            print(f"  {kernel.stem:18}{ours * 1e6:10.1f}{theirs * 1e6:10.1f}{ratios[-1]:8.2f}", flush=True)
    print(f"  {'geometric mean':38}{statistics.geometric_mean(ratios):8.2f}")


if __name__ == "__main__":
    main()
