"""What is read is held as meaning, and the views of text that programs use still write through."""

import pytest

import nirkit
from nirkit import Access, Builder, ImageDim, IoFlag, Mode, Precision, Scope, Slot, Stage, type_named

TEXT = """shader: MESA_SHADER_FRAGMENT
inputs_read: 32-33,35
decl_var flat_of_tomorrow shader_in INTERP_MODE_FLAT none mediump vec2 uv (VARYING_SLOT_VAR1.zw, 3, 0)
%zero = load_const (0)
%a = @load_shared (%zero) (base=0x10, access=coherent|novel, align_mul=4)
%b = @load_shared (%zero) (base=16, access=coherent|novel, align_mul=4)
@barrier (execution_scope=WORKGROUP, memory_scope=DEVICE, mem_semantics=ACQ|REL, mem_modes=ssbo|shared)
@store_output (%a, %zero) (base=0, wrmask=x, src_type=float32, io location=FRAG_RESULT_DATA1 slots=2 mediump)
"""


def first(shader, opcode):
    return next(shader.entrypoint.instructions(opcode))


def test_indices_are_typed():
    shader = nirkit.parse(TEXT)
    a, b = shader.entrypoint.instructions("load_shared")
    assert a.value_key() == b.value_key()
    assert (a.index("base"), Access.COHERENT in a.access) == (16, True)
    assert [word.known for word in sorted(a.access)] == [True, False]
    barrier = first(shader, "barrier")
    assert barrier.index("memory_scope") is Scope.DEVICE
    assert barrier.index("memory_modes") == {Mode.SSBO, Mode.SHARED}
    semantics = first(shader, "store_output").io_semantics
    assert (str(semantics.slot + 1), semantics.slots) == ("FRAG_RESULT_DATA2", 2)
    assert semantics.flags == {IoFlag.MEDIUM_PRECISION}


def test_declarations_are_typed_and_keep_what_is_unknown():
    shader = nirkit.parse(TEXT)
    (uv,) = shader.variables
    assert (shader.stage, shader.fields["inputs_read"]) == (Stage.FRAGMENT, {32, 33, 35})
    assert (uv.slot, uv.component, uv.driver_location) == (Slot.named("VARYING_SLOT_VAR1"), 2, 3)
    assert uv.precision is Precision.MEDIUM
    assert TEXT.split("\n")[2] in str(shader)
    assert "coherent|novel" in str(shader)


def test_constructors_and_setters_take_text():
    shader = nirkit.parse(TEXT)
    load = first(shader, "load_shared")
    load.set_index("access", "volatile")
    uv = nirkit.Variable(
        "uv", type_named("vec2"), qualifiers=("readonly", "highp"), location="VARYING_SLOT_VAR4.x, 1, 0"
    )
    shader.header = ["workgroup_size: 2, 3, 4"]
    assert load.access == {Access.VOLATILE}
    assert (uv.slot.name, uv.access, uv.precision) == ("VAR4", {Access.READONLY}, Precision.HIGH)
    assert shader.fields == {"workgroup_size": (2, 3, 4)}


@pytest.mark.parametrize("name", ["location", "qualifiers", "initializer"])
def test_assigning_a_constructors_text_to_a_variable_fails_aloud(name):
    with pytest.raises(AttributeError):
        setattr(nirkit.parse(TEXT).variables[0], name, None)


def test_an_edit_does_not_reach_the_next_reading():
    printed = str(nirkit.parse(TEXT))
    edited = nirkit.parse(TEXT)
    first(edited, "load_shared").set_index("base", 99)
    edited.set_field("inputs_read", None)
    edited.variables[0].placement = nirkit.Location.read("VARYING_SLOT_VAR9.x, 0, 0")
    assert "base=99" in str(edited)
    assert str(nirkit.parse(TEXT)) == printed


def test_a_plugins_index_goes_by_its_prefix(tmp_path):
    plugin = tmp_path / "banks.py"
    plugin.write_text(
        "from nirkit import Index, Intrinsic, hookimpl\n"
        "@hookimpl\n"
        "def nirkit_operations():\n"
        "    return [Intrinsic('pick_acme', (), None, 'Picks.', (Index('bank', 'A bank.', prefix='in bank '),))]\n"
    )
    shader = nirkit.parse("@pick_acme (in bank 3)", plugins=[plugin])
    assert first(shader, "pick_acme").index("bank") == 3
    Builder(shader.entrypoint).intrinsic("pick_acme", bank=5)
    assert "@pick_acme (in bank 5)" in str(shader)


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("usampler2DArray", ("sampler", ImageDim.D2, True, False, "uint", 32)),
        ("samplerCubeShadow", ("sampler", ImageDim.CUBE, False, True, "float", 32)),
        ("i64imageBuffer", ("image", ImageDim.BUFFER, False, False, "int", 64)),
        ("samplerOfMine", None),
    ],
)
def test_types_are_structure(name, image):
    assert type_named(name).image == image


@pytest.mark.parametrize(("text", "words"), [("NONE", set()), ("NONE|VISIBLE", {"VISIBLE"}), ("REL", {"REL"})])
def test_none_is_no_memory_ordering(text, words):
    shader = nirkit.parse(TEXT.replace("ACQ|REL", text))
    assert first(shader, "barrier").index("memory_semantics") == words
    assert f"mem_semantics={text}," in str(shader)


def test_a_misspelt_type_gets_one_message_on_its_word():
    uses = "32 %p = deref_var &o (shader_out vec4)\n32 %q = deref_var &o (shader_out vec4)\n"
    with pytest.raises(nirkit.NirError) as raised:
        nirkit.parse(f"decl_var shader_out INTERP_MODE_NONE none vce4 o\nimpl main {{\n{uses}}}\n")
    (found,) = raised.value.diagnostics
    assert (found.span.line, found.text[found.span.start : found.span.end], found.replacement) == (1, "vce4", "vec4")
