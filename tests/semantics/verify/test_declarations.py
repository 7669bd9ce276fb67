"""What a shader declares to the pipeline shows in no run, so a change in it must not be proved."""

import pytest

import nirkit

HASH = "source_sha1: {0x00000001, 0x00000002, 0x00000003, 0x00000004, 0x00000005}\n"
GEOMETRY = f"""shader: MESA_SHADER_GEOMETRY
{HASH}output_primitive: POINTS
vertices_out: 6
decl_var shader_out INTERP_MODE_FLAT none float w (VARYING_SLOT_VAR1.x, 0, 0)
decl_function main () (entrypoint)
impl main {{
%zero = load_const (0)
%v = load_const (1.0, 2.0)
%w = deref_var &w
@store_deref (%w, %zero)
@store_output (%v, %zero) (wrmask=xy, io location=VARYING_SLOT_VAR0 slots=1 gs_streams(x=0 y=0 z=0 w=0), \
xfb(components=0..1 buffer=0 offset=8))
@emit_vertex
}}
"""
FRAGMENT = f"""shader: MESA_SHADER_FRAGMENT
{HASH}early_fragment_tests: true
decl_var shader_out INTERP_MODE_NONE none float second (FRAG_RESULT_DATA0.x, 0, 0)
decl_function main () (entrypoint)
impl main {{
%zero = load_const (0)
%one = load_const (1.0)
32 %first = deref_var &first (shader_out float)
@store_deref (%first, %zero)
%second = deref_var &second
@store_deref (%second, %one)
}}
"""


@pytest.mark.parametrize(
    ("text", "old", "new", "named"),
    [
        (GEOMETRY, "vertices_out: 6", "vertices_out: 2", "vertices_out"),
        (GEOMETRY, "x=0 y=0", "x=0 y=1", "vertex stream of the output VARYING_SLOT_VAR0.y"),
        (GEOMETRY, "offset=8", "offset=12", "capture"),
        (GEOMETRY, "components=0..1 buffer=0 offset=8", "", "capture"),
        (GEOMETRY, "FLAT", "SMOOTH", "interpolation"),
        (FRAGMENT, "early_fragment_tests: true\n", "", "early_fragment_tests"),
    ],
    ids=["mode", "stream", "moved capture", "lost capture", "interpolation", "lost flag"],
)
def test_a_changed_declaration_is_named_and_not_proved(text, old, new, named):
    assert nirkit.compare(text, text).status == "proved"
    verdict = nirkit.compare(text, text.replace(old, new))
    assert verdict.status == "equal"
    assert named in verdict.notes[0]


def test_a_capture_may_be_split_and_an_older_dump_may_lack_a_flag():
    split = "component=0 buffer=0 offset=8, component=1 buffer=0 offset=12"
    assert nirkit.compare(GEOMETRY, GEOMETRY.replace("components=0..1 buffer=0 offset=8", split)).status == "proved"
    assert nirkit.compare(FRAGMENT, FRAGMENT.replace(f"{HASH}early_fragment_tests: true\n", "")).status == "proved"


def test_two_sources_of_blending_that_are_lowered_to_one_are_not_proved():
    stores = [f"@store_output ({value}, %zero) (io location=FRAG_RESULT_DATA0 slots=1)" for value in ("%zero", "%one")]
    lowered = FRAGMENT.partition("32 %first")[0] + "\n".join([*stores, "}"])
    assert nirkit.compare(FRAGMENT, lowered).status != "proved"
