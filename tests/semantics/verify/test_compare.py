"""Pairs of shaders: what a correct compiler may do must pass, and what it may not must be caught."""

import pytest
from generate import generate
from pairs import OUT, verdict

import nirkit
from nirkit import compare

BUFFER = "@store_ssbo (%r, %zero, %zero)"
SAMPLE = ";32x4 %t = (float32)tex %c (coord), 0 (texture);%r = mov %t.x" + OUT
TEXEL = (
    "32 %u = undefined;%c = vec4 %n, %n, %u, %u;"
    "32x4 %t = @image_load (%zero, %c, %u, %zero) (image_dim=2D, dest_type=float32);"
)
WAVE = "%k = load_const (1e5);%near = load_const (1.001);%p = ffma %x, %k, %k;%s = fsin %p;"
MEET = "@barrier (execution_scope=WORKGROUP, memory_scope=WORKGROUP, mem_semantics=ACQ|REL, mem_modes=shared)"
RELEASE = "@barrier (execution_scope=NONE, memory_scope=DEVICE, mem_semantics=REL, mem_modes=ssbo)"


ALLOWED = {
    "another result of a division by zero": (
        "%r = udiv %four, %n" + OUT,
        "%q = udiv %four, %n;%c = ieq %n, %zero;%r = bcsel %c, %four, %q" + OUT,
    ),
    "another result of a quotient that overflows": (
        "%k = load_const (-1);%low = load_const (0x80000000);%a = iand %n, %low;%r = idiv %a, %k" + OUT,
        "%low = load_const (0x80000000);%a = iand %n, %low;%r = ineg %a" + OUT,
    ),
    "fusing": ("%p = fmul %x, %y;%r = fadd %p, %v.z" + OUT, "%r = ffma %x, %y, %v.z" + OUT),
    "cancelling": ("%p = fadd %x, %y;%r = fsub %p, %y" + OUT, "%r = mov %x" + OUT),
    "ignoring NaN and the sign of zero": ("%r = fmul %x, %zero" + OUT, "%r = mov %zero" + OUT),
    "rounding a coordinate": ("%c = fdiv %x, %y" + SAMPLE, "%i = frcp %y;%c = fmul %x, %i" + SAMPLE),
    "choosing an undefined value": (
        "32 %u = undefined;%c = ieq %n, %zero;%r = bcsel %c, %u, %x" + OUT,
        "%r = mov %x" + OUT,
    ),
    "dropping an overwritten store": ("@store_deref (%out, %y);%r = mov %x" + OUT, "%r = mov %x" + OUT),
    "dropping a store of what is there": (f"32 %r = @load_ssbo (%zero, %zero);{BUFFER}", ""),
    "merging stores": ("@store_ssbo (%x, %zero, %zero);@store_ssbo (%y, %zero, %four)", f"%r = mov %v.xy;{BUFFER}"),
    "dropping an unused load": ("32 %l = @load_ssbo (%zero, %n);%r = mov %x" + OUT, "%r = mov %x" + OUT),
    "folding a discard": ("%c = ieq %n, %zero;if %c {;@terminate;}", "%c = ieq %n, %zero;@terminate_if (%c)"),
}
FORBIDDEN = {
    "another operation": ("%r = fmul %x, %y" + OUT, "%r = fadd %x, %y" + OUT),
    "a small factor": ("%r = fmul %x, %y" + OUT, "%k = load_const (1.0001);%p = fmul %x, %y;%r = fmul %p, %k" + OUT),
    "fusing what is exact": ("%p = fmul! %x, %y;%r = fadd! %p, %v.z" + OUT, "%r = ffma %x, %y, %v.z" + OUT),
    "ignoring what is preserved": ("%r = fmul %x, %zero // preserve:sz,inf,nan" + OUT, "%r = mov %zero" + OUT),
    "another coordinate": ("%c = fmul %x, %y" + SAMPLE, "%c = fadd %x, %y" + SAMPLE),
    "misusing a texel": (TEXEL + "%r = mov %t.x" + OUT, TEXEL + "%r = mov %t.y" + OUT),
    "losing an output": ("%r = mov %zero" + OUT, ""),
    "an extra store": ("", f"%r = mov %x;{BUFFER}"),
    "making a value undefined": ("%r = mov %zero" + OUT, "32 %r = undefined" + OUT),
    "one rare input": (
        "%k = load_const (123456);%c = ieq %n, %k;%r = bcsel %c, %x, %y" + OUT,
        "%r = mov %y" + OUT,
    ),
    "losing a discard": ("%c = ieq %n, %zero;@demote_if (%c)", ""),
    "reordering unknown operations": ("@poke_acme (%x);@prod_acme (%y)", "@prod_acme (%y);@poke_acme (%x)"),
    "another operand for one": ("@poke_acme (%x)", "@poke_acme (%y)"),
    "a slip after an approximate opcode": (WAVE + "%r = mov %s" + OUT, WAVE + "%r = fmul %s, %near" + OUT),
}


