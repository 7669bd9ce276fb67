"""Changes of form that nirkit cannot see through. After one, a difference between two runs is no proof of a fault."""

from __future__ import annotations

from collections.abc import Iterator

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Call, Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.variable import NULL
from nirkit.core.ops.texture import TEX_SOURCES
from nirkit.core.values.slots import IoFlag
from nirkit.core.values.words import Access, Mode, Ordering
from nirkit.semantics.interface.accesses import is_barrier
from nirkit.semantics.interface.places import Interface
from nirkit.semantics.interface.system_values import (
    FIXED_BY_DRIVERS,
    inputs_behind,
    name_of_intrinsic,
    name_of_variable,
)
from nirkit.semantics.interp.program import is_understood
from nirkit.semantics.interp.system_values import is_computed
from nirkit.semantics.interp.textures import lookup_kind

_UNPLACED = frozenset({Mode.UNIFORM, Mode.CONSTANT})  # their variables have no offsets that a dump shows


def _system_value(instr: Instr) -> str | None:
    if isinstance(instr, Deref) and instr.variable and instr.variable.mode == Mode.SYSTEM:
        return name_of_variable(instr.variable)
    return name_of_intrinsic(instr)[0] if isinstance(instr, IntrinsicCall) and instr.op.system_value else None


def _made_up(instr: Instr, interface: Interface) -> Iterator[str]:
    """The things in an instruction for which a run makes up values."""
    if name := _system_value(instr):
        inputs = inputs_behind(interface.resolve(name)[0])
        yield from (f"the system value {inner}" for inner in inputs if not is_computed(inner))
    elif isinstance(instr, Tex):
        if instr.op.components != "size":
            yield f"a texture lookup of the kind '{lookup_kind(instr)}'"
        sources = map(TEX_SOURCES.get, instr.kinds)
        yield from (f"the texture source '{k}'" for k, s in zip(instr.kinds, sources) if not s or s.resource)
        yield from ["a texture by number"] * (not instr.resource_sources())
    elif isinstance(instr, IntrinsicCall):
        shape = instr.access_shape
        if shape and shape.mode in _UNPLACED:
            yield f"@{instr.opcode}"
        elif shape and shape.addressing == "slots" and not instr.source_for("resource") and not instr.io_semantics:
            yield "a slot by the driver's number"
        elif not is_understood(instr):
            yield f"@{instr.opcode}"
    elif isinstance(instr, Alu) and not instr.op.fold:
        yield f"'{instr.opcode}'"
    elif isinstance(instr, Call) and not (instr.callee and instr.callee.has_body):
        yield "a call of a function without a body"


def _instructions(shader: Shader) -> list[Instr]:
    return [instr for function in shader.functions for instr in function.body.instructions()]


def _unplaced_reads(instructions: list[Instr]) -> int:
    derefs = (instr.deref for instr in instructions if isinstance(instr, IntrinsicCall) and instr.is_load)
    return sum(bool(deref and deref.type.is_value and not _UNPLACED.isdisjoint(deref.modes)) for deref in derefs)


def _buffer_reads(instructions: list[Instr]) -> int:
    return sum(
        bool(instr.access_shape and instr.access_shape.mode in (Mode.UBO, Mode.PUSH_CONST)) for instr in instructions
    )


def _hidden_initializers(shader: Shader) -> int:
    variables = [*shader.variables, *(local for function in shader.functions for local in function.locals)]
    structs = [variable.type.innermost for variable in variables if variable.initial not in (None, NULL)]
    return sum(type.kind == "struct" and not type.members and type.name not in shader.structs for type in structs)


def _calls(instructions: list[Instr]) -> list[IntrinsicCall]:
    return [instr for instr in instructions if isinstance(instr, IntrinsicCall)]


def _lengths_without_stride(instructions: list[Instr]) -> int:
    """Only an access at a computed index lets a stride be inferred."""
    steps = [instr for instr in instructions if isinstance(instr, Deref) and instr.index]
    indexed = {(step.parent.member, step.parent.type) for step in steps if step.parent and step.constant_index is None}
    arrays = [call.sources[0].value for call in _calls(instructions) if call.opcode == "deref_buffer_array_length"]
    return sum(isinstance(a, Deref) and not a.type.stride and (a.member, a.type) not in indexed for a in arrays)


def _has_second_source(shader: Shader, instructions: list[Instr]) -> bool:
    stores = (call.io_semantics for call in _calls(instructions))
    is_lowered = any(semantics and IoFlag.DUAL_SOURCE in semantics.flags for semantics in stores)
    return is_lowered or any(variable.blend_index for variable in shader.variables)


def _made_up_booleans(instructions: list[Instr]) -> set[str]:
    return {call.opcode for call in _calls(instructions) if call.bits == 1 and not is_understood(call)}


def _volatile_accesses(instructions: list[Instr]) -> int:
    return sum(Access.VOLATILE in call.access for call in _calls(instructions))


def _trades_barriers_for_coherence(one: list[Instr], other: list[Instr]) -> bool:
    """Vulkan's memory model can be spelt either way."""
    marks = {Ordering.MAKE_AVAILABLE, Ordering.MAKE_VISIBLE}
    barriers, coherent = [], []
    for calls in map(_calls, (one, other)):
        barriers.append(sum(is_barrier(call) and bool(marks & call.words("memory_semantics")) for call in calls))
        coherent.append(sum(Access.COHERENT in call.access for call in calls))
    return barriers[0] > barriers[1] and coherent[0] < coherent[1]


def gap_between(before: Shader, after: Shader, interface: Interface) -> str:
    """Empty if there is none."""
    ours, theirs = _instructions(before), _instructions(after)
    old, new = ({thing: None for instr in side for thing in _made_up(instr, interface)} for side in (ours, theirs))
    if added := next((thing for thing in new if thing not in old), None):
        return f"the result has {added}, which the original lacks and nirkit cannot relate to it"
    for name in sorted(FIXED_BY_DRIVERS & (set(map(_system_value, ours)) - set(map(_system_value, theirs)))):
        return f"the system value {name} is no longer read, and a driver may know it from the pipeline"
    if _unplaced_reads(theirs) < _unplaced_reads(ours) and _buffer_reads(theirs) > _buffer_reads(ours):
        return "uniforms have moved into a buffer, at offsets that the dump does not show"
    if _hidden_initializers(before) != _hidden_initializers(after):
        return "the dump does not show which member each part of a struct's initializer is for"
    if _lengths_without_stride(theirs) < _lengths_without_stride(ours):
        return "an array's length is now computed with a stride that the dump does not show"
    if _has_second_source(before, ours) != _has_second_source(after, theirs):
        return "a dump does not show which output variable is the second source of blending"
    for opcode in sorted((_made_up_booleans(ours) - _made_up_booleans(theirs)) & {i.opcode for i in theirs}):
        return f"@{opcode} now gives a wider Boolean, and nirkit has no meaning for it"
    is_volatile = any(Access.VOLATILE in variable.access for variable in before.variables)
    if is_volatile and _volatile_accesses(theirs) > _volatile_accesses(ours):
        return "a variable's `volatile` has moved to its accesses"
    if _trades_barriers_for_coherence(ours, theirs) or _trades_barriers_for_coherence(theirs, ours):
        return "one makes memory available and visible with barriers, and the other with `coherent`"
    return ""
