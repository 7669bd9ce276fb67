"""Barriers and atomic operations."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from nirkit import Access, Input, Mode, Scope, Stage
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.reader import memory
from nirkit.plugins.spirv.reader.binary import Refusal, named_bits
from nirkit.plugins.spirv.reader.images import image_intrinsic, padded
from nirkit.plugins.spirv.reader.translator import Handler, Translator
from nirkit.plugins.spirv.reader.types import scope_of
from nirkit.plugins.spirv.reader.values import Pointer, SpirvType, TexelPointer, Value

_ORDERINGS = {
    "Acquire": {"ACQ"},
    "Release": {"REL"},
    "AcquireRelease": {"ACQ", "REL"},
    "SequentiallyConsistent": {"ACQ", "REL"},  # as Vulkan has it
    "MakeAvailable": {"AVAILABLE"},
    "MakeVisible": {"VISIBLE"},
}


def _semantics(t: Translator, id: int) -> set[str]:
    return set(named_bits("MemorySemantics", t.literal(id) & 0xFFFFFFFF))


def _orderings(semantics: Collection[str]) -> frozenset[str]:
    return frozenset(ordering for name in semantics for ordering in _ORDERINGS.get(name, ()))


def _barrier(t: Translator, execution: str, scope: str, orderings: frozenset[str], classes: Collection[str]) -> None:
    modes = {mode for name in classes for mode in vocabulary.MEMORY_CLASSES.get(name, ())}
    if Mode.SHADER_OUT in modes and t.context.shader.stage == Stage.TASK:
        modes.add(Mode.TASK_PAYLOAD)
    if modes and orderings:
        t.b.intrinsic(
            "barrier",
            execution_scope=execution,
            memory_scope=scope,
            memory_semantics=orderings,
            memory_modes=frozenset(modes),
        )
    elif execution != Scope.NONE:
        t.b.intrinsic("barrier", execution_scope=execution)


def _memory_barrier(t: Translator, scope: int, semantics_id: int) -> None:
    semantics = _semantics(t, semantics_id)
    _barrier(t, Scope.NONE, scope_of(t.literal(scope)), _orderings(semantics), semantics)


def _control_barrier(t: Translator, execution_id: int, scope_id: int, semantics_id: int) -> None:
    execution, scope = scope_of(t.literal(execution_id)), scope_of(t.literal(scope_id))
    semantics, stage = _semantics(t, semantics_id), t.context.shader.stage
    if stage in (Stage.TESS_CTRL, Stage.TASK, Stage.MESH):  # here it also orders the outputs
        semantics |= {"AcquireRelease", "OutputMemory"}
        scope = Scope.WORKGROUP if scope in (Scope.INVOCATION, Scope.SUBGROUP) else scope
    elif stage == Stage.COMPUTE and not semantics and t.context.module.is_from_early_glslang:
        execution, scope, semantics = Scope.WORKGROUP, Scope.WORKGROUP, {"AcquireRelease", "WorkgroupMemory"}
    _barrier(t, execution, scope, _orderings(semantics), semantics)


@contextmanager
def _atomically(
    t: Translator, type: SpirvType, id: int, scope_id: int, semantics_id: int
) -> Iterator[Pointer | TexelPointer]:
    """NIR's atomics order nothing, so a release is a barrier before, and an acquire one after."""
    value, semantics = t.typed(id)[0], _semantics(t, semantics_id)
    pointer = value.image if isinstance(value, TexelPointer) else memory.pointer_to(t, id, type)
    classes = semantics | {name for name, modes in vocabulary.MEMORY_CLASSES.items() if pointer.mode in modes}
    scope, orderings = scope_of(t.literal(scope_id)), _orderings(semantics)
    access = {Access.COHERENT} if pointer.mode != Mode.SHARED else set()
    pointer = pointer.with_access(frozenset(access | ({Access.VOLATILE} if "Volatile" in semantics else set())))
    _barrier(t, Scope.NONE, scope, orderings & {"REL", "AVAILABLE"}, classes)
    yield TexelPointer(pointer, value.coordinate, value.sample) if isinstance(value, TexelPointer) else pointer
    _barrier(t, Scope.NONE, scope, orderings & {"ACQ", "VISIBLE"}, classes)


