"""Reading the classic syntax. `samples/` holds what three releases printed for shaders with known results."""

import functools
import json
from pathlib import Path

import pytest

import nirkit
from nirkit.core.text import reader
from nirkit.plugins.classic import CLASSIC

read_text = functools.partial(reader.read_text, readers=[CLASSIC])

SAMPLES = Path(__file__).with_name("samples")
CASE = {"buffers": {"0.0": {"type": "int32", "data": [0] * 4}}}


def const(name, *values):
    return f"vec{len(values)} 32 ssa_{name} = load_const ({', '.join(f'{v & 0xFFFFFFFF:#010x}' for v in values)})"


def main(*lines, declare=(), before=()):
    """A shader whose `ssa_0` is 0, `ssa_1` is 1, and `ssa_2` is (10, 20, -30, 40)."""
    start = [const(0, 0), const(1, 1), const(2, 10, 20, -30, 40)]
    body = [*declare, "block block_0:", *start, *lines]
    return "\n".join(["shader: MESA_SHADER_COMPUTE", "local-size: 1, 1, 1", *before, "impl main {", *body, "}"])


def output(value, mask="xyzw"):
    return f"intrinsic store_ssbo ({value}, ssa_0, ssa_0) ({2 ** len(mask) - 1}) /* wrmask={mask} */"


def result(text):
    """What a shader stores, which must be the same after optimizing it and in either printed form."""
    shader = nirkit.parse(text)
    forms = [shader, str(shader), nirkit.optimize(shader, "inline,repair-ssa"), nirkit.optimize(shader, "default")]
    forms.append(nirkit.optimize(shader, "regs-to-ssa,default"))
    first, *others = (nirkit.run(form, CASE)["buffers"]["0.0"]["data"] for form in forms)
    assert all(other == first for other in others)
    return first


def translated(*lines, **parts):
    """The instructions that lines become, less the three that `main` starts with."""
    printed = str(nirkit.parse(main(*lines, **parts))).splitlines()
    return [" ".join(line.split()) for line in printed if "%" in line or "@" in line][3:]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.txt")), ids=lambda path: path.stem)
def test_real_dumps_compute_what_the_driver_did(path):
    stem = path.name.partition(".")[0]
    case, expected = (json.loads((SAMPLES / f"{stem}{end}.json").read_text()) for end in ("", ".expected"))
    buffers = nirkit.run(path.read_text(), case)["buffers"]
    for key, buffer in expected["buffers"].items():
        assert buffers[key]["data"] == pytest.approx(buffer["data"], rel=expected.get("rtol", 0))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["r0 = imov ssa_2", "r0.yw = imov ssa_2.yx"], [10, 20, -30, 10]),
        (["r0 = imov ssa_0.xxxx", "r0.yz = imov ssa_2"], [0, 20, -30, 0]),
        (["r0 = imov ssa_0.xxxx", "r0.yw = imov ssa_2.wzyx"], [0, -30, 0, 10]),
        (["r0 = iadd -abs(ssa_2.zzxx), -ssa_1.xxxx"], [-31, -31, -11, -11]),
        (["vec4 ssa_3 = i2f ssa_2", "vec4 ssa_4 = fmov.sat -ssa_3", "r0 = f2i ssa_4"], [0, 0, 1, 0]),
        (["vec4 ssa_3 = i2f ssa_2", "r0 = f2i32 -abs(ssa_3)"], [-10, -20, -30, -40]),
        (["r0 = ilt ssa_2, ssa_0.xxxx"], [0, 0, -1, 0]),
        (["vec4 ssa_3 = i2b ssa_0.xxxx", "r0 = bcsel ssa_3, ssa_2, ssa_1.xxxx"], [1, 1, 1, 1]),
        (["vec2 ssa_3 = ige ssa_2.yz, ssa_0.xx", "vec1 ssa_4 = bany2 ssa_3", "r0 = b2i ssa_4.xxxx"], [1, 1, 1, 1]),
        (["r0 = imed3 ssa_2, ssa_0.xxxx, ssa_2.yyyy"], [10, 20, 0, 20]),
        (["r0 = imov ssa_2", "r0.zw = ball_iequal2 ssa_2.xy, ssa_2.xy"], [10, 20, -1, -1]),
        (["r0 = imov ssa_2", "(ssa_0) r0.x = imov ssa_1", "(ssa_1) r0.y = imov ssa_1.x"], [10, 1, -30, 40]),
        (["r0 = imov ssa_2", "r1[1] = imov ssa_1.xxxx", "pcopy: r1[1] = r0; r0 = r1[1]"], [1, 1, 1, 1]),
        (["r2[0] = imov ssa_1", "r1[1 + r2[0 + ssa_0]] = imov ssa_2", "r0 = imov r1[2].wzyx"], [40, -30, 20, 10]),
        (["r2[1].xyz = imov ssa_2.xyw", "r0 = imov r2[2].yxyx"], [40, 20, 40, 20]),
        (["r2 = load_const {", "(0x5), ", "(0x6), ", "}", "r0 = imov r2[0].xyyx"], [5, 6, 6, 5]),
    ],
)
def test_registers_masks_and_modifiers(lines, expected):
    declare = ["decl_reg vec4 32 r0", "decl_reg vec4 r1[3]", "decl_reg vec1 32 (packed) r2[4]"]
    assert result(main(*lines, output("r0"), declare=declare)) == expected


