"""What the conditions on a rule's variables and expressions mean. Mesa has them in nir_search_helpers.h."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import NamedTuple

from nirkit import Alu, If, Instr, IntrinsicCall, Term, Undef, literal, op


class Subject(NamedTuple):
    """The variable that a condition is on."""

    term: Term
    base: str  # the type that its user reads it as
    width: int


# Conditions on values. Each gives a boolean that holds in every component.


def _never(a: Subject) -> Term:
    return op.ine(a.term, a.term)


def _is_power_of_two(value: Term) -> Term:
    return op.ine(value, 0) & op.ieq(value & op.isub(value, 1), 0)


def _positive_power(a: Subject) -> Term:
    if a.base == "int":
        return _is_power_of_two(a.term) & op.ilt(0, a.term)
    return _is_power_of_two(a.term) if a.base == "uint" else _never(a)


def _negative_power(a: Subject) -> Term:
    return _positive_power(a._replace(term=op.ineg(a.term))) if a.base == "int" else _never(a)


def _half(a: Subject) -> Term:
    return op.ushr(a.term.bits, 1)


def _upper_half(a: Subject) -> Term:
    return op.ishr(a.term, _half(a))


def _lower_half(a: Subject) -> Term:
    return op.ishr(op.ishl(a.term, _half(a)), _half(a))


def _fits_16_bits(scale: int, a: Subject) -> Term:
    """Mesa asks the components to be all signed or all unsigned, which does not matter to a rule on each alone."""
    scaled = op.imul(op.i2i64(a.term), scale)
    return op.ige(scaled, -0x8000) & op.ige(0xFFFF, scaled)


def _is_low_mask(value: Term) -> Term:
    return op.ieq(value & op.iadd(value, 1), 0)


def _is_run_of_ones(a: Subject) -> Term:
    return op.ine(a.term, 0) & op.ine(a.term, -1) & _is_low_mask(a.term | op.isub(a.term, 1))


def _any_nan(a: Subject) -> Term:
    components = [a.term.swizzled(letter) for letter in "abcdefghijklmnop"[: a.width]] or [a.term]
    return reduce(Term.__or__, [op.fneu(each, each) for each in components])


def _on_floats(test: Callable[[Term], Term], otherwise: Callable[[Subject], Term] = _never) -> Callable[..., Term]:
    return lambda a: test(a.term) if a.base == "float" else otherwise(a)


def _always(a: Subject) -> Term:
    return ~_never(a)


_is_number = _on_floats(lambda x: op.feq(x, x), _always)
_is_finite = _on_floats(lambda x: op.flt(op.fabs(x), math.inf), _always)
_is_integral = _on_floats(lambda x: op.fequ(op.ffloor(x), x), _always)


def _sign_test(
    on_floats: Callable[..., Term], on_integers: Callable[..., Term], *, flipped: bool
) -> Callable[..., Term]:
    """Mesa's range analysis speaks only of numbers, so a value that passes may still be NaN."""

    def test(a: Subject) -> Term:
        widened = op.u2u64(a.term) if a.base == "uint" else a.term
        compare, value = (on_floats, a.term) if a.base == "float" else (on_integers, widened)
        return compare(0, value) if flipped else compare(value, 0)

    return test


_RANGES = {
    "lt_zero": _sign_test(op.fltu, op.ilt, flipped=False),
    "gt_zero": _sign_test(op.fltu, op.ilt, flipped=True),
    **dict.fromkeys(("ge_zero", "not_negative"), _sign_test(op.fgeu, op.ige, flipped=False)),
    **dict.fromkeys(("le_zero", "not_positive"), _sign_test(op.fgeu, op.ige, flipped=True)),
    **dict.fromkeys(("ne_zero", "not_zero"), _sign_test(op.fneu, op.ine, flipped=False)),
    "not_negative_or_negative_zero": _on_floats(lambda x: op.fgeu(x, 0) & op.ine(x, literal(-0.0))),
    "le_pos_one": _on_floats(lambda x: op.fgeu(1, x)),
    "ge_pos_one": _on_floats(lambda x: op.fgeu(x, 1)),
    "zero_to_one": _on_floats(lambda x: op.fgeu(x, 0) & op.fgeu(1, x)),
    "gt_0_and_lt_1": _on_floats(lambda x: op.fltu(0, x) & op.fltu(x, 1)),
}
# These ruled out NaN too, until Mesa's range analysis took them over.
BEFORE_26 = {"is_zero_to_one": "is_a_number_zero_to_one", "is_gt_0_and_lt_1": "is_a_number_gt_0_and_lt_1"}


