"""Working out the relation between two shaders, and lowering both by it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from nirkit.core.ir.shader import Shader
from nirkit.semantics.kernel.ops import SIZE, Kernel
from nirkit.semantics.kernel.spaces import BUFFERS, UNIFORM_BUFFERS
from nirkit.semantics.lowering.instructions import drivers_of
from nirkit.semantics.lowering.interface import (
    Interface,
    declared_subgroup_size,
    declared_workgroup_size,
    identity,
    open_axes,
)
from nirkit.semantics.lowering.meaning import Driver
from nirkit.semantics.lowering.pointers import SLOT_MODES
from nirkit.semantics.lowering.translate import lower
from nirkit.semantics.symbolic.terms import Unsupported
from nirkit.semantics.verify.declarations import changed_declarations
from nirkit.semantics.verify.relation import Relation
from nirkit.semantics.verify.variables import (
    LAID_OUT,
    Usage,
    forgets_inputs,
    located_varyings,
    paired_system_values,
    renamed_resources,
    struct_members,
)

_KEPT = 12  # shaders, since the stages of one pipeline alternate while they are linked
_ANY_SUBGROUP = (32, 4, 8, 64, 16, 128)
_VAST = hex((1 << 31) - 16)


class Relater:
    def __init__(self) -> None:
        self._usage = lru_cache(_KEPT)(Usage)
        self.module: Shader | None = None  # what the shaders of its stage were made from, so that its layouts hold
        self._kernels: dict[Shader, tuple[Interface, Kernel]] = {}

    def kernel(self, shader: Shader, interface: Interface) -> Kernel:
        known = self._kernels.pop(shader, None)
        if known is None or known[0] != interface:
            known = interface, lower(shader, interface)
        self._kernels[shader] = known
        if len(self._kernels) > _KEPT:
            del self._kernels[next(iter(self._kernels))]
        return self._kernels[shader][1]

    def relate(self, before: Shader, after: Shader, driver_name: str = "", titles: tuple[str, ...] = ()) -> Relation:
        ours, theirs = self._usage(before), self._usage(after)
        driver = drivers_of(before.operations).get(driver_name) if driver_name else None
        conventions = [each for each in driver.conventions if each.applies(before, after, titles)] if driver else []
        sides = {"before": before, "after": after} if conventions else {}
        aliases, guesses, gap = paired_system_values(before, after)
        renamed = renamed_resources(before, ours, after, theirs)
        located = located_varyings(ours, theirs)
        given = self._usage(self.module).layouts if self.module and self.module.stage == before.stage else {}
        if located:
            guesses.append("each varying has the slot that the other shader gives its name")
        interface = Interface(
            given | located | theirs.layouts | ours.layouts,
            aliases | renamed,
            struct_members(before, after) if ours.takes_structs or theirs.takes_structs else {},
            driver_name,
            {identity(shader): [f"{side} {each.name}" for each in conventions] for side, shader in sides.items()},
            ours.interpolates or theirs.interpolates or forgets_inputs(before, ours, after),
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


def _made_up(kernel: Kernel) -> Iterator[tuple[str, str]]:
    """Each access's mode with the keys of its made-up measures. One that is lowered has an empty key."""
    for op in kernel.accesses:
        access = op.detail
        if access.space.mode in LAID_OUT and (access.layout is None or access.path.is_made_up):
            keys = [part.measure.key for part in access.layout[1] if part.measure.key] if access.layout else [""]
            yield from ((access.space.mode, key) for key in keys)


def _needs_inference(before: Kernel, after: Kernel) -> bool:
    ours, theirs = Counter(_made_up(before)), Counter(_made_up(after))
    if ours.keys() - theirs.keys() and not theirs.keys() - ours.keys() and len(before.accesses) == len(after.accesses):
        return True  # the types have come to show their strides
    for high, low in ((ours, theirs), (theirs, ours)):
        for mode in {mode for mode, key in high - low if key}:
            keys = [key for other, key in high if other == mode and key]
            is_replaced = mode in SLOT_MODES and any((mode, key) not in low for key in keys)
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
    relation.subgroup_sizes = _subgroup_sizes(before, after, driver, titles)


def _subgroup_sizes(
    before: Kernel, after: Kernel, driver: Driver | None, titles: tuple[str, ...]
) -> list[tuple[int, ...]]:
    if size := declared_subgroup_size(after.shader) or declared_subgroup_size(before.shader):
        return [(size,)]
    if driver and driver.subgroup_sizes:
        return [(size,) for size in driver.subgroup_sizes]
    if _asks_subgroup_size(before) > _asks_subgroup_size(after) or any("lower_subgroups" in each for each in titles):
        return [(size,) for size in _ANY_SUBGROUP]  # the pass was told which
    old, new = (Counter(op.detail.execution for op in kernel.by_kind["barrier"]) for kernel in (before, after))
    if old != new:
        return [(64,)]
    cluster = max((op.detail.size for kernel in (before, after) for op in kernel.by_kind["lanes"]), default=0)
    return [(4, max(32, min(2 * cluster, 128)), 8)]
