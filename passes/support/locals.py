"""Locals that are only loaded and stored."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from nirkit import Deref, Function, IntrinsicCall, Variable, confined_variables, is_ordered
from nirkit.passes.support.components import is_plain_access


class LocalAccess(NamedTuple):
    instr: IntrinsicCall
    deref: Deref


class PlainLocal(NamedTuple):
    variable: Variable
    loads: list[LocalAccess]
    stores: list[LocalAccess]


def plain_locals(func: Function) -> Iterator[PlainLocal]:
    """The locals that nothing but plain loads and stores can reach."""
    confined = func.analysis(confined_variables) if func.locals else {}
    for variable in func.locals:
        derefs = confined.get(variable, [])
        found = [LocalAccess(use.user, d) for d in derefs for use in d.uses if isinstance(use.user, IntrinsicCall)]
        if found and all(is_plain_access(instr) and not is_ordered(instr) for instr, _ in found):
            loads = [access for access in found if access.instr.components]
            yield PlainLocal(variable, loads, [access for access in found if not access.instr.components])


def writes_whole_value(store: LocalAccess) -> bool:
    """Whether a store fills a scalar or vector, and not just components of one."""
    instr, deref = store
    value = instr.moved
    is_whole = instr.write_mask == (1 << value.components) - 1 and not (deref.parent and deref.parent.type.is_value)
    return is_whole and (value.bits, value.components) == (deref.type.bits, deref.type.components)