def _is_half(x: Term) -> Term:
    """Exactly, and not as a denormal."""
    half = op.f2f16_rtne(x)
    return op.feq(op.f2f64(half), op.f2f64(x)) & (op.feq(half, 0) | op.fge(op.fabs(half), 2.0**-14))


def _is_zero_in(letter: str, a: Subject) -> Term:
    return op.feq(a.term.swizzled(letter), 0)


def _both(one: Callable[[Subject], Term], other: Callable[[Subject], Term]) -> Callable[[Subject], Term]:
    return lambda a: one(a) & other(a)


_ON_VALUES: dict[str, Callable[[Subject], Term]] = {
    "is_pos_power_of_two": _positive_power,
    "is_neg_power_of_two": _negative_power,
    "is_bitcount2": lambda a: op.ieq(op.bit_count(a.term), 2),
    "is_odd": lambda a: op.ine(a.term & 1, 0),
    "is_first_5_bits_uge_2": lambda a: op.uge(a.term & 31, 2),
    "is_5lsb_not_zero": lambda a: op.ine(a.term & 31, 0),
    "is_16_bits": partial(_fits_16_bits, 1),
    "is_2x_16_bits": partial(_fits_16_bits, 2),
    "is_neg2x_16_bits": partial(_fits_16_bits, -2),
    "is_upper_half_zero": lambda a: op.ieq(_upper_half(a), 0),
    "is_lower_half_zero": lambda a: op.ieq(_lower_half(a), 0),
    "is_upper_half_negative_one": lambda a: op.ieq(_upper_half(a), -1),
    "is_lower_half_negative_one": lambda a: op.ieq(_lower_half(a), -1),
    "is_const_bitmask": lambda a: _is_low_mask(a.term) & op.ine(a.term, -1),
    "is_const_bfm": _is_run_of_ones,
    "is_nan": lambda a: op.fneu(a.term, a.term),
    "is_any_comp_nan": _any_nan,
    "is_negative_zero": lambda a: op.ieq(a.term, literal(-0.0)),
    "is_not_int_min": lambda a: op.ine(a.term, op.ineg(a.term)) | op.ieq(a.term, 0),
    "is_not_uint_max": lambda a: op.ine(a.term, -1),
    "is_not_uint_zero": lambda a: op.ine(a.term, 0),
    "is_representable_as_f16": lambda a: _is_half(a.term),
    **{f"{letter}_is_zero": partial(_is_zero_in, letter) for letter in "xyzw"},
    "is_integral": _is_integral,
    "is_integral_not_negative": _both(_is_integral, _RANGES["not_negative"]),
    "is_a_number": _is_number,
    "is_finite": _is_finite,
    "is_finite_not_zero": _both(_is_finite, _RANGES["not_zero"]),
    **{f"is_{name}": test for name, test in _RANGES.items()},
    **{f"is_a_number_{name}": _both(_is_number, test) for name, test in _RANGES.items()},
}


def on_value(name: str, subject: Subject, *, is_constant: bool) -> Term | None:
    if found := re.fullmatch(r"is_unsigned_multiple_of_(2|4|8|16|32|64)", name):
        return op.ieq(subject.term & int(found[1]) - 1, 0)
    if found := re.fullmatch(r"is_ult_(\d+|0x[0-9a-f]+)", name):
        return op.ult(op.u2u64(subject.term), int(found[1], 16 if "x" in found[1] else 10))
    if name == "is_not_const_zero" and is_constant:
        return _RANGES["not_zero"](subject)
    return _ON_VALUES[name](subject) if name in _ON_VALUES else None


# Conditions on how a value is made or used. They tell the pass where a rule pays, and the proof nothing.


