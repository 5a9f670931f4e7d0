"""The parts that a host reads. Each container is checked for its hash, and given to dxv where there is one."""

import hashlib
import random
import re
import shutil
import struct

from harness import container, tools
from harness.command_test import CommandTest

EMPTY_KERNEL = "[numthreads(4, 2, 1)] void main() {}"
NONE = 2**32 - 1


class ContainerTest(CommandTest):
    def compile(self, profile, source, *flags, validates=True):
        self.write("shader.hlsl", source)
        self.assert_exits(self.refract("-T", profile, "shader.hlsl", "-Fo", "shader.dxil", *flags), 0)
        if validates and shutil.which("dxv"):
            tools.succeed(["dxv", self.folder / "shader.dxil"])
        return container.parts_of((self.folder / "shader.dxil").read_bytes())

    def refuse(self, message, profile, source, *flags):
        self.write("shader.hlsl", source)
        self.assert_exits(self.refract("-T", profile, "shader.hlsl", "-Fo", "refused.dxil", *flags), 1, message)
        self.assertFalse((self.folder / "refused.dxil").exists())

    def rows(self, part):
        return [str(row) for row in container.signature_rows(part)]


class Container(ContainerTest):
    def test_parts_and_program_header(self):
        parts = self.compile("cs_6_2", EMPTY_KERNEL)
        self.assertEqual(list(parts), ["SFI0", "ISG1", "OSG1", "PSV0", "STAT", "HASH", "DXIL"])
        version, length, magic, dxil_version, offset, size = struct.unpack_from("<2I4s3I", parts["DXIL"])
        self.assertEqual((version, 4 * length, magic, dxil_version), (0x50062, len(parts["DXIL"]), b"DXIL", 0x102))
        self.assertEqual(parts["DXIL"][8 + offset :][:4], b"BC\xc0\xde")
        self.assertEqual(8 + offset + size, len(parts["DXIL"]))
        self.assertEqual(container.words(container.pipeline_state(parts["PSV0"]).facts, 36, 3), [4, 2, 1])

    def test_hashes_hold_for_every_length_of_the_last_block(self):
        leftovers = set()
        for length in range(1, 64):
            name = "m" * length
            parts = self.compile("cs_6_0", EMPTY_KERNEL.replace("main", name), "-E", name, validates=False)
            self.assertEqual(parts["HASH"], bytes(4) + hashlib.md5(parts["DXIL"][24:]).digest())
            leftovers.add(((self.folder / "shader.dxil").stat().st_size - 20) % 64)
        self.assertLessEqual({0, 52, 56, 60}, leftovers)

    def test_one_entry_point_unless_a_library(self):
        source = '[shader("pixel")] void first() {}\n[shader("vertex")] void second() {}'
        self.refuse("shader.hlsl:2:25: error: only a library can hold a second entry point", "sm_6_6", source)
        self.assertEqual(container.words(self.compile("sm_6_6", source, "-E", "second")["DXIL"], 0, 1), [0x10066])

    def test_features(self):
        source = "RWStructuredBuffer<%s> b; [numthreads(1, 1, 1)] void main() { b[0] = WaveActiveSum(b[1]); }"
        waves = 0x4000
        for scalar, flags, feature in [
            ("double", [], 1),
            ("min16float", [], 0x10),
            ("half", ["-enable-16bit-types"], 0x40000),
        ]:
            self.assertEqual(
                container.words(self.compile("cs_6_2", source % scalar, *flags)["SFI0"]), [waves | feature, 0]
            )

    def test_validator_version_decides_the_form(self):
        for version, size in ("1.8", 52), ("1.10", 56):
            parts = self.compile("cs_6_0", EMPTY_KERNEL, "-validator-version", version, validates=False)
            self.assertEqual(len(container.pipeline_state(parts["PSV0"]).facts), size)
        self.refuse("1.8 to 1.10", "cs_6_0", EMPTY_KERNEL, "-validator-version", "1.4")
        self.refuse("does not know shader model 6.9", "cs_6_9", EMPTY_KERNEL, "-validator-version", "1.8")


