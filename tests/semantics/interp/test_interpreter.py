import pytest

import nirkit

PRELUDE = """
%zero = load_const (0)
%one = load_const (1)
%two = load_const (2)
%four = load_const (4)
%lane = @load_local_invocation_index
%slot = imul %lane, %four
"""
OUTPUT = "decl_var shader_out INTERP_MODE_NONE none vec2 color (FRAG_RESULT_DATA0.xy, 0, 0)"
INPUT = "decl_var shader_in INTERP_MODE_NONE none vec2 uv (VARYING_SLOT_VAR0.xy, 0, 0)"


def shader(body, declarations="", stage="COMPUTE"):
    head = f"shader: MESA_SHADER_{stage}\n{declarations}\ndecl_function main () (entrypoint)\n"
    return f"{head}impl main {{\n{body}\n}}\n"


def words(*data):
    return {"type": "uint32", "data": list(data)}


def per_lane(body, lanes=4, declarations="", buffers=None, **case):
    """What each invocation of one workgroup has in `%r`."""
    text = shader(f"{PRELUDE}{body}\n@store_ssbo (%r, %zero, %slot)", declarations)
    case |= {"workgroup_size": [lanes], "buffers": {"0.0": words(*[0] * lanes), **(buffers or {})}}
    return nirkit.run(text, case)["buffers"]["0.0"]["data"]


def fault(*arguments, **options):
    with pytest.raises(nirkit.NirError) as caught:
        per_lane(*arguments, **options)
    return caught.value.diagnostics[0]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("%r = @reduce (%lane) (reduction_op=iadd)", [6, 6, 6, 6]),
        ("%r = @reduce (%lane) (reduction_op=umax, cluster_size=2)", [1, 1, 3, 3]),
        ("%r = @inclusive_scan (%lane) (reduction_op=iadd)", [0, 1, 3, 6]),
        ("%r = @exclusive_scan (%lane) (reduction_op=umin)", [2**32 - 1, 0, 0, 0]),
        ("%r = @shuffle_xor (%lane, %one)", [1, 0, 3, 2]),
        ("%r = @rotate (%lane, %one) (cluster_size=4)", [1, 2, 3, 0]),
        ("%r = @quad_swap_diagonal (%lane)", [3, 2, 1, 0]),
        ("%c = ine %lane, %one\n32 %r = @ballot (%c)", [13] * 4),
        ("%c = ine %lane, %one\n32x4 %b = @ballot (%c)\n%r = @ballot_bit_count_exclusive (%b)", [0, 1, 1, 2]),
        ("%c = ieq %lane, %one\n1 %v = @vote_any (%c)\n%r = b2i32 %v", [1] * 4),
        ("32 %r = @load_subgroup_lt_mask", [0, 1, 3, 7]),
    ],
)
def test_subgroup_operations(body, expected):
    assert per_lane(body) == expected


def test_subgroups_are_as_large_as_the_case_says():
    assert per_lane("%r = @reduce (%lane) (reduction_op=iadd)", subgroup_size=2) == [1, 1, 5, 5]


def test_invocations_that_part_in_a_loop_join_again_in_each_round():
    body = """
    %sum = @decl_reg (num_components=1, bit_size=32)
    %round = @decl_reg (num_components=1, bit_size=32)
    @store_reg (%zero, %sum)
    @store_reg (%zero, %round)
    loop {
        32 %i = @load_reg (%round)
        %next = iadd %i, %one
        @store_reg (%next, %round)
        %all = @reduce (%one) (reduction_op=iadd)
        %done = uge %i, %two
        if %done {
            break
        }
        %skips = ieq %lane, %i
        if %skips {
            continue
        }
        %some = @reduce (%all) (reduction_op=iadd)
        32 %old = @load_reg (%sum)
        %new = iadd %old, %some
        @store_reg (%new, %sum)
    }
    32 %r = @load_reg (%sum)"""
    assert per_lane(body) == [12, 12, 24, 24]


def test_a_barrier_orders_shared_memory_and_scratch_is_private():
    body = """
    @store_shared (%lane, %slot) (base=16)
    @store_scratch (%slot, %zero)
    @barrier (execution_scope=WORKGROUP, memory_scope=WORKGROUP, mem_semantics=ACQ|REL, mem_modes=shared)
    %other = ixor %slot, %four
    32 %a = @load_shared (%other) (base=16)
    32 %b = @load_scratch (%zero)
    %r = iadd %a, %b"""
    assert per_lane(body) == [1, 4, 11, 14]


