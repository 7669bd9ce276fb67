"""Turnip, and the ir3 compiler that it shares with Freedreno."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from nirkit import (
    Alu,
    Const,
    Convention,
    Driver,
    If,
    Instr,
    IntrinsicCall,
    KernelBuilder,
    Mode,
    NoMeaning,
    Op,
    Shader,
    Space,
    meaning,
)
from nirkit.plugins.drivers.common import calls_in, count, is_made_by

Vector = tuple[Op, ...]

_WORD = 4
_BINDLESS, _SET = 1 << 16, 1 << 12  # these keep a bindless resource's number apart from all others
# The driver fills some of it, and the preamble the rest. Here each invocation runs the preamble on a copy of its own.
_CONSTANTS = Space("the constant file", "constant_file", "nobody", is_internal=True)
_IN_PREAMBLE = re.compile(r"preamble_end_ir3|store_const_ir3|copy_\w+_to_uniform_ir3|prefetch_|store_reg")
_CACHED_INPUTS = Space("the vertex cache", Mode.SHADER_IN, is_internal=True)
_CACHED_OUTPUTS = Space("outputs in the vertex cache", Mode.SHADER_OUT, "next stage", "undefined", is_internal=True)


@meaning("bindless_resource_ir3")
def bindless_resource(k: KernelBuilder, index: Op, *, desc_set: int = 0) -> Op:
    return index + (_BINDLESS + desc_set * _SET)


@meaning("preamble_start_ir3", "elect_any_ir3")
def in_preamble(k: KernelBuilder) -> Op:
    """Both are taken to be true, which is right only for the two branches around a preamble."""
    for opcode in (k.lowering, "preamble_end_ir3"):
        k.declare(f"the number of @{opcode}", count(k.shader, opcode))
    if k.instr not in k.once(_preamble_tests):
        raise NoMeaning
    return k.const(1, 1)


def _preamble_tests(shader: Shader) -> set[Instr]:
    """The conditions of each preamble that leaves nothing behind but the constant file."""
    tests: set[Instr] = set()
    for start in (call for call in calls_in(shader) if call.opcode == "preamble_start_ir3"):
        branch = _only_branch_on(start)
        if branch is None:
            continue
        inside = branch.instructions()
        effects = {instr.opcode for instr in inside if isinstance(instr, IntrinsicCall) and not instr.can_eliminate}
        if "preamble_end_ir3" in effects and all(map(_IN_PREAMBLE.match, effects)):
            tests.add(start)
            tests.update(instr for instr in inside if instr.opcode == "elect_any_ir3" and _only_branch_on(instr))
    return tests


def _only_branch_on(test: Instr) -> If | None:
    """The one `if` that uses it, unless that has an `else` or lets a value out."""
    users = [use.user for use in test.uses]
    if len(users) != 1 or not isinstance(branch := users[0], If):
        return None
    return branch if branch.else_body.is_empty and not branch.after.phis() else None


@meaning("preamble_end_ir3", "prefetch_sam_ir3", "prefetch_tex_ir3", "prefetch_ubo_ir3")
def only_for_speed(k: KernelBuilder, *sources: Op) -> None:
    pass


@meaning(
    "load_vs_vertex_stride_ir3", "load_vs_primitive_stride_ir3", "load_hs_patch_stride_ir3", "load_rel_patch_id_ir3"
)
def small_parameter(k: KernelBuilder) -> Op:
    """What passes between the stages must fit a small buffer, which is why ir3 multiplies these in 24 bits."""
    is_uniform = "stride" in k.lowering
    return k.input(k.lowering.removeprefix("load_"), origin="unknown", is_uniform=is_uniform, limit=1 << 16)


@meaning("load_const_ir3")
def load_constant(k: KernelBuilder, offset: Op, *, base: int = 0) -> Vector:
    return k.load(k.in_memory(_CONSTANTS, (offset + base) * _WORD))


@meaning("store_const_ir3")
def store_constant(k: KernelBuilder, value: Vector, *, base: int = 0) -> None:
    for part in value:
        k.promise_uniform(part, "a value of the preamble", [part])
    k.store(k.in_memory(_CONSTANTS, base * _WORD), value)


@meaning("copy_ubo_to_uniform_ir3")
def copy_uniforms(k: KernelBuilder, buffer: Op, slot: Op, *, base: int = 0, range: int = 0) -> None:
    """The copy may run past the buffer's end, which does no harm."""
    source = k.in_buffer(Mode.UBO, buffer, slot * (4 * _WORD))
    access = k.access_to(source.space, qualifiers=["speculatable"])
    for word in _words_of_slots(range):
        value = k.read(source.moved(word * _WORD), 32, access)
        k.write(k.in_memory(_CONSTANTS, (base + word) * _WORD), value)


