"""Values have no type, but what defines and uses them implies one."""

from __future__ import annotations

from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Alu, Const, Phi, Undef
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.tex import Tex
from nirkit.core.ops.alu import BaseType
from nirkit.core.values.words import ScalarType

_LEAVES = (Const, Undef)


def _base_of(type: object) -> BaseType | None:
    return type.base if isinstance(type, ScalarType) else None


def _is_passed_on(use: Use) -> bool:
    """Whether the user hands these bits on without looking at them."""
    user = use.user
    if isinstance(user, Alu):
        return user.op.is_move or (user.op.is_boolean_select and use is not user.sources[0])
    return isinstance(user, Phi)


def type_read(use: Use) -> BaseType | None:
    """The type that a user takes its source to have."""
    user = use.user
    if not isinstance(user, (Alu, IntrinsicCall, Tex)):
        return None
    position = user.sources.index(use)
    if isinstance(user, Alu):
        return user.op.inputs[position].base if position < len(user.op.inputs) else None
    if isinstance(user, Tex):
        return user.source_type(user.kinds[position])
    if position >= len(user.op.sources):
        return None
    declared, shape = user.op.sources[position], user.op.access_shape
    if declared.role == "value" and shape and shape.kind == "store":
        if shape.addressing == "deref":
            return user.deref.type.base if user.deref else None
        if user.opcode == "store_output":  # the only other store whose type Mesa's printer goes by
            return _base_of(user.typed_indices.get("src_type"))
    return declared.type


def type_written(instr: Instr) -> BaseType | None:
    """The type that an instruction gives its result."""
    if isinstance(instr, Alu):
        op = instr.op
        return op.output.base if op.known and not (op.is_move or op.is_boolean_select) else None
    if isinstance(instr, Tex):
        return _base_of(instr.result_type)
    if not isinstance(instr, IntrinsicCall):
        return None
    shape = instr.op.access_shape
    if shape and shape[:2] == ("load", "deref") and (deref := instr.deref):
        return deref.type.base
    return _base_of(instr.typed_indices.get("dest_type"))


class ValueTypes:
    """The types that each value is treated as, by the rules that decide how Mesa prints a constant.

    Moves, selections and phis join values into groups that share their types. A constant or an undefined value
    takes the types of the groups that it feeds, but does not join them.
    """

    def __init__(self, function: Function) -> None:
        self._found: dict[Instr, set[BaseType]] = {}

    def of(self, value: Instr) -> set[BaseType]:
        if value in self._found:
            return self._found[value]
        types = self._found[value] = set()
        is_leaf = isinstance(value, _LEAVES)
        pending = [value]
        while pending:
            member = pending.pop()
            if written := type_written(member):
                types.add(written)
            linked = [u.value for u in member.sources if _is_passed_on(u) and not isinstance(u.value, _LEAVES)]
            for use in member.uses:
                if not _is_passed_on(use):
                    if read := type_read(use):
                        types.add(read)
                elif isinstance(use.user, Instr):
                    linked.append(use.user)
            for other in linked:
                if is_leaf:
                    types |= self.of(other)
                elif other not in self._found:
                    self._found[other] = types
                    pending.append(other)
        return types
