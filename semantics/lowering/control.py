"""Barriers, discards and emitted vertices."""

from __future__ import annotations

from nirkit.core.values.words import Mode, Scope, Stage
from nirkit.semantics.kernel.ops import Barrier, Op, Opaque
from nirkit.semantics.lowering.builder import KernelBuilder
from nirkit.semantics.lowering.meaning import NoMeaning, meaning
from nirkit.semantics.lowering.pointers import slots_of
from nirkit.semantics.lowering.varyings import NUMBERED

_OUTPUTS = frozenset({Mode.SHADER_OUT})
_SEEN_AT_A_DISCARD = frozenset({Mode.SSBO, Mode.IMAGE})


@meaning("nop")
def nop(k: KernelBuilder) -> None:
    pass


@meaning("barrier")
def barrier(
    k: KernelBuilder,
    *,
    execution_scope: Scope = Scope.NONE,
    memory_scope: Scope = Scope.NONE,
    memory_semantics: frozenset[str] = frozenset(),
    memory_modes: frozenset[str] = frozenset(),
) -> None:
    modes = frozenset(Mode.SSBO if mode == Mode.GLOBAL else mode for mode in memory_modes)
    semantics = {part for word in memory_semantics for part in word.split("_")}  # once there was ACQ_REL
    k.emit("barrier", detail=Barrier(execution_scope, memory_scope, frozenset(semantics), modes))


@meaning(*(f"{name}{form}" for name in ("terminate", "demote", "discard") for form in ("", "_if")))
def discard(k: KernelBuilder, condition: Op | None = None) -> None:
    with k.if_(k.resize(condition, 1, "bool") if condition else k.const(1, 1)):
        if k.lowering.startswith("demote"):
            k.opaque(Opaque("discard", "demote", reads=_SEEN_AT_A_DISCARD, is_effect=True, ends="demote"))
            k.set(k.register("demoted", 1), k.const(1, 1))
        else:
            k.opaque(Opaque("discard", "terminate", reads=_SEEN_AT_A_DISCARD, is_effect=True, ends="terminate"))
            k.leave(k.whole)


def _count(k: KernelBuilder, stream: int, counter: Op, *others: Op) -> None:
    """A counter only repeats what the effects so far tell."""
    emitted = k.get(k.register(f"the vertices of stream {stream}"))
    k.assume(k.ieq(k.resize(counter, 32), emitted), "the count of vertices, {}, is wrong", (), counter)
    k.optional(f"the counts of {_title(k.lowering, stream)}", *others)


def _title(name: str, stream: int) -> str:
    return f"@{name} (stream_id={stream})" if stream else f"@{name}"


@meaning("emit_vertex", "emit_vertex_with_counter")
def emit_vertex(k: KernelBuilder, *counters: Op, stream_id: int = 0) -> None:
    """A vertex takes the outputs as they are, and leaves them undefined."""
    emitted, most = k.register(f"the vertices of stream {stream_id}"), k.fields.get("vertices_out")
    if counters:
        _count(k, stream_id, *counters)
    if isinstance(most, int):
        k.promise_below(k.get(emitted), most, "it emits more vertices than the header allows", strength="implied")
    title = _title("emit_vertex", stream_id)
    k.opaque(Opaque(title, title, reads=_OUTPUTS, is_effect=True))
    k.set(emitted, k.get(emitted) + 1)
    for space in (slots_of(k, Mode.SHADER_OUT), NUMBERED[Mode.SHADER_OUT]):
        k.emit("clear", detail=space)


@meaning("end_primitive", "end_primitive_with_counter")
def end_primitive(k: KernelBuilder, *counters: Op, stream_id: int = 0) -> None:
    if counters:
        _count(k, stream_id, *counters)
    title = _title("end_primitive", stream_id)
    k.opaque(Opaque(title, title, is_effect=True))


@meaning("set_vertex_and_primitive_count")
def set_counts(k: KernelBuilder, *counters: Op, stream_id: int = 0) -> None:
    if k.stage == Stage.GEOMETRY:
        _count(k, stream_id, *counters)
    elif len(counters) > 1:  # a mesh shader's third count is undefined
        labels = (("vertex_count", None), ("primitive_count", None))
        k.opaque(Opaque(f"@{k.lowering}", k.lowering, labels=labels, is_effect=True), *counters[:2])
    else:
        raise NoMeaning
