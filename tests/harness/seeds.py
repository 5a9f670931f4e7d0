"""Makes the fuzzers' first inputs and their dictionary from the tests. fuzz/input.h has the form of an input."""

import ast
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from harness import check_test, run_test, tools

FUZZERS = ("preprocessor", "hlsl", "slang", "wgsl")
COMMENT = re.compile(r"[ \t]*//.*|/\*[\s\S]*?\*/")
NAMED_FILE = re.compile(r'(?:include|import)\s+"?([\w./-]+)')
IN_PYTHON = {
    "preprocessor": re.compile(r"^ *# *(define|if|include|line|pragma)", re.MULTILINE),
    "wgsl": re.compile(r"\b(fn \w+\(|var<|const \w+ =|alias \w+ =)"),
    "slang": re.compile(r"\[(Differentiable|shader)|\b(interface|extension) \w+ *[{:]"),
    "hlsl": re.compile(r"\w \w+\([^)]*\)[^;{]*\{"),
}


def flag_lists(source: str) -> Iterator[list[str]]:
    for line in check_test.RUN.finditer(source):
        yield [flag for flag in shlex.split(line["command"])[1:] if flag != "-verify"]
    if run_test.applies_to(source):
        for flags in run_test.FLAGS.findall(source) or [""]:
            common = ["-spirv", "-fspv-target-env=vulkan1.3", *shlex.split(flags)]
            yield from run_test.compile_steps(run_test.read_pipeline(source), common)


def without_comments(source: str) -> str:
    return re.sub(r"\n\s+", "\n", COMMENT.sub("", source))


def other_files(path: Path, source: str) -> str:
    """What the source includes or imports, if that is beside it or in inputs/."""
    names = sorted({Path(name).name.replace("_", "?") for name in NAMED_FILE.findall(source)})
    found = [file for name in names for suffix in ("", ".slang") for file in sorted(path.parent.rglob(name + suffix))]
    return "".join(f"\f{file.name}\n{without_comments(file.read_text('utf-8'))}" for file in found if file.is_file())


def from_shader(path: Path) -> Iterator[tuple[str, str]]:
    source = path.read_text(encoding="utf-8", errors="replace")
    text = without_comments(source) + other_files(path, source)
    for flags in flag_lists(source):
        yield path.suffix[1:], f"// {' '.join(flags)}\n{text}"
    if IN_PYTHON["preprocessor"].search(source):
        yield "preprocessor", f"//\n{source}{other_files(path, source)}"


def from_python(path: Path) -> Iterator[tuple[str, str]]:
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            fuzzer = next((name for name, sign in IN_PYTHON.items() if sign.search(node.value)), None)
            profile = " -T cs_6_6" if "numthreads" in node.value else " -T lib_6_6"
            if fuzzer:
                yield fuzzer, f"// -spirv{profile if fuzzer == 'hlsl' else ''}\n{node.value}"


def write_seeds(folder: Path) -> list[Path]:
    """Each goes into the subfolder of its fuzzer. Returns their paths from `folder`."""
    paths = []
    for path in sorted((tools.ROOT / "tests").rglob("*")):
        if path.suffix[1:] in FUZZERS or path.match("test_*.py"):
            for index, (fuzzer, text) in enumerate((from_python if path.suffix == ".py" else from_shader)(path)):
                paths.append(Path(fuzzer, f"{path.parent.name}-{path.stem}-{index}"))
                (folder / fuzzer).mkdir(parents=True, exist_ok=True)
                (folder / paths[-1]).write_bytes(text.encode(errors="replace"))
    return paths


def dictionary(fuzzer: str) -> str:
    """The words that the front end quotes or has in its tables, as libFuzzer reads them."""
    folder = tools.ROOT / "src/front" / {"preprocessor": "hlsl/pp", "slang": "hlsl"}.get(fuzzer, fuzzer)
    words: set[str] = set()
    for path in folder.rglob("*.*"):
        if fuzzer == "slang" or "slang" not in path.parts:
            text = path.read_text(encoding="utf-8")
            words.update(re.findall(r"\b[A-Za-z_]\w+" if path.suffix == ".def" else r'(?<=")[^\s"\\%]+(?=")', text))
    return "".join(f'"{word}"\n' for word in sorted(words) if len(word) < 64 and word.isascii())
