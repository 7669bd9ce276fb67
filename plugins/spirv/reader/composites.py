"""Making composites and taking them apart. Most of this needs no instruction of NIR."""

from __future__ import annotations

from collections.abc import Sequence

from nirkit import Swizzled
from nirkit.plugins.spirv.reader import memory
from nirkit.plugins.spirv.reader.binary import Refusal
from nirkit.plugins.spirv.reader.translator import Handler, Translator
from nirkit.plugins.spirv.reader.values import (
    Constant,
    Filler,
    Pointer,
    SampledImage,
    SpirvType,
    Value,
    can_point_at,
    channels_of,
    is_like,
    part_of,
    refuse_open_length,
)

_NO_COMPONENT = 0xFFFFFFFF


def _vector(t: Translator, type: SpirvType, components: Sequence[Value]) -> Value:
    if len(components) != type.length:
        raise Refusal(f"{type} cannot be made of {len(components)} components")
    if all(isinstance(part, Constant | Filler) for part in components):
        return Constant(tuple([part.values[0] if isinstance(part, Constant) else 0 for part in components]))
    channels = [channels_of(t.operand(part, type.part()))[0] for part in components]
    if all(channel.value is channels[0].value for channel in channels):
        return Swizzled(channels[0].value, tuple([channel.channels[0] for channel in channels]))
    return t.b.vec(*channels)


def _components(t: Translator, id: int, vector: SpirvType) -> list[Value]:
    value, type = t.typed(id)
    if not type.is_numeric or type.bits != vector.bits:
        raise Refusal(f"%{id} is {type}, which cannot be part of {vector}")
    return t.parts(value, type) if type.kind == "vector" else [value]


def construct(t: Translator, type: SpirvType, *ids: int) -> Value:
    if type.kind == "vector":
        return _vector(t, type, [part for id in ids for part in _components(t, id, type)])
    if type.kind == "cooperative matrix" and len(ids) == 1:
        filling = t.value(ids[0], type.part())
        if isinstance(filling, Constant | Filler):
            return filling
        matrix = t.temporary("cmat_construct", type)
        t.b.cmat_construct(memory.deref_of(t, matrix), t.numeric(ids[0]))
        return matrix
    refuse_open_length(type)
    if not type.is_composite or len(ids) != type.length:
        raise Refusal(f"{type} cannot be made of {len(ids)} parts")
    return [t.value(id, type.part(position)) for position, id in enumerate(ids)]


def replicate(t: Translator, type: SpirvType, id: int) -> Value:
    refuse_open_length(type)
    t.context.spend(type.length)
    return construct(t, type, *[id] * (type.length or 1))


def _extract(t: Translator, expected: SpirvType, composite: int, *indices: int) -> Value:
    value, type = t.typed(composite)
    for index in indices:
        if type.kind == "cooperative matrix":
            value = t.b.intrinsic("cmat_extract", memory.matrix_at(t, value, type), index, bits=type.part().bits)
        elif isinstance(value, Pointer) and type.stored.spec_length:
            value = memory.load(t, memory.step(t, value, index))
        else:
            value = part_of(value, type, index)
        type = type.part(index)
    if not is_like(type, expected):
        raise Refusal(f"the indices lead to {type}, and not to {expected}")
    return value


def _insert(t: Translator, type: SpirvType, new: int, composite: int, *indices: int) -> Value:
    def inserted(whole: Value, type: SpirvType, indices: Sequence[int]) -> Value:
        if not indices:
            return t.value(new, type)
        index = indices[0]
        if type.kind == "cooperative matrix":
            result = t.temporary("cmat_insert", type)
            t.b.cmat_insert(memory.deref_of(t, result), t.numeric(new), memory.matrix_at(t, whole, type), index)
            return result
        changed = inserted(part_of(whole, type, index), type.part(index), indices[1:])
        parts = list(t.parts(whole, type))
        parts[index] = changed
        return _vector(t, type, parts) if type.kind == "vector" else parts

    return inserted(t.value(composite, type), type, indices)


def _shuffle(t: Translator, type: SpirvType, first: int, second: int, *picks: int) -> Value:
    choices = [*_components(t, first, type), *_components(t, second, type)]
    if type.kind != "vector" or any(len(choices) <= pick != _NO_COMPONENT for pick in picks):
        raise Refusal(f"the operands have only {len(choices)} components to make a vector of")
    return _vector(t, type, [Filler.UNDEFINED if pick == _NO_COMPONENT else choices[pick] for pick in picks])


def _copy(t: Translator, type: SpirvType, id: int) -> Value:
    value, access = t.value(id, type), t.non_uniform(t.instruction.result, id)
    if isinstance(value, SampledImage):
        return SampledImage(value.image.with_access(access), value.sampler.with_access(access))
    if isinstance(value, Pointer) and type.kind == "pointer" and not can_point_at(type, value.type):
        raise Refusal(f"%{id} points at {value.type}, and not at {type.part()}")
    return value.with_access(access) if isinstance(value, Pointer) else value


def _select(t: Translator, type: SpirvType, condition_id: int, first: int, second: int) -> Value:
    condition = t.numeric(condition_id)

    def selected(yes: Value, no: Value, type: SpirvType) -> Value:
        if type.is_composite:
            t.context.spend(type.length, type.leaves)
            pairs = zip(t.parts(yes, type), t.parts(no, type))
            return [selected(*pair, type.part(position)) for position, pair in enumerate(pairs)]
        if type.kind == "cooperative matrix":
            result = t.temporary("cmat_select", type)
            with t.b.if_(condition) as branch:
                memory.store(t, result, yes)
            with t.b.else_(branch):
                memory.store(t, result, no)
            return result
        return memory.unpack(t, t.b.bcsel(condition, memory.pack(t, yes, type), memory.pack(t, no, type)), type)

    return selected(t.value(first, type), t.value(second, type), type)


def _extract_dynamic(t: Translator, _: SpirvType, vector: int, index: int) -> Value:
    known = t.known(index)
    return memory.component(t, t.numeric(vector), t.numeric(index) if known is None else known)


def _insert_dynamic(t: Translator, _: SpirvType, vector: int, new: int, index: int) -> Value:
    return memory.with_component(t, t.numeric(vector), t.scalar(index, "int"), t.numeric(new))


HANDLERS: dict[str, Handler] = {
    "OpUndef": lambda t, type: Filler.UNDEFINED,
    "OpCompositeConstruct": construct,
    "OpCompositeConstructReplicateEXT": replicate,
    "OpCompositeExtract": _extract,
    "OpCompositeInsert": _insert,
    "OpVectorShuffle": _shuffle,
    "OpVectorExtractDynamic": _extract_dynamic,
    "OpVectorInsertDynamic": _insert_dynamic,
    "OpCopyObject": _copy,
    "OpCopyLogical": _copy,
    "OpSelect": _select,
    "OpExpectKHR": lambda t, type, value, _: t.value(value, type),
    "OpAssumeTrueKHR": lambda t, condition: None,
}
