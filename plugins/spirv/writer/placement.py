"""The decorations of a variable or a member: its slot, its interpolation and its access."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from nirkit import Access, Interpolation, Member, Mode, Precision, Shader, Slot, SlotSpace, Stage, Variable
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.writer.assembly import Assembly, Decoration, Unwritable, word

_BUILT_INS: dict[str, dict[str, str]] = {
    SlotSpace.SYSTEM_VALUE: vocabulary.inverted(vocabulary.SYSTEM_VALUES),
    SlotSpace.VARYING: vocabulary.inverted(vocabulary.VARYINGS),
    SlotSpace.RESULT: vocabulary.inverted(vocabulary.FRAGMENT_RESULTS),
}
_BY_GLSL_NAME = {f"gl_{name.lower()}": slot for name, slot in vocabulary.SYSTEM_VALUES.items()}
_BY_GLSL_NAME["gl_subgroupinvocationid"] = "SUBGROUP_INVOCATION"
_FIRST_SLOTS = ("VERT_ATTRIB_GENERIC0", "FRAG_RESULT_DATA0", "VARYING_SLOT_VAR0")
_PRIMITIVE_INDICES = {
    "POINTS": "PrimitivePointIndicesEXT",
    "LINES": "PrimitiveLineIndicesEXT",
    "TRIANGLES": "PrimitiveTriangleIndicesEXT",
}


def of_any(owner: Variable | Member) -> Iterator[Decoration]:
    """Its precision, and what was handed on from the input. The rest of that is no plain decoration."""
    if owner.precision in (Precision.MEDIUM, Precision.LOW):
        yield Decoration("RelaxedPrecision")
    for name, text in owner.decorations:
        if name == "Location" and text.isdecimal():
            yield Decoration(name, (int(text),))
        elif name in ("UserSemantic", "UserTypeGOOGLE"):
            yield Decoration(name, (text,))
        elif name in vocabulary.HANDED_ON - {"CounterBuffer"}:
            yield Decoration(name)
        elif name not in ("CounterBuffer", "Depth"):
            raise Unwritable(f"the decoration {name} cannot be handed on")


def of_access(access: Collection[str], assembly: Assembly) -> Iterator[Decoration]:
    """Vulkan's memory model says of each access whether it is coherent or volatile."""
    per_access = (Access.COHERENT, Access.VOLATILE) if assembly.has_vulkan_memory_model else ()
    return (Decoration(name) for name, nir in vocabulary.ACCESS.items() if nir in access and nir not in per_access)


def _of_slot(slot: Slot, component: int, flags: Collection[str], shader: Shader) -> Iterator[Decoration]:
    if name := _BUILT_INS.get(slot.space, {}).get(slot.name):
        if slot.name == "PRIMITIVE_INDICES":
            name = _PRIMITIVE_INDICES.get(str(shader.fields.get("primitive_type")), name)
        yield Decoration("BuiltIn", (word("BuiltIn", name),))
        return
    # Locations go on past the slots that have names, and so into those of patches.
    firsts = [Slot.named(first) for first in _FIRST_SLOTS]
    if "patch" in flags:
        firsts.insert(0, Slot.named("VARYING_SLOT_PATCH0"))
    for first in firsts:
        if slot.space == first.space and slot.number is not None and slot.number >= (first.number or 0):
            yield Decoration("Location", (slot.number - (first.number or 0),))
            yield from [Decoration("Component", (component,))] if component else []
            return
    raise Unwritable(f"Vulkan has no {slot}")


def _of_qualifiers(flags: Collection[str], interpolation: str) -> Iterator[Decoration]:
    yield from (Decoration(name) for name, flag in vocabulary.VARIABLE_FLAGS.items() if flag in flags)
    yield from (Decoration(name) for name, mode in vocabulary.INTERPOLATION.items() if mode == interpolation)


def of_member(member: Member, shader: Shader) -> Iterator[Decoration]:
    """Of a block of inputs or outputs."""
    if member.location and member.location.slot:
        slot = member.location.slot.resolved(Stage.GEOMETRY, Mode.SHADER_IN)  # a member's is always a varying's
        yield from _of_slot(slot, member.location.component, member.flags, shader)
    yield from _of_qualifiers(member.flags, member.interpolation)
    if member.offset is not None and shader.fields.get("has_transform_feedback_varyings"):
        yield Decoration("Offset", (member.offset,))


def _slot_of(variable: Variable) -> Slot:
    """Older dumps tell a system value only by its name in GLSL."""
    if variable.slot:
        return variable.slot
    if variable.mode == Mode.SYSTEM and (name := _BY_GLSL_NAME.get(variable.name.lower())):
        return Slot.named(f"SYSTEM_VALUE_{name}")
    raise Unwritable(f"the dump does not say which slot or system value '{variable.name}' is")


def of_interface(variable: Variable, shader: Shader) -> Iterator[Decoration]:
    """Of an input, an output or a system value."""
    inner = variable.type.innermost
    members = inner.members or ()
    slot = _slot_of(variable).resolved(shader.stage, variable.mode)
    if not (members and slot.name == "POS"):  # which stands for none where the members have their own
        yield from _of_slot(slot, variable.component, variable.flags, shader)
    is_integer = variable.type.base in ("int", "uint")
    needs_flat = is_integer and (shader.stage, variable.mode) == (Stage.FRAGMENT, Mode.SYSTEM)
    flags = set(variable.flags)
    if members:
        flags -= set.intersection(*(set(member.flags) for member in members))
    yield from _of_qualifiers(flags, Interpolation.FLAT if needs_flat else variable.interpolation)
    numbers = {"Index": variable.blend_index, "Stream": variable.stream}
    numbers |= zip(("XfbBuffer", "XfbStride", "Offset"), variable.feedback or ())
    yield from (Decoration(name, (number,)) for name, number in numbers.items() if number is not None)
