"""Intrinsics that releases since 23.3 printed and Mesa 26.2 no longer has."""

from functools import partial

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsics.control import ending
from nirkit.core.ops.intrinsics.shapes import WORD, system_value
from nirkit.core.ops.intrinsics.system_values import FLOAT4, VEC3, WIDE_VEC3

_system_value = partial(system_value, retired=True)

RETIRED = (
    ending("discard", [], "Drops the fragment, as terminate or demote.", "terminate", retired=True),
    ending("discard_if", ["condition"], "Drops the fragment if the condition holds.", "terminate", retired=True),
    _system_value("color0", "The primary colour input.", FLOAT4),
    _system_value("color1", "The secondary colour input.", FLOAT4),
    _system_value("frag_coord_zw", "Component z or w of frag_coord.", WORD, (ix.COMPONENT,)),
    _system_value("sample_id_no_per_sample", "As sample_id, without forcing shading by sample."),
    _system_value("viewport_xy_scale_and_offset", "The viewport's scale and offset along x and y.", FLOAT4),
    _system_value("workgroup_id_zero_base", "workgroup_id, less base_workgroup_id.", VEC3),
    _system_value("global_invocation_id_zero_base", "global_invocation_id, less its base.", WIDE_VEC3),
    _system_value("printf_base_identifier", "The number of this shader's first format string."),
)
