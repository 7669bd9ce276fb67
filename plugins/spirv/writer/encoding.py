"""From a finished assembly to bytes: what is unused goes, and the rest gets its numbers."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable, Iterator

from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.writer.assembly import Assembly, Op, Operand, Unwritable, Words, used_by, word
from nirkit.plugins.spirv.writer.capabilities import requirements

_LONGEST_NAME = 1024
_POSITION = re.compile(r"(.*):(\d{1,9}):(\d{1,9})")
_ADDRESSES = word("StorageClass", "PhysicalStorageBuffer")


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
            first = operands[0] if operands else None
            form = "String" if isinstance(first, str) else "Id" if isinstance(first, Op) else ""
            if member is None:
                yield Op(f"OpDecorate{form}", None, [op, word("Decoration", name), *operands])
            else:
                instruction = "OpMemberDecorateIdEXT" if form == "Id" else f"OpMemberDecorate{form}"
                yield Op(instruction, None, [op, member, word("Decoration", name), *operands])


def _with_lines(assembly: Assembly, code: Iterable[Op]) -> Iterator[Op]:
    """A line holds until the next, or until its block ends. None may part a merge instruction from its branch."""
    current, previous = "", ""
    for op in code:
        if op.name == "OpLabel":
            current = ""
        elif op.position != current and not previous.endswith("Merge") and op.name != "OpFunctionEnd":
            current = op.position
            if place := _POSITION.fullmatch(current):
                yield Op("OpLine", None, [assembly.string(place[1]), int(place[2]), int(place[3])])
            else:
                yield Op("OpNoLine")
        previous = op.name
        yield op


def _memory_model(assembly: Assembly, body: Iterable[Op]) -> Op:
    addressing, memory = assembly.envelope.memory_model or ("Logical", "GLSL450")
    if any(op.name.endswith(("Pointer", "PointerKHR")) and op.operands[0] == _ADDRESSES for op in body):
        addressing = "PhysicalStorageBuffer64"
    if assembly.has_vulkan_memory_model:
        memory = "Vulkan"
    elif memory == "Vulkan":  # a pass has taken the field away
        memory = "GLSL450"
    return Op("OpMemoryModel", None, [word("AddressingModel", addressing), word("MemoryModel", memory)])


def instructions_of(assembly: Assembly) -> list[Op]:
    """The whole module, in order."""
    entry_points = [*assembly.entry_points, *assembly.execution_modes]
    roots = [op for op in (*assembly.declarations, *assembly.code) if not op.is_pure]
    used = used_by([*entry_points, *roots, *assembly.trailer])
    code = list(_with_lines(assembly, (op for op in assembly.code if op in used)))
    used |= {op.values[0] for op in code if op.name == "OpLine"}
    body = [*(op for op in assembly.declarations if op in used), *code, *assembly.trailer]
    rest = [*(op for op in assembly.imports.values() if op in used), _memory_model(assembly, body), *entry_points]
    rest += [op for op in assembly.strings.values() if op in used]
    if source := assembly.envelope.source:
        rest.append(Op("OpSource", None, [word("SourceLanguage", source[0]), int(source[1])]))
    rest += [*_names(body), *_decorations(body), *body]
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


def encode(instructions: list[Op], version: str) -> bytes:
    ids = {op: id for id, op in enumerate((op for op in instructions if grammar.opcode(op.name).has_result), 1)}
    major, minor = map(int, version.split("."))
    words = [grammar.MAGIC, major << 16 | minor << 8, 0, len(ids) + 1, 0]
    for op in instructions:
        operands = [*([op.type] if op.type else []), *([op] if op in ids else []), *op.operands]
        rest = [number for operand in operands for number in _words(operand, ids)]
        if len(rest) >= 0xFFFF:
            raise Unwritable(f"an {op.name} would have {len(rest) + 1} words, and the most is 65535")
        words += [len(rest) + 1 << 16 | grammar.opcode(op.name).number, *rest]
    return struct.pack(f"<{len(words)}I", *words)