class Outputs(ContainerTest):
    def test_header_holds_the_container(self):
        for flags, name in ([], "g_main"), (["-Vn", "blur_code"], "blur_code"):
            self.compile("cs_6_0", EMPTY_KERNEL, "-Fh", "shader.h", *flags)
            header = (self.folder / "shader.h").read_text()
            self.assertIn(f"const unsigned char {name}[] = {{", header)
            code = bytes(int(byte, 16) for byte in re.findall(r"0x(\w\w),", header))
            self.assertEqual(code, (self.folder / "shader.dxil").read_bytes())

    def test_array_name_cannot_be_code(self):
        self.refuse("a C identifier", "cs_6_0", EMPTY_KERNEL, "-Fh", "shader.h", "-Vn", "a[1]; int b")
        self.assertFalse((self.folder / "shader.h").exists())

    def test_outputs_need_paths_of_their_own(self):
        self.refuse("both the code and the listing", "cs_6_0", EMPTY_KERNEL, "-Fc", "refused.dxil")

    def test_listing(self):
        source = """
            RWTexture2D<unorm float4> image : register(u2, space1);
            float4 main(float2 at : PLACE) : SV_Target {
                float sum = 0;
                for (int i = 0; i < at.y; i++) sum += image[int2(i, 0)].x;
                return sum * 0.5;
            }"""
        self.compile("ps_6_0", source, "-Fc", "shader.txt")
        listing = (self.folder / "shader.txt").read_text()
        for pattern in [
            r"PLACE +0 +0 +0 +f32 +xy\.\. +\.y\.\. +linear",
            r'"image" : register\(u2, space1\)',
            r"define void @main\(\)",
            r"phi float \[ 0\.0, %block0 \]",
            r"fmul fast float %\d+, float 0\.5",
            r"!\{i32 0, i32 14\}",  # The texel is a unorm float.
        ]:
            self.assertRegex(listing, pattern)


class Registers(ContainerTest):
    SOURCE = """
        Buffer<float> unused : register(t0);
        Buffer<float> pair[2];
        Buffer<float> stated : register(t2);
        Buffer<float> single, rest[];
        RWBuffer<float> result : register(space3);
        cbuffer Block { float scale; }
        float loose;
        [numthreads(1, 1, 1)]
        void main() { result[0] = pair[1][0] + stated[0] + single[0] + rest[1][0] * scale * loose; }"""

    def bindings(self, source, *flags):
        return container.pipeline_state(self.compile("cs_6_0", source, *flags)["PSV0"]).bindings

    def test_unstated_registers_take_the_first_room(self):
        self.assertEqual(
            self.bindings(self.SOURCE),
            [
                "b1..1 space0",
                "b0..0 space0",
                "t0..1 space0",
                "t2..2 space0",
                "t3..3 space0",
                "t4.. space0",
                "u0..0 space3",
            ],
        )

    def test_legacy_reservation(self):
        self.assertEqual(
            self.bindings(self.SOURCE, "-flegacy-resource-reservation")[2:6],
            ["t3..4 space0", "t2..2 space0", "t1..1 space0", "t5.. space0"],
        )

    def test_automatic_space(self):
        self.assertEqual(
            self.bindings(self.SOURCE, "-auto-binding-space", "7")[2:],
            ["t0..1 space7", "t2..2 space0", "t2..2 space7", "t3.. space7", "u0..0 space3"],
        )

    def test_struct_numbers_each_class_apart(self):
        source = """
            struct Pair { Buffer<float> first; RWBuffer<float> result; Buffer<float> second; };
            Pair pair : register(t5) : register(u1);
            [numthreads(1, 1, 1)] void main() { pair.result[0] = pair.first[0] + pair.second[0]; }"""
        self.assertEqual(self.bindings(source), ["t5..5 space0", "t6..6 space0", "u1..1 space0"])


