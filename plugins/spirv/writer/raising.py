"""Writing what the reader expanded as SPIR-V's own operation again, wherever no pass has taken it apart.

The reader marks each instruction with the operation that it is part of. The mark says only what to look for: it is
the formula itself that must match.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nirkit import Alu, AluFlag, Builder, Const, Instr, Shader, as_float, pattern_of
from nirkit.plugins.spirv.reader.formulas import FORMULAS, unit_step
from nirkit.plugins.spirv.reader.values import Operand, channels_of
from nirkit.plugins.spirv.writer.assembly import Op, Shape
from nirkit.plugins.spirv.writer.composites import matrix_of
from nirkit.plugins.spirv.writer.emitter import Emitter, Scalar, traced
from nirkit.plugins.spirv.writer.kinds import INTEGER
from nirkit.plugins.spirv.writer.matching import Match, term_of
from nirkit.plugins.spirv.writer.products import PRODUCTS, product

_FLOAT_SIZES = (32, 16, 64)


class _Pattern(NamedTuple):
    operands: list[Instr]
    results: list[Scalar | int]  # column by column


class _Found(NamedTuple):
    operands: list[list[Scalar]]
    picks: list[int]  # which of the formula's results the instruction's components are
    flags: frozenset[str]


def raised(e: Emitter, alu: Alu) -> Op | None:
    for name in alu.origins:
        made = None
        if name in PRODUCTS and alu.opcode == "ffma_weak":
            made = product(e, alu, name)
        elif name in FORMULAS and (found := _find(alu, name)):
            made = _write(e, alu, name, found)
        if made:
            return made
    return None


@cache
def _pattern(build: Callable[..., Operand | list[Operand]], letters: str, bits: int, width: int) -> _Pattern:
    b = Builder(Shader().add_function("formula"))
    letters = letters.replace("m", "v" * width)
    operands: list[Instr] = [b.undefined(32 if at == "i" else bits, width if at == "v" else 1) for at in letters]
    result = build(b, *operands)
    vectors = result if isinstance(result, list) else [result]
    return _Pattern(operands, [term_of(part.value, part.channels[0]) for each in vectors for part in channels_of(each)])


def _patterns(alu: Alu, name: str) -> Iterator[_Pattern]:
    formula = FORMULAS[name]
    widths = {"e": (1,), "m": (4, 3, 2)}.get(formula.operands[0], (3, 4, 2, 1) if formula.kind else (4, 3, 2))
    if name == "Cross":
        widths = (3,)
    for bits in _FLOAT_SIZES if alu.bits == 1 and formula.kind else (alu.bits,):
        if bits in _FLOAT_SIZES or formula.kind != "float":
            yield from (_pattern(formula.build, formula.operands, bits, width) for width in widths)


def _find(alu: Alu, name: str) -> _Found | None:
    for pattern in _patterns(alu, name):
        found = _match(alu, pattern, is_each=FORMULAS[name].operands[0] == "e")
        if found and _is_defined(alu, name, found):
            return found
    if name == "SmoothStep" and (found := _match(alu, _pattern(unit_step, "e", alu.bits, 1), is_each=True)):
        edges: list[Scalar] = [(Const(alu.bits, (pattern_of(edge, alu.bits),)), 0) for edge in (0.0, 1.0)]
        return found._replace(operands=[*([edge] * alu.components for edge in edges), *found.operands])
    return None


def _match(alu: Alu, pattern: _Pattern, *, is_each: bool) -> _Found | None:
    first = pattern.results[0]
    if isinstance(first, int) or first[0].opcode != alu.opcode:
        return None
    # A formula for each component is matched anew for each. Any other has one set of operands for them all.
    matches = [Match(alu) for _ in range(alu.components if is_each else 1)]
    picks = []
    for channel in range(alu.components):
        match = matches[channel if is_each else 0]
        fitting = (at for at, result in enumerate(pattern.results) if match.matches(result, (alu, channel)))
        if (pick := next(fitting, None)) is None:
            return None
        picks.append(channel if is_each else pick)
    operands: list[list[Scalar]] = []
    for operand in pattern.operands:
        scalars = [match.scalar((operand, at)) for match in matches for at in range(operand.components)]
        if None in scalars:
            return None
        operands.append([scalar for scalar in scalars if scalar])
    return _Found(operands, picks, _flags(alu, matches[0]))


def _flags(alu: Alu, match: Match) -> frozenset[str]:
    """The last step may work on bits, and then has no floating-point flags of its own."""
    if alu.op.on_floats:
        return alu.flags
    steps = (found[0] for pattern in reversed(match.bound) if pattern[0].sources and (found := match.scalar(pattern)))
    return next((step.flags for step in steps if isinstance(step, Alu) and step.op.on_floats), alu.flags)


def _is_defined(alu: Alu, name: str, found: _Found) -> bool:
    """SPIR-V leaves these undefined for limits that are out of order, as a rule may have made them."""
    if AluFlag.NO_REWRITE in alu.flags:
        return True
    if name.endswith("Clamp"):
        steps = (traced(use.value, use.channels[0])[0] for use in alu.sources)
        return any(isinstance(step, Alu) and name in step.origins and step.opcode.endswith("max") for step in steps)
    if name == "SmoothStep":
        for low, high in zip(*(map(_number, edge) for edge in found.operands[:2])):
            is_unsure = low == 0 and high is None  # the rules may have turned the signs of a bare quotient
            if is_unsure or (low is not None and high is not None and low >= high):
                return False
    return True


def _number(scalar: Scalar) -> float | None:
    value, channel = scalar
    return as_float(value.constant[channel], value.bits) if value.constant else None


def _write(e: Emitter, alu: Alu, name: str, found: _Found) -> Op:
    formula = FORMULAS[name]
    kind = formula.kind or e.kinds.of(alu)
    if kind in ("int", "uint"):
        kind = e.shape(alu, INTEGER).kind
    letters = formula.operands.ljust(len(found.operands), "m")
    operands = [e.gather(scalars, INTEGER if at == "i" else kind) for at, scalars in zip(letters, found.operands)]
    e.float_decorations = e.float_flags.decorations(alu, found.flags, is_on_floats=kind == "float")
    first = operands[0].shape
    if name == "MatrixInverse":
        return _inverse(e, matrix_of(e, operands), found.picks)
    if name == "Determinant":
        return e.pick(e.glsl(name, first.scalar, matrix_of(e, operands)), found.picks)
    if name == "ModfStruct":
        pair = e.types.plain("OpTypeStruct", *[e.types.numeric(first)] * 2)
        return e.pure("OpCompositeExtract", first, e.glsl(name, pair, *operands), 0)
    shape = first.scalar if name in ("Length", "Distance", "OpVectorExtractDynamic") else first
    if alu.bits == 1:
        shape = Shape("bool", 1, shape.components)
    if name.startswith("Op"):
        made = e.emit(name, shape, *operands, is_pure=True)
        made.decorations += e.float_decorations
        return e.pick(made, found.picks)
    return e.pick(e.glsl(name, shape, *operands), found.picks)


def _inverse(e: Emitter, matrix: Op, picks: Sequence[int]) -> Op:
    assert matrix.type
    inverse, size = e.glsl("MatrixInverse", matrix.type, matrix), matrix.type.length
    columns = [e.pure("OpCompositeExtract", matrix.type.part(), inverse, pick // size) for pick in picks]
    if len(set(columns)) == 1:
        return e.pick(columns[0], [pick % size for pick in picks])
    parts = [e.pick(column, [pick % size]) for column, pick in zip(columns, picks)]
    return e.pure("OpCompositeConstruct", parts[0].shape._replace(components=len(parts)), *parts)
