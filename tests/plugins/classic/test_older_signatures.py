"""Intrinsics whose sources or sizes have changed since a release that printed the classic syntax."""

import pytest

import nirkit

SHADER = """shader: MESA_SHADER_COMPUTE
impl main {{
block block_0:
vec1 32 ssa_0 = load_const (0x00000000)
vec4 32 ssa_1 = undefined
{}
}}
"""


@pytest.mark.parametrize(
    "line",
    [
        "vec1 32 ssa_2 = intrinsic rq_load (ssa_0, ssa_0) (ray_query_value=intersection_t /*1*/, column=0)",
        "vec3 64 ssa_2 = intrinsic load_workgroup_id () ()",
        "vec3 64 ssa_2 = intrinsic load_num_workgroups () ()",
        "intrinsic emit_vertex_with_counter (ssa_0) (0)",
        "intrinsic end_primitive_with_counter (ssa_0) (0)",
        "intrinsic block_image_store_agx (ssa_0, ssa_0) ()",
        "vec1 32 ssa_2 = intrinsic load_buffer_amd (ssa_1, ssa_0, ssa_0) ()",
        "intrinsic store_buffer_amd (ssa_0, ssa_1, ssa_0, ssa_0) ()",
        "intrinsic store_combined_output_pan (ssa_1, ssa_0, ssa_0, ssa_0) ()",
    ],
)
def test_the_older_form_is_valid_and_prints_so(line):
    printed = str(nirkit.parse(SHADER.format(line)))
    assert "@" + line.partition("intrinsic ")[2].split()[0] in printed
    assert nirkit.validate(nirkit.parse(printed)) == []
