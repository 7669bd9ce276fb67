"""What opcodes, intrinsics and indices were called, and what they are called today."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from nirkit.core.ops.intrinsic import IndexValue
from nirkit.core.values.notations import ACCESS_NUMBER

Indices = Mapping[str, IndexValue]

# Opcodes

_OPCODES = {
    "fmov": "mov",
    "imov": "mov",
    "fne": "fneu",
    **{f"fne{bits}": f"fneu{bits}" for bits in (8, 16, 32)},
    "f2d": "f2f64",
    "f2f16_undef": "f2f16",
    **{f"fdot_replicated{n}": f"fdot{n}_replicated" for n in (2, 3, 4, 8, 16)},
    **{
        f"{verb}_double_2x32{part}": f"{verb}_64_2x32{part}"
        for verb, parts in (("pack", ("", "_split")), ("unpack", ("", "_split_x", "_split_y")))
        for part in parts
    },
}
# Conversions had no size in their name, and doubles had a letter of their own.
_UNSIZED_CONVERSION = re.compile(r"([bdfiu])2([dfiu])")
# Conversions to a boolean are now comparisons with zero.
TO_BOOLEAN = re.compile(r"([dfi])2b(1|8|16|32)?")
_ALL_OR_ANY = re.compile(r"b(all|any)_")


@lru_cache(maxsize=1024)
def modern_opcode(name: str, bits: int) -> str:
    """Today's name for an opcode whose result has this size."""
    if name not in _OPCODES and (found := _UNSIZED_CONVERSION.fullmatch(name)):
        source, result = found[1].replace("d", "f"), found[2].replace("d", "f")
        return f"{source}2{source if {source, result} == {'i', 'u'} else result}{bits}"
    return _OPCODES.get(name, name)


def with_wide_booleans(name: str, bits: int) -> str:
    """Until 19.0 booleans had 32 bits. The opcodes for those are still there, under other names."""
    return f"b{bits}{name[1:]}" if name == "bcsel" or _ALL_OR_ANY.match(name) else f"{name}{bits}"


# Intrinsics

_INTRINSICS = {
    "load_var": "load_deref",
    "store_var": "store_deref",
    "copy_var": "copy_deref",
    "scoped_barrier": "barrier",
    "scoped_memory_barrier": "barrier",
    "get_buffer_size": "get_ssbo_size",
    "load_work_group_id": "load_workgroup_id",
    "load_work_group_id_zero_base": "load_workgroup_id_zero_base",
    "load_base_work_group_id": "load_base_workgroup_id",
    "load_num_work_groups": "load_num_workgroups",
    "load_local_group_size": "load_workgroup_size",
    "atomic_counter_dec": "atomic_counter_pre_dec",
    "atomic_counter_dec_deref": "atomic_counter_pre_dec_deref",
    "set_vertex_count": "set_vertex_and_primitive_count",
}
_ATOMIC_OPS = {
    "add": "iadd",
    "and": "iand",
    "or": "ior",
    "xor": "ixor",
    "exchange": "xchg",
    "comp_swap": "cmpxchg",
    "fcomp_swap": "fcmpxchg",
    **{name: name for name in ("imin", "umin", "imax", "umax", "fadd", "fmin", "fmax", "inc_wrap", "dec_wrap")},
}
_ATOMIC = re.compile(rf"(\w+_atomic)_({'|'.join(_ATOMIC_OPS)}|min|max)(_[a-z0-9]+)?")
_VARIABLE_FORMS = (
    (r"^var_atomic", "deref_atomic"),
    (r"^image_(?!deref_)(var_)?", "image_deref_"),
    (r"^interp_var_", "interp_deref_"),
    (r"^(atomic_counter_\w+)_var$", r"\1_deref"),
)


def _barrier(execution: str, memory: str, modes: str) -> Indices:
    return {"execution_scope": execution, "memory_scope": memory, "memory_semantics": "ACQ|REL", "memory_modes": modes}


_BARRIERS = {
    "barrier": _barrier("WORKGROUP", "WORKGROUP", "shader_out|shared"),
    "control_barrier": _barrier("WORKGROUP", "WORKGROUP", "shader_out|shared"),
    "memory_barrier": _barrier("NONE", "DEVICE", "image|ssbo|shared|global"),
    "group_memory_barrier": _barrier("NONE", "WORKGROUP", "image|ssbo|shared|global"),
    "memory_barrier_buffer": _barrier("NONE", "DEVICE", "ssbo|global"),
    "memory_barrier_atomic_counter": _barrier("NONE", "DEVICE", "ssbo"),
    "memory_barrier_image": _barrier("NONE", "DEVICE", "image"),
    "memory_barrier_shared": _barrier("NONE", "DEVICE", "shared"),
    "memory_barrier_tcs_patch": _barrier("NONE", "WORKGROUP", "shader_out"),
}


@lru_cache(maxsize=1024)
def modern_intrinsic(name: str, *, has_chains: bool, has_indices: bool, unsigned: bool) -> tuple[str, Indices]:
    """Today's name for an intrinsic, and the indices that say what its old name did.

    `unsigned` is for the minimum and maximum of an image, which went by the image's type.
    """
    if has_chains:
        for pattern, replacement in _VARIABLE_FORMS:
            name = re.sub(pattern, replacement, name)
    if name in _BARRIERS and not has_indices:
        return "barrier", _BARRIERS[name]
    if found := _ATOMIC.fullmatch(name):
        family, operation, vendor = found.groups("")
        operation = _ATOMIC_OPS.get(operation) or f"{'u' if unsigned else 'i'}{operation}"
        swap = "_swap" if operation.endswith("cmpxchg") else ""
        return f"{family}{swap}{vendor}", {"atomic_op": operation}
    return _INTRINSICS.get(name, name), {}


def classic_intrinsic(name: str, indices: Indices) -> tuple[str, Indices]:
    """The name and indices that Mesa 23.0 has for one of today's intrinsics."""
    operation = next((old for old, new in _ATOMIC_OPS.items() if new == indices.get("atomic_op")), None)
    if operation and (found := re.fullmatch(r"(\w+_atomic)(?:_swap)?(_[a-z0-9]+)?", name)):
        rest = {key: value for key, value in indices.items() if key != "atomic_op"}
        return f"{found[1]}_{operation}{found[2] or ''}", rest
    return "scoped_barrier" if name == "barrier" else name, indices


# Indices

_INTERPOLATIONS = ("NONE", "SMOOTH", "FLAT", "NOPERSPECTIVE")


def modern_index(name: str, value: IndexValue) -> IndexValue:
    """The word that Mesa prints today for an index that was a number."""
    if name == "interp_mode" and isinstance(value, int) and 0 <= value < len(_INTERPOLATIONS):
        return f"INTERP_MODE_{_INTERPOLATIONS[value]}"
    return value


def classic_index(name: str, value: IndexValue) -> IndexValue:
    """The reverse of `modern_index`. A word that had no number stays a word."""
    if name == "access":
        return ACCESS_NUMBER.write(ACCESS_NUMBER.read(value))
    if name == "interp_mode" and (word := str(value).removeprefix("INTERP_MODE_")) in _INTERPOLATIONS:
        return _INTERPOLATIONS.index(word)
    return value
