"""Specialization constants that are still open. Each is an input, the same for the whole pipeline."""

from __future__ import annotations

from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import type_named
from nirkit.core.values.specialization import SpecValue
from nirkit.semantics.kernel.ops import Op
from nirkit.semantics.lowering.builder import KernelBuilder
from nirkit.semantics.lowering.meaning import meaning


def names_of_constant(shader: Shader, spec_id: int) -> list[str]:
    """The names by which a case may set it: by its id, and as the source called it."""
    names = [f"specialization constant {spec_id}"]
    if (declared := shader.spec_constants.get(spec_id)) and declared.name:
        names.append(declared.name)
    return names


def _constant(k: KernelBuilder, spec_id: int, default: int, bits: int) -> Op:
    k.declare(f"the default of specialization constant {spec_id}", default)
    for axis, extent in enumerate(k.shader.spec_workgroup_size or ()):
        if extent.spec_id == spec_id:
            return k.resize(k.input("workgroup_size", axis), bits)
    name, *other_names = names_of_constant(k.shader, spec_id)
    declared = k.shader.spec_constants.get(spec_id)
    base = type_named(declared.type).base if declared else None
    return k.input(name, 0, bits, base="bool" if bits == 1 else base, default=default, other_names=tuple(other_names))


@meaning("load_spec_constant")
def specialization_constant(k: KernelBuilder, *, spec_id: int, spec_default: int = 0) -> Op:
    return _constant(k, spec_id, spec_default, k.instr.bits)


def computed(k: KernelBuilder, value: SpecValue) -> Op:
    """A number that depends on constants, such as an array's length."""
    if value.opcode:
        return k.alu(value.opcode, *(computed(k, operand) for operand in value.operands))
    if value.spec_id is None:
        return k.const(value.number, value.bits)
    return _constant(k, value.spec_id, value.number, value.bits)
