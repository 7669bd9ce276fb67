"""A type for each value, so that few need a bitcast.

Values that only hand bits on to each other form a group, and whatever makes or reads one of them votes for a kind.
Most of SPIR-V's integer arithmetic takes either sign, so it votes only for being an integer.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from nirkit import Alu, Const, Deref, Function, Instr, IntrinsicCall, Phi, ScalarType, Tex, Undef, type_named
from nirkit.plugins.spirv.vocabulary import SMALL_FLOATS, words
from nirkit.plugins.spirv.writer.assembly import Assembly, Shape
from nirkit.plugins.spirv.writer.types import shape_of

INTEGER = "integer"  # of either sign
ANY = ""

UNSIGNED_ONLY = words("udiv umod umul_high uadd_carry usub_borrow")
SHUFFLES = words("""
    read_first_invocation read_invocation shuffle shuffle_xor shuffle_up shuffle_down rotate quad_broadcast
    quad_swap_horizontal quad_swap_vertical quad_swap_diagonal""")
BITCASTS = words("""
    pack_32_4x8 unpack_32_4x8 pack_32_2x16 unpack_32_2x16 pack_64_2x32 unpack_64_2x32 pack_64_4x16 unpack_64_4x16""")
WIDENED_FLOATS = {f"{stem}2f": stem for _, stem in SMALL_FLOATS.values()}
NARROWED_FLOATS = {f"f2{stem}{suffix}": stem for _, stem in SMALL_FLOATS.values() for suffix in ("", "_sat")}


def _handed_on(instr: Instr) -> list[Instr]:
    """The sources whose bits become the result's."""
    if isinstance(instr, Phi) or instr.is_move:
        return [use.value for use in instr.sources]
    if instr.opcode == "bcsel":
        return [use.value for use in instr.sources[1:]]
    return [instr.sources[0].value] if instr.opcode in SHUFFLES else []


def _loosely(base: str | None) -> str:
    return INTEGER if base in ("int", "uint") else base or ANY


def _alu_votes(alu: Alu) -> Iterator[tuple[Instr, str]]:
    if alu.opcode in BITCASTS:
        return
    is_unsigned = alu.opcode in UNSIGNED_ONLY
    gives_unsigned = is_unsigned or (alu.op.output.base == "uint" and alu.opcode[1:3] == "2u")
    yield alu, NARROWED_FLOATS.get(alu.opcode) or ("uint" if gives_unsigned else _loosely(alu.op.output.base))
    for expected, use in zip(alu.op.inputs, alu.sources):
        yield use.value, WIDENED_FLOATS.get(alu.opcode) or ("uint" if is_unsigned else _loosely(expected.base))


def _intrinsic_votes(call: IntrinsicCall) -> Iterator[tuple[Instr, str]]:
    if call.deref and call.deref.type.is_value and call.access_shape:
        kind = shape_of(call.deref.type).kind
    elif isinstance(type := call.index("dest_type") or call.index("src_type"), ScalarType):
        kind = type.base or ANY
    elif operation := call.index("atomic_op") or call.index("reduction_op"):
        kind = "float" if operation.startswith("f") else INTEGER
    elif call.opcode == "load_spec_constant":
        declared = call.function.shader.spec_constants.get(call.number("spec_id"))
        kind = shape_of(type_named(declared.type)).kind if declared else ANY
    else:
        kind = "float" if call.op.derivative else ANY
    yield call, kind or _loosely(call.op.result and call.op.result.type)
    for source, use in zip(call.op.sources, call.sources):
        is_data = source.role in ("value", "expected") or source.name == "value"
        yield use.value, kind if is_data else INTEGER if source.role else _loosely(source.type)


def _votes(instr: Instr) -> Iterator[tuple[Instr, str]]:
    if isinstance(instr, Alu):
        yield from _alu_votes(instr)
    elif isinstance(instr, IntrinsicCall):
        yield from _intrinsic_votes(instr)
    elif isinstance(instr, Tex):
        yield instr, instr.result_type.base or ANY
        yield from ((use.value, _loosely(instr.source_type(kind))) for kind, use in zip(instr.kinds, instr.sources))
    elif isinstance(instr, Deref) and instr.index:
        yield instr.index, INTEGER


def _elected(votes: Counter[str]) -> str:
    integers = votes[INTEGER] + votes["int"] + votes["uint"]
    others = {kind: count for kind, count in votes.items() if kind not in (ANY, INTEGER, "int", "uint", "bool")}
    if others and max(others.values()) >= integers:
        return max(others, key=others.__getitem__)
    return "int" if votes["int"] > votes["uint"] else "uint"


class Kinds:
    def __init__(self, assembly: Assembly, function: Function) -> None:
        self._assembly = assembly
        self._leaders: dict[Instr, Instr] = {}
        others = []
        for instr in function.instructions():
            sources = _handed_on(instr)
            others += [] if sources else [instr]
            for source in sources:
                if not isinstance(source, Const | Undef):  # which are made anew in whatever kind is wanted
                    self._leaders[self._leader(source)] = self._leader(instr)
        votes: defaultdict[Instr, Counter[str]] = defaultdict(Counter)
        for instr in others:
            for value, kind in _votes(instr):
                votes[self._leader(value)][kind] += 1
        self._kinds = {leader: _elected(given) for leader, given in votes.items()}
        self._integers = {leader for leader, given in votes.items() if given.keys() & {INTEGER, "int", "uint"}}

    def _leader(self, value: Instr) -> Instr:
        while (above := self._leaders.get(value, value)) is not value:
            self._leaders[value] = value = self._leaders.get(above, above)
        return value

    def of(self, value: Instr) -> str:
        if value.bits == 1:
            return "bool"
        kind = self._kinds.get(self._leader(value), "uint")
        if kind in ("int", "uint") and value.bits != 32 and not self._assembly.avoids_int64:
            # Bits that are only moved take a type that the input could compute with.
            lacks = self._assembly.lacks_arithmetic
            if self._leader(value) not in self._integers and lacks(Shape(kind, value.bits)) and value.bits > 8:
                return kind if lacks(Shape("float", value.bits)) else "float"
        return kind
