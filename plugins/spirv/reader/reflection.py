"""Non-semantic instructions outside functions, such as clspv's, as text for the header.

A line has the set, the instruction's number and its operands: `string=TEXT`, `uint=4`, `entry=NAME` for an entry
point's function, and `line=2` for the result of an earlier line. Text is quoted as in a URL.
"""

from __future__ import annotations

from urllib.parse import quote

from nirkit.plugins.spirv.reader.module import EntryPoint
from nirkit.plugins.spirv.reader.translator import Context


def reflection_of(context: Context, entry: EntryPoint) -> list[str]:
    """The module's reflection instructions as text, without those about other entry points."""
    module = context.module
    if not module.reflection:
        return []
    spelt = {id: f"string={quote(text, safe='')}" for id, text in module.lines.strings.items()}
    for id, (_, type, _) in context.definitions.items():
        if id in module.lines.numbers and (type.base, type.bits) == ("uint", 32):
            spelt[id] = f"uint={module.lines.numbers[id]}"
    spelt[entry.function] = f"entry={quote(entry.name, safe='')}"
    foreign = {other.function for other in module.entry_points} - {entry.function}
    lines: list[str] = []
    for instruction in module.reflection:
        set_id, number, *operands = instruction.operands
        name = module.instruction_sets[set_id]
        if foreign.intersection(operands):
            foreign.add(instruction.result)
        elif all(id in spelt for id in operands):
            spelt[instruction.result] = f"line={len(lines)}"
            lines.append(" ".join([quote(name, safe=""), str(number), *(spelt[id] for id in operands)]))
        else:
            context.unkept.add(name)
    return lines
