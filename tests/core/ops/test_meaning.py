import pytest

import nirkit
from nirkit import (
    AluOp,
    AluType,
    Builder,
    FloatControls,
    NirError,
    Ranges,
    Rule,
    Shader,
    evaluate,
    op,
    primitives,
    variables,
)
from nirkit.core.ops.operations import portable_operations
from nirkit.semantics.proofs.verdicts import check_rule

UINT, FLOAT = AluType("uint"), AluType("float")
OPCODES = portable_operations().alu
SHORT_SUM = AluOp(
    "short_sum", (UINT, UINT), UINT, "a + b, at most 99.", meaning=lambda a, b: primitives.minimum(a + b, 99)
)
FLUSHING, TOWARD_ZERO = FloatControls(frozenset({32})), FloatControls(round_toward_zero=frozenset({16, 32, 64}))


def test_folding_ranges_and_proofs_follow_from_a_plugins_meaning():
    assert evaluate(SHORT_SUM, 8, [[1, 255], [2, 255]]) == (3, 99)
    function = Shader().add_function("main")
    build = Builder(function)
    total = build.alu(SHORT_SUM, build.load_vertex_id(), 7)
    known = function.analysis(Ranges).of(total)[0]
    assert (known.low, known.high) == (7, 99)
    a, b = variables("a b")
    assert check_rule(Rule(op(SHORT_SUM)(a.sized(32), b), op.umin(op.uadd_sat(a, b), 99))).status == "proved"
    assert check_rule(Rule(op(SHORT_SUM)(a.sized(32), b), op.umin(op.iadd(a, b), 99))).status == "wrong"


def test_a_meaning_still_serves_as_the_fold():
    assert SHORT_SUM.fold(90, 20) == 99
    assert OPCODES["imod"].fold(7, 0) == 0


@pytest.mark.parametrize(
    ("kind", "meaning", "message"),
    [
        (UINT, lambda a: a if a else 1, "cannot branch"),
        (UINT, lambda a: 1 << a, "needs bounds"),
        (FLOAT, lambda a: a & 1, "does not take floats"),
        (UINT, lambda a: a * 0.5, "the result is a float"),
    ],
)
def test_a_faulty_meaning_is_named(kind, meaning, message):
    with pytest.raises(NirError, match=f"the meaning of the opcode 'faulty'.*{message}"):
        evaluate(AluOp("faulty", (kind,), kind, "", meaning=meaning), 32, [[1]])


@pytest.mark.parametrize(
    ("name", "bits", "sources", "controls", "plain", "expected"),
    [
        ("fmul", 32, (0x00800000, 0x3F000000), FLUSHING, 0x00400000, 0),
        ("fmul", 32, (0x80400000, 0x40800000), FLUSHING, 0x81000000, 0x80000000),
        ("fmul", 16, (0x0400, 0x3800), FLUSHING, 0x0200, 0x0200),
        ("fmad", 32, (0x00800000, 0x3F000000, 0x00800000), FLUSHING, 0x00C00000, 0x00800000),
        ("flt", 32, (0, 1), FLUSHING, 1, 0),
        ("fsin", 32, (1,), FLUSHING, 1, 0),
        ("fadd", 32, (0x3F800000, 0x33C00000), TOWARD_ZERO, 0x3F800001, 0x3F800000),
        ("fsub", 64, (0x3FF0000000000000, 1), TOWARD_ZERO, 0x3FF0000000000000, 0x3FEFFFFFFFFFFFFF),
        ("fmul", 16, (0x7BFF, 0x4000), TOWARD_ZERO, 0x7C00, 0x7BFF),
        ("f2f16", 32, (0x3F801FFF,), TOWARD_ZERO, 0x3C01, 0x3C00),
        ("f2f16_rtne", 32, (0x3F801FFF,), TOWARD_ZERO, 0x3C01, 0x3C01),
    ],
)
def test_float_controls(name, bits, sources, controls, plain, expected):
    sources = [[source] for source in sources]
    assert evaluate(OPCODES[name], bits, sources) == (plain,)
    assert evaluate(OPCODES[name], bits, sources, 1, controls) == (expected,)


def shader_with(header, body=""):
    return nirkit.parse(f"shader: MESA_SHADER_COMPUTE\n{header}\ndecl_function main ()\nimpl main {{\n{body}\n}}\n")


@pytest.mark.parametrize(
    "header",
    [
        "source_sha1: {0x00000000}\nfloat_controls_execution_mode: 0x1010",
        "source_sha1: {0x00000000}\nfloat_controls_execution_mode: 0x00040010",
        "float_controls_execution_mode: 0x00042000\nsubgroup_size: 0",
        "float_controls_execution_mode: 0x00000210",
    ],
)
def test_each_releases_layout_of_the_header_is_read(header):
    assert shader_with(header).float_controls == FloatControls(frozenset({32}), frozenset({16}))


def test_a_trip_count_and_a_run_follow_the_controls():
    body = """
        block start:
        %zero = load_const (0)
        %tiny = load_const (0x01000000)
        %half = load_const (0.5)
        loop {
            %x = phi start: %tiny, latch: %less
            %done = feq %x, %zero
            if %done {
                break
            }
            block latch:
            %less = fmul %x, %half
        }
        %eighth = load_const (0.125)
        %small = fmul %tiny, %eighth
        @store_ssbo (%small, %zero, %zero)
    """
    case = {"buffers": {"0.0": {"type": "uint32", "data": [1]}}}
    for header, trips, stored in (("", 25, 0x00200000), ("float_controls_execution_mode: 0x00000010", 2, 0)):
        shader = shader_with(header, body)
        assert [loop.trip_count().trips for loop in shader.entrypoint.analysis(nirkit.Loops)] == [trips]
        assert nirkit.run(shader, case)["buffers"]["0.0"]["data"] == [stored]


def test_new_instructions_get_only_the_flags_that_mesa_allows():
    assert OPCODES["flt"].fitting_flags({"exact"}) == {"preserve:inf", "preserve:nan"}
    assert OPCODES["fadd"].fitting_flags({"exact"}) == {"exact"}
    assert OPCODES["b2f32"].fitting_flags({"preserve:sz", "preserve:nan"}) == {"preserve:sz"}
    assert OPCODES["iadd"].fitting_flags({"exact"}) == set()
    body = """
        %x = @load_frag_coord
        %a = fneg %x.x // exact
        %b = fneg %x.y // exact
        %c = flt %a, %b
        @use (%c)
    """
    (less,) = nirkit.optimize(shader_with("", body), "algebraic").entrypoint.instructions("flt")
    assert less.flags == {"preserve:inf", "preserve:nan"}
