"""How two shaders meet the same outside, where their texts do not say it alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import Variable
from nirkit.core.values.words import TEMPORARY_MODES, Mode, Stage
from nirkit.semantics.kernel.ops import SIZE, Kernel, Op, sources_of
from nirkit.semantics.kernel.spaces import BUFFERS, UNIFORM_BUFFERS, Space, is_varying, slot_at
from nirkit.semantics.lowering.instructions import drivers_of
from nirkit.semantics.lowering.interface import (
    Interface,
    declared_subgroup_size,
    declared_workgroup_size,
    identity,
    open_axes,
    plain_name,
    resource_name,
)
from nirkit.semantics.lowering.layout import slot_offset
from nirkit.semantics.lowering.meaning import Driver
from nirkit.semantics.lowering.pointers import BUFFER_MODES, SLOT_MODES, declared_layouts, hides_slot, slot_root
from nirkit.semantics.lowering.system_values import is_unidentified, name_of_variable
from nirkit.semantics.lowering.translate import lower
from nirkit.semantics.symbolic.terms import Unsupported
from nirkit.semantics.verify.binding import bind, may_bind
from nirkit.semantics.verify.declarations import changed_declarations
from nirkit.semantics.verify.unrelated import unrelated_in

_LAID_OUT = BUFFER_MODES | SLOT_MODES | {Mode.PUSH_CONST, Mode.GLOBAL, Mode.TASK_PAYLOAD}
_KEPT = 12  # shaders, since the stages of one pipeline alternate while they are linked
_ANY_SUBGROUP = (32, 4, 8, 64, 16, 128)
_VAST = hex((1 << 31) - 16)


@dataclass(eq=False)
class Relation:
    before: Kernel
    after: Kernel
    interface: Interface
    guesses: list[str] = field(default_factory=list)  # what it takes to be so, as in "the layout is as inferred"
    gap: str = ""  # why a difference may be no fault
    obstacle: str = ""  # why they are sure to differ in a run, so that none is tried
    changed: list[str] = field(default_factory=list)  # what the two declare otherwise
    dispatch: dict[str, Any] = field(default_factory=dict)  # the keys of a case that both must be given
    values: dict[str, str] = field(default_factory=dict)  # and the inputs
    subgroup_sizes: list[tuple[int, ...]] = field(default_factory=list)  # it must be right at all of any one group
    tolerance: float = 0.0  # which the user allows floats
    merged: set[str] = field(default_factory=set)  # inputs that the result takes for others

    @property
    def unrelated(self) -> dict[Hashable, str]:
        return {key: name for key, name in unrelated_in(self.before, self.after).items() if key not in self.merged}


class _Usage:
    """How a shader reaches the outside."""

    def __init__(self, shader: Shader) -> None:
        self.variables: dict[Variable, None] = {}
        self.casts: list[Deref] = []
        self.takes_structs = self.interpolates = self.hides_dims = False
        for function in shader.defined_functions():
            for deref in function.instructions_of(Deref):
                self.variables.update({deref.variable: None} if deref.variable else {})
                self.casts += [deref] * (deref.kind == "cast")
                if deref.type.innermost.kind == "struct":
                    self.takes_structs |= any(isinstance(use.user, IntrinsicCall) for use in deref.uses)
            self.interpolates |= any(function.instructions("load_interpolated_input"))
            self.hides_dims |= any(lookup.dim is None for lookup in function.instructions_of(Tex))
        self.takes_structs |= any(v.initial is not None and v.mode == Mode.SHADER_OUT for v in shader.variables)
        self.member_arrays = frozenset(plain_name(each) for each in self.variables if _is_member_array(each, shader))
        self.layouts = dict(declared_layouts(shader, self.casts))


def _forgets_inputs(before: Shader, usage: _Usage, after: Shader) -> bool:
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


def _located(ours: _Usage, theirs: _Usage) -> dict[str, int]:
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


class Relater:
    def __init__(self) -> None:
        self._usage = lru_cache(_KEPT)(_Usage)
        self.module: Shader | None = None  # what the shaders of its stage were made from, so that its layouts hold
        self._kernels: dict[Shader, tuple[Interface, Kernel]] = {}

    def kernel(self, shader: Shader, interface: Interface) -> Kernel:
        known = self._kernels.pop(shader, None)
        self._kernels[shader] = known if known and known[0] == interface else (interface, lower(shader, interface))
        if len(self._kernels) > _KEPT:
            del self._kernels[next(iter(self._kernels))]
        return self._kernels[shader][1]

    def relate(self, before: Shader, after: Shader, driver_name: str = "", titles: tuple[str, ...] = ()) -> Relation:
        ours, theirs = self._usage(before), self._usage(after)
        driver = drivers_of(before.operations).get(driver_name) if driver_name else None
        conventions = [each for each in driver.conventions if each.applies(before, after, titles)] if driver else []
        sides = {"before": before, "after": after} if conventions else {}
        aliases, guesses, gap = _system_values(before, after)
        renamed = _renamed(before, ours, after, theirs)
        located = _located(ours, theirs)
        given = self._usage(self.module).layouts if self.module and self.module.stage == before.stage else {}
        guesses += ["each varying has the slot that the other shader gives its name"] * bool(located)
        interface = Interface(
            given | located | theirs.layouts | ours.layouts,
            aliases | renamed,
            _structs(before, after) if ours.takes_structs or theirs.takes_structs else {},
            driver_name,
            {identity(shader): [f"{side} {each.name}" for each in conventions] for side, shader in sides.items()},
            ours.interpolates or theirs.interpolates or _forgets_inputs(before, ours, after),
            ours.hides_dims or theirs.hides_dims,
            member_arrays=ours.member_arrays | theirs.member_arrays,
        )
        relation = Relation(self.kernel(before, interface), self.kernel(after, interface), interface, guesses, gap)
        relation.guesses += [f"'{new}' is '{old}'" for new, (old, _) in renamed.items()]
        relation.guesses += [each.name for each in conventions if each.before or each.after]
        relation.obstacle = next((each.name for each in conventions if not (each.before or each.after)), "")
        if _needs_inference(relation.before, relation.after):
            self._infer(relation)
        relation.guesses += sorted(relation.before.guesses | relation.after.guesses)
        relation.changed += changed_declarations(relation.before, relation.after)
        _relate_dispatch(relation, driver, titles[-1:])
        return relation

    def _infer(self, relation: Relation) -> None:
        from nirkit.semantics.symbolic.survey import survey  # only a step that lowers derefs needs these
        from nirkit.semantics.verify.inference import infer

        try:
            inferred = infer(survey(relation.before), survey(relation.after))
        except (Unsupported, RecursionError) as obstacle:
            relation.gap = f"no layout could be inferred, since {obstacle}"
            return
        if inferred.layouts:
            relation.interface = replace(relation.interface, layouts={**relation.interface.layouts, **inferred.layouts})
            relation.before, relation.after = (
                lower(each.shader, relation.interface) for each in (relation.before, relation.after)
            )
            relation.guesses.append("the layout is as inferred")
            relation.changed += [f"the layout, as no rule puts {key} there," for key in inferred.odd[:1]]
        if not inferred.is_sure:
            relation.gap = "the dump shows no layout, and the accesses do not pair well enough to infer one"


def with_inputs_bound(relation: Relation) -> Relation | None:
    """None if the result fetches nothing in a driver's own way."""
    if not may_bind(relation.before, relation.after):
        return None
    before = lower(relation.before.shader, relation.interface)  # the one that is kept must stay as it is
    names, merged, split = bind(before, relation.after)
    shown = list(dict.fromkeys(names))
    listed = ", ".join(shown[:3]) + (", ..." if len(shown) > 3 else "")
    guesses = [*relation.guesses, f"the driver supplies {listed} where the result takes it from"]
    gap = relation.gap or next((f"the result reaches the descriptor {name} in two ways" for name in split), "")
    return replace(relation, before=before, guesses=guesses if names else relation.guesses, gap=gap, merged=merged)


