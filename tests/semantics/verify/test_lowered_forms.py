"""Each way to reach a place is seen through, and a slip in the lowered form is still caught."""

import pytest
from commands import write_plugin

import nirkit

FRAGMENT = """shader: MESA_SHADER_FRAGMENT
decl_var shader_in INTERP_MODE_FLAT none vec2 pair (VARYING_SLOT_VAR3.zw, 0, 0)
decl_var shader_in INTERP_MODE_FLAT none mat2[2] turns (VARYING_SLOT_VAR30.xy, 0, 0)
decl_var shader_out INTERP_MODE_NONE none float out (FRAG_RESULT_DATA0.x, 0, 0)
decl_var uniform INTERP_MODE_NONE none sampler2D picture (~0, 0, 0)
%zero = load_const (0);%one = load_const (1);%out = deref_var &out;%picture = deref_var &picture;
%pair = deref_var &pair;%uv = @load_deref (%pair);{};@store_deref (%out, %r)"""
COMPUTE = """shader: MESA_SHADER_COMPUTE
workgroup_size: 8, 2, 1
decl_var system INTERP_MODE_NONE none uvec3 id (SYSTEM_VALUE_GLOBAL_INVOCATION_ID)
decl_var shared INTERP_MODE_NONE none uint[8] tile
%zero = load_const (0);%four = load_const (4);32 %n = @load_ssbo (%four, %zero);{};@store_ssbo (%r, %four, %four)"""
DESCRIPTOR = (
    "32x2 %i = @vulkan_resource_index (%zero) (desc_set=0, binding=1, desc_type=SSBO);"
    "32x2 %d = @load_vulkan_descriptor (%i) (desc_type=SSBO);"
)
MEMBERS = (
    "%b = deref_cast (B *)%d (ssbo B);%a = deref_struct &%b->a (ssbo uint);%x = @load_deref (%a);"
    "%c = deref_struct &%b->c (ssbo uint[]);%e = deref_array &(*%c)[%n];%y = @load_deref (%e);%r = isub %x, %y"
)
OFFSETS = (
    "%buffer = mov %d.x;%k = load_const (16);%scaled = imul %n, %k;%start = iadd %d.y, %k;%at = iadd %start, %scaled;"
    "%first = mov %d.y;32 %x = @load_ssbo (%buffer, %first);32 %y = @load_ssbo (%buffer, %at);%r = isub %x, %y"
)
SAMPLE = "32x4 %t = (float32){} %picture (texture_deref), %picture (sampler_deref), {}, 2D;%r = mov %t.x"
BARRIER = "@barrier (execution_scope=NONE, memory_scope=DEVICE, mem_semantics=REL, mem_modes={})"
MEET = "@barrier (execution_scope=WORKGROUP, memory_scope=WORKGROUP, mem_semantics=ACQ|REL, mem_modes=shared)"
STORED = "@store_ssbo (%n, %zero, %zero);{};@store_ssbo (%four, %zero, %zero);%r = mov %n"

