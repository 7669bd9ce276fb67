import re
from pathlib import Path

import pytest
from generate import generate

import nirkit
from nirkit import Limits, NirError, using_limits
from nirkit.core.ir.printer import print_shader
from nirkit.core.text.reader import read_text

LAYOUT = Path(__file__).with_name("mesa-layout.nir").read_text(encoding="utf-8")


def body(text):
    """The printed instructions, without padding."""
    lines = [" ".join(line.split()) for line in str(nirkit.parse(text)).split("\n")]
    return [line for line in lines if "%" in line]


def test_every_construct_prints_back_byte_for_byte():
    assert str(nirkit.parse(LAYOUT)) == LAYOUT


def test_layout_and_derived_comments_are_rebuilt():
    bare = re.sub(r"(?m)^ +(?=\S.*[^;]$)|// (preds:|succs:|&).*", "", LAYOUT)
    assert bare != LAYOUT
    assert str(nirkit.parse(bare)) == LAYOUT


@pytest.mark.parametrize("seed", range(40))
def test_printing_then_reading_is_the_identity(seed):
    text = str(generate(seed))
    assert str(nirkit.parse(text)) == text


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("%a = load_const (1.5)", "32 %0 = load_const (0x3fc00000 = 1.500000 = 1069547520)"),
        ("16 %a = load_const (-2.0)", "16 %0 = load_const (0xc000 = -2.000000 = -16384 = 49152)"),
        ("8 %a = load_const (-1)", "8 %0 = load_const (0xff = -1 = 255)"),
        ("%a = load_const (true, false)", "1x2 %0 = load_const (true, false)"),
        ("%a = load_const (0x100000000)", "64 %0 = load_const (0x0000000100000000 = 0.000000 = 4294967296)"),
        ("%a = @load_workgroup_id", "32x3 %0 = @load_workgroup_id"),
    ],
)
def test_sizes_and_literals_may_be_written_short(written, printed):
    assert body(written) == [printed]


def test_the_comment_that_names_a_nameless_output_is_kept():
    assert "(base=0)  // \n" in str(nirkit.parse("%a = load_const (0)\n@store_output (%a, %a) (base=0)  // \n"))


@pytest.mark.parametrize(
    ("declared", "used", "warns"),
    [("vec4 colour", "color", True), ("vec4 #2", "#20", False), ("uint colours", "colour", False)],
)
def test_an_undeclared_output_gets_a_warning_only_if_it_looks_like_a_typo(declared, used, warns):
    text = f"decl_var shader_out {declared}\nimpl main {{\n32 %p = deref_var &{used} (shader_out vec4)\n}}\n"
    (reading,) = read_text(text, "test.nir", nirkit.load_operations())
    assert [found.severity for found in reading.diagnostics] == ["warning"] * warns


def test_spellings_of_earlier_releases_become_todays():
    text = """shader: MESA_SHADER_COMPUTE
decl_var ssbo INTERP_MODE_NONE restrict Block  (~0, 0, 0)
decl_function f (2 params)
impl f {
    32x2 %7 = @load_param () (param_idx=1)
    1 %3 = flt! %7.x, %7.y
    32 %9 = deref_var & (ssbo Block)
    32 %4 = @load_ssbo (%7, %9) (access=)
}"""
    printed = str(nirkit.parse(text))
    for expected in ("Block #0 (~0", "f (32, 32x2)", "%0.y // exact", "&#0 (ssbo", "(access=none)"):
        assert expected in printed


def test_names_can_be_kept():
    shader = nirkit.parse("block start:\n%id = @load_subgroup_id\n%7 = ineg %id")
    nirkit.Builder(shader.entrypoint).undefined()
    printed = print_shader(shader, keep_names=True)
    assert all(part in printed for part in ("block start:", "%7 = ineg %id", "%8 = undefined"))


def test_a_banner_is_skipped_and_each_shader_is_read():
    one = "shader: MESA_SHADER_VERTEX\nimpl main {\n}\n"
    shaders = nirkit.parse_all(f"NIR before handing off to driver:\n{one}and after:\n{one}")
    assert [shader.source.first_line for shader in shaders] == [2, 6]


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("%1.uv.yx, %2", "%1.uv.yx,, %2", "expected a value such as %1, found ','"),
        ("con 8      %6", "con 7      %6", "expected a bit size of 1, 8, 16, 32 or 64, found 7"),
        ("(0xfe, 0x01)", "(0x1fe, 0x01)", "0x1fe does not fit in 8 bits"),
        ("(0xfe, 0x01)", "(0xfe)", "expected 2 components in this constant, found 1"),
        ("%1.uv = @", "%1.uv @", "expected '='"),
        ("if %14  // flatten {", "if 14 {", "expected a value"),
        ("div loop  //", "div loop x //", "expected '{'"),
        ("} else {", "} els {", "expected"),
        ("halt", "hlat", "expected an instruction"),
        ("wrmask=xz", "wrmask=xq", "expected a write mask"),
        ("decl_var centroid", "decl_vra centroid", "did you mean 'decl_var'"),
        ("div block b4:", "div block b4", "expected ':'"),
        ("b0: %5, b5", "b0: %5, b9", "there is no block b9"),
    ],
)
def test_one_bad_line_gives_one_error(good, bad, message):
    (error,) = next(read_text(LAYOUT.replace(good, bad))).errors
    assert message in error.message
    assert error.span.line == LAYOUT[: LAYOUT.index(good)].count("\n") + 1


def test_reading_goes_on_after_a_fault():
    errors = next(read_text("%a = ineg ,\n%b = ineg %a\n%c = ineg %missing\n32x2 %d = load_const (1)")).errors
    assert [error.span.line for error in errors] == [1, 3, 4]


def test_limits_name_their_flag():
    with using_limits(Limits(nesting=2)), pytest.raises(NirError, match="more than 2 deep; --max-nesting"):
        nirkit.parse("loop {\nloop {\nloop {\n}\n}\n}")
    with using_limits(Limits(lines=2)), pytest.raises(NirError, match="more than 2 lines; --max-lines"):
        nirkit.parse("@demote\n@demote\n@demote")