def test_a_predicate_leaves_phis_their_predecessors():
    lines = ["r0 = imov ssa_0", "if ssa_1 {", "block block_1:", "(ssa_1) r0 = imov ssa_2.w", "vec1 ssa_3 = imov r0"]
    lines += ["} else {", "block block_2:", "}", "block block_3:", "vec1 ssa_4 = phi block_1: ssa_3, block_2: ssa_0"]
    assert result(main(*lines, output("ssa_4", "x"), declare=["decl_reg vec1 r0"]))[0] == 40


def test_functions_share_a_global_register():
    before = ["decl_reg vec4 gr0[2]", "decl_overload twice returning void", "impl twice {", "block block_0:"]
    before += ["gr0[1].xy = iadd gr0[1], gr0[1]", "}"]
    text = main("gr0[0 + ssa_1] = imov ssa_2", "call twice ", output("gr0[1]"), before=before)
    assert result(text) == [20, 40, -30, 40]


CALLEE = """
decl_function step in int, inout int[2], out ivec2, returning int

impl step int @0, int[2] @1, ivec2 @2, returning int @3{
    block block_0:
    vec1 ssa_0 = intrinsic load_var () (@0) ()
    vec1 ssa_1 = intrinsic load_var () (@1[1]) ()
    vec2 ssa_2 = iadd ssa_0.xx, ssa_1.xx
    vec1 ssa_3 = ineg ssa_2
    intrinsic store_var (ssa_3) (@0) (1) /* wrmask=x */
    intrinsic copy_var () (@1[0], @0) ()
    intrinsic store_var (ssa_2) (@2) ()
    intrinsic store_var (ssa_1) (@3) ()
    return
}"""


def test_parameter_variables_are_copied_in_and_out():
    declare = ["decl_var  int a.b = { 0x00000005 }", "decl_var  Pair@0x1a2b[2] s", "decl_var  ivec2 pair"]
    declare += ["decl_var  int[2] start = { { 0x00000001 }, { 0x00000002 } }"]
    lines = [
        "intrinsic copy_var () (s[1].list[*], start[*]) ()",
        "call step a.b, s[1 + ssa_0].list, pair, returning s[0].inner.n",
        "vec1 ssa_3 = intrinsic load_var () (a.b) ()",
        "vec1 ssa_4 = intrinsic load_var () (s[ssa_1].list[0]) ()",
        "vec2 ssa_5 = intrinsic load_var () (pair) ()",
        "vec1 ssa_6 = intrinsic load_var () (s[0].inner.n) ()",
        "vec4 ssa_7 = vec4 ssa_3, ssa_4, ssa_5.y, ssa_6",
    ]
    assert result(main(*lines, output("ssa_7"), declare=declare) + CALLEE) == [5, -7, 7, 2]


