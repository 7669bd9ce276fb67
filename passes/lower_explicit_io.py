"""Reach buffers, push constants and shared memory by byte offset, not through derefs."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from nirkit import (
    CONTROL_FLOW,
    Builder,
    Deref,
    Input,
    Instr,
    IntrinsicCall,
    Layout,
    Mode,
    NirError,
    Shader,
    Type,
    Variable,
    alignment_of,
    shader_pass,
    size_of,
    with_layout,
)
from nirkit.core.ir.layout import element_strides
from nirkit.passes.support.copies import without_copies

# The word for each mode in the names of its intrinsics.
_STEMS: dict[str, str] = {
    Mode.UBO: "ubo",
    Mode.SSBO: "ssbo",
    Mode.GLOBAL: "global",
    Mode.PUSH_CONST: "push_constant",
    Mode.SHARED: "shared",
}
_ACCESSES = {
    "load_deref": "load_{}",
    "store_deref": "store_{}",
    "deref_atomic": "{}_atomic",
    "deref_atomic_swap": "{}_atomic_swap",
}


class _Address(NamedTuple):
    buffer: Instr | None  # the components of a pointer that come before its offset
    offset: Instr
    type: Type  # with its layout
    spacing: int = 0  # between the components of a column of a row-major matrix


class _Unknown(Exception):
    """A fact that the shader lacks."""


@shader_pass("lower-explicit-io", requires=(without_copies(frozenset(_STEMS), "buffers"),), preserves=CONTROL_FLOW)
def lower_explicit_io(shader: Shader, *, assume: Literal["nothing", "std140", "std430", "scalar"] = "nothing") -> None:
    """Replace derefs into buffers, push constants and shared memory with byte offsets.

        %v = @load_deref (&((B *)%desc)->data[%i])    =>    %v = @load_ssbo (%desc.xy, %desc.z + 16 + %i * 4)

    A buffer's layout must be known, as it is from SPIR-V; `assume` fills in the offsets and strides that are not.
    Shared memory is laid out by std430. A missing fact is an error that names it.
    """
    layout = None if assume == "nothing" else assume
    starts: dict[Variable, int] = {}
    for function in shader.defined_functions():
        addresses: dict[Deref, _Address] = {}
        for instr in function.instructions():
            try:
                if isinstance(instr, Deref) and len(instr.modes) == 1 and instr.modes[0] in _STEMS:
                    addresses[instr] = _address(instr, addresses, starts, layout)
                elif isinstance(instr, IntrinsicCall) and any(use.value in addresses for use in instr.sources):
                    _lower_user(instr, addresses)
            except _Unknown as lack:
                message = f"lower-explicit-io cannot find the byte offset: {lack}"
                raise NirError(shader.source.diagnostic(message, shader.span(instr))) from None
        # Phis and calls that still hold a pointer get its address.
        for deref, (buffer, offset, _, _) in reversed(addresses.items()):
            if deref.uses:
                deref.replace_uses(Builder(before=deref).vec(buffer, offset) if buffer else offset)
            deref.remove()
    shader.remove_variables(starts)


def _address(
    deref: Deref, known: dict[Deref, _Address], starts: dict[Variable, int], layout: Layout | None
) -> _Address:
    build, mode = Builder(before=deref), deref.modes[0]
    parent = known.get(deref.parent) if deref.parent else None
    if deref.kind in ("var", "cast"):
        type = _laid_out(deref.type, "std430" if mode == Mode.SHARED else layout)
        if deref.variable:
            return _Address(None, build.const(_start_of(deref.variable, deref.function.shader, starts)), type)
        return parent._replace(type=type) if parent else _pointer(build, deref.sources[0].value, mode, type)
    if parent is None or deref.kind == "wildcard":
        raise _Unknown("a copy cannot be taken apart, since the members of its struct are not known")
    if deref.kind == "struct":
        member = parent.type.member(deref.member)
        if member is None or member.offset is None:
            raise _Unknown(f"the offset of '{deref.member}' in '{parent.type}' is not known; SPIR-V would give it")
        return _Address(parent.buffer, _plus(build, parent.offset, member.offset), member.type)
    stride, type, spacing = _element(deref, parent)
    index = deref.constant_index
    if index is None:
        assert deref.index
        distance: Input = build.imul(build.resize(deref.index, parent.offset.bits, signed=True), stride)
    else:
        distance = index * stride
    return _Address(parent.buffer, _plus(build, parent.offset, distance), type, spacing)


def _laid_out(type: Type, layout: Layout | None) -> Type:
    try:
        return with_layout(type, layout) if layout else type
    except ValueError as reason:
        raise _Unknown(reason) from None


def _start_of(variable: Variable, shader: Shader, starts: dict[Variable, int]) -> int:
    if variable.mode == Mode.PUSH_CONST:
        return 0
    if variable.mode != Mode.SHARED:
        raise _Unknown(f"no descriptor leads to '{variable.name}'")
    if variable.initial is not None:
        raise _Unknown(f"'{variable.name}' has an initializer, which shared memory without variables cannot hold")
    if variable not in starts:
        used = shader.fields.get("shared_size", 0)
        assert isinstance(used, int)
        # Blocks with a layout of their own all share their bytes.
        starts[variable] = 0 if variable.type.is_block else used + -used % alignment_of(variable.type)
        shader.set_field("shared_size", max(used, starts[variable] + size_of(variable.type)))
    return starts[variable]


def _pointer(build: Builder, pointer: Instr, mode: str, type: Type) -> _Address:
    """A buffer's pointer is one or two words that pick the buffer, and then the offset. Any other is one number."""
    last = pointer.components - 1
    if last not in ((1, 2) if mode in (Mode.UBO, Mode.SSBO) else (0,)):
        raise _Unknown(f"what the driver keeps in a {pointer.shape} pointer to {mode} memory is not known")
    buffer = build.value(pointer.swizzled(range(last))) if last else None
    return _Address(buffer, build.value(pointer.swizzled([last])), type)