@pytest.mark.parametrize("name", ALLOWED)
def test_what_a_compiler_may_do_is_equal(name):
    found = verdict(*ALLOWED[name])
    assert found.status in ("proved", "equal"), found.reason


@pytest.mark.parametrize("name", ALLOWED)
def test_the_reverse_is_proved_only_where_it_gains_no_freedom(name):
    is_two_way = name in ("fusing", "rounding a coordinate", "merging stores", "dropping an unused load")
    is_two_way |= name in ("dropping an overwritten store", "folding a discard")
    assert (verdict(*reversed(ALLOWED[name])).status == "proved") == is_two_way


@pytest.mark.parametrize("name", FORBIDDEN)
def test_what_it_may_not_differs(name):
    assert verdict(*FORBIDDEN[name]).status == "differs"


def test_an_index_that_differs_only_in_its_high_bits_is_not_proved():
    def read(shift):
        return nirkit.parse(f"""decl_var INTERP_MODE_NONE none uint[2] table = {{ {{ 0x5 }}, {{ 0x7 }} }}
            %id = @load_subgroup_id
            %one = load_const (1)
            %bit = iand %id, %one
            %shift = load_const ({shift})
            %index = iadd %bit, %shift
            %table = deref_var &table
            %cell = deref_array &(*%table)[%index]
            %value = @load_deref (%cell)
            @use (%value)""")

    assert compare(read(0), read(1 << 30)).status == "differs"


def test_each_emitted_vertex_counts():
    first, second = (f"@store_deref (%out, {value});@emit_vertex;" for value in ("%x", "%y"))
    found = verdict(first + second, second + second, "GEOMETRY")
    assert (found.status, found.line) == ("differs", 16)
    assert found.reason.startswith("out (") and "), at @emit_vertex, was " in found.reason


def test_a_loop_whose_only_progress_is_in_a_local_is_not_taken_for_endless():
    loop = (
        "decl_var uint i;%i = deref_var &i;@store_deref (%i, %zero);%limit = load_const (200);"
        "loop {;%a = @load_deref (%i);%b = iadd %a, %four;@store_deref (%i, %b);%c = uge %b, %limit;if %c {;break;};}"
    )
    assert verdict("%r = mov %x" + OUT, loop + ";%r = mov %x" + OUT).status in ("equal", "proved")
    assert verdict("%r = mov %x" + OUT, loop.replace("%a, %four", "%a, %zero")).reason == "it does not end"


def test_the_two_spellings_of_the_memory_model_are_not_held_against_each_other():
    show = RELEASE.replace("REL", "NONE|VISIBLE").replace("ssbo", "image") + ";"
    use = "@store_ssbo (%t, %zero, %zero)"
    coherent = TEXEL.replace("dest_type", "access=coherent, dest_type")
    assert verdict(f"{RELEASE};{show}{TEXEL}{use}", f"{RELEASE};{coherent}{use}").status == "equal"


def test_a_store_that_sinks_past_a_release_is_not_proved():
    assert verdict(f"%r = mov %x;{BUFFER};{RELEASE}", f"%r = mov %x;{RELEASE};{BUFFER}").status == "equal"


def test_a_shader_that_no_longer_ends_differs():
    with nirkit.using_limits(nirkit.Limits(steps=200)):
        assert verdict("", "loop {;}").reason == "it does not end"