@pytest.mark.parametrize(
    ("line", "last"),
    [
        ("vec1 64 ssa_3 = load_const (0x            1000 /* 0.000000 */)", "64 %3 = load_const (0x0000000000001000"),
        ("vec1 8 ssa_3 = load_const (0xfe = -2 = 254)", "8 %3 = load_const (0xfe"),
        ("vec2 16 ssa_3 = load_const (0x3c00, 0x0000) = (1.000000, 0.000000)", "16x2 %3 = load_const (0x3c00, 0x0000)"),
        ("vec1  1 ssa_3 = fne! ssa_0, ssa_1", "1 %3 = fneu %0 (0.000000), %1 (0.000000) // exact"),
        ("vec1 32 ssa_3 = fneg ssa_2 /*(0x1, 0x2)*/.y", ".y"),
        ("32 %3 = fadd.sat -%0, abs(%2.y)", "32 %6 = fsat %5"),
        ("/* sum */ vec1 ssa_3 = iadd ssa_0, /* one */ ssa_1", "32 %3.sum = iadd"),
        ("vec1 32 ssa_3 = intrinsic ssbo_atomic_comp_swap (ssa_0, ssa_0, ssa_1, ssa_1) (access=17)", "swap ("),
        ("vec1 32 ssa_3 = intrinsic shared_atomic_or (ssa_0, ssa_1) (4) /* base=4 */", "(base=4, atomic_op=ior)"),
        ("vec1 32 ssa_3 = intrinsic load_ssbo (ssa_0, ssa_0) (17, 4, 0)", "(access=coherent|readonly, align_mul=4,"),
        ("vec1 32 ssa_3 = intrinsic reduce (ssa_0) (129, 0) /* reduction_op=iadd */", "(reduction_op=iadd)"),
        ("vec4 ssa_3 = intrinsic load_input () () (7)\t/* tint */", "@load_input (%3 (0x0)) (base=7) // tint"),
        ("vec1 ssa_3 = intrinsic load_ubo_indirect (ssa_0, ssa_1) () (16, 1)", "@load_ubo (%0 (0x0), %4)"),
        ("intrinsic store_output (ssa_2, ssa_0) (0, 3) /* base=0 */ /* wrmask=x */", "(base=0, wrmask=xy)"),
        ("intrinsic memory_barrier_shared () ()", "mem_semantics=ACQ|REL, mem_modes=shared)"),
        ("vec3 32 ssa_3 = intrinsic load_work_group_id () ()", "@load_workgroup_id"),
        ("vec1 32 ssa_3 = (int32)texture_samples , 1 (texture), 1 (sampler)", "texture_samples , 1 (texture)"),
        ("vec4 32 ssa_3 = (uint)txf ssa_0 (coord), 0 (texture) 1 (sampler)", "(uint32)txf %0 (0x0) (coord), 0 (tex"),
        ("vec1 ssa_3 = tex ssa_0 (coord), ssa_0 (comparitor), 2 (sampler)", "(comparator), 2 (sampler), 2 (texture)"),
    ],
)
def test_spellings(line, last):
    assert last in translated(line)[-1]


def test_the_modes_of_2018():
    before = ["decl_var  INTERP_MODE_NONE float[2] r0"]
    lines = ["vec1 32 ssa_3 = deref_var &r0 (global float[2]) "]
    lines += ["vec1 32 ssa_4 = deref_array &(*ssa_3)[1] (global float) /* &r0[1] */"]
    lines += ["vec1 32 ssa_5 = deref_cast (float *)ssa_0 (local float) "]
    lines += ["vec1 64 ssa_6 = deref_cast (float *)ssa_0 (global float)  /* ptr_stride=4 */"]
    derefs = nirkit.parse(main(*lines, before=before)).entrypoint.instructions_of(nirkit.Deref)
    assert [(*deref.modes, deref.cast[0]) for deref in derefs] == [
        ("shader_temp", 0), ("shader_temp", 0), ("function_temp", 0), ("global", 4),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("shader_in flat vec2 uv (3)", "shader_in INTERP_MODE_FLAT none vec2 uv (~0, 3, 0)"),
        ("shader_storageINTERP_QUALIFIER_NONE Block b (4, 0)", "ssbo INTERP_MODE_NONE none Block b (4, 0, 0)"),
        ("uniform INTERP_QUALIFIER_NONE float[3][2] m (0, 0)", "uniform INTERP_MODE_NONE none float[2][3] m (0, 0, 0)"),
    ],
)
def test_variables(old, new):
    assert f"decl_var {new}\n" in str(nirkit.parse(main(before=[f"decl_var {old}"])))


