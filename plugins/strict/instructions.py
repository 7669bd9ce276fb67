"""Mesa's rules for arithmetic, derefs, textures and jumps."""

from __future__ import annotations

from collections.abc import Iterator

from nirkit import (
    TEX_SOURCES,
    VECTOR_INDEXING_MODES,
    WRAP_FLAGS,
    Alu,
    AluFlag,
    Deref,
    If,
    ImageDim,
    Instr,
    Jump,
    Loop,
    Mode,
    Phi,
    Tex,
)

_GENERIC = frozenset({Mode.SHADER_TEMP, Mode.FUNCTION_TEMP, Mode.SHARED, Mode.GLOBAL})
_CASTS_FROM_HEAPS: dict[str, tuple[Mode, ...]] = {
    Mode.RESOURCE_HEAP: (Mode.IMAGE, Mode.UNIFORM, Mode.UBO, Mode.SSBO),
    Mode.SAMPLER_HEAP: (Mode.UNIFORM,),
}
_ALWAYS_TRACEABLE = frozenset({Mode.SHADER_IN, Mode.SHADER_OUT, Mode.UNIFORM})  # passes must find their variable


def alu(alu: Alu) -> Iterator[str]:
    op = alu.op
    if op.strict_sizes and alu.operation_bits not in op.strict_sizes:
        yield f"{op.name} takes {' or '.join(map(str, op.strict_sizes))} bits, but this has {alu.operation_bits}"
    if op.output.bits not in (0, alu.bits):
        yield f"{op.name} gives {op.output.bits} bits, but this has {alu.bits}"
    mesas = alu.flags - WRAP_FLAGS - {AluFlag.NO_REWRITE, AluFlag.RELAXED_PRECISION}
    if stray := sorted(flag for flag in mesas - op.allowed_flags if AluFlag(flag).known):
        yield f"{op.name} cannot be marked {', '.join(stray)}"
    needs_no_transform = alu.flags & {AluFlag.NO_CONTRACT, AluFlag.NO_REASSOC}
    if needs_no_transform and not alu.flags & {AluFlag.NO_TRANSFORM, AluFlag.EXACT}:
        yield f"{min(needs_no_transform)} needs no-transform as well"


def alignment(multiple: int, offset: int) -> Iterator[str]:
    if multiple.bit_count() != 1:
        yield f"align_mul must be a power of two, but it is {multiple}"
    elif offset >= multiple:
        yield f"align_offset must be less than align_mul, but they are {offset} and {multiple}"


def deref(deref: Deref) -> Iterator[str]:
    parent = deref.parent
    if deref.kind == "cast":
        yield from _cast(deref, parent)
    elif parent and deref.kind == "struct" and parent.type.kind != "struct":
        yield f"a {parent.type} has no members"
    elif parent and deref.kind == "ptr_as_array" and parent.kind not in ("array", "ptr_as_array", "cast"):
        yield f"deref_ptr_as_array steps from an element or a cast, but this is a {parent.opcode}"
    elif (
        parent
        and deref.kind != "ptr_as_array"
        and parent.type.is_value
        and VECTOR_INDEXING_MODES.isdisjoint(deref.modes)
    ):
        yield f"a deref cannot pick a component of a vector in {'|'.join(deref.modes)} memory"
    if deref.index and deref.index.bits != deref.bits:
        yield f"the index must have {deref.bits} bits, like the pointer, but it has {deref.index.bits}"
    users = [use.user for use in deref.uses]
    if any(isinstance(user, If) for user in users):
        yield "a deref cannot be the condition of an if"
    if not _ALWAYS_TRACEABLE.isdisjoint(deref.modes) and any(isinstance(user, Phi) for user in users):
        yield f"a deref into {'|'.join(deref.modes)} memory cannot be the source of a phi"


