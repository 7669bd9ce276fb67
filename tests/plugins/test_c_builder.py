import re

import awkward
import pytest
from generate import generate
from stand_in import comparable, rebuilt

import nirkit
from nirkit.plugins.backends import emit_c_builder


def test_what_the_output_builds_is_the_input(tmp_path):
    shaders = [
        awkward.everything(),
        awkward.with_awkward_names(),
        awkward.nested(15),
        nirkit.optimize(generate(1, functions=1), "inline,vars-to-ssa,dce"),
    ]
    for shader in shaders:  # give each literal index its constant, as in a dump
        for function in shader.functions:
            for deref in function.instructions_of(nirkit.Deref):
                if deref.literal is not None:
                    nirkit.Builder(before=deref).const(deref.literal)
    built = rebuilt(shaders, tmp_path)
    assert len(built) == len(shaders)
    for shader, twin in zip(shaders, built):
        assert comparable(twin) == comparable(shader)


def test_what_the_dump_does_not_print_is_inferred_or_marked():
    text = emit_c_builder.run(awkward.everything(), helpers=False)
    assert "->is_array = true;" in text
    assert "->is_shadow = true;" in text
    assert "FIXME: the dump shows only the members in use" in text
    assert "FIXME: an index" not in text


def test_words_that_mesa_lacks_are_marked():
    text = emit_c_builder.run(nirkit.parse("32 %0 = @load_novelty\n32 %1 = @load_ssbo (%0, %0) (access=mislaid)"))
    assert "FIXME: Mesa 26.2 has no such operation" in text
    assert 'FIXME: an index: "access=mislaid"' in text


def written(text, options=""):
    return nirkit.emit(nirkit.parse(text), f"c-builder{{{options}}}" if options else "c-builder")


def test_a_unit_test_calls_the_pass_between_two_validations():
    text = written("32 %0 = undefined", "test=halves,pass=nir_lower_tex")
    assert "TEST_F(nir_lower_tex_test, halves)" in text
    ending = text[text.index("nir_validate_shader") :]
    assert re.search(r"(?s)nir_lower_tex_options .*ASSERT_TRUE\(nir_lower_tex\(b->shader, &.*nir_validate", ending)
    assert "ASSERT_TRUE(nir_opt_dce(b->shader));" in written("32 %0 = undefined", "test=t,pass=nir_opt_dce")


def test_a_name_that_is_no_identifier_is_refused():
    with pytest.raises(nirkit.NirError, match="has no name in C"):
        written("32 %0 = undefined", "test=t,pass=exit-now")


def test_only_the_helpers_and_marks_that_apply_are_written():
    text = written("32 %0 = undefined\n32 %1 = iadd %0, %0")
    assert re.findall(r"(?m)^(\w+)\(", text) == ["build_undef", "build_shader"]
    assert "FIXME" not in text
    assert "build_tex(" in written("32 %0 = undefined", "helpers=true")
    assert "static inline" not in written("32 %0 = undefined", "helpers=false")


VALUES = "32 %s = undefined\n32x2 %v2 = undefined\n32x3 %v3 = undefined\n"
STORE = VALUES + "@store_output (%s, %s) (wrmask=x, io location=VARYING_SLOT_VAR0 slots=1{})"
CAPTURED = STORE.format(", xfb(), xfb2(component=3 buffer=1 offset=8)")
CONTINUE = "1 %c = undefined\nloop {\nif %c {\ncontinue\n}\nbreak\n}"
EXACT = "32 %a = undefined\n32 %b = ffma_weak %a, %a, %a // exact, preserve:sz"
KERNEL = """shader: MESA_SHADER_KERNEL
workgroup_size: 0, 0, 0 (variable)
ptr_size: 64
scratch: 16
constants: 8
decl_var uniform INTERP_MODE_NONE none sampler s (~0, 0, 0) = { clamp_to_edge, true, linear }
decl_function helper () (exported)
impl helper {
}"""


