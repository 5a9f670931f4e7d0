"""Reads the WGSL that Refract writes with Refract's own front end, which makes the checks that a browser makes."""

import re
from collections.abc import Sequence
from pathlib import Path

from harness import tools

REFUSAL = re.compile(r"error: (WGSL has no |this target has no |.* is supported only for )")


def translate(path: Path, _flags: Sequence[str], output: Path) -> None:
    """Makes SPIR-V. The text must need none of the flags that it was written with."""
    environment = "-fspv-target-env=vulkan1.3"
    tools.succeed([tools.built("refract"), "-spirv", environment, path, "-Fo", output])
    tools.validate_spirv(output, [environment])


def has_moved_binding(path: Path) -> bool:
    """Push constants and combined samplers get bindings that a Vulkan pipeline does not have."""
    return bool(re.search(r"@binding\([1-4]\d\d\)", path.read_text(encoding="utf-8")))
