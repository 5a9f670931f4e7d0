"""The check of the include layers."""

import sys

from harness import tools
from harness.command_test import CommandTest


class Layers(CommandTest):
    def check(self, source, include):
        for header in ("base/a.h", "front/hlsl/a.h", "front/wgsl/a.h", "pass/opt/a.h", "target/text/a.h"):
            self.write(f"src/{header}", "")
        path = self.write(source, f"#include {include}\n")
        finished = tools.attempt([sys.executable, tools.ROOT / "scripts/check_layers.py", self.folder])
        path.unlink()
        return finished

    def test_lower_layers_may_be_included(self):
        self.assert_exits(self.check("src/front/hlsl/pp/b.c", '"front/hlsl/a.h"'), 0)
        self.assert_exits(self.check("src/target/c/b.c", '"target/text/a.h"'), 0)
        self.assert_exits(self.check("src/host/b.c", "<unistd.h>"), 0)

    def test_the_rest_is_refused(self):
        for source, include, message in [
            ("src/ir/b.c", '"pass/opt/a.h"', "src/ir/b.c:1: error: src/ir may not include src/pass"),
            ("src/front/hlsl/b.c", '"front/wgsl/a.h"', "may not include src/front/wgsl"),
            ("src/pass/b.c", '"front/hlsl/a.h"', "may not include src/front/hlsl"),
            ("src/ir/b.c", "<unistd.h>", "only src/host"),
            ("src/base/b.c", '"a.h"', "is not the path"),
            ("src/other/b.c", '"base/a.h"', "not in the table"),
            ("tools/refract/b.c", '"base/a.h"', "only the public API"),
        ]:
            self.assert_exits(self.check(source, include), 1, message)