class Signatures(ContainerTest):
    def inputs(self, members, *flags, validates=True):
        source = f"struct In {{ {members} }}; float4 main(In input) : SV_Target {{ return 0; }}"
        return self.compile("ps_6_0", source, *flags, validates=validates)["ISG1"]

    def test_both_strategies(self):
        members = """float2 a : A; float4 p : SV_Position; uint id : SV_PrimitiveID; float3 b : B; int n : N;
                     float clip : SV_ClipDistance; float c : C; uint s : SV_SampleIndex;"""
        self.assertEqual(
            self.rows(self.inputs(members)),
            ["A0 0.xy", "C0 0.z", "SV_Position0 1.xyzw", "SV_PrimitiveID0 2.x", "B0 3.xyz", "N0 4.x",
             "SV_ClipDistance0 5.x", "SV_SampleIndex0 -.x"],
        )  # fmt: skip
        self.assertEqual(
            self.rows(self.inputs(members, "-pack-optimized")),
            ["SV_Position0 0.xyzw", "SV_PrimitiveID0 1.y", "N0 1.x", "B0 2.xyz", "C0 2.w", "A0 3.xy",
             "SV_ClipDistance0 3.z", "SV_SampleIndex0 -.x"],
        )  # fmt: skip

    def test_matrices_and_arrays_of_structs(self):
        source = """
            struct Bone { float2 weight; row_major float2x3 turn; };
            float2x3 main(Bone bones[2] : BONE1, out float extra : EXTRA) : M { extra = 0; return bones[1].turn; }"""
        parts = self.compile("vs_6_0", source)
        self.assertEqual(
            self.rows(parts["ISG1"]),
            ["BONE1 0.xy", "BONE4 1.xy", "BONE2 2.xyz", "BONE3 3.xyz", "BONE5 4.xyz", "BONE6 5.xyz"],
        )
        self.assertEqual(self.rows(parts["OSG1"]), ["M0 0.xy", "EXTRA0 0.z", "M1 1.xy", "M2 2.xy"])

    def test_random_signatures_do_not_overlap_and_keep_their_prefix(self):
        scalars = ["float", "float", "centroid float", "int"]
        for seed in range(12):
            choose = random.Random(seed).choice
            members = [
                f"{choose(scalars)}{choose('11234')} m{n}{choose(['', '', '[2]'])} : A{2 * n};" for n in range(16)
            ]
            whole, tight = self.inputs("".join(members)), self.inputs("".join(members), "-pack-optimized")
            prefix = self.inputs("".join(members[: 4 + seed]), validates=False)
            self.assertLessEqual(set(self.rows(prefix)), set(self.rows(whole)), seed)
            for part in whole, tight:
                cells = [
                    (row.register, bit)
                    for row in container.signature_rows(part)
                    for bit in range(4)
                    if row.mask >> bit & 1
                ]
                self.assertEqual(len(cells), len(set(cells)), seed)

    def test_hull_shader(self):
        source = """
            struct Point { float3 place : PLACE; };
            struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 more : MORE; };
            Patch constants(OutputPatch<Point, 3> points) { return (Patch)points[1].place.y; }
            [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
            [patchconstantfunc("constants")]
            Point main(InputPatch<Point, 4> points, uint id : SV_OutputControlPointID) {
                return (Point)points[id].place.zxy;
            }"""
        parts = self.compile("hs_6_0", source)
        self.assertEqual(
            self.rows(parts["PSG1"]),
            [
                "SV_TessFactor0 0.w",
                "MORE0 0.xy",
                "SV_TessFactor1 1.w",
                "SV_TessFactor2 2.w",
                "SV_InsideTessFactor0 3.x",
            ],
        )
        state = container.pipeline_state(parts["PSV0"])
        self.assertEqual(container.words(state.facts, 0, 4), [4, 3, 2, 3])
        self.assertEqual(state.masks, [0b010, 0b100, 0b001, 0, 0x188B, 0, 0, 0])

    def test_streams_are_packed_apart(self):
        source = """
            struct First { float4 p : SV_Position; }; struct Second { float2 a : A; };
            [maxvertexcount(2)] void main(point First input[1], uint id : SV_PrimitiveID,
                                          inout PointStream<First> first, inout PointStream<Second> second) {
                first.Append(input[0]);
                second.Append((Second)id);
            }"""
        parts = self.compile("gs_6_0", source)
        self.assertEqual(self.rows(parts["ISG1"]), ["SV_Position0 0.xyzw", "SV_PrimitiveID0 -.x"])
        self.assertEqual(
            [(row.stream, row.register) for row in container.signature_rows(parts["OSG1"])], [(0, 0), (1, 0)]
        )

    def test_usage_masks(self):
        parts = self.compile("vs_6_0", "void main(float4 a : A, out float2 b : B, out float c : C) { b = a.wy; }")
        self.assertEqual(container.signature_rows(parts["ISG1"])[0].usage, 0b1010)
        self.assertEqual([row.usage for row in container.signature_rows(parts["OSG1"])], [0b1100, 0b1111])

    def test_dependencies_follow_data_branches_loops_and_memory(self):
        source = """
            float4 main(float4 a : A, uint view : SV_ViewID) : B {
                float chosen = 1;
                [branch] if (a.y > 0) chosen = 2;
                float older = 0, old = 0;
                for (uint i = 0; i < view; i++) { older = old; old = a.z; }
                float table[3] = {0, a.w, 1};
                return float4(a.x * view, chosen, older, table[view]);
            }"""
        masks = container.pipeline_state(self.compile("vs_6_1", source)["PSV0"]).masks
        self.assertEqual(masks, [0b1101, 0b0001, 0b0010, 0b0100, 0b1000])

    def test_clip_planes_add_distances(self):
        source = "float4 near, far; [clipplanes(near, far)] float4 main(float4 p : P) : SV_Position { return p; }"
        parts = self.compile("vs_6_0", source)
        self.assertEqual(
            self.rows(parts["OSG1"]), ["SV_Position0 0.xyzw", "SV_ClipDistance0 1.x", "SV_ClipDistance1 1.y"]
        )
        self.assertEqual(container.pipeline_state(parts["PSV0"]).masks, [0x31, 0x32, 0x34, 0x38])

    def test_direct3d_9(self):
        source = "float tint; float4 main(float4 at : VPOS) : COLOR1 { tint *= 2; return at * tint; }"
        parts = self.compile("ps_6_0", source, "-Gec")
        self.assertEqual(
            self.rows(parts["ISG1"]) + self.rows(parts["OSG1"]), ["SV_Position0 0.xyzw", "SV_Target1 1.xyzw"]
        )
        self.refuse("'tint'", "ps_6_0", source)


