"""Turning the statements of one classic shader into IR."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from nirkit import Diagnostic, Function, Operations, Parameter, SourceText
from nirkit.core.text import syntax
from nirkit.core.text.assembler import Assembler
from nirkit.plugins.classic import syntax as classic
from nirkit.plugins.classic.body_assembler import ClassicBodyAssembler
from nirkit.plugins.classic.context import ClassicContext
from nirkit.plugins.classic.parser import outermost_first, parse_line
from nirkit.plugins.classic.registers import declare_global


class ClassicAssembler(Assembler):
    context: ClassicContext
    _body: ClassicBodyAssembler | None

    def __init__(self, source: SourceText, operations: Operations | None) -> None:
        super().__init__(ClassicContext(source), operations)
        self._latest: dict[str, classic.Signature] = {}
        self._reverses_arrays = not any("INTERP_MODE_" in line for line in source.lines)

    def assemble(self, lines: Iterable[syntax.Line] | None = None) -> bool:
        """The lines are parsed here: today's parser cannot have made sense of them."""
        parsed = list(map(parse_line, self.source.lines))
        statements: Iterable[object] = (statement for statement, _ in parsed)
        for statement in statements:  # a call needs its callee's signature, which may come later
            if isinstance(statement, classic.Signature):
                self.context.signatures.setdefault(statement.name, []).append(self._ordered(statement))
        return super().assemble(parsed)

    def _new_body(self, function: Function) -> ClassicBodyAssembler:
        return ClassicBodyAssembler(self.context, function)

    def _ordered(self, signature: classic.Signature) -> classic.Signature:
        if not self._reverses_arrays:
            return signature
        return signature._replace(parameters=tuple((way, outermost_first(type)) for way, type in signature.parameters))

    def _declaration(self, statement: object, names: list[str]) -> None:
        if isinstance(statement, classic.Signature):
            self._latest[statement.name] = self._ordered(statement)
            parameters = tuple(Parameter(name=way if way == "return" else "") for way, _ in statement.parameters)
            super()._declaration(syntax.Function(statement.name, parameters, True, ()), names)
        elif isinstance(statement, classic.Impl):
            super()._declaration(syntax.Impl(statement.name), names)
            self._declare_formals(statement)
        elif isinstance(statement, classic.Register) and statement.name.startswith("g"):
            variable = self.shader.add_variable(declare_global(statement))
            variable.line = self._line
            self.context.registers[statement.name] = (statement, variable)
        else:
            super()._declaration(statement, names)  # type: ignore[arg-type]

    def _declare_formals(self, statement: classic.Impl) -> None:
        assert self._body
        signature = self._latest.get(statement.name)
        types = [type for _, type in signature.parameters] if signature else [type for type, _ in statement.formals]
        if len(types) != len(statement.formals) or not all(types):
            self._fault(f"expected a decl_function above that gives {statement.name} these parameters", statement.name)
            self.context.unread_words.update(name for _, name in statement.formals)
            return
        for position, (type, (_, name)) in enumerate(zip(types, statement.formals)):
            self._body.parameters[name] = (position, self.context.type_named(type, self._line))

    def _recover(self, text: str) -> None:
        super()._recover(re.sub(r"\bssa_(?=\d)", "%", text))

    def _finish(self) -> None:
        self.context.member_types.settle()
        super()._finish()

    def respell(self, diagnostic: Diagnostic) -> Diagnostic:
        """A message that calls values what the text does."""
        if "%" in diagnostic.text:
            return diagnostic
        message = re.sub(r"%(?=g?r\d)", "", re.sub(r"%(?=\d)", "ssa_", diagnostic.message))
        return replace(diagnostic, message=message)
