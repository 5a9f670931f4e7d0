"""The installed package, as another project uses it."""

import os
import re
import shutil
import tarfile
import time
from unittest import SkipTest

from harness import tools
from harness.command_test import CommandTest


class Installed(CommandTest):
    def setUp(self):
        super().setUp()
        self.build = tools.settings.build.resolve()
        if "REFRACT_SANITIZE:BOOL=ON" in (self.build / "CMakeCache.txt").read_text():
            raise SkipTest("a plain program cannot link libraries that were built with sanitizers")
        if not all(
            (self.build / name).exists() for name in ("librefract.so", "librefract.a", "dxcompiler/libdxcompiler.so")
        ):
            raise tools.missing("the libraries were not built")
        self.run_tool("cmake", "--install", self.build, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")
        self.libraries = next(self.prefix.rglob("librefract.a")).parent
        self.project = shutil.copytree(tools.ROOT / "examples/embedding", self.folder / "my project")

    def run_tool(self, name, *arguments):
        return tools.succeed([tools.outside(name), *arguments], self.folder).stdout

    def assert_compiles_a_shader(self, program):
        finished = tools.succeed(["env", f"LD_LIBRARY_PATH={self.libraries}", self.folder / program])
        self.assertRegex(finished.stdout, r"^\d+ bytes of SPIR-V")

    def names_in(self, library, *flags):
        return set(re.findall(r"^\w+ \w (\w+)", self.run_tool("nm", "--defined-only", *flags, library), re.MULTILINE))

    def test_libraries_show_only_public_names(self):
        headers = "".join(header.read_text() for header in (self.prefix / "include").glob("*.h"))
        public = set(re.findall(r"(refract_\w+)\(", headers))
        self.assertEqual(self.names_in(self.libraries / "librefract.a", "--extern-only"), public)
        self.assertEqual(self.names_in(self.libraries / "librefract.so", "--dynamic"), public)
        exports = self.names_in(self.libraries / "refract/libdxcompiler.so", "--dynamic")
        self.assertEqual(exports, {"DxcCreateInstance", "DxcCreateInstance2"})

    def test_pkg_config(self):
        path = f"PKG_CONFIG_PATH={self.libraries / 'pkgconfig'}"
        for options, linking in (([], []), (["--static"], ["-static"])):
            flags = self.run_tool("env", path, tools.outside("pkg-config"), "--cflags", "--libs", *options, "refract")
            tools.succeed(["cc", self.project / "tint.c", *flags.split(), *linking, "-o", "tint"], self.folder)
            self.assert_compiles_a_shader("tint")

    def test_the_manual_page_names_real_flags(self):
        page = (self.prefix / "share/man/man1/refract.1").read_text().replace("\\-", "-")
        known = tools.succeed([self.prefix / "bin/refract", "--help"]).stdout
        flags = re.findall(r"^\.B[IR]? (-[\w-]+)", page, re.MULTILINE)
        self.assertIn("-job-file", flags)
        self.assertEqual([flag for flag in flags if f" {flag}" not in known], [])

    def check_cmake_project(self, generator):
        with (self.project / "CMakeLists.txt").open("a") as lists:
            lists.write("refract_add_shaders(shards JOB_FILES jobs.cfg INCLUDE_DIRECTORIES common SHARDS 2)\n")
        self.write("my project/jobs.cfg", "passes/tint.hlsl -T ps -D LEVEL={3,4}")
        self.run_tool("cmake", "-S", self.project, "-B", "a build", "-G", generator, f"-DRefract_ROOT={self.prefix}")

        def build():
            compiles = self.run_tool("cmake", "--build", "a build").count("Compiling the shaders")
            return compiles, {path.name for path in self.folder.glob("a build/shaders/passes/*")}

        compiles, first = build()
        self.assertEqual((compiles, len(first), len(list(self.folder.glob("a build/shards/*/passes/*")))), (3, 2, 2))
        self.assert_compiles_a_shader("a build/tint-static")
        self.assert_compiles_a_shader("a build/tint-shared")
        self.assertEqual(build(), (0, first))
        header = self.write("my project/common/palette.hlsli", "#define BASE_COLOUR 7\n")
        os.utime(header, ns=(time.time_ns(), time.time_ns()))
        compiles, second = build()
        self.assertEqual((compiles, len(second), first & second), (3, 2, set()))

    def test_cmake_with_make(self):
        self.check_cmake_project("Unix Makefiles")

    def test_cmake_with_ninja(self):
        tools.outside("ninja")
        self.check_cmake_project("Ninja")

    def test_packages(self):
        self.run_tool("cpack", "--config", self.build / "CPackConfig.cmake", "-B", self.folder / "packages")
        with tarfile.open(next(self.folder.glob("packages/refract-*.tar.gz"))) as archive:
            names = {name.partition("/")[2] for name in archive.getnames()}
        self.assertLessEqual({"bin/refract", "include/refract.h", "share/man/man1/refract.1"}, names)
        self.run_tool("dpkg-deb", "--extract", next(self.folder.glob("packages/refract_*.deb")), "root")
        self.assertIn("refract 0.", tools.succeed([self.folder / "root/usr/bin/refract", "--version"]).stdout)