def without_dropped_varyings(relation: Relation, *, is_rasterized: bool) -> Relation:
    """The original less its stores to the varyings that the result never writes."""
    before, stage = lower(relation.before.shader, relation.interface), relation.before.shader.stage
    kept = {start_of(op) for op in relation.after.accesses if op.detail.space.mode == Mode.SHADER_OUT}
    kept |= {start_of(op) for op in before.by_kind["read"] if op.detail.space.mode == Mode.SHADER_OUT}
    for op in before.by_kind["write"]:
        start, space = start_of(op), op.detail.space
        if space.mode == Mode.SHADER_OUT and start not in kept and not is_needed(stage, space, start, is_rasterized):
            op.kind, op.args, op.detail = "block", (), (None, 0)
    before.forget_facts()
    return replace(relation, before=before)


def is_needed(stage: str, space: Space, offset: int, is_rasterized: bool) -> bool:
    """Whether the hardware has a use for an output, whatever the next stage reads. Only points have one for a size."""
    slot = slot_at(stage, space, offset)
    if not is_rasterized:
        return bool(slot and slot.name.startswith("TESS_LEVEL"))
    return not is_varying(stage, space, offset) and not (slot and slot.name == "PSIZ")


def start_of(access: Op) -> int:
    """Its offset, if every index were 0."""
    terms = sources_of([access.args[1]], lambda op: op.opcode != "iadd")
    return sum(op.constant or 0 for op in terms)


