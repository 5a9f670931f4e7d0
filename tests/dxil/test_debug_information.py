"""What tools read: the parts STAT, ILDB and ILDN, and the PDB."""

import hashlib
import re
import shutil

from harness import container, tools
from harness.command_test import CommandTest

HEADER = "float bend(float x) {\n    return sin(x);\n}\n"
SHADER = """#include "bend.hlsli"
struct Light { float3 place; row_major float2x4 turn; int2 pairs[2]; };
cbuffer Scene : register(b1) { float4x3 view; float unused; Light lights[2]; bool is_lit; };
ConstantBuffer<Light> sun;
StructuredBuffer<Light> lamps;
float4 main(float2 at : PLACE) : SV_Target {
    float glow = bend(at.x) + lights[1].place.y + sun.place.x + lamps[0].place.z;
    return is_lit ? cos(glow) : view[0][0];
}
"""
LIBRARY = """StructuredBuffer<float> weights;
export float weigh(uint i) { return weights[i]; }
RWBuffer<float> result;
[shader("raygeneration")] void first() { result[0] = weigh(1); }
"""


def streams_of(database):
    size, _, block_count, directory_size, _, map_block = container.words(database, 32, 6)
    assert database.startswith(b"Microsoft C/C++ MSF 7.00") and len(database) == size * block_count

    def gather(blocks, length):
        return b"".join(database[next(blocks) * size :][:size] for _ in range(0, length, size))[:length]

    count, *rest = container.words(gather(iter(container.words(database, map_block * size)), directory_size))
    blocks = iter(rest[count:])
    return [gather(blocks, length) for length in rest[:count]]


def unsigned_parts(data):
    starts = container.words(data, 32, container.words(data, 28, 1)[0])
    return {data[at : at + 4].decode(): data[at + 8 :][: container.words(data, at + 4, 1)[0]] for at in starts}


class ToolPartsTest(CommandTest):
    def compile(self, *flags, source=SHADER, profile="ps_6_6"):
        self.write("bend.hlsli", HEADER)
        self.write("in.hlsl", source)
        self.assert_exits(self.refract("-T", profile, "in.hlsl", "-Fo", "out.dxil", *flags), 0)
        if shutil.which("dxv"):
            tools.succeed(["dxv", self.folder / "out.dxil"])
        return container.parts_of(self.read("out.dxil"))

    def read(self, name):
        return (self.folder / name).read_bytes()

    def listing(self, program):
        """With each node's number replaced by its text, as far as scopes go."""
        text = tools.succeed([tools.outside("llvm-dis"), self.write("part.bc", program[24:]), "-o", "-"]).stdout
        nodes = dict(re.findall(r"^(!\d+) = (.*)", text, re.MULTILINE))
        for key in "!dbg ", "scope: ", "file: ":
            text = re.sub(rf"(?<={key})!\d+", lambda found: nodes[found[0]], text)
        return text


