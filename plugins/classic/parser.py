"""Parsing one classic line, with `classic.lark` on top of today's grammar."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, v_args

from nirkit.core.numbers import channels_of
from nirkit.core.ops.index_values import split_item
from nirkit.core.ops.intrinsic import IndexValue
from nirkit.core.text import grammar, parser, syntax
from nirkit.core.values.literals import Misspelt, read_literals
from nirkit.core.values.notations import MASK, NUMBER_OR_TEXT
from nirkit.plugins.classic import syntax as classic
from nirkit.plugins.classic.renames import modern_index

_VALUE = re.compile(r"(?<![^\s(\[*&),:;-])(?:%|ssa_(?=\d+\b))(\w+)")
_OPERAND = re.compile(r"(-)?(abs\()?(?:%\w+|ssa_\d+|(g?r\d+)(?:\[(\d+)(?: *\+ *(.+))?\])?)(?: *\(.*?\))?(\S*?)(?(2)\))")
# Inside a C comment, the remarks that list edges must lose a slash or their end.
_QUOTED_EDGES = re.compile(r"\s*/?\* (preds|succs):[\w ]*\*?\s*")
_OLD_MODES = {"local": "function_temp", "function": "function_temp", "shader_storage": "ssbo", "buffer": "ssbo"}


def parse_line(text: str) -> syntax.Line:
    """As for today's syntax, but the statement may hold the records of `classic.syntax`."""
    if "s:" in text and _QUOTED_EDGES.fullmatch(text):
        return syntax.Blank(), []
    return parser.parse_line(text, _parser, _VALUE)


@cache
def _parser() -> Lark:
    return grammar.load_grammar(_ToSyntax(), grammar.GRAMMAR, Path(__file__).with_name("classic.lark"))


@lru_cache(maxsize=4096)
def read_source(text: str) -> classic.Source:
    found = _OPERAND.fullmatch(re.sub(r" ?/\*\(.*?\*/|/\*.*?\*/ *", "", text))
    if found is None:
        raise Misspelt(f"expected a value or a register, found '{text[:40]}'", text)
    negated, absolute, register, base, indirect, suffix = found.groups()
    element = classic.Element(register, int(base or 0), read_source(indirect) if indirect else None)
    swizzle = channels_of(suffix[1:]) if suffix else None
    return classic.Source(suffix, swizzle, element if register else None, bool(absolute), bool(negated))


def outermost_first(type_name: str) -> str:
    """Until 2016 an array of arrays was printed with the innermost length first."""
    element, *lengths = type_name.split("[")
    return "[".join([element, *reversed(lengths)])


def _shape(text: str) -> tuple[int, int, bool | None]:
    """The bits, components and divergence in `vec4 32 div`. Until 2016 everything had 32 bits."""
    words = text.split()
    divergent = "div" in words if {"con", "div"} & set(words) else None
    width, *bits = [word for word in words if word not in ("con", "div")]
    if width == "error":
        raise Misspelt("Mesa had no name for this value's number of components; write it as vecN", width)
    try:
        size = grammar.read_size(f"{bits[0] if bits else 32}x{width[3:]}" if width.startswith("vec") else width)
    except Misspelt as fault:
        raise Misspelt(str(fault), text) from None
    return *size, divergent


def read_index(item: str) -> tuple[str, IndexValue]:
    name, text = split_item(item)
    return name, text if text is True else (MASK if name == "write_mask" else NUMBER_OR_TEXT).read(text)


def _remarked_indices(remarks: list[str], numbers: tuple[int, ...]) -> dict[str, IndexValue]:
    """The indices that remarks such as `/* base=8 */` name."""
    for text in remarks:
        if not re.fullmatch(_parser().get_terminal("INDEX").pattern.to_regexp(), text):
            raise Misspelt(f"expected an index such as base=0, found '{text[:40]}'", text)
    indices = dict(read_index(f"io {text}" if text.startswith("location=") else text) for text in remarks)
    position = int("base" in indices)
    # The remark showed only as many letters as the instruction claimed to have components.
    if "write_mask" in indices and indices["write_mask"] not in numbers and position < len(numbers):
        indices["write_mask"] = numbers[position]
    return indices


