"""The condition of a whole rule: an expression in C, about driver options and float controls."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple

from nirkit import FloatControls, UnsupportedRule

_PRESERVED = {
    "nir_is_float_control_signed_zero_inf_nan_preserve": ("sz", "inf", "nan"),
    "nir_is_float_control_signed_zero_preserve": ("sz",),
    "nir_is_float_control_inf_preserve": ("inf",),
    "nir_is_float_control_nan_preserve": ("nan",),
    "nir_is_rounding_mode_rtne": ("rounding",),
}
_FLUSHES, _KEEPS_DENORMALS = "nir_is_denorm_flush_to_zero", "nir_is_denorm_preserve"
_TOWARD_ZERO = "nir_is_rounding_mode_rtz"
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Promises(NamedTuple):
    """What is so of floats wherever a condition holds."""

    losses: frozenset[str]
    sizes: frozenset[int]  # at which those are allowed
    controls: FloatControls


@cache
def _parsed(condition: str) -> ast.expr | None:
    """`!` becomes `~`, which binds as tightly."""
    text = re.sub("!(?!=)", "~", condition).replace("&&", " and ").replace("||", " or ").replace("->", ".")
    try:
        return ast.parse(" ".join(text.split()), mode="eval").body
    except SyntaxError:
        return None


def _value(node: ast.expr, atom: Callable[[ast.expr], int | None]) -> int | None:
    """None if it depends on an atom that is not known."""
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.Name("true" | "false" as word):
            return word == "true"
        case ast.UnaryOp(ast.Invert(), operand):
            return None if (value := _value(operand, atom)) is None else not value
        case ast.BoolOp(connective, operands):
            deciding, values = isinstance(connective, ast.Or), [_value(operand, atom) for operand in operands]
            if any(value is not None and bool(value) == deciding for value in values):
                return deciding
            return None if None in values else not deciding
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]) if type(sign) in _OPERATORS:
            a, b = _value(left, atom), _value(right, atom)
            return None if a is None or b is None else int(_OPERATORS[type(sign)](a, b))
    return atom(node)


def _implied(tree: ast.expr, call: ast.expr) -> bool | None:
    """The answer that this call must give for the condition to hold, if only one will do."""
    for answer in (True, False):
        if _value(tree, lambda node: (not answer) if ast.dump(node) == ast.dump(call) else None) == 0:  # noqa: B023
            return answer
    return None


@cache
def promises_of(condition: str) -> Promises:
    """Driver options promise nothing: a rule must be right for any driver that sets them."""
    tree = _parsed(condition)
    losses: set[str] = set()
    sizes: set[int] = set()
    flushed: set[int] = set()
    toward_zero: set[int] = set()
    understood = 0
    for node in ast.walk(tree) if tree else ():
        match node:
            case ast.Call(ast.Name(name), [_, ast.Constant(int(bits))]) if tree and name.startswith("nir_is_"):
                if name not in (*_PRESERVED, _FLUSHES, _KEEPS_DENORMALS, _TOWARD_ZERO):
                    raise UnsupportedRule(f"unknown condition '{name}'")
                understood += 1
                answer = _implied(tree, node)
                if name in _PRESERVED and answer is False:
                    losses.update(_PRESERVED[name])
                    sizes.add(bits)
                elif (name, answer) in ((_FLUSHES, True), (_KEEPS_DENORMALS, False)):
                    flushed.add(bits)
                elif name == _TOWARD_ZERO and answer:
                    toward_zero.add(bits)
    if condition.count("float_controls") > understood:
        raise UnsupportedRule(f"unknown condition '{' '.join(condition.split())}'")
    return Promises(frozenset(losses), frozenset(sizes), FloatControls(frozenset(flushed), frozenset(toward_zero)))


def holds(condition: str, chosen: Collection[str]) -> bool:
    """Options that are not chosen are 0. A choice is `name`, `name:number`, or a flag such as `nir_lower_imul64`."""
    numbers = {name: int(value) if value.isdecimal() else 1 for name, _, value in (c.partition(":") for c in chosen)}
    flags = {name: 1 << at for at, name in enumerate(re.findall(r"(?<![>.])\b(?:nir_|[A-Z])\w+", condition))}
    tree = _parsed(condition)

    def atom(node: ast.expr) -> int | None:
        match node:
            case ast.Name(name) if name in flags:
                return flags[name]
            case ast.Attribute(attr=name) if name.endswith("_options") or name == "stage":
                return sum(flag for name, flag in flags.items() if name in numbers)
            case ast.Name(name) | ast.Attribute(attr=name):
                return numbers.get(name, 0)
            case ast.Call() if tree and "float_controls" in ast.dump(node):
                return bool(_implied(tree, node))  # the rule itself knows which shaders it suits
        return None

    return bool(tree and _value(tree, atom))
