"""For each instruction, the shortest call of `nirkit.Builder` that makes exactly it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from nirkit import (
    Alu,
    AluOp,
    Call,
    Catalog,
    Const,
    Construct,
    Deref,
    Function,
    Instr,
    Intrinsic,
    IntrinsicCall,
    Tex,
    Use,
    ValueTypes,
    Variable,
    alu_result_size,
    as_signed,
    channel_letters,
    intrinsic_result_size,
    type_read,
)
from nirkit.plugins.backends.naming import shortest_float
from nirkit.plugins.backends.python_text import arguments, literal
from nirkit.plugins.backends.python_types import TypeTexts
from nirkit.plugins.generate import is_bundled, method_name


def _unless(usual: object, value: object) -> object:
    return None if value == usual else value


class BuilderCalls:
    """`inlined` holds the instructions that need no statement, because their one user's call makes them."""

    def __init__(
        self,
        function: Function,
        names: Mapping[Instr | Construct, str],
        declarations: Mapping[Variable | Function, str],
        catalog: Catalog,
        type_texts: TypeTexts,
    ) -> None:
        self._function, self._names, self._declarations, self._catalog = function, names, declarations, catalog
        self._type_texts = type_texts
        self._types = ValueTypes(function)
        self.inlined: dict[Instr, str] = {}
        for instr in function.instructions():
            # The builder makes such operands in order, just before their user. They must be there already.
            previous = instr.prev
            for use in reversed(instr.sources):
                if previous and use.value is previous and (text := self._inline(use)):
                    self.inlined[previous], previous = text, previous.prev

    def _inline(self, use: Use) -> str | None:
        value, user = use.value, use.user
        if len(value.uses) > 1 or value.components > 1 or any(self.assignments(value)):
            return None
        if isinstance(value, Deref) and value.variable and value.bits == 32 and isinstance(user, Instr):
            indexed = isinstance(user, Deref) and user.kind in ("array", "struct", "wildcard")
            takes_variable = use is user.sources[0] and (indexed or self._is_plain_access(user))
            return self._declarations[value.variable] if takes_variable else None
        if not isinstance(value, Const):
            return None
        if isinstance(user, Alu):
            fits = user.op.known
        elif isinstance(user, IntrinsicCall) and user.opcode == "store_deref" and self._is_plain_access(user):
            fits = True
        else:
            fits = isinstance(user, IntrinsicCall | Tex) and value.bits in (1, 32)
        text = self._number(value, value.values[0], type_read(use))
        # Where a float is read the builder converts an integer, so the bits of a NaN cannot be given as one.
        return text if fits and not (type_read(use) == "float" and text.startswith("0x")) else None

    def _number(self, constant: Const, pattern: int, read_as: str | None = None) -> str:
        bits = constant.bits
        types = {read_as} if read_as == "float" else self._types.of(constant)
        if bits == 1:
            return str(bool(pattern))
        if types == {"float"} and bits > 8:
            return shortest_float(pattern, bits) or hex(pattern)
        if -4096 <= (signed := as_signed(pattern, bits)) <= 4096 and (signed >= 0 or "int" in types):
            return str(signed)
        return hex(pattern)

    def _operand(self, value: Instr) -> str:
        return self.inlined.get(value) or self._names[value]

    def operands(self, instr: Instr) -> list[str]:
        return [self._operand(use.value) for use in instr.sources]

    def assignments(self, instr: Instr) -> Iterator[tuple[str, str]]:
        """The attributes that no argument of the builder sets, with their values."""
        if instr.debug:
            yield "debug", f"DebugInfo({arguments(**{k: literal(v) for k, v in instr.debug._asdict().items() if v})})"
        if self._function.shows_divergence and instr.components and not instr.divergent:
            yield "divergent", "False"
        if isinstance(instr, IntrinsicCall) and instr.comment:
            yield "comment", literal(instr.comment)
        if isinstance(instr, Deref):
            parent = instr.sources[0].value if instr.sources else None
            implied: dict[str, object] = {"in_bounds": False}
            if instr.variable:
                implied |= {"modes": (instr.variable.mode,), "type": instr.variable.type}
            elif parent:
                implied |= {"bits": parent.bits, "components": parent.components}
            if instr.parent and instr.kind != "cast":
                implied["modes"] = instr.parent.modes
                if instr.kind == "ptr_as_array":
                    implied["type"] = instr.parent.type
            for field, usual in implied.items():
                if (value := getattr(instr, field)) != usual:
                    yield field, self._type_texts.expression(value) if field == "type" else literal(value)
        if isinstance(instr, Tex) and instr.bits != (instr.result_type.bits or 32):
            yield "bits", str(instr.bits)

    def call(self, instr: Instr) -> str:
        """For anything but a phi or a jump."""
        match instr:
            case Alu():
                return self._alu(instr)
            case Const():
                numbers = [self._number(instr, pattern) for pattern in instr.values]
                return f"b.const({arguments(*numbers, bits=None if instr.bits in (1, 32) else instr.bits)})"
            case IntrinsicCall():
                return self._intrinsic(instr)
            case Deref():
                return self._deref(instr)
            case Tex():
                sources = ", ".join(f"{literal(k)}: {text}" for k, text in zip(instr.kinds, self.operands(instr)))
                given = arguments(
                    literal(instr.opcode),
                    f"{{{sources}}}",
                    literal(list(instr.settings.items())),
                    result_type=_unless('"float32"', literal(instr.result_type)),
                    components=_unless(4, instr.components),
                )
                return f"b.tex({given})"
            case Call():
                return self._call(instr)
        return f"b.undefined({instr.bits}, {instr.components})"

    def _invoke(self, op: AluOp | Intrinsic, given: str) -> str:
        if op.known and is_bundled(op, self._catalog):
            return f"b.{method_name(op, self._catalog)}({given})"
        return f"b.{'alu' if isinstance(op, AluOp) else 'intrinsic'}({arguments(_op_name(op), given or None)})"

    def _alu(self, alu: Alu) -> str:
        operands, sizes = [], []
        for use in alu.sources:
            value = use.value
            repeated = alu.op.known and value.components == 1  # the builder does that by itself
            plain = repeated or use.channels == tuple(range(value.components))
            letters = "".join(channel_letters(value.components)[channel] for channel in use.channels)
            operands.append(self._operand(value) + ("" if plain else f'.swizzled("{letters}")'))
            sizes.append((value.bits, 1 if repeated else len(use.channels)))
        bits, usual = alu.bits, (32, 1)
        if alu.op.known:
            unsized = [use.value for type, use in zip(alu.op.inputs, alu.sources) if not type.bits]
            bits = alu.operation_bits
            shown = any(value not in self.inlined for value in unsized) or (bits == 1 and bool(unsized))
            usual = (bits if shown else 32, alu_result_size(alu.op, sizes)[1])
        given = arguments(
            *operands,
            bits=_unless(usual[0], bits),
            components=_unless(usual[1], alu.components),
            flags=literal(sorted(alu.flags)) if alu.flags else None,
        )
        return self._invoke(alu.op, given)

    def _is_plain_access(self, instr: Instr) -> bool:
        """Whether `b.load` or `b.store` makes this."""
        if not isinstance(instr, IntrinsicCall) or instr.opcode not in ("load_deref", "store_deref"):
            return False
        deref, value = instr.sources[0].value, instr.sources[-1].value if instr.opcode == "store_deref" else instr
        return (
            isinstance(deref, Deref)
            and (deref.type.bits, deref.type.components) == (value.bits, value.components)
            and self._is_regular(instr)
            and not instr.access
        )

    def _is_regular(self, instr: IntrinsicCall) -> bool:
        """Whether it has the sources, result and indices that today's declaration gives it."""
        op, given = instr.op, list(instr.typed_indices.spellings())
        expected = [index.name for index in op.indices if index.default is not None or index.name in given]
        shape = (len(instr.sources), bool(instr.components), given)
        return op.known and shape == (len(op.sources), op.result is not None, expected)

    def _intrinsic(self, instr: IntrinsicCall) -> str:
        op, operands, spelt = instr.op, self.operands(instr), instr.typed_indices.spellings()
        if not self._is_regular(instr):
            size = {"bits": instr.bits, "components": _unless(1, instr.components)} if instr.components else {}
            listed = f"[{', '.join(operands)}]"
            return f"b.verbatim({arguments(_op_name(op), listed, literal(spelt), **size)})"
        defaults = {index.name: index.default for index in op.indices}
        defaults["write_mask"] = (1 << instr.moved_components) - 1
        indices = {
            name: bin(value) if name == "write_mask" and isinstance(value, int) else literal(value)
            for name, value in spelt.items()
            if value != defaults[name]
        }
        if self._is_plain_access(instr):
            return f"b.{instr.opcode.removesuffix('_deref')}({arguments(*operands, **indices)})"
        values = [use.value for use in instr.sources]
        bits, components = intrinsic_result_size(op, values, instr.typed_indices, self._function)
        sizes = {"bits": _unless(bits, instr.bits), "components": _unless(components, instr.components)}
        return self._invoke(op, arguments(*operands, **sizes, **indices))

    def _deref(self, deref: Deref) -> str:
        if deref.variable:
            sizes = {"bits": _unless(32, deref.bits), "components": _unless(1, deref.components)}
            return f"b.deref_var({arguments(self._declarations[deref.variable], **sizes)})"
        given = self.operands(deref) + ([] if deref.literal is None else [str(deref.literal)])
        type = self._type_texts.argument(deref.type)
        if deref.kind == "cast":
            layout = {"stride": deref.cast[0] or None, "align": _unless((0, 0), deref.cast[1:])}
            return f"b.deref_cast({arguments(*given, literal('|'.join(deref.modes)), type, **layout)})"
        if deref.kind == "struct":
            member = deref.parent and deref.parent.type.member(deref.member)
            given += [literal(deref.member)] if member and member.type == deref.type else [literal(deref.member), type]
        elif deref.kind != "ptr_as_array" and not (deref.parent and deref.parent.type.element == deref.type):
            given.append(type)
        return f"b.deref_{deref.kind}({arguments(*given)})"

    def _call(self, call: Call) -> str:
        callee = self._declarations[call.callee] if call.callee else "None"
        given = self.operands(call)
        address = given.pop() if call.indirect else None
        if call.opcode == "call":
            return f"b.call({arguments(callee, *given, address=address)})"
        return f"b.insert(Call({callee}, [{', '.join(given)}], opcode={literal(call.opcode)}))"


def _op_name(op: AluOp | Intrinsic) -> str:
    stand_in = "unknown_alu_op" if isinstance(op, AluOp) else "unknown_intrinsic"
    return literal(op.name) if op.known else f"{stand_in}({literal(op.name)})"
