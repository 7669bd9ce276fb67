"""Turning the statements of one classic function into today's IR."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nirkit import (
    AluOp,
    Call,
    Const,
    DebugInfo,
    Deref,
    Function,
    If,
    Instr,
    Swizzled,
    Tex,
    TexSettings,
    alu_result_size,
    type_named,
    unknown_alu_op,
)
from nirkit.core.ir.instr import IDENTITY, Swizzle
from nirkit.core.ir.instructions import Unreadable
from nirkit.core.numbers import shape_text
from nirkit.core.ops.alu import FLOAT, INT, UINT
from nirkit.core.ops.intrinsic import IndexValue
from nirkit.core.text import syntax
from nirkit.core.values.literals import Misspelt
from nirkit.plugins.classic import registers
from nirkit.plugins.classic import syntax as classic
from nirkit.plugins.classic.context import ClassicContext, Untranslatable
from nirkit.plugins.classic.emitter import whole
from nirkit.plugins.classic.operands import Names, OperandAssembler, is_opaque
from nirkit.plugins.classic.parser import read_source
from nirkit.plugins.classic.registers import RegisterElement
from nirkit.plugins.classic.renames import TO_BOOLEAN, modern_index, modern_intrinsic, modern_opcode, with_wide_booleans

_WHOLE = syntax.Operand("", None)
_UNNAMED = "."  # stands in `values` for a result that goes to a register
_INTEGER_QUERIES = ("txs", "query_levels", "texture_samples", "txf_ms_mcs")
# In 2015 the constant part of an offset was an index, and the rest a source only if the name ended in `_indirect`.
_OFFSET_IN_INDEX = re.compile(r"(load_(?:ubo|ssbo|uniform|input|per_vertex_input)|store_(?:ssbo|output))(_indirect)?")


class ClassicBodyAssembler(OperandAssembler):
    """Each line becomes its register loads and modifiers, the instruction itself, and then its register store."""

    def __init__(self, context: ClassicContext, function: Function) -> None:
        super().__init__(context, function)
        self._modern = self.handlers | {classic.Intrinsic: self._translated_intrinsic}
        self._rows: RegisterElement | None = None  # where the next row of a constant array goes
        self._translators: dict[type, Callable[[Any, Names], object]] = {
            **dict.fromkeys((syntax.Const, syntax.Undef, syntax.Intrinsic, syntax.Tex), self._as_today),
            **dict.fromkeys((syntax.Call, syntax.Jump, syntax.If), self._as_today),
            syntax.Alu: self._classic_alu,
            syntax.Phi: self._classic_phi,
            syntax.Deref: self._classic_deref,
            classic.Register: self._register,
            classic.Intrinsic: self._classic_intrinsic,
            classic.Tex: self._classic_tex,
            classic.Call: self._classic_call,
            classic.ParallelCopy: self._parallel_copy,
            classic.Predicated: self._predicated,
            classic.ConstantArray: self._constant_array,
            classic.ConstantRow: self._constant_row,
        }
        self.handlers = self._modern | dict.fromkeys(self._translators, self._translate)

    def _translate(self, statement: object, names: list[str]) -> None:
        try:
            self._translators[type(statement)](statement, iter(names))
        except (Untranslatable, Misspelt) as fault:
            if isinstance(fault, Misspelt):
                self.error(str(fault), fault.text)
            # It stands for whatever the line defined or did.
            result = getattr(statement, "result", None)
            if isinstance(statement, syntax.If):
                self._open(If(self.function, Unreadable()))
            elif isinstance(result, syntax.Result):
                self._add(Unreadable(result.bits or 32, result.components or 1), result, names[0])

    def add_unreadable(self, text: str) -> syntax.Brace | None:
        return super().add_unreadable(re.sub(r"\bssa_(?=\d)", "%", re.sub(r"/\*.*?\*/", "", text)))

    def _register(self, register: classic.Register, _: Names) -> None:
        if register.name in self.registers:
            raise self.refuse(f"the register '{register.name}' is declared twice", register.name)
        declaration = registers.declare_local(register, self.operations)
        declaration.line = self.line
        self.registers[register.name] = (register, declaration)

    def finish(self) -> None:
        if self._spare_label and self._spare_label[0].label == "block_0":
            self._spare_label = None  # from 2016 to 2018 the end block was never numbered
        super().finish()
        for _, declaration in reversed(self.registers.values()):
            self.function.entry.insert(declaration, self.function.entry.first)

    # Instructions that differ from today's in their operands and destination alone

    def _as_today(self, statement: Any, names: Names) -> None:
        target = self.destination(getattr(statement, "result", None), names)
        self._hand_over(statement, target, [self.plain(source, names) for source in getattr(statement, "operands", ())])

    def _hand_over(self, statement: Any, target: RegisterElement | str, values: Sequence[Instr]) -> Instr | None:
        """Let today's assembler make an instruction of these values, and store its result if need be."""
        keys = [f".{position}" for position in range(len(values))]
        self.values.update(zip(keys, values))
        if hasattr(statement, "operands"):
            statement = statement._replace(operands=(_WHOLE,) * len(values))
        if isinstance(target, str):
            self._modern[type(statement)](statement, [target, *keys] if target else keys)
            return self.values.get(target)
        register, mask = target.register, statement.result.mask
        result = syntax.Result(register.bits, register.components, register.divergent, "")
        if isinstance(statement, syntax.Const):
            if len(statement.values) != register.components or max(statement.values) >> register.bits:
                size = shape_text(register.bits, register.components)
                raise self.refuse(f"this constant does not fit {register.name}, a {size} register", register.name)
            statement = statement._replace(bits=register.bits)
        self._modern[type(statement)](statement._replace(result=result), [_UNNAMED, *keys])
        value = self.values.pop(_UNNAMED)
        value.name = None
        registers.store(self.emit, target, value, mask or IDENTITY[register.components])
        return value

    def _classic_phi(self, statement: Any, names: Names) -> None:
        sources: tuple[classic.Source, ...] = statement.operands
        if isinstance(statement.result, classic.Target) or any(s.element or s.absolute or s.negated for s in sources):
            raise self.refuse("a phi takes and gives plain SSA values only", "phi")
        self._phi(statement, list(names))

    def _classic_deref(self, statement: Any, names: Names) -> None:
        target = self.destination(statement.result, names)
        values = [self.plain(source, names) for source in statement.operands]
        if statement.modes == ("global",) and statement.kind != "cast":  # which in 2018 meant a temporary
            variable = self.context.variables.get(statement.step) if statement.kind == "var" else None
            if (variable and variable.mode == "shader_temp") or (values and isinstance(values[0], Deref)):
                statement = statement._replace(modes=())
        self._hand_over(statement, target, values)

    # Arithmetic

    def _classic_alu(self, statement: Any, names: Names) -> None:
        result, opcode, sources, flags = statement
        target = self.destination(result, names)
        values = [self.locate(source, names) for source in sources]
        sizes = [self.width(source, value) for source, value in zip(sources, values)]
        bits, width = target.register[1:3] if isinstance(target, RegisterElement) else result[:2]
        op = self._alu_op(opcode, bits, sizes)
        if not bits:
            bits, width = alu_result_size(op, sizes) if op.known or not sizes else sizes[0]
        mask: Swizzle = (isinstance(target, RegisterElement) and result.mask) or IDENTITY[min(width, 16)]
        width = max(width, mask[-1] + 1)
        # Lanes outside the write mask repeat one inside it, so they can raise nothing new.
        lanes = tuple([mask.index(lane) if lane in mask else 0 for lane in range(width)])

        operands = []
        for position, (source, value) in enumerate(zip(sources, values)):
            type = op.inputs[position] if position < len(op.inputs) else FLOAT if opcode[0] == "f" else INT
            type = FLOAT if opcode == "fmov" else type
            read = IDENTITY[type.components or (0 if op.known else sizes[position][1])]
            operand = self.modified(source, value, type, read or mask, bits)
            if not read and len(operand.channels) == len(mask):
                operand = Swizzled(operand.value, tuple([operand.channels[lane] for lane in lanes]))
            operands.append(operand)
        if TO_BOOLEAN.fullmatch(opcode) and operands:
            operands.append(Swizzled(self.emit.const(0, bits=operands[0].value.bits), (0,) * width))

        # An opcode of fixed width fills a register's channels from its own, or all of them from a scalar.
        computed = op.output.components if isinstance(target, RegisterElement) and op.output.components else width
        instr: Instr = self.emit.alu(op.name, bits, computed, operands, flags - {".sat"})
        if ".sat" in flags:
            instr = self.emit.alu("fsat", bits, computed, [whole(instr)], flags & {"exact"})
        if isinstance(target, RegisterElement):
            if 1 < computed <= mask[-1]:
                raise self.refuse(f"{opcode} gives {computed} components, too few for this write mask", opcode)
            instr = self.emit.value(Swizzled(instr, tuple([min(lane, computed - 1) for lane in range(width)])))
            registers.store(self.emit, target, instr, mask)
        else:
            self._name(instr, result, target)

    def _name(self, instr: Instr, result: syntax.Result, name: str) -> None:
        if name in self.values:
            self._redefined(name)
        self.values[name], instr.name = instr, name
        if result.divergent is not None:
            instr.divergent, self.function.shows_divergence = result.divergent, True
        if result.variable:
            instr.debug = (instr.debug or DebugInfo())._replace(variable=result.variable)

    def _alu_op(self, opcode: str, bits: int, sizes: list[tuple[int, int]]) -> AluOp:
        known = self.operations.alu
        if found := TO_BOOLEAN.fullmatch(opcode):
            opcode, bits = "ine" if found[1] == "i" else "fneu", bits or int(found[2] or 1)
        op = known.get(modern_opcode(opcode, bits or 32)) or unknown_alu_op(opcode)
        boolean = sizes[0][0] if op.name == "bcsel" and sizes else bits if op.output[:2] == ("bool", 1) else 1
        return (boolean > 1 and known.get(with_wide_booleans(op.name, boolean))) or op

    def _parallel_copy(self, statement: classic.ParallelCopy, names: Names) -> None:
        """Every source is read before any register is written."""
        stores: list[Callable[[], None]] = []
        for result, source in statement.copies:
            target = self.destination(result, names)
            value = self.locate(source, names)
            bits, shown = self.width(source, value)
            if isinstance(target, RegisterElement):
                lanes = IDENTITY[target.register.components]
                copied = self.emit.value(self.modified(source, value, UINT, lanes, bits))
                mask = result.mask if isinstance(result, classic.Target) else None
                stores.append(partial(registers.store, self.emit, target, copied, mask or lanes))
            elif isinstance(result, syntax.Result):
                lanes = IDENTITY[min(result.components or shown, 16)]
                operand = self.modified(source, value, UINT, lanes, bits)
                self._name(self.emit.alu("mov", result.bits or bits, len(lanes), [operand]), result, target)
        for store in stores:
            store()

    def _predicated(self, statement: classic.Predicated, names: Names) -> None:
        condition, inner = self.plain(statement.predicate, names), statement.instruction
        # A value is undefined where its predicate fails, so it may as well be computed.
        if isinstance(getattr(inner, "result", None), syntax.Result):
            self._translate(inner, list(names))
            return
        label = self.body.last.label
        self._open(If(self.function, condition))
        self._translate(inner, list(names))
        self.close_construct("")
        if label:  # phis name the block that control leaves from
            self.labels[label], self.body.last.label = self.body.last, label

    def _constant_array(self, statement: classic.ConstantArray, names: Names) -> None:
        self.handlers[syntax.Brace] = self._end_rows
        target = self.destination(statement.result, names)
        if not isinstance(target, RegisterElement):
            raise self.refuse("a constant array can only be loaded into a register")
        self._rows = target

    def _constant_row(self, row: classic.ConstantRow, _: Names) -> None:
        if (place := self._rows) and place.base < place.register.length and len(row.values) <= 16:
            registers.store(self.emit, place, self.emit.add(Const(*row)), IDENTITY[place.register.components])
            self._rows = place._replace(base=place.base + 1)
        elif place or syntax.Brace not in self.handlers:
            raise self.refuse("this row of constants belongs to no element of a register")

    def _end_rows(self, *_: object) -> None:
        self._rows = None
        del self.handlers[syntax.Brace]

    # Intrinsics, textures and calls

    def _classic_intrinsic(self, statement: classic.Intrinsic, names: Names) -> None:
        target = self.destination(statement.result, names)
        operands = [self.plain(source, names) for source in statement.operands]
        chains = [self.chain(text, names) for text in statement.chains or ()]
        values = [*chains, *operands]
        name, implied = modern_intrinsic(
            statement.name,
            has_chains=bool(chains),
            has_indices=bool(statement.indices),
            unsigned=bool(values) and isinstance(values[0], Deref) and values[0].type.name.startswith("u"),
        )
        numbers = () if statement.indices else statement.numbers
        if statement.chains is not None and (early := _OFFSET_IN_INDEX.fullmatch(name)):
            name = early[1]
            numbers = self._add_offset(name, values, numbers, is_indirect=bool(early[2]))
        op = self.operations.intrinsics.get(name)
        if op and len(values) == len(op.sources) - 1 and op.sources[-1].name == "lod":
            values.append(self.emit.const(0))
        if name == "set_vertex_and_primitive_count" and len(values) == 1:
            values.append(self.emit.const(-1))  # the count of primitives is not known
        indices = _named(statement, numbers, [index.name for index in op.indices] if op else []) | dict(implied)
        modern = statement._replace(name=name, indices=indices)
        instr = self._hand_over(modern, target, values)

        types = self.context.member_types
        if name == "copy_deref" and len(chains) == 2:
            types.note_copy(*chains)
        elif chains and name.startswith(("image_", "atomic_counter_")):
            types.note(chains[0], type_named("image2D" if name.startswith("image_") else "atomic_uint"))
        elif chains:
            types.note(chains[0], instr or next(iter(operands), None))

    def _translated_intrinsic(self, statement: Any, names: list[str]) -> None:
        self.add_intrinsic(statement, statement.indices, names)

    def _add_offset(
        self, name: str, values: list[Instr], numbers: tuple[int, ...], *, is_indirect: bool
    ) -> tuple[int, ...]:
        """Give an access of 2015 its offset source, and return the indices that remain."""
        if not is_indirect and len(values) >= len(self.operations.intrinsics[name].sources):
            return numbers
        offset = values.pop() if is_indirect and values else None
        base, numbers = (numbers[0], numbers[1:]) if name.endswith("bo") and numbers else (0, numbers)
        values.append(self.emit.plus(offset, base) if offset else self.emit.const(base))
        # Any further index but a write mask counted array elements, of which there was always one.
        return numbers if name == "store_ssbo" else numbers[: not name.endswith("bo")]

    def _classic_tex(self, statement: classic.Tex, names: Names) -> None:
        target = self.destination(statement.result, names)
        sources: list[tuple[str, Instr]] = []
        attributes = []
        for kind, item in statement.items:
            if not isinstance(item, str):
                sources.append(({"comparitor": "comparator"}.get(kind, kind), self.plain(item, names)))
            elif not kind:
                attributes.append(item)
            elif kind == "offset":
                width = dict(sources)["coord"].components if "coord" in dict(sources) else 4
                sources.append((kind, self.emit.const(*map(int, item[1:-1].split()[: min(width, 3)]))))
            elif indexed := re.fullmatch(r"(\d+) \+ (.+)", item):
                sources.append((f"{kind}_offset", self.plain(read_source(indexed[2]), names)))
                attributes.append(f"{indexed[1]} ({kind})")
            else:
                chain = self.chain(item, names)
                self.context.member_types.note(chain, type_named("sampler2D"))
                sources.append((f"{kind}_deref", chain))
        # Until 2016 a sampler was the texture too.
        if not statement.result_type and not any("texture" in text for text in (*dict(sources), *attributes)):
            sources += [(kind.replace("sampler", "texture"), v) for kind, v in sources if kind.startswith("sampler_")]
            attributes += [text.replace("sampler", "texture") for text in attributes if text.endswith("(sampler)")]

        type = statement.result_type or _sampled_type(statement.opcode, dict(sources).get("texture_deref"))
        kinds, values = tuple(kind for kind, _ in sources), [value for _, value in sources]
        modern = syntax.Tex(statement.result, type, statement.opcode, kinds, (), TexSettings.read(attributes))  # type: ignore[arg-type]
        tex = self._hand_over(modern, target, values)
        if isinstance(tex, Tex) and type.isalpha():
            tex.result_type = f"{type}{tex.bits}"

    def _classic_call(self, statement: classic.Call, names: Names) -> None:
        """Arguments are copied in and out of temporaries, and the callee gets pointers to those."""
        chains = [self.chain(text, names) for text in statement.arguments]
        chains[:0] = [self.chain(statement.result, names)] if statement.result else []
        is_declared = any(function.name == statement.callee for function in self.function.shader.functions)
        signature = self.context.signature_for(statement, chains, self.line, is_declared)
        pointers, results = [], []
        for (direction, type_name), chain in zip(signature.parameters, chains):
            type = self.context.type_named(type_name, self.line)
            self.context.member_types.note(chain, type)
            if is_opaque(type):
                pointers.append(chain)
                continue
            pointers.append(self.temporary("return_tmp" if direction == "return" else "param", type))
            if direction in ("in", "inout"):
                self.emit.intrinsic("copy_deref", [pointers[-1], chain])
            if direction != "in":
                results.append([chain, pointers[-1]])
        self.context.calls.append((self.emit.add(Call(None, pointers)), statement.callee))
        for pair in results[bool(statement.result) :] + results[: bool(statement.result)]:
            self.emit.intrinsic("copy_deref", pair)


def _named(statement: classic.Intrinsic, numbers: tuple[int, ...], declared: list[str]) -> dict[str, IndexValue]:
    """The indices of an intrinsic by today's names. Numbers that no remark names go by the order of their day."""
    indices = dict(statement.indices)
    if "type" in indices:
        indices["dest_type" if statement.result else "src_type"] = indices.pop("type")
    # These were added later, ahead of older ones.
    late = {"range"} if "component" in declared else {"access"} if "base" in declared else set()
    if "image_deref" in statement.name:
        late |= {"image_dim", "image_array", "format"}
    order = [name for name in declared if name not in late]
    for position, number in enumerate(numbers):
        name = order[position] if position < len(order) else f"index{position}"
        indices[name] = modern_index(name, number)
    return indices


def _sampled_type(opcode: str, texture: Instr | None) -> str:
    """The result type of a texture operation, which was not printed until 2020."""
    if opcode in _INTEGER_QUERIES or opcode == "samples_identical":
        return "int" if opcode in _INTEGER_QUERIES else "bool"
    prefix = texture.type.name[:2] if isinstance(texture, Deref) and opcode != "lod" else ""
    return {"is": "int", "it": "int", "us": "uint", "ut": "uint"}.get(prefix, "float")
