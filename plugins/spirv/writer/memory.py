"""Loads, stores, atomic operations and barriers."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from nirkit import Access, IntrinsicCall, Mode, Ordering, Scope, Swizzled
from nirkit.plugins.spirv import grammar, vocabulary
from nirkit.plugins.spirv.writer.assembly import ADDRESS, Op, Operand, Unwritable, masked
from nirkit.plugins.spirv.writer.capabilities import shapes_in
from nirkit.plugins.spirv.writer.composites import construct
from nirkit.plugins.spirv.writer.emitter import Emitter, Handler
from nirkit.plugins.spirv.writer.float_flags import RELAXED
from nirkit.plugins.spirv.writer.places import Destination
from nirkit.plugins.spirv.writer.pointers import place_of, pointer_to
from nirkit.plugins.spirv.writer.types import ADDRESSES, UINT

_ATOMICS = vocabulary.inverted(vocabulary.ATOMICS)
_BUFFERS = ("Uniform", "StorageBuffer", ADDRESSES)
_MODES_OF_POINTERS = {"StorageBuffer": Mode.SSBO, ADDRESSES: Mode.GLOBAL}
_MEMORY_CLASSES = {mode: name for name, modes in vocabulary.MEMORY_CLASSES.items() for mode in modes}


def _operands(e: Emitter, place: Destination, access: Collection[str], coherence: str) -> list[Operand]:
    """`coherence` is the word by which Vulkan's memory model makes this access coherent."""
    given: dict[str, Sequence[Operand]] = {}
    access, is_shared = {*access, *place.access}, place.storage == "Workgroup"
    mode = place.variable.mode if place.variable else _MODES_OF_POINTERS.get(place.storage)
    if mode in e.coherent_modes:
        access.add(Access.COHERENT)
    if e.assembly.has_vulkan_memory_model:
        is_coherent = not access.isdisjoint((Access.COHERENT, Access.VOLATILE))
        # NIR's barriers order every access, and SPIR-V's only those that are not private.
        if is_shared or mode in (Mode.SSBO, Mode.GLOBAL) or (is_coherent and place.storage in _BUFFERS):
            given["NonPrivatePointer"] = ()
            if is_coherent:
                given[coherence] = [e.types.scope(Scope.WORKGROUP if is_shared else Scope.DEVICE)]
    elif Access.COHERENT in access - place.access and place.storage in _BUFFERS:
        if place.variable is None:
            raise Unwritable("it is coherent and its type is not, which only Vulkan's memory model can say")
        place.base.decorate("Coherent")
    if Access.VOLATILE in (access if e.assembly.has_vulkan_memory_model else access - place.access):
        given["Volatile"] = ()
    if Access.NON_TEMPORAL in access:
        given["Nontemporal"] = ()
    if place.storage == ADDRESSES:
        given["Aligned"] = [max(place.alignment, *(shape.bits // 8 for shape in shapes_in(place.type)), 1)]
    return masked("MemoryAccess", given)


def _pointer(e: Emitter, place: Destination, call: IntrinsicCall) -> Op:
    return pointer_to(e, place, non_uniform=Access.NON_UNIFORM in call.access)


def _place_of_value(e: Emitter, call: IntrinsicCall) -> Destination:
    place = place_of(e, call.sources[0].value)
    if place.type.shape[1:] != (call.moved.bits, call.moved.components):
        raise Unwritable(f"it moves a {call.moved.shape} value, which is not the size of what its pointer points at")
    return place


def _load(e: Emitter, call: IntrinsicCall) -> Op:
    place = _place_of_value(e, call)
    pointer = _pointer(e, place, call)
    if Access.ATOMIC in call.access:
        return e.emit("OpAtomicLoad", place.type, *atomically(e, pointer, place.type, call, place.storage))
    is_pure = Access.VOLATILE not in call.access | place.access
    part_of = _part_of(e, place, call) if is_pure else None
    made = _loaded(e, place, call, is_pure=is_pure)
    made.part_of = part_of
    if not call.can_reorder:
        e.stores = []
    return made


def _loaded(e: Emitter, place: Destination, call: IntrinsicCall, *, is_pure: bool) -> Op:
    operands = _operands(e, place, call.access, "MakePointerVisible")
    made = e.emit("OpLoad", place.type, _pointer(e, place, call), *operands, is_pure=is_pure)
    if place.is_relaxed and place.type.shape.bits in (0, 32) and place.type.innermost.name != "OpTypeStruct":
        made.decorations.append(RELAXED)
    return made


def _composite_around(e: Emitter, place: Destination) -> tuple[Destination, int] | None:
    """The matrix, array or struct that this is a fixed part of, if one instruction can move that."""
    holder, index = place.holder, place.indices[-1].constant if place.indices else None
    if holder is None or index is None or holder.type.name == "OpTypeVector" or index[0] >= holder.type.length:
        return None
    is_block = holder.type.innermost.has("Block") or holder.type.innermost.has("BufferBlock")
    if is_block or place.access != holder.access or e.types.is_only_stored(holder.type):
        return None
    return holder, index[0]


def _part_of(e: Emitter, place: Destination, call: IntrinsicCall) -> tuple[Op, int] | None:
    """NIR loads a composite part by part. A load of the whole is made too, and stays only if something wants that."""
    around = _composite_around(e, place)
    if around is None:
        return None
    holder, index = around

    def load_whole() -> Op:
        outer = _part_of(e, holder, call)
        whole = _loaded(e, holder, call, is_pure=True)
        whole.part_of = outer
        return whole

    key = (holder.base, holder.indices, holder.view, call.access, None if call.can_reorder else e.epoch)
    return e.once(key, load_whole), index


def _store(e: Emitter, call: IntrinsicCall) -> None:
    """Others may write the components that a mask leaves out, so those are not read and written back."""
    place, value = _place_of_value(e, call), call.moved
    channels = [channel for channel in range(value.components) if call.write_mask >> channel & 1]
    parts = [(place, tuple(channels))]
    if len(channels) < value.components:
        parts = [(place.part(e.types.uint(channel)), (channel,)) for channel in channels]
    for part, picked in parts:
        stored = e.value(Swizzled(value, picked), part.type.shape.kind)
        if Access.ATOMIC in call.access:
            atomic = atomically(e, _pointer(e, part, call), part.type, call, place.storage)
            e.emit("OpAtomicStore", None, *atomic, stored)
        else:
            _store_to(e, part, stored, call)


def _store_to(e: Emitter, place: Destination, value: Op, call: IntrinsicCall) -> None:
    """The store that completes a composite replaces those of all its parts."""
    operands = _operands(e, place, call.access, "MakePointerAvailable")
    store = e.emit("OpStore", None, _pointer(e, place, call), value, *operands)
    is_ordered = not (call.access | place.access).isdisjoint((Access.VOLATILE, Access.COHERENT, Access.NON_UNIFORM))
    if is_ordered:
        e.stores = []
        return
    e.stores.append((place, store))
    around = _composite_around(e, place)
    if around is None or around[1] != around[0].type.length - 1:
        return
    holder = around[0]
    latest = e.stores[-holder.type.length :]
    expected = [(holder.base, holder.view, (*holder.indices, e.types.uint(at))) for at in range(holder.type.length)]
    if [(part.base, part.view, part.indices) for part, _ in latest] != expected:
        return
    whole = construct(e, holder.type, [part.values[1] for _, part in latest])
    is_private = holder.storage in ("Function", "Private")
    if is_private or whole.name != "OpCompositeConstruct" or holder.type.name == "OpTypeMatrix":
        for _, part in latest:
            part.is_pure = True  # and so is left out
        del e.stores[-len(latest) :]
        _store_to(e, holder, whole, call)


def _copy(e: Emitter, call: IntrinsicCall) -> None:
    target, source = (place_of(e, use.value) for use in call.sources)
    if target.type is not source.type:
        raise Unwritable("the two sides differ in type or layout, and their members are not known")
    reading = _operands(e, source, call.index("src_access"), "MakePointerVisible")
    value = e.emit("OpLoad", source.type, pointer_to(e, source), *reading)
    writing = _operands(e, target, call.index("dst_access"), "MakePointerAvailable")
    e.emit("OpStore", None, pointer_to(e, target), value, *writing)


def _array_length(e: Emitter, call: IntrinsicCall) -> Op:
    array = place_of(e, call.sources[0].value)
    if array.type.name != "OpTypeRuntimeArray" or array.holder is None or not array.indices[-1].constant:
        raise Unwritable("its array is not the unsized end of a buffer")
    if array.view:
        block = array.holder.type, _pointer(e, array.holder, call)
        return e.pure("OpUntypedArrayLengthKHR", UINT, *block, array.indices[-1].constant[0])
    return e.pure("OpArrayLength", UINT, _pointer(e, array.holder, call), array.indices[-1].constant[0])


# Atomics and barriers


def _semantics(e: Emitter, names: Collection[str]) -> Op:
    return e.types.uint(sum(grammar.enumerant("MemorySemantics", name).number for name in names))


def atomically(e: Emitter, pointer: Op, type: Op, call: IntrinsicCall, storage: str) -> list[Op]:
    """The pointer, scope and semantics. NIR's atomics order nothing: barriers beside them do that."""
    if type.shape == ADDRESS:
        raise Unwritable("it needs integers of 64 bits")
    if type.shape[:2] in (("int", 64), ("uint", 64)):
        pointer.needs.add("Int64Atomics")
    is_volatile = Access.VOLATILE in call.access and e.assembly.has_vulkan_memory_model
    scope = e.types.scope(Scope.WORKGROUP if storage == "Workgroup" else Scope.DEVICE)
    return [pointer, scope, _semantics(e, ["Volatile"] if is_volatile else [])]


def update(e: Emitter, pointer: Op, type: Op, call: IntrinsicCall, storage: str) -> Op:
    operation = call.index("atomic_op")
    kind, bits, components = type.shape
    fits = operation == "xchg" or operation.startswith("f") == (kind == "float")
    if operation not in _ATOMICS or not fits or bits != call.bits or components > 1:
        raise Unwritable(f"SPIR-V has no atomic {operation} of {call.shape} bits on a {kind} of {bits}")
    place, values = atomically(e, pointer, type, call, storage), [e.value(call.source("value"), kind)]
    if operation == "cmpxchg":
        place, values = [*place, place[-1]], [*values, e.value(call.source("expected"), kind)]
    made = e.emit(_ATOMICS[operation], type, *place, *values)
    if operation.startswith("f"):
        made.needs.add(f"AtomicFloat{bits}{'Add' if operation == 'fadd' else 'MinMax'}EXT")
    return made


def _atomic(e: Emitter, call: IntrinsicCall) -> Op:
    place = place_of(e, call.sources[0].value)
    return update(e, _pointer(e, place, call), place.type, call, place.storage)


def _barrier(e: Emitter, call: IntrinsicCall) -> None:
    execution, scope = call.index("execution_scope"), call.index("memory_scope")
    orderings, modes = call.index("memory_semantics"), call.index("memory_modes")
    if orderings & {Ordering.ARRIVE, Ordering.WAIT}:
        raise Unwritable("SPIR-V for Vulkan has no barrier in two halves")
    classes = {_MEMORY_CLASSES[mode] for mode in modes if mode in _MEMORY_CLASSES}
    if Mode.TASK_PAYLOAD in modes:
        classes.add("OutputMemory")
    order = "Acquire" if Ordering.ACQUIRE in orderings else ""
    if Ordering.RELEASE in orderings:
        order += "Release"
    semantics = {order}
    if e.assembly.has_vulkan_memory_model:
        if {Ordering.MAKE_AVAILABLE, Ordering.RELEASE} <= orderings:
            semantics.add("MakeAvailable")
        if {Ordering.MAKE_VISIBLE, Ordering.ACQUIRE} <= orderings:
            semantics.add("MakeVisible")
    else:
        classes.discard("OutputMemory")  # which a control barrier orders by itself
    orders_memory = bool(classes and order) and scope not in (Scope.NONE, Scope.INVOCATION)
    scope, semantics = (scope, semantics | classes) if orders_memory else (Scope.INVOCATION, set())
    memory = e.types.scope(scope), _semantics(e, semantics)
    if execution not in (Scope.NONE, Scope.INVOCATION):
        e.emit("OpControlBarrier", None, e.types.scope(execution), *memory)
    elif orders_memory:
        e.emit("OpMemoryBarrier", None, *memory)


HANDLERS: dict[str, Handler] = {
    "load_deref": _load,
    "store_deref": _store,
    "copy_deref": _copy,
    "deref_buffer_array_length": _array_length,
    "deref_atomic": _atomic,
    "deref_atomic_swap": _atomic,
    "barrier": _barrier,
}