def _structs(before: Shader, after: Shader) -> dict[str, dict[str, Type]]:
    """The members that either shader names, for a copy of a whole struct."""
    found: dict[str, dict[str, Type]] = {}
    for shader in (before, after):
        for type, members in shader.struct_members().items():
            found[type.plain_name] = found.get(type.plain_name, {}) | members
    return found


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


def _system_values(before: Shader, after: Shader) -> tuple[dict[str, tuple[str, int]], list[str], str]:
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
                guesses += ["the nameless system values are the same"] * bool(found and not guesses)
            elif not is_unidentified(found[0]):
                aliases[name] = (name_of_variable(found[0]), 0)
                guesses.append(f"'{variable.name}' is the same system value on both sides")
    return aliases, guesses, gap


def _made_up(kernel: Kernel) -> Iterator[tuple[str, str]]:
    """Each access's mode with the keys of its made-up measures. One that is lowered has an empty key."""
    for op in kernel.accesses:
        access = op.detail
        if access.space.mode in _LAID_OUT and (access.layout is None or access.path.is_made_up):
            keys = [part.measure.key for part in access.layout[1] if part.measure.key] if access.layout else [""]
            yield from ((access.space.mode, key) for key in keys)


def _needs_inference(before: Kernel, after: Kernel) -> bool:
    ours, theirs = Counter(_made_up(before)), Counter(_made_up(after))
    if ours.keys() - theirs.keys() and not theirs.keys() - ours.keys() and len(before.accesses) == len(after.accesses):
        return True  # the types have come to show their strides
    for high, low in ((ours, theirs), (theirs, ours)):
        for mode in {mode for mode, key in high - low if key}:
            is_replaced = mode in SLOT_MODES and any(
                key and (mode, key) not in low for other, key in high if other == mode
            )
            if low[mode, ""] > high[mode, ""] or is_replaced:
                return True
    return False


def _asks_subgroup_size(kernel: Kernel) -> bool:
    askers = (op.instr for op in kernel.by_kind["input"] if op.detail.name == "subgroup_size")
    return any(instr and instr.opcode in ("load_subgroup_size", "load_deref") for instr in askers)


def _relate_dispatch(relation: Relation, driver: Driver | None, titles: tuple[str, ...]) -> None:
    before, after = relation.before, relation.after
    old, new = declared_workgroup_size(before.shader), declared_workgroup_size(after.shader)
    if old != new:
        relation.dispatch["workgroup_size"] = [ours or theirs or 1 for ours, theirs in zip(old, new)]
        if all(old) and all(new):
            relation.gap = relation.gap or "their workgroups have other sizes"
    elif axes := open_axes(before.shader):  # the default would hide a pass that counts on it
        relation.dispatch["workgroup_size"] = [2 * n if axis in axes else n for axis, n in enumerate(old)]
    reads = [Counter(op.detail.name for op in kernel.by_kind["input"]) for kernel in (before, after)]
    for name in (f"{SIZE}{space.name}" for space in (BUFFERS, UNIFORM_BUFFERS)):
        if reads[1][name] > reads[0][name]:  # it checks bounds, within which the original keeps
            relation.values[name] = _VAST
    size = declared_subgroup_size(after.shader) or declared_subgroup_size(before.shader)
    barriers = [Counter(op.detail.execution for op in kernel.by_kind["barrier"]) for kernel in (before, after)]
    if size:
        relation.subgroup_sizes = [(size,)]
    elif driver and driver.subgroup_sizes:
        relation.subgroup_sizes = [(size,) for size in driver.subgroup_sizes]
    elif _asks_subgroup_size(before) > _asks_subgroup_size(after) or any("lower_subgroups" in each for each in titles):
        relation.subgroup_sizes = [(size,) for size in _ANY_SUBGROUP]  # the pass was told which
    else:
        cluster = max((op.detail.size for kernel in (before, after) for op in kernel.by_kind["lanes"]), default=0)
        relation.subgroup_sizes = [(4, max(32, min(2 * cluster, 128)), 8) if barriers[0] == barriers[1] else (64,)]
