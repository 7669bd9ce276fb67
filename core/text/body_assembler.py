"""Turning the statements of one function's body into IR."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any, cast, get_args

from nirkit.core.diagnostics import Note
from nirkit.core.ir.control import Block, Body, If, Loop
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import IDENTITY, DebugInfo, Instr, Swizzle, Use
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, DerefKind, Jump, JumpKind, Phi, Undef, Unreadable
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.sizes import alu_result_size, intrinsic_result_size
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ir.variable import Variable
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.numbers import channels_of
from nirkit.core.ops.alu import unknown_alu_op
from nirkit.core.ops.index_values import Indices, read_indices
from nirkit.core.ops.intrinsic import unknown_intrinsic
from nirkit.core.registry import all_nearest, did_you_mean
from nirkit.core.text import syntax
from nirkit.core.text.context import Context
from nirkit.core.values.literals import Misspelt
from nirkit.core.values.words import ScalarType

# Looking for the nearest name takes time in step with their number, so only the first few faults get a suggestion.
_SUGGESTIONS = 10
_KEYWORDS = frozenset(
    {"load_const", "undefined", "phi", "call", *get_args(JumpKind), *(f"deref_{kind}" for kind in get_args(DerefKind))}
)
_NO_DEBUG_INFO = DebugInfo()
# An unreadable line whose result is still plain to see, or that has none.
_HAS_NO_LOST_NAME = r"[^%]*%\w+(\.\S+)?\s*=|(if|call|goto|intrinsic)\b"


class BodyAssembler:
    """Adds statements to a function, in order. Names that are used before they are defined wait for `finish`."""

    def __init__(self, context: Context, function: Function) -> None:
        self.context = context
        self.function = function
        self.operations = function.shader.operations
        self.body = function.body  # the one being added to
        self.depth = 0
        self.max_depth = current_limits().nesting
        self.values: dict[str, Instr] = {}
        self.locals: dict[str, Variable] = {}
        self.labels: dict[str, Block] = {}
        self.line = 0
        self.may_start_midway = False  # no header and no `impl` stand before it
        self._early: dict[str, Unreadable] = {}  # stand-ins for values not yet defined
        self._early_swizzles: list[tuple[Use, str]] = []
        self._phis: list[tuple[Phi, syntax.Phi, list[str]]] = []
        self._untyped_derefs: list[tuple[Instr, int]] = []  # their parents and lines
        self._gotos: list[tuple[Jump, tuple[str, ...]]] = []
        self._lost_names: list[int] = []  # unreadable lines, each of which may have defined some value
        self._spare_label: tuple[syntax.Block, int] | None = None  # of the end block, unless more follows
        self._debug = _NO_DEBUG_INFO  # for the next instruction
        self.handlers: dict[type, Callable[[Any, list[str]], object]] = {
            syntax.Alu: self._alu,
            syntax.Const: self._const,
            syntax.Undef: self._undefined,
            syntax.Phi: self._phi,
            syntax.Deref: self._deref,
            syntax.Intrinsic: self._intrinsic,
            syntax.Tex: self._tex,
            syntax.Call: self._call,
            syntax.Jump: self._jump,
            syntax.Flagged: self._flagged,
            syntax.Position: self._position,
            syntax.Block: self._block,
            syntax.If: self._if,
            syntax.Loop: self._loop,
        }

    def error(self, message: str, word: str = "", meant: Sequence[str] = ()) -> None:
        self.context.error(message, self.context.source.word(self.line, word), meant=meant)

    # Values

    def _add(self, instr: Instr, result: syntax.Result | None = None, name: str = "") -> None:
        if self._spare_label:
            self._start_adjacent_block()
        instr.line = self.line
        self.body.last.insert(instr)
        if result:
            if result.divergent is not None:
                instr.divergent = result.divergent
                self.function.shows_divergence = True
            if result.variable:
                self._debug = self._debug._replace(variable=result.variable)
            if name in self.values:
                self._redefined(name)
            instr.name = name
            self.values[name] = instr
        if self._debug is not _NO_DEBUG_INFO:
            instr.debug, self._debug = self._debug, _NO_DEBUG_INFO

    def _redefined(self, name: str) -> None:
        source = self.context.source
        first = Note("it is first defined here", source.value(self.values[name].line, name))
        self.context.error(f"%{name} is defined twice", source.value(self.line, name), notes=(first,))

    def _value(self, name: str) -> Instr:
        value = self.values.get(name) or self._early.get(name)
        if value is None:
            value = self._early[name] = Unreadable()
            value.name = name
        return value

    def _whole_values(self, operands: tuple[syntax.Operand, ...], names: list[str]) -> list[Instr]:
        """The operands of an instruction that cannot swizzle."""
        values = []
        for name, operand in zip(names, operands):
            value = self.values.get(name) or self._value(name)
            values.append(value)
            if operand.suffix and not isinstance(value, Unreadable) and _after_variable(value, operand.suffix):
                message = f"only ALU instructions can swizzle; take %{value.name}{operand.suffix} with a mov first"
                self.context.error(message, self.context.source.value(self.line, value.name))
        return values

    def _swizzle(self, value: Instr, suffix: str, line: int) -> Swizzle:
        letters = _after_variable(value, suffix)[1:]
        channels = channels_of(letters)
        if (channels is None or len(channels) > 16) and not isinstance(value, Unreadable):
            message = f"expected a swizzle such as .xy after %{value.name}, found '.{letters[:40]}'"
            self.context.error(message, self.context.source.value(line, value.name))
        return channels or IDENTITY[value.components]

    def add_unreadable(self, text: str) -> syntax.Brace | None:
        """Make what can be made of a line with a fault, so that the lines after it are still understood.

        If it looks like a closing brace, that is returned, for the caller to act on.
        """
        code = text.split("//")[0].strip() if not text.rstrip().endswith("{") else text.strip()
        if re.match(r"(con |div )?\W*\d[^%]*$|[^%@]*(%|=)", code) and not re.match(_HAS_NO_LOST_NAME, code):
            self._lost_names.append(self.line)
        if defined := re.match(r"[^%=@]*%(\w+)[^\s=]*\s*(=|\w)", code) if not code.endswith("{") else None:
            if defined[1] not in self.values and not code.startswith(("if ", "call ")):
                self._add(Unreadable(), syntax.Result(0, 0, None, ""), defined[1])
        elif label := re.match(r"(?:con |div )?block (\w+)", code):
            self._block(syntax.Block(label[1], None), [])
        elif re.match(r"\S?}", code):
            opens = "continue" if isinstance(self.body.owner, Loop) else "else"
            return syntax.Brace(opens if code.endswith("{") or "else" in code else "")
        elif re.match(r"(con |div )?loop\b", code):
            self._open(Loop(self.function))
        elif code.endswith("{") or re.match(r"if\b", code):
            self._open(If(self.function, Unreadable()))
            if "%" not in code:  # it may have been a loop
                self.context.unsure_of_flow.add(self.function)
        else:
            # It may have been a jump, so the edges cannot be trusted.
            self.context.unsure_of_flow.add(self.function)
        return None

    # Instructions

    def _alu(self, statement: syntax.Alu, names: list[str]) -> None:
        result, opcode, operands, flags = statement
        op = self.operations.alu.get(opcode) or unknown_alu_op(opcode)
        instr = Alu(op, result.bits, result.components, (), flags)
        if not op.known:
            self._set_apart(instr)
        values = self.values
        for position, operand in enumerate(operands, 1):
            value = values.get(names[position])
            if value is None:
                use = Use(instr, self._value(names[position]), operand.swizzle or (0,))
                self._early_swizzles.append((use, operand.suffix))
            elif not operand.suffix:
                use = Use(instr, value, IDENTITY[value.components])
            elif operand.swizzle and not value.debug:
                use = Use(instr, value, operand.swizzle)
            else:
                use = Use(instr, value, self._swizzle(value, operand.suffix, self.line))
            instr.sources.append(use)
        if not result.bits:
            sizes = [(use.value.bits, len(use.channels)) for use in instr.sources]
            bits, components = alu_result_size(op, sizes) if op.known or not sizes else sizes[0]
            instr.bits, instr.components = bits, min(components, 16)
            self._note_guess(instr)
        self._add(instr, result, names[0])

    def _set_apart(self, unknown: Instr) -> None:
        """Passes find instructions by opcode, so an unknown `@mov` must not have that of the real `mov`."""
        name, known = unknown.opcode, self.operations
        if name in _KEYWORDS or any(name in registry for registry in (known.alu, known.intrinsics, known.textures)):
            unknown.opcode = f"unknown {name}"

    def _note_guess(self, instr: Instr) -> None:
        """A size inferred from a faulty line is no ground for more faults."""
        guessed = self.context.guessed
        if any(use.value in guessed or (isinstance(use.value, Unreadable) and use.value.line) for use in instr.sources):
            guessed.add(instr)

    def _const(self, statement: syntax.Const, names: list[str]) -> None:
        self._add(Const(statement.bits, statement.values), statement.result, names[0])

    def _undefined(self, statement: syntax.Undef, names: list[str]) -> None:
        result = statement.result
        self._add(Undef(result.bits or 32, result.components or 1), result, names[0])

    def _phi(self, statement: syntax.Phi, names: list[str]) -> None:
        result = statement.result
        sources = names[1 : 1 + len(statement.operands)]
        model = result if result.bits else next((self.values[n] for n in sources if n in self.values), Unreadable())
        phi = Phi(model.bits, model.components)
        self._add(phi, result, names[0])
        self._phis.append((phi, statement, sources))

    def _deref(self, statement: syntax.Deref, names: list[str]) -> None:
        result, kind, step = statement.result, statement.kind, statement.step
        sources = self._whole_values(statement.operands, names[1:]) if statement.operands else []
        variable = self._variable(statement) if kind == "var" else None
        parent = sources[0] if sources and isinstance(sources[0], Deref) else None
        modes = statement.modes or ((variable.mode,) if variable else parent.modes if parent else ())
        type = self._pointee(statement, variable, parent)
        if type is None or not modes or (kind == "var" and variable is None):
            if sources:
                self._untyped_derefs.append((sources[0], self.line))
            self._add(Unreadable(result.bits or 32, result.components or 1), result, names[0])
            return
        size = result if result.bits else sources[0] if sources else Unreadable()
        deref = Deref(kind, size.bits, size.components, modes, type, sources)
        deref.variable, deref.cast, deref.in_bounds = variable, statement.cast, statement.in_bounds
        if isinstance(step, int):
            deref.literal = step
        elif kind == "struct":
            deref.member = step or ""
        self._add(deref, result, names[0])

    def _pointee(self, statement: syntax.Deref, variable: Variable | None, parent: Deref | None) -> Type | None:
        if statement.type is None:
            return self._implied_type(statement, variable, parent)
        if self.context.has_layouts and statement.kind != "cast":
            implied = self._implied_type(statement, variable, parent)
            if implied and implied.name == statement.type:
                return implied
        return self.context.type_named(statement.type, self.line, statement.facts)

    def _implied_type(self, statement: syntax.Deref, variable: Variable | None, parent: Deref | None) -> Type | None:
        if variable or not parent:
            return variable.type if variable else None
        if statement.kind == "struct":
            member = parent.type.member(str(statement.step))
            return member.type if member else None
        return parent.type if statement.kind == "ptr_as_array" else parent.type.element

    def _variable(self, statement: syntax.Deref) -> Variable | None:
        name, shared = str(statement.step), self.context.variables
        if variable := self.locals.get(name) or shared.get(name):
            return variable
        fitting = [key for key, known in (shared | self.locals).items() if statement.modes in ((), (known.mode,))]
        near = all_nearest(name, fitting) if len(self.context.diagnostics) < _SUGGESTIONS else []
        if statement.modes in (("shader_in",), ("shader_out",)):
            qualifiers = ("none", statement.precision) if statement.precision else ("none",)
            type = type_named(statement.type or "")
            shared[name] = Variable(name, type, statement.modes[0], qualifiers=qualifiers, declared=False)
            # Valid dumps do this too, so only a likely typo gets a warning.
            suggestion = next(iter(near), "")
            meant = shared.get(suggestion)
            is_alike = meant and meant.declared and not _are_siblings(name, meant)
            if suggestion and meant and is_alike and (not statement.type or meant.type.matches(type)):
                message = f"'{name}' has no decl_var, which Mesa leaves out where two share a slot"
                self.context.warn(message + did_you_mean(suggestion), self.line, name, suggestion)
            return self.function.shader.add_variable(shared[name])
        if not self.context.may_be_unread(name):
            self.error(f"the variable '{name}' is not declared{did_you_mean(*near)}", name, near)
        return None

    def _intrinsic(self, statement: syntax.Intrinsic, names: list[str]) -> None:
        op = self.operations.intrinsics.get(statement.name) or unknown_intrinsic(statement.name)
        try:
            indices = read_indices(op, statement.indices)
        except Misspelt as fault:
            self.error(str(fault), fault.text)
            indices = Indices(op, {})
        self.add_intrinsic(statement, indices, names)

    def add_intrinsic(self, statement: syntax.Intrinsic, indices: Mapping[str, Any], names: list[str]) -> None:
        result = statement.result
        op = self.operations.intrinsics.get(statement.name) or unknown_intrinsic(statement.name)
        sources = self._whole_values(statement.operands, names[1:] if result else names)
        bits, components = (result.bits, result.components) if result else (0, 0)
        if result and not bits:
            bits, components = intrinsic_result_size(op, sources, indices, self.function)
            bits, components = (bits, components) if bits and 0 < components <= 16 else (32, 1)
        instr = IntrinsicCall(op, bits, components, sources, indices)
        instr.comment = statement.comment
        if not op.known:
            self._set_apart(instr)
        if result and not result.bits:
            self._note_guess(instr)
        self._add(instr, result, names[0] if result else "")

    def _tex(self, statement: syntax.Tex, names: list[str]) -> None:
        result, type = statement.result, statement.result_type
        sources = list(zip(statement.kinds, self._whole_values(statement.operands, names[1:])))
        bits = result.bits or ScalarType(type).bits or 32
        op = self.operations.textures.get(statement.opcode) or statement.opcode
        tex = Tex(op, bits, result.components or 4, type, sources, statement.settings)
        if not tex.op.known:
            self._set_apart(tex)
        self._add(tex, result, names[0])

    def _call(self, statement: syntax.Call, names: list[str]) -> None:
        values = self._whole_values(statement.operands, names)
        call = Call(None, values[statement.indirect :], values[0] if statement.indirect else None, statement.opcode)
        self._add(call)
        self.context.calls.append((call, statement.callee))

    def _jump(self, statement: syntax.Jump, names: list[str]) -> None:
        jump = Jump(cast(JumpKind, statement.kind), (), *self._whole_values(statement.operands, names))
        self._add(jump)
        if statement.labels:
            self.function.structured = False
            self._gotos.append((jump, statement.labels))

    def _flagged(self, statement: syntax.Flagged, names: list[str]) -> None:
        self._debug = self._debug._replace(pass_flags=statement.pass_flags)
        self.handlers[type(statement.instruction)](statement.instruction, names)

    def _position(self, statement: syntax.Position, names: list[str]) -> None:
        self._debug = self._debug._replace(position=statement.text)

    # Control flow

    def _block(self, statement: syntax.Block, names: list[str]) -> None:
        if self._spare_label:
            self._start_adjacent_block()
        block = self.body.last
        if block.label is None and block.is_empty:
            self._label(block, statement, self.line)
        else:
            self._spare_label = (statement, self.line)

    def _label(self, block: Block, statement: syntax.Block, line: int) -> None:
        if statement.label in self.labels:
            span = self.context.source.word(line, statement.label)
            self.context.error(f"the label {statement.label} is used twice", span)
            self.context.unsure_of_flow.add(self.function)
        self.labels[statement.label] = block
        block.label, block.line = statement.label, line
        if statement.divergent is not None:
            block.divergent = statement.divergent
            self.function.shows_divergence = True

    def _start_adjacent_block(self) -> None:
        assert self._spare_label
        (statement, line), self._spare_label = self._spare_label, None
        if self.depth == 0 and self.body.last.jump:
            self.function.structured = False
            self._label(self.body.append(None), statement, line)
            return
        if self.function not in self.context.unsure_of_flow:
            message = f"block {statement.label} follows another block; only an if, a loop or a goto can part two blocks"
            self.context.error(message, self.context.source.word(line, statement.label))
        self.context.unsure_of_flow.add(self.function)
        self.labels[statement.label] = self.body.last

    def _if(self, statement: syntax.If, names: list[str]) -> None:
        self._open(If(self.function, self._whole_values(statement.operands, names)[0], statement.hint))

    def _loop(self, statement: syntax.Loop, names: list[str]) -> None:
        loop = Loop(self.function, statement.hint)
        loop.divergent = statement.divergent is not False
        self._open(loop)

    def _open(self, node: If | Loop) -> None:
        if self._spare_label:
            self._start_adjacent_block()
        node.line = self.line
        self.body.append(node)
        self.body = node.bodies[0]
        self.depth += 1
        if self.depth > self.max_depth:
            self.context.give_up(over_limit("control flow is nested more than {} deep", "nesting"), self.line)

    def close_construct(self, opens: str) -> None:
        """Take `}`, `} else {` or `} continue {` inside an `if` or a loop."""
        if self._spare_label:
            self._start_adjacent_block()
        node = self.body.owner
        assert node is not None
        if not opens:
            self.body = node.parent
            self.depth -= 1
        elif opens == "else" and isinstance(node, If) and self.body is node.then_body:
            self.body = node.else_body
        elif opens == "continue" and isinstance(node, Loop) and self.body is node.body:
            self.body = node.continue_body = Body(self.function, node)
        else:
            kind = "if" if isinstance(node, If) else "loop"
            message = f"expected '}}' to close the {kind} of line {node.line}, found '{opens}'"
            self.context.error(message, self.context.source.word(self.line, opens), code="brace")
            self.context.unsure_of_flow.add(self.function)

    # Names that were used early

    def finish(self) -> None:
        if self._spare_label:
            self._label(self.function.end, *self._spare_label)
        if not self.labels and (self._phis or self._gotos):  # blocks go by the numbers that they would be printed with
            self.labels = {f"b{number}": block for number, block in enumerate(self.function.blocks())}
        for jump, labels in self._gotos:
            targets = [self._labelled(label, jump.line) for label in labels]
            jump.targets = tuple(target or self.function.end for target in targets)
        for phi, statement, names in self._phis:
            self._fill_phi(phi, statement, names)
        for parent, self.line in self._untyped_derefs:  # noqa: B020
            if not isinstance(self.values.get(parent.name or "", parent), Unreadable):  # else that is the fault
                self.error("expected the mode and type after this deref, as in (function_temp vec4)")
            elif not parent.line and not self.context.may_be_unread(f"%{parent.name}"):
                span = self.context.source.value(self.line, parent.name)
                self.context.error(f"%{parent.name} is not defined before this deref", span)
        for name, stand_in in self._early.items():
            if name in self.values:
                for use in list(stand_in.uses):
                    use.set(self.values[name])
            elif stand_in.uses and not self.context.may_be_unread(f"%{name}"):
                self._undefined_value(name, stand_in)
        for use, suffix in self._early_swizzles:
            if not isinstance(use.value, Unreadable):
                use.swizzle = self._swizzle(use.value, suffix, use.user.line)

    def _labelled(self, label: str, line: int) -> Block | None:
        if label not in self.labels and self.function not in self.context.unsure_of_flow:
            self.context.error(f"there is no block {label}", self.context.source.word(line, label))
        return self.labels.get(label)

    def _fill_phi(self, phi: Phi, statement: syntax.Phi, names: list[str]) -> None:
        self.line = phi.line
        in_order = phi.block.predecessors() if None in statement.labels else []
        is_in_doubt = self.function in self.context.unsure_of_flow and self.context.diagnostics
        if in_order and len(in_order) != len(names) and not is_in_doubt:
            self.error(f"expected {len(in_order)} sources, one for each predecessor, found {len(names)}", "phi")
        values = self._whole_values(statement.operands, names)
        for position, (label, value) in enumerate(zip(statement.labels, values)):
            block = self._labelled(label, phi.line) if label else next(iter(in_order[position:]), None)
            if block and phi in block.outgoing:
                self.error(f"this phi has two sources for block {label}", label or "")
            elif block:
                phi.set_source(block, value)

    def _undefined_value(self, name: str, stand_in: Unreadable) -> None:
        if self._lost_names and self._lost_names[0] < next(iter(stand_in.uses)).user.line:
            self._lost_names.pop(0)
            return
        # Numbers are all near one another, so only a name gets a suggestion.
        wanted = not name.isdecimal() and len(self.context.diagnostics) < _SUGGESTIONS
        meant = all_nearest(f"%{name}", [f"%{known}" for known in self.values]) if wanted else []
        first, *others = [span for use in islice(stand_in.uses, 6) if (span := self.function.shader.span(use))]
        notes = tuple(Note("it is also used here", span) for span in others)
        message = f"%{name} is not defined{did_you_mean(*meant)}"
        code = "cut-off" if name.isdecimal() and self._starts_midway() else ""
        if code:
            message += "; the start of the function, where it would be, is cut off"
        self.context.error(message, first, code=code, notes=notes, meant=meant)

    def _starts_midway(self) -> bool:
        """Whether this is only part of a dump: nothing opens it, and its first block is not the first."""
        first = next(iter(self.labels), None) or next(iter(self.values), "")
        return self.may_start_midway and bool(re.fullmatch(r"(b|block_)?[1-9]\d*", first))


def _are_siblings(name: str, variable: Variable) -> bool:
    """Whether two names differ as `color0` and `color1` do, which is no typo. So does one that Mesa made up."""
    return name[:1] == "#" or re.sub(r"[\d#@]", "", name) == re.sub(r"[\d#@]", "", variable.name)


def _after_variable(value: Instr, suffix: str) -> str:
    """What follows the source-level name in `.total.xy`."""
    own = f".{value.debug.variable}" if value.debug and value.debug.variable else ""
    return suffix[len(own) :] if suffix == own or suffix.startswith(f"{own}.") else suffix
