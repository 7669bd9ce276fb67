"""From a finished assembly to bytes: what is unused goes, and the rest gets its numbers."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator

from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.writer.assembly import Assembly, Op, Operand, Unwritable, Words, word
from nirkit.plugins.spirv.writer.capabilities import requirements

_LONGEST_NAME = 1024
_ADDRESSES = word("StorageClass", "PhysicalStorageBuffer")


def _used(roots: Iterable[Op]) -> set[Op]:
    pending = list(roots)
    used = set(pending)
    while pending:
        op = pending.pop()
        for operand in (op.type, *op.operands):
            if isinstance(operand, Op) and operand not in used:
                used.add(operand)
                pending.append(operand)
    return used


def _names(ops: Iterable[Op]) -> Iterator[Op]:
    for op in ops:
        if op.label:
            yield Op("OpName", None, [op, op.label[:_LONGEST_NAME]])
        for position, name in enumerate(op.members):
            if name != f"field{position}":  # what an unnamed one is read as
                yield Op("OpMemberName", None, [op, position, name[:_LONGEST_NAME]])


def _decorations(ops: Iterable[Op]) -> Iterator[Op]:
    for op in ops:
        for name, operands, member in op.decorations:
            if member is None:
                yield Op("OpDecorate", None, [op, word("Decoration", name), *operands])
            else:
                yield Op("OpMemberDecorate", None, [op, member, word("Decoration", name), *operands])


def _instructions(assembly: Assembly) -> list[Op]:
    entry_points = [*assembly.entry_points, *assembly.execution_modes]
    body = [*assembly.declarations, *assembly.code]
    used = _used([*entry_points, *(op for op in body if not op.is_pure)])
    body = [op for op in body if op in used]
    has_addresses = any(op.name == "OpTypePointer" and op.operands[0] == _ADDRESSES for op in body)
    models: list[Operand] = [
        word("AddressingModel", "PhysicalStorageBuffer64" if has_addresses else "Logical"),
        word("MemoryModel", "Vulkan" if assembly.has_vulkan_memory_model else "GLSL450"),
    ]
    imports = [assembly.glsl] if assembly.glsl in used else []
    rest = [*imports, Op("OpMemoryModel", None, models), *entry_points, *_names(body), *_decorations(body), *body]
    capabilities, extensions = requirements(assembly, rest)
    return [
        *(Op("OpCapability", None, [word("Capability", name)]) for name in capabilities),
        *(Op("OpExtension", None, [name]) for name in extensions),
        *rest,
    ]


def _words(operand: Operand, ids: dict[Op, int]) -> Iterable[int]:
    if isinstance(operand, Op):
        return [ids[operand]]
    if isinstance(operand, Words):
        return [sum(enumerant.number for enumerant in operand.enumerants)]
    if isinstance(operand, str):
        text = operand.encode(errors="replace").replace(b"\0", b"_")
        count = len(text) // 4 + 1
        return struct.unpack(f"<{count}I", text.ljust(4 * count, b"\0"))
    if not 0 <= operand < 1 << 32:
        raise Unwritable(f"the number {operand} does not fit in a word")
    return [operand]


def encode(assembly: Assembly) -> bytes:
    instructions = _instructions(assembly)
    ids = {op: id for id, op in enumerate((op for op in instructions if grammar.opcode(op.name).has_result), 1)}
    major, minor = map(int, assembly.version.split("."))
    words = [grammar.MAGIC, major << 16 | minor << 8, 0, len(ids) + 1, 0]
    for op in instructions:
        operands = [*([op.type] if op.type else []), *([op] if op in ids else []), *op.operands]
        rest = [number for operand in operands for number in _words(operand, ids)]
        if len(rest) >= 0xFFFF:
            raise Unwritable(f"an {op.name} would have {len(rest) + 1} words, and the most is 65535")
        words += [len(rest) + 1 << 16 | grammar.opcode(op.name).number, *rest]
    return struct.pack(f"<{len(words)}I", *words)
