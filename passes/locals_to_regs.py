"""Replace local variables by registers."""

from __future__ import annotations

import math
from collections import defaultdict

from nirkit import (
    CONTROL_FLOW,
    Builder,
    Cursor,
    Deref,
    Function,
    Instr,
    IntrinsicCall,
    Use,
    Variable,
    function_pass,
    pointer_targets,
)
from nirkit.passes.lower_initializers import lower_local_initializers
from nirkit.passes.support.components import is_plain_access


@function_pass("locals-to-regs", preserves=CONTROL_FLOW)
def locals_to_regs(func: Function) -> None:
    """Replace locals by registers: an array becomes a register array, and each member of a struct gets its own.

        decl_var float[2][4] a             %r = @decl_reg (num_array_elems=8)
        @load_deref (&a[1][%i])      =>    @load_reg_indirect (%r, %i) (base=4)

    A local stays if it is copied whole (run `lower-var-copies` first), escapes, or has a vector indexed.
    """
    lower_local_initializers(func)
    derefs: defaultdict[Variable | None, list[Deref]] = defaultdict(list)
    for deref in func.instructions_of(Deref):
        derefs[deref.root_variable].append(deref)
    pointed_at = pointer_targets([*func.shader.variables, *func.locals])
    lowered = [local for local in func.locals if local not in pointed_at and all(map(_is_plain, derefs[local]))]
    for local in lowered:
        registers: dict[tuple[str, ...], IntrinsicCall] = {}
        for deref in derefs[local]:
            for access in [use.user for use in deref.uses if isinstance(use.user, IntrinsicCall)]:
                _lower_access(access, deref.path(), registers)
        for deref in derefs[local]:
            deref.remove()
    func.remove_locals(lowered)


def _is_plain(deref: Deref) -> bool:
    """Whether it names a whole scalar or vector within bounds, or leads to such, and is only loaded and stored."""
    if deref.kind == "array" and deref.parent:
        container = deref.parent.type
        if container.kind == "vector" or not 0 <= (deref.constant_index or 0) < container.length:
            return False
    return deref.kind in ("var", "array", "struct") and all(_is_plain_use(use, deref) for use in deref.uses)


def _is_plain_use(use: Use, deref: Deref) -> bool:
    user = use.user
    if isinstance(user, Deref):
        return user.kind != "cast" and use is user.sources[0]
    return isinstance(user, Instr) and is_plain_access(user) and use is user.sources[0] and deref.type.is_value


def _lower_access(access: IntrinsicCall, path: list[Deref], registers: dict[tuple[str, ...], IntrinsicCall]) -> None:
    steps = [(step, parent.type.length) for parent, step in zip(path, path[1:]) if step.kind == "array"]  # noqa: RUF007
    members = tuple(step.member for step in path if step.kind == "struct")
    # The value's size, not the type's: a driver may have lowered booleans to 32 bits.
    value = access.moved
    if members not in registers:
        registers[members] = Builder(at=Cursor.start_of(access.function.body)).intrinsic(
            "decl_reg",
            num_components=value.components,
            num_array_elems=math.prod(length for _, length in steps) if steps else 0,
            bit_size=value.bits,
            divergent=1,
        )
    build = Builder(before=access)
    base, stride = 0, 1
    offset: Instr | None = None
    for step, length in reversed(steps):
        if step.constant_index is not None:
            base += step.constant_index * stride
        elif index := step.index:
            term = build.resize(index, 32, signed=True)
            term = term if stride == 1 else build.alu("imul", term, stride)
            offset = build.alu("iadd", offset, term) if offset else term
        stride *= length
    suffix, place = ("_indirect", [registers[members], offset]) if offset else ("", [registers[members]])
    if access.components:
        access.replace_with(_resized(build, build.intrinsic(f"load_reg{suffix}", *place, base=base), access.bits))
    else:
        value = _resized(build, value, registers[members].number("bit_size"))
        build.intrinsic(f"store_reg{suffix}", value, *place, base=base, write_mask=access.write_mask)
        access.remove()


def _resized(build: Builder, value: Instr, bits: int) -> Instr:
    """Only booleans differ: those from an initializer have one bit, however wide the shader's own are."""
    return value if value.bits == bits else build.alu(f"b2b{bits}", value)
