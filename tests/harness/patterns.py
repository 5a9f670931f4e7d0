"""Matches CHECK lines against a text, in order."""

import re
from dataclasses import dataclass

from harness.tools import Failure

KINDS = ("CHECK", "CHECK-NEXT", "CHECK-NOT")
SPECIAL = re.compile(r"\{\{(?P<regex>.+?\}*)\}\}|\[\[(?P<name>[A-Z][A-Z0-9_]*)(?::(?P<capture>.+?\]*))?\]\]|\s+")


@dataclass
class Check:
    line: int
    kind: str
    pattern: str

    def failure(self, complaint: str, text: str, position: int) -> Failure:
        lines = text[text.rfind("\n", 0, position) + 1 :].splitlines()[:40]
        return Failure("\n| ".join([f"line {self.line}: {self.kind}: {self.pattern}\n{complaint}", *lines]))


def compile_pattern(pattern: str, captured: dict[str, str]) -> re.Pattern[str]:
    pieces = []
    position = 0
    for special in SPECIAL.finditer(pattern):
        pieces.append(re.escape(pattern[position : special.start()]))
        position = special.end()
        name = special["name"]
        if special["regex"]:
            pieces.append(f"(?:{special['regex']})")
        elif special["capture"]:
            pieces.append(f"(?P<{name}>{special['capture']})")
        elif not name:
            pieces.append(r"[ \t]+")
        elif f"[[{name}:" in pattern[: special.start()]:
            pieces.append(rf"(?P={name})(?!\w)")
        elif name in captured:
            pieces.append(re.escape(captured[name]) + r"(?!\w)")
        else:
            raise Failure(f"[[{name}]] is used before it is captured")
    return re.compile("".join(pieces) + re.escape(pattern[position:]), re.MULTILINE)


def match_checks(checks: list[Check], text: str) -> None:
    captured: dict[str, str] = {}
    forbidden: list[Check] = []
    position = 0

    def refuse_forbidden(end: int) -> None:
        for check in forbidden:
            if found := compile_pattern(check.pattern, captured).search(text, position, end):
                raise check.failure("found here:", text, found.start())
        forbidden.clear()

    for check in checks:
        if check.kind not in KINDS or not check.pattern:
            raise Failure(f"line {check.line}: wanted one of {', '.join(KINDS)}, and a pattern")
        if check.kind == "CHECK-NOT":
            forbidden.append(check)
            continue
        found = compile_pattern(check.pattern, captured).search(text, position)
        if not found:
            raise check.failure("not found from here on:", text, position)
        if check.kind == "CHECK-NEXT" and text.count("\n", position, found.start()) != 1:
            raise check.failure("not on the line after this one:", text, position)
        refuse_forbidden(found.start())
        captured.update(found.groupdict(""))
        position = found.end()
    refuse_forbidden(len(text))
