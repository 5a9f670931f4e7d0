"""Gives the GLSL that Refract writes to glslang."""

import re
from collections.abc import Sequence
from pathlib import Path

from harness import tools

STAGES = {"vs": "vert", "ps": "frag", "gs": "geom", "cs": "comp"}
REFUSAL = re.compile(r"error: .*\bGLSL\b")
OPENGL_VERSION = re.compile(r"#version (?:330|430|300|310) (core|es)")


def stage_of(flags: Sequence[str]) -> str:
    """By the first profile among the flags."""
    return next(STAGES[flag[:2]] for flag in flags if re.fullmatch(r"[vpgc]s_\d_\d+", flag))


def validate(path: Path, flags: Sequence[str]) -> None:
    """Holds it to the rules of the version that it states."""
    is_for_opengl = OPENGL_VERSION.match(path.read_text(encoding="utf-8"))
    vulkan = [] if is_for_opengl else ["-V", "--target-env", "vulkan1.3", "-o", f"{path}.spv"]
    tools.succeed([tools.outside("glslang"), *vulkan, "-S", stage_of(flags), path])


def translate(path: Path, flags: Sequence[str], output: Path) -> None:
    """Makes SPIR-V. Text for OpenGL runs on Vulkan too, as a later version, if its units equal the bindings."""
    text = path.read_text(encoding="utf-8")
    if version := OPENGL_VERSION.match(text):
        validate(path, flags)
        text = text.replace(version[0], "#version 310 es" if version[1] == "es" else "#version 460")
        path.write_text(re.sub(r"\bgl_(Vertex|Instance)ID\b", r"gl_\1Index", text), encoding="utf-8")
    entry = ["-e", flags[flags.index("-E") + 1], "--source-entrypoint", "main"]
    options = ["-V", "--target-env", "vulkan1.3", "--auto-map-locations", "--auto-map-bindings", "-S", stage_of(flags)]
    tools.succeed([tools.outside("glslang"), *options, *entry, path, "-o", output])
