"""Lark, with the grammar in `nir.lark`, and the statement that each rule gives."""

from __future__ import annotations

import re
import sys
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import lark
from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from nirkit.core.cache import cache_folder, draft_of, read_checked, write_checked
from nirkit.core.ir.function import Parameter
from nirkit.core.ir.instructions import DerefKind
from nirkit.core.ir.variable import Constant
from nirkit.core.numbers import BIT_SIZES, MAX_COMPONENTS
from nirkit.core.text import syntax
from nirkit.core.text.syntax_errors import explain
from nirkit.core.values.alu_flags import NO_FLAGS, WRAP_FLAGS, AluFlag, read_float_flags
from nirkit.core.values.facts import read_facts
from nirkit.core.values.header import read_field
from nirkit.core.values.literals import Misspelt, read_literals, read_scalar
from nirkit.core.values.sampling import TexSettings
from nirkit.core.values.slots import Location
from nirkit.core.values.words import Interpolation, Mode, VariableFlag

GRAMMAR = Path(__file__).with_name("nir.lark")
_NO_RESULT = syntax.Result(0, 0, None, "")


def load_grammar(transformer: Transformer[Token, Any], *paths: Path) -> Lark:
    """An LALR parser that transforms as it goes, from cached tables where possible. Each file continues the last."""
    grammar = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    make = partial(Lark, grammar, parser="lalr", transformer=transformer)
    folder = cache_folder()
    if folder is None:
        return make()
    # With one name for all, two installations would overwrite each other's tables on every run.
    key = zlib.crc32(f"{lark.__version__} {sys.version_info[:2]} {grammar}".encode())
    tables = folder / f"{paths[-1].stem}-{key:08x}.tables"
    if read_checked(tables) is not None:  # Lark checks only which grammar they are for, and ignores the checksum
        return make(cache=str(tables))
    draft = draft_of(tables)
    parser = make(cache=str(draft))
    with suppress(OSError):
        write_checked(tables, draft.read_bytes())
    return parser


def parse_or_none(shape: str, parser: Lark) -> syntax.Statement | None:
    try:
        return parser.parse(shape)  # type: ignore[return-value]
    except (UnexpectedInput, Misspelt):
        return None


def parse_as_written(text: str, parser: Lark) -> syntax.Statement:
    """A fault gives a `Malformed` statement, with its place in the text."""
    line = text.strip()
    indent = len(text) - len(text.lstrip())
    try:
        return parser.parse(line)  # type: ignore[return-value]
    except Misspelt as fault:
        start = indent + max(line.find(fault.text, line.find("=") + 1), line.find(fault.text), 0)
        return syntax.Malformed(str(fault), start, start + len(fault.text))
    except UnexpectedInput as fault:
        found = explain(fault, line, parser)
        return found._replace(start=indent + found.start, end=indent + found.end)


def read_size(shape: str) -> tuple[int, int]:
    bits, _, components = shape.partition("x")
    if int(bits) not in BIT_SIZES:
        raise Misspelt(f"expected a bit size of 1, 8, 16, 32 or 64, found {bits}", shape)
    if not 1 <= int(components or 1) <= MAX_COMPONENTS:
        raise Misspelt(f"expected 1 to {MAX_COMPONENTS} components, found {components}", shape)
    return int(bits), int(components or 1)


def _divergent(word: str | None) -> bool | None:
    return None if word is None else word == "div"


def _hint(comment: str | None) -> str:
    if not comment:
        return ""
    return comment[2:].strip() if comment[1] == "/" else comment.strip()[2:-2].strip()


