"""Printing a shader exactly as Mesa 26.2 does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from nirkit.core.ir.control import Block, Body, If, Loop, Node
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import ControlFlow
from nirkit.core.ir.instr import IDENTITY, Instr, Swizzle, Use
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
from nirkit.core.values.words import TEMPORARY_MODES, Access, words_of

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
    lines = [f"shader: {shader.stage}", *header_lines(shader)]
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
    lines[after_header:after_header] = declare_structs(shader.declared_structs.values(), types)
    return lines


def header_lines(shader: Shader) -> list[str]:
    """The lines after `shader:`. Releases spell a field in many ways, and one that was read is spelt as it came."""
    return [field.line for field in shader._header]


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


def qualifier_words(variable: Variable) -> tuple[str, ...]:
    access: Iterable[str] = words_of(Access, variable.access).order if variable.access else ["none"]
    return tuple([str(word) for word in (*access, variable.image_format, variable.precision) if word])


def spelt_initializer(initial: Any) -> Any:
    """An initializer with each of its numbers as text."""
    if not isinstance(initial, tuple):
        return initial
    return tuple([spelt_initializer(part) if isinstance(part, tuple) else write_scalar(part) for part in initial])


def declare_variable(variable: Variable, names: dict[Variable, str]) -> str:
    mode = "" if variable.mode in TEMPORARY_MODES else variable.mode
    words = [*variable.flags, mode, variable.interpolation, *qualifier_words(variable), variable.type.name]
    text = f"decl_var {' '.join(words)} {names.get(variable, variable.name)}"
    if variable.placement:
        text += f" ({variable.placement})"
        if variable.compact:
            text += " compact"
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
        self._chains: dict[Deref, tuple[str, str]] = {}  # the whole path of each deref so far, and its precision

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
            text = (indent if instr.components else padded) + self.instruction(instr)
            if debug := instr.debug:
                if debug.position:
                    yield f"{indent}// {debug.position}"
                if debug.pass_flags:
                    text += f" (pass_flags: {debug.pass_flags})"
            if self._notes and (note := self._notes.get(instr)):
                # A brace at the end would look like the start of a body.
                text = f"{text:<{_NOTE_COLUMN}}{NOTE_MARK}{' '.join(note.split()).rstrip('{ ')}"
            yield text
        yield f"{padded}// succs:{succs}"

    def instruction(self, instr: Instr) -> str:
        """One instruction, without indentation."""
        text = _WRITERS.get(type(instr), FunctionPrinter._other)(self, instr)
        if not instr.components:
            return text
        name = self.names[instr]
        size = _size_column(instr.bits, instr.components, self._digits - len(name))
        if instr.debug or self.function.shows_divergence:
            return f"{self._divergence(instr)}{size}{self._mention(instr)} = {text}"
        return f"{size}%{name} = {text}"

    def _mention(self, value: Instr) -> str:
        # Invalid IR is printed too, when a pass is at fault.
        name = self.names.get(value) or value.name or "removed"
        return f"%{name}.{value.debug.variable}" if value.debug and value.debug.variable else f"%{name}"

    def source(self, use: Use) -> str:
        """One operand: a constant is repeated in the type that its user reads, and any swizzle follows."""
        value, swizzle = use.value, use.swizzle
        text = self._mention(value)
        if type(value) is Const:
            read_as = type_read(use) or ("float" if self._types.of(value) == {"float"} else "uint")
            text += _echo(value.values, value.bits, read_as)
        if swizzle is None or swizzle == IDENTITY[value.components]:
            return text
        return text + _swizzle_suffix(swizzle, value.components)

    def _sources(self, uses: Iterable[Use]) -> str:
        return ", ".join([self.source(use) for use in uses])

    def _alu(self, alu: Alu) -> str:
        suffix, comment = write_alu_flags(alu.flags) if alu.flags else ("", "")
        return f"{alu.op.name}{suffix} {self._sources(alu.sources)}{comment and f' // {comment}'}"

    def _const(self, constant: Const) -> str:
        types = self._types.of(constant)
        floats, integers = "float" in types or not types, types != {"float"}
        return f"load_const {write_readings(constant.values, constant.bits, as_floats=floats, as_integers=integers)}"

    def _intrinsic(self, instr: IntrinsicCall) -> str:
        text = f"@{instr.op.name} ({self._sources(instr.sources)})" if instr.sources else f"@{instr.op.name}"
        if indices := instr._indices.text(instr.moved_components):
            text += f" ({indices})"
        return f"{text}  // {instr.comment.strip()}" if instr.comment else text

    def _phi(self, phi: Phi) -> str:
        position = self._flow.position
        ordered = sorted(phi.sources, key=lambda source: position.get(source.block, -1))
        return "phi " + ", ".join(f"{self.labels.get(s.block, 'removed')}: {self.source(s)}" for s in ordered)

    def _tex(self, tex: Tex) -> str:
        items = [f"{self.source(use)} ({kind})" for use, kind in zip(tex.sources, tex.kinds)] or [""]
        return f"({tex.result_type}){tex.op.name} {', '.join([*items, *tex.settings.items()])}"

    def _other(self, instr: Instr) -> str:
        if not (isinstance(instr, Jump) and instr.targets):
            return instr.opcode
        first, last = self.labels[instr.targets[0]], self.labels[instr.targets[-1]]
        return f"goto {first} if {self._sources(instr.sources)} else {last}" if instr.sources else f"goto {first}"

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
        chain, precision = self._chain(deref)
        pointee = f"({'|'.join(deref.modes)} {precision}{deref.type.name})"
        if deref.kind == "var":
            return f"deref_var &{chain} {pointee}"
        if deref.kind == "cast":
            stride, multiple, offset = deref.cast
            layout = f"(ptr_stride={stride}, align_mul={multiple}, align_offset={offset})"
            self._cast_types.append(deref.type)
            return f"deref_cast {chain} {pointee}  {layout}{type_comment(deref.type)}"
        parent = self.source(deref.sources[0])
        link = f"{parent}->{deref.member}" if deref.kind == "struct" else f"(*{parent}){self._index(deref)}"
        in_bounds = "  (in bounds)" if deref.in_bounds else ""
        return f"{deref.opcode} &{link} {pointee}{in_bounds}  // &{chain}"

    def _chain(self, deref: Deref) -> tuple[str, str]:
        """The path from the variable or the nearest cast, and the variable's precision, which holds through casts."""
        missing = {deref: deref.parent}
        while (parent := missing[deref]) and parent not in self._chains and parent not in missing:
            deref = parent
            missing[deref] = deref.parent
        for deref, parent in reversed(missing.items()):
            chain, precision = self._chains.get(parent, ("", "")) if parent else ("", "")
            if variable := deref.variable:
                chain = self._variables.get(variable, variable.name)
                precision = f"{variable.precision} " if variable.precision else ""
            elif deref.kind == "cast" or parent is None:
                chain = f"({deref.type.name} *){self._sources(deref.sources[:1])}"
            elif deref.kind == "struct":
                chain = f"({chain})->{deref.member}" if parent.kind == "cast" else f"{chain}.{deref.member}"
            else:
                chain = f"(*{chain}){self._index(deref)}" if parent.kind == "cast" else chain + self._index(deref)
            self._chains[deref] = (chain, precision)
        return chain, precision

    def _index(self, deref: Deref) -> str:
        index = deref.constant_index
        return f"[{index if index is not None else self._sources(deref.sources[1:]) or '*'}]"


_WRITERS: dict[type[Instr], Callable[[FunctionPrinter, Any], str]] = {
    Alu: FunctionPrinter._alu,
    Call: FunctionPrinter._call,
    Const: FunctionPrinter._const,
    Deref: FunctionPrinter._deref,
    IntrinsicCall: FunctionPrinter._intrinsic,
    Phi: FunctionPrinter._phi,
    Tex: FunctionPrinter._tex,
}


@lru_cache(maxsize=1024)
def _size_column(bits: int, components: int, padding: int) -> str:
    return f"{shape_text(bits, components):<5} {' ' * padding}"


@lru_cache(maxsize=1024)
def _swizzle_suffix(swizzle: Swizzle, components: int) -> str:
    letters = channel_letters(max(components, max(swizzle, default=0) + 1))
    return f".{''.join([letters[channel] for channel in swizzle])}"


@lru_cache(maxsize=4096)
def _echo(values: tuple[int, ...], bits: int, type: BaseType) -> str:
    if bits == 1 or type == "bool":
        return f" {write_booleans(values)}"
    if bits > 8 and type == "float":
        return f" ({', '.join([write_float(value, bits) for value in values])})"
    return f" ({', '.join(map(hex, values))})"
