"""Where the builders of the Mesa releases differ."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Release(NamedTuple):
    name: str
    lacks: frozenset[str]  # indices, I/O flags and header fields; `opcode.index` where only some intrinsics lack it
    renamed: Mapping[str, str]  # opcodes
    is_newest: bool  # the operations' declarations describe it

    def has_index(self, opcode: str, index: str) -> bool:
        return index not in self.lacks and f"{opcode}.{index}" not in self.lacks


_ADDED = """
    offset_shift fp_math_ctrl arg_num_lsb_zero preamble_class cmat_convert.saturate
    load_uniform.access get_ubo_size.access load_ssbo_address.access load_scratch.access
    load_shared.access store_shared.access load_task_payload.access store_task_payload.access
    no_validate no_signed_zero skip_helpers
    max_subgroup_size min_subgroup_size api_subgroup_size api_subgroup_size_draw_uniform
    known_interpolation_qualifiers"""
_REMOVED = "invariant subgroup_size"

RELEASES = {
    "25.2": Release("25.2", frozenset(_ADDED.split()), {"ffma_weak": "ffma"}, is_newest=False),
    "26.2": Release("26.2", frozenset(_REMOVED.split()), {}, is_newest=True),
}