class DebugInformation(ToolPartsTest):
    def test_the_program_does_not_change(self):
        plain, described = self.compile(), self.compile("-Zi")
        self.assertEqual([name for name in described if name not in plain], ["ILDB", "ILDN"])
        self.assertEqual({name: described[name] for name in plain}, plain)

    def test_instructions_have_their_places(self):
        listing = self.listing(self.compile("-Zi", "-Qembed_debug")["ILDB"])
        self.assertRegex(listing, r'unary.f32\(i32 13, .*line: 2, column: 12, .*LexicalBlock.*"(./)?bend.hlsli"')
        self.assertRegex(listing, r'unary.f32\(i32 12, .*line: 8, column: 21, .*Subprogram\(name: "main".*"in.hlsl"')

    def test_lines_follow_the_directive(self):
        source = '#line 70 "made.gen"\nfloat main(float x : X) : SV_Target { return sin(x); }'
        self.assertRegex(self.listing(self.compile("-Zi", source=source)["ILDB"]), r'i32 13, .*line: 70, .*"made.gen"')

    def test_sources_and_arguments(self):
        listing = self.listing(self.compile("-Zi", "-D", "A=1")["ILDB"])
        self.assertIn('bend.hlsli", !"' + HEADER.replace("\n", "\\0A") + '"}', listing)
        self.assertIn('!{!"A=1"}', listing)
        self.assertIn('!{!"-T", !"ps_6_6", !"-Fo", !"out.dxil", !"-Zi", !"-D", !"A=1"}', listing)

    def test_library(self):
        listing = self.listing(self.compile("-Zi", source=LIBRARY, profile="lib_6_3")["ILDB"])
        self.assertRegex(listing, r'rawBufferLoad.*line: 2, .*name: "weigh"')
        self.assertRegex(listing, r'bufferStore.*line: 4, .*name: "first"')

    def test_database(self):
        """The long source needs a directory of several blocks."""
        for source in SHADER, SHADER + "// padding\n" * 9000:
            parts = self.compile("-Zi", "-Fd", "out.pdb", "-Qstrip_reflect", source=source)
            self.assertFalse({"ILDB", "STAT"} & set(parts))
            self.assertEqual(parts["ILDN"], b"\0\0\7\0out.pdb\0")
            streams = streams_of(self.read("out.pdb"))
            self.assertEqual(streams[1][12:28], parts["HASH"][4:])
            kept = unsigned_parts(streams[5])
            self.assertEqual((list(kept), kept["HASH"]), (["ILDN", "HASH", "STAT", "ILDB"], parts["HASH"]))
            self.assertIn("line: 8, column: 21", self.listing(kept["ILDB"]))

    def test_database_in_a_folder_is_named_by_the_hash(self):
        (self.folder / "symbols").mkdir()
        for flag, hashed in ("-Zsb", "DXIL"), ("-Zss", "ILDB"):
            parts = self.compile("-Zi", "-Qembed_debug", flag, "-Fd", "symbols/")
            digest = hashlib.md5(parts[hashed][24:])
            self.assertEqual(parts["HASH"], bytes([flag == "-Zss", 0, 0, 0]) + digest.digest())
            self.assertEqual(container.string_at(parts["ILDN"], 4), f"{digest.hexdigest()}.pdb")
            self.assertEqual(streams_of(self.read(f"symbols/{digest.hexdigest()}.pdb"))[1][12:28], digest.digest())

    def test_what_is_embedded(self):
        for flags, wanted in [
            ("-Zi -Qstrip_debug", {"ILDN"}),
            ("-Zs", {"ILDN"}),
            ("-Zs -Qpdb_in_private", {"ILDN", "PRIV"}),
            ("-Zi -Qpdb_in_private -Qstrip_priv", {"ILDN", "ILDB"}),
            ("-Zss", {"ILDN"}),
        ]:
            self.assertEqual(set(self.compile(*flags.split())) & {"ILDB", "ILDN", "PRIV"}, wanted, flags)

    def test_refusals(self):
        self.write("in.hlsl", "void main() {}")
        for flags, message in [
            ("-Qembed_debug", "'-Qembed_debug' needs '-Zi'"),
            ("-Fd out.pdb", "'-Fd' needs '-Zi'"),
            ("-Zi -Fd same -Fo same", "both the code and the PDB"),
            ("-spirv -Fre out", "'-Fre' is supported only where a shader is compiled to DXIL"),
        ]:
            self.assert_exits(self.refract("-T", "ps_6_0", "in.hlsl", *flags.split()), 1, message)


class Reflection(ToolPartsTest):
    def test_buffers_are_described(self):
        listing = self.listing(self.compile()["STAT"])
        for pattern in [
            r"declare void @main",
            r"%hostlayout.struct.Light = type \{ <3 x float>, \[2 x <4 x float>\], \[2 x <2 x i32>\] \}",
            r"%hostlayout.sun = type \{ %hostlayout.struct.Light \}",
            r'undef, !"Scene", i32 0, i32 1,',
            r'!"view", i32 2, !\d+, i32 3, i32 0, i32 7, i32 9, i32 9, i1 true\}',
            r"!\{i32 4, i32 3, i32 2\}",  # Four rows and three columns, column-major.
            r'!"unused", i32 3, i32 48, i32 7, i32 9\}',
            r'!"pairs", i32 3, i32 48, i32 7, i32 4\}',
            r'!"is_lit", i32 3, i32 216, i32 7, i32 1, i32 9, i1 true\}',
            r'!"tex_load", i32 1\}',
        ]:
            self.assertRegex(listing, pattern)

    def test_only_the_part_has_names_unless_asked(self):
        self.assertNotIn("Scene", self.listing(self.compile()["DXIL"]))
        self.assertIn('!"Scene"', self.listing(self.compile("-Qkeep_reflect_in_dxil")["DXIL"]))

    def test_file_holds_the_parts(self):
        for source, profile, names in (SHADER, "ps_6_6", ["STAT"]), (LIBRARY, "lib_6_6", ["STAT", "RDAT"]):
            parts = self.compile(source=source, profile=profile)
            self.assertNotIn("STAT", self.compile("-Qstrip_reflect", "-Fre", "out.ref", source=source, profile=profile))
            wanted = b"".join(name.encode() + len(parts[name]).to_bytes(4, "little") + parts[name] for name in names)
            self.assertEqual(self.read("out.ref"), wanted)
