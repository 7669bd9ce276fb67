"""What only the application's tools read: decorations that were handed on, and non-semantic instructions."""

from __future__ import annotations

from urllib.parse import unquote

from nirkit.plugins.spirv.envelope import envelope_of
from nirkit.plugins.spirv.writer.assembly import Op, Unwritable, blaming
from nirkit.plugins.spirv.writer.emitter import Emitter


def add_reflection(e: Emitter, function: Op) -> None:
    _link_counters(e)
    made: list[Op] = []
    for line in envelope_of(e.shader).reflection:
        try:
            made.append(_instruction(e, line, function, made))
        except (ValueError, LookupError):
            raise Unwritable(f"the header's spirv_reflection[{len(made)}] is no instruction") from None


def _link_counters(e: Emitter) -> None:
    declared = e.variables.declared
    by_place = {f"{variable.descriptor_set}.{variable.binding}": op for variable, op in declared.items()}
    for variable, op in declared.items():
        if place := dict(variable.decorations).get("CounterBuffer"):
            with blaming(variable):
                if place not in by_place:
                    raise Unwritable(f"its CounterBuffer at {place} is gone")
                op.decorate("CounterBuffer", by_place[place])


def _instruction(e: Emitter, line: str, function: Op, earlier: list[Op]) -> Op:
    """From a line as `reader/reflection.py` spells it. One that entry points share is written once."""
    name, number, *words = line.split()
    operands: list[Op] = []
    for kind, _, text in (word.partition("=") for word in words):
        match kind:
            case "string":
                operands.append(e.assembly.string(unquote(text)))
            case "uint":
                operands.append(e.types.uint(int(text)))
            case "line":
                operands.append(earlier[int(text)])
            case "entry":
                operands.append(function)
            case _:
                raise ValueError(kind)
    made = Op("OpExtInst", e.types.plain("OpTypeVoid"), [e.assembly.imported(unquote(name)), int(number), *operands])
    for other in e.assembly.trailer:
        if other.operands == made.operands and other not in earlier:
            return other
    e.assembly.trailer.append(made)
    return made