def _update(t: Translator, type: SpirvType, place: Pointer | TexelPointer, operation: str, *values: Input) -> Value:
    if not type.is_numeric or (isinstance(place, Pointer) and place.type.bits != type.bits):
        raise Refusal(f"the pointer does not point at {type}")
    name = "atomic_swap" if len(values) == 2 else "atomic"
    size: dict[str, Any] = {"bits": type.bits, "components": type.components}
    sources = [t.b.value(value, type.bits) for value in values]
    if isinstance(place, TexelPointer):
        texel = (place.image, place.coordinate, place.sample)
        return image_intrinsic(t, name, *texel, *sources, atomic_op=operation, format="none", **size)
    deref = memory.deref_of(t, place)
    return t.b.intrinsic(f"deref_{name}", deref, *sources, atomic_op=operation, access=place.access, **size)


def _atomic(operation: str, t: Translator, type: SpirvType, id: int, scope: int, semantics: int, value: int) -> Value:
    with _atomically(t, type, id, scope, semantics) as place:
        if operation == "isub":  # few drivers have it
            return _update(t, type, place, "iadd", t.b.ineg(t.numeric(value)))
        return _update(t, type, place, operation, t.numeric(value))


def _count(change: int, t: Translator, type: SpirvType, id: int, scope: int, semantics: int) -> Value:
    with _atomically(t, type, id, scope, semantics) as place:
        return _update(t, type, place, "iadd", change)


def _swap(t: Translator, type: SpirvType, id: int, scope: int, semantics: int, _: int, new: int, old: int) -> Value:
    with _atomically(t, type, id, scope, semantics) as place:
        return _update(t, type, place, "cmpxchg", t.numeric(old), t.numeric(new))


def _load(t: Translator, type: SpirvType, id: int, scope: int, semantics: int) -> Value:
    with _atomically(t, type, id, scope, semantics) as place:
        if not type.is_numeric or (isinstance(place, Pointer) and not place.type.is_numeric):
            raise Refusal("only a number can be loaded atomically")
        if isinstance(place, Pointer):
            return memory.load(t, place.with_access(frozenset({Access.ATOMIC})))
        image = place.image.with_access(frozenset({Access.ATOMIC}))
        size = {"bits": type.bits, "components": 1, "dest_type": f"{type.base}{type.bits}"}
        return image_intrinsic(t, "load", image, place.coordinate, place.sample, 0, format="none", **size)


def _store(t: Translator, id: int, scope: int, semantics: int, value: int) -> None:
    with _atomically(t, t.type_of(value), id, scope, semantics) as place:
        if isinstance(place, Pointer):
            memory.store(t, place.with_access(frozenset({Access.ATOMIC})), t.value(value, place.type))
            return
        image, type = place.image.with_access(frozenset({Access.ATOMIC})), t.type_of(value)
        sources = (place.coordinate, place.sample, padded(t, t.numeric(value)), 0)
        image_intrinsic(t, "store", image, *sources, format="none", src_type=f"{type.base}{type.bits}")


def _interlock_barrier(t: Translator, ordering: str) -> None:
    """Without Vulkan's memory model, the critical section orders coherent accesses by itself."""
    if t.context.module.memory_model != "Vulkan":
        _barrier(t, Scope.NONE, Scope.DEVICE, frozenset({ordering}), {"UniformMemory", "ImageMemory"})


def _begin_interlock(t: Translator) -> None:
    t.b.intrinsic("begin_invocation_interlock")
    _interlock_barrier(t, "ACQ")


def _end_interlock(t: Translator) -> None:
    _interlock_barrier(t, "REL")
    t.b.intrinsic("end_invocation_interlock")


HANDLERS: dict[str, Handler] = {
    "OpBeginInvocationInterlockEXT": _begin_interlock,
    "OpEndInvocationInterlockEXT": _end_interlock,
    **{spirv: partial(_atomic, nir) for spirv, nir in vocabulary.ATOMICS.items()},
    "OpAtomicCompareExchange": _swap,
    "OpAtomicIIncrement": partial(_count, 1),
    "OpAtomicIDecrement": partial(_count, -1),
    "OpAtomicLoad": _load,
    "OpAtomicStore": _store,
    "OpControlBarrier": _control_barrier,
    "OpMemoryBarrier": _memory_barrier,
}
