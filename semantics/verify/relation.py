"""How two shaders meet the same outside, where their texts do not say it alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import Variable
from nirkit.core.values.words import TEMPORARY_MODES, Mode
from nirkit.semantics.interface.places import BUFFER_MODES, GLOBAL, SLOT_MODES, Interface, plain_name, resource_name
from nirkit.semantics.interface.system_values import (
    declared_subgroup_size,
    declared_workgroup_size,
    is_unidentified,
    name_of_variable,
)
from nirkit.semantics.interface.uniformity import divergent_picks, has_marks, unmarked_picks
from nirkit.semantics.symbolic.terms import Unsupported
from nirkit.semantics.verify.declarations import changed_declaration

_LAID_OUT = BUFFER_MODES | SLOT_MODES | {Mode.PUSH_CONST, Mode.GLOBAL, Mode.TASK_PAYLOAD}


@dataclass
class Relation:
    interface: Interface
    dispatch: dict[str, Any] = field(default_factory=dict)  # the keys of a case that both must be given
    notes: list[str] = field(default_factory=list)
    gap: str = ""  # why a difference may be no fault
    is_provable: bool = True  # False if something changed that terms do not show


class _Usage:
    """How a shader reaches the outside."""

    def __init__(self, shader: Shader) -> None:
        self.variables: dict[Variable, None] = {}
        self.members: list[Deref] = []
        self.casts: list[Deref] = []
        self.through_derefs: Counter[str] = Counter()  # accesses, by mode
        self.lowered: Counter[str] = Counter()
        self.index_shapes: set[str] = set()  # of what picks the buffer of a lowered access
        for instr in (instr for function in shader.functions for instr in function.body.instructions()):
            if isinstance(instr, Deref):
                if instr.variable:
                    self.variables[instr.variable] = None
                elif instr.kind in ("struct", "cast"):
                    (self.members if instr.kind == "struct" else self.casts).append(instr)
            elif isinstance(instr, IntrinsicCall) and (shape := instr.op.access_shape):
                if shape.mode:
                    self.lowered[shape.mode] += 1
                    self.index_shapes |= {use.value.shape} if (use := instr.source_for("resource")) else set()
                elif deref := instr.deref:
                    self.through_derefs.update(deref.modes)

    def hides_layout(self, mode: str) -> bool:
        if mode not in SLOT_MODES:
            return bool(self.through_derefs[mode])
        return any(v.mode == mode and (not v.slot or v.type.innermost.kind == "struct") for v in self.variables)


def relate(before: Shader, after: Shader) -> Relation:
    ours, theirs = _Usage(before), _Usage(after)
    layouts = dict(_declared_layouts(after, theirs)) | dict(_declared_layouts(before, ours))
    aliases = _renamed(before, ours, after, theirs)
    relation = Relation(Interface(layouts, aliases, _structs([*ours.members, *theirs.members])))
    _relate_system_values(before, after, relation)
    if _needs_inference(ours, theirs) or _needs_inference(theirs, ours):
        _infer(before, after, relation)
    _relate_headers(before, after, relation)
    if changed := changed_declaration(before, ours.variables, after, theirs.variables):
        relation.is_provable = False
        relation.notes.append(f"{changed} is not the same, which no run shows")
    if has_marks(before):
        _relate_marks(before, after, relation)
    return relation


def _structs(members: list[Deref]) -> dict[str, list[tuple[str, Type]]]:
    """The members that either shader names, for a copy of a whole struct."""
    found: dict[str, dict[str, Type]] = {}
    for deref in members:
        if deref.parent:
            found.setdefault(deref.parent.type.plain_name, {}).setdefault(deref.member, deref.type)
    return {name: list(of.items()) for name, of in found.items()}


def _declared_layouts(shader: Shader, usage: _Usage) -> Iterator[tuple[str, int]]:
    """What a shader from SPIR-V knows, for the sake of a dump that it is compared with."""
    interface = Interface()
    for variable in shader.variables:
        if variable.type.innermost.members and (root := interface.root_of(variable, shader)):
            yield from root.shape.declared_measures()
    for type in dict.fromkeys(cast.type for cast in usage.casts if {Mode.GLOBAL, Mode.CONSTANT} & set(cast.modes)):
        yield from interface.shape_at(GLOBAL, type).declared_measures()


def _resources(shader: Shader, usage: _Usage) -> dict[str, Variable]:
    """The variables that the outside knows by name."""
    others = _LAID_OUT | TEMPORARY_MODES | {Mode.SYSTEM}
    return {resource_name(variable, shader): variable for variable in usage.variables if variable.mode not in others}


def _renamed(before: Shader, ours: _Usage, after: Shader, theirs: _Usage) -> dict[str, tuple[str, int]]:
    """A variable whose name has gone is the one with a new name that has its type and binding."""
    old, new = _resources(before, ours), _resources(after, theirs)
    gone = {name: variable for name, variable in old.items() if name not in new}
    kept = {resource_name(variable, after) for variable in after.variables} if gone else set()
    declared = {resource_name(variable, before) for variable in before.variables} if gone else set()
    aliases = {}
    for name, variable in new.items():
        for other in (other for other in gone if other not in kept and name not in declared):
            if (gone[other].type.plain_name, gone[other].binding) == (variable.type.plain_name, variable.binding):
                aliases[name] = (other, 0)
                del gone[other]
                break
    return aliases


def _relate_system_values(before: Shader, after: Shader, relation: Relation) -> None:
    """An older dump does not say which system value a variable is. The other side's of that name and type may."""
    for shader, other in ((before, after), (after, before)):
        twins = [variable for variable in other.variables if variable.mode == Mode.SYSTEM]
        unidentified = list(filter(is_unidentified, shader.variables))
        for variable in unidentified:
            name = name_of_variable(variable)
            found = [twin for twin in twins if (plain_name(twin), twin.type) == (plain_name(variable), variable.type)]
            if len(found) != 1 or [name_of_variable(each) for each in unidentified].count(name) > 1:
                relation.gap = f"the dump does not say which system value '{variable.name}' is"
                relation.is_provable &= not found
            elif not is_unidentified(found[0]):
                relation.interface.aliases = {**relation.interface.aliases, name: (name_of_variable(found[0]), 0)}
                relation.notes.append(f"'{variable.name}' was taken for the same system value on both sides")