class RootSignatures(ContainerTest):
    TEXT = (
        "RootFlags(ALLOW_STREAM_OUTPUT | deny_hull_shader_root_access), RootConstants(b1, num32BitConstants = 3), "
        "DescriptorTable(SRV(t2, numDescriptors = unbounded, space = 4), UAV(u0, offset = 9), "
        "visibility = SHADER_VISIBILITY_PIXEL), StaticSampler(s5, filter = FILTER_MIN_MAG_MIP_LINEAR, minLOD = -.5f), "
        "CBV(b0)"
    )
    SAMPLER = (0x15, 1, 1, 1, 0, 16, 4, 2, 0xBF000000, 0x7F7FFFFF, 5, 0, 0)
    WORDS = (
        (2, 3, 24, 1, 140, 0x44), (1, 0, 60), (0, 5, 72), (2, 0, 128), (1, 0, 3),
        (2, 80), (0, NONE, 2, 4, 0, NONE), (1, 1, 0, 0, 0, 9), (0, 0, 0), SAMPLER,
    )  # fmt: skip
    FIRST_VERSION = (
        (1, 3, 24, 1, 128, 0x44), (1, 0, 60), (0, 5, 72), (2, 0, 120), (1, 0, 3),
        (2, 80), (0, NONE, 2, 4, NONE), (1, 1, 0, 0, 9), (0, 0), SAMPLER,
    )  # fmt: skip

    def assert_holds(self, parts, records):
        self.assertEqual(container.words(parts["RTS0"]), [word for record in records for word in record])

    def test_attribute(self):
        source = f'[RootSignature("{self.TEXT}")] {EMPTY_KERNEL}'
        self.assert_holds(self.compile("cs_6_0", source), self.WORDS)
        self.assert_holds(self.compile("cs_6_0", source, "-force-rootsig-ver", "rootsig_1_0"), self.FIRST_VERSION)
        self.assertNotIn("RTS0", self.compile("cs_6_0", source, "-Qstrip_rootsignature"))

    def test_macro_goes_before_the_attribute(self):
        source = f'#define LAYOUT "{self.TEXT[:20]}" REST\n#define REST "{self.TEXT[20:]}"\n'
        source += f'[RootSignature("")] {EMPTY_KERNEL}'
        self.assert_holds(self.compile("cs_6_0", source, "-rootsig-define", "LAYOUT"), self.WORDS)
        self.refuse("the macro 'OTHER' is not defined", "rootsig_1_1", source, "-E", "OTHER")

    def test_a_shader_may_undefine_the_macro_of_its_build(self):
        source = f'#undef LAYOUT\n[RootSignature("{self.TEXT}")] {EMPTY_KERNEL}'
        self.assert_holds(self.compile("cs_6_0", source, "-DLAYOUT", "-rootsig-define", "LAYOUT"), self.WORDS)
        self.assertNotIn("RTS0", self.compile("lib_6_3", "export void f() {}", "-DLAYOUT", "-rootsig-define", "LAYOUT"))

    def test_profiles_compile_only_the_macro(self):
        for profile, records in ("rootsig_1_1", self.WORDS), ("rootsig_1_0", self.FIRST_VERSION):
            parts = self.compile(profile, f'#define LAYOUT "{self.TEXT}"', "-E", "LAYOUT", validates=False)
            self.assertEqual(list(parts), ["RTS0"])
            self.assert_holds(parts, records)

    def test_mistakes_are_named_at_the_string(self):
        for text, message in [
            ("SRV(u0)", "expected a register such as 't0' or a setting in the root signature, not 'u0'"),
            ("SRV(t0", "expected ')' at the end"),
            ("SRV(t0) CBV(b0)", "expected ','"),
            ("RootFlags(0), RootFlags(0)", "not 'RootFlags'"),
            ("CBV(b0, space = 1, space = 2)", "gives space twice"),
            ("CBV(b0, space = 4294967296)", "a value for 'space'"),
            ("CBV(b0, space = 4294967280)", "the system reserves"),
            ("RootConstants(b0)", "lacks num32BitConstants"),
            ("CBV(b0), DescriptorTable(CBV(b0))", "overlaps 'CBV(b0)'"),
            ("DescriptorTable(SRV(t0), Sampler(s0))", "mixes samplers"),
            ("DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0))", "needs an offset"),
            ("DescriptorTable(SRV(t0, numDescriptors = 0))", "has no descriptors"),
            ("UAV(u0, flags = DATA_STATIC | DATA_VOLATILE)", "more than one DATA_ flag"),
            ("StaticSampler(s0, mipLODBias = 16)", "from -16 to 15.99"),
            ("RootFlags(LOCAL_ROOT_SIGNATURE)", "a global root signature"),
        ]:
            for expected in message, "shader.hlsl:2:2: error:":
                self.refuse(expected, "cs_6_0", f'\n[RootSignature("{text}")] {EMPTY_KERNEL}')

    def test_cut_and_shuffled_text_never_crashes(self):
        generator, tokens = random.Random(4), re.findall(r"[\w.-]+|\S", self.TEXT)
        for _ in range(40):
            changed = tokens[: generator.randrange(1, len(tokens))]
            changed[generator.randrange(len(changed))] = generator.choice([*tokens, "é", "1e99", "-"])
            self.write("shader.hlsl", f'#define LAYOUT "{" ".join(changed)}"')
            finished = self.refract("-T", "rootsig_1_1", "-E", "LAYOUT", "shader.hlsl")
            self.assertEqual(finished.returncode != 0, "shader.hlsl:1:" in finished.stderr, changed)


