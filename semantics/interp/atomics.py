"""What an atomic operation leaves in memory."""

from __future__ import annotations

from collections.abc import Callable

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.numbers import as_float
from nirkit.core.ops.evaluate import scalar_function
from nirkit.core.values.words import AtomicOp
from nirkit.semantics.interp.values import Trap, Undefined

# Any other does what the opcode of its name does.
_OWN: dict[str, Callable[..., int]] = {
    AtomicOp.XCHG: lambda bits, old, new: new,
    AtomicOp.CMPXCHG: lambda bits, old, expected, new: new if old == expected else old,
    AtomicOp.FCMPXCHG: lambda bits, old, expected, new: new if as_float(old, bits) == as_float(expected, bits) else old,
    AtomicOp.INC_WRAP: lambda bits, old, limit: 0 if old >= limit else old + 1,
    AtomicOp.DEC_WRAP: lambda bits, old, limit: limit if old == 0 or old > limit else old - 1,
}


def atomic_operands(instr: IntrinsicCall) -> list[Instr]:
    return [use.value for use in (instr.source_for("expected"), instr.source_for("value")) if use]


def atomic_update(instr: IntrinsicCall) -> Callable[..., int]:
    """A function from the old value and the operands to the new value."""
    name = instr.typed_indices.get("atomic_op") or (AtomicOp.CMPXCHG if instr.source_for("expected") else AtomicOp.IADD)
    op = instr.function.shader.operations.alu.get(name) if name not in _OWN else None
    function = op and scalar_function(op, instr.bits)

    def update(*operands: int) -> int:
        if not function and name not in _OWN:
            raise Trap(f"the atomic operation '{name}' is unknown")
        result = function(*operands) if function else _OWN[name](instr.bits, *operands)
        return Undefined(result) if Undefined in map(type, operands) else result

    return update
