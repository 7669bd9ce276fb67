"""What an atomic operation leaves in memory."""

from __future__ import annotations

from collections.abc import Callable

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.numbers import as_float
from nirkit.core.ops.evaluate import scalar_function
from nirkit.semantics.interp.values import Trap, Undefined

_OWN: dict[str, Callable[..., int]] = {
    "xchg": lambda old, new: new,
    "cmpxchg": lambda old, expected, new: new if old == expected else old,
    "inc_wrap": lambda old, limit: 0 if old >= limit else old + 1,
    "dec_wrap": lambda old, limit: limit if old == 0 or old > limit else old - 1,
}


def operand_count(instr: IntrinsicCall) -> int:
    """How many of the last sources are values, where the others say where."""
    return 2 if "swap" in instr.opcode else 1


def atomic_update(instr: IntrinsicCall) -> Callable[..., int]:
    """A function from the old value and the operands to the new value."""
    name, bits = str(instr.indices.get("atomic_op", "cmpxchg" if "swap" in instr.opcode else "iadd")), instr.bits
    function = _OWN.get(name)
    if name == "fcmpxchg":
        function = lambda old, expected, new: new if as_float(old, bits) == as_float(expected, bits) else old  # noqa: E731
    elif op := instr.function.shader.operations.alu.get(name):
        function = scalar_function(op, bits)

    def update(*operands: int) -> int:
        if function is None:
            raise Trap(f"the atomic operation '{name}' is unknown")
        result = function(*operands)
        return Undefined(result) if Undefined in map(type, operands) else result

    return update
