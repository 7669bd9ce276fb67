"""What each part of Mesa's rule language means to a proof. Most cases come as a right rule and a wrong one."""

import pytest

from nirkit import RuleError, UnsupportedRule, load_operations
from nirkit.plugins.mesa_rules.options import holds
from nirkit.plugins.mesa_rules.program import When as when
from nirkit.plugins.mesa_rules.translate import translate
from nirkit.semantics.proofs.verdicts import check_readings

a, b, c = "abc"
OPERATIONS = load_operations()
FLUSHES = "nir_is_denorm_flush_to_zero(info->float_controls_execution_mode, 32)"
KEEPS_ZEROS = "nir_is_float_control_signed_zero_preserve(info->float_controls_execution_mode, 32)"
LOW_ZEROS = "nir_def_num_lsb_zero(state->numlsb_ht, nir_get_scalar((nir_def *)a, a_var->src.swizzle[component]))"


def verdict(rule, predates_26=False):
    return check_readings(translate(rule, OPERATIONS, predates_26=predates_26))


RIGHT_AND_WRONG = {
    "a size on a variable": ((("ishl", "a@32", 32), a), (("ishl", a, 32), a)),
    "a size on an opcode": ((("iand@8", a, 0xFF), a), (("iand@16", a, 0xFF), a)),
    "a condition on a constant": (
        (("umod", "a@8", "#b(is_pos_power_of_two)"), ("iand", a, ("isub", b, 1))),
        (("umod", "a@8", "#b"), ("iand", a, ("isub", b, 1))),
    ),
    "a range, which may hold NaN": (
        (("fge", "a(is_a_number_not_negative)", 0.0), True),
        (("fge", "a(is_not_negative)", 0.0), True),
    ),
    "a boolean type": ((("iand", "a@bool32", 1), ("ineg", a)), (("iand", "a@32", 1), ("ineg", a))),
    "no signed zero": ((("fadd(nsz)", "a@16", 0.0), a), (("fadd(nnan)", "a@16", 0.0), a)),
    "users that ignore the sign of zero": (
        (("bcsel(is_only_used_as_float_nsz)", ("feq", a, 0.0), 0.0, a), a),
        (("bcsel(is_only_used_as_float)", ("feq", a, 0.0), 0.0, a), a),
    ),
    "no NaN": ((("inot", ("flt(nnan)", a, b)), ("fge", a, b)), (("inot", ("flt", a, b)), ("!fge", a, b))),
    "inexact": (
        (("~fadd@16", ("fadd", a, b), c), ("fadd", a, ("fadd", b, c))),
        (("~fadd@16", ("fadd", a, b), c), ("fadd", a, ("fmul", b, c))),
    ),
    "rounding": (
        (("ffma@16", a, b, c), ("fadd", ("fmul", a, b), c), "options->lower_ffma16"),
        (("fadd@16", ("fmul", a, b), c), ("ffma", a, b, c), "options->fuse_ffma16"),
    ),
    "no wrapping": (
        (("uge", ("iadd(no_unsigned_wrap)", a, b), a), True),
        (("uge", ("iadd(is_used_once)", a, b), a), True),
    ),
    "low bits": ((("iand(only_lower_8_bits_used)", a, 0xFF), a), (("iand(only_lower_16_bits_used)", a, 0xFF), a)),
    "a swizzled variable": (
        (("pack_64_2x32", a), ("pack_64_2x32_split", "a.x", "a.y")),
        (("pack_64_2x32", a), ("pack_64_2x32_split", "a.y", "a.x")),
    ),
    "a swizzled opcode": (
        (("pack_64_2x32_split", ("unpack_64_2x32.x", a), ("unpack_64_2x32.y", a)), a),
        (("pack_64_2x32_split", ("unpack_64_2x32.y", a), ("unpack_64_2x32.x", a)), a),
    ),
    "older names": ((("inot", ("fne", a, b)), ("feq", a, b)), (("i2b1", ("iadd", a, a)), ("i2b1", a))),
    "a vendor's opcode": (
        (("ior", ("iand", a, b), c), ("andg_ir3", a, b, c)),
        (("ior", ("iand", a, b), c), ("andg_ir3", a, c, b)),
    ),
    "an undefined result": ((("udiv@8", a, a), 1), (("udiv@8", a, ("ior", a, 1)), 1)),
    "the sign of NaN or zero": (
        (("fneg", ("fsign", a)), ("fsign", ("fneg", a))),
        (("fneg", ("fsign", a)), ("fsign", a)),
    ),
    "flushing": ((("fcanonicalize", "a@32"), a, f"!{FLUSHES}"), (("fcanonicalize", "a@32"), a, FLUSHES)),
    "controls that must hold": (
        (("fadd", "a@32", 0.0), a, f"options->x && !{KEEPS_ZEROS}"),
        (("fadd", "a@32", 0.0), a, f"options->x || !{KEEPS_ZEROS}"),
    ),
    "a when": (
        (
            ("ishl", ("extract_u8", "a@32", 0), "#b(uint)"),
            ("insert_u8", a, ("udiv", b, 8)),
            when("b < 32 && b % 8 == 0"),
        ),
        (
            ("ishl", ("extract_u8", "a@32", 0), "#b(uint)"),
            ("insert_u8", a, ("udiv", b, 8)),
            when("b < 32 && b % 4 == 0"),
        ),
    ),
    "the type of a constant": ((("imin", "#a(int)", 0), a, when("a < 1")), (("imin", "#a(uint)", 0), a, when("a > 1"))),
    "a float constant": ((("fabs", "#a"), a, when("a > 0")), (("fabs", "#a"), a, when("a > -0.5"))),
    "a size in a when": (
        (("ushr", a, "#b(uint)"), a, when("b == a->bit_size")),
        (("ushr", a, "#b(uint)"), a, when("b == a->bit_size / 2")),
    ),
    "C's narrow integers": (
        (("iand@64", a, "#b(uint)"), a, when("b == ~0")),
        (("iand@64", a, "#b(uint)"), a, when("b == ~0u")),
    ),
    "C's precedence": (
        (("iand", "#a(uint)", 1), 0, when("(a & 1) == 0")),
        (("iand", "#a(uint)", 1), 0, when("a & 3 != 0 || a == 0")),
    ),
    "Mesa's helpers": (
        (("iand", a, "#b(uint)"), a, when("b == u_uintN_max(a->bit_size)")),
        (("iand", a, "#b(uint)"), a, when("b == BITFIELD64_MASK(a->bit_size - 1)")),
    ),
    "known low zeros": (
        (("iand", a, 3), 0, when(f"{LOW_ZEROS} >= 2")),
        (("iand", a, 3), 0, when(f"{LOW_ZEROS} >= 1")),
    ),
    "float controls in a when": (
        (("fcanonicalize", a), a, when(f"!{FLUSHES.replace('32', 'a->bit_size')}")),
        (("fcanonicalize", "a@32"), a, when(FLUSHES)),
    ),
    "a zero component": (
        (("fdot2@16(nsz,nnan)", "a(x_is_zero)", 1.0), ("fadd", "a.y", 0.0)),
        (("fdot2@16(nsz,nnan)", "a(y_is_zero)", 1.0), ("fadd", "a.y", 0.0)),
    ),
    "a float that fits a half": (
        (("f2f32", ("f2f16", "#a@32(is_representable_as_f16)")), a),
        (("f2f32", ("f2f16", "#a@32(is_finite)")), a),
    ),
    "an undefined variable": (
        (("pack_32_2x16_split", "a(is_undef)", b), ("pack_32_2x16_split", 0, b)),
        (("pack_32_2x16_split", "a(is_undef)", b), ("pack_32_2x16_split", b, 0)),
    ),
    "an undefined arm": (
        (("bcsel", a, "b(is_undef)", "c"), "c"),
        (("bcsel", a, "b(is_undef)", "c"), ("ineg", "c")),
    ),
    "a component of a wider replacement": (
        (("pack_64_2x32", a), ("pack_64_2x32_split", "a.x", ("inot(vec2).y", ("inot", a)))),
        (("pack_64_2x32", a), ("pack_64_2x32_split", "a.x", ("inot(vec2).x", ("inot", a)))),
    ),
    "users that read a float": (
        (("ixor(is_only_used_as_float)", "a@32", 1 << 31), ("fneg", a)),
        (("ixor", "a@32", 1 << 31), ("fneg", a)),
    ),
    "controls of another size": (
        (("fadd@32", a, 0.0), a, f"!{KEEPS_ZEROS}"),
        (("fadd", a, 0.0), a, f"!{KEEPS_ZEROS}"),
    ),
}