class Libraries(ContainerTest):
    SOURCE = """
        RWBuffer<float> result : register(u3);
        Buffer<float> unbound[];
        struct [raypayload] Payload { float3 colour : read(caller) : write(miss, closesthit); };
        [shader("miss")] void sky(inout Payload payload) { payload.colour = unbound[1][0]; }
        export void mark() { result[0] = WorldRayOrigin().x; }
        float helper() { return 1; }"""

    def functions(self, *flags):
        data = container.runtime_data(self.compile("lib_6_5", self.SOURCE, *flags)["RDAT"])
        return data, {container.string_at(data.strings, function[1]): function for function in data.functions}

    def test_functions_and_their_resources(self):
        data, functions = self.functions()
        resources = [(container.string_at(data.strings, each[6]), *each[3:5]) for each in data.resources]
        self.assertEqual(resources, [("unbound", NONE, NONE), ("result", 0, 3)])
        sky, mark = functions["sky"], functions["mark"]
        self.assertEqual((data.list_at(sky[2]), sky[4], sky[5], sky[9], sky[10]), ([0], 11, 12, 1 << 11, 0xB0063))
        self.assertEqual((data.list_at(mark[2]), mark[4], mark[9], mark[10]), ([1], 6, 0xF40, 0x60063))

    def test_what_is_exported(self):
        for flags, names in [
            ([], {"sky", "mark"}),
            (["-default-linkage", "external"], {"sky", "mark", "helper"}),
            (["-export-shaders-only"], {"sky"}),
            (["-exports", "helper;sky"], {"helper", "sky"}),
        ]:
            self.assertEqual(set(self.functions(*flags)[1]), names)
        self.refuse("the export 'absent' is not defined", "lib_6_5", self.SOURCE, "-exports", "absent")

    def test_payload_qualifiers(self):
        for profile, flags, is_recorded in [
            ("lib_6_7", [], True),
            ("lib_6_7", ["-disable-payload-qualifiers"], False),
            ("lib_6_6", ["-enable-payload-qualifiers"], True),
        ]:
            self.compile(profile, self.SOURCE, "-Fc", "shader.txt", *flags)
            self.assertEqual(f"!{{i32 0, i32 {0x221}}}" in (self.folder / "shader.txt").read_text(), is_recorded)

    def test_subobjects(self):
        source = """
            string closest = "shade";
            RaytracingPipelineConfig1 pipeline = {2, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES};
            LocalRootSignature local = {"CBV(b7)"};
            ProceduralPrimitiveHitGroup group = {"", closest, "sphere"};
            SubobjectToExportsAssociation link = {"local", "group;shade"};"""
        data = container.runtime_data(self.compile("lib_6_5", source)["RDAT"])
        pipeline, local, group, link = data.subobjects

        def texts(offsets):
            return [container.string_at(data.strings, offset) for offset in offsets]

        self.assertEqual([each[0] for each in data.subobjects], [12, 2, 11, 8])
        self.assertEqual(pipeline[2:4], [2, 0x100])
        self.assertEqual(
            container.words(data.blobs[local[2] :][: local[3]]), [2, 1, 24, 0, 48, 0x80, 2, 0, 36, 7, 0, 0]
        )
        self.assertEqual((group[2], texts(group[3:])), (1, ["", "shade", "sphere"]))
        self.assertEqual(texts([link[1], link[2], *data.list_at(link[3])]), ["link", "local", "group", "shade"])
