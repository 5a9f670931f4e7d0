"""Checks DXIL with whichever outside programs there are: Microsoft's validator, LLVM's reader, dxil-spirv."""

import shutil
import struct
from pathlib import Path

from harness import tools

MAGIC = b"DXBC"
TRANSLATION_FLAGS = ["--ssbo-uav", "--ssbo-srv", "--typed-uav-read-without-format"]


def bitcode_of(container: bytes) -> bytes:
    (count,) = struct.unpack_from("<I", container, 28)
    for start in struct.unpack_from(f"<{count}I", container, 32):
        if container[start : start + 4] == b"DXIL":
            offset, size = struct.unpack_from("<2I", container, start + 24)
            return container[start + 16 + offset :][:size]
    raise tools.Failure("the container has no DXIL part")


def disassemble(path: Path) -> str:
    bitcode = path.with_suffix(".bc")
    bitcode.write_bytes(bitcode_of(path.read_bytes()))
    return tools.succeed([tools.outside("llvm-dis"), bitcode, "-o", "-"]).stdout


def validate(path: Path) -> None:
    """Without the validator, the bitcode is at least read back."""
    if validator := shutil.which("dxv"):
        tools.succeed([validator, path])
    else:
        disassemble(path)


def translate(path: Path) -> Path | None:
    """The same shader as SPIR-V, whose bindings are its registers, or None without the translator."""
    translator = shutil.which("dxil-spirv")
    if not translator:
        return None
    tools.succeed([translator, path, *TRANSLATION_FLAGS, "--output", path.with_suffix(".spv")])
    return path.with_suffix(".spv")
