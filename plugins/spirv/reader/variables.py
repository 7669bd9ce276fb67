"""Variables and their initializers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from nirkit import (
    Access,
    Feedback,
    Location,
    Mode,
    Slot,
    SpecValue,
    Variable,
    VariableFlag,
    initializer_of,
)
from nirkit.plugins.spirv.reader import memory, placement
from nirkit.plugins.spirv.reader.binary import Refusal, named
from nirkit.plugins.spirv.reader.module import Decorations
from nirkit.plugins.spirv.reader.translator import Translator
from nirkit.plugins.spirv.reader.types import mode_of
from nirkit.plugins.spirv.reader.values import Constant, Filler, HeapPointer, Pointer, SpirvType, Value
from nirkit.plugins.spirv.vocabulary import HEAPS

_DESCRIPTORS = (Mode.UNIFORM, Mode.IMAGE, Mode.UBO, Mode.SSBO)
_OF_WHOLE_BLOCKS = ("Patch", "PerPrimitiveEXT", "XfbBuffer", "XfbStride", "Stream")  # even if said of a member


def variable(t: Translator, type: SpirvType, storage_class: int, initializer: int | None = None) -> Pointer:
    """The handler of `OpVariable`. Outside a function, adding the variable to the shader is left to the caller."""
    if type.kind != "pointer" or type.storage != named("StorageClass", storage_class):
        raise Refusal("the type is no pointer to this storage class")
    is_local = t.b.function in t.context.shader.functions
    if is_local != (type.storage == "Function"):
        raise Refusal(f"a variable {'in' if is_local else 'outside'} a function cannot be of the class {type.storage}")
    pointee, decorations = type.part(), t.decorations
    inner = pointee.innermost
    mode = mode_of(type, t.context.module.decorations_of(inner.id))
    if inner.kind in ("void", "function") or mode == Mode.GLOBAL:
        raise Refusal("a variable cannot have this type")
    name = t.context.name_of(t.instruction.result).replace("(", "_").replace(")", "_")
    made = Variable(name, pointee.stored, mode, line=t.instruction.offset)
    made.access = frozenset(map(Access, placement.access_of(decorations)))
    made.precision = placement.precision_of(decorations)
    made.decorations = placement.handed_on(t.context.module, decorations)
    if type.storage.endswith(("RayPayloadKHR", "CallableDataKHR")) and "Location" in decorations:
        made.decorations += (("Location", str(decorations["Location"][0])),)
    if inner.kind == "ray query":
        made.flags = (VariableFlag.RAY_QUERY,)
    if mode in _DESCRIPTORS:
        _describe_descriptor(made, pointee, decorations)
    elif mode in (Mode.SHADER_IN, Mode.SHADER_OUT):
        _describe_interface(t, made, pointee)
    is_binding = mode in (Mode.UBO, Mode.SSBO) or (mode == Mode.UNIFORM and inner.kind == "acceleration structure")
    access = placement.access_of(decorations)
    pointer = Pointer("binding" if is_binding else "variable", pointee, made.mode, made, access=access)
    if is_local:
        t.b.function.add_variable(made)
    if initializer is not None:
        _initialize(t, pointer, made, t.value(initializer, pointee))
    return pointer


def untyped_variable(t: Translator, type: SpirvType, storage_class: int, data: int = 0, *initializer: int) -> Value:
    if mode := HEAPS.get(placement.built_in(t.decorations)):
        heap = Variable(t.context.name_of(t.instruction.result), type.part().stored, mode, line=t.instruction.offset)
        return HeapPointer(heap, type.part())
    if not data:
        raise Refusal("an untyped variable without a data type is not supported")
    return variable(t, replace(type, element=t.type(data)), storage_class, *initializer[:1])


def _describe_descriptor(made: Variable, pointee: SpirvType, decorations: Decorations) -> None:
    inner = pointee.innermost
    if made.mode in (Mode.UNIFORM, Mode.IMAGE):
        if pointee.resource is None:
            raise Refusal("uniforms outside a block are OpenGL's, and are not supported")
        made.type = pointee.resource
    elif inner.stored.members is None:
        raise Refusal("a buffer must be a struct, or an array of them")
    elif made.mode == Mode.SSBO and inner.stored.members:
        made.access |= frozenset.intersection(*(member.access for member in inner.stored.members))
    if made.mode != Mode.UBO and inner.kind != "acceleration structure" and "Aliased" not in decorations:
        made.access |= {Access.RESTRICT}
    if made.mode == Mode.IMAGE:
        made.image_format = inner.format
    image = inner.part() if inner.kind == "sampled image" else inner
    if image.depth_hint:
        made.decorations += (("Depth", str(image.depth_hint)),)
    made.placement = Location(None, driver_location=0, binding=decorations.get("Binding", [0])[0])
    made.descriptor_set = decorations.get("DescriptorSet", [0])[0]
    made.attachment = decorations.get("InputAttachmentIndex", [None])[0]


def _describe_interface(t: Translator, made: Variable, pointee: SpirvType) -> None:
    inner = pointee.innermost
    of_members = [t.context.module.decorations_of((inner.id, position)) for position in range(len(inner.members))]
    decorations = {name: member[name] for member in of_members for name in _OF_WHOLE_BLOCKS if name in member}
    decorations |= t.decorations
    made.flags = placement.flags_of(decorations)
    made.interpolation = placement.interpolation_of(decorations)
    if made.mode == Mode.SHADER_IN and (system_value := placement.system_value(decorations)):
        made.mode, made.placement = Mode.SYSTEM, system_value
        return
    made.placement = placement.place(decorations, pointee, t.context.shader.stage, made.mode)
    made.compact = placement.is_compact(decorations)
    if made.placement is None:
        if not (inner.stored.members and inner.stored.members[0].location):
            raise Refusal("this input or output has no location")
        made.placement = Location(Slot.named("VARYING_SLOT_POS"), driver_location=0, binding=0)  # slot 0, as in Mesa
    made.blend_index = decorations.get("Index", [None])[0]
    made.stream = decorations.get("Stream", [None])[0]
    if "XfbBuffer" in decorations:
        stride, offset = (decorations.get(name, [None])[0] for name in ("XfbStride", "Offset"))
        made.feedback = Feedback(decorations["XfbBuffer"][0], stride, offset)


def _initialize(t: Translator, pointer: Pointer, made: Variable, value: Value) -> None:
    if value is Filler.UNDEFINED:
        return
    if isinstance(value, Pointer) and value.kind == "variable" and pointer.type.kind == "pointer":
        assert value.variable
        made.initial = value.variable
        t.context.used.add(value.variable)
    elif _is_open(value) and made.mode != Mode.FUNCTION_TEMP:
        t.context.open_initializers.append((pointer, value))
    elif _is_open(value) or not _is_plain(pointer.type):
        if made.mode != Mode.FUNCTION_TEMP:
            raise Refusal("an initializer of this type is not supported outside a function")
        memory.store(t, pointer, value)
    elif value is Filler.NULL:
        made.initial = "null"
    else:
        t.context.spend(pointer.type.leaves)
        made.initial = initializer_of(made.type, dict(_numbers(value, ())))


def _is_open(value: Value) -> bool:
    """Whether it depends on a specialization constant."""
    if isinstance(value, list):
        return any(map(_is_open, value))
    return isinstance(value, Constant) and any(isinstance(scalar, SpecValue) for scalar in value.values)


def _is_plain(type: SpirvType) -> bool:
    """Whether it is all numbers. A device address is one, since its null is zero."""
    if type.members:
        return all(map(_is_plain, dict.fromkeys(type.members)))
    if type.is_composite:
        return not type.element or _is_plain(type.part())
    return type.is_numeric or type.storage == "PhysicalStorageBuffer"


def _numbers(value: Value, at: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    if isinstance(value, list):
        for index, part in enumerate(value):
            yield from _numbers(part, (*at, index))
    elif isinstance(value, Constant):
        yield at, cast("tuple[int, ...]", value.values)
    elif not isinstance(value, Filler):
        raise Refusal("an initializer must be a constant")
