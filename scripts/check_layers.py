#!/usr/bin/env python3
"""Checks that each folder of the compiler includes only the layers beneath it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A layer may include itself and the rows before its own. Where a row ends in "*", each subfolder is a layer, and those
# do not see each other.
LAYERS = [
    "include",
    "src/base",
    "src/host",
    "src/num",
    "src/shader",
    "src/ir",
    "src/layout",
    "src/analysis",
    "src/front/*",
    "src/pass",
    "src/reflect",
    "src/target/text",
    "src/target/*",
    "src/driver",
    "src/compat",
]
FRONT_ENDS = "src/front/*"
SEES_FRONT_ENDS = ("src/driver", "src/compat")
SEES_THE_SYSTEM = "src/host"
SEES_ONLY_THE_API = "tools/refract"
SHADER_HEADERS = "headers"

STANDARD_HEADER = re.compile(
    r"(assert|ctype|errno|fenv|float|inttypes|limits|math|setjmp|string|time"
    r"|std(align|arg|atomic|bool|def|int|io|lib|noreturn)"
    # The compiler's own, for vector instructions and for AddressSanitizer.
    r"|emmintrin|sanitizer/asan_interface)\.h"
)
INCLUDE = re.compile(r'\s*#\s*include\s*(?:"(?P<own>[^"]+)"|<(?P<system>[^>]+)>)')


def layer_of(path: Path) -> tuple[str, Path] | None:
    """The row that a file belongs to, and its layer's folder."""
    for row in LAYERS:
        folder = Path(*path.parent.parts[: len(Path(row).parts)])
        if len(folder.parts) == len(Path(row).parts) and folder.match(row):
            return row, folder
    return None


def library_complaint(root: Path, path: Path, include: re.Match[str]) -> str | None:
    own_layer = layer_of(path)
    if not own_layer:
        return "this folder is not in the table of layers"
    row, folder = own_layer
    if include["system"]:
        is_allowed = row == SEES_THE_SYSTEM or STANDARD_HEADER.fullmatch(include["system"])
        return None if is_allowed else f"only {SEES_THE_SYSTEM} may include <{include['system']}>"
    header = next(
        (Path(top, include["own"]) for top in ("src", "include") if (root / top / include["own"]).exists()), None
    )
    other_layer = layer_of(header) if header and ".." not in header.parts else None
    if not other_layer:
        return f"'{include['own']}' is not the path of a layer's header from src/"
    other_row, other_folder = other_layer
    is_beneath = LAYERS.index(other_row) < LAYERS.index(row) and (other_row != FRONT_ENDS or row in SEES_FRONT_ENDS)
    return None if other_folder == folder or is_beneath else f"{folder} may not include {other_folder}"


def program_complaint(root: Path, path: Path, include: re.Match[str]) -> str | None:
    name = include["own"]
    is_allowed = not name or any((root / top / name).exists() for top in ("include", SEES_ONLY_THE_API))
    return None if is_allowed else f"{SEES_ONLY_THE_API} may use only the public API"


def complaints(root: Path) -> Iterator[str]:
    for top, judge in (
        ("include", library_complaint),
        ("src", library_complaint),
        (SEES_ONLY_THE_API, program_complaint),
    ):
        for path in sorted(path for path in (root / top).rglob("*") if path.suffix in (".c", ".h", ".def")):
            if SHADER_HEADERS in path.relative_to(root).parts:
                continue
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                include = INCLUDE.match(line)
                if include and (complaint := judge(root, path.relative_to(root), include)):
                    yield f"{path.relative_to(root)}:{number}: error: {complaint}"


def main() -> int:
    found = list(complaints(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent))
    for complaint in found:
        print(complaint, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
