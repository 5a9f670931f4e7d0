"""Makes a compute pipeline from a shader's resource declarations and the comments beside them."""

import re
from dataclasses import dataclass, field
from itertools import count

from harness.tools import Failure
from harness.values import FLOAT, SCALARS, Scalar, common_scalar, parse_values

KIND = (
    r"(?:RW)?(?:StructuredBuffer|ByteAddressBuffer|Buffer|Texture(?:[123]D|Cube)(?:Array)?)"
    r"|ConstantBuffer|cbuffer|SamplerState|SamplerComparisonState"
)
DECLARATION = re.compile(
    rf"(?:globallycoherent\s+)?(?P<kind>{KIND})\s*(?:<(?P<element>[^;]*)>\s*|\s)(?P<name>\w+)\s*"
    r"(?:\[(?P<length>\d+)\])?\s*(?::\s*register\([a-z](?P<register>\d+)\))?\s*(?:[;{]|//|$)"
)
ELEMENT = re.compile(rf"(?P<scalar>{'|'.join(SCALARS)}|half)(?P<channels>[1-4])?(?:x[1-4])?")
WGSL_DECLARATION = re.compile(
    r"@group\(0\) @binding\((?P<binding>\d+)\) var(?:<(?P<space>[^>]*)>)? (?P<name>\w+): (?P<type>[^;]*);"
)
WGSL_SCALARS = {"i32": "int", "u32": "uint", "f32": "float", "f16": "float16_t"}
WGSL_KINDS = {
    "uniform": "ConstantBuffer",
    "storage": "ByteAddressBuffer",
    "storage, read_write": "RWByteAddressBuffer",
    "sampler": "Sampler",
    "texture_2d": "Texture2D",
    "texture_2d_array": "Texture2DArray",
    "texture_storage_2d": "RWTexture2D",
}
DIRECTIVE = re.compile(r"//\s*(?P<key>data|expect|tolerance|size|sampler|groups)(?: (?P<name>\w+))?:(?P<text>.*)")
UNWRITTEN = b"\xcd"


@dataclass
class Resource:
    name: str
    kind: str
    scalar: Scalar | None
    channels: int
    length: int
    binding: int | None
    directives: dict[str, list[str]] = field(default_factory=dict)

    def values(self, key: str) -> list[tuple[Scalar, bytes]]:
        return [value for text in self.directives.get(key, []) for value in parse_values(text, self.scalar)]

    def setting(self, key: str) -> str:
        return " ".join(self.directives.get(key, [])).strip()


def applies_to(source: str) -> bool:
    return any(found["key"] == "expect" for found in DIRECTIVE.finditer(source))


def declare(declaration: re.Match[str], has_16_bit_types: bool) -> Resource:
    kind = declaration["kind"]
    element = ELEMENT.fullmatch((declaration["element"] or ("float4" if "Texture" in kind else "")).strip())
    half = SCALARS["float16_t"] if has_16_bit_types else FLOAT
    has_texels = not re.search("Structured|Address|Constant", kind)
    return Resource(
        name=declaration["name"],
        kind="ConstantBuffer" if kind == "cbuffer" else "Sampler" if kind.startswith("Sampler") else kind,
        scalar=SCALARS.get(element["scalar"], half) if element else None,
        channels=int(element["channels"] or 1) if element and has_texels else 1,
        length=int(declaration["length"] or 1),
        binding=int(declaration["register"]) if declaration["register"] else None,
    )


def declare_wgsl(declaration: re.Match[str]) -> Resource:
    """A texture has four floats to a texel."""
    name, binding = declaration["name"], int(declaration["binding"])
    if not declaration["space"]:
        return Resource(name, WGSL_KINDS[declaration["type"].partition("<")[0]], FLOAT, 4, 1, binding)
    scalar = re.search("|".join(WGSL_SCALARS), declaration["type"])
    return Resource(
        name, WGSL_KINDS[declaration["space"]], SCALARS[WGSL_SCALARS[scalar[0]]] if scalar else None, 1, 1, binding
    )


def read_resources(source: str) -> list[Resource]:
    resources: list[Resource] = []
    for number, line in enumerate(source.splitlines(), 1):
        if declaration := DECLARATION.match(line):
            resources.append(declare(declaration, "-enable-16bit-types" in source))
        elif declaration := WGSL_DECLARATION.match(line):
            resources.append(declare_wgsl(declaration))
        directive = DIRECTIVE.search(line)
        if not directive or directive["key"] == "groups":
            continue
        owners = [resource for resource in resources if directive["name"] in (None, resource.name)]
        if not owners:
            raise Failure(f"line {number}: no resource that this could be about is declared above")
        owners[-1].directives.setdefault(directive["key"], []).append(directive["text"].partition("//")[0])
    return resources


