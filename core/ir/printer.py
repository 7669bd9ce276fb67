"""Printing a shader exactly as Mesa 26.2 does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from nirkit.core.ir.control import Block, Body, If, Loop, Node
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import ControlFlow
from nirkit.core.ir.instr import IDENTITY, Instr, Use
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, Jump, Phi
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.layout_printer import declare_structs, type_comment, variable_comment
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.types import Type
from nirkit.core.ir.value_types import ValueTypes, type_read
from nirkit.core.ir.variable import Constant, Variable
from nirkit.core.limits import current_limits
from nirkit.core.numbers import channel_letters, shape_text
from nirkit.core.ops.alu import BaseType
from nirkit.core.values.alu_flags import write_alu_flags
from nirkit.core.values.literals import Scalar, write_booleans, write_float, write_readings, write_scalar
from nirkit.core.values.words import TEMPORARY_MODES

if TYPE_CHECKING:
    from nirkit.core.ir.shader import Shader

T = TypeVar("T")
_INDENT = "    "
NOTE_MARK = "  //| "
_NOTE_COLUMN = 70


def print_shader(shader: Shader, *, keep_names: bool = False, notes: Mapping[Instr, str] | None = None) -> str:
    """Values and blocks are numbered afresh, unless `keep_names` asks for those of the text that was read.

    Each of the `notes` becomes a comment beside its instruction, which the reader passes over.
    """
    return "\n".join([*shader_lines(shader, keep_names=keep_names, notes=notes), ""])


def shader_lines(shader: Shader, *, keep_names: bool = False, notes: Mapping[Instr, str] | None = None) -> list[str]:
    lines = [f"shader: {shader.stage}", *shader.header]
    types = [variable.type for variable in shader.variables]
    after_header = len(lines)
    names = variable_names(shader.variables)
    lines += [declare_variable(variable, names) for variable in shader.variables if variable.declared]
    for function in shader.functions:
        lines.append(declare_function(function))
        if function.has_body:
            printer = FunctionPrinter(function, keep_names=keep_names, global_names=names)
            lines += ["", *printer.lines(notes), ""]
            types += [*(variable.type for variable in function.locals), *printer._cast_types]
    lines[after_header:after_header] = declare_structs(shader.structs, types)
    return lines


def variable_names(variables: Iterable[Variable], taken: Iterable[str] = ()) -> dict[Variable, str]:
    """A name of its own for each variable. One that is empty or taken gets `#N`."""
    names = {variable: variable.name for variable in variables}
    seen, numbers = {"", *taken}, count()
    reserved = seen | set(names.values())
    for variable, name in names.items():
        if name in seen:
            stem = name.rpartition("#")[0] if name.rpartition("#")[2].isdecimal() and "#" in name else name
            name = names[variable] = next(new for number in numbers if (new := f"{stem}#{number}") not in reserved)
        seen.add(name)
    return names


def declare_variable(variable: Variable, names: dict[Variable, str]) -> str:
    mode = "" if variable.mode in TEMPORARY_MODES else variable.mode
    words = [*variable.flags, mode, variable.interpolation, *variable.qualifiers, variable.type.name]
    text = f"decl_var {' '.join(words)} {names.get(variable, variable.name)}"
    if variable.location is not None:
        text += f" ({variable.location}){' compact' * variable.compact}"
    initializer = variable.initial
    if isinstance(initializer, Variable):
        text += f" = &{names.get(initializer, initializer.name)}"
    elif initializer is not None:
        text += f" = {_braced(initializer)}"
    return text + variable_comment(variable)


def _braced(constant: Constant | Scalar) -> str:
    return f"{{ {', '.join(map(_braced, constant))} }}" if isinstance(constant, tuple) else write_scalar(constant)


def declare_function(function: Function) -> str:
    parameters = ", ".join(f"{shape_text(p.bits, p.components)} {p.name}".rstrip() for p in function.parameters)
    return f"decl_function {function.name} ({parameters})" + "".join(f" ({word})" for word in function.attributes)


def kept_names(wanted: dict[T, str | None], prefix: str, highest: int = -1) -> dict[T, str]:
    """Each thing keeps its name if it is the first to have it. The others get new numbers, above `highest`."""
    numbers = [name.removeprefix(prefix) for name in wanted.values() if name]
    fresh = count(1 + max([highest, *(int(number) for number in numbers if number.isdecimal() and len(number) < 19)]))
    seen: set[str | None] = {None}
    names = {}
    for item, name in wanted.items():
        names[item] = name if name and name not in seen else f"{prefix}{next(fresh)}"
        seen.add(name)
    return names


class FunctionPrinter:
    """Prints one function, whole or an instruction at a time. `names` and `labels` are what it calls things."""

    def __init__(
        self, function: Function, *, keep_names: bool = False, global_names: dict[Variable, str] | None = None
    ) -> None:
        self.function = function
        self._flow = function.analysis(ControlFlow)
        self._types = ValueTypes(function)
        self._contents = {block: block.snapshot() for block in self._flow.blocks}
        values = [instr for instructions in self._contents.values() for instr in instructions if instr.components]
        if keep_names:
            self.names = kept_names({value: value.name for value in values}, "")
            self.labels = kept_names({block: block.label for block in self._flow.blocks}, "b")
        else:
            self.names = dict(zip(values, map(str, count())))
            self.labels = {block: f"b{number}" for block, number in self._flow.position.items()}
        self._digits = len(str(len(values)))
        shared = variable_names(function.shader.variables) if global_names is None else global_names
        self._variables = shared | variable_names(function.locals, shared.values()) if function.locals else shared
        self._cast_types: list[Type] = []  # of the casts printed so far
        self._notes: Mapping[Instr, str] = {}
        self._echoes: dict[tuple[Const, BaseType | None], str] = {}
        self._sizes: dict[tuple[int, int, int], str] = {}

    def lines(self, notes: Mapping[Instr, str] | None = None) -> list[str]:
        self._notes = notes or {}
        function = self.function
        lines = [f"impl {function.name} {{"]
        if function.preamble:
            lines.append(f"{_INDENT}preamble {function.preamble.name}")
        lines += [_INDENT + declare_variable(variable, self._variables) for variable in function.locals]
        current_limits()  # which makes room on the stack for the nesting
        self._body(function.body, _INDENT, lines)
        return [*lines, f"{_INDENT}block {self.labels[function.end]}:", "}"]

    def _body(self, body: Body, indent: str, lines: list[str]) -> None:
        for node in body:
            if isinstance(node, Block):
                lines += self._block(node, indent)
                continue
            assert isinstance(node, If | Loop)
            opening = f"if {self.source(node.condition)}" if isinstance(node, If) else f"{self._divergence(node)}loop"
            lines.append(f"{indent}{opening}{f'  // {node.hint}' if node.hint else ''} {{")
            for position, inner in enumerate(node.bodies):
                if position:
                    lines.append(f"{indent}}} {'else' if isinstance(node, If) else 'continue'} {{")
                self._body(inner, indent + _INDENT, lines)
            lines.append(f"{indent}}}")

    def _divergence(self, item: Node | Instr) -> str:
        # Older releases mark values only. Where blocks are marked too, the entry block is convergent.
        if isinstance(item, Node) and self.function.entry.divergent:
            return ""
        return ("div " if item.divergent else "con ") if self.function.shows_divergence else ""

    def _block(self, block: Block, indent: str) -> Iterator[str]:
        label, instructions = f"block {self.labels[block]}:", self._contents[block]
        preds = "".join([f" {self.labels[other]}" for other in self._flow.predecessors[block]])
        succs = "".join([f" {self.labels[other]}" for other in self._flow.successors[block]])
        divergence = self._divergence(block)
        if not instructions:
            yield f"{indent}{divergence}{label}  // preds:{preds}, succs:{succs}"
            return
        # Instructions without a result line up with the opcodes of those that have one.
        widest = 10 + len("div ") * self.function.shows_divergence + self._digits
        column = widest if any(instr.components for instr in instructions) else 0
        yield f"{indent}{divergence}{label:<{column}}// preds:{preds}"
        padded = indent + " " * column
        for instr in instructions:
            text = f"{indent if instr.components else padded}{self.instruction(instr)}"
            if debug := instr.debug:
                if debug.position:
                    yield f"{indent}// {debug.position}"
                text += f" (pass_flags: {debug.pass_flags})" if debug.pass_flags else ""
            if note := self._notes.get(instr):
                # A brace at the end would look like the start of a body.
                text = f"{text:<{_NOTE_COLUMN}}{NOTE_MARK}{' '.join(note.split()).rstrip('{ ')}"
            yield text
        yield f"{padded}// succs:{succs}"

    def instruction(self, instr: Instr) -> str:
        """One instruction, without indentation."""
        text = self._alu(instr) if type(instr) is Alu else self._operation(instr)
        if not instr.components:
            return text
        key = (instr.bits, instr.components, len(self.names[instr]))
        if key not in self._sizes:
            self._sizes[key] = f"{instr.shape:<5} {' ' * (self._digits - key[2])}"
        divergence = self._divergence(instr) if self.function.shows_divergence else ""
        return f"{divergence}{self._sizes[key]}{self._mention(instr)} = {text}"

    def _mention(self, value: Instr) -> str:
        # Invalid IR is printed too, when a pass is at fault.
        name = self.names.get(value) or value.name or "removed"
        return f"%{name}.{value.debug.variable}" if value.debug and value.debug.variable else f"%{name}"

    def source(self, use: Use) -> str:
        """One operand: a constant is repeated in the type that its user reads, and any swizzle follows."""
        value, swizzle = use.value, use.swizzle
        text = self._mention(value)
        if type(value) is Const:
            text += self._echo(value, type_read(use))
        if swizzle is None or swizzle == IDENTITY[value.components]:
            return text
        letters = channel_letters(max(value.components, max(swizzle, default=0) + 1))
        return f"{text}.{''.join([letters[channel] for channel in swizzle])}"

    def _echo(self, constant: Const, type: BaseType | None) -> str:
        if (constant, type) not in self._echoes:
            bits, values = constant.bits, constant.values
            if bits == 1 or type == "bool":
                text = write_booleans(values)
            elif bits > 8 and (type == "float" or (type is None and self._types.of(constant) == {"float"})):
                text = f"({', '.join([write_float(value, bits) for value in values])})"
            else:
                text = f"({', '.join(map(hex, values))})"
            self._echoes[constant, type] = f" {text}"
        return self._echoes[constant, type]

    def _sources(self, uses: Iterable[Use]) -> str:
        return ", ".join(map(self.source, uses))

    def _alu(self, alu: Alu) -> str:
        suffix, comment = write_alu_flags(alu.flags) if alu.flags else ("", "")
        return f"{alu.op.name}{suffix} {', '.join(map(self.source, alu.sources))}{comment and f' // {comment}'}"

    def _operation(self, instr: Instr) -> str:
        match instr:
            case Const():
                types = self._types.of(instr)
                floats, integers = "float" in types or not types, types != {"float"}
                return f"load_const {write_readings(instr.values, instr.bits, as_floats=floats, as_integers=integers)}"
            case IntrinsicCall():
                sources = f" ({self._sources(instr.sources)})" if instr.sources else ""
                indices = f" ({instr.typed_indices.text(instr.moved_components)})" if instr.typed_indices else ""
                return f"@{instr.op.name}{sources}{indices}{f'  // {instr.comment.strip()}' if instr.comment else ''}"
            case Deref():
                return self._deref(instr)
            case Phi():
                position = self._flow.position
                ordered = sorted(instr.sources, key=lambda source: position.get(source.block, -1))
                return "phi " + ", ".join(f"{self.labels.get(s.block, 'removed')}: {self.source(s)}" for s in ordered)
            case Tex():
                items = [f"{self.source(use)} ({kind})" for use, kind in zip(instr.sources, instr.kinds)] or [""]
                return f"({instr.result_type}){instr.op.name} {', '.join([*items, *instr.attributes])}"
            case Call():
                return self._call(instr)
            case Jump() if instr.targets:
                first, last = self.labels[instr.targets[0]], self.labels[instr.targets[-1]]
                return (
                    f"goto {first} if {self._sources(instr.sources)} else {last}" if instr.sources else f"goto {first}"
                )
        return instr.opcode

    def _call(self, call: Call) -> str:
        names = [parameter.name for parameter in call.callee.parameters] if call.callee else []
        names += [""] * (len(call.sources) - len(names))
        arguments = [
            f"{'' if name == 'return' else name} {self.source(use)}" for name, use in zip(names, call.arguments)
        ]
        address = f"(indirect {self.source(call.sources[-1])}) " if call.indirect else ""
        return (
            f"{call.opcode} {call.callee.name if call.callee else ''} {address}{', '.join(map(str.lstrip, arguments))}"
        )

    def _deref(self, deref: Deref) -> str:
        root, *steps = deref.path()
        origin = root
        while origin.parent:  # the precision is the variable's, even through casts
            origin = origin.parent
        precision = origin.variable and origin.variable.precision
        pointee = f"({'|'.join(deref.modes)} {f'{precision} ' if precision else ''}{deref.type})"
        if deref.kind == "var":
            return f"deref_var &{self._root(deref)} {pointee}"
        if deref.kind == "cast":
            stride, multiple, offset = deref.cast
            layout = f"(ptr_stride={stride}, align_mul={multiple}, align_offset={offset})"
            self._cast_types.append(deref.type)
            return f"deref_cast {self._root(deref)} {pointee}  {layout}{type_comment(deref.type)}"
        chain = self._root(root)
        for step in steps:
            if step is not steps[0] or root.kind != "cast":
                chain += self._step(step, ".")
            else:
                chain = f"({'' if step.kind == 'struct' else '*'}{chain}){self._step(step, '->')}"
        parent = self.source(deref.sources[0])
        link = f"{parent if deref.kind == 'struct' else f'(*{parent})'}{self._step(deref, '->')}"
        return f"{deref.opcode} &{link} {pointee}{'  (in bounds)' * deref.in_bounds}  // &{chain}"

    def _root(self, deref: Deref) -> str:
        if deref.variable:
            return self._variables.get(deref.variable, deref.variable.name)
        return f"({deref.type} *){self._sources(deref.sources[:1])}"

    def _step(self, deref: Deref, arrow: str) -> str:
        if deref.kind == "struct":
            return arrow + deref.member
        index = deref.constant_index
        return f"[{index if index is not None else self._sources(deref.sources[1:]) or '*'}]"