def _words_of_slots(slots: int) -> range:
    return range(4 * slots)


# The hardware goes by a buffer access's last source, which counts elements. The offset in bytes is only left over.


@meaning("load_ssbo_ir3")
def load_ssbo(k: KernelBuilder, buffer: Op, _: Op, element: Op, *, base: int = 0, offset_shift: int) -> Vector:
    return k.load(k.in_buffer(Mode.SSBO, buffer, (element + base) * _unit(k.instr.bits)))


@meaning("store_ssbo_ir3")
def store_ssbo(
    k: KernelBuilder, value: Vector, buffer: Op, _: Op, element: Op, *, base: int = 0, offset_shift: int
) -> None:
    k.store(k.in_buffer(Mode.SSBO, buffer, (element + base) * _unit(value[0].bits)), value)


@meaning("ssbo_atomic_ir3", "ssbo_atomic_swap_ir3")
def ssbo_atomic(k: KernelBuilder, buffer: Op, _: Op, *rest: Op, atomic_op: str, offset_shift: int) -> Vector:
    *operands, element = rest
    return k.atomic(k.in_buffer(Mode.SSBO, buffer, element * _unit(k.instr.bits)), *operands)


def _unit(bits: int) -> int:
    if bits not in (8, 16, 32):
        raise NoMeaning
    return bits // 8


@meaning("load_global_ir3")
def load_global(k: KernelBuilder, address: Vector, word: Op) -> Vector:
    return k.load(k.at_address(address).moved(k.resize(word, 64) * _WORD))


@meaning("store_global_ir3")
def store_global(k: KernelBuilder, value: Vector, address: Vector, word: Op) -> None:
    k.store(k.at_address(address).moved(k.resize(word, 64) * _WORD), value)


@meaning("load_shared_ir3")
def load_cached(k: KernelBuilder, offset: Op, *, base: int = 0) -> list[Op]:
    """The offset comes from the driver's parameters, so no run could keep to the alignment that it claims."""
    place = k.in_memory(_CACHED_INPUTS, offset + base)
    return [k.read(place.moved(channel * k.instr.bits // 8), k.instr.bits) for channel in range(k.instr.components)]


@meaning("store_shared_ir3")
def store_cached(k: KernelBuilder, value: Vector, offset: Op, *, base: int = 0) -> None:
    place = k.in_memory(_CACHED_OUTPUTS, offset + base)
    for channel, part in enumerate(value):
        k.write(place.moved(channel * part.bits // 8), part)


@meaning("load_instance_index")
def _instance_index(k: KernelBuilder) -> Op:
    """The hardware's own number for an instance already counts from the first one."""
    return k.input("instance_id", is_uniform=False, limit=1 << 31)


@meaning("texture")
def _look_up(k: KernelBuilder, sources: Mapping[str, Any]) -> Any:
    """One that may start before the shader does is a lookup like any other."""
    return k.as_usual("texture", sources, k.instr.opcode.removesuffix(" (pre-dispatchable)"))


@meaning("texture")
def _look_up_without_half(k: KernelBuilder, sources: Mapping[str, Any]) -> Any:
    """No dump shows by now which lookups are of arrays, so both sides lose every half that is added to a last axis."""
    if "coord" not in sources:
        return k.as_usual("texture", sources)
    *axes, layer = sources["coord"]
    while layer.opcode == "fadd" and layer.args[1] is k.const(0.5, layer.bits):
        layer = layer.args[0]
    return k.as_usual("texture", {**sources, "coord": (*axes, layer)})


@meaning("get_ssbo_size")
def _size_in_elements(k: KernelBuilder, buffer: Vector) -> Op:
    """They have two bytes or four, by the GPU, and the shift that follows tells which."""
    (size,) = k.as_usual("get_ssbo_size", buffer)
    shifts = (use.user for use in k.instr.uses if isinstance(use.user, Alu) and use.user.opcode == "ishl")
    amounts = [amount.values[0] for shift in shifts if isinstance(amount := shift.sources[1].value, Const)]
    shifted: Op = size >> (1 if amounts[:1] == [1] else 2)
    return shifted


DRIVER = Driver(
    "Turnip",
    r"\btu_|\bir3_",
    meanings=(_instance_index, _look_up),
    conventions=(
        Convention(
            "the hardware cuts off a layer's fraction",
            is_made_by("ir3_nir_lower_array_sampler"),
            (_look_up_without_half,),
            (_look_up_without_half,),
        ),
        Convention("each invocation of a geometry shader keeps one vertex", is_made_by("ir3_nir_lower_gs")),
        Convention(
            "a buffer's size counts its elements", is_made_by("ir3_nir_lower_ssbo_size"), after=(_size_in_elements,)
        ),
    ),
    subgroup_sizes=(128, 64),
)
