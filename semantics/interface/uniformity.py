"""Accesses to a resource whose index may differ between invocations, and whether they are marked `non-uniform`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.texture import TEX_SOURCES
from nirkit.core.values.words import Access, Mode
from nirkit.semantics.interface.descriptors import SET_SHIFT, binding_name
from nirkit.semantics.interface.places import BUFFER_MODES, buffer_name, resource_name
from nirkit.semantics.interface.system_values import name_of_intrinsic, name_of_variable

_PER_INVOCATION = frozenset(
    {"local_invocation_id", "local_invocation_index", "global_invocation_id", "global_invocation_index"}
    | {"subgroup_invocation", "vertex_id", "instance_id", "instance_index", "frag_coord", "ray_launch_id"}
)


class Pick(NamedTuple):
    """An instruction that picks one of several resources."""

    instr: Instr
    resource: str
    is_marked: bool


def has_marks(shader: Shader) -> bool:
    instructions = (instr for function in shader.functions for instr in function.body.instructions())
    suspects = (instr for instr in instructions if isinstance(instr, Tex) or _is_marked(instr))
    return any(is_marked for instr in suspects for _, is_marked in _resources(instr))


def _is_marked(instr: Instr) -> bool:
    return isinstance(instr, IntrinsicCall) and Access.NON_UNIFORM in instr.access


def unmarked_picks(shader: Shader) -> int:
    """How many accesses lack the mark, of those that compute which resource they use."""
    instructions = (instr for function in shader.functions for instr in function.body.instructions())
    unmarked = (value for instr in instructions for value, is_marked in _resources(instr) if not is_marked)
    return sum(any(not index.constant for index in _origin(value, shader)[1]) for value in unmarked)


def divergent_picks(shader: Shader) -> Iterator[Pick]:
    """Only those whose index surely comes from something that each invocation has for itself."""
    instructions = [instr for function in shader.functions for instr in function.body.instructions()]
    stored: defaultdict[Variable | None, list[Instr]] = defaultdict(list)
    for instr in instructions:
        if isinstance(instr, IntrinsicCall) and instr.deref and instr.moved is not instr:
            stored[instr.deref.root_variable].append(instr.moved)
    stored.pop(None, None)
    for instr in instructions:
        for value, is_marked in _resources(instr):
            resource, indices = _origin(value, shader)
            if _diverges(indices, stored):
                yield Pick(instr, resource, is_marked)


def _resources(instr: Instr) -> Iterator[tuple[Instr, bool]]:
    if isinstance(instr, Tex):
        marks = {"texture": instr.settings.texture_non_uniform, "sampler": instr.settings.sampler_non_uniform}
        for kind, use in zip(map(TEX_SOURCES.get, instr.kinds), instr.sources):
            if kind and kind.resource:
                yield use.value, marks[kind.resource]
    elif isinstance(instr, IntrinsicCall) and any(index.name == "access" for index in instr.op.indices):
        picker = instr.source_for("resource") or instr.source_for("deref")
        if picker and instr.access_shape:
            yield picker.value, _is_marked(instr)


def _origin(value: Instr, shader: Shader) -> tuple[str, list[Instr]]:
    """The name of the array of resources that a value picks from, and the values that pick."""
    if isinstance(value, Deref):
        root, *steps = value.path()
        if root.variable is None:
            return _origin(root.sources[0].value, shader) if BUFFER_MODES.issuperset(root.modes) else ("", [])
        if root.variable.mode in BUFFER_MODES:
            return buffer_name(root.variable), [step.index for step in steps[:1] if step.index]
        is_opaque = root.type.innermost.kind == "opaque"
        return resource_name(root.variable, shader), [step.index for step in steps if step.index and is_opaque]
    inner = value
    while inner.sources and (inner.is_move if isinstance(inner, Alu) else _is_descriptor(inner)):
        if isinstance(inner, IntrinsicCall) and "binding" in inner.typed_indices:
            name = binding_name((inner.number("desc_set") << SET_SHIFT) + inner.number("binding"))
            return name, [inner.sources[0].value]
        inner = inner.sources[0].value
    return "a handle", [value]


def _is_descriptor(instr: Instr) -> bool:
    return isinstance(instr, IntrinsicCall) and instr.op.descriptor


def _diverges(values: list[Instr], stored: dict[Variable | None, list[Instr]]) -> bool:
    pending, seen = list(values), set(values)
    while pending:
        instr = pending.pop()
        variable = instr.variable if isinstance(instr, Deref) else None
        if variable and variable.mode == Mode.SYSTEM and name_of_variable(variable) in _PER_INVOCATION:
            return True
        if variable and variable.mode == Mode.SHADER_IN:
            return True
        if isinstance(instr, IntrinsicCall):
            shape = instr.access_shape
            if shape and (shape.kind == "atomic" or shape.mode == Mode.SHADER_IN):
                return True
            if instr.op.system_value and name_of_intrinsic(instr)[0] in _PER_INVOCATION:
                return True
            if instr.op.convergent:  # which may well make it uniform
                continue
        fresh = {*(use.value for use in instr.sources), *stored.get(variable, ())} - seen
        pending += fresh
        seen |= fresh
    return False
