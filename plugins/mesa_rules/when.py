"""What `when('b % 8 == 0')` says of the matched values: C, with its types and conversions, as a rule's guard."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from nirkit import Term, UnsupportedRule, literal, op


class Typed(NamedTuple):
    """A value of C."""

    term: Term
    base: str  # "int", "uint" or "float"
    bits: int

    def to(self, base: str, bits: int) -> Typed:
        if "float" not in (base, self.base):
            resize = op.i2i if self.base == "int" else op.u2u
            return Typed(self.term if bits == self.bits else resize(self.term).sized(bits), base, bits)
        if (base, bits) == ("float", 64):
            return Typed(
                self.term if self.base == "float" else getattr(op, f"{self.base[0]}2f64")(self.term), base, bits
            )
        raise UnsupportedRule("a float is converted")

    @property
    def truth(self) -> Term:
        return op.fneu(self.term, 0) if self.base == "float" else op.ine(self.term, 0)


def _number(value: int, base: str = "int", bits: int = 32) -> Typed:
    return Typed(literal(value).sized(bits), base, bits)


def _flag(condition: Term) -> Typed:
    return Typed(op.b2i32(condition), "int", 32)


def _alike(left: Typed, right: Typed) -> tuple[Typed, Typed]:
    """The usual arithmetic conversions."""
    widest = max(left, right, key=lambda each: (each.base == "float", each.bits, each.base == "uint"))
    return left.to(widest.base, widest.bits), right.to(widest.base, widest.bits)


def _mask(count: Typed, bits: int) -> Typed:
    """That many ones, up to all."""
    width = count.to("uint", 32).term
    ones = op.isub(op.ishl(literal(1).sized(bits), width), 1)
    return Typed(op.bcsel(op.uge(width, bits), literal(-1), ones), "uint", bits)


def _highest_bit(value: Typed, bits: int) -> Term:
    return op.ufind_msb(value.to("uint", bits).term)


_CONSTANTS = {
    "true": _number(1),
    "false": _number(0),
    **{
        f"UINT{bits}_MAX": _number((1 << bits) - 1, "uint" if bits > 16 else "int", max(bits, 32))
        for bits in (8, 16, 32, 64)
    },
    **{f"INT{bits}_MAX": _number((1 << bits - 1) - 1, "int", max(bits, 32)) for bits in (8, 16, 32, 64)},
    **{f"INT{bits}_MIN": _number(-(1 << bits - 1), "int", max(bits, 32)) for bits in (8, 16, 32, 64)},
}
_FUNCTIONS: dict[str, Callable[[Typed], Typed]] = {
    "BITFIELD_BIT": lambda n: Typed(op.ishl(literal(1).sized(32), n.to("uint", 32).term), "uint", 32),
    "BITFIELD64_BIT": lambda n: Typed(op.ishl(literal(1).sized(64), n.to("uint", 32).term), "uint", 64),
    "BITFIELD_MASK": lambda n: _mask(n, 32),
    "BITFIELD64_MASK": lambda n: _mask(n, 64),
    "u_uintN_max": lambda n: _mask(n, 64),
    "ffs": lambda x: Typed(op.iadd(op.find_lsb(x.to("int", 32).term), 1), "int", 32),
    "ffsll": lambda x: Typed(op.iadd(op.find_lsb(x.to("int", 64).term), 1), "int", 32),
    "util_last_bit": lambda x: Typed(op.iadd(_highest_bit(x, 32), 1), "uint", 32),
    "util_last_bit64": lambda x: Typed(op.iadd(_highest_bit(x, 64), 1), "uint", 32),
    "util_logbase2": lambda x: Typed(op.imax(_highest_bit(x, 32), 0), "uint", 32),
    "util_logbase2_64": lambda x: Typed(op.imax(_highest_bit(x, 64), 0), "uint", 32).to("uint", 64),
    "util_bitcount": lambda x: Typed(op.bit_count(x.to("uint", 32).term), "uint", 32),
    "util_bitcount64": lambda x: Typed(op.bit_count(x.to("uint", 64).term), "uint", 32),
    "int": lambda x: x.to("int", 32),
    "unsigned": lambda x: x.to("uint", 32),
    "double": lambda x: x.to("float", 64),
    "bool": lambda x: _flag(x.truth),
}
# The opcode for signed integers, for unsigned ones and for floats.
_OPCODES: dict[type, tuple[str, ...]] = {
    ast.Add: ("iadd", "iadd", "fadd"),
    ast.Sub: ("isub", "isub", "fsub"),
    ast.Mult: ("imul", "imul", "fmul"),
    ast.Div: ("idiv", "udiv", "fdiv"),
    ast.Mod: ("irem", "umod"),
    ast.BitAnd: ("iand", "iand"),
    ast.BitOr: ("ior", "ior"),
    ast.BitXor: ("ixor", "ixor"),
    ast.LShift: ("ishl", "ishl"),
    ast.RShift: ("ishr", "ushr"),
    ast.Invert: ("inot", "inot"),
    ast.USub: ("ineg", "ineg", "fneg"),
    **dict.fromkeys((ast.Lt, ast.Gt), ("ilt", "ult", "flt")),
    **dict.fromkeys((ast.GtE, ast.LtE), ("ige", "uge", "fge")),
    ast.Eq: ("ieq", "ieq", "feq"),
    ast.NotEq: ("ine", "ine", "fneu"),
}


def _apply(sign: ast.AST, first: Typed, *others: Typed) -> Term:
    names = dict(zip(("int", "uint", "float"), _OPCODES[type(sign)]))
    if first.base not in names:
        raise UnsupportedRule("a float is used as an integer")
    made: Term = getattr(op, names[first.base])(first.term, *(other.term for other in others))
    return made


def guard_of(condition: ast.expr, variables: Mapping[str, Term], types: Mapping[str, str]) -> Term:
    """`types` has the C type of each variable whose value the condition may read."""

    def variable(name: str) -> Term:
        if (found := variables.get(name.removesuffix("_def"))) is None:
            raise UnsupportedRule(f"'{name}' is not in the pattern")
        return found

    def value(node: ast.expr) -> Typed:
        match node:
            case ast.Constant(int(number)):
                return _number(number)
            case ast.Constant(float(number)):
                return Typed(literal(number).sized(64), "float", 64)
            case ast.Name(name) if name in types:
                return _constant(variables[name], types[name])
            case ast.Name(name) if name in _CONSTANTS:
                return _CONSTANTS[name]
            case ast.Attribute(ast.Name(name), "bit_size"):
                return Typed(variable(name).bits, "int", 32)
            case ast.UnaryOp(ast.Not(), operand):
                return _flag(~value(operand).truth)
            case ast.UnaryOp(sign, operand):
                return (typed := value(operand))._replace(term=_apply(sign, typed))
            case ast.BoolOp(connective, [left, right]):
                one, other = value(left).truth, value(right).truth
                return _flag(one & other if isinstance(connective, ast.And) else one | other)
            case ast.BinOp(left, ast.LShift() | ast.RShift() as sign, right):
                return (typed := value(left))._replace(term=_apply(sign, typed, value(right).to("uint", 32)))
            case ast.BinOp(left, sign, right):
                operands = _alike(value(left), value(right))
                return operands[0]._replace(term=_apply(sign, *operands))
            case ast.Compare(left, [sign], [right]):
                sides = (right, left) if isinstance(sign, ast.Gt | ast.LtE) else (left, right)
                return _flag(_apply(sign, *_alike(*map(value, sides))))
            case ast.Call(ast.Name(name), [argument]) if cast := re.fullmatch(r"(u?int)(8|16|32|64)_t", name):
                base, bits = cast[1], int(cast[2])
                if isinstance(argument, ast.Constant) and isinstance(argument.value, int) and bits >= 32:
                    return _number(argument.value, base, bits)
                narrowed = value(argument).to(base, bits)
                return narrowed if bits >= 32 else narrowed.to("int", 32)
            case ast.Call(ast.Name(name), [argument]) if name in _FUNCTIONS:
                return _FUNCTIONS[name](value(argument))
            case ast.Call(
                ast.Name("nir_def_num_lsb_zero"), [_, ast.Call(ast.Name("nir_get_scalar"), [ast.Name(name), channel])]
            ) if ast.unparse(channel) == f"{name.removesuffix('_def')}_var.src.swizzle[component]":
                return _low_zeros(variable(name))
        raise UnsupportedRule(f"'{ast.unparse(node.func if isinstance(node, ast.Call) else node)}' is unknown")

    return value(condition).truth


def values_read_by(condition: ast.expr, variables: Collection[str]) -> list[str]:
    """The variables that it mentions, other than as the size that float controls are asked about."""
    if isinstance(condition, ast.Call) and "float_controls" in ast.unparse(condition):
        return []
    if isinstance(condition, ast.Name):
        return [condition.id] if re.sub("_(def|var)$", "", condition.id) in variables else []
    inner = [node for node in ast.iter_child_nodes(condition) if isinstance(node, ast.expr)]
    return [name for node in inner for name in values_read_by(node, variables)]


def _constant(term: Term, base: str) -> Typed:
    if base == "bool":
        return _flag(op.ine(term, 0))
    return Typed(getattr(op, f"{base[0]}2{base[0]}64")(term), base, 64)


def _low_zeros(term: Term) -> Typed:
    """How many of its lowest bits are known to be 0."""
    return Typed(op.umin(op.find_lsb(~term.zeros), term.bits), "uint", 32)
