"""Logs as trees, links, inputs that a driver fetches in its own way, and the cause of a difference."""

import json

import pytest
from commands import command
from log_steps import dump_of, steps_of, verdict_on, verdicts_of

ZERO = "%0 = load_const (0);"


def io(slot, component=0):
    return f"component={component}, io location={slot} slots=1)"


def store(value, slot, component=0):
    return f"@store_output ({value}, %0) (base=0, wrmask=x, src_type=float32, {io(slot, component)};"


def load(name, slot, component=0, vertex=""):
    opcode = "load_per_vertex_input" if vertex else "load_input"
    return f"32 {name} = @{opcode} ({vertex}%0) (base=0, dest_type=float32, {io(slot, component)};"


ATTRIBUTES = ZERO + load("%a", "VERT_ATTRIB_GENERIC0") + load("%b", "VERT_ATTRIB_GENERIC1")
POSITION = store("%a", "VARYING_SLOT_POS")
WIDE = ATTRIBUTES + POSITION + store("%a", "VARYING_SLOT_VAR0") + store("%b", "VARYING_SLOT_VAR3", 2)
PACKED = ATTRIBUTES + POSITION + store("%b", "VARYING_SLOT_VAR0")


def consumer(stage, slot, component=0):
    if stage == "FRAGMENT":
        return ZERO + load("%v", slot, component) + store("%v", "FRAG_RESULT_DATA0")
    end = "@emit_vertex (stream_id=0)" if stage == "GEOMETRY" else ""
    return f"{ZERO}%1 = load_const (1);" + load("%v", slot, component, "%1, ") + store("%v", "VARYING_SLOT_POS") + end


def linked(producer, slot, stage="FRAGMENT", original=WIDE):
    return "".join(
        [
            dump_of("nir_opt_cse", original, "VERTEX"),
            dump_of("nir_opt_cse", consumer(stage, "VARYING_SLOT_VAR3", 2), stage),
            dump_of("nir_opt_dce", producer, "VERTEX"),
            dump_of("nir_opt_dce", consumer(stage, slot), stage),
        ]
    )


def statuses(log):
    return [verdict.status for verdict in verdicts_of(steps_of(log)).values()]


@pytest.mark.parametrize("stage", ["FRAGMENT", "GEOMETRY", "TESS_CTRL"])
def test_a_link_is_judged_on_both_stages(stage):
    assert statuses(linked(PACKED, "VARYING_SLOT_VAR0", stage)) == ["equal", "equal"]
    assert statuses(linked(PACKED, "VARYING_SLOT_VAR1", stage)) == ["differs", "differs"]
    # This producer only drops an output, so the fault lies with the consumer that has moved to another one.
    assert statuses(linked(PACKED.replace("(%b,", "(%a,"), "VARYING_SLOT_VAR0", stage)) == ["equal", "differs"]
    negated = PACKED.replace("@store_output (%b,", "%c = fneg %b;@store_output (%c,")
    assert statuses(linked(negated, "VARYING_SLOT_VAR0", stage)) == ["differs", "differs"]


def test_a_link_still_needs_the_position():
    assert statuses(linked(PACKED.replace(POSITION, ""), "VARYING_SLOT_VAR0"))[0] == "differs"


def captured(value, slot):
    return store(value, slot).replace("slots=1)", "slots=1, xfb(component=0 buffer=0 offset=8), xfb2())")


@pytest.mark.parametrize(
    ("kept", "status"),
    [
        (captured("%a", "VARYING_SLOT_VAR5"), "equal"),
        (captured("%a", "VARYING_SLOT_VAR1"), "equal"),
        (captured("%b", "VARYING_SLOT_VAR1"), "differs"),
        (store("%a", "VARYING_SLOT_VAR1"), "differs"),
        ("", "differs"),
    ],
)
def test_a_link_may_move_what_transform_feedback_captures_but_not_lose_it(kept, status):
    log = linked(PACKED + kept, "VARYING_SLOT_VAR0", original=WIDE + captured("%a", "VARYING_SLOT_VAR5"))
    assert statuses(log)[0] == status


def test_without_its_consumer_a_dropped_output_differs():
    assert verdict_on("nir_opt_dce", WIDE, PACKED, "VERTEX").status == "differs"


def test_a_wrong_value_in_an_unread_varying_is_no_link():
    reader = dump_of("nir_opt_cse", consumer("FRAGMENT", "VARYING_SLOT_VAR0"), "FRAGMENT")
    wrong = dump_of("nir_opt_dce", WIDE.replace("(%b,", "(%a,"), "VERTEX")
    assert statuses(dump_of("nir_opt_cse", WIDE, "VERTEX") + reader + wrong) == ["differs"]


def test_the_case_of_a_link_replays_on_both_stages(tmp_path):
    log = linked(PACKED.replace("(%b,", "(%a,"), "VARYING_SLOT_VAR0")
    verdict = verdicts_of(steps_of(log))[4]
    (tmp_path / "link.log").write_text(log)
    (tmp_path / "case.json").write_text(json.dumps(verdict.case))
    colours = []
    for numbers in zip(*verdict.linked):
        flags = [f"--shader={number}" for number in numbers]
        done = command("nir-run", tmp_path / "link.log", *flags, "--input", tmp_path / "case.json")
        colours.append(json.loads(done.stdout)["stages"][1]["outputs"])
    assert colours[0] != colours[1]