@pytest.mark.parametrize(
    ("source", "mesa", "has", "lacks"),
    [
        (VALUES + "32x3 %t = (int32)txs %s (lod), 0 (texture), 2D", "26.2", ["is_array = true"], []),
        (VALUES + "32x2 %t = (int32)txs %s (lod), 0 (texture), 2D", "26.2", [], ["is_array"]),
        (VALUES + "32x4 %t = (float32)txd %v3 (coord), %v2 (ddx), %v2 (ddy), Cube", "26.2", ["is_array = true"], []),
        (VALUES + "32x4 %t = (float32)txf %v3 (coord), 0 (texture), Subpass", "26.2", ["is_array = true"], []),
        (VALUES + "32 %t = (float32)tex %v3 (backend1), 2D", "26.2", ["is_shadow = true", "new_style_shadow"], []),
        (VALUES + "32x4 %t = (float32)tg4 %v2 (coord), %s (comparator), 2D", "26.2", ["is_shadow"], ["new_style"]),
        (STORE.format(" invariant"), "25.2", ["io.invariant = 1;"], ["FIXME"]),
        (STORE.format(" invariant"), "26.2", ["io.location = VARYING_SLOT_VAR0;", 'flag: "invariant"'], []),
        (CAPTURED, "25.2", ["io.out[1].offset = 2;", "set_io_xfb2("], ["set_io_xfb("]),
        (CAPTURED, "26.2", ["io.out[3].offset = 2;", "set_io_xfb("], ["xfb2"]),
        (CONTINUE, "26.2", ["nir_loop_add_continue_construct", "nir_push_continue"], []),
        (CONTINUE, "25.2", ["nir_jump_continue"], ["continue_construct", "nir_push_continue"]),
        (EXACT, "25.2", ["nir_ffma(", "->exact = true", "fp_fast_math = FLOAT_CONTROLS_SIGNED_ZERO"], ["fp_math_c"]),
        (EXACT, "26.2", ["nir_ffma_weak(", "nir_fp_exact | nir_fp_preserve_signed_zero"], []),
        (VALUES + "32x3 %q = @rq_load (%s) (ray_query_value=unknown)", "26.2", ["FIXME"], ["value_unknown"]),
        (VALUES + "32 %q = @quad_swizzle_amd (%s) (swizzle_mask=1032)", "26.2", ["swizzle_mask(v3, 0xb1)"], []),
        (KERNEL, "26.2", ["workgroup_size_variable = true", "cs.ptr_size = 64", "scratch_size = 16"], []),
        (KERNEL, "26.2", ["constant_data_size = 8", "MODE_CLAMP_TO_EDGE", "info.internal = false"], ["initializer"]),
        (KERNEL, "26.2", ["exec_node_remove", 'nir_function_create(b->shader, "helper")'], []),
        (
            "shader: MESA_SHADER_VERTEX\ndecl_var shader_in INTERP_MODE_NONE vec3 p (VERT_ATTRIB_GENERIC0.xyz, -1, 0)",
            "26.2",
            ["driver_location = -1;", "location = VERT_ATTRIB_GENERIC0;"],
            ["FIXME"],
        ),
    ],
)
def test_forms_that_are_easy_to_rebuild_wrongly(source, mesa, has, lacks):
    text = written(source, f"mesa={mesa},helpers=false")
    assert [part for part in has if part not in text] == []
    assert [part for part in lacks if part in text] == []


def test_structs_that_are_copied_get_the_same_members():
    text = written("""decl_var INTERP_MODE_NONE none S a
        decl_var INTERP_MODE_NONE none S#1 b
        %a = deref_var &a
        %b = deref_var &b
        %x = deref_struct &%a->x (function_temp float)
        %y = deref_struct &%b->y (function_temp int)
        @copy_deref (%a, %b)""")
    first, second = re.findall(r'= struct_type\("S", (.*)', text)
    assert first == second
    assert '"x"' in first and '"y"' in first


def test_the_output_can_be_commented_out():
    assert "*/" not in emit_c_builder.run(awkward.with_awkward_names())


def test_goto_is_refused_at_its_function():
    with pytest.raises(nirkit.NirError, match=r":1:6: error: .*cannot write a function that uses goto"):
        emit_c_builder.run(nirkit.parse("impl main {\nblock b0:\ngoto b1\nblock b1:\n}"))
