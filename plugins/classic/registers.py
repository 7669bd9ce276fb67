"""Reading and writing classic registers.

A function's own register becomes a `@decl_reg`. A global one becomes a variable, since functions share it.
"""

from __future__ import annotations

from typing import NamedTuple

from nirkit import Deref, Instr, IntrinsicCall, Operations, Swizzled, Variable, array_type, vector_type
from nirkit.core.ir.instr import Swizzle
from nirkit.plugins.classic import syntax as classic
from nirkit.plugins.classic.emitter import Emitter


class RegisterElement(NamedTuple):
    """One element of a register."""

    register: classic.Register
    storage: Instr | Variable
    base: int
    indirect: Instr | None

    def spilled(self, channel: int) -> tuple[RegisterElement, int]:
        """In a packed register, channels past the last run on into the next element."""
        elements, channel = divmod(channel, self.register.components)
        return self._replace(base=self.base + elements), channel


def declare_local(register: classic.Register, operations: Operations) -> IntrinsicCall:
    indices = {
        "num_components": register.components,
        "num_array_elems": register.length,
        "bit_size": register.bits,
        "divergent": int(register.divergent is not False),
    }
    declaration = IntrinsicCall(operations.intrinsics["decl_reg"], 32, 1, (), indices)
    declaration.name, declaration.divergent = register.name, False
    return declaration


def declare_global(register: classic.Register) -> Variable:
    type = vector_type("uint", register.bits, register.components)
    return Variable(register.name, array_type(type, register.length) if register.length else type, "shader_temp")


def load(emit: Emitter, place: RegisterElement) -> Instr:
    register, storage, base, indirect = place
    size = (register.bits, register.components)
    if isinstance(storage, Variable):
        value = emit.intrinsic("load_deref", [_pointer(emit, place, storage)], size)
    elif indirect:
        value = emit.intrinsic("load_reg_indirect", [storage, indirect], size, base=base)
    else:
        value = emit.intrinsic("load_reg", [storage], size, base=base)
    value.divergent |= register.divergent is not False
    return value


def load_channels(emit: Emitter, place: RegisterElement, channels: Swizzle) -> Swizzled:
    if not place.register.packed or max(channels) < place.register.components:
        return Swizzled(load(emit, place), channels)
    parts = [Swizzled(load(emit, element), (channel,)) for element, channel in map(place.spilled, channels)]
    if len(parts) == 1:
        return parts[0]
    return Swizzled(emit.alu(f"vec{len(parts)}", place.register.bits, len(parts), parts), tuple(range(len(parts))))


def store(emit: Emitter, place: RegisterElement, value: Instr, mask: Swizzle) -> None:
    """Write each channel in the mask from the same channel of the value."""
    register, storage, base, indirect = place
    if register.packed and value.components > register.components:
        for channel in mask:
            element, within = place.spilled(channel)
            store(emit, element, emit.value(Swizzled(value, (channel,) * register.components)), (within,))
        return
    bits = sum(1 << channel for channel in mask)
    if isinstance(storage, Variable):
        emit.intrinsic("store_deref", [_pointer(emit, place, storage), value], write_mask=bits)
    elif indirect:
        emit.intrinsic("store_reg_indirect", [value, storage, indirect], base=base, write_mask=bits)
    else:
        emit.intrinsic("store_reg", [value, storage], base=base, write_mask=bits)


def _pointer(emit: Emitter, place: RegisterElement, variable: Variable) -> Deref:
    root = emit.variable(variable)
    return emit.element(root, place.base, place.indirect) if place.register.length else root
