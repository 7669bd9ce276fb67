"""The expressions of C that rule files have as conditions, read into the nodes of Python's `ast`.

A cast, and a number with a suffix, become a call of the type's name.
"""

from __future__ import annotations

import ast
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

_GRAMMAR = r"""
?start: either
?either: both | either "||" both
?both: bit_or | both "&&" bit_or
!?bit_or: bit_xor | bit_or "|" bit_xor -> binary
!?bit_xor: bit_and | bit_xor "^" bit_and -> binary
!?bit_and: equality | bit_and "&" equality -> binary
!?equality: order | equality ("==" | "!=") order -> comparison
!?order: shift | order ("<" | "<=" | ">" | ">=") shift -> comparison
!?shift: sum | shift ("<<" | ">>") sum -> binary
!?sum: product | sum ("+" | "-") product -> binary
!?product: prefixed | product ("*" | "/" | "%") prefixed -> binary
!?prefixed: postfixed | ("!" | "~" | "-") prefixed -> unary | CAST prefixed -> cast
?postfixed: atom | postfixed ("->" | ".") NAME -> member | postfixed "[" either "]" -> element
?atom: NAME -> name | NUMBER -> number | NAME "(" (either ("," either)*)? ")" -> call | "(" either ")"

CAST.2: /\(\s*(u?int\d+_t|int|unsigned|bool|float|double|(const\s+)?\w+\s*\*)\s*\)/
NAME: /[A-Za-z_]\w*/
NUMBER: /(0[xX][0-9a-fA-F]+|0|[1-9]\d*)([uU]?([lL][lL])?)(?![\w.])|(\d+\.\d*([eE][-+]?\d+)?|\d+[eE][-+]?\d+)(?![\w.])/
%ignore /\s+/
"""
_SIGNS = {"|": ast.BitOr, "^": ast.BitXor, "&": ast.BitAnd, "<<": ast.LShift, ">>": ast.RShift}
_SIGNS |= {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div, "%": ast.Mod}
_COMPARISONS = {"==": ast.Eq, "!=": ast.NotEq, "<": ast.Lt, "<=": ast.LtE, ">": ast.Gt, ">=": ast.GtE}
_PREFIXES = {"!": ast.Not, "~": ast.Invert, "-": ast.USub}


@v_args(inline=True)
class _ToNodes(Transformer[Token, ast.expr]):
    def either(self, left: ast.expr, right: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [left, right])

    def both(self, left: ast.expr, right: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.And(), [left, right])

    def binary(self, left: ast.expr, sign: str, right: ast.expr) -> ast.expr:
        return ast.BinOp(left, _SIGNS[sign](), right)

    def comparison(self, left: ast.expr, sign: str, right: ast.expr) -> ast.expr:
        return ast.Compare(left, [_COMPARISONS[sign]()], [right])

    def unary(self, sign: str, operand: ast.expr) -> ast.expr:
        return ast.UnaryOp(_PREFIXES[sign](), operand)

    def cast(self, to: str, operand: ast.expr) -> ast.expr:
        return operand if "*" in to else self.call(to.strip("() \t\n"), operand)

    def member(self, owner: ast.expr, name: str) -> ast.expr:
        return ast.Attribute(owner, str(name), ast.Load())

    def element(self, array: ast.expr, index: ast.expr) -> ast.expr:
        return ast.Subscript(array, index, ast.Load())

    def call(self, function: str, *arguments: ast.expr) -> ast.expr:
        return ast.Call(self.name(function), list(arguments), [])

    def name(self, name: str) -> ast.expr:
        return ast.Name(str(name), ast.Load())

    def number(self, token: str) -> ast.expr:
        """An integer has the first type that holds it. Only a suffix or hexadecimal makes it unsigned."""
        text = token.lower()
        is_hexadecimal = text.startswith("0x")
        if not is_hexadecimal and ("." in text or "e" in text):
            return ast.Constant(float(text))
        value = int(text.rstrip("ul"), 0)
        bits = 64 if "l" in text or value >> (32 if is_hexadecimal or "u" in text else 31) else 32
        is_unsigned = "u" in text or value >> bits - 1
        if bits == 32 and not is_unsigned:
            return ast.Constant(value)
        return self.call(f"uint{bits}_t" if is_unsigned else f"int{bits}_t", ast.Constant(value))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_ToNodes())


@cache
def parsed(text: str) -> ast.expr | None:
    """None if it is more than this knows of C."""
    try:
        tree: Any = _parser().parse(text)
    except UnexpectedInput:
        return None
    return tree if isinstance(tree, ast.expr) else None


def conjuncts(tree: ast.expr) -> list[ast.expr]:
    """The parts that `&&` joins."""
    if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And):
        return [part for value in tree.values for part in conjuncts(value)]
    return [tree]


def is_on_shader(tree: ast.expr) -> bool:
    """Whether it asks about the driver or the shader, and so not only about the values that are matched."""
    return any(isinstance(node, ast.Name) and node.id in ("options", "info", "shader") for node in ast.walk(tree))
