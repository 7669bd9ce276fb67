"""The last steps on a function's instructions, once it is known which of them are used."""

from __future__ import annotations

from collections import Counter

from nirkit import as_float, pattern_of
from nirkit.plugins.spirv.vocabulary import words
from nirkit.plugins.spirv.writer.assembly import Op, used_by
from nirkit.plugins.spirv.writer.emitter import Emitter
from nirkit.plugins.spirv.writer.float_flags import RELAXED
from nirkit.plugins.spirv.writer.narrow import without_narrow_moves

_MOVES = words("OpCompositeExtract OpCompositeInsert OpCompositeConstruct OpVectorShuffle OpTranspose OpSelect OpPhi")


def finished(e: Emitter) -> list[Op]:
    used = used_by(op for op in e.code if not op.is_pure)
    _share_loads([op for op in e.code if op in used], used)
    used = used_by(op for op in e.code if not op.is_pure)
    code = without_narrow_moves(e, [op for op in e.code if op in used])
    for op in code:
        if op.name in _MOVES and op.shape.bits in (0, 32) and _moves_only_relaxed(op):
            op.decorate(RELAXED.name)
    if "DescriptorHeapEXT" in e.assembly.capabilities and e.assembly.lacks("ShaderNonUniform"):
        for op in code:  # which goes without saying in a heap
            op.decorations = [given for given in op.decorations if given.name != "NonUniform"]
    return code


def _share_loads(code: list[Op], used: set[Op]) -> None:
    """A part is taken out of a whole that is loaded anyway, and so are most columns of a matrix."""
    loads = [(op, op.part_of) for op in code if op.name == "OpLoad" and op.part_of]
    counts = Counter(whole for _, (whole, _) in loads)
    for load, (whole, index) in loads:
        assert whole.type
        if whole in used or (whole.type.name == "OpTypeMatrix" and counts[whole] > 2):
            load.name, load.operands = "OpCompositeExtract", [whole, index]


def _moves_only_relaxed(op: Op) -> bool:
    """NIR's moves have no precision. A driver would widen a value again for one that did not say it."""
    moved = [value for value in op.values if value.type and value.shape.kind != "bool" and value is not op]
    is_struct = op.type is not None and op.type.innermost.name == "OpTypeStruct"
    computed = [value for value in moved if not _fits_a_half(value)]
    return bool(computed) and not is_struct and all(value.has(RELAXED.name) for value in computed)


def _fits_a_half(op: Op) -> bool:
    numbers = [as_float(bits, 32) for bits in op.constant or ()]
    is_exact = all(as_float(pattern_of(number, 16), 16) == number for number in numbers)
    return bool(numbers) and op.shape[:2] == ("float", 32) and is_exact