def _needs_inference(high: _Usage, low: _Usage) -> bool:
    if high.index_shapes and low.index_shapes - high.index_shapes:
        return True
    for mode in filter(high.hides_layout, _LAID_OUT):
        if low.lowered[mode] > high.lowered[mode] and low.through_derefs[mode] < high.through_derefs[mode]:
            return True
        places = [{(v.slot, v.type.plain_name) for v in side.variables if v.mode == mode} for side in (high, low)]
        if mode in SLOT_MODES and places[0] - places[1] and places[1] - places[0]:
            return True
    return False


def _infer(before: Shader, after: Shader, relation: Relation) -> None:
    from nirkit.semantics.symbolic.survey import touches  # only a step that lowers derefs needs these
    from nirkit.semantics.verify.inference import infer

    known = relation.interface
    try:
        inferred = infer(touches(before, known), touches(after, known))
    except (Unsupported, RecursionError) as obstacle:
        relation.gap = f"no layout could be inferred, since {obstacle}"
        return
    relation.interface = Interface(
        {**known.layouts, **inferred.layouts}, {**known.aliases, **inferred.aliases}, known.structs
    )
    relation.notes += ["the layout was inferred"] * bool(inferred.layouts)
    relation.notes += ["which buffer is which was inferred"] * bool(inferred.aliases)
    if not inferred.is_sure:
        relation.gap = "the dump shows no layout, and the accesses do not pair well enough to infer one"


def _relate_headers(before: Shader, after: Shader, relation: Relation) -> None:
    old, new = declared_workgroup_size(before), declared_workgroup_size(after)
    if old != new:
        relation.is_provable = False
        relation.dispatch["workgroup_size"] = [ours or theirs or 1 for ours, theirs in zip(old, new)]
        if all(old) and all(new):
            relation.gap = relation.gap or "their workgroups have other sizes"
    if size := declared_subgroup_size(after) or declared_subgroup_size(before):
        relation.dispatch["subgroup_size"] = size


def _relate_marks(before: Shader, after: Shader, relation: Relation) -> None:
    relation.is_provable &= unmarked_picks(after) <= unmarked_picks(before)
    picks = list(divergent_picks(before))
    marked = {pick.resource for pick in picks} - {pick.resource for pick in picks if not pick.is_marked}
    relation.interface.non_uniform = frozenset(marked)