@pytest.mark.parametrize(
    ("body", "buffers"),
    [
        ("32 %r = @load_push_constant (%slot) (base=4)", {"push_constants": words(0, 7, 8)}),
        ("32 %r = @load_ubo (%zero, %slot)", {"ubo 0.0": words(7, 8)}),
        ("32 %r = @load_ubo (%two, %slot)", {"0.2": words(7, 8)}),
        ("%a = u2u64 %slot\n32 %r = @load_global (%a)", {"heap": words(7, 8) | {"address": 0}}),
        ("8 %b = @load_ssbo (%one, %lane)\n%r = u2u32 %b", {"0.1": {"type": "uint8", "data": [7, 8]}}),
        (
            "32x2 %i = @vulkan_resource_index (%one) (desc_set=2, binding=3, desc_type=SSBO)\n"
            "%h = mov %i.x\n32 %r = @load_ssbo (%h, %slot)",
            {"2.3[1]": words(7, 8)},
        ),
        (
            "64 %a = load_const (4096)\n64 %p = deref_cast (uint *)%a (global uint) (ptr_stride=4)\n%n = u2u64 %lane\n"
            "64 %q = deref_ptr_as_array &(*%p)[%n] (global uint)\n%r = @load_deref (%q)",
            {"0x1000": {"value": [7, 8]}},
        ),
    ],
)
def test_ways_to_reach_a_buffer(body, buffers):
    assert per_lane(body, lanes=2, buffers=buffers) == [7, 8]


def test_a_buffer_behind_derefs_is_given_and_returned_by_member():
    body = """
    32x3 %index = @vulkan_resource_index (%zero) (desc_set=0, binding=1, desc_type=SSBO)
    32x3 %block = deref_cast (Block *)%index (ssbo Block)
    32x3 %array = deref_struct &%block->items (ssbo int[])
    32x3 %item = deref_array &(*%array)[1] (ssbo int)
    32 %length = @deref_buffer_array_length (%array)
    32 %old = @deref_atomic (%item, %length) (atomic_op=iadd)"""
    case = {"buffers": {"0.1": {"value": {"scale": 0.5, "items": [1, -9, 3]}}}}
    assert nirkit.run(shader(PRELUDE + body), case) == {
        "buffers": {"0.1": {"value": {"scale": 0.5, "items": [1, -6, 3]}}}
    }


def test_a_struct_is_copied_with_the_members_that_nothing_has_named_yet():
    body = """
    %from = deref_var &light
    %to = deref_var &copy
    @copy_deref (%to, %from)
    %member = deref_struct &%to->power (shared uint)
    %r = @load_deref (%member)"""
    declarations = (
        "decl_var uniform INTERP_MODE_NONE none Light light\ndecl_var shared INTERP_MODE_NONE none Light copy"
    )
    assert per_lane(body, 1, declarations, uniforms={"light": {"power": 9}}) == [9]


def test_goto():
    body = f"""
    block b0:
    {PRELUDE}
    %odd = ieq %lane, %one
    goto b1 if %odd else b2
    block b1:
    @store_ssbo (%four, %zero, %slot)
    goto b2
    block b2:
    goto b3
    block b3:"""
    found = nirkit.run(shader(body), {"workgroup_size": [2], "buffers": {"0.0": words(0, 0)}})
    assert found["buffers"]["0.0"]["data"] == [0, 4]


SAMPLE = shader(
    """
    %in = deref_var &uv
    %at = @load_deref (%in)
    %image = deref_var &albedo
    32x4 %texel = (float32)tex %image (texture_deref), %at (coord)
    %out = deref_var &color
    %pair = mov %texel.xy
    @store_deref (%out, %pair)""",
    f"{INPUT}\n{OUTPUT}\ndecl_var uniform INTERP_MODE_NONE none sampler2D albedo (~0, 0, 0)",
    "FRAGMENT",
)


@pytest.mark.parametrize("name", ["uv", "VARYING_SLOT_VAR0"])
def test_a_texture_goes_to_the_environment(name):
    class Swapping(nirkit.Environment):
        def texture(self, instr, sources):
            assert sources["texture_deref"] == "albedo"
            return (*sources["coord"][::-1], 0.0, 1.0)

    result = nirkit.run(SAMPLE, {"inputs": {name: [0.25, 2]}}, environment=Swapping())
    assert result["outputs"] == {"color": [2.0, 0.25]}


def test_without_an_environment_a_texture_needs_a_model():
    with pytest.raises(nirkit.NirError, match="'tex' has no meaning here"):
        nirkit.run(SAMPLE, {"inputs": {"uv": [0, 0]}})
    first, again, other = (nirkit.run(SAMPLE, {"model": {"seed": seed}}) for seed in (1, 1, 2))
    assert first == again != other


def test_a_missing_input_is_named():
    with pytest.raises(nirkit.NirError, match=r'inputs\["uv"\]\[1\]'):
        nirkit.run(SAMPLE, {"inputs": {"uv": [0]}})


