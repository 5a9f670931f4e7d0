#!/usr/bin/env python3
"""Writes the table of names that spirv_asm knows. src/front/hlsl/sema/slang/spirv_names.h describes its form.

Usage: tools/generate_spirv_names.py FOLDER, where FOLDER holds Khronos's grammar (include/spirv/unified1).
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

OUTPUT = Path(__file__).resolve().parent.parent / "src" / "front" / "hlsl" / "prelude" / "spirv_names.txt"

# Where an instruction does not say which kind a name is of, the first that has it is meant.
KINDS = {
    "Scope": "S",
    "MemorySemantics": "M",
    "RayQueryIntersection": "Q",
    "RayFlags": "R",
    "CooperativeMatrixLayout": "L",
    "CooperativeMatrixUse": "U",
    "BuiltIn": "b",
    "StorageClass": "s",
    "ImageOperands": "i",
    "MemoryAccess": "a",
    "GroupOperation": "g",
    "FPRoundingMode": "r",
    "FPFastMathMode": "f",
    "PackedVectorFormat": "p",
    "CooperativeMatrixOperands": "m",
    "Dim": "n",
    "ImageFormat": "t",
    "Decoration": "d",
    "ExecutionMode": "e",
    "Capability": "c",
}
NOT_FOR_SHADERS = re.compile(r"(INTEL|ALTERA|AMDX|ARM|QCOM)$")
CLASSES_NOT_FOR_SHADERS = ("Pipe", "Device-Side_Enqueue", "Debug", "Control-Flow", "Function")

Row = dict[str, Any]


def is_for_shaders(name: str, row: Row) -> bool:
    is_for_kernels = row.get("capabilities") in (["Kernel"], ["Addresses"]) and not name.endswith(("Scan", "Reduce"))
    return not (NOT_FOR_SHADERS.search(name) or is_for_kernels or row.get("class") in CLASSES_NOT_FOR_SHADERS)


def shape(instruction: Row) -> str:
    kinds = [operand["kind"] for operand in instruction.get("operands", [])]
    marks = {"IdResultType": ":", "IdResult": "=", "IdScope": "S", "IdMemorySemantics": "M", **KINDS}
    takes_numbers = any(not kind.startswith("Id") and kind != "LiteralExtInstInteger" for kind in kinds)
    return "".join(dict.fromkeys(marks.get(kind, "") for kind in kinds)) + "#" * takes_numbers


def section(letter: str, rows: dict[str, str]) -> str:
    lines, previous = [f"!{letter}\n"], ""
    for name in sorted(rows):
        shared = max(length for length in range(len(name)) if previous.startswith(name[:length]))
        lines.append(f"{chr(ord('0') + shared)}{name[shared:]} {rows[name]}\n")
        previous = name
    return "".join(lines)


def names_of(row: Row, key: str) -> list[str]:
    return [name for name in [row[key], *row.get("aliases", [])] if is_for_shaders(name, row)]


def table(folder: Path) -> str:
    core = json.loads((folder / "spirv.core.grammar.json").read_text())
    glsl = json.loads((folder / "extinst.glsl.std.450.grammar.json").read_text())
    enumerants = {kind["kind"]: kind.get("enumerants") for kind in core["operand_kinds"]}
    sections = {
        letter: {
            name: str(int(str(row["value"]), 0)) for row in enumerants[kind] for name in names_of(row, "enumerant")
        }
        for kind, letter in KINDS.items()
    }
    sections["x"] = {row["opname"]: str(row["opcode"]) for row in glsl["instructions"]}
    sections["o"] = {
        name: f"{row['opcode']}{shape(row)}" for row in core["instructions"] for name in names_of(row, "opname")
    }
    return "".join(section(letter, rows) for letter, rows in sections.items())


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    OUTPUT.write_text(table(Path(sys.argv[1])))


if __name__ == "__main__":
    main()
