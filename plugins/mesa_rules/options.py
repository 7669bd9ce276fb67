"""The condition of a whole rule: an expression in C, about driver options and float controls."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple, TypeGuard

from nirkit import FloatControls, UnsupportedRule
from nirkit.plugins.mesa_rules.c_syntax import conjuncts, is_on_shader, parsed

_PRESERVED = {
    "nir_is_float_control_signed_zero_inf_nan_preserve": ("sz", "inf", "nan"),
    "nir_is_float_control_signed_zero_preserve": ("sz",),
    "nir_is_float_control_inf_preserve": ("inf",),
    "nir_is_float_control_nan_preserve": ("nan",),
    "nir_is_rounding_mode_rtne": ("rounding",),
}
_FLUSHES, _KEEPS_DENORMALS = "nir_is_denorm_flush_to_zero", "nir_is_denorm_preserve"
_TOWARD_ZERO = "nir_is_rounding_mode_rtz"
_FLAG_SET = re.compile(r"\w+_options|stage|float_mul_add\d+")  # fields that are compared with flags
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
    """The float controls that a rule's condition implies."""

    losses: frozenset[str]
    sizes: frozenset[int]  # at which those are allowed
    controls: FloatControls


@cache
def _parsed(condition: str, when: str) -> ast.expr | None:
    """The condition, and those parts of the `when` that are not about the matched values."""
    tree, others = parsed(condition), parsed(when or "true")
    if tree is None or others is None:
        return None
    return ast.BoolOp(ast.And(), [*conjuncts(tree), *filter(is_on_shader, conjuncts(others))])


def _value(node: ast.expr, atom: Callable[[ast.expr], int | None]) -> int | None:
    """None if it depends on an atom that is not known."""
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.Name("true" | "false" as word):
            return word == "true"
        case ast.UnaryOp(ast.Not(), operand):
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
def promises_of(condition: str, when: str = "") -> Promises:
    """Driver options promise nothing: a rule must be right for any driver that sets them."""
    tree = _parsed(condition, when)
    losses: set[str] = set()
    sizes: set[int] = set()
    flushed: set[int] = set()
    toward_zero: set[int] = set()
    understood = 0
    if tree:
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Name(name), [_, size]) if tree and name.startswith("nir_is_"):
                    if name not in (*_PRESERVED, _FLUSHES, _KEEPS_DENORMALS, _TOWARD_ZERO):
                        raise UnsupportedRule(f"unknown condition '{name}'")
                    understood += 1
                    answer = _implied(tree, node)
                    if name in _PRESERVED and answer is False:
                        losses.update(_PRESERVED[name])
                        sizes.add(_bits(size))
                    elif (name, answer) in ((_FLUSHES, True), (_KEEPS_DENORMALS, False)):
                        flushed.add(_bits(size))
                    elif name == _TOWARD_ZERO and answer:
                        toward_zero.add(_bits(size))
    text = " ".join(f"{condition} {when}".split())
    if text.count("float_controls") > understood:
        raise UnsupportedRule(f"unknown condition '{text}'")
    return Promises(frozenset(losses), frozenset(sizes), FloatControls(frozenset(flushed), frozenset(toward_zero)))


def _bits(size: ast.expr) -> int:
    if isinstance(size, ast.Constant) and isinstance(size.value, int):
        return size.value
    raise UnsupportedRule(f"its condition needs float controls at the size '{ast.unparse(size)}', which varies")


def _is_flag(node: ast.AST) -> TypeGuard[ast.Name]:
    """As `nir_lower_imul64` is, or `MESA_SHADER_VERTEX`."""
    return isinstance(node, ast.Name) and (node.id.startswith("nir_") or node.id[0].isupper())


def options_in(condition: str, when: str = "") -> set[str]:
    """The names that `holds` can be given."""
    tree = _parsed(condition, when)
    nodes = list(ast.walk(tree)) if tree else []
    members = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return members | {node.id for node in nodes if isinstance(node, ast.Name)}


def implies(condition: str, other: str) -> bool:
    """Whether it is plain that the other condition holds wherever this one does."""
    tree, other_tree = parsed(condition), parsed(other)
    if tree is None or other_tree is None:
        return False
    return set(map(ast.unparse, conjuncts(other_tree))) <= {"true", *map(ast.unparse, conjuncts(tree))}


def holds(condition: str, chosen: Collection[str], when: str = "") -> bool:
    """Options that are not chosen are 0. A choice is `name`, `name:number`, or a flag such as `nir_lower_imul64`."""
    numbers = {name: int(value) if value.isdecimal() else 1 for name, _, value in (c.partition(":") for c in chosen)}
    if (tree := _parsed(condition, when)) is None:
        return False
    flags = {node.id: 1 << at for at, node in enumerate(filter(_is_flag, ast.walk(tree)))}

    def atom(node: ast.expr) -> int | None:
        match node:
            case ast.Name(name) if name in flags:
                return flags[name]
            case ast.Attribute(attr=name) if name not in numbers and _FLAG_SET.fullmatch(name):
                return sum(flag for name, flag in flags.items() if name in numbers)
            case ast.Name(name) | ast.Attribute(attr=name):
                return numbers.get(name, 0)
            case ast.Call() if "float_controls" in ast.dump(node):
                return bool(_implied(tree, node))  # the rule itself knows which shaders it suits
        return None

    return bool(_value(tree, atom))
