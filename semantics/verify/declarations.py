"""What a shader tells the pipeline around it. No term and no run shows this, so a change in it rules out a proof."""

from __future__ import annotations

from collections.abc import Iterator

from nirkit.core.ir.shader import Shader
from nirkit.core.values.words import Access, Mode, Stage
from nirkit.semantics.kernel.ops import Kernel
from nirkit.semantics.lowering.classes import HEADER
from nirkit.semantics.lowering.interface import declared_subgroup_size

_SOURCE_HASHES = ("source_blake3", "source_sha1")
_FOLLOWED = ("first_ubo_is_default_ubo",)  # the lowering goes by it
# A run and a proof both go by the size that these fix.
_OF_SUBGROUPS = frozenset({"subgroup_size", "min_subgroup_size", "max_subgroup_size", "api_subgroup_size"})


def changed_declarations(before: Kernel, after: Kernel) -> Iterator[str]:
    """What both shaders declare, but not alike."""
    yield from _changed_fields(before.shader, after.shader)
    ours, theirs = _restricted(before.shader), _restricted(after.shader)
    yield from (f"the restriction of '{key[0]}'" for key in theirs if theirs[key] and not ours.get(key, True))
    if _hides_an_output(before) and not _hides_an_output(after):
        yield "the way to an output that the dump leaves undeclared"
    yield from (what for what, values in before.declarations.items() if after.declarations.get(what, values) != values)


def _restricted(shader: Shader) -> dict[tuple[str, int | None], bool]:
    """Later steps count on this promise even when no access goes through the variable."""
    buffers = (variable for variable in shader.variables if variable.mode == Mode.SSBO)
    return {(variable.name, variable.binding): Access.RESTRICT in variable.access for variable in buffers}


def _changed_fields(before: Shader, after: Shader) -> Iterator[str]:
    old, new = before.fields, after.fields
    # A flag is printed only if it is set, and releases print other fields.
    is_one_format = all((key in old) == (key in new) for key in (*_SOURCE_HASHES, "subgroup_size", "uniforms"))
    for key in sorted(old.keys() | new.keys()):
        was, now, kind = old.get(key) or 0, new.get(key) or 0, HEADER.get(key, "meaning")
        if was == now or kind == "harmless" or key in _FOLLOWED or not (is_one_format or (key in old and key in new)):
            continue
        is_larger = kind == "promise" and isinstance(was, int) and isinstance(now, int) and now > was
        if not is_larger and not (
            key in _OF_SUBGROUPS and declared_subgroup_size(before) in (None, declared_subgroup_size(after))
        ):
            yield f"the header's {key}"


def _hides_an_output(kernel: Kernel) -> bool:
    """Mesa prints one variable for each slot, and so leaves out one of the two sources of blending."""
    outputs = (op.detail for op in kernel.accesses if op.detail.space.mode == Mode.SHADER_OUT and op.detail.layout)
    is_placed = {not access.layout[1][0].measure.key for access in outputs}
    return kernel.shader.stage == Stage.FRAGMENT and len(is_placed) > 1
