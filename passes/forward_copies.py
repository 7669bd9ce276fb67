"""Read what a local array was copied from."""

from __future__ import annotations

from typing import NamedTuple

from nirkit import (
    CONTROL_FLOW,
    VECTOR_INDEXING_MODES,
    Builder,
    Deref,
    Dominance,
    Function,
    IntrinsicCall,
    Type,
    function_pass,
)
from nirkit.passes.support.components import is_plain_access
from nirkit.passes.support.locals import LocalAccess, plain_locals, writes_whole_value


class _Origin(NamedTuple):
    """Maps a place in the local to the place that it was copied from."""

    base: Deref
    steps: list[tuple[Deref, int | None]]  # each as one copy took it, and the local's step that gives its index
    load: IntrinsicCall


@function_pass("forward-copies", preserves=CONTROL_FLOW)
def forward_copies(func: Function) -> None:
    """Where a local array is filled, element by element, from memory that never changes, index that memory itself.

        @store_deref (&t[0], @load_deref (&input[0].v))
        @store_deref (&t[1], @load_deref (&input[1].v))    =>    %x = @load_deref (&input[%i].v)
        %x = @load_deref (&t[%i])

    Each member of an array of structs can have a source of its own. `dead-writes` then removes the copy.
    """
    redirected = []
    for variable, loads, stores in plain_locals(func):
        if variable.initial is not None:
            continue
        by_members: dict[tuple[str, ...], list[LocalAccess]] = {}
        for store in stores:
            by_members.setdefault(_members(store.deref), []).append(store)
        origins = {members: _origin(group) for members, group in by_members.items()}
        for load in loads:
            origin = origins.get(_members(load.deref))
            if (
                origin
                and _can_index(load.deref, origin)
                and func.analysis(Dominance).dominates(origin.base, load.instr)
            ):
                redirected.append((load, origin))
    for load, origin in redirected:
        _redirect(load, origin)


def _can_index(deref: Deref, origin: _Origin) -> bool:
    """Only in some modes may a deref pick a component. A fixed one can be taken from the whole vector."""
    vector = deref.parent
    if vector is None or not vector.type.is_value or VECTOR_INDEXING_MODES.issuperset(origin.base.modes):
        return True
    return deref.constant_index in range(vector.type.components)


def _members(deref: Deref) -> tuple[str, ...]:
    return tuple([step.member for step in deref.path() if step.kind == "struct"])


def _origin(stores: list[LocalAccess]) -> _Origin | None:
    sources = []
    for store in stores:
        load = store.instr.sources[1].value
        if not is_plain_access(load) or not load.can_reorder or not writes_whole_value(store):
            return None
        if not isinstance(source := load.sources[0].value, Deref) or not isinstance(load, IntrinsicCall):
            return None
        if not source.type.matches(store.deref.type):
            return None
        sources.append(source.path())
    if len({len(path) for path in sources}) > 1:
        return None
    columns = list(zip(*sources))
    shared = next((depth for depth, column in enumerate(columns) if len(set(column)) > 1), len(columns))
    # In a loop the same deref could point elsewhere by the time that the local is read.
    if not shared or any(step.block.enclosing_loop and not _is_fixed(step) for step in sources[0][:shared]):
        return None
    targets = list(zip(*[store.deref.path() for store in stores]))
    steps: list[tuple[Deref, int | None]] = []
    for column in columns[shared:]:
        if not all(step.kind == column[0].kind and _is_fixed(step) for step in column):
            return None
        if len({(step.member, step.constant_index) for step in column}) == 1:
            steps.append((column[0], None))
        elif same := [depth for depth, target in enumerate(targets) if _runs_along(target, column)]:
            steps.append((column[0], same[0]))
        else:
            return None
    assert isinstance(load, IntrinsicCall)
    return _Origin(sources[0][shared - 1], steps, load)


def _is_fixed(step: Deref) -> bool:
    return step.kind in ("var", "struct") or (step.kind == "array" and step.constant_index is not None)


def _runs_along(target: tuple[Deref, ...], source: tuple[Deref, ...]) -> bool:
    """Whether these steps of all the copies have equal indices, and the source's array is no shorter."""
    into, out_of = target[0].parent, source[0].parent
    if source[0].kind != "array" or not into or not out_of or into.type.length > out_of.type.length:
        return False
    if into.type.spec_length not in (None, out_of.type.spec_length):
        return False
    return all(one.constant_index == other.constant_index for one, other in zip(target, source))


def _redirect(load: LocalAccess, origin: _Origin) -> None:
    build, path, pointer = Builder(before=load.instr), load.deref.path(), origin.base
    for step, depth in origin.steps:
        if step.kind == "struct":
            pointer = build.deref_struct(pointer, step.member, step.type)
        else:
            pointer = _index_like(build, pointer, step if depth is None else path[depth], step.type)
    if len(path) > 1 and path[-2].type.is_value:  # one component of a vector
        if (component := path[-1].constant_index) in range(path[-2].type.components):
            whole = build.intrinsic("load_deref", pointer, bits=load.instr.bits, access=origin.load.access)
            load.instr.replace_with(whole.swizzled([component or 0]))
            return
        pointer = _index_like(build, pointer, path[-1], None)
    load.instr.sources[0].set(pointer)
    load.instr.typed_indices = origin.load.typed_indices


def _index_like(build: Builder, array: Deref, model: Deref, type: Type | None) -> Deref:
    if model.constant_index is not None:
        return build.deref_array(array, model.constant_index, type)
    index = model.sources[1].value
    return build.deref_array(array, build.resize(index, array.bits, signed=True), type)