@v_args(inline=True)
class ToSyntax(Transformer[Token, Any]):
    """One method for each rule of the grammar."""

    def operand(self, token: str) -> syntax.Operand:
        return syntax.operand(token)

    def start(self, statement: syntax.Statement, pass_flags: str | None, comment: str | None) -> syntax.Statement:
        if comment == "//" and isinstance(statement, syntax.Intrinsic):  # Mesa names a variable whose name is empty
            statement = statement._replace(comment=" ")
        comment, _, flags_in_comment = _hint(comment).partition(" (pass_flags: ")
        if comment and isinstance(statement, syntax.Alu):
            statement = statement._replace(flags=statement.flags | read_float_flags(comment))
        elif comment and isinstance(statement, syntax.Intrinsic):
            statement = statement._replace(comment=comment)
        elif comment and isinstance(statement, syntax.Variable | syntax.Struct | syntax.StructMember | syntax.Deref):
            statement = statement._replace(facts=read_facts(comment))
        flags = (pass_flags or flags_in_comment).removeprefix("(pass_flags: ").rstrip(")")
        return syntax.Flagged(statement, flags) if flags and isinstance(statement, syntax.Instruction) else statement

    def header(self, text: str) -> syntax.Header:
        return syntax.Header(read_field(f"{text} " if text.endswith(":") else str(text)))

    def variable(
        self,
        storage: tuple[tuple[str, ...], str, str | None],
        qualifiers: tuple[str, ...],
        declarator: tuple[str, str],
        location: str | None,
        compact: str | None,
        initializer: Constant | str | None,
    ) -> syntax.Variable:
        (flags, mode, interpolation), (type, name) = storage, declarator
        if not name and (type == "none" or not (interpolation or qualifiers)):
            raise Misspelt("expected a type and a name", type)
        placement = Location.read(location[1:-1]) if location else None
        initializer = str(initializer) if isinstance(initializer, str) else initializer
        interpolation = interpolation or Interpolation.NONE
        return syntax.Variable(
            flags, mode, interpolation, qualifiers, type, name, placement, bool(compact), initializer
        )

    def storage(self, *tokens: str | None) -> tuple[tuple[str, ...], str, str | None]:
        """The flags, the mode and the interpolation."""
        flags, interpolation = [str(word) for word in tokens[:-1]], tokens[-1]
        mode = flags.pop() if flags and not VariableFlag(flags[-1]).known else ""
        return tuple(flags), mode, interpolation and str(interpolation)

    def qualifiers(self, *words: str) -> tuple[str, ...]:
        return tuple(map(str, words))

    def declarator(self, type: str, name: str | None) -> tuple[str, str]:
        return str(type), " ".join((name or "").split())

    def untyped(self, name: str) -> tuple[str, str]:
        return "", str(name)

    def braced(self, *elements: Constant | str) -> Constant:
        return tuple(read_scalar(str(element)) if isinstance(element, str) else element for element in elements)

    def function(
        self, head: str, parameters: tuple[Parameter, ...] | int | None, attributes: tuple[str, ...]
    ) -> syntax.Function:
        name = "".join(head.split()[1:])
        if isinstance(parameters, int):
            return syntax.Function(name, (Parameter(),) * parameters, False, attributes)
        return syntax.Function(
            name.removesuffix("()") if parameters is None else name, parameters or (), True, attributes
        )

    def parameters(self, *items: str) -> tuple[Parameter, ...]:
        parts = [item.partition(" ") for item in items]
        return tuple(Parameter(*read_size(shape), name.strip()) for shape, _, name in parts)

    def parameter_count(self, text: str) -> int:
        return int(text.split()[0])

    def attributes(self, *words: str) -> tuple[str, ...]:
        return tuple(word[1:-1] for word in words)

    def preamble(self, name: str) -> syntax.Preamble:
        return syntax.Preamble(str(name))

    def struct(self, text: str) -> syntax.Struct:
        return syntax.Struct(text[len("struct") : -1].strip())

    def struct_member(self, text: str) -> syntax.StructMember:
        type, _, name = text[:-1].rpartition(" ")
        return syntax.StructMember(type, name)

    def impl(self, name: str | None) -> syntax.Impl:
        return syntax.Impl(str(name or ""))

    def block(self, divergence: str | None, label: str) -> syntax.Block:
        return syntax.Block(str(label), _divergent(divergence))

    def if_(self, condition: str, hint: str | None) -> syntax.If:
        return syntax.If((self.operand(condition),), _hint(hint))

    def loop(self, divergence: str | None, hint: str | None) -> syntax.Loop:
        return syntax.Loop(_divergent(divergence), _hint(hint))

    def else_(self) -> syntax.Brace:
        return syntax.Brace("else")

    def continue_construct(self) -> syntax.Brace:
        return syntax.Brace("continue")

    def close(self) -> syntax.Brace:
        return syntax.Brace("")

    def result(self, divergence: str | None, shape: str | None, value: str) -> syntax.Result:
        return syntax.Result(*(read_size(shape) if shape else (0, 0)), _divergent(divergence), value.partition(".")[2])

    def operands(self, *tokens: str) -> tuple[syntax.Operand, ...]:
        return tuple(map(self.operand, tokens))

    arguments = operands

    def alu(self, result: syntax.Result, opcode: str, operands: tuple[syntax.Operand, ...]) -> syntax.Alu:
        name, *suffixes = opcode.split(".")
        flags = [suffix if suffix in WRAP_FLAGS else f".{suffix}" for suffix in suffixes]
        if name.endswith("!"):  # as releases before 26 spell it
            flags.append("exact")
        return syntax.Alu(result, name.rstrip("!"), operands, frozenset(map(AluFlag, flags)) if flags else NO_FLAGS)

    def constant(self, result: syntax.Result, *literals: str) -> syntax.Const:
        if len(literals) > MAX_COMPONENTS or result.components not in (0, len(literals)):
            wanted = result.components or f"at most {MAX_COMPONENTS}"
            raise Misspelt(f"expected {wanted} components in this constant, found {len(literals)}", literals[0])
        return syntax.Const(result, *read_literals(list(map(str, literals)), result.bits))

    def undefined(self, result: syntax.Result) -> syntax.Undef:
        return syntax.Undef(result)

    def phi(self, result: syntax.Result, *sources: tuple[str | None, syntax.Operand]) -> syntax.Phi:
        return syntax.Phi(result, tuple(label for label, _ in sources), tuple(operand for _, operand in sources))

    def phi_source(self, label: str | None, operand: str) -> tuple[str | None, syntax.Operand]:
        return label and str(label), self.operand(operand)

    def deref(
        self, result: syntax.Result, step: syntax.Deref, pointee: str | None, layout: str | None, in_bounds: str | None
    ) -> syntax.Deref:
        if pointee:
            modes, _, type = pointee[1:-1].partition(" ")
            precision = re.match(r"(?:(highp|mediump|lowp) )?", type)
            assert precision
            step = step._replace(
                modes=tuple(map(Mode, modes.split("|"))), precision=precision[1] or "", type=type[precision.end() :]
            )
        stride, multiple, offset, *_ = (*map(int, re.findall(r"\d+", layout or "")), 0, 0, 0)
        return step._replace(result=result, cast=(stride, multiple, offset), in_bounds=bool(in_bounds))

    def deref_var(self, variable: str) -> syntax.Deref:
        return syntax.Deref(_NO_RESULT, "var", (), variable[1:].strip())

    def _indexed(self, kind: DerefKind, parent: Token, index: Token) -> syntax.Deref:
        if index.type == "OPERAND":
            return syntax.Deref(_NO_RESULT, kind, (self.operand(parent), self.operand(index)), None)
        if index == "*":
            return syntax.Deref(_NO_RESULT, "wildcard", (self.operand(parent),), None)
        return syntax.Deref(_NO_RESULT, kind, (self.operand(parent),), int(index))

    def deref_array(self, parent: Token, index: Token) -> syntax.Deref:
        return self._indexed("array", parent, index)

    def deref_ptr_as_array(self, parent: Token, index: Token) -> syntax.Deref:
        return self._indexed("ptr_as_array", parent, index)

    def deref_struct(self, parent: str, member: str) -> syntax.Deref:
        return syntax.Deref(_NO_RESULT, "struct", (self.operand(parent),), member[2:].strip())

    def deref_cast(self, type: str, address: str) -> syntax.Deref:
        return syntax.Deref(_NO_RESULT, "cast", (self.operand(address),), None, type=type[1:-2].strip())

    def intrinsic(self, name: str, *rest: tuple[syntax.Operand, ...] | str) -> syntax.Intrinsic:
        operands = rest[0] if rest and isinstance(rest[0], tuple) else ()
        return syntax.Intrinsic(None, name[1:], operands, tuple(str(i) for i in rest if isinstance(i, str)))

    def intrinsic_with_result(self, result: syntax.Result, intrinsic: syntax.Intrinsic) -> syntax.Intrinsic:
        return intrinsic._replace(result=result)

    def tex(
        self, result: syntax.Result, type: str, opcode: str, *items: tuple[str, syntax.Operand] | str
    ) -> syntax.Tex:
        sources = [item for item in items if isinstance(item, tuple)]
        settings = TexSettings.read(item.strip() for item in items if isinstance(item, str))
        kinds, operands = tuple(kind for kind, _ in sources), tuple(operand for _, operand in sources)
        return syntax.Tex(result, type[1:-1], str(opcode), kinds, operands, settings)

    def tex_source(self, operand: str, kind: str) -> tuple[str, syntax.Operand]:
        return kind[1:-1], self.operand(operand)

    def indirect(self, address: str) -> syntax.Operand:
        return self.operand(address)

    def call(self, head: str, address: syntax.Operand | None, arguments: tuple[syntax.Operand, ...]) -> syntax.Call:
        opcode, *callee = head.split()
        operands = arguments if address is None else (address, *arguments)
        return syntax.Call(opcode, "".join(callee), address is not None, operands)

    def jump(self, kind: str) -> syntax.Jump:
        return syntax.Jump(str(kind))

    def goto(self, target: str, condition: str | None, otherwise: str | None) -> syntax.Jump:
        if condition is None:
            return syntax.Jump("goto", (str(target),))
        return syntax.Jump("goto", (str(target), str(otherwise)), (self.operand(condition),))