@pytest.mark.parametrize(
    ("before", "reason"),
    [
        ("loop {;}", "does not end within 200 instructions"),
        (
            "1 %u = undefined;if %u {;@store_deref (%out, %y);} else {;@store_deref (%out, %n);}",
            "branches on an undefined value",
        ),
        ("%k = load_const (-1.0);%r = fsqrt %k" + OUT, "undefined values, NaN or infinity"),
    ],
)
def test_what_cannot_be_judged_is_inconclusive(before, reason):
    with nirkit.using_limits(nirkit.Limits(steps=200)):
        found = verdict(before, "%r = mov %x" + OUT)
    assert found.status == "inconclusive"
    assert reason in found.reason


def test_a_loop_that_serves_one_value_at_a_time_is_judged():
    turn = "%big = ixor %n, %mark;%first = @read_first_invocation (%big);%mine = ieq %first, %big;if %mine {;break;}"
    loop = f"%mark = load_const (0x12345);loop {{;{turn};}};"
    assert verdict(f"{loop}%r = mov %x{OUT}", f"{loop}%r = mov %y{OUT[:-3]}%x)").status == "proved"
    assert verdict(f"{loop}%r = mov %x{OUT}", f"{loop}%r = mov %y{OUT}").status == "differs"


def test_the_share_of_blocks_that_ran():
    never = "%never = ult %n, %zero;if %never {;@poke_acme;};"
    assert verdict(never + "%r = mov %x" + OUT, never + "%r = mov %y" + OUT).blocks_run == 3 / 4


@pytest.mark.parametrize("seed", range(4))
def test_generated_programs_pass_the_default_pipeline(seed):
    shader = generate(seed, functions=1)
    assert compare(shader, nirkit.optimize(shader)).status in ("proved", "equal")


ADDRESS = "%a = u2u64 %n;%c = ult %n, %four;"
GLOBAL_LOAD = "32 %r = @load_global (%a)"
GUARDED = f"{ADDRESS}if %c {{;{GLOBAL_LOAD}{OUT};}}"
COUNTED = "loop {;%i = phi %zero, %j;%d = uge %i, %n;if %d {;break;};%j = iadd.nuw %i, %four;};%r = mov %i" + OUT


@pytest.mark.parametrize(
    ("careful", "daring", "status"),
    [
        ("%r = iadd %n, %four" + OUT, "%r = iadd.nuw %four, %n" + OUT, "differs"),
        ("%r = iadd.nuw %n, %four" + OUT, "%r = iadd.nsw.nuw %four, %n" + OUT, "differs"),
        (COUNTED.replace(".nuw", ""), COUNTED, "equal"),
        (GUARDED, f"{ADDRESS}{GLOBAL_LOAD};if %c {{{OUT};}}", "differs"),
    ],
    ids=["a flag", "another flag", "a flag in a loop", "a hoisted load"],
)
def test_a_step_may_drop_a_risk_but_not_take_one(careful, daring, status):
    assert verdict(daring, daring).status == "proved"
    assert verdict(daring, careful).status == "proved"
    assert verdict(careful, daring).status == status


def test_a_clamp_is_a_saturation_also_inside_a_regrouped_sum():
    clamp = "%top = load_const ({});%low = fmax %x, %zero;%s = fmin %low, %top;"
    clamp += "%p = fmul %s, %y;%r = fadd %p, %v.z" + OUT
    saturated = "%s = fsat %x;%r = ffma_weak %s, %y, %v.z" + OUT
    assert verdict(clamp.format("1.0"), saturated, solve=False).status == "proved"
    assert verdict(clamp.format("0.5"), saturated, solve=False).status == "differs"


def test_writing_back_what_was_read_may_go_but_not_come():
    copy = "32 %r = @load_shared ({});@store_shared (%r, %zero);@store_shared (%x, %four)"
    rest = "@store_shared (%x, %four)"
    assert verdict(copy.format("%zero"), rest, solve=False).status == "proved"
    assert verdict(rest, copy.format("%zero"), solve=False).status != "proved"
    assert verdict(f"{MEET};{copy.format('%four')};{MEET}", f"{MEET};{rest};{MEET}", solve=False).status != "proved"


def test_the_solver_finds_where_only_the_result_is_undefined():
    signed = "32 %f = @load_ubo (%zero, %zero);%r = f2i32 %f;" + BUFFER
    assert verdict(signed, signed.replace("f2i32", "f2u32")).status == "differs"


def test_a_lost_mark_counts_though_the_access_is_not_written_out():
    load = "32 %r = @load_ssbo (%n, %zero)"
    assert verdict(f"{load} (access=non-uniform){OUT}", load + OUT).status == "differs"