@pytest.mark.parametrize(
    ("line", "marked", "message"),
    [
        ("vec1 32 ssa_3 = fadd ssa_0, -abs(ssa_77)", "ssa_77", "ssa_77 is not defined"),
        ("vec1 16 ssa_3 = iadd ssa_0, ssa_1", "ssa_0", "but ssa_0 has 32"),
        ("vec1 32 ssa_3 = fadd ssa_0, r7", "r7", "the register 'r7' is not declared"),
        ("vec1 32 ssa_3 = fneg r0.z", "r0", "has no .z"),
        ("r0.z = fmov ssa_2", "r0", "the write mask names more"),
        ("r0[1] = fmov ssa_2", "r0", "is not an array"),
        ("r0 = load_const (0x1)", "r0", "does not fit r0"),
        ("vec1 32 ssa_3 = fadd ssa_0 ; ssa_1", ";", "expected"),
        ("vec1 32 ssa_3 = intrinsic load_var () (lamp.reach) ()", "lamp", "the variable 'lamp' is not declared"),
        ("call nobody x", "x", "the variable 'x' is not declared"),
    ],
)
def test_a_fault_gives_one_error_at_its_place(line, marked, message):
    used = ["vec1 32 ssa_4 = ineg ssa_3"] * line.startswith("vec1 32")
    ((error,),) = (reading.errors for reading in read_text(main(line, *used, declare=["decl_reg vec2 32 r0"])))
    assert (error.text, error.text[error.span.start : error.span.end]) == (line, marked)
    assert message in error.message


def test_an_end_block_without_a_number_of_its_own():
    arms = ["if ssa_1 {", "block block_1:", "} else {", "block block_2:", "}", "block block_3:"]
    loop = ["loop {", "block block_1:", "vec1 32 ssa_3 = phi block_0: ssa_1", "break", "}", "block block_2:"]
    for lines in ([], arms, loop):
        assert str(nirkit.parse(main(*lines, "block block_0:"))) == str(nirkit.parse(main(*lines, "block block_9:")))


def test_packed_varyings_have_commas_in_their_names():
    names = ["packed:a.x,b[0]", "in@packed:c[0],c[1]-temp"]
    before = [f"decl_var shader_out INTERP_MODE_NONE vec4 {name}" for name in names]
    shader = nirkit.parse(main(f"intrinsic copy_var () ({', '.join(names)}) ()", before=before))
    (copy,) = shader.entrypoint.instructions("copy_deref")
    assert [use.value.variable.name for use in copy.sources] == names


def test_edge_remarks_as_a_c_comment_has_them():
    assert str(nirkit.parse(main("* preds: *", "/* succs: block_1"))) == str(nirkit.parse(main()))


def test_everything_keeps_its_line_and_name():
    shader = nirkit.parse(main("r0 = fadd.sat -ssa_0, r0", declare=["decl_reg vec1 32 r0"]))
    places = [(instr.opcode, instr.name, instr.line) for instr in shader.entrypoint.instructions()]
    assert places[:2] == [("decl_reg", "r0", 4), ("load_const", "0", 6)]
    assert places[4:] == [(opcode, None, 9) for opcode in ("fneg", "load_reg", "fadd", "fsat", "store_reg")]
    assert [found[1] for found in shader.source.value_name.finditer(shader.source.line(9))] == ["r0", "0", "r0"]