def _element(deref: Deref, parent: _Address) -> tuple[int, Type, int]:
    """The stride, the element's type, and the spacing of its components."""
    type, spacing = parent.type, 0
    if deref.kind == "ptr_as_array":
        root = next((step for step in reversed(deref.path()) if step.kind != "ptr_as_array"), deref)
        stride, element = root.cast[0], type
    else:
        stride, element = element_strides(type)[0] or 0, type.element or deref.type
        if type.is_value:
            stride = parent.spacing or stride or size_of(element)
        elif type.row_major:
            spacing = element_strides(type)[1] or 0
    if not stride:
        raise _Unknown(f"the stride of '{type}' is not known; SPIR-V would give it")
    return stride, element, spacing


def _plus(build: Builder, offset: Instr, distance: Input) -> Instr:
    return build.iadd(offset, distance) if distance else offset


def _lower_user(instr: IntrinsicCall, addresses: dict[Deref, _Address]) -> None:
    build, deref = Builder(before=instr), instr.deref
    if instr.opcode in _ACCESSES and deref not in addresses:
        return  # it stores a pointer somewhere else
    if deref and instr.opcode in _ACCESSES:
        instr.replace_with(_access(build, instr, addresses[deref], _STEMS[deref.modes[0]]))
    elif deref and instr.opcode == "deref_buffer_array_length":
        buffer, offset, type, _ = addresses[deref]
        if not (buffer and type.stride):
            raise _Unknown(f"the stride of '{type}' is not known; SPIR-V would give it")
        size = build.intrinsic(f"get_{_STEMS[deref.modes[0]]}_size", buffer, access=instr.access)
        instr.replace_with(build.udiv(build.usub_sat(size, offset), type.stride))
    else:
        raise _Unknown(f"@{instr.opcode} has no form that takes one")


def _access(build: Builder, instr: IntrinsicCall, address: _Address, stem: str) -> Instr:
    """A boolean takes 32 bits in memory. Components that lie apart are moved one by one."""
    is_bool, width = instr.moved.bits == 1, instr.moved.components
    values = [build.b2i32(use) if is_bool else use.value for use in instr.sources[1:]]
    if address.spacing:
        parts = []
        for at in range(width):
            if instr.components or instr.write_mask >> at & 1:
                offset = _plus(build, address.offset, at * address.spacing)
                scalars = [build.value(value.swizzled([at])) for value in values]
                parts.append(_emit(build, instr, address._replace(offset=offset), stem, scalars, 1))
        return build.vec(*parts) if instr.components else instr
    result = _emit(build, instr, address, stem, values, width)
    return build.ine(result, 0) if is_bool and instr.components else result


def _emit(build: Builder, instr: IntrinsicCall, at: _Address, stem: str, values: list[Instr], width: int) -> Instr:
    op = instr.function.shader.operations.intrinsics.get(_ACCESSES[instr.opcode].format(stem))
    if op is None:
        raise _Unknown(f"@{instr.opcode} cannot write to read-only memory")
    bits = 32 if instr.moved.bits == 1 else instr.moved.bits
    given: dict[str, Any] = {**instr.typed_indices, "align_mul": bits // 8, "range": 0xFFFFFFFF}
    if at.spacing:
        given["write_mask"] = 1
    indices = {index.name: given[index.name] for index in op.indices if index.name in given}
    place = [at.buffer, at.offset] if at.buffer else [at.offset]
    sources = [*place, *values] if instr.components else [*values, *place]
    return build.intrinsic(op, *sources, bits=bits, components=width, **indices)
