"""Reads a DXIL container as a Direct3D host does, without any outside program."""

import math
import struct
from dataclasses import dataclass

SHIFTS = [(7, 12, 17, 22), (5, 9, 14, 20), (4, 11, 16, 23), (6, 10, 15, 21)]
ALL_BITS = 2**32 - 1


def words(data: bytes, at: int = 0, count: int | None = None) -> list[int]:
    return list(struct.unpack_from(f"<{(len(data) - at) // 4 if count is None else count}I", data, at))


def string_at(data: bytes, at: int) -> str:
    return data[at : data.index(0, at)].decode()


def md5_state(message: bytes) -> bytes:
    """MD5's rounds over whole blocks, with no padding added."""
    state = (0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476)
    for start in range(0, len(message), 64):
        block = words(message, start, 16)
        a, b, c, d = state
        for step in range(64):
            mixed, chosen = [
                (d ^ b & (c ^ d), step),
                (c ^ d & (b ^ c), 5 * step + 1),
                (b ^ c ^ d, 3 * step + 5),
                (c ^ (b | ~d), 7 * step),
            ][step // 16]
            total = a + mixed + block[chosen % 16] + int(abs(math.sin(step + 1)) * 2**32) & ALL_BITS
            shift = SHIFTS[step // 16][step % 4]
            a, b, c, d = d, b + (total << shift | total >> 32 - shift) & ALL_BITS, b, c
        state = (state[0] + a & ALL_BITS, state[1] + b & ALL_BITS, state[2] + c & ALL_BITS, state[3] + d & ALL_BITS)
    return struct.pack("<4I", *state)


def signing_hash(content: bytes) -> bytes:
    """The length in bits starts the last block, which holds the leftover bytes too if they fit."""
    cut = len(content) - len(content) % 64
    blocks, leftover = content[:cut], content[cut:] + b"\x80"
    if len(leftover) > 56:
        blocks, leftover = blocks + leftover.ljust(64, b"\0"), b""
    return md5_state(blocks + struct.pack("<I56sI", 8 * len(content), leftover, 2 * len(content) + 1))


def parts_of(container: bytes) -> dict[str, bytes]:
    """Also checks that the container is signed, and that its parts fill it exactly."""
    version, size, count = words(container, 20, 3)
    assert (container[:4], version, size) == (b"DXBC", 1, len(container)), "the header is wrong"
    assert container[4:20] == signing_hash(container[20:]), "the container is not signed"
    parts, end = {}, 32 + 4 * count
    for start in words(container, 32, count):
        assert start == end and start % 4 == 0, "a part is out of place"
        end = start + 8 + words(container, start + 4, 1)[0]
        parts[container[start : start + 4].decode()] = container[start + 8 : end]
    assert end == size, "the parts do not fill the container"
    return parts


@dataclass
class Row:
    semantic: str
    stream: int
    system_value: int
    register: int
    mask: int
    usage: int  # What an input's shader reads, or what an output's never writes.

    def __str__(self) -> str:
        place = "-" if self.register == ALL_BITS else self.register
        return f"{self.semantic} {place}." + "".join("xyzw"[bit] for bit in range(4) if self.mask >> bit & 1)


def signature_rows(part: bytes) -> list[Row]:
    count, start = words(part, 0, 2)
    records = [words(part, start + 32 * number, 7) for number in range(count)]
    return [
        Row(f"{string_at(part, name)}{index}", stream, system_value, register, masks & 15, masks >> 8 & 15)
        for stream, name, index, system_value, _, register, masks in records
    ]


@dataclass
class PipelineState:
    facts: bytes
    bindings: list[str]  # Such as "t0..3 space1".
    masks: list[int]  # The outputs that depend on the view, if it is used, and then on each input.


def pipeline_state(part: bytes) -> PipelineState:
    at = 4 + words(part, 0, 1)[0]
    facts, (count, size) = part[4:at], words(part, at, 2)
    bindings = [
        f"{' sbtttuuuu'[kind]}{first}..{'' if last == ALL_BITS else last} space{space}"
        for kind, space, first, last in (words(part, at + 8 + size * number, 4) for number in range(count))
    ]
    at += 8 + size * count if count else 4
    at += 4 + words(part, at, 1)[0]
    at += 4 + 4 * words(part, at, 1)[0]
    if element_count := sum(facts[28:31]):
        at += 4 + element_count * words(part, at, 1)[0]
    return PipelineState(facts, bindings, words(part, at))


@dataclass
class RuntimeData:
    strings: bytes
    lists: list[int]
    blobs: bytes
    resources: list[list[int]]
    functions: list[list[int]]
    subobjects: list[list[int]]

    def list_at(self, at: int) -> list[int]:
        return [] if at == ALL_BITS else self.lists[at + 1 :][: self.lists[at]]


def runtime_data(part: bytes) -> RuntimeData:
    sections = {}
    for start in words(part, 8, words(part, 4, 1)[0]):
        kind, size = words(part, start, 2)
        sections[kind] = part[start + 8 :][:size]

    def table(kind: int) -> list[list[int]]:
        count, stride = words(sections.get(kind, bytes(8)), 0, 2)
        return [words(sections[kind], 8 + stride * row, stride // 4) for row in range(count)]

    return RuntimeData(sections[1], words(sections.get(2, b"")), sections.get(5, b""), table(3), table(4), table(6))
