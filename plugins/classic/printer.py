"""Printing a shader as Mesa 23.0 does."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from nirkit import (
    Alu,
    Block,
    Body,
    Call,
    Const,
    ControlFlow,
    Deref,
    Function,
    If,
    Instr,
    IntrinsicCall,
    Jump,
    Loop,
    Phi,
    Shader,
    Tex,
    Use,
    Variable,
    as_float,
    channel_letters,
    current_limits,
)
from nirkit.core.ir.instr import IDENTITY, Swizzle
from nirkit.core.ir.printer import declare_variable, header_lines, variable_names
from nirkit.core.ops.index_values import Indices
from nirkit.core.ops.intrinsic import IndexValue
from nirkit.core.values.literals import write_booleans, write_float
from nirkit.plugins.classic.folding import Folding, Modified, indirect_of, loads_register, register_of, stores_register
from nirkit.plugins.classic.renames import classic_index, classic_intrinsic

_OPCODES = {"ffma_weak": "ffma"}
_DERIVATIVE = re.compile(r"dd[xy](_fine|_coarse)?")
_DIMENSION = re.compile(r"[123]D(-MSAA)?|Cube|Rect|Buf|External|Subpass(-MSAA)?")
_HINTS_SINCE_ADDED = ("resource_type", "fp_math_ctrl")


def print_classic(shader: Shader) -> str:
    """Registers, write masks, modifiers and `.sat` stand in for instructions wherever that changes nothing."""
    lines = [f"shader: {shader.stage}"]
    lines += [line.replace("workgroup_size:", "workgroup-size:") for line in header_lines(shader)]
    names = _variable_names(shader.variables)
    lines += [_declare(variable, names) for variable in shader.variables if variable.declared]
    for function in shader.functions:
        lines.append(f"decl_function {function.name} ({len(function.parameters)} params)")
        if function.has_body:
            lines += ["", *_FunctionPrinter(function, names).lines(), ""]
    return "\n".join(lines) + "\n"


def _variable_names(variables: list[Variable], outer: Collection[str] = ()) -> dict[Variable, str]:
    """A repeated name gets `@N` where today it gets `#N`, and one variable may go without."""
    names = variable_names(variables, outer)
    taken = {*outer, *names.values()}
    for variable, name in names.items():
        older = re.sub(r"#(?=\d+$)", "@", name) if variable.name or "" in taken else ""
        if older not in taken:
            names[variable] = older
            taken.add(older)
    return names


def _declare(variable: Variable, names: dict[Variable, str]) -> str:
    return declare_variable(variable, names).replace(f"{variable.interpolation} none ", f"{variable.interpolation} ", 1)


def _index_text(instr: IntrinsicCall, name: str, value: IndexValue) -> str:
    if (older := classic_index(name, value)) != value:
        return f"{name}={older}"
    text = Indices(instr.op, {name: value}).text(instr.moved_components)
    return f"{text} /*{value}*/" if name == "write_mask" else text


def _letters(channels: Swizzle, components: int) -> str:
    return "." + "".join([channel_letters(components)[channel] for channel in channels])


def _constant(constant: Const) -> str:
    bits, values = constant.bits, constant.values
    if bits == 1:
        return write_booleans(values)
    readings = [[f"0x{value:0{bits // 4}x}" for value in values]]
    if bits > 8:
        floats = [(value, as_float(value, bits)) for value in values]
        readings.append([f"{number:f}" if number == number else write_float(value, bits) for value, number in floats])
    return f"({(') = (' if len(values) > 1 else ' = ').join(map(', '.join, readings))})"


class _FunctionPrinter:
    def __init__(self, function: Function, shared: dict[Variable, str]) -> None:
        self.function = function
        self.flow = function.analysis(ControlFlow)
        self.folding = folding = Folding(function)
        self.variables = shared | _variable_names(function.locals, shared.values())
        declarations = [instr for instr in function.instructions_of(IntrinsicCall) if instr.opcode == "decl_reg"]
        self.registers: dict[Instr, str] = {instr: f"r{number}" for number, instr in enumerate(declarations)}
        self.declarations = declarations
        defining = [
            folding.saturated.get(instr, instr)
            for instr in function.instructions()
            if instr.components and not (instr in folding.hidden or instr in folding.stored or instr in self.registers)
        ]
        self.names = {value: f"ssa_{number}" for number, value in enumerate(defining)}

    def lines(self) -> list[str]:
        function = self.function
        lines = [f"impl {function.name} {{"]
        if function.preamble:
            lines.append(f"\tpreamble {function.preamble.name}")
        lines += [f"\t{_declare(variable, self.variables)}" for variable in function.locals]
        for register in self.declarations:
            size = f"vec{register.number('num_components', 1)} {register.number('bit_size', 32)}"
            length = register.number("num_array_elems")
            name = f"{self._divergence(bool(register.number('divergent', 1)))}{self.registers[register]}"
            lines.append(f"\tdecl_reg {size} {name}{f'[{length}]' if length else ''}")
        current_limits()  # which makes room on the stack for the nesting
        self._body(function.body, "\t", lines)
        return [*lines, f"\tblock {self._label(function.end)}:", "}"]

    def _divergence(self, divergent: bool) -> str:
        return ("div " if divergent else "con ") if self.function.shows_divergence else ""

    def _label(self, block: Block) -> str:
        return f"block_{self.flow.position[block]}"

    def _body(self, body: Body, indent: str, lines: list[str]) -> None:
        for node in body:
            if isinstance(node, Block):
                lines += [indent + line for line in self._block(node)]
                continue
            assert isinstance(node, If | Loop)
            opening = f"if {self._plain(node.condition)}" if isinstance(node, If) else "loop"
            lines.append(f"{indent}{opening}{f' /* {node.hint} */' if node.hint else ''} {{")
            for position, inner in enumerate(node.bodies):
                if position:
                    lines.append(f"{indent}}} {'else' if isinstance(node, If) else 'continue'} {{")
                self._body(inner, indent + "\t", lines)
            lines.append(f"{indent}}}")

    def _block(self, block: Block) -> Iterator[str]:
        yield f"block {self._label(block)}:"
        yield f"/* preds: {''.join(f'{self._label(other)} ' for other in self.flow.predecessors[block])}*/"
        for instr in block.snapshot():
            if instr not in self.folding.hidden and instr not in self.registers:
                yield self._line(instr)
        yield f"/* succs: {''.join(f'{self._label(other)} ' for other in self.flow.successors[block])}*/"

    # Operands and destinations

    def _element(self, access: Instr) -> str:
        register, index = register_of(access), indirect_of(access)
        assert isinstance(access, IntrinsicCall) and isinstance(register, IntrinsicCall)
        if not register.number("num_array_elems"):
            return self.registers[register]
        return f"{self.registers[register]}[{access.number('base')}{f' + {self._mention(index)}' if index else ''}]"

    def _mention(self, value: Instr) -> str:
        return self.names.get(value) or self.registers.get(value) or self._element(value)

    def _plain(self, *uses: Use) -> str:
        return ", ".join([self._mention(use.value) for use in uses])

    def _modified(self, operand: Modified, lanes: Swizzle | None = None, text: str = "") -> str:
        """With `lanes`, only those of the operand's channels are read."""
        value, channels = operand.value, operand.channels
        lanes = lanes or IDENTITY[len(channels)]
        read = tuple([channels[lane] for lane in lanes])
        text = text or self._mention(value)
        if read != lanes or len(read) != value.components:
            text += _letters(read, value.components)
        if operand.absolute:
            text = f"abs({text})"
        return f"-{text}" if operand.negated else text

    def _target(self, store: IntrinsicCall) -> tuple[str, Swizzle]:
        """A register as a destination, and the channels that are written."""
        width = store.sources[0].value.components
        mask = tuple([channel for channel in range(width) if store.write_mask >> channel & 1])
        register = register_of(store)
        divergence = self._divergence(not isinstance(register, IntrinsicCall) or bool(register.number("divergent", 1)))
        letters = _letters(mask, width) if len(mask) < width else ""
        return f"{divergence}{self._element(store)}{letters} = ", mask

    def _line(self, instr: Instr) -> str:
        if stores_register(instr) and isinstance(instr, IntrinsicCall):
            target, mask = self._target(instr)
            opcode = "fsat" if instr.number("legacy_fsat") else "mov"
            return f"{target}{opcode} {self._modified(self.folding.operand(instr.sources[0]), mask)}" if mask else ""
        lanes: Swizzle | None = None
        if store := self.folding.stored.get(instr):
            target, lanes = self._target(store)
        elif instr.components:
            value = self.folding.saturated.get(instr, instr)
            target = f"vec{value.components} {value.bits:2} {self._divergence(value.divergent)}{self.names[value]} = "
        else:
            target = ""
        return target + (self._alu(instr, lanes) if isinstance(instr, Alu) else self._operation(instr))

    # Instructions

    def _alu(self, alu: Alu, lanes: Swizzle | None) -> str:
        suffixes = "!" if alu.exact else ""
        if alu in self.folding.saturated:
            suffixes += ".sat"
        suffixes += "".join(f".{flag}" for flag in ("nsw", "nuw") if flag in alu.flags)
        lanes = lanes if alu.op.known and alu.op.per_component else None
        sources = ", ".join([self._modified(self.folding.operand(use), lanes) for use in alu.sources])
        return f"{_OPCODES.get(alu.opcode, alu.opcode)}{suffixes} {sources}"

    def _operation(self, instr: Instr) -> str:
        match instr:
            case Const():
                return f"load_const {_constant(instr)}"
            case IntrinsicCall() if loads_register(instr):
                absolute, negated = instr.number("legacy_fabs"), instr.number("legacy_fneg")
                source = Modified(instr, IDENTITY[instr.components], bool(absolute and negated))
                opcode = "fneg" if negated else "fabs" if absolute else "mov"
                return f"{opcode} {self._modified(source, text=self._element(instr))}"
            case IntrinsicCall() if _DERIVATIVE.fullmatch(instr.opcode):
                return f"f{instr.opcode} {self._plain(*instr.sources)}"
            case IntrinsicCall():
                return self._intrinsic(instr)
            case Deref():
                return self._deref(instr)
            case Phi():
                ordered = sorted(instr.sources, key=lambda source: self.flow.position[source.block])
                return "phi " + ", ".join(f"{self._label(source.block)}: {self._plain(source)}" for source in ordered)
            case Tex():
                items = [f"{self._plain(use)} ({kind})" for use, kind in zip(instr.sources, instr.kinds)]
                items += [attribute for attribute in instr.settings.items() if not _DIMENSION.fullmatch(attribute)]
                return f"({instr.result_type}){instr.opcode} {', '.join(items)}"
            case Call():
                address = f"(indirect {self._plain(instr.sources[-1])}) " if instr.indirect else ""
                callee = instr.callee.name if instr.callee else ""
                return f"{instr.opcode} {callee} {address}{self._plain(*instr.arguments)}"
            case Jump() if instr.targets:
                first, last = self._label(instr.targets[0]), self._label(instr.targets[-1])
                if not instr.sources:
                    return f"goto {first}"
                return f"goto {first} if {self._plain(*instr.sources)} else {last}"
        return instr.opcode

    def _intrinsic(self, instr: IntrinsicCall) -> str:
        name, indices = classic_intrinsic(instr.opcode, instr.typed_indices.spellings())
        items = [
            _index_text(instr, key, value)
            for key, value in indices.items()
            if key not in _HINTS_SINCE_ADDED and (key, value) != ("offset_shift", 0)
        ]
        comment = f"\t/* {instr.comment} */" if instr.comment else ""
        return f"intrinsic {name} ({self._plain(*instr.sources)}) ({', '.join(items)}){comment}"

    def _deref(self, deref: Deref) -> str:
        root, *steps = deref.path()
        pointee = f"({'|'.join(deref.modes)} {deref.type})"
        if root.variable:
            chain = self.variables.get(root.variable, root.variable.name)
        else:
            chain = f"({root.type} *){self._plain(*root.sources[:1])}"
        if deref.kind == "var":
            return f"deref_var &{chain} {pointee} "
        if deref.kind == "cast":
            layout = "ptr_stride={}, align_mul={}, align_offset={}".format(*deref.cast)
            return f"deref_cast {chain} {pointee}  /* {layout} */"
        for step in steps:
            if step is steps[0] and root.kind == "cast":
                star = "" if step.kind == "struct" else "*"
                chain = f"({star}{chain}){self._step(step, '->')}"
            else:
                chain += self._step(step, ".")
        parent = self._plain(deref.sources[0])
        link = f"{parent if deref.kind == 'struct' else f'(*{parent})'}{self._step(deref, '->')}"
        return f"{deref.opcode} &{link} {pointee} /* &{chain} */"

    def _step(self, deref: Deref, arrow: str) -> str:
        if deref.kind == "struct":
            return arrow + deref.member
        index = deref.constant_index
        return f"[{index if index is not None else self._plain(*deref.sources[1:]) or '*'}]"
