"""Runs the compute shader of a run test as C and as CUDA, which must give the values that Vulkan gives."""

import re
from pathlib import Path

from harness import tools

DEVICES = ("cpu", "cuda-host")
NOT_ON = re.compile(r"//\s*NOT ON ([\w, -]+): *\S")


def devices_for(source: str) -> list[str]:
    excused = {device for found in NOT_ON.findall(source) for device in re.split(r"[, ]+", found)}
    if unknown := excused - set(DEVICES):
        raise tools.Failure(f"NOT ON names {sorted(unknown)}, but the devices are {DEVICES}")
    return [device for device in DEVICES if device not in excused]


def run(path: Path, source: str, pipeline: Path, flags: list[str]) -> None:
    for device in devices_for(source):
        finished = tools.run_natively(device, [pipeline, path, "--", *flags], path.parent)
        if finished.returncode:
            advice = f"If the device cannot do this, say so in the test: // NOT ON {device}: the reason"
            raise tools.describe(finished, f"on {device}. {advice}")
