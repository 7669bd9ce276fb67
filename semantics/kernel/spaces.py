"""The kinds of memory. A place in any of them is a region, such as a buffer or a vertex, and an offset in bytes."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from nirkit.core.ops.intrinsic import PREAMBLE, SCRATCH, STACK
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.slots import Slot, SlotSpace
from nirkit.core.values.words import Mode, Stage

SLOT_BYTES, WORD_BYTES = 16, 4
UNIFORM_BYTES = 128  # drivers count uniforms and preamble values in several units, so each gets room for the widest
SET_SHIFT, ELEMENT_SHIFT = 12, 18  # a descriptor's number packs its set, its binding and its index in an array
BOUND = 0x4B  # the top byte of an address that was made from a descriptor, whose number and an offset follow
BY_ADDRESS = mask(32)  # the region of the buffers in which an offset is an address

Cells = Mapping[tuple[int, int], int]  # bits, by their offset and their size


@dataclass(frozen=True, slots=True)
class Space:
    """Memory that overlaps no other.

    `seen_by` says who sees a write: "nobody" else, the "workgroup", the "next stage", the whole "device", or
    "readers" for memory that no shader writes. `regions` says what the region picks: any two descriptors may be one.
    """

    name: str
    mode: str
    seen_by: Literal["nobody", "workgroup", "next stage", "device", "readers"] = "readers"
    starts: Literal["input", "undefined", "zero"] = "input"
    regions: Literal["", "descriptor", "vertex"] = ""
    per_invocation: bool = False  # each invocation has an input of its own
    is_internal: bool = False  # the compiler or the driver fills it, with what the dump does not show
    owner: Hashable = None  # tells apart two variables of one name
    initial: Cells | None = field(default=None, compare=False)

    def __hash__(self) -> int:
        return hash((self.name, self.owner))

    @property
    def is_private(self) -> bool:
        return self.seen_by == "nobody"

    @property
    def is_uniform(self) -> bool:
        """Whether all invocations find the same in it. A subgroup may hold several primitives."""
        return self.seen_by == "readers" and not self.per_invocation and self.mode != Mode.SHADER_IN

    @property
    def is_concurrent(self) -> bool:
        """Whether others write it too, so that writing back what was read is not the same as nothing."""
        return self.seen_by in ("workgroup", "device")


BUFFERS = Space("buffers", Mode.SSBO, "device", regions="descriptor")
UNIFORM_BUFFERS = Space("uniform buffers", Mode.UBO, regions="descriptor")
IMAGES = Space("images", Mode.IMAGE, "device", regions="descriptor")
INPUTS = Space("inputs", Mode.SHADER_IN, regions="vertex")  # of a primitive or a patch
ATTRIBUTES = Space("inputs", Mode.SHADER_IN, regions="vertex", per_invocation=True)
OUTPUTS = Space("outputs", Mode.SHADER_OUT, "next stage", "undefined", "vertex")
GROUP_OUTPUTS = Space("outputs", Mode.SHADER_OUT, "workgroup", "undefined", "vertex")
SHARED = Space("shared", Mode.SHARED, "workgroup", "undefined")
UNIFORMS = Space("uniform", Mode.UNIFORM, is_internal=True)

# The memory that an access without a deref reaches, by its mode.
SPACES: dict[str, Space] = {
    Mode.SSBO: BUFFERS,
    Mode.GLOBAL: BUFFERS,
    Mode.UBO: UNIFORM_BUFFERS,
    Mode.SHARED: SHARED,
    Mode.PUSH_CONST: Space("push_constants", Mode.PUSH_CONST),
    Mode.TASK_PAYLOAD: Space("task_payload", Mode.TASK_PAYLOAD, "device"),
    Mode.UNIFORM: Space("kernel_input", Mode.UNIFORM, is_internal=True),
    Mode.CONSTANT: Space("constant_data", Mode.CONSTANT, is_internal=True),
    Mode.RESOURCE_HEAP: Space("resource_heap", Mode.RESOURCE_HEAP),
    **{mode: Space(mode, mode, "nobody", "undefined") for mode in (SCRATCH, STACK, PREAMBLE)},
}


def binding_number(desc_set: int, binding: int) -> int:
    return (desc_set << SET_SHIFT) + binding


def region_name(space: Space, region: int) -> str:
    """What a case calls a region: `0.1[2]` for a descriptor, in which a plain number N means binding N of set 0."""
    if space.mode == Mode.IMAGE:
        return f"image {region:#x}"
    if space.regions != "descriptor":
        return f"{space.name}[{region}]" if region else space.name
    if region == BY_ADDRESS:
        return "global"
    element, binding = divmod(region, 1 << ELEMENT_SHIFT)
    name = "{}.{}".format(*divmod(binding, 1 << SET_SHIFT)) + (f"[{element}]" if element else "")
    return f"ubo {name}" if space.mode == Mode.UBO else name  # OpenGL numbers those apart


def slot_at(stage: str, space: Space, offset: int) -> Slot | None:
    """The slot, if the memory holds inputs or outputs and Mesa has a name for that one."""
    if space.mode not in (Mode.SHADER_IN, Mode.SHADER_OUT) or space.regions != "vertex":
        return None
    slot = Slot.numbered(SlotSpace.NONE, offset // SLOT_BYTES).resolved(stage, space.mode)
    return slot if slot.name else None


def is_varying(stage: str, space: Space, offset: int) -> bool:
    """Whether a place passes from one stage to the next, and means nothing to the hardware between them."""
    if space not in (INPUTS, OUTPUTS, GROUP_OUTPUTS) or (stage, space) == (Stage.FRAGMENT, OUTPUTS):
        return False
    slot = slot_at(stage, space, offset)
    return slot is None or slot.name.startswith(("VAR", "PATCH", "TEX", "COL", "BFC", "FOGC"))


@lru_cache(maxsize=4096)
def word_name(stage: str, space: Space, region: int, offset: int) -> str:
    """What a case and a message call a word of memory: `VARYING_SLOT_VAR0.y`, or `0.1 at byte 8`."""
    slot = slot_at(stage, space, offset)
    if slot is None:
        return f"{region_name(space, region)} at byte {offset}"
    name = f"{slot}.{'xyzw'[offset % SLOT_BYTES // WORD_BYTES]}"
    return f"{name} of vertex {region}" if region else name
