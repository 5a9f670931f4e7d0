"""Check tests: RUN lines, with patterns for the output and the diagnostics to expect."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from harness import dxil, glsl, tools
from harness.patterns import Check, compile_pattern, match_checks

LABEL = r"(?:\((?P<label>[\w-]+)\))?"
RUN = re.compile(rf"//\s*RUN{LABEL}:(?P<command>.*)")
CHECK = re.compile(rf"//\s*(?P<kind>CHECK[A-Z-]*){LABEL}:(?P<pattern>.*)")
EXPECTATION = re.compile(
    rf"//\s*(?P<severity>error|warning|note){LABEL}(?:@(?P<place>[+-]\d+|any))?:"
    r"(?P<text>.*?)(?=//\s*(?:error|warning|note)\b|$)"
)
DIAGNOSTIC = re.compile(
    r"^(?:(?P<file>\S.*?):(?P<line>\d+):\d+: |[\w-]+: )?(?:fatal )?(?P<severity>error|warning|note): (?P<text>.*)",
    re.MULTILINE,
)


@dataclass
class Expectation:
    severity: str
    line: int | None  # None stands for any place, or none.
    text: str

    def is_met_by(self, diagnostic: re.Match[str], path: Path) -> bool:
        is_here = diagnostic["file"] == str(path) and int(diagnostic["line"]) == self.line
        return (
            diagnostic["severity"] == self.severity
            and (self.line is None or is_here)
            and bool(compile_pattern(self.text, {}).search(diagnostic["text"]))
        )


def applies_to(source: str) -> bool:
    return bool(RUN.search(source))


def directives(expression: re.Pattern[str], source: str) -> list[tuple[int, re.Match[str]]]:
    lines = enumerate(source.split("\n"), 1)
    return [(number, found) for number, line in lines for found in expression.finditer(line)]


def read_expectations(source: str, label: str | None) -> list[Expectation]:
    return [
        Expectation(
            found["severity"],
            None if found["place"] == "any" else number + int(found["place"] or 0),
            found["text"].strip(),
        )
        for number, found in directives(EXPECTATION, source)
        if found["label"] in (None, label)
    ]


def compare_diagnostics(expectations: list[Expectation], finished: tools.Finished, path: Path) -> None:
    unmet = sorted(expectations, key=lambda expectation: expectation.line is None)
    complaints = []
    for diagnostic in DIAGNOSTIC.finditer(finished.stderr):
        if met := next((expectation for expectation in unmet if expectation.is_met_by(diagnostic, path)), None):
            unmet.remove(met)
        else:
            complaints.append(f"unexpected: {diagnostic[0]}")
    complaints += [f"missing: line {each.line or 'any'}: {each.severity}: {each.text}" for each in unmet]
    if bool(finished.returncode) != any(expectation.severity == "error" for expectation in expectations):
        complaints.append(f"exit status {finished.returncode}")
    if complaints:
        raise tools.describe(finished, "\n".join(complaints))


def read_output(output: Path, flags: list[str]) -> str:
    content = output.read_bytes() if output.exists() else b""
    if content.startswith(dxil.MAGIC):
        dxil.validate(output)
        return dxil.disassemble(output)
    if content.startswith(b"#version"):
        glsl.validate(output, flags)
    if not content.startswith(tools.SPIRV_MAGIC):
        return content.decode(errors="replace")
    tools.validate_spirv(output, flags)
    return tools.disassemble(output)


def run_line(path: Path, source: str, line: re.Match[str], output: Path) -> None:
    program, *flags = shlex.split(line["command"]) or [""]
    if program not in ("refract", "refract-opt"):
        raise tools.Failure(f"a RUN line starts with refract or refract-opt, not {program!r}")
    writes_code = program == "refract" and {"-spirv", "-target"} & set(flags)
    command: tools.Command = [tools.built(program), *flags, path, *(["-Fo", str(output)] if writes_code else [])]
    finished = tools.attempt(command, path.parent)
    compare_diagnostics(read_expectations(source, line["label"]), finished, path)
    checks = [
        Check(number, found["kind"], found["pattern"].strip())
        for number, found in directives(CHECK, source)
        if found["label"] in (None, line["label"])
    ]
    try:
        match_checks(checks, finished.stdout + read_output(output, flags))
    except tools.Failure as failure:
        raise tools.Failure(f"RUN:{line['command']}\n{failure}") from None


def run(path: Path, source: str, scratch: Path) -> None:
    lines = directives(RUN, source)
    labels = {None} | {line["label"] for _, line in lines}
    for number, found in directives(CHECK, source) + directives(EXPECTATION, source):
        if found["label"] not in labels:
            raise tools.Failure(f"line {number}: no RUN line has the label {found['label']}")
    for number, line in lines:
        run_line(path, source, line, scratch / f"output-{number}")
