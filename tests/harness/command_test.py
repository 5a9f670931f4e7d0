"""The base of tests of command-line behaviour."""

import tempfile
import unittest
from pathlib import Path

from harness import tools


class CommandTest(unittest.TestCase):
    """Gives each test an empty folder, in which its commands start."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="refract-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def refract(self, *arguments: str | Path, stdin: str = "") -> tools.Finished:
        return tools.attempt([tools.built("refract"), *arguments], self.folder, stdin)

    def refract_opt(self, *arguments: str | Path, stdin: str = "") -> tools.Finished:
        return tools.attempt([tools.built("refract-opt"), *arguments], self.folder, stdin)

    def refract_run(self, *arguments: str | Path) -> tools.Finished:
        return tools.run_pipeline(arguments, self.folder)

    def assert_exits(self, finished: tools.Finished, status: int, message: str = "") -> None:
        """The command ended with this status, and printed this text on either stream."""
        if finished.returncode != status or message not in finished.stdout + finished.stderr:
            raise tools.describe(finished, f"wanted status {status} and {message!r}, got status {finished.returncode}")