def assign_bindings(resources: list[Resource]) -> None:
    """As the compiler does: a resource without a register takes the lowest binding that is free."""
    taken = {resource.binding for resource in resources}
    free = (binding for binding in count() if binding not in taken)
    for resource in resources:
        if resource.binding is None:
            resource.binding = next(free)


def with_registers(source: str) -> str:
    """The source with each resource's binding stated as its register, since DXIL counts each class on its own."""
    resources = read_resources(source)
    assign_bindings(resources)
    lines = source.splitlines()
    declarations = [(number, found) for number, line in enumerate(lines) if (found := DECLARATION.match(line))]
    for resource, (number, found) in zip(resources, declarations, strict=True):
        letter = {"ConstantBuffer": "b", "Sampler": "s"}.get(resource.kind, "u" if "RW" in resource.kind else "t")
        end = found.end("length") + 1 if found["length"] else found.end("name")
        if not found["register"]:
            lines[number] = f"{lines[number][:end]} : register({letter}{resource.binding}){lines[number][end:]}"
    return "\n".join(lines) + "\n"


def buffer_entry(resource: Resource, name: str, scalar: Scalar, content: bytes) -> str:
    words = scalar.spell(content)
    if not words or len(words) % resource.length:
        raise Failure(f"'{resource.name}' needs data or expected values, equally many for each of its elements")
    share = len(words) // resource.length
    data = ", ".join(f"[{', '.join(words[start : start + share])}]" for start in range(0, len(words), share))
    fields = [f"Name: {name}", f"Format: {scalar.format}", f"Channels: {resource.channels}"]
    fields.append(f"Data: {data}" if resource.length == 1 else f"ArraySize: {resource.length}, Data: [{data}]")
    if size := resource.setting("size").split():
        width, height, depth, levels = [*size, "1", "1", "1"][:4]
        fields.append(f"OutputProps: {{Width: {width}, Height: {height}, Depth: {depth}, MipLevels: {levels}}}")
    return ", ".join(fields)


def buffer_entries(resource: Resource) -> list[str]:
    data, expected = resource.values("data"), resource.values("expect")
    scalar = common_scalar(data + expected)
    wanted = b"".join(content for _, content in expected)
    initial = b"".join(content for _, content in data).ljust(len(wanted), UNWRITTEN)
    entries = [buffer_entry(resource, resource.name, scalar, initial)]
    if expected:
        entries.append(buffer_entry(resource, f"{resource.name}.expected", scalar, wanted))
    return entries


def result_entry(resource: Resource) -> str:
    tolerance = resource.setting("tolerance")
    if tolerance.endswith("ulp"):
        rule = f"BufferFloatULP, ULPT: {tolerance.removesuffix('ulp')}"
    elif tolerance:
        rule = f"BufferFloatEpsilon, Epsilon: {tolerance}"
    elif common_scalar(resource.values("data") + resource.values("expect")).is_float:
        rule = "BufferFloatULP, ULPT: 0"
    else:
        rule = "BufferExact"
    return f"Result: {resource.name}, Actual: {resource.name}, Expected: {resource.name}.expected, Rule: {rule}"


def block(entries: list[str]) -> str:
    return "[" + ",".join(f"\n  {{{entry}}}" for entry in entries) + "]"


def expand(source: str) -> str:
    resources = read_resources(source)
    assign_bindings(resources)
    groups = [
        word for found in DIRECTIVE.finditer(source) if found["key"] == "groups" for word in found["text"].split()
    ]
    buffers = [entry for each in resources if each.kind != "Sampler" for entry in buffer_entries(each)]
    samplers = [f"Name: {each.name}, {each.setting('sampler')}" for each in resources if each.kind == "Sampler"]
    results = [result_entry(each) for each in resources if "expect" in each.directives]
    bindings = [
        f"Name: {each.name}, Kind: {each.kind}, VulkanBinding: {{Binding: {each.binding}}}" for each in resources
    ]
    return (
        "Shaders: [{Stage: Compute, Entry: main}]\n"
        f"DispatchParameters: {{DispatchGroupCount: [{', '.join([*groups, '1', '1', '1'][:3])}]}}\n"
        f"Buffers: {block(buffers)}\n"
        f"Samplers: {block(samplers)}\n"
        f"Results: {block(results)}\n"
        f"DescriptorSets: [{{Resources: {block(bindings)}}}]\n"
    )
