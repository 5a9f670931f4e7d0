"""The example's pipeline holds the answers that it must reach."""

from harness import tools
from harness.command_test import CommandTest


class Example(CommandTest):
    def test_gradient_descent_finds_the_spring(self):
        example = tools.ROOT / "examples/fit_spring"
        for device in ("cpu", "vulkan"):
            self.assert_exits(self.refract_run("--device", device, f"{example}.yaml", f"{example}.slang"), 0)
