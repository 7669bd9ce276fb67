"""Remove derefs that change nothing."""

from __future__ import annotations

from nirkit import CONTROL_FLOW, TEMPORARY_MODES, Builder, Deref, Function, derefs_under, function_pass


@function_pass("simplify-derefs", preserves=CONTROL_FLOW)
def simplify_derefs(func: Function) -> None:
    """Drop casts that say nothing new, and pointer arithmetic that goes nowhere or stays within an array.

        %p = deref_var &x (function_temp uint)
        %q = deref_cast (uint *)%p (function_temp uint)    =>    @load_deref (%p)
        @load_deref (%q)

    A cast stays if it gives an alignment, or a stride that something steps by.
    """
    for deref in func.instructions_of(Deref):
        simplify = _BY_KIND.get(deref.kind)
        if simplify and (parent := deref.parent) and parent.shape == deref.shape:
            simplify(deref, parent)


def _is_stepped_from(deref: Deref) -> bool:
    return any(isinstance(use.user, Deref) and use.user.kind == "ptr_as_array" for use in deref.uses)


def _simplify_cast(cast: Deref, parent: Deref) -> None:
    if set(parent.modes) < set(cast.modes) and not _is_stepped_from(cast):
        for deref in derefs_under(cast):
            deref.modes = parent.modes
        cast.function.touch()
    if cast.modes != parent.modes:
        return
    stride, alignment, _ = cast.cast
    keeps_stride = not _is_stepped_from(cast) or (parent.kind == "cast" and parent.cast[0] == stride)
    if _same_type(cast, parent) and keeps_stride and (not alignment or cast.cast[1:] == parent.cast[1:]):
        cast.replace_with(parent)
    elif parent.kind == "cast" and not parent.cast[1] and parent.sources[0].value.shape == cast.shape:
        cast.sources[0].set(parent.sources[0].value)


def _same_type(cast: Deref, parent: Deref) -> bool:
    if cast.type == parent.type:
        return True
    if cast.type.kind == "opaque":  # a sampler or texture that was passed as half of a combined one
        half, whole = cast.type.image, parent.type.image
        if half is None or whole is None or whole.kind != "sampler":
            return False
        return (half.kind, half.dim) == ("sampler", None) or half == whole._replace(kind="texture", shadow=False)
    # Temporaries have no layout, so types that differ only in the mark that tells layouts apart are one.
    return TEMPORARY_MODES.issuperset(cast.modes) and cast.type.plain_name == parent.type.plain_name


def _simplify_step(step: Deref, parent: Deref) -> None:
    distance, start, array = step.constant_index, parent.constant_index, parent.parent
    if distance == 0 and step.type == parent.type:
        step.replace_with(parent)
    elif parent.kind == "array" and array and distance is not None and start is not None:  # noqa: SIM102
        if 0 <= start + distance < array.type.length:
            step.replace_with(Builder(before=step).deref_array(array, start + distance, step.type))


_BY_KIND = {"cast": _simplify_cast, "ptr_as_array": _simplify_step}