def _cast(cast: Deref, parent: Deref | None) -> Iterator[str]:
    modes, (_, multiple, offset) = set(cast.modes), cast.cast
    if len(modes) > 1 and not modes <= _GENERIC:
        yield f"only {', '.join(sorted(_GENERIC))} can be combined in one pointer"
    if parent:
        allowed = {other for mode in parent.modes for other in (mode, *_CASTS_FROM_HEAPS.get(mode, ()))}
        if modes.isdisjoint(allowed):
            yield f"a cast cannot take a pointer from {'|'.join(parent.modes)} to {'|'.join(cast.modes)}"
    if multiple or offset:
        yield from alignment(multiple, offset)


def texture(tex: Tex) -> Iterator[str]:
    op, settings, dim = tex.op, tex.settings, tex.dim
    for kind, use in zip(tex.kinds, tex.sources):
        declared = TEX_SOURCES.get(kind)
        if declared and declared.restricted and kind not in op.allows:
            yield f"{op.name} takes no {kind}"
        if declared and declared.resource:
            yield from _resource(tex, declared.resource, use.value if declared.deref else _passed_deref(use.value))
    is_multisampled = dim in (ImageDim.MULTISAMPLE, ImageDim.SUBPASS_MULTISAMPLE)
    if dim and op.multisampled not in (None, is_multisampled):
        yield f"{op.name} cannot read a texture that is {dim}"
    if not op.gathers and (settings.gather_component or settings.gather_offsets or settings.implicit_lod):
        yield f"{op.name} is no gather, so it has no gather_component, offsets or implicit lod"
    if settings.gather_offsets and tex.source("offset"):
        yield "a gather has an offset source or four offsets, but not both"
    if tex.bits != (tex.result_type.bits or 32):
        yield f"a {tex.result_type} result has {tex.result_type.bits or 32} bits, but this has {tex.bits}"
    widths = [width + settings.sparse for width in _result_widths(tex)]
    if widths and tex.components not in widths:
        yield f"this {op.name} gives {' or '.join(map(str, widths))} components, not {tex.components}"


def _passed_deref(value: Instr) -> Instr | None:
    return value.sources[0].value if value.opcode == "deref_texture_src" and value.sources else None


def _resource(tex: Tex, resource: str, pointer: Instr | None) -> Iterator[str]:
    if not isinstance(pointer, Deref):
        return
    image, base = pointer.type.image, tex.result_type.base
    if image is None or (resource == "sampler" and image.kind != "sampler"):
        yield f"expected a {resource}, but the deref points at a {pointer.type}"
    elif resource == "texture":
        wanted = tex.op.result or (image.base if tex.op.components == "texel" else None)
        if wanted and (wanted in ("int", "uint")) != (base in ("int", "uint")):
            yield f"{tex.op.name} of a {pointer.type} gives {wanted} values, not {tex.result_type}"


def _result_widths(tex: Tex) -> list[int]:
    """More than one where it depends on what a dump does not show."""
    if tex.op.components == "texel":
        # A comparison gives one result, or in the style of older GLSL four.
        may_compare = tex.source("comparator") or tex.source("backend1") or (tex.image and tex.image.shadow)
        return [1, 4] if may_compare and not tex.op.gathers else [4]
    if tex.op.components == "size":
        return [tex.dim.extents, tex.dim.extents + 1] if tex.dim else []
    return [tex.op.components] if tex.op.components else []


def jump(jump: Jump) -> Iterator[str]:
    loop, body = jump.block.enclosing_loop, jump.block.parent
    while isinstance(body.owner, If):
        body = body.owner.parent
    if jump.opcode == "continue" and loop and loop.continue_body is None:
        yield "a loop that has a continue needs a continue construct"
    if jump.opcode != "break" and isinstance(body.owner, Loop) and body is body.owner.continue_body:
        yield f"a {jump.opcode} cannot be inside a continue construct"
    if len(jump.targets) == 2 and jump.targets[0] is jump.targets[1]:
        yield "a conditional goto needs two different targets"
