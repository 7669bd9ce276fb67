"""Which of one shader's variables is which of the other's, where a step has renamed, placed or merged them."""

from __future__ import annotations

from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import Variable
from nirkit.core.values.words import TEMPORARY_MODES, Mode, Stage
from nirkit.semantics.lowering.interface import (
    plain_name,
    resource_name,
)
from nirkit.semantics.lowering.layout import slot_offset
from nirkit.semantics.lowering.pointers import BUFFER_MODES, SLOT_MODES, declared_layouts, hides_slot, slot_root
from nirkit.semantics.lowering.system_values import is_unidentified, name_of_variable

LAID_OUT = BUFFER_MODES | SLOT_MODES | {Mode.PUSH_CONST, Mode.GLOBAL, Mode.TASK_PAYLOAD}


class Usage:
    """How a shader reaches the outside."""

    def __init__(self, shader: Shader) -> None:
        self.variables: dict[Variable, None] = {}
        self.casts: list[Deref] = []
        self.takes_structs = self.interpolates = self.hides_dims = False
        for function in shader.defined_functions():
            for deref in function.instructions_of(Deref):
                if deref.variable:
                    self.variables[deref.variable] = None
                if deref.kind == "cast":
                    self.casts.append(deref)
                if deref.type.innermost.kind == "struct":
                    self.takes_structs |= any(isinstance(use.user, IntrinsicCall) for use in deref.uses)
            self.interpolates |= any(function.instructions("load_interpolated_input"))
            self.hides_dims |= any(lookup.dim is None for lookup in function.instructions_of(Tex))
        self.takes_structs |= any(v.initial is not None and v.mode == Mode.SHADER_OUT for v in shader.variables)
        self.member_arrays = frozenset(plain_name(each) for each in self.variables if _is_member_array(each, shader))
        self.layouts = dict(declared_layouts(shader, self.casts))


def forgets_inputs(before: Shader, usage: Usage, after: Shader) -> bool:
    """Whether inputs that are already lowered lose their variables, which alone said how they are interpolated."""
    old, new = (sum(each.mode == Mode.SHADER_IN for each in shader.variables) for shader in (before, after))
    is_lowered = not any(each.mode == Mode.SHADER_IN for each in usage.variables)
    return before.stage == Stage.FRAGMENT and is_lowered and new < old


def _is_member_array(variable: Variable, shader: Shader) -> bool:
    """OpenGL prints an array of structs in a nameless block as an array of blocks. The header counts the blocks."""
    type, blocks = variable.type, shader.fields.get(f"num_{variable.mode}s")
    if variable.mode not in BUFFER_MODES or type.kind != "array" or type.innermost.members:
        return False
    return isinstance(blocks, int) and not 0 < type.length <= blocks


def _is_merged(old: Variable, new: Variable) -> bool:
    """Mesa puts the cull distances after the clip distances."""
    return str(old.slot).endswith("CULL_DIST0") and "CLIP_DIST" in str(new.slot)


def located_varyings(ours: Usage, theirs: Usage) -> dict[str, int]:
    """OpenGL gives inputs and outputs their slots between two dumps, and a module tells those that a dump hides."""
    old, new = (
        {slot_root(each): each for each in usage.variables if each.mode in SLOT_MODES} for usage in (ours, theirs)
    )
    placed = []
    for name in old.keys() & new.keys():
        if not old[name].slot or _tells_slot(new[name], old[name]) or _is_merged(old[name], new[name]):
            placed.append(new[name])
        elif _tells_slot(old[name], new[name]):
            placed.append(old[name])
    return {slot_root(each): slot_offset(each.slot, each.component) for each in placed if each.slot}


def _tells_slot(block: Variable, in_dump: Variable) -> bool:
    is_placed = block.slot and block.slot.number and block.type.innermost.members
    return bool(is_placed and plain_name(block)) and hides_slot(in_dump)


def struct_members(before: Shader, after: Shader) -> dict[str, dict[str, Type]]:
    """The members that either shader names, for a copy of a whole struct."""
    found: dict[str, dict[str, Type]] = {}
    for shader in (before, after):
        for type, members in shader.struct_members().items():
            found[type.plain_name] = found.get(type.plain_name, {}) | members
    return found


def _resources(shader: Shader, usage: Usage) -> dict[str, Variable]:
    """The variables that the outside knows by name."""
    others = LAID_OUT | TEMPORARY_MODES | {Mode.SYSTEM}
    return {resource_name(variable, shader): variable for variable in usage.variables if variable.mode not in others}


def renamed_resources(before: Shader, ours: Usage, after: Shader, theirs: Usage) -> dict[str, tuple[str, int]]:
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


def paired_system_values(before: Shader, after: Shader) -> tuple[dict[str, tuple[str, int]], list[str], str]:
    """An older dump does not say which system value a variable is. The other side's of that name and type may."""
    aliases, guesses, gap = {}, list[str](), ""
    for shader, other in ((before, after), (after, before)):
        twins = [variable for variable in other.variables if variable.mode == Mode.SYSTEM]
        unidentified = list(filter(is_unidentified, shader.variables))
        for variable in unidentified:
            name = name_of_variable(variable)
            found = [twin for twin in twins if (plain_name(twin), twin.type) == (plain_name(variable), variable.type)]
            if len(found) != 1 or [name_of_variable(each) for each in unidentified].count(name) > 1:
                gap = f"the dump does not say which system value '{variable.name}' is"
                if found and not guesses:
                    guesses.append("the nameless system values are the same")
            elif not is_unidentified(found[0]):
                aliases[name] = (name_of_variable(found[0]), 0)
                guesses.append(f"'{variable.name}' is the same system value on both sides")
    return aliases, guesses, gap