def test_lowered_inputs_and_outputs_go_by_slot():
    body = """
    32 %x = @load_input (%one) (component=1, dest_type=float32, io location=VARYING_SLOT_VAR0 slots=2)
    @store_output (%x, %zero) (component=2, src_type=float32, io location=FRAG_RESULT_DATA0 slots=1)"""
    result = nirkit.run(shader(PRELUDE + body, stage="FRAGMENT"), {"inputs": {"VARYING_SLOT_VAR1": [0, "inf"]}})
    assert result["outputs"] == {"FRAG_RESULT_DATA0": [None, None, "inf"]}


WRITE_COLOR = "%c = load_const (1.0, 2.0)\n%out = deref_var &color\n@store_deref (%out, %c)\n"


def test_a_demoted_fragment_leaves_nothing():
    text = shader(f"{PRELUDE}{WRITE_COLOR}@demote\n@store_ssbo (%one, %zero, %zero)", OUTPUT, "FRAGMENT")
    result = nirkit.run(text, {"buffers": {"0.0": words(5)}})
    assert [effect["effect"] for effect in result.pop("effects")] == ["discard"]
    assert result == {"buffers": {"0.0": words(5)}}


def test_a_vertex_takes_the_outputs():
    (vertex,) = nirkit.run(shader(WRITE_COLOR + "@emit_vertex", OUTPUT, "GEOMETRY"))["effects"]
    assert vertex["values"] == {"color[0]": 1.0, "color[1]": 2.0}


def test_a_plugin_gives_its_intrinsic_a_meaning(tmp_path):
    plugin = tmp_path / "twice.py"
    plugin.write_text(
        "from nirkit import *\n@hookimpl\ndef nirkit_operations():\n"
        "    source, run = Source('x', 1, 'float'), lambda instr, x: x * 2\n"
        "    return [Intrinsic('twice', (source,), Result(1, (32,)), 'Doubles.', can_eliminate=True, run=run)]\n"
    )
    text = shader(PRELUDE + "%x = load_const (1.25)\n%r = @twice (%x)\n@store_ssbo (%r, %zero, %zero)")
    case = {"buffers": {"0.0": {"type": "float32", "data": [0]}}}
    assert nirkit.run(text, case, plugins=[plugin])["buffers"]["0.0"]["data"] == [2.5]


@pytest.mark.parametrize(
    ("body", "message", "line"),
    [
        ("32 %r = @load_ssbo (%two, %zero)", 'no buffers["0.2"]', "@load_ssbo"),
        (
            "%o = iadd %slot, %four\n32 %r = @load_ssbo (%zero, %o)",
            "16 to 19 are outside '0.0', which has 16 (invocation 3,0,0)",
            "@load_ssbo",
        ),
        (
            "%v = deref_var &table\n%e = deref_array &(*%v)[%lane]\n%r = @load_deref (%e)",
            "index 2 is outside 'table'",
            "@load_deref",
        ),
        ("loop {\n%x = iadd %one, %one\n}\n%r = mov %one", "after 500 instructions; --max-steps", "loop {"),
    ],
)
def test_a_fault_has_its_source_line(body, message, line):
    with nirkit.using_limits(nirkit.Limits(steps=500)):
        found = fault(body, declarations="decl_var shared INTERP_MODE_NONE none uint[2] table")
    assert message in found.message
    assert line in found.text


def test_endless_recursion_is_a_message():
    with pytest.raises(nirkit.NirError, match="calls are nested more than"):
        nirkit.run(shader("call main"))


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ([], "the case: expected `object`"),
        ({"bufers": {}}, "did you mean 'buffers'"),
        ({"workgroups": [1, -1]}, "workgroups[1]: expected `int` >= 0"),
        ({"subgroup_size": 3}, "subgroup_size: expected a power of two"),
        ({"buffers": {"0.0": {"type": "uint", "data": []}}}, 'buffers["0.0"].type: expected a type'),
        ({"buffers": {"0.0": {"type": "uint8"}}}, 'buffers["0.0"].data: expected a list, found nothing'),
        ({"buffers": {"0.0": {"type": "uint8", "data": [1, 256]}}}, 'buffers["0.0"].data[1]: expected a number'),
        ({"buffers": {"0.0": {"type": "int32", "data": [1.5]}}}, "fits int32, found 1.5"),
        ({"model": {"floats": ["x"]}}, "model.floats[0]: expected `float`"),
    ],
)
def test_a_malformed_case_names_its_key(case, message):
    with pytest.raises(nirkit.NirError) as caught:
        nirkit.run(shader("@nop"), case)
    assert message in str(caught.value)