def test_a_shader_that_is_compiled_again_starts_anew():
    first = f"{ZERO}%1 = load_const (1);32 %2 = @load_ssbo (%0, %0);%3 = imul %2, %1;@store_ssbo (%3, %0, %0)"
    second = f"{ZERO}32 %2 = @load_ssbo (%0, %0);@store_ssbo (%2, %0, %0)"
    steps = steps_of((dump_of("nir_lower_returns", first) + dump_of("nir_opt_algebraic", second)) * 2)
    assert [(step.before.number, step.after.number, step.pipeline) for step in steps] == [(1, 2, 1), (3, 4, 2)]


def buffers(first, second, operation="isub"):
    loads = f"32 %x = @load_ubo ({first}, %0);32 %y = @load_ubo ({second}, %0);"
    return f"{loads}%r = {operation} %x, %y;@store_ssbo (%r, %0, %0)"


def test_descriptors_pair_one_to_one():
    index = "32x2 %{0}i = @vulkan_resource_index (%0) (desc_set=0, binding={1}, desc_type=UBO);%{0} = mov %{0}i.x;"
    before = ZERO + index.format("a", 3) + index.format("b", 5) + buffers("%a", "%b")
    numbers = f"{ZERO}%1 = load_const (1);%2 = load_const (2);"
    right = verdict_on("lower_layout", before, numbers + buffers("%1", "%2"))
    assert right.status == "equal"
    assert "0.3" in right.notes[0]
    assert verdict_on("lower_layout", before, numbers + buffers("%1", "%1")).status == "differs"
    assert verdict_on("lower_layout", before, numbers + buffers("%1", "%2", "iadd")).status == "differs"


def test_system_values_pair_one_to_one_with_arguments():
    rest = "%r = isub %x, %y;@store_ssbo (%r, %0, %0)"
    before = f"{ZERO}%x = @load_instance_id;%y = @load_primitive_id;{rest}"
    after = f"{ZERO}32 %x = @load_vector_arg_amd (base=1);32 %y = @load_vector_arg_amd (base=2);{rest}"
    assert verdict_on("to_args", before, after, "VERTEX").status == "equal"
    assert verdict_on("to_args", before, after.replace("base=2", "base=1"), "VERTEX").status == "differs"
    assert verdict_on("to_args", before, after.replace("isub", "iadd"), "VERTEX").status == "differs"


def test_pairing_a_load_does_not_hide_a_change_in_its_index():
    index = f"{ZERO}%2 = load_const (2);%4 = load_const (4);32 %i = @load_ssbo (%2, %0);%at = imul %i, %4;"
    before = index + "32 %x = @load_push_constant (%at);@store_ssbo (%x, %0, %0)"
    after = index + "%word = ushr %at, %2;32 %y = @load_const_ir3 (%word) (base=0);@store_ssbo (%y, %0, %0)"
    assert verdict_on("to_constants", before, after).status == "equal"
    assert verdict_on("to_constants", before, after.replace("imul", "iadd")).status == "differs"


def test_a_moved_load_is_no_renumbering():
    before = f"{ZERO}%1 = load_const (1);" + buffers("%0", "%1")
    assert verdict_on("nir_opt_cse", before, before.replace("(%1, %0)", "(%0, %0)")).status == "differs"


CHAIN = (
    f"{ZERO}32x2 %v = @load_ssbo (%0, %0);%1 = fadd %v.x, %v.y;%2 = fmul %1, %v.y;%3 = fsqrt %2;%4 = fmax %3, %1;"
    "@store_ssbo (%4, %0, %0)"
)


@pytest.mark.parametrize("is_renamed", [False, True])
def test_the_cause_is_the_first_instruction_that_goes_wrong(is_renamed):
    after = CHAIN.replace("fmul", "fdiv")
    for number in "1234" if is_renamed else "":
        after = after.replace(f"%{number}", f"%9{number}")
    log = dump_of("nir_opt_cse", CHAIN) + dump_of("nir_opt_dce", after)
    verdict = verdicts_of(steps_of(log))[2]
    assert "fdiv" in log.splitlines()[verdict.line_cause - 1]
    assert verdict.cause.startswith("'fdiv' of ")
    assert "where the original has" in verdict.cause


def test_a_range_that_an_earlier_pass_got_wrong_hides_no_later_mistake():
    load = f"{ZERO}%16 = load_const (16);32 %x = @load_ubo (%0, %16) (range_base=0, range=4);"
    before = f"{load}%r = iadd %x, %16;@store_ssbo (%r, %0, %0)"
    assert verdict_on("nir_opt_algebraic", before, before.replace("iadd", "isub")).status == "differs"


def test_a_mistake_behind_a_chain_of_near_comparisons_is_reached():
    body = f"{ZERO}32x4 %v = @load_ssbo (%0, %0);%small = load_const (0.05);%all = load_const (true);"
    for axis, last, expected in zip("xyzw", ["all", "okx", "oky", "okz"], (2.0, -6.0, 0.0, 5.0)):
        body += f"%e{axis} = load_const ({expected});%d{axis} = fadd %v.{axis}, %e{axis};%a{axis} = fabs %d{axis};"
        body += f"%t{axis} = flt %a{axis}, %small;%ok{axis} = iand %{last}, %t{axis};"
    body += "%r = b2i32 %okw;@store_ssbo (%r, %0, %0)"
    assert verdict_on("nir_opt_algebraic", body, body.replace("fadd %v.y", "fmul %v.y")).status == "differs"
