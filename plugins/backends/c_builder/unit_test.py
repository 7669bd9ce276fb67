"""Wrapping the statements that build a shader as a test for src/compiler/nir/tests."""

from __future__ import annotations

from typing import NamedTuple

from nirkit.plugins.backends.c_builder.spelling import identifier, mark

# The passes whose second argument is a struct, by that struct's name.
_OPTIONS = {
    "nir_opt_load_store_vectorize": "nir_load_store_vectorize_options",
    "nir_lower_input_attachments": "nir_input_attachment_options",
    "nir_opt_uniform_subgroup": "nir_lower_subgroups_options",
}
_WITH_OWN_OPTIONS = """
    lower_tex lower_image lower_subgroups lower_idiv lower_ssbo lower_printf lower_non_uniform_access
    lower_mem_access_bit_sizes lower_compute_system_values lower_sysvals_to_varyings lower_wpos_ytransform
    lower_drawpixels lower_bitmap split_conversions opt_access opt_offsets opt_peephole_select"""
_OPTIONS |= {f"nir_{name}": f"nir_{name}_options" for name in _WITH_OWN_OPTIONS.split()}


class UnitTest(NamedTuple):
    fixture: str
    name: str
    ending: list[str]  # the statements after those that build the shader


def unit_test(name: str, mesa_pass: str) -> UnitTest:
    ending = ['nir_validate_shader(b->shader, "after building");']
    if not mesa_pass:
        return UnitTest("nir_shader_test", identifier(name), ending)
    arguments = "b->shader"
    if options := _OPTIONS.get(mesa_pass):
        ending += ["", mark("choose the pass's options"), f"{options} pass_options = {{}};"]
        arguments += ", &pass_options"
    ending.append(f"ASSERT_TRUE({identifier(mesa_pass)}({arguments}));")
    ending.append(f'nir_validate_shader(b->shader, "after {mesa_pass}");')
    return UnitTest(f"{mesa_pass}_test", identifier(name), ending)
