"""What an ALU operation means, in Z3's terms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import z3

from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.float_controls import PLAIN, FloatControls
from nirkit.semantics.proofs import model
from nirkit.semantics.proofs.model import Expr as Expr
from nirkit.semantics.proofs.model import as_bits as as_bits
from nirkit.semantics.proofs.model import as_float as as_float


class AluTerms(NamedTuple):
    value: list[Expr]  # for each component
    undefined: list[Expr]  # for each component, the condition under which Mesa promises no result
    is_modelled: bool  # if not, some part is an unknown function: a proof still holds, but a model may be false


def alu_terms(
    op: AluOp,
    bits: int,
    sources: Sequence[Sequence[Expr]],
    components: int = 1,
    controls: FloatControls = PLAIN,
    *,
    opaque: bool = False,
) -> AluTerms:
    """As `evaluate`, on terms. An `opaque` opcode is any function at all, which spares the solver its circuit."""
    opaque = opaque or controls != PLAIN
    widths = (len(source) for kind, source in zip(op.inputs, sources) if not kind.components)
    value: list[Expr] = []
    undefined: list[Expr] = []
    for at in range(1 if op.output.components else next(widths, components)):
        parts = [source if kind.components else [source[at]] for kind, source in zip(op.inputs, sources)]
        result, condition = model.apply(op, bits, parts, opaque=opaque)
        value += result
        undefined += [z3.BoolVal(False) if condition is False else condition] * len(result)
    return AluTerms(value, undefined, not opaque and op.name in model.MODELS)