@v_args(inline=True)
class _ToSyntax(grammar.ToSyntax):
    """One method for each rule that the classic grammar adds or reads otherwise."""

    def operand(self, token: str) -> Any:
        return read_source(str(token))

    def wide_result(self, width: str, value: str) -> syntax.Result:
        name, _, shape = width.rpartition("*/")
        return syntax.Result(*_shape(shape), name[2:].strip())

    def register_result(self, _divergence: str | None, text: str) -> classic.Target:
        source = read_source(str(text))
        assert source.element
        if source.suffix and not source.swizzle:
            raise Misspelt(f"expected a write mask such as .xz, found '{source.suffix[:40]}'", source.suffix)
        return classic.Target(source.element, source.swizzle and tuple(sorted(set(source.swizzle))))

    # Declarations

    def header(self, text: str) -> syntax.Header:
        return super().header(re.sub(r"^(local|workgroup)-size:", "workgroup_size:", text))

    def variable(self, storage: Any, qualifiers: Any, declarator: Any, location: str | None, *rest: Any) -> Any:
        (flags, mode, interpolation), (type, name) = storage, declarator
        if location:  # of slot, driver's location and binding, the first and last came later
            fields = location[1:-1].replace(",", " ").split()
            fields = ["~0", *fields] if len(fields) == 1 and fields[0].isdecimal() else fields
            location = f"({', '.join([*fields, '0'] if len(fields) == 2 else fields)})"
        is_before_2016 = "INTERP_MODE_" not in (interpolation or "")
        type = outermost_first(type) if is_before_2016 else type
        if interpolation:
            interpolation = f"INTERP_MODE_{interpolation.rpartition('_')[2].upper()}"
        return super().variable(
            (flags, _OLD_MODES.get(mode, mode), interpolation), qualifiers, (type, name), location, *rest
        )

    def register(self, shape: str, packed: str | None, declarator: str) -> classic.Register:
        bits, components, divergent = _shape(shape)
        name, _, length = declarator.rstrip("]").partition("[")
        return classic.Register(name, bits, components, int(length or 0), bool(packed), divergent)

    def signature(self, head: str, *items: str) -> classic.Signature:
        pairs = [(direction, type) for direction, type in map(str.split, items)]
        result = [("return", type) for direction, type in pairs if direction == "returning" and type != "void"]
        return classic.Signature(head.split()[1], (*result, *(pair for pair in pairs if pair[0] != "returning")))

    def impl_with_formals(self, name: str, *items: str) -> classic.Impl:
        formals = []
        for item in sorted(items, key=lambda item: not item.startswith("returning ")):
            type, _, formal = item.removeprefix("returning ").strip().rpartition(" ")
            formals.append((type, formal))
        return classic.Impl(str(name), tuple(formals))

    # Instructions

    def constant(self, result: Any, *literals: str) -> syntax.Const:
        sized = syntax.Result(0, 0, None, "") if isinstance(result, classic.Target) else result
        return super().constant(sized, *(literal.replace(" ", "") for literal in literals))._replace(result=result)

    def constant_array(self, result: classic.Destination) -> classic.ConstantArray:
        return classic.ConstantArray(result)

    def constant_row(self, *literals: str) -> classic.ConstantRow:
        return classic.ConstantRow(*read_literals([literal.replace(" ", "") for literal in literals], 0))

    def deref(self, result: Any, step: syntax.Deref, pointee: str | None, layout: str | None, *rest: Any) -> Any:
        deref = super().deref(result, step, pointee, layout, *rest)
        # In 2018 `global` meant a temporary. Casts to global memory came later, and have a layout or 64 bits.
        if deref.kind == "cast" and deref.modes == ("global",) and not layout and getattr(result, "bits", 0) == 32:
            return deref._replace(modes=("shader_temp",))
        return deref._replace(modes=tuple(_OLD_MODES.get(mode, mode) for mode in deref.modes))

    def chains(self, *chains: str) -> tuple[str, ...]:
        return tuple(map(str, chains))

    def old_indices(self, *items: Token) -> tuple[Token, ...]:
        return items

    def old_intrinsic(
        self,
        name: str,
        operands: tuple[classic.Source, ...],
        chains: tuple[str, ...] | None,
        items: tuple[Token, ...],
        *remarks: str,
    ) -> classic.Intrinsic:
        numbers = tuple(int(item) for item in items if item.type == "INTEGER")
        texts = [re.sub(r"^(\w+)-(?=\w+=)", r"\1_", re.sub(r"= +", "=", remark[2:-2].strip())) for remark in remarks]
        indices = _remarked_indices([text for text in texts if "=" in text], numbers)
        indices |= dict(read_index(item) for item in items if item.type == "INDEX")
        comment = " ".join(text for text in texts if "=" not in text)
        indices = {key: modern_index(key, value) for key, value in indices.items()}
        return classic.Intrinsic(None, str(name), operands, chains, numbers, indices, comment)

    def sampling(self, result: classic.Destination, head: str, *items: Any) -> classic.Tex:
        type, _, opcode = head[1:].partition(")") if head.startswith("(") else ("", "", str(head))
        parts = []
        for item in items:
            if isinstance(item, tuple):
                parts.append(item)
            elif item.type == "TEX_ATTRIBUTE" or re.fullmatch(r"\d+ \(\w+\)", item):
                parts.append(("", item.strip()))
            else:
                text, _, kind = item[:-1].rpartition(" (")
                parts.append((kind, text))
        return classic.Tex(result, type, opcode, tuple(parts))

    def chain_argument(self, returning: str | None, chain: str) -> tuple[bool, str]:
        return bool(returning), str(chain)

    def call_with_chains(self, head: str, *arguments: tuple[bool, str]) -> classic.Call:
        result = next((chain for is_result, chain in arguments if is_result), None)
        chains = tuple(chain for is_result, chain in arguments if not is_result)
        return classic.Call("".join(head.split()[1:]), result, chains)

    def copy(self, result: classic.Destination, source: str) -> tuple[classic.Destination, classic.Source]:
        return result, read_source(str(source))

    def parallel_copy(self, *copies: tuple[classic.Destination, classic.Source]) -> classic.ParallelCopy:
        return classic.ParallelCopy(copies)

    def predicated(self, predicate: str, instruction: object) -> classic.Predicated:
        return classic.Predicated(read_source(str(predicate)), instruction)