def _under_negation(value: Instr) -> Instr:
    while value.opcode == "fneg":
        value = value.sources[0].value
    return value


def _users(value: Instr, through: tuple[str, ...] = ()) -> Iterator[str]:
    for use in value.uses:
        if isinstance(use.user, Instr) and use.user.opcode in through:
            yield from _users(use.user, through)
        else:
            yield use.user.opcode if isinstance(use.user, Instr) else "if"


def _only_used_by(opcode: str, through: tuple[str, ...] = ()) -> Callable[[Instr], bool]:
    return lambda value: set(_users(value, through)) <= {opcode}


_is_only_summed = _only_used_by("fadd", through=("fneg", "fabs"))


def _is_only_used_as_float(value: Instr, depth: int = 8, lacking: str = "") -> bool:
    for use in value.uses:
        if not isinstance(user := use.user, Alu) or not user.op.known:
            return False
        position = user.sources.index(use)
        hands_on = user.op.is_move or (user.op.is_boolean_select and position > 0)
        if hands_on and depth and _is_only_used_as_float(user, depth - 1, lacking):
            continue
        if user.op.inputs[position].base != "float" or lacking in user.flags:
            return False
    return True


def has_type(base: str, value: Instr) -> bool:
    """For `a@float` and the like, which go by the opcode that makes the value."""
    if base == "bool" and value.bits == 1:
        return True
    return isinstance(value, Alu) and value.op.output.base == base


def _is_product(value: Instr) -> bool:
    return _under_negation(value).opcode in ("fmul", "fmulz", "fmul_rtz")


def _is_uniform_or_input(value: Instr) -> bool:
    return isinstance(value, IntrinsicCall) and value.opcode in (
        "load_ubo_vec4",
        "load_input",
        "load_interpolated_input",
    )


def _takes_output_modifier(value: Instr) -> bool:
    return len(value.uses) == 1 and has_type("float", value)


def _leaves_x_and_z_unread(value: Instr) -> bool:
    return all({0, 2}.isdisjoint(use.channels) for use in value.uses)


ON_USE: dict[str, Callable[[Instr], object]] = {
    "is_used_once": lambda value: len(value.uses) == 1,
    "is_used_more_than_once": lambda value: len(value.uses) > 1,
    "is_used_by_if": lambda value: any(isinstance(use.user, If) for use in value.uses),
    "is_not_used_by_if": lambda value: not any(isinstance(use.user, If) for use in value.uses),
    "is_not_used_by_conditional": lambda value: {"if", "bcsel"}.isdisjoint(_users(value)),
    "is_not_used_in_single_if": lambda value: list(_users(value)) != ["if"],
    "is_used_by_non_fsat": lambda value: not _only_used_by("fsat")(value),
    "is_used_by_non_ldc_nv": lambda value: not _only_used_by("ldc_nv")(value),
    "is_only_used_as_float": _is_only_used_as_float,
    "is_only_used_as_float_nsz": partial(_is_only_used_as_float, lacking="preserve:sz"),
    "is_only_used_by_fadd": _is_only_summed,
    "is_not_only_used_by_fadd": lambda value: not _is_only_summed(value),
    **{
        f"is_only_used_by_{user}": _only_used_by(user)
        for user in ("if", "iadd", "iand", "ior", "load_ubo_vec4", "terminate_if")
    },
    "is_not_const": lambda value: value.constant is None,
    "is_not_const_zero": lambda value: all(pattern & (1 << value.bits - 1) - 1 for pattern in value.constant or ()),
    "is_not_const_and_not_fsign": lambda value: value.constant is None and _under_negation(value).opcode != "fsign",
    "is_fmul": _is_product,
    "is_not_fmul": lambda value: not _is_product(value),
    "is_created_as_float": partial(has_type, "float"),
    "is_undef": lambda value: isinstance(value, Undef),
    "can_add_output_modifier": _takes_output_modifier,
    "cannot_add_output_modifier": lambda value: not _takes_output_modifier(value),
    "xz_components_unused": _leaves_x_and_z_unread,
    "is_ubo_or_input": _is_uniform_or_input,
}