# The frame, the original, its lowered form, and a part of that with what breaks it.
FORMS = {
    "a packed input": (
        FRAGMENT,
        "%r = mov %uv.y",
        "32 %r = @load_input (%zero) (component=3, dest_type=float32, io location=VARYING_SLOT_VAR3 slots=1)",
        ("component=3", "component=2"),
    ),
    "a matrix in an array, past VAR31": (
        FRAGMENT,
        "%t = deref_var &turns;%m = deref_array &(*%t)[1];%c = deref_array &(*%m)[1];"
        "%v = @load_deref (%c);%r = mov %v.x",
        "%k = load_const (3);32 %r = @load_input (%k) (dest_type=float32, io location=VARYING_SLOT_VAR30 slots=4)",
        ("load_const (3)", "load_const (2)"),
    ),
    "a buffer's members": (COMPUTE, DESCRIPTOR + MEMBERS, DESCRIPTOR + OFFSETS, ("isub %x, %y", "isub %y, %x")),
    "members that would overlap": (COMPUTE, DESCRIPTOR + MEMBERS, DESCRIPTOR + OFFSETS, ("%d.y, %k", "%d.y, %zero")),
    "a member inside an array": (
        COMPUTE,
        DESCRIPTOR + MEMBERS,
        DESCRIPTOR + OFFSETS,
        ("%first = mov %d.y", "%far = load_const (48);%first = iadd %d.y, %far"),
    ),
    "shared memory": (
        COMPUTE,
        f"%t = deref_var &tile;%e = deref_array &(*%t)[1];@store_deref (%e, %n);{MEET};%r = @load_deref (%e)",
        f"@store_shared (%n, %four);{MEET};32 %r = @load_shared (%four)",
        ("@load_shared (%four)", "@load_shared (%zero)"),
    ),
    "a computed system value": (
        COMPUTE,
        "%id = deref_var &id;%v = @load_deref (%id);%r = mov %v.y",
        "32x3 %g = @load_workgroup_id;32x3 %l = @load_local_invocation_id;%k = load_const (2);"
        "%m = imul %g.y, %k;%r = iadd %m, %l.y",
        ("load_const (2)", "load_const (8)"),
    ),
    "a projector": (
        FRAGMENT,
        "%q = mov %uv.y;" + SAMPLE.format("tex", "%uv (coord), %q (projector)"),
        "%q = frcp %uv.y;%c = fmul %uv, %q.xx;" + SAMPLE.format("tex", "%c (coord)"),
        ("frcp", "fneg"),
    ),
    "zero gradients": (
        FRAGMENT,
        "%z = vec2 %zero, %zero;" + SAMPLE.format("txd", "%uv (coord), %z (ddx), %z (ddy)"),
        "%l = load_const (0.0);%c = mov %uv.xy;" + SAMPLE.format("txl", "%c (coord), %l (lod)"),
        ("%uv.xy", "%uv.yx"),
    ),
    "merged barriers": (
        COMPUTE,
        STORED.format(f"{BARRIER.format('ssbo')};{BARRIER.format('image')}"),
        STORED.format(BARRIER.format("ssbo|image")),
        ("ssbo|image", "image"),
    ),
    "Booleans as integers": (
        COMPUTE,
        "%c = ult %n, %four;%r = bcsel %c, %n, %zero",
        "%c = ult32 %n, %four;%r = iand %c, %n",
        ("ult32", "ilt32"),
    ),
    "registers": (
        COMPUTE,
        "%r = iadd %n, %four",
        "32 %g = @decl_reg (num_components=1, bit_size=32);@store_reg (%n, %g);32 %v = @load_reg (%g);"
        "%r = iadd %v, %four",
        ("@store_reg (%n", "@store_reg (%four"),
    ),
}


def text_of(frame, body):
    return frame.format(body).replace(";", "\n")


@pytest.mark.parametrize("name", FORMS)
def test_a_lowered_form_is_the_same_and_a_slip_in_it_is_not(name):
    frame, original, lowered, slip = FORMS[name]
    verdict = nirkit.compare(text_of(frame, original), text_of(frame, lowered))
    assert verdict.status in ("proved", "equal"), verdict.reason
    expected = "equal" if name == "merged barriers" else "differs"  # nothing reads what that barrier releases
    assert nirkit.compare(text_of(frame, original), text_of(frame, lowered.replace(*slip))).status == expected


def test_an_inferred_layout_is_said_to_be_so():
    verdict = nirkit.compare(text_of(COMPUTE, DESCRIPTOR + MEMBERS), text_of(COMPUTE, DESCRIPTOR + OFFSETS))
    assert "proved if the layout is as inferred" in verdict.notes


def test_a_system_value_that_an_old_dump_does_not_name_goes_by_its_variable():
    named = text_of(COMPUTE, "%id = deref_var &id;%v = @load_deref (%id);%r = mov %v.y")
    unnamed = named.replace(" (SYSTEM_VALUE_GLOBAL_INVOCATION_ID)", "")
    assert nirkit.compare(unnamed, named).notes == ("proved if 'id' is the same system value on both sides",)
    assert nirkit.compare(unnamed.replace("id", "thread"), named).status == "inconclusive"


def test_a_bitfield_whose_end_wraps_around_is_undefined():
    field = "%k = load_const (0x7fffffff);%r = bitfield_insert %n, %zero, %k, %four"
    assert nirkit.compare(text_of(COMPUTE, field), text_of(COMPUTE, "%r = mov %zero")).status != "differs"


LEAST = """
import nirkit
least = lambda instr: nirkit.Builder(before=instr).alu("umin", *instr.sources)
operands = (nirkit.Source("a", 1), nirkit.Source("b", 1))
@hookimpl
def nirkit_operations():
    return [nirkit.Intrinsic("least_acme", operands, nirkit.Result(1, (32,)), "The smaller.", portable=least)]
"""


def test_a_plugin_relates_its_intrinsic_to_a_portable_one(tmp_path):
    lowered = text_of(COMPUTE, "32 %r = @least_acme (%n, %four)")
    right, wrong = (text_of(COMPUTE, f"%r = {opcode} %n, %four") for opcode in ("umin", "imin"))
    assert nirkit.compare(right, lowered).status == "inconclusive"
    plugins = [write_plugin(tmp_path, "acme", LEAST)]
    assert nirkit.compare(right, lowered, plugins=plugins).status == "proved"
    assert nirkit.compare(wrong, lowered, plugins=plugins).status == "differs"
