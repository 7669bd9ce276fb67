"""Turning the statements of one shader into IR. Faults are collected, and reading goes on."""

from __future__ import annotations

import re
from collections.abc import Iterable

from nirkit.core.diagnostics import Diagnostic, Note, Span
from nirkit.core.ir.function import Function
from nirkit.core.ir.layout_printer import has_facts
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Member, struct_type
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.operations import Operations
from nirkit.core.registry import all_nearest, did_you_mean, nearest
from nirkit.core.text import syntax
from nirkit.core.text.body_assembler import BodyAssembler
from nirkit.core.text.calls import infer_parameters, link_calls
from nirkit.core.text.context import Context, GaveUp
from nirkit.core.text.layouts import describe_variable, member_with
from nirkit.core.values.facts import Facts
from nirkit.core.values.header import Field, specialization_fault
from nirkit.core.values.words import Mode, Stage


class Assembler:
    def __init__(self, context: Context, operations: Operations | None) -> None:
        self.context = context
        self.source = source = context.source
        self.shader = Shader(operations=operations)
        self.shader.source = source
        self._body: BodyAssembler | None = None
        self._implicit_body = False  # instructions came with no `impl` around them
        self._has_header = False
        self._struct: tuple[syntax.Struct, list[Member]] | None = None  # the one that is open
        self._unsized: list[Function] = []
        self._awaiting_body: dict[str, list[Function]] = {}
        self._pointers: list[tuple[Variable, dict[str, Variable]]] = []
        self._preambles: list[tuple[Function, str, int]] = []
        self._line = source.first_line

    def respell(self, diagnostic: Diagnostic) -> Diagnostic:
        """A diagnostic in the words of the syntax that was read."""
        return diagnostic

    def assemble(self, lines: Iterable[syntax.Line]) -> bool:
        """Take one parsed line for each line of the source. False if a limit cut that short."""
        try:
            for self._line, (statement, names) in enumerate(lines, self.source.first_line):  # noqa: B020
                body = self._body
                if body and (handler := body.handlers.get(type(statement))):
                    body.line = self._line
                    handler(statement, names)
                elif type(statement) is not syntax.Blank:
                    self._declaration(statement, names)
        except GaveUp:
            return False
        self._finish()
        return True

    def _fault(self, message: str, word: str = "") -> None:
        self.context.error(message, self.source.word(self._line, word))

    def _declaration(self, statement: syntax.Statement, names: list[str]) -> None:
        if self._body:
            self._body.line = self._line
        match statement:
            case syntax.Malformed(message, start, end, replacement):
                self.context.error(message, Span(self._line, start, end), meant=[replacement] if replacement else ())
                self._recover(self.source.line(self._line))
            case syntax.Header(field):
                self._header(field)
            case syntax.Variable():
                self._variable(statement)
            case syntax.Function(name, parameters, sized, attributes):
                self._leave_body()
                function = self.shader.add_function(name, parameters, attributes, has_body=False)
                function.line = self._line
                self._awaiting_body.setdefault(name, []).append(function)
                if not sized:
                    self._unsized.append(function)
            case syntax.Impl(name):
                self._leave_body()
                self._enter_body(name)
            case syntax.Brace():
                self._close_brace(statement)
            case syntax.Preamble(name) if self._body:
                self._preambles.append((self._body.function, name, self._line))
            case syntax.Struct():
                self._struct = (statement, [])
            case syntax.StructMember(type, name, facts) if self._struct is not None:
                self._struct[1].append(
                    member_with(name, self.context.type_named(type, self._line, facts), facts or Facts())
                )
            case syntax.Preamble() | syntax.StructMember():
                self._fault("expected an instruction or a declaration")
            case syntax.Position():
                pass
            case _:
                self._stray_instruction().handlers[statement.__class__](statement, names)

    def _stray_instruction(self) -> BodyAssembler:
        """Instructions with nothing around them are the body of `main`."""
        if self.shader.defined_functions():
            self._fault("this is outside any function; is there a '}' too many above?")
        body = self._enter_body(self.shader.functions[-1].name if self.shader.functions else "main")
        self._implicit_body = True
        if not self._has_header:
            body.may_start_midway = True
            body.function.locals = [variable for variable in self.shader.variables if variable.mode == "shader_temp"]
            self.shader.remove_variables(body.function.locals)
            for variable in body.function.locals:
                variable.mode = Mode.FUNCTION_TEMP
        return body

    def _recover(self, text: str) -> None:
        words = text.split()
        if not self._body and "=" in words and "%" in text and not self.shader.defined_functions():
            self._stray_instruction()
        if words[0].startswith("decl") or "%" not in text:
            self.context.unread_words.update(words, re.findall(r"\w+", text))
        if self._body and not words[0].startswith(("decl", "impl")):
            if brace := self._body.add_unreadable(text):
                self._close_brace(brace)
        elif text.rstrip().endswith("{") or words[0] == "impl":
            self._leave_body()
            self._enter_body(words[1] if len(words) > 1 else "main")

    def _header(self, field: Field) -> None:
        text = field.line
        if self._body or self.shader.variables or self.shader.functions:
            word = text.split()[0]
            meant = all_nearest(word, ["block"])  # a misspelt label has the form of a header field
            message = f"expected an instruction or a declaration, found '{word[:40]}'{did_you_mean(*meant)}"
            self.context.error(message, self.source.word(self._line, word if meant else ""), meant=meant)
            self._recover(text)
        elif not text.startswith("shader:") and (joined := re.search(r"\s(decl_(?:var|function)) ", text)):
            self._fault(f"expected a line break before '{joined[1]}'; has this text lost its line breaks?", joined[1])
            self.context.unread_words.update(text.split())
        elif text.startswith("shader:") and not self._has_header:
            self.shader.stage, self._has_header = Stage(text.removeprefix("shader:").partition("//")[0].strip()), True
            if ": " in self.shader.stage:
                self._fault("expected a line break after the stage; has this text lost its line breaks?", "shader")
            elif not self.shader.stage:
                self._fault("expected a stage, such as MESA_SHADER_COMPUTE", "shader")
        else:
            if not self._has_header and (stage := re.fullmatch(r"(?![a-z]+_stage:)\w+: (MESA_SHADER_\w+)", text)):
                self._fault(f"expected the line 'shader: {stage[1]}'")
            if fault := specialization_fault(field):
                self._fault(fault)
            else:
                self.shader._header.append(field)

    def _variable(self, statement: syntax.Variable) -> None:
        flags, mode, interpolation, qualifiers, type_name, name, location, compact, initializer, facts = statement
        body = self._body
        mode = mode or ("function_temp" if body else "shader_temp")
        type = self.context.type_named(type_name, self._line, facts)
        variable = Variable(name, type, mode, flags, interpolation, qualifiers, location, compact, initializer)
        variable.line = self._line
        if facts:
            describe_variable(variable, facts)
        scope = body.locals if body else self.context.variables
        if name in scope and not scope[name].declared:
            self._fault(f"the variable '{name}' is declared after its first use", name)
        elif name in scope:
            first = Note("it is first declared here", self.source.word(scope[name].line, name))
            self.context.error(
                f"the variable '{name}' is declared twice", self.source.word(self._line, name), notes=(first,)
            )
        scope[name] = variable
        (body.function if body else self.shader).add_variable(variable)
        if isinstance(initializer, str) and initializer.startswith("&"):
            self._pointers.append((variable, scope))

    def _enter_body(self, name: str) -> BodyAssembler:
        if waiting := self._awaiting_body.get(name):
            function = waiting.pop()
        else:
            function = self.shader.add_function(name, attributes=("entrypoint",) if name == "main" else ())
            function.line = self._line
            self._unsized.append(function)
        function.has_body = True
        function.body_lines = (self._line, self._line)
        self._body = self._new_body(function)
        self._body.line = self._line
        return self._body

    def _new_body(self, function: Function) -> BodyAssembler:
        return BodyAssembler(self.context, function)

    def _close_brace(self, statement: syntax.Brace) -> None:
        if self._struct is not None:
            self._close_struct(*self._struct)
        elif self._body and self._body.depth:
            self._body.close_construct(statement.opens)
        elif self._body and statement.opens:
            self._fault(f"this '{statement.opens}' belongs to no {'if' if statement.opens == 'else' else 'loop'}")
            self.context.unsure_of_flow.add(self._body.function)
            self._body.add_unreadable("if {")
        elif self._body and not self._implicit_body:
            self._end_body()
        elif not (self._body and self.context.diagnostics):
            self._fault("this '}' closes nothing")

    def _close_struct(self, head: syntax.Struct, members: list[Member]) -> None:
        self._struct = None
        struct = struct_type(head.name, members, is_block=bool(head.facts and "block" in head.facts.words))
        self.context.structs[head.name] = struct
        if not has_facts(struct):  # Mesa's own declarations are printed again even if nothing uses them
            self.shader.declared_structs[head.name] = struct

    def _leave_body(self) -> None:
        """The function has ended without its brace."""
        if body := self._body:
            if body.depth or not self._implicit_body:
                owner = body.body.owner
                what = f"the {type(owner).__name__.lower()}" if owner else f"the function {body.function.name}"
                line = owner.line if owner else body.function.body_lines[0]
                self.context.error(
                    f"{what} is cut off: its closing '}}' is missing", self.source.whole(line), code="cut-off"
                )
                self.context.unsure_of_flow.add(body.function)
            self._end_body()

    def _end_body(self) -> None:
        assert self._body
        function = self._body.function
        function.body_lines = (function.body_lines[0], self._line)
        self._body.finish()
        self._body, self._implicit_body = None, False

    def _finish(self) -> None:
        self._leave_body()
        self._check_not_cut_off()
        for variable, scope in self._pointers:
            name = str(variable.initial)[1:]
            variable.initial = scope.get(name) or self.context.variables.get(name)
            if variable.initial is None:
                self.context.error(f"the variable '{name}' is not declared", self.source.word(variable.line, name))
        names = {function.name: function for function in self.shader.functions}
        for function, name, line in self._preambles:
            function.preamble = names.get(name)
            if function.preamble is None:
                self.context.unknown_function(name, line, names)
        for call, name in self.context.calls:
            if name not in names and (name or call.opcode == "call"):
                self.context.unknown_function(name, call.line, names)
        for call in link_calls(self.context.calls, self.shader.functions, self._unsized):
            name = call.callee.name if call.callee else ""
            message = f"several functions called '{name}' fit this call; taking the one of line "
            self.context.warn(message + str(call.callee and call.callee.line), call.line, name, code="namesakes")
        infer_parameters(self._unsized, [call for call, _ in self.context.calls])

    def _check_not_cut_off(self) -> None:
        functions = self.shader.functions
        defined = self.shader.defined_functions()
        if self.context.diagnostics:
            return
        if defined:
            for bodiless in [f for f in functions if "entrypoint" in f.attributes and not f.has_body]:
                meant = nearest(bodiless.name, [f.name for f in defined])
                message = f"the entry point '{bodiless.name}' has no body{did_you_mean(meant)}"
                self.context.warn(message, bodiless.line, bodiless.name, meant)
        elif entry := next((f for f in functions if f.name == "main" or "entrypoint" in f.attributes), None):
            message = f"the shader is cut off: 'impl {entry.name} {{' and its body are missing"
            self.context.error(message, self.source.word(entry.line, entry.name))
        elif self._has_header:
            self.context.warn("this shader has no function with a body; is it cut off?", self.source.first_line, "")
        elif self.shader.variables or functions:
            self.context.warn("these are only declarations: no function has a body", self.source.first_line, "")
