"""What passes from one stage to the next, and what of it a link may drop or move."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.values.notations import Capture
from nirkit.core.values.words import Mode
from nirkit.semantics.kernel.ops import Kernel, Op, sources_of
from nirkit.semantics.kernel.spaces import INPUTS, SLOT_BYTES, WORD_BYTES, Space, is_varying, slot_at
from nirkit.semantics.lowering.translate import lower
from nirkit.semantics.lowering.varyings import capture_of
from nirkit.semantics.verify.relation import Relation


def start_of(access: Op) -> int:
    """Its offset, if every index were 0."""
    terms = sources_of([access.args[1]], lambda op: op.opcode != "iadd")
    return sum(op.constant or 0 for op in terms)


def is_needed(stage: str, space: Space, offset: int, is_rasterized: bool) -> bool:
    """Whether the hardware has a use for an output, whatever the next stage reads. Only points have one for a size."""
    slot = slot_at(stage, space, offset)
    if not is_rasterized:
        return bool(slot and slot.name.startswith("TESS_LEVEL"))
    return not is_varying(stage, space, offset) and not (slot and slot.name == "PSIZ")


def can_be_linked(kernel: Kernel, mode: str) -> bool:
    """Whether its inputs, or its outputs, still go by their slots."""
    spaces = {op.detail.space for op in kernel.accesses}
    unknown = (op.detail for op in kernel.by_kind["opaque"] if op.detail.is_unknown)
    return not any(space.is_internal and space.mode in (mode, Mode.SHARED) for space in spaces) and not any(
        detail.writes if mode == Mode.SHADER_OUT else detail.reads for detail in unknown
    )


def writes_varyings(kernel: Kernel) -> bool:
    return any(is_varying(kernel.shader.stage, op.detail.space, start_of(op)) for op in kernel.by_kind["write"])


def slots_of(kernel: Kernel) -> set[tuple[str, int]]:
    """The places of the inputs that it uses and of the outputs that it writes."""
    roots = [op for op in kernel.ops if op.kind in ("write", "update", "if", "set") or _is_effect(op)]
    accesses = (op for op in sources_of(roots) if op.kind in ("read", "write"))
    return {(op.kind, start_of(op)) for op in accesses if op.detail.space.mode in (Mode.SHADER_IN, Mode.SHADER_OUT)}


def _is_effect(op: Op) -> bool:
    return op.kind == "opaque" and op.detail.is_effect


def unwritten_inputs(relations: Sequence[Relation]) -> int:
    """How many varyings the original stages read and do not write. Stages of different ages have many."""
    count = 0
    for producer, consumer in pairwise(each.before for each in relations):
        written = {start_of(op) for op in producer.by_kind["write"] if op.detail.space.mode == Mode.SHADER_OUT}
        read = {start_of(op) for op in consumer.by_kind["read"] if op.detail.space == INPUTS and op in consumer.used}
        count += sum(is_varying(consumer.shader.stage, INPUTS, start) for start in read - written)
    return count


def _captures(kernel: Kernel) -> dict[tuple[int, int], int]:
    """For each buffer and byte of transform feedback, the output that goes there."""
    found = {}
    for op in kernel.by_kind["write"]:
        if isinstance(op.instr, IntrinsicCall) and op.detail.space.mode == Mode.SHADER_OUT:
            runs = [run for name in ("io_xfb", "io_xfb2") for run in op.instr.typed_indices.get(name) or ()]
            start = start_of(op)
            component = start % SLOT_BYTES // WORD_BYTES
            if capture := capture_of(component, [run for run in runs if isinstance(run, Capture)]):
                found[capture] = start
    return found


def captured_outputs(kernel: Kernel, original: Kernel) -> dict[int, int]:
    """A link may move a captured output. This gives each the place that it has in the original."""
    places = _captures(original)
    return {start: places[capture] for capture, start in _captures(kernel).items() if capture in places}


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
