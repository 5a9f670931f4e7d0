"""Finds and starts the programs that tests use."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest import SkipTest

ROOT = Path(__file__).resolve().parents[2]
HANG_SECONDS = 300
STRICT_C = "-Wall -Wextra -Wpedantic -Werror"
SPIRV_MAGIC = b"\x03\x02\x23\x07"

Command = Sequence[str | Path]
Finished = subprocess.CompletedProcess[str]


class Failure(AssertionError):
    """A test did not hold. The message is all that its reader needs."""


@dataclass
class Settings:
    build: Path = ROOT / "build"
    compiler: str | None = None
    require_tools: bool = False
    runs_natively: bool = True


settings = Settings()


def missing(reason: str) -> Exception:
    return Failure(reason) if settings.require_tools else SkipTest(reason)


def built(name: str) -> Path:
    """One of the project's programs. Only refract-run has dependencies that excuse its absence."""
    path = settings.build / name
    if path.exists():
        return path
    if name == "refract-run":
        raise missing("refract-run was not built: it needs libyaml and Vulkan")
    raise Failure(f"{path} was not built")


def outside(name: str) -> Path:
    """Someone else's program: from a variable such as SPIRV_VAL, from .tools/, or from the PATH."""
    named = os.environ.get(name.upper().replace("-", "_"))
    found = named or shutil.which(name, path=ROOT / ".tools/vulkan/bin") or shutil.which(name)
    if not found:
        raise missing(f"{name} is not installed")
    return Path(found)


def describe(finished: Finished, complaint: str) -> Failure:
    command = shlex.join(str(word) for word in finished.args)
    return Failure(f"{complaint}\n$ {command}\n{(finished.stdout + finished.stderr)[:4000]}")


def attempt(command: Command, folder: Path | None = None, stdin: str = "") -> Finished:
    """Runs a command that may refuse its input, but must not crash or hang."""
    try:
        finished = subprocess.run(
            command,
            cwd=folder,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=HANG_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise Failure(str(error)) from None
    if not 0 <= finished.returncode <= 125 or re.search(r"Sanitizer|: runtime error: ", finished.stderr):
        raise describe(finished, f"crashed with status {finished.returncode}")
    return finished


def succeed(command: Command, folder: Path | None = None) -> Finished:
    finished = attempt(command, folder)
    if finished.returncode:
        raise describe(finished, f"exit status {finished.returncode}")
    return finished


def validate_spirv(path: Path, flags: Sequence[str] = ()) -> None:
    """Holds a module to the rules of the environment and the buffer layout that it was compiled for."""
    named = [flag.partition("=")[2] for flag in flags if flag.startswith("-fspv-target-env=")]
    environment = (named or ["vulkan1.0"])[-1].replace("spirv", "spv").replace("universal", "spv")
    is_packed = {"-fvk-use-dx-layout", "-fvk-use-scalar-layout"} & set(flags)
    layout = "--scalar-block-layout" if is_packed else "--relax-block-layout"
    succeed([outside("spirv-val"), "--target-env", environment, layout, path])


def disassemble(path: Path) -> str:
    return succeed([outside("spirv-dis"), "--no-indent", path]).stdout


def run_pipeline(arguments: Command, folder: Path | None = None, variables: Sequence[str] = ()) -> Finished:
    """Starts refract-run, and skips the test if the machine cannot do what the pipeline asks."""
    finished = attempt([*(["env", *variables] if variables else []), built("refract-run"), *arguments], folder)
    if lack := re.search(r"error: (the device lacks .*)", finished.stderr):
        raise SkipTest(lack[1])
    if lack := re.search(r"error: (no Vulkan device.*)", finished.stderr):
        raise missing(lack[1])
    return finished


def run_natively(device: str, arguments: Command, folder: Path | None = None, flags: str = STRICT_C) -> Finished:
    """Starts refract-run on cpu or cuda-host, with flags for the host's compiler. By default, a warning is an error."""
    compilers = [f"{name}={os.environ.get(name) or usual} {flags}" for name, usual in (("CC", "cc"), ("CXX", "c++"))]
    finished = attempt(["env", *compilers, built("refract-run"), "--device", device, *arguments], folder)
    if lack := re.search(r"error: (cannot start the compiler .*)", finished.stderr):
        raise missing(lack[1])
    return finished
