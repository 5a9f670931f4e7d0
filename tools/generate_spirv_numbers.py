#!/usr/bin/env python3
"""Writes src/target/spirv/numbers.h: the value of each Spv name that the target's sources use.

Usage: tools/generate_spirv_numbers.py FOLDER, where FOLDER holds Khronos's grammar (include/spirv/unified1).
"""

import json
import re
import sys
from pathlib import Path

TARGET = Path(__file__).resolve().parent.parent / "src" / "target" / "spirv"
OUTPUT = TARGET / "numbers.h"
HEAD = """\
/* SPIR-V's numbers. tools/generate_spirv_numbers.py writes this file from Khronos's grammar. */
#ifndef TARGET_SPIRV_NUMBERS_H
#define TARGET_SPIRV_NUMBERS_H

/* clang-format off */
"""

Enumerations = dict[str, dict[str, int]]


def read_grammar(folder: Path) -> Enumerations:
    core = json.loads((folder / "spirv.core.grammar.json").read_text())
    glsl = json.loads((folder / "extinst.glsl.std.450.grammar.json").read_text())
    debug = json.loads((folder / "extinst.nonsemantic.shader.debuginfo.100.grammar.json").read_text())
    enumerations: Enumerations = {
        "SpvOp": {
            "Spv" + name: row["opcode"]
            for row in core["instructions"]
            for name in [row["opname"], *row.get("aliases", [])]
        },
        "SpvDebug": {"Spv" + row["opname"]: row["opcode"] for row in debug["instructions"]},
        "SpvGlsl": {"SpvGlsl" + row["opname"]: row["opcode"] for row in glsl["instructions"]},
    }
    for kind in core["operand_kinds"]:
        prefix = "Spv" + kind["kind"]
        enumerations[prefix] = {
            prefix + name: int(str(row["value"]), 0)
            for row in kind.get("enumerants", [])
            for name in [row["enumerant"], *row.get("aliases", [])]
        }
    return enumerations


def used_names() -> set[str]:
    sources = [path for path in TARGET.rglob("*.[ch]") if path != OUTPUT]
    return {name for path in sources for name in re.findall(r"\bSpv\w+", path.read_text())}


def header(enumerations: Enumerations, used: set[str]) -> str:
    parts = [HEAD]
    for kind, values in enumerations.items():
        if rows := "".join(f"    {name} = {value},\n" for name, value in values.items() if name in used):
            parts.append(f"typedef enum {kind} {{\n{rows}}} {kind};\n\n")
    return "".join(parts) + "/* clang-format on */\n\n#endif\n"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    enumerations = read_grammar(Path(sys.argv[1]))
    used = used_names()
    if unknown := used.difference(enumerations, *enumerations.values()):
        sys.exit("not in the grammar: " + ", ".join(sorted(unknown)))
    OUTPUT.write_text(header(enumerations, used))


if __name__ == "__main__":
    main()