@pytest.mark.parametrize("topic", RIGHT_AND_WRONG)
def test_a_right_rule_passes_and_its_careless_twin_does_not(topic):
    right, wrong = RIGHT_AND_WRONG[topic]
    assert verdict(right).status == ("tested" if topic in ("inexact", "rounding") else "proved")
    assert verdict(wrong).status == "wrong"


@pytest.mark.parametrize(
    "rule",
    [
        (("u2u8", ("ushr", a, 8)), ("u2u8", ("extract_u8", a, 1))),
        (("ushr", ("iand", a, 0xFF0000), 16), ("extract_u8", a, 2)),
    ],
)
def test_a_size_that_cannot_occur_raises_no_alarm(rule):
    assert verdict(rule).status == "proved"


def test_a_range_let_no_nan_pass_in_an_older_file():
    rule = (("fge", "#a(is_zero_to_one)", -1.0), True)
    assert verdict(rule, predates_26=True).status == "proved"
    assert verdict(rule).reason == "on a NaN"


def test_each_size_has_its_own_verdict():
    sizes = verdict((("ishl", a, 32), a)).sizes
    assert dict(sizes) == {"8": "proved", "16": "proved", "32": "proved", "64": "wrong"}


@pytest.mark.parametrize(
    ("rule", "note"),
    [
        ((("bcsel@32", a, 1.0, 0.0), ("b2f", a)), "also matches -0.0"),
        ((("bcsel", ("feq", a, a), b, ("fneg", "a(is_a_number)")), b), "first condition"),
    ],
)
def test_an_older_matcher_takes_more(rule, note):
    assert verdict(rule).status == "proved"
    assert note in verdict(rule, predates_26=True).detail


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        ((("iadd", a, "b(is_lucky)"), a), "is_lucky"),
        ((("iadd(is_lucky)", a, b), a), "is_lucky"),
        ((("fadd", a, b), a, "nir_is_lucky(info->float_controls_execution_mode, 32)"), "nir_is_lucky"),
        ((("iadd", a, "#b(uint)"), a, when("is_lucky(b)")), "is_lucky"),
        ((("iadd", a, "#b(uint)"), a, when("b ? 1 : 0")), "syntax"),
        ((("iadd", a, "#b"), a, when("b == 0")), "'b' is unknown"),
        ((("iadd", a, "#b(uint)"), a, when("b == 0 || options->is_lucky")), "both the shader and 'b'"),
        ((("fcanonicalize", a), a, when(FLUSHES.replace("32", "a->bit_size"))), "a.bit_size"),
    ],
)
def test_what_is_unknown_is_named_and_never_refuted(rule, name):
    with pytest.raises(UnsupportedRule, match=name):
        verdict(rule)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ((("iadd", a), a), "takes 2 sources"),
        ((("isbu", a, b), a), "unknown opcode 'isbu'; did you mean 'isub'"),
        ((("iadd", a, 0), a, 5), "a string of C"),
        ((("iadd", a, 0), b), "not in the pattern"),
        ((("iadd@32", a, 0), ("i2i64", a)), "sizes cannot agree"),
        ((("iadd", a, None), a), "found None"),
        ((("iadd", a, "1"), a), "expected a variable"),
        (("iadd", a, 0), "a rule is"),
    ],
)
def test_a_malformed_rule_is_a_fault(rule, message):
    with pytest.raises(RuleError, match=message) as raised:
        verdict(rule)
    assert not isinstance(raised.value, UnsupportedRule)


@pytest.mark.parametrize(
    ("condition", "options"),
    [
        ("options->lower_fsub && !options->has_fsub", ["lower_fsub"]),
        ("(options->lower_int64_options & nir_lower_imul64) != 0", ["nir_lower_imul64"]),
        ("options->max_width >= 4", ["max_width:8"]),
        ("options->float_mul_add32 & nir_float_muladd_support_fuse", ["nir_float_muladd_support_fuse"]),
    ],
)
def test_driver_options_are_off_until_chosen(condition, options):
    assert holds(condition, options)
    assert not holds(condition, [])
