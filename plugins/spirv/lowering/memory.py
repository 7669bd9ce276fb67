"""Bringing back variables and derefs where a driver has lowered them away."""

from __future__ import annotations

from nirkit import (
    CONTROL_FLOW,
    Builder,
    Function,
    Instr,
    IntrinsicCall,
    Location,
    Mode,
    Shader,
    Slot,
    Variable,
    array_type,
    shader_pass,
    vector_type,
)
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.lowering.offsets import Views, is_by_offset
from nirkit.plugins.spirv.specialization import build_spec_value
from nirkit.plugins.spirv.writer.assembly import Unwritable
from nirkit.plugins.spirv.writer.header import workgroup_size

# Those whose intrinsic gives just what the built-in holds, in any stage.
_SYSTEM_VALUES = vocabulary.words("""
    local_invocation_id local_invocation_index workgroup_id num_workgroups global_invocation_id subgroup_size
    subgroup_invocation subgroup_id num_subgroups subgroup_eq_mask subgroup_ge_mask subgroup_gt_mask subgroup_le_mask
    subgroup_lt_mask""")
# A built-in has its base added already.
_BASES = ("load_base_workgroup_id", "load_base_global_invocation_id")


def _system_value(call: IntrinsicCall) -> str:
    """The name of the one that this loads, if SPIR-V cannot load it so."""
    variable = call.deref.variable if call.opcode == "load_deref" and call.deref else None
    if variable and variable.mode == Mode.SYSTEM and variable.slot and variable.slot.name.endswith("GROUP_SIZE"):
        return "workgroup_size" if variable.slot.name in ("WORKGROUP_SIZE", "LOCAL_GROUP_SIZE") else ""
    name = call.opcode.removeprefix("load_").removesuffix("_zero_base")
    return name if name in _SYSTEM_VALUES or name == "workgroup_size" or call.opcode in _BASES else ""


def is_done(function: Function) -> bool:
    calls = function.instructions_of(IntrinsicCall)
    return not any(call.opcode == "decl_reg" or is_by_offset(call) or _system_value(call) for call in calls)


@shader_pass("spirv-memory", preserves=CONTROL_FLOW)
def spirv_memory(shader: Shader) -> None:
    """Reach registers, system values and whatever has byte offsets through variables, as SPIR-V does.

        %v = @load_ssbo (%buffer, %offset)    =>    %v = @load_deref (&((Words *)%buffer)->data[%offset / 4])

    A buffer gets a variable for each size that it is accessed in, all at its one binding.
    """
    views = Views(shader)
    for function in shader.defined_functions():
        for call in function.instructions_of(IntrinsicCall):
            try:
                if call.opcode == "decl_reg":
                    _register(call)
                elif name := _system_value(call):
                    call.replace_with(_built_in(Builder(before=call), call, name))
                elif is_by_offset(call):
                    views.replace(call)
            except Unwritable as cause:
                raise cause.error(shader, call) from None
    views.finish()


def _register(declaration: IntrinsicCall) -> None:
    element = vector_type("uint", declaration.number("bit_size", 32), declaration.number("num_components", 1))
    type = array_type(element, declaration.number("num_array_elems") or 1)
    variable = declaration.function.add_local("register", type)
    for access in [use.user for use in declaration.uses]:
        if not isinstance(access, IntrinsicCall) or not access.source_for("register"):
            raise Unwritable("the register is used as a value")
        if any(access.number(modifier) for modifier in ("legacy_fabs", "legacy_fneg", "legacy_fsat")):
            raise Unwritable("an access to the register has a modifier")
        b, offset, base = Builder(before=access), access.source_for("offset"), access.number("base")
        deref = b.deref_array(variable, base if offset is None else b.iadd(offset, base))
        access.replace_with(b.load(deref) if access.components else b.store(deref, access.moved, access.write_mask))
    declaration.remove()


def _built_in(b: Builder, call: IntrinsicCall, name: str) -> Instr:
    shader = call.function.shader
    if call.opcode in _BASES:
        return b.const(*[0] * call.components, bits=call.bits)
    if name == "workgroup_size" and (extents := shader.spec_workgroup_size):
        return b.resize(b.vec(*(build_spec_value(b, extent) for extent in extents[: call.components])), call.bits)
    if name == "workgroup_size":
        return b.const(*workgroup_size(shader)[: call.components], bits=call.bits)
    slot = Slot.named(f"SYSTEM_VALUE_{name.upper()}")
    components = 4 if name.endswith("mask") else 3 if call.op.result and call.op.result.components == 3 else 1
    variable = next((variable for variable in shader.variables if variable.slot == slot), None)
    variable = variable or shader.add_variable(
        Variable(name, vector_type("uint", 32, components), Mode.SYSTEM, location=Location(slot))
    )
    value = b.load(variable)
    if name.endswith("mask") and call.bits == 64:
        return b.vec(*(b.pack_64_2x32(value.swizzled([2 * at, 2 * at + 1])) for at in range(call.components)))
    return b.resize(value.swizzled(range(call.components)), call.bits)
